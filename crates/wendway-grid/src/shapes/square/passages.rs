//! What may lie between two open square cells: a thin wall, a one-way edge, or a cliff.

use wendway_core::{Cell, Corners, Direction};

use crate::map::mover::Mover;
use crate::map::mover::footprint;
use crate::{Area, GridError, SquareGrid};

/// Which ways the border between two cells can be crossed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Passage {
    /// The border can be crossed both ways.
    #[default]
    Open,
    /// Only from the first cell to the second, like a ledge.
    Forwards,
    /// Only from the second cell to the first.
    Backwards,
    /// A thin wall, which cannot be crossed either way and also blocks sight.
    Wall,
}

impl SquareGrid {
    /// Puts a thin wall or a one-way edge between two cells that share a side. [`Passage::Open`]
    /// removes either.
    pub fn set_passage(
        &mut self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
        passage: Passage,
    ) -> Result<(), GridError> {
        let (from, to) = (from.into(), to.into());
        let direction = self.border(from, to)?;
        if self.passage(from, to) == Ok(passage) {
            return Ok(());
        }
        self.barriers.prepare(self.lattice.len())?;
        self.edit(Area::new(from, to), |grid| {
            for (cell, way, one_way) in [
                (from, direction, Passage::Backwards),
                (to, direction.opposite(), Passage::Forwards),
            ] {
                let index = grid.lattice.index(cell);
                let barred =
                    if passage == Passage::Wall || passage == one_way { way.bit() } else { 0 };
                grid.barriers.set(index, grid.barriers.get(index) & !way.bit() | barred);
            }
        });
        Ok(())
    }

    /// What lies between two cells that share a side.
    pub fn passage(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Passage, GridError> {
        let (from, to) = (from.into(), to.into());
        let direction = self.border(from, to)?;
        Ok(match (self.is_barred(from, direction), self.is_barred(to, direction.opposite())) {
            (false, false) => Passage::Open,
            (false, true) => Passage::Forwards,
            (true, false) => Passage::Backwards,
            (true, true) => Passage::Wall,
        })
    }

    /// The direction from `from` to `to`, which must be on the grid and share a side.
    fn border(&self, from: Cell, to: Cell) -> Result<Direction, GridError> {
        self.lattice.checked_index(from)?;
        self.lattice.checked_index(to)?;
        let direction =
            Direction::ALL[..4].iter().find(|&&direction| from.neighbour(direction) == to);
        direction
            .copied()
            .ok_or(GridError::BadValue("a passage must be between two cells that share a side"))
    }

    #[inline]
    fn is_barred(&self, cell: Cell, direction: Direction) -> bool {
        self.barriers.get(self.lattice.index(cell)) & direction.bit() != 0
    }

    #[inline]
    fn is_climbable(&self, cell: Cell, direction: Direction) -> bool {
        let [from, to] = [cell, cell.neighbour(direction)].map(|cell| self.lattice.index(cell));
        self.heights.allows(direction as usize, from, to)
    }
}

/// Whether a step that the walls allow is also allowed by the barriers and the heights.
///
/// Every cell under a large agent must be able to make the step. A diagonal step is judged by the two
/// pairs of straight steps that go round its corner, and is never allowed if both pairs are barred.
#[inline]
pub(super) fn allows(grid: &SquareGrid, mover: impl Mover, from: Cell, heading: Direction) -> bool {
    let all = |cell: Cell, test: &dyn Fn(Cell) -> bool| {
        if mover.size() == 1 { test(cell) } else { footprint(mover.size(), cell).cells().all(test) }
    };
    let unbarred =
        |cell, way| !grid.barriers.is_used() || all(cell, &|cell| !grid.is_barred(cell, way));
    let climbable =
        |cell, way| !grid.heights.is_used() || all(cell, &|cell| grid.is_climbable(cell, way));
    if !heading.is_diagonal() {
        return unbarred(from, heading) && climbable(from, heading);
    }
    let corners = grid.rules().corners;
    let is_clear = |first: Direction, second: Direction| {
        let side = from.neighbour(first);
        let is_walkable = || {
            grid.is_open(side)
                && mover.fits(grid, side)
                && climbable(from, first)
                && climbable(side, second)
        };
        unbarred(from, first)
            && unbarred(side, second)
            && (corners == Corners::Always || is_walkable())
    };
    let [left, right] = [heading as u8 % 4, (heading as u8 + 1) % 4].map(Direction::from_index);
    climbable(from, heading)
        && if corners == Corners::Never {
            is_clear(left, right) && is_clear(right, left)
        } else {
            is_clear(left, right) || is_clear(right, left)
        }
}

/// Whether no thin wall or cliff runs through `area`. One-way edges do not count, since a large agent
/// must straddle one to cross it.
pub(super) fn is_unbroken(grid: &SquareGrid, area: Area) -> bool {
    area.cells().all(|cell| {
        [Direction::East, Direction::South].into_iter().all(|way| {
            let next = cell.neighbour(way);
            !area.contains(next)
                || !grid.has_thin_wall(cell, next)
                    && (!grid.heights.is_used() || grid.is_climbable(cell, way))
        })
    })
}
