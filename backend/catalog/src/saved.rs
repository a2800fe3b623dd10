//! Keeps a copy of the snapshot's graph in a file, so that a start only has to catch up.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gazetteer_graph::{Graph, Snapshot};
use gazetteer_model::{Error, Guid, Millis, Position, Result, TenantId};
use gazetteer_store::{Store, TenantRow};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::shared::Shared;
use crate::{catch_up, off_thread};

/// Raise this when the graph's layout changes. It seeds the checksum, so a file of another format is passed over.
const FORMAT: u64 = 4;
const SAVE_EVERY: Duration = Duration::from_secs(120);

/// The saved snapshot, or an empty one if it is missing, damaged or of another history.
pub(crate) async fn load(file: &Path, store: &Store, id: TenantId, tenant: &TenantRow) -> Result<Snapshot> {
    let file = file.to_owned();
    match off_thread(move || Ok(read(&file))).await? {
        Some((epoch, position, time, graph))
            if epoch == tenant.epoch && position <= tenant.head && store.rows(id, position).time().await? == time =>
        {
            let rows = store.rows(id, position);
            Ok(Snapshot {
                position,
                time,
                types: catch_up::read_types(&rows).await?,
                graph,
                policies: Arc::new(rows.policies().await?),
            })
        }
        _ => Ok(Snapshot::empty()),
    }
}

fn read(file: &Path) -> Option<(Guid, Position, Millis, Graph)> {
    let bytes = std::fs::read(file).ok()?;
    let (content, checksum) = bytes.split_last_chunk()?;
    (xxh3_64_with_seed(content, FORMAT).to_le_bytes() == *checksum).then(|| postcard::from_bytes(content).ok())?
}

fn write(file: &Path, epoch: Guid, snapshot: &Snapshot) -> std::io::Result<()> {
    let content = postcard::to_stdvec(&(epoch, snapshot.position, snapshot.time, &snapshot.graph))
        .map_err(std::io::Error::other)?;
    let folder = file.parent().unwrap_or(file);
    std::fs::create_dir_all(folder)?;
    // It is not synced: the checksum catches a torn file, and the database is the truth.
    let draft = file.with_extension("new");
    let mut output = std::fs::File::create(&draft)?;
    output.write_all(&content)?;
    output.write_all(&xxh3_64_with_seed(&content, FORMAT).to_le_bytes())?;
    std::fs::rename(draft, file)
}

pub(crate) async fn keep_saving(shared: Arc<Shared>, file: PathBuf, mut saved_at: Position) {
    loop {
        let closing = tokio::time::timeout(SAVE_EVERY, shared.closing.cancelled()).await.is_ok();
        let (snapshot, file, epoch) = (shared.snapshot(), file.clone(), shared.epoch);
        let position = snapshot.position;
        if position > saved_at {
            match off_thread(move || write(&file, epoch, &snapshot).map_err(|cause| Error::failed("saving", cause)))
                .await
            {
                Ok(()) => saved_at = position,
                Err(error) => tracing::warn!(%error, "the snapshot was not saved, so the next start will be slower"),
            }
        }
        if closing {
            return;
        }
    }
}
