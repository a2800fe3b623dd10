//! A small catalog to search: a database, its tables and their columns.

use std::collections::BTreeMap;

use gazetteer_graph::{Placement, Snapshot};
use gazetteer_model::types::Side;
use gazetteer_model::{Aspect, Entity, EntityKey, Guid, Link, LinkKey, Origin, Position, Provenance, Stamps, Status};
use gazetteer_search::{Index, Record, Searcher};
use serde_json::{Value, json};

const DATABASE: EntityKey = EntityKey(1);
pub const TABLE: EntityKey = EntityKey(2);

pub struct Sample {
    pub searcher: Searcher,
    pub snapshot: Snapshot,
    pub placement: Placement,
    pub records: BTreeMap<EntityKey, Record>,
}

impl Sample {
    pub fn new() -> Self {
        let table = |name: &str, retention: i32, description: String| {
            json!({
                "name": name, "qualifiedName": format!("crm.{name}@prod"), "owner": "ana", "retention": retention,
                "description": description, "temporary": retention < 0, "createTime": 1_700_000_000_000_i64,
                "parameters": { "a.b": "c" },
            })
        };
        let entities = [
            ("hive_db", json!({ "name": "crm", "qualifiedName": "crm@prod" }), None),
            ("hive_table", table("orders_订单明细", i32::MAX, "exact words, 收貨地址".into()), Some(("db", DATABASE))),
            ("hive_table", table("postCodes", -3, "longer than a term é ".repeat(20)), Some(("db", DATABASE))),
            ("hive_column", json!({ "name": "id", "type": "int", "position": 0 }), Some(("table", TABLE))),
            ("hive_column", json!({ "name": "İ🍵", "position": 1 }), Some(("table", TABLE))),
        ];
        let (mut snapshot, mut records) = (Snapshot::empty(), BTreeMap::new());
        // The searcher keeps the files mapped after the folder has gone.
        let folder = tempfile::tempdir().unwrap();
        let mut index = Index::create(&folder.path().join("index"), Guid::nil()).unwrap();
        for ((type_name, values, parent), key) in entities.into_iter().zip((1..).map(EntityKey)) {
            let record = record(&snapshot, key, type_name, values);
            snapshot.graph.put_entity(&record.entity);
            record.aspects.iter().for_each(|aspect| snapshot.graph.put_aspect(aspect));
            if let Some((end, parent)) = parent {
                let link = link(&snapshot, &record.entity, end, parent);
                snapshot.graph.put_link(&link, &snapshot.types);
            }
            index.put(&snapshot.types, &record).unwrap();
            records.insert(key, record);
        }
        index.commit(Position(1), 0).unwrap();
        index.rest().unwrap();
        Self { searcher: index.searcher(), placement: Placement::of(&snapshot), snapshot, records }
    }
}

fn record(snapshot: &Snapshot, key: EntityKey, type_name: &str, values: Value) -> Record {
    let entity = Entity {
        key,
        guid: Guid::from_u128(key.0.into()),
        type_id: snapshot.types.by_name(type_name).unwrap().id,
        deleted_at: None,
        carrying: false,
        last_tags: Vec::new(),
        version: 1,
        shell: false,
        values: serde_json::from_value(values).unwrap(),
        aliases: Vec::new(),
        merged_into: None,
        stamps: Stamps::new("ana", 0),
        provenance: Provenance::new(&Origin::People),
    };
    let labels = Aspect {
        entity: key,
        name: Aspect::LABELS.into(),
        version: 1,
        values: [("x".to_owned(), true.into())].into_iter().collect(),
        provenance: Provenance::new(&Origin::People),
    };
    Record { entity, aspects: vec![labels] }
}

fn link(snapshot: &Snapshot, child: &Entity, end: &str, parent: EntityKey) -> Link {
    let way = snapshot.types[child.type_id].end(end).unwrap().ways[0];
    let (from, to) = if way.side == Side::One { (child.key, parent) } else { (parent, child.key) };
    Link {
        key: LinkKey(child.key.0),
        guid: Guid::from_u64_pair(1, child.key.0.into()),
        link_type: way.link_type,
        from,
        to,
        order: child.key.0,
        status: Status::Active,
        propagation: None,
        blocks: Vec::new(),
        values: Default::default(),
        stamps: child.stamps.clone(),
        provenance: child.provenance.clone(),
    }
}
