//! A tenant's one writer. It takes the batches that are waiting, checks each, and commits the good ones together.

use std::collections::HashMap;
use std::sync::Arc;

use futures_util::future::LocalBoxFuture;
use gazetteer_model::{Batch, Caller, Error, ErrorCode, Fault, Language, Result, Turn};
use gazetteer_store::TenantLock;
use tokio::sync::{mpsc, oneshot};

use crate::plan::{Planner, size_of};
use crate::shared::Shared;
use crate::{Receipt, catch_up, off_thread};

/// A group takes no more batches once it has this many entities, so that an edit never waits long.
const GROUP_ENTITIES: usize = 2_000;

/// Rows beside the log that change in a batch's own commit.
pub trait Rider: Send + Sync {
    /// Runs before the batch is planned, and may refuse it.
    fn check<'f>(&'f self, lock: &'f TenantLock) -> LocalBoxFuture<'f, Result<()>>;

    /// Runs once the batch is accepted. An error fails all that shares the commit.
    fn write<'f>(&'f self, lock: &'f TenantLock, receipt: &'f Receipt) -> LocalBoxFuture<'f, Result<()>>;
}

pub(crate) struct Order {
    pub caller: Caller,
    pub language: Language,
    pub batch: Batch,
    pub rider: Option<Box<dyn Rider>>,
}

pub(crate) struct Job {
    pub order: Order,
    pub reply: oneshot::Sender<Result<Receipt>>,
}

pub(crate) async fn run(shared: Arc<Shared>, mut jobs: mpsc::Receiver<Job>) {
    loop {
        let first = tokio::select! {
            job = jobs.recv() => job,
            () = shared.closing.cancelled() => {
                jobs.close();
                jobs.recv().await
            }
        };
        let Some(first) = first else { return };
        let mut size = size_of(&first.order.batch);
        let mut group = vec![first];
        while size < GROUP_ENTITIES
            && let Ok(job) = jobs.try_recv()
        {
            size += size_of(&job.order.batch).max(1);
            group.push(job);
        }

        let (batches, replies): (Vec<_>, Vec<_>) = group.into_iter().map(|job| (job.order, job.reply)).unzip();
        let own = shared.clone();
        let written = off_thread(move || tokio::runtime::Handle::current().block_on(write(&own, batches))).await;
        shared.tally.count_commit(written.is_err());
        let answers = written.unwrap_or_else(|error| {
            tracing::error!(%error, "a commit failed");
            replies.iter().map(|_| Err(error.clone())).collect()
        });
        for (reply, answer) in replies.into_iter().zip(answers) {
            // A caller that hung up needs no answer.
            drop(reply.send(answer));
        }
    }
}

async fn write(shared: &Shared, batches: Vec<Order>) -> Result<Vec<Result<Receipt>>> {
    let lock = shared.store.lock_tenant(shared.id).await?;
    // Another replica may have written, or a commit that reported an error may have gone through.
    let snapshot = shared.snapshot();
    shared.check_history(&snapshot, &lock.rows(), &lock.row).await?;
    let snapshot = catch_up::advance(snapshot, &lock.rows(), &lock.row).await?;
    let mut planner = Planner::new(lock.rows(), snapshot, &lock.row, &*shared.rules);
    if batches.len() > 1 {
        planner.read_ahead(batches.iter().flat_map(|order| &order.batch.operations)).await?;
    }

    let (mut answers, mut changes, mut promised) = (Vec::new(), Vec::new(), lock.row.promised);
    let (mut marks, mut has_rider) = (HashMap::new(), false);
    for Order { caller, language, mut batch, rider } in batches {
        let (bulk, turn) = (batch.bulk, batch.turn.take());
        if let Some(Turn { stream, from, .. }) = &turn {
            let stands_at = match marks.get(stream) {
                Some(moved) => String::clone(moved),
                None => lock.mark(stream).await?,
            };
            if stands_at != *from {
                answers
                    .push(Err(Fault::new(ErrorCode::VersionConflict, format!("{stream} is not at \"{from}\"")).into()));
                continue;
            }
        }
        let planning = async {
            if let Some(rider) = &rider {
                rider.check(&lock).await?;
            }
            planner.plan(&caller, batch).await
        };
        match language.speak(planning).await {
            Ok((receipt, change)) => {
                if let Some(rider) = &rider {
                    rider.write(&lock, &receipt).await?;
                    has_rider = true;
                }
                promised = if bulk { promised } else { receipt.snapshot.position };
                changes.extend(change);
                marks.extend(turn.map(|turn| (turn.stream, turn.to)));
                answers.push(Ok(receipt));
            }
            Err(refused @ Error::Refused(_)) => answers.push(Err(refused)),
            Err(failed) => return Err(failed),
        }
    }
    let (snapshot, counters) = planner.finish();
    for (stream, mark) in &marks {
        lock.set_mark(stream, mark).await?;
    }
    if has_rider || !changes.is_empty() || !marks.is_empty() || promised > lock.row.promised {
        lock.commit(&changes, counters, promised).await?;
    }
    shared.publish(snapshot, promised);
    Ok(answers)
}
