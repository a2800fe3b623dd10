//! The directories of tables. Only those beneath a catalog's own root are ever made, moved or removed.

mod bucket;
mod local;

use std::path::Path;

use gazetteer_catalog::off_thread;
use gazetteer_model::{Error, ErrorCode, Fault, Result, TenantId, excerpt, say};

use self::bucket::Bucket;
use self::local::Folder;
use crate::refusal;

/// Each catalog but the first has its root in such a directory. No table's name holds a hyphen.
const OF_CATALOG: &str = "catalog-";

/// A location as Hadoop reads it, with nothing percent-decoded.
#[derive(PartialEq)]
struct Location<'a> {
    scheme: &'a str,
    authority: &'a str,
    steps: Vec<&'a str>,
}

impl<'a> Location<'a> {
    fn of(text: &'a str) -> Self {
        let (scheme, rest) = text.split_once(':').filter(|(scheme, _)| !scheme.contains('/')).unwrap_or(("", text));
        let (authority, path) =
            rest.strip_prefix("//").map_or(("", rest), |rest| rest.split_once('/').unwrap_or((rest, "")));
        let scheme = if ["s3a", "s3n"].contains(&scheme) { "s3" } else { scheme };
        Self { scheme, authority, steps: path.split('/').filter(|step| !["", "."].contains(step)).collect() }
    }

    fn below(&self, outer: &Self) -> Option<&[&'a str]> {
        let is_inside =
            (self.scheme, self.authority) == (outer.scheme, outer.authority) && self.steps.starts_with(&outer.steps);
        is_inside.then(|| &self.steps[outer.steps.len()..])
    }
}

pub(crate) fn is_same(a: &str, b: &str) -> bool {
    Location::of(a) == Location::of(b)
}

pub(crate) fn lies_in(inner: &str, outer: &str) -> bool {
    Location::of(inner).below(&Location::of(outer)).is_some()
}

/// What a location that lies in `from` begins with, and what it should begin with once that has moved to `to`.
pub(crate) fn moved_start(location: &str, from: &str, to: &str) -> Option<(String, String)> {
    let within = Location::of(location).below(&Location::of(from))?.join("/");
    Some(match location.strip_suffix(&within).filter(|start| start.ends_with('/')) {
        Some(start) => (start.to_owned(), format!("{to}/")),
        None => (location.to_owned(), tidy(&format!("{to}/{within}"))),
    })
}

/// As Hive stores it.
fn tidy(location: &str) -> String {
    let location =
        location.strip_prefix("file:///").map_or_else(|| location.to_owned(), |path| format!("file:/{path}"));
    if Location::of(&location).steps.is_empty() { location } else { location.trim_end_matches('/').to_owned() }
}

enum Storage {
    Local(Folder),
    Bucket(Bucket),
    /// Such as HDFS. Locations are given out, and no directory is touched.
    Other,
}

pub struct Warehouse {
    root: String,
    storage: Storage,
}

impl Warehouse {
    /// `root` is a path or a URL, and `settings` are those of an S3 client.
    pub fn new(root: &str, settings: &[(String, String)]) -> Result<Self, Fault> {
        let invalid = |cause: String| Fault::new(ErrorCode::InvalidValue, cause);
        let root = match Location::of(root).scheme {
            "" => format!("file:{}", std::path::absolute(root).map_err(|cause| invalid(cause.to_string()))?.display()),
            _ => root.to_owned(),
        };
        let location = Location::of(&root);
        let storage = match location.scheme {
            "file" if location.steps.is_empty() || !location.authority.is_empty() => {
                return Err(invalid("name a folder of its own on this machine, such as /srv/warehouse".into()));
            }
            "file" => Storage::Local(Folder(Path::new("/").join(location.steps.join("/")))),
            "s3" => Storage::Bucket(
                Bucket::new(location.authority, &location.steps, settings)
                    .map_err(|cause| invalid(cause.to_string()))?,
            ),
            _ => Storage::Other,
        };
        Ok(Self { root: tidy(&root).trim_end_matches('/').to_owned(), storage })
    }

    pub(crate) fn of(&self, tenant: TenantId) -> Directories<'_> {
        Directories { warehouse: self, own: (tenant != TenantId::FIRST).then(|| format!("{OF_CATALOG}{tenant}")) }
    }
}

pub(crate) struct Directories<'a> {
    warehouse: &'a Warehouse,
    /// The catalog's directory in the warehouse.
    own: Option<String>,
}

fn failed(location: &str, cause: impl std::fmt::Display) -> Error {
    refusal(
        ErrorCode::InvalidRequest,
        say!("the directory {} cannot be changed ({cause}); check it, and the server's rights", excerpt(location)),
    )
}

impl Directories<'_> {
    pub fn root(&self) -> String {
        self.own.as_ref().map_or_else(|| self.warehouse.root.clone(), |own| format!("{}/{own}", self.warehouse.root))
    }

    /// A bare path lies on the warehouse's file system, and a relative one in the root. None for an empty one.
    pub fn qualified(&self, location: &Option<String>) -> Option<String> {
        let given = location.as_ref().filter(|location| !location.is_empty())?;
        let (scheme, authority) =
            (self.warehouse.root.split(':').next()?, Location::of(&self.warehouse.root).authority);
        Some(tidy(&match Location::of(given).scheme {
            "" if given.starts_with('/') => format!("{scheme}://{authority}{given}"),
            "" => format!("{}/{given}", self.root()),
            _ => given.clone(),
        }))
    }

    /// Its path within the warehouse, if it lies beneath this catalog's root.
    fn path_of(&self, location: &str) -> Option<String> {
        let (location, root) = (Location::of(location), Location::of(&self.warehouse.root));
        let steps = location.below(&root).filter(|steps| !steps.contains(&".."))?;
        let is_own = match (&self.own, steps) {
            (Some(own), [first, _, ..]) => first == own,
            (None, [first, ..]) => !first.to_lowercase().starts_with(OF_CATALOG),
            _ => false,
        };
        is_own.then(|| steps.join("/"))
    }

    pub fn paths_of(&self, locations: &[String]) -> Vec<String> {
        locations.iter().filter_map(|location| self.path_of(location)).collect()
    }

    /// Makes the directories, and takes the new ones away again if `commit` is refused. A bucket has none to make.
    pub async fn create_for<T>(&self, paths: Vec<String>, commit: impl Future<Output = Result<T>>) -> Result<T> {
        let Storage::Local(folder) = &self.warehouse.storage else { return commit.await };
        let own = folder.clone();
        let made = off_thread(move || own.create(&paths).map_err(|(path, cause)| failed(&path, cause))).await?;
        let outcome = commit.await;
        // After a conflict, they may be those of whoever won.
        if matches!(&outcome, Err(refused @ Error::Refused(_)) if !refused.is(ErrorCode::VersionConflict)) {
            off_thread(move || {
                made.iter().for_each(|directory| drop(std::fs::remove_dir(directory)));
                Ok(())
            })
            .await?;
        }
        outcome
    }

    async fn rename(&self, from: &str, to: &str) -> Result<()> {
        let paths = self.path_of(from).zip(self.path_of(to));
        let is_moved = match (&self.warehouse.storage, paths) {
            (Storage::Local(folder), Some((old, new))) => {
                let folder = folder.clone();
                off_thread(move || Ok(folder.rename(&old, &new))).await?.map_err(|cause| failed(from, cause))?
            }
            (Storage::Bucket(bucket), Some((old, new))) => {
                bucket.rename(&old, &new).await.map_err(|cause| failed(from, cause))?
            }
            _ => {
                let message = say!(
                    "this would move {}, and only directories in a local or S3 warehouse are moved; make the table external first",
                    excerpt(from)
                );
                return Err(refusal(ErrorCode::IncompatibleChange, message));
            }
        };
        let taken = || {
            refusal(
                ErrorCode::IncompatibleChange,
                say!("the directory {} already exists; remove it first", excerpt(to)),
            )
        };
        is_moved.then_some(()).ok_or_else(taken)
    }

    /// Moves the directory, and moves it back if `commit` is refused.
    pub async fn move_for<T>(&self, from: &str, to: &str, commit: impl Future<Output = Result<T>>) -> Result<T> {
        self.rename(from, to).await?;
        let outcome = commit.await;
        match &outcome {
            Err(Error::Refused(_)) => {
                // A call that began before the claim may have made it again.
                self.remove_if_bare(from).await;
                self.rename(to, from).await?;
            }
            Err(error) => {
                tracing::error!(%error, from, to, "a directory was moved, and its rename may not have been committed")
            }
            Ok(_) => {}
        }
        outcome
    }

    /// With so many levels of their parents, where those become empty. The drop stands whatever comes of this.
    pub async fn remove(&self, locations: &[String], parents: usize) {
        for location in locations {
            let removed = match (&self.warehouse.storage, self.path_of(location)) {
                (Storage::Local(folder), Some(path)) => {
                    let folder = folder.clone();
                    off_thread(move || folder.remove(&path, parents).map_err(|cause| failed(&path, cause))).await
                }
                (Storage::Bucket(bucket), Some(path)) => {
                    bucket.remove(&path).await.map_err(|cause| failed(&path, cause))
                }
                _ => Err(failed(location, "it is not beneath the catalog's root in a local or S3 warehouse")),
            };
            if let Err(error) = removed {
                tracing::warn!(%error, location, "the files of what was dropped are still there");
            }
        }
    }

    /// Only if there is no file in it, at any depth.
    pub async fn remove_if_bare(&self, location: &str) {
        if let (Storage::Local(folder), Some(path)) = (&self.warehouse.storage, self.path_of(location)) {
            let folder = folder.clone();
            drop(off_thread(move || Ok(folder.remove_if_bare(&path))).await);
        }
    }

    /// The data files in it, and their bytes.
    pub async fn measure(&self, location: &str) -> Option<(u64, u64)> {
        let path = self.path_of(location)?;
        let sizes = match &self.warehouse.storage {
            Storage::Local(folder) => {
                let folder = folder.clone();
                off_thread(move || Ok(folder.sizes(&path))).await.ok()??
            }
            Storage::Bucket(bucket) => bucket.sizes(&path).await.ok()?,
            Storage::Other => return None,
        };
        Some((sizes.len() as u64, sizes.iter().sum()))
    }
}

/// Engines skip such files and directories.
fn is_hidden(name: &str) -> bool {
    name.starts_with(['.', '_'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_catalog_touches_only_what_lies_beneath_its_own_root() {
        let warehouse = Warehouse::new("/srv/wh/", &[]).unwrap();
        let path = |tenant, location| warehouse.of(TenantId(tenant)).path_of(location);
        assert_eq!(path(1, "file:///srv//wh/a.db/t/").as_deref(), Some("a.db/t"));
        assert_eq!(path(2, "file:/srv/wh/catalog-2/t").as_deref(), Some("catalog-2/t"));
        for location in [
            "file:/srv/wh",
            "file:/srv/wh2/t",
            "file:/srv/wh/t/../..",
            "hdfs://nn/srv/wh/t",
            "file:/srv/wh/./catalog-2",
            "file:/srv/wh/catalog-21/t",
        ] {
            assert_eq!([path(1, location), path(2, location)], [None, None], "{location}");
        }
    }
}
