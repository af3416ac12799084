//! What the 2D and the 3D map node share: their life in the tree, and most of their properties.

use godot::prelude::*;

use super::defer;
use crate::registry;
use crate::space::node_of;

/// Runs a map's physics frame once every `_physics_process` has run, so that it sees this frame's orders and moves.
pub(super) fn schedule_frame(id: InstanceId) {
    defer(move || {
        let (Some(node), Ok(world)) = (node_of::<Node>(Some(id)), registry::world_of_map(id))
        else {
            return;
        };
        let seconds = node.get_physics_process_delta_time() as f32;
        let effects = world.borrow_mut().advance(seconds);
        world.borrow_mut().draw();
        effects.apply(seconds);
    });
}

/// Halts a paused map's agents. This waits too, since a frame that is scheduled already would set them going again.
pub(super) fn schedule_halt(id: InstanceId) {
    defer(move || registry::world_of_map(id).iter().for_each(|world| world.borrow().halt_agents()));
}

/// Makes a map class. The class must have the methods `source`, `max_climb` and `hide_unused_properties`.
macro_rules! map_node {
    (
        $(#[$($doc:tt)*])* $Map:ident: $Base:ident, $Interface:ident, $Notification:ident, $Spatial:ident;
        sources = $sources:tt; layers = $layers:ident; cell_size = $cell_size:tt;
        properties { $($properties:tt)* }
        constants { $($constants:tt)* }
    ) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Map {
            /// What the map is made from: one of the `SOURCE_` constants.
            #[export]
            #[var(set, hint = ENUM, hint_string = $sources)]
            source: i64,
            /// The node whose descendants make the map. By default it is the map's parent.
            ///
            /// Nodes in the group `wendway_ignore` are left out, and so are character bodies, rigid bodies, and
            /// whatever has an agent or an obstacle as its child.
            #[export]
            #[var(get, set)]
            source_root: PhantomVar<Option<Gd<Node>>>,
            /// The physics layers whose bodies and tiles count.
            #[export]
            #[var(hint = $layers)]
            #[init(val = 0xffff_ffff)]
            collision_mask: i64,
            $($properties)*
            /// A `.wway` file, a Tiled or LDtk level, or another file that Wendway reads.
            #[export(file)]
            #[export_group(name = "")]
            file: GString,
            /// The level of an LDtk project, if not the first. A world's name, or `*`, joins all its levels.
            #[export]
            file_level: GString,
            /// The names in the file of what is a wall, such as a layer or a letter. Most files need none.
            #[export]
            file_walls: PackedStringArray,
            /// The names in the file of what can be walked on. If there are any, all else but terrain is a wall.
            #[export]
            file_floors: PackedStringArray,
            /// The names in the file of what has terrain 1, terrain 2 and so on.
            #[export]
            file_terrains: PackedStringArray,
            /// The distance between cells, for a grid whose file has no positions in this kind of world.
            #[export(range = (0.01, 256.0, 0.01, or_greater))]
            #[init(val = $cell_size)]
            file_cell_size: f32,
            /// What it costs to walk on each terrain, as a multiple of the distance: from 0.01 to 1000, or `INF` to
            /// keep off it. Index 0 is plain ground, and terrains beyond the list weigh 1.
            #[export]
            #[export_group(name = "Pathfinding")]
            terrain_weights: PackedFloat32Array,
            /// Whether paths on square cells are straightened, so that they run at any angle. Agents with avoidance
            /// always straighten theirs.
            #[export]
            #[init(val = true)]
            smooth_paths: bool,
            /// Whether to build an index with the map. That takes time and memory, and makes long paths much quicker.
            /// It does nothing for a navmesh whose terrains differ in weight.
            #[export]
            use_index: bool,
            /// The most work that agents' searches do in one physics frame, in units of about one cell searched.
            #[export(range = (1.0, 200_000.0, or_greater))]
            #[init(val = 50_000)]
            frame_budget: i64,
            /// Draws the ground, obstacles, areas and links, in the editor and in the game. In the editor, the drawing
            /// follows changes to the level when the scene is saved.
            #[export]
            #[export_group(name = "Debug", prefix = "debug_")]
            debug_enabled: bool,
            root: Option<InstanceId>,
            warnings: Warnings,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Map {
            $($constants)*

            /// Emitted in the physics frame after the map has been built, or built again.
            #[signal]
            fn map_changed();

            #[func]
            fn set_source(&mut self, source: i64) {
                self.source = source;
                self.base_mut().notify_property_list_changed();
            }

            #[func]
            fn get_source_root(&self) -> Option<Gd<Node>> {
                node_of(self.root)
            }

            #[func]
            fn set_source_root(&mut self, node: Option<Gd<Node>>) {
                self.root = node.map(|node| node.instance_id());
            }

            /// Returns the warnings that the scene dock shows for this node.
            #[func]
            fn get_setup_warnings(&self) -> PackedStringArray {
                let world = registry::world_of_map(self.base().instance_id()).ok();
                let last_fault = || world?.borrow().fault.get().cloned();
                sentences(self.recipe().err().or_else(last_fault))
            }
        }

        impl $Map {
            fn scene(&self) -> Scene {
                let parent = || self.base().get_parent().filter(|parent| !parent.is_class("Viewport"));
                let root = self.root.or_else(|| Some(parent()?.instance_id()));
                Scene { root: root.unwrap_or(self.base().instance_id()), collision_mask: self.collision_mask as u32 }
            }

            fn file_source(&self) -> Result<Source> {
                Ok(Source::File(FileSource {
                    path: self.file.clone(),
                    level: self.file_level.clone(),
                    walls: self.file_walls.clone(),
                    floors: self.file_floors.clone(),
                    terrains: self.file_terrains.clone(),
                    cell_size: positive("file_cell_size", self.file_cell_size)?,
                }))
            }
        }

        #[godot_dyn]
        impl MapNode for $Map {
            fn recipe(&self) -> Result<Recipe> {
                let tuning = Tuning {
                    terrain_weights: checked_weights(&self.terrain_weights)?,
                    smooth_paths: self.smooth_paths,
                    use_index: self.use_index,
                    frame_budget: within("frame_budget", self.frame_budget, 1, u32::MAX)?,
                    max_climb: self.max_climb()?,
                    debug_enabled: self.debug_enabled,
                };
                Ok(Recipe { source: self.source()?, tuning })
            }
        }

        #[godot_api]
        impl $Interface for $Map {
            fn on_notification(&mut self, what: $Notification) {
                let id = self.base().instance_id();
                match what {
                    $Notification::ENTER_TREE => {
                        let host = Spatial::$Spatial(self.to_gd().upcast());
                        registry::add_map(id, World::new(self.to_gd().into_dyn().upcast(), host));
                        self.base_mut().set_physics_process_internal(true);
                    }
                    $Notification::EXIT_TREE => registry::remove_map(id),
                    $Notification::INTERNAL_PHYSICS_PROCESS => {
                        schedule_frame(id);
                        if is_editor() {
                            let (node, warnings) = (self.to_gd().upcast(), self.get_setup_warnings());
                            self.warnings.refresh(node, warnings);
                        }
                    }
                    $Notification::PAUSED => schedule_halt(id),
                    $Notification::EDITOR_POST_SAVE => {
                        registry::world_of_map(id).iter().for_each(|world| world.borrow_mut().invalidate());
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.get_setup_warnings()
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                let of_file = ["file", "file_level", "file_walls", "file_floors", "file_terrains", "file_cell_size"];
                hide_unused(property, &[(&of_file, self.source == Self::SOURCE_FILE)]);
                self.hide_unused_properties(property);
            }
        }
    };
}
pub(super) use map_node;

/// The names that [`map_node`] uses.
pub(super) mod prelude {
    pub(in crate::nodes) use godot::prelude::*;
    pub(in crate::nodes) use godot::register::info::PropertyInfo;

    pub(in crate::nodes) use super::{map_node, schedule_frame, schedule_halt};
    pub(in crate::nodes) use crate::fault::{Fault, Result, is_editor, positive, within};
    pub(in crate::nodes) use crate::ground::checked_weights;
    pub(in crate::nodes) use crate::nodes::{Warnings, hide_unused, sentences};
    pub(in crate::nodes) use crate::registry;
    pub(in crate::nodes) use crate::sources::{Baked, FileSource, Scene, Source};
    pub(in crate::nodes) use crate::space::{Spatial, node_of};
    pub(in crate::nodes) use crate::world::{MapNode, Recipe, Tuning, World};
}
