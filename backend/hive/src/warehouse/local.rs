//! A warehouse on this machine's file system. Each call blocks.

use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::is_hidden;

#[derive(Clone)]
pub(super) struct Folder(pub PathBuf);

impl Folder {
    /// A symbolic link on the way could lead out of the warehouse, or into another catalog's part of it.
    fn directory(&self, path: &str) -> Result<PathBuf> {
        let mut above = Path::new(path).ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
        match above.any(|parent| self.0.join(parent).is_symlink()) {
            true => Err(Error::other("it lies behind a symbolic link")),
            false => Ok(self.0.join(path)),
        }
    }

    /// Returns those that were not there.
    pub fn create(&self, paths: &[String]) -> std::result::Result<Vec<PathBuf>, (String, Error)> {
        let create = |path: &String| {
            let Some(directory) = self.directory(path).ok().filter(|directory| !directory.is_dir()) else {
                return Ok(None);
            };
            std::fs::create_dir_all(&directory).map(|()| Some(directory)).map_err(|cause| (path.clone(), cause))
        };
        paths.iter().filter_map(|path| create(path).transpose()).collect()
    }

    /// False if the new name is taken.
    pub fn rename(&self, old: &str, new: &str) -> Result<bool> {
        let (old, new) = (self.directory(old)?, self.directory(new)?);
        if std::fs::exists(&new)? {
            return Ok(false);
        }
        if std::fs::exists(&old)? {
            new.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::rename(old, new)?;
        }
        Ok(true)
    }

    pub fn remove(&self, path: &str, parents: usize) -> Result<()> {
        match std::fs::remove_dir_all(self.directory(path)?) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
        let of_keys = Path::new(path)
            .ancestors()
            .skip(1)
            .take(parents)
            .take_while(|parent| parent.to_string_lossy().contains('='));
        // One that is not empty stays.
        of_keys.for_each(|parent| drop(std::fs::remove_dir(self.0.join(parent))));
        Ok(())
    }

    pub fn remove_if_bare(&self, path: &str) -> Result<()> {
        let walk = WalkDir::new(self.directory(path)?).follow_root_links(false).contents_first(true).into_iter();
        let directories =
            walk.map(|entry| entry.ok().filter(|entry| entry.file_type().is_dir())).collect::<Option<Vec<_>>>();
        directories.iter().flatten().try_for_each(|entry| std::fs::remove_dir(entry.path()))
    }

    pub fn sizes(&self, path: &str) -> Option<Vec<u64>> {
        let walk = WalkDir::new(self.directory(path).ok()?).follow_root_links(false).into_iter();
        let shown = walk.filter_entry(|entry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy()));
        let all: Vec<_> = shown.map(|entry| entry.ok()?.metadata().ok()).collect::<Option<_>>()?;
        Some(all.iter().filter(|found| found.is_file()).map(std::fs::Metadata::len).collect())
    }
}
