//! glTF 2 and GLB: the triangles of the default scene, where a viewer would draw them before any
//! animation plays.
//!
//! Reading has three steps. [`scene`] finds the meshes and their transforms from the JSON alone,
//! [`size`] checks what they add up to against the limits, and only then are buffers loaded.

mod accessor;
mod buffers;
mod document;
mod extensions;
mod glb;
mod instances;
mod morph;
mod primitive;
mod scene;
mod size;
mod skin;
mod transform;

use serde_json::Value;
use wendway_navmesh::Faces;

use self::buffers::Buffers;
use self::document::Document;
use self::primitive::Primitive;
use self::scene::{MeshNode, Scene};
use self::skin::Skin;
use self::transform::Transform;
use crate::error::Result;
use crate::json;
use crate::lines::decode;
use crate::reading::Reading;

pub(crate) fn read(
    bytes: &[u8],
    kind_of: &dyn Fn(&str) -> Option<u8>,
    reading: &mut Reading<'_>,
) -> Result<Faces> {
    let (json, binary) = glb::split(bytes)?;
    let text = decode(json);
    reading.take_bytes(json::measure(&text, reading.limits)? * size_of::<Value>() as u64)?;
    let root: Value = serde_json::from_str(text.trim_end_matches('\0')).map_err(json::damaged)?;
    let document = Document::new(&root)?;
    let scene = Scene::new(&document)?;
    size::check(&document, &scene, reading.limits)?;
    let buffers = Buffers::new(&document, binary, reading);
    let mut reader = Reader { scene: &scene, buffers, kind_of, faces: Faces::new() };
    scene.mesh_nodes.iter().try_for_each(|node| reader.add_node(node))?;
    Ok(reader.faces)
}

struct Reader<'a, 'r> {
    scene: &'a Scene<'a>,
    buffers: Buffers<'a, 'r>,
    kind_of: &'a dyn Fn(&str) -> Option<u8>,
    faces: Faces,
}

impl Reader<'_, '_> {
    /// Adds a node's mesh: morphed first, then either skinned or placed once for each instance.
    fn add_node(&mut self, node: &MeshNode<'_>) -> Result<()> {
        let buffers = &mut self.buffers;
        let weights = morph::active_weights(node)?;
        let skin = node.skin.map(|skin| Skin::read(skin, self.scene, buffers)).transpose()?;
        let instances = node.instances.read(buffers)?;
        for primitive in self.scene.primitives(node) {
            let mut positions = primitive.positions.vectors(&mut self.buffers)?;
            morph::apply(&weights, primitive, &mut positions, &mut self.buffers)?;
            if let Some(skin) = &skin {
                skin.apply(primitive, &mut positions, &mut self.buffers)?;
            }
            let triangles = primitive.triangles(&mut self.buffers)?;
            for instance in instances.iter() {
                let world = node.transform.after(instance);
                // A skin's joints have already put the vertices in the world. The node's transform
                // then decides only the winding.
                let transform = if skin.is_some() { Transform::IDENTITY } else { world };
                let placed = positions.iter().map(|&position| transform.apply(position));
                self.add_triangles(primitive, placed, &triangles, world.mirrors());
            }
        }
        Ok(())
    }

    fn add_triangles(
        &mut self,
        primitive: &Primitive<'_>,
        positions: impl Iterator<Item = [f32; 3]>,
        triangles: &[[u32; 3]],
        is_mirrored: bool,
    ) {
        let Some(kind) = primitive.material_name.map_or(Some(0), self.kind_of) else { return };
        let first = self.faces.vertices().len() as u32;
        positions.for_each(|position| _ = self.faces.add_vertex(position));
        for &[a, b, c] in triangles {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|at| first + at);
            self.faces.add_face(corners, kind);
        }
    }
}
