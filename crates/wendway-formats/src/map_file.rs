//! What a reader returns: a map, and whatever else its file says.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use wendway_grid::{Cell, PlatformStep, Weights};

use crate::{Format, Map, Name, Place, Tiles};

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
    /// What the map's kinds stand for, and what is marked on the map.
    pub legend: Legend,
    /// What [`ReadOptions`](crate::ReadOptions) can name in an editor's file, a table or a picture.
    pub names: Vec<Name>,
    /// What the reader took for granted, such as which layer holds the walls: sentences, for whoever
    /// drew the level.
    pub notes: Vec<String>,
}

/// What a map's kinds and edges stand for, and what is marked on it. A `.wway` file keeps all of this.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Legend {
    /// The names of kinds 1, 2 and so on, as [`terrain`](crate::ReadOptions::terrain) gave them.
    pub names: Vec<String>,
    /// The weights of queries that give none. Of files, only a `.wway` file has them.
    pub weights: Option<Box<Weights>>,
    /// The objects of a Tiled map, or the entities of an LDtk level.
    pub places: Vec<Place>,
    /// On the waypoints of a side-on level, the numbers of the ends of each edge, in order, and how that edge is taken.
    pub platform_steps: Vec<([u32; 2], PlatformStep)>,
}

impl MapFile {
    pub(crate) fn new(map: Map, format: Format) -> Self {
        let (legend, names, notes) = Default::default();
        Self {
            map,
            info: FileInfo { format, start: None, goal: None, tiles: None, legend, names, notes },
        }
    }
}
