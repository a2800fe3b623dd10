use super::*;

fn language(trial: &Trial, text: String) -> Outcome {
    outcome_of(
        &trial.send("query ($text: String!) { query(text: $text) { rows { __typename } } }", json!({ "text": text })),
    )
}

#[test]
fn texts_filters_and_queries() {
    let trial = Trial::start(CAP, &[]);
    trial.upsert(table("t", &["c"]));
    let filter = |filter: Value| {
        let query = "query ($filter: SearchFilter) { search(filter: $filter) { totalCount } }";
        outcome_of(&trial.send(query, json!({ "filter": filter })))
    };
    let test = |test: &str, value: Value| filter(json!({ "attributes": [{ "name": "name", test: value }] }));
    let tables = |rest: String| language(&trial, format!("hive_table {rest}"));

    trial.edge(1_000, "LIMIT_EXCEEDED: search text", |n| trial.get("search", json!({ "text": text(n) })));
    trial.edge(1_000, "LIMIT_EXCEEDED: pattern", |n| test("like", text(n).into()));
    trial.edge(100_000, "LIMIT_EXCEEDED: size", |n| language(&trial, padded("hive_table", n)));
    trial.edge(32, "LIMIT_EXCEEDED: levels", |n| tables(format!("where {}", nested("(", "name = 'a'", ")", n))));
    trial.edge(32, "LIMIT_EXCEEDED: levels", |n| tables(format!("where {}", nested("not ", "name = 'a'", "", n))));
    trial.edge(32, "LIMIT_EXCEEDED: levels", |n| {
        let joints = ["and", "or"].iter().cycle().take(n + 1);
        tables(format!("where name = 'a'{}", String::from_iter(joints.map(|joint| format!(" {joint} name = 'a'")))))
    });
    trial.edge(100, "LIMIT_EXCEEDED: select", |n| {
        tables(format!("select {}", joined(n, ", ", |one| format!("name as {one}"))))
    });
    trial.edge(1_000, "LIMIT_EXCEEDED: filter", |n| filter(json!({ "or": vec![json!({ "described": true }); n - 1] })));
    trial.edge(2_000, "LIMIT_EXCEEDED: number of conditions", |n| {
        // The type is one of them.
        tables(format!("where {}", joined(n - 1, " or ", |one| format!("name = '{one}'"))))
    });
    trial.past(100, "LIMIT_EXCEEDED: nesting of the conditions", |n| {
        // Each inner filter is two levels.
        filter((0..n / 2).fold(json!({ "described": true }), |inner, _| json!({ "containing": inner, "tagged": true })))
    });
    trial.edge(10_000, "LIMIT_EXCEEDED: values in the list", |n| test("in", names(n).into()));
    trial.edge(32, "LIMIT_EXCEEDED: steps", |n| {
        let links = ["columns.", "table."].into_iter().cycle().take(n - 1);
        tables(format!("where {}name = 'a'", String::from_iter(links)))
    });
    trial.edge(1_000, "LIMIT_EXCEEDED: first", |n| {
        trial.graphql(&format!("{{ search {{ facets(first: {n}) {{ field }} }} }}"))
    });
    trial.edge(20, "LIMIT_EXCEEDED: first", |n| trial.get("suggestions", json!({ "text": "t", "first": n })));
    trial.edge(10, "LIMIT_EXCEEDED: measures", |n| {
        trial.get("dataMap", json!({ "by": "#SYSTEM", "measures": vec![json!({ "described": true }); n] }))
    });
    trial.past(64, "LIMIT_EXCEEDED: path", |n| {
        trial.get("dataMap", json!({ "by": "#SYSTEM", "path": vec![trial.id("sys"); n] }))
    });
    trial.edge(100, "LIMIT_EXCEEDED: first", |n| trial.get("recentlyViewed", json!({ "first": n })));
    trial.edge(90, "LIMIT_EXCEEDED: days", |n| trial.get("mostViewed", json!({ "days": n })));

    let visit = |name| trial.mutate("entityViewRecord", json!({ "id": trial.id(name) }), "");
    let visited_after = |days: usize| {
        trial.server.run_sql("DELETE FROM visit");
        visit("t");
        trial.server.run_sql(&format!("UPDATE visit SET day = day - {days}"));
        visit("sys");
        length(&trial.query("recentlyViewed", json!({}), "__typename"))
    };
    assert_eq!([89, 91].map(visited_after), [2, 1]);

    let save = |name: String, query: String| {
        let mutation = format!("savedSearchCreate(name: \"{name}\", search: $it)");
        trial.put_large(
            &mutation,
            "SavedSearchInput!",
            json!({ "filter": { "attributes": [{ "name": "name", "equals": query }] } }),
        )
    };
    trial.past(128 * KIB, "LIMIT_EXCEEDED: the search's size", |_| save("s".into(), text(128 * KIB)));
    trial.edge(255, "INVALID_VALUE: a name", |n| save(text(n), text(127 * KIB)));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_selections_and_saved_searches() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    // Each column leads to all of them, and 2,237 is just over the root of the limit.
    trial.upsert(wide_table("t", 2_237));
    trial.past(5_000_000, "LIMIT_EXCEEDED: paths lead", |_| {
        language(&trial, "generic_column select max(parent.columns.name)".into())
    });
    trial.upsert([asset("Process", "long").with("description", text(8 * MIB))]);
    trial.past(128 * MIB, "LIMIT_EXCEEDED: values come to", |_| {
        language(&trial, format!("Process select {}", joined(17, ", ", |one| format!("description as {one}"))))
    });
    trial.fills(1, 500, "LIMIT_EXCEEDED: saved searches", |n| {
        trial.put("savedSearchCreate", json!({ "name": format!("s{n}"), "search": { "text": "t" } }))
    });
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_csv_file() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    for some in names(200_000).chunks(10_000) {
        trial.write(Vec::from_iter(some.iter().map(|name| asset("generic_system", name)))).unwrap();
    }
    trial.past(200_000, "LIMIT_EXCEEDED: ", |_| trial.graphql("{ search(first: 0) { csv { __typename } } }"));
}
