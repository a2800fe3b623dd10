//! The hosts and folders that the operator lets sources name. They are checked at each run too.

use std::path::PathBuf;

use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use gazetteer_sources::{Address, Place};
use wildmatch::WildMatch;

/// An empty list allows all.
pub struct Guard {
    pub hosts: Vec<String>,
    pub folders: Vec<PathBuf>,
    /// It holds password hashes and keys, so it is never a source.
    pub data_folder: PathBuf,
}

/// A pattern is `host` or `host:port`, with `*` for any text.
pub fn is_among_hosts(patterns: &[String], name: &str, port: u16) -> bool {
    let hosts = [name, &format!("{name}:{port}")];
    patterns.iter().any(|pattern| hosts.iter().any(|host| WildMatch::new_case_insensitive(pattern).matches(host)))
}

impl Guard {
    pub(super) fn check(&self, address: &Address) -> Result<(), Fault> {
        address.places.iter().try_for_each(|place| self.check_place(place))
    }

    fn check_place(&self, place: &Place) -> Result<(), Fault> {
        let refuse = |message: String| Err(Fault::new(ErrorCode::InvalidValue, message));
        match place {
            Place::Host { name, port } => match self.hosts.is_empty() || is_among_hosts(&self.hosts, name, *port) {
                true => Ok(()),
                false => refuse(say!(
                    "the server may not connect to {}:{port}; ask its operator to add that to --source-hosts",
                    excerpt(name)
                )),
            },
            Place::File(path) | Place::Folder(path) => {
                // Links are followed first. One answer for all, so that it tells nothing of files elsewhere.
                let real = path
                    .canonicalize()
                    .ok()
                    .filter(|real| if let Place::File(_) = place { real.is_file() } else { real.is_dir() });
                let lies_in = |folder: &PathBuf| {
                    real.as_ref().zip(folder.canonicalize().ok()).is_some_and(|(real, folder)| real.starts_with(folder))
                };
                match real.is_some() && !lies_in(&self.data_folder) && (self.folders.is_empty() || self.folders.iter().any(lies_in)) {
                    true => Ok(()),
                    false => refuse(say!("the server has no such file or folder, or may not read it; check the path, and the operator's --source-folders").into()),
                }
            }
        }
    }
}
