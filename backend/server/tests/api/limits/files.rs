//! Files that are small to make and large to read.

use std::io::{Cursor, Read, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use reqwest::blocking::multipart::Part;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

pub fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// Unpacks to `start`, and spaces up to `size`. gzip's members can be chained, so only one is packed.
pub fn gzipped_to(start: &str, size: usize) -> Vec<u8> {
    let spaces = size - start.len();
    [gzipped(start), gzipped(&padded("", MIB)).repeat(spaces / MIB), gzipped(&padded("", spaces % MIB))].concat()
}

pub fn zipped<N: ToString, T: AsRef<[u8]>>(entries: impl IntoIterator<Item = (N, T)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        // Setting up the packer takes longer than storing a short entry.
        let options = match content.as_ref().len() {
            ..KIB => SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            _ => SimpleFileOptions::default().compression_level(Some(1)),
        };
        zip.start_file(name.to_string(), options).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Makes the archive's directory state these unpacked sizes for its first entries.
pub fn declaring(mut zip: Vec<u8>, sizes: impl IntoIterator<Item = usize>) -> Vec<u8> {
    const SIZE_AT: usize = 24;
    let headers = Vec::from_iter((0..zip.len()).filter(|start| zip[*start..].starts_with(b"PK\x01\x02")));
    for (start, size) in headers.into_iter().zip(sizes) {
        zip[start + SIZE_AT..][..4].copy_from_slice(&u32::try_from(size).unwrap().to_le_bytes());
    }
    zip
}

/// Spaces that are made as they are sent.
pub fn streamed(size: usize) -> Part {
    Part::reader_with_length(std::io::repeat(b' ').take(size as u64), size as u64)
}
