//! What Atlas notes of the servers that it exports to or imports from: how far each database has been copied.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufReader, Seek};

use gazetteer_catalog::Tenant;
use gazetteer_formats::atlas::guid;
use gazetteer_model::types::Role;
use gazetteer_model::{Caller, Door, EntityRef, EntityWrite, Error, Guid, Millis, Operation, Result, Values};
use serde_json::{Value, json};
use zip::ZipArchive;

use crate::writes;

const SERVER: &str = "AtlasServer";
const MARKERS: &str = "REPL_DETAILS";

pub fn server_named(full_name: &str) -> EntityRef {
    EntityRef::Unique { type_name: Some(SERVER.into()), attribute: "fullName".into(), value: full_name.into() }
}

/// An archive's first entity, and its change marker.
pub struct Copied(Guid, Millis);

impl Copied {
    /// None for an archive that holds no entity. The file is left at its start.
    pub fn read(mut file: &File) -> Result<Option<Self>> {
        let mut zip = ZipArchive::new(BufReader::new(file)).ok();
        let [order, about] = ["atlas-export-order.json", "atlas-export-info.json"].map(|name| {
            let entry = zip.as_mut().and_then(|zip| zip.by_name(name).ok());
            entry.and_then(|entry| serde_json::from_reader::<_, Value>(BufReader::new(entry)).ok()).unwrap_or_default()
        });
        file.rewind().map_err(|cause| Error::failed("reading the archive", cause))?;
        Ok(order[0].as_str().map(|first| Self(guid(first), about["changeMarker"].as_i64().unwrap_or_default())))
    }

    /// The marker is kept under the entity's database, if it lies in one. A full name may be `datacentre$name`.
    pub async fn note(self, tenant: &Tenant, caller: &Caller, full_name: &str) -> Result<()> {
        let view = tenant.view(caller).await?;
        let (snapshot, first) = (view.snapshot(), view.find(&EntityRef::Id(self.0)).await?);
        let above = first.into_iter().flat_map(|first| snapshot.ancestors(first.key));
        let databases = Vec::from_iter(above.filter(|key| snapshot.role_of(*key) == Some(Role::Database)).take(1));
        let subject = view.entities(&databases).await?.pop().map_or(self.0, |database| database.guid);

        let known = view.find(&server_named(full_name)).await?;
        let mut info =
            known.and_then(|known| known.values.get("additionalInfo")?.as_object().cloned()).unwrap_or_default();
        let markers = info.get(MARKERS).and_then(Value::as_str).and_then(|text| serde_json::from_str(text).ok());
        let mut markers: BTreeMap<Guid, Millis> = markers.unwrap_or_default();
        markers.insert(subject, self.1);
        info.insert(MARKERS.into(), json!(markers).to_string().into());

        let name = full_name.split_once('$').map_or(full_name, |(_, name)| name);
        let texts = [("name", name), ("displayName", name), ("fullName", full_name)];
        let mut values = Values::from_iter(texts.map(|(attribute, text)| (attribute.to_owned(), text.into())));
        values.insert("additionalInfo".into(), info.into());
        let put = Operation::Put(vec![EntityWrite::upsert(SERVER, values)]);
        tenant.commit(caller, writes::batch(caller.author(Door::Atlas, None), vec![put])).await.map(drop)
    }
}
