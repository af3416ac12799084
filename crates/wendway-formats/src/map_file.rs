//! What a reader returns: a map, and whatever else its file says.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use wendway_grid::{Cell, Weights};

use crate::{Format, Map, Name, Tiles};

/// A map, and whatever else its file says.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapFile {
    /// The map.
    pub map: Map,
    /// The rest.
    pub info: FileInfo,
}

/// What a file says besides its map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FileInfo {
    /// What kind of file it was.
    pub format: Format,
    /// The cell that a text map marks `S`.
    pub start: Option<Cell>,
    /// The cell that it marks `G`.
    pub goal: Option<Cell>,
    /// How Tiled or LDtk numbers the cells.
    pub tiles: Option<Tiles>,
    /// What is known of the map's kinds.
    pub terrain: Terrain,
    /// What [`ReadOptions`](crate::ReadOptions) can name in an editor's file, a table or a picture.
    pub names: Vec<Name>,
    /// What the reader took for granted, such as which layer holds the walls: sentences, for whoever
    /// drew the level.
    pub notes: Vec<String>,
}

/// The names of a map's kinds, and what they cost.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// The names of kinds 1, 2 and so on, as [`terrain`](crate::ReadOptions::terrain) gave them.
    pub names: Vec<String>,
    /// The weights of queries that give none. Of files, only a `.wway` file has them.
    pub weights: Option<Box<Weights>>,
}

impl MapFile {
    pub(crate) fn new(map: Map, format: Format) -> Self {
        let (terrain, names, notes) = Default::default();
        Self {
            map,
            info: FileInfo { format, start: None, goal: None, tiles: None, terrain, names, notes },
        }
    }
}
