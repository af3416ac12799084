//! A level as it was drawn, before anything in it is a wall. Tiled, LDtk, tables and pictures all come
//! to this.

mod choice;
mod context;
mod convention;
mod judge;
mod layout;
mod listing;
mod outline;
mod paint;
mod patch;
mod signs;
mod tag;
mod verdict;
mod words;

use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;

use self::choice::Choice;
pub(crate) use self::layout::Layout;
pub(crate) use self::listing::some_of;
pub(crate) use self::outline::{Outline, Spot};
pub(crate) use self::paint::greatest_divisor;
pub(crate) use self::patch::{Palette, Patch};
pub(crate) use self::tag::{Tag, inherit, is_trigger, shortened};
use crate::error::Result;
use crate::reading::Reading;
use crate::{Format, Limits, MapFile, NameKind, Place, ReadError};

pub(crate) struct Level {
    pub format: Format,
    pub layout: Layout,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// The tags that the file defines, whether or not any tile has them.
    pub declared: Vec<Tag>,
    /// Whether all that no patch covers is a wall, as between the levels of a world.
    pub has_gaps: bool,
    /// Why a tileset is missing, which matters only if tiles are picked by their tags.
    pub missing: Option<ReadError>,
    pub notes: Vec<String>,
    pub places: Vec<Place>,
}

#[derive(Default)]
pub(crate) struct Layer {
    /// Its name after those of its groups, with slashes between. A table's or a picture's has none.
    pub path: String,
    /// What all in it have, unless they have a tag of the same name.
    pub tags: Vec<Tag>,
    /// Its different tiles, or its objects.
    pub things: Vec<Thing>,
    pub patches: Vec<Patch>,
    /// Whether the editor draws its tiles away from their cells.
    pub is_offset: bool,
    /// Why an object's template is missing.
    pub missing: Option<ReadError>,
}

impl Layer {
    /// How many tiles or objects it has.
    fn drawn(&self) -> u64 {
        self.things.iter().filter(|thing| !thing.is_blank).map(|thing| thing.count).sum()
    }
}

/// One sort of tile, or one object.
#[derive(Default)]
pub(crate) struct Thing {
    pub count: u64,
    /// Whether it is where nothing has been drawn.
    pub is_blank: bool,
    pub number: Option<f64>,
    /// The number of the first tile of its tileset.
    pub tileset: Option<u32>,
    pub tags: Rc<[Tag]>,
    /// Where an object is.
    pub outline: Option<Outline>,
    /// Collision shapes. A tile's are measured from the middle of its cell.
    pub shapes: Vec<Outline>,
}

impl Thing {
    /// A value of a table or of an LDtk layer, where 0 means that nothing is there.
    pub fn value(number: f64, count: u64) -> Self {
        Self { count, is_blank: number == 0.0, number: Some(number), ..Self::default() }
    }

    fn class(&self) -> Option<&Rc<str>> {
        self.tags.iter().find(|tag| tag.kind == NameKind::Class).map(|tag| &tag.name)
    }
}

impl Level {
    pub fn new(format: Format, layout: Layout, layers: Vec<Layer>) -> Self {
        let (declared, notes, places) = Default::default();
        Self { format, layout, layers, declared, has_gaps: false, missing: None, notes, places }
    }

    /// A level that is one rectangle of values, as a table or a picture is.
    pub fn plain(
        format: Format,
        patch: Patch,
        things: Vec<Thing>,
        limits: &Limits,
    ) -> Result<Self> {
        let layout = Layout::plain(&patch, limits)?;
        let layer = Layer { things, patches: alloc::vec![patch], ..Layer::default() };
        Ok(Self::new(format, layout, alloc::vec![layer]))
    }

    /// The grid, with the walls and the terrain that the options or a convention pick.
    pub fn into_map(mut self, reading: &mut Reading<'_>) -> Result<MapFile> {
        let names = listing::list(&self, reading)?;
        let mut notes = core::mem::take(&mut self.notes);
        let choice = Choice::new(&self, &names, reading, &mut notes)?;
        let (map, tiles) = paint::paint(&self, &choice, reading, &mut notes)?;
        let mut file = MapFile::new(map, self.format);
        (file.info.tiles, file.info.names, file.info.notes) = (tiles, names, notes);
        file.info.legend.places = self.places;
        Ok(file)
    }
}
