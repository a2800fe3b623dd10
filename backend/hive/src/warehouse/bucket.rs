//! A warehouse in S3, or in a store that speaks its protocol. A directory is the objects that its path begins.

use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::path::Path;
use object_store::{Error, ObjectMeta, ObjectStore, ObjectStoreExt, Result};

use super::is_hidden;

const COPIES_AT_ONCE: usize = 16;

pub(super) struct Bucket {
    store: AmazonS3,
    prefix: String,
}

impl Bucket {
    pub fn new(name: &str, steps: &[&str], settings: &[(String, String)]) -> Result<Self> {
        let mut builder = AmazonS3Builder::from_env().with_bucket_name(name);
        for (name, value) in settings {
            builder = builder.with_config(name.parse()?, value);
        }
        Ok(Self { store: builder.build()?, prefix: String::from_iter(steps.iter().map(|step| format!("{step}/"))) })
    }

    fn path(&self, path: &str) -> Result<Path> {
        Ok(Path::parse(format!("{}{path}", self.prefix))?)
    }

    async fn objects(&self, directory: &Path) -> Result<Vec<ObjectMeta>> {
        self.store.list(Some(directory)).try_collect().await
    }

    async fn delete(&self, objects: Vec<ObjectMeta>) -> Result<()> {
        let paths = stream::iter(Vec::from_iter(objects.into_iter().map(|object| Ok(object.location)))).boxed();
        self.store.delete_stream(paths).try_collect::<Vec<_>>().await.map(drop)
    }

    async fn copy(&self, object: ObjectMeta, to: Path) -> Result<()> {
        match self.store.copy(&object.location, &to).await {
            // Hadoop marks a directory with an empty object whose name ends in a slash, which the library cannot name.
            Err(Error::NotFound { .. }) if object.size == 0 => Ok(()),
            copied => copied,
        }
    }

    /// False if the new name is taken. Nothing is deleted before all is copied.
    pub async fn rename(&self, old: &str, new: &str) -> Result<bool> {
        let (old, new) = (self.path(old)?, self.path(new)?);
        if self.objects(&new).await?.iter().any(|object| object.size > 0) {
            return Ok(false);
        }
        let (objects, mut copies) = (self.objects(&old).await?, Vec::new());
        for object in &objects {
            let to = Path::from_iter(new.parts().chain(object.location.prefix_match(&old).into_iter().flatten()));
            copies.push(self.copy(object.clone(), to));
        }
        if let Err(cause) = stream::iter(copies).buffer_unordered(COPIES_AT_ONCE).boxed().try_collect::<()>().await {
            self.delete(self.objects(&new).await?).await?;
            return Err(cause);
        }
        if let Err(error) = self.delete(objects).await {
            tracing::warn!(%error, %old, "some objects that were moved are still at their old names too");
        }
        Ok(true)
    }

    pub async fn remove(&self, path: &str) -> Result<()> {
        self.delete(self.objects(&self.path(path)?).await?).await
    }

    pub async fn sizes(&self, path: &str) -> Result<Vec<u64>> {
        let directory = self.path(path)?;
        let objects = self.objects(&directory).await?;
        let is_data = |object: &&ObjectMeta| {
            object.size > 0
                && !object.location.prefix_match(&directory).into_iter().flatten().any(|step| is_hidden(step.as_ref()))
        };
        Ok(objects.iter().filter(is_data).map(|object| object.size).collect())
    }
}
