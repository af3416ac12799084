//! Building a grid's index, which holds hub labels, landmarks, both or neither.

mod attached;
mod changes;
mod snapshot;
mod structure;
mod subgoals;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::take;

use wendway_core::internal::Fingerprint;
use wendway_graph::internal::{Allowance, Landmarks, Progress, Recipe, Refusal, Walkable};
use wendway_graph::{IndexInfo, IndexOptions};

use self::changes::Changes;
use self::subgoals::SubgoalIndex;
use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::profile::Profile;
use crate::shapes::as_square;
use crate::{Grid, GridError, Options, Shape};

const DEFAULT_BYTES_PER_CELL: u64 = 160;
/// The share of the reported progress that building hub labels takes, whether or not the labels fit in
/// memory.
const LABELS_SHARE: f32 = 0.7;

#[derive(Clone, Debug)]
struct Index {
    options: IndexOptions,
    subgoals: Option<SubgoalIndex>,
    landmarks: Option<Landmarks>,
    changes: Changes,
    /// A hash of the grid that the index was built for, and of everything else that decides the index's
    /// paths.
    fingerprint: u64,
}

impl<S: Shape> Grid<S> {
    /// Builds an index, which later queries use automatically. The new index replaces any earlier one.
    ///
    /// A square grid with no heights, barriers or links gets hub labels, which answer without a search.
    /// If the labels would be too large, or [weights](IndexOptions::weights) are given, the grid gets
    /// landmarks, which guide a search. Any other grid gets landmarks too. After an edit, queries use
    /// only the parts of the index that are still sure to be right.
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

    /// What the index holds, if one has been built.
    pub fn index_info(&self) -> Option<IndexInfo> {
        self.index.as_ref().map(|index| index.info(self))
    }

    /// Frees the index, if there is one.
    pub fn remove_index(&mut self) {
        self.index = None;
        self.note_edit();
    }

    /// What a file must store to build the same index again, if there is an index.
    #[doc(hidden)]
    pub fn recipe(&self) -> Option<Recipe> {
        self.index.as_ref().map(|index| index.recipe(self))
    }

    /// Builds the index that `recipe` describes. If an allocation fails, the grid is left with no
    /// index.
    #[doc(hidden)]
    pub fn follow_recipe(
        &mut self,
        recipe: Recipe,
        progress: Progress<'_>,
    ) -> Result<IndexInfo, GridError> {
        self.remove_index();
        let index = Index::new(self, recipe, progress)?;
        let info = index.info(self);
        self.index = Some(Box::new(index));
        self.note_edit();
        progress(1.0);
        Ok(info)
    }
}

impl Index {
    /// An index that holds nothing, and so depends on no grid. Its fingerprint is that of its weights.
    fn without_tables(options: IndexOptions) -> Self {
        let mut all = Fingerprint::default();
        for (kind, &weight) in (0..).zip(options.weights.iter().flat_map(|weights| weights.table()))
        {
            all.toggle(&[kind, weight.into(), 0]);
        }
        let changes = Changes::default();
        Self { options, subgoals: None, landmarks: None, changes, fingerprint: all.0 }
    }

    fn has_tables(&self) -> bool {
        self.subgoals.is_some() || self.landmarks.is_some()
    }

    fn new<S: Shape>(
        grid: &Grid<S>,
        recipe: Recipe,
        progress: Progress<'_>,
    ) -> Result<Self, GridError> {
        let no_memory = |_| GridError::OutOfMemory;
        let mut allowance = recipe.allowance(grid.lattice.len(), DEFAULT_BYTES_PER_CELL);
        let Recipe { options, hubs, landmark_rows, .. } = recipe;
        let mut this = Self::without_tables(options);
        let profile = Profile::of(
            grid,
            &Options { weights: this.options.weights.as_deref(), ..Options::default() },
        )?;
        if let Some(changes) =
            Refusal::tolerate(Changes::new(grid, &mut allowance)).map_err(no_memory)?
        {
            this.changes = changes;
            this.fill(grid, &profile, hubs.as_deref(), landmark_rows, allowance, progress)
                .map_err(no_memory)?;
        }
        if !this.has_tables() {
            return Ok(Self::without_tables(this.options));
        }

        let mut all = Fingerprint(wendway_core::Graph::revision(grid) ^ this.fingerprint);
        all.toggle(&[this.subgoals.is_some().into(), this.landmarks.is_some().into()]);
        if let (Some(subgoals), Some(square)) = (&this.subgoals, as_square(grid)) {
            (0..)
                .zip(subgoals.hubs(square))
                .for_each(|(rank, hub)| all.toggle(&[rank, hub.into(), 1]));
        }
        Ok(Self { fingerprint: all.0, ..this })
    }

    /// Builds the labels and the landmarks that fit in `allowance`. If there are weights the landmarks
    /// come first, since only landmarks serve the weighted agent that the caller asked for.
    fn fill<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        profile: &Profile,
        hubs: Option<&[u32]>,
        mut known_rows: Vec<u32>,
        mut allowance: Allowance,
        progress: Progress<'_>,
    ) -> Result<(), Refusal> {
        let is_weighted = self.options.weights.is_some();
        let square = as_square(grid).filter(|_| grid.is_plain()).zip(hubs);
        let (mut done, share) = (0.0, if square.is_some() { LABELS_SHARE } else { 0.0 });
        if is_weighted {
            self.landmarks =
                landmarks(grid, profile, take(&mut known_rows), allowance, &mut |part| {
                    progress((1.0 - share) * part)
                })?;
            allowance.spend(self.landmarks.as_ref().map_or(0, Landmarks::memory_bytes))?;
            done = 1.0 - share;
        }
        if let Some((square, hubs)) = square {
            let subgoals = SubgoalIndex::new(square, hubs, allowance, &mut |part| {
                progress(done + share * part)
            });
            self.subgoals = Refusal::tolerate(subgoals)?;
        }
        if !is_weighted && self.subgoals.is_none() {
            self.landmarks = landmarks(grid, profile, known_rows, allowance, &mut |part| {
                progress(share + (1.0 - share) * part)
            })?;
        }
        Ok(())
    }

    fn info<S: Shape>(&self, grid: &Grid<S>) -> IndexInfo {
        let is_stale = self.has_tables() && !self.changes.is_empty(grid, self.landmarks.is_some());
        IndexInfo::new(
            [self.subgoals.is_some(), self.landmarks.is_some(), is_stale],
            self.memory_bytes(),
        )
    }

    fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.options.weights.as_deref().map_or(0, size_of_val)
            + self.changes.memory_bytes()
            + self.subgoals.as_ref().map_or(0, SubgoalIndex::memory_bytes)
            + self.landmarks.as_ref().map_or(0, Landmarks::memory_bytes)
    }
}

/// Builds landmarks for the agent of `profile`, or returns `None` if they do not fit in `allowance`.
fn landmarks<S: Shape>(
    grid: &Grid<S>,
    profile: &Profile,
    known_rows: Vec<u32>,
    allowance: Allowance,
    progress: Progress<'_>,
) -> Result<Option<Landmarks>, Refusal> {
    let edges = |index: u32, way: Way, visit: &mut dyn FnMut(u32, u32)| {
        let cell = grid.lattice.cell(index as usize);
        if profile.can_be(grid, cell) {
            let mut add = |other, cost| visit(grid.lattice.index(other) as u32, cost);
            S::steps(grid, profile, cell, way, &mut |other, length| {
                add(other, profile.cost(grid, if way == Way::Out { other } else { cell }, length));
            });
            grid.each_link(profile, cell, way, add);
        }
    };
    let is_symmetric = profile.is_uniform(grid) && grid.shape.is_symmetric();
    let graph = Walkable {
        nodes: grid.lattice.len(),
        edges: &edges,
        is_symmetric,
        least_step: Some(profile.lightest).filter(|&step| step <= grid.links.cheapest()),
    };
    Refusal::tolerate(Landmarks::new(graph, known_rows, allowance, progress))
}
