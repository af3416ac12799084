//! The goal of an A* search on waypoints.

use wendway_core::{FloatCost, Goal, Graph};

use crate::id::Waypoint;
use crate::index::Bounds;
use crate::waypoints::WaypointGraph;

/// The goal of reaching one waypoint. Its estimate is the higher of the straight-line estimate and
/// the landmarks' bound.
#[derive(Clone, Copy, Debug)]
pub(super) struct WaypointGoal<'a> {
    pub to: Waypoint,
    /// The landmarks' bounds, if the search uses them, and the edge cost that one unit of a bound
    /// stands for.
    pub bounds: Option<(Bounds<'a>, f64)>,
}

impl Goal<WaypointGraph> for WaypointGoal<'_> {
    #[inline]
    fn reached(&self, _: &WaypointGraph, node: Waypoint) -> bool {
        node == self.to
    }

    #[inline(always)]
    fn estimate(&self, graph: &WaypointGraph, node: Waypoint) -> FloatCost {
        let bound = self.bounds.as_ref().and_then(|(bounds, unit)| {
            FloatCost::new((f64::from(bounds.estimate(node.0 as usize)) * unit) as f32)
        });
        graph.estimate(node, self.to).max(bound.unwrap_or_default())
    }

    #[inline]
    fn remoteness(&self, graph: &WaypointGraph, node: Waypoint) -> Option<u64> {
        graph.remoteness(node, self.to)
    }
}
