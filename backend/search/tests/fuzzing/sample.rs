//! A small catalog to search, and what must hold whatever is asked of it. The targets of `cargo fuzz` share it.

use std::collections::BTreeMap;

use gazetteer_graph::{Placement, Snapshot};
use gazetteer_model::types::Side;
use gazetteer_model::{
    Aspect, Entity, EntityKey, Error, Guid, Link, LinkKey, Origin, Position, Provenance, Stamps, Status,
};
use gazetteer_search::{Finder, Index, Record, Search, Searcher, Wanted, explain};
use serde_json::{Value, json};

const DATABASE: EntityKey = EntityKey(1);
const TABLE: EntityKey = EntityKey(2);

pub struct Sample {
    searcher: Searcher,
    snapshot: Snapshot,
    placement: Placement,
    records: BTreeMap<EntityKey, Record>,
}

impl Default for Sample {
    fn default() -> Self {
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

impl Sample {
    fn with_finder<T>(&self, work: impl FnOnce(&Finder) -> T) -> T {
        let row = |key: &EntityKey| {
            let Record { entity, aspects } = &self.records[key];
            Record { entity: entity.clone(), aspects: aspects.clone() }
        };
        let rows = |keys: &[EntityKey]| Ok(keys.iter().map(row).collect());
        work(&Finder::new(&self.searcher, &self.snapshot, &self.placement, &rows, "ana"))
    }

    /// Whether the query language answers it. A refusal must point at a place in the text.
    pub fn query(&self, text: &str) -> bool {
        let answers = self.with_finder(|finder| {
            [finder.answer(text, true, 0..10), finder.answer_as_atlas(text, &finder.everything(false), 1..3, 5)]
        });
        for mistake in answers.iter().filter_map(|answer| answer.as_ref().err()) {
            assert!(matches!(mistake.error, Error::Refused(_)), "{mistake:?}");
            assert!(mistake.place.clone().is_none_or(|place| text.get(place).is_some()));
        }
        answers[0].is_ok()
    }

    pub fn search(&self, search: &Search) {
        let found = self.with_finder(|finder| finder.search(search, Wanted::OfEachRole(2)));
        assert!(!matches!(found, Err(Error::Failed { .. })), "{found:?}");
        if found.is_ok() {
            let Record { entity, aspects } = &self.records[&TABLE];
            explain(&search.text, true, entity, &self.snapshot.types[entity.type_id], aspects);
        }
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
