//! The ways of marking walls that are too usual to ask about.

use alloc::string::String;
use alloc::vec::Vec;

use super::choice::{Pick, Test, Walls};
use super::listing::summary;
use super::signs::Signs;
use super::words::may_be_open;
use super::{Layer, Level, Thing};
use crate::error::Result;
use crate::reading::Reading;
use crate::{Format, Name, ReadError};

/// What picks the walls, and a note that says so.
type Found = (Vec<Pick>, Option<&'static str>);

pub(super) fn walls(
    level: &Level,
    names: &[Name],
    terrain: &[Pick],
    reading: &mut Reading<'_>,
    notes: &mut Vec<String>,
) -> Result<Walls> {
    if matches!(level.format, Format::Tiled | Format::Ldtk) {
        let signs = Signs::of(level, terrain, reading)?;
        if signs.are_found {
            return Ok(Walls::Marked(signs));
        }
    }
    let found = match &level.layers[..] {
        [layer] if level.format != Format::Tiled => {
            by_value(layer, level.format, terrain, reading)?
        }
        _ => None,
    };
    let (picks, note) = found.ok_or_else(|| {
        let spell = |option, value| reading.options.spell(option, value);
        ReadError::ambiguous(format_args!(
            "the file does not say what is a wall; it has {}. Name the walls with {}, or the ground with {}, or give {}",
            summary(names),
            spell("walls", "NAME"),
            spell("floor", "NAME"),
            spell("walls", "none"),
        ))
    })?;
    notes.extend(note.map(String::from));
    Ok(Walls::Named(picks))
}

/// The convention for a level that is one layer of numbers or colours.
fn by_value(
    layer: &Layer,
    format: Format,
    terrain: &[Pick],
    reading: &mut Reading<'_>,
) -> Result<Option<Found>> {
    reading.take_work((layer.things.len() * terrain.len()) as u64)?;
    // What is given a cost is not a wall, and need not be asked about.
    let is_terrain = |thing: &Thing| {
        let mut picks = terrain.iter().filter(|pick| pick.applies_to(layer));
        picks.any(|pick| pick.test.closeness(layer, thing).is_some())
    };
    let values: Vec<&Thing> = layer.things.iter().filter(|thing| !is_terrain(thing)).collect();
    Ok(match format {
        Format::Png => dark_on_light(&values, has_light_corners(layer)),
        // A 1 that has a name of its own, such as "water", or is in a layer called "Floor", may be anything.
        _ if values.iter().any(|value| !value.tags.is_empty()) || may_be_open(&layer.path) => None,
        _ => ones(layer, &values),
    })
}

fn found(test: Test, note: &'static str) -> Option<Found> {
    Some((alloc::vec![Pick::anywhere(test)], Some(note)))
}

fn ones(layer: &Layer, values: &[&Thing]) -> Option<Found> {
    // Beside costs alone, 1 is as likely to be plain ground, and a map that is all walls is no map.
    let has_ground = layer.things.iter().any(|value| value.is_blank);
    match values.iter().filter(|value| !value.is_blank).collect::<Vec<_>>()[..] {
        [] => Some(Found::default()),
        [only] if only.number == Some(1.0) && has_ground => {
            found(Test::Numbers(1.0..=1.0), "By convention, 1 is a wall and 0 is open.")
        }
        _ => None,
    }
}

fn has_light_corners(picture: &Layer) -> bool {
    let is_light = |&pixel: &u16| {
        picture.things[usize::from(pixel)].tags.iter().all(|tag| &*tag.name != "dark")
    };
    picture.patches.iter().all(|patch| {
        let (width, count) = (patch.size[0], patch.cells.len());
        [0, width - 1, count - width, count - 1]
            .iter()
            .all(|&corner| is_light(&patch.cells[corner]))
    })
}

/// Black on white or on nothing, with no more grey than soft brushes leave.
fn dark_on_light(colours: &[&Thing], has_light_corners: bool) -> Option<Found> {
    let (mut black, mut white, mut grey, mut clear, mut faint) = (0, 0, 0, 0, 0);
    for colour in colours {
        let name = &*colour.tags.first()?.name;
        let digits = name.strip_prefix('#').and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let Some([_, parts @ ..]) = digits.map(u32::to_be_bytes) else {
            clear += colour.count;
            faint += if name == "faint" { colour.count } else { 0 };
            continue;
        };
        let (low, high) = (parts.into_iter().min()?, parts.into_iter().max()?);
        faint += if (208..240).contains(&low) { colour.count } else { 0 };
        *match (low, high) {
            (_, ..64) => &mut black,
            (208.., _) => &mut white,
            _ if high - low < 16 => &mut grey,
            _ => return None,
        } += colour.count;
    }
    let has_soft_edges_only =
        grey <= 2 * black.min(white + clear) && 4 * grey <= black + white + clear;
    // Walls may be drawn faintly, unless the faint colour is the whole background.
    let has_faint_walls = faint > black && faint < white + clear;
    // Light on light may be anything, and a picture that is all dark may hold small numbers.
    let lacks_contrast =
        black == 0 && (colours.len() > 1 || faint > 0) || black > 0 && white + clear == 0;
    // A light frame round a dark field is as likely to be white walls on black.
    let may_be_inverted = has_light_corners && black > 2 * (white + clear);
    if may_be_inverted || !has_soft_edges_only || has_faint_walls || lacks_contrast {
        return None;
    }
    found(Test::Tag("dark".into()), "By convention, dark pixels are walls.")
}
