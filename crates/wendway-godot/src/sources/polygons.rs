//! A navmesh from one that Godot has baked.

use godot::meta::PackedElement;
use godot::prelude::*;
use wendway::{Faces, ImportOptions, Map, Space};

use crate::fault::{Result, require};
use crate::space::{Vector, point};

/// A `NavigationPolygon` or a `NavigationMesh`, as it was at one time.
pub struct Baked<R: GodotClass, V: PackedElement> {
    pub resource: Gd<R>,
    pub vertices: PackedArray<V>,
    pub polygon_count: i32,
    /// The room that Godot's baker has left between the polygons and the walls.
    pub radius: f32,
}

/// The engine copies a packed array that is written to while it is shared. So the same address means the same
/// vertices, and a resource that has been baked again is noticed without reading them.
impl<R: GodotClass, V: PackedElement> PartialEq for Baked<R, V> {
    fn eq(&self, other: &Self) -> bool {
        self.resource == other.resource
            && std::ptr::eq(self.vertices.as_slice(), other.vertices.as_slice())
            && (self.polygon_count, self.radius.to_bits())
                == (other.polygon_count, other.radius.to_bits())
    }
}

impl<R: GodotClass, V: PackedElement + Vector> Baked<R, V> {
    pub fn import(
        &self,
        transform: Transform3D,
        polygon: impl Fn(&Gd<R>, i32) -> PackedInt32Array,
        space: Space,
    ) -> Result<Map> {
        require!(
            self.polygon_count > 0,
            "the navigation resource has no polygons; bake it in a NavigationRegion first"
        );
        let mut faces = Faces::new();
        for vertex in self.vertices.as_slice() {
            faces.add_vertex(point(transform * vertex.to_3d()));
        }
        for index in 0..self.polygon_count {
            faces.add_face(
                polygon(&self.resource, index).as_slice().iter().map(|&vertex| vertex as u32),
                0,
            );
        }
        let radius = self.radius * transform.basis.col_a().length();
        Ok(Map::mesh(&faces, ImportOptions::default().with_space(space).with_radius(radius))?)
    }
}
