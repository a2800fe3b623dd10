use crate::governed::*;
use crate::support::*;

on_both_databases!(
    aspects_are_typed_atomic_and_versioned_apart,
    labels_properties_names_and_lifecycle,
    rules_on_names_reach_tables_now_and_later_and_people_win,
    containers_pass_domain_layer_and_owners_down,
    peoples_work_outlives_a_drop_and_a_re_create,
    blocks_directions_and_links_outlive_the_re_creation_of_both_ends,
    thirty_nights_through_a_staging_table_change_nothing,
    a_plain_copy_borrows_its_upstreams_description,
);

fn aspects_are_typed_atomic_and_versioned_apart(database: Database) {
    let server = start_with_system(database);
    server.define(json!([{ "name": "Quality", "category": "#BUSINESS_METADATA", "attributes": [
        { "name": "score", "typeName": "int", "required": true }, { "name": "checked", "typeName": "date" },
        { "name": "rows", "typeName": "long", "entityTypes": ["generic_table"] }] }]));
    server.upsert(table("t", &["c"]));
    let write = |entity: &str, aspect: Value| {
        server.refused("entityUpdate", json!({ "entity": named(entity), "change": { "aspects": [aspect] } }))
    };
    let read = |entity: &str| server.read(entity, "version aspects { typeName version values }");
    for entity in ["t", "t.c"] {
        assert_eq!(
            write(
                entity,
                json!({ "type": "Quality", "values": { "score": 1, "checked": "2026-03-01" }, "expectedVersion": 0 })
            ),
            [""; 0]
        );
    }
    assert!(
        write("t", json!({ "type": "Quality", "values": { "score": 2, "checked": "soon" } }))[0]
            .starts_with("INVALID_VALUE change.Quality.checked")
    );
    assert!(
        write("t.c", json!({ "type": "Quality", "values": { "rows": 5 } }))[0]
            .ends_with("Quality.rows is for generic_table, and not for generic_column")
    );
    assert_eq!(write("t", json!({ "type": "Quality", "values": { "score": 3 }, "expectedVersion": 1 })), [""; 0]);
    assert!(
        write("t", json!({ "type": "Quality", "values": { "score": 4 }, "expectedVersion": 1 }))[0]
            .starts_with("VERSION_CONFLICT")
    );
    assert_eq!(
        read("t"),
        json!({ "version": 1, "aspects": [{ "typeName": "Quality", "version": 2, "values": { "score": 3, "checked": "2026-03-01T00:00:00Z" } }] })
    );
    assert_eq!(write("t.c", json!({ "type": "Quality", "values": {}, "replace": true })), [""; 0]);
    assert_eq!(read("t.c")["aspects"][0]["values"], json!({}));
}

fn labels_properties_names_and_lifecycle(database: Database) {
    let server = start_with_system(database);
    server.upsert(tables(&["old", "new"]));
    let old = all_named(&["old"]);
    server.edit("old", json!({ "properties": { "sla": "6h" }, "translations": [{ "language": "zh-CN", "name": "旧表" }], "attributes": { "displayName": "Old" } }));
    server.mutate("entitiesLabelsAdd", json!({ "entities": old, "labels": ["核心", "q3"] }), "");
    server.mutate("entitiesLabelsRemove", json!({ "entities": old, "labels": ["q3"] }), "");
    server.mutate("entitiesLifecycleSet", json!({ "entities": old, "lifecycle": { "state": "#DEPRECATED", "note": "Counts refunds twice", "successor": named("new") } }), "");
    let lifecycle = "lifecycle { state note successor { name } }";
    assert_eq!(
        server.read("old", &format!("labels properties {{ key value }} zh: displayName(language: \"zh-CN\") en: displayName(language: \"en\") {lifecycle}")),
        json!({ "labels": ["核心"], "properties": [{ "key": "sla", "value": "6h" }], "zh": "旧表", "en": "Old",
            "lifecycle": { "state": "DEPRECATED", "note": "Counts refunds twice", "successor": { "name": "new" } } })
    );
    assert_eq!(server.find("旧表"), ["old"]);
    server.mutate("entitiesLifecycleSet", json!({ "entities": old, "lifecycle": { "state": "#CERTIFIED" } }), "");
    assert_eq!(
        server.read("old", lifecycle)["lifecycle"],
        json!({ "state": "CERTIFIED", "note": null, "successor": null })
    );
    server.mutate("entitiesLifecycleSet", json!({ "entities": old }), "");
    assert_eq!(server.read("old", lifecycle)["lifecycle"], Value::Null);
}

fn with_groups(database: Database) -> Server {
    let server = start_with_system(database);
    let domains = [
        asset("generic_domain", "Commerce"),
        asset("generic_domain", "Trade").linked("parentDomain", &["Commerce"]),
        asset("generic_domain", "Risk"),
    ];
    let layers = [asset("generic_layer", "DWD").with("position", 2), asset("generic_layer", "ODS").with("position", 1)];
    server.upsert_as(
        None,
        domains
            .into_iter()
            .chain(layers)
            .chain([asset("generic_team", "platform"), asset("generic_person", "on-call")]),
    );
    server
}

/// As `domain layer owners`.
fn context(server: &Server, entity: &str) -> String {
    let found = server.read(entity, "domain { name } layer { name } owners { name }");
    let name = |field: &str| found[field]["name"].as_str().unwrap_or("-").to_owned();
    format!("{} {} [{}]", name("domain"), name("layer"), each(&found["owners"], "name").join(" "))
}

fn rules_on_names_reach_tables_now_and_later_and_people_win(database: Database) {
    let server = with_groups(database);
    server.upsert(
        (0..2_000)
            .flat_map(|number| table(&format!("ods_trade_{number}"), &[]))
            .chain(table("DWD_Trade_x", &["ods_id"])),
    );
    assert_eq!(
        server.query("nameMatches", json!({ "rule": { "pattern": "*_trade_*" } }), "totalCount")["totalCount"],
        2_001
    );
    let create = |rule: Value, dry_run: bool| {
        server.mutate(
            "nameRuleCreate",
            json!({ "rule": rule, "dryRun": dry_run }),
            "nameRule { id } effect { changed { totalCount } }",
        )
    };
    let by_layer = json!({ "pattern": "ods_*", "layer": named("ODS"), "owners": [named("platform")] });
    assert_eq!(
        create(by_layer.clone(), true)["effect"]["changed"]["totalCount"],
        2_002,
        "the tables, the layer and the team"
    );
    assert_eq!(context(&server, "ods_trade_7"), "- - []");
    let layer_rule = create(by_layer, false)["nameRule"]["id"].take();
    create(json!({ "pattern": "*_trade_*", "domain": named("Trade") }), false);
    create(json!({ "pattern": "ods_trade_?", "domain": named("Risk"), "priority": 1 }), false);
    assert_eq!(
        each(&server.query("nameRules", json!({}), "pattern"), "pattern"),
        ["ods_trade_?", "ods_*", "*_trade_*"]
    );
    assert_eq!(
        ["ods_trade_7", "ods_trade_70", "DWD_Trade_x.ods_id"].map(|name| context(&server, name)),
        ["Risk ODS [platform]", "Trade ODS [platform]", "Trade - []"]
    );

    let layer = server.delete("ODS");
    server.upsert(tables(&["ods_late"]));
    server.restore(&layer);
    assert_eq!(context(&server, "ods_late"), "- ODS [platform]");
    server.mutate("entityRename", json!({ "entity": named("ods_late"), "name": "x_trade_late" }), "");
    assert_eq!(context(&server, "x_trade_late"), "Trade - []");

    let one = all_named(&["ods_trade_70"]);
    server.mutate("entitiesDomainSet", json!({ "entities": one, "domain": named("Risk") }), "");
    server.mutate("entitiesOwnersRemove", json!({ "entities": one, "owners": [named("platform")] }), "");
    let changed = json!({ "pattern": "ods_*", "layer": named("DWD"), "owners": [named("platform"), named("on-call")] });
    server.mutate("nameRuleUpdate", json!({ "id": layer_rule, "rule": changed }), "");
    assert_eq!(
        ["ods_trade_70", "ods_trade_71"].map(|name| context(&server, name)),
        ["Risk DWD [on-call]", "Trade DWD [platform on-call]"]
    );
    server.mutate("nameRuleDelete", json!({ "id": layer_rule }), "");
    assert_eq!(context(&server, "ods_trade_71"), "Trade - []");
}

fn containers_pass_domain_layer_and_owners_down(database: Database) {
    let server = with_groups(database);
    server.upsert([table("a", &["c"]), table("b", &[])].concat());
    server.mutate(
        "nameRuleCreate",
        json!({ "rule": { "pattern": "SYS", "roles": ["#SYSTEM"], "layer": named("ODS"), "domain": named("Trade") } }),
        "",
    );
    server.mutate("entitiesOwnersAdd", json!({ "entities": all_named(&["sys"]), "owners": [named("platform")] }), "");
    server.mutate("entitiesDomainSet", json!({ "entities": all_named(&["b"]), "domain": named("Risk") }), "");
    assert_eq!(["a.c", "b"].map(|name| context(&server, name)), ["Trade ODS [platform]", "Risk ODS [platform]"]);
    assert_eq!(
        server.read("b", "domain: inheritedFrom(what: DOMAIN) { name } layer: inheritedFrom(what: LAYER) { name }"),
        json!({ "domain": null, "layer": { "name": "sys" } })
    );
    assert_eq!(each(&server.read("Commerce", "assets { nodes { name } }")["assets"]["nodes"], "name"), ["sys", "a"]);
    assert_eq!(each(&server.query("domains", json!({}), "nodes { name }")["nodes"], "name"), ["Commerce", "Risk"]);
    assert_eq!(each(&server.query("layers", json!({}), "name"), "name"), ["ODS", "DWD"]);
}

fn load(server: &Server, revive: bool, entities: Vec<Value>) {
    server.mutate("entitiesUpsert", json!({ "entities": entities, "source": "etl", "revive": revive }), "");
}

fn peoples_work_outlives_a_drop_and_a_re_create(database: Database) {
    for revive in [true, false] {
        let server = start_with_tags(database.another(), &["PII"]);
        let crawled = |comment: &str| {
            table("route", &["km", "eta"]).into_iter().map(|one| one.with("description", comment)).collect()
        };
        load(&server, revive, crawled("first"));
        server.upsert([asset("generic_team", "fleet")]);
        server.term(&server.glossary("G"), "Distance", json!({}));
        server.edit("route.km", json!({ "description": "Road distance", "properties": { "unit": "km" } }));
        server.tag_with("route.km", json!({ "type": "PII", "values": { "level": 2 } }));
        server.assign("Distance@G", &["route.km"]);
        server.mutate(
            "entitiesOwnersAdd",
            json!({ "entities": all_named(&["route"]), "owners": [named("fleet")] }),
            "",
        );
        let work = || {
            server.read(
                "route.km",
                "description properties { value } classifications { values direct } terms { name } owners { name }",
            )
        };
        let (before, first_id) = (work(), server.id("route.km"));

        for comment in ["second", "third"] {
            server.delete("route");
            load(&server, revive, crawled(comment));
            assert_eq!(
                (work(), server.read("route.eta", "description")["description"].take()),
                (before.clone(), json!(comment)),
                "revive: {revive}"
            );
        }
        assert_eq!(server.id("route.km") == first_id, revive);
        server.edit("route.km", json!({ "revert": ["userDescription"] }));
        assert_eq!(work()["description"], "third");
    }
}

fn blocks_directions_and_links_outlive_the_re_creation_of_both_ends(database: Database) {
    for revive in [true, false] {
        let server = start_with_tags(database.another(), &["PII", "Nightly"]);
        let night = |tags: Value| {
            let mut first = tables(&["a"]);
            first[0]["classifications"] = tags;
            for entities in [first, tables(&["b", "c", "d"]), vec![job("j", &["a"], &["b", "c", "d"])]] {
                load(&server, revive, entities);
            }
        };
        night(json!([{ "type": "Nightly" }]));
        server.tag("a", "PII");
        let link = |to: &str| json!({ "from": named("j"), "to": named(to) });
        server.mutate(
            "classificationBlock",
            json!({ "link": link("b"), "classification": { "source": named("a"), "type": "PII" } }),
            "",
        );
        server.mutate("linkPropagationSet", json!({ "link": link("c"), "propagation": "#NONE" }), "");
        server.mutate(
            "entitiesLifecycleSet",
            json!({ "entities": [named("a")], "lifecycle": { "state": "#DEPRECATED", "successor": named("b") } }),
            "",
        );
        for _ in 0..4 {
            server.mutate("entitiesDelete", json!({ "entities": all_named(&["a", "b", "c", "d", "j"]) }), "");
            night(json!([]));
            assert_eq!(
                (server.holders("PII").join(" "), server.holders("Nightly").len()),
                ("a d".into(), 0),
                "revive: {revive}"
            );
            let a = server.read(
                "a",
                "lifecycle { successor { id } } related(name: \"successor\", includeDeleted: true) { totalCount }",
            );
            assert_eq!(a["lifecycle"]["successor"]["id"], server.id("b"));
            assert!(a["related"]["totalCount"].as_u64() <= Some(2), "old links must not pile up");
        }
    }
}

fn thirty_nights_through_a_staging_table_change_nothing(database: Database) {
    for revive in [true, false] {
        let mut server = start_with_tags(database.another(), &["PII"]);
        server.upsert([table("source", &["phone"]), table("target", &["phone"])].concat());
        server.edit("source.phone", json!({ "description": "A mobile number" }));
        server.tag("source.phone", "PII");
        server.mutate("nameRuleCreate", json!({ "rule": { "pattern": "tmp_*", "staging": true } }), "");
        let state = |server: &Server| {
            let lineage = server.query(
                "lineage",
                json!({ "id": server.id("target"), "direction": "#UPSTREAM", "includeProcesses": false }),
                "nodes { name }",
            );
            (
                server.holders("PII"),
                server.paths_to("target.phone").len(),
                server.read("target.phone", "inheritedDescription { text }"),
                each(&lineage["nodes"], "name"),
            )
        };
        let mut nights = Vec::new();
        for night in 0..30 {
            // Hive's hook names a job by its time, so each night has new ones.
            let jobs = [
                ("in", "source", "tmp_x"),
                ("out", "tmp_x", "target"),
                ("in.c", "source.phone", "tmp_x.phone"),
                ("out.c", "tmp_x.phone", "target.phone"),
            ];
            let jobs = jobs.map(|(name, from, to)| (format!("{name}{night}"), from, to));
            load(&server, revive, table("tmp_x", &["phone"]));
            load(&server, revive, jobs.iter().map(|(name, from, to)| job(name, &[from], &[to])).collect());
            if night == 0 {
                server.edit("tmp_x", json!({ "description": "Tonight's rows" }));
            }
            assert_eq!(server.read("tmp_x", "description")["description"], "Tonight's rows");
            let dropped: Vec<&str> = jobs.iter().map(|(name, ..)| name.as_str()).chain(["tmp_x"]).collect();
            server.mutate("entitiesDelete", json!({ "entities": all_named(&dropped) }), "");
            nights.push(state(&server));
        }
        server.kill();
        server.start_again();
        nights.push(state(&server));
        let first = (
            vec!["source.phone".into(), "target.phone".into()],
            1,
            json!({ "inheritedDescription": { "text": "A mobile number" } }),
            vec!["target".into(), "tmp_x".into(), "source".into()],
        );
        assert_eq!(nights, vec![first; 31], "revive: {revive}");

        let rule = server.query("nameRules", json!({}), "id")[0]["id"].take();
        server.mutate("nameRuleDelete", json!({ "id": rule }), "");
        assert_eq!(server.holders("PII"), ["source.phone"]);
    }
}

fn a_plain_copy_borrows_its_upstreams_description(database: Database) {
    let server = start_with_system(database);
    server.upsert(
        [table("a", &["km", "other"]), table("b", &["dist", "miles", "mixed"]), table("c", &["dist", "own"])].concat(),
    );
    let derive = |from: &[&str], to: &str, expression: &str| {
        asset("generic_column_job", &format!("{to}!"))
            .with("expression", expression)
            .linked("job", &["etl"])
            .linked("inputs", from)
            .linked("outputs", &[to])
    };
    server.upsert([
        asset("generic_job", "etl").linked("container", &["sys"]),
        derive(&["a.km"], "b.dist", "a.`KM`"),
        derive(&["a.km"], "b.miles", "km / 1.6"),
        derive(&["a.km", "a.other"], "b.mixed", ""),
        derive(&["b.dist"], "c.dist", ""),
        derive(&["b.dist"], "c.own", "dist"),
    ]);
    server.edit("a.km", json!({ "description": "Road distance" }));
    server.edit("c.own", json!({ "description": "Its own" }));
    let borrowed = |column: &str| {
        server.read(column, "inheritedDescription { text from { qualifiedName } }")["inheritedDescription"].take()
    };
    assert_eq!(borrowed("c.dist"), json!({ "text": "Road distance", "from": { "qualifiedName": "a.km" } }));
    assert_eq!(["b.miles", "b.mixed", "c.own"].map(borrowed), [Value::Null, Value::Null, Value::Null]);
}
