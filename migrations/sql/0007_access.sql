-- Each `definition` is JSON. The built-in roles have no rows.

CREATE TABLE account_role (
    account    BIGINT NOT NULL REFERENCES account (id),
    name       TEXT   NOT NULL,
    definition TEXT   NOT NULL,
    PRIMARY KEY (account, name)
);

CREATE TABLE account_group (
    account    BIGINT NOT NULL REFERENCES account (id),
    name       TEXT   NOT NULL,
    definition TEXT   NOT NULL,
    PRIMARY KEY (account, name)
);

CREATE TABLE workspace (
    account    BIGINT NOT NULL REFERENCES account (id),
    name       TEXT   NOT NULL,
    definition TEXT   NOT NULL,
    PRIMARY KEY (account, name)
);

-- Ids rise with time. `tenant` is 0 for what concerns the whole account.
CREATE TABLE security_event (
    account BIGINT NOT NULL,
    id      BLOB   NOT NULL,
    time    BIGINT NOT NULL,
    tenant  BIGINT NOT NULL,
    kind    TEXT   NOT NULL,
    actor   TEXT   NOT NULL,
    address TEXT   NOT NULL,
    detail  TEXT   NOT NULL,
    PRIMARY KEY (account, id)
);
CREATE INDEX security_event_by_time ON security_event (time);
