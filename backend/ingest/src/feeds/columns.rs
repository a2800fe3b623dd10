//! The columns of one data set: those that it has, that are stated, and that lineage only refers to.

use std::collections::HashMap;

use gazetteer_catalog::View;
use gazetteer_formats::feed::{Column, Marks};
use gazetteer_model::{EndMode, Entity, EntityKey, EntityWrite};
use indexmap::IndexMap;
use serde_json::json;

use crate::plan::{Group, Placed};
use crate::sql::family::Family;

pub(super) struct Draft<'a> {
    pub placed: Placed,
    name: String,
    is_a_shell: bool,
    /// Its place in the source's list, and all that is said of it.
    stated: Option<(usize, Vec<&'a Column>)>,
}

impl Draft<'_> {
    pub fn marks(&self) -> Vec<&Marks> {
        self.stated.iter().flat_map(|(_, all)| all).map(|column| &column.marks).collect()
    }
}

pub(super) struct Columns<'a> {
    table: Placed,
    /// None for a type whose columns we do not write.
    family: Option<Family>,
    /// By their paths in lower case, each after its parent.
    pub all: IndexMap<Vec<String>, Draft<'a>>,
    stated: usize,
    pub is_whole: bool,
}

fn folded(path: &[String]) -> Vec<String> {
    path.iter().map(|step| step.to_lowercase()).collect()
}

impl<'a> Columns<'a> {
    /// `rows` holds the table's columns.
    pub fn new(view: &View, table: &Placed, rows: &HashMap<EntityKey, Entity>) -> Self {
        let (snapshot, mut paths, mut all) = (view.snapshot(), HashMap::new(), IndexMap::new());
        for entity in
            table.key.into_iter().flat_map(|table| snapshot.all_columns(table)).filter_map(|key| rows.get(&key))
        {
            let name = entity.text("name").unwrap_or_default().to_owned();
            let mut path: Vec<String> =
                snapshot.parent(entity.key).and_then(|parent| paths.get(&parent)).cloned().unwrap_or_default();
            path.push(name.to_lowercase());
            paths.insert(entity.key, path.clone());
            all.entry(path).or_insert(Draft {
                placed: Placed::of(view, entity),
                name,
                is_a_shell: entity.shell,
                stated: None,
            });
        }
        let family = snapshot.types.by_name(&table.type_name).and_then(|of_type| {
            let is_generic =
                snapshot.types.by_name("generic_structure").is_some_and(|generic| of_type.is_a(generic.id));
            Family::of_type(of_type).or(is_generic.then_some(Family::Generic))
        });
        Self { table: table.clone(), family, all, stated: 0, is_whole: false }
    }

    /// Hive's columns have no fields of their own.
    fn draft(&mut self, path: &[String]) -> Option<&mut Draft<'a>> {
        let (key, (name, outer)) = (folded(path), path.split_last()?);
        if !self.all.contains_key(&key) {
            let family = self.family.filter(|family| *family == Family::Generic || outer.is_empty())?;
            let outer = if outer.is_empty() {
                self.table.qualified_name.clone()
            } else {
                self.draft(outer)?.placed.qualified_name.clone()
            };
            let placed = Placed::new(family.column_type(), family.name_within(&outer, name));
            self.all.insert(key.clone(), Draft { placed, name: name.clone(), is_a_shell: true, stated: None });
        }
        self.all.get_mut(&key)
    }

    pub fn state(&mut self, column: &'a Column) {
        for depth in 1..=column.path.len().min(gazetteer_model::limits::NESTING) {
            self.stated += 1;
            let place = self.stated;
            let Some(draft) = self.draft(&column.path[..depth]) else { return };
            draft.stated.get_or_insert((place, Vec::new())).1.extend((depth == column.path.len()).then_some(column));
        }
    }

    /// By a name, or a path with dots. One that is not known becomes a shell, and one that is being dropped is none.
    pub fn refer(&mut self, name: &str) -> Option<Placed> {
        let (whole, dotted) = (vec![name.to_owned()], Vec::from_iter(name.split('.').map(str::to_owned)));
        let is_nested = !self.all.contains_key(&folded(&whole)) && self.all.contains_key(&folded(&dotted));
        let is_replaced = self.is_replaced();
        let draft = self.draft(if is_nested { &dotted } else { &whole })?;
        (draft.stated.is_some() || (draft.is_a_shell && !is_nested) || !is_replaced).then(|| draft.placed.clone())
    }

    fn is_replaced(&self) -> bool {
        self.is_whole && self.family == Some(Family::Generic)
    }

    /// Adds the columns' writes to `group`, and gives the table's write its list of them.
    pub fn write(
        &self,
        table: EntityWrite,
        mark: impl Fn(EntityWrite, &Placed, &[&Marks]) -> EntityWrite,
        group: &mut Group,
    ) -> EntityWrite {
        let is_written = |draft: &Draft| draft.stated.is_some() || draft.placed.key.is_none();
        let mut children = HashMap::<&[String], Vec<&Draft>>::new();
        for (path, draft) in &self.all {
            let is_listed = match self.family {
                Some(Family::Generic) => is_written(draft) || (self.is_whole && draft.is_a_shell),
                _ => draft.placed.key.is_none(),
            };
            children.entry(&path[..path.len() - 1]).or_default().extend(is_listed.then_some(draft));
        }
        children
            .values_mut()
            .for_each(|list| list.sort_by_key(|draft| draft.stated.as_ref().map_or(usize::MAX, |(place, _)| *place)));
        let with_children = |write: EntityWrite, path: &[String]| match children
            .get(path)
            .filter(|list| self.is_replaced() || !list.is_empty())
        {
            Some(list) => write.with_end(
                "columns",
                if self.is_replaced() { EndMode::Replace } else { EndMode::Add },
                list.iter().map(|draft| draft.placed.reference()),
            ),
            None => write,
        };
        for (path, draft) in self.all.iter().filter(|(_, draft)| is_written(draft)) {
            let stated = draft.stated.as_ref().map_or(&[][..], |(_, all)| all);
            let data_type = stated.iter().find_map(|column| column.data_type.as_deref());
            let mut values = match self.family {
                Some(Family::Generic) if self.is_whole => json!({
                    "nullable": stated.iter().find_map(|column| column.nullable),
                    "primaryKey": stated.iter().any(|column| column.is_key).then_some(true),
                }),
                _ => json!({}),
            };
            if let Some((family, data_type)) = self.family.zip(data_type) {
                values[if family == Family::Hive { "type" } else { "dataType" }] = data_type.into();
            }
            let shell = draft.stated.is_none() || (self.family != Some(Family::Generic) && data_type.is_none());
            let write = EntityWrite { shell, ..draft.placed.write(&draft.name, values) };
            group.push((draft.placed.clone(), with_children(mark(write, &draft.placed, &draft.marks()), path)));
        }
        with_children(table, &[])
    }
}
