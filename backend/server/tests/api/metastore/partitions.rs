//! Partitions, and filters as each database runs them.

use super::*;

on_both_databases!(filters_compare_by_the_keys_types, a_call_changes_all_its_partitions_or_none);

fn filters_compare_by_the_keys_types(database: Database) {
    let Served { server: _server, mut hive, .. } = serve(database);
    let table = create(&mut hive, "fleet.trip", "id bigint", "city string, h int, day date");
    let values =
        [["a_b", "02", "2020-01-02"], ["a%b", "10", "2020-1-10"], ["B[1]", "-3", "2019-12-31"], ["上海", "", ""]];
    hive.run("add_partitions", fields![Vec::from_iter(values.map(|values| new_partition(&table, &values)))]);
    let many = Vec::from_iter((3..5_000).map(|hour| format!("h = {hour}"))).join(" or ");
    for (filter, wanted) in [
        ("", "B[1] a%b a_b 上海"),
        ("h = 2", "a_b"),
        ("h < 10", "B[1] a_b"),
        ("h != 2", "B[1] a%b"),
        ("(h) not in (2, 10)", "B[1]"),
        ("h not between -3 and 2", "a%b"),
        ("city < 'a'", "B[1]"),
        ("city like 'a_.*'", "a_b"),
        ("city like '.%b'", "a%b"),
        ("city like 'b.*' or city like \"上.\"", "上海"),
        ("city like 'B[1]'", "B[1]"),
        ("city = \"'; drop table hive_partition; --\"", ""),
        ("day > 2020-01-02 or (h > 0 and '2020-01-02' >= DAY)", "a%b a_b"),
        (&many, "a%b"),
    ] {
        let found: Vec<Partition> = hive.ask("get_partitions_by_filter", fields!["fleet", "trip", filter, ALL]);
        assert_eq!(
            Vec::from_iter(found.iter().map(|one| &*one.values[0])).join(" "),
            wanted,
            "{}",
            gazetteer_model::excerpt(filter)
        );
    }
    let mut named = |values: &[&str]| {
        hive.ask::<Vec<String>>("get_partition_names_ps", fields!["fleet", "trip", texts(values), ALL])
    };
    assert_eq!([named(&["", "02"]), named(&["", "2"])], [texts(&["city=a_b/h=02/day=2020-01-02"]), texts(&[])]);
    assert_eq!(named(&["", "__HIVE_DEFAULT_PARTITION__"]).len(), 1);
}

fn a_call_changes_all_its_partitions_or_none(database: Database) {
    let Served { server: _server, mut hive, .. } = serve(database);
    let mut table = create(&mut hive, "fleet.trip", "id bigint", "h int");
    let [first, second] = ["1", "2"].map(|hour| new_partition(&table, &[hour]));
    hive.run("add_partition", fields![first]);
    assert_eq!(hive.refused("add_partitions", fields![vec![second.clone(), first.clone()]]).0, 2);
    assert!(!directory(&table.sd).join("h=2").exists());
    let changed = Partition { parameters: context(&[("a", "b")]).only, ..first };
    assert_eq!(hive.refused("alter_partitions", fields!["fleet", "trip", vec![changed, second]]).0, 1);
    let all = |hive: &mut Thrift| hive.ask::<Vec<Partition>>("get_partitions", fields!["fleet", "trip", ALL]);
    assert_eq!(Vec::from_iter(all(&mut hive).iter().map(|one| one.parameters.contains_key("a"))), [false]);

    for (own, cascades, wanted) in [("id bigint, a int", false, 1), ("id bigint, a int, b int", true, 3)] {
        table.sd.cols = columns(own);
        hive.run("alter_table_with_cascade", fields!["fleet", "trip", table, cascades]);
        assert_eq!(all(&mut hive)[0].sd.as_ref().unwrap().cols.len(), wanted);
    }
}
