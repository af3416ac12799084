//! Steps on top of solid cells.

use wendway_core::internal::StepCosts;
use wendway_core::{Direction, Moves, Rules, math};

use crate::error::require;
use crate::geometry::cost::SQRT_2_STEPS;
use crate::map::mover::Mover;
use crate::map::topology::{Visit, Way};
use crate::{Cell3, GridCell, GridError, STEP, VoxelGrid};

/// How a walker moves among voxels. A walker's cell is the one that holds its feet, and has a solid
/// cell below. Above the grid is open sky, and below the grid there is no floor.
///
/// A step goes to the next column and may rise or fall, at the cost of the straight line between the
/// two cells. Both columns must be open up to the walker's head at the higher end. For a diagonal step,
/// so must the two columns beside the step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Walking {
    /// Whether a step may go to four neighbouring columns or to eight. The default is eight.
    pub moves: Moves,
    /// How many cells tall the walker is, at least 1. The default is 2.
    pub headroom: u8,
    /// The most cells that a step may rise. The default is 1.
    pub step_up: u8,
    /// The most cells that a step may fall. The default is 3.
    pub drop: u8,
}

impl Default for Walking {
    fn default() -> Self {
        Self::new(2, 1, 3)
    }
}

impl Walking {
    /// An eight-way walker with these limits.
    pub const fn new(headroom: u8, step_up: u8, drop: u8) -> Self {
        Self { moves: Moves::Eight, headroom, step_up, drop }
    }

    /// This walker with other [`moves`](Self::moves).
    #[must_use]
    pub const fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    pub(super) fn check(self) -> Result<(), GridError> {
        require(self.headroom > 0, "a walker's headroom must be at least 1 cell")
    }

    pub(super) fn number(self) -> u64 {
        u32::from_le_bytes([self.moves as u8, self.headroom, self.step_up, self.drop]).into()
    }

    /// The greatest vertical distance from a cell to another cell whose steps depend on the first.
    pub(super) fn reach(self) -> i32 {
        i32::from(self.headroom) + i32::from(self.step_up.max(self.drop))
    }

    /// A lower bound on the length of a path across two horizontal gaps and a vertical one.
    #[inline]
    pub(super) fn length(self, [across, along, up]: [u32; 3]) -> f64 {
        let rules = if self.moves == Moves::Four { Rules::FOUR_WAY } else { Rules::EIGHT_WAY };
        let run = f64::from(StepCosts::new(rules, STEP, SQRT_2_STEPS).distance(across, along));
        let rise = f64::from(up) * f64::from(STEP);
        math::sqrt(run * run + rise * rise)
    }

    /// Whether an open cell has a floor and enough headroom.
    #[inline]
    pub(super) fn supports(self, grid: &VoxelGrid, cell: Cell3) -> bool {
        let column = Column { grid, foot: cell };
        column.is_solid(-1) && column.is_clear(1, self.headroom.into())
    }

    #[inline]
    pub(super) fn steps(
        self,
        grid: &VoxelGrid,
        mover: impl Mover,
        cell: Cell3,
        way: Way,
        visit: &mut impl Visit<Cell3>,
    ) {
        let (up, down) =
            if way == Way::Out { (self.step_up, self.drop) } else { (self.drop, self.step_up) };
        let (here, tall) = (Column { grid, foot: cell }, i32::from(self.headroom));
        // A ceiling may stop the walker from rising by its full limit.
        let highest =
            (0..i32::from(up)).take_while(|&rise| !here.is_solid(tall + rise)).count() as i32;
        let ways = if self.moves == Moves::Four { 4 } else { 8 };
        for direction in Direction::ALL[..ways].iter().rev() {
            let (x, y) = direction.offset();
            let there = here.beside(x, y);
            if !grid.lattice.contains(there.foot) {
                continue;
            }
            let fall = (0..=i32::from(down)).find(|&fall| there.is_solid(-fall - 1));
            for rise in fall.map(|fall| -fall).into_iter().chain(1..=highest) {
                let (level, other) = (rise.max(0), there.at(rise));
                let is_free = |side: Column<'_>| {
                    side.is_clear(level, level + tall) && mover.fits(grid, side.at(level))
                };
                if there.is_solid(rise - 1)
                    && grid.lattice.contains(other)
                    && there.is_clear(level, level + tall)
                    && mover.fits(grid, other)
                    && (!direction.is_diagonal()
                        || is_free(here.beside(x, 0)) && is_free(here.beside(0, y)))
                {
                    visit.step(
                        other,
                        math::ceil(self.length([x, y, rise].map(i32::unsigned_abs))) as u32,
                    );
                }
            }
        }
    }
}

/// The vertical column of cells through `foot`. A `rise` counts cells upwards from `foot`.
#[derive(Clone, Copy)]
struct Column<'a> {
    grid: &'a VoxelGrid,
    foot: Cell3,
}

impl Column<'_> {
    #[inline]
    fn beside(self, x: i32, y: i32) -> Self {
        Self { foot: self.foot.shifted(self.grid.shape.up_last([x, y, 0])), ..self }
    }

    #[inline]
    fn at(self, rise: i32) -> Cell3 {
        self.foot.shifted(self.grid.shape.up_last([0, 0, rise]))
    }

    #[inline]
    fn is_solid(self, rise: i32) -> bool {
        let (lattice, cell) = (&self.grid.lattice, self.at(rise));
        lattice.contains(cell) && !self.grid.open.get(lattice.index(cell))
    }

    /// Whether nothing is solid from `low` up to just below `high`.
    #[inline]
    fn is_clear(self, low: i32, high: i32) -> bool {
        !(low..high).any(|rise| self.is_solid(rise))
    }
}
