use base64::Engine;

use crate::archives::import;
use crate::governed::*;
use crate::support::*;

on_both_databases!(
    f14_chinese_text_survives_each_encoding_and_the_export,
    f15_a_dot_in_a_parents_name_splits_nothing,
    a_glossary_goes_out_and_comes_back_whole,
    a_dictionary_is_previewed_cell_by_cell_and_then_written,
    sheets_as_people_save_them_read_alike,
    a_sheet_that_says_things_once_can_be_imported_twice,
    bad_rows_are_named_and_nothing_is_written,
    atlas_sheets_import_or_fail_as_meant,
);

fn send(server: &Server, name: &str, content: impl AsRef<[u8]>, flags: &[&str]) -> Value {
    let file = server.folder().join(name);
    std::fs::write(&file, content).unwrap();
    import(server, &file, flags).1
}

fn counts(report: &Value) -> [u64; 3] {
    assert_eq!(report["stage"], "DONE", "{report:#}");
    ["created", "updated", "unchanged"].map(|count| report[count].as_u64().unwrap())
}

fn export(server: &Server, qualified_name: &str, mut given: Value) -> Vec<u8> {
    given["id"] = server.id(qualified_name);
    base64::engine::general_purpose::STANDARD
        .decode(server.query("sheet", given, "base64")["base64"].as_str().unwrap())
        .unwrap()
}

fn problems(report: &Value) -> Vec<String> {
    each(&report["problems"], "place")
        .into_iter()
        .zip(each(&report["problems"], "message"))
        .map(|(place, message)| format!("{place}: {message}"))
        .collect()
}

fn f14_chinese_text_survives_each_encoding_and_the_export(database: Database) {
    let server = start(database);
    let text = "术语,定义\r\n运费,\"含税,按\"\"首重\"\"计\"\r\n";
    let gb18030 = encoding_rs::GB18030.encode(text).0;
    assert_eq!(
        send(&server, "运费.csv", &gb18030, &["--into", "C"])["failure"]["message"],
        "运费.csv: it is not text in UTF-8; save it as UTF-8 (in Excel, CSV UTF-8), or name its encoding, as with --encoding GB18030 (encoding in the API)"
    );
    let misnamed = send(&server, "a.csv", "Term\n运费\n", &["--into", "C", "--encoding", "GB18030"]);
    assert_eq!(
        misnamed["failure"]["message"],
        "a.csv: it is text in UTF-8, and not in gb18030; name no encoding for it"
    );
    let files: [(&str, Vec<u8>, &[&str]); 3] = [
        ("A", text.into(), &[]),
        ("B", format!("\u{feff}{text}").into(), &[]),
        ("C", gb18030.into(), &["--encoding", "gb18030"]),
    ];
    for (glossary, content, flags) in files {
        assert_eq!(counts(&send(&server, "a.csv", content, &[&["--into", glossary], flags].concat())), [2, 0, 0]);
        assert_eq!(server.read(&format!("运费@{glossary}"), "description")["description"], "含税,按\"首重\"计");
    }
    let exported = String::from_utf8(export(&server, "C", json!({ "language": "#CHINESE" }))).unwrap();
    assert!(
        exported.starts_with("\u{feff}术语表,类型,术语,")
            && exported.contains("\r\nC,term,运费,,,\"含税,按\"\"首重\"\"计\","),
        "{exported}"
    );
}

fn f15_a_dot_in_a_parents_name_splits_nothing(database: Database) {
    let server = start(database);
    assert_eq!(
        counts(&send(&server, "a.csv", "Glossary,Name,Parent\nG,Express,Tariff v2.1\nG,Tariff v2.1,\n", &[])),
        [3, 0, 0]
    );
    assert_eq!(
        server.query(
            "glossary",
            named("G"),
            "terms { totalCount } categories { nodes { name categories { totalCount } terms { nodes { name } } } }"
        ),
        json!({ "terms": { "totalCount": 1 }, "categories": { "nodes": [{ "name": "Tariff v2.1", "categories": { "totalCount": 0 }, "terms": { "nodes": [{ "name": "Express" }] } }] } })
    );
}

fn a_glossary_goes_out_and_comes_back_whole(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    server.upsert([table("t", &["net"]), vec![asset("generic_team", "finance")]].concat());
    let (glossary, other) = (server.glossary("G"), server.glossary("Other"));
    let tops = ["a > b", "Sales"].map(|name| server.category(&glossary, &Value::Null, name));
    let twins = tops.each_ref().map(|top| server.category(&glossary, top, "Other|s"));
    let first = server.term(&glossary, "=净收入: all", json!({
        "summary": "-1+1", "description": "'=Line one\n\nLine, \"two\"", "examples": ["a|b", "c"], "categories": twins, "state": "#APPROVED", "steward": named("finance"),
        "metric": { "formula": "+a - b", "grain": "day", "authority": named("t.net") }, "translations": [{ "language": "en", "name": "Net" }],
    }));
    for (kind, related) in
        [("#IS_A", server.term(&glossary, "007", json!({}))), ("#SYNONYMS", server.term(&other, "Far", json!({})))]
    {
        server.mutate("termRelate", json!({ "id": first, "kind": kind, "other": related }), "");
    }
    server.tag("007@G", "PII");
    let more = json!({ "qualifiedName": "007@G", "additionalAttributes": { "a:b": "c:d|e" } });
    server.upsert_as(None, [json!({ "type": "AtlasGlossaryTerm", "attributes": more })]);

    let as_csv = |glossary: &str| {
        String::from_utf8(export(&server, glossary, json!({}))).unwrap().replace(&format!("\n{glossary},"), "\n")
    };
    assert!(
        as_csv("G").contains(",'=净收入: all,") && as_csv("G").contains(",'+a - b,"),
        "no cell may start as a formula does"
    );
    for (format, file, language) in [("#CSV", "copy.csv", "#ENGLISH"), ("#XLSX", "copy.xlsx", "#CHINESE")] {
        let content = export(&server, "G", json!({ "format": format, "language": language }));
        assert_eq!(counts(&send(&server, file, &content, &[])), [0, 0, 6]);
        assert_eq!(counts(&send(&server, file, &content, &["--into", file])), [7, 0, 0]);
        assert_eq!(as_csv(file), as_csv("G"));
    }
}

fn a_dictionary_is_previewed_cell_by_cell_and_then_written(database: Database) {
    let server = start_with_tags(database, &["PII"]);
    let mut trip = table("trip", &["driver", "stops"]);
    trip[1] = trip[1].take().with("description", "who").with("dataType", "text");
    server.upsert(
        [
            trip,
            table("van", &["plate"]),
            vec![asset("generic_column", "trip.stops.geohash").linked("parent", &["trip.stops"])],
        ]
        .concat(),
    );
    server.term(&server.glossary("G"), "Driver", json!({}));
    let exported = String::from_utf8(export(&server, "sys", json!({}))).unwrap();
    assert!(exported.contains("\r\ntrip.driver,trip,driver,text,,who,,,\r\ntrip.stops,trip,stops,,,,,,\r\ntrip.stops.geohash,trip,stops.geohash,"), "{exported}");

    let edited = exported.replace("text,,who,,,", "text,司机,Who drove,Driver,PII,");
    let preview = send(&server, "sys.csv", &edited, &["--dry-run"]);
    assert_eq!(counts(&preview), [0, 1, 5]);
    assert_eq!(
        preview["cells"][1],
        json!({ "row": 3, "subject": "trip.driver", "column": "Description", "oldValue": "who", "newValue": "Who drove" })
    );
    assert_eq!(each(&preview["cells"], "column"), ["Display name", "Description", "Terms", "Tags"]);
    let read = || server.read("trip.driver", "displayName description terms { name } classifications { typeName }");
    assert_eq!(read()["description"], "who");
    assert_eq!(counts(&send(&server, "sys.csv", &edited, &[])), [0, 1, 5]);
    assert_eq!(
        read(),
        json!({ "displayName": "司机", "description": "Who drove", "terms": [{ "name": "Driver" }], "classifications": [{ "typeName": "PII" }] })
    );
    assert_eq!(counts(&send(&server, "sys.csv", &edited, &[])), [0, 0, 6]);

    assert_eq!(send(&server, "sys.csv", &edited, &["--into", "van"])["invalid"], 4);

    let by_hand = "数据字典\n\n序号;表名;字段名;字段说明\n1;TRIP;Stops.Geohash;网格\n2;;driver;\n3;van;;车辆\n";
    assert_eq!(counts(&send(&server, "hand.csv", by_hand, &[])), [0, 3, 0]);
    assert_eq!(counts(&send(&server, "van.csv", "Column,Comment\nplate,Its number\n", &["--into", "van"])), [0, 1, 0]);
    let described = ["trip.stops.geohash", "trip.driver", "van", "van.plate"]
        .map(|name| server.read(name, "description")["description"].take());
    assert_eq!(described, [json!("网格"), Value::Null, json!("车辆"), json!("Its number")]);
}

fn sheets_as_people_save_them_read_alike(database: Database) {
    let server = start(database);
    assert_eq!(
        counts(&send(
            &server,
            "clean.csv",
            "Glossary,Term,Definition,Synonyms\nG,Fee,\"a; b, c\",Charge\nG,Charge,d,Fee\n",
            &[]
        )),
        [3, 0, 0]
    );
    let utf16 = "\u{feff}Glossary\tTerm\tDefinition\r\nG\tFee\ta; b, c\r\nG\tCharge\td"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let variants: [Vec<u8>; 5] = [
        "sep=;\r\nGLOSSARY NAME;term_name;DEFINITION\r\nG;Fee;\"a; b, c\"\r\nG;Charge;d\r\n".into(),
        "Our glossary, 2026,,\n,,\n\nDefinition *,Term,Glossary,,\n\n\"a; b, c\", Fee ,G,,\n,,,,\nd,Charge,,,\n\n"
            .into(),
        "Glossary\r,,\rglossary,term,long description\rG,Fee,\"a; b, c\"\rglossary,term,long description\rG,Charge,d"
            .into(),
        "术语表|术语（必填）|定义|同义词\nG|Fee|a; b, c|G:Charge\nG|Charge|d|Fee@G\n".into(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(
            counts(&send(&server, "saved.CSV", &variant, &[])),
            [0, 0, 2],
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

fn a_sheet_that_says_things_once_can_be_imported_twice(database: Database) {
    let server = start(database);
    let sheet = "Term,Definition,Synonyms,Is a,Classifies,Table\nClient,,Customer,Customer,,t\nCustomer,,,,,t\n";
    assert_eq!([(); 2].map(|()| counts(&send(&server, "a.csv", sheet, &["--into", "G"]))), [[3, 0, 0], [0, 0, 2]]);
    assert_eq!(
        counts(&send(&server, "a.csv", "Term,Definition,Parent\nClient,Buys,\nWalk-in,,Client\n", &["--into", "G"])),
        [2, 1, 0]
    );
    assert_eq!(server.query("term", named("Client@G"), "description")["description"], "Buys");
}

fn bad_rows_are_named_and_nothing_is_written(database: Database) {
    let server = start(database);
    let sheet = "Glossary,Term,Parent,State,See also\nG,Good,,,\n\nG,v2.1,,,\nG,Good,,,\nG,Late,,soon,\nG,Lost,,,Nowhere\nG,A,B,,\nG,B,A,,\n";
    assert_eq!(
        problems(&send(&server, "bad.csv", sheet, &[])),
        [
            "row 4: a term's name cannot hold \".\" or \"@\", which separate the parts of qualified names; rename \"v2.1\"",
            "row 5: row 2 is about \"Good\" too; keep one of them",
            "row 6: state: \"soon\" is not one of DRAFT, APPROVED, DEPRECATED",
            "row 7: See also: there is no term \"Nowhere\"; check the spelling, or create it first",
            "row 8: \"B\" has no place in the tree; see that no category lies under itself",
            "row 9: \"A\" has no place in the tree; see that no category lies under itself",
        ]
    );
    for (content, why) in [
        ("Glossary,Term\nG,\"Open\nG,Next\n", "a quote in row 2 is never closed"),
        ("Glossary,Term\nG,\"Open\nG,Next\nG,\"Last\"\n", "a quote in row 2 is never closed"),
        ("Glossary,Term,Definition\nG,Fee,one, two\n", "row 2 has more cells than the header"),
        ("Glossary,Term,Name\nG,a,b\n", "its column \"Name\" means the same as an earlier one"),
        ("Term\nFee\n", "it has no column Glossary"),
        ("a,b\n1,2\n", "no row of it is a header that we know"),
    ] {
        let failure = send(&server, "bad.csv", content, &[])["failure"]["message"].to_string();
        assert!(failure.replace("\\\"", "\"").contains(why), "{failure}");
    }
    assert_eq!(server.query("glossaries", json!({}), "totalCount")["totalCount"], 0);
    assert_eq!(counts(&send(&server, "bad.csv", sheet, &["--skip-invalid"])), [2, 0, 0]);
}

fn atlas_sheets_import_or_fail_as_meant(database: Database) {
    let Some(folder) = shared("data/atlas/sheets") else { return };
    let server = start(database);
    let take = |name: &str| import(&server, &folder.join(name), &[]).1;
    for (name, expected) in [
        ("template.csv", [2, 0, 0]),
        ("template_1.csv", [0, 0, 1]),
        ("template_1.xlsx", [1, 0, 0]),
        ("template_with_circular_relationship.csv", [4, 0, 0]),
    ] {
        assert_eq!(counts(&take(name)), expected, "{name}");
    }
    assert_eq!(
        server.query("term", named("ExcelTerm@testBankingGlossary"), "summary description examples abbreviation usage"),
        json!({ "summary": "SD4", "description": "LD4", "examples": ["EXAMPLE"], "abbreviation": "ABBREVIATION", "usage": "USAGE" })
    );
    let related = server.query("term", named("Fact@Industry"), "relations { kind terms { name } }");
    assert_eq!(
        related["relations"],
        json!([{ "kind": "SEE_ALSO", "terms": [{ "name": "Vertical" }, { "name": "Horizontal" }] }])
    );

    server.define(json!([
        { "name": "hive_database", "category": "#ENTITY", "attributes": [{ "name": "name", "typeName": "string", "unique": true }] },
        { "name": "hive_table_v2", "category": "#ENTITY", "superTypes": ["DataSet"] },
        { "name": "bmWithAllTypes", "category": "#BUSINESS_METADATA", "attributes": [{ "name": "attr8", "typeName": "string" }] },
    ]));
    let made = server.upsert([
        json!({ "type": "hive_database", "attributes": { "name": "hive_db_1" } }),
        asset("hive_table_v2", "tableYzUEf3TiOX"),
    ]);
    for (name, id) in ["template_2.csv", "template_metadata.csv"].into_iter().zip(each(&made, "id")) {
        assert_eq!(counts(&take(name)), [0, 1, 0], "{name}");
        assert_eq!(
            server.query("entity", json!({ "id": id }), "aspects { values }")["aspects"],
            json!([{ "values": { "attr8": "Awesome Attribute 1" } }])
        );
    }
    assert_eq!(
        take("empty.csv")["failure"]["message"],
        "empty.csv: it is empty; it needs a header and at least one row"
    );
    assert!(
        problems(&take("incorrectFile.csv"))[0]
            .starts_with("row 2: PreferredToTerms: there is no term \":GentsFootwear\"")
    );
    assert!(problems(&take("incorrectFile_2.csv"))[0].starts_with("row 2: there is no type \"incorrectEntityType\""));
}

#[test]
fn a_column_whose_name_ends_in_a_space_is_found_again() {
    let server = start_with_system(Database::Sqlite);
    server.upsert(table("orders", &["total ", "备注\u{3000}"]));
    let sheet = export(&server, "orders", json!({ "format": "#CSV" }));
    assert_eq!(counts(&send(&server, "orders.csv", sheet, &[])), [0, 0, 3]);
}
