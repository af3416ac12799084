//! Who moves: a query's options, and the agent that they describe.

pub(crate) mod movers;
pub(crate) mod options;
pub(crate) mod overrides;
mod queries;

use alloc::vec::Vec;
use core::cell::Cell as Shared;

use wendway_core::Point;

use self::movers::{Body, Weighted};
use crate::error::{require, support};
use crate::geometry::cost::{IMPASSABLE, from_steps};
use crate::map::danger::MOST_DANGER;
use crate::map::mover::{Mover, footprint};
use crate::memory::reserve;
use crate::profile::overrides::{Effect, Overrides};
use crate::{Grid, GridError, Options, STEP, Shape};

/// The side of the largest agent. It bounds the work of one expansion.
pub const MAX_AGENT_SIZE: u32 = 256;

/// A query's agent, copied out of the query's options so that the search can outlive them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    /// The cost of a straight step into each kind of cell. Empty if every kind on the grid weighs 1.
    weights: Vec<u32>,
    /// The least weight of any passable kind on the grid.
    pub lightest: u32,
    has_impassable: bool,
    size: i32,
    /// The radius, in world units, that smoothed lines leave room for.
    pub radius: f32,
    overrides: Overrides,
    caution: f32,
    /// Whether the agent has caution, and some cell of the grid has danger.
    heeds_danger: bool,
}

impl Profile {
    /// The agent of `options`, with all its overrides.
    pub fn of<S: Shape>(grid: &Grid<S>, options: &Options<'_, S::Cell>) -> Result<Self, GridError> {
        let mut profile = Self::default();
        profile.set_agent(grid, options)?;
        profile.set_overrides(grid, options, None).map(|()| profile)
    }

    /// The memory that the weights take.
    pub fn memory_bytes(&self) -> usize {
        wendway_graph::internal::bytes_of(&self.weights)
    }

    /// Checks and copies the agent's weights and size, and drops the last query's overrides.
    #[inline]
    pub fn set_agent<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        options: &Options<'_, S::Cell>,
    ) -> Result<(), GridError> {
        require(
            (1..=MAX_AGENT_SIZE).contains(&options.size),
            "an agent's size must be from 1 to 256 cells",
        )?;
        support(
            S::SQUARE || options.size == 1,
            "only square grids have agents larger than one cell",
        )?;
        require(options.snap >= 0.0, "the snapping distance must not be negative or NaN")?;
        require((0.0..=1e6).contains(&options.caution), "the caution must be from 0 to a million")?;
        (self.size, self.radius, self.caution) =
            (options.size as i32, options.radius, options.caution);
        self.overrides.clear();
        self.set_weights(grid, options.weights)
    }

    /// Copies the agent's weights, which hold only until another kind of cell, or danger, is put on the grid.
    #[inline]
    pub fn set_weights<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        weights: Option<&crate::Weights>,
    ) -> Result<(), GridError> {
        (self.lightest, self.has_impassable) = (STEP, false);
        self.heeds_danger = self.caution > 0.0 && grid.has_danger();
        self.weights.clear();
        let Some(weights) = weights.map(crate::Weights::table) else { return Ok(()) };
        let present = || grid.terrain.present().map(|kind| weights[kind]);
        if present().any(|weight| weight != STEP) {
            self.lightest = present().filter(|&weight| weight != IMPASSABLE).min().unwrap_or(STEP);
            self.has_impassable = present().any(|weight| weight == IMPASSABLE);
            reserve(&mut self.weights, weights.len())?;
            self.weights.extend_from_slice(weights);
        }
        Ok(())
    }

    /// Checks and copies the overrides, except those under an agent that stands at `start`.
    #[inline]
    pub fn set_overrides<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        options: &Options<'_, S::Cell>,
        start: Option<S::Cell>,
    ) -> Result<(), GridError> {
        if options.overrides.is_empty() {
            return Ok(());
        }
        let spared = start.map(|start| footprint(self.size, start));
        self.overrides.set(&grid.lattice, options.overrides, spared)
    }

    /// Finds the query's start, and copies the overrides except those under the agent there. `locate`
    /// finds the start for a profile and a snapping distance.
    #[inline]
    pub fn set_start<S: Shape>(
        &mut self,
        grid: &Grid<S>,
        options: &Options<'_, S::Cell>,
        locate: impl Fn(&Self, f32) -> Result<S::Cell, GridError>,
    ) -> Result<S::Cell, GridError> {
        let given = locate(self, 0.0);
        self.set_overrides(grid, options, given.ok())?;
        if options.snap == 0.0 || given.is_ok_and(|cell| self.can_be(grid, cell)) {
            return given;
        }
        let start = locate(self, options.snap)?;
        self.overrides.clear();
        self.set_overrides(grid, options, Some(start)).map(|()| start)
    }

    /// The agent as the faster [`Weighted`] mover, if it covers one cell, has no [extras](Self::has_extras),
    /// and is on a plain grid.
    #[inline]
    pub fn simple<S: Shape>(&self, grid: &Grid<S>) -> Option<Weighted<'_>> {
        (grid.is_plain() && self.size == 1 && !self.has_extras()).then(|| self.weighted())
    }

    /// Whether overrides or danger set some cells apart from the others of their kind.
    #[inline]
    pub fn has_extras(&self) -> bool {
        !self.overrides.is_empty() || self.heeds_danger
    }

    /// Whether the query has changed any cells for itself.
    pub fn has_overrides(&self) -> bool {
        !self.overrides.is_empty()
    }

    /// Whether weights or overrides may keep the agent out of some open cell.
    pub fn is_barred_anywhere(&self) -> bool {
        self.has_impassable || !self.overrides.is_empty()
    }

    /// Whether every kind on the grid weighs 1.
    #[inline]
    pub fn is_unweighted(&self) -> bool {
        self.weights.is_empty()
    }

    /// Whether every step costs just its length, and only walls stop one.
    #[inline]
    pub fn is_uniform<S: Shape>(&self, grid: &Grid<S>) -> bool {
        self.weights.is_empty() && self.simple(grid).is_some()
    }

    /// The grid on which every step of this agent costs just its length, and only walls stop one, if there is
    /// such a grid.
    #[inline]
    pub fn uniform_grid<'a, S: Shape>(
        &self,
        grid: &'a Grid<S>,
    ) -> Result<Option<&'a Grid<S>>, GridError> {
        Ok(grid.seen_by(self.size)?.filter(|_| self.is_unweighted() && !self.has_extras()))
    }

    /// The cost of a straight step into a cell of `kind`, which must be a kind that the grid has.
    #[inline]
    pub fn weight_of(&self, kind: u8) -> u32 {
        self.weights.get(usize::from(kind)).copied().unwrap_or(STEP)
    }

    /// Whether the agent can be at `cell`, which may be a wall or off the grid.
    #[inline]
    pub fn can_be<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        grid.can_stand(cell) && (!self.is_restricted() || self.fits(grid, cell))
    }

    /// Whether a path may end at `cell`, which may be a wall or off the grid.
    #[inline]
    pub fn can_stop<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        self.can_be(grid, cell) && self.may_stop(grid, cell)
    }

    /// Whether the overrides let a path end at `cell`. The caller must know that the agent can be
    /// there.
    #[inline]
    pub fn may_stop<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        !self.effect(grid, cell).no_stop
    }

    /// The cell nearest to `cell`, within `distance` cells, where a path may end, or else `cell`
    /// itself. A `cell` off the grid is an error.
    #[inline]
    pub fn snap_cell<S: Shape>(
        &self,
        grid: &Grid<S>,
        cell: S::Cell,
        distance: f32,
    ) -> Result<S::Cell, GridError> {
        self.snap_cell_counting(grid, cell, distance, &Shared::new(0))
    }

    /// Like [`snap_cell`](Self::snap_cell), and adds the number of cells tested to `tests`.
    #[inline]
    pub fn snap_cell_counting<S: Shape>(
        &self,
        grid: &Grid<S>,
        cell: S::Cell,
        distance: f32,
        tests: &Shared<u64>,
    ) -> Result<S::Cell, GridError> {
        grid.lattice.checked_index(cell)?;
        Ok(if distance > 0.0 {
            grid.snap_cell(cell, distance, |cell| self.test_stop(grid, cell, tests))
        } else {
            cell
        })
    }

    /// Like [`snap_cell_counting`](Self::snap_cell_counting), from a position and in world units.
    pub fn snap_position<S: Shape>(
        &self,
        grid: &Grid<S>,
        position: Point,
        distance: f32,
        tests: &Shared<u64>,
    ) -> Result<S::Cell, GridError> {
        grid.snap_position(self, position, distance, |cell| self.test_stop(grid, cell, tests))
    }

    /// [`can_stop`](Self::can_stop), which also adds to `tests`, by more for a large agent.
    #[inline]
    pub fn test_stop<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell, tests: &Shared<u64>) -> bool {
        let effort = if grid.is_open(cell) { self.effort(grid) } else { 1 };
        tests.update(|tests| tests + u64::from(effort));
        self.can_stop(grid, cell)
    }

    /// Whether an override is all that keeps an agent of one cell out of `cell`.
    pub fn is_only_overridden<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        self.size == 1
            && self.effect(grid, cell).blocked
            && grid.can_stand(cell)
            && self.weighted().fits(grid, cell)
    }

    #[inline]
    fn weighted(&self) -> Weighted<'_> {
        Weighted { weights: &self.weights, restricted: self.has_impassable }
    }

    /// The agent's size and weights, without the query's overrides.
    #[inline]
    pub fn body(&self) -> Body<'_> {
        Body { size: self.size, terrain: self.weighted() }
    }

    /// The combined effect of the overrides under the agent at `cell`: the worst of each kind of
    /// effect.
    #[inline]
    fn effect<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> Effect {
        if self.overrides.is_empty() {
            return Effect::default();
        }
        let effects = footprint(self.size, cell)
            .cells()
            .map(|cell| self.overrides.get(grid.lattice.index(cell)));
        effects.fold(Effect::default(), Effect::worst)
    }
}

impl Mover for &Profile {
    const PLAIN: bool = false;

    #[inline]
    fn is_restricted(self) -> bool {
        self.has_impassable || self.size > 1 || !self.overrides.is_empty()
    }

    #[inline]
    fn fits<S: Shape>(self, grid: &Grid<S>, cell: S::Cell) -> bool {
        self.weighted().has_room(grid, cell, self.size) && !self.effect(grid, cell).blocked
    }

    #[inline]
    fn weight<S: Shape>(self, grid: &Grid<S>, cell: S::Cell) -> u32 {
        let weight = |cell| self.weighted().weight(grid, cell);
        if self.size == 1 || self.weights.is_empty() {
            return weight(cell);
        }
        footprint(self.size, cell).cells().map(weight).fold(0, u32::max)
    }

    #[inline]
    fn surcharge<S: Shape>(self, grid: &Grid<S>, cell: S::Cell) -> u32 {
        let surcharge = self.effect(grid, cell).surcharge;
        if !self.heeds_danger {
            return surcharge;
        }
        // Floats that are not negative sort as their bits do.
        let danger = |cell| grid.danger.get(grid.lattice.index(cell));
        let worst = footprint(self.size, cell).cells().map(danger).fold(0, u32::max);
        surcharge
            .saturating_add(from_steps((f32::from_bits(worst) * self.caution).min(MOST_DANGER)))
    }

    #[inline]
    fn size(self) -> i32 {
        self.size
    }

    /// Walls are read a row at a time, but all else under a large agent is read cell by cell.
    #[inline]
    fn effort<S: Shape>(self, grid: &Grid<S>) -> u32 {
        if self.size == 1 {
            return 1;
        }
        let per_cell = u32::from(!self.weights.is_empty())
            + u32::from(self.has_impassable)
            + 3 * u32::from(self.has_extras())
            + 6 * u32::from(grid.heights.is_used() || grid.barriers.is_used());
        let size = self.size as u32;
        1 + size / 8 + size * size * per_cell / 8
    }
}
