//! The objects that a level's editor has marked on it.

use alloc::string::String;
use alloc::vec::Vec;

use wendway_grid::Point;

/// An object of a Tiled map or an entity of an LDtk level, such as a spawn point, a door or a patrol line.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// A Tiled object's name, which may be empty, or an LDtk entity's identifier.
    pub name: String,
    /// A Tiled object's class or type, which may be empty, or an LDtk entity's identifier.
    pub class: String,
    /// The id by which the properties of other places refer to this one.
    pub id: String,
    /// Where the place is on the map: the start of its line if that is all it has, and otherwise its middle.
    pub position: Point,
    /// The x and y that the editor shows for it, in pixels, which are often those of a corner. The z is 0.
    pub editor_position: Point,
    /// The corners of the area that the place covers on the map, if it covers any.
    pub outline: Vec<Point>,
    /// The points on the map of a Tiled polyline. For an LDtk entity with fields of points, its position and then those.
    pub line: Vec<Point>,
    /// Its properties or fields, with those that come from its template, tile or class.
    pub properties: Vec<Property>,
}

/// A property of a [`Place`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Property {
    /// The property's name. A member of a Tiled class is named after the property that holds it: `physics.solid`.
    pub name: String,
    /// The property's value, as text.
    pub value: String,
    /// Whether the value is text in the editor too. If not, it is written as in JSON: `3`, `true` or `["Key"]`.
    pub is_text: bool,
}

impl Place {
    /// The value of the property with this name.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties
            .iter()
            .find(|property| property.name == name)
            .map(|property| &*property.value)
    }

    /// Every point of the place on the map.
    #[doc(hidden)]
    pub fn points_mut(&mut self) -> impl Iterator<Item = &mut Point> {
        [&mut self.position].into_iter().chain(&mut self.outline).chain(&mut self.line)
    }

    /// Negates the x of every point on the map. The outline goes round the way that it did.
    pub(crate) fn mirror_x(&mut self) {
        self.outline.reverse();
        self.points_mut().for_each(|point| point.x = -point.x);
    }

    /// About how much memory the place takes.
    pub(crate) fn bytes(&self) -> usize {
        let texts =
            self.properties.iter().map(|it| size_of_val(it) + it.name.len() + it.value.len());
        size_of_val(self)
            + self.id.len()
            + size_of_val(&*self.outline)
            + size_of_val(&*self.line)
            + texts.sum::<usize>()
    }
}

/// A point of an editor's pixels, on the map. One that is too far for an `f32` is brought nearer.
pub(crate) fn on_map(pixels: [f64; 2]) -> Point {
    pixels.map(|at| at.clamp(-1e30, 1e30) as f32).into()
}
