//! Steers tags: which way they cross a kind of link or a single one, and which are blocked on it.

use gazetteer_graph::Edge;
use gazetteer_model::types::{Category, Propagation, TypeDefinition};
use gazetteer_model::{Block, EntityKey, EntityRef, ErrorCode, Fault, LinkRef, Result, Steer, Steering, limits, say};

use super::draft::Draft;

impl Draft<'_, '_> {
    pub fn with_propagation(&self, relationship: &str, propagation: Propagation) -> Result<TypeDefinition, Fault> {
        let mut definition =
            TypeDefinition::clone(&self.next.types.require(relationship, Category::Relationship)?.definition);
        definition.relationship.iter_mut().for_each(|joins| joins.propagation = propagation);
        Ok(definition)
    }

    pub async fn steer(&mut self, Steering { link, steer }: Steering) -> Result<()> {
        let source = if let Steer::Block { source, .. } = &steer { Some(source) } else { None };
        let named: Vec<&EntityRef> = [&link.from, &link.to].into_iter().chain(source).collect();
        self.planner.known.read(&self.planner.rows, &self.next.types, named).await?;
        let (from, edge) = self.find_link(&link).map_err(|fault| fault.under("link"))?;
        let mut link = self.link(edge.link).await?;
        match steer {
            Steer::Direct(propagation) => link.propagation = propagation,
            Steer::Block { source, tag, blocked } => {
                let tag_type = self
                    .next
                    .types
                    .require(&tag, Category::Classification)
                    .map_err(|fault| fault.under("classification"))?;
                let block = Block {
                    source: self.require(&source).map_err(|fault| fault.under("classification"))?,
                    tag: tag_type.id,
                };
                if blocked && !self.next.graph.tags().direct().get(&block.tag).contains(block.source.0) {
                    let message = say!(
                        "{} has no {tag} of its own; name the entity that the tag comes from",
                        self.describe(block.source)
                    );
                    return Err(Fault::new(ErrorCode::NotFound, message).under("classification").into());
                }
                link.blocks.retain(|other| *other != block);
                link.blocks.extend(blocked.then_some(block));
                link.blocks.sort_unstable();
                if link.blocks.len() > limits::BLOCKS_PER_LINK {
                    return Err(Fault::over_limit(
                        say!("the number of tags blocked on the link"),
                        link.blocks.len(),
                        limits::BLOCKS_PER_LINK,
                    )
                    .into());
                }
            }
        }
        self.save_link(from, link);
        Ok(())
    }

    fn find_link(&self, link: &LinkRef) -> Result<(EntityKey, Edge), Fault> {
        let (from, to) = (self.require(&link.from)?, self.require(&link.to)?);
        let name = |edge: &Edge| self.next.types.link_type(edge.way().link_type).name.as_str();
        let is_named = |edge: &&Edge| link.link_type.as_deref().is_none_or(|wanted| name(edge) == wanted);
        let found: Vec<&Edge> =
            self.next.graph.edges(from).iter().filter(|edge| edge.live && edge.other == to).filter(is_named).collect();
        let pair = || say!("{} and {}", self.describe(from), self.describe(to));
        match found[..] {
            [edge] => Ok((from, *edge)),
            [] => Err(Fault::new(
                ErrorCode::NotFound,
                say!("{} have no such link; name two that are linked directly", pair()),
            )),
            _ => {
                let names: Vec<&str> = found.into_iter().map(name).collect();
                Err(Fault::new(
                    ErrorCode::Ambiguous,
                    say!("{} are linked by {}; name one of those types", pair(), names.join(" and ")),
                ))
            }
        }
    }
}
