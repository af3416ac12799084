//! A navmesh baked from the collision shapes or the meshes of a 3D scene.

use std::collections::hash_map::{Entry, HashMap};

use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    GridMap, Mesh, MeshInstance3D, MultiMesh, MultiMeshInstance3D, Shape3D, StaticBody3D,
};
use godot::prelude::*;
use wendway::{BakeOptions, Faces, Map};

use super::scene::{IGNORE_GROUP, Part, Scene};
use super::solids::{Face, clockwise_triangles, faces_of};
use crate::fault::{Fault, Result, describe, require};
use crate::space::point;

/// Which of a scene's triangles are baked.
#[derive(Clone, Copy, PartialEq)]
pub enum Geometry {
    CollisionShapes,
    Meshes,
}

/// A mesh or a collision shape, and its place in its node.
type Piece = (Gd<Resource>, Transform3D);

pub fn bake(scene: &Scene, geometry: Geometry, agent: BakeOptions) -> Result<Map> {
    // Levels use the same few meshes and shapes many times over.
    let (mut level, mut known) = (Faces::new(), HashMap::<InstanceId, Vec<Face>>::new());
    for Part { node, is_wall, terrain } in scene.parts()? {
        let Ok(node) = node.try_cast::<Node3D>() else { continue };
        let in_node =
            |Fault(cause)| Fault(format!("{}: {cause}", describe(&node.clone().upcast())));
        let pieces = match geometry {
            Geometry::CollisionShapes => shapes_of(node.clone(), scene.collision_mask),
            Geometry::Meshes if node.is_visible_in_tree() => {
                meshes_of(node.clone()).map_err(in_node)?
            }
            Geometry::Meshes => Vec::new(),
        };
        for (resource, transform) in pieces {
            let (id, transform) = (resource.instance_id(), node.get_global_transform() * transform);
            let faces = match known.entry(id) {
                Entry::Occupied(faces) => faces.into_mut(),
                Entry::Vacant(place) => place.insert(faces_in(resource).map_err(in_node)?),
            };
            for face in faces.iter() {
                let mut corners: Vec<_> =
                    face.iter().map(|&corner| point(transform * corner)).collect();
                // The baker tells the outside of a solid by the winding, which a mirror reverses.
                if transform.basis.determinant() < 0.0 {
                    corners.reverse();
                }
                level.add_polygon(corners, if is_wall { Faces::UNWALKABLE } else { terrain });
            }
        }
    }
    let (what, other) = match geometry {
        Geometry::CollisionShapes => ("static collision shapes", "Meshes"),
        Geometry::Meshes => ("visible meshes", "Collision Shapes"),
    };
    let root = describe(&scene.root()?);
    require!(
        level.faces().len() > 0,
        "there are no {what} under {root}; add a floor, set `source_root`, or set `source` to {other}"
    );
    Ok(Map::bake(&level, agent, |_| {})?)
}

fn faces_in(resource: Gd<Resource>) -> Result<Vec<Face>> {
    match_class! { resource,
        mesh @ Mesh => Ok(clockwise_triangles(&mesh.get_faces())),
        shape @ Shape3D => faces_of(shape),
        _ => Ok(Vec::new()),
    }
}

fn shapes_of(node: Gd<Node3D>, mask: u32) -> Vec<Piece> {
    if node.get("collision_layer").try_to::<u32>().unwrap_or(0) & mask == 0 {
        return Vec::new();
    }
    match_class! { node,
        body @ StaticBody3D => {
            let owners = body.get_shape_owners().to_vec().into_iter().map(|owner| owner as u32);
            let owners = owners.filter(|&owner| !body.is_shape_owner_disabled(owner));
            let shapes = owners.flat_map(|owner| (0..body.shape_owner_get_shape_count(owner)).map(move |index| (owner, index)));
            let piece = |(owner, index)| Some((body.shape_owner_get_shape(owner, index)?.upcast(), body.shape_owner_get_transform(owner)));
            shapes.filter_map(piece).collect()
        },
        grid @ GridMap => {
            let Some(library) = grid.get_mesh_library() else { return Vec::new() };
            let (items, mut pieces) = (library.get_item_list(), Vec::new());
            for cell in grid.get_used_cells().iter_shared().filter(|&cell| items.contains(grid.get_cell_item(cell))) {
                let basis = grid.get_cell_item_basis(cell).scaled(Vector3::splat(grid.get_cell_scale()));
                let in_grid = Transform3D::new(basis, grid.map_to_local(cell));
                let shapes = pairs(&library.get_item_shapes(grid.get_cell_item(cell)));
                pieces.extend(shapes.into_iter().map(|(shape, in_cell)| (shape, in_grid * in_cell)));
            }
            pieces
        },
        other => if other.get("use_collision").booleanize() { meshes_of_csg(other) } else { Vec::new() },
    }
}

fn meshes_of(node: Gd<Node3D>) -> Result<Vec<Piece>> {
    Ok(match_class! { node,
        it @ MeshInstance3D => it.get_mesh().map(|mesh| (mesh.upcast(), Transform3D::IDENTITY)).into_iter().collect(),
        it @ GridMap => pairs(&it.get_meshes()),
        it @ MultiMeshInstance3D => it.get_multimesh().map_or(Ok(Vec::new()), |it| copies_in(&it))?,
        other => meshes_of_csg(other),
    })
}

/// The visible instances of a multimesh. They are read from its buffer, because a headless engine keeps that but
/// answers `get_instance_transform` with the identity.
fn copies_in(multimesh: &Gd<MultiMesh>) -> Result<Vec<Piece>> {
    let (shown, all) = (multimesh.get_visible_instance_count(), multimesh.get_instance_count());
    let count = if shown < 0 { all } else { shown } as usize;
    let Some(mesh) = multimesh.get_mesh().filter(|_| count > 0) else { return Ok(Vec::new()) };
    require!(
        multimesh.get_transform_format() == TransformFormat::TRANSFORM_3D,
        "the MultiMesh has 2D transforms; set its `transform_format` to 3D, or put the node in the group `{IGNORE_GROUP}`"
    );
    // An instance is the three rows of its transform, and then any colour and custom data.
    let extras =
        usize::from(multimesh.is_using_colors()) + usize::from(multimesh.is_using_custom_data());
    let (rows_each, buffer) = (3 + extras, multimesh.get_buffer());
    let rows: &[[f32; 4]] = buffer.as_slice().as_chunks().0;
    require!(
        rows.len() >= count * rows_each,
        "the MultiMesh has no transforms, which a headless engine drops if they are set one by one; set its `buffer`"
    );
    let copies = rows.chunks(rows_each).take(count).map(|rows| {
        let column = |at: usize| Vector3::new(rows[0][at], rows[1][at], rows[2][at]);
        (mesh.clone().upcast(), Transform3D::from_cols(column(0), column(1), column(2), column(3)))
    });
    Ok(copies.collect())
}

/// CSG is a module that a build of the engine may lack, so its methods are called by name.
fn meshes_of_csg(mut node: Gd<Node3D>) -> Vec<Piece> {
    if !node.is_class("CSGShape3D") || !node.call("is_root_shape", &[]).booleanize() {
        return Vec::new();
    }
    // A shape otherwise makes its mesh only at the end of the frame in which it changed.
    node.call("_update_shape", &[]);
    pairs(&node.call("get_meshes", &[]).try_to().unwrap_or_default())
}

/// Reads one of the engine's lists of resources and transforms. Some have the transform first in each pair.
fn pairs(list: &VarArray) -> Vec<Piece> {
    let piece = |resource: &Variant, transform: &Variant| {
        resource.try_to().ok().zip(transform.try_to().ok())
    };
    let list: Vec<_> = list.iter_shared().collect();
    list.as_chunks().0.iter().filter_map(|[a, b]| piece(a, b).or_else(|| piece(b, a))).collect()
}
