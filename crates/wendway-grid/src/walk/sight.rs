//! Line of sight.

use wendway_core::Corners;

use crate::geometry::line::{Crossing, crossings};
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    /// For each kind, whether a cell of the kind blocks sight. With `None`, the cell blocks if it is a
    /// wall.
    blocks: [Option<bool>; 256],
}

impl Default for Sight {
    fn default() -> Self {
        Self::new()
    }
}

impl Sight {
    /// A sight that only walls and thin walls block.
    pub const fn new() -> Self {
        Self { blocks: [None; 256] }
    }

    /// Cells of this kind block even if they are open, like smoke or a forest.
    #[must_use]
    pub const fn blocked_by(mut self, kind: u8) -> Self {
        self.blocks[kind as usize] = Some(true);
        self
    }

    /// Cells of this kind do not block even if they are walls, like a window or a chasm.
    #[must_use]
    pub const fn through(mut self, kind: u8) -> Self {
        self.blocks[kind as usize] = Some(false);
        self
    }
}

impl<S: Shape> Grid<S> {
    /// The first cell that blocks the straight line between two cells' centres, or `None` if each cell
    /// can see the other. A hex grid has no such lines, and gives an error.
    ///
    /// The two ends never block, so a wall can be seen. A line through a corner obeys the grid's corner
    /// rule. For a thin wall, the blocker is the cell behind the thin wall. Heights block nothing.
    pub fn first_blocker(
        &self,
        from: impl Into<S::Cell>,
        to: impl Into<S::Cell>,
        sight: &Sight,
    ) -> Result<Option<S::Cell>, GridError> {
        let (from, to) = (from.into(), to.into());
        let corners = self
            .shape
            .corners()
            .ok_or(GridError::Unsupported("only square and voxel grids have lines of sight"))?;
        self.lattice.checked_index(from)?;
        self.lattice.checked_index(to)?;
        let blocks = |cell| {
            let index = self.lattice.index(cell);
            cell != to
                && sight.blocks[usize::from(self.terrain.get(index))]
                    .unwrap_or(!self.open.get(index))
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
