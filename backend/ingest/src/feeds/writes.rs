//! The writes that make the catalog show what is stated.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use gazetteer_catalog::View;
use gazetteer_formats::feed::{Fate, Kind, Lineage, Marks, Name, Statement};
use gazetteer_model::types::well_known::{OUTPUTS, SQL_COLUMN_JOB, TRANSFORMATION};
use gazetteer_model::types::{Category, Type};
use gazetteer_model::{
    Aspect, AspectWrite, EndMode, EndWrite, Entity, EntityKey, EntityRef, EntityWrite, Origin, Rename, Result,
    TagWrite, Values, limits,
};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::columns::Columns;
use super::places::{Places, Spot};
use crate::plan::{Group, Placed, Plan};
use crate::sql::held::rows;

struct Writer<'a> {
    view: &'a View,
    places: &'a Places,
    /// By spot. Several subjects may be one entity.
    stated: BTreeMap<usize, Vec<&'a Statement>>,
    columns: HashMap<usize, Columns<'a>>,
    deleted: BTreeSet<usize>,
    /// The catalog's classifications, by their names in lower case.
    tags: HashMap<String, &'a Type>,
}

/// A source that withdraws a thing does not speak for others that know it.
fn is_only_from(entity: &Entity, origin: &Origin) -> bool {
    entity.provenance.origins().all(|own| own == origin || *own == Origin::People)
}

pub(super) async fn plan(view: &View, places: &Places, statements: &[Statement], origin: &Origin) -> Result<Plan> {
    let (snapshot, mut plan) = (view.snapshot(), Plan::default());
    let tags = snapshot
        .types
        .iter()
        .filter(|one| one.definition.category == Category::Classification)
        .map(|one| (one.name().to_lowercase(), one));
    let mut writer = Writer {
        view,
        places,
        stated: BTreeMap::new(),
        columns: HashMap::new(),
        deleted: BTreeSet::new(),
        tags: tags.collect(),
    };
    for (spot, statement) in statements.iter().filter_map(|one| Some((places.of(&one.name)?, one))) {
        let entity = places.spots[spot].entity.as_ref().filter(|_| statement.name.kind != Kind::Pipeline);
        match statement.fate {
            Fate::Stands => writer.stated.entry(spot).or_default().push(statement),
            Fate::Withdrawn if entity.is_some_and(|entity| !is_only_from(entity, origin)) => {}
            Fate::Dropped | Fate::Withdrawn => writer.deleted.extend(entity.map(|_| spot)),
        }
    }
    writer.deleted.retain(|spot| !writer.stated.contains_key(spot));
    plan.deletes.extend(writer.deleted.iter().filter_map(|spot| places.spots[*spot].placed.key));
    plan.renames.extend(places.spots.iter().filter_map(|spot| {
        Some(Rename {
            subject: EntityRef::Key(spot.placed.key?).into(),
            name: Some(spot.new_name.clone()?),
            qualified_name: None,
        })
    }));
    writer.read_columns().await?;
    let filling = writer.stated.keys().flat_map(|spot| writer.transformations(&places.spots[*spot]));
    let (jobs, idle) = writer.jobs(&rows(view, Vec::from_iter(filling)).await?);
    for job in view.find_each(&idle).await? {
        plan.deletes.extend(job?.map(|job| job.key));
    }
    plan.groups = writer.things();
    plan.groups.extend(jobs);
    Ok(plan)
}

impl<'a> Writer<'a> {
    fn spot(&self, name: &Name) -> Option<usize> {
        self.places.of(name).filter(|spot| !self.deleted.contains(spot))
    }

    fn type_of(&self, placed: &Placed) -> &'a Type {
        self.view.snapshot().types.by_name(&placed.type_name).expect("it is built in, or an entity has it")
    }

    async fn read_columns(&mut self) -> Result<()> {
        let flows = self.stated.values().flatten().flat_map(|one| &one.lineage).flat_map(|lineage| &lineage.columns);
        let referred = flows
            .flat_map(|flow| flow.direct.iter().chain(&flow.indirect).chain([&flow.output]))
            .filter_map(|(name, _)| self.spot(name));
        let described =
            self.stated.iter().filter(|(_, all)| all.iter().any(|one| !one.columns.is_empty())).map(|(spot, _)| *spot);
        let tables = Vec::from_iter(
            BTreeSet::from_iter(referred.chain(described))
                .into_iter()
                .map(|spot| (spot, &self.places.spots[spot].placed)),
        );
        let keys = Vec::from_iter(
            tables.iter().filter_map(|(_, table)| table.key).flat_map(|table| self.view.snapshot().all_columns(table)),
        );
        let rows = rows(self.view, keys).await?;
        for (spot, table) in tables {
            let mut columns = Columns::new(self.view, table, &rows);
            // One that has them all gives their order.
            let mut stated = self.stated.get(&spot).cloned().unwrap_or_default();
            stated.sort_by_key(|one| !one.has_all_columns);
            columns.is_whole = stated.iter().any(|one| one.has_all_columns);
            stated.iter().flat_map(|one| &one.columns).for_each(|column| columns.state(column));
            self.columns.insert(spot, columns);
        }
        Ok(())
    }

    /// A tag is the catalog's classification of that name if it can go on as it is, and otherwise a label.
    fn marked(&self, mut write: EntityWrite, placed: &Placed, marks: &[&Marks]) -> EntityWrite {
        let (snapshot, of_type) = (self.view.snapshot(), self.type_of(placed));
        let descriptions = marks.iter().filter_map(|marks| marks.description.as_ref());
        write.description = descriptions
            .min_by_key(|text| text.is_empty())
            .filter(|_| !of_type.presentation.description.is_empty())
            .cloned();
        if marks.iter().all(|marks| marks.tags.is_none()) {
            return write;
        }
        let mut labels = Values::new();
        for name in BTreeSet::from_iter(marks.iter().flat_map(|marks| marks.tags.iter().flatten())) {
            let fits = |tag: &&&Type| {
                tag.definition.entity_types.is_empty()
                    && gazetteer_model::value::missing(tag, &Values::new()).next().is_none()
            };
            match self.tags.get(&name.to_lowercase()).filter(fits) {
                Some(tag) => write.tags.push(TagWrite { type_name: tag.name().to_owned(), ..TagWrite::default() }),
                None => drop(labels.insert(
                    name.trim().replace(char::is_control, " ").chars().take(limits::NAME_LENGTH).collect(),
                    true.into(),
                )),
            }
        }
        let had = placed
            .key
            .into_iter()
            .flat_map(|key| snapshot.graph.tags().direct().keys_holding(key))
            .map(|tag| snapshot.types[*tag].name());
        write.untags =
            had.filter(|name| !write.tags.iter().any(|tag| tag.type_name == *name)).map(str::to_owned).collect();
        write.aspects.push(AspectWrite::replace(Aspect::LABELS, labels));
        write
    }

    fn links(&self, placed: &Placed, marks: &[&Marks]) -> Vec<EndWrite> {
        let (types, of_type, mut ends) =
            (&self.view.snapshot().types, self.type_of(placed), IndexMap::<&str, IndexSet<usize>>::new());
        for (end, names) in marks.iter().flat_map(|marks| &marks.links) {
            ends.entry(end).or_default().extend(names.iter().filter_map(|name| self.spot(name)));
        }
        let end = |(name, spots): (&str, IndexSet<usize>)| {
            let room = if types.is_many(of_type.ends.get(name)?) { usize::MAX } else { 1 };
            let targets = spots
                .into_iter()
                .map(|spot| self.places.spots[spot].placed.reference())
                .filter(|far| *far != placed.reference());
            Some(EndWrite::new(name, EndMode::Replace, targets.take(room)))
        };
        ends.into_iter().filter_map(end).collect()
    }

    fn thing(&self, place: usize, spot: &Spot) -> Group {
        let (stated, of_type) = (self.stated.get(&place).map_or(&[][..], Vec::as_slice), self.type_of(&spot.placed));
        let mut values = spot.values.clone();
        let code = stated
            .iter()
            .filter(|one| one.name.kind == Kind::Job)
            .filter_map(|one| Some(("code", json!(one.lineage.as_ref()?.code))));
        for (name, value) in stated
            .iter()
            .rev()
            .flat_map(|one| &one.values)
            .map(|(name, value)| (name.as_str(), value.clone()))
            .chain(code)
        {
            // Hive has words of its own for these.
            let is_ours =
                of_type.attributes.contains_key(name) && of_type.definition.service.as_deref() != Some("hive");
            if is_ours && (!value.is_null() || values.get(name).is_none()) {
                values[name] =
                    if name == "name" && stated[0].name.kind == Kind::Term { spot.name.as_str().into() } else { value };
            }
        }
        let name = values["name"].as_str().unwrap_or(&spot.name).to_owned();
        let is_only_known =
            stated.is_empty() && spot.placed.key.is_some() && spot.aliases.is_empty() && values == json!({});
        let shell = stated.is_empty() && (spot.is_named || spot.placed.key.is_some());
        let mut write = EntityWrite { shell, aliases: spot.aliases.clone(), ..spot.placed.write(&name, values) };
        write.ends.extend(
            spot.outer.map(|(end, outer)| {
                EndWrite::new(end, EndMode::Replace, [self.places.spots[outer].placed.reference()])
            }),
        );
        write = self.marked(write, &spot.placed, &Vec::from_iter(stated.iter().map(|one| &one.marks)));
        if let Some(note) = stated.iter().filter_map(|one| one.deprecation.as_ref()).max() {
            let values = note
                .iter()
                .flat_map(|note| [("state", "DEPRECATED"), ("note", note.as_str())])
                .filter(|(_, text)| !text.is_empty());
            write.aspects.push(AspectWrite::replace(
                Aspect::LIFECYCLE,
                values.map(|(name, text)| (name.to_owned(), Value::from(text))).collect(),
            ));
        }
        let mut group = Group::new();
        if let Some(columns) = self.columns.get(&place) {
            write = columns.write(write, |write, placed, marks| self.marked(write, placed, marks), &mut group);
        }
        group.extend((!is_only_known || !group.is_empty()).then(|| (spot.placed.clone(), write)));
        group
    }

    /// Links come after all the things, since they may lead to any.
    fn things(&self) -> Vec<Group> {
        let (mut groups, mut glossary, mut links) = (Vec::new(), Group::new(), Vec::new());
        for (place, spot) in self.places.spots.iter().enumerate().filter(|(place, _)| !self.deleted.contains(place)) {
            // A category's qualified name is worked out when its batch ends, so only that batch can refer to a new one.
            let is_of_the_glossary = spot.placed.type_name.starts_with("AtlasGlossary");
            let marks = Vec::from_iter(self.stated.get(&place).into_iter().flatten().map(|one| &one.marks));
            let columns = self
                .columns
                .get(&place)
                .into_iter()
                .flat_map(|columns| columns.all.values())
                .map(|draft| (&draft.placed, draft.marks()));
            let linked = [(&spot.placed, marks)].into_iter().chain(columns).filter_map(|(placed, marks)| {
                let mut ends = self.links(placed, &marks);
                let has_any = |end: &EndWrite| {
                    let ways = &self.type_of(placed).ends[&end.name].ways;
                    placed.key.is_some_and(|key| {
                        ways.iter().any(|way| self.view.snapshot().graph.neighbours(key, *way).next().is_some())
                    })
                };
                ends.retain(|end| !end.targets.is_empty() || has_any(end));
                let mut write = EntityWrite { ends, shell: true, ..placed.write("", json!({})) };
                write.values.remove("name");
                (!write.ends.is_empty()).then(|| (placed.clone(), write))
            });
            match is_of_the_glossary {
                true => glossary.extend(self.thing(place, spot).into_iter().chain(linked)),
                false => {
                    groups.push(self.thing(place, spot));
                    links.push(linked.collect());
                }
            }
        }
        groups.into_iter().chain([glossary]).chain(links).filter(|group| !group.is_empty()).collect()
    }

    fn transformations(&self, spot: &Spot) -> impl Iterator<Item = EntityKey> {
        let snapshot = self.view.snapshot();
        let jobs = spot.placed.key.into_iter().flat_map(|key| snapshot.graph.neighbours(key, OUTPUTS.back()));
        jobs.filter(|job| snapshot.is_a(*job, TRANSFORMATION))
    }

    /// Their writes, and the transformations that have nothing left to read, or are another's double.
    fn jobs(&mut self, known: &HashMap<EntityKey, Entity>) -> (Vec<Group>, Vec<EntityRef>) {
        let mut all = BTreeMap::<(usize, Option<&str>), Vec<&Lineage>>::new();
        for (spot, statement) in
            self.stated.iter().flat_map(|(spot, stated)| stated.iter().map(move |one| (*spot, *one)))
        {
            let Some(lineage) = &statement.lineage else { continue };
            all.entry((spot, (statement.name.kind != Kind::Job).then_some(&lineage.tool))).or_default().push(lineage);
        }
        let (mut groups, mut idle) = (Vec::new(), Vec::new());
        for ((place, tool), lineages) in all {
            let spot = &self.places.spots[place];
            let spots = |list: fn(&Lineage) -> &Vec<Name>| {
                IndexSet::<usize>::from_iter(
                    lineages.iter().flat_map(|one| list(one)).filter_map(|name| self.spot(name)),
                )
            };
            let (mut inputs, mut outputs) = (spots(|one| &one.inputs), spots(|one| &one.outputs));
            // What leads from a deleted input must still be there when that returns.
            let lacks_an_input = lineages.iter().flat_map(|one| &one.inputs).any(|name| self.spot(name).is_none());
            let (job, write) = match tool {
                None => (spot.placed.clone(), spot.placed.write(&spot.name, json!({}))),
                Some(tool) => {
                    // A table may be filled from itself, but its twin under another name is no input.
                    let reads_itself = |one: &&Statement| {
                        one.lineage
                            .iter()
                            .flat_map(|lineage| &lineage.inputs)
                            .any(|name| name.subject == one.name.subject)
                    };
                    inputs.retain(|input| *input != place || self.stated[&place].iter().any(reads_itself));
                    outputs.insert(place);
                    // One that is there may bear a name that its table had before it was renamed or merged.
                    let own = self.transformations(spot).filter_map(|key| known.get(&key));
                    let mut own =
                        own.filter(|job| job.text("tool") == Some(tool)).map(|job| Placed::of(self.view, job));
                    let new =
                        || Placed::new("generic_transformation", format!("{}:{tool}", spot.placed.qualified_name));
                    let job = own.next().unwrap_or_else(new);
                    idle.extend(own.map(|double| double.reference()));
                    let code = lineages.iter().find_map(|one| one.code.as_ref());
                    if inputs.is_empty() && (code.is_none() || !lineages[0].is_its_query) {
                        idle.extend(spot.placed.key.filter(|_| !lacks_an_input).map(|_| job.reference()));
                        continue;
                    }
                    let name = self.stated[&place]
                        .iter()
                        .find_map(|one| one.values.get("name")?.as_str())
                        .unwrap_or(&spot.name);
                    let name = format!("{name} ({tool})");
                    let write = job.write(
                        &name,
                        json!({ "name": name, "tool": tool, "code": code, "dialect": lineages[0].dialect }),
                    );
                    (job, write)
                }
            };
            let mut group = self.column_jobs(&job, &lineages);
            let references =
                |spots: IndexSet<usize>| spots.into_iter().map(|spot| self.places.spots[spot].placed.reference());
            let write = write
                .with_end("inputs", EndMode::Replace, references(inputs))
                .with_end("outputs", EndMode::Replace, references(outputs))
                .with_end(
                    "columnJobs",
                    if lacks_an_input { EndMode::Add } else { EndMode::Replace },
                    Vec::from_iter(group.iter().map(|(placed, _)| placed.reference())),
                );
            group.push((job, write));
            groups.push(group);
        }
        (groups, idle)
    }

    fn column_jobs(&mut self, job: &Placed, lineages: &[&Lineage]) -> Group {
        let mut refer = |(table, column): &(Name, String)| {
            let spot = self.spot(table)?;
            self.columns.get_mut(&spot)?.refer(column)
        };
        let mut by_output = IndexMap::<String, (Placed, String, [IndexMap<String, Placed>; 2], Option<&String>)>::new();
        for flow in lineages.iter().flat_map(|one| &one.columns) {
            let Some(output) = refer(&flow.output) else { continue };
            let name = format!("{}.{}", flow.output.0.last(), flow.output.1);
            let (output, _, sources, expression) =
                by_output.entry(output.qualified_name.clone()).or_insert((output, name, Default::default(), None));
            for (known, stated) in sources.iter_mut().zip([&flow.direct, &flow.indirect]) {
                let is_its_twin = |named: &(Name, String), source: &Placed| {
                    source.qualified_name == output.qualified_name && named.0.subject != flow.output.0.subject
                };
                let found = stated.iter().filter_map(|named| refer(named).filter(|source| !is_its_twin(named, source)));
                known.extend(found.map(|source| (source.qualified_name.clone(), source)));
            }
            *expression = expression.or(flow.expression.as_ref());
        }
        by_output.retain(|_, (_, _, sources, expression)| {
            expression.is_some() || sources.iter().any(|list| !list.is_empty())
        });
        let write = |(output, name, [direct, indirect], expression): (
            Placed,
            String,
            [IndexMap<String, Placed>; 2],
            Option<&String>,
        )| {
            let mut placed =
                Placed::new("generic_column_job", format!("{}:{}", job.qualified_name, output.qualified_name));
            // Like its job, it outlives a change of its column's name.
            let snapshot = self.view.snapshot();
            let mut filling =
                output.key.into_iter().flat_map(|column| snapshot.graph.neighbours(column, OUTPUTS.back()));
            placed.key = filling.find(|own| {
                job.key.is_some() && snapshot.parent(*own) == job.key && !snapshot.is_a(*own, SQL_COLUMN_JOB)
            });
            let write = placed
                .write(&name, json!({ "name": name, "expression": expression }))
                .with_end("inputs", EndMode::Replace, direct.values().map(Placed::reference))
                .with_end(
                    "influencedBy",
                    EndMode::Replace,
                    indirect
                        .iter()
                        .filter(|(name, _)| !direct.contains_key(*name))
                        .map(|(_, source)| source.reference()),
                )
                .with_end("outputs", EndMode::Replace, [output.reference()]);
            (placed, write)
        };
        by_output.into_values().map(write).collect()
    }
}
