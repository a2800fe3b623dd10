use std::io::{Read, Write};
use std::net::TcpStream;

use gazetteer_testing::{OwnPostgres, survive_crashes};

use super::*;

#[test]
fn kills_of_the_one_server_lose_nothing() {
    assert!(survive_crashes(BINARY.as_ref(), None, 3, 1).read_back > 0);
}

#[test]
fn kills_of_replicas_and_crashes_of_postgresql_lose_nothing() {
    let survived = survive_crashes(BINARY.as_ref(), Some(&mut OwnPostgres::start()), 3, 1);
    assert!(survived.database_crashes > 0 && survived.read_back > 0);
}

#[test]
fn a_refusal_by_postgresql_is_told_in_its_own_words() {
    let Some(database) = Database::postgres() else { return };
    let server = Server::new(BINARY, database, &[]);
    let url = format!("{}_not", server.database_url().unwrap());
    let mut check = server.command();
    check.args(["check", "--database-url", &url, "--data-dir"]).arg(server.folder());
    let told = complaint(check.output().unwrap());
    assert!(told.contains("_not\" does not exist") && !told.contains("at line"), "{told}");
}

fn try_to_write(client: &Client, name: &str) -> Value {
    let given = json!({ "entities": [table(name, &[]).remove(0).with("description", "x".repeat(50_000))] });
    client.send(&format!("mutation {{ {} }}", call("entitiesUpsert", &given, ERRORS)), json!({}))
}

#[test]
fn a_cut_connection_is_told_and_mended() {
    let Some(database) = Database::postgres() else { return };
    let server = start_with_system(database);
    let cut = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity \
               WHERE datname = current_database() AND application_name = 'gazetteer'";
    // A connection that has rested for a second is tested before it is used, and then nobody notices.
    let told = eventually(|| {
        try_to_write(&server, "before");
        server.run_sql(cut);
        Some(failure(&try_to_write(&server, "during"))).filter(|told| told != "none: none")
    });
    assert!(told.starts_with("UNAVAILABLE: the database cannot be reached, or hung up"), "{told}");
    eventually(|| try_to_write(&server, "after").get("errors").is_none().then_some(()));
    server.assert_clean();
}

/// The data folder is a small file system that only the server sees.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_told_and_service_resumes_once_there_is_room() {
    let mut server = Server::new(BINARY, Database::Sqlite, &[]);
    let folder = server.folder().to_str().unwrap().to_owned();
    let mount = r#"mount -t tmpfs -o size=24m none "$0" && exec "$@""#;
    server.start_under(&["unshare", "--map-root-user", "--mount", "sh", "-c", mount, &folder]);
    server.upsert([asset("generic_system", "sys")]);
    let (inside, mut written) = (format!("/proc/{}/root{folder}", server.process_id()), Vec::new());
    std::fs::write(format!("{inside}/ballast"), vec![1; 24 << 20]).unwrap_err();
    let told = eventually(|| {
        let name = format!("t{}", written.len());
        let reply = try_to_write(&server, &name);
        written.extend(reply.get("errors").is_none().then_some(name));
        reply.get("errors").map(|_| failure(&reply))
    });
    assert_eq!(told, "UNAVAILABLE: the server's disk is full; have room made on it, and try again");
    assert_eq!(server.read("sys", "children { totalCount }")["children"]["totalCount"], written.len());

    std::fs::remove_file(format!("{inside}/ballast")).unwrap();
    written.push("after".into());
    server.upsert(tables(&["after"]));
    assert_eq!(sorted(server.hits(json!({ "filter": { "types": ["generic_table"] } }))), sorted(written));
}

#[test]
fn an_index_that_is_damaged_within_or_taken_away_is_built_again() {
    let mut server = start_with_lineage(Database::Sqlite);
    assert_eq!(server.find("orders")[0], "orders");
    server.stop();
    let index = server.folder().join("index/1");
    for file in std::fs::read_dir(&index).unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|ending| ending == "idx") {
            let mut bytes = std::fs::read(&file).unwrap();
            let half = bytes.len() / 2;
            bytes[..half].fill(0xff);
            std::fs::write(file, bytes).unwrap();
        }
    }
    server.start_again();
    assert_eq!(server.find("orders")[0], "orders");
    eventually(|| std::fs::remove_dir_all(&index).ok());
    server.upsert(tables(&["late"]));
    assert_eq!([&server.find("late")[0], &server.find("orders")[0]], ["late", "orders"]);
}

#[test]
fn a_second_server_is_kept_out_of_the_folder_and_of_its_database() {
    let (server, other) = (start(Database::Sqlite), Server::new(BINARY, Database::Sqlite, &[]));
    let url = format!("sqlite://{}/gazetteer.db", server.folder().display());
    let serve = ["serve", "--listen", "127.0.0.1:0"];
    for output in [server.run_local(&serve), other.run_local(&[&serve[..], &["--database-url", &url]].concat())] {
        assert!(complaint(output).contains("another server is using"));
    }
}

/// A write of which all but the last byte is sent.
fn almost_send(server: &Server, name: &str) -> TcpStream {
    let given = json!({ "entities": tables(&[name]) });
    let body = json!({ "query": format!("mutation {{ {} }}", call("entitiesUpsert", &given, ERRORS)) }).to_string();
    let mut connection = begin_post(server, body.len());
    connection.write_all(&body.as_bytes()[..body.len() - 1]).unwrap();
    connection
}

fn all_of(mut connection: TcpStream) -> String {
    let mut reply = String::new();
    connection.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn a_client_that_stalls_or_hangs_up_writes_all_or_nothing() {
    let server = Server::start(BINARY, Database::Sqlite, &["--client-timeout-seconds", "1"]);
    server.upsert([asset("generic_system", "sys")]);
    let mut silent = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    silent.write_all(b"POST /graphql HTTP/1.1\r\n").unwrap();
    drop(almost_send(&server, "cut"));
    let reply = all_of(almost_send(&server, "stalled"));
    assert!(reply.starts_with("HTTP/1.1 408") && reply.contains("nothing of it was taken"), "{reply}");
    assert_eq!(all_of(silent), "");
    assert_eq!(server.read("sys", "children { totalCount }")["children"]["totalCount"], 0);
}

#[test]
fn sigterm_lets_a_request_finish() {
    let mut server = start_with_system(Database::Sqlite);
    let (mut connection, address) = (almost_send(&server, "last"), server.url.trim_start_matches("http://").to_owned());
    eventually(|| (in_flight(&server) == 1).then_some(()));
    let finishing = std::thread::spawn(move || {
        eventually(|| TcpStream::connect(&address).err());
        connection.write_all(b"}").unwrap();
        all_of(connection)
    });
    server.stop();
    assert!(finishing.join().unwrap().starts_with("HTTP/1.1 200"));
    server.start_again();
    assert_eq!(server.find("last"), ["last"]);
}
