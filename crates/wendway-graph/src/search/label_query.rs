//! Using a waypoint graph's index.

use alloc::vec::Vec;

use wendway_core::{FloatCost, Goal, Graph, Status};

use super::{Waypoint, WaypointGraph};
use crate::GraphError;
use crate::index::{Bounds, Labels, Lane, Table};

/// A path from hub labels, and the memory to find it in.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    table: Table<f32>,
    sources: Vec<(u32, f32)>,
    /// Where each waypoint was last on the route.
    places: Vec<u32>,
    /// From the end to the start.
    pub route: Vec<Waypoint>,
    pub cost: Option<FloatCost>,
    pub revision: u64,
}

impl Lookup {
    /// Makes room for any query from one or two waypoints.
    pub fn fit(&mut self, labels: &Labels<f32>) -> Result<(), GraphError> {
        let nodes = labels.order().len();
        self.table
            .fit(labels)
            .and(self.sources.try_reserve(2_usize.saturating_sub(self.sources.len())))
            .and(self.places.try_reserve(nodes.saturating_sub(self.places.len())))
            .and(self.route.try_reserve((2 * nodes).saturating_sub(self.route.len())))
            .map_err(|_| GraphError::OutOfMemory)?;
        self.places.resize(nodes.max(self.places.len()), 0);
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

    /// The halves share their hub and, where edges cost nothing, may share more.
    fn cut_loops(&mut self) {
        let mut length = 0;
        for at in 0..self.route.len() {
            let node = self.route[at];
            let place = &mut self.places[node.0 as usize];
            if self.route[..length].get(*place as usize) == Some(&node) {
                length = *place as usize;
            }
            (self.route[length], *place) = (node, length as u32);
            length += 1;
        }
        self.route.truncate(length);
    }
}

/// One waypoint, with the better of the straight estimate and that of any landmarks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guided<'a> {
    pub to: Waypoint,
    /// With what one of their whole numbers costs.
    pub bounds: Option<(Bounds<'a>, f64)>,
}

impl Goal<WaypointGraph> for Guided<'_> {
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
