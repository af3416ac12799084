//! The checks on how an agent node and its parent are set up.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{CollisionShape2D, CollisionShape3D, RigidBody2D, RigidBody3D};
use godot::prelude::*;
use wendway::{MapKind, Space};

use super::{defer, fault_on_map, sentences};
use crate::fault::{Fault, Result, describe, is_editor, require};
use crate::registry;
use crate::space::node_of;
use crate::walker::{Body, Settings, Walker};

pub(super) fn parent_of(node: &Gd<Node>, space: Space) -> Result<Body> {
    let class = if space == Space::Flat { "Node2D" } else { "Node3D" };
    let body = node.get_parent().and_then(Body::of).filter(|body| body.spatial.space() == space);
    body.ok_or_else(|| {
        Fault(format!(
            "the parent is not a {class}; make the agent a child of the node that is to walk"
        ))
    })
}

/// Warns, once for each agent, if at the end of this frame it has somewhere to go and no map.
pub(super) fn check_for_map(node: &Gd<Node>, walker: &Rc<RefCell<Walker>>) {
    let is_due = |walker: &Walker| walker.order.is_active && !walker.is_map_checked;
    if is_editor() || !godot::init::is_main_thread() || !is_due(&walker.borrow()) {
        return;
    }
    let (id, walker) = (node.instance_id(), walker.clone());
    defer(move || {
        let Some(node) = node_of::<Node>(Some(id)).filter(|node| node.is_inside_tree()) else {
            return;
        };
        if is_due(&walker.borrow()) && matches!(registry::world_of_member(id), Ok(None)) {
            godot_warn!(
                "{}: it has a target but no map; add a WendwayMap2D or WendwayMap3D to the scene",
                describe(&node)
            );
        }
        walker.borrow_mut().is_map_checked = true;
    });
}

/// Checks that a physics body is set up to go where it is driven.
fn check_physics(parent: Gd<Node>) -> Result<()> {
    match_class! { parent,
        body @ RigidBody2D => {
            require!(body.get_gravity_scale() == 0.0, "gravity pulls the parent down the screen; set its Gravity Scale to 0");
        },
        body @ RigidBody3D => {
            let is_slippery = body.get_physics_material_override().is_some_and(|it| it.get_friction() == 0.0);
            require!(is_slippery, "the floor's friction can hold the parent still; give it a Physics Material with a friction of 0");
        },
        _ => {}
    }
    Ok(())
}

/// Checks that a physics body fits within its agent's radius. A wider one catches on corners.
fn check_width(body: &Body, radius: f32) -> Result<()> {
    // Shapes are measured along the body's own axes, so that the answer does not change as it turns.
    let scale = body.spatial.transform()?.basis.col_a().length();
    let reach_of = |child: Gd<Node>| {
        match_class! { child,
            it @ CollisionShape2D => {
                let rect = it.get_transform() * it.get_shape().filter(|_| !it.is_disabled())?.get_rect();
                let [low, high] = [rect.position, rect.end()].map(Vector2::abs);
                Some(low.x.max(low.y).max(high.x).max(high.y))
            },
            it @ CollisionShape3D => {
                let bounds = it.get_shape().filter(|_| !it.is_disabled())?.get_debug_mesh()?.get_aabb();
                let bounds = it.get_transform() * bounds;
                let [low, high] = [bounds.position, bounds.end()].map(Vector3::abs);
                Some(low.x.max(low.z).max(high.x).max(high.z))
            },
            _ => None,
        }
    };
    let children = body.spatial.node().get_children();
    let reach = children.iter_shared().filter_map(reach_of).fold(0.0, f32::max) * scale;
    require!(
        reach <= 1.01 * radius,
        "the parent's shape reaches {reach:.2} from its origin, so it may catch on corners; make `radius` that much, or the shape smaller"
    );
    Ok(())
}

pub(super) fn warnings_of(
    node: &Gd<Node>,
    space: Space,
    settings: Result<Settings>,
) -> PackedStringArray {
    let mut faults: Vec<_> = parent_of(node, space).err().into_iter().collect();
    let Ok(settings) = settings.map_err(|fault| faults.push(fault)) else {
        return sentences(faults);
    };
    faults.extend(fault_on_map(node.instance_id()));
    faults.extend(
        node.get_parent()
            .filter(|_| settings.moves_parent)
            .and_then(|parent| check_physics(parent).err()),
    );
    let body = parent_of(node, space).ok().filter(|it| it.has_physics() && it.spatial.is_present());
    faults.extend(body.and_then(|body| check_width(&body, settings.options.radius).err()));
    let siblings = node.get_parent().map(|parent| parent.get_children()).unwrap_or_default();
    if siblings
        .iter_shared()
        .any(|it| it.is_class("WendwayObstacle2D") || it.is_class("WendwayObstacle3D"))
    {
        faults.push(Fault("the parent has an obstacle too, which the agent would flee; remove it, since agents avoid each other".into()));
    }
    let world = registry::world_of_member(node.instance_id()).ok().flatten();
    let cell_width = world.and_then(|world| {
        world.borrow().built_ground().filter(|it| it.kind == MapKind::Square)?.cell_width()
    });
    // A radius of one and a half times the limit or more is taken to be a large agent, and no mistake.
    if let Some(half) = cell_width
        .map(|width| width / 2.0)
        .filter(|half| (1.001..1.5).contains(&(settings.options.radius / half)))
    {
        faults.push(Fault(format!(
            "the agent is a little too wide for a gap of one tile; make `radius` {half} or less"
        )));
    }
    sentences(faults)
}
