//! Builds the web app, which the binary embeds. `GAZETTEER_WEB_DIR` names one that is built already.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const SOURCES: [&str; 11] = [
    "src",
    "public",
    "index.html",
    "graphiql.html",
    "vite.config.ts",
    "chunks.ts",
    "inlineDocuments.ts",
    "codegen.ts",
    "tsconfig.json",
    "package-lock.json",
    "../schema.graphql",
];

fn main() {
    println!("cargo::rerun-if-env-changed=GAZETTEER_WEB_DIR");
    let folder = env::var_os("GAZETTEER_WEB_DIR").map_or_else(build, PathBuf::from);
    println!("cargo::rustc-env=GAZETTEER_WEB_FILES={}", folder.display());
}

fn build() -> PathBuf {
    let frontend = Path::new("../../frontend");
    let output = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it")).join("web");
    let modified = |path: &str| fs::metadata(frontend.join(path)).and_then(|file| file.modified()).ok();
    if modified("node_modules/.package-lock.json") < modified("package-lock.json") {
        npm(frontend, &["ci", "--no-audit", "--no-fund"], &output);
    }
    npm(frontend, &["run", "build"], &output);
    for source in SOURCES {
        watch(&frontend.join(source));
    }
    output
}

/// The build writes `src/gql`, so watching all of `src` would make every build stale.
fn watch(path: &Path) {
    match fs::read_dir(path).ok().filter(|_| path.ends_with("src")) {
        Some(entries) => {
            entries.flatten().filter(|entry| entry.file_name() != "gql").for_each(|entry| watch(&entry.path()))
        }
        None => println!("cargo::rerun-if-changed={}", path.display()),
    }
}

fn npm(folder: &Path, arguments: &[&str], output: &Path) {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    match command.args(arguments).current_dir(folder).env("GAZETTEER_WEB_OUT", output).status() {
        Ok(status) => assert!(status.success(), "npm {} failed; its output is above", arguments.join(" ")),
        Err(cause) => panic!("the web app needs Node 20.19 or later, and npm did not start: {cause}"),
    }
}
