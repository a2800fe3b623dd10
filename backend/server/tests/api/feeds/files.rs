//! Files as people save them, and files that cannot be taken.

use std::io::Write;

use super::*;

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(bytes).unwrap();
    packed.finish().unwrap()
}

fn events() -> [Value; 2] {
    ["START", "COMPLETE"]
        .map(|event_type| event(event_type, "run", "01T00:00:00", &[table_on("mysql://db", "shop.订单", &["id"])], &[]))
}

#[test]
fn a_file_is_known_by_its_content_however_it_was_saved() {
    let (server, folder) = (start(Database::Sqlite), Folder::with(&[]));
    let lines = events().map(|event| event.to_string()).join("\n");
    let wide = Vec::from_iter(format!("\u{feff}{lines}").encode_utf16().flat_map(u16::to_le_bytes));
    let variants = [
        ("plain.jsonl", lines.clone().into_bytes()),
        ("marked.JSON", format!("\u{feff}{}\r\n\r\n", lines.replace('\n', "\r\n\r\n")).into_bytes()),
        ("list", serde_json::to_vec_pretty(&events()).unwrap()),
        ("wide.log", wide),
        ("packed.ndjson.gz", gzipped(lines.as_bytes())),
    ];
    for (place, (name, bytes)) in variants.into_iter().enumerate() {
        folder.write(name, bytes);
        assert_eq!(
            changes(&import(&server, &folder.path(name), &["--dry-run"])),
            [if place == 0 { 6 } else { 0 }, 0, 0],
            "{name}"
        );
        assert_eq!(import(&server, &folder.path(name), &[])["unchanged"] == 0, place == 0, "{name}");
    }
    folder.write("view.sql.gz", gzipped(b"create table a(x int)"));
    assert_eq!(import(&server, &folder.path("view.sql.gz"), &[])["stage"], "DONE");
}

#[test]
fn a_file_that_is_cut_short_or_unknown_is_refused_by_name_and_place() {
    let (server, folder) = (start(Database::Sqlite), Folder::with(&[]));
    let [first, second] = events().map(|event| event.to_string());
    for (name, bytes, told) in [
        ("cut.jsonl", format!("{first}\n{}", &second[..20]).into_bytes(), "cut short at line 2, column 20"),
        ("cut.jsonl.gz", gzipped(first.as_bytes())[..40].to_vec(), "it is damaged"),
        ("late.jsonl", format!("{first}\n\n{{\"eventTime\":\"soon\"}}").into_bytes(), "record 2, line 3"),
        ("package.json", br#"{"name":"app"}"#.to_vec(), "no kind that we read"),
        ("photo.png", vec![0x89, 0xff, 0], "no kind that we read"),
        ("compose.yml", b"services: {}".to_vec(), "no kind that we read"),
        ("terms.yml", b"terms:\n  - name: [".to_vec(), "line 3"),
        ("target/manifest.json", br#"{"metadata": {"#.to_vec(), "etl.zip: manifest.json: it is cut short at line 1"),
    ] {
        folder.write(name, bytes);
        let named = name.trim_end_matches("/manifest.json");
        let output = crate::scripts::run(&server, "import", &folder.path(named), &[]);
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let is_named = printed.contains(name.trim_start_matches("target/"));
        assert!(!output.status.success() && is_named && printed.contains(told), "{printed}");
    }
    assert_eq!(count(&server, "Asset"), 0);
    import(&server, &folder.path("late.jsonl"), &["--skip-invalid"]);
    assert_eq!(count(&server, "generic_job"), 1);
}
