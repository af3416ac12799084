//! Skinned meshes, in the pose that the scene gives their joints.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Display;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Object, whole_number};
use super::primitive::Primitive;
use super::scene::Scene;
use super::transform::Transform;
use crate::ReadError;
use crate::error::Result;
use crate::reading::filled;

pub(super) struct Skin {
    /// For each joint, where it takes a vertex: from the mesh's space to the world's.
    joints: Vec<Transform>,
}

/// The sum of where a vertex's joints put it, each times its weight, and the sum of the weights.
#[derive(Clone, Copy, Default)]
struct Blend {
    position: [f64; 3],
    weight: f64,
}

impl Skin {
    pub fn read(
        skin: Object<'_>,
        scene: &Scene<'_>,
        buffers: &mut Buffers<'_, '_>,
    ) -> Result<Self> {
        let mut joints = Vec::new();
        for index in skin.array("joints")? {
            let world = whole_number(index).map_or(Ok(None), |node| scene.transform(node))?;
            joints.push(world.ok_or_else(|| broken(skin, "a joint that is not in the scene"))?);
        }
        if let Some(index) = skin.json.get("inverseBindMatrices") {
            let matrices = Accessor::new(buffers.document, index)?;
            if matrices.count < joints.len() || matrices.stored_count() < matrices.count {
                return Err(broken(skin, "a joint with no inverse bind matrix"));
            }
            for (joint, matrix) in joints.iter_mut().zip(matrices.vectors(buffers)?) {
                *joint = joint.after(Transform::from_matrix(matrix.map(f64::from)));
            }
        }
        Ok(Self { joints })
    }

    /// Moves the positions of a primitive from the mesh's space to the world's.
    pub fn apply<'a>(
        &self,
        primitive: &Primitive<'a>,
        positions: &mut [[f32; 3]],
        buffers: &mut Buffers<'a, '_>,
    ) -> Result<()> {
        let mut blends = filled(Blend::default(), positions.len())?;
        for set in 0.. {
            let attribute = |name| primitive.attribute(buffers.document, &format!("{name}_{set}"));
            let (Some(joints), Some(weights)) = (attribute("JOINTS")?, attribute("WEIGHTS")?)
            else {
                break;
            };
            let influences = joints.vectors(buffers)?.into_iter().zip(weights.vectors(buffers)?);
            for (vertex, (joints, weights)) in influences.enumerate() {
                self.add_influences(&mut blends[vertex], positions[vertex], joints, weights)
                    .ok_or_else(|| broken(primitive.place, "a joint that its skin lacks"))?;
            }
        }
        for (position, blend) in positions.iter_mut().zip(blends) {
            if blend.weight <= 0.0 {
                return Err(broken(primitive.place, "a vertex that is bound to no joint"));
            }
            // The weights should add up to 1, but quantised ones may be a little off.
            *position = blend.position.map(|sum| (sum / blend.weight) as f32);
        }
        Ok(())
    }

    /// `None` if a joint that has some weight is not in the skin.
    fn add_influences(
        &self,
        blend: &mut Blend,
        position: [f32; 3],
        joints: [f32; 4],
        weights: [f32; 4],
    ) -> Option<()> {
        for (joint, weight) in joints.into_iter().zip(weights.map(f64::from)) {
            if weight != 0.0 {
                let moved = self.joints.get(joint as usize)?.apply(position).map(f64::from);
                blend.position = [0, 1, 2].map(|axis| blend.position[axis] + weight * moved[axis]);
                blend.weight += weight;
            }
        }
        Some(())
    }
}

fn broken(place: impl Display, fault: &str) -> ReadError {
    ReadError::whole(format_args!(
        "{place} has {fault}; repair the rig, or export the file again without skinning"
    ))
}
