//! The agent nodes' methods.

use godot::prelude::*;

use super::agent::{WendwayAgent2D, WendwayAgent3D};
use super::answer;
use crate::fault::{Result, require};
use crate::ground::Ground;
use crate::registry;
use crate::space::{Spatial, Vector, finite, vector};
use crate::walker::Goal;

/// Answers a script's call from the agent's map, once the map has the agent's latest order. Without a map, the answer
/// is `fallback`.
fn ask<T>(
    node: Gd<Node>,
    call: &str,
    fallback: T,
    question: impl FnOnce(&mut Ground) -> Result<Option<T>>,
) -> T {
    let id = node.instance_id();
    let outcome = registry::world_of_member(id).and_then(|world| {
        // The map prints its own fault.
        world
            .map_or(Ok(None), |world| world.borrow_mut().ground_with(id).map_or(Ok(None), question))
    });
    answer(&node, call, None, outcome).unwrap_or(fallback)
}

macro_rules! agent_calls {
    ($Agent:ident, $Vector:ident, $Points:ident) => {
        #[godot_api(secondary)]
        impl $Agent {
            /// Halts the agent, and forgets its target.
            #[func]
            fn stop(&self) {
                self.give("stop", Ok(Goal::None));
            }

            /// Sends the agent along a path of your own, such as a patrol. It finds its way to the first point, and
            /// each later one must be a straight walk or a link from the one before.
            #[func]
            fn follow_path(&self, points: $Points) {
                let goal = || {
                    require!(
                        !points.is_empty(),
                        "`points` is empty; give at least one, or call `stop`"
                    );
                    points
                        .as_slice()
                        .iter()
                        .map(|&it| finite("points", it))
                        .collect::<Result<_>>()
                        .map(Goal::Path)
                };
                self.give("follow_path", goal());
            }

            /// Makes the agent look for a better path, as it does by itself when the map changes.
            #[func]
            fn replan(&self) {
                ask(self.to_gd().upcast(), "replan", (), |ground| {
                    Ok(self
                        .walker
                        .borrow()
                        .handle()
                        .map(|handle| ground.navigator.replan(handle))
                        .transpose()?)
                })
            }

            /// Ends the crossing of a link, for an agent with [member wait_at_links]. It goes on from the link's exit.
            #[func]
            fn finish_link(&self) {
                let finish = || {
                    require!(
                        self.walker.borrow_mut().finish_link(),
                        "the agent is not at a link; call this after `link_reached`"
                    );
                    Ok(())
                };
                answer(&self.to_gd().upcast(), "finish_link", (), finish());
            }

            /// Returns whether the agent has nowhere left to go.
            #[func]
            fn is_navigation_finished(&self) -> bool {
                !self.walker.borrow().order.is_active
            }

            /// Returns whether the agent has arrived at its latest target.
            #[func]
            fn is_target_reached(&self) -> bool {
                self.walker.borrow().order.is_reached
            }

            /// Returns whether an agent of this size can get to its target. It answers at once, even in the first frame.
            #[func]
            fn is_target_reachable(&self) -> bool {
                ask(self.to_gd().upcast(), "is_target_reachable", false, |ground| {
                    let walker = self.walker.borrow();
                    let Some(placed) =
                        walker.placed.as_ref().filter(|_| walker.order.goal != Goal::None)
                    else {
                        return Ok(None);
                    };
                    let here = vector(ground.navigator.agent(placed.handle)?.position);
                    let options = placed.settings.query_options(ground)?;
                    ground.connects([here, walker.order.target], &options).map(Some)
                })
            }

            /// Returns a position to move the parent towards. It lies the way that [member velocity] points, so it
            /// avoids others too. With nowhere to go, it is the parent's own position.
            #[func]
            fn get_next_path_position(&self) -> $Vector {
                let here = self.parent_position();
                let to_next =
                    ask(self.to_gd().upcast(), "get_next_path_position", Vector3::ZERO, |ground| {
                        self.walker.borrow().way_ahead(ground)
                    });
                Vector::from_3d(here + to_next)
            }

            /// Returns the agent's position on the ground, and then the points that it has yet to pass. A new target
            /// has its path after the next physics frame, or later if the search is long.
            #[func]
            fn get_current_navigation_path(&self) -> $Points {
                let path = ask(
                    self.to_gd().upcast(),
                    "get_current_navigation_path",
                    Vec::new(),
                    |ground| self.walker.borrow().path(ground).map(Some),
                );
                path.into_iter().map($Vector::from_3d).collect()
            }

            /// Returns the end of the agent's path, which is short of a target that cannot be reached. With no path, it
            /// is the parent's position.
            #[func]
            fn get_final_position(&self) -> $Vector {
                let end = self.get_current_navigation_path().as_slice().last().copied();
                end.unwrap_or_else(|| Vector::from_3d(self.parent_position()))
            }

            /// Returns the straight distance from the parent to [member target_position].
            #[func]
            fn distance_to_target(&self) -> f32 {
                self.parent_position().distance_to(self.walker.borrow().order.target)
            }

            /// Returns how far the agent has yet to walk along its path, or `INF` while it waits for one.
            #[func]
            fn get_remaining_distance(&self) -> f64 {
                if self.is_navigation_finished() {
                    return 0.0;
                }
                ask(self.to_gd().upcast(), "get_remaining_distance", f64::INFINITY, |ground| {
                    Ok(self
                        .walker
                        .borrow()
                        .handle()
                        .map_or(Ok(None), |handle| ground.navigator.distance_left(handle))?)
                })
            }
        }

        impl $Agent {
            fn parent_position(&self) -> Vector3 {
                let parent =
                    self.base().get_parent().and_then(Spatial::of).filter(Spatial::is_present);
                parent.map_or(Vector3::ZERO, |parent| parent.position())
            }
        }
    };
}

agent_calls!(WendwayAgent2D, Vector2, PackedVector2Array);
agent_calls!(WendwayAgent3D, Vector3, PackedVector3Array);
