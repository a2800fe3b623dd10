//! Keys that stored JSON cannot hold are refused at each door.

use super::*;
use crate::atlas::*;

#[test]
fn a_reserved_key_is_refused_and_nothing_is_written() {
    let server = start(Database::Sqlite);
    for key in ["$serde_json::private::RawValue", "\0digits"] {
        // Without its blank, the key would be the first when it is stored.
        let object = json!({ "!": null, key: "12" });
        let entity = |entity: Value| post(&server, "/api/atlas/v2/entity", &json!({ "entity": entity }));
        let proposal = |change: &str, value: Value| {
            let aspect = json!({ "value": value.to_string() });
            let proposal =
                json!({ "entityUrn": urn("hive", "a.b"), "changeType": change, "aspectName": "own", "aspect": aspect });
            post(&server, "/datahub/aspects?action=ingestProposal", &json!({ "proposal": proposal }))
        };
        let add = |path: &str| json!([{ "op": "add", "path": path, "value": 1 }]);
        let mut run = event("COMPLETE", "r", "01T00:00:00", &[], &[]);
        run["job"]["facets"] = json!({ "own": object });
        let replies = [
            entity(hive_db("a").with("parameters", object.clone())),
            post(&server, "/api/v1/lineage", &run),
            proposal("UPSERT", json!({ "inner": [object] })),
            proposal("PATCH", add(&format!("/inner/{key}"))),
            proposal("PATCH", json!({ "arrayPrimaryKeys": { "list": [key] }, "patch": add("/list/a/b") })),
        ];
        for (status, reply) in replies {
            assert!((400..500).contains(&status) && reply.to_string().contains("is reserved"), "{status} {reply}");
        }
    }
    assert_eq!(server.inventory(), [""; 0]);
}
