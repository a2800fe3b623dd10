-- None of these rows is in the log. They go when their entity is purged.

-- What dbt, OpenLineage or DataHub have said of one subject. `id` is a hash of `name`, which like `facts` is JSON.
-- `entity` is 0 while it stands for none.
CREATE TABLE feed_subject (
    tenant  BIGINT NOT NULL,
    id      BLOB   NOT NULL,
    entity  BIGINT NOT NULL,
    source  TEXT   NOT NULL,
    name    TEXT   NOT NULL,
    facts   TEXT   NOT NULL,
    PRIMARY KEY (tenant, id)
);
CREATE INDEX feed_subject_by_entity ON feed_subject (tenant, entity);

-- `id` is a hash of the source's id, `details` is JSON, and `heard_at` is when the last news of it came.
CREATE TABLE job_run (
    tenant   BIGINT NOT NULL,
    id       BLOB   NOT NULL,
    entity   BIGINT NOT NULL,
    first_at BIGINT NOT NULL,
    heard_at BIGINT NOT NULL,
    details  TEXT   NOT NULL,
    PRIMARY KEY (tenant, id)
);
CREATE INDEX job_run_by_entity ON job_run (tenant, entity, first_at);
CREATE INDEX job_run_by_time ON job_run (heard_at);

-- `checks` is a JSON list, with the latest result of each.
CREATE TABLE data_check (
    tenant BIGINT NOT NULL,
    entity BIGINT NOT NULL,
    checks TEXT   NOT NULL,
    PRIMARY KEY (tenant, entity)
);
