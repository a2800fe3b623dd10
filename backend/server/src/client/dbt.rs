//! Finds dbt's artifacts in a `target` folder, or in the project that has one.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gazetteer_formats::dbt::FILES;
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
