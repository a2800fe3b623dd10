use base64::prelude::*;
use reqwest::blocking::multipart::Form;

use super::doors::sent;
use super::files::{gzipped_to, streamed};
use super::*;
use crate::atlas::{Atlas, id_of, thing};

fn rest(trial: &Trial, method: &str, path: &str, body: Value) -> Outcome {
    let request = trial.request(method, &format!("/api/atlas/{path}"));
    sent(if body.is_null() { request } else { request.json(&body) })
}

/// A hook's message is never refused, but set aside. This takes the first that was.
fn notify(trial: &Trial, records: String) -> Outcome {
    trial.post_json("/api/atlas/v2/notification/topic/ATLAS_HOOK", records)?;
    let letters = trial.query("deadLetters", json!({}), "nodes { id failure }")["nodes"].take();
    let Some(letter) = letters.get(0) else { return Ok(()) };
    trial.mutate("deadLettersDiscard", json!({ "ids": each(&letters, "id") }), "");
    Err(format!("DEAD_LETTER: {}", letter["failure"]))
}

fn packed_record(size: usize) -> Value {
    let message = BASE64_STANDARD.encode(gzipped_to("", size));
    json!({ "version": { "version": "1.0.0" }, "msgCompressionKind": "GZIP", "message": message })
}

#[test]
fn requests_and_webhooks() {
    // Nothing is written once a webhook is there, so its address is never called.
    let trial = Trial::start(CAP, &["--webhook-hosts", "127.0.0.1:1"]);
    let id = trial.id("sys").as_str().unwrap().to_owned();
    let custom = |key: String, value: String| {
        let mut entity = thing("Process", "p");
        entity["customAttributes"] = json!({ key: value });
        rest(&trial, "POST", "v2/entity", json!({ "entity": entity }))
    };

    trial.past(64 * MIB, "ATLAS-413-00-001: body", |n| trial.post_json("/api/atlas/v2/entity", padded("{}", n)));
    trial.past(64 * MIB, "ATLAS-413-00-001: body", |_| {
        let form = Form::new().part("file", streamed(64 * MIB).file_name("a.csv"));
        sent(trial.post_to("/api/atlas/v2/glossary/import").multipart(form))
    });
    trial.edge(10_000, "ATLAS-400-00-01A: count", |n| {
        rest(&trial, "GET", &format!("v2/entity/{id}/audit?count={n}"), Value::Null)
    });
    trial.past(4_096, "ATLAS-400-00-058: query", |n| {
        rest(&trial, "POST", "v2/search/basic", json!({ "query": text(n) }))
    });
    trial.edge(4_096, "ATLAS-400-00-058: query", |n| {
        sent(
            trial
                .request("GET", "/api/atlas/v2/search/dsl")
                .query(&[("query", format!("Asset where name = '{}'", text(n - 21)))]),
        )
    });
    trial.edge(50, "ATLAS-400: characters", |n| {
        rest(&trial, "POST", &format!("v2/entity/guid/{id}/labels"), json!([text(n)]))
    });
    trial.edge(50, "ATLAS-400-00-08C: characters", |n| custom(text(n), text(1)));
    trial.edge(500, "ATLAS-400-00-08E: characters", |n| custom(text(1), text(n)));
    trial.edge(1_000, "ATLAS-400-00-01A: guids", |n| rest(&trial, "PUT", "admin/purge", vec![id.clone(); n].into()));
    for mutation in ["deadLettersRetry", "deadLettersDiscard"] {
        trial.edge(1_000, "LIMIT_EXCEEDED: ids", |n| trial.put(mutation, json!({ "ids": vec![&id; n] })));
    }

    let hook = |path: String| trial.put("webhookCreate", json!({ "url": format!("http://127.0.0.1:1/{path}") }));
    trial.edge(2_000, "INVALID_VALUE: characters", |n| hook(text(n - "http://127.0.0.1:1/".len())));
    trial.fills(2, 100, "LIMIT_EXCEEDED: webhooks", |n| hook(n.to_string()));
}

#[test]
fn a_packed_message() {
    let trial = Trial::start(WIDE_CAP, &[]);
    trial.past(256 * MIB, "DEAD_LETTER: unpacked", |n| notify(&trial, packed_record(n).to_string()));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_messages() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    // Unpacked all at once, these would take more than the cap. Each is found wrong at its first byte.
    let mut record = packed_record(0);
    record["message"] = BASE64_STANDARD.encode(gzipped_to("?", 64 * MIB)).into();
    trial.refuses("DEAD_LETTER: ", || notify(&trial, json!(vec![record; 24]).to_string()));

    let part = |id: usize, size: usize| {
        let head = format!(r#""version":{{"version":"1.0.0"}},"msgId":"{id}","msgSplitIdx":0,"msgSplitCount":2"#);
        notify(&trial, format!(r#"{{{head},"message":"{}"}}"#, text(size)))
    };
    trial.accepts(|| (0..16).try_for_each(|id| part(id, 16 * MIB)));
    trial.past(256 * MIB, "DEAD_LETTER: parts that wait", |_| part(16, 1));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_wait_for_parts() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(CAP, &[]);
    let part = r#"{"version":{"version":"1.0.0"},"msgId":"a","msgSplitIdx":0,"msgSplitCount":2,"message":""}"#;
    trial.accepts(|| notify(&trial, part.into()));
    std::thread::sleep(std::time::Duration::from_secs(15 * 60 + 1));
    trial.refuses("DEAD_LETTER: its other parts did not come", || notify(&trial, "[]".into()));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_archive() {
    if may_be_large() {
        let trial = Trial::start(CAP, &[]);
        let form = Form::new().part("data", streamed(8 * GIB).file_name("a.zip"));
        trial.past(8 * GIB, "ATLAS-413-00-001: body", |_| {
            sent(trial.post_to("/api/atlas/admin/import").multipart(form))
        });
    }
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_answers() {
    if !may_be_large() {
        return;
    }
    let trial = Trial::start(WIDE_CAP, &[]);
    let all = names(10_001);
    let all = Vec::from_iter(all.iter().map(String::as_str));
    trial.upsert(tables(&all));
    let hits = |limit: usize| {
        length(&trial.rest("POST v2/search/basic", json!({ "typeName": "generic_table", "limit": limit }))["entities"])
    };
    trial.cuts(10_000, |_| hits(10_000));
    // As Atlas does, it takes a larger limit for none given.
    trial.cuts(100, |_| hits(10_001));

    trial.refuses("ATLAS-500-00-006: two exports are running", || {
        // Each takes seconds, so the three overlap.
        let asked = json!({ "itemsToExport": [id_of("generic_system", "sys")], "options": { "fetchType": "full" } });
        let requests = [(); 3].map(|()| trial.post_to("/api/atlas/admin/export").json(&asked));
        let exports = requests.map(|request| std::thread::spawn(|| sent(request)));
        let outcomes = exports.map(|export| export.join().unwrap());
        assert!(outcomes.iter().filter(|outcome| outcome.is_ok()).count() >= 2, "{outcomes:?}");
        outcomes.into_iter().collect()
    });

    for name in names(10) {
        trial.upsert([job(&format!("job.{name}"), &["n0"], &all[1..])]);
    }
    let id = trial.id("n0");
    trial.past(100_000, "ATLAS-400-00-01A: relations", |_| {
        rest(&trial, "GET", &format!("v2/lineage/{}", id.as_str().unwrap()), Value::Null)
    });
}
