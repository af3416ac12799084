//! Line of sight.

use wendway_core::Corners;

use crate::geometry::line::{Crossing, crossings, hex_line};
use crate::{Grid, GridCell, GridError, Shape};

/// What blocks a line of sight. By default, walls and thin walls do.
///
/// ```
/// use wendway_grid::{Cell, Rules, Sight, SquareGrid};
///
/// const SMOKE: u8 = 1;
/// let mut grid = SquareGrid::new(8, 8, Rules::EIGHT_WAY)?;
/// grid.set_kind((3, 0), SMOKE)?;
/// assert_eq!(grid.first_blocker((0, 0), (7, 0), &Sight::new())?, None);
/// assert_eq!(grid.first_blocker((0, 0), (7, 0), &Sight::new().blocked_by(SMOKE))?, Some(Cell::new(3, 0)));
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Sight {
    /// A bit for each kind whose cells block even if they are open.
    blocked_by: [u64; 4],
    /// A bit for each kind whose cells do not block even if they are walls.
    through: [u64; 4],
}

impl Sight {
    /// A sight that only walls and thin walls block.
    pub const fn new() -> Self {
        Self { blocked_by: [0; 4], through: [0; 4] }
    }

    /// Cells of this kind block even if they are open, like smoke or a forest.
    #[must_use]
    pub const fn blocked_by(mut self, kind: u8) -> Self {
        self.blocked_by[kind as usize / 64] |= 1 << (kind % 64);
        self.through[kind as usize / 64] &= !(1 << (kind % 64));
        self
    }

    /// Cells of this kind do not block even if they are walls, like a window or a chasm.
    #[must_use]
    pub const fn through(mut self, kind: u8) -> Self {
        self.through[kind as usize / 64] |= 1 << (kind % 64);
        self.blocked_by[kind as usize / 64] &= !(1 << (kind % 64));
        self
    }

    /// Whether a cell blocks. One that is off the grid does.
    #[inline]
    #[doc(hidden)]
    pub fn is_blocked_at<S: Shape>(&self, grid: &Grid<S>, cell: S::Cell) -> bool {
        if !grid.lattice.contains(cell) {
            return true;
        }
        let index = grid.lattice.index(cell);
        let kind = grid.terrain.get(index);
        let has = |kinds: &[u64; 4]| kinds[usize::from(kind / 64)] >> (kind % 64) & 1 == 1;
        if grid.open.get(index) { has(&self.blocked_by) } else { !has(&self.through) }
    }
}

impl<S: Shape> Grid<S> {
    /// The first cell that blocks the straight line between two cells' centres, or `None` if each cell
    /// can see the other.
    ///
    /// The two ends never block, so a wall can be seen. A line through a corner obeys the grid's corner
    /// rule. Among hexagons, the line enters the nearest cell at each step's distance, and is blocked by two that
    /// are equally near only if both block. For a thin wall, the blocker is the cell behind the thin wall. Heights block nothing.
    pub fn first_blocker(
        &self,
        from: impl Into<S::Cell>,
        to: impl Into<S::Cell>,
        sight: &Sight,
    ) -> Result<Option<S::Cell>, GridError> {
        let (from, to) = (from.into(), to.into());
        self.lattice.checked_index(from)?;
        self.lattice.checked_index(to)?;
        let blocks = |cell| cell != to && sight.is_blocked_at(self, cell);
        let Some(corners) = self.shape.corners() else {
            let mut steps = hex_line([from, to].map(|cell| self.shape.axes(cell)))
                .map(|pair| pair.map(|axes| self.shape.cell_of_axes(axes)));
            let pair = steps.find(|pair| pair.iter().all(|&cell| blocks(cell)));
            return Ok(pair.into_iter().flatten().find(|&cell| self.lattice.contains(cell)));
        };
        Ok(crossings(from, to).find_map(|crossing| {
            let next = crossing.to();
            let is_blocked = self.has_thin_wall(crossing.from, next) || blocks(next);
            self.corner_blocker(crossing, corners, blocks).or(is_blocked.then_some(next))
        }))
    }

    /// The cell beside a corner that stops a line from passing through the corner, under the rule
    /// `corners`.
    fn corner_blocker(
        &self,
        crossing: Crossing<S::Cell>,
        corners: Corners,
        blocks: impl Fn(S::Cell) -> bool,
    ) -> Option<S::Cell> {
        let mut sides = crossing.sides().map(|step| crossing.from.shifted(step));
        let is_shut = |&side: &S::Cell| {
            corners != Corners::Always && blocks(side)
                || self.has_thin_wall(crossing.from, side)
                || self.has_thin_wall(side, crossing.to())
        };
        if corners == Corners::Never {
            return sides.find(is_shut);
        }
        sides.next().filter(|first| is_shut(first) && sides.all(|side| is_shut(&side)))
    }
}
