//! Answering a query from hub labels, with no search.

use alloc::vec::Vec;

use wendway_core::{FloatCost, Graph, Status};

use crate::error::GraphError;
use crate::id::Waypoint;
use crate::index::{Labels, Lane, Table};
use crate::waypoints::WaypointGraph;

/// A path from hub labels, and the memory to find it in.
#[derive(Clone, Debug, Default)]
pub(super) struct LabelQuery {
    table: Table<f32>,
    sources: Vec<(u32, f32)>,
    /// For each waypoint, the index in `route` that it was last given. Entries may be left from
    /// earlier queries, so `cut_loops` checks each against the route.
    route_indices: Vec<u32>,
    /// The path's waypoints, from its end to its start.
    pub route: Vec<Waypoint>,
    /// The path's cost, or `None` if there is no path.
    pub cost: Option<FloatCost>,
    /// The graph's revision at the time of the query.
    pub revision: u64,
}

impl LabelQuery {
    /// Reserves the memory for any query of `labels` that has one or two sources.
    pub fn fit(&mut self, labels: &Labels<f32>) -> Result<(), GraphError> {
        let nodes = labels.order().len();
        self.table
            .fit(labels)
            .and(self.sources.try_reserve(2_usize.saturating_sub(self.sources.len())))
            .and(self.route_indices.try_reserve(nodes.saturating_sub(self.route_indices.len())))
            .and(self.route.try_reserve((2 * nodes).saturating_sub(self.route.len())))
            .map_err(|_| GraphError::OutOfMemory)?;
        self.route_indices.resize(nodes.max(self.route_indices.len()), 0);
        Ok(())
    }

    pub fn find(
        &mut self,
        graph: &WaypointGraph,
        labels: &Labels<f32>,
        sources: impl Iterator<Item = (Waypoint, FloatCost)>,
        to: Waypoint,
    ) {
        self.sources.clear();
        self.sources.extend(sources.filter_map(|(node, cost)| Some((node.0, f32::of(cost)?))));
        let meeting = labels.meet(&mut self.table, &self.sources, &[(to.0, 0.0)]);
        (self.cost, self.revision) =
            (meeting.and_then(|meeting| FloatCost::new(meeting.cost)), graph.revision());
        let Some([first_half, second_half]) = meeting.map(|meeting| labels.halves(meeting)) else {
            return;
        };
        self.route.clear();
        self.route.extend(second_half.map(Waypoint));
        let hub = self.route.len();
        self.route.extend(first_half.map(Waypoint));
        self.route[hub..].reverse();
        self.cut_loops();
    }

    pub fn status(&self) -> Status {
        if self.cost.is_some() { Status::Found } else { Status::Unreachable }
    }

    /// Removes the loops from `route`. Its two halves both include the hub and, where edges cost
    /// nothing, may have more waypoints in common.
    fn cut_loops(&mut self) {
        let mut length = 0;
        for at in 0..self.route.len() {
            let node = self.route[at];
            let place = &mut self.route_indices[node.0 as usize];
            if self.route[..length].get(*place as usize) == Some(&node) {
                length = *place as usize;
            }
            (self.route[length], *place) = (node, length as u32);
            length += 1;
        }
        self.route.truncate(length);
    }
}
