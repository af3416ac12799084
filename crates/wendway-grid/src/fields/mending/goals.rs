//! Keeping a mending field's goals where they snap to on the grid as it is now.

use alloc::vec::Vec;

use super::graph::CellGraph;
use super::repair::Repair;
use crate::cell::offset;
use crate::geometry::cost::from_steps;
use crate::memory::{collected, copied};
use crate::profile::Profile;
use crate::{Area, Grid, GridCell, GridError, Shape};

/// Goals are placed in two passes, a goal at a time. The first snaps each goal, and unmarks any cell
/// that a goal has left. The second marks the goals' cells, which several goals may share.
#[derive(Clone, Debug, Default)]
pub(super) struct Goals<C> {
    /// Each goal as it was given, the index of the cell that it has snapped to, and its own cost.
    goals: Vec<(C, u32, u32)>,
    snap: f32,
    /// How many goals the two passes have dealt with, between them.
    progress: usize,
    /// Whether the agent could not stop at some goal as given, so that any edit may move that goal.
    any_blocked: bool,
    /// Whether an edit may have moved a goal since the passes were made.
    pub may_have_moved: bool,
}

impl<C: GridCell> Goals<C> {
    pub fn new(goals: impl Iterator<Item = (C, f32)>, snap: f32) -> Result<Self, GridError> {
        let goals = collected(goals.map(|(cell, steps)| (cell, 0, from_steps(steps))))?;
        Ok(Self { goals, snap, ..Self::default() })
    }

    /// Whether no goal has a cost of its own.
    pub fn are_free(&self) -> bool {
        self.goals.iter().all(|goal| goal.2 == 0)
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { goals: copied(&self.goals)?, ..*self })
    }

    pub fn given(&self) -> impl ExactSizeIterator<Item = C> {
        self.goals.iter().map(|goal| goal.0)
    }

    pub fn snap(&self) -> f32 {
        self.snap
    }

    /// Starts the passes from the first goal.
    pub fn rewind(&mut self) {
        (self.progress, self.any_blocked, self.may_have_moved) = (0, false, false);
    }

    pub fn are_placed(&self) -> bool {
        self.progress == 2 * self.goals.len()
    }

    /// Notes that an edit may have changed whether the agent can stop at some cell.
    pub fn note_change(&mut self, is_at_goal: bool) {
        self.may_have_moved |= self.snap > 0.0 && (is_at_goal || self.any_blocked);
    }

    /// Takes the passes one goal further.
    pub fn place_next<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        profile: &Profile,
        graph: &dyn CellGraph,
        repair: &mut Repair,
    ) -> Result<(), GridError> {
        let count = self.goals.len();
        let (is_marking, (given, index, cost)) =
            (self.progress >= count, &mut self.goals[self.progress % count]);
        self.progress += 1;
        repair.ticks += 4;
        let old = *index;
        if !is_marking {
            let cell = profile.snap_cell(grid, *given, self.snap)?;
            *index = grid.lattice.index(cell) as u32;
            if self.snap > 0.0 && (cell != *given || !graph.can_stop(*index)) {
                self.any_blocked = true;
                // Snapping looked about as far as the cell that it found, or else as far as it may.
                let gap = offset(*given, cell).into_iter().fold(0, |most, gap| gap.abs().max(most));
                let radius = if gap > 0 { gap } else { self.snap as i32 }.saturating_add(2);
                let searched = Area::of(*given).grown([radius; 3], grid.area());
                repair.ticks += 2 * searched.cell_count() as u64;
            }
            // The old index may be from a larger grid that this one has replaced.
            if old == *index || old as usize >= repair.labels.len() {
                return Ok(());
            }
        }
        repair.set_goal(graph, old, is_marking.then_some(*cost))
    }
}
