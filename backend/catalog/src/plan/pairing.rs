//! Works out what goes into what when a duplicate is merged. It changes nothing, and finds every fault.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use gazetteer_graph::Edge;
use gazetteer_model::systems::is_a_crawled_metastore;
use gazetteer_model::types::well_known::HIVE_DB;
use gazetteer_model::types::{Role, Type, Way};
use gazetteer_model::{
    Action, Entity, EntityKey, ErrorCode, Fault, Guid, LinkKey, Name, QUALIFIED_NAME, Result, Values, limits, say,
};
use roaring::RoaringBitmap;

use super::draft::Draft;
use super::rename::{carried, split};

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub from: EntityKey,
    pub into: EntityKey,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(super) enum Place {
    /// The two that were named. The original stays where it is.
    Top,
    /// `link` holds the duplicate, as `holder` does or will hold the original.
    Within { link: LinkKey, holder: EntityKey, way: Way },
    /// A field that the original's type has no place for. Its column takes its tags and links.
    Folded,
}

#[derive(Default)]
pub(super) struct Pairing {
    /// Each after that of its holder.
    pub pairs: Vec<Pair>,
    /// New originals for what has no namesake, with the next keys and only their unique values.
    pub heirs: Vec<Arc<Entity>>,
}

fn are_alike(a: &Type, b: &Type) -> bool {
    a.id == b.id || a.presentation.role.zip(b.presentation.role).is_some_and(|(a, b)| a.is_like(b))
}

fn refusal(message: String) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

impl Draft<'_, '_> {
    pub async fn pair(&mut self, duplicate: EntityKey, original: EntityKey) -> Result<Pairing> {
        let within = self.next.with_contents([duplicate], |_| true);
        if within.len() > limits::BATCH_ENTITIES {
            let (count, most) = (within.len(), limits::BATCH_ENTITIES);
            let message = say!("it holds {count} entities, and one merge takes {most}; merge what it holds first");
            return Err(Fault::new(ErrorCode::LimitExceeded, message).into());
        }
        self.read_entities(within.iter().copied().chain([original]).collect()).await?;
        self.check_tops(&within, original)?;
        let system = self.next.parent(duplicate).filter(|_| self.next.is_a(original, HIVE_DB));
        self.read_entities(Vec::from_iter(system)).await?;
        let crawl_follows = system.is_some_and(|system| is_a_crawled_metastore(self.entity(system)));

        let mut pairing = Pairing::default();
        pairing.pairs.push(Pair { from: duplicate, into: original, place: Place::Top });
        let (mut seen, mut done) = (RoaringBitmap::from([duplicate.0]), 0);
        while let Some(&pair) = pairing.pairs.get(done) {
            done += 1;
            self.check_rights(pair, original)?;
            self.check_types(pair, self.original_of(&pairing, pair.into), crawl_follows)?;
            let mut children = self.next.child_edges(pair.from);
            children.retain(|edge| seen.insert(edge.other.0));
            if !children.is_empty() {
                self.pair_children(&mut pairing, pair, children).await?;
            }
        }
        self.check_heirs_names(&pairing).await?;
        Ok(pairing)
    }

    fn original_of<'p>(&'p self, pairing: &'p Pairing, key: EntityKey) -> &'p Arc<Entity> {
        key.0
            .checked_sub(self.counters.next_entity.0)
            .map_or_else(|| self.entity(key), |at| &pairing.heirs[at as usize])
    }

    fn check_tops(&self, within: &[EntityKey], original: EntityKey) -> Result<(), Fault> {
        let (duplicate, types) = (within[0], &self.next.types);
        if let Some(deleted) = [duplicate, original].into_iter().find(|key| !self.next.graph.is_live(*key)) {
            let message = say!("{} is deleted; restore it first", self.describe(deleted));
            return Err(Fault::new(ErrorCode::WrongStatus, message));
        }
        if within.contains(&original) || self.next.ancestors(duplicate).contains(&original) {
            return Err(refusal(
                say!("they are one entity, or one lies in the other; choose two that are apart").into(),
            ));
        }
        if self.next.role_of(duplicate).is_some_and(Role::is_of_a_glossary) {
            return Err(refusal(say!("what is in a glossary is not merged; make terms synonyms, or move them").into()));
        }
        if !are_alike(&types[self.entity(duplicate).type_id], &types[self.entity(original).type_id]) {
            let (a, b) = (self.describe(duplicate), self.describe(original));
            return Err(refusal(say!("{a} and {b} are different kinds of thing; choose two of one kind")));
        }
        Ok(())
    }

    fn check_rights(&self, pair: Pair, top: EntityKey) -> Result<(), Fault> {
        let is_veiled =
            |key: EntityKey| self.access.hidden.contains(key.0) || self.access.masks.on(key).next().is_some();
        if is_veiled(pair.from) || is_veiled(pair.into) {
            let message = say!("some of what would be merged is hidden or masked for you; ask an administrator");
            return Err(Fault::new(ErrorCode::Forbidden, message));
        }
        let original = if pair.into < self.counters.next_entity { pair.into } else { top };
        if Action::all()
            .into_iter()
            .any(|action| self.access.may_on(action, original) && !self.access.may_on(action, pair.from))
        {
            let message =
                say!("it would show or allow you what a policy keeps from you; ask someone whom that does not bind");
            return Err(Fault::new(ErrorCode::Forbidden, message));
        }
        Ok(())
    }

    fn check_types(&self, pair: Pair, original: &Entity, crawl_follows: bool) -> Result<(), Fault> {
        let (duplicate, types) = (self.entity(pair.from), &self.next.types);
        let (old, new) = (&types[duplicate.type_id], types[original.type_id].name());
        let described = || self.describe(pair.from);
        if old.id != original.type_id && !old.is_generic() {
            let message = say!("{} would lose values as a {new}; merge the two the other way round", described());
            return Err(refusal(message));
        }
        if old.id != original.type_id && duplicate.is_crawled() && !crawl_follows {
            let message = say!(
                "{} is crawled, and a crawl cannot keep a {new} current; delete one of the two, or merge their databases if it is a metastore's",
                described()
            );
            return Err(refusal(message));
        }
        let mut tags = self.next.graph.tags().direct().keys_holding(pair.from).map(|tag| &types[*tag]);
        match tags.find(|tag| tag.allowed_on.as_ref().is_some_and(|allowed| !allowed.contains(&original.type_id))) {
            Some(tag) => Err(refusal(say!("{} is not for {}; widen its entity types first", tag.name(), new))),
            None => Ok(()),
        }
    }

    /// A name is matched as it is spelt, or else in any letter case.
    async fn pair_children(&mut self, pairing: &mut Pairing, outer: Pair, children: Vec<Edge>) -> Result<()> {
        let mut held = self.next.child_edges(outer.into);
        self.read_entities(held.iter().map(|edge| edge.other).collect()).await?;
        held.retain(|edge| self.next.graph.is_live(edge.other));
        let (types, holder) = (self.next.types.clone(), self.original_of(pairing, outer.into).clone());
        let name = |edge: &Edge| match types.near_end(edge.way()).many {
            true => self.entity(edge.other).text("name"),
            false => Some(types.near_end(edge.way()).name.as_str()),
        };
        let mut namesakes = HashMap::<String, Vec<Edge>>::new();
        for (edge, name) in held.iter().filter_map(|edge| Some((*edge, name(edge)?))) {
            namesakes.entry(name.to_lowercase()).or_default().push(edge);
        }
        let spellings = HashSet::<&str>::from_iter(children.iter().filter_map(name));
        let mut heirs = HashMap::new();
        for edge in &children {
            let (child, own) = (self.entity(edge.other), name(edge));
            let of_type = &types[child.type_id];
            let alike = own.and_then(|own| namesakes.get(&own.to_lowercase())).into_iter().flatten();
            let alike = alike.filter(|other| are_alike(of_type, &types[self.entity(other.other).type_id]));
            let is_free = |other: &&Edge| name(other).is_some_and(|spelt| !spellings.contains(spelt));
            let within = |way| Place::Within { link: edge.link, holder: outer.into, way };
            let namesake = alike.clone().find(|other| name(other) == own).or_else(|| alike.clone().find(is_free));
            let (into, place) = match (namesake, self.way_for(&types[holder.type_id], edge.way(), of_type)) {
                _ if matches!(outer.place, Place::Folded) => (outer.into, Place::Folded),
                (Some(other), _) => (other.other, within(other.way())),
                (None, Some((way, new_type))) => {
                    let key = self.entity_key_after(pairing.heirs.len())?;
                    let heir = heir_of(child, key, new_type, [self.entity(outer.from), &holder]);
                    let into = heir.qualified_name().map_or(key, |name| *heirs.entry(name.to_owned()).or_insert(key));
                    pairing.heirs.extend((into == key).then(|| Arc::new(heir)));
                    (into, within(way))
                }
                _ if of_type.presentation.role == Some(Role::Column) => (outer.into, Place::Folded),
                _ => {
                    let (child, new) = (self.describe(child.key), types[holder.type_id].name());
                    return Err(refusal(say!("a {new} has no place for {child}; move or delete that first")).into());
                }
            };
            pairing.pairs.push(Pair { from: child.key, into, place });
        }
        Ok(())
    }

    /// How a `holder` holds what another held by `old`, and as which type.
    fn way_for<'t>(&'t self, holder: &Type, old: Way, child: &'t Type) -> Option<(Way, &'t Type)> {
        let types = &self.next.types;
        if holder.is_a(types.near_end(old).entity_type) {
            return Some((old, child));
        }
        let ways = holder.ends.values().flat_map(|end| &end.ways);
        let far = ways.map(|way| (*way, &types[types.near_end(way.back()).entity_type]));
        far.filter(|(way, far)| {
            far.presentation.role == child.presentation.role && far.presentation.parent.contains(&way.back())
        })
        .min_by_key(|(way, _)| types.near_end(*way).name != types.near_end(old).name)
    }

    async fn check_heirs_names(&mut self, pairing: &Pairing) -> Result<()> {
        let types = self.next.types.clone();
        let names_of = |heir: &Entity| Name::all_of(heir, &types[heir.type_id]);
        let names = pairing.heirs.iter().flat_map(|heir| names_of(heir)).collect();
        self.planner.known.read_names(&self.planner.rows, names).await?;
        let going = RoaringBitmap::from_iter(pairing.pairs.iter().map(|pair| pair.from.0));
        for (heir, name) in
            pairing.heirs.iter().flat_map(|heir| names_of(heir).into_iter().map(move |name| (heir, name)))
        {
            let mut holders = self.planner.known.holders(&self.next, &name);
            if let Some(other) = holders.find(|other| other.type_id == heir.type_id && !going.contains(other.key.0)) {
                let holder = self.describe(other.key);
                let message = say!("{holder} has {name} already; choose another name, or rename or delete that one");
                return Err(Fault::new(ErrorCode::AlreadyExists, message).into());
            }
        }
        Ok(())
    }
}

/// Its qualified name is built on the new holder's, as the child's was on the old one's.
fn heir_of(child: &Entity, key: EntityKey, of_type: &Type, holders: [&Arc<Entity>; 2]) -> Entity {
    let unique = of_type.unique.iter().filter_map(|name| Some((name.clone(), child.values.get(name)?.clone())));
    let mut values = Values::from_iter(unique);
    let [old, new] = holders.map(|holder| holder.qualified_name());
    if let Some(name) = child.qualified_name().and_then(|own| carried(own, old?, new?)) {
        let (path, cluster) = split(&name);
        let is_hives = of_type.definition.service.as_deref() == Some("hive");
        values
            .insert(QUALIFIED_NAME.into(), if is_hives { path.to_lowercase() + cluster } else { name.clone() }.into());
    }
    Entity { key, guid: Guid::now_v7(), type_id: of_type.id, version: 1, values, aliases: Vec::new(), ..child.clone() }
}
