//! Applies seeded random edits to a server and to a plain model of it.

use std::collections::{BTreeMap, BTreeSet};

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::governed::*;
use crate::support::*;

on_both_databases!(tags_equal_a_computation_from_scratch, as_of_equals_what_was_read_at_the_time);

const TABLES: [&str; 7] = ["t0", "t1", "t2", "t3", "t4", "t5", "t6"];
const JOBS: [&str; 5] = ["j0", "j1", "j2", "j3", "j4"];
const TERMS: [&str; 2] = ["m0@G", "m1@G"];
/// Only data sets and terms may hold the second.
const TAGS: [&str; 2] = ["Any", "Data"];

type Name = &'static str;
/// In the direction that tags cross it unless it is steered.
type Link = (Name, Name);

#[derive(Clone, Copy)]
struct Tag {
    level: u8,
    propagate: bool,
    keep: bool,
}

#[derive(Default)]
struct Model {
    deleted: BTreeSet<Name>,
    /// Whether tags cross it forward, and backward.
    links: BTreeMap<Link, (bool, bool)>,
    /// A link that ended keeps its direction and its blocks, for when it is made again.
    ended: BTreeMap<Link, (bool, bool)>,
    tags: BTreeMap<(Name, Name), Tag>,
    blocks: BTreeSet<(Link, Name, Name)>,
}

impl Model {
    /// As `holder tag level`, with a star for a direct one.
    fn holders(&self) -> BTreeSet<String> {
        let mut held = BTreeMap::new();
        for (&(source, name), tag) in &self.tags {
            let passes = |entity: Name| tag.keep || !self.deleted.contains(entity);
            let mut reached = vec![source];
            let mut next = 0;
            while let Some(&at) = reached.get(next).filter(|at| tag.propagate && passes(at)) {
                next += 1;
                for (&link, &(forward, backward)) in
                    self.links.iter().filter(|(link, _)| !self.blocks.contains(&(**link, source, name)))
                {
                    let beyond = [(forward && link.0 == at, link.1), (backward && link.1 == at, link.0)];
                    let new: Vec<Name> = beyond
                        .into_iter()
                        .filter(|(open, to)| *open && passes(to) && !reached.contains(to))
                        .map(|(_, to)| to)
                        .collect();
                    reached.extend(new);
                }
            }
            for holder in reached.into_iter().filter(|holder| name == "Any" || !JOBS.contains(holder)) {
                *held.entry(format!("{holder} {name} {}", tag.level)).or_default() |= holder == source;
            }
        }
        held.into_iter().map(|(tag, direct): (String, bool)| tag + if direct { "*" } else { "" }).collect()
    }
}

struct Run {
    server: Server,
    model: Model,
    ids: BTreeMap<Name, Value>,
    random: StdRng,
}

impl Run {
    fn new(database: Database, seed: u64) -> Self {
        let server = start_with_tags(database, &["Any"]);
        server.define(json!([{ "name": "Data", "category": "#CLASSIFICATION", "entityTypes": ["DataSet", "AtlasGlossaryTerm"], "attributes": [{ "name": "level", "typeName": "int" }] }]));
        server.upsert_as(None, tables(&TABLES).into_iter().chain(JOBS.map(|name| job(name, &[], &[]))));
        let glossary = server.glossary("G");
        for name in ["m0", "m1"] {
            server.term(&glossary, name, json!({}));
        }
        let ids = TABLES.into_iter().chain(JOBS).chain(TERMS).map(|name| (name, server.id(name))).collect();
        Self { server, model: Model::default(), ids, random: StdRng::seed_from_u64(seed) }
    }

    fn reference(&self, name: Name) -> Value {
        json!({ "id": self.ids[name] })
    }

    fn link_reference(&self, (from, to): Link) -> Value {
        let type_name = match () {
            () if TERMS.contains(&from) => "AtlasGlossarySemanticAssignment",
            () if JOBS.contains(&from) => "process_dataset_outputs",
            () => "dataset_process_inputs",
        };
        json!({ "from": self.reference(from), "to": self.reference(to), "type": type_name })
    }

    fn live(&mut self, among: &[Name]) -> Option<Name> {
        among.iter().copied().filter(|name| !self.model.deleted.contains(name)).choose(&mut self.random)
    }

    fn relink(&self, (from, to): Link, mode: &str) {
        let (holder, end, other) = match () {
            () if TERMS.contains(&from) => (to, "meanings", from),
            () if JOBS.contains(&from) => (from, "outputs", to),
            () => (to, "inputs", from),
        };
        self.server.edit(holder, json!({ "links": [{ "name": end, "mode": mode, "to": [self.reference(other)] }] }));
    }

    /// `None` when the edit that was drawn has nothing to act on.
    fn edit(&mut self) -> Option<()> {
        let everyone: Vec<Name> = self.ids.keys().copied().collect();
        let standing = self
            .model
            .links
            .keys()
            .copied()
            .filter(|(from, to)| !self.model.deleted.contains(from) && !self.model.deleted.contains(to));
        let some_link = standing.choose(&mut self.random);
        match self.random.random_range(0..100) {
            0..32 => {
                let (table, job, term) = (self.live(&TABLES)?, self.live(&JOBS)?, self.live(&TERMS)?);
                let link = *[(table, job), (job, table), (table, job), (job, table), (term, table)]
                    .choose(&mut self.random)?;
                self.relink(link, "#ADD");
                self.model.links.entry(link).or_insert(self.model.ended.get(&link).copied().unwrap_or((true, false)));
            }
            32..44 => {
                self.relink(some_link?, "#REMOVE");
                self.model.ended.insert(some_link?, self.model.links.remove(&some_link?)?);
            }
            44..60 => {
                let entity = self.live(&everyone)?;
                let name = if JOBS.contains(&entity) { "Any" } else { TAGS.choose(&mut self.random)? };
                let tag = Tag {
                    level: self.random.random_range(1..3),
                    propagate: self.random.random_bool(0.9),
                    keep: self.random.random_bool(0.25),
                };
                self.server.tag_with(entity, json!({ "type": name, "values": { "level": tag.level }, "propagate": tag.propagate, "outlivesDelete": tag.keep }));
                self.model.tags.insert((entity, name), tag);
            }
            60..68 => {
                let (entity, name) = *self
                    .model
                    .tags
                    .keys()
                    .filter(|(entity, _)| !self.model.deleted.contains(entity))
                    .choose(&mut self.random)?;
                self.server.untag(entity, name);
                self.model.tags.remove(&(entity, name));
            }
            68..76 => {
                let (source, name) = *self.model.tags.keys().choose(&mut self.random)?;
                let block = (some_link?, source, name);
                let mutation =
                    if self.model.blocks.remove(&block) { "classificationUnblock" } else { "classificationBlock" };
                self.model.blocks.extend((mutation == "classificationBlock").then_some(block));
                self.server.mutate(mutation, json!({ "link": self.link_reference(block.0), "classification": { "source": self.reference(source), "type": name } }), "");
            }
            76..81 => {
                let (link, ways) = (some_link?, (self.random.random_bool(0.6), self.random.random_bool(0.5)));
                // A job is the first end of the links to its inputs too.
                let from_one = if JOBS.contains(&link.1) { (ways.1, ways.0) } else { ways };
                let propagation = ["#NONE", "#ONE_TO_TWO", "#TWO_TO_ONE", "#BOTH"]
                    [usize::from(from_one.0) + 2 * usize::from(from_one.1)];
                self.server.mutate(
                    "linkPropagationSet",
                    json!({ "link": self.link_reference(link), "propagation": propagation }),
                    "",
                );
                self.model.links.insert(link, ways);
            }
            81..88 => {
                let doomed = BTreeSet::from([self.live(&everyone)?, self.live(&everyone)?]);
                self.server.mutate(
                    "entitiesDelete",
                    json!({ "entities": doomed.iter().map(|name| self.reference(name)).collect::<Value>() }),
                    "",
                );
                self.model.deleted.extend(doomed);
            }
            88..98 => {
                let back = self.model.deleted.iter().copied().sample(&mut self.random, 2);
                self.server.mutate(
                    "entitiesRestore",
                    json!({ "entities": back.iter().map(|name| self.reference(name)).collect::<Value>() }),
                    "",
                );
                self.model.deleted.retain(|name| !back.contains(name));
            }
            _ => {
                if self.random.random_bool(0.5) {
                    self.server.stop()
                } else {
                    self.server.kill()
                }
                self.server.start_again();
            }
        }
        Some(())
    }

    fn read_all(&self, as_of: &Value, selection: &str) -> Vec<Value> {
        let fields = self.ids.values().zip(0..).map(|(id, number)| {
            format!("e{number}: {}", call("entity", &json!({ "id": id, "asOf": as_of }), selection))
        });
        let reply = self.server.send(&format!("{{ {} }}", fields.collect::<Vec<_>>().join(" ")), json!({}));
        assert_eq!(reply.get("errors"), None);
        reply["data"].as_object().unwrap().values().cloned().collect()
    }
}

fn tags_equal_a_computation_from_scratch(database: Database) {
    let mut most = 0;
    for seed in 0..3 {
        let mut run = Run::new(database.another(), seed);
        for step in 0..200 {
            run.edit();
            let mut found = BTreeSet::new();
            for entity in run.read_all(&Value::Null, "qualifiedName classifications { typeName values direct }") {
                let tags = entity["classifications"].as_array().unwrap().iter();
                let star = |tag: &Value| if tag["direct"] == true { "*" } else { "" };
                found.extend(tags.map(|tag| {
                    format!("{} {} {}{}", entity["qualifiedName"], tag["typeName"], tag["values"]["level"], star(tag))
                        .replace('"', "")
                }));
            }
            assert_eq!(found, run.model.holders(), "seed {seed}, step {step}");
            most = most.max(found.iter().filter(|tag| !tag.ends_with('*')).count());
        }
    }
    assert!(most > 15, "the edits spread too little to prove much");
}

fn as_of_equals_what_was_read_at_the_time(database: Database) {
    let selection = "status version description terms { name } upstreamCount relations { name entities { edges { node { name } link { propagation blocked { typeName } } } } }
        classifications { typeName values direct reasons { nodes { path { entity { name } } } } }";
    let mut run = Run::new(database, 7);
    let mut seen = Vec::new();
    for step in 0..160 {
        run.edit();
        if let Some(table) = run.live(&TABLES).filter(|_| step % 4 == 0) {
            run.server.edit(table, json!({ "description": format!("Step {step}") }));
            seen.push((run.server.moment(), run.read_all(&Value::Null, selection)));
        }
    }
    assert!(seen.len() > 30);
    for (time, then) in seen {
        assert_eq!(run.read_all(&time, selection), then, "as of {time}");
    }
}
