//! Making a map from what a scene or a resource holds.

mod file;
mod lattice;
mod level;
mod outlines;
mod polygons;
mod scene;
mod solids;
mod tiles;

use godot::classes::{NavigationMesh, NavigationPolygon};
use godot::prelude::*;
use wendway::{BakeOptions, Corners, Map, Rules};

pub use self::file::FileSource;
pub use self::level::Geometry;
pub use self::polygons::Baked;
pub use self::scene::{MOVER_GROUP, Scene};
pub use self::tiles::{TileOptions, Tiles};
use crate::fault::{Result, choice};
use crate::space::{Spatial, flatten};

/// What a map is made from. When a map node's source changes, the map is built again.
#[derive(PartialEq)]
pub enum Source {
    /// The `TileMapLayer`s of a scene.
    Tiles(Scene, TileOptions),
    /// A rectangle, less the 2D collision shapes of a scene.
    Outlines(Scene, Rect2),
    /// The 3D collision shapes or meshes of a scene, baked.
    Level(Scene, Geometry, BakeOptions),
    NavigationPolygon(Baked<NavigationPolygon, Vector2>),
    NavigationMesh(Baked<NavigationMesh, Vector3>),
    File(FileSource),
}

impl Source {
    /// Makes the map, in global coordinates. Tile layers also give what follows their edits.
    pub fn build(&self, host: &Spatial) -> Result<(Map, Option<Tiles>)> {
        let transform = host.transform()?;
        let map = match self {
            Self::Tiles(scene, options) => {
                return Tiles::build(scene, options).map(|(map, tiles)| (map, Some(tiles)));
            }
            Self::Outlines(scene, bounds) => outlines::build(scene, *bounds, flatten(transform)),
            Self::Level(scene, geometry, agent) => level::bake(scene, *geometry, *agent),
            Self::NavigationPolygon(polygon) => {
                polygon.import(transform, |it, index| it.get_polygon(index), host.space())
            }
            Self::NavigationMesh(mesh) => {
                mesh.import(transform, |it, index| it.get_polygon(index), host.space())
            }
            Self::File(file) => file.read(host.space(), transform),
        };
        Ok((map?, None))
    }
}

/// The rules for a value of `AStarGrid2D.DiagonalMode`.
pub fn rules_of(diagonal_mode: i64) -> Result<Rules> {
    let [always, one] = [Corners::Always, Corners::One].map(|it| Rules::EIGHT_WAY.with_corners(it));
    choice("diagonal_mode", diagonal_mode, &[always, Rules::FOUR_WAY, one, Rules::EIGHT_WAY])
}
