-- What users keep for themselves. These rows skip the log and its lock.

CREATE TABLE saved_search (
    tenant BIGINT NOT NULL,
    id BLOB NOT NULL,
    holder BLOB NOT NULL REFERENCES account_user (id),
    name TEXT NOT NULL,
    shared BIGINT NOT NULL,
    -- JSON, in the form of the door that saved it.
    definition TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, id),
    UNIQUE (tenant, holder, name)
);

-- One row for each day on which a user opened an entity's page. `day` counts from 1970, in UTC.
CREATE TABLE visit (
    tenant BIGINT NOT NULL,
    visitor BLOB NOT NULL REFERENCES account_user (id),
    day BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    last_at BIGINT NOT NULL,
    PRIMARY KEY (tenant, visitor, day, entity)
) WITHOUT ROWID;
CREATE INDEX visit_by_day ON visit (tenant, day);
