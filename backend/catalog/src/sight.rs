//! What callers may see and do at one position. It is worked out once for all who are alike.

use std::sync::Arc;
use std::time::Duration;

use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::HIVE_DB;
use gazetteer_model::{Caller, EntityKey, EntityRef, Origin, Reach, Result, TenantId, now};
use gazetteer_policy::{Access, Profile};
use gazetteer_store::{Rows, Store};
use moka::policy::EvictionPolicy;
use moka::sync::Cache;
use roaring::RoaringBitmap;
use tokio::sync::OnceCell;

use crate::lookup::Known;
use crate::off_thread;

const KEPT: u64 = 64;
const KEPT_FOR: Duration = Duration::from_secs(60);
/// One user's reads of one entity within this time are logged once.
const READS_JOINED: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub(crate) struct Sight {
    pub access: Arc<Access>,
    /// Without what is hidden.
    pub snapshot: Arc<Snapshot>,
    pub whole: Arc<Snapshot>,
}

type Place = (Arc<Snapshot>, OnceCell<Sight>);

pub(crate) struct Sights {
    /// By the snapshot's address, which the value keeps from being used again. A position would not do: one that was
    /// planned and not committed is given twice.
    kept: Cache<(Profile, usize), Arc<Place>>,
    pub logged_reads: Cache<(String, EntityKey), ()>,
}

impl Default for Sights {
    fn default() -> Self {
        Self {
            kept: Cache::builder()
                .max_capacity(KEPT)
                .eviction_policy(EvictionPolicy::lru())
                .time_to_idle(KEPT_FOR)
                .build(),
            logged_reads: Cache::builder().max_capacity(100_000).time_to_live(READS_JOINED).build(),
        }
    }
}

impl Sight {
    pub fn new(access: Arc<Access>, whole: Arc<Snapshot>) -> Self {
        let snapshot = if access.hidden.is_empty() { whole.clone() } else { Arc::new(whole.without(&access.hidden)) };
        Self { access, snapshot, whole }
    }

    /// For a profile that needs no entity looked at.
    pub fn plain(profile: Profile, whole: Arc<Snapshot>) -> Self {
        Self::new(Arc::new(Access::new(profile, &whole, None, now())), whole)
    }
}

/// The containers of a reach.
pub(crate) async fn roots_of(
    known: &mut Known,
    rows: &Rows<'_>,
    snapshot: &Snapshot,
    reach: Option<&Reach>,
) -> Result<Option<RoaringBitmap>> {
    let Some(Reach { containers, sources }) = reach else { return Ok(None) };
    let systems = sources.iter().flat_map(|source| EntityRef::system_of(source));
    let references = Vec::from_iter(containers.iter().copied().map(EntityRef::Id).chain(systems));
    known.read(rows, &snapshot.types, &references).await?;
    let found = references.iter().filter_map(|reference| known.find(snapshot, reference).ok()?);
    let mut roots = RoaringBitmap::from_iter(found.map(|key| key.0));
    if !sources.is_empty() {
        // What a crawl shares with a hook lies in no system.
        let crawls = Vec::from_iter(sources.iter().map(|source| Origin::crawl(source)));
        let databases = Vec::from_iter(snapshot.live_instances(HIVE_DB).iter().map(EntityKey));
        let mut databases = rows.entities(&databases).await?;
        databases.retain(|database| crawls.iter().any(|crawl| database.provenance.is_stated_by(crawl)));
        roots.extend(databases.iter().map(|database| database.key.0));
    }
    Ok(Some(roots))
}

impl Sights {
    pub async fn of(&self, store: &Store, id: TenantId, caller: &Caller, whole: Arc<Snapshot>) -> Result<Sight> {
        let profile = Profile::of(caller, &whole);
        if profile.is_plain() {
            return Ok(Sight::plain(profile, whole));
        }
        let key = (profile, Arc::as_ptr(&whole) as usize);
        loop {
            let place = self.kept.get_with_by_ref(&key, || Arc::new((whole.clone(), OnceCell::new())));
            let work_out = async || {
                let (profile, whole) = (key.0.clone(), whole.clone());
                let roots =
                    roots_of(&mut Known::default(), &store.rows(id, whole.position), &whole, profile.reach.as_ref())
                        .await?;
                off_thread(move || Ok(Sight::new(Arc::new(Access::new(profile, &whole, roots.as_ref(), now())), whole)))
                    .await
            };
            let asked_at = now();
            let sight = place.1.get_or_try_init(work_out).await?;
            if asked_at < sight.access.good_until {
                return Ok(sight.clone());
            }
            self.kept.invalidate(&key);
        }
    }
}
