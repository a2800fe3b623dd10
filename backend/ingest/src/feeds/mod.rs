//! Takes in what dbt, OpenLineage and DataHub emit, from files and as it comes.

mod columns;
mod finder;
mod foreign;
mod kinds;
mod places;
mod queries;
mod systems;
mod taking;
mod writes;

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

pub use foreign::ForeignAspect;
use gazetteer_activity::Activity;
use gazetteer_catalog::Tenant;
use gazetteer_formats::dbt::Artifact;
use gazetteer_formats::feed::{FeedFile, Message};
use gazetteer_model::{Caller, Error, ErrorCode, Language, Purpose, Result, TenantId};
use tokio::sync::{oneshot, watch};

use self::taking::Extent;
use crate::jobs::Job;
use crate::{Options, Report};

/// The requests that share a commit hold about this many messages at most.
const MESSAGES_AT_ONCE: usize = 1_000;

struct Waiting {
    caller: Caller,
    language: Language,
    /// A list of one kind of message.
    messages: Box<dyn Any + Send>,
    reply: oneshot::Sender<Result<()>>,
}

/// Facts are read, changed and written back, so a catalog takes one lot of messages at a time.
#[derive(Default)]
struct Line {
    turn: Arc<tokio::sync::Mutex<()>>,
    waiting: Mutex<Vec<Waiting>>,
}

type Request<M> = (Vec<M>, oneshot::Sender<Result<()>>);

impl Line {
    /// The first request of that kind, and those that are from the same sender.
    fn next<M: Message>(&self) -> Option<(Caller, Language, Vec<Request<M>>)> {
        let mut waiting = self.waiting.lock().expect("nothing panics with it");
        let first = waiting.iter().find(|one| one.messages.is::<Vec<M>>())?;
        let (caller, language, mut count) = (first.caller.clone(), first.language, 0);
        let fits = |one: &mut Waiting| {
            let own = one
                .messages
                .downcast_ref::<Vec<M>>()
                .filter(|_| count < MESSAGES_AT_ONCE && one.caller == caller && one.language == language);
            own.inspect(|messages| count += messages.len()).is_some()
        };
        let requests =
            waiting.extract_if(.., fits).filter_map(|one| Some((*one.messages.downcast().ok()?, one.reply))).collect();
        Some((caller, language, requests))
    }
}

#[derive(Clone)]
pub struct Feeds {
    activity: Activity,
    lines: Arc<Mutex<HashMap<TenantId, Weak<Line>>>>,
}

impl Feeds {
    pub fn new(activity: Activity) -> Self {
        Self { activity, lines: Arc::default() }
    }

    fn line(&self, tenant: TenantId) -> Arc<Line> {
        let mut lines = self.lines.lock().expect("nothing panics with it");
        lines.retain(|_, line| line.strong_count() > 0);
        let line = lines.get(&tenant).and_then(Weak::upgrade).unwrap_or_default();
        lines.insert(tenant, Arc::downgrade(&line));
        line
    }

    /// While the answer is held, no server takes messages for the catalog.
    pub async fn turn(&self, tenant: TenantId) -> Result<impl Send + use<>> {
        let line = self.line(tenant);
        Ok((line.turn.clone().lock_owned().await, self.activity.feed_turn(tenant).await?, line))
    }

    /// Durable on return. Requests that wait together share a commit, and hanging up does not stop it.
    pub async fn take<M: Message>(&self, tenant: Arc<Tenant>, caller: &Caller, messages: Vec<M>) -> Result<()> {
        let (line, activity, (reply, answer)) = (self.line(tenant.id()), self.activity.clone(), oneshot::channel());
        let own = Waiting {
            caller: caller.with_purpose(Purpose::Ingest),
            language: Language::current(),
            messages: Box::new(messages),
            reply,
        };
        line.waiting.lock().expect("nothing panics with it").push(own);
        tokio::spawn(async move {
            let _turn = line.turn.lock().await;
            let Some((caller, language, requests)) = line.next::<M>() else { return };
            let progress = watch::Sender::new(Report::default());
            let job =
                Job { tenant, activity, caller, file_name: M::SOURCE.into(), options: Options::default(), progress };
            language.speak(job.take_requests(requests)).await;
        });
        answer.await.unwrap_or_else(|cause| Err(Error::failed("taking the messages", cause)))
    }
}

impl Job {
    async fn take_requests<M: Message>(&self, requests: Vec<Request<M>>) {
        let _turn = match self.activity.feed_turn(self.tenant.id()).await {
            Ok(turn) => turn,
            Err(error) => return requests.into_iter().for_each(|(_, reply)| drop(reply.send(Err(error.clone())))),
        };
        let all = Vec::from_iter(requests.iter().flat_map(|(messages, _)| messages));
        let together = self.take_messages(&all, Extent::News, |_| Ok(())).await;
        // A refusal may be for one request's sake, and must not fall on the others.
        let is_one_to_blame = requests.len() > 1
            && together
                .as_ref()
                .is_err_and(|error| !matches!(error, Error::Failed { .. }) && !error.is(ErrorCode::Unavailable));
        for (messages, reply) in requests {
            let outcome = match is_one_to_blame {
                true => self.take_messages(&Vec::from_iter(&messages), Extent::News, |_| Ok(())).await,
                false => together.clone(),
            };
            drop(reply.send(outcome));
        }
    }

    pub(crate) async fn take_feed_file(&self, feeds: &Feeds, file: FeedFile) -> Result<()> {
        let FeedFile { artifacts, events, proposals, refused } = file;
        self.progress
            .send_modify(|report| refused.into_iter().for_each(|(place, fault)| report.reject(&place, [fault])));
        self.check_valid(gazetteer_model::say!("records"))?;
        let _turn = feeds.turn(self.tenant.id()).await?;
        self.take_messages(&Vec::from_iter(&artifacts), Extent::All, |news| {
            Artifact::check_follows_a_manifest(&artifacts, news)
        })
        .await?;
        self.take_messages(&Vec::from_iter(&events), Extent::All, |_| Ok(())).await?;
        self.take_messages(&Vec::from_iter(&proposals), Extent::All, |_| Ok(())).await
    }
}
