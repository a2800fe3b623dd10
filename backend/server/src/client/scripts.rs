//! Finds the SQL scripts among the paths of a command.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gazetteer_formats::scripts::{BYTES, is_script};
use serde_json::{Value, json};

use crate::cli::SqlFlags;

pub(super) struct ScriptFile {
    /// From the folder that was named, or that holds a file that was named, so that it is the same on every machine.
    pub path: String,
    pub bytes: Vec<u8>,
}

pub(super) fn holds_scripts(path: &Path) -> bool {
    (path.is_dir() && super::dbt::artifacts(path).is_none()) || is_script(&path.to_string_lossy())
}

/// A named file counts whatever its extension.
pub(super) fn gather(paths: &[PathBuf]) -> Result<Vec<ScriptFile>> {
    let (mut scripts, mut size) = (Vec::new(), 0);
    for named in paths {
        let (whole, before) =
            (named.canonicalize().with_context(|| format!("cannot read {}", named.display()))?, scripts.len());
        let top = whole.ancestors().nth(if whole.is_dir() { 1 } else { 2 }).unwrap_or(Path::new("/"));
        let is_shown =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in
            walkdir::WalkDir::new(&whole).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown)
        {
            let entry = entry?;
            if entry.file_type().is_file() && (entry.depth() == 0 || is_script(&entry.file_name().to_string_lossy())) {
                size += entry.metadata()?.len();
                ensure!(size <= BYTES, "the scripts have more than {} MiB; name fewer at once", BYTES >> 20);
                let steps =
                    entry.path().strip_prefix(top).unwrap_or(entry.path()).iter().map(|step| step.to_string_lossy());
                let bytes =
                    std::fs::read(entry.path()).with_context(|| format!("cannot read {}", entry.path().display()))?;
                scripts.push(ScriptFile { path: Vec::from_iter(steps).join("/"), bytes });
            }
        }
        ensure!(
            scripts.len() > before,
            "{0} holds no .sql, .hql or .ddl file; name an archive or a sheet itself, or crawl its data files as file:{0}",
            named.display()
        );
    }
    scripts.sort_by(|a, b| a.path.cmp(&b.path));
    scripts.dedup_by(|a, b| a.path == b.path && a.bytes == b.bytes);
    let twins = scripts.windows(2).find(|pair| pair[0].path == pair[1].path);
    ensure!(
        twins.is_none(),
        "two scripts are called {}; name a folder that holds both",
        twins.map_or("", |pair| &pair[0].path)
    );
    Ok(scripts)
}

pub(super) fn pack(scripts: &[ScriptFile], named: &[PathBuf]) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let folders = named.iter().filter_map(|path| {
        Some(path.canonicalize().ok().filter(|path| path.is_dir())?.file_name()?.to_string_lossy().into_owned())
    });
    for folder in std::collections::BTreeSet::from_iter(folders) {
        zip.add_directory(folder, zip::write::SimpleFileOptions::default())?;
    }
    for ScriptFile { path, bytes } in scripts {
        zip.start_file(path, zip::write::SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl SqlFlags {
    /// As the API's `SqlOptions`.
    pub(super) fn options(&self) -> Value {
        json!({
            "dialect": self.dialect.map(|dialect| dialect.to_string().to_uppercase()),
            "system": self.system,
            "defaultNamespace": self.default_namespace,
            "variables": serde_json::Map::from_iter(self.variables.iter().map(|(name, value)| (name.clone(), value.as_str().into()))),
        })
    }
}
