//! What an exact snapshot of a waypoint graph needs besides the waypoints and edges: the graph that
//! the index was built for.

use alloc::boxed::Box;

use wendway_core::Point;
use wendway_core::internal::Fingerprint;

use super::WaypointGraph;
use super::index::Index;
use crate::error::GraphError;
use crate::id::Waypoint;
use crate::index::{Origin, Recipe, Way, run_whole};

impl WaypointGraph {
    /// The graph that the index was built for, if there is an index. An earlier graph is given as each
    /// waypoint's position, whether the waypoint was open, and its edges.
    #[doc(hidden)]
    #[allow(clippy::type_complexity)]
    pub fn index_origin(
        &self,
    ) -> Option<Origin<impl Iterator<Item = (Point, bool, impl Iterator<Item = (Waypoint, f32)>)>>>
    {
        let index = self.index.as_ref()?;
        let Some(table) = &index.landmark_index else { return Some(Origin::NoTables) };
        if index.built_for == self.fingerprint.0 {
            return Some(Origin::Present);
        }
        let nodes = (0..).zip(&self.nodes).zip(&table.open_at_build);
        Some(Origin::Earlier(nodes.map(|((number, node), &open)| {
            let edges = table.edges_at_build.edges(number, Way::Out).iter();
            (node.position, open, edges.map(|&(to, cost)| (Waypoint(to), cost.get())))
        })))
    }

    /// The costs to and from the index's landmarks, or nothing if there are none.
    #[doc(hidden)]
    pub fn landmark_rows(&self) -> &[u32] {
        let table = self.index.as_ref().and_then(|index| index.landmark_index.as_ref());
        table.map_or(&[], |table| table.landmarks.rows())
    }

    /// Gives the graph the index that it would have if `recipe` had been followed on `origin`, and
    /// `origin` then edited into this graph.
    #[doc(hidden)]
    pub fn restore_index(
        &mut self,
        recipe: Recipe,
        origin: Origin<Self>,
    ) -> Result<(), GraphError> {
        match origin {
            Origin::NoTables => self.index = Some(Box::new(Index::without_tables(recipe.options))),
            Origin::Present => _ = self.follow_recipe(recipe, &mut |_| {})?,
            Origin::Earlier(earlier) => {
                let index =
                    run_whole(&mut |_| {}, async |pace| earlier.make_index(recipe, pace).await);
                self.attach_index(self.catch_up_index(index?, &earlier)?)?;
            }
        }
        Ok(())
    }

    /// A hash of the index's options and tables, or 0 if there is no index.
    #[doc(hidden)]
    pub fn history_hash(&self) -> u64 {
        let mut all = Fingerprint::default();
        if let Some(index) = &self.index {
            let limit = index.options.memory_limit;
            all.toggle(&[index.fingerprint, limit.is_some().into(), limit.unwrap_or(0)]);
        }
        all.0
    }
}
