//! Which entity each name stands for, so that one table is one asset whoever names it.

use std::collections::{BTreeSet, HashMap, HashSet};

use gazetteer_catalog::View;
use gazetteer_formats::feed::{Fate, Kind, Name, Recall, Statement};
use gazetteer_model::systems::{KNOWN_AS, family};
use gazetteer_model::types::Role;
use gazetteer_model::{Entity, EntityKey, EntityRef, Result};
use serde_json::json;

use super::kinds::{role, type_name};
use super::places::{Places, Spot};
use super::systems::{Systems, without_database};
use crate::jobs::Job;
use crate::plan::Placed;
use crate::sql::family::Family;
use crate::sql::held::{locate, rows};
use crate::sql::home::{Home, Homes};

const GLOSSARY: &str = "DataHub";

/// None is the home of what lies in no system.
type Address = (Option<Home>, Vec<String>);

fn address(home: Option<&Home>, path: &[String]) -> Address {
    (home.cloned(), path.iter().map(|step| step.to_lowercase()).collect())
}

/// Its role, its path as it is spelt, and its spot or else its row.
type Candidate = (Role, Vec<String>, Result<usize, Entity>);

struct Finder<'a> {
    view: &'a View,
    places: Places,
    /// By subject.
    recalled: HashMap<String, Entity>,
    taken_aliases: HashSet<String>,
    systems: Systems,
    system_spots: HashMap<usize, usize>,
    known: HashMap<Address, Vec<Candidate>>,
    /// By their qualified names.
    terms: HashMap<String, Option<Entity>>,
    glossary: Option<usize>,
}

/// A term's name holds neither of these.
fn term_name(text: &str) -> String {
    text.trim().replace(['.', '@'], " ")
}

/// First its own name, and then its id, for when another term has that.
fn term_names(name: &Name, title: Option<&str>) -> [String; 2] {
    [title.unwrap_or(name.last().rsplit('.').find(|step| !step.is_empty()).unwrap_or(name.last())), name.last()]
        .map(term_name)
}

fn title(statement: &Statement) -> Option<&str> {
    statement.values.get("name")?.as_str()
}

impl Places {
    /// `entities` are those that subjects stood for before. What is `gone` is found if it is there, and never made.
    pub async fn find(
        job: &Job,
        view: &View,
        statements: &[Statement],
        entities: &HashMap<String, EntityKey>,
        gone: HashSet<String>,
    ) -> Result<Self> {
        let mut seen = HashSet::new();
        // A statement's own name knows more than a reference to it does.
        let all = statements
            .iter()
            .map(|one| &one.name)
            .chain(statements.iter().flat_map(|one| one.names().chain(&one.former_name)));
        let names = Vec::from_iter(all.filter(|name| seen.insert(&name.subject)));
        let mut finder = Finder::recall(view, &names, entities).await?;
        let missed = Vec::from_iter(names.iter().copied().filter(|name| !finder.recalled.contains_key(&name.subject)));
        if !missed.is_empty() {
            finder.look_up(job, &missed, statements).await?;
        }
        finder.read_terms(&names, statements).await?;
        for statement in statements
            .iter()
            .filter(|one| one.fate == Fate::Stands)
            .chain(statements.iter().filter(|one| one.fate != Fate::Stands))
        {
            finder.place_statement(statement, &gone);
        }
        for name in names.into_iter().filter(|name| !gone.contains(&name.subject)) {
            let spot = finder.places.of(name).or_else(|| finder.place(name, None, true));
            spot.into_iter().for_each(|spot| finder.bind(name, spot));
        }
        Ok(finder.finish())
    }
}

impl<'a> Finder<'a> {
    async fn recall(view: &'a View, names: &[&Name], entities: &HashMap<String, EntityKey>) -> Result<Self> {
        let is_live = |key: &&EntityKey| view.snapshot().graph.is_live(**key);
        let kept = Vec::from_iter(
            names
                .iter()
                .filter(|name| name.recall == Recall::Facts)
                .filter_map(|name| Some((&name.subject, *entities.get(&name.subject).filter(is_live)?))),
        );
        let found = rows(view, Vec::from_iter(kept.iter().map(|(_, key)| *key))).await?;
        let mut recalled = HashMap::from_iter(
            kept.into_iter().filter_map(|(subject, key)| Some((subject.clone(), found.get(&key)?.clone()))),
        );
        let aliases =
            Vec::from_iter(names.iter().filter(|name| name.recall == Recall::Alias).map(|name| name.subject.clone()));
        let found = view.find_each(&Vec::from_iter(aliases.iter().cloned().map(EntityRef::Alias))).await?;
        let mut taken_aliases = HashSet::new();
        for (alias, entity) in aliases.into_iter().zip(found) {
            if let Some(entity) = entity? {
                taken_aliases.insert(alias.clone());
                recalled.insert(alias, Entity::clone(&entity));
            }
        }
        let (systems, places) = (Systems::default(), Places::default());
        Ok(Self {
            view,
            places,
            recalled,
            taken_aliases,
            systems,
            system_spots: HashMap::new(),
            known: HashMap::new(),
            terms: HashMap::new(),
            glossary: None,
        })
    }

    /// Reads all that has one of the names' steps for its name, in any letter case.
    async fn look_up(&mut self, job: &Job, missed: &[&Name], statements: &[Statement]) -> Result<()> {
        self.systems = Systems::new(&Homes::read(self.view).await?, job.options.sql.system.as_deref());
        let titles =
            statements.iter().filter(|one| !one.name.kind.lies_in_a_system()).filter_map(title).map(str::to_lowercase);
        let steps = BTreeSet::from_iter(
            missed.iter().flat_map(|name| &name.path).map(|step| step.to_lowercase()).chain(titles),
        );
        let roles = HashSet::<Role>::from_iter(
            missed.iter().filter_map(|name| role(name.kind)).chain([Role::Database, Role::Schema]),
        );
        let index = job.tenant.search_view(&job.caller).await?;
        let within = self.view.snapshot().with_role(|role| roles.contains(&role)) & self.view.snapshot().graph.live();
        let found = index.find(move |finder| finder.with_names(&Vec::from_iter(steps), &within)).await?;
        for one in locate(self.view, found.iter().map(EntityKey).collect()).await? {
            let Some(role) = self.view.snapshot().role_of(one.entity.key) else { continue };
            let home = Some(&one.home).filter(|_| ![Role::Person, Role::Team, Role::Domain].contains(&role));
            let role = if role == Role::Database { Role::Schema } else { role };
            self.known.entry(address(home, &one.name.0)).or_default().push((
                role,
                one.name.0.to_vec(),
                Err(one.entity),
            ));
        }
        Ok(())
    }

    async fn read_terms(&mut self, names: &[&Name], statements: &[Statement]) -> Result<()> {
        let titled = statements.iter().map(|one| (&one.name, title(one))).chain(names.iter().map(|name| (*name, None)));
        let wanted =
            titled.filter(|(name, _)| name.kind == Kind::Term).flat_map(|(name, title)| term_names(name, title));
        let wanted = Vec::from_iter(wanted.map(|name| format!("{name}@{GLOSSARY}")));
        let found = self
            .view
            .find_each(&Vec::from_iter(wanted.iter().map(|name| EntityRef::named(type_name(Kind::Term), name))))
            .await?;
        for (name, entity) in wanted.into_iter().zip(found) {
            self.terms.extend(entity?.map(|entity| (name, Some(Entity::clone(&entity)))));
        }
        Ok(())
    }

    fn bind(&mut self, name: &Name, spot: usize) {
        self.places.by_subject.entry(name.subject.clone()).or_insert(spot);
        self.places.spots[spot].is_named = true;
        if name.recall == Recall::Alias && self.taken_aliases.insert(name.subject.clone()) {
            self.places.spots[spot].aliases.push(name.subject.clone());
        }
    }

    fn place_statement(&mut self, statement: &Statement, gone: &HashSet<String>) {
        if self.places.renamed.contains(&statement.name.subject) {
            return;
        }
        let names = Vec::from_iter([&statement.name].into_iter().chain(&statement.other_names));
        let title = title(statement);
        let found = names.iter().find_map(|name| self.places.of(name).or_else(|| self.place(name, title, false)));
        let former = statement
            .former_name
            .as_ref()
            .filter(|former| gone.contains(&former.subject) && former.path.len() == statement.name.path.len());
        let spot = found.or_else(|| {
            let former = former
                .filter(|former| former.path.iter().rev().skip(1).eq(statement.name.path.iter().rev().skip(1)))?;
            let spot = self.places.existing(self.view, self.recalled.get(&former.subject)?);
            self.places.spots[spot].new_name = Some(statement.name.last().to_owned());
            self.places.renamed.push(former.subject.clone());
            Some(spot)
        });
        let Some(spot) = spot.or_else(|| self.place(&statement.name, title, statement.fate == Fate::Stands)) else {
            return;
        };
        if let (Kind::Term, Some(entity)) = (statement.name.kind, &self.places.spots[spot].entity) {
            let own = entity.key;
            self.places.spots[spot].name =
                self.free_term_name(&statement.name, title, Some(own)).unwrap_or(self.places.spots[spot].name.clone());
        }
        self.note_folders(&names, spot);
        names.into_iter().for_each(|name| self.bind(name, spot));
    }

    /// A table and its folder may each have become an asset before anything joined them.
    fn note_folders(&mut self, names: &[&Name], spot: usize) {
        let has_role = |key: &EntityKey, role| self.view.snapshot().role_of(*key) == Some(role);
        let Some(table) = self.places.spots[spot].placed.key.filter(|key| has_role(key, Role::Table)) else { return };
        let folders = names.iter().filter_map(|name| Some(self.recalled.get(&name.subject)?.key));
        let folders = Vec::from_iter(folders.filter(|key| has_role(key, Role::File)));
        self.places.folders.extend(folders.into_iter().map(|folder| (folder, table)));
    }

    fn place(&mut self, name: &Name, title: Option<&str>, may_make: bool) -> Option<usize> {
        if let Some(entity) = self.recalled.get(&name.subject) {
            return Some(self.places.existing(self.view, entity));
        }
        if name.kind.lies_in_a_system() {
            let known = &self.known;
            let holds = |home: &Home, path: &[String]| known.contains_key(&address(Some(home), path));
            let system = self.systems.of(name, holds);
            let home = self.systems.all[system].home.clone();
            let shorter = without_database(name).filter(|_| !holds(&home, &name.path[..1]));
            let scripted = shorter.and_then(|path| self.known_at(Some(&home), path, Role::Table, false));
            return scripted.or_else(|| self.place_within(system, name, name.path.len(), may_make));
        }
        let own = vec![title.unwrap_or(name.last()).to_owned()];
        // An owner's name does not always say whether it is a team's.
        let roles = role(name.kind)
            .into_iter()
            .chain((name.kind == Kind::Person && name.recall == Recall::Never).then_some(Role::Team));
        let found = roles
            .flat_map(|role| [(role, &own), (role, &name.path)])
            .find_map(|(role, path)| self.known_at(None, path, role, false));
        // Two users or domains may have one name.
        let is_anothers = |spot: &Spot| {
            let mut aliases = spot.aliases.iter().chain(spot.entity.iter().flat_map(|entity| &entity.aliases));
            name.recall == Recall::Alias && aliases.any(|alias| alias.starts_with("urn:li:"))
        };
        found
            .filter(|spot| !is_anothers(&self.places.spots[*spot]))
            .or_else(|| may_make.then(|| self.make_alone(name, title)))
    }

    fn known_at(&mut self, home: Option<&Home>, path: &[String], role: Role, is_exact: bool) -> Option<usize> {
        let mut alike = self.known.get(&address(home, path))?.iter().filter(|(own, ..)| *own == role);
        let (.., found) = alike
            .clone()
            .find(|(_, spelt, _)| spelt.last() == path.last())
            .or_else(|| alike.next().filter(|_| !is_exact))?;
        Some(found.as_ref().copied().unwrap_or_else(|entity| self.places.existing(self.view, entity)))
    }

    /// The first `depth` steps of the name.
    fn place_within(&mut self, system: usize, name: &Name, depth: usize, may_make: bool) -> Option<usize> {
        let (home, path, is_last) =
            (self.systems.all[system].home.clone(), &name.path[..depth], depth == name.path.len());
        let Some(own) = path.last() else { return Some(self.system_spot(system)) };
        let role = role(name.kind).filter(|_| is_last).unwrap_or(Role::Schema);
        // Tools write a table's name in lower case as they please. PostgreSQL alone keeps "Depot" apart from depot.
        let is_postgres = family(&name.platform) == "postgres";
        let is_exact = name.kind != Kind::Table || (is_postgres && *own != own.to_lowercase());
        let is_hive = matches!(home, Home::Cluster(_)) && name.kind == Kind::Table && name.path.len() == 2;
        let can_hold = |spot: &Spot| {
            let of_type = self.view.snapshot().types.by_name(&spot.placed.type_name);
            is_last
                || of_type.is_some_and(|of_type| of_type.ends.contains_key(if is_hive { "tables" } else { "members" }))
        };
        let found = self.known_at(Some(&home), path, role, is_exact).filter(|spot| can_hold(&self.places.spots[*spot]));
        if found.is_some() || !may_make {
            return found;
        }
        let spot = if is_hive && !is_last {
            let database = own.to_lowercase();
            self.places.add(
                Placed::new("hive_db", format!("{database}@{}", home.name())),
                &database,
                None,
                json!({ "clusterName": home.name() }),
            )
        } else {
            let (outer, family) = (
                self.place_within(system, name, depth - 1, true)?,
                if is_hive { Family::Hive } else { Family::Generic },
            );
            let type_name = match name.kind {
                Kind::Table if is_last => family.table_type(),
                kind if is_last => type_name(kind),
                Kind::Table if depth == 1 && (name.path.len() > 2 || !is_postgres) => "generic_database",
                _ => "generic_schema",
            };
            let placed =
                Placed::new(type_name, family.name_within(&self.places.spots[outer].placed.qualified_name, own));
            self.places.add(placed, own, Some((family.parent_end(), outer)), json!({}))
        };
        self.known.entry(address(Some(&home), path)).or_default().insert(0, (role, path.to_vec(), Ok(spot)));
        Some(spot)
    }

    fn system_spot(&mut self, place: usize) -> usize {
        let (system, types) = (&self.systems.all[place], &self.view.snapshot().types);
        *self.system_spots.entry(place).or_insert_with(|| {
            match system.entity.as_ref().filter(|entity| types[entity.type_id].ends.contains_key("members")) {
                Some(entity) => self.places.existing(self.view, entity),
                None => {
                    let values = json!({ "platform": system.platform.as_ref().or(system.facts.platform.as_ref()), "environment": system.facts.environment });
                    self.places.add(
                        Placed::new("generic_system", system.home.name().to_owned()),
                        system.home.name(),
                        None,
                        values,
                    )
                }
            }
        })
    }

    fn free_term_name(&mut self, name: &Name, title: Option<&str>, own: Option<EntityKey>) -> Option<String> {
        let is_free = |name: &String| {
            self.terms
                .get(&format!("{name}@{GLOSSARY}"))
                .is_none_or(|holder| own.is_some() && holder.as_ref().map(|term| term.key) == own)
        };
        let free = term_names(name, title).into_iter().find(is_free)?;
        self.terms.entry(format!("{free}@{GLOSSARY}")).or_default();
        Some(free)
    }

    fn make_alone(&mut self, name: &Name, title: Option<&str>) -> usize {
        let mut own = title.unwrap_or(name.last()).trim().to_owned();
        let qualified_name = match name.kind {
            Kind::Person => format!("{}@people", name.last()),
            Kind::Team => format!("{}@teams", name.last()),
            Kind::Domain => format!("{}@domains", name.last()),
            Kind::Term => {
                own = self.free_term_name(name, title, None).unwrap_or_else(|| term_name(&name.subject));
                format!("{own}@{GLOSSARY}")
            }
            _ => name.subject.clone(),
        };
        let glossary = matches!(name.kind, Kind::Term | Kind::Category).then(|| {
            *self.glossary.get_or_insert_with(|| {
                self.places.add(Placed::new("AtlasGlossary", GLOSSARY.into()), GLOSSARY, None, json!({}))
            })
        });
        let values = if name.kind == Kind::Other { json!({ "recordType": name.platform }) } else { json!({}) };
        let spot = self.places.add(
            Placed::new(type_name(name.kind), qualified_name),
            &own,
            glossary.map(|glossary| ("anchor", glossary)),
            values,
        );
        if let Some(role) = role(name.kind) {
            self.known.entry(address(None, &name.path)).or_default().push((role, name.path.clone(), Ok(spot)));
        }
        spot
    }

    fn finish(mut self) -> Places {
        for place in 0..self.systems.all.len() {
            let system = &self.systems.all[place];
            let can_remember = system
                .entity
                .as_ref()
                .is_some_and(|entity| self.view.snapshot().types[entity.type_id].attributes.contains_key(KNOWN_AS));
            // Whoever may write only some of a system's databases may not change the system.
            let may_write = system
                .entity
                .as_ref()
                .is_none_or(|entity| self.view.may_on(gazetteer_model::Action::Ingest, entity.key).is_ok());
            if system.has_new_name && may_write && (can_remember || self.system_spots.contains_key(&place)) {
                let spot = self.system_spot(place);
                self.places.spots[spot].values[KNOWN_AS] = self.systems.all[place].facts.known_as.clone().into();
            }
        }
        self.places
    }
}
