//! The folder in which a server keeps its files.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use gazetteer_model::excerpt;
use gazetteer_store::{Location, Store};

use crate::cli::Storage;

/// Of what lies where in the folder. The database, the index and the saved graph each have a format of their own.
const FORMAT: u32 = 1;

impl Storage {
    pub fn location(&self) -> Result<Location> {
        Ok(match &self.database_url {
            Some(url) => Location::parse(url)?,
            None => Location::Sqlite(self.data_dir.join("gazetteer.db")),
        })
    }

    /// An empty catalog in place of one that has moved would be served, and backed up, as if it were that.
    pub fn location_to_serve(&self) -> Result<Location> {
        let location = self.location()?;
        if let Location::Sqlite(file) = &location {
            ensure!(
                file.exists() || !copied(file).exists(),
                "this catalog was copied to PostgreSQL; give its address as --database-url, or rename {} back",
                copied(file).display()
            );
        }
        Ok(location)
    }

    /// It is made at the first start, in a folder that has been claimed.
    pub fn secret_key(&self) -> Result<String> {
        let (file, draft) = (self.data_dir.join("secret.key"), self.data_dir.join("secret.key.new"));
        let read = || {
            if !file.exists() {
                let mut options = File::options();
                #[cfg(unix)]
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
                let mut new = options.write(true).create(true).truncate(true).open(&draft)?;
                new.write_all(hex::encode(rand::random::<[u8; 32]>()).as_bytes())?;
                new.sync_all()?;
                std::fs::rename(&draft, &file)?;
            }
            std::fs::read_to_string(&file)
        };
        read().with_context(|| format!("cannot keep a key in {}; give one with --secret-key", file.display()))
    }

    /// Whether it says its format. A newer one is refused.
    fn check_format(&self) -> Result<bool> {
        let (file, folder) = (self.data_dir.join("format"), self.data_dir.display());
        // An empty file is one that a first start did not get to fill.
        let Some(text) = std::fs::read_to_string(file).ok().filter(|text| !text.is_empty()) else { return Ok(false) };
        ensure!(
            text.trim().parse().is_ok_and(|stored: u32| stored <= FORMAT),
            "{folder} has format {}, and this version reads up to {FORMAT}; it was left as it is, so run a newer Gazetteer",
            excerpt(text.trim())
        );
        Ok(true)
    }

    /// For a command that may run beside a server.
    pub async fn open_as_it_is(&self) -> Result<Store> {
        self.check_format()?;
        Ok(Store::open_as_it_is(&self.location()?).await?)
    }

    /// Makes the folder if need be, and keeps other servers out of it, and out of its SQLite database, for as long as
    /// the files are open.
    pub fn claim(&self) -> Result<Vec<File>> {
        let has_format = self.check_format()?;
        let unwritable = || format!("cannot write to {}; choose another --data-dir", self.data_dir.display());
        let mut builder = DirBuilder::new();
        // It holds password hashes and the key that signs sessions.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.data_dir).with_context(unwritable)?;
        let mut locks = vec![lock(&self.data_dir.join("lock"), &self.data_dir, "--data-dir")?];
        if let Location::Sqlite(file) = self.location()? {
            locks.push(lock(&file.with_added_extension("lock"), &file, "--database-url")?);
        }
        if !has_format {
            std::fs::write(self.data_dir.join("format"), format!("{FORMAT}\n")).with_context(unwritable)?;
        }
        Ok(locks)
    }
}

/// The name that SQLite's file gets once all of it is in PostgreSQL.
pub fn copied(file: &Path) -> PathBuf {
    file.with_added_extension("copied")
}

fn lock(file: &Path, guarded: &Path, flag: &str) -> Result<File> {
    let guarded = guarded.display();
    let lock = File::create(file).with_context(|| format!("cannot write to {guarded}; choose another {flag}"))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => bail!("another server is using {guarded}; stop it, or choose another {flag}"),
        Err(TryLockError::Error(cause)) => Err(cause).with_context(|| format!("cannot lock {guarded}")),
    }
}
