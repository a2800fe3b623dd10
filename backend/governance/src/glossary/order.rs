//! Keeps a glossary's names lawful, and its qualified names in step with every rename and move.

use std::collections::HashMap;
use std::sync::Arc;

use gazetteer_catalog::Pending;
use gazetteer_graph::Snapshot;
use gazetteer_model::types::well_known::{
    CATEGORY, GLOSSARY, GLOSSARY_CATEGORIES, GLOSSARY_TERMS, SUBCATEGORIES, TERM,
};
use gazetteer_model::{
    EndMode, Entity, EntityKey, EntityRef, EntityWrite, ErrorCode, Fault, QUALIFIED_NAME, Result, excerpt, say,
};
use indexmap::IndexSet;

fn invalid(message: String) -> Fault {
    Fault::new(ErrorCode::InvalidValue, message)
}

fn name_of(entity: &Entity) -> &str {
    entity.text("name").unwrap_or_default()
}

fn is_entry(snapshot: &Snapshot, key: EntityKey) -> bool {
    snapshot.is_a(key, TERM) || snapshot.is_a(key, CATEGORY)
}

fn requalified(key: EntityKey, qualified_name: &str) -> EntityWrite {
    let mut write = EntityWrite::existing(EntityRef::Key(key));
    write.values.insert(QUALIFIED_NAME.into(), qualified_name.into());
    write
}

pub(crate) async fn keep_in_order(batch: &mut Pending<'_, '_>) -> Result<()> {
    let snapshot = batch.snapshot();
    let (mut entries, mut glossaries) = (IndexSet::new(), Vec::new());
    for (old, new) in batch.changed().filter(|(_, new)| is_entry(snapshot, new.key) || snapshot.is_a(new.key, GLOSSARY))
    {
        let renamed = old.is_none_or(|old| name_of(old) != name_of(new));
        if renamed && !new.shell {
            check_name(snapshot, new)?;
        }
        match old {
            _ if is_entry(snapshot, new.key) => drop(entries.insert(new.key)),
            Some(old) if snapshot.graph.is_live(new.key) => {
                let follows = renamed && old.qualified_name() == new.qualified_name();
                glossaries.extend(follows.then(|| requalified(new.key, name_of(new))));
                if follows || old.qualified_name() != new.qualified_name() {
                    entries.extend(
                        [GLOSSARY_TERMS, GLOSSARY_CATEGORIES]
                            .into_iter()
                            .flat_map(|way| snapshot.graph.neighbours(new.key, way)),
                    );
                }
            }
            _ => {}
        }
    }
    for link in batch.changed_links() {
        if link.from == link.to && snapshot.is_a(link.from, TERM) {
            return Err(invalid(say!("a term cannot be related to itself; choose another").into()).into());
        }
        let places =
            [GLOSSARY_TERMS, GLOSSARY_CATEGORIES, SUBCATEGORIES].iter().any(|way| way.link_type == link.link_type);
        entries.extend(places.then_some(link.to));
    }
    let mut entries = snapshot.all_along(entries, SUBCATEGORIES);
    entries.retain(|key| snapshot.graph.is_live(*key));

    let origin = batch.origin().clone();
    batch.put(origin.clone(), glossaries).await?;
    let writes = requalify(batch, &entries).await?;
    batch.put(origin, writes).await
}

/// A category may have a dot, as "Tariff v2.1" does: nothing reads a qualified name back into its parts.
fn check_name(snapshot: &Snapshot, entity: &Entity) -> Result<(), Fault> {
    match name_of(entity) {
        "" => Err(invalid(say!("a name cannot be blank").into())),
        name if snapshot.is_a(entity.key, TERM) => check_term_name(name),
        _ => Ok(()),
    }
}

pub fn check_term_name(name: &str) -> Result<(), Fault> {
    if name.contains(['.', '@']) {
        let rule = say!("a term's name cannot hold \".\" or \"@\", which separate the parts of qualified names");
        return Err(invalid(say!("{rule}; rename \"{}\"", excerpt(name))));
    }
    Ok(())
}

/// The entry, the live categories above it, and their glossary.
fn path(snapshot: &Snapshot, entry: EntityKey) -> Option<Vec<EntityKey>> {
    let mut path = snapshot.all_along([entry], SUBCATEGORIES.back());
    let anchor = if snapshot.is_a(entry, TERM) { GLOSSARY_TERMS } else { GLOSSARY_CATEGORIES };
    path.push(snapshot.graph.neighbours(*path.last()?, anchor.back()).next()?);
    Some(path)
}

async fn requalify(batch: &mut Pending<'_, '_>, entries: &[EntityKey]) -> Result<Vec<EntityWrite>> {
    let paths: Vec<Vec<EntityKey>> = entries.iter().filter_map(|entry| path(batch.snapshot(), *entry)).collect();
    let rows: HashMap<EntityKey, Arc<Entity>> =
        batch.entities(&paths.concat()).await?.into_iter().map(|row| (row.key, row)).collect();
    let write = |path: &Vec<EntityKey>| {
        let (entry, (glossary, steps)) = (path[0], path.split_last()?);
        let names = steps.iter().map(|step| rows.get(step)?.text("name")).collect::<Option<Vec<_>>>()?;
        let qualified_name = format!("{}@{}", names.join("."), rows.get(glossary)?.qualified_name()?);
        let write = requalified(entry, &qualified_name);
        // A category goes where the top of its tree goes.
        if steps.len() > 1
            && batch.snapshot().graph.neighbours(entry, GLOSSARY_CATEGORIES.back()).next() != Some(*glossary)
        {
            return Some(write.with_end("anchor", EndMode::Replace, [EntityRef::Key(*glossary)]));
        }
        (rows.get(&entry)?.qualified_name() != Some(&qualified_name)).then_some(write)
    };
    Ok(paths.iter().filter_map(write).collect())
}
