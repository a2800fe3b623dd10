//! Finds dbt's artifacts in a `target` folder, or in the project that has one.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use flate2::read::MultiGzDecoder;
use gazetteer_formats::dbt::{Artifact, FILES, Views};
use gazetteer_formats::feed;
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

/// None unless the manifest is among them.
pub(super) fn artifacts(named: &Path) -> Option<Vec<PathBuf>> {
    let folder = if named.join("dbt_project.yml").is_file() { named.join("target") } else { named.to_owned() };
    let find = |name: &str| {
        [name.to_owned(), format!("{name}.gz")].map(|name| folder.join(name)).into_iter().find(|path| path.is_file())
    };
    find(FILES[0])?;
    Some(FILES.into_iter().filter_map(find).collect())
}

/// None for what is not meant for a manifest.
pub(super) fn views(named: &Path) -> Option<Result<Views>> {
    let path = artifacts(named).map_or(named.to_owned(), |mut all| all.swap_remove(0));
    let name = path.to_string_lossy();
    let read = || {
        let file = std::fs::File::open(&path)?;
        let file: Box<dyn Read> =
            if feed::unzipped(&name).is_some() { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        feed::read(FILES[0], file, None)
            .and_then(|read| Artifact::as_views(&read.artifacts))
            .map_err(|fault| anyhow!(fault.message))
    };
    feed::unzipped(&name).unwrap_or(&name).ends_with(".json").then(|| read().with_context(|| name.to_string()))
}

pub(super) fn pack(artifacts: Vec<PathBuf>) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for path in artifacts {
        let options =
            SimpleFileOptions::default().compression_method(CompressionMethod::Deflated).compression_level(Some(1));
        zip.start_file(path.file_name().unwrap_or_default().to_string_lossy(), options)?;
        std::fs::File::open(&path)
            .and_then(|mut file| std::io::copy(&mut file, &mut zip))
            .with_context(|| format!("cannot read {}", path.display()))?;
    }
    Ok(zip.finish()?.into_inner())
}
