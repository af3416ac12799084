//! From the names that the user gives to the things that they pick.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use super::listing::summary;
use super::signs::Signs;
use super::{Layer, Level, Tag, Thing, convention};
use crate::error::Result;
use crate::lines::quote;
use crate::options::require_distinct;
use crate::reading::Reading;
use crate::{Name, NameKind, ReadError};

/// What one name stands for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Pick {
    /// The layer or group that it is confined to, in small letters and between slashes.
    pub layer: Option<String>,
    pub test: Test,
}

/// Its names are in small letters.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Test {
    /// All that is drawn.
    Any,
    Nothing,
    /// A tag that is true.
    Tag(String),
    /// A property with this value.
    Is(String, String),
    Numbers(RangeInclusive<f64>),
    Shapes,
}

/// How closely a name picks a thing out. Terrain that is closer than a wall opens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Closeness {
    Layer,
    Group,
    Exact,
}

impl Pick {
    pub fn anywhere(test: Test) -> Self {
        Self { layer: None, test }
    }

    /// A name that ends in `?` need not be in the file, so that one list can serve every level of a game.
    fn parse(name: &str, names: &[Name]) -> Result<Self> {
        let exact = Self::parse_exact(name, names);
        let Some(name) = name.trim_end().strip_suffix('?') else { return exact };
        Ok(Self::parse_exact(name, names).or(exact).unwrap_or(Self::anywhere(Test::Nothing)))
    }

    /// A name is a layer's if it can be. `layer:name` is a name within a layer.
    fn parse_exact(name: &str, names: &[Name]) -> Result<Self> {
        let layer = |name: &str| {
            let name = slashed(name);
            let has_it = |known: &Name| {
                known.kind == NameKind::Layer && slashed(&known.text).contains(&name)
            };
            names.iter().any(has_it).then_some(name)
        };
        if let Some(layer) = layer(name) {
            return Ok(Self { layer: Some(layer), test: Test::Any });
        }
        let (layer, rest) = match name.split_once(':').map(|(first, rest)| (layer(first), rest)) {
            Some((Some(layer), rest)) => (Some(layer), rest),
            _ => (None, name),
        };
        let test = Test::parse(&rest.trim().to_lowercase(), names).ok_or_else(|| {
            ReadError::option(format_args!(
                "nothing in the file is named {}; it has {}",
                quote(name),
                summary(names)
            ))
        })?;
        Ok(Self { layer, test })
    }

    pub fn applies_to(&self, layer: &Layer) -> bool {
        self.layer.as_ref().is_none_or(|name| slashed(&layer.path).contains(name))
    }
}

impl Test {
    fn parse(text: &str, names: &[Name]) -> Option<Self> {
        let has_tag = |name: &str| {
            let is_it = |known: &str| is_same(known, name);
            let mut tags = names
                .iter()
                .filter(|known| !matches!(known.kind, NameKind::Level | NameKind::Layer));
            tags.any(|known| {
                is_it(&known.text) || known.text.split_once('=').is_some_and(|pair| is_it(pair.0))
            })
        };
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| !number.is_nan());
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        let is_colour = text.strip_prefix('#').is_some_and(|digits| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        });
        Some(match (number(low).zip(number(high)), text.split_once('=')) {
            (Some((low, high)), _) if low <= high => Self::Numbers(low..=high),
            _ if text == "shapes" && has_tag(text) => Self::Shapes,
            (_, Some((name, value))) if has_tag(name.trim()) => {
                Self::Is(name.trim().into(), value.trim().into())
            }
            _ if has_tag(text) => Self::Tag(text.into()),
            // One set of options serves many pictures, and not each has every colour.
            _ if is_colour && has_tag("opaque") => Self::Tag(text.into()),
            _ => return None,
        })
    }

    pub fn closeness(&self, layer: &Layer, thing: &Thing) -> Option<Closeness> {
        let tag = |name: &str, holds: &dyn Fn(&Tag) -> bool| {
            let is_it = |tag: &&Tag| is_same(&tag.name, name);
            let own = thing.tags.iter().find(is_it).map(|tag| {
                (tag, if tag.kind == NameKind::Group { Closeness::Group } else { Closeness::Exact })
            });
            let shared = || {
                layer
                    .tags
                    .iter()
                    .find(is_it)
                    .filter(|_| !thing.is_blank)
                    .map(|tag| (tag, Closeness::Layer))
            };
            own.or_else(shared).filter(|found| holds(found.0)).map(|found| found.1)
        };
        match self {
            Self::Nothing => None,
            Self::Any => (!thing.is_blank).then_some(Closeness::Layer),
            Self::Tag(name) => tag(name, &Tag::is_true),
            Self::Is(name, value) => tag(name, &|tag| has_value(tag, value)),
            Self::Numbers(range) => {
                thing.number.filter(|number| range.contains(number)).map(|_| {
                    if range.start() == range.end() { Closeness::Exact } else { Closeness::Group }
                })
            }
            Self::Shapes => (!thing.shapes.is_empty()).then_some(Closeness::Exact),
        }
    }
}

fn has_value(tag: &Tag, wanted: &str) -> bool {
    let value = tag.value.as_deref().unwrap_or("true");
    is_same(value, wanted)
        || value.parse::<f64>().is_ok_and(|number| wanted.parse() == Ok(number))
        || wanted.eq_ignore_ascii_case("false") && !tag.is_true()
}

/// Whether a name is one that is given in small letters.
fn is_same(name: &str, small: &str) -> bool {
    name.eq_ignore_ascii_case(small) || !small.is_ascii() && name.to_lowercase() == small
}

fn slashed(path: &str) -> String {
    format!("/{}/", path.trim().to_lowercase())
}

pub(super) enum Walls {
    /// What these names pick.
    Named(Vec<Pick>),
    /// What an editor's file marks in the usual ways.
    Marked(Signs),
}

impl Walls {
    pub fn picks(&self) -> &[Pick] {
        if let Self::Named(picks) = self { picks } else { &[] }
    }
}

/// What is a wall, a floor, and each kind of terrain.
pub(super) struct Choice {
    pub walls: Walls,
    pub floor: Vec<Pick>,
    pub terrain: Vec<Pick>,
}

impl Choice {
    pub fn new(
        level: &Level,
        names: &[Name],
        reading: &mut Reading<'_>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let options = reading.options;
        let needs_tilesets = || level.missing.clone().map_or(Ok(()), Err);
        let picks = |given: &[String]| -> Result<Vec<Pick>> {
            let pick = |name: &String| match Pick::parse(name, names) {
                Ok(pick @ Pick { test: Test::Any | Test::Numbers(_), .. }) => Ok(pick),
                other => needs_tilesets().and(other),
            };
            given.iter().map(pick).collect()
        };
        let (walls, floor, terrain) =
            (picks(options.wall_names())?, picks(&options.floor)?, picks(&options.terrain)?);
        // The options have been checked letter for letter, but a name has many spellings here.
        let is_among =
            |pick: &Pick, others: &[Pick]| pick.test != Test::Nothing && others.contains(pick);
        require_distinct(&walls, &floor, &terrain, is_among)?;
        let walls = if options.walls.is_empty() && floor.is_empty() {
            needs_tilesets()?;
            convention::walls(level, names, &terrain, reading, notes)?
        } else {
            Walls::Named(walls)
        };
        Ok(Self { walls, floor, terrain })
    }
}
