-- The servers that share a PostgreSQL database. Each renews its own row. `key_mark` is a hash of its secret key.
CREATE TABLE replica (
    id         BLOB   NOT NULL PRIMARY KEY,
    host       TEXT   NOT NULL,
    version    TEXT   NOT NULL,
    key_mark   TEXT   NOT NULL,
    ready      BIGINT NOT NULL,
    started_at BIGINT NOT NULL,
    heard_at   BIGINT NOT NULL
);

-- So that any server can say how an import stands. `report` is JSON, and `heard_at` is renewed while it runs.
CREATE TABLE import (
    tenant     BIGINT NOT NULL,
    id         BLOB   NOT NULL,
    file_name  TEXT   NOT NULL,
    started_by TEXT   NOT NULL,
    dry_run    BIGINT NOT NULL,
    heard_at   BIGINT NOT NULL,
    report     TEXT   NOT NULL,
    PRIMARY KEY (tenant, id)
);
CREATE INDEX import_by_time ON import (heard_at);
