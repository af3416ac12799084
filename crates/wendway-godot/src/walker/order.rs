//! What a script has told an agent to do, and how far the agent has got. An order outlasts the agent's map.

use godot::prelude::*;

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
