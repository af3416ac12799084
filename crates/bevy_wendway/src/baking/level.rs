//! The meshes that a map is baked from, and their triangles.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy_asset::{AssetId, Assets};
use bevy_ecs::entity::Entity;
use bevy_math::Affine3A;
use bevy_mesh::{Indices, Mesh, MeshTrianglesError};
use wendway::Faces;

use crate::error::{Error, Result};
use crate::space::to_point;

/// One mesh of a level.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub mesh: AssetId<Mesh>,
    pub pose: Affine3A,
    pub kind: u8,
}

impl PartialEq for Part {
    // Comparing bits makes a transform with NaN in it equal to itself, so that it is not baked in every frame.
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.mesh, it.kind, it.pose.to_cols_array().map(f32::to_bits));
        key(self) == key(other)
    }
}

/// The meshes of one map.
#[derive(Default)]
pub(super) struct Level {
    /// Those that have loaded, by their entities.
    pub parts: BTreeMap<Entity, Part>,
    /// Whether there are others that have yet to.
    pub is_loading: bool,
}

impl Level {
    /// The level's triangles, in the world.
    pub fn faces(&self, meshes: &Assets<Mesh>) -> Result<Faces> {
        let mut faces = Faces::new();
        for (&entity, part) in &self.parts {
            if let Some(mesh) = meshes.get(part.mesh) {
                add_faces(mesh, part, &mut faces)
                    .map_err(|error| Error::UnreadableMesh(entity, error.to_string()))?;
            }
        }
        Ok(faces)
    }
}

fn add_faces(mesh: &Mesh, part: &Part, faces: &mut Faces) -> Result<(), MeshTrianglesError> {
    if mesh.try_attribute_option(Mesh::ATTRIBUTE_POSITION)?.is_none() {
        return Ok(());
    }
    let mut mesh = Cow::Borrowed(mesh);
    if mesh.try_indices_option()?.is_none() {
        let in_order = Indices::U32((0..mesh.count_vertices() as u32).collect());
        mesh.to_mut().insert_indices(in_order);
    }
    let triangles = match mesh.triangles() {
        // Lines and points are in nobody's way.
        Err(MeshTrianglesError::WrongTopology) => return Ok(()),
        triangles => triangles?,
    };
    let is_mirrored = part.pose.matrix3.determinant() < 0.0;
    for triangle in triangles {
        // The baker tells a solid's inside from its outside by which way its faces are wound.
        let corners = if is_mirrored { triangle.reversed() } else { triangle }.vertices;
        faces.add_polygon(corners.map(|at| to_point(part.pose.transform_point3(at))), part.kind);
    }
    Ok(())
}
