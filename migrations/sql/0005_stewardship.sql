-- None of these rows is in the log. Those that name an entity go when it is purged.

-- Times that are not known are 0. `writes` and `reads` are a source's own counters as last seen, or -1.
CREATE TABLE usage (
    tenant        BIGINT NOT NULL,
    entity        BIGINT NOT NULL,
    written_at    BIGINT NOT NULL,
    read_at       BIGINT NOT NULL,
    watched_since BIGINT NOT NULL,
    writes        BIGINT NOT NULL,
    reads         BIGINT NOT NULL,
    PRIMARY KEY (tenant, entity)
) WITHOUT ROWID;

-- `figures` is JSON. `looks_like` repeats one of them, or is empty.
CREATE TABLE column_statistics (
    tenant      BIGINT NOT NULL,
    entity      BIGINT NOT NULL,
    measured_at BIGINT NOT NULL,
    looks_like  TEXT   NOT NULL,
    figures     TEXT   NOT NULL,
    PRIMARY KEY (tenant, entity)
) WITHOUT ROWID;
CREATE INDEX column_statistics_by_looks ON column_statistics (tenant, looks_like) WHERE looks_like <> '';

-- `rules` is JSON. A tenant without a row has the standard ones.
CREATE TABLE tag_rules (
    tenant BIGINT NOT NULL PRIMARY KEY,
    rules  TEXT   NOT NULL
);

-- `tag` is the name of a type.
CREATE TABLE dismissed_suggestion (
    tenant BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    tag    TEXT   NOT NULL,
    PRIMARY KEY (tenant, entity, tag)
) WITHOUT ROWID;

-- The log has been turned into this user's notices up to `told_to`, and they have seen those up to `seen_to`.
CREATE TABLE follower (
    tenant  BIGINT NOT NULL,
    id      BLOB   NOT NULL REFERENCES account_user (id),
    told_to BIGINT NOT NULL,
    seen_to BIGINT NOT NULL,
    PRIMARY KEY (tenant, id)
) WITHOUT ROWID;

CREATE TABLE follow (
    tenant   BIGINT NOT NULL,
    follower BLOB   NOT NULL,
    entity   BIGINT NOT NULL,
    PRIMARY KEY (tenant, follower, entity),
    FOREIGN KEY (tenant, follower) REFERENCES follower (tenant, id)
) WITHOUT ROWID;
CREATE INDEX follow_by_entity ON follow (tenant, entity);

-- `details` is JSON.
CREATE TABLE notice (
    tenant   BIGINT NOT NULL,
    follower BLOB   NOT NULL,
    pos      BIGINT NOT NULL,
    entity   BIGINT NOT NULL,
    details  TEXT   NOT NULL,
    PRIMARY KEY (tenant, follower, pos, entity),
    FOREIGN KEY (tenant, follower) REFERENCES follower (tenant, id)
);
