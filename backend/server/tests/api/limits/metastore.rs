//! A code is the field id of the call's declared exception, or the negative of an undeclared one's kind.

use gazetteer_formats::hive::{Database, Table};
use gazetteer_testing::fields;
use gazetteer_testing::thrift::*;

use super::{CAP, KIB, MIB, Outcome, Trial, WIDE_CAP, joined, may_be_large, names, nested, padded, text};

const ALL: i16 = -1;

struct Metastore {
    trial: Trial,
    address: String,
}

fn told(reply: Result<(), Raised>) -> Outcome {
    reply.map_err(|(code, message)| format!("{code}: {message}"))
}

impl Metastore {
    /// With the table `default.trip`, which is partitioned by `day`.
    fn start(cap: usize) -> Self {
        let mut trial = Trial::start(cap, &["--metastore-listen", "0"]);
        let metastore = Self { address: trial.server.next_metastore(), trial };
        metastore.create(trip()).unwrap();
        metastore
    }

    fn call(&self, name: &str, arguments: Fields) -> Outcome {
        told(Thrift::connect(&self.address).attempt(name, arguments))
    }

    /// A call whose arguments start so, and never end.
    fn begin(&self, arguments: &[u8]) -> Outcome {
        let mut message = Thrift::message("get_table", &Fields(arguments.to_vec()));
        message.pop();
        told(Thrift::connect(&self.address).exchange(&message))
    }

    fn create(&self, table: Table) -> Outcome {
        self.call("create_table", fields![table])
    }

    fn partition_count(&self) -> usize {
        Thrift::connect(&self.address).ask::<Vec<String>>("get_partition_names", fields!["default", "trip", ALL]).len()
    }
}

fn trip() -> Table {
    new_table("default.trip", "id int", "day string")
}

fn integers(count: usize) -> String {
    joined(count, ", ", |name| format!("{name} int"))
}

#[test]
fn messages_and_objects() {
    let hive = Metastore::start(CAP);
    let trial = &hive.trial;
    let filter = |filter: String| hive.call("get_partitions_by_filter", fields!["default", "trip", filter, ALL]);

    trial.past(100 * MIB, "-7: size of a Thrift message", |n| {
        // The header takes 21 bytes, and the text's own 7.
        hive.begin(&[&[11, 0, 1][..], &(n as u32 - 28).to_be_bytes()].concat())
    });
    trial.past(64, "-7: nesting", |n| hive.begin(&[12, 0, 1].repeat(n)));
    trial.past(256 * MIB, "3: memory", |n| {
        let count = n.div_ceil(size_of::<gazetteer_formats::hive::Partition>());
        hive.call("add_partitions", fields![vec![fields![]; count]])
    });

    trial.edge(255, "2: valid name", |n| {
        // With `.db` after it, the name is too long for a directory.
        let location = Some(format!("file:{}/warehouse/long", trial.server.folder().display()));
        hive.call("create_database", fields![Database { name: text(n), location, ..Database::default() }])
    });
    trial.edge(255, "2: valid name", |n| hive.create(new_table(&format!("default.{}", text(n)), "id int", "")));
    trial.past(255, "2: valid name", |n| hive.call("create_function", fields![fields![text(n), "default", "Main"]]));
    trial.past(16 * MIB, "3: size in bytes", |_| {
        let mut table = new_table("default.heavy", "id int", "");
        // JSON writes each of these as six bytes.
        table.parameters.insert("a".into(), "\u{1}".repeat(16 * MIB / 6));
        hive.create(table)
    });
    let heavy = "\u{1}".repeat(16 * MIB / 6);
    trial.past(16 * MIB, "3: size in bytes", |_| {
        let database = Database { name: "heavy".into(), description: Some(heavy.clone()), ..Database::default() };
        hive.call("create_database", fields![database])
    });
    trial.past(16 * MIB, "3: size in bytes", |_| {
        let mut partition = new_partition(&trip(), &["heavy"]);
        partition.parameters.insert("a".into(), heavy.clone());
        hive.call("add_partitions", fields![vec![partition]])
    });
    trial.past(16 * MIB, "3: size in bytes", |_| {
        hive.call("create_function", fields![fields!["heavy", "default", heavy.clone()]])
    });
    trial.past(16 * MIB, "-6: size in bytes", |_| {
        hive.call("lock", fields![fields![vec![fields![1, 1, "default"]], 0_i64, heavy.clone(), "here"]])
    });
    trial.past(20_000, "3: columns", |n| hive.create(new_table("default.wide", &integers(n), "")));
    trial.edge(16, "3: partition keys", |n| hive.create(new_table("default.keyed", "id int", &integers(n))));
    trial.past(2_000, "3: a partition's name", |n| {
        hive.call("add_partitions", fields![vec![new_partition(&trip(), &[&text(n - "day=".len())])]])
    });
    trial.past(200_000, "3: partitions", |n| {
        hive.call("add_partitions", fields![vec![fields![Vec::<String>::new(), "default", "trip"]; n]])
    });
    assert_eq!(hive.partition_count(), 0);

    trial.edge(MIB, "1: the filter's size", |n| filter(padded("day = \"a\"", n)));
    trial.past(30_000, "1: values in the filter", |n| {
        filter(format!("(day) in ({})", joined(n, ",", |one| format!("\"{one}\""))))
    });
    trial.edge(64, "1: brackets deep", |n| filter(nested("(", "day = \"a\"", ")", n)));
    trial.edge(10_000, "1: the pattern's size", |n| filter(format!("day like \"{}\"", text(n))));
    trial.edge(100_000, "1: the pattern's size", |n| hive.call("get_tables", fields!["default", text(n)]));

    let open = |count: usize| hive.call("open_txns", fields![fields![count as i32]]);
    trial.edge(1_000, "-6: things in one lock", |n| {
        hive.call("lock", fields![fields![vec![fields![1, 1, "default"]; n], 0_i64, "me", "here"]])
    });
    trial.edge(1_000, "-6: number of transactions", open);
    trial.past(1_000, "-6: number of transactions", |n| {
        hive.call("heartbeat_txn_range", fields![fields![1_i64, n as i64]])
    });
    // The edges above left a lock and 1,000 transactions.
    trial.accepts(|| [1_000; 8].into_iter().chain([999]).try_for_each(open));
    trial.past(10_000, "-6: locks and transactions is 10001", |_| open(1));
}

#[test]
fn big_calls_share_a_bounded_memory_and_small_ones_always_fit() {
    let hive = Metastore::start(WIDE_CAP);
    let start = [&[11, 0, 1][..], &(90 * MIB as u32).to_be_bytes(), &vec![b'a'; 80 * MIB]].concat();
    let waiting = [(); 3].map(|()| {
        let mut stream = Thrift::connect(&hive.address).stream;
        std::io::Write::write_all(&mut stream, &Thrift::message("get_table", &Fields(start.clone()))).unwrap();
        stream
    });
    let ask =
        |size| hive.call("get_partitions_by_filter", fields!["default", "trip", padded("day = \"a\"", size), ALL]);
    hive.trial.refuses("-7: 256 MiB of large calls", || hive.call("get_table", fields!["default", text(30 * MIB)]));
    hive.trial.accepts(|| ask(60 * KIB));
    drop(waiting);
    super::eventually(|| ask(MIB).ok());
}

#[test]
fn a_stranger_is_not_heard_out() {
    let mut trial = Trial::start(CAP, &["--metastore-listen", "0", "--metastore-trust", "nobody"]);
    let hive = Metastore { address: trial.server.next_metastore(), trial };
    // It promises a long text, so only the limit can bring an answer.
    let start = [&[11, 0, 1][..], &(MIB as u32).to_be_bytes(), text(32 * KIB + 1 - 28).as_bytes()].concat();
    hive.trial.refuses("-7: token", || hive.begin(&start));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_number_of_connections() {
    if !may_be_large() {
        return;
    }
    let hive = Metastore::start(CAP);
    let greeted = || {
        let mut client = Thrift::connect(&hive.address);
        let message = Thrift::message("get_all_databases", &fields![]);
        let sent = std::io::Write::write_all(&mut client.stream, &message);
        let answered = sent.and_then(|()| std::io::Read::read_exact(&mut client.stream, &mut [0]));
        answered.map(|()| client).map_err(|_| "CLOSED: ".to_owned())
    };
    // It needs `ulimit -n` to be over 10,000.
    let open = Vec::from_iter((0..10_000).map(|_| super::eventually(|| greeted().ok())));
    hive.trial.refuses("CLOSED: ", || greeted().map(drop));
    drop(open);
    super::eventually(|| greeted().ok());
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_wait_for_a_message() {
    if may_be_large() {
        let hive = Metastore::start(CAP);
        hive.trial.refuses("CLOSED: ", || {
            let mut stream = Thrift::connect(&hive.address).stream;
            stream.set_read_timeout(Some(std::time::Duration::from_secs(600))).unwrap();
            std::io::Write::write_all(&mut stream, &Thrift::message("get_table", &fields![])[..10]).unwrap();
            std::io::Read::read(&mut stream, &mut [0]).map_or(Ok(()), |_| Err("CLOSED: ".into()))
        });
    }
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_number_of_partitions() {
    if !may_be_large() {
        return;
    }
    let hive = Metastore::start(WIDE_CAP);
    // Those of a view have no directories to make.
    let view = Table { table_name: "seen".into(), table_type: "VIRTUAL_VIEW".into(), ..trip() };
    hive.create(view.clone()).unwrap();
    for days in names(200_001).chunks(10_000) {
        let partitions = Vec::from_iter(days.iter().map(|day| new_partition(&view, &[day])));
        hive.call("add_partitions", fields![partitions]).unwrap();
    }
    hive.trial.past(200_000, "2: partitions", |_| hive.call("get_partitions", fields!["default", "seen", ALL]));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_number_of_partition_names() {
    if !may_be_large() {
        return;
    }
    let hive = Metastore::start(WIDE_CAP);
    hive.call("add_partitions", fields![vec![new_partition(&trip(), &["first"])]]).unwrap();
    hive.trial.server.run_sql(
        "WITH RECURSIVE days (day) AS (SELECT 1000000 UNION ALL SELECT day + 1 FROM days WHERE day < 5999999)
         INSERT INTO hive_partition (tenant, entity, name, descriptor, location, object)
         SELECT tenant, entity, 'day=' || day, descriptor, '', '{}' FROM days, (SELECT * FROM hive_partition LIMIT 1)",
    );
    hive.trial.past(5_000_000, "2: partitions", |_| hive.call("get_partition_names", fields!["default", "trip", ALL]));
}

#[test]
#[ignore = "needs GAZETTEER_TEST_LARGE"]
fn large_database() {
    if !may_be_large() {
        return;
    }
    let hive = Metastore::start(WIDE_CAP);
    hive.call("create_database", fields![Database { name: "big".into(), ..Database::default() }]).unwrap();
    std::thread::scope(|scope| {
        for some in names(50_000).chunks(2_500) {
            let (mut client, some) = (Thrift::connect(&hive.address), some.to_vec());
            let view =
                |name| Table { table_type: "VIRTUAL_VIEW".into(), ..new_table(&format!("big.{name}"), "id int", "") };
            scope.spawn(move || {
                some.into_iter().for_each(|name| client.attempt::<()>("create_table", fields![view(name)]).unwrap())
            });
        }
    });
    super::memory::take_peak(hive.trial.server.process_id());
    // The database is one of the entities.
    hive.trial.past(50_000, "3: ", |_| hive.call("drop_database", fields!["big", false, true]));
}
