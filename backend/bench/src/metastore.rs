//! The same Thrift calls to Gazetteer and to a real Hive Metastore, timed on the wire.

use std::time::Duration;

use gazetteer_formats::hive::{Partition, StorageDescriptor, Table};
use gazetteer_testing::thrift::{Fields, Thrift, new_partition, new_table};
use gazetteer_testing::{fields, peer};

use crate::Options;
use crate::measure::{duration, figure, heading, memory, percentiles};

const COLUMNS: &str = "a bigint, b string, c string, d int, e double, f date, g string, h string, i int, j boolean";
const ALL: i16 = -1;
const DAYS_AT_ONCE: usize = 10;

/// For the number of a day.
type Filter = fn(usize) -> String;

/// The first half warms the server up.
fn times(hive: &mut Thrift, name: &str, calls: usize, arguments: impl Fn(usize) -> Fields) -> Vec<Duration> {
    let mut time = |number| {
        hive.run(name, arguments(number));
        hive.waited
    };
    Vec::from_iter((0..calls).map(&mut time)).split_off(calls / 2)
}

/// A thousand: ten days of 100 shops.
fn partitions(table: &Table, lot: usize) -> Vec<Partition> {
    let days = lot * DAYS_AT_ONCE..(lot + 1) * DAYS_AT_ONCE;
    days.flat_map(|day| (0..100).map(move |shop| new_partition(table, &[&format!("d{day:05}"), &shop.to_string()])))
        .collect()
}

fn medians(address: &str) -> [(&'static str, Duration); 4] {
    let (mut hive, sales) = (Thrift::connect(address), new_table("bench.sales", COLUMNS, "day string, shop int"));
    hive.run("create_database", fields![fields!["bench"]]);
    hive.run("create_table", fields![sales]);
    let filter = |number: usize| fields!["bench", "sales", format!("day = \"d{:05}\"", number % 100), ALL];
    let all = [
        (
            "create_table",
            times(&mut hive, "create_table", 600, |number| {
                fields![new_table(&format!("bench.t{number}"), COLUMNS, "")]
            }),
        ),
        ("get_table", times(&mut hive, "get_table", 6_000, |number| fields!["bench", format!("t{}", number % 600)])),
        (
            "add_partitions, 1,000 with their directories",
            times(&mut hive, "add_partitions", 10, |lot| fields![partitions(&sales, lot)]),
        ),
        ("get_partitions_by_filter, 100 of 10,000", times(&mut hive, "get_partitions_by_filter", 400, filter)),
    ];
    assert_eq!(hive.ask::<Vec<Partition>>("get_partitions_by_filter", filter(7)).len(), 100);
    all.map(|(what, mut times)| {
        times.sort_unstable();
        (what, times[times.len() / 2])
    })
}

pub fn beside_hive(options: &Options) {
    let Some(real) = peer("METASTORE") else { return };
    heading("The metastore beside Hive's, medians");
    let mut server = options.start_with(&["--metastore-listen", "0"]);
    let address = server.next_metastore();
    for ((what, ours), (_, theirs)) in medians(&address).into_iter().zip(medians(&real)) {
        let [ours, theirs] = [ours, theirs].map(|time| time.as_secs_f64() * 1e3);
        figure(what, format!("{ours:.2} ms   Hive {theirs:.2} ms   {:.1} times", theirs / ours));
    }

    heading("1,000,000 partitions, outside the warehouse");
    let (mut hive, large) = (Thrift::connect(&address), new_table("bench.large", COLUMNS, "day string, shop int"));
    let sd = StorageDescriptor { location: Some("hdfs://names/large".into()), ..large.sd.clone() };
    hive.run("create_table", fields![Table { sd, ..large.clone() }]);
    duration("added", || (0..1_000).for_each(|lot| hive.run("add_partitions", fields![partitions(&large, lot)])));
    let filters: [(&str, Filter); 2] = [
        ("100 by one day", |day| format!("day = \"d{day:05}\"")),
        ("100 by a range of days and one shop", |day| {
            format!("day >= \"d{day:05}\" and day < \"d{:05}\" and shop = 7", day + 100)
        }),
    ];
    for (what, filter) in filters {
        let arguments = |number: usize| fields!["bench", "large", filter(number * 49), ALL];
        assert_eq!(hive.ask::<Vec<Partition>>("get_partitions_by_filter", arguments(1)).len(), 100);
        percentiles(what, times(&mut hive, "get_partitions_by_filter", 200, arguments));
    }
    memory("memory", &server);
}
