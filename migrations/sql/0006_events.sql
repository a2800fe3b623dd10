-- How far a stream of messages has been taken in, or sent out. `mark` means something to its owner only. One that comes
-- in moves in the commit of its change. One that goes out is sent by the server that holds its lease.
CREATE TABLE stream (
    tenant      BIGINT NOT NULL,
    name        TEXT   NOT NULL,
    mark        TEXT   NOT NULL,
    holder      TEXT   NOT NULL DEFAULT '',
    lease_until BIGINT NOT NULL DEFAULT 0,
    trouble     TEXT   NOT NULL DEFAULT '',
    PRIMARY KEY (tenant, name)
) WITHOUT ROWID;

CREATE TABLE dead_letter (
    tenant    BIGINT NOT NULL,
    id        BLOB   NOT NULL,
    failed_at BIGINT NOT NULL,
    place     TEXT   NOT NULL,
    reason    TEXT   NOT NULL,
    message   TEXT   NOT NULL,
    PRIMARY KEY (tenant, id)
);
CREATE INDEX dead_letter_by_time ON dead_letter (tenant, failed_at, id);

-- `operations` is a JSON list, or empty for all. The secret is derived, and not stored.
CREATE TABLE webhook (
    tenant     BIGINT NOT NULL,
    id         BLOB   NOT NULL,
    url        TEXT   NOT NULL,
    operations TEXT   NOT NULL,
    PRIMARY KEY (tenant, id)
);
