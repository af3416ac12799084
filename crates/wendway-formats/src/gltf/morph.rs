//! Morph targets, blended by the weights that the file starts with.

use alloc::vec::Vec;

use serde_json::Value;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{invalid, items};
use super::primitive::Primitive;
use super::scene::MeshNode;
use crate::error::Result;

/// A node's own weights, or else those of its mesh.
pub(super) fn weights<'a>(node: &MeshNode<'a>) -> Result<&'a [Value]> {
    if node.node.json.get("weights").is_some() { node.node } else { node.mesh }.array("weights")
}

/// The number and weight of each target whose weight is not zero.
pub(super) fn active_weights(node: &MeshNode<'_>) -> Result<Vec<(usize, f32)>> {
    let mut active = Vec::new();
    for (target, weight) in weights(node)?.iter().enumerate() {
        let weight = weight.as_f64().ok_or_else(|| {
            invalid(format_args!("morph weight {target} of {} is not a number", node.node))
        })?;
        if weight != 0.0 {
            active.push((target, weight as f32));
        }
    }
    Ok(active)
}

/// Adds each target's offsets, times its weight, to the positions of a primitive.
pub(super) fn apply(
    weights: &[(usize, f32)],
    primitive: &Primitive<'_>,
    positions: &mut [[f32; 3]],
    buffers: &mut Buffers<'_, '_>,
) -> Result<()> {
    let Some(targets) = primitive.json.get("targets") else { return Ok(()) };
    for &(number, weight) in weights {
        let target = items(targets).get(number).ok_or_else(|| {
            invalid(format_args!("{} has no morph target for weight {number}", primitive.place))
        })?;
        let Some(index) = target.get("POSITION") else { continue };
        let offsets = Accessor::new(buffers.document, index)?;
        offsets.check_count(&primitive.positions)?;
        for (position, offset) in positions.iter_mut().zip(offsets.vectors::<3>(buffers)?) {
            *position = [0, 1, 2].map(|axis| position[axis] + weight * offset[axis]);
        }
    }
    Ok(())
}
