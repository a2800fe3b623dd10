//! Tells the system and the namespace of scripts from the tables that they name.

use std::collections::{BTreeMap, BTreeSet};

use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use gazetteer_sql_lineage::{Dialect, Names, TableName};

use super::held::Located;
use super::home::Home;

/// The tables of the catalog that scripts may mean, though they leave out the outer parts of names.
pub(super) struct Clues<'a> {
    /// Each name that speaks for a place, with the tables whose names end in it.
    fitting: Vec<(&'a TableName, Vec<&'a Located>)>,
    /// How many must fit one place. Where the scripts create every table that they name, one namesake says little.
    needed: usize,
    /// The one in which some scripts create the tables that others call by bare names.
    own_namespace: Option<&'a [String]>,
}

impl<'a> Clues<'a> {
    pub fn new(names: &'a [Names], located: &'a [Located], dialect: Dialect) -> Self {
        let created = BTreeSet::from_iter(names.iter().flat_map(|names| &names.created));
        let used =
            names.iter().flat_map(|names| names.used.iter().chain(&names.dropped).chain(&names.dropped_namespaces));
        let mut made = BTreeMap::<String, Vec<&TableName>>::new();
        created.iter().for_each(|name| made.entry(name.last().to_lowercase()).or_default().push(name));
        let makings = |name: &'a TableName| {
            made.get(&name.last().to_lowercase()).into_iter().flatten().filter(move |own| ends_in(dialect, own, name))
        };
        let others = BTreeSet::from_iter(used.filter(|name| !created.contains(name)));
        let bare = others.iter().filter(|name| name.0.len() == 1);
        let own_namespaces = BTreeSet::from_iter(bare.flat_map(|name| makings(name)).map(|own| own.namespace()));
        let own_namespace = own_namespaces.first().copied().filter(|_| own_namespaces.len() == 1);
        let borrowed = BTreeSet::from_iter(
            others.into_iter().filter(|name| own_namespace.is_none() || makings(name).next().is_none()),
        );
        let mut by_last = BTreeMap::<String, Vec<&Located>>::new();
        located.iter().for_each(|one| by_last.entry(one.name.last().to_lowercase()).or_default().push(one));
        let fitting = |names: BTreeSet<&'a TableName>| {
            Vec::from_iter(names.into_iter().map(|name| {
                let alike = by_last.get(&name.last().to_lowercase()).into_iter().flatten().copied();
                (name, Vec::from_iter(alike.filter(|one| ends_in(dialect, &one.name, name))))
            }))
        };
        match fitting(borrowed) {
            fitting if fitting.iter().any(|(_, tables)| !tables.is_empty()) => {
                Self { fitting, needed: 1, own_namespace }
            }
            _ => {
                let are_telling =
                    created.iter().all(|name| name.0.len() > 1 && name.namespace() != dialect.usual_namespace());
                Self {
                    needed: if are_telling { created.len().div_ceil(2) } else { created.len() },
                    fitting: fitting(created),
                    own_namespace,
                }
            }
        }
    }

    /// The places that most of the names fit.
    fn likeliest<Place: Ord>(&self, place: impl Fn(&TableName, &Located) -> Option<Place>) -> Vec<Place> {
        let mut votes = BTreeMap::<Place, usize>::new();
        for (name, tables) in &self.fitting {
            let places = BTreeSet::from_iter(tables.iter().filter_map(|table| place(name, table)));
            places.into_iter().for_each(|place| *votes.entry(place).or_default() += 1);
        }
        let most = votes.values().copied().max().filter(|most| *most >= self.needed);
        votes.into_iter().filter(|(_, count)| Some(*count) == most).map(|(place, _)| place).collect()
    }

    pub fn home(&self) -> Result<Option<Home>, Fault> {
        let mut homes = self.likeliest(|_, table| Some(table.home.clone()));
        if let [first, second, ..] = &homes[..] {
            let (first, second) = (excerpt(first.name()), excerpt(second.name()));
            let message =
                say!("both {first} and {second} have its tables; name the system with --system (system in the API)");
            return Err(Fault::new(ErrorCode::Ambiguous, message));
        }
        Ok(homes.pop())
    }

    /// What the scripts leave out. Where they name schemas, the database above is followed by `usual`.
    pub fn namespace(&self, home: &Home, usual: &[String]) -> Result<Vec<String>, Fault> {
        let left_out = |name: &TableName, table: &Located, is_bare: bool| {
            let outer = &table.name.0[..table.name.0.len() - name.0.len()];
            (table.home == *home && table.is_table && is_bare == (name.0.len() == 1) && (is_bare || !outer.is_empty()))
                .then(|| outer.to_vec())
        };
        if let Some(own) = self.own_namespace {
            let above = self.likeliest(|name, table| left_out(name, table, false));
            return Ok(if let [only] = &above[..] { [only, own].concat() } else { own.to_vec() });
        }
        let mut found = self.likeliest(|name, table| left_out(name, table, true));
        if found.is_empty() {
            let inner = if usual.is_empty() { &["default".to_owned()] } else { usual };
            found = self.likeliest(|name, table| Some([&left_out(name, table, false)?, inner].concat()));
        }
        match &found[..] {
            [only] => Ok(only.clone()),
            [first, second, ..] if !found.iter().any(|namespace| namespace == usual) => {
                let (first, second) = (excerpt(&first.join(".")), excerpt(&second.join(".")));
                let way_out = say!("name one with --default-namespace (defaultNamespace in the API)");
                Err(Fault::new(ErrorCode::Ambiguous, say!("both {first} and {second} have its tables; {way_out}")))
            }
            _ => Ok(usual.to_vec()),
        }
    }
}

pub(super) fn ends_in(dialect: Dialect, known: &TableName, written: &TableName) -> bool {
    written.0.len() <= known.0.len()
        && written.0.iter().rev().zip(known.0.iter().rev()).all(|(written, known)| dialect.refers_to(written, known))
}
