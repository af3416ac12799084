//! The methods of the map nodes.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use wendway::GroupOptions;

use super::answer;
use super::map_2d::WendwayMap2D;
use super::map_3d::WendwayMap3D;
use crate::fault::{Fault, Result, require};
use crate::registry;
use crate::space::{Vector, finite, vector};
use crate::world::World;

/// Answers a script's call from a map's world. A fault is printed, and gives `fallback`.
fn ask<T>(
    id: InstanceId,
    call: &str,
    fallback: T,
    question: impl FnOnce(&mut World) -> Result<T>,
) -> T {
    let outcome = registry::world_of_map(id).and_then(|world| question(&mut world.borrow_mut()));
    // Looking the node up takes a good part of a short query, so it waits until there is a fault to print.
    outcome.unwrap_or_else(|fault| answer(&Gd::from_instance_id(id), call, fallback, Err(fault)))
}

fn ends(from: impl Vector, to: impl Vector) -> Result<[Vector3; 2]> {
    Ok([finite("from", from)?, finite("to", to)?])
}

fn write(path: &GString, bytes: Vec<u8>) -> Result<()> {
    let refused = || {
        Fault(format!(
            "{path} cannot be written; check that its folder exists and is not read-only"
        ))
    };
    let mut file = FileAccess::open(path, ModeFlags::WRITE).ok_or_else(refused)?;
    let length = bytes.len() as u64;
    file.store_buffer(&bytes.into());
    file.flush();
    require!(
        file.get_length() == length,
        "{path} was not written whole; check that there is room on the disk"
    );
    Ok(())
}

macro_rules! map_calls {
    ($Map:ident, $Vector:ident, $Points:ident) => {
        #[godot_api(secondary)]
        impl $Map {
            /// Returns the bends of the cheapest path, with its start and its end. It is empty if [param to] cannot be
            /// reached, unless [param allow_partial_path] asks for a path to the nearest place that can.
            ///
            /// A start that is off the ground moves to the closest point. The path keeps [param radius] from walls.
            /// On a grid, its points are the centres of cells.
            #[func]
            fn find_path(
                &self,
                from: $Vector,
                to: $Vector,
                #[opt(default = false)] allow_partial_path: bool,
                #[opt(default = 0.0)] radius: f32,
            ) -> $Points {
                ask(self.base().instance_id(), "find_path", $Points::new(), |world| {
                    let path =
                        world.ground()?.find_path(ends(from, to)?, allow_partial_path, radius)?;
                    let points: Vec<$Vector> =
                        path.into_iter().flat_map(|path| path.points).map(vector).collect();
                    Ok(points[..].into())
                })
            }

            /// Returns whether [method find_path] would find a path. It seldom needs to search.
            #[func]
            fn is_reachable(
                &self,
                from: $Vector,
                to: $Vector,
                #[opt(default = 0.0)] radius: f32,
            ) -> bool {
                ask(self.base().instance_id(), "is_reachable", false, |world| {
                    world.ground()?.is_reachable(ends(from, to)?, radius)
                })
            }

            /// Returns the nearest position where a body of [param radius] can stand. On a grid, with a radius above 0,
            /// that is the middle of the cells that the body takes.
            #[func]
            fn get_closest_point(
                &self,
                to_point: $Vector,
                #[opt(default = 0.0)] radius: f32,
            ) -> $Vector {
                ask(self.base().instance_id(), "get_closest_point", to_point, |world| {
                    world
                        .ground()?
                        .closest_point(finite("to_point", to_point)?, radius)
                        .map(Vector::from_3d)
                })
            }

            /// Returns a random position that can be reached from [param from], and is within [param max_distance] of
            /// it in a straight line. It follows [method @GlobalScope.seed].
            #[func]
            fn get_random_point(
                &self,
                from: $Vector,
                #[opt(default = f32::INFINITY)] max_distance: f32,
                #[opt(default = 0.0)] radius: f32,
            ) -> $Vector {
                ask(self.base().instance_id(), "get_random_point", from, |world| {
                    world
                        .ground()?
                        .random_point(finite("from", from)?, max_distance, radius)
                        .map(Vector::from_3d)
                })
            }

            /// Follows a straight line along the ground. Returns an empty dictionary if the line is clear, and
            /// otherwise one whose `position` is where a wall, a carved obstacle or the map's edge stops it. On a grid,
            /// that position is inside the cell that is in the way.
            #[func]
            fn intersect_ray(&self, from: $Vector, to: $Vector) -> VarDictionary {
                ask(self.base().instance_id(), "intersect_ray", VarDictionary::new(), |world| {
                    let hit = world.ground()?.raycast(ends(from, to)?)?;
                    Ok(hit
                        .map(|hit| vdict! { "position" => $Vector::from_3d(hit) })
                        .unwrap_or_default())
                })
            }

            /// Sends agent nodes to one place. They share their search, and gather in a cluster unless they
            /// [param keep_formation]. With [param match_speed], all go at the speed of the slowest.
            #[func]
            fn move_group(
                &self,
                agents: AnyArray,
                to: $Vector,
                #[opt(default = false)] keep_formation: bool,
                #[opt(default = false)] match_speed: bool,
            ) {
                ask(self.base().instance_id(), "move_group", (), |world| {
                    let node = |(index, item): (usize, Variant)| {
                        item.try_to().map_err(|_| {
                            Fault(format!(
                                "`agents[{index}]` is not a node, or has been freed; leave it out"
                            ))
                        })
                    };
                    let nodes =
                        agents.iter_shared().enumerate().map(node).collect::<Result<Vec<_>>>()?;
                    let options = GroupOptions::default()
                        .with_keep_formation(keep_formation)
                        .with_match_speed(match_speed);
                    world.move_group(&nodes, finite("to", to)?, options)
                })
            }

            /// Builds the map again at once, and returns whether that worked. Call it after adding, moving or removing
            /// a part of the level. Agents walk on.
            #[func]
            fn rebuild(&self) -> bool {
                ask(self.base().instance_id(), "rebuild", false, |world| {
                    world.invalidate();
                    world.ground().map(|_| true)
                })
            }

            /// Takes in every changed tile and every moved obstacle, area and link at once, for a query that cannot
            /// wait for the physics frames to do so.
            #[func]
            fn force_update(&self) {
                ask(self.base().instance_id(), "force_update", (), World::force_update)
            }

            /// Builds the map from its source and writes it as a `.wway` file, in global coordinates and without
            /// obstacle, area or link nodes. Returns whether that worked. Loading the file is quicker than baking.
            #[func]
            fn save_to_file(&self, path: GString) -> bool {
                ask(self.base().instance_id(), "save_to_file", false, |world| {
                    write(&path, world.file()?).map(|()| true)
                })
            }
        }
    };
}

map_calls!(WendwayMap2D, Vector2, PackedVector2Array);
map_calls!(WendwayMap3D, Vector3, PackedVector3Array);
