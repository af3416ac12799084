//! Costs over much of a map at once: movement ranges and areas, and flow fields.

use alloc::vec::Vec;

use wendway::{FieldId, MapId, Node};

use crate::path_options::read_path_options;
use crate::pointers::{List, array, translate};
use crate::session::{Session, answer, answer_if, enter};
use crate::shapes::list_corners;
use crate::status::Result;
use crate::{
    WendwayField, WendwayFlowStep, WendwayMap, WendwayNavigator, WendwayNode, WendwayPathOptions,
    WendwayPieceCorner, WendwayPoint, WendwayStatus,
};

/// A cell or a waypoint that can be reached.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayReach {
    /// The cell or waypoint.
    pub node: WendwayNode,
    /// 0.
    pub reserved: u32,
    /// What it costs to get there.
    pub cost: f64,
}

impl From<(Node, f64)> for WendwayReach {
    fn from((node, cost): (Node, f64)) -> Self {
        Self { node: node.into(), reserved: 0, cost }
    }
}

/// Every cell or waypoint that can be reached within the options' cost limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_movement_range(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayNode,
    options: *const WendwayPathOptions,
    cells: *mut WendwayReach,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let (list, options) = unsafe {
            (
                List::new(cells, capacity, count, "cells")?,
                read_path_options(options, session.map(map)?)?,
            )
        };
        let from = session.node(map, from)?;
        let range = session.navigator.movement_range(MapId::from_bits(map), from, &options)?;
        list.fill(range)
    })
}

/// The ground of a mesh that can be reached within the options' cost limit, as the corners of convex pieces that do
/// not overlap. A circle's edge has 64 sides.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_movement_area(
    navigator: WendwayNavigator,
    map: WendwayMap,
    from: WendwayPoint,
    options: *const WendwayPathOptions,
    corners: *mut WendwayPieceCorner,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(corners, capacity, count, "corners") }?;
        let options = unsafe { read_path_options(options, session.map(map)?) }?;
        list_corners(list, session.navigator.movement_area(MapId::from_bits(map), from, &options)?)
    })
}

/// Adds a field that leads from everywhere on a map to the cheapest of some nodes. It is worked out now,
/// outside the budget. After an edit, updates mend it, and a read that comes first does what it needs.
/// A mesh's polygon stands for its middle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_flow_field(
    navigator: WendwayNavigator,
    map: WendwayMap,
    goals: *const WendwayNode,
    goal_count: u32,
    options: *const WendwayPathOptions,
    field: *mut WendwayField,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (field, "field"), |session| {
            let options = read_path_options(options, session.map(map)?)?;
            let goals =
                translate(array(goals, goal_count, "goals")?, |goal| session.node(map, goal))?;
            Ok(session.navigator.add_flow_field(MapId::from_bits(map), &goals, &options)?.to_bits())
        })
    }
}

/// A position that a flow field leads to.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct WendwayFlowGoal {
    /// Where the goal is.
    pub position: WendwayPoint,
    /// What is added to the cost of getting there, from 0 to a million. A goal that costs 10 is taken only where it
    /// is over 10 nearer than one that costs 0.
    pub cost: f32,
}

/// Like wendway_add_flow_field, for goals that are positions, each with a cost of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_add_flow_field_at(
    navigator: WendwayNavigator,
    map: WendwayMap,
    goals: *const WendwayFlowGoal,
    goal_count: u32,
    options: *const WendwayPathOptions,
    field: *mut WendwayField,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (field, "field"), |session| {
            let options = read_path_options(options, session.map(map)?)?;
            let goals = translate(array(goals, goal_count, "goals")?, |goal| {
                Ok((goal.position.into(), goal.cost))
            })?;
            let map = MapId::from_bits(map);
            Ok(session.navigator.add_flow_field_at(map, &goals, &options)?.to_bits())
        })
    }
}

/// Removes a field.
#[unsafe(no_mangle)]
pub extern "C" fn wendway_remove_flow_field(
    navigator: WendwayNavigator,
    field: WendwayField,
) -> WendwayStatus {
    enter(navigator, |session| {
        Ok(session.navigator.remove_flow_field(FieldId::from_bits(field))?)
    })
}

/// The map that a field was added to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_flow_map(
    navigator: WendwayNavigator,
    field: WendwayField,
    map: *mut WendwayMap,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (map, "map"), |session| {
            Ok(session.navigator.flow_map(FieldId::from_bits(field))?.to_bits())
        })
    }
}

/// Where a field leads from a position, if a way is `found`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_flow_at(
    navigator: WendwayNavigator,
    field: WendwayField,
    position: WendwayPoint,
    step: *mut WendwayFlowStep,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (step, "step"), found, |session| {
            Ok(session.navigator.flow_at(FieldId::from_bits(field), position)?.map(Into::into))
        })
    }
}

/// The cost from a node to a goal. Where there is no way it is infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_flow_cost(
    navigator: WendwayNavigator,
    field: WendwayField,
    node: WendwayNode,
    cost: *mut f64,
) -> WendwayStatus {
    unsafe {
        answer(navigator, (cost, "cost"), |session| {
            let (field, node) = node_of(session, field, node)?;
            Ok(session.navigator.flow_cost(field, node)?.unwrap_or(f64::INFINITY))
        })
    }
}

/// The node to go to next, if `found`, which on a mesh is that of the next bend. There is none at a goal, or where
/// there is no way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_flow_next(
    navigator: WendwayNavigator,
    field: WendwayField,
    node: WendwayNode,
    next: *mut WendwayNode,
    found: *mut u32,
) -> WendwayStatus {
    unsafe {
        answer_if(navigator, (next, "next"), found, |session| {
            let (field, node) = node_of(session, field, node)?;
            Ok(session.navigator.flow_next(field, node)?.map(Into::into))
        })
    }
}

/// The cost from every node, in the order of wendway_nodes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wendway_copy_flow_costs(
    navigator: WendwayNavigator,
    field: WendwayField,
    costs: *mut f32,
    capacity: u32,
    count: *mut u32,
) -> WendwayStatus {
    enter(navigator, |session| {
        let list = unsafe { List::new(costs, capacity, count, "costs") }?;
        let (field, navigator) = (FieldId::from_bits(field), &mut session.navigator);
        let (nodes, mut costs) =
            (navigator.map(navigator.flow_map(field)?)?.nodes().len(), Vec::new());
        costs.try_reserve_exact(nodes)?;
        costs.resize(nodes, 0.0);
        navigator.copy_flow_costs(field, &mut costs)?;
        list.fill(costs)
    })
}

fn node_of(session: &Session, field: WendwayField, node: WendwayNode) -> Result<(FieldId, Node)> {
    let field = FieldId::from_bits(field);
    Ok((field, session.node(session.navigator.flow_map(field)?.to_bits(), node)?))
}
