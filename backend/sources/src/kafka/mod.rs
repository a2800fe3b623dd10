//! Kafka's topics, with the schemas that a registry has for them.

mod registry;

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, TryStreamExt, stream};
use gazetteer_kafka::{Brokers, Sasl, Tls, Topic, Topics};
use gazetteer_model::Fault;

use self::registry::Registry;
use crate::{
    Address, CONNECTING, Form, Holding, Listing, Look, Namespace, Place, Scope, Setting, Source, Table, blocking,
};

const SSL_MODE: Setting = Setting("sslmode", &["disable", "require", "verify-full"]);
const MECHANISM: Setting = Setting("mechanism", &["plain", "scram-sha-256", "scram-sha-512"]);
const REGISTRY: Setting = Setting("registry", &[]);
const REGISTRY_USER: Setting = Setting("registry-user", &[]);
const SUBJECTS_AT_ONCE: usize = 8;

pub(crate) struct Kafka;

impl Source for Kafka {
    fn schemes(&self) -> &'static [&'static str] {
        &["kafka"]
    }

    fn form(&self) -> Form {
        Form::Host { usual_port: 9092, needs_user: false }
    }

    fn settings(&self) -> &'static [Setting] {
        &[SSL_MODE, MECHANISM, REGISTRY, REGISTRY_USER]
    }

    fn places(&self, address: &Address) -> Result<Vec<Place>, Fault> {
        let registry = address.server(&REGISTRY)?.and_then(|url| Place::of(&url, 0));
        Ok([address.place.clone()].into_iter().chain(registry).collect())
    }

    fn list<'a>(&self, address: &'a Address, scope: &'a Scope) -> BoxFuture<'a, Result<Listing, Fault>> {
        Box::pin(async move {
            let brokers = brokers(address);
            let Topics { mut topics, are_all } = blocking(move || brokers.topics(CONNECTING)).await?;
            // Kafka and the tools around it start their own topics' names so.
            topics.retain(|topic| !topic.name.starts_with('_') && scope.takes_table(&topic.name));
            topics.sort_by(|a, b| a.name.cmp(&b.name));
            let mut tables = Vec::from_iter(topics.into_iter().map(table));
            if let Some(url) = address.server(&REGISTRY)? {
                let user = address.option(&REGISTRY_USER).map(|user| (user.to_owned(), address.password.clone()));
                let registry = Registry::open(url, user).await?;
                let described = Vec::from_iter(tables.into_iter().map(|table| registry.describe(table)));
                tables = stream::iter(described).buffered(SUBJECTS_AT_ONCE).try_collect().await?;
            }
            let look = if are_all { Look::Whole } else { Look::Partial };
            let namespaces = vec![Namespace { look, tables, ..Namespace::default() }];
            Ok(Listing { platform: "kafka".into(), holds: Holding::Topics, namespaces, ..Listing::default() })
        })
    }
}

fn brokers(address: &Address) -> Brokers {
    let tls = match address.option(&SSL_MODE) {
        Some("require") => Tls::Unverified,
        Some("verify-full") => Tls::Verified,
        _ => Tls::Off,
    };
    let sasl = (!address.user.is_empty()).then(|| Sasl {
        mechanism: address.option(&MECHANISM).unwrap_or_default().to_owned(),
        user: address.user.clone(),
        password: address.password.clone().unwrap_or_default(),
    });
    let (host, port) = address.host();
    let addresses = if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") };
    Brokers { settings: Vec::new(), addresses, tls, sasl }
}

fn table(Topic { name, partitions, replicas }: Topic) -> Table {
    let properties = [("replicationFactor".to_owned(), replicas.to_string())].into();
    Table { name, partitions: Some(partitions as u64), properties, ..Table::default() }
}
