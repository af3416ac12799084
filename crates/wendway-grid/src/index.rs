//! Building a grid's index, which holds any of hub labels, a hierarchy and landmarks.

mod attached;
mod changes;
mod handover;
mod moves;
mod snapshot;
mod structure;
mod subgoals;

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::internal::{Fingerprint, Meter};
use wendway_graph::internal::{
    Allowance, Arc, Landmarks, Pace, Recipe, Refusal, Subject, Walkable, Way, run_whole,
};
use wendway_graph::{IndexInfo, IndexOptions};

use self::changes::Changes;
use self::moves::AgentMoves;
use self::subgoals::SubgoalIndex;
use crate::hierarchy::{Hierarchy, Moves};
use crate::map::mover::Mover;
use crate::profile::Profile;
use crate::shapes::as_square;
use crate::{Grid, GridCell, GridError, Options, Shape, SquareGrid};

const DEFAULT_BYTES_PER_CELL: u64 = 256;
/// Labels that need more than this are slower than a hierarchy, and take long to find out that they do not fit.
const LABEL_BYTES_PER_CELL: u64 = 160;
/// Edits can make a hierarchy much larger than it was built, so it may grow to this many times a default limit.
const DEFAULT_GROWTH: u64 = 4;
/// The share of the reported progress that building hub labels takes, whether or not the labels fit in
/// memory.
const LABELS_SHARE: f32 = 0.7;

/// One index of a grid. Copies share the large tables.
#[derive(Clone, Debug)]
pub struct Index {
    options: IndexOptions,
    /// The agent of the options, with the weights of the kinds that the grid had when it was last mended.
    profile: Profile,
    subgoals: Option<Arc<SubgoalIndex>>,
    hierarchy: Option<Hierarchy>,
    landmarks: Option<Arc<Landmarks>>,
    changes: Changes,
    /// A hash of the grid that the index was built for, and of everything else that decides the index's
    /// paths.
    fingerprint: u64,
}

/// Where an index's hierarchy comes from.
enum Source {
    /// The build makes one, if one is wanted and fits.
    Built,
    /// A saved game had this one, or none.
    Restored(Option<Box<Hierarchy>>),
}

impl<S: Shape> Grid<S> {
    /// Builds an index for one size and one set of weights, which later queries use automatically. The new index
    /// replaces any earlier ones, unless it [keeps others](IndexOptions::keeps_others).
    ///
    /// A square grid with no heights, barriers or links gets hub labels, which answer at once until a wall changes.
    /// If the labels would be too large, or [weights](IndexOptions::weights) are given, a flat grid gets a hierarchy,
    /// which [`mend_indices`](Self::mend_indices) brings up to date after edits. Failing that, a grid gets landmarks,
    /// which guide a search. After an edit, queries use only the parts that are still sure to be right.
    ///
    /// ```
    /// use wendway_grid::{Algorithm, GridSearch, IndexOptions, Options, Rules, SquareGrid};
    ///
    /// let mut grid = SquareGrid::from_rows(&["..#..", "..#..", "....."], Rules::EIGHT_WAY)?;
    /// grid.build_index(&IndexOptions::default())?;
    /// let mut search = GridSearch::new(&grid)?;
    /// search.run(&grid, (0, 0), (4, 0), Options::default())?;
    /// assert_eq!(search.algorithm(), Some(Algorithm::Indexed));
    /// # Ok::<(), wendway_grid::GridError>(())
    /// ```
    pub fn build_index(&mut self, options: &IndexOptions) -> Result<IndexInfo, GridError> {
        self.build_index_with(options, |_| {})
    }

    /// Like [`build_index`](Self::build_index), and tells `progress` the share done, which rises to 1.
    pub fn build_index_with(
        &mut self,
        options: &IndexOptions,
        mut progress: impl FnMut(f32),
    ) -> Result<IndexInfo, GridError> {
        self.follow_recipe(options.clone().into(), &mut progress)
    }

    /// What the indices hold between them, if any has been built.
    pub fn index_info(&self) -> Option<IndexInfo> {
        self.indices.iter().map(|index| index.info(self)).reduce(IndexInfo::joined)
    }

    /// Frees every index.
    pub fn remove_index(&mut self) {
        self.indices = Vec::new();
        self.note_edit();
    }

    /// Whether edits have left work for [`mend_indices`](Self::mend_indices).
    pub fn indices_need_mending(&self) -> bool {
        self.indices.iter().any(|index| index.needs_mending())
    }

    /// Brings hierarchies up to date after edits, until that is done or `budget` is spent. Queries search without a
    /// hierarchy until it is. Returns the units that were used, which the last piece of work may take beyond the
    /// budget.
    ///
    /// A hierarchy that has become ready counts as an edit, so a search under way reports that the map has changed.
    pub fn mend_indices(&mut self, budget: u32) -> u64 {
        let mut meter = Meter::default();
        meter.grant(budget);
        self.with_indices(|index, grid| index.mend(grid, &mut meter));
        self.note_edit();
        meter.units()
    }

    /// What a file must store to build the same indices again.
    #[doc(hidden)]
    pub fn recipes(&self) -> impl Iterator<Item = Recipe> {
        self.indices.iter().map(|index| index.recipe(self))
    }

    /// Builds the index that `recipe` describes.
    #[doc(hidden)]
    pub fn follow_recipe(
        &mut self,
        recipe: Recipe,
        progress: &mut dyn FnMut(f32),
    ) -> Result<IndexInfo, GridError> {
        let index = run_whole(progress, async |pace| self.make_index(recipe, pace).await)?;
        self.attach_index(index)
    }

    /// Builds an index a slice at a time, for [`attach_index`](Self::attach_index).
    #[doc(hidden)]
    pub async fn make_index(&self, recipe: Recipe, pace: Pace<'_>) -> Result<Index, GridError> {
        recipe.options.check_for(Subject::Grid).map_err(GridError::Unsupported)?;
        Index::new(self, recipe, Source::Built, &pace).await.inspect(|_| pace.report(1.0))
    }
}

/// The agent that an index with these options is for.
fn agent_of<S: Shape>(grid: &Grid<S>, options: &IndexOptions) -> Result<Profile, GridError> {
    Profile::of(
        grid,
        &Options {
            weights: options.weights.as_deref(),
            size: options.size,
            caution: 0.0,
            ..Options::default()
        },
    )
}

impl Index {
    /// An index that holds nothing, and so depends on no grid. Its fingerprint is that of its agent.
    fn without_tables(options: IndexOptions, profile: Profile) -> Self {
        let mut all = Fingerprint(u64::from(options.size) - 1);
        for (kind, &weight) in (0..).zip(options.weights.iter().flat_map(|weights| weights.table()))
        {
            all.toggle(&[kind, weight.into(), 0]);
        }
        let (changes, fingerprint) = (Changes::default(), all.0);
        Self {
            options,
            profile,
            subgoals: None,
            hierarchy: None,
            landmarks: None,
            changes,
            fingerprint,
        }
    }

    fn has_tables(&self) -> bool {
        self.subgoals.is_some() || self.hierarchy.is_some() || self.landmarks.is_some()
    }

    async fn new<S: Shape>(
        grid: &Grid<S>,
        recipe: Recipe,
        source: Source,
        pace: &Pace<'_>,
    ) -> Result<Self, GridError> {
        let no_memory = |_| GridError::OutOfMemory;
        let mut allowance = recipe.allowance(grid.lattice.len(), DEFAULT_BYTES_PER_CELL);
        let mut this =
            Self::without_tables(recipe.options.clone(), agent_of(grid, &recipe.options)?);
        let uniform = grid.seen_by((&this.profile).size())?.and_then(as_square);
        if let Some(changes) =
            Refusal::tolerate(Changes::new(grid, &mut allowance)).map_err(no_memory)?
        {
            this.changes = changes;
            this.fill((grid, uniform), recipe, source, allowance, pace).await.map_err(no_memory)?;
        }
        if !this.has_tables() {
            return Ok(Self::without_tables(this.options, this.profile));
        }

        let mut all = Fingerprint(grid.contents_hash() ^ this.fingerprint);
        all.toggle(&[this.subgoals.is_some().into(), this.landmarks.is_some().into()]);
        if let (Some(subgoals), Some(square)) = (&this.subgoals, uniform) {
            (0..)
                .zip(subgoals.hubs(square))
                .for_each(|(rank, hub)| all.toggle(&[rank, hub.into(), 1]));
        }
        Ok(Self { fingerprint: all.0, ..this })
    }

    /// Builds the tables that fit in `allowance`. `uniform` is the grid that labels would be of.
    async fn fill<S: Shape>(
        &mut self,
        (grid, uniform): (&Grid<S>, Option<&SquareGrid>),
        mut recipe: Recipe,
        source: Source,
        mut allowance: Allowance,
        pace: &Pace<'_>,
    ) -> Result<(), Refusal> {
        let (whole, is_built) = (allowance.0, matches!(source, Source::Built));
        if let Source::Restored(hierarchy) = source {
            self.hierarchy = hierarchy.map(|it| *it);
        }
        let for_labels = recipe.allowance(grid.lattice.len(), LABEL_BYTES_PER_CELL).0;
        let (square, rows) = (uniform.zip(recipe.hubs.take()), recipe.landmark_rows);
        let share = if square.is_some() { LABELS_SHARE } else { 0.0 };
        if self.options.weights.is_some() {
            // Labels do not serve the weighted agent that the caller asked for, so they get the memory that is left.
            let [first, second] = [pace.part(0.0, 1.0 - share), pace.part(1.0 - share, 1.0)];
            self.add_general_tables(grid, is_built, rows, &mut allowance, first).await?;
            self.add_labels(square, Allowance(allowance.0.min(for_labels)), second).await?;
        } else {
            let [first, second] = [pace.part(0.0, share), pace.part(share, 1.0)];
            self.add_labels(square, Allowance(allowance.0.min(for_labels)), first).await?;
            self.add_general_tables(grid, is_built, rows, &mut allowance, second).await?;
        }
        if is_built && let Some(hierarchy) = &mut self.hierarchy {
            let labels = self.subgoals.as_deref().map_or(0, SubgoalIndex::memory_bytes) as u64;
            let growth =
                if self.options.memory_limit.is_none() { (DEFAULT_GROWTH - 1) * whole } else { 0 };
            hierarchy.limit = (hierarchy.limit + growth).saturating_sub(labels);
        }
        Ok(())
    }

    /// Builds hub labels for a grid and an order of hubs, if they fit.
    async fn add_labels(
        &mut self,
        square: Option<(&SquareGrid, Vec<u32>)>,
        allowance: Allowance,
        pace: Pace<'_>,
    ) -> Result<(), Refusal> {
        if let Some((square, hubs)) = square {
            let labels = SubgoalIndex::new(square, hubs, allowance, pace).await;
            self.subgoals = Refusal::tolerate(labels)?.map(Arc::new);
        }
        Ok(())
    }

    /// Unless the index has tables already, builds a hierarchy if that is allowed and fits, or else landmarks.
    async fn add_general_tables<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        may_build_hierarchy: bool,
        landmark_rows: Vec<u32>,
        allowance: &mut Allowance,
        pace: Pace<'_>,
    ) -> Result<(), Refusal> {
        if self.has_tables() {
            return Ok(());
        }
        let moves = AgentMoves(grid, &self.profile);
        if S::Cell::FLAT && may_build_hierarchy {
            let hierarchy = Hierarchy::new(&moves, *allowance, &mut pace.part(0.0, 0.9)).await;
            self.hierarchy = Refusal::tolerate(hierarchy)?;
        }
        if self.hierarchy.is_none() && self.options.size == 1 {
            let built = landmarks(moves, landmark_rows, *allowance, pace.part(0.9, 1.0)).await?;
            self.landmarks = built.map(Arc::new);
        }
        allowance.0 = allowance.0.saturating_sub(self.table_bytes() as u64);
        Ok(())
    }

    /// Whether the tables were built for a grid that differs from this one in a way that matters to them.
    fn is_stale<S: Shape>(&self, grid: &Grid<S>) -> bool {
        let kinds_matter = self.landmarks.is_some() || self.hierarchy.is_some();
        self.has_tables() && !self.changes.is_empty(grid, kinds_matter)
    }

    fn info<S: Shape>(&self, grid: &Grid<S>) -> IndexInfo {
        let mut info = IndexInfo::empty(self.memory_bytes());
        (info.has_labels, info.has_landmarks) = (self.subgoals.is_some(), self.landmarks.is_some());
        info.is_stale = self.is_stale(grid);
        if let Some(hierarchy) = &self.hierarchy {
            (info.has_hierarchy, info.needs_mending) =
                (hierarchy.has_tables(), hierarchy.needs_mending());
            info.is_stale |= !hierarchy.has_tables();
        }
        info
    }

    fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.options.weights.as_deref().map_or(0, size_of_val)
            + self.subgoals.as_deref().map_or(0, size_of_val)
            + self.landmarks.as_deref().map_or(0, size_of_val)
            + self.profile.memory_bytes()
            + self.changes.memory_bytes()
            + self.table_bytes()
    }

    fn table_bytes(&self) -> usize {
        self.subgoals.as_deref().map_or(0, SubgoalIndex::memory_bytes)
            + self.hierarchy.as_ref().map_or(0, Hierarchy::memory_bytes)
            + self.landmarks.as_deref().map_or(0, Landmarks::memory_bytes)
    }
}

/// Builds landmarks for an agent, or returns `None` if they do not fit in `allowance`.
async fn landmarks<S: Shape>(
    moves @ AgentMoves(grid, profile): AgentMoves<'_, S>,
    known_rows: Vec<u32>,
    allowance: Allowance,
    pace: Pace<'_>,
) -> Result<Option<Landmarks>, Refusal> {
    let edges = |cell: u32, way: Way, visit: &mut dyn FnMut(u32, u32)| {
        if moves.allows(cell) {
            moves.visit(cell, way, visit);
        }
    };
    let graph = Walkable {
        nodes: grid.lattice.len(),
        edges: &edges,
        is_symmetric: moves.is_symmetric(),
        least_step: Some(profile.lightest).filter(|&step| step <= grid.links.cheapest()),
    };
    Refusal::tolerate(Landmarks::new(graph, known_rows, allowance, pace).await)
}
