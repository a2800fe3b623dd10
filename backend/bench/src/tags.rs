//! How fast tags spread and are retracted, and what a link costs when many are about.

use gazetteer_testing::Server;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::Options;
use crate::measure::{duration, figure, heading, latency, memory, percentiles, timed};
use crate::warehouse::{DERIVED_COLUMNS, Warehouse, asset, link, upsert, upsert_all};

const TAGS: usize = 10;
const TAGGED_COLUMNS: usize = 10_000;
const HUB_READERS: usize = 20_000;
const BACK_LINKS: usize = 45_000;
/// Columns in one table of the web, which is also how many each step of it adds.
const WEB_WIDTH: usize = 1_000;

fn named(name: String) -> Value {
    json!({ "qualifiedName": name })
}

fn process(name: &str, inputs: impl IntoIterator<Item = String>, outputs: impl IntoIterator<Item = String>) -> Value {
    asset("Process", name, vec![link("inputs", inputs), link("outputs", outputs)])
}

fn define_tags(server: &Server) {
    let types: Value =
        (0..TAGS).map(|number| json!({ "name": format!("Tag{number}"), "category": "CLASSIFICATION" })).collect();
    server.change(
        "mutation ($all: [TypeInput!]!) { typesCreate(types: $all) { userErrors { message } } }",
        json!({ "all": types }),
    );
}

fn tag(server: &Server, number: usize, columns: impl IntoIterator<Item = String>) {
    let mutation = "mutation ($all: [EntityReference!], $tag: String!) {
        entitiesClassify(entities: $all, classifications: [{ type: $tag }]) { userErrors { message } } }";
    server.change(
        mutation,
        json!({ "all": columns.into_iter().map(named).collect::<Value>(), "tag": format!("Tag{number}") }),
    );
}

/// As a search counts them.
fn holders(server: &Server, numbers: std::ops::Range<usize>) -> Value {
    let query = "query ($tags: [String!]) { search(filter: { classifications: $tags, types: [\"Referenceable\"] }, first: 1) { totalCount } }";
    server.ask(query, json!({ "tags": numbers.map(|number| format!("Tag{number}")).collect::<Value>() }))["totalCount"]
        .take()
}

/// Ends each link from a column to a job, and makes it again.
fn relink(server: &Server, what: &str, links: impl IntoIterator<Item = (String, String)>) {
    let mutation = r#"mutation ($job: String, $links: [LinkInput!]) {
        entityUpdate(entity: { qualifiedName: $job }, change: { links: $links }, source: "bench") { userErrors { message } } }"#;
    let mut times = [Vec::new(), Vec::new()];
    for (column, job) in links {
        for (mode, times) in ["REMOVE", "ADD"].into_iter().zip(&mut times) {
            let links = json!([{ "name": "inputs", "mode": mode, "to": [named(column.clone())] }]);
            times.push(timed(|| server.change(mutation, json!({ "job": job, "links": links }))).1);
        }
    }
    for (verb, times) in ["remove", "add"].into_iter().zip(times) {
        percentiles(&format!("{verb} a link {what}"), times);
    }
}

/// Goes on with a loaded warehouse.
pub fn in_warehouse(server: &Server, warehouse: &Warehouse) {
    let mut random = StdRng::seed_from_u64(1);
    let mut column = |layer: usize| {
        let table = warehouse.table(layer, random.random_range(0..warehouse.tables_per_layer));
        Warehouse::column(&table, random.random_range(0..DERIVED_COLUMNS))
    };
    define_tags(server);
    (0..TAGS).for_each(|number| tag(server, number, (0..TAGGED_COLUMNS / TAGS).map(|_| column(0)).collect::<Vec<_>>()));
    heading(&format!(
        "The same with {TAGS} tags on {TAGGED_COLUMNS} first-layer columns, and {} holders",
        holders(server, 0..TAGS)
    ));
    let by_tag = "query ($tag: String!) { search(filter: { classifications: [$tag] }, first: 20) { totalCount nodes { id name } } }";
    latency("search by tag", 200, |call| server.ask(by_tag, json!({ "tag": format!("Tag{}", call % TAGS) })));
    let column_links =
        || (0..200).map(|call| warehouse.column_link(1 + call % 4, call * 7_919, call % DERIVED_COLUMNS));
    relink(server, "between columns", column_links());

    let (feed, hub) = (column(0), column(1));
    (0..TAGS).for_each(|number| tag(server, number, [feed.clone()]));
    let readers = (0..HUB_READERS / 100)
        .map(|number| process(&format!("hub{number}"), [hub.clone()], (0..100).map(|_| column(2)).collect::<Vec<_>>()));
    upsert(server, readers.chain([process("feed", [feed.clone()], [hub.clone()])]).collect());
    relink(server, &format!("into a hub that feeds {HUB_READERS} columns"), vec![(feed, "feed".to_owned()); 10]);

    let back: Vec<Value> =
        (0..BACK_LINKS).map(|number| process(&format!("back{number}"), [column(4)], [column(0)])).collect();
    for jobs in back.chunks(5_000) {
        upsert(server, jobs.to_vec());
    }
    figure(&format!("holders with {BACK_LINKS} links from last layer to first"), holders(server, 0..TAGS).to_string());
    relink(server, "inside those cycles", column_links());
}

/// Columns and jobs in steps. Each job reads a column of the step before and one of any earlier step, so all of it
/// lies downstream of the first column.
pub fn in_web(options: &Options) {
    let server = options.start();
    let steps = options.size.div_ceil(2 * WEB_WIDTH);
    let column =
        |step: usize, number: usize| if step == 0 { "web.t0.c0".to_owned() } else { format!("web.t{step}.c{number}") };
    let table = |step: usize| {
        let columns: Vec<String> =
            (0..if step == 0 { 1 } else { WEB_WIDTH }).map(|number| column(step, number)).collect();
        let table = asset(
            "generic_table",
            &format!("web.t{step}"),
            vec![link("container", ["web".into()]), link("columns", columns.clone())],
        );
        columns.iter().map(|name| asset("generic_column", name, Vec::new())).chain([table]).collect()
    };
    let job = |step: usize, number: usize| {
        let mut random = StdRng::seed_from_u64((step * WEB_WIDTH + number) as u64);
        let inputs =
            [step - 1, random.random_range(0..step)].map(|earlier| column(earlier, random.random_range(0..WEB_WIDTH)));
        (format!("web.j{step}.c{number}"), inputs, column(step, number))
    };
    upsert(&server, vec![asset("generic_system", "web", Vec::new())]);
    upsert_all(&server, steps + 1, table);
    upsert_all(&server, steps, |step| {
        (0..WEB_WIDTH)
            .map(|number| job(step + 1, number))
            .map(|(name, inputs, output)| process(&name, inputs, [output]))
            .collect()
    });
    define_tags(&server);
    assert_eq!(holders(&server, 0..1), 0);

    heading(&format!("A web of {} columns and jobs, all downstream of one column", 2 * steps * WEB_WIDTH));
    let reached = duration("tag it, until a search counts them all", || {
        tag(&server, 0, [column(0, 0)]);
        holders(&server, 0..1)
    });
    assert_eq!(reached, 2 * steps * WEB_WIDTH + 1);
    duration("take the tag off, until a search counts none", || {
        let mutation = r#"mutation ($all: [EntityReference!]) { entitiesUnclassify(entities: $all, classifications: ["Tag0"]) { userErrors { message } } }"#;
        server.change(mutation, json!({ "all": [named(column(0, 0))] }));
        assert_eq!(holders(&server, 0..1), 0);
    });

    let mut random = StdRng::seed_from_u64(1);
    upsert(&server, vec![process("round", (0..WEB_WIDTH).map(|number| column(steps, number)), [column(0, 0)])]);
    for number in 0..TAGS {
        let columns = (0..TAGGED_COLUMNS / TAGS)
            .map(|_| column(random.random_range(1..=steps), random.random_range(0..WEB_WIDTH)));
        tag(&server, number, columns.collect::<Vec<_>>());
    }
    heading(&format!(
        "The same closed into one cycle, with {TAGS} tags on {TAGGED_COLUMNS} columns, each of which reaches all of it"
    ));
    let links = (0..100).map(|call| job(1 + call * 7_919 % steps, call)).map(|(job, [near, _], _)| (near, job));
    relink(&server, "anywhere", links);
    relink(&server, "from the hub", (0..10).map(|number| (column(0, 0), job(1, number).0)));
    memory("memory", &server);
}
