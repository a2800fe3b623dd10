//! Counts of entities, tags and types.

use gazetteer_atlas::all_shown;
use gazetteer_model::types::Category;
use gazetteer_model::{TypeId, Values, now};
use gazetteer_search::{AttributeFilter, Filter, Test};
use roaring::RoaringBitmap;
use serde_json::json;

use crate::ask::Ask;
use crate::reply::{Result, answer};

pub(super) async fn metrics(ask: Ask) -> Result {
    let index = ask.index().await?;
    let (snapshot, all) = (index.view.snapshot(), all_shown(index.view.snapshot()));
    let is_a_shell =
        AttributeFilter { path: "__isIncomplete".into(), test: Test::OneOf(vec![true.into()]), wanted: true };
    let shells = Filter { attributes: vec![is_a_shell], ..Filter::default() };
    let shells =
        index.find(move |finder| finder.find(&finder.condition_of(&shells)?, &finder.everything(false))).await?;
    let (live, types) = (&all & snapshot.graph.live(), &snapshot.types);
    let counted = |groups: &mut dyn Iterator<Item = (TypeId, RoaringBitmap)>, among: &RoaringBitmap| -> Values {
        let counts = groups.map(|(id, members)| (types[id].name().to_owned(), members.intersection_len(among)));
        counts.filter(|(_, count)| *count > 0).map(|(name, count)| (name, count.into())).collect()
    };
    let of = |category| types.iter().filter(move |one| one.category() == category);
    let mut entity = Values::new();
    for (name, among) in [("entityActive", &live), ("entityDeleted", &(&all - &live)), ("entityShell", &shells)] {
        let exact = counted(&mut snapshot.graph.by_type().iter().map(|(id, members)| (*id, members.clone())), among);
        let with_subtypes = counted(&mut of(Category::Entity).map(|one| (one.id, snapshot.instances(one))), among);
        entity.extend([(name.into(), exact.into()), (format!("{name}-typeAndSubTypes"), with_subtypes.into())]);
    }
    let tags = counted(&mut snapshot.graph.tags().holders().iter().map(|(id, holders)| (*id, holders.clone())), &live);
    let general = json!({
        "collectionTime": now(),
        "entityCount": all.len(),
        "tagCount": of(Category::Classification).count(),
        "typeCount": types.iter().count(),
        "typeUnusedCount": of(Category::Entity).filter(|one| !snapshot.uses(one)).count(),
        "stats": {},
    });
    answer(json!({ "data": { "general": general, "entity": entity, "tag": { "tagEntities": tags }, "system": {} } }))
}
