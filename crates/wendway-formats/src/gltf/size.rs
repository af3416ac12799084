//! How much geometry a scene stands for, counted before any of it is read.
//!
//! Nodes share meshes, instances repeat them and accessors may be all zeros, so the size of a file
//! says nothing about the memory and time that it asks for.

use alloc::vec::Vec;

use super::accessor::Accessor;
use super::document::{Document, Object};
use super::morph;
use super::primitive::Primitive;
use super::scene::{MeshNode, Scene};
use crate::error::Result;
use crate::{Limits, ReadError};

/// About what importing a face takes at its peak.
const FACE_BYTES: u64 = 400;

/// The most vertices and indices that may come from no stored data: from an accessor's implied
/// zeros, or from instances with no stored transform. These all coincide, so real levels have few.
const MOST_IMPLIED: u64 = 1 << 20;

#[derive(Default)]
struct Size {
    faces: u64,
    vertices: u64,
    /// The morph weights, morph offsets, joints and joint weights that are read to deform meshes.
    /// They take time as vertices do, and so have the same limit.
    deformations: u64,
    /// The vertices and indices that count towards [`MOST_IMPLIED`].
    implied: u64,
}

pub(super) fn check(document: &Document<'_>, scene: &Scene<'_>, limits: &Limits) -> Result<()> {
    let mut size = Size::default();
    for node in &scene.mesh_nodes {
        let targets = morph::active_weights(node)?.len();
        add(&mut size.deformations, morph::weights(node)?.len(), 1);
        add(&mut size.deformations, node.skin.map_or(Ok(0), |skin| joints(document, skin))?, 1);
        for primitive in scene.primitives(node) {
            size.add_primitive(node, primitive, targets);
        }
        limits.check_polygons(size.faces, size.vertices.max(size.deformations))?;
        if size.implied > MOST_IMPLIED {
            return Err(ReadError::whole(format_args!(
                "{} brings the scene to over {MOST_IMPLIED} vertices and indices that no buffer \
                 holds data for; export the file again without sparse or empty accessors",
                node.node
            )));
        }
    }
    size.check_memory()
}

/// How many joints or inverse bind matrices a skin has, whichever is more.
fn joints(document: &Document<'_>, skin: Object<'_>) -> Result<usize> {
    let matrices = skin.json.get("inverseBindMatrices").map(|index| Accessor::new(document, index));
    Ok(skin.array("joints")?.len().max(matrices.transpose()?.map_or(0, |matrices| matrices.count)))
}

impl Size {
    fn add_primitive(&mut self, node: &MeshNode<'_>, primitive: &Primitive<'_>, targets: usize) {
        // An empty primitive still takes time to visit, so nothing counts as less than one.
        let (copies, vertices) = (node.instances.count.max(1), primitive.positions.count.max(1));
        add(&mut self.faces, primitive.most_triangles().max(1), copies);
        add(&mut self.vertices, vertices, copies);
        add(&mut self.deformations, vertices, targets);
        if node.skin.is_some() {
            // A set of joints and weights takes two attributes.
            let attributes = primitive.json["attributes"].as_object().map_or(0, |all| all.len());
            add(&mut self.deformations, vertices, attributes / 2);
        }
        let stored_copies = node.instances.stored_count;
        for accessor in [Some(primitive.positions), primitive.indices].into_iter().flatten() {
            let stored = accessor.stored_count();
            add(&mut self.implied, accessor.count - stored, copies);
            add(&mut self.implied, stored, node.instances.count - stored_copies);
        }
    }

    /// Import cannot be refused memory part of the way through, so ask the allocator first.
    fn check_memory(&self) -> Result<()> {
        let bytes = self.faces.max(self.vertices / 3).saturating_mul(FACE_BYTES);
        let mut trial = Vec::<u8>::new();
        let is_granted = u32::try_from(self.vertices).is_ok()
            && trial.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX)).is_ok();
        core::hint::black_box(&trial);
        if is_granted { Ok(()) } else { Err(ReadError::no_memory()) }
    }
}

fn add(total: &mut u64, count: usize, times: usize) {
    *total = total.saturating_add((count as u64).saturating_mul(times as u64));
}
