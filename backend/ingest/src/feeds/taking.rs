//! From messages to facts, from facts to the catalog, and then the runs and checks.

use std::collections::{HashMap, HashSet};

use gazetteer_activity::{FeedNews, SubjectRow};
use gazetteer_catalog::View;
use gazetteer_formats::feed::{Facts, Fate, Message, News, Recall, Statement};
use gazetteer_model::{Action, Batch, EntityKey, EntityRef, Error, Fault, Merge, Operation, Origin, Result};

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
    fn learn(&mut self, row: SubjectRow) -> Result<()> {
        let facts = serde_json::from_str(&row.facts).map_err(|cause| Error::failed("reading a stored row", cause))?;
        self.entities.extend(row.entity.map(|entity| (row.name.clone(), entity)));
        self.news.facts.insert(row.name, facts);
        Ok(())
    }
    fn is_gone(&self, subject: &str) -> bool {
        self.news.facts.get(subject).is_some_and(Facts::is_gone)
    }
}

impl Job {
    async fn recall(&self, memory: &mut Memory, mut subjects: Vec<String>) -> Result<()> {
        subjects.retain(|subject| !memory.asked.contains(subject) && memory.asked.insert(subject.clone()));
        self.activity.feed_subjects(self.tenant.id(), subjects).await?.into_iter().try_for_each(|row| memory.learn(row))
    }

    /// An entity shows what one origin says of it as a whole. So with one of its subjects, all the others are stated again.
    async fn other_subjects<M: Message>(
        &self,
        memory: &mut Memory,
        places: &Places,
        statements: &[Statement],
    ) -> Result<Vec<Statement>> {
        let lasting = statements.iter().filter(|one| one.fate != Fate::Dropped);
        let entities = Vec::from_iter(lasting.filter_map(|one| places.spots[places.of(&one.name)?].placed.key));
        let stated = HashSet::<&String>::from_iter(
            statements.iter().flat_map(|one| [&one.name].into_iter().chain(&one.other_names)).map(|name| &name.subject),
        );
        let mut others = Vec::new();
        for row in self.activity.feed_subjects_of(self.tenant.id(), &entities).await? {
            let subject = row.name.clone();
            let is_outdated = memory.news.complete.iter().any(|start| subject.starts_with(start));
            if row.source != M::SOURCE || stated.contains(&subject) || is_outdated {
                continue;
            }
            if memory.asked.insert(subject.clone()) {
                memory.learn(row)?;
            }
            let facts = memory.news.facts.get(&subject).filter(|facts| !facts.is_empty() && !facts.is_gone());
            if let Some(mut other) = facts.and_then(|facts| M::statement(&subject, facts)) {
                // Its query cannot be read without those that it builds on, and its job is its own.
                other.lineage.take_if(|lineage| lineage.is_its_query);
                other.name.recall = if other.name.recall == Recall::Never { Recall::Facts } else { other.name.recall };
                others.push(other);
            }
        }
        Ok(others)
    }

    async fn places(&self, view: &View, memory: &mut Memory, statements: &[Statement]) -> Result<Places> {
        let named = statements.iter().flat_map(|statement| statement.names().chain(&statement.former_name));
        let kept = named.filter(|name| name.kind.lies_in_a_system() || name.recall != Recall::Never);
        let subjects = Vec::from_iter(kept.map(|name| name.subject.clone()));
        self.recall(memory, subjects).await?;
        let gone = HashSet::from_iter(
            memory.news.facts.iter().filter(|(_, facts)| facts.is_gone()).map(|(subject, _)| subject.clone()),
        );
        Places::find(self, view, statements, &memory.entities, gone).await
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
        let active = Vec::from_iter(active.chain(&memory.news.all_checks_of).cloned());
        self.recall(&mut memory, active).await?;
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
            self.state::<M>(&view, &mut memory, statements).await?;
        }
        if self.options.dry_run { Ok(()) } else { self.record(memory, M::SOURCE).await }
    }

    async fn state<M: Message>(&self, view: &View, memory: &mut Memory, mut statements: Vec<Statement>) -> Result<()> {
        let origin = &Origin::Source(M::SOURCE.into());
        if statements.iter().any(queries::has_query) {
            let warnings;
            (statements, warnings) = parsing(move || Ok(queries::analysed(statements))).await?;
            self.warn(warnings);
        }
        let mut places = self.places(view, memory, &statements).await?;
        let mut view = view.clone();
        if !self.options.dry_run && !places.folders.is_empty() {
            self.join_folders(memory, &places, origin).await?;
            view = self.tenant.view(&self.caller).await?;
            places = self.places(&view, memory, &statements).await?;
        }
        let view = &view;
        let others = self.other_subjects::<M>(memory, &places, &statements).await?;
        if !others.is_empty() {
            statements.extend(others);
            places = self.places(view, memory, &statements).await?;
        }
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
            self.warn(warnings);
        }
        Ok(())
    }

    async fn join_folders(&self, memory: &mut Memory, places: &Places, origin: &Origin) -> Result<()> {
        for (&folder, &table) in &places.folders {
            let merge = Merge { duplicate: EntityRef::Key(folder).into(), original: EntityRef::Key(table).into() };
            let batch = Batch::new(self.author(), origin.clone(), vec![Operation::Merge(merge)]);
            match self.tenant.commit(&self.caller, batch).await {
                Ok(_) => memory.entities.values_mut().filter(|key| **key == folder).for_each(|key| *key = table),
                // They stay two assets, as when the folder is crawled.
                Err(Error::Refused(_)) => {}
                Err(error) => return Err(error),
            }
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
            SubjectRow { entity: entities.get(&subject).copied(), source: source.into(), name: subject, facts }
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
            complete: news.complete,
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
