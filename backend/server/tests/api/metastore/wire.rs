//! Messages that are unknown, cut short or too large.

use std::io::{Read, Write};

use super::*;

#[test]
fn an_unknown_call_and_a_shutdown_leave_the_connection_open() {
    let Served { server: _server, mut hive, .. } = serve(Database::Sqlite);
    assert_eq!(
        hive.refused("get_partitions_by_expr", fields!["x"]),
        (-1, "Invalid method name: 'get_partitions_by_expr'".into())
    );
    let both =
        [Thrift::message("shutdown", &fields![]), Thrift::message("get_all_databases", &fields![(), (), 7])].concat();
    assert_eq!(hive.exchange::<Vec<String>>(&both).unwrap(), ["default", "fleet"]);
}

#[test]
fn a_message_that_is_cut_short_or_too_large_harms_nothing() {
    let Served { server: _server, mut hive, address } = serve(Database::Sqlite);
    let whole = Thrift::message("create_table", &fields![new_table("fleet.trip", "id int", "")]);
    for length in 0..whole.len() {
        Thrift::connect(&address).stream.write_all(&whole[..length]).unwrap();
    }
    let start = |body: &[u8]| [&whole[..24], body].concat();
    let framed = [&(whole.len() as u32).to_be_bytes()[..], &whole].concat();
    for (bytes, why) in [
        (start(&[11, 0, 1, 127, 255, 255, 255]), "keep it to 104857600"),
        (start(&[15, 0, 1, 12, 255, 255, 255, 255]), "keep it to 104857600"),
        (start(&[12, 0, 1].repeat(100)), "nesting"),
        (framed, "unframed"),
        (b"GET / HTTP/1.1\r\n\r\n".to_vec(), "check the port"),
    ] {
        let mut client = Thrift::connect(&address);
        let (kind, message) = client.exchange::<()>(&bytes).unwrap_err();
        assert!(kind == -7 && message.contains(why), "{message}");
        assert_eq!(client.stream.read(&mut [0]).unwrap_or(0), 0);
    }
    assert!(hive.refused("add_partitions", fields![vec![fields![]; 1_000_000]]).1.contains("memory"));
    assert_eq!(hive.ask::<Vec<String>>("get_all_tables", fields!["fleet"]), [""; 0]);
    hive.exchange::<()>(&whole).unwrap();
}
