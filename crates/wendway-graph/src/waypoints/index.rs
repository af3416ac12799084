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
    Allowance, Arc, IndexInfo, IndexOptions, Labels, Landmarks, Network, Pace, Recipe, Refusal,
    Subject, Walkable, Way, bytes_of, run_whole,
};

const DEFAULT_BYTES_PER_WAYPOINT: u64 = 4096;
/// The fraction of a build's reported progress that is given to landmarks. Hub labels take the
/// rest.
const LANDMARKS_SHARE: f32 = 0.1;

/// A waypoint graph's index. Copies share the tables.
#[derive(Clone, Debug)]
pub struct Index {
    pub(super) options: IndexOptions,
    /// The graph's fingerprint when the index was built.
    pub(super) built_for: u64,
    /// There are labels only if there are landmarks too, which record the graph that both are for.
    labels: Option<Arc<Labels<f32>>>,
    pub(super) landmark_index: Option<Arc<LandmarkIndex>>,
    /// How many edges are new since the build, or cheaper than they were. The landmarks' bounds
    /// hold only while there are none.
    cheaper_edge_count: usize,
    /// A hash of everything about the index that can affect which path a query gives.
    pub(super) fingerprint: u64,
}

/// Landmarks, measured as if every waypoint were open.
#[derive(Debug)]
pub(crate) struct LandmarkIndex {
    pub landmarks: Landmarks,
    /// The edge cost that one unit of the landmarks' integer costs stands for.
    pub unit: f64,
    /// The graph's edges when the landmarks were measured.
    pub(super) edges_at_build: Network<FloatCost>,
    /// Whether each waypoint was open when the landmarks were measured.
    pub(super) open_at_build: Vec<bool>,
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

    /// Builds an index from a recipe.
    #[doc(hidden)]
    pub fn follow_recipe(
        &mut self,
        recipe: Recipe,
        progress: &mut dyn FnMut(f32),
    ) -> Result<IndexInfo, GraphError> {
        let index = run_whole(progress, async |pace| self.make_index(recipe, pace).await)?;
        self.attach_index(index)
    }

    /// Builds an index a slice at a time, for [`attach_index`](Self::attach_index).
    #[doc(hidden)]
    pub async fn make_index(&self, recipe: Recipe, pace: Pace<'_>) -> Result<Index, GraphError> {
        recipe.options.check_for(Subject::Waypoints).map_err(GraphError::Unsupported)?;
        let index = Index::new(self, recipe, pace.part(0.0, 1.0)).await;
        index.inspect(|_| pace.report(1.0)).or(Err(GraphError::OutOfMemory))
    }

    /// An index that was made for an `earlier` state of this graph, as it would be had it been here through the edits.
    #[doc(hidden)]
    pub fn catch_up_index(&self, mut index: Index, earlier: &Self) -> Result<Index, GraphError> {
        if earlier.fingerprint.0 != self.fingerprint.0 {
            if !earlier.nodes().all(|node| earlier.position_of(node) == self.position_of(node)) {
                return Err(GraphError::BadValue("an index must be of the same waypoints"));
            }
            for (from, exits) in (0..).map(Waypoint).zip(&self.exits) {
                exits.0.iter().for_each(|&(to, cost)| index.note_edge(from, to, cost, 1));
            }
        }
        Ok(index)
    }

    /// Takes an index that is of this graph as it is now, in place of any other.
    #[doc(hidden)]
    pub fn attach_index(&mut self, index: Index) -> Result<IndexInfo, GraphError> {
        let info = index.info(self);
        self.index = Some(Box::new(index));
        Ok(info)
    }

    /// The hub labels, if they are valid for the graph as it is.
    #[inline]
    pub(crate) fn labels(&self) -> Option<&Labels<f32>> {
        self.index.as_ref().filter(|index| index.built_for == self.fingerprint.0)?.labels.as_deref()
    }

    /// The hub labels, even if the graph has been edited since they were built.
    #[inline]
    pub(crate) fn labels_even_if_stale(&self) -> Option<&Labels<f32>> {
        self.index.as_ref()?.labels.as_deref()
    }

    /// The landmarks, if their bounds still hold for the graph as it is.
    #[inline]
    pub(crate) fn landmark_index(&self) -> Option<&LandmarkIndex> {
        let index = self.index.as_ref().filter(|index| index.cheaper_edge_count == 0)?;
        index.landmark_index.as_deref().filter(|it| it.open_at_build.len() == self.nodes.len())
    }

    /// All the edges, or only those between open waypoints.
    async fn network(
        &self,
        must_be_open: bool,
        allowance: Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Network<FloatCost>, Refusal> {
        let list = |from: u32, visit: &mut dyn FnMut(u32, FloatCost)| {
            for &(to, cost) in &self.exits[from as usize].0 {
                if !must_be_open || self.is_open(Waypoint(from)) && self.is_open(to) {
                    visit(to.0, cost);
                }
            }
        };
        Network::new(self.nodes.len(), list, allowance, pace).await
    }
}

impl Index {
    /// An index in whose memory limit no table fitted.
    pub(super) fn without_tables(options: IndexOptions) -> Self {
        Self {
            options,
            built_for: 0,
            labels: None,
            landmark_index: None,
            cheaper_edge_count: 0,
            fingerprint: 1,
        }
    }

    async fn new(graph: &WaypointGraph, recipe: Recipe, pace: Pace<'_>) -> Result<Self, Refusal> {
        let mut allowance = recipe.allowance(graph.nodes.len(), DEFAULT_BYTES_PER_WAYPOINT);
        let Recipe { options, hubs, landmark_rows, .. } = recipe;
        let table =
            LandmarkIndex::new(graph, landmark_rows, allowance, pace.part(0.0, LANDMARKS_SHARE));
        let Some(table) = Refusal::tolerate(table.await)? else {
            return Ok(Self::without_tables(options));
        };
        allowance.spend(table.memory_bytes())?;
        let labels = async {
            let (hubs, mut pace) =
                (hubs.ok_or(Refusal::TooLarge)?, pace.part(LANDMARKS_SHARE, 1.0));
            let network = graph.network(true, allowance, &mut pace).await?;
            allowance.spend(network.memory_bytes())?;
            Labels::new(&network, &hubs, &|_| false, allowance, pace).await
        };
        let (labels, built_for) = (Refusal::tolerate(labels.await)?, graph.fingerprint.0);
        let mut all = Fingerprint::default();
        all.toggle(&[built_for, labels.is_some().into(), 1]);
        (0..)
            .zip(labels.iter().flat_map(Labels::order))
            .for_each(|(rank, &hub)| all.toggle(&[rank, hub.into()]));
        let (labels, landmark_index) = (labels.map(Arc::new), Some(Arc::new(table)));
        Ok(Self {
            options,
            built_for,
            labels,
            landmark_index,
            cheaper_edge_count: 0,
            fingerprint: all.0,
        })
    }

    /// Records that an edge of this cost has been added, if `change` is 1, or removed, if `change`
    /// is -1.
    pub(super) fn note_edge(
        &mut self,
        from: Waypoint,
        to: Waypoint,
        cost: FloatCost,
        change: isize,
    ) {
        let (Some(table), count) = (&self.landmark_index, &mut self.cheaper_edge_count) else {
            return;
        };
        if table.edges_at_build.cost(from.0, to.0).is_none_or(|old| cost < old) {
            debug_assert!(change > 0 || *count > 0, "a removed edge must have been counted");
            *count = count.wrapping_add_signed(change);
        }
    }

    fn info(&self, graph: &WaypointGraph) -> IndexInfo {
        let (has_labels, has_landmarks) = (self.labels.is_some(), self.landmark_index.is_some());
        let is_stale = (has_labels || has_landmarks) && self.built_for != graph.fingerprint.0;
        let tables = self.labels.as_deref().map_or(0, Labels::memory_bytes)
            + self.landmark_index.as_deref().map_or(0, LandmarkIndex::memory_bytes);
        IndexInfo {
            has_labels,
            has_landmarks,
            is_stale,
            ..IndexInfo::empty(size_of::<Self>() + tables)
        }
    }
}

impl LandmarkIndex {
    async fn new(
        graph: &WaypointGraph,
        known_rows: Vec<u32>,
        mut allowance: Allowance,
        mut pace: Pace<'_>,
    ) -> Result<Self, Refusal> {
        let edges_at_build = graph.network(false, allowance, &mut pace).await?;
        allowance.spend(edges_at_build.memory_bytes())?;
        let mut open_at_build = allowance.list(graph.nodes.len())?;
        open_at_build.extend(graph.nodes.iter().map(|node| node.open));
        // No path costs more than the sum, over all waypoints, of the most costly edge out. Scaling
        // that sum to 10⁹ units keeps every path below the landmarks' cap on costs.
        let mut sum = 0.0;
        for exits in &graph.exits {
            sum += f64::from(exits.0.iter().map(|edge| edge.1.get()).fold(0.0, f32::max));
            pace.spend(20).await;
        }
        let unit = (sum / 1e9).max(f64::MIN_POSITIVE);
        let edges = |node: u32, way: Way, visit: &mut dyn FnMut(u32, u32)| {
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
            landmarks: Landmarks::new(walkable, known_rows, allowance, pace).await?,
            unit,
            edges_at_build,
            open_at_build,
        })
    }

    fn memory_bytes(&self) -> usize {
        self.landmarks.memory_bytes()
            + self.edges_at_build.memory_bytes()
            + bytes_of(&self.open_at_build)
    }
}
