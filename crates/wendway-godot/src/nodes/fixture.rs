//! What the obstacle, area and link nodes share.

use godot::prelude::*;

use super::{Warnings, fault_on_map, sentences};
use crate::fault::Result;
use crate::fixture::Plan;
use crate::sketch::{Drawing, Sketch};
use crate::space::Spatial;

/// What the editor shows of a fixture.
#[derive(Default)]
pub(super) struct Preview {
    warnings: Warnings,
    sketch: Sketch,
}

impl Preview {
    pub fn refresh(&mut self, host: &Spatial, plan: Result<Plan>) {
        let mut drawing = Drawing::default();
        plan.iter().filter(|_| host.is_visible()).for_each(|plan| plan.draw(host, &mut drawing));
        self.sketch.show(host, drawing);
        self.warnings.refresh(host.node(), warnings_of(host.node().instance_id(), plan));
    }
}

pub(super) fn warnings_of(id: InstanceId, plan: Result<Plan>) -> PackedStringArray {
    sentences(plan.err().or_else(|| fault_on_map(id)))
}

/// Makes an obstacle, area or link class. Each property gets a setter that tells the map, so that a query sees the
/// change at once. The class must have the methods `enabled_plan` and `hide_unused_properties`.
macro_rules! fixture_node {
    (
        $(#[$($doc:tt)*])* $Fixture:ident: $Base:ident, $Interface:ident, $Notification:ident, $Spatial:ident, $Map:ident;
        is_obstacle = $is_obstacle:tt;
        properties { $($(#[$($attribute:tt)*])* $property:ident, $setter:ident: $Type:ident;)* }
        members { $($members:tt)* }
    ) => {
        $(#[$($doc)*])*
        #[derive(GodotClass)]
        #[class(init, tool, base = $Base)]
        pub struct $Fixture {
            /// Whether the node has any effect. Switch it to open and shut a door.
            #[export]
            #[var(set)]
            #[init(val = true)]
            enabled: bool,
            /// The map to be on. By default it is the nearest in the tree.
            #[export]
            #[var(get, set)]
            map: PhantomVar<Option<Gd<$Map>>>,
            $($(#[$($attribute)*])* $property: $Type,)*
            chosen_map: Option<InstanceId>,
            preview: Preview,
            base: Base<$Base>,
        }

        #[godot_api]
        impl $Fixture {
            $($members)*

            $(
                #[func]
                fn $setter(&mut self, value: $Type) {
                    self.$property = value;
                    self.touch();
                    // The inspector shows only the sizes of the chosen shape.
                    if stringify!($property) == "shape" {
                        self.base_mut().notify_property_list_changed();
                    }
                }
            )*

            #[func]
            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
                self.touch();
            }

            #[func]
            fn get_map(&self) -> Option<Gd<$Map>> {
                node_of(self.chosen_map)
            }

            #[func]
            fn set_map(&mut self, map: Option<Gd<$Map>>) {
                self.chosen_map = map.map(|map| map.instance_id());
                self.touch();
            }

            /// Returns the warnings that the scene dock shows for this node.
            #[func]
            fn get_setup_warnings(&self) -> PackedStringArray {
                warnings_of(self.base().instance_id(), self.plan())
            }

            fn touch(&self) {
                registry::touch(self.base().instance_id(), self.chosen_map);
            }
        }

        #[godot_dyn]
        impl FixtureNode for $Fixture {
            fn plan(&self) -> Result<Plan> {
                if self.enabled { self.enabled_plan() } else { Ok(Plan::Disabled) }
            }
        }

        #[godot_api]
        impl $Interface for $Fixture {
            fn on_notification(&mut self, what: $Notification) {
                let host = || Spatial::$Spatial(self.to_gd().upcast());
                match what {
                    $Notification::ENTER_TREE => {
                        let member = Member::Fixture(self.to_gd().into_dyn().upcast(), host());
                        registry::add_member(self.base().instance_id(), member, self.chosen_map);
                        if $is_obstacle {
                            self.base_mut().add_to_group(MOVER_GROUP);
                        }
                        self.base_mut().set_process_internal(is_editor());
                    }
                    $Notification::EXIT_TREE => {
                        registry::remove_member(self.base().instance_id());
                        self.preview = Preview::default();
                    }
                    $Notification::INTERNAL_PROCESS => {
                        let (host, plan) = (host(), self.plan());
                        self.preview.refresh(&host, plan);
                    }
                    _ => {}
                }
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.get_setup_warnings()
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                self.hide_unused_properties(property);
            }
        }
    };
}
pub(super) use fixture_node;

/// The names that [`fixture_node`] uses.
pub(super) mod prelude {
    pub(in crate::nodes) use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
    pub(in crate::nodes) use godot::prelude::*;
    pub(in crate::nodes) use godot::register::info::PropertyInfo;

    pub(in crate::nodes) use super::{Preview, fixture_node, warnings_of};
    pub(in crate::nodes) use crate::fault::{Result, is_editor, within};
    pub(in crate::nodes) use crate::fixture::{FixtureNode, Plan};
    pub(in crate::nodes) use crate::nodes::map_2d::WendwayMap2D;
    pub(in crate::nodes) use crate::nodes::map_3d::WendwayMap3D;
    pub(in crate::nodes) use crate::registry;
    pub(in crate::nodes) use crate::sources::MOVER_GROUP;
    pub(in crate::nodes) use crate::space::{Spatial, node_of};
    pub(in crate::nodes) use crate::world::Member;
}
