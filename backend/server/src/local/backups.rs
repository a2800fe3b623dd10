//! A backup is one SQLite file, whichever database it was taken from.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use gazetteer_model::Error;
use gazetteer_store::{Location, Store, damage_in};
use tempfile::{TempDir, TempPath};

use crate::cli::Storage;
use crate::data_folder::copied;
use crate::output::outln;

const KEY_ADVICE: &str = "Sources' passwords and webhooks also need the server's secret.key or --secret-key.";

/// An empty file that only its owner can read. It goes, with SQLite's files beside it, unless it is put in place.
struct Draft {
    file: TempPath,
    _folder: TempDir,
}

impl Draft {
    fn beside(target: &Path) -> Result<Self> {
        let make = || {
            let folder = tempfile::Builder::new().prefix(".draft").tempdir_in(folder_of(target))?;
            std::io::Result::Ok(Self {
                file: tempfile::NamedTempFile::new_in(&folder)?.into_temp_path(),
                _folder: folder,
            })
        };
        make().with_context(|| format!("cannot write to {}", folder_of(target).display()))
    }

    fn put_in_place(self, target: &Path) -> Result<()> {
        File::options().write(true).open(&self.file)?.sync_all()?;
        self.file.persist_noclobber(target).with_context(|| format!("cannot write {}", target.display()))?;
        #[cfg(unix)]
        File::open(folder_of(target))?.sync_all()?;
        Ok(())
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub async fn back_up(storage: &Storage, file: &Path) -> Result<()> {
    ensure!(!file.exists(), "{} is there already; name a new file", file.display());
    let (store, draft) = (storage.open_as_it_is().await?, Draft::beside(file)?);
    store.back_up(&draft.file).await?;
    draft.put_in_place(file)?;
    outln!("The backup is in {}. {KEY_ADVICE}", file.display());
    Ok(store.close().await?)
}

/// A copy of it, brought up to date.
async fn open_backup(file: &Path, draft: &Draft) -> Result<Store> {
    let taken = File::open(file).and_then(|mut backup| std::io::copy(&mut backup, &mut File::create(&draft.file)?));
    taken.with_context(|| format!("cannot copy {} into the data folder", file.display()))?;
    let (location, name) = (Location::Sqlite(draft.file.to_path_buf()), file.display());
    let damaged = || format!("{name} is damaged, or is not a backup; name a file that `gazetteer backup` wrote");
    match Store::format_at(&location).await {
        Ok(0) => bail!(damaged()),
        Err(error) if damage_in(&error).is_some() => bail!(damaged()),
        Err(error @ Error::Failed { .. }) => return Err(error).with_context(damaged),
        found => found?,
    };
    let store = Store::open(&location).await.with_context(damaged)?;
    ensure!(store.damage().await.with_context(damaged)?.is_empty(), damaged());
    Ok(store)
}

pub async fn restore(storage: &Storage, file: &Path) -> Result<()> {
    let (_claim, location) = (storage.claim()?, storage.location()?);
    let beside = match &location {
        Location::Sqlite(target) => {
            // A log that was left behind would be played into the new file.
            let is_taken =
                ["", "-wal"].iter().any(|ending| Path::new(&format!("{}{ending}", target.display())).exists());
            ensure!(
                !is_taken,
                "{} holds a catalog already, and was left as it is; name an empty folder",
                folder_of(target).display()
            );
            target.clone()
        }
        Location::Postgres(_) => storage.data_dir.join("backup"),
    };
    let draft = Draft::beside(&beside)?;
    let backup = open_backup(file, &draft).await?;
    backup.begin_epoch().await?;
    if matches!(location, Location::Postgres(_)) {
        backup.copy_into(&location).await?;
    }
    backup.close().await?;
    if let Location::Sqlite(target) = &location {
        draft.put_in_place(target)?;
    }
    outln!("It is restored, and the next start builds the search index. {KEY_ADVICE}");
    Ok(())
}

pub async fn copy(storage: &Storage, to: &str) -> Result<()> {
    let target = Location::parse(to)?;
    let (Location::Sqlite(file), Location::Postgres(_)) = (storage.location()?, &target) else {
        bail!(
            "it copies from SQLite in --data-dir to a postgres:// address, with no --database-url; for any other move, use backup and restore"
        );
    };
    // Under its own name, a backup that is not told of the move would go on saving it.
    let old = copied(&file);
    ensure!(!old.exists(), "{} is there from an earlier copy; move it away", old.display());
    let store = storage.open_as_it_is().await?;
    // What a server wrote meanwhile would be left behind.
    let _claim = storage.claim()?;
    store.copy_into(&target).await?;
    store.close().await?;
    std::fs::rename(&file, &old)
        .with_context(|| format!("all is copied, but {} stays; move it away", file.display()))?;
    outln!("All is copied, and SQLite's file is now {}.", old.display());
    outln!("Give the server and your backups the same --data-dir, and that address as --database-url.");
    Ok(())
}
