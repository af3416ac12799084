//! Reading a map of any format.

use alloc::string::ToString;
use alloc::vec::Vec;
use core::fmt::Display;

use crate::error::Result;
use crate::lines::decode;
use crate::reading::Reading;
use crate::{Format, MapFile, ReadError, ReadOptions};

/// Reads the map in a file of any [`Format`], telling which from the contents. The faces of a 3D file
/// are taken as all walkable.
///
/// `fetch` is asked for the bytes of any other file that this one names. The name is relative to this
/// file's folder.
///
/// ```
/// use wendway_formats::{Map, ReadOptions, read_map};
///
/// let options = ReadOptions::default().with_terrain(&["r", "~"]);
/// let file = read_map(b"rr~\n.#~\n", &options, |_| Err("no files"))?;
/// assert!(matches!(file.map, Map::Square(grid) if grid.kind((2, 1)) == Some(2)));
/// # Ok::<(), wendway_formats::ReadError>(())
/// ```
pub fn read_map<E: Display>(
    bytes: &[u8],
    options: &ReadOptions,
    mut fetch: impl FnMut(&str) -> Result<Vec<u8>, E>,
) -> Result<MapFile, ReadError> {
    let fetch = &mut |name: &str| fetch(name).map_err(|error| error.to_string());
    let mut file = read(bytes, &mut Reading::new(bytes, options, fetch)?)?;
    file.info.legend.names.extend_from_slice(&options.terrain);
    Ok(file)
}

fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<MapFile> {
    let format = Format::of(bytes);
    reading.options.check(format)?;
    let text = || decode(bytes);
    match format {
        #[cfg(feature = "moving-ai")]
        Format::MovingAi => crate::moving_ai::read(&text(), reading.options),
        #[cfg(feature = "text")]
        Format::Text => crate::plain::read(&text(), reading.options),
        #[cfg(feature = "table")]
        Format::Table => crate::table::read(&text(), reading)?.into_map(reading),
        #[cfg(feature = "png")]
        Format::Png => crate::mask::read(bytes, reading)?.into_map(reading),
        #[cfg(feature = "tiled")]
        Format::Tiled => crate::tiled::read(&text(), reading)?.into_map(reading),
        #[cfg(feature = "ldtk")]
        Format::Ldtk => crate::ldtk::read(&text(), reading)?.into_map(reading),
        #[cfg(feature = "wway")]
        Format::Wway => crate::wway::read(bytes, reading.options),
        #[cfg(feature = "meshes")]
        _ if format.is_mesh() => {
            crate::mesh_file::read(bytes, format, reading)?.into_map(reading.options)
        }
        _ => Err(format.refusal(format != Format::Scenario, "a map")),
    }
}
