//! The obstacle and area nodes.

use super::fixture::prelude::*;
use super::hide_unused;
use crate::fault::{choice, positive};
use crate::footprint::{Carving, Footprint, Outline, Role};
use crate::space::corners_of;

/// Makes a class that has an outline on the ground. The class must have the method `role`.
macro_rules! shape_node {
    (
        $(#[$($doc:tt)*])* $Shape:ident, 2 D; $($rest:tt)*
    ) => {
        shape_node! {
            @ $(#[$($doc)*])* $Shape: Node2D, INode2D, CanvasItemNotification, TwoD, WendwayMap2D;
            "px", 16.0, {} $($rest)*
        }

        impl $Shape {
            /// A flat map takes no notice of heights.
            fn checked_height(&self) -> Result<f32> {
                Ok(1.0)
            }
        }
    };
    (
        $(#[$($doc:tt)*])* $Shape:ident, 3 D; $($rest:tt)*
    ) => {
        shape_node! {
            @ $(#[$($doc)*])* $Shape: Node3D, INode3D, Node3DNotification, ThreeD, WendwayMap3D;
            "m", 0.5,
            {
                /// How tall the shape is. An obstacle stands on its node, and an area has its node in the middle.
                #[export(range = (0.01, 10.0, 0.01, or_greater, suffix = "m"))]
                #[var(set)]
                #[init(val = 2.0)]
                height, set_height: f32;
            }
            $($rest)*
        }

        impl $Shape {
            fn checked_height(&self) -> Result<f32> {
                positive("height", self.height)
            }
        }
    };
    (
        @ $(#[$($doc:tt)*])* $Shape:ident: $($base:ident),*;
        $unit:tt, $radius:tt, { $($height:tt)* }
        is_obstacle = $is_obstacle:tt;
        properties { $($properties:tt)* }
        members { $($members:tt)* }
    ) => {
        fixture_node! {
            $(#[$($doc)*])*
            $Shape: $($base),*;
            is_obstacle = $is_obstacle;
            properties {
                /// The outline on the ground: one of the `SHAPE_` constants. It moves, turns and scales with the node.
                #[export]
                #[var(set, hint = ENUM, hint_string = "Circle,Rectangle,Polygon")]
                shape, set_shape: i64;
                /// The radius of the circle.
                #[export(range = (0.01, 100.0, 0.01, or_greater, suffix = $unit))]
                #[var(set)]
                #[init(val = $radius)]
                radius, set_radius: f32;
                /// The size of the rectangle, whose middle is the node. In 3D it is along x and z.
                #[export]
                #[var(set)]
                #[init(val = Vector2::splat(2.0 * $radius))]
                size, set_size: Vector2;
                /// The corners of the polygon, which may be concave. In 3D they are x and z.
                #[export]
                #[var(set)]
                vertices, set_vertices: PackedVector2Array;
                $($height)*
                $($properties)*
            }
            members {
                /// A circle of [member radius].
                #[constant]
                const SHAPE_CIRCLE: i64 = 0;
                /// A rectangle of [member size].
                #[constant]
                const SHAPE_RECTANGLE: i64 = 1;
                /// The polygon of [member vertices].
                #[constant]
                const SHAPE_POLYGON: i64 = 2;
                $($members)*
            }
        }

        impl $Shape {
            fn enabled_plan(&self) -> Result<Plan> {
                let outline = match i64::from(within("shape", self.shape, 0, 2)?) {
                    Self::SHAPE_CIRCLE => Outline::Circle(positive("radius", self.radius)?),
                    Self::SHAPE_RECTANGLE => {
                        let size = Vector2::new(positive("size.x", self.size.x)?, positive("size.y", self.size.y)?);
                        Outline::Polygon(corners_of(Rect2::new(-size / 2.0, size)).into())
                    }
                    _ => Outline::polygon(self.vertices.to_vec())?,
                };
                Ok(Plan::Footprint(Footprint { outline, height: self.checked_height()?, role: self.role()? }))
            }

            fn hide_unused_properties(&self, property: &mut PropertyInfo) {
                hide_unused(property, &[
                    (&["radius", "carving", "avoidance_layers"], self.shape == Self::SHAPE_CIRCLE),
                    (&["size"], self.shape == Self::SHAPE_RECTANGLE),
                    (&["vertices"], self.shape == Self::SHAPE_POLYGON),
                ]);
            }
        }
    };
}

macro_rules! obstacle_node {
    ($(#[$($doc:tt)*])* $Obstacle:ident, $dimensions:tt D) => {
        shape_node! {
            $(#[$($doc)*])*
            ///
            /// Agents steer round a circle while it moves. When it stands still it is carved out of the map, so that
            /// paths go round it. A rectangle or a polygon is always carved. A body or a mesh that has an obstacle as its
            /// child is left out of the map's level, so it is free to move.
            $Obstacle, $dimensions D;
            is_obstacle = true;
            properties {
                /// When a circle is carved out of the map: one of the `CARVING_` constants.
                #[export]
                #[var(set, hint = ENUM, hint_string = "At Rest,Always,Never")]
                carving, set_carving: i64;
                /// The layers that a circle is in while it is not carved. Agents avoid those in their `avoidance_mask`.
                #[export]
                #[var(set, hint = LAYERS_AVOIDANCE)]
                #[init(val = 1)]
                avoidance_layers, set_avoidance_layers: i64;
            }
            members {
                /// The circle is carved at first, and whenever it has stood still for half a second.
                #[constant]
                const CARVING_AT_REST: i64 = 0;
                /// The circle is carved even while it moves, which cuts paths and displaces agents.
                #[constant]
                const CARVING_ALWAYS: i64 = 1;
                /// Paths ignore the circle, and agents only steer round it.
                #[constant]
                const CARVING_NEVER: i64 = 2;
            }
        }

        impl $Obstacle {
            fn role(&self) -> Result<Role> {
                let carving = choice("carving", self.carving, &[Carving::AtRest, Carving::Always, Carving::Never])?;
                Ok(Role::Obstacle { carving, avoidance_layers: self.avoidance_layers as u32 })
            }
        }
    };
}

macro_rules! area_node {
    ($(#[$($doc:tt)*])* $Area:ident, $dimensions:tt D) => {
        shape_node! {
            $(#[$($doc)*])*
            ///
            /// What the terrain costs is in the `terrain_weights` of the map, or of an agent.
            $Area, $dimensions D;
            is_obstacle = false;
            properties {
                /// The terrain to paint, from 0 to 254.
                #[export(range = (0.0, 254.0))]
                #[var(set)]
                #[init(val = 1)]
                terrain, set_terrain: i64;
                /// Where areas overlap, the one of the highest priority wins.
                #[export(range = (0.0, 100.0, or_greater))]
                #[var(set)]
                priority, set_priority: i64;
            }
            members {}
        }

        impl $Area {
            fn role(&self) -> Result<Role> {
                let terrain = within("terrain", self.terrain, 0, 254)? as u8;
                Ok(Role::Area { terrain, priority: within("priority", self.priority, 0, u32::MAX)? })
            }
        }
    };
}

obstacle_node! {
    /// Something on a [WendwayMap2D] that agents go round, and that may move, come and go.
    WendwayObstacle2D, 2 D
}

obstacle_node! {
    /// Something on a [WendwayMap3D] that agents go round, and that may move, come and go.
    WendwayObstacle3D, 3 D
}

area_node! {
    /// Paints a terrain, such as mud or fire, on a [WendwayMap2D].
    WendwayArea2D, 2 D
}

area_node! {
    /// Paints a terrain, such as mud or fire, on a [WendwayMap3D].
    WendwayArea3D, 3 D
}
