//! Reading the files named on the command line.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use wendway::{Format, Map, MapRef};
use wendway_formats::{ReadError, load_beside};

use crate::arguments::MapArguments;

pub fn load(path: &Path) -> Result<Vec<u8>> {
    wendway_formats::load(path).with_context(|| format!("{}: cannot read the file", path.display()))
}

/// Reads a file with `reader`, and puts its name in any error.
pub fn read<T>(path: &Path, reader: impl FnOnce(&[u8]) -> Result<T, ReadError>) -> Result<T> {
    reader(&load(path)?).map_err(|error| anyhow!(error.in_file(path.display())))
}

pub fn read_map(path: &Path, bytes: &[u8], arguments: &MapArguments) -> Result<Map> {
    let options = arguments.options(Format::of(bytes))?;
    let map = Map::read_with(bytes, &options, |name| load_beside(path, name))
        .map_err(|error| error.in_file(path.display()))?;
    // Only now is it known what a `.wway` file holds.
    match map.view() {
        MapRef::Square(grid) => ensure!(
            arguments.rules(grid.rules()) == grid.rules(),
            "{}: the file keeps the rules that it was baked with; bake it again to change them",
            path.display()
        ),
        _ => arguments.refuse_rules()?,
    }
    Ok(map)
}
