//! Messages of odd shapes and sizes are refused, and what is taken can be saved and read again.

use gazetteer_formats::datahub::Proposal;
use gazetteer_formats::feed::{self, Facts, Message, News};
use gazetteer_formats::openlineage::Event;
use gazetteer_model::ErrorCode;
use serde_json::{Value, json};

const TIME: &str = "2030-01-31T08:00:00Z";

fn proposal(change: &str, aspect: Value) -> Value {
    let aspect = json!({ "value": aspect.to_string() });
    json!({ "entityUrn": "urn:li:tag:a", "changeType": change, "aspectName": "own", "aspect": aspect })
}

#[test]
fn an_output_that_is_no_object_is_refused_though_a_lineage_facet_means_it() {
    let facets = json!({ "lineage": { "entries": [{ "type": "DATASET", "fields": { "a": {} } }] } });
    for output in [json!(5), json!("a"), json!([]), json!(true), json!(null)] {
        let job = json!({ "namespace": "n", "name": "j", "facets": facets });
        let fault = Event::read(json!({ "eventTime": TIME, "job": job, "outputs": [output] })).unwrap_err();
        assert!(fault.message.contains("outputs[0].namespace is missing"), "{fault}");
    }
}

#[test]
fn facts_can_be_read_again_however_deep_the_message() {
    let deepest_patch = |value| {
        let operation = json!({ "op": "add", "path": "/a".repeat(32), "value": value });
        proposal("PATCH", json!({ "arrayPrimaryKeys": { "a": [] }, "patch": [operation] }))
    };
    let records: [&dyn Fn(Value) -> Value; 4] = [
        &|value| proposal("UPSERT", json!({ "a": value })),
        &deepest_patch,
        &|value| {
            let node = json!({ "resource_type": "model", "name": "m", "description": value });
            json!({ "metadata": { "dbt_schema_version": "dbt/manifest/v12.json" }, "nodes": { "model.p.m": node } })
        },
        &|value| json!({ "eventTime": TIME, "job": { "namespace": "n", "name": "j", "facets": { "own": { "a": value } } } }),
    ];
    for (record, levels) in records.iter().flat_map(|record| (1..130).map(move |levels| (record, levels))) {
        let text = record((0..levels).fold(json!(1), |inner, _| json!([inner]))).to_string();
        let (file, mut news) = (feed::read("feed.json", text.as_bytes(), None).unwrap(), News::default());
        file.proposals.iter().for_each(|proposal: &Proposal| proposal.tell(&mut news));
        file.artifacts.iter().for_each(|artifact| artifact.tell(&mut news));
        file.events.iter().for_each(|event| event.tell(&mut news));
        assert_eq!(news.facts.len() + file.refused.len(), 1);
        assert!(levels > 60 || file.refused.is_empty(), "{text}");
        for facts in news.facts.values() {
            assert!(serde_json::from_str::<Facts>(&json!(facts).to_string()).is_ok(), "{text}");
        }
    }
}

#[test]
fn aliases_cannot_make_a_small_glossary_huge() {
    let read = |anchored: &str, uses: usize| {
        let text = format!("a: &a {anchored}\nb: [{}]\nterms: [{{name: t}}]", "*a,".repeat(uses));
        feed::read("glossary.yml", text.as_bytes(), None).err().map(|fault| fault.code)
    };
    let long = "x".repeat(1_000);
    for anchored in [format!("[{}]", "1,".repeat(1_000)), format!("{{{long}: 1}}"), long] {
        assert_eq!(read(&anchored, 50), None);
        assert_eq!(read(&anchored, 2_000), Some(ErrorCode::LimitExceeded));
    }
    assert_eq!(read(&format!("[{}]", "{a},".repeat(100_000)), 0), None);
}
