//! Looks up the names in a query.

use gazetteer_model::types::{Category, Type};
use gazetteer_model::{ErrorCode, Fault, TypeId, excerpt, nearest, say};

use super::Mistake;
use super::syntax::{Aggregate, Dotted, Expression, Item, Predicate, Query, Spanned, joined, place_of};
use crate::path::Target;
use crate::values::Kind;
use crate::{Condition, Finder, Named, Order, Path, Test};

const ITEMS: usize = 100;
const ANY_TAG: &str = "_CLASSIFIED";
const NO_TAG: &str = "_NOT_CLASSIFIED";

type Result<T> = std::result::Result<T, Mistake>;

pub(super) struct Plan {
    pub condition: Condition,
    pub names_state: bool,
    /// One for each of the first items. Those after them only group or order.
    pub labels: Vec<String>,
    pub items: Vec<(Option<Aggregate>, Path)>,
    pub grouped_by: Vec<Path>,
    pub order: Option<Order>,
    /// An aggregate among the items, and whether it is descending.
    pub order_by_item: Option<(usize, bool)>,
    pub offset: usize,
    pub limit: usize,
}

struct Compiler<'a> {
    finder: &'a Finder<'a>,
    holders: Vec<&'a Type>,
    /// What the query may call its entities.
    own_names: Vec<String>,
}

impl Finder<'_> {
    pub(super) fn compile(&self, query: Query) -> Result<Plan> {
        let (source, source_type) = self.kind_called(&query.source)?;
        let types = &self.snapshot.types;
        let holders = source_type
            .map_or_else(|| self.entity_types(), |found| found.family.iter().map(|id| &types[*id]).collect());
        let own_names = [joined(&query.source)].into_iter().chain(query.alias.map(str::to_owned)).collect();
        let compiler = Compiler { finder: self, holders, own_names };
        let conditions = query.conditions.iter().map(|expression| compiler.condition(expression));
        let (limit, offset) = query.limit.unwrap_or((usize::MAX, None));
        let mut plan = Plan {
            condition: Condition::All([Ok(source)].into_iter().chain(conditions).collect::<Result<_>>()?),
            names_state: query.conditions.iter().any(names_state),
            labels: Vec::new(),
            items: Vec::new(),
            grouped_by: query.group_by.iter().map(|item| compiler.path(&item.name)).collect::<Result<_>>()?,
            order: None,
            order_by_item: None,
            offset: offset.unwrap_or(0),
            limit,
        };
        compiler.add_items(&query, &mut plan)?;
        Ok(plan)
    }

    /// An entity type with its subtypes, which is then returned too, or exactly one tag.
    fn kind_called(&self, name: &Dotted) -> Result<(Condition, Option<&Type>)> {
        let (types, wanted) = (&self.snapshot.types, joined(name));
        let is_kind = |found: &&Type| matches!(found.category(), Category::Entity | Category::Classification);
        match types.by_name(&wanted).filter(is_kind) {
            _ if [ANY_TAG, NO_TAG].contains(&wanted.as_str()) => Ok((self.any_tag().is(wanted == ANY_TAG), None)),
            Some(found) if found.category() == Category::Entity => {
                Ok((Condition::Type(found.family.clone()), Some(found)))
            }
            Some(tag) => Ok((Condition::tag(vec![tag.id]), None)),
            None => {
                let suggestion =
                    nearest(&wanted, types.iter().filter(is_kind).map(Type::name).chain([ANY_TAG, NO_TAG]));
                let hint =
                    suggestion.map_or(say!("check the spelling").to_owned(), |near| say!("did you mean {near}?"));
                let fault = Fault::new(
                    ErrorCode::UnknownType,
                    say!("there is no entity type or tag \"{}\"; {hint}", excerpt(&wanted)),
                );
                Err(Mistake { suggestion: suggestion.map(str::to_owned), ..Mistake::at(&place_of(name), fault) })
            }
        }
    }
}

fn names_state(expression: &Expression) -> bool {
    match expression {
        Expression::All(parts) | Expression::Any(parts) => parts.iter().any(names_state),
        Expression::Not(part) => names_state(part),
        Expression::Said(subject, _) => subject.last().is_some_and(|(step, _)| *step == "__state"),
    }
}

impl Compiler<'_> {
    fn path_on(&self, holders: &[&Type], name: &[Spanned<&str>]) -> Result<Path> {
        let steps = Vec::from_iter(name.iter().map(|(step, _)| *step));
        Path::resolve(&self.finder.snapshot.types, holders, &steps).map_err(|unknown| Mistake {
            suggestion: unknown.suggestion,
            ..Mistake::at(&name[unknown.step].1, unknown.fault)
        })
    }

    fn path(&self, name: &[Spanned<&str>]) -> Result<Path> {
        let own = (1..=name.len().min(ITEMS)).find(|length| self.own_names.contains(&joined(&name[..*length])));
        match own.map(|length| self.path_on(&self.holders, &name[length..])) {
            // `PII where PII.level` names the tag, and an alias may be an attribute's name as well.
            Some(after_prefix) if self.names_tag(name) || name.len() == 1 => {
                self.path_on(&self.holders, name).or(after_prefix)
            }
            Some(after_prefix) => after_prefix,
            None => self.path_on(&self.holders, name),
        }
    }

    fn names_tag(&self, name: &[Spanned<&str>]) -> bool {
        let source = &self.own_names[0];
        let is_tag = self
            .finder
            .snapshot
            .types
            .by_name(source)
            .is_some_and(|found| found.category() == Category::Classification);
        is_tag && joined(name).starts_with(source)
    }

    fn condition(&self, expression: &Expression) -> Result<Condition> {
        self.finder.check_time()?;
        let each = |parts: &[Expression]| parts.iter().map(|part| self.condition(part)).collect::<Result<Vec<_>>>();
        match expression {
            Expression::All(parts) => each(parts).map(Condition::All),
            Expression::Any(parts) => each(parts).map(Condition::Any),
            Expression::Not(part) => Ok(!self.condition(part)?),
            Expression::Said(subject, predicate) => self.said(subject, predicate),
        }
    }

    fn said(&self, subject: &Dotted, (predicate, place): &Spanned<Predicate>) -> Result<Condition> {
        let (finder, types) = (self.finder, &self.finder.snapshot.types);
        let path = self.path(subject)?;
        let whole = subject.first().map_or(place.start, |first| first.1.start)..place.end;
        let here = |fault: Fault| Mistake::at(&whole, fault);
        let of_entity = |ask: &dyn Fn(&[TypeId]) -> Result<Condition>| {
            let ends = path.routes.iter().filter_map(|route| match &route.target {
                Target::Entity(far) => Some(ask(far).map(|met| route.through(met))),
                _ => None,
            });
            match ends.collect::<Result<Vec<_>>>()? {
                ways if ways.is_empty() => {
                    Err(here(path.refusal(say!("is a value and not an entity; compare it with ="))))
                }
                ways => Ok(Condition::Any(ways)),
            }
        };
        match predicate {
            Predicate::Passes(test) => path.passing(types, test).map_err(here),
            Predicate::Differs(test) => path.differing(types, test).map_err(here),
            Predicate::IsNull(wanted) => Ok(path.passing(types, &Test::IsSet).map_err(here)?.is(!wanted)),
            Predicate::Is(wanted, name) => of_entity(&|_| Ok(finder.kind_called(name)?.0.is(*wanted))),
            Predicate::Has(name) => of_entity(&|far| {
                let holders = Vec::from_iter(far.iter().map(|id| &types[*id]));
                self.path_on(&holders, name)?.passing(types, &Test::IsSet).map_err(here)
            }),
            Predicate::HasTerm((term, place)) => {
                of_entity(&|_| finder.relating_to(Named::Term, term, false).map_err(|error| Mistake::at(place, error)))
            }
        }
    }

    fn item(&self, item: &Item) -> Result<(Option<Aggregate>, Path)> {
        let path = self.path(&item.name)?;
        let has = |wanted: &dyn Fn(&Kind) -> bool| path.routes.iter().any(|route| route.kinds().iter().any(wanted));
        let why = match item.aggregate {
            Some(Aggregate::Sum)
                if !has(&|kind| *kind == Kind::Number) || path.routes.iter().any(|route| route.is_list) =>
            {
                say!("is not one number, so it has no sum")
            }
            Some(Aggregate::Min | Aggregate::Max) if !has(&|kind| *kind != Kind::Object) => {
                say!("is not a value that has an order; name one of its attributes after a dot")
            }
            _ => return Ok((item.aggregate, path)),
        };
        Err(Mistake::at(&item.place, path.refusal(why)))
    }

    fn add_items(&self, query: &Query, plan: &mut Plan) -> Result<()> {
        let count = query.select.len() + query.group_by.len();
        if count > ITEMS {
            return Err(Fault::over_limit(say!("the number of items in select and groupby"), count, ITEMS).into());
        }
        let misplaced = |item: &Item, way_out: &str| {
            Mistake::at(
                &item.place,
                Fault::new(ErrorCode::InvalidRequest, say!("{} is an aggregate; {way_out}", item.written())),
            )
        };
        if let Some(item) = query.group_by.iter().find(|item| item.aggregate.is_some()) {
            return Err(misplaced(item, say!("group by an attribute, and put this in select")));
        }
        let count = Item { aggregate: Some(Aggregate::Count), name: Vec::new(), label: None, place: 0..0 };
        let (shown, hidden): (Vec<&Item>, &[Item]) = match query.select.is_empty() && !query.group_by.is_empty() {
            true => (query.group_by.iter().chain([&count]).collect(), &[]),
            false => (query.select.iter().collect(), &query.group_by),
        };
        plan.labels = shown.iter().map(|item| item.label.map_or_else(|| item.written(), str::to_owned)).collect();
        plan.items = shown.iter().copied().chain(hidden).map(|item| self.item(item)).collect::<Result<_>>()?;
        // As in Atlas, no limit applies to the one row of totals.
        if !plan.items.is_empty() && plan.items.iter().all(|(aggregate, _)| aggregate.is_some()) {
            (plan.offset, plan.limit) = (0, usize::MAX);
        }
        let Some((key, descending)) = &query.order_by else { return Ok(()) };
        let meant = shown.into_iter().find(|item| item.label == Some(&key.written())).unwrap_or(key);
        match self.item(meant)? {
            (None, path) => {
                plan.order = Some(Order::new(path, *descending).map_err(|fault| Mistake::at(&key.place, fault))?)
            }
            _ if plan.items.is_empty() => return Err(misplaced(key, say!("add a groupby for it to work on"))),
            aggregate => {
                plan.order_by_item = Some((plan.items.len(), *descending));
                plan.items.push(aggregate);
            }
        }
        Ok(())
    }
}
