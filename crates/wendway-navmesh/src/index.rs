//! Building a mesh's index: the [junctions] where paths turn, what each of them [sees](visibility), and their
//! [hub labels](labelling).

mod handover;
mod junctions;
mod labelling;
mod visibility;

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;
use wendway_graph::internal::{
    Allowance, Arc, Pace, Recipe, Refusal, Subject, add_hubs, run_whole,
};
use wendway_graph::{IndexInfo, IndexOptions};

use self::junctions::Junctions;
use self::labelling::Labelling;
use self::visibility::Visibility;
use crate::labels::{HubTable, Labels, Lists};
use crate::mesh::{AgentView, Body, Index, Tables};
use crate::{MeshError, NavMesh};

/// By default a build may take this many bytes for each edge, and for each of [`SPARE_EDGES`] more. Open meshes need
/// far more for each edge than their size suggests.
const DEFAULT_BYTES_PER_EDGE: u64 = 1024;
const SPARE_EDGES: usize = 63 << 10;
/// The share of the reported progress that finding what the junctions see takes.
const VISIBILITY_SHARE: f32 = 0.3;

impl NavMesh {
    /// Builds an index for one size of agent, which later queries use automatically to find the shortest path with no
    /// search. The new index replaces any earlier ones, unless it [keeps others](IndexOptions::keeps_others).
    ///
    /// All passable ground must weigh the same, for the index and for the queries that it serves. After a door has shut or an obstacle has
    /// been added, it still answers those whose paths are clear. While the mesh has ground or links that it did not
    /// have when the index was built, queries search instead.
    ///
    /// ```
    /// # use wendway_navmesh::*;
    /// # let floor = [[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [0.0, 0.0, 9.0]];
    /// # let mut mesh = NavMesh::from_faces(&Faces::from_triangles(floor, &[[0, 1, 2]]), ImportOptions::default())?;
    /// mesh.build_index(&IndexOptions::default())?;
    /// let mut search = MeshSearch::new(&mesh)?;
    /// search.run(&mesh, [1.0, 0.0, 1.0], [4.0, 0.0, 2.0], Options::default())?;
    /// assert_eq!(search.algorithm(), Some(Algorithm::Indexed));
    /// # Ok::<(), MeshError>(())
    /// ```
    pub fn build_index(&mut self, options: &IndexOptions) -> Result<IndexInfo, MeshError> {
        self.build_index_with(options, |_| {})
    }

    /// Like [`build_index`](Self::build_index), and tells `progress` the share done, which rises to 1.
    pub fn build_index_with(
        &mut self,
        options: &IndexOptions,
        mut progress: impl FnMut(f32),
    ) -> Result<IndexInfo, MeshError> {
        self.check_index_weights(options)?;
        self.follow_recipe(options.clone().into(), &mut progress)
    }

    /// Checks that an index could serve the agent of `options`. A stored index is not checked, since areas may have
    /// been painted after it was built.
    #[doc(hidden)]
    pub fn check_index_weights(&self, options: &IndexOptions) -> Result<(), MeshError> {
        let view = self.view(self.body(0.0, 0.0)?, options.weights.as_deref(), 0)?;
        view.has_even_weights().then_some(()).ok_or(MeshError::Unsupported(
            "a mesh's index cannot honour weights that differ; give it weights that only make kinds impassable",
        ))
    }

    /// What the indices hold between them, if any has been built.
    pub fn index_info(&self) -> Option<IndexInfo> {
        self.indices.iter().map(|index| self.info_of(index)).reduce(IndexInfo::joined)
    }

    /// Frees every index.
    pub fn remove_index(&mut self) {
        self.indices = Vec::new();
    }

    /// What a file must store to build the same indices again.
    #[doc(hidden)]
    pub fn recipes(&self) -> impl Iterator<Item = Recipe> {
        self.indices.iter().map(|index| {
            // Edits renumber the junctions, so the order of a stale index's hubs would be of no use.
            let hubs =
                |it: &Tables| if self.is_stale(it) { Vec::new() } else { it.labels.order.clone() };
            Recipe { hubs: index.tables.as_deref().map(hubs), ..index.options.clone().into() }
        })
    }

    /// Builds the index that `recipe` describes.
    #[doc(hidden)]
    pub fn follow_recipe(
        &mut self,
        recipe: Recipe,
        progress: &mut dyn FnMut(f32),
    ) -> Result<IndexInfo, MeshError> {
        let index = run_whole(progress, async |pace| self.make_index(recipe, pace).await)?;
        self.attach_index(index)
    }

    /// Builds an index a slice at a time, for [`attach_index`](Self::attach_index).
    #[doc(hidden)]
    pub async fn make_index(&self, recipe: Recipe, pace: Pace<'_>) -> Result<Index, MeshError> {
        recipe.options.check_for(Subject::Mesh).map_err(MeshError::Unsupported)?;
        let body = self.body(recipe.options.radius, recipe.options.height)?;
        let tables = Refusal::tolerate(self.make_tables(&recipe, body, &pace).await);
        let tables = tables.or(Err(MeshError::OutOfMemory))?;
        pace.report(1.0);
        Ok(Index::new(recipe.options, body, tables))
    }

    async fn make_tables(
        &self,
        recipe: &Recipe,
        body: Body,
        pace: &Pace<'_>,
    ) -> Result<Tables, Refusal> {
        let hubs = recipe.hubs.as_deref().ok_or(Refusal::TooLarge)?;
        let mut allowance =
            recipe.allowance(self.edges.len() + SPARE_EDGES, DEFAULT_BYTES_PER_EDGE);
        Allowance::clone(&allowance).spend(self.own_bytes())?;
        let origin = self.copy_for_index(body).or(Err(Refusal::OutOfMemory))?;
        allowance.spend(origin.bytes_with_layers())?;
        let view = origin.view(body, recipe.options.weights.as_deref(), 0);
        let view = view.or(Err(Refusal::OutOfMemory))?;
        let lightest = view.lightest();
        let labels = make_labels(view, lightest, hubs, allowance, pace).await?;
        Ok(Tables { origin, labels, lightest })
    }

    fn info_of(&self, index: &Index) -> IndexInfo {
        let mut info = IndexInfo::empty(index.memory_bytes());
        info.has_labels = index.tables.is_some();
        info.is_stale = index.tables.as_deref().is_some_and(|tables| self.is_stale(tables));
        info
    }

    fn is_stale(&self, tables: &Tables) -> bool {
        tables.origin.fingerprint.0 != self.fingerprint.0
    }
}

impl Index {
    fn new(options: IndexOptions, body: Body, tables: Option<Tables>) -> Self {
        let mut all = Fingerprint::default();
        all.toggle(&[body.radius, body.height].map(|size| size.to_bits().into()));
        for (kind, &weight) in (0..).zip(options.weights.iter().flat_map(|it| it.table())) {
            all.toggle(&[kind, weight.into(), 0]);
        }
        if let Some(Tables { origin, labels, .. }) = &tables {
            all.toggle(&[origin.fingerprint.0]);
            (0..).zip(&labels.order).for_each(|(rank, &hub)| all.toggle(&[rank, hub.into(), 1]));
        }
        Self { options, body, tables: tables.map(Arc::new), gains: 0, fingerprint: all.0 }
    }
}

/// The junctions of `hubs` become hubs before any others.
async fn make_labels(
    view: AgentView<'_>,
    lightest: f32,
    hubs: &[u32],
    mut allowance: Allowance,
    whole: &Pace<'_>,
) -> Result<Labels, Refusal> {
    let (allowance, pace) = (&mut allowance, &mut whole.part(0.0, VISIBILITY_SHARE));
    let junctions = Junctions::new(view, lightest, allowance, pace).await?;
    let Visibility { mut windows, legs } =
        Visibility::new(view, &junctions, allowance, pace).await?;
    let most_windows = windows.iter().map(Vec::len).max().unwrap_or(0);
    let windows = join_lists(&mut windows, |&window| window, allowance, pace).await?;
    if windows.items.len() > HubTable::MOST_SIGHTS {
        return Err(Refusal::TooLarge);
    }

    let pace = &mut whole.part(VISIBILITY_SHARE, 1.0);
    let mut labelling = Labelling::new(&junctions, legs, allowance, pace).await?;
    add_hubs(&mut labelling, hubs, allowance, pace).await?;
    let (sides, hops, order) = labelling.finish(allowance, pace).await?;
    let mut junctions = junctions.all;
    allowance.trim(&mut junctions)?;
    Ok(Labels { junctions, windows, most_windows, sides, hops, order })
}

/// Puts lists end to end, and frees each once its items have been converted.
async fn join_lists<T, U>(
    lists: &mut [Vec<T>],
    mut convert: impl FnMut(&T) -> U,
    allowance: &mut Allowance,
    pace: &mut Pace<'_>,
) -> Result<Lists<U>, Refusal> {
    let count = lists.iter().map(Vec::len).sum();
    let (mut starts, mut items) = (allowance.list(lists.len() + 1)?, allowance.list(count)?);
    starts.push(0);
    for list in lists {
        items.extend(list.iter().map(&mut convert));
        starts.push(items.len() as u32);
        pace.spend(100 + 10 * list.len() as u64).await;
        allowance.free(core::mem::take(list));
    }
    Ok(Lists { starts, items })
}
