//! DataHub's URNs, as a proposal's subject and in each kind of place where an aspect holds one. After a line break
//! comes a text that serves as a field's path and as dbt's adapter.
#![no_main]

use gazetteer_formats::datahub::Proposal;
use gazetteer_fuzz::feeds::statements_of;
use libfuzzer_sys::fuzz_target;
use serde_json::json;

const TABLE: &str = "urn:li:dataset:(urn:li:dataPlatform:hive,shop.orders,PROD)";

fuzz_target!(|text: &str| {
    let (urn, other) = text.split_once('\n').unwrap_or((text, ""));
    let as_subject = json!({
        "urn": urn,
        "datasetProperties": { "value": { "customProperties": { "manifest_adapter": other } } },
    });
    if let Ok(proposals) = Proposal::of_entity(&as_subject, false) {
        assert!(!statements_of(&proposals).is_empty() || urn.starts_with("urn:li:dataHub"));
    }
    let as_reference = json!({
        "urn": TABLE,
        "ownership": { "value": { "owners": [{ "owner": urn }] } },
        "schemaMetadata": { "value": { "fields": [{ "fieldPath": other }] } },
        "upstreamLineage": { "value": {
            "upstreams": [{ "dataset": urn }],
            "fineGrainedLineages": [{ "upstreams": [urn], "downstreams": [urn] }],
        } },
    });
    statements_of(&Proposal::of_entity(&as_reference, false).unwrap());
});
