-- A row with `began` and `ended` is one version, valid from the first log position up to, but not at, the second.
-- A current version ends at the largest integer. In each key, `ended` comes straight after what is looked up, so that a
-- look-up of the present never walks history.

CREATE TABLE tenant (
    id BIGINT NOT NULL PRIMARY KEY,
    account BIGINT NOT NULL REFERENCES account (id),
    name TEXT NOT NULL,
    -- The last position, the last that searches must wait for, and the first that history still holds.
    head BIGINT NOT NULL,
    promised BIGINT NOT NULL,
    oldest BIGINT NOT NULL,
    -- Saved snapshots and indexes of another epoch are of another history.
    epoch BLOB NOT NULL,
    next_entity BIGINT NOT NULL,
    next_link BIGINT NOT NULL,
    next_type BIGINT NOT NULL,
    next_policy BIGINT NOT NULL DEFAULT 1,
    -- That of the last record.
    time BIGINT NOT NULL,
    description TEXT NOT NULL DEFAULT '',
    -- All of its account may enter it, and not only the members of workspaces.
    open BIGINT NOT NULL,
    -- Live entities, and requests a second to each server.
    entity_limit BIGINT NOT NULL DEFAULT 0,
    request_limit BIGINT NOT NULL DEFAULT 0,
    -- A deleted one keeps this row, so that its id is never given again.
    deleted BIGINT NOT NULL DEFAULT 0,
    UNIQUE (account, name)
);

-- It holds keys and no values, so a purge leaves it whole. The blobs are Roaring bitmaps.
CREATE TABLE log (
    tenant BIGINT NOT NULL,
    pos BIGINT NOT NULL,
    time BIGINT NOT NULL,
    actor TEXT NOT NULL,
    door TEXT NOT NULL,
    reason TEXT NOT NULL,
    types BLOB NOT NULL,
    entities BLOB NOT NULL,
    links BLOB NOT NULL,
    linked BLOB NOT NULL,
    tagged BLOB NOT NULL,
    aspected BLOB NOT NULL,
    purged BLOB NOT NULL,
    policies BLOB NOT NULL,
    moved BLOB NOT NULL,
    PRIMARY KEY (tenant, pos)
);
CREATE INDEX log_by_time ON log (tenant, time, pos);

CREATE TABLE type (
    tenant BIGINT NOT NULL,
    began BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    id BIGINT NOT NULL,
    name TEXT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (tenant, id, ended)
);

CREATE TABLE entity (
    tenant BIGINT NOT NULL,
    began BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    key BIGINT NOT NULL,
    guid BLOB NOT NULL,
    type BIGINT NOT NULL,
    -- The position at which it was deleted.
    deleted_pos BIGINT NOT NULL,
    -- Lineage and tags still pass through it, though it is deleted.
    carrying BIGINT NOT NULL,
    version BIGINT NOT NULL,
    shell BIGINT NOT NULL,
    merged_into BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    created_by TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    updated_by TEXT NOT NULL,
    origin TEXT NOT NULL,
    said TEXT NOT NULL,
    aliases TEXT NOT NULL,
    attributes TEXT NOT NULL,
    -- The tags that it held when it was deleted.
    last_tags TEXT NOT NULL,
    PRIMARY KEY (tenant, key, ended)
);
-- The tenant comes second in look-ups by GUID, survivor or hash, so that no planner takes these for a scan of one tenant.
CREATE INDEX entity_by_guid ON entity (guid, tenant, ended);
CREATE INDEX entity_by_survivor ON entity (merged_into, tenant) WHERE merged_into > 0;

-- Unique values and aliases. The text is bytes because it may hold NUL, and is too long for an index key.
CREATE TABLE name (
    hash BLOB NOT NULL,
    tenant BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    began BIGINT NOT NULL,
    scope TEXT NOT NULL,
    text BLOB NOT NULL,
    PRIMARY KEY (hash, tenant, ended, entity)
) WITHOUT ROWID;
CREATE INDEX name_by_entity ON name (tenant, entity, ended);

-- An entity's links are found in the snapshot, which keeps deleted ones too, so the ends need no index.
CREATE TABLE link (
    tenant BIGINT NOT NULL,
    key BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    began BIGINT NOT NULL,
    guid BLOB NOT NULL,
    type BIGINT NOT NULL,
    from_entity BIGINT NOT NULL,
    to_entity BIGINT NOT NULL,
    place BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    direction TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    created_by TEXT NOT NULL,
    updated_at BIGINT NOT NULL,
    updated_by TEXT NOT NULL,
    origin TEXT NOT NULL,
    said TEXT NOT NULL,
    attributes TEXT NOT NULL,
    blocks TEXT NOT NULL,
    PRIMARY KEY (tenant, key, ended)
) WITHOUT ROWID;
-- Atlas's clients name a link by its GUID.
CREATE INDEX link_by_guid ON link (guid, tenant, ended);

CREATE TABLE tag (
    tenant BIGINT NOT NULL,
    began BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    type BIGINT NOT NULL,
    deleted BIGINT NOT NULL,
    propagate BIGINT NOT NULL,
    keep BIGINT NOT NULL,
    validity TEXT NOT NULL,
    origin TEXT NOT NULL,
    said TEXT NOT NULL,
    attributes TEXT NOT NULL,
    PRIMARY KEY (tenant, entity, ended, type)
);

CREATE TABLE aspect (
    tenant BIGINT NOT NULL,
    began BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    name TEXT NOT NULL,
    version BIGINT NOT NULL,
    origin TEXT NOT NULL,
    said TEXT NOT NULL,
    attributes TEXT NOT NULL,
    PRIMARY KEY (tenant, entity, ended, name)
);

CREATE TABLE policy (
    tenant BIGINT NOT NULL,
    began BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    id BIGINT NOT NULL,
    definition TEXT NOT NULL,
    PRIMARY KEY (tenant, id, ended)
);

-- The holders that a tag gained and lost at a position, in blocks of 4,096 keys.
CREATE TABLE tag_move (
    tenant BIGINT NOT NULL,
    block BIGINT NOT NULL,
    pos BIGINT NOT NULL,
    type BIGINT NOT NULL,
    gained BLOB NOT NULL,
    lost BLOB NOT NULL,
    PRIMARY KEY (tenant, block, pos, type)
);

-- All that is kept of a purged entity, so that those who follow the changes learn which one it was.
CREATE TABLE purged (
    tenant BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    guid BLOB NOT NULL,
    type_name TEXT NOT NULL,
    pos BIGINT NOT NULL,
    PRIMARY KEY (tenant, entity)
);
CREATE INDEX purged_by_guid ON purged (guid, tenant);
