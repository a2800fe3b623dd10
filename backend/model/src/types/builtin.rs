//! The types that every catalog starts with. Their ids are stored in rows, so an id is never changed or reused.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::extend::add_missing;
use super::resolve::resolve;
use super::{Definitions, TypeDefinition, TypeSystem};
use crate::{Result, TypeId};

const FAMILIES: [&str; 24] = [
    include_str!("../../builtin/base.toml"),
    include_str!("../../builtin/glossary.toml"),
    include_str!("../../builtin/generic.toml"),
    include_str!("../../builtin/sql.toml"),
    include_str!("../../builtin/feeds.toml"),
    include_str!("../../builtin/files.toml"),
    include_str!("../../builtin/hive.toml"),
    include_str!("../../builtin/sqoop.toml"),
    include_str!("../../builtin/hbase.toml"),
    include_str!("../../builtin/avro.toml"),
    include_str!("../../builtin/kafka.toml"),
    include_str!("../../builtin/storm.toml"),
    include_str!("../../builtin/spark.toml"),
    include_str!("../../builtin/rdbms.toml"),
    include_str!("../../builtin/falcon.toml"),
    include_str!("../../builtin/impala.toml"),
    include_str!("../../builtin/flink.toml"),
    include_str!("../../builtin/aws.toml"),
    include_str!("../../builtin/azure.toml"),
    include_str!("../../builtin/ozone.toml"),
    include_str!("../../builtin/gcp.toml"),
    include_str!("../../builtin/ml.toml"),
    include_str!("../../builtin/couchbase.toml"),
    include_str!("../../builtin/trino.toml"),
];

/// The built-in types that code relies on.
pub mod well_known {
    use crate::types::{Side, Way};
    use crate::{LinkTypeId, TypeId};

    const fn from_end_one(relationship: u32) -> Way {
        Way { link_type: LinkTypeId::of_relationship(TypeId(relationship)), side: Side::One }
    }

    pub const INTERNAL: TypeId = TypeId(2);
    pub const DATA_SET: TypeId = TypeId(5);
    pub const PROCESS: TypeId = TypeId(7);
    /// From a process to what it reads.
    pub const INPUTS: Way = from_end_one(11);
    /// From a process to what it writes.
    pub const OUTPUTS: Way = from_end_one(12);
    /// From a term to the entities that it is assigned to.
    pub const ASSIGNED_ENTITIES: Way = from_end_one(106);
    /// From a person or team to what they own.
    pub const OWNS: Way = from_end_one(240);

    pub const GLOSSARY: TypeId = TypeId(103);
    pub const TERM: TypeId = TypeId(104);
    pub const CATEGORY: TypeId = TypeId(105);
    pub const GLOSSARY_TERMS: Way = from_end_one(107);
    pub const CATEGORY_TERMS: Way = from_end_one(108);
    pub const GLOSSARY_CATEGORIES: Way = from_end_one(109);
    pub const SUBCATEGORIES: Way = from_end_one(110);
    pub const SYNONYMS: Way = from_end_one(112);
    pub const TRANSLATIONS: Way = from_end_one(116);
    pub const STEWARDS: Way = from_end_one(249);
    pub const AUTHORITY_FOR: Way = from_end_one(250);

    pub const DOMAIN: TypeId = TypeId(216);
    pub const PARTY: TypeId = TypeId(217);
    pub const LAYER: TypeId = TypeId(220);
    pub const NAME_RULE: TypeId = TypeId(221);
    pub const SUBDOMAINS: Way = from_end_one(244);
    /// From a person to their teams.
    pub const TEAMS: Way = from_end_one(246).back();
    pub const DOMAIN_ASSETS: Way = from_end_one(245);
    pub const LAYER_ASSETS: Way = from_end_one(247);
    pub const SUCCESSOR: Way = from_end_one(248);

    pub const GENERIC_SYSTEM: TypeId = TypeId(204);
    pub const GENERIC_SCHEMA: TypeId = TypeId(206);
    pub const TRANSFORMATION: TypeId = TypeId(280);
    pub const MEMBERS: Way = from_end_one(241);
    pub const GENERIC_TABLE: TypeId = TypeId(207);
    pub const HIVE_DB: TypeId = TypeId(404);
    pub const HIVE_TABLE: TypeId = TypeId(405);
    pub const SQL_SCRIPT: TypeId = TypeId(260);
    pub const SQL_QUERY: TypeId = TypeId(261);
    pub const SQL_COLUMN_JOB: TypeId = TypeId(262);
    pub const COLUMN_JOBS: Way = from_end_one(243);
    pub const SCRIPT_QUERIES: Way = from_end_one(270);
    pub const SCRIPT_TABLES: Way = from_end_one(271);
    /// From a script to the system that it runs on.
    pub const SCRIPT_SYSTEM: Way = from_end_one(272);
    pub const SCRIPT_ALTERATIONS: Way = from_end_one(274);
    /// From a job to the columns that it only tests.
    pub const INFLUENCED_BY: Way = from_end_one(273);
}

#[derive(Deserialize)]
struct Family {
    service: String,
    /// By id.
    types: BTreeMap<u32, TypeDefinition>,
}

static DEFINITIONS: LazyLock<Definitions> = LazyLock::new(|| {
    let mut definitions = Definitions::new();
    for text in FAMILIES {
        let family: Family = toml::from_str(text).expect("built-in types are well formed");
        for (id, definition) in family.types {
            let definition = TypeDefinition { service: Some(family.service.clone()), ..definition };
            assert!(definitions.insert(TypeId(id), Arc::new(definition)).is_none(), "two built-in types have id {id}");
        }
    }
    definitions
});

static SYSTEM: LazyLock<Arc<TypeSystem>> =
    LazyLock::new(|| Arc::new(resolve(&DEFINITIONS).unwrap_or_else(|faults| panic!("built-in types: {faults}"))));

impl TypeSystem {
    pub fn built_in() -> Arc<Self> {
        SYSTEM.clone()
    }

    /// The built-in types together with a tenant's own.
    pub fn with_stored(stored: Definitions) -> Result<Arc<Self>> {
        if stored.is_empty() {
            return Ok(Self::built_in());
        }
        let mut all = DEFINITIONS.clone();
        for (id, definition) in &stored {
            // A changed built-in still gains what a later release adds to it.
            let whole = all.get(id).map(|built_in| Arc::new(add_missing(definition, built_in, |_| false)));
            all.insert(*id, whole.unwrap_or_else(|| definition.clone()));
        }
        Ok(Arc::new(Self { stored, ..resolve(&all)? }))
    }
}
