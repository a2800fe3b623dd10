-- `definition` is JSON. `secret` is the password, encrypted, or empty. `next_at` is 0 without a schedule.
CREATE TABLE source (
    tenant     BIGINT NOT NULL,
    id         BLOB   NOT NULL,
    name       TEXT   NOT NULL,
    definition TEXT   NOT NULL,
    secret     BLOB   NOT NULL,
    next_at    BIGINT NOT NULL,
    PRIMARY KEY (tenant, id),
    UNIQUE (tenant, name)
);
CREATE INDEX source_by_time ON source (next_at) WHERE next_at > 0;

-- Times that have not come are 0. The unique key makes a scheduled run once, however many servers see it fall due.
CREATE TABLE source_run (
    tenant        BIGINT NOT NULL,
    id            BLOB   NOT NULL,
    source        BLOB   NOT NULL,
    due_at        BIGINT NOT NULL,
    attempt       BIGINT NOT NULL,
    started_by    TEXT   NOT NULL,
    allow_deletes BIGINT NOT NULL,
    state         TEXT   NOT NULL,
    claims        BIGINT NOT NULL,
    lease_until   BIGINT NOT NULL,
    started_at    BIGINT NOT NULL,
    ended_at      BIGINT NOT NULL,
    report        TEXT   NOT NULL,
    PRIMARY KEY (tenant, id),
    UNIQUE (tenant, source, due_at, attempt),
    FOREIGN KEY (tenant, source) REFERENCES source (tenant, id) ON DELETE CASCADE
);
CREATE INDEX source_run_by_source ON source_run (tenant, source, id);
-- A source has one open run at most. Servers also find their work through this index.
CREATE UNIQUE INDEX source_run_open ON source_run (tenant, source) WHERE ended_at = 0;
