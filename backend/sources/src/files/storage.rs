//! Reads parts of files, wherever they lie. Every call blocks.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use bytes::Bytes;
use flate2::bufread::MultiGzDecoder;
use gazetteer_formats::text;
use gazetteer_model::{Fault, Millis, say};
use object_store::ObjectStoreExt;
use object_store::aws::AmazonS3;
use object_store::path::Path;

use super::bucket_errors::failure;
use super::unreadable;

/// What is read of a file of text.
const START_BYTES: u64 = 1 << 20;

#[derive(Clone)]
pub(super) struct Object {
    /// From the top folder, with `/` between the steps.
    pub key: String,
    pub size: u64,
    pub modified_at: Millis,
}

#[derive(Clone)]
pub(super) enum Storage {
    Folder(PathBuf),
    Bucket { store: Arc<AmazonS3>, name: String, prefix: Path },
}

/// The first whole lines of a file.
pub(super) struct Start {
    pub text: String,
    /// How much of the file they are, from 0 to 1.
    pub share: f64,
}

impl Start {
    pub fn rows_in_all(&self, rows: usize) -> i64 {
        (rows as f64 / self.share).round() as i64
    }
}

impl Storage {
    pub fn path_of(&self, key: &str) -> String {
        let top = match self {
            Self::Folder(folder) => folder.display().to_string(),
            Self::Bucket { name, prefix, .. } => format!("s3://{name}/{prefix}"),
        };
        format!("{}/{key}", top.trim_end_matches('/')).trim_end_matches('/').to_owned()
    }

    pub fn read(&self, key: &str, range: Range<u64>) -> Result<Bytes, Fault> {
        match self {
            Self::Folder(folder) => {
                let mut bytes = Vec::new();
                let read = File::open(folder.join(key)).and_then(|mut file| {
                    file.seek(SeekFrom::Start(range.start))?;
                    file.take(range.end - range.start).read_to_end(&mut bytes)
                });
                read.map(|_| bytes.into()).map_err(|cause| unreadable(say!("it could not be read ({cause})")))
            }
            Self::Bucket { store, prefix, .. } => {
                let path = Path::parse(format!("{prefix}/{key}")).map_err(|cause| failure(cause.into()))?;
                tokio::runtime::Handle::current().block_on(store.get_range(&path, range)).map_err(failure)
            }
        }
    }

    pub fn start_of(&self, file: &Object, encoding: Option<&str>) -> Result<Start, Fault> {
        let stored = self.read(&file.key, 0..file.size.min(START_BYTES))?;
        let (mut bytes, mut unread) = (Vec::new(), &stored[..]);
        if file.key.to_lowercase().ends_with(".gz") {
            let unpacked = MultiGzDecoder::new(&mut unread).take(START_BYTES).read_to_end(&mut bytes);
            // The start of a longer file ends anywhere.
            if let Some(cause) = unpacked.err().filter(|_| file.size <= START_BYTES || bytes.is_empty()) {
                return Err(unreadable(say!("it could not be read ({cause})")));
            }
        } else {
            bytes.extend(std::mem::take(&mut unread));
        }
        let share = (stored.len() - unread.len()).max(1) as f64 / file.size as f64;
        let text = if share < 1.0 { text::decode_start(&bytes, encoding) } else { text::decode(&bytes, encoding) };
        let way_out = |_| match encoding {
            None => unreadable(say!("it is not text in UTF-8; save it so, or end the address as ?encoding=GB18030")),
            Some(named) => unreadable(say!("it is not text in {named}; crawl the files of each encoding apart")),
        };
        match text.map_err(way_out)? {
            text if text.is_empty() && share < 1.0 => Err(unreadable(say!("its first line has more than 1 MiB"))),
            text => Ok(Start { text, share }),
        }
    }
}
