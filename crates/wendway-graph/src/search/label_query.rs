//! Answering a query from hub labels, with no search.

use alloc::vec::Vec;

use wendway_core::{FloatCost, Graph, Status};

use crate::error::GraphError;
use crate::id::Waypoint;
use crate::index::{Labels, Lane, Meeting, Table};
use crate::waypoints::WaypointGraph;

/// How many waypoints of a path are unpacked, or checked for loops, at a time.
const PIECE: usize = 512;

/// What is left to do for a path.
#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    Unpacking(Meeting<f32>),
    /// Of the first `read` waypoints of the route, `kept` are on no loop and have been moved to the front.
    CuttingLoops {
        read: usize,
        kept: usize,
    },
    #[default]
    Done,
}

/// A path from hub labels, and the memory to find it in.
#[derive(Clone, Debug, Default)]
pub(super) struct LabelQuery {
    table: Table<f32>,
    sources: Vec<(u32, f32)>,
    /// For each waypoint, the index in `route` that it was last given. Entries may be left from
    /// earlier queries, so `cut_loops` checks each against the route.
    route_indices: Vec<u32>,
    /// The path's waypoints, from its end to its start.
    route: Vec<Waypoint>,
    /// The path's first waypoint and its cost, or `None` if there is no path.
    answer: Option<(Waypoint, FloatCost)>,
    stage: Stage,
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

    /// Finds whether there is a path. [`advance`](Self::advance) then lists its waypoints.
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
        self.answer =
            meeting.and_then(|it| Some((Waypoint(labels.ends(&it)[0]), FloatCost::new(it.cost)?)));
        (self.stage, self.revision) =
            (meeting.map_or(Stage::Done, Stage::Unpacking), graph.revision());
        self.route.clear();
    }

    /// Works on one piece of the path, and returns how many waypoints that took.
    pub fn advance(&mut self, labels: &Labels<f32>) -> usize {
        let before = self.route.len();
        if let Stage::Unpacking(meeting) = &mut self.stage
            && labels.unpack(meeting, PIECE, &mut self.route, Waypoint)
        {
            self.stage = Stage::CuttingLoops { read: 0, kept: 0 };
        }
        let unpacked = self.route.len().saturating_sub(before);
        let Stage::CuttingLoops { read, kept } = self.stage else { return unpacked };
        let end = self.route.len().min(read + PIECE);
        let kept = self.cut_loops(read..end, kept);
        self.stage = Stage::CuttingLoops { read: end, kept };
        if end == self.route.len() {
            self.route.truncate(kept);
            self.stage = Stage::Done;
        }
        unpacked.max(end - read)
    }

    pub fn status(&self) -> Status {
        match (self.stage, self.answer) {
            (_, None) => Status::Unreachable,
            (Stage::Done, _) => Status::Found,
            _ => Status::Pending,
        }
    }

    pub fn cost(&self) -> Option<FloatCost> {
        self.answer.map(|answer| answer.1).filter(|_| self.status().is_found())
    }

    /// The path's waypoints from its end to its start, or only the start until all are listed.
    pub fn route(&self) -> Option<&[Waypoint]> {
        let (start, _) = self.answer.as_ref()?;
        Some(if self.status().is_found() { &self.route } else { core::slice::from_ref(start) })
    }

    /// Removes the loops that close in a `piece` of the route, and returns how many waypoints are then
    /// kept. Where edges cost nothing, the two halves of a path may share more than their hub.
    fn cut_loops(&mut self, piece: core::ops::Range<usize>, mut kept: usize) -> usize {
        for at in piece {
            let node = self.route[at];
            let place = &mut self.route_indices[node.0 as usize];
            if self.route[..kept].get(*place as usize) == Some(&node) {
                kept = *place as usize;
            }
            (self.route[kept], *place) = (node, kept as u32);
            kept += 1;
        }
        kept
    }
}
