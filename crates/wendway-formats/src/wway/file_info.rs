//! In a snapshot, what the map's original file said besides the map.

use alloc::string::String;
use alloc::vec::Vec;

use wendway_grid::{Cell, Hex};

use super::bytes::{Reader, Sections, Tag, Value, Writer, choices, invalid, written_as};
use super::legend;
use crate::{FileInfo, Format, Name, NameKind, ReadError, Tiles};

const TAG: Tag = *b"FILE";
const FACTS: Tag = *b"FACT";
const WORDS: Tag = *b"WORD";

choices! {
    Format: [
        Format::MovingAi, Format::Text, Format::Table, Format::Png, Format::Tiled, Format::Ldtk,
        Format::Obj, Format::Gltf, Format::Polyanya, Format::Wway, Format::Scenario,
    ];
    NameKind: [
        NameKind::Level, NameKind::Layer, NameKind::Property, NameKind::Class, NameKind::Object,
        NameKind::Terrain, NameKind::Group, NameKind::Value, NameKind::Shapes,
    ];
}

written_as! {
    Cell: (i32, i32), |cell| (cell.x, cell.y), |(x, y)| Cell::new(x, y);
    Name: (NameKind, String, u64),
        |name| (name.kind, name.text.clone(), name.count),
        |(kind, text, count)| Name { kind, text, count };
}

/// The format, the start, the goal and the tiles. Unlike a `.wway` file's, the tiles need not fit the map.
type Facts = (Format, Option<Cell>, Option<Cell>, Option<([i32; 2], [u32; 2], Option<Hex>)>);

pub(super) fn write(file: &mut Writer, info: &FileInfo) {
    let FileInfo { format, start, goal, tiles, legend, names, notes } = info;
    let tiles = tiles
        .map(|tiles| (tiles.first(), tiles.dimensions().map(|side| side as u32), tiles.diamonds()));
    file.section_with(TAG, |file| {
        file.section::<Facts>(FACTS, (*format, *start, *goal, tiles));
        file.section_with(WORDS, |file| {
            names.put(file);
            notes.put(file);
        });
        legend::write(file, legend, true);
    });
}

pub(super) fn read(sections: &mut Sections<'_>) -> Result<Option<FileInfo>, ReadError> {
    let Some(mut sections) = sections.nested(TAG)? else { return Ok(None) };
    let (format, start, goal, tiles): Facts = sections.required(FACTS)?;
    let tiles = tiles.map(|(first, size, diamonds)| {
        Tiles::new(first.map(i64::from), size.map(i64::from), diamonds, &sections.limits)
    });
    let tiles = tiles.transpose().map_err(invalid)?;
    let (names, notes): (Vec<Name>, Vec<String>) = sections.required(WORDS)?;
    let legend = legend::read(&mut sections, true)?;
    sections.finish()?;
    Ok(Some(FileInfo { format, start, goal, tiles, legend, names, notes }))
}
