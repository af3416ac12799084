//! glTF 2 and GLB: the triangles of the default scene, placed by their nodes.

mod buffers;
mod transform;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde_json::Value;
use wendway_navmesh::Faces;

use self::buffers::{Buffers, Fetch};
use self::transform::Transform;
use crate::ReadError;
use crate::lines::{decode, quote};

/// Nodes may share a mesh, so a small file can stand for any amount of geometry.
const MOST_ELEMENTS: usize = 30_000_000;

/// Extensions that change how geometry is stored.
const UNREADABLE: [&str; 5] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
];

pub(crate) fn read(
    bytes: &[u8],
    kind_of: &dyn Fn(&str) -> u8,
    fetch: Fetch<'_>,
) -> Result<Faces, ReadError> {
    let (json, binary) = if bytes.starts_with(b"glTF") {
        chunks(bytes).map_err(ReadError::whole)?
    } else {
        (bytes, None)
    };
    let root: Value = serde_json::from_str(decode(json).trim_end_matches('\0'))
        .map_err(|error| ReadError::whole(format_args!("the JSON is damaged: {error}")))?;
    Reader {
        root: &root,
        buffers: Buffers::new(&root, binary, fetch),
        kind_of,
        faces: Faces::new(),
        elements: 0,
    }
    .scene()
    .map_err(ReadError::whole)
}

/// A GLB's JSON, and its binary chunk if it has one.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), &'static str> {
    let word =
        |at: usize| bytes.get(at..)?.first_chunk().map(|&word| u32::from_le_bytes(word) as usize);
    let chunk = |at: usize, tag: &[u8]| bytes.get(at + 4..)?.strip_prefix(tag)?.get(..word(at)?);
    if word(4) != Some(2) {
        return Err("only version 2 of GLB can be read");
    }
    let json = chunk(12, b"JSON")
        .filter(|_| word(8).is_some_and(|length| length <= bytes.len()))
        .ok_or("the GLB file is cut short or damaged")?;
    Ok((json, chunk(20 + json.len(), b"BIN\0")))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// The member of one of the file's lists that `index` names, and its number.
fn member<'a>(root: &'a Value, name: &str, index: &Value) -> Result<(usize, &'a Value), String> {
    let found = index
        .as_u64()
        .and_then(|index| usize::try_from(index).ok())
        .and_then(|index| Some((index, list(&root[name]).get(index)?)));
    found.ok_or_else(|| {
        format!(
            "the file refers to number {} of its {name}, but has {}",
            quote(&format!("{index}")),
            list(&root[name]).len()
        )
    })
}

struct Reader<'a, 'f> {
    root: &'a Value,
    buffers: Buffers<'a, 'f>,
    kind_of: &'a dyn Fn(&str) -> u8,
    faces: Faces,
    elements: usize,
}

impl Reader<'_, '_> {
    fn scene(mut self) -> Result<Faces, String> {
        let root = self.root;
        if !root["asset"]["version"].as_str().is_some_and(|version| version.starts_with('2')) {
            return Err("this is JSON, but not glTF of version 2".into());
        }
        if let Some(name) = list(&root["extensionsRequired"])
            .iter()
            .filter_map(Value::as_str)
            .find(|name| UNREADABLE.contains(name))
        {
            return Err(format!("the file needs {name}; export it again without that"));
        }
        let (_, scene) = member(root, "scenes", root.get("scene").unwrap_or(&0.into()))?;
        let mut is_placed = alloc::vec![false; list(&root["nodes"]).len()];
        let mut waiting: Vec<_> =
            list(&scene["nodes"]).iter().rev().map(|node| (node, Transform::IDENTITY)).collect();
        while let Some((index, parent)) = waiting.pop() {
            let (number, node) = member(root, "nodes", index)?;
            if core::mem::replace(&mut is_placed[number], true) {
                return Err(format!("node {number} is in the scene twice, or inside itself"));
            }
            let transform = parent.after(
                Transform::of(node)
                    .ok_or_else(|| format!("node {number} has a damaged transform"))?,
            );
            waiting.extend(list(&node["children"]).iter().rev().map(|child| (child, transform)));
            if let Some(mesh) = node.get("mesh") {
                list(&member(root, "meshes", mesh)?.1["primitives"])
                    .iter()
                    .try_for_each(|primitive| self.primitive(primitive, transform))?;
            }
        }
        Ok(self.faces)
    }

    fn primitive(&mut self, primitive: &Value, transform: Transform) -> Result<(), String> {
        self.elements += 1;
        // Modes below 4 are points and lines.
        let (mode @ 4..=6, Some(positions)) =
            (primitive["mode"].as_u64().unwrap_or(4), primitive["attributes"].get("POSITION"))
        else {
            return Ok(());
        };
        let positions = self.buffers.positions(positions)?;
        let indices = match primitive.get("indices") {
            Some(indices) => self.buffers.indices(indices)?,
            None => (0..positions.len() as u32).collect(),
        };
        self.elements += positions.len() + indices.len();
        if self.elements > MOST_ELEMENTS {
            return Err(format!("the scene has over {MOST_ELEMENTS} vertices and indices"));
        }
        if let Some(index) = indices.iter().find(|&&index| index as usize >= positions.len()) {
            return Err(format!(
                "a triangle uses vertex {index}, but its mesh has only {}",
                positions.len()
            ));
        }
        let material = primitive
            .get("material")
            .map(|index| member(self.root, "materials", index))
            .transpose()?;
        let kind =
            material.and_then(|(_, material)| material["name"].as_str()).map_or(0, self.kind_of);
        let first = self.faces.vertices().len() as u32;
        positions
            .into_iter()
            .for_each(|position| _ = self.faces.add_vertex(transform.apply(position)));
        for (number, &[a, b, c]) in
            indices.array_windows().enumerate().step_by(if mode == 4 { 3 } else { 1 })
        {
            let (a, is_reversed) = (
                if mode == 6 { indices[0] } else { a },
                transform.mirrors() != (mode == 5 && number % 2 == 1),
            );
            self.faces.add_face(
                if is_reversed { [a, c, b] } else { [a, b, c] }.map(|index| first + index),
                kind,
            );
        }
        Ok(())
    }
}
