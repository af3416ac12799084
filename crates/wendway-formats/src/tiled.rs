//! Tiled's maps, in XML or JSON.

mod classes;
mod data;
mod element;
mod json;
mod object;
mod orientation;
mod sources;
mod tileset;
mod xml;

use alloc::format;
use alloc::vec::Vec;

use self::element::Element;
use self::object::Object;
use self::orientation::Orientation;
use self::sources::Sources;
use self::tileset::Tilesets;
use crate::error::Result;
use crate::format::is_tiled_script;
use crate::level::{Layer, Layout, Level, Palette, Patch, Spot, Thing, shortened};
use crate::lines::quote;
use crate::reading::Reading;
use crate::{Format, Place, ReadError, Tiles};

pub(crate) fn read(text: &str, reading: &mut Reading<'_>) -> Result<Level> {
    if is_tiled_script(text) {
        return Err(ReadError::whole(
            "this is a map that Tiled has exported as a script; save it as TMX or JSON",
        ));
    }
    let map = Element::parse(text, "map", reading)?;
    let size = [map.whole("width", 0..=i64::MAX)?, map.whole("height", 0..=i64::MAX)?];
    let orientation = Orientation::of(&map, size[1])?;
    if !orientation.is_infinite {
        orientation.layout([0, 0], size, reading.limits)?;
    }
    let mut sources = Sources::new(reading)?;
    let tilesets = Tilesets::of(&map, "", &mut sources, reading)?;
    let mut reader =
        Reader { orientation, tilesets, sources, layers: Vec::new(), places: Vec::new(), reading };
    reader.group(&map, &Layer::default(), [0.0; 2])?;

    let Reader { tilesets, mut layers, places, .. } = reader;
    let drawn = Layout::bounds(layers.iter().flat_map(|layer| &layer.patches))
        .filter(|_| orientation.is_infinite);
    let (first, size) = drawn.unwrap_or(([0, 0], size));
    let layout = orientation.layout(first, size, reading.limits)?;
    layers
        .iter_mut()
        .filter(|layer| layer.path.is_empty())
        .for_each(|layer| layer.path = "unnamed".into());
    let note = "The map is infinite, and is read as the rectangle round its chunks. Where nothing is drawn it is open, unless a floor is named.";
    let is_noted = orientation.is_infinite && reading.options.floor.is_empty();
    Ok(Level {
        notes: is_noted.then(|| note.into()).into_iter().collect(),
        declared: tilesets.tags(),
        missing: tilesets.missing,
        places,
        ..Level::new(Format::Tiled, layout, layers)
    })
}

/// Whether it is a layer that may hold walls. One of an unknown type is told by what it holds, so
/// that it can be refused and not passed over.
fn is_layer(element: &Element<'_>) -> bool {
    let is_known = |name: &str| matches!(name, "layer" | "objectgroup" | "group");
    let is_content = |name: &str| is_known(name) || matches!(name, "data" | "object");
    is_known(&element.name)
        || element.name != "imagelayer"
            && element.children.iter().any(|child| is_content(&child.name))
}

struct Reader<'a, 'r> {
    orientation: Orientation,
    tilesets: Tilesets,
    sources: Sources,
    layers: Vec<Layer>,
    places: Vec<Place>,
    reading: &'a mut Reading<'r>,
}

impl Reader<'_, '_> {
    /// Adds the layers of the map or of a group, which inherit from `parent`.
    fn group(&mut self, group: &Element<'_>, parent: &Layer, offset: Spot) -> Result<()> {
        for element in group.children.iter().filter(|child| is_layer(child)) {
            let name = shortened(element.get("name").unwrap_or_default());
            let path = if parent.path.is_empty() {
                name.into()
            } else {
                format!("{}/{name}", parent.path)
            };
            let mut tags = self.sources.classes.tags(element, "layer", self.reading)?;
            tags.extend_from_slice(&parent.tags);
            self.reading.take_copy(size_of::<Layer>() + path.len() + size_of_val(&tags[..]))?;
            let offset =
                [offset[0] + element.number("offsetx")?, offset[1] + element.number("offsety")?];
            let mut layer = Layer { path, tags, ..Layer::default() };
            match &*element.name {
                "group" => {
                    self.group(element, &layer, offset)?;
                    continue;
                }
                "layer" => self.tiles(element, &mut layer, offset),
                "objectgroup" => self.objects(element, &mut layer, offset),
                other => {
                    Err(ReadError::whole(format_args!("{} is no type of layer", quote(other))))
                }
            }
            .map_err(|error| error.within(format_args!("layer {}", quote(&layer.path))))?;
            self.layers.push(layer);
        }
        Ok(())
    }

    fn tiles(&mut self, element: &Element<'_>, layer: &mut Layer, offset: Spot) -> Result<()> {
        let data = element.all("data").next().ok_or_else(|| ReadError::whole("it has no data"))?;
        let (mut palette, mut parts) =
            (Palette::new(), data.all("chunk").map(|chunk| (chunk, chunk)).collect::<Vec<_>>());
        // An infinite map's empty layer has neither chunks nor tiles.
        if parts.is_empty() && !(self.orientation.is_infinite && data.text.trim().is_empty()) {
            parts.push((element, data));
        }
        let [encoding, compression] = ["encoding", "compression"]
            .map(|key| data.get(key).or(element.get(key)).unwrap_or_default());
        for (measures, contents) in parts {
            let place = |key| measures.whole_or(0, key, -Tiles::FURTHEST..=Tiles::FURTHEST);
            let side = |key| measures.whole(key, 1..=i64::MAX).map(|side| side as u64);
            let mut patch = Patch::new(
                [place("x")?, place("y")?],
                [side("width")?, side("height")?],
                self.reading,
            )?;

            data::decode(&contents.text, encoding, compression, &mut patch, &mut palette)?;
            layer.patches.push(patch);
        }
        for (number, count) in palette.values {
            let thing = match self.tilesets.tile(number as u32) {
                Some(tile) => Thing { count, ..tile.in_cell(&self.orientation) },
                None => Thing { count, is_blank: true, ..Thing::default() },
            };
            self.keep(thing, layer)?;
        }
        layer.is_offset = offset != [0.0; 2];
        Ok(())
    }

    fn objects(&mut self, element: &Element<'_>, layer: &mut Layer, offset: Spot) -> Result<()> {
        for element in element.all("object") {
            match self.sources.object(element, "", &self.tilesets, self.reading)? {
                Ok(object) => {
                    let thing = object.on_map(&self.orientation, offset);
                    let id = element.get("id").unwrap_or_default();
                    let place = object.to_place(id, thing.as_ref(), &self.orientation, offset);
                    self.reading.take_copy(place.bytes())?;
                    self.places.push(place);
                    thing.map_or(Ok(()), |thing| self.keep(thing, layer))?;
                }
                Err(missing) => layer.missing = Some(missing),
            }
        }
        Ok(())
    }

    fn keep(&mut self, thing: Thing, layer: &mut Layer) -> Result<()> {
        let shapes: usize = thing
            .shapes
            .iter()
            .map(|shape| size_of_val(shape) + size_of_val(&shape.corners[..]))
            .sum();
        self.reading.take_copy(size_of::<Thing>() + shapes + size_of_val(&*thing.tags))?;
        layer.things.push(thing);
        Ok(())
    }
}
