//! What a script has told an agent to do, and how far the agent has got. An order outlasts the agent's map.

use godot::prelude::*;
use wendway::AgentStatus;

use super::Walker;
use crate::fault::{Fault, Result};
use crate::ground::{Ground, no_room, unless_off_map};
use crate::space::{Spatial, finite, node_of, point};

#[derive(Clone, Default, PartialEq)]
pub enum Goal {
    #[default]
    None,
    Position(Vector3),
    /// A node to chase.
    Node(InstanceId),
    /// Positions to walk through, of which there is at least one.
    Path(Vec<Vector3>),
}

#[derive(Default)]
pub struct Order {
    pub goal: Goal,
    /// The last position that the goal stood for.
    pub target: Vector3,
    /// Whether the map has yet to be told of the goal.
    pub is_new: bool,
    /// Whether the agent still has somewhere to go.
    pub is_active: bool,
    pub is_reached: bool,
    /// Whether `target_unreachable` has been emitted.
    pub is_unreachable: bool,
    /// Whether the target is beyond the edge of a grid, so that the agent is going to the nearest cell instead.
    pub is_off_map: bool,
}

impl Order {
    pub fn give(&mut self, goal: Goal) {
        let target = match &goal {
            Goal::Position(target) => *target,
            Goal::Path(points) => points.last().copied().unwrap_or(self.target),
            Goal::None | Goal::Node(_) => self.target,
        };
        let is_active = goal != Goal::None;
        *self = Self { goal, target, is_new: true, is_active, ..Self::default() };
    }

    /// Readies the order to be given again, on another map or after a fault.
    pub fn renew(&mut self) {
        // The points of a path may be behind the agent by now.
        if matches!(self.goal, Goal::Path(_)) && !self.is_new {
            self.goal = Goal::Position(self.target);
        }
        self.is_new = !self.is_reached;
    }
}

impl Walker {
    /// Stops the agent, which then emits `navigation_finished`.
    pub(super) fn abandon_order(&mut self) {
        self.order.give(Goal::None);
        self.order.is_active = true;
    }

    /// Tells the navigator of a new order, or of where a chased node is now.
    pub(super) fn give_order(&mut self, ground: &mut Ground) -> Result<()> {
        let (Some(placed), order) = (&mut self.placed, &mut self.order) else { return Ok(()) };
        // A body that is being carried over a link has no ground to stop on.
        let is_carried = placed.crossing.is_some()
            && placed.settings.moves_parent
            && !placed.settings.options.wait_at_links;
        if is_carried || !order.is_new && !matches!(order.goal, Goal::Node(_)) {
            return Ok(());
        }
        let (is_new, handle) = (std::mem::take(&mut order.is_new), placed.handle);
        match &order.goal {
            Goal::None => return Ok(ground.navigator.stop(handle)?),
            Goal::Path(points) => {
                let points: Vec<_> = points.iter().copied().map(point).collect();
                return ground
                    .navigator
                    .set_path(handle, &points)
                    .map_err(|error| Fault(format!("follow_path: {error}")));
            }
            Goal::Position(_) => {}
            Goal::Node(id) => match node_of(Some(*id)).and_then(Spatial::of) {
                Some(target) if target.is_present() => {
                    order.target = finite("target_node", target.position())?;
                }
                // A node that has been made but not yet added to the tree is waited for.
                Some(_) if is_new => {
                    order.is_new = true;
                    return Ok(ground.navigator.stop(handle)?);
                }
                _ => {
                    self.abandon_order();
                    return self.give_order(ground);
                }
            },
        }
        let is_chase = matches!(order.goal, Goal::Node(_));
        let send = |ground: &mut Ground, target| {
            if is_chase {
                ground.navigator.chase(handle, target)
            } else {
                ground.navigator.set_destination(handle, target)
            }
        };
        order.is_off_map = unless_off_map(send(ground, point(order.target)))?.is_none();
        if order.is_off_map {
            let nearest = ground.nearest(order.target, &placed.settings.query_options(ground)?)?;
            send(ground, nearest.ok_or_else(|| no_room(placed.settings.options.radius))?)?;
        }
        // The library raises no event for an agent that is sent to where it has arrived already.
        placed.has_arrived |=
            is_new && ground.navigator.agent(handle)?.status == AgentStatus::Arrived;
        Ok(())
    }
}
