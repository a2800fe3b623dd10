use super::*;

on_both_databases!(a_newer_database_is_refused_untouched);

const COMMANDS: [&[&str]; 3] = [&["serve", "--listen", "127.0.0.1:0"], &["check"], &["reset-password"]];

fn a_newer_database_is_refused_untouched(database: Database) {
    let mut server = start_with_system(database);
    let own = server.query("serverStatus", json!({}), "formatVersion")["formatVersion"].as_u64().unwrap();
    server.stop();
    server.run_sql("INSERT INTO seaql_migrations VALUES ('9999_later', 1)");
    let bytes = |server: &Server| std::fs::read(server.folder().join("gazetteer.db")).ok();
    let before = bytes(&server);
    for command in COMMANDS {
        let told = complaint(server.run_local(command));
        assert!(told.contains(&format!("has format {}, and this version reads up to {own}", own + 1)), "{told}");
    }
    assert!(bytes(&server) == before);
    server.run_sql("DELETE FROM seaql_migrations WHERE version = '9999_later'");
    server.start_again();
    server.id("sys");
}

#[test]
fn a_newer_data_folder_is_refused_untouched() {
    let mut server = Server::new(BINARY, Database::Sqlite, &[]);
    let file = server.folder().join("format");
    std::fs::write(&file, "2\n").unwrap();
    for command in COMMANDS {
        assert!(complaint(server.run_local(command)).contains("has format 2, and this version reads up to 1"));
    }
    assert_eq!(std::fs::read_dir(server.folder()).unwrap().count(), 1);
    std::fs::remove_file(&file).unwrap();
    server.start_again();
    assert_eq!(std::fs::read_to_string(file).unwrap(), "1\n");
}
