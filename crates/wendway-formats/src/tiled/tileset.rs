//! What tilesets say of their tiles. Their pictures are never read.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::vec::Vec;

use super::object::{rectangle, turned};
use super::orientation::Form;
use super::sources::{Sources, read_other};
use super::{Element, Orientation};
use crate::error::Result;
use crate::level::{Outline, Spot, Tag, Thing, inherit, is_trigger};
use crate::reading::Reading;
use crate::{NameKind, ReadError};

/// The high bits of a tile's number. On hexes the last two turn it by 60° and 120°.
const MIRRORED: u32 = 1 << 31;
const UPSIDE_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
const TURNED_FURTHER: u32 = 1 << 28;
const NUMBER: u32 = TURNED_FURTHER - 1;

#[derive(Default)]
struct Tileset {
    tiles: BTreeMap<u32, Tile>,
    /// What all its tiles inherit.
    tags: Vec<Tag>,
    size: Spot,
    offset: Spot,
    /// Whether its tiles are drawn at the size of the map's.
    fills_cells: bool,
    /// The point of a tile that an object's position gives, as shares of its size.
    anchor: Option<Spot>,
}

#[derive(Default)]
struct Tile {
    tags: Vec<Tag>,
    size: Option<Spot>,
    /// From the top left of its picture.
    shapes: Vec<Outline>,
}

/// A file's tilesets, by the number of their first tiles.
#[derive(Default)]
pub(super) struct Tilesets {
    sets: BTreeMap<u32, Rc<Tileset>>,
    pub missing: Option<ReadError>,
}

impl Tilesets {
    /// `folder` leads from the map to the file that `parent` is in.
    pub fn of(
        parent: &Element<'_>,
        folder: &str,
        sources: &mut Sources,
        reading: &mut Reading<'_>,
    ) -> Result<Self> {
        let mut tilesets = Self::default();
        for element in parent.all("tileset") {
            let set = Tileset::read(element, folder, sources, reading)?
                .map_err(|missing| _ = tilesets.missing.get_or_insert(missing))
                .unwrap_or_default();
            tilesets
                .sets
                .insert(element.whole_or(1, "firstgid", 1..=NUMBER.into())? as u32, Rc::new(set));
        }
        Ok(tilesets)
    }

    /// The tile that a cell or an object names, unless that is none.
    pub fn tile(&self, bits: u32) -> Option<PlacedTile> {
        let number = Some(bits & NUMBER).filter(|&number| number > 0)?;
        let (first, set) = self
            .sets
            .range(..=number)
            .next_back()
            .map(|(&first, set)| (first, set.clone()))
            .unwrap_or_default();
        Some(PlacedTile { set, id: number - first, bits })
    }

    pub fn tags(&self) -> Vec<Tag> {
        let tiles = || self.sets.values().flat_map(|set| set.tiles.values());
        let shapes = tiles()
            .any(|tile| !tile.shapes.is_empty())
            .then(|| Tag::new(NameKind::Shapes, "shapes"));
        tiles()
            .flat_map(|tile| &tile.tags)
            .chain(self.sets.values().flat_map(|set| &set.tags))
            .cloned()
            .chain(shapes)
            .collect()
    }
}

impl Tileset {
    /// The inner error is for a file that cannot be fetched.
    fn read(
        element: &Element<'_>,
        folder: &str,
        sources: &mut Sources,
        reading: &mut Reading<'_>,
    ) -> Result<Result<Self>> {
        if let Some(name) = element.get("source") {
            return read_other(
                &format!("{folder}{name}"),
                "tileset",
                reading,
                |set, folder, reading| Self::read(set, folder, sources, reading),
            );
        }
        let pair = |element: &Element<'_>, [x, y]: [&str; 2]| {
            Ok::<_, ReadError>([element.number(x)?, element.number(y)?])
        };
        let mut set = Self {
            // A tile's own class does not displace the defaults of its tileset's.
            tags: (sources.classes.tags(element, "tileset", reading)?.into_iter())
                .map(|mut tag| {
                    tag.is_default = false;
                    tag
                })
                .collect(),
            size: pair(element, ["tilewidth", "tileheight"])?,
            offset: element
                .all("tileoffset")
                .next()
                .map_or(Ok([0.0; 2]), |offset| pair(offset, ["x", "y"]))?,
            fills_cells: element.get("tilerendersize") == Some("grid"),
            anchor: element
                .get("objectalignment")
                .filter(|&name| name != "unspecified")
                .map(anchor),
            ..Self::default()
        };
        // In an isometric set, shapes are drawn on a map of one tile, at the foot of the picture.
        let grid = element.all("grid").find(|grid| grid.get("orientation") == Some("isometric"));
        let grid = grid.map(|grid| pair(grid, ["width", "height"])).transpose()?;
        let form = grid.map_or(Form::Orthogonal, |[width, _]| Form::Isometric(width / 2.0));
        let editor = Orientation { form, cell: grid.unwrap_or_default(), is_infinite: false };
        let terrains =
            terrain_tags(element.all("terraintypes").flat_map(|list| list.all("terrain")));
        for given in element.all("tile") {
            let tile = set.tiles.entry(given.whole("id", 0..=u32::MAX.into())? as u32).or_default();
            tile.tags.extend(sources.classes.tags(given, "tile", reading)?);
            tile.tags.extend(main_terrains(given.get("terrain"), &terrains, 0));
            let picture = given
                .all("image")
                .next()
                .map_or(Ok([0.0; 2]), |image| pair(image, ["width", "height"]))?;
            let sizes = [
                pair(given, ["width", "height"])?,
                pair(given, ["imagewidth", "imageheight"])?,
                picture,
            ];
            tile.size = sizes.into_iter().find(|&size| size != [0.0; 2]).or(tile.size);
            let drop = grid.map_or(0.0, |[_, height]| tile.size.unwrap_or(set.size)[1] - height);
            for object in given.all("objectgroup").flat_map(|group| group.all("object")) {
                let object = match sources.object(object, folder, &Tilesets::default(), reading)? {
                    Ok(object) => object,
                    Err(missing) => return Ok(Err(missing)),
                };
                tile.shapes.extend(
                    object
                        .outline(&editor)
                        .filter(|_| !object.is_trigger())
                        .map(|shape| shape.moved(|[x, y]| [x, y + drop])),
                );
            }
        }
        for wang in element.all("wangsets").flat_map(|list| list.all("wangset")) {
            // Before Tiled 1.5, corners and edges had colours of their own.
            let lists = ["wangcolor", "wangcornercolor", "wangedgecolor"]
                .map(|name| terrain_tags(wang.all(name)));
            let terrains = lists.into_iter().find(|list| !list.is_empty()).unwrap_or_default();
            for given in wang.all("wangtile") {
                let tile = set
                    .tiles
                    .entry(given.whole("tileid", 0..=u32::MAX.into())? as u32)
                    .or_default();
                tile.tags.extend(main_terrains(given.get("wangid"), &terrains, 1));
            }
        }
        reading.take_copy(
            set.tiles.values().map(|tile| size_of::<Tile>() + size_of_val(&tile.tags[..])).sum(),
        )?;
        Ok(Ok(set))
    }
}

fn anchor(alignment: &str) -> Spot {
    let share = |low, high| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    [share("left", "right"), share("top", "bottom")]
}

fn terrain_tags<'a>(terrains: impl Iterator<Item = &'a Element<'a>>) -> Vec<Tag> {
    terrains
        .map(|terrain| Tag::new(NameKind::Terrain, terrain.get("name").unwrap_or_default()))
        .collect()
}

/// Those that have at least half of a tile's corners, or if it has none marked, of its edges. `parts` lists
/// four corners, or eight edges and corners in turn, and counts terrains from `first`.
fn main_terrains(parts: Option<&str>, terrains: &[Tag], first: usize) -> Vec<Tag> {
    let place = |part: &str| part.trim().parse::<usize>().ok()?.checked_sub(first);
    let parts = parts.unwrap_or_default();
    let parts: Vec<Option<usize>> =
        match parts.strip_prefix("0x").and_then(|digits| u32::from_str_radix(digits, 16).ok()) {
            Some(digits) => {
                (0..8).map(|part| (digits as usize >> (4 * part) & 15).checked_sub(first)).collect()
            }
            None => parts.split(',').take(8).map(place).collect(),
        };
    let every_other = |start| parts.iter().copied().skip(start).step_by(2).collect::<Vec<_>>();
    let four = match parts.len() {
        8 if every_other(1).iter().any(Option::is_some) => every_other(1),
        8 => every_other(0),
        _ => parts,
    };
    let is_second = |&(at, part): &(usize, &Option<usize>)| {
        four[..at].iter().filter(|&other| other == part).count() == 1
    };
    let main =
        four.iter().enumerate().filter(is_second).filter_map(|(_, &part)| terrains.get(part?));
    main.filter(|tag| !tag.name.is_empty()).cloned().collect()
}

/// A tile with its flips.
#[derive(Clone)]
pub(super) struct PlacedTile {
    set: Rc<Tileset>,
    id: u32,
    bits: u32,
}

impl PlacedTile {
    pub fn size(&self) -> Spot {
        self.set.tiles.get(&self.id).and_then(|tile| tile.size).unwrap_or(self.set.size)
    }

    pub fn anchor(&self) -> Option<Spot> {
        self.set.anchor
    }

    /// As it is in a layer, where it stands on the bottom left of the box round its cell.
    pub fn in_cell(&self, orientation: &Orientation) -> Thing {
        let size = if self.set.fills_cells { orientation.cell } else { self.size() };
        let is_hex = matches!(orientation.form, Form::Hexagonal(..));
        let height = size[usize::from(is_hex || self.bits & TRANSPOSED == 0)];
        let [left, bottom] = [-orientation.cell[0] / 2.0, orientation.cell[1] / 2.0];
        let drawn = self.drawn(size, is_hex);
        let shapes = drawn
            .shapes
            .iter()
            .map(|shape| shape.moved(|[x, y]| [left + x, bottom - height + y]))
            .collect();
        Thing { outline: None, shapes, ..drawn }
    }

    /// Flipped and stretched to `size`, from its top left.
    pub fn drawn(&self, size: Spot, is_hex: bool) -> Thing {
        let (own, has) = (self.size(), |bit: u32| self.bits & bit != 0);
        let stretch = [0, 1].map(|axis| if own[axis] > 0.0 { size[axis] / own[axis] } else { 1.0 });
        let is_transposed = has(TRANSPOSED) && !is_hex;
        let degrees = f64::from(
            60 * u8::from(has(TRANSPOSED) && is_hex)
                + 120 * u8::from(has(TURNED_FURTHER) && is_hex),
        );
        let half = if is_transposed { [size[1], size[0]] } else { size }.map(|side| side / 2.0);
        let place = |corner: Spot| {
            let [x, y] = [0, 1].map(|axis| corner[axis] * stretch[axis] - size[axis] / 2.0);
            let [x, y] = if is_transposed { [y, x] } else { [x, y] };
            let flipped = turned(
                [if has(MIRRORED) { -x } else { x }, if has(UPSIDE_DOWN) { -y } else { y }],
                degrees,
            );
            [0, 1].map(|axis| flipped[axis] + half[axis] + self.set.offset[axis] * stretch[axis])
        };
        let tile = self.set.tiles.get(&self.id);
        let tags = inherit(tile.map(|tile| tile.tags.clone()).unwrap_or_default(), &self.set.tags);
        Thing {
            number: Some((self.bits & NUMBER).into()),
            tileset: Some((self.bits & NUMBER) - self.id),
            outline: Some(
                rectangle([0, 1].map(|axis| if own[axis] > 0.0 { own[axis] } else { size[axis] }))
                    .moved(place),
            ),
            shapes: tile
                .iter()
                .filter(|_| !is_trigger(&tags))
                .flat_map(|tile| &tile.shapes)
                .map(|shape| shape.moved(place))
                .collect(),
            tags: tags.into(),
            ..Thing::default()
        }
    }
}
