//! Which extensions are read, which can be ignored, and which stop a file from loading.

use alloc::string::String;
use core::fmt::Display;

use serde_json::Value;

use super::document::{List, items};
use super::primitive::has_triangles;
use crate::ReadError;
use crate::error::Result;
use crate::lines::quote;

pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub(super) const VISIBILITY: &str = "KHR_node_visibility";
pub(super) const DRACO: &str = "KHR_draco_mesh_compression";
pub(super) const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

/// Extensions that are read wherever they appear, or that leave the drawn triangles as they are.
const ACCEPTED: &[&str] = &[
    "KHR_mesh_primitive_restart",
    "KHR_mesh_quantization",
    // The node that has this extension is itself the most detailed level.
    "MSFT_lod",
    // The rest add only data for other purposes, such as picking, outlines and collisions.
    "AGI_articulations",
    "CESIUM_primitive_outline",
    "EXT_instance_features",
    "EXT_mesh_features",
    "EXT_mesh_manifold",
    "EXT_mesh_primitive_edge_visibility",
    "GODOT_single_root",
    "GRIFFEL_bim_data",
    "KHR_collision_shapes",
    "KHR_implicit_shapes",
    "KHR_node_hoverability",
    "KHR_node_selectability",
    "MPEG_media",
    "MPEG_viewport_recommended",
    "OMI_collider",
    "OMI_seat",
    "OMI_spawn_point",
];

/// By convention, the word after the vendor's prefix in an extension's name says what it extends.
/// These subjects have no part in where triangles are.
const HARMLESS_SUBJECTS: &[&str] = &[
    "animation",
    "audio",
    "blend",
    "camera",
    "environment",
    "image",
    "interactivity",
    "light",
    "lightmap",
    "lights",
    "material",
    "materials",
    "packing",
    "physics",
    "technique",
    "techniques",
    "texture",
    "textures",
    "xmp",
];

/// Words in the names of extensions that offset the whole scene (`CESIUM_RTC`), displace surfaces,
/// or bring geometry in from other files. Most of these are drafts, whose full names vary.
const GEOMETRY_WORDS: &[&str] =
    &["RTC", "displacement", "external", "glxf", "reference", "references", "xref"];

/// Whether an extension adds or moves geometry even if the object that has it holds none.
fn changes_geometry(name: &str) -> bool {
    name.split('_').any(|word| GEOMETRY_WORDS.contains(&word))
}

fn is_harmless(name: &str) -> bool {
    let subject = name.split('_').nth(1).unwrap_or_default();
    let is_known = ACCEPTED.contains(&name)
        || HARMLESS_SUBJECTS.contains(&subject)
        || name.ends_with("_metadata");
    is_known && !changes_geometry(name)
}

/// Whether the reader handles this extension on a member of `list`.
fn is_read_on(list: List, name: &str) -> bool {
    match list {
        List::Nodes => [INSTANCING, VISIBILITY].contains(&name),
        List::BufferViews | List::Buffers => MESHOPT.contains(&name),
        _ => false,
    }
}

fn names(json: &Value) -> impl Iterator<Item = &str> {
    json["extensions"].as_object().into_iter().flat_map(|all| all.keys().map(|name| &**name))
}

/// Refuses the extensions that the file requires and that are not supported, and those at its root
/// that change geometry. An unknown, optional extension at the root is let through: such data is
/// usually a table for extensions on nodes and meshes to refer to, and those are checked.
pub(super) fn check_file(root: &Value) -> Result<()> {
    let mut required = items(&root["extensionsRequired"]).iter().filter_map(Value::as_str);
    if let Some(name) = required.find(|name| !is_harmless(name) && !is_read_on(List::Nodes, name)) {
        return Err(ReadError::whole(format_args!(
            "the file needs {}, which cannot be read; export it again without that extension",
            shortened(name)
        )));
    }
    geometry_changer(root).map_or(Ok(()), |name| Err(refusal("the file", name)))
}

/// An extension of this object that adds or moves geometry even if the object holds none.
pub(super) fn geometry_changer(json: &Value) -> Option<&str> {
    names(json).find(|name| changes_geometry(name))
}

/// An extension that forbids taking geometry from this member of `list`.
pub(super) fn unsupported(list: List, json: &Value) -> Option<&str> {
    if list == List::Materials {
        return names(json).find(|name| name.split('_').any(|word| word == "displacement"));
    }
    let own = names(json).filter(|name| !is_read_on(list, name));
    let of_primitives = items(&json["primitives"])
        .iter()
        .filter(|primitive| has_triangles(primitive))
        .flat_map(names)
        .filter(|&name| name != DRACO);
    let nested = [
        &json["extensions"][INSTANCING],
        &json["sparse"],
        &json["sparse"]["indices"],
        &json["sparse"]["values"],
    ];
    own.chain(of_primitives)
        .chain(nested.into_iter().flat_map(names))
        .find(|name| !is_harmless(name))
}

pub(super) fn refusal(place: impl Display, name: &str) -> ReadError {
    ReadError::whole(format_args!(
        "{place} uses {}, which may change the geometry and cannot be read; \
         export the file again without that extension",
        shortened(name)
    ))
}

/// The error for compressed data that has no plain copy beside it.
pub(super) fn no_fallback(place: impl Display, name: &str) -> ReadError {
    ReadError::whole(format_args!(
        "{place} is compressed with {name} and has no uncompressed fallback; \
         export the file again without compression"
    ))
}

/// A name from the file, cut short if it would crowd the cure out of an error message.
fn shortened(name: &str) -> String {
    if name.len() <= 100 { name.into() } else { quote(name) }
}
