//! A folder of SQL scripts, and what the catalog made of it.

use std::path::PathBuf;
use std::process::Output;

use crate::support::*;

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(scripts: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        scripts.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub fn path(&self, inner: &str) -> PathBuf {
        self.0.path().join("etl").join(inner)
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), text).unwrap();
    }

    #[track_caller]
    pub fn import(&self, server: &Server, flags: &[&str]) -> Value {
        import(server, &self.path(""), flags)
    }
}

pub fn run(server: &Server, command: &str, path: &std::path::Path, flags: &[&str]) -> Output {
    server.client_command(command).args(flags).arg(path).output().unwrap()
}

/// The report of an import that must succeed.
#[track_caller]
pub fn import(server: &Server, path: &std::path::Path, flags: &[&str]) -> Value {
    let output = run(server, "import", path, &[flags, &["--json"]].concat());
    assert!(
        output.status.success(),
        "{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The data sets one job upstream, sorted.
#[track_caller]
pub fn sources(server: &Server, qualified_name: &str) -> Vec<String> {
    let given =
        json!({ "id": server.id(qualified_name), "direction": "#UPSTREAM", "depth": 1, "includeProcesses": false });
    sorted(each(&server.query("lineage", given, "nodes { qualifiedName }")["nodes"], "qualifiedName").split_off(1))
}

#[track_caller]
pub fn columns(server: &Server, table: &str) -> Vec<String> {
    each(&server.read(table, "children(first: 1000) { nodes { name } }")["children"]["nodes"], "name")
}

pub fn is_live(server: &Server, qualified_name: &str) -> bool {
    !server.read(qualified_name, "id").is_null()
}

/// Created, updated and removed.
pub fn changes(report: &Value) -> [u64; 3] {
    ["created", "updated", "removed"].map(|count| report[count].as_u64().unwrap())
}
