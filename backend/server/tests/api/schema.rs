use crate::support::*;

#[test]
fn the_schema_file_is_fresh() {
    let stored = include_str!("../../../../schema.graphql");
    assert!(stored == gazetteer_graphql::schema_text(), "schema.graphql is stale; run `make schema`");
}

#[test]
fn every_type_field_and_value_has_a_description() {
    let server = start(Database::Sqlite);
    let parts = "{ name description }";
    let schema = server.query(
        "__schema",
        json!({}),
        &format!("types {{ name kind description fields {parts} inputFields {parts} enumValues {parts} }}"),
    );
    let mut bare = Vec::new();
    let ours = |found: &&Value| !found["name"].as_str().unwrap().starts_with("__") && found["kind"] != "SCALAR";
    for found in schema["types"].as_array().unwrap().iter().filter(ours) {
        let members =
            ["fields", "inputFields", "enumValues"].into_iter().filter_map(|list| found[list].as_array()).flatten();
        let undescribed = members.chain([found]).filter(|part| part["description"].as_str().is_none_or(str::is_empty));
        bare.extend(undescribed.map(|part| format!("{}.{}", found["name"], part["name"])));
    }
    assert_eq!(bare, [""; 0]);
}
