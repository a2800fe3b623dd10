//! A made-up warehouse of any size. The same size always gives the same one.
//!
//! It has five layers. Each table has 20 columns (every tenth has 50), and each above the first layer has a job that
//! reads two tables of the layer below and a shared dimension, with lineage for eight of its columns.

use gazetteer_testing::Client;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

pub const LAYERS: [&str; 5] = ["ods", "dim", "dwd", "dws", "ads"];
pub const WORDS: [&str; 24] = [
    "order", "refund", "parcel", "route", "depot", "driver", "invoice", "ledger", "member", "coupon", "visit", "stock",
    "supplier", "price", "basket", "shift", "ticket", "campaign", "订单", "退款", "运单", "门店", "会员", "库存",
];
pub const DERIVED_COLUMNS: usize = 8;
const DIMENSIONS: usize = 30;
const TABLES_PER_BATCH: usize = 64;

pub struct Warehouse {
    pub tables_per_layer: usize,
}

pub fn asset(type_name: &str, qualified_name: &str, links: Vec<Value>) -> Value {
    let attributes = json!({ "qualifiedName": qualified_name, "name": qualified_name.rsplit('.').next() });
    json!({ "type": type_name, "attributes": attributes, "links": links })
}

pub fn link(name: &str, to: impl IntoIterator<Item = String>) -> Value {
    json!({ "name": name, "to": to.into_iter().map(|name| json!({ "qualifiedName": name })).collect::<Value>() })
}

/// Returns how many it sent.
pub fn upsert(client: &Client, entities: Vec<Value>) -> usize {
    let mutation = r#"mutation ($all: [EntityInput!]!) { entitiesUpsert(entities: $all, source: "bench") { userErrors { message } } }"#;
    let count = entities.len();
    client.change(mutation, Value::from_iter([("all", entities)]));
    count
}

/// Sends batches that do not depend on each other, two at a time, so that one is made while the other is written.
pub fn upsert_all(client: &Client, batches: usize, batch: impl Fn(usize) -> Vec<Value> + Sync) -> usize {
    let send = |first: usize| (first..batches).step_by(2).map(|number| upsert(client, batch(number))).sum::<usize>();
    std::thread::scope(|scope| {
        let other = scope.spawn(|| send(1));
        send(0) + other.join().expect("the other sender succeeds")
    })
}

impl Warehouse {
    pub fn of_size(entities: usize) -> Self {
        let per_layer = LAYERS.len() * 24 + (LAYERS.len() - 1) * (1 + DERIVED_COLUMNS);
        Self { tables_per_layer: entities.div_ceil(per_layer).max(1) }
    }

    /// Any number names a table.
    pub fn table(&self, layer: usize, number: usize) -> String {
        let number = number % self.tables_per_layer;
        format!("wh.{0}.{0}_{1}_{2}_{number}", LAYERS[layer], WORDS[number % 18], WORDS[number / 18 % 18])
    }

    pub fn column(table: &str, number: usize) -> String {
        format!("{table}.{}_{number}", WORDS[number % 18])
    }

    /// Returns how many entities it has.
    pub fn load(&self, client: &Client) -> usize {
        let schemas =
            LAYERS.map(|layer| asset("generic_schema", &format!("wh.{layer}"), vec![link("container", ["wh".into()])]));
        let top = upsert(client, [asset("generic_system", "wh", Vec::new())].into_iter().chain(schemas).collect());
        let load_layer = |layer: usize| {
            upsert_all(client, self.tables_per_layer.div_ceil(TABLES_PER_BATCH), |batch| {
                let numbers = batch * TABLES_PER_BATCH..self.tables_per_layer.min((batch + 1) * TABLES_PER_BATCH);
                numbers.flat_map(|number| self.table_with_lineage(layer, number)).collect()
            })
        };
        top + (0..LAYERS.len()).map(load_layer).sum::<usize>()
    }

    /// A column job, and the column that it reads.
    pub fn column_link(&self, layer: usize, number: usize, column: usize) -> (String, String) {
        let mut entities = self.table_with_lineage(layer, number % self.tables_per_layer);
        let job = entities.swap_remove(entities.len() - DERIVED_COLUMNS + column);
        let text = |name: &Value| name["qualifiedName"].as_str().unwrap_or_default().to_owned();
        (text(&job["links"][1]["to"][0]), text(&job["attributes"]))
    }

    fn table_with_lineage(&self, layer: usize, number: usize) -> Vec<Value> {
        let mut random = StdRng::seed_from_u64((number * LAYERS.len() + layer) as u64);
        let table = self.table(layer, number);
        let schema = || link("container", [format!("wh.{}", LAYERS[layer])]);
        let columns: Vec<String> =
            (0..if number.is_multiple_of(10) { 50 } else { 20 }).map(|index| Self::column(&table, index)).collect();
        let mut entities = vec![asset("generic_table", &table, vec![schema(), link("columns", columns.clone())])];
        entities.extend(columns.iter().map(|column| asset("generic_column", column, Vec::new())));
        for entity in &mut entities {
            let words: Vec<&str> = WORDS.sample(&mut random, 4).copied().collect();
            entity["attributes"]["description"] =
                format!("The {} of each {}, by {} and {}", words[0], words[1], words[2], words[3]).into();
        }
        entities.iter_mut().skip(1).for_each(|column| column["attributes"]["dataType"] = "bigint".into());
        let Some(below) = layer.checked_sub(1) else { return entities };

        let inputs = [self.table(below, number), self.table(below, random.random_range(0..self.tables_per_layer))];
        let dimension = (layer > 1).then(|| self.table(1, random.random_range(0..DIMENSIONS)));
        let job = format!("{table}_load");
        let links =
            vec![schema(), link("inputs", inputs.iter().cloned().chain(dimension)), link("outputs", [table.clone()])];
        entities.push(asset("generic_job", &job, links));
        for (index, column) in columns.into_iter().take(DERIVED_COLUMNS).enumerate() {
            let source = Self::column(&inputs[index % 2], random.random_range(0..DERIVED_COLUMNS));
            let links = vec![link("job", [job.clone()]), link("inputs", [source]), link("outputs", [column])];
            entities.push(asset("generic_column_job", &format!("{job}.c{index}"), links));
        }
        entities
    }
}
