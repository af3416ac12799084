//! Choosing the nodes of a scene that make a map.

use godot::prelude::*;

use crate::fault::{Fault, Result, describe};
use crate::space::node_of;

/// Users put a node in this group to leave it, and all below it, out of every map.
pub const IGNORE_GROUP: &str = "wendway_ignore";
/// Users put a node in this group to make it, and all below it, a wall.
pub const WALL_GROUP: &str = "wendway_wall";
/// Users give a node this metadata to set the terrain of it and all below it.
const TERRAIN_META: &str = "wendway_terrain";
/// Agents and obstacles put themselves in this group. Their parents move, and so are no part of the level.
pub const MOVER_GROUP: &str = "_wendway_mover";

/// The part of a scene that a map reads.
#[derive(Clone, Copy, PartialEq)]
pub struct Scene {
    pub root: InstanceId,
    /// The physics layers whose bodies and tiles count.
    pub collision_mask: u32,
}

/// A node of the level, with what it has inherited from those above it.
#[derive(Clone)]
pub struct Part {
    pub node: Gd<Node>,
    pub is_wall: bool,
    pub terrain: u8,
}

impl Scene {
    pub fn root(&self) -> Result<Gd<Node>> {
        let root = node_of::<Node>(Some(self.root)).filter(|root| root.is_inside_tree());
        root.ok_or_else(|| {
            Fault("`source_root` is not in the scene tree; add it, or clear the property".into())
        })
    }

    /// The nodes that stand still, in the order of the tree.
    pub fn parts(&self) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        let mut waiting = vec![Part { node: self.root()?, is_wall: false, terrain: 0 }];
        while let Some(mut part) = waiting.pop() {
            let children: Vec<_> = part.node.get_children().iter_shared().collect();
            if part.node.instance_id() != self.root && is_left_out(&part.node, &children) {
                continue;
            }
            part.is_wall |= part.node.is_in_group(WALL_GROUP);
            if part.node.has_meta(TERRAIN_META) {
                let place = format!("the metadata `{TERRAIN_META}` of {}", describe(&part.node));
                part.terrain = terrain_of(&part.node.get_meta(TERRAIN_META), &place)?;
            }
            waiting.extend(children.into_iter().rev().map(|node| Part { node, ..part.clone() }));
            parts.push(part);
        }
        Ok(parts)
    }
}

fn is_left_out(node: &Gd<Node>, children: &[Gd<Node>]) -> bool {
    const MOVING: [&str; 5] =
        ["CharacterBody2D", "CharacterBody3D", "RigidBody2D", "RigidBody3D", "PhysicalBone3D"];
    // These are drawn in a world, or on a canvas, of their own.
    const ELSEWHERE: [&str; 2] = ["Viewport", "CanvasLayer"];
    // An obstacle may also stand on its own, in a plain node that holds a part of the level.
    let is_object = ["CollisionObject2D", "CollisionObject3D", "GeometryInstance3D"]
        .iter()
        .any(|&class| node.is_class(class));
    let is_moved_by = |child: &Gd<Node>| {
        let is_obstacle = child.is_class("Node2D") || child.is_class("Node3D");
        child.is_in_group(MOVER_GROUP) && (is_object || !is_obstacle)
    };
    node.is_in_group(IGNORE_GROUP)
        || node.is_in_group(MOVER_GROUP)
        || node.is_queued_for_deletion()
        || MOVING.iter().chain(&ELSEWHERE).any(|&class| node.is_class(class))
        || children.iter().any(is_moved_by)
}

/// Checks a terrain number that the user has stored in `place`.
pub fn terrain_of(value: &Variant, place: &str) -> Result<u8> {
    let terrain = value.try_to::<u8>().ok().filter(|&terrain| terrain < u8::MAX);
    terrain.ok_or_else(|| Fault(format!("{place} is {value}; make it an int from 0 to 254")))
}
