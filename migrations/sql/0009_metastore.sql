-- What engines keep in the metastore. None of it is in the log. Each `object` is JSON.

-- A database, whose `name` is empty, or a table, as an engine wrote it. It changes in the same commit as its entity.
CREATE TABLE hive_object (
    tenant  BIGINT NOT NULL,
    entity  BIGINT NOT NULL,
    db      TEXT   NOT NULL,
    name    TEXT   NOT NULL,
    kind    TEXT   NOT NULL,
    version BIGINT NOT NULL,
    object  TEXT   NOT NULL,
    PRIMARY KEY (tenant, entity)
);
CREATE UNIQUE INDEX hive_object_by_name ON hive_object (tenant, db, name);
CREATE INDEX hive_object_databases ON hive_object (tenant, db) WHERE name = '';

-- `entity` is the database.
CREATE TABLE hive_function (
    tenant BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    name   TEXT   NOT NULL,
    object TEXT   NOT NULL,
    PRIMARY KEY (tenant, entity, name)
);

-- Columns and formats that partitions of the table `entity` share. `id` is a hash of `object`.
CREATE TABLE hive_descriptor (
    tenant BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    id     BIGINT NOT NULL,
    object TEXT   NOT NULL,
    PRIMARY KEY (tenant, entity, id)
);

-- `entity` is the table. k0 to k15 hold the values as texts that sort as the keys' types do, and are empty where a
-- value is not of its type. A filter uses an index only if it says that the column is not empty.
CREATE TABLE hive_partition (
    tenant      BIGINT NOT NULL,
    entity      BIGINT NOT NULL,
    name        TEXT   NOT NULL,
    descriptor  BIGINT NOT NULL,
    location    TEXT   NOT NULL,
    object      TEXT   NOT NULL,
    k0          TEXT   NOT NULL DEFAULT '',
    k1          TEXT   NOT NULL DEFAULT '',
    k2          TEXT   NOT NULL DEFAULT '',
    k3          TEXT   NOT NULL DEFAULT '',
    k4          TEXT   NOT NULL DEFAULT '',
    k5          TEXT   NOT NULL DEFAULT '',
    k6          TEXT   NOT NULL DEFAULT '',
    k7          TEXT   NOT NULL DEFAULT '',
    k8          TEXT   NOT NULL DEFAULT '',
    k9          TEXT   NOT NULL DEFAULT '',
    k10         TEXT   NOT NULL DEFAULT '',
    k11         TEXT   NOT NULL DEFAULT '',
    k12         TEXT   NOT NULL DEFAULT '',
    k13         TEXT   NOT NULL DEFAULT '',
    k14         TEXT   NOT NULL DEFAULT '',
    k15         TEXT   NOT NULL DEFAULT '',
    PRIMARY KEY (tenant, entity, name)
);
CREATE INDEX hive_partition_by_k0 ON hive_partition (tenant, entity, k0) WHERE k0 <> '';
CREATE INDEX hive_partition_by_k1 ON hive_partition (tenant, entity, k1) WHERE k1 <> '';
CREATE INDEX hive_partition_by_k2 ON hive_partition (tenant, entity, k2) WHERE k2 <> '';

-- Locks and transactions. A transaction is its own `txn`, and a lock outside any has 0.
CREATE TABLE hive_lease (
    tenant   BIGINT NOT NULL,
    id       BIGINT NOT NULL,
    txn      BIGINT NOT NULL,
    aborted  BIGINT NOT NULL,
    heard_at BIGINT NOT NULL,
    object   TEXT   NOT NULL,
    PRIMARY KEY (tenant, id)
);

-- The last id that a lease was given. The row is also the lock under which leases change.
CREATE TABLE hive_lease_counter (
    tenant  BIGINT NOT NULL PRIMARY KEY,
    last_id BIGINT NOT NULL
);

-- Directories that a server is moving or removing. `id` comes from `hive_lease_counter`, and `paths` is a JSON list.
CREATE TABLE hive_claim (
    tenant   BIGINT NOT NULL,
    id       BIGINT NOT NULL,
    heard_at BIGINT NOT NULL,
    paths    TEXT   NOT NULL,
    PRIMARY KEY (tenant, id)
);
