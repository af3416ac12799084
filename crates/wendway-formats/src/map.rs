//! A map of any kind.

use wendway_graph::WaypointGraph;
use wendway_grid::{HexGrid, SquareGrid, VoxelGrid};

macro_rules! maps {
    ($($(#[$condition:meta])? $name:ident($type:ty),)*) => {
        /// A map of any kind.
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        #[allow(clippy::large_enum_variant, reason = "a program has few maps, and matches on them by value")]
        pub enum Map {
            $($(#[$condition])? $name($type),)*
        }

        /// A reference to a map of any kind.
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        #[allow(missing_docs)]
        pub enum MapRef<'a> {
            $($(#[$condition])? $name(&'a $type),)*
        }

        impl<'a> From<&'a Map> for MapRef<'a> {
            fn from(map: &'a Map) -> Self {
                match map {
                    $($(#[$condition])? Map::$name(map) => Self::$name(map),)*
                }
            }
        }

        $($(#[$condition])? impl<'a> From<&'a $type> for MapRef<'a> {
            fn from(map: &'a $type) -> Self {
                Self::$name(map)
            }
        })*
    };
}

maps! {
    Square(SquareGrid),
    Hex(HexGrid),
    Voxel(VoxelGrid),
    Waypoints(WaypointGraph),
    #[cfg(feature = "meshes")]
    Mesh(wendway_navmesh::NavMesh),
}
