//! Reading the files named on the command line.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use wendway_formats::{GridFile, ReadError};
use wendway_grid::Weights;

use crate::arguments::RuleArguments;

/// Room for the largest grid in UTF-16, and an end to reading from a device that has none.
const MOST_BYTES: u64 = 1 << 30;

/// The map, and the weights of its kinds.
pub fn read_map(path: &Path, rules: &RuleArguments) -> Result<(GridFile, Weights)> {
    let (letters, weights) = rules.terrain()?;
    Ok((
        read(path, |bytes| wendway_formats::read_terrain(bytes, rules.rules(), &letters))?,
        weights,
    ))
}

/// Reads a file with `reader`, and puts its name in any error.
pub fn read<T>(path: &Path, reader: impl FnOnce(&[u8]) -> Result<T, ReadError>) -> Result<T> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("{name}: cannot read the file"))?;
    ensure!(bytes.len() as u64 <= MOST_BYTES, "{name}: the file is larger than the limit of 1 GiB");
    reader(&bytes).map_err(|error| anyhow!(error.in_file(name)))
}
