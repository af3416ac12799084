//! The agent nodes' properties and signals. `agent_calls` has their methods.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wendway::{AgentOptions, PathOptions, Space};

use super::agent_checks::{check_for_map, parent_of, warnings_of};
use super::map_2d::WendwayMap2D;
use super::map_3d::WendwayMap3D;
use super::{Warnings, answer};
use crate::fault::{Result, is_editor, not_negative, positive, require, within};
use crate::ground::checked_weights;
use crate::registry;
use crate::sources::MOVER_GROUP;
use crate::space::{Vector, finite, node_of};
use crate::walker::{AgentNode, Goal, Settings, Walker};
use crate::world::{Agent, Member};

/// Checks a rate for which 0 stands for another value, and which may be infinite.
fn rate(name: &str, value: f32, for_zero: f32) -> Result<f32> {
    require!(value >= 0.0, "`{name}` is {value}; make it 0 or more");
    Ok(if value == 0.0 { for_zero } else { value })
}

/// Makes an agent class. The class must have the method `height_and_offset`.
macro_rules! agent_node {
    (
        $(#[$($doc:tt)*])* $Agent:ident: $Parent:ident, $Map:ident, $Vector:ident, $space:ident;
        unit = $unit:tt, $per_second:tt; radius = $radius:tt; speed = $speed:tt; arrival = $arrival:tt;
        properties { $($properties:tt)* }
    ) => {
        $(#[$($doc)*])*
        ///
        /// Set [member target_position], and the agent takes its parent there, round walls, obstacles and other agents.
        /// It drives a character body with `move_and_slide`, a rigid body by its velocity, and any other parent by its
        /// position. To move the parent yourself, turn off [member moves_parent] and use [member velocity].
        #[derive(GodotClass)]
        #[class(init, tool, base = Node)]
        pub struct $Agent {
            /// Where to go, in global coordinates. If that cannot be reached, the agent goes as near as it can.
            #[var(get, set)]
            target_position: PhantomVar<$Vector>,
            /// The velocity that follows the path and avoids others. It is worked out at the end of each physics frame.
            #[var(get, no_set)]
            velocity: PhantomVar<$Vector>,
            /// A node to chase. Setting [member target_position] clears it, and so does freeing the node or taking it out
            /// of the tree. One that is not in the tree yet is waited for.
            #[export]
            #[var(get, set)]
            target_node: PhantomVar<Option<Gd<$Parent>>>,
            /// The map to walk on. By default it is the nearest in the tree.
            #[export]
            #[var(get, set)]
            map: PhantomVar<Option<Gd<$Map>>>,
            /// How far the agent keeps its centre from walls, and its share of the distance from others.
            #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = $unit))]
            #[init(val = $radius)]
            radius: f32,
            $($properties)*
            /// Whether the agent moves its parent. If not, a script does, by [member velocity].
            #[export]
            #[export_group(name = "Movement")]
            #[init(val = true)]
            moves_parent: bool,
            /// Whether the agent also turns its parent to face the way that it is going.
            #[export]
            rotates_parent: bool,
            /// The speed at which the agent walks.
            #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = $per_second))]
            #[init(val = $speed)]
            max_speed: f32,
            /// How much the velocity can change in a second. With 0, it changes at once.
            #[export(range = (0.0, 1000.0, 0.01, or_greater))]
            acceleration: f32,
            /// How fast the parent is turned, in degrees per second. With 0, it turns at once.
            #[export(range = (0.0, 1440.0, 1.0, or_greater))]
            #[init(val = 720.0)]
            turn_speed: f32,
            /// The agent has arrived when this much of its path is left.
            #[export(range = (0.0, 100.0, 0.01, or_greater, suffix = $unit))]
            #[export_group(name = "Pathfinding")]
            #[init(val = $arrival)]
            target_desired_distance: f32,
            /// The agent has also arrived when it is this near to its target in a straight line, even across a wall.
            #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = $unit))]
            target_range: f32,
            /// This agent's own weights, in place of the map's `terrain_weights`.
            #[export]
            terrain_weights: PackedFloat32Array,
            /// A bit for each kind of link that the agent may not take, on a navmesh. The inspector's box 1 is kind 0.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[export_group(name = "Links")]
            barred_links: i64,
            /// The speed at which the agent crosses links. With 0 it is [member max_speed], and with `INF` a link is a teleporter.
            #[export(range = (0.0, 1000.0, 0.01, or_greater, suffix = $per_second))]
            link_speed: f32,
            /// Whether the agent leaves each link to the game, which moves the parent and then calls [method finish_link].
            #[export]
            wait_at_links: bool,
            /// Whether the agent keeps apart from other agents and from moving obstacles.
            #[export]
            #[export_group(name = "Avoidance", prefix = "avoidance_")]
            #[init(val = true)]
            avoidance_enabled: bool,
            /// The layers that the agent is in.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = 1)]
            avoidance_layers: i64,
            /// The layers whose agents and obstacles it avoids.
            #[export]
            #[var(hint = LAYERS_AVOIDANCE)]
            #[init(val = 1)]
            avoidance_mask: i64,
            /// From 0 to 1. Of two agents in each other's way, the one of lower priority gives way.
            #[export(range = (0.0, 1.0, 0.01))]
            #[init(val = 1.0)]
            avoidance_priority: f32,
            /// Whether the agent stays put while it has nowhere to go, so that others walk round it.
            #[export]
            avoidance_holds_ground: bool,
            /// Draws the agent's radius and path in the game.
            #[export]
            #[export_group(name = "Debug", prefix = "debug_")]
            debug_enabled: bool,
            /// The colour of that drawing.
            #[export]
            #[init(val = Color::RED)]
            debug_path_custom_color: Color,
            pub(super) walker: Rc<RefCell<Walker>>,
            chosen_map: Option<InstanceId>,
            warnings: Warnings,
            base: Base<Node>,
        }

        #[godot_api]
        impl $Agent {
            /// Emitted when the agent arrives at its target, just before [signal navigation_finished].
            #[signal]
            fn target_reached();
            /// Emitted when the target turns out to be out of reach. The agent goes as near as it can, and goes on if a way opens.
            #[signal]
            fn target_unreachable();
            /// Emitted when the agent has gone as far as it can, whether or not that is to its target.
            #[signal]
            fn navigation_finished();
            /// Emitted when the agent comes to a link. [param details] has `link_entry_position`, `link_exit_position`,
            /// `kind` and `owner`, which is the link's node, or `null` for a link that came with the map.
            #[signal]
            fn link_reached(details: VarDictionary);
            /// Emitted in each physics frame while [member moves_parent] is off, with the new [member velocity].
            #[signal]
            fn velocity_computed(safe_velocity: $Vector);
            /// Emitted when others have kept the agent from getting any nearer for some seconds. It keeps trying.
            #[signal]
            fn stuck();
            /// Emitted when a new wall or obstacle has covered the agent, which moves to the nearest open place.
            #[signal]
            fn displaced(from: $Vector);

            #[func]
            fn get_target_position(&self) -> $Vector {
                Vector::from_3d(self.walker.borrow().order.target)
            }

            #[func]
            fn set_target_position(&mut self, position: $Vector) {
                self.give("set_target_position", finite("target_position", position).map(Goal::Position));
            }

            #[func]
            fn get_velocity(&self) -> $Vector {
                Vector::from_3d(self.walker.borrow().velocity)
            }

            #[func]
            fn get_target_node(&self) -> Option<Gd<$Parent>> {
                let Goal::Node(id) = self.walker.borrow().order.goal else { return None };
                node_of(Some(id))
            }

            #[func]
            fn set_target_node(&mut self, node: Option<Gd<$Parent>>) {
                if node != self.get_target_node() {
                    self.give("set_target_node", Ok(node.map_or(Goal::None, |node| Goal::Node(node.instance_id()))));
                }
            }

            #[func]
            fn get_map(&self) -> Option<Gd<$Map>> {
                node_of(self.chosen_map)
            }

            #[func]
            fn set_map(&mut self, map: Option<Gd<$Map>>) {
                self.chosen_map = map.map(|map| map.instance_id());
                registry::touch(self.base().instance_id(), self.chosen_map);
            }

            /// Returns the warnings that the scene dock shows for this node.
            #[func]
            fn get_setup_warnings(&self) -> PackedStringArray {
                warnings_of(&self.to_gd().upcast(), Space::$space, self.settings())
            }
        }

        impl $Agent {
            /// Gives the agent an order, or prints why it is refused.
            pub(super) fn give(&self, call: &str, goal: Result<Goal>) {
                let node = self.to_gd().upcast();
                answer(&node, call, (), goal.map(|goal| self.walker.borrow_mut().order.give(goal)));
                check_for_map(&node, &self.walker);
            }
        }

        #[godot_dyn]
        impl AgentNode for $Agent {
            fn settings(&self) -> Result<Settings> {
                let ((height, base_offset), priority) = (self.height_and_offset()?, self.avoidance_priority);
                require!((0.0..=1.0).contains(&priority), "`avoidance_priority` is {priority}; make it from 0 to 1");
                let speed = not_negative("max_speed", self.max_speed)?;
                let options = AgentOptions::default()
                    .with_radius(positive("radius", self.radius)?)
                    .with_height(height)
                    .with_speed(speed)
                    .with_acceleration(rate("acceleration", self.acceleration, f32::INFINITY)?)
                    .with_turn_rate(rate("turn_speed", self.turn_speed, f32::INFINITY)?)
                    .with_stopping_distance(not_negative("target_desired_distance", self.target_desired_distance)?)
                    .with_stopping_radius(not_negative("target_range", self.target_range)?)
                    .with_link_speed(rate("link_speed", self.link_speed, speed.max(f32::MIN_POSITIVE))?)
                    .with_wait_at_links(self.wait_at_links)
                    .with_avoidance(self.avoidance_enabled)
                    .with_avoidance_layers(self.avoidance_layers as u32)
                    .with_avoidance_mask(self.avoidance_mask as u32)
                    .with_avoidance_priority((priority * 255.0).round() as u32)
                    .with_holds_ground(self.avoidance_holds_ground)
                    .with_path(PathOptions::default().with_barred_links(within("barred_links", self.barred_links, 0, u32::MAX)?));
                Ok(Settings {
                    options,
                    terrain_weights: checked_weights(&self.terrain_weights)?,
                    moves_parent: self.moves_parent,
                    rotates_parent: self.rotates_parent,
                    base_offset,
                    debug_colour: self.debug_enabled.then_some(self.debug_path_custom_color),
                })
            }
        }

        #[godot_api]
        impl INode for $Agent {
            fn on_notification(&mut self, what: NodeNotification) {
                let id = || self.base().instance_id();
                match what {
                    NodeNotification::ENTER_TREE => {
                        let node = self.to_gd().into_dyn().upcast::<Node>();
                        match parent_of(&node, Space::$space) {
                            Ok(body) => {
                                let agent = Agent { node: node.clone(), body, walker: self.walker.clone() };
                                registry::add_member(id(), Member::Agent(agent), self.chosen_map);
                                check_for_map(&node, &self.walker);
                            }
                            Err(fault) if !is_editor() => fault.print(&node),
                            Err(_) => {}
                        }
                        self.base_mut().add_to_group(MOVER_GROUP);
                        self.base_mut().set_process_internal(is_editor());
                    }
                    NodeNotification::EXIT_TREE => registry::remove_member(id()),
                    NodeNotification::INTERNAL_PROCESS => {
                        let (node, warnings) = (self.to_gd().upcast(), self.get_setup_warnings());
                        self.warnings.refresh(node, warnings);
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.get_setup_warnings()
            }
        }
    };
}

agent_node! {
    /// Walks its parent across a [WendwayMap2D].
    WendwayAgent2D: Node2D, WendwayMap2D, Vector2, Flat;
    unit = "px", "px/s"; radius = 8.0; speed = 100.0; arrival = 4.0;
    properties {}
}

impl WendwayAgent2D {
    fn height_and_offset(&self) -> Result<(f32, Vector3)> {
        Ok((0.0, Vector3::ZERO))
    }
}

agent_node! {
    /// Walks its parent across a [WendwayMap3D].
    WendwayAgent3D: Node3D, WendwayMap3D, Vector3, YUp;
    unit = "m", "m/s"; radius = 0.5; speed = 3.5; arrival = 0.2;
    properties {
        /// The headroom that the agent needs. With 0, it is the headroom that the map was baked for.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        height: f32,
        /// How far the parent's origin is above its feet. A physics body needs none, since it stands on its own shape.
        #[export(range = (0.0, 10.0, 0.01, or_greater, or_less, suffix = "m"))]
        base_offset: f32,
    }
}

impl WendwayAgent3D {
    fn height_and_offset(&self) -> Result<(f32, Vector3)> {
        require!(
            self.base_offset.is_finite(),
            "`base_offset` is {}; make it finite",
            self.base_offset
        );
        Ok((not_negative("height", self.height)?, Vector3::UP * self.base_offset))
    }
}
