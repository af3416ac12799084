//! The primitives of a mesh, and the triangles that their indices make.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use serde_json::Value;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, List, Object, invalid, whole_number_or};
use super::extensions::{self, DRACO};
use crate::error::Result;

#[derive(Clone, Copy, PartialEq)]
enum Topology {
    List,
    Strip,
    Fan,
}

/// A primitive that is made of triangles.
pub(super) struct Primitive<'a> {
    pub place: Place<'a>,
    pub json: &'a Value,
    pub positions: Accessor<'a>,
    pub indices: Option<Accessor<'a>>,
    pub material_name: Option<&'a str>,
    topology: Topology,
}

/// Which primitive of which mesh, for errors.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    mesh: Object<'a>,
    number: usize,
}

impl Display for Place<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "primitive {} of {}", self.number, self.mesh)
    }
}

/// False for modes 0 to 3, which are points and lines.
pub(super) fn has_triangles(primitive: &Value) -> bool {
    !matches!(primitive["mode"].as_u64(), Some(0..=3))
}

/// The primitives of `mesh` that draw triangles.
pub(super) fn of_mesh<'a>(document: &Document<'a>, mesh: Object<'a>) -> Result<Vec<Primitive<'a>>> {
    let mut primitives = Vec::new();
    for (number, json) in mesh.array("primitives")?.iter().enumerate() {
        if has_triangles(json) {
            primitives.extend(Primitive::new(document, Place { mesh, number }, json)?);
        }
    }
    Ok(primitives)
}

/// One of a primitive's accessors. Under Draco, an accessor with no buffer view does not hold
/// zeros: its data is in the compressed stream.
fn accessor<'a>(
    document: &Document<'a>,
    place: Place<'_>,
    primitive: &Value,
    index: Option<&Value>,
) -> Result<Option<Accessor<'a>>> {
    let accessor = index.map(|index| Accessor::new(document, index)).transpose()?;
    if primitive["extensions"].get(DRACO).is_some() && accessor.is_some_and(|it| !it.has_view()) {
        return Err(extensions::no_fallback(place, DRACO));
    }
    Ok(accessor)
}

impl<'a> Primitive<'a> {
    /// `None` for a primitive without positions, which glTF says is not drawn.
    fn new(document: &Document<'a>, place: Place<'a>, json: &'a Value) -> Result<Option<Self>> {
        let topology = match whole_number_or(&json["mode"], 4) {
            Some(4) => Topology::List,
            Some(5) => Topology::Strip,
            Some(6) => Topology::Fan,
            _ => return Err(invalid(format_args!("{place} must have a mode from 0 to 6"))),
        };
        let Some(positions) = accessor(document, place, json, json["attributes"].get("POSITION"))?
        else {
            let is_compressed = json["extensions"].get(DRACO).is_some();
            return if is_compressed {
                Err(extensions::no_fallback(place, DRACO))
            } else {
                Ok(None)
            };
        };
        let material = match json.get("material") {
            Some(index) => document.get(List::Materials, index)?.json,
            None => &Value::Null,
        };
        Ok(Some(Self {
            place,
            json,
            positions,
            indices: accessor(document, place, json, json.get("indices"))?,
            material_name: material["name"].as_str(),
            topology,
        }))
    }

    /// The vertex attribute of this name, checked to have an element for each position.
    pub fn attribute(&self, document: &Document<'a>, name: &str) -> Result<Option<Accessor<'a>>> {
        let found = accessor(document, self.place, self.json, self.json["attributes"].get(name))?;
        found.map(|found| found.check_count(&self.positions).map(|()| found)).transpose()
    }

    /// How many indices there are, or how many vertices if the primitive is not indexed.
    fn index_count(&self) -> usize {
        self.indices.unwrap_or(self.positions).count
    }

    /// At least as many triangles as the primitive has.
    pub fn most_triangles(&self) -> usize {
        match self.topology {
            Topology::List => self.index_count() / 3,
            Topology::Strip | Topology::Fan => self.index_count().saturating_sub(2),
        }
    }

    /// The triangles, each of three indices that are in range.
    pub fn triangles(&self, buffers: &mut Buffers<'_, '_>) -> Result<Vec<[u32; 3]>> {
        let (indices, largest) = match self.indices {
            Some(accessor) => accessor.indices(buffers)?,
            None => ((0..self.positions.count as u32).collect(), u32::MAX),
        };
        self.check_index_count()?;
        // KHR_mesh_primitive_restart: the largest index ends a strip or fan and starts another.
        let runs = indices.split(|&index| index == largest);
        let triangles: Vec<[u32; 3]> = match self.topology {
            Topology::List => indices.as_chunks().0.to_vec(),
            Topology::Strip => runs.flat_map(strip).collect(),
            Topology::Fan => runs.flat_map(fan).collect(),
        };
        let vertices = self.positions.count;
        match triangles.as_flattened().iter().find(|&&index| index as usize >= vertices) {
            Some(index) => Err(invalid(format_args!(
                "a triangle uses vertex {index}, but its mesh has only {vertices} in {}",
                self.place
            ))),
            None => Ok(triangles),
        }
    }

    fn check_index_count(&self) -> Result<()> {
        let count = self.index_count();
        let is_whole = match self.topology {
            Topology::List => count.is_multiple_of(3),
            Topology::Strip | Topology::Fan => count == 0 || count >= 3,
        };
        if is_whole {
            return Ok(());
        }
        let what = if self.indices.is_some() { "indices" } else { "vertices" };
        Err(invalid(format_args!(
            "{} has {count} {what}, which leaves a triangle unfinished",
            self.place
        )))
    }
}

/// Every other triangle of a strip is reversed, so that all of them face the same way.
fn strip(indices: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let triangles = indices.array_windows().enumerate();
    triangles.map(|(number, &[a, b, c])| if number % 2 == 0 { [a, b, c] } else { [a, c, b] })
}

fn fan(indices: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    indices.array_windows().map(|&[_, b, c]| [indices[0], b, c])
}
