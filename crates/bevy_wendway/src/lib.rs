//! [Wendway](wendway)'s pathfinding and crowds, as a Bevy plug-in. `docs/bevy.md` in the repository is its manual.
//!
//! Add [`WendwayPlugin`], spawn a [`NavMap`], and give each character a [`NavAgent`] and a [`Destination`]. Entities
//! are copied into one [`wendway::Navigator`], which the [`Navigation`] resource holds, and the agents' moves are copied back.
//!
//! # Layers
//!
//! Each module uses only those before it.
//!
//! 1. `error`, `space`, `solid`, `job`: errors, geometry in Wendway's terms, and background work.
//! 2. `claims`, `navigation`: the navigator, and which entity each of its maps and agents is.
//! 3. `placing`, `asset`, `loading`, `map`: where maps come from.
//! 4. `departure`, `prop`, `shape`, `link`, `disc`, `agent`: what is on a map.
//! 5. `baking`, `gizmos`, `plugin`: maps from a scene's meshes, drawing, and the order of the systems.

// A Bevy system's parameters say what it reads and writes, so their types are long.
#![allow(clippy::type_complexity)]

mod agent;
mod asset;
#[cfg(feature = "bake")]
mod baking;
mod claims;
mod departure;
mod disc;
mod error;
#[cfg(feature = "gizmos")]
mod gizmos;
mod job;
mod link;
mod loading;
mod map;
mod navigation;
mod placing;
mod plugin;
mod prop;
mod shape;
mod solid;
mod space;

pub use agent::{AgentEvent, AgentState, Destination, NavAgent};
pub use asset::MapAsset;
#[cfg(feature = "bake")]
pub use baking::NavGeometry;
pub use disc::NavDisc;
pub use error::{Error, NavError};
#[cfg(feature = "gizmos")]
pub use gizmos::{NavGizmos, WendwayGizmosPlugin};
pub use link::NavLink;
pub use map::{MapReady, NavMap};
pub use navigation::{NavPath, Navigation, OnMap};
pub use plugin::{NavSystems, WendwayPlugin};
pub use shape::{NavArea, NavObstacle};
pub use solid::Solid;
pub use space::{to_point, to_vec3};
pub use wendway;

/// What most games need.
pub mod prelude {
    #[cfg(feature = "bake")]
    pub use wendway::BakeOptions;
    pub use wendway::{
        AgentOptions, AgentStatus, EventKind, LinkOptions, Map, PathOptions, PathStatus, Placement,
        ReadOptions, Rules, Weights,
    };

    #[cfg(feature = "bake")]
    pub use crate::NavGeometry;
    pub use crate::{
        AgentEvent, AgentState, Destination, MapAsset, MapReady, NavAgent, NavArea, NavDisc,
        NavError, NavLink, NavMap, NavObstacle, NavSystems, Navigation, OnMap, WendwayPlugin,
        to_point, to_vec3,
    };
    #[cfg(feature = "gizmos")]
    pub use crate::{NavGizmos, WendwayGizmosPlugin};
}
