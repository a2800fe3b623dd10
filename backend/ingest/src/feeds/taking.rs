//! From messages to facts, from facts to the catalog, and then the runs and checks.

use std::collections::{HashMap, HashSet};

use gazetteer_activity::{FeedNews, SubjectRow};
use gazetteer_catalog::View;
use gazetteer_formats::feed::{Facts, Message, News, Recall, Statement};
use gazetteer_model::{Action, EntityKey, Error, Fault, Origin, Result};

use super::places::Places;
use super::{queries, writes};
use crate::jobs::Job;
use crate::sql::{BATCH_WRITES, derive_column_lineage, parsing};

/// Which of the subjects that messages speak of are written to the catalog.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    /// So that a file's report counts them.
    All,
    /// Most events only repeat what is known of their job, and then cost no more than their run.
    News,
}

#[derive(Default)]
struct Memory {
    news: News,
    entities: HashMap<String, EntityKey>,
    asked: HashSet<String>,
}

impl Memory {
    fn is_gone(&self, subject: &str) -> bool {
        self.news.facts.get(subject).is_some_and(Facts::is_gone)
    }
}

impl Job {
    async fn recall(&self, memory: &mut Memory, mut subjects: Vec<String>) -> Result<()> {
        subjects.retain(|subject| !memory.asked.contains(subject) && memory.asked.insert(subject.clone()));
        for (subject, row) in self.activity.feed_subjects(self.tenant.id(), subjects).await? {
            let facts =
                serde_json::from_str(&row.facts).map_err(|cause| Error::failed("reading a stored row", cause))?;
            memory.entities.extend(row.entity.map(|entity| (subject.clone(), entity)));
            memory.news.facts.insert(subject, facts);
        }
        Ok(())
    }

    /// The facts are saved after the catalog has them, so that messages which are sent again mend a stop between the two.
    pub(super) async fn take_messages<M: Message>(
        &self,
        messages: &[&M],
        extent: Extent,
        check: impl FnOnce(&News) -> Result<(), Fault>,
    ) -> Result<()> {
        if messages.is_empty() {
            return Ok(());
        }
        let (view, mut memory) = (self.tenant.view(&self.caller).await?, Memory::default());
        view.may(Action::Ingest)?;
        self.recall(&mut memory, messages.iter().flat_map(|message| message.subjects()).collect()).await?;
        check(&memory.news)?;
        messages.iter().for_each(|message| message.tell(&mut memory.news));
        let News { runs, reads, writes, checks, .. } = &memory.news;
        let active = runs
            .iter()
            .map(|one| &one.0)
            .chain(checks.iter().map(|one| &one.0))
            .chain(reads.iter().chain(writes).map(|one| &one.0));
        let active = Vec::from_iter(active.cloned());
        self.recall(&mut memory, active.clone()).await?;
        // What skips the catalog must not skip its policies.
        let only_read = HashSet::<&String>::from_iter(memory.news.reads.iter().map(|one| &one.0));
        let News { runs, writes, checks, changed, .. } = &memory.news;
        let touched = runs
            .iter()
            .map(|one| &one.0)
            .chain(checks.iter().map(|one| &one.0))
            .chain(writes.iter().map(|one| &one.0))
            .chain(memory.news.outputs.values().flatten());
        for entity in touched
            .chain(changed.iter().filter(|subject| !only_read.contains(subject)))
            .filter_map(|subject| memory.entities.get(subject))
        {
            if view.unveiled().graph.is_live(*entity) {
                view.may_on(Action::Ingest, *entity)?;
            }
        }
        let is_due = |subject: &&String| {
            let stands = memory.entities.get(*subject).is_some_and(|entity| view.snapshot().graph.is_live(*entity));
            extent == Extent::All || memory.news.changed.contains(*subject) || stands == memory.is_gone(subject)
        };
        let statements = Vec::from_iter(
            memory
                .news
                .told
                .iter()
                .filter(is_due)
                .filter_map(|subject| M::statement(subject, &memory.news.facts[subject])),
        );
        if !statements.is_empty() {
            self.state(&view, &mut memory, statements, &Origin::Source(M::SOURCE.into())).await?;
        }
        if self.options.dry_run { Ok(()) } else { self.record(memory, M::SOURCE).await }
    }

    async fn state(
        &self,
        view: &View,
        memory: &mut Memory,
        mut statements: Vec<Statement>,
        origin: &Origin,
    ) -> Result<()> {
        if statements.iter().any(queries::has_query) {
            let warnings;
            (statements, warnings) = parsing(move || Ok(queries::analysed(statements))).await?;
            self.progress.send_modify(|report| warnings.into_iter().for_each(|warning| report.warn(warning)));
        }
        let named = statements.iter().flat_map(|statement| statement.names().chain(&statement.former_name));
        let recalled = Vec::from_iter(
            named
                .filter(|name| name.kind.lies_in_a_system() || name.recall != Recall::Never)
                .map(|name| name.subject.clone()),
        );
        self.recall(memory, recalled).await?;
        let gone = HashSet::from_iter(
            memory.news.facts.iter().filter(|(_, facts)| facts.is_gone()).map(|(subject, _)| subject.clone()),
        );
        let places = Places::find(self, view, &statements, &memory.entities, gone).await?;
        let plan = writes::plan(view, &places, &statements, origin).await?;
        if self.options.dry_run || plan.steps(BATCH_WRITES).nth(1).is_some() {
            self.apply(plan.steps(BATCH_WRITES), origin, true).await?;
        }
        if self.options.dry_run {
            return Ok(());
        }
        self.begin_writing()?;
        let applied = self.apply(plan.steps(BATCH_WRITES), origin, false).await;
        self.tenant.settle().await?;
        let applied = applied?;
        for (subject, entity) in places.entities(&applied) {
            if memory.entities.get(subject) != entity.as_ref() && memory.asked.contains(subject) {
                memory.entities.remove(subject);
                memory.entities.extend(entity.map(|entity| (subject.clone(), entity)));
                memory.news.dirty.insert(subject.clone());
            }
        }
        if !statements.iter().any(queries::has_query) {
            let warnings = derive_column_lineage(&self.tenant, &self.caller, self.author(), &applied.written).await?;
            self.progress.send_modify(|report| warnings.into_iter().for_each(|warning| report.warn(warning)));
        }
        Ok(())
    }

    async fn record(&self, Memory { mut news, entities, .. }: Memory, source: &'static str) -> Result<()> {
        fn keyed<T>(entities: &HashMap<String, EntityKey>, all: Vec<(String, T)>) -> Vec<(EntityKey, T)> {
            all.into_iter().filter_map(|(subject, one)| Some((*entities.get(&subject)?, one))).collect()
        }
        let row = |subject: String| {
            let facts =
                serde_json::to_string(&news.facts.remove(&subject).unwrap_or_default()).expect("it has only text keys");
            let row = SubjectRow { entity: entities.get(&subject).copied(), source: source.into(), facts };
            (subject, row)
        };
        for (_, run) in &mut news.runs {
            run.outputs
                .extend(news.outputs.get(&run.id).into_iter().flatten().filter_map(|subject| entities.get(subject)));
        }
        let mut feed = FeedNews {
            uses: HashMap::new(),
            subjects: news.dirty.into_iter().map(row).collect(),
            runs: keyed(&entities, news.runs),
            checks: keyed(&entities, news.checks),
            all_checks_of: news.all_checks_of.iter().filter_map(|subject| entities.get(subject)).copied().collect(),
            source,
        };
        let uses = &mut feed.uses;
        for (entity, at) in keyed(&entities, news.reads) {
            let known = uses.entry(entity).or_default();
            known.read_at = known.read_at.max(Some(at));
        }
        for (entity, at) in keyed(&entities, news.writes) {
            let known = uses.entry(entity).or_default();
            known.written_at = known.written_at.max(Some(at));
        }
        self.activity.record_feed(self.tenant.id(), feed).await
    }
}
