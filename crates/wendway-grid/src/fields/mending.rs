//! Flow fields that follow a grid's edits, at the cost of only the cells that each edit affects.

mod edits;
mod flood;
mod goals;
pub(super) mod graph;
mod labels;
mod queue;
mod repair;

use alloc::vec::Vec;

use wendway_core::Status;

use self::edits::Edits;
use self::flood::flood;
use self::goals::Goals;
use self::graph::{AgentOnGrid, CellGraph};
use self::labels::{GOAL, Label};
use self::repair::{BestEdge, Repair};
use super::{FlowField, check_options};
use crate::geometry::cost::{IMPASSABLE, to_steps};
use crate::map::mover::Everyone;
use crate::map::topology::Way;
use crate::memory::copied;
use crate::profile::Profile;
use crate::{Area, Grid, GridCell, GridError, Options, Override, STEP, Shape, Square, Weights};

/// Work is counted in ticks, each about the time to look at one edge. This many make a unit of budget.
const TICKS_PER_UNIT: u64 = 6;
/// How many cells' labels can be cleared in a tick.
const CELLS_PER_TICK: u64 = 4;
/// The budget that a read mends with, between looks at whether its cell is exact.
const READ_SLICE: u32 = 32;

/// A [`FlowField`] that is mended after edits, and holds five bytes for each cell.
///
/// The owner must report every edit of the grid before the next call that takes the grid. Answers then
/// depend only on the grid as it is, however much of the mending has been done.
#[derive(Clone, Debug)]
pub struct MendingField<S: Shape = Square> {
    weights: Option<Weights>,
    size: u32,
    caution: f32,
    overrides: Vec<(S::Cell, Override)>,
    limit: u32,
    goals: Goals<S::Cell>,
    /// The agent, which is derived from the fields above and from the grid.
    profile: Profile,
    /// The size of the grid that the labels are for.
    grid_size: [usize; 3],
    staleness: Staleness,
    edits: Edits<S::Cell>,
    repair: Repair,
}

/// What must be set up again before mending can go on. Each value includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Staleness {
    Nothing,
    /// The profile's weights, which cover only the kinds that the grid had.
    Weights,
    Profile,
    Labels,
}

impl<S: Shape> MendingField<S> {
    /// Finds the whole field at once. The goals and options are those of [`FlowField::run`], but each goal has a
    /// cost of its own, in steps, which must not be negative.
    pub fn new(
        grid: &Grid<S>,
        goals: impl IntoIterator<Item = (S::Cell, f32)>,
        options: Options<'_, S::Cell>,
    ) -> Result<Self, GridError> {
        let mut field = Self::deferred(grid, goals, options)?;
        // The quicker methods do not count free links or goals' own costs, or say which costs overflowed.
        let Self { profile, goals, limit, .. } = &field;
        if let Some(mover) = profile.simple(grid).filter(|_| *limit == u32::MAX && goals.are_free())
        {
            // Mending adds any goal that has to snap.
            let goals = goals.given().filter(|&goal| profile.can_stop(grid, goal));
            let costs = flood(grid, mover, goals, profile.lightest)?;
            field.repair.labels.append(costs.unwrap_or_default().iter().copied());
        } else if grid.links.cheapest() > 0 && goals.are_free() {
            let mut flow = FlowField::new(grid)?;
            if flow.run(grid, field.goals.given(), options)? == Status::Found {
                field.repair.labels.append((0..grid.lattice.len()).map(|index| {
                    let cost = flow.searched_cost(grid, grid.lattice.cell(index));
                    cost.unwrap_or(Label::UNREACHED.cost())
                }));
            }
        }
        field.mend_all(grid).map(|()| field)
    }

    /// Like [`new`](Self::new), but only checks the arguments and reserves the memory. Finding the
    /// field is left to [`mend`](Self::mend).
    pub fn deferred(
        grid: &Grid<S>,
        goals: impl IntoIterator<Item = (S::Cell, f32)>,
        options: Options<'_, S::Cell>,
    ) -> Result<Self, GridError> {
        check_options(&options)?;
        let mut field = Self {
            weights: options.weights.cloned(),
            size: options.size,
            caution: options.caution,
            overrides: copied(options.overrides)?,
            limit: options.limit()?,
            goals: Goals::new(goals.into_iter(), options.snap)?,
            profile: Profile::default(),
            grid_size: [0; 3],
            staleness: Staleness::Labels,
            edits: Edits::default(),
            repair: Repair::default(),
        };
        field.set_up(grid).map(|()| field)
    }

    /// A clone, or [`OutOfMemory`](GridError::OutOfMemory). The clone copies the agent's overrides
    /// into its profile when it is first used.
    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self {
            weights: self.weights.clone(),
            overrides: copied(&self.overrides)?,
            goals: self.goals.try_clone()?,
            profile: Profile::default(),
            staleness: self.staleness.max(Staleness::Profile),
            edits: self.edits.try_clone()?,
            repair: self.repair.try_clone()?,
            ..*self
        })
    }

    /// Reports that the walls, kinds, danger, heights or thin walls of `area` have changed. For a link, report
    /// each of its two ends.
    pub fn note_edit(&mut self, area: Area<S::Cell>) {
        let cells = self.grid_size.iter().product();
        // Edits that keep interrupting the mending leave outdated entries in the queue.
        let is_worth_mending = self.staleness < Staleness::Labels
            && self.repair.queued() < 4096 + cells / 2
            && self.edits.add(area, cells);
        let staleness = if is_worth_mending { Staleness::Weights } else { Staleness::Labels };
        self.staleness = self.staleness.max(staleness);
        self.repair.raised = 0;
    }

    /// Reports a change that may affect any cell: new climbing limits, a new placement, or another grid.
    pub fn note_everything(&mut self) {
        self.staleness = Staleness::Labels;
    }

    /// Replaces the agent's weights. If they differ, the whole field is out of date.
    pub fn set_weights(&mut self, weights: Option<&Weights>) {
        if self.weights.as_ref() != weights {
            self.weights = weights.cloned();
            self.note_everything();
        }
    }

    /// Whether every cell's cost is exact, so that [`mend`](Self::mend) has nothing to do.
    pub fn is_up_to_date(&self) -> bool {
        self.has_seen_all_edits() && self.repair.queued() == 0
    }

    /// Mends until the field is up to date or `budget` is spent, and returns the units used. A unit
    /// takes about 50 ns. The work on one cell or one goal is never split, and so may go over the budget.
    ///
    /// After an error the field starts afresh at the next call.
    pub fn mend(&mut self, grid: &Grid<S>, budget: u32) -> Result<u32, GridError> {
        self.repair.ticks = 0;
        self.work(grid, u64::from(budget) * TICKS_PER_UNIT)
            .inspect_err(|_| self.note_everything())?;
        Ok(u32::try_from(self.repair.ticks.div_ceil(TICKS_PER_UNIT)).unwrap_or(u32::MAX))
    }

    /// Whether the cost of `cell`, which must be on the grid, is exact without any more mending.
    #[inline]
    pub fn knows(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        if !self.has_seen_all_edits() || self.grid_size != grid.lattice.size() {
            return !grid.can_stand(cell);
        }
        let (label, profile) = (self.label(grid, cell), &self.profile);
        if label.is_reached() {
            return self.repair.is_exact(label);
        }
        !profile.can_be(grid, cell) && !profile.is_only_overridden(grid, cell)
            || self.is_up_to_date()
                && !(self.repair.may_have_overflowed() && profile.can_stop(grid, cell))
    }

    /// Mends until the field [knows](Self::knows) `cell`. That takes the cells that cost no more than
    /// `cell`, which is all of them if `cell` is cut off. After a cost overflow, being unreached does not
    /// prove that a cell is unreachable, and so is an error.
    pub fn mend_for(&mut self, grid: &Grid<S>, cell: S::Cell) -> Result<&Self, GridError> {
        while !self.knows(grid, cell) {
            if self.mend(grid, READ_SLICE)? == 0
                && self.repair.has_overflowed(&AgentOnGrid::new(grid, &self.profile))?
            {
                return Err(GridError::CostOverflow);
            }
        }
        Ok(self)
    }

    /// Mends until the field is up to date.
    pub fn mend_all(&mut self, grid: &Grid<S>) -> Result<(), GridError> {
        while self.mend(grid, u32::MAX)? > 0 {}
        Ok(())
    }

    /// The cost to a goal from a cell that the field [knows](Self::knows), or `None` if there is no way.
    pub fn cost(&self, grid: &Grid<S>, cell: S::Cell) -> Option<f64> {
        let label = self.label(grid, cell);
        label.is_reached().then(|| to_steps(label.cost()))
    }

    /// The cell to go to, by a step or a link, from a cell that the field [knows](Self::knows). The result
    /// is `None` at a goal that no other beats, and where no goal can be reached.
    pub fn next_cell(&self, grid: &Grid<S>, cell: S::Cell) -> Option<S::Cell> {
        let label = self.label(grid, cell);
        if label == Label::GOAL || !label.is_reached() {
            return None;
        }
        let as_goal = self.repair.goal_label(grid.lattice.index(cell) as u32);
        if label == as_goal && self.profile.can_stop(grid, cell) {
            return None;
        }
        let (best, next) = self.best_edge(grid, cell);
        debug_assert!(best == label, "every edit must have been reported");
        Some(grid.lattice.cell(next as usize))
    }

    /// Copies out the costs of a field that is up to date, as [`FlowField::copy_costs`] does.
    pub fn copy_costs(
        &self,
        grid: &Grid<S>,
        area: Area<S::Cell>,
        costs: &mut [f32],
    ) -> Result<(), GridError> {
        debug_assert!(self.is_up_to_date());
        grid.check_area(area, costs.len())?;
        if area == grid.area() && !self.profile.has_extras() {
            for (index, cost) in (0..).zip(costs) {
                let known = self.repair.labels.cost(index);
                *cost = if known == u32::MAX { f32::INFINITY } else { to_steps(known) as f32 };
            }
            return Ok(());
        }
        for (cell, cost) in area.cells().zip(costs) {
            *cost = self.cost(grid, cell).map_or(f32::INFINITY, |cost| cost as f32);
        }
        Ok(())
    }

    /// Whether all the work that is left is in the repair's queue.
    fn has_seen_all_edits(&self) -> bool {
        self.staleness == Staleness::Nothing
            && self.repair.labels.len() == self.grid_size.iter().product()
            && self.goals.are_placed()
            && !self.goals.may_have_moved
            && self.edits.is_empty()
    }

    /// Does the most urgent work that is left, until the count of ticks reaches `until`.
    fn work(&mut self, grid: &Grid<S>, until: u64) -> Result<(), GridError> {
        if self.grid_size != grid.lattice.size() {
            self.note_everything();
        }
        let cells = grid.lattice.len();
        while self.repair.ticks < until && !self.is_up_to_date() {
            if self.staleness > Staleness::Nothing {
                self.set_up(grid)?;
                continue;
            }
            let Self { goals, profile, edits, repair, size, .. } = self;
            let graph = &AgentOnGrid::new(grid, profile);
            if repair.labels.len() < cells {
                let affordable = (until - repair.ticks) * CELLS_PER_TICK;
                let count = affordable.min((cells - repair.labels.len()) as u64);
                repair.labels.reserve(cells)?;
                repair.labels.append(core::iter::repeat_n(Label::UNREACHED.cost(), count as usize));
                repair.ticks += count.div_ceil(CELLS_PER_TICK);
            } else if !goals.are_placed() {
                goals.place_next(grid, profile, graph, repair)?;
            } else if let Some(cell) = edits.next_cell(|edit| affected(grid, *size, edit)) {
                goals.note_change(repair.labels.has(grid.lattice.index(cell) as u32, GOAL));
                examine_with_links(grid, graph, repair, cell)?;
            } else if goals.may_have_moved {
                goals.rewind();
            } else if repair.raised > 128 + cells / 4 {
                // Raising a label and finding it again is three times the work of only finding it.
                self.note_everything();
            } else {
                repair.run(graph, until.min(repair.ticks + 4096))?;
            }
        }
        Ok(())
    }

    /// Sets up whatever is [stale](Staleness).
    fn set_up(&mut self, grid: &Grid<S>) -> Result<(), GridError> {
        let weights = self.weights.as_ref();
        self.repair.ticks += if weights.is_some() { 32 } else { 1 };
        if self.staleness == Staleness::Weights {
            self.profile.set_weights(grid, weights)?;
        } else {
            let (size, overrides, snap) = (self.size, &self.overrides, self.goals.snap());
            let options = Options {
                weights,
                size,
                overrides,
                snap,
                caution: self.caution,
                ..Options::default()
            };
            self.profile.set_agent(grid, &options)?;
            self.profile.set_overrides(grid, &options, None)?;
            self.repair.ticks += TICKS_PER_UNIT * overrides.len() as u64;
        }
        if self.staleness == Staleness::Labels {
            self.goals.given().try_for_each(|goal| grid.lattice.checked_index(goal).map(drop))?;
            self.repair.ticks += self.goals.given().len() as u64 / CELLS_PER_TICK;
            self.repair.reset(grid.lattice.len(), self.limit, lightest(weights))?;
            self.goals.rewind();
            self.edits.clear();
            self.grid_size = grid.lattice.size();
        }
        self.staleness = Staleness::Nothing;
        Ok(())
    }

    /// The label of `cell` as it stands. A cell that an override blocks is never entered, and takes its
    /// label from the best way out.
    #[inline]
    fn label(&self, grid: &Grid<S>, cell: S::Cell) -> Label {
        if !grid.can_stand(cell) {
            return Label::UNREACHED;
        }
        let label = self.repair.labels.get(grid.lattice.index(cell) as u32);
        if label.is_reached() || !self.profile.is_only_overridden(grid, cell) {
            return label;
        }
        self.best_edge(grid, cell).0
    }

    fn best_edge(&self, grid: &Grid<S>, cell: S::Cell) -> (Label, u32) {
        let mut best = BestEdge::NONE;
        AgentOnGrid::new(grid, &self.profile)
            .visit_from(cell, Way::Out, |edge| self.repair.offer(edge, &mut best));
        (best.label, best.next)
    }
}

/// The cells from which an `edit` may have changed a step, for an agent of this `size`.
fn affected<S: Shape>(grid: &Grid<S>, size: u32, edit: Area<S::Cell>) -> Area<S::Cell> {
    let (near, overhang) = (edit.grown(grid.shape.reach(), grid.area()), 1 - size as i32);
    near.including(grid.area().clamp(near.low().shifted([overhang, overhang, 0])))
}

/// Examines a cell near an edit, and the start of each link into it, which the edit may have opened or
/// closed.
fn examine_with_links<S: Shape>(
    grid: &Grid<S>,
    graph: &dyn CellGraph,
    repair: &mut Repair,
    cell: S::Cell,
) -> Result<(), GridError> {
    let mut examine = |cell| repair.examine(graph, grid.lattice.index(cell) as u32, 0);
    let mut result = examine(cell);
    grid.each_link(Everyone, cell, Way::In, |start, _| {
        result = result.and_then(|()| examine(start))
    });
    result
}

/// The least that a step can cost, whichever kinds later edits put on the grid.
fn lightest(weights: Option<&Weights>) -> u32 {
    let passable = |weights: &Weights| {
        weights.table().iter().copied().filter(|&weight| weight != IMPASSABLE).min()
    };
    weights.and_then(passable).unwrap_or(STEP)
}
