//! Links, each by its own GUID.

use std::collections::BTreeMap;

use axum::body::Bytes;
use axum::routing::{get, post};
use gazetteer_atlas::shown::Shown;
use gazetteer_catalog::View;
use gazetteer_formats::atlas::{convert_values, guid, object_id, propagation_name};
use gazetteer_formats::json::Exact;
use gazetteer_model::types::{Category, Propagation, Side, Way};
use gazetteer_model::{
    Block, EndMode, EndWrite, EntityKey, EntityRef, EntityWrite, Link, LinkRef, LinkTypeId, Operation, Status, Steer,
    Steering, Target, Values, excerpt,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Routes;
use crate::ask::{Ask, body, kept_by_people};
use crate::reply::{DONE, Refusal, Result, answer, ensure};

const PROPAGATIONS: [Propagation; 4] =
    [Propagation::None, Propagation::OneToTwo, Propagation::TwoToOne, Propagation::Both];

pub(crate) fn routes() -> Routes {
    Routes::new().route("/", post(create).put(update)).route("/guid/{guid}", get(read).delete(delete))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Relationship {
    /// Some clients send a number in a new one.
    guid: Value,
    type_name: Option<String>,
    end1: Value,
    end2: Value,
    attributes: Option<BTreeMap<String, Exact>>,
    propagate_tags: Option<String>,
    blocked_propagated_classifications: Option<Vec<Value>>,
}

/// A link that is there or is to be.
struct Joint {
    from: EntityKey,
    to: EntityKey,
    link_type: LinkTypeId,
}

impl Joint {
    fn of(link: &Link) -> Self {
        Self { from: link.from, to: link.to, link_type: link.link_type }
    }

    fn edge(&self, view: &View) -> Option<gazetteer_graph::Edge> {
        view.snapshot().graph.edge_between(self.from, Way { link_type: self.link_type, side: Side::One }, self.to)
    }

    fn write(&self, view: &View, mode: EndMode, attributes: Option<BTreeMap<String, Exact>>) -> Operation {
        let (types, link_type) = (&view.snapshot().types, view.snapshot().types.link_type(self.link_type));
        let values = link_type
            .relationship
            .zip(attributes)
            .map_or_else(Values::new, |(id, sent)| convert_values(types, &types[id], sent, &mut Vec::new()));
        let target = Target { relationship: Some(link_type.name.clone()), values, ..EntityRef::Key(self.to).into() };
        let end = EndWrite { name: link_type.ends[0].name.clone(), mode, targets: vec![target] };
        Operation::Put(vec![EntityWrite { ends: vec![end], ..EntityWrite::existing(EntityRef::Key(self.from)) }])
    }

    fn steer(&self, view: &View, steer: Steer) -> Operation {
        let link_type = Some(view.snapshot().types.link_type(self.link_type).name.clone());
        Operation::Steer(Steering {
            link: LinkRef { from: EntityRef::Key(self.from), to: EntityRef::Key(self.to), link_type },
            steer,
        })
    }

    async fn commit(&self, ask: &Ask, operations: Vec<Operation>) -> Result {
        let (_, view) = ask.commit(operations).await.map_err(|error| Refusal::of(error, |_| Some("404-00-007")))?;
        let link = view.links(&Vec::from_iter(self.edge(&view).map(|edge| edge.link))).await?.pop();
        answer(Shown::new(&view).relationship(&link.ok_or_else(|| kept_by_people("another link at that end"))?).await?)
    }
}

async fn end(ask: &Ask, id: &Value) -> Result<EntityKey> {
    let reference = object_id(id).map_err(|fault| Refusal::new("400-00-07D", fault.message))?;
    Ok(ask.find(&reference).await?.ok_or_else(|| Refusal::new("400-00-07D", reference.not_found().message))?.key)
}

async fn stored(ask: &Ask, given: &str) -> Result<Link> {
    let found = ask
        .view
        .link_by_guid(guid(given))
        .await?
        .filter(|link| [link.from, link.to].iter().all(|end| gazetteer_atlas::is_shown(ask.view.snapshot(), *end)));
    found.ok_or_else(|| Refusal::new("404-00-00C", format!("there is no relationship with guid {}", excerpt(given))))
}

fn check_stands(ask: &Ask, link: &Link) -> Result<()> {
    ensure(Shown::new(&ask.view).link_status(link) == Status::Active, "404-00-00F", || {
        format!("the relationship {} is deleted", link.guid)
    })
}

async fn create(ask: Ask, bytes: Bytes) -> Result {
    let (sent, snapshot): (Relationship, _) = (body(&bytes)?, ask.view.snapshot());
    let of_type = snapshot.types.require(sent.type_name.as_deref().unwrap_or_default(), Category::Relationship);
    let link_type = snapshot
        .types
        .link_type(LinkTypeId::of_relationship(of_type.map_err(|fault| Refusal::new("400-00-028", fault.message))?.id));
    let (one, two) = (end(&ask, &sent.end1).await?, end(&ask, &sent.end2).await?);
    let fits = |(from, to): &(_, _)| {
        snapshot.is_a(*from, link_type.ends[0].entity_type) && snapshot.is_a(*to, link_type.ends[1].entity_type)
    };
    let (from, to) = [(one, two), (two, one)].into_iter().find(fits).ok_or_else(|| {
        let [first, second] = link_type.ends.each_ref().map(|end| snapshot.types[end.entity_type].name());
        Refusal::new("400-00-036", format!("{} joins a {first} and a {second}", link_type.name))
    })?;
    let joint = Joint { from, to, link_type: link_type.id };
    ensure(!joint.edge(&ask.view).is_some_and(|edge| edge.live), "409-00-004", || {
        format!("the two are joined by {} already", link_type.name)
    })?;
    joint.commit(&ask, vec![joint.write(&ask.view, EndMode::Add, sent.attributes)]).await
}

async fn update(ask: Ask, bytes: Bytes) -> Result {
    let (sent, view): (Relationship, _) = (body(&bytes)?, &ask.view);
    let link = stored(&ask, sent.guid.as_str().unwrap_or_default()).await?;
    let (joint, types) = (Joint::of(&link), &view.snapshot().types);
    let link_type = types.link_type(link.link_type);
    ensure(sent.type_name.as_ref().is_none_or(|name| *name == link_type.name), "400-00-06A", || {
        "a relationship keeps its type; make another".into()
    })?;
    for (id, own) in [(&sent.end1, link.from), (&sent.end2, link.to)].into_iter().filter(|(id, _)| !id.is_null()) {
        ensure(end(&ask, id).await.ok() == Some(own), "400-00-069", || {
            "a relationship keeps its ends; make another".into()
        })?;
    }
    check_stands(&ask, &link)?;
    let mut operations = vec![joint.write(view, EndMode::Add, sent.attributes)];
    if let Some(name) = &sent.propagate_tags {
        let is_allowed = |way: &Propagation| {
            [Propagation::None, link_type.propagation].contains(way) || link_type.propagation == Propagation::Both
        };
        let way = PROPAGATIONS.into_iter().filter(is_allowed).find(|way| propagation_name(*way) == name);
        let way = way.ok_or_else(|| {
            Refusal::new(
                "400-00-091",
                format!("propagateTags may be NONE or {}", propagation_name(link_type.propagation)),
            )
        })?;
        operations.push(joint.steer(view, Steer::Direct(Some(way).filter(|way| *way != link_type.propagation))));
    }
    if let Some(blocked) = sent.blocked_propagated_classifications {
        let lifted = |Block { source, tag }: &Block| Steer::Block {
            source: EntityRef::Key(*source),
            tag: types[*tag].name().into(),
            blocked: false,
        };
        let text = |tag: &Value, name: &str| tag[name].as_str().unwrap_or_default().to_owned();
        let set = |tag: &Value| Steer::Block {
            source: EntityRef::Id(guid(&text(tag, "entityGuid"))),
            tag: text(tag, "typeName"),
            blocked: true,
        };
        operations.extend(
            link.blocks.iter().map(lifted).chain(blocked.iter().map(set)).map(|steer| joint.steer(view, steer)),
        );
    }
    joint.commit(&ask, operations).await
}

async fn read(ask: Ask) -> Result {
    let (link, mut shown) = (stored(&ask, ask.part("guid")).await?, Shown::new(&ask.view));
    let relationship = ("relationship", shown.relationship(&link).await?);
    let ends =
        ask.flag("extendedInfo").then(|| ("referredEntities", json!(shown.headers_by_guid([link.from, link.to]))));
    answer(Value::from_iter([relationship].into_iter().chain(ends)))
}

async fn delete(ask: Ask) -> Result {
    let link = stored(&ask, ask.part("guid")).await?;
    check_stands(&ask, &link)?;
    let (_, after) = ask.commit(vec![Joint::of(&link).write(&ask.view, EndMode::Remove, None)]).await?;
    let stays =
        Joint::of(&link).edge(&after).is_some_and(|edge| edge.live && after.snapshot().graph.is_live(edge.other));
    if stays { Err(kept_by_people("the relationship")) } else { DONE }
}
