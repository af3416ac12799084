//! The node hierarchy of the default scene, and the meshes that it draws.

use alloc::collections::BTreeMap;
use alloc::collections::btree_map::Entry;
use alloc::vec::Vec;

use serde_json::Value;

use super::document::{Document, List, Object, invalid, items};
use super::extensions::{self, INSTANCING, VISIBILITY};
use super::instances::Instances;
use super::primitive::{self, Primitive};
use super::transform::Transform;
use crate::ReadError;
use crate::error::Result;

pub(super) struct Scene<'a> {
    /// The visible nodes that draw triangles, depth first.
    pub mesh_nodes: Vec<MeshNode<'a>>,
    /// The state of every node in the scene, by its number.
    nodes: BTreeMap<usize, NodeState<'a>>,
    /// The triangle primitives of every mesh that a visible node uses, by the mesh's number.
    meshes: BTreeMap<usize, Vec<Primitive<'a>>>,
}

pub(super) struct MeshNode<'a> {
    pub node: Object<'a>,
    pub mesh: Object<'a>,
    pub skin: Option<Object<'a>>,
    pub instances: Instances<'a>,
    /// From the node's space to the world's.
    pub transform: Transform,
}

/// What a node passes on to its children.
#[derive(Clone, Copy)]
struct NodeState<'a> {
    transform: Transform,
    is_visible: bool,
    /// This node or an ancestor, and the name of an unsupported extension that it has. That is an
    /// error only if geometry depends on the transform.
    unsupported: Option<(Object<'a>, &'a str)>,
}

impl<'a> NodeState<'a> {
    const ROOT: Self = Self { transform: Transform::IDENTITY, is_visible: true, unsupported: None };

    fn of_child(self, document: &Document<'a>, node: Object<'a>) -> Result<Self> {
        let local = Transform::of_node(node.json)
            .ok_or_else(|| invalid(format_args!("{node} has a damaged transform")))?;
        let unsupported = document.unsupported_extension(node).map(|name| (node, name));
        Ok(Self {
            transform: self.transform.after(local),
            is_visible: self.is_visible && node.json["extensions"][VISIBILITY]["visible"] != false,
            unsupported: self.unsupported.or(unsupported),
        })
    }

    fn checked_transform(&self) -> Result<Transform> {
        match self.unsupported {
            Some((node, name)) => Err(extensions::refusal(node, name)),
            None => Ok(self.transform),
        }
    }
}

impl<'a> Scene<'a> {
    pub fn new(document: &Document<'a>) -> Result<Self> {
        let mut scene =
            Self { mesh_nodes: Vec::new(), nodes: BTreeMap::new(), meshes: BTreeMap::new() };
        let roots = default_scene(document)?.array("nodes")?;
        let mut waiting: Vec<_> = roots.iter().rev().map(|index| (index, None)).collect();
        while let Some((index, parent)) = waiting.pop() {
            let node = document.get_unchecked(List::Nodes, index)?;
            let parent = parent.map_or(NodeState::ROOT, |parent| scene.nodes[&parent]);
            let state = parent.of_child(document, node)?;
            if scene.nodes.insert(node.number, state).is_some() {
                return Err(invalid(format_args!(
                    "{node} is in the scene twice, or inside itself"
                )));
            }
            let children = node.array("children")?;
            waiting.extend(children.iter().rev().map(|child| (child, Some(node.number))));
            if state.is_visible {
                scene.add_visible(document, node, state)?;
            }
        }
        Ok(scene)
    }

    fn add_visible(
        &mut self,
        document: &Document<'a>,
        node: Object<'a>,
        state: NodeState<'a>,
    ) -> Result<()> {
        if let Some(name) = extensions::geometry_changer(node.json) {
            return Err(extensions::refusal(node, name));
        }
        let Some(index) = node.json.get("mesh") else { return Ok(()) };
        let mesh = document.get(List::Meshes, index)?;
        let primitives = match self.meshes.entry(mesh.number) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(primitive::of_mesh(document, mesh)?),
        };
        if !primitives.is_empty() {
            let (transform, skin) = (state.checked_transform()?, skin_of(document, node)?);
            let instances = Instances::of_node(document, node)?;
            self.mesh_nodes.push(MeshNode { node, mesh, skin, instances, transform });
        }
        Ok(())
    }

    pub fn primitives(&self, node: &MeshNode<'_>) -> &[Primitive<'a>] {
        &self.meshes[&node.mesh.number]
    }

    /// From a node's space to the world's, or `None` if the node is not in this scene.
    pub fn transform(&self, node: usize) -> Result<Option<Transform>> {
        self.nodes.get(&node).map(NodeState::checked_transform).transpose()
    }
}

/// The scene that the file names, or else its first.
fn default_scene<'a>(document: &Document<'a>) -> Result<Object<'a>> {
    if items(&document.root["scenes"]).is_empty() {
        return Err(ReadError::whole(
            "the file has no scenes, so nothing says which meshes make up the level; \
             put them in a scene and export the file again",
        ));
    }
    document.get(List::Scenes, document.root.get("scene").unwrap_or(&Value::from(0)))
}

fn skin_of<'a>(document: &Document<'a>, node: Object<'a>) -> Result<Option<Object<'a>>> {
    let Some(index) = node.json.get("skin") else { return Ok(None) };
    if node.json["extensions"].get(INSTANCING).is_some() {
        return Err(ReadError::whole(format_args!(
            "{node} has both a skin and {INSTANCING}, and glTF does not say how they combine; \
             export the file again without one of them"
        )));
    }
    document.get(List::Skins, index).map(Some)
}
