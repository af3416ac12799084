//! `EXT_mesh_gpu_instancing`: many copies of a node's mesh, each with a transform of its own.

use alloc::vec::Vec;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Object, invalid};
use super::extensions::INSTANCING;
use super::transform::Transform;
use crate::error::Result;

const TRANSLATION: &str = "TRANSLATION";
const ROTATION: &str = "ROTATION";
const SCALE: &str = "SCALE";

/// The copies of a node's mesh. A node without the extension has one, with no attributes.
pub(super) struct Instances<'a> {
    pub count: usize,
    /// How many of the copies have some part of their transform stored in a buffer.
    pub stored_count: usize,
    /// Those of the translation, rotation and scale that the node has, the most fully stored first.
    attributes: Vec<(&'a str, Accessor<'a>)>,
}

/// The attributes of a node's instances. One that the node does not have is empty.
#[derive(Default)]
pub(super) struct InstanceTransforms {
    count: usize,
    translations: Vec<[f32; 3]>,
    rotations: Vec<[f32; 4]>,
    scales: Vec<[f32; 3]>,
}

impl<'a> Instances<'a> {
    pub fn of_node(document: &Document<'a>, node: Object<'a>) -> Result<Self> {
        let Some(extension) = node.json["extensions"].get(INSTANCING) else {
            return Ok(Self { count: 1, stored_count: 1, attributes: Vec::new() });
        };
        let mut attributes = Vec::new();
        for (name, index) in extension["attributes"].as_object().into_iter().flatten() {
            attributes.push((name.as_str(), Accessor::new(document, index)?));
        }
        let Some(&(_, first)) = attributes.first() else {
            return Err(invalid(format_args!("{node} uses {INSTANCING} but has no attributes")));
        };
        for (_, accessor) in &attributes {
            let checked = accessor.check_count(&first);
            checked.map_err(|error| error.within(format_args!("the instances of {node}")))?;
        }
        // Custom attributes give only the count.
        attributes.retain(|(name, _)| [TRANSLATION, ROTATION, SCALE].contains(name));
        // Reading stored data first exposes a false count before memory is taken for zeros.
        attributes.sort_by_key(|(_, accessor)| core::cmp::Reverse(accessor.stored_count()));
        let stored_count = attributes.first().map_or(0, |(_, accessor)| accessor.stored_count());
        Ok(Self { count: first.count, stored_count, attributes })
    }

    pub fn read(&self, buffers: &mut Buffers<'_, '_>) -> Result<InstanceTransforms> {
        let mut transforms = InstanceTransforms { count: self.count, ..Default::default() };
        for &(name, accessor) in &self.attributes {
            match name {
                TRANSLATION => transforms.translations = accessor.vectors(buffers)?,
                ROTATION => transforms.rotations = accessor.vectors(buffers)?,
                _ => transforms.scales = accessor.vectors(buffers)?,
            }
        }
        Ok(transforms)
    }
}

impl InstanceTransforms {
    /// Each instance's transform, which goes from the mesh's space to the node's.
    pub fn iter(&self) -> impl Iterator<Item = Transform> {
        (0..self.count).map(|instance| {
            Transform::from_parts(
                self.translations.get(instance).unwrap_or(&[0.0; 3]).map(f64::from),
                self.rotations.get(instance).unwrap_or(&[0.0, 0.0, 0.0, 1.0]).map(f64::from),
                self.scales.get(instance).unwrap_or(&[1.0; 3]).map(f64::from),
            )
        })
    }
}
