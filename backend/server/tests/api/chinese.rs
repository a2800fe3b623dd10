use crate::support::*;

fn send_in(language: &str, server: &Server, query: &str) -> Value {
    server.post().header("Accept-Language", language).json(&json!({ "query": query })).send().unwrap().json().unwrap()
}

#[test]
fn messages_are_in_the_first_wished_language_that_we_speak() {
    let server = start(Database::Sqlite);
    let misspelled = |language| send_in(language, &server, r#"{ search(text: "type:tabel") { totalCount } }"#);
    let english = "UNKNOWN_TYPE: there is no type \"tabel\"; did you mean table?";
    assert_eq!(failure(&misspelled("fr, zh-TW;q=0.8, en;q=0.5")), "UNKNOWN_TYPE: 没有类型“tabel”，是不是 table？");
    assert_eq!(["en-GB, zh;q=0.9", "fr", ""].map(|language| failure(&misspelled(language))), [english; 3]);
    assert_eq!(
        misspelled("zh")["errors"][0]["extensions"],
        json!({ "code": "UNKNOWN_TYPE", "given": "tabel", "nearest": "table" })
    );
}

#[test]
fn the_writer_and_imports_answer_in_the_callers_language() {
    let server = start(Database::Sqlite);
    let write = call(
        "entitiesUpsert",
        &json!({ "entities": [asset("generic_system", "s").with("name", Value::Null)] }),
        ERRORS,
    );
    let reply = send_in("zh-CN", &server, &format!("mutation {{ {write} }}"));
    assert_eq!(
        each(&reply["data"]["entitiesUpsert"]["userErrors"], "message"),
        ["generic_system.name 是必填项，请填写"]
    );

    let import = "mutation ($file: Upload!) { importStart(file: $file) { import { problems { place message } } } }";
    let sheet = reqwest::blocking::multipart::Part::text("术语表,术语,状态\n销售,毛利,随便\n").file_name("术语.csv");
    let form = reqwest::blocking::multipart::Form::new()
        .text("operations", json!({ "query": import, "variables": { "file": null } }).to_string())
        .text("map", r#"{"0": ["variables.file"]}"#)
        .part("0", sheet);
    let reply: Value = server.post().header("Accept-Language", "zh-CN").multipart(form).send().unwrap().json().unwrap();
    assert_eq!(
        reply["data"]["importStart"]["import"]["problems"],
        json!([{ "place": "第 2 行", "message": "state：\"随便\" 不是 DRAFT, APPROVED, DEPRECATED 之一" }])
    );
}
