//! The files named on the command line.

mod output;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use wendway::{Error, ErrorKind, Format, Map, MapRef, ReadOptions};
use wendway_formats::{ReadError, load_beside};

pub use self::output::{Draft, check_outputs};
use crate::arguments::{LimitArguments, MapArguments};

pub fn load(path: &Path, arguments: &MapArguments) -> Result<Vec<u8>> {
    wendway_formats::load(path, &arguments.limits.limits())
        .with_context(|| format!("{}: cannot read the file", path.display()))
}

/// Reads a file with `reader`, and puts its name in any error.
pub fn read<T>(
    path: &Path,
    arguments: &MapArguments,
    reader: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T> {
    reader(&load(path, arguments)?).map_err(|error| anyhow!(error.in_file(path.display())))
}

pub fn read_map(path: &Path, bytes: &[u8], arguments: &MapArguments) -> Result<Map> {
    let map = read_with(path, bytes, &arguments.options(Format::of(bytes))?);
    finish(path, map, arguments)
}

/// Like [`read_map`], but a file whose walls are not plain has none. Gives the error that it would have been.
pub fn read_any_map(
    path: &Path,
    bytes: &[u8],
    arguments: &MapArguments,
) -> Result<(Map, Option<Error>)> {
    let options = arguments.options(Format::of(bytes))?;
    let (map, doubt) = match read_with(path, bytes, &options) {
        Err(error) if error.kind() == ErrorKind::Ambiguous => {
            (read_with(path, bytes, &options.with_walls(&["none"])), Some(error))
        }
        map => (map, None),
    };
    Ok((finish(path, map, arguments)?, doubt))
}

fn finish(path: &Path, map: wendway::Result<Map>, arguments: &MapArguments) -> Result<Map> {
    let map = check_rules(path, map.map_err(|error| explain(path, error))?, arguments)?;
    arguments.weighted(map).with_context(|| path.display().to_string())
}

fn read_with(path: &Path, bytes: &[u8], options: &ReadOptions) -> wendway::Result<Map> {
    Map::read_with(bytes, &options.for_file(path, bytes), |name| {
        load_beside(path, name, &options.limits)
    })
}

/// The error with its file, and any option that cures it.
pub fn explain(path: &Path, error: Error) -> anyhow::Error {
    let (kind, error) = (error.kind(), error.in_file(path.display()));
    match kind {
        ErrorKind::OverLimit => anyhow!("{error}; {}", LimitArguments::HINT),
        _ => error.into(),
    }
}

/// Only once it is read is it known what a `.wway` file holds.
fn check_rules(path: &Path, map: Map, arguments: &MapArguments) -> Result<Map> {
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
