//! SQL scripts, alone or in a ZIP archive.

use std::io::{Read, Seek};

use gazetteer_model::{ErrorCode, Fault, say};
use zip::ZipArchive;

use crate::text::decode;

pub const FILES: usize = 20_000;
pub const BYTES: u64 = 256 << 20;

/// Hidden files are not: editors and macOS leave copies under such names.
pub fn is_script(path: &str) -> bool {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    !name.starts_with('.') && [".sql", ".hql", ".ddl"].iter().any(|extension| name.ends_with(extension))
}

pub fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::new(ErrorCode::InvalidFile, say!("it is damaged ({cause}); export or copy it again"))
}

fn read_within(file: impl Read, room: &mut u64, encoding: Option<&str>) -> Result<String, Fault> {
    let mut bytes = Vec::new();
    file.take(*room + 1).read_to_end(&mut bytes).map_err(damaged)?;
    *room = room.checked_sub(bytes.len() as u64).ok_or_else(|| {
        Fault::new(
            ErrorCode::LimitExceeded,
            say!("the scripts have more than {} MiB; import fewer at once", BYTES >> 20),
        )
    })?;
    decode(&bytes, encoding)
}

pub fn read(file: impl Read, encoding: Option<&str>) -> Result<String, Fault> {
    read_within(file, &mut { BYTES }, encoding)
}

#[derive(Default)]
pub struct Packed {
    /// Each with its path.
    pub scripts: Vec<(String, String)>,
    /// Those that have an entry of their own, as a folder that was packed whole does. Each ends in `/`.
    pub folders: Vec<String>,
}

/// It is empty for a file that is no ZIP archive.
pub fn unpack(file: impl Read + Seek, encoding: Option<&str>) -> Result<Packed, Fault> {
    let Ok(mut zip) = ZipArchive::new(file) else { return Ok(Packed::default()) };
    let path = |index| Some((index, zip.name_for_index(index)?.ok()?.replace('\\', "/")));
    let paths = Vec::from_iter((0..zip.len()).filter_map(path).filter(|(_, path)| is_script(path)));
    let folders = (0..zip.len())
        .filter_map(path)
        .map(|(_, path)| path)
        .filter(|path| path.find('/').is_some_and(|end| end + 1 == path.len()))
        .collect();
    if paths.len() > FILES {
        return Err(Fault::over_limit(say!("the number of scripts"), paths.len(), FILES));
    }
    let mut room = BYTES;
    let read = |(index, path): (usize, String)| {
        let text = zip.by_index(index).map_err(damaged).and_then(|entry| read_within(entry, &mut room, encoding));
        Ok((path.clone(), text.map_err(|fault| fault.about(path))?))
    };
    Ok(Packed { scripts: paths.into_iter().map(read).collect::<Result<_, Fault>>()?, folders })
}
