//! Objects, on a map or as the collision shapes of a tile.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::orientation::Form;
use super::tileset::{PlacedTile, Tilesets};
use super::{Element, Orientation};
use crate::error::Result;
use crate::level::{Outline, Spot, Tag, Thing, inherit, is_trigger};
use crate::lines::number;
use crate::places::on_map;
use crate::{NameKind, Place, Property};

const ROUND_CORNERS: u8 = 36;

#[derive(Clone, Default)]
pub(super) struct Object {
    at: Spot,
    size: Spot,
    /// Degrees clockwise, about `at`.
    rotation: f64,
    figure: Figure,
    tile: Option<PlacedTile>,
    tags: Vec<Tag>,
}

#[derive(Clone, Default)]
enum Figure {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Corners(Outline),
    /// It takes up no room.
    Text,
}

impl Object {
    /// This template, with all that `element` gives in its place. `tags` are the element's.
    pub fn changed_by(
        &self,
        element: &Element<'_>,
        tags: Vec<Tag>,
        tilesets: &Tilesets,
    ) -> Result<Self> {
        let pair = |[x, y]: Spot, keys: [&str; 2]| {
            Ok::<_, crate::ReadError>([
                element.number_or(x, keys[0])?,
                element.number_or(y, keys[1])?,
            ])
        };
        let name = element
            .get("name")
            .filter(|name| !name.is_empty())
            .map(|name| Tag::new(NameKind::Object, name));
        let figure = element.children.iter().find_map(|child| figure(child).transpose());
        Ok(Self {
            at: pair(self.at, ["x", "y"])?,
            size: pair(self.size, ["width", "height"])?,
            rotation: element.number_or(self.rotation, "rotation")?,
            figure: figure.unwrap_or_else(|| Ok(self.figure.clone()))?,
            tile: tilesets
                .tile(element.whole_or(0, "gid", 0..=u32::MAX.into())? as u32)
                .or(self.tile.clone()),
            tags: layered(tags.into_iter().chain(name).collect(), &self.tags),
        })
    }

    pub fn bytes(&self) -> usize {
        let corners = match &self.figure {
            Figure::Corners(outline) => outline.corners.len(),
            Figure::Ellipse | Figure::Capsule => ROUND_CORNERS.into(),
            Figure::Rectangle | Figure::Text => 4,
        };
        corners * size_of::<Spot>() + size_of_val(&self.tags[..])
    }

    pub fn is_trigger(&self) -> bool {
        is_trigger(&self.tags)
    }

    /// Where it is drawn, unless it takes up no room.
    pub fn outline(&self, orientation: &Orientation) -> Option<Outline> {
        let [width, height] = self.size;
        let own = match &self.figure {
            Figure::Rectangle => rectangle(self.size),
            Figure::Ellipse => rounded(self.size, self.size),
            Figure::Capsule => rounded(self.size, [width.min(height); 2]),
            Figure::Corners(outline) => outline.clone(),
            Figure::Text => return None,
        };
        let origin = orientation.project([0.0; 2]);
        Some(own.moved(|corner| {
            let [x, y] = orientation.project(corner);
            self.place([x - origin[0], y - origin[1]], orientation)
        }))
    }

    /// As a thing of a layer that is drawn with this offset.
    pub fn on_map(&self, orientation: &Orientation, offset: Spot) -> Option<Thing> {
        let shifted = |[x, y]: Spot| [x + offset[0], y + offset[1]];
        let mut thing = Thing { count: 1, tags: self.tags[..].into(), ..Thing::default() };
        let Some(tile) = &self.tile else {
            return Some(Thing {
                outline: Some(self.outline(orientation)?.moved(shifted)),
                ..thing
            });
        };
        let size = if self.size == [0.0; 2] { tile.size() } else { self.size };
        let usual =
            if matches!(orientation.form, Form::Isometric(_)) { [0.5, 1.0] } else { [0.0, 1.0] };
        let (anchor, drawn) = (tile.anchor().unwrap_or(usual), tile.drawn(size, false));
        let place = |[x, y]: Spot| {
            shifted(self.place([x - anchor[0] * size[0], y - anchor[1] * size[1]], orientation))
        };
        thing.tags = layered(self.tags.clone(), &drawn.tags).into();
        let shapes = drawn.shapes.iter().filter(|_| !is_trigger(&thing.tags));
        thing.shapes = shapes.map(|shape| shape.moved(place)).collect();
        Some(Thing {
            number: drawn.number,
            tileset: drawn.tileset,
            outline: drawn.outline.map(|outline| outline.moved(place)),
            ..thing
        })
    }

    /// As a place of a layer that is drawn with this offset. `thing` is what [`on_map`](Self::on_map) made of it.
    pub fn to_place(
        &self,
        id: &str,
        thing: Option<&Thing>,
        orientation: &Orientation,
        offset: Spot,
    ) -> Place {
        let tags = thing.map_or(&self.tags[..], |thing| &thing.tags);
        let named = |kind| {
            tags.iter()
                .find(|tag| tag.kind == kind)
                .map(|tag| (*tag.name).into())
                .unwrap_or_default()
        };
        let mut place = Place {
            name: named(NameKind::Object),
            class: named(NameKind::Class),
            id: id.into(),
            ..Place::default()
        };
        // An object's own properties come before those that they replace.
        let mut names = BTreeSet::new();
        let properties =
            tags.iter().filter(|tag| tag.kind == NameKind::Property && names.insert(&tag.name));
        place.properties = properties
            .map(|tag| Property {
                name: (*tag.name).into(),
                value: tag.whole_value().into(),
                is_text: tag.is_text,
            })
            .collect();
        let [x, y] = orientation.project(self.at);
        (place.editor_position, place.position) =
            (on_map(self.at), on_map([x + offset[0], y + offset[1]]));
        match thing.and_then(|thing| thing.outline.as_ref()).filter(|outline| !outline.is_point()) {
            Some(Outline { corners, is_closed: true }) => {
                let middle = |axis: usize| {
                    let along = corners.iter().map(|corner| corner[axis]);
                    along.clone().fold(f64::MAX, f64::min).midpoint(along.fold(f64::MIN, f64::max))
                };
                (place.position, place.outline) =
                    (on_map([0, 1].map(middle)), corners.iter().copied().map(on_map).collect());
            }
            Some(Outline { corners, .. }) => {
                (place.position, place.line) =
                    (on_map(corners[0]), corners.iter().copied().map(on_map).collect());
            }
            None => {}
        }
        place
    }

    /// Where something is drawn that, unturned, would be so far from the object's position.
    fn place(&self, away: Spot, orientation: &Orientation) -> Spot {
        let ([x, y], [across, down]) = (orientation.project(self.at), turned(away, self.rotation));
        [x + across, y + down]
    }
}

/// An object's tags over those of its template or its tile. Any of theirs comes before a class's default.
fn layered(own: Vec<Tag>, under: &[Tag]) -> Vec<Tag> {
    let mut tags = inherit(own, under);
    tags.sort_by_key(|tag| tag.is_default);
    tags
}

fn figure(element: &Element<'_>) -> Result<Option<Figure>> {
    let corner = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok([number("corner's x", x)?, number("corner's y", y)?])
    };
    Ok(Some(match &*element.name {
        "ellipse" => Figure::Ellipse,
        "capsule" => Figure::Capsule,
        "text" => Figure::Text,
        name @ ("polygon" | "polyline") => {
            let corners = element.get("points").unwrap_or_default().split_whitespace().map(corner);
            Figure::Corners(Outline {
                corners: corners.collect::<Result<_>>()?,
                is_closed: name == "polygon",
            })
        }
        _ => return Ok(None),
    }))
}

pub(super) fn rectangle([width, height]: Spot) -> Outline {
    Outline {
        corners: [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].into(),
        is_closed: true,
    }
}

/// A rectangle whose corners are the quarters of an ellipse.
fn rounded(size: Spot, ellipse: Spot) -> Outline {
    const QUARTER: u8 = ROUND_CORNERS / 4;
    let corner = |corner: u8| {
        let (quarter, share) =
            (corner / QUARTER, f64::from(corner % QUARTER) / f64::from(QUARTER - 1));
        let (way, is_far) = (
            turned([1.0, 0.0], 90.0 * (f64::from(quarter) + share)),
            [quarter % 3 == 0, quarter < 2],
        );
        [0, 1].map(|axis| {
            (1.0 + way[axis]) * ellipse[axis] / 2.0
                + if is_far[axis] { size[axis] - ellipse[axis] } else { 0.0 }
        })
    };
    Outline { corners: (0..ROUND_CORNERS).map(corner).collect(), is_closed: true }
}

/// Turned clockwise, as seen with y downwards.
pub(super) fn turned([x, y]: Spot, degrees: f64) -> Spot {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    [x * cosine - y * sine, x * sine + y * cosine]
}
