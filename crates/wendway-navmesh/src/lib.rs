//! Navigation meshes: import that repairs, baking, and truly shortest paths.
//!
//! ```
//! use wendway_navmesh::{Faces, ImportOptions, NavMesh};
//!
//! // An L-shaped floor, as one concave face.
//! let mut faces = Faces::new();
//! faces.add_polygon([(0, 0), (6, 0), (6, 6), (4, 6), (4, 2), (0, 2)].map(|(x, z)| [x as f32, 0.0, z as f32]), 0);
//! let mesh = NavMesh::from_faces(&faces, ImportOptions::default())?;
//!
//! let path = mesh.find_path([1.0, 0.0, 1.0], [5.0, 0.0, 5.0])?.expect("the floor is in one piece");
//! assert_eq!(path.points()[1], [4.0, 0.0, 2.0].into());
//! # Ok::<(), wendway_navmesh::MeshError>(())
//! ```
//!
//! A [`NavMesh`] is the map, and a [`MeshSearch`] the memory to search it in. Seen from above, the mesh
//! lies on a fine lattice of whole numbers, so every test of which side of a line a point is on is
//! exact.
//!
//! Without the `std` feature the crate needs only an allocator. The features `bake` and `outlines` add
//! ways to build a mesh; the second needs `std`.
//!
//! # Layers
//!
//! The modules, from the bottom up. Each uses only those that are named before it.
//!
//! 1. `error`, `memory`, `options`: why a call can fail, checks for memory, and what a query may ask for.
//! 2. `geometry`, `shape`, `cover`: exact tests on the lattice, its place in the world, convex polygons, and the solids
//!    that obstacles are made of.
//! 3. `labels`: the tables of an index.
//! 4. `mesh`: the polygons, their adjacency, links and tables, the copies that obstacles and radii are cut from,
//!    and finding a place on them.
//! 5. `surface`: moving over the mesh in straight lines, and sliding along walls.
//! 6. `search`: the shortest, weighted and corridor searches, their paths, and wavefronts that cost every place.
//! 7. `index`: building an index, and handing it over.
//! 8. `build`: making a mesh by import, from outlines, by baking, from tiles or from stored parts. It runs
//!    searches to measure a new mesh's landmarks.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod build;
mod cover;
mod error;
mod geometry;
mod index;
mod labels;
mod memory;
mod mesh;
mod options;
mod search;
mod shape;
mod surface;

#[cfg(feature = "outlines")]
pub use build::Outlines;
pub use build::{BakeOptions, Faces, ImportOptions, Proceed};
pub use error::MeshError;
pub use mesh::{LinkId, LinkOptions, NavMesh, Place, Polygon, Repairs, ShapeId};
pub use options::Options;
pub use search::{MeshPath, MeshSearch};
pub use shape::Shape;
pub use surface::{Piece, Ray};
pub use wendway_core::{
    Algorithm, Counters, Follower, Point, SearchError, Space, Status, WeightError, Weights,
};
pub use wendway_graph::{IndexInfo, IndexOptions};

/// Plumbing between Wendway's own crates. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cover::{Cover, Footprint};
    pub use crate::geometry::frame::Frame;
    pub use crate::geometry::plan::Plan;
    pub use crate::mesh::{
        Body, Evidence, Ground, Index as MeshIndex, LinkParts, Overlay, Overlays, Parts,
        PolygonParts, ShutDoor, Spot, Tiling, WaitingLink,
    };
    pub use crate::search::{Bookmark, Quest, Reading, Spread, Survey, Wanted};
    pub use crate::shape::Prism;
    pub use crate::surface::Patches;
    pub use crate::surface::walker::{Walker, lattice_point, number_of, place_of, polygon_of};
}
