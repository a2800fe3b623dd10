-- These hold for every table:
-- * Times are milliseconds since 1970, and flags are 0 or 1.
-- * No column is nullable: zero or an empty value stands for none, and an empty text may stand for empty JSON.
-- * JSON is text, because jsonb refuses NUL, and SQL never looks inside it.
-- * `tenant` is a catalog. It is no foreign key: on PostgreSQL, checking it would wait for the lock that each write to
--   the catalog holds on that row. The program deletes a catalog's rows, and those of a purged entity.
-- * Accounts and users are disabled, never deleted.

-- `version` rises with each change to its roles, groups, workspaces or catalogs, so that servers can keep those in memory.
-- The limits of entities and requests hold for each of its catalogs.
CREATE TABLE account (
    id BIGINT NOT NULL PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    version BIGINT NOT NULL DEFAULT 0,
    disabled BIGINT NOT NULL DEFAULT 0,
    catalog_limit BIGINT NOT NULL DEFAULT 0,
    entity_limit BIGINT NOT NULL DEFAULT 0,
    request_limit BIGINT NOT NULL DEFAULT 0
);
INSERT INTO account (id, name) VALUES (1, 'default');

CREATE TABLE account_user (
    id BLOB NOT NULL PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES account (id),
    name TEXT NOT NULL,
    -- Folded in the program, since the two databases fold case differently.
    folded_name TEXT NOT NULL UNIQUE,
    -- JSON lists of names. A provider states `provided_groups` anew at each sign-in.
    roles TEXT NOT NULL,
    member_of TEXT NOT NULL,
    provided_groups TEXT NOT NULL,
    -- local, ldap or oidc, and what that provider knows the user by.
    provider TEXT NOT NULL,
    subject TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    disabled BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (provider, subject)
);
CREATE INDEX account_user_by_account ON account_user (account, id);

-- Sessions and API tokens. A session's JWT names its row, so deleting the row ends it.
CREATE TABLE credential (
    id BLOB NOT NULL PRIMARY KEY,
    holder BLOB NOT NULL REFERENCES account_user (id),
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    secret_hash BLOB NOT NULL,
    created_at BIGINT NOT NULL,
    expires_at BIGINT NOT NULL,
    -- A JSON list of the only actions that it is good for, and its only catalog.
    scopes TEXT NOT NULL,
    tenant BIGINT NOT NULL
);
CREATE INDEX credential_by_holder ON credential (holder);

-- Keys that every replica must share.
CREATE TABLE secret (
    name TEXT NOT NULL PRIMARY KEY,
    value BLOB NOT NULL
);
