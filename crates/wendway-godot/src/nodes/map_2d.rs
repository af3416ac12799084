//! `WendwayMap2D`.

use godot::classes::NavigationPolygon;
use godot::classes::notify::CanvasItemNotification;

use super::map::prelude::*;
use crate::fault::require;
use crate::sources::{TileOptions, rules_of};

map_node! {
    /// The ground that 2D agents walk on.
    ///
    /// Add one beside the level's walls or tile layers. It builds itself when it is first needed, so it answers queries
    /// in the first frame. Each [WendwayAgent2D], [WendwayObstacle2D], [WendwayArea2D] and [WendwayLink2D] joins
    /// the nearest map in the tree. All positions are global.
    WendwayMap2D: Node2D, INode2D, CanvasItemNotification, TwoD;
    sources = "Collision Shapes,Tile Map Layers,Navigation Polygon,File";
    layers = LAYERS_2D_PHYSICS;
    cell_size = 16.0;
    properties {
        /// The floor that the collision shapes stand on, in this node's coordinates. If it is empty, the floor is the
        /// rectangle round the game's window and all the shapes.
        #[export]
        bounds: Rect2,
        /// When a path may go diagonally between square or isometric tiles, with the values of
        /// [enum AStarGrid2D.DiagonalMode].
        #[export]
        #[var(hint = ENUM, hint_string = "Always,Never,At Least One Walkable,Only If No Obstacles")]
        #[init(val = 3)]
        diagonal_mode: i64,
        /// Whether cells with no tile are ground, within the layers' used rectangles. Turn it on for a level in which
        /// only the walls are painted.
        #[export]
        empty_cells_are_open: bool,
        /// A polygon that Godot has baked. Agents keep at least its [member NavigationPolygon.agent_radius] from walls.
        #[export]
        navigation_polygon: Option<Gd<NavigationPolygon>>,
    }
    constants {
        /// A navmesh of [member bounds], less the shapes of static bodies and of tiles.
        #[constant]
        const SOURCE_COLLISION_SHAPES: i64 = 0;
        /// A grid of the tiles in every [TileMapLayer]. A tile is a wall if it has a collision polygon or the custom
        /// data `wendway_wall`, or if its layer is in the group `wendway_wall`.
        #[constant]
        const SOURCE_TILE_MAP_LAYERS: i64 = 1;
        /// The polygons of [member navigation_polygon].
        #[constant]
        const SOURCE_NAVIGATION_POLYGON: i64 = 2;
        /// The map in [member file].
        #[constant]
        const SOURCE_FILE: i64 = 3;
    }
}

impl WendwayMap2D {
    fn source(&self) -> Result<Source> {
        match i64::from(within("source", self.source, 0, 3)?) {
            Self::SOURCE_COLLISION_SHAPES => {
                let Rect2 { size, .. } = self.bounds;
                require!(
                    self.bounds.is_finite() && (size == Vector2::ZERO || self.bounds.has_area()),
                    "`bounds` is {}; give it a finite size above 0, or leave it empty",
                    self.bounds
                );
                Ok(Source::Outlines(self.scene(), self.bounds))
            }
            Self::SOURCE_TILE_MAP_LAYERS => {
                let (rules, empty_cells_are_open) =
                    (rules_of(self.diagonal_mode)?, self.empty_cells_are_open);
                Ok(Source::Tiles(self.scene(), TileOptions { rules, empty_cells_are_open }))
            }
            Self::SOURCE_NAVIGATION_POLYGON => {
                let missing = || {
                    Fault(
                        "`navigation_polygon` is empty; set it, or choose another `source`".into(),
                    )
                };
                let resource = self.navigation_polygon.clone().ok_or_else(missing)?;
                let (vertices, polygon_count) =
                    (resource.get_vertices(), resource.get_polygon_count());
                Ok(Source::NavigationPolygon(Baked {
                    radius: resource.get_agent_radius(),
                    resource,
                    vertices,
                    polygon_count,
                }))
            }
            _ => self.file_source(),
        }
    }

    fn max_climb(&self) -> Result<f32> {
        Ok(0.0)
    }

    fn hide_unused_properties(&self, property: &mut PropertyInfo) {
        let is = |source| self.source == source;
        let reads_scene = is(Self::SOURCE_COLLISION_SHAPES) || is(Self::SOURCE_TILE_MAP_LAYERS);
        hide_unused(
            property,
            &[
                (&["source_root", "collision_mask"], reads_scene),
                (&["bounds"], is(Self::SOURCE_COLLISION_SHAPES)),
                (&["diagonal_mode", "empty_cells_are_open"], is(Self::SOURCE_TILE_MAP_LAYERS)),
                (&["navigation_polygon"], is(Self::SOURCE_NAVIGATION_POLYGON)),
            ],
        );
    }
}
