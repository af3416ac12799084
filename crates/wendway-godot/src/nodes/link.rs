//! The link nodes.

use super::fixture::prelude::*;
use crate::fault::{not_negative, require};
use crate::link::Link;
use crate::space::finite;

macro_rules! link_node {
    ($(#[$($doc:tt)*])* $Link:ident, $Vector:ident: $($base:ident),*) => {
        fixture_node! {
            $(#[$($doc)*])*
            ///
            /// Both ends must be on the ground. An agent emits `link_reached` at one end, and crosses in a straight
            /// line at its `link_speed`, unless it has `wait_at_links`.
            $Link: $($base),*;
            is_obstacle = false;
            properties {
                /// Where the link starts, in this node's coordinates.
                #[export]
                #[var(set)]
                start_position, set_start_position: $Vector;
                /// Where the link ends, in this node's coordinates.
                #[export]
                #[var(set)]
                end_position, set_end_position: $Vector;
                /// Whether the link can also be taken from its end to its start.
                #[export]
                #[var(set)]
                #[init(val = true)]
                bidirectional, set_bidirectional: bool;
                /// What it costs to take the link at all, as a distance walked.
                #[export(range = (0.0, 1000.0, 0.01, or_greater))]
                #[var(set)]
                enter_cost, set_enter_cost: f32;
                /// What the distance between the ends is multiplied by, and added to the cost.
                #[export(range = (0.0, 100.0, 0.01, or_greater))]
                #[var(set)]
                #[init(val = 1.0)]
                travel_cost, set_travel_cost: f32;
                /// What sort of link this is on a navmesh, from 0 to 31. It is the bit that bars it in an agent's `barred_links`.
                #[export(range = (0.0, 31.0))]
                #[var(set)]
                kind, set_kind: i64;
            }
            members {
                /// Emitted when an agent comes to either end, and is about to cross.
                #[signal]
                fn agent_entered(agent: Gd<Node>);
            }
        }

        impl $Link {
            fn enabled_plan(&self) -> Result<Plan> {
                let ends = [finite("start_position", self.start_position)?, finite("end_position", self.end_position)?];
                require!(ends[0] != ends[1], "`start_position` and `end_position` are the same; move one of them");
                Ok(Plan::Link(Link {
                    ends,
                    bidirectional: self.bidirectional,
                    enter_cost: not_negative("enter_cost", self.enter_cost)?,
                    travel_cost: not_negative("travel_cost", self.travel_cost)?,
                    kind: within("kind", self.kind, 0, 31)?,
                }))
            }

            fn hide_unused_properties(&self, _: &mut PropertyInfo) {}
        }
    };
}

link_node! {
    /// A jump, a ladder or a teleporter between two places on a [WendwayMap2D].
    WendwayLink2D, Vector2: Node2D, INode2D, CanvasItemNotification, TwoD, WendwayMap2D
}

link_node! {
    /// A jump, a ladder or a teleporter between two places on a [WendwayMap3D].
    WendwayLink3D, Vector3: Node3D, INode3D, Node3DNotification, ThreeD, WendwayMap3D
}
