//! The folder in which a server keeps its files.

use std::fs::{DirBuilder, File, TryLockError};

use anyhow::{Context, Result, bail};
use gazetteer_store::Location;

use crate::cli::Storage;

impl Storage {
    pub fn location(&self) -> Result<Location> {
        Ok(match &self.database_url {
            Some(url) => Location::parse(url)?,
            None => Location::Sqlite(self.data_dir.join("gazetteer.db")),
        })
    }

    /// Makes the folder if need be, and keeps other servers out of it for as long as the file is open.
    pub fn claim(&self) -> Result<File> {
        let folder = self.data_dir.display();
        let mut builder = DirBuilder::new();
        // It holds password hashes and the key that signs sessions.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let lock =
            builder.recursive(true).create(&self.data_dir).and_then(|()| File::create(self.data_dir.join("lock")));
        let lock = lock.with_context(|| format!("cannot write to {folder}; choose another --data-dir"))?;
        match lock.try_lock() {
            Ok(()) => Ok(lock),
            Err(TryLockError::WouldBlock) => {
                bail!("another server is using {folder}; stop it, or choose another --data-dir")
            }
            Err(TryLockError::Error(cause)) => Err(cause).with_context(|| format!("cannot lock {folder}")),
        }
    }
}
