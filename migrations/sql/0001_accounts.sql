-- Times are milliseconds since 1970. No column is nullable: zero or an empty text stands for none.

CREATE TABLE account (
    id BIGINT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
);
INSERT INTO account VALUES (1, 'default');

CREATE TABLE account_user (
    id BLOB NOT NULL PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES account (id),
    name TEXT NOT NULL,
    -- Folded in the program, since the two databases fold case differently.
    folded_name TEXT NOT NULL UNIQUE,
    role TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    disabled BIGINT NOT NULL,
    created_at BIGINT NOT NULL
);

-- Sessions and API tokens. A session's JWT names its row, so deleting the row ends it.
CREATE TABLE credential (
    id BLOB NOT NULL PRIMARY KEY,
    holder BLOB NOT NULL REFERENCES account_user (id),
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    secret_hash BLOB NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE INDEX credential_by_holder ON credential (holder);

-- Keys that every replica must share.
CREATE TABLE secret (
    name TEXT NOT NULL PRIMARY KEY,
    value BLOB NOT NULL
);
