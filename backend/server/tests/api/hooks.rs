//! What the messages of Atlas's hooks do to the catalog.

use gazetteer_testing::Kafka;

use crate::atlas::*;
use crate::support::*;

on_both_databases!(samples_give_their_catalog_by_the_route, a_bad_message_is_set_aside_and_can_be_tried_again);

/// The messages of a file of the Hive hook's, which lack their envelopes and sometimes their type.
fn hive(name: &str) -> Vec<Value> {
    let text = std::fs::read(shared(&format!("data/atlas/hook/hive/hs2-{name}.json")).unwrap()).unwrap();
    match serde_json::from_slice(&text).unwrap() {
        Value::Array(messages) => messages,
        fields if name.starts_with("drop") => {
            vec![json!({ "type": "ENTITY_DELETE_V2", "user": "hive", "entities": fields["entities"] })]
        }
        entities => vec![json!({ "type": "ENTITY_CREATE_V2", "user": "hive", "entities": entities })],
    }
}

fn of_server(name: &str) -> Value {
    let text = std::fs::read_to_string(shared(&format!("data/atlas/hook/server/{name}.json")).unwrap()).unwrap();
    let blanks =
        [("\"--ts--\"", "1700000000000"), ("--name--", "crm"), ("--clName--", "cl"), ("--execTime--", "1700000000001")];
    serde_json::from_str(&blanks.iter().fold(text, |text, (blank, value)| text.replace(blank, value))).unwrap()
}

fn dead_letters(server: &Server) -> Value {
    server.query("deadLetters", json!({}), "nodes { id place failure message }")["nodes"].take()
}

/// `deliver` returns when the messages are applied.
fn samples_give_their_catalog(server: &Server, deliver: &dyn Fn(Vec<Value>)) {
    let Some(wrapped) = shared("data/atlas/hook/wrapped.jsonl") else { return };
    let known = std::cell::RefCell::new(Vec::new());
    let adds = |messages: Vec<Value>, expected: &[&str]| {
        deliver(messages);
        assert_eq!(dead_letters(server), json!([]));
        let mut all = server.inventory();
        all.retain(|line| !line.starts_with("DataSet"));
        let before = known.replace(all.clone());
        all.retain(|line| !before.contains(line));
        assert_eq!(all, expected);
    };
    let guid = |type_name: &str, name: &str| server.whole(type_name, name)["guid"].as_str().unwrap().to_owned();
    let related = |type_name: &str, name: &str, end: &str| {
        each(&server.whole(type_name, name)["relationshipAttributes"][end], "qualifiedName")
    };

    // What only refers to a database makes a shell of it, which the next message completes.
    adds(
        hive("create-db-v2"),
        &[
            "hdfs_path hdfs://ve0126.halxg.cloudera.com:8020/warehouse/tablespace/external/hive/cadb02.db@cm",
            "hive_db cadb02@cm?",
            "hive_db_ddl cadb02@cm:1616450673617",
        ],
    );
    let shell = guid("hive_db", "cadb02@cm");
    adds(hive("create-db"), &["hive_db cadb02@cm"]);
    assert_eq!(guid("hive_db", "cadb02@cm"), shell);
    adds(
        hive("create-table-v2"),
        &[
            "hdfs_path hdfs://ve0126.halxg.cloudera.com:8020/tmp/external/hh6.csv@cm",
            "hive_process cadb02.hh6@cm:1616450674000",
            "hive_process_execution cadb02.hh6@cm:1616450674000:1616450673854:1616450674217",
            "hive_table cadb02.hh6@cm?",
            "hive_table_ddl cadb02.hh6@cm:1616450673854",
        ],
    );
    adds(
        hive("create-table"),
        &["hive_column cadb02.hh6.col1@cm", "hive_storagedesc cadb02.hh6@cm_storage", "hive_table cadb02.hh6@cm"],
    );
    assert_eq!(server.whole("hive_table", "cadb02.hh6@cm")["updatedBy"], "hive");

    server.rest("POST v2/types/typedefs", json!({ "classificationDefs": [{ "name": "Secret" }] }));
    let (table, column) = (guid("hive_table", "cadb02.hh6@cm"), guid("hive_column", "cadb02.hh6.col1@cm"));
    server.rest(&format!("POST v2/entity/guid/{column}/classifications"), json!([{ "typeName": "Secret" }]));
    adds(
        [hive("table-rename"), hive("table-rename-v2")].concat(),
        &[
            "hive_column cadb02.hh6_renamed.col1@cm",
            "hive_storagedesc cadb02.hh6_renamed@cm_storage",
            "hive_table cadb02.hh6_renamed@cm",
            "hive_table_ddl cadb02.hh6_renamed@cm:1616450674247",
        ],
    );
    let renamed = server.whole("hive_column", "cadb02.hh6_renamed.col1@cm");
    assert_eq!((guid("hive_table", "cadb02.hh6_renamed@cm"), &renamed["guid"]), (table, &json!(column)));
    assert_eq!(each(&renamed["classifications"], "typeName"), ["Secret"]);
    assert_eq!(related("hive_process", "cadb02.hh6@cm:1616450674000", "outputs"), ["cadb02.hh6_renamed@cm"]);

    let view = upsert_message(hive_table("cadb02.hh6_renamed_view", &["col1"])).to_string().replace("@main", "@cm");
    adds(
        [vec![serde_json::from_str(&view).unwrap()], hive("alter-view"), hive("alter-view-v2")].concat(),
        &[
            "hive_column cadb02.hh6_renamed_view2.col1@cm",
            "hive_storagedesc cadb02.hh6_renamed_view2@cm_storage",
            "hive_table cadb02.hh6_renamed_view2@cm",
            "hive_table_ddl cadb02.hh6_renamed_view2@cm:1616450675937",
        ],
    );

    adds(
        [hive("create-process"), hive("create-process-v2")].concat(),
        &[
            "hive_column cadb202.hh202.col202@primary?",
            "hive_column cadb202.vw202.col202@primary",
            "hive_column_lineage cadb202.vw202@primary:1616604471000:col202",
            "hive_db cadb202@primary",
            "hive_process cadb202.vw202@primary:1616604471000",
            "hive_process_execution cadb202.vw202@primary:1616604471000:1616604468798:1616604475518",
            "hive_storagedesc cadb202.vw202@primary_storage",
            "hive_table cadb202.hh202@primary?",
            "hive_table cadb202.vw202@primary",
            "hive_table_ddl cadb202.vw202@primary:1616604468798",
        ],
    );
    let usage = |name| server.read(name, "usage { writtenAt readAt }")["usage"].take();
    assert_eq!(usage("cadb202.vw202@primary"), json!({ "writtenAt": "2021-03-24T16:47:55.518+00:00", "readAt": null }));
    assert_eq!(usage("cadb202.hh202@primary"), json!({ "writtenAt": null, "readAt": "2021-03-24T16:47:48.798+00:00" }));

    adds(
        [hive("load-inpath"), hive("load-inpath-v2"), hive("drop-table-v2"), hive("drop-db-v2")].concat(),
        &[
            "hdfs_path file:/users/hive/apache/atlas-wip/addons/hive-bridge/target/load-data-thi5jt1lgj",
            "hive_process LOAD->:default.table_nrx8uoggc0@primary:1622738598000",
            "hive_process_execution LOAD->:default.table_nrx8uoggc0@primary:1622738598000:1622738658982:1622738659471",
            "hive_table default.table_nrx8uoggc0@primary?",
        ],
    );
    deliver([hive("drop-table"), hive("drop-db")].concat());
    known.replace(server.inventory());
    let left =
        Vec::from_iter(server.inventory().into_iter().filter(|line| line.contains("cadb02") && !line.ends_with('†')));
    assert_eq!(
        left,
        ["hdfs_path hdfs://ve0126.halxg.cloudera.com:8020/warehouse/tablespace/external/hive/cadb02.db@cm"]
    );

    adds(
        vec![of_server("create-db"), of_server("create-db-ddl"), of_server("delete-db")],
        &["hive_db crm@cl†", "hive_db_ddl crm@cl:1700000000001†"],
    );
    deliver(
        std::fs::read_to_string(wrapped).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect(),
    );
    let described = server.rest("GET v2/search/dsl?query=hive_db where description = '运单'", Value::Null);
    assert_eq!(sorted(each(&described["entities"], "displayText")), ["bare", "split", "zipped"]);
    known.replace(server.inventory());

    let ours = |text: &str| vec![serde_json::from_str(text).unwrap()];
    adds(
        ours(include_str!("hooks/hbase.json")),
        &[
            "hbase_column_family shop:carts.items@prod",
            "hbase_column_family shop:carts.totals@prod",
            "hbase_namespace shop@prod",
            "hbase_table shop:carts@prod",
        ],
    );
    adds(
        ours(include_str!("hooks/sqoop.json")),
        &[
            "hive_db landing@prod",
            "hive_table landing.customers@prod",
            "sqoop_dbdatastore mysql --url jdbc:mysql://db.shop.example:3306/shop --table customers",
            "sqoop_process sqoop import --connect jdbc:mysql://db.shop.example:3306/shop --table customers --hive-import --hive-database landing --hive-table customers --hive-cluster prod",
        ],
    );
    adds(
        ours(include_str!("hooks/storm.json")),
        &[
            "hdfs_path hdfs://namenode.shop.example:8020/archive/clicks@prod",
            "hive_db web@prod",
            "hive_table web.click_counts@prod",
            "kafka_topic clicks@prod",
            "storm_bolt archive",
            "storm_bolt count",
            "storm_bolt store",
            "storm_spout read",
            "storm_topology click-counts",
        ],
    );
    assert_eq!(related("storm_topology", "click-counts", "inputs"), ["clicks@prod"]);
    adds(
        ours(include_str!("hooks/kafka.json")),
        &[
            "avro_field amount@orders-value@v1@prod",
            "avro_field order_id@orders-value@v1@prod",
            "avro_schema orders-value@v1@prod",
            "kafka_topic orders@prod",
        ],
    );
}

fn samples_give_their_catalog_by_the_route(database: Database) {
    let server = start(database);
    samples_give_their_catalog(&server, &|messages| server.notify(messages));
}

#[test]
#[ignore = "needs the servers of `make test-clients`"]
fn samples_give_their_catalog_through_kafka() {
    let Some(kafka) = Kafka::shared() else { return };
    let (sasl, topic) = (gazetteer_testing::peer("KAFKA_SASL").unwrap(), "samples.hook");
    kafka.create(topic, 1);
    let settings =
        "security.protocol=sasl_plaintext,sasl.mechanism=SCRAM-SHA-512,sasl.username=admin,sasl.password=admin-secret";
    let flags = [
        "--kafka-brokers",
        &sasl,
        "--kafka-settings",
        settings,
        "--kafka-hook-topic",
        topic,
        "--kafka-entities-topic",
        "-",
    ];
    let (server, sent) = (Server::start(BINARY, Database::Sqlite, &flags), std::cell::Cell::new(0));
    samples_give_their_catalog(&server, &|messages| {
        let last = format!("delivery {}", sent.replace(sent.get() + 1));
        kafka.send(
            topic,
            messages.into_iter().chain([upsert_message([thing("DataSet", &last)])]).map(|one| one.to_string()),
        );
        eventually(|| server.inventory().contains(&format!("DataSet {last}")).then_some(()));
    });
}

fn a_bad_message_is_set_aside_and_can_be_tried_again(database: Database) {
    let server = start(database);
    let unknown = upsert_message([thing("ledger", "总账"), hive_db("beside")]);
    let newer = json!({ "version": { "version": "2.0.0" }, "message": {} });
    server.notify([
        upsert_message([hive_db("before")]),
        unknown.clone(),
        newer,
        json!("\u{0}"),
        upsert_message([hive_db("after")]),
    ]);
    assert_eq!(server.inventory(), ["hive_db after@main", "hive_db before@main"]);
    let dead = dead_letters(&server);
    let reasons = each(&dead, "failure");
    assert!(reasons.len() == 3 && reasons[0].contains("ledger") && reasons[1].contains("2.0.0"), "{reasons:?}");
    assert_eq!(dead[0]["message"], unknown.to_string());

    let retry = || {
        server.mutate("deadLettersRetry", json!({ "ids": each(&dead, "id") }), "outcome { applied failed }")["outcome"]
            .take()
    };
    assert_eq!(retry(), json!({ "applied": 0, "failed": 3 }));
    server.rest("POST v2/types/typedefs", json!({ "entityDefs": [{ "name": "ledger", "superTypes": ["DataSet"] }] }));
    assert_eq!(retry(), json!({ "applied": 1, "failed": 2 }));
    assert_eq!(server.find("总账"), ["总账"]);

    server.mutate("userCreate", json!({ "name": "ed", "password": PASSWORD, "roles": ["editor"] }), "");
    assert!(
        failure(&server.as_user("ed", PASSWORD).send("{ deadLetters { totalCount } }", json!({})))
            .starts_with("FORBIDDEN")
    );
    assert_eq!(server.mutate("deadLettersDiscard", json!({ "ids": each(&dead, "id") }), "count")["count"], 2);
    assert_eq!(dead_letters(&server), json!([]));
}

#[test]
fn messages_of_the_first_generation_are_read() {
    let server = start(Database::Sqlite);
    let class = |name: &str| format!("org.apache.atlas.typesystem.json.InstanceSerialization${name}");
    let whole = |type_name: &str, id: &str, values: Value| {
        json!({ "jsonClass": class("_Reference"), "typeName": type_name, "values": values, "traitNames": [], "traits": {},
        "id": { "jsonClass": class("_Id"), "id": id, "typeName": type_name, "version": 0, "state": "ACTIVE" } })
    };
    let db = whole("hive_db", "-1", hive_db("hr")["attributes"].clone());
    let table = |owner: &str| {
        whole(
            "hive_table",
            "-2",
            json!({ "qualifiedName": "hr.staff@main", "name": "staff", "owner": owner, "db": db, "createTime": "2020-01-01T00:00:00.000Z" }),
        )
    };
    let about = |kind: &str, entity: Value| json!({ "type": kind, "user": "old", "typeName": "hive_table", "attribute": "qualifiedName", "attributeValue": "hr.staff@main", "entity": entity });
    for (message, owner) in [
        (json!({ "type": "ENTITY_CREATE", "user": "old", "entities": [table("a")] }), "a"),
        (json!({ "type": "ENTITY_FULL_UPDATE", "user": "old", "entities": [table("b")] }), "b"),
        (about("ENTITY_PARTIAL_UPDATE", whole("hive_table", "-3", json!({ "owner": "c" }))), "c"),
    ] {
        server.notify([message]);
        let attributes = server.whole("hive_table", "hr.staff@main")["attributes"].take();
        assert_eq!((&attributes["owner"], &attributes["createTime"]), (&json!(owner), &json!(1_577_836_800_000_i64)));
    }
    server.notify([about("ENTITY_DELETE", Value::Null)]);
    assert_eq!(server.inventory(), ["hive_db hr@main", "hive_table hr.staff@main†"]);
}

#[test]
fn patterns_leave_out_tables_or_their_columns() {
    let server = Server::start(
        BINARY,
        Database::Sqlite,
        &["--hook-ignore-tables", r"other@.*,hr\.tmp_\d{1,3}@.*", "--hook-prune-tables", r"hr\.WIDE@.*"],
    );
    let tables =
        ["hr.staff", "hr.tmp_1", "hr.wide", "hr.values__tmp__table__1"].map(|name| hive_table(name, &["pay"])).concat();
    let jobs = [hive_process("kept", "hr.staff", "hr.wide"), hive_process("pointless", "hr.staff", "hr.tmp_1")];
    server.notify([upsert_message([hive_db("hr")].into_iter().chain(tables).chain(jobs))]);
    assert_eq!(
        server.inventory(),
        [
            "hive_column hr.staff.pay@main",
            "hive_db hr@main",
            "hive_process kept@main",
            "hive_storagedesc hr.staff@main_storage",
            "hive_table hr.staff@main",
            "hive_table hr.wide@main"
        ]
    );
}

#[test]
fn a_column_that_a_hook_no_longer_lists_is_deleted_and_sending_again_changes_nothing() {
    let server = start(Database::Sqlite);
    let message = |columns: &[&str]| upsert_message(hive_table("hr.staff", columns));
    server.notify([message(&["id", "pay"]), message(&["id"])]);
    assert!(server.inventory().contains(&"hive_column hr.staff.pay@main†".to_owned()));
    let history = || server.query("changes", json!({}), "nodes { time }");
    let before = history();
    server.notify([message(&["id"])]);
    assert_eq!(history(), before);
}

#[test]
fn what_follows_a_message_is_made_up_for_after_a_stop() {
    let mut server = start(Database::Sqlite);
    let process = hive_process("load", "hr.staff", "hr.top");
    let mut run = thing("hive_process_execution", "load@main:1").with("process", json!({ "guid": process["guid"] }));
    for attribute in ["userName", "queryText", "queryId", "queryPlan", "hostName"] {
        run = run.with(attribute, "x");
    }
    let tables = ["hr.staff", "hr.top"].map(|name| hive_table(name, &[])).concat();
    let others = [hive_db("hr"), process, run.with("startTime", 1_000).with("endTime", 2_000)];
    server.notify([upsert_message(tables.into_iter().chain(others))]);
    server.kill();
    let as_if_cut_off = "DELETE FROM usage; UPDATE stream SET mark = '0' WHERE name = 'hooks:followed'";
    run_in_sqlite(&server.folder().join("gazetteer.db"), as_if_cut_off);
    server.start_again();
    server.notify([upsert_message([hive_db("other")])]);
    assert_eq!(server.read("hr.top@main", "usage { writtenAt }")["usage"]["writtenAt"], "1970-01-01T00:00:02+00:00");
}
