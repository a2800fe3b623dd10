//! The columns of a Parquet file, from its footer.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use bytes::{Buf, Bytes};
use gazetteer_model::{ErrorCode, Fault, excerpt, say};
use parquet::basic::{ConvertedType, LogicalType, Repetition, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::record::Field;
use parquet::schema::types::Type;

use super::storage::{Object, Storage};
use super::{Contents, Named, unreadable};
use crate::Column;
use crate::fields::{LEVELS, Typed};
use crate::profile::{CHARACTERS, is_sampled, sample_size};

/// Of one file, footer and sample together.
const READ_BYTES: u64 = 256 << 20;
/// A page's header is read without knowing its length. It may hold the page's least and greatest values.
const HEADER_BYTES: u64 = 64 << 10;

struct Parts {
    storage: Storage,
    file: Object,
    read: AtomicU64,
    /// The library's errors cannot carry ours.
    failure: Arc<OnceLock<Fault>>,
}

impl Length for Parts {
    fn len(&self) -> u64 {
        self.file.size
    }
}

impl ChunkReader for Parts {
    type T = bytes::buf::Reader<Bytes>;

    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        self.get_bytes(start, self.file.size.saturating_sub(start).min(HEADER_BYTES) as usize).map(Buf::reader)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes, ParquetError> {
        let read = match self.read.fetch_add(length as u64, Ordering::Relaxed).saturating_add(length as u64) {
            all if all > READ_BYTES => {
                Err(Fault::over_limit(say!("the number of bytes to read"), all as usize, READ_BYTES as usize))
            }
            _ if length == 0 => Ok(Bytes::new()),
            _ => self.storage.read(&self.file.key, start..start.saturating_add(length as u64)),
        };
        read.map_err(|fault| ParquetError::General(self.failure.get_or_init(|| fault).message.clone()))
    }
}

/// The library panics on some damage, and on types that it has no rows for.
fn guarded<T>(failure: &OnceLock<Fault>, work: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, Fault> {
    let cause = match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(done)) => return Ok(done),
        Ok(Err(error)) => excerpt(&error.to_string()),
        Err(_) => say!("it is damaged, or has a type that we do not read").to_owned(),
    };
    Err(failure
        .get()
        .cloned()
        .unwrap_or_else(|| unreadable(say!("it cannot be read as Parquet ({cause}); check that it is whole"))))
}

pub(super) fn read(storage: &Storage, file: &Object, sample: usize) -> Result<Contents, Fault> {
    let failure = Arc::<OnceLock<Fault>>::default();
    let parts = Parts { storage: storage.clone(), file: file.clone(), read: 0.into(), failure: failure.clone() };
    let reader = guarded(&failure, || SerializedFileReader::new(parts))?;
    let about = reader.metadata().file_metadata();
    let columns = columns(about.schema(), LEVELS);
    let sample = match (sample > 0).then(|| guarded(&failure, || first_rows(&reader, &columns, sample))) {
        Some(Err(fault)) if fault.code == ErrorCode::Unavailable => return Err(fault),
        sample => sample,
    };
    Ok(Contents { columns, rows: about.num_rows().max(0), sample, ..Contents::default() })
}

fn first_rows(reader: &impl FileReader, columns: &[Column], most: usize) -> Result<Named, ParquetError> {
    let text = |field: &Field| {
        let whole = match field {
            Field::Null => return None,
            Field::Str(text) => text.clone(),
            other => other.to_string().trim_end_matches('.').to_owned(),
        };
        Some(whole.chars().take(CHARACTERS).collect())
    };
    let schema = reader.metadata().file_metadata().schema();
    let (fields, names): (Vec<_>, Vec<_>) = schema
        .get_fields()
        .iter()
        .zip(columns)
        .filter(|(_, column)| is_sampled(column))
        .map(|(field, column)| (field.clone(), column.name.clone()))
        .unzip();
    let wanted = Type::group_type_builder(schema.name()).with_fields(fields).build()?;
    let rows = reader.get_row_iter(Some(wanted))?.take(most.min(sample_size(columns.len())));
    let rows = rows.map(|row| Ok(row?.get_column_iter().map(|(_, field)| text(field)).collect()));
    Ok((names, rows.collect::<Result<_, ParquetError>>()?))
}

fn is(part: &Type, repetition: Repetition) -> bool {
    part.get_basic_info().has_repetition() && part.get_basic_info().repetition() == repetition
}

fn columns(group: &Type, levels: usize) -> Vec<Column> {
    let column = |field: &Arc<Type>| {
        let typed = typed(field, levels - 1);
        let typed = if is(field, Repetition::REPEATED) { typed.in_array() } else { typed };
        Typed { nullable: is(field, Repetition::OPTIONAL), ..typed }.column(field.name(), None)
    };
    group.get_fields().iter().filter(|_| levels > 0).map(column).collect()
}

fn typed(part: &Type, levels: usize) -> Typed {
    if part.is_primitive() {
        return Typed::plain(primitive(part));
    }
    let inner = |part: &Type| typed(part, levels);
    match (part.get_basic_info().converted_type(), part.get_fields()) {
        // Old writers have no group between a list and its items. The format's rules tell theirs by these names.
        (ConvertedType::LIST, [list]) => match list.is_group().then(|| list.get_fields()) {
            Some([item]) if list.name() != "array" && !list.name().ends_with("_tuple") => inner(item).in_array(),
            _ => inner(list).in_array(),
        },
        (ConvertedType::MAP | ConvertedType::MAP_KEY_VALUE, [pairs]) if pairs.is_group() => match pairs.get_fields() {
            [key, value] => inner(value).in_map(&inner(key).name),
            _ => inner(pairs).in_array(),
        },
        _ => Typed::record(columns(part, levels)),
    }
}

/// Named as the SQL engines name it.
fn primitive(part: &Type) -> String {
    use ConvertedType as Converted;
    let about = part.get_basic_info();
    let name = match (about.logical_type_ref(), about.converted_type(), part.get_physical_type()) {
        (_, Converted::DECIMAL, _) => return format!("decimal({},{})", part.get_precision(), part.get_scale()),
        (Some(LogicalType::Timestamp(_)), ..)
        | (_, Converted::TIMESTAMP_MILLIS | Converted::TIMESTAMP_MICROS, _)
        | (.., Physical::INT96) => "timestamp",
        (Some(LogicalType::Time(_)), ..) | (_, Converted::TIME_MILLIS | Converted::TIME_MICROS, _) => "time",
        (Some(LogicalType::Uuid), ..) => "uuid",
        (_, Converted::UTF8 | Converted::ENUM, _) => "string",
        (_, Converted::JSON, _) => "json",
        (_, Converted::DATE, _) => "date",
        (_, Converted::INT_8, _) => "tinyint",
        (_, Converted::INT_16 | Converted::UINT_8, _) => "smallint",
        (_, Converted::UINT_32, _) => "bigint",
        (_, Converted::UINT_64, _) => "decimal(20,0)",
        (_, Converted::INTERVAL, _) => "interval",
        (Some(LogicalType::Float16), ..) => "float",
        (.., Physical::BOOLEAN) => "boolean",
        (.., Physical::INT32) => "int",
        (.., Physical::INT64) => "bigint",
        (.., Physical::FLOAT) => "float",
        (.., Physical::DOUBLE) => "double",
        (.., Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY) => "binary",
    };
    name.to_owned()
}
