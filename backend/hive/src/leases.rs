//! Locks and transactions. A lock is held once no earlier one conflicts with it, held or waiting, so none is overtaken.

use gazetteer_formats::hive::{LockComponent, LockRequest};
use gazetteer_model::{Action, Error, ErrorCode, Fault, Millis, Result, now, say};
use gazetteer_store::hive::{HiveTransaction, LeaseRow};

use crate::edit::check_size;
use crate::{Engine, from_json, refusal, to_json};

/// The path of a fault that is about a lock, and not about a transaction.
pub const LEASE_OF_LOCK: &str = "lock";
const SHARED_READ: i32 = 1;
const EXCLUSIVE: i32 = 3;
const EXCLUSIVE_WRITE: i32 = 4;
const LEASES: usize = 10_000;
const COMPONENTS: usize = 1_000;
const OPENED_AT_ONCE: usize = 1_000;

pub struct Lock {
    pub id: i64,
    pub is_acquired: bool,
    pub beat_at: Millis,
    pub request: LockRequest,
}

fn conflict(a: &LockComponent, b: &LockComponent) -> bool {
    let meet = |a: &Option<String>, b: &Option<String>| a.is_none() || b.is_none() || a == b;
    let types = [a.lock_type, b.lock_type];
    (types.contains(&EXCLUSIVE) || !types.contains(&SHARED_READ))
        && a.db_name == b.db_name
        && meet(&a.table_name, &b.table_name)
        && meet(&a.partition_name, &b.partition_name)
}

fn is_free(request: &LockRequest, earlier: &[Lock]) -> bool {
    let mut others = earlier
        .iter()
        .map(|lock| &lock.request)
        .filter(|other| request.transaction == 0 || other.transaction != request.transaction);
    !others
        .any(|other| other.components.iter().any(|theirs| request.components.iter().any(|own| conflict(own, theirs))))
}

/// Whether each is held is not worked out yet.
fn locks_among(leases: &[LeaseRow]) -> Result<Vec<Lock>> {
    let lock = |lease: &LeaseRow| {
        Ok(Lock { id: lease.id, is_acquired: false, beat_at: lease.beat_at, request: from_json(&lease.object)? })
    };
    leases.iter().filter(|lease| lease.id != lease.transaction).map(lock).collect()
}

fn no_lock(id: i64) -> Error {
    let message = say!("there is no lock {id}; it was released, or its heartbeats stopped");
    Fault::new(ErrorCode::NotFound, message).under(LEASE_OF_LOCK).into()
}

/// A catalog's live leases. Nobody else changes them while this lives.
struct Leases {
    change: HiveTransaction,
    all: Vec<LeaseRow>,
    last_id: i64,
}

impl Leases {
    fn transaction(&self, id: i64) -> Result<&LeaseRow> {
        let missing =
            || refusal(ErrorCode::NotFound, say!("there is no transaction {id}; it ended, or its heartbeats stopped"));
        self.all.iter().find(|lease| lease.id == id && lease.transaction == id).ok_or_else(missing)
    }

    fn check_open(&self, id: i64) -> Result<()> {
        match self.transaction(id)?.is_aborted {
            true => Err(refusal(ErrorCode::WrongStatus, say!("the transaction {id} was aborted; open another"))),
            false => Ok(()),
        }
    }

    fn lock(&self, id: i64) -> Option<&LeaseRow> {
        self.all.iter().find(|lease| lease.id == id && lease.transaction != id)
    }

    /// A transaction and its locks live and lapse together.
    async fn renew(&self, id: i64, transaction: i64) -> Result<()> {
        self.change.rows().renew_lease(if transaction == 0 { id } else { transaction }, now()).await
    }
}

impl Engine {
    /// What has lapsed is deleted first, so that no late heartbeat revives a lock that another was given.
    async fn leases(&self, new: usize) -> Result<Leases> {
        self.view.may(Action::Ingest)?;
        let change = self.begin(&[]).await?;
        let last_id = change.rows().take_lease_ids(new as i64).await?;
        change.rows().expire_leases(self.lapsed_before()).await?;
        let all = change.rows().leases().await?;
        if new > 0 && all.len() + new > LEASES {
            return Err(Fault::over_limit(say!("the number of locks and transactions"), all.len() + new, LEASES).into());
        }
        Ok(Leases { change, all, last_id })
    }

    /// A name that nothing bears yet is judged by its database.
    async fn check_each_object(
        &self,
        request: &LockRequest,
        check: impl Fn(gazetteer_model::EntityKey) -> Result<(), Fault>,
    ) -> Result<()> {
        let mut names = Vec::from_iter(
            request.components.iter().map(|one| (&one.db_name, one.table_name.as_deref().unwrap_or_default())),
        );
        names.dedup();
        for (database, table) in names {
            let found = match self.rows().object(database, table).await? {
                None => self.rows().object(database, "").await?,
                found => found,
            };
            found
                .filter(|row| self.view.unveiled().graph.is_live(row.entity))
                .map_or(Ok(()), |row| check(row.entity))?;
        }
        Ok(())
    }

    async fn check_may_lock(&self, request: &LockRequest) -> Result<()> {
        self.check_each_object(request, |entity| self.view.may_ingest(Action::Edit, entity)).await
    }

    /// Returns at once. One that must wait is asked for again with [`Engine::check_lock`].
    pub async fn lock(&self, mut request: LockRequest) -> Result<Lock> {
        if request.components.len() > COMPONENTS {
            return Err(Fault::over_limit(
                say!("the number of things in one lock"),
                request.components.len(),
                COMPONENTS,
            )
            .into());
        }
        for one in &mut request.components {
            if !(SHARED_READ..=EXCLUSIVE_WRITE).contains(&one.lock_type) {
                return Err(refusal(ErrorCode::InvalidRequest, say!("{} is not a type of lock", one.lock_type)));
            }
            one.db_name = one.db_name.to_lowercase();
            one.table_name = one.table_name.as_ref().map(|name| name.to_lowercase()).filter(|name| !name.is_empty());
        }
        // Iceberg finds a lock whose reply was lost by its agent, and fails on one that has none.
        request.agent.get_or_insert_with(|| "Unknown".into());
        let object = to_json(&request);
        check_size(&object)?;
        self.check_may_lock(&request).await?;

        let leases = self.leases(1).await?;
        let (id, transaction, beat_at) = (leases.last_id, request.transaction, now());
        if transaction != 0 {
            leases.check_open(transaction)?;
        }
        leases.change.rows().put_leases(&[LeaseRow { id, transaction, is_aborted: false, beat_at, object }]).await?;
        leases.renew(id, transaction).await?;
        leases.change.commit().await?;
        Ok(Lock { id, is_acquired: is_free(&request, &locks_among(&leases.all)?), beat_at, request })
    }

    /// It counts as a heartbeat.
    pub async fn check_lock(&self, id: i64) -> Result<Lock> {
        let leases = self.leases(0).await?;
        leases.renew(id, leases.lock(id).ok_or_else(|| no_lock(id))?.transaction).await?;
        leases.change.commit().await?;
        let mut locks = locks_among(&leases.all)?;
        locks.retain(|lock| lock.id <= id);
        let own = locks.pop().ok_or_else(|| no_lock(id))?;
        let lock = Lock { is_acquired: is_free(&own.request, &locks), beat_at: now(), ..own };
        self.check_may_lock(&lock.request).await?;
        Ok(lock)
    }

    /// One who may not lock a thing may not take another's lock off it.
    async fn check_may_end(&self, id: i64) -> Result<()> {
        let mut leases = self.rows().leases().await?;
        leases.retain(|lease| id == lease.id || id == lease.transaction);
        for lock in locks_among(&leases)? {
            self.check_may_lock(&lock.request).await?;
        }
        Ok(())
    }

    /// One that is not there is released already.
    pub async fn unlock(&self, id: i64) -> Result<()> {
        self.check_may_end(id).await?;
        let leases = self.leases(0).await?;
        match leases.lock(id).map(|lock| lock.transaction) {
            None => return Ok(()),
            Some(0) => leases.change.rows().end_lease(id).await?,
            Some(transaction) => {
                let message = say!("the lock {id} belongs to the transaction {transaction}; commit or abort that");
                return Err(Fault::new(ErrorCode::WrongStatus, message).under(LEASE_OF_LOCK).into());
            }
        }
        leases.change.commit().await
    }

    /// Oldest first, without those on anything that is hidden.
    pub async fn locks(&self) -> Result<Vec<Lock>> {
        let mut leases = self.rows().leases().await?;
        leases.retain(|lease| lease.beat_at >= self.lapsed_before());
        let mut locks = locks_among(&leases)?;
        for place in 0..locks.len() {
            locks[place].is_acquired = is_free(&locks[place].request, &locks[..place]);
        }
        if self.view.hidden().is_empty() {
            return Ok(locks);
        }
        let mut visible = Vec::new();
        for lock in locks {
            match self.check_each_object(&lock.request, |entity| self.view.may_on(Action::See, entity)).await {
                Err(error) if error.is(ErrorCode::Forbidden) => {}
                checked => visible.push(checked.map(|()| lock)?),
            }
        }
        Ok(visible)
    }

    pub async fn open_transactions(&self, count: usize) -> Result<Vec<i64>> {
        if count > OPENED_AT_ONCE {
            return Err(Fault::over_limit(say!("the number of transactions"), count, OPENED_AT_ONCE).into());
        }
        let leases = self.leases(count).await?;
        let ids = Vec::from_iter(leases.last_id - count as i64 + 1..=leases.last_id);
        let new = Vec::from_iter(ids.iter().map(|&id| LeaseRow {
            id,
            transaction: id,
            is_aborted: false,
            beat_at: now(),
            object: String::new(),
        }));
        leases.change.rows().put_leases(&new).await?;
        leases.change.commit().await.map(|()| ids)
    }

    pub async fn renew_transaction(&self, id: i64) -> Result<()> {
        let leases = self.leases(0).await?;
        leases.check_open(id)?;
        leases.renew(id, id).await?;
        leases.change.commit().await
    }

    /// Releases its locks.
    pub async fn commit_transaction(&self, id: i64) -> Result<()> {
        self.check_may_end(id).await?;
        let leases = self.leases(0).await?;
        leases.check_open(id)?;
        leases.change.rows().end_lease(id).await?;
        leases.change.commit().await
    }

    /// Releases its locks. It is remembered as aborted until it would have lapsed.
    pub async fn abort_transaction(&self, id: i64) -> Result<()> {
        self.check_may_end(id).await?;
        let leases = self.leases(0).await?;
        let aborted = LeaseRow { is_aborted: true, ..leases.transaction(id)?.clone() };
        leases.change.rows().end_lease(id).await?;
        leases.change.rows().put_leases(&[aborted]).await?;
        leases.change.commit().await
    }
}
