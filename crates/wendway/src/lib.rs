//! Pathfinding for games: make a map, add an agent, set its destination, and update each frame.
//!
//! ```
//! use wendway::{AgentOptions, AgentStatus, Map, Navigator, Rules};
//!
//! let mut navigator = Navigator::new();
//! let map = navigator.add_map(Map::from_rows(&["..#..", "..#..", "....."], Rules::EIGHT_WAY)?)?;
//! let hero = navigator.add_agent(map, [0.5, 0.0, 0.5], &AgentOptions::default())?;
//! navigator.set_destination(hero, [4.5, 0.0, 0.5])?;
//! while navigator.agent(hero)?.status == AgentStatus::Moving {
//!     navigator.update(1.0 / 60.0)?;
//! }
//! assert_eq!(navigator.agent(hero)?.position, [4.5, 0.0, 0.5].into());
//! # Ok::<(), wendway::Error>(())
//! ```
//!
//! A [`Map`] is a square, hex or voxel grid, a waypoint graph or a navmesh. A [`Navigator`] owns
//! maps, path requests, agents and flow fields, and names each by a handle. The same calls work on
//! every kind of map. A call that a map does not support returns an [`Error`], as does any other
//! misuse.
//!
//! Places are given as positions in the world ([`Position`]) or as a map's own [`Node`]s, by separate calls.
//!
//! The crate needs only an allocator. Its features are `std` (the default, for files), `bake`,
//! `outlines`, `mint`, `rayon`, and the readers `gltf`, `ldtk`, `png` and `tiled`.
//!
//! # Layers
//!
//! From the bottom up. Each module uses only those that are named before it.
//!
//! 1. `budget`, `digest`, `vector`, `tiles`, `error`, `handle`, `position`, `node`, `options`, `settings`, `events`: the values that calls take and give.
//! 2. `ground`, `path`, `finder`, `flood`: moving, searching and costing every place, in the same terms on every kind of map.
//! 3. `content`: grids, meshes and waypoints, each behind those interfaces.
//! 4. `map`, `placed`: a map of any kind, its files, its edits and its versions, and what is put on it.
//! 5. `routes`, `choice`, `components`, `scratch`, `searcher`, `index_builder`, `field`, `request`, `queue`: searches, their memory and their answers.
//! 6. `agent`, `disc`: following a path, mending it, and keeping clear of others.
//! 7. `world`, `crowds`, `navigator`: what owns all of those, and the calls that a game makes.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod agent;
mod budget;
mod choice;
mod components;
mod content;
mod crowds;
mod digest;
mod disc;
mod error;
mod events;
mod field;
mod finder;
mod flood;
mod ground;
mod handle;
mod index_builder;
mod map;
mod navigator;
mod node;
mod options;
mod path;
mod placed;
mod position;
mod queue;
mod request;
mod routes;
mod scratch;
mod searcher;
mod settings;
mod tiles;
mod vector;
mod world;

pub use agent::{Agent, AgentOptions, AgentStatus};
pub use content::{Hit, Link, MapKind, Piece, Wall};
pub use disc::DiscOptions;
pub use error::{Error, ErrorKind, Result};
pub use events::{Event, EventKind};
pub use field::FlowStep;
pub use handle::{AgentId, DiscId, FieldId, LinkId, MapId, RequestId, ShapeId};
pub use index_builder::IndexBuilder;
pub use map::{Map, SharedMap};
pub use navigator::{GroupOptions, Navigator, SavedMaps};
pub use node::Node;
pub use options::{Aim, PathOptions};
pub use path::{Explored, Path, PathStatus};
pub use position::Position;
pub use searcher::Searcher;
pub use settings::{Settings, Workload};
pub use wendway_core::{
    Algorithm, Cell, Corners, Diagonal, FollowError, Follower, Moves, Point, Rules, Space,
    WeightError, Weights,
};
pub use wendway_formats::{
    Format, Limits, MapRef, Name, NameKind, Place, Property, ReadOptions, Tiles,
};
pub use wendway_graph::{IndexInfo, IndexOptions};
pub use wendway_grid::{
    Axial, Climb, Hex, Motion, Movement, Override, Passage, Placement, PlatformStep, Platformer,
    Sight, View, Walking,
};
#[cfg(feature = "outlines")]
pub use wendway_navmesh::Outlines;
pub use wendway_navmesh::{BakeOptions, Faces, ImportOptions, LinkOptions, Proceed, Shape};
