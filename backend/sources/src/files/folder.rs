//! A folder of this machine.

use std::path::Path;
use std::time::UNIX_EPOCH;

use futures_util::future::BoxFuture;
use gazetteer_model::{Fault, say};
use walkdir::{DirEntry, WalkDir};

use super::layout::{is_data, is_hidden};
use super::storage::{Object, Storage};
use super::{check_count, unreadable};
use crate::address::ENCODING;
use crate::{Address, Form, Listing, Scope, Setting, Source, blocking};

pub(crate) struct Folder;

impl Source for Folder {
    fn schemes(&self) -> &'static [&'static str] {
        &["file"]
    }

    fn form(&self) -> Form {
        Form::Folder
    }

    fn settings(&self) -> &'static [Setting] {
        &[ENCODING, super::HEADER]
    }

    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>> {
        Box::pin(async move {
            let opened = address.file().canonicalize().and_then(|top| top.read_dir().map(|_| top));
            let top =
                opened.map_err(|cause| unreadable(say!("it cannot be read as a folder ({cause}); check the path")))?;
            let (storage, depth) =
                (Storage::Folder(top.clone()), if matches!(scope, Scope::Names) { 0 } else { usize::MAX });
            let found = blocking(move || walk(&top, depth)).await?;
            Ok(Listing { platform: "files".into(), ..super::listing(storage, found, address, scope).await? })
        })
    }
}

/// The files, and the folders that could not be opened. It follows no link, which could lead out of the folder.
fn walk(top: &Path, depth: usize) -> Result<(Vec<Object>, Vec<String>), Fault> {
    let key = |path: &Path| {
        let steps: Option<Vec<&str>> = path.strip_prefix(top).ok()?.iter().map(|step| step.to_str()).collect();
        Some(steps?.join("/"))
    };
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
    let (mut files, mut hidden) = (Vec::new(), Vec::new());
    for entry in WalkDir::new(top).max_depth(depth).into_iter().filter_entry(is_shown) {
        match entry.and_then(|entry| Ok((entry.metadata()?, entry))) {
            Ok((about, entry)) => {
                let Some(key) = key(entry.path()).filter(|key| about.is_file() && is_data(key)) else { continue };
                let modified = about.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
                files.push(Object {
                    key,
                    size: about.len(),
                    modified_at: modified.unwrap_or_default().as_millis() as i64,
                });
                check_count(files.len())?;
            }
            Err(error) => hidden.push(error.path().and_then(key).unwrap_or_default()),
        }
    }
    Ok((files, hidden))
}
