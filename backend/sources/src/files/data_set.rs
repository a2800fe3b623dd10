//! One data set, from its newest files.

use gazetteer_model::{ErrorCode, Fault, say};

use super::layout::{DataSet, Format};
use super::storage::Object;
use super::{Contents, Named, Reading, csv_file, json_lines, parquet_file, unreadable};
use crate::fields::inferred::Inferred;
use crate::fields::{COLUMNS, merge};
use crate::profile::{Sample, sample_size};
use crate::{Column, Table};

/// The newest are read.
const FILES_READ: usize = 10;

impl Reading {
    /// A file that is damaged is only a problem of its data set. Storage that is away fails the look.
    pub(super) fn table(&self, set: &DataSet) -> Result<Table, Fault> {
        let bytes: u64 = set.files.iter().map(|file| file.size).sum();
        let mut table = Table {
            name: set.name.clone(),
            path: Some(self.storage.path_of(set.path())),
            format: Some(set.format.name().into()),
            bytes: Some(bytes as i64),
            written_at: set.files.iter().map(|file| file.modified_at).max(),
            properties: set.is_folder.then(|| ("files".into(), set.files.len().to_string())).into_iter().collect(),
            ..Table::default()
        };
        table.problems.extend((bytes == 0).then(|| say!("it is empty").into()));
        table.problems.extend((set.strays > 0).then(|| say!("files of another format were left out ({})", set.strays)));
        let read = self.read_into(set, &mut table)?;
        let (mut inferred, mut samples, mut rows, mut bytes_read) = (Inferred::default(), Vec::new(), 0.0, 0);
        for (size, contents) in read {
            (rows, bytes_read) = (rows + contents.rows as f64, bytes_read + size);
            merge(&mut table.columns, contents.columns);
            inferred.absorb(contents.inferred);
            samples.extend(contents.sample);
            table.problems.extend(contents.problem);
            table.may_have_more_columns |= contents.may_have_more_columns;
        }
        table.may_have_more_columns |= bytes_read < bytes;
        table.columns.extend(inferred.columns());
        if count(&table.columns) > COLUMNS {
            let fault =
                Fault::over_limit(say!("the number of columns"), count(&std::mem::take(&mut table.columns)), COLUMNS);
            table.problems.push(fault.message);
        } else if bytes_read > 0 {
            if !samples.is_empty() {
                table.take_sample(aligned(samples, &table.sampled_columns()));
            }
            let (keys, count) = set.partitions();
            table.columns.retain(|column| keys.iter().all(|key| key.name != column.name));
            table.columns.extend(keys);
            table.partitions = (count > 0).then_some(count as u64);
            table.rows = Some((rows * bytes as f64 / bytes_read as f64).round() as i64);
        }
        Ok(table)
    }

    /// Each file that could be read, with its size. The table is told of those that could not.
    fn read_into(&self, set: &DataSet, table: &mut Table) -> Result<Vec<(u64, Contents)>, Fault> {
        let mut wanted = if self.deadline.allows(table) { sample_size(1) } else { 0 };
        let (mut read, mut problems) = (Vec::new(), Vec::new());
        for file in set.files.iter().filter(|file| file.size > 0).take(FILES_READ) {
            match self.contents(file, set.format, wanted) {
                Ok(contents) => {
                    wanted -= contents.sample.iter().flatten().map(|(_, rows)| rows.len()).sum::<usize>();
                    read.push((file.size, contents));
                }
                Err(fault) if fault.code == ErrorCode::Unavailable => return Err(fault),
                Err(fault) if set.is_folder => problems.push(format!("{}: {}", file.key, fault.message)),
                Err(fault) => problems.push(fault.message),
            }
        }
        // Parts whose first rows have nothing in common start with data.
        if let (Format::Csv, None, [(_, one), (_, other), ..]) = (set.format, self.has_header, &read[..])
            && one
                .inferred
                .columns()
                .iter()
                .all(|own| other.inferred.columns().iter().all(|theirs| theirs.name != own.name))
        {
            return Self { has_header: Some(false), ..self.clone() }.read_into(set, table);
        }
        table.problems.extend(problems);
        Ok(read)
    }

    fn contents(&self, file: &Object, format: Format, sample: usize) -> Result<Contents, Fault> {
        let start = || match self.storage.start_of(file, self.encoding.as_deref())? {
            start if start.text.contains('\0') => {
                Err(unreadable(say!("it is not text; check that its name ends as its format does")))
            }
            start => Ok(start),
        };
        match format {
            Format::Parquet => parquet_file::read(&self.storage, file, sample),
            Format::Csv => Ok(csv_file::read(&start()?, self.has_header, sample)),
            Format::JsonLines => json_lines::read(&start()?, sample),
        }
    }
}

fn count(columns: &[Column]) -> usize {
    columns.iter().map(|column| 1 + count(&column.fields)).sum()
}

/// The rows of all files, with the columns that are `wanted`.
fn aligned(samples: Vec<Result<Named, Fault>>, wanted: &[&str]) -> Result<Sample, Fault> {
    let mut all = Sample::new();
    for sample in samples {
        let (names, rows) = sample?;
        let places = Vec::from_iter(wanted.iter().map(|wanted| names.iter().position(|name| name == wanted)));
        let rows = rows.into_iter().take(sample_size(wanted.len()) - all.len());
        all.extend(rows.map(|mut row| places.iter().map(|place| row.get_mut((*place)?)?.take()).collect()));
    }
    Ok(all)
}
