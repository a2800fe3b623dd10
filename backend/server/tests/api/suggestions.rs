//! Suggested tags.

use crate::crawl_files::address_of;
use crate::crawls::try_crawl;
use crate::scripts::*;
use crate::support::*;

/// Each as `column tag pattern looksLike`.
fn suggested(server: &Client, given: Value) -> Vec<String> {
    let all = server.query("tagSuggestions", given, "nodes { entity { name } typeName pattern looksLike }");
    let told = |one: &Value| {
        let parts = [&one["entity"]["name"], &one["typeName"], &one["pattern"], &one["looksLike"]];
        parts.map(|part| part.as_str().unwrap_or("-")).join(" ")
    };
    sorted(all["nodes"].as_array().unwrap().iter().map(told).collect())
}

fn user(server: &Server, name: &str, role: &str) -> Client {
    server.mutate("userCreate", json!({ "name": name, "password": PASSWORD, "roles": [role] }), "");
    server.as_user(name, PASSWORD)
}

on_both_databases!(names_and_sampled_values_suggest_tags_that_an_editor_accepts_or_dismisses);
fn names_and_sampled_values_suggest_tags_that_an_editor_accepts_or_dismisses(database: Database) {
    let text = "Work_Email,hotel,zj,kh,联系电话\nnone,Peace,11010519491231002X,4111111111111111,13800138000\n";
    let (server, folder) = (start(database), Folder::with(&[("guest/part-0.csv", text)]));
    try_crawl(&server, &address_of(&folder), &["--profile"]);
    server.upsert([asset("generic_system", "sys")].into_iter().chain(table("copy", &["c1"])).chain([job(
        "j",
        &["db.guest.联系电话"],
        &["copy.c1"],
    )]));
    server.edit("copy.c1", json!({ "description": "客人的手机号" }));
    assert_eq!(
        suggested(&server, json!({})),
        [
            "Work_Email PII_Email *email -",
            "c1 PII_Phone *手机号* -",
            "kh PII_CardNumber - CARD_NUMBER",
            "zj PII_ResidentId - CHINESE_RESIDENT_ID",
            "联系电话 PII_Phone *电话* PHONE",
        ]
    );
    assert_eq!(suggested(&server, json!({ "within": server.id("db"), "typeName": "PII_Phone" })).len(), 1);

    let one = |column: &str, tag: &str| json!([{ "id": server.id(&format!("db.guest.{column}")), "typeName": tag }]);
    let (editor, phone) = (user(&server, "ed", "editor"), json!({ "suggestions": one("联系电话", "PII_Phone") }));
    let by_viewer = format!("mutation {{ {} }}", call("tagSuggestionsAccept", &phone, ERRORS));
    assert!(failure(&user(&server, "vi", "viewer").send(&by_viewer, json!({}))).starts_with("FORBIDDEN"));
    assert!(
        editor.refused("tagSuggestionsAccept", json!({ "suggestions": one("kh", "Invented") }))[0]
            .starts_with("UNKNOWN_TYPE")
    );
    editor.mutate("tagSuggestionsAccept", phone, "");
    editor.mutate("tagSuggestionsDismiss", json!({ "suggestions": one("Work_Email", "PII_Email") }), "");
    assert_eq!(
        sorted(server.hits(json!({ "filter": { "classifications": ["PII_Phone"], "roles": ["#COLUMN"] } }))),
        ["copy.c1", "db.guest.联系电话"]
    );
    assert_eq!(suggested(&server, json!({})).len(), 2);
    editor.mutate(
        "tagSuggestionsDismiss",
        json!({ "suggestions": one("Work_Email", "PII_Email"), "dismissed": false }),
        "",
    );
    assert_eq!(suggested(&server, json!({})).len(), 3);
}

#[test]
fn an_administrator_replaces_the_rules() {
    let server = start_with_system(Database::Sqlite);
    server.upsert(table("staff", &["salary", "email"]));
    let rule = |tag: &str, pattern: &str| json!({ "typeName": tag, "patterns": [pattern] });
    server.mutate("tagRulesSet", json!({ "rules": [rule("Pay", "SAL?RY")] }), "");
    assert_eq!(suggested(&server, json!({})), ["salary Pay SAL?RY -"]);
    for (rules, place) in [
        (json!([rule("Pay", " ")]), "rules.0.patterns"),
        (json!([rule("hive_table", "a")]), "rules.0.typeName"),
        (json!([rule("<b>", "a")]), "rules.0.typeName"),
        (json!([rule("Pay", "a"), rule("Pay", "b")]), "rules.1.typeName"),
    ] {
        let refusal = server.refused("tagRulesSet", json!({ "rules": rules })).concat();
        assert!(refusal.contains(place), "{refusal}");
    }
    let reset = "mutation { tagRulesSet { userErrors { code } } }";
    assert!(failure(&user(&server, "ed", "editor").send(reset, json!({}))).starts_with("FORBIDDEN"));
    server.change(reset, json!({}));
    assert_eq!(suggested(&server, json!({})), ["email PII_Email *email -"]);
}
