use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use super::*;
use crate::scripts::Folder;

on_both_databases!(a_backup_taken_under_load_restores_into_either_database);

fn a_backup_taken_under_load_restores_into_either_database(database: Database) {
    let (server, folder) = (start_with_lineage(database), tempfile::tempdir().unwrap());
    let (file, is_over, answered) = (folder.path().join("monday"), AtomicBool::new(false), AtomicUsize::new(0));
    let path = file.to_str().unwrap();
    let (before, output) = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(SeqCst) {
                let name = format!("t{}", answered.load(SeqCst));
                server
                    .upsert([table(&name, &["a", "b"]), vec![job(&format!("to_{name}"), &["raw"], &[&name])]].concat());
                answered.fetch_add(1, SeqCst);
            }
        });
        let before = eventually(|| Some(answered.load(SeqCst)).filter(|count| *count >= 20));
        let output = server.run_local(&["backup", path]);
        is_over.store(true, SeqCst);
        (before, output)
    });
    succeed(output);
    assert!(complaint(server.run_local(&["backup", path])).contains("is there already"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);

    for target in [Some(Database::Sqlite), Database::postgres()].into_iter().flatten() {
        let mut restored = Server::new(BINARY, target, &[]);
        succeed(restored.run_local(&["restore", path]));
        restored.start_again();
        assert!(restored.holders("PII").len() >= before + 2);
        restored.upsert(tables(&["later"]));
        restored.stop();
        assert!(complaint(restored.run_local(&["restore", path])).contains("holds a catalog already"));
        assert_eq!(restored.assert_clean()["notes"], json!([]));
    }
}

#[test]
fn what_is_not_a_whole_backup_is_refused_and_leaves_nothing() {
    let (server, folder) =
        (start_with_lineage(Database::Sqlite), Folder::with(&[("words", "no backup"), ("empty", "")]));
    let path = |name: &str| folder.path(name).to_str().unwrap().to_owned();
    succeed(server.run_local(&["backup", &path("whole")]));
    let whole = std::fs::read(path("whole")).unwrap();
    std::fs::write(path("half"), &whole[..whole.len() / 2]).unwrap();
    let target = Server::new(BINARY, Database::Sqlite, &[]);
    for name in ["words", "empty", "half"] {
        assert!(
            complaint(target.run_local(&["restore", &path(name)])).contains("is damaged, or is not a backup"),
            "{name}"
        );
    }
    assert!(complaint(target.run_local(&["backup", &path("none")])).contains("there is no catalog in"));
    succeed(target.run_local(&["restore", &path("whole")]));
}

#[test]
fn a_copy_to_postgresql_holds_every_row() {
    let Some(database) = Database::postgres() else { return };
    let (mut server, url) = (start_demo(Database::Sqlite), database.url().unwrap());
    server.mutate("catalogCreate", json!({ "name": "second" }), "");
    server.in_catalog("second").upsert([asset("generic_system", "nul").with("description", "a\0b")]);
    assert!(complaint(server.run_local(&["copy", "--to", &url])).contains("another server is using"));
    server.stop();
    succeed(server.run_local(&["copy", "--to", &url]));
    assert!(complaint(server.run_local(&["backup", "stale"])).contains("there is no catalog in"));
    assert!(complaint(server.run_local(&["serve", "--listen", "127.0.0.1:0"])).contains("was copied to PostgreSQL"));
    std::fs::rename(server.folder().join("gazetteer.db.copied"), server.folder().join("gazetteer.db")).unwrap();
    assert!(complaint(server.run_local(&["copy", "--to", &url])).contains("holds a catalog already"));

    let (mut moved, back) = (Server::new(BINARY, database, &[]), server.folder().join("back"));
    succeed(moved.run_local(&["backup", back.to_str().unwrap()]));
    let rows = |file: &std::path::Path| {
        let script = "import sqlite3, sys; print(*sorted(row for row in sqlite3.connect(sys.argv[1]).iterdump() if 'seaql' not in row), sep='\\n')";
        std::process::Command::new("python3").args(["-c", script]).arg(file).output().unwrap().stdout
    };
    let original = rows(&server.folder().join("gazetteer.db"));
    assert!(original.len() > 100_000 && original == rows(&back));
    moved.start_again();
    assert_eq!(moved.in_catalog("second").read("nul", "description")["description"], "a\0b");
    moved.assert_clean();
}
