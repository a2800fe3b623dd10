//! Imports an Atlas export. All of it is rehearsed before any of it is written, so a bad file changes nothing.

mod chunks;
mod far_links;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs::File;
use std::io::BufReader;
use std::sync::Arc;

use gazetteer_catalog::{Receipt, off_thread};
use gazetteer_formats::atlas::Archive;
use gazetteer_model::types::{TypeDefinition, TypeSystem};
use gazetteer_model::{
    AspectWrite, Batch, DefineMode, Entity, EntityKey, EntityRef, EntityWrite, Error, ErrorCode, Fault, Guid, Identity,
    MissingTargets, Operation, Origin, QUALIFIED_NAME, Result, Returning, Stamps, Status, excerpt, now, say,
};

use self::chunks::{Chunk, FileArchive, Item};
use self::far_links::{FarLinks, left_out};
use crate::jobs::Job;
use crate::sql::derive_column_lineage;
use crate::{Report, Stage};

const FOLLOW_UP_ENTITIES: usize = 1_000;

/// One reading of the archive.
#[derive(Default)]
struct Pass {
    /// Every rehearsed batch defines them anew, since none is kept.
    rehearse_with: Option<Vec<TypeDefinition>>,
    forward: Vec<Item>,
    rejected: HashSet<Guid>,
    deleted: Vec<Guid>,
    written: Vec<EntityKey>,
    guids: Vec<Guid>,
    far_links: FarLinks,
}

impl Job {
    pub async fn take_archive(&self, file: File) -> Result<()> {
        let open = || {
            let mut archive = Archive::open(BufReader::new(file))?;
            Ok((archive.type_definitions()?, archive))
        };
        let (mut definitions, archive) = off_thread(open).await?;
        definitions.retain(|_| !self.options.atlas.keeps_types);
        let is_new = |added: &TypeDefinition| definitions.iter().all(|known| known.name != added.name);
        definitions.extend(Vec::from_iter(self.options.atlas.definitions().filter(is_new)));
        let define = Operation::DefineTypes(definitions.clone(), DefineMode::Extend);
        let defined = self
            .tenant
            .rehearse(&self.caller, self.batch(vec![define.clone()]))
            .await
            .map_err(|error| self.bad_types(error))?;
        let types = defined.snapshot.types.clone();
        let types_changed: Vec<String> = defined.types.iter().map(|id| types[*id].name().to_owned()).collect();
        self.progress.send_modify(|report| report.types_changed.clone_from(&types_changed));

        let needed = definitions.into_iter().filter(|definition| types_changed.contains(&definition.name));
        let mut rehearsal = Pass { rehearse_with: Some(needed.collect()), ..Pass::default() };
        let archive = self.read(archive, &types, &mut rehearsal).await?;
        self.progress.send_modify(|report| rehearsal.far_links.report(&types, report));
        self.check_rehearsal()?;
        if self.options.dry_run {
            return Ok(());
        }

        self.begin_writing()?;
        self.progress.send_replace(Report { stage: Stage::Writing, types_changed, ..Report::default() });
        let written = self.write(archive, &types, define, &rehearsal.deleted).await;
        self.tenant.settle().await?;
        written.map_err(|error| error.map_faults(|fault| fault.about(say!("it is only partly imported"))))
    }

    async fn write(
        &self,
        archive: FileArchive,
        types: &Arc<TypeSystem>,
        define: Operation,
        deleted: &[Guid],
    ) -> Result<()> {
        self.tenant.commit(&self.caller, self.batch(vec![define])).await?;
        self.free_names_of(deleted).await?;
        let mut pass = Pass::default();
        self.read(archive, types, &mut pass).await?;
        let mut forward = std::mem::take(&mut pass.forward);
        forward.retain(|item| !pass.rejected.contains(&item.guid));
        for items in forward.chunks(FOLLOW_UP_ENTITIES) {
            let (_, receipt) = self.put(items.to_vec(), &mut pass).await?;
            for _ in receipt.written.iter().flat_map(|written| &written.skipped) {
                self.progress.send_modify(|report| report.warn(left_out()));
            }
        }
        let author = self.author();
        let warnings = derive_column_lineage(&self.tenant, &self.caller, author, &pass.written).await?;
        self.progress.send_modify(|report| {
            warnings.into_iter().for_each(|warning| report.warn(warning));
            report.entities = pass.guids.into();
        });
        Ok(())
    }

    /// A table that was dropped and made again is two entities with one name. The old one must let go of the name
    /// first, wherever it lies in the file, or the new one would be taken for it.
    async fn free_names_of(&self, deleted: &[Guid]) -> Result<()> {
        let view = self.tenant.view(&self.caller).await?;
        for guids in deleted.chunks(FOLLOW_UP_ENTITIES) {
            let live =
                view.find_all(guids).await?.into_iter().flatten().filter(|entity| entity.status() == Status::Active);
            let delete =
                |guid| EntityWrite { status: Some(Status::Deleted), ..EntityWrite::existing(EntityRef::Id(guid)) };
            let writes = live.filter(|entity| guids.contains(&entity.guid)).map(|entity| delete(entity.guid)).collect();
            self.tenant.commit(&self.caller, self.batch(vec![Operation::Put(writes)])).await?;
        }
        Ok(())
    }

    fn batch(&self, operations: Vec<Operation>) -> Batch {
        let author = self.author();
        Batch {
            missing_targets: MissingTargets::Skip,
            bulk: true,
            returning: Returning::New,
            ..Batch::new(author, Origin::atlas(), operations)
        }
    }

    fn bad_types(&self, error: Error) -> Error {
        match error {
            Error::Refused(faults) if faults.iter().all(|fault| fault.code != ErrorCode::Forbidden) => {
                self.progress.send_modify(|report| report.reject("atlas-typesdef.json", faults));
                Fault::new(ErrorCode::InvalidFile, say!("its types do not fit this catalog's, so nothing was imported"))
                    .into()
            }
            other => other,
        }
    }

    fn check_rehearsal(&self) -> Result<(), Fault> {
        self.check_valid(say!("entities"))?;
        let report = self.progress.borrow();
        // An incremental export may well be empty.
        let left_all_out = report.invalid > 0 || self.options.atlas.start_guid.is_some();
        if left_all_out && report.counts.by_type.is_empty() && report.types_changed.is_empty() {
            return Err(Fault::new(
                ErrorCode::InvalidFile,
                say!("it holds no entity that can be imported; export it again"),
            ));
        }
        Ok(())
    }

    async fn read(&self, archive: FileArchive, types: &Arc<TypeSystem>, pass: &mut Pass) -> Result<FileArchive> {
        let (mut chunks, reading) =
            chunks::read(archive, types.clone(), Stamps::new(&self.caller.name, now()), self.options.atlas.clone());
        let taking = async move {
            while let Some(chunk) = chunks.recv().await {
                self.take(chunk, pass).await?;
            }
            Ok(())
        };
        Ok(tokio::try_join!(reading, taking)?.0)
    }

    /// A record has all the tags, labels and business metadata that Atlas gives its entity, so others are taken back.
    async fn replace_marks(&self, items: &mut [Item]) -> Result<()> {
        let view = self.tenant.view(&self.caller).await?;
        let (graph, types) = (&view.snapshot().graph, &view.snapshot().types);
        let stored = view.find_all(&Vec::from_iter(items.iter().map(|item| item.guid))).await?;
        let mut writes = HashMap::<EntityKey, &mut EntityWrite>::from_iter(
            stored.into_iter().zip(items).filter_map(|(old, item)| Some((old?.key, &mut item.write))),
        );
        for (key, write) in &mut writes {
            let had = graph.tags().direct().keys_holding(*key).map(|tag| types[*tag].name().to_owned());
            write.untags = had.filter(|name| write.tags.iter().all(|tag| tag.type_name != *name)).collect();
        }
        let with_aspects = Vec::from_iter(writes.keys().copied().filter(|key| graph.has_aspects(*key)));
        for old in
            view.aspects(&with_aspects).await?.into_iter().filter(|old| old.provenance.is_stated_by(&Origin::atlas()))
        {
            let Some(write) = writes.get_mut(&old.entity) else { continue };
            let values = write.aspects.extract_if(.., |new| new.name == old.name).flat_map(|new| new.values).collect();
            write.aspects.push(AspectWrite::replace(&old.name, values));
        }
        Ok(())
    }

    /// The holder may be one that the archive's catalog has purged, which must not stop every later import.
    async fn leave_out_taken_aliases(&self, chunk: &mut Chunk) -> Result<()> {
        let aliases = chunk.items.iter().flat_map(|item| &item.write.aliases).cloned().map(EntityRef::Alias);
        let (aliases, view) = (Vec::from_iter(aliases), self.tenant.view(&self.caller).await?);
        let mut holders = view.find_each(&aliases).await?.into_iter();
        for Item { guid, write, .. } in &mut chunk.items {
            let name = write.values.get(QUALIFIED_NAME).and_then(|name| name.as_str());
            let is_another = |holder: &Arc<Entity>| holder.guid != *guid && holder.qualified_name() != name;
            let taken = write
                .aliases
                .extract_if(.., |_| matches!(holders.next(), Some(Ok(Some(holder))) if is_another(&holder)));
            let warning =
                |alias: String| say!("another entity has the alias \"{}\", so it was left out", excerpt(&alias));
            chunk.warnings.extend(taken.map(warning));
        }
        Ok(())
    }

    async fn take(&self, mut chunk: Chunk, pass: &mut Pass) -> Result<()> {
        self.replace_marks(&mut chunk.items).await?;
        self.leave_out_taken_aliases(&mut chunk).await?;
        let (items, receipt) = self.put(chunk.items, pass).await?;
        match pass.rehearse_with {
            Some(_) => items
                .iter()
                .zip(&receipt.written)
                .for_each(|(item, written)| pass.far_links.note(&receipt.snapshot.types, item, written)),
            None => {
                pass.forward.extend(chunk.forward);
                pass.guids.extend(items.iter().map(|item| item.guid));
                pass.written.extend(receipt.written.iter().map(|written| written.key));
            }
        }
        self.progress.send_modify(|report| {
            report.progress = chunk.progress;
            chunk.rejected.into_iter().for_each(|(place, fault)| report.reject(&place, [fault]));
            chunk.warnings.into_iter().for_each(|warning| report.warn(warning));
            let counts = &mut report.counts;
            for (item, written) in items.into_iter().zip(&receipt.written) {
                if item.write.status == Some(Status::Deleted) {
                    counts.deleted += 1;
                    pass.deleted.push(item.guid);
                }
                if let Identity::Upsert { type_name, .. } = item.write.identity {
                    counts.add(type_name, written.outcome);
                }
            }
        });
        Ok(())
    }

    /// Sends the items, again and again without those that are refused. Returns those that were taken.
    async fn put(&self, mut items: Vec<Item>, pass: &mut Pass) -> Result<(Vec<Item>, Receipt)> {
        loop {
            let put = Operation::Put(items.iter().map(|item| item.write.clone()).collect());
            let answer = match &pass.rehearse_with {
                Some(definitions) => {
                    let define = Operation::DefineTypes(definitions.clone(), DefineMode::Extend);
                    self.tenant.rehearse(&self.caller, self.batch(vec![define, put])).await
                }
                None => self.tenant.commit(&self.caller, self.batch(vec![put])).await,
            };
            let faults = match answer {
                Err(Error::Refused(faults)) => faults,
                other => return Ok((items, other?)),
            };
            let mut by_item = BTreeMap::<usize, Vec<Fault>>::new();
            for fault in faults {
                let index = fault.path.first().and_then(|step| step.parse().ok()).ok_or_else(|| fault.clone())?;
                by_item.entry(index).or_default().push(fault);
            }
            for (index, faults) in by_item {
                pass.rejected.insert(items[index].guid);
                self.progress.send_modify(|report| report.reject(&items[index].place, faults));
            }
            if pass.rehearse_with.is_none() && !self.options.skip_invalid {
                return Err(Fault::new(
                    ErrorCode::InvalidFile,
                    say!("an entity was refused; mend it, and import the file again"),
                )
                .into());
            }
            items.retain(|item| !pass.rejected.contains(&item.guid));
        }
    }
}
