//! One sequence of calls, to Gazetteer and to a real Hive Metastore 2.3. `docs/metastore.md` lists what differs.

use std::fmt::Debug;

use gazetteer_formats::hive::Database as HiveDatabase;
use gazetteer_formats::thrift::Wire;
use gazetteer_testing::peer;

use super::*;

/// Without what no two servers share: times and ids. And without what Hive 2.3 does not have, or fills with empty lists.
trait Comparable: Wire + Default + Debug {
    fn comparable(self) -> Self {
        self
    }
}

impl Comparable for () {}
impl Comparable for bool {}
impl Comparable for i32 {}
impl Comparable for String {}
impl Comparable for FieldSchema {}
impl Comparable for ColumnFigures {}

impl<T: Comparable> Comparable for Vec<T> {
    fn comparable(self) -> Self {
        self.into_iter().map(T::comparable).collect()
    }
}

impl<T: Comparable> Comparable for Only<T> {
    fn comparable(self) -> Self {
        Self { only: self.only.comparable() }
    }
}

impl Comparable for HiveDatabase {
    fn comparable(self) -> Self {
        Self { catalog: None, create_time: None, ..self }
    }
}

impl Comparable for Function {
    fn comparable(self) -> Self {
        Self { catalog: None, create_time: 0, ..self }
    }
}

impl Comparable for LockState {
    fn comparable(self) -> Self {
        Self { id: 0, ..self }
    }
}

fn timeless(mut parameters: Parameters) -> Parameters {
    parameters.entry("transient_lastDdlTime".into()).and_modify(String::clear);
    parameters
}

impl Comparable for Table {
    fn comparable(self) -> Self {
        let sd = StorageDescriptor { skewed_info: None, ..self.sd };
        Self { create_time: 0, catalog: None, id: None, parameters: timeless(self.parameters), sd, ..self }
    }
}

impl Comparable for Partition {
    fn comparable(self) -> Self {
        let sd = self.sd.map(|sd| StorageDescriptor { skewed_info: None, ..sd });
        Self { create_time: 0, catalog: None, parameters: timeless(self.parameters), sd, ..self }
    }
}

struct Transcript {
    hive: Thrift,
    warehouse: String,
    lines: Vec<(String, String)>,
}

impl Transcript {
    /// Of an exception only the kind is noted.
    fn note<T: Comparable>(&mut self, step: &str, arguments: Fields) {
        let outcome =
            self.hive.attempt::<T>(step.split(' ').next().unwrap(), arguments).map(T::comparable).map_err(|(id, _)| id);
        self.lines.push((step.into(), format!("{outcome:?}").replace(&self.warehouse, "")));
    }

    fn run(&mut self, step: &str, arguments: Fields) {
        self.note::<()>(step, arguments);
    }

    fn directories(&mut self, step: &str) {
        let all =
            walkdir::WalkDir::new(format!("{}/twin.db", self.warehouse)).sort_by_file_name().into_iter().flatten();
        let paths = Vec::from_iter(all.map(|entry| entry.path().display().to_string()));
        self.lines.push((format!("directories {step}"), paths.join(" ").replace(&self.warehouse, "")));
    }

    fn databases(&mut self) {
        let database = HiveDatabase {
            name: "Twin".into(),
            description: Some("双".into()),
            parameters: context(&[("K", "v")]).only,
            ..Default::default()
        };
        self.note::<Vec<String>>("set_ugi", fields!["me", texts(&["staff"])]);
        self.run("create_database", fields![database]);
        self.run("create_database again", fields![database]);
        self.run("create_database a-b", fields![fields!["a-b"]]);
        self.note::<HiveDatabase>("get_database", fields!["TWIN"]);
        self.run("get_database missing", fields!["nowhere"]);
        self.note::<Vec<String>>("get_databases", fields!["x|TW.*|def*"]);
        self.run(
            "alter_database",
            fields!["twin", HiveDatabase { parameters: context(&[("L", "w")]).only, ..database.clone() }],
        );
        self.note::<HiveDatabase>("get_database altered", fields!["twin"]);
        self.run("alter_database missing", fields!["nowhere", database]);
        self.run("drop_database default", fields!["default", false, false]);
        self.run("drop_database missing", fields!["nowhere", false, false]);
        self.run("no_such_call", fields![]);
    }

    fn tables(&mut self) {
        let table = new_table("twin.Trip", "ID bigint, stop struct<Place:string>", "City string, h int");
        let external = with_parameter(
            with_parameter(new_table("twin.ice", "id bigint", ""), "EXTERNAL", "TRUE"),
            "DO_NOT_UPDATE_STATS",
            "true",
        );
        let view = Table {
            table_type: "VIRTUAL_VIEW".into(),
            view_original_text: Some("select 1".into()),
            ..new_table("twin.v", "id int", "")
        };
        let declared = Table { table_type: "EXTERNAL_TABLE".into(), ..new_table("twin.declared", "id int", "h int") };
        for new in [&table, &table, &with_parameter(external, "table_type", "ICEBERG"), &view, &declared] {
            self.run("create_table", fields![new]);
            self.note::<Table>(&format!("get_table {}", new.table_name), fields!["twin", new.table_name]);
        }
        for (name, own) in [("twin.a-b", "id int"), ("twin.t", "id INT"), ("nowhere.t", "id int")] {
            self.run(&format!("create_table {name}"), fields![new_table(name, own, "")]);
        }
        for pattern in ["*", "T*|v", "...", "tri_", "%"] {
            self.note::<Vec<String>>(&format!("get_tables {pattern}"), fields!["twin", pattern]);
        }
        self.note::<Vec<String>>("get_all_tables missing", fields!["nowhere"]);
        self.note::<Vec<String>>("get_tables_by_type", fields!["twin", "*", "VIRTUAL_VIEW"]);
        self.note::<Vec<Table>>("get_table_objects_by_name", fields!["twin", texts(&["none", "V"])]);
        self.note::<Only<Table>>("get_table_req", fields![fields!["twin", "trip"]]);
        self.note::<Vec<FieldSchema>>("get_schema", fields!["twin", "trip"]);
        for call in ["get_table", "get_fields", "drop_table"] {
            self.run(&format!("{call} missing"), fields!["twin", "none"]);
        }
        let table = self.hive.table("twin", "trip");
        self.run("alter_table missing", fields!["twin", "none", table]);
        self.run(
            "alter_table keys",
            fields!["twin", "trip", Table { partition_keys: columns("h int"), ..table.clone() }],
        );
        self.run(
            "alter_table onto another",
            fields!["twin", "trip", Table { table_name: "ice".into(), ..table.clone() }],
        );
        self.run("alter_table to nowhere", fields!["twin", "trip", Table { db_name: "nowhere".into(), ..table }]);
        let mut retyped = self.hive.table("twin", "v");
        retyped.sd.cols = columns("id array<int>");
        self.run("alter_table of a view", fields!["twin", "v", retyped]);
        let mut retyped = self.hive.table("twin", "declared");
        retyped.sd.cols = columns("id array<int>");
        self.run("alter_table to another type", fields!["twin", "declared", retyped]);
        self.run("drop_database not empty", fields!["twin", true, false]);
    }

    fn partitions(&mut self) {
        let table = self.hive.table("twin", "trip");
        let new = |values: &[&str]| new_partition(&table, values);
        self.note::<i32>(
            "add_partitions",
            fields![vec![new(&["b c", "1"]), new(&["a/:=%", "10"]), new(&["上海", "2"])]],
        );
        self.note::<Partition>("add_partition", fields![new(&["B", "3"])]);
        self.run("add_partitions with one that is there", fields![vec![new(&["z", "1"]), new(&["B", "3"])]]);
        self.directories("after a refusal");
        drop(std::fs::remove_dir_all(format!("{}/twin.db/trip/city=z", self.warehouse)));
        self.note::<Only<Vec<Partition>>>(
            "add_partitions_req",
            fields![fields!["twin", "trip", vec![new(&["B", "3"]), new(&["B", "4"])], true, true]],
        );
        self.run("add_partition with too few values", fields![new(&["x"])]);
        self.run(
            "add_partition without its table",
            fields![Partition { table_name: "none".into(), ..new(&["x", "1"]) }],
        );
        self.note::<Vec<String>>("get_partition_names", fields!["twin", "trip", ALL]);
        self.note::<Vec<String>>("get_partition_names_ps", fields!["twin", "trip", texts(&["", "3"]), ALL]);
        self.note::<Vec<Partition>>("get_partitions", fields!["twin", "trip", 2_i16]);
        self.note::<Vec<Partition>>(
            "get_partitions_ps_with_auth",
            fields!["twin", "trip", texts(&["B"]), ALL, "me", texts(&[])],
        );
        self.note::<Vec<Partition>>(
            "get_partitions_by_names",
            fields!["twin", "trip", texts(&["city=B/h=4", "city=none/h=1"])],
        );
        self.run("get_partition missing", fields!["twin", "trip", texts(&["x", "1"])]);
        self.run("get_partition with too few values", fields!["twin", "trip", texts(&["x"])]);
        let filters = [
            "h > 3",
            "(h) in (1, 2)",
            "city like \"b.*\"",
            "CITY = 'B' and h between 4 and 9",
            "3 >= h or city <> 'B'",
        ];
        for filter in filters.into_iter().chain(["h = 'x'", "city = 1", "id = 1", "not h = 1", "h is null", "h in (1)"])
        {
            self.note::<Vec<Partition>>(
                &format!("get_partitions_by_filter {filter}"),
                fields!["twin", "trip", filter, ALL],
            );
        }
        self.note::<Vec<String>>("partition_name_to_vals", fields!["city=a%2Fb/h=1"]);
        self.run("alter_partition missing", fields!["twin", "trip", new(&["x", "1"])]);
        let old: Partition = self.hive.ask("get_partition", fields!["twin", "trip", texts(&["B", "4"])]);
        self.run(
            "rename_partition onto another",
            fields!["twin", "trip", old.values, Partition { values: texts(&["B", "3"]), ..old.clone() }],
        );
        self.run(
            "rename_partition",
            fields!["twin", "trip", old.values, Partition { values: texts(&["B", "5"]), ..old.clone() }],
        );
        for _ in 0..2 {
            self.note::<bool>("drop_partition", fields!["twin", "trip", texts(&["b c", "1"]), true]);
        }
        self.run("alter_table renamed", fields!["twin", "trip", Table { table_name: "ride".into(), ..table.clone() }]);
        self.note::<Partition>("get_partition moved", fields!["twin", "ride", texts(&["B", "3"])]);
        self.directories("after renames");
    }

    fn the_rest(&mut self) {
        let table = self.hive.table("twin", "ice");
        self.note::<bool>("update_table_column_statistics", fields![long_figures(&table, "id", [1, 9, 0, 3])]);
        self.run("update_table_column_statistics of no column", fields![long_figures(&table, "none", [0; 4])]);
        self.note::<Table>("get_table analyzed", fields!["twin", "ice"]);
        for _ in 0..2 {
            self.note::<Only<Vec<ColumnFigures>>>(
                "get_table_statistics_req",
                fields![fields!["twin", "ice", texts(&["id"])]],
            );
            self.note::<bool>("delete_table_column_statistics", fields!["twin", "ice", "id"]);
        }
        let resources = vec![ResourceUri { resource_type: 1, uri: "file:/up.jar".into() }];
        let function = Function {
            name: "up".into(),
            db_name: "twin".into(),
            class_name: Some("Up".into()),
            owner_type: Some(1),
            function_type: Some(1),
            resources,
            ..Default::default()
        };
        self.run("create_function", fields![function]);
        self.run("create_function again", fields![function]);
        self.run("create_function nowhere", fields![Function { db_name: "nowhere".into(), ..function.clone() }]);
        self.run("alter_function", fields!["twin", "up", Function { name: "upper".into(), ..function }]);
        self.note::<Vec<String>>("get_functions", fields!["twin", "up*"]);
        for _ in 0..2 {
            self.note::<Function>("get_function", fields!["twin", "UPPER"]);
            self.run("drop_function", fields!["twin", "upper"]);
        }
        for lock_type in [2, 1, 3] {
            self.note::<LockState>("lock", lock_request(lock_type, Some("twin"), 0));
        }
        for call in ["check_lock", "heartbeat", "unlock", "abort_txn", "commit_txn"] {
            self.run(&format!("{call} missing"), fields![fields![999_i64]]);
        }
        self.run("drop_table", fields!["twin", "ride", true]);
        self.run("drop_table external", fields!["twin", "ice", true]);
        self.directories("after drops");
        self.run("drop_database", fields!["twin", true, true]);
        self.directories("at the end");
    }

    fn of(address: &str, warehouse: String) -> Vec<(String, String)> {
        let mut transcript = Self { hive: Thrift::connect(address), warehouse, lines: Vec::new() };
        [Self::databases, Self::tables, Self::partitions, Self::the_rest].iter().for_each(|part| part(&mut transcript));
        transcript.lines
    }
}

#[test]
#[ignore = "make test-clients"]
fn the_replies_are_hives_but_for_the_listed_differences() {
    let (Some(real), Some(warehouse)) = (peer("METASTORE"), peer("WAREHOUSE")) else { return };
    let Served { server, address, .. } = serve(Database::Sqlite);
    let ours =
        Transcript::of(&address, server.folder().canonicalize().unwrap().join("warehouse").display().to_string());
    let differing =
        Vec::from_iter(ours.into_iter().zip(Transcript::of(&real, warehouse)).filter(|(ours, theirs)| ours != theirs));
    let told = String::from_iter(
        differing.iter().map(|((step, ours), (_, theirs))| format!("\n{step}\n  ours: {ours}\n  Hive: {theirs}")),
    );
    let steps = Vec::from_iter(differing.iter().map(|((step, _), _)| step.as_str()));
    assert_eq!(
        steps,
        [
            "alter_database missing",
            "drop_database missing",
            "alter_table to another type",
            "directories after a refusal"
        ],
        "{told}"
    );
}
