//! A waypoint graph's index: building it, and knowing which of its tables are still valid after
//! edits.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::FloatCost;
use wendway_core::internal::Fingerprint;

use super::WaypointGraph;
use crate::error::GraphError;
use crate::id::Waypoint;
use crate::index::{
    Allowance, IndexInfo, IndexOptions, Labels, Landmarks, Network, Progress, Recipe, Refusal,
    Walkable, Way, bytes_of,
};

const DEFAULT_BYTES_PER_WAYPOINT: u64 = 4096;
/// The fraction of a build's reported progress that is given to landmarks. Hub labels take the
/// rest.
const LANDMARKS_SHARE: f32 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct Index {
    pub options: IndexOptions,
    /// The graph's fingerprint when the index was built.
    pub built_for: u64,
    /// There are labels only if there are landmarks too, which record the graph that both are for.
    labels: Option<Labels<f32>>,
    pub landmark_index: Option<LandmarkIndex>,
    /// A hash of everything about the index that can affect which path a query gives.
    pub fingerprint: u64,
}

/// Landmarks, measured as if every waypoint were open.
#[derive(Clone, Debug)]
pub(crate) struct LandmarkIndex {
    pub landmarks: Landmarks,
    /// The edge cost that one unit of the landmarks' integer costs stands for.
    pub unit: f64,
    /// The graph's edges when the landmarks were measured.
    pub(super) edges_at_build: Network<FloatCost>,
    /// Whether each waypoint was open when the landmarks were measured.
    pub(super) open_at_build: Vec<bool>,
    /// How many edges are new since the build, or cheaper than they were. The landmarks' bounds
    /// hold only while there are none.
    cheaper_edge_count: usize,
}

impl WaypointGraph {
    /// Builds an index, which later queries use automatically. It replaces any earlier index.
    ///
    /// The index's hub labels answer queries without a search, until the graph is edited. Its
    /// landmarks guide a search, for as long as no waypoint or edge has been added and no edge is
    /// cheaper than it was.
    pub fn build_index(&mut self, options: &IndexOptions) -> Result<IndexInfo, GraphError> {
        self.build_index_with(options, |_| {})
    }

    /// Like [`build_index`](Self::build_index), and calls `progress` with the fraction done, which
    /// rises to 1.
    pub fn build_index_with(
        &mut self,
        options: &IndexOptions,
        mut progress: impl FnMut(f32),
    ) -> Result<IndexInfo, GraphError> {
        self.follow_recipe(options.clone().into(), &mut progress)
    }

    /// What the index holds, if one has been built.
    pub fn index_info(&self) -> Option<IndexInfo> {
        self.index.as_ref().map(|index| index.info(self))
    }

    /// Frees the index, if there is one.
    pub fn remove_index(&mut self) {
        self.index = None;
    }

    /// How to build the index again.
    #[doc(hidden)]
    pub fn recipe(&self) -> Option<Recipe> {
        let index = self.index.as_ref()?;
        let order = index.labels.as_ref().map(|labels| labels.order().to_vec());
        let hubs = order.or_else(|| index.info(self).is_stale.then(Default::default));
        Some(Recipe { hubs, ..index.options.clone().into() })
    }

    /// Builds an index from a recipe. If the allocator refuses, the graph is left with no index.
    #[doc(hidden)]
    pub fn follow_recipe(
        &mut self,
        recipe: Recipe,
        progress: Progress<'_>,
    ) -> Result<IndexInfo, GraphError> {
        if recipe.options.weights.is_some() {
            return Err(GraphError::Unsupported(
                "waypoints have no kinds to weigh; give their edges costs",
            ));
        } else if recipe.options.size != 1 {
            return Err(GraphError::Unsupported(
                "only square grids have agents larger than one cell",
            ));
        }
        self.remove_index();
        let index = Index::new(self, recipe, progress).map_err(|_| GraphError::OutOfMemory)?;
        let info = index.info(self);
        self.index = Some(Box::new(index));
        progress(1.0);
        Ok(info)
    }

    /// The hub labels, if they are valid for the graph as it is.
    #[inline]
    pub(crate) fn labels(&self) -> Option<&Labels<f32>> {
        self.index.as_ref().filter(|index| index.built_for == self.fingerprint.0)?.labels.as_ref()
    }

    /// The hub labels, even if the graph has been edited since they were built.
    #[inline]
    pub(crate) fn labels_even_if_stale(&self) -> Option<&Labels<f32>> {
        self.index.as_ref()?.labels.as_ref()
    }

    /// The landmarks, if their bounds still hold for the graph as it is.
    #[inline]
    pub(crate) fn landmark_index(&self) -> Option<&LandmarkIndex> {
        let landmark_index = self.index.as_ref()?.landmark_index.as_ref()?;
        (landmark_index.cheaper_edge_count == 0
            && landmark_index.edges_at_build.node_count() == self.nodes.len())
        .then_some(landmark_index)
    }

    /// The edges whose two waypoints both pass `keeps`.
    fn network(
        &self,
        keeps: impl Fn(Waypoint) -> bool,
        allowance: Allowance,
    ) -> Result<Network<FloatCost>, Refusal> {
        let exits = (0..).zip(&self.exits);
        let edges = exits
            .flat_map(|(from, exits)| exits.0.iter().map(move |&(to, cost)| (from, to.0, cost)));
        Network::new(
            self.nodes.len(),
            edges.filter(|&(from, to, _)| keeps(Waypoint(from)) && keeps(Waypoint(to))),
            allowance,
        )
    }
}

impl Index {
    /// An index in whose memory limit no table fitted.
    pub fn without_tables(options: IndexOptions) -> Self {
        Self { options, built_for: 0, labels: None, landmark_index: None, fingerprint: 1 }
    }

    fn new(graph: &WaypointGraph, recipe: Recipe, progress: Progress<'_>) -> Result<Self, Refusal> {
        let mut allowance = recipe.allowance(graph.nodes.len(), DEFAULT_BYTES_PER_WAYPOINT);
        let Recipe { options, hubs, landmark_rows, .. } = recipe;
        let landmark_index =
            Refusal::tolerate(LandmarkIndex::new(graph, landmark_rows, allowance, &mut |done| {
                progress(LANDMARKS_SHARE * done)
            }))?;
        let Some(table) = &landmark_index else { return Ok(Self::without_tables(options)) };
        allowance.spend(table.memory_bytes())?;
        let labels = hubs.ok_or(Refusal::TooLarge).and_then(|hubs| {
            let network = graph.network(|node| graph.is_open(node), allowance)?;
            allowance.spend(network.memory_bytes())?;
            let progress = &mut |done| progress(LANDMARKS_SHARE + (1.0 - LANDMARKS_SHARE) * done);
            Labels::new(&network, hubs.into_iter(), &|_| false, allowance, progress)
        });
        let (labels, built_for) = (Refusal::tolerate(labels)?, graph.fingerprint.0);
        let mut all = Fingerprint::default();
        all.toggle(&[built_for, labels.is_some().into(), landmark_index.is_some().into()]);
        (0..)
            .zip(labels.iter().flat_map(Labels::order))
            .for_each(|(rank, &hub)| all.toggle(&[rank, hub.into()]));
        Ok(Self { options, built_for, labels, landmark_index, fingerprint: all.0 })
    }

    /// Records that an edge of this cost has been added, if `change` is 1, or removed, if `change`
    /// is -1.
    pub fn note_edge(&mut self, from: Waypoint, to: Waypoint, cost: FloatCost, change: isize) {
        let Some(LandmarkIndex { edges_at_build, cheaper_edge_count, .. }) =
            &mut self.landmark_index
        else {
            return;
        };
        let edges = if (from.0 as usize) < edges_at_build.node_count() {
            edges_at_build.edges(from.0, Way::Out)
        } else {
            &[]
        };
        let old = edges.binary_search_by_key(&to.0, |edge| edge.0).map(|at| edges[at].1);
        if old.ok().is_none_or(|old| cost < old) {
            debug_assert!(
                change > 0 || *cheaper_edge_count > 0,
                "a removed edge must have been counted"
            );
            *cheaper_edge_count = cheaper_edge_count.wrapping_add_signed(change);
        }
    }

    fn info(&self, graph: &WaypointGraph) -> IndexInfo {
        let (has_labels, has_landmarks) = (self.labels.is_some(), self.landmark_index.is_some());
        let is_stale = (has_labels || has_landmarks) && self.built_for != graph.fingerprint.0;
        let tables = self.labels.as_ref().map_or(0, Labels::memory_bytes)
            + self.landmark_index.as_ref().map_or(0, LandmarkIndex::memory_bytes);
        IndexInfo::new([has_labels, has_landmarks, is_stale], size_of::<Self>() + tables)
    }
}

impl LandmarkIndex {
    fn new(
        graph: &WaypointGraph,
        known_rows: Vec<u32>,
        mut allowance: Allowance,
        progress: Progress<'_>,
    ) -> Result<Self, Refusal> {
        let edges_at_build = graph.network(|_| true, allowance)?;
        allowance.spend(edges_at_build.memory_bytes())?;
        let mut open_at_build = allowance.list(graph.nodes.len())?;
        open_at_build.extend(graph.nodes.iter().map(|node| node.open));
        // No path costs more than the sum, over all waypoints, of the most costly edge out. Scaling
        // that sum to 10⁹ units keeps every path below the landmarks' cap on costs.
        let dearest =
            graph.exits.iter().filter_map(|exits| exits.0.iter().map(|edge| edge.1).max());
        let unit =
            (dearest.map(|cost| f64::from(cost.get())).sum::<f64>() / 1e9).max(f64::MIN_POSITIVE);
        let edges = |node, way, visit: &mut dyn FnMut(u32, u32)| {
            for &(other, cost) in edges_at_build.edges(node, way) {
                visit(other, (f64::from(cost.get()) / unit) as u32);
            }
        };
        let walkable = Walkable {
            nodes: graph.nodes.len(),
            edges: &edges,
            is_symmetric: edges_at_build.is_symmetric(),
            least_step: None,
        };
        Ok(Self {
            landmarks: Landmarks::new(walkable, known_rows, allowance, progress)?,
            unit,
            edges_at_build,
            open_at_build,
            cheaper_edge_count: 0,
        })
    }

    fn memory_bytes(&self) -> usize {
        self.landmarks.memory_bytes()
            + self.edges_at_build.memory_bytes()
            + bytes_of(&self.open_at_build)
    }
}
