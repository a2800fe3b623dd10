//! The folder in which a server keeps its files.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::Write;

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
