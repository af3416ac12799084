//! The geometry of a bit grid. It is not generic, so its code exists once for grids of every size.

use super::{MapError, bit_grid_bytes};
use crate::square::{MoveRules, StepCosts};
use crate::{Cell, Direction, Edges, Rules};

/// Everything about a bit grid except its walls.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // Thumb reaches a byte in one instruction only near the start of a struct.
pub(crate) struct Shape {
    pub rules: Rules,
    pub moves: &'static MoveRules,
    pub costs: StepCosts,
    pub width: u32,
    pub height: u32,
    /// After how many columns, and how many rows, the grid repeats: its width or height along an
    /// axis that wraps, and otherwise [`NO_WRAP`].
    periods: [u32; 2],
    /// 65,536 divided by the width, for finding a cell's row on processors that cannot divide.
    reciprocal: u32,
    /// A hash of the other fields and of the walls, so that a search notices an edit or a different
    /// grid.
    pub fingerprint: u32,
}

const NO_WRAP: u32 = u32::MAX;

/// Spreads a number's bits over the word, one to one, with the constants of MurmurHash3.
const fn scramble(number: u32) -> u32 {
    let bits = number.wrapping_add(0x9E37_79B9);
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85EB_CA6B);
    let bits = (bits ^ bits >> 13).wrapping_mul(0xC2B2_AE35);
    bits ^ bits >> 16
}

impl Shape {
    /// The shape of a grid with no walls, whose bits must fit in `bytes`.
    pub(super) const fn new(
        rules: Rules,
        width: usize,
        height: usize,
        bytes: usize,
    ) -> Result<Self, MapError> {
        if width == 0 || height == 0 || width > 1 << 16 || height > (1 << 16) / width {
            return Err(MapError::BadDimensions);
        }
        if bytes < bit_grid_bytes(width, height) {
            return Err(MapError::Full);
        }
        let (reciprocal, width, height) = (((1 << 16) / width) as u32, width as u32, height as u32);
        let fingerprint = scramble(scramble(scramble(rules.number()) ^ width) ^ height);
        Ok(Self {
            rules,
            moves: MoveRules::of(rules),
            costs: StepCosts::coarse(rules),
            width,
            height,
            periods: [NO_WRAP; 2],
            reciprocal,
            fingerprint,
        })
    }

    pub(super) const fn set_wrapping(&mut self, x: bool, y: bool) {
        self.fingerprint ^= self.wrapping_hash();
        self.periods =
            [if x { self.width } else { NO_WRAP }, if y { self.height } else { NO_WRAP }];
        self.fingerprint ^= self.wrapping_hash();
    }

    const fn wrapping_hash(&self) -> u32 {
        scramble(scramble(self.periods[0]) ^ self.periods[1])
    }

    /// Updates the fingerprint for a cell that has become a wall, or stopped being one.
    pub(super) const fn hash_toggled_cell(&mut self, index: usize) {
        self.fingerprint ^= scramble(index as u32);
    }

    #[inline]
    pub(crate) fn cells(&self) -> usize {
        (self.width * self.height) as usize
    }

    #[inline]
    pub(crate) fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.y as u32).wrapping_mul(self.width).wrapping_add(cell.x as u32) as usize
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let index = u32::from(index as u16);
        // The reciprocal is rounded down, which can leave the row one short.
        let y = (index * self.reciprocal) >> 16;
        let x = index - y * self.width;
        if x < self.width {
            Cell::new(x as i32, y as i32)
        } else {
            Cell::new((x - self.width) as i32, y as i32 + 1)
        }
    }

    #[inline(never)]
    pub(crate) fn is_open(&self, walls: &[u8], cell: Cell) -> bool {
        self.contains(cell) && is_clear(walls, self.index(cell))
    }

    /// The cell one step away. A step over an edge that wraps gives a cell at the opposite edge,
    /// and a step over any other edge gives a cell that is off the grid.
    #[inline]
    pub(crate) fn neighbour(&self, cell: Cell, direction: Direction) -> Cell {
        let next = cell.neighbour(direction);
        if self.contains(next) { next } else { self.wrap(next) }
    }

    #[inline(never)]
    fn wrap(&self, cell: Cell) -> Cell {
        let wrap = |at: i32, period: u32| match at {
            ..0 => period.wrapping_sub(1) as i32,
            _ if at as u32 == period => 0,
            _ => at,
        };
        Cell::new(wrap(cell.x, self.periods[0]), wrap(cell.y, self.periods[1]))
    }

    /// The set of directions in which `cell` has an open neighbour. `cell` must be on the grid.
    #[inline]
    pub(crate) fn open_neighbours(&self, walls: &[u8], cell: Cell) -> u8 {
        debug_assert!(self.contains(cell), "the cell must be on the grid");
        let inner = |at: i32, size: u32| at > 0 && at as u32 + 1 < size;
        let block = (inner(cell.x, self.width) && inner(cell.y, self.height))
            .then(|| read_3x3(walls, self.index(cell), self.width as usize));
        block.flatten().unwrap_or_else(|| self.open_neighbours_at_edge(walls, cell))
    }

    /// The slow form of `open_neighbours`, which reads one neighbour at a time, for the cells that
    /// [`read_3x3`] cannot serve.
    #[inline(never)]
    fn open_neighbours_at_edge(&self, walls: &[u8], cell: Cell) -> u8 {
        (0..8).rfold(0, |open, index| {
            let next = self.neighbour(cell, Direction::from_index(index));
            open << 1 | u8::from(self.contains(next) && is_clear(walls, self.index(next)))
        })
    }

    /// Adds an edge from `cell` for each of a set of moves.
    #[inline]
    pub(crate) fn add_moves(&self, cell: Cell, moves: u8, edges: &mut impl Edges<Cell, u32>) {
        // The smallest processors have no instruction to count trailing zeros, so this loop shifts
        // through every bit.
        let (mut rest, mut index) = (u32::from(moves), 0);
        while rest != 0 {
            let (direction, wanted) = (Direction::from_index(index), rest & 1 != 0);
            (rest, index) = (rest >> 1, index + 1);
            if wanted {
                edges.add_labelled(
                    self.neighbour(cell, direction),
                    self.costs.of(direction),
                    direction.label(),
                );
            }
        }
    }

    /// How many columns and rows apart two cells are. Along an axis that wraps, the shorter way
    /// round counts.
    #[inline]
    pub(crate) fn gap(&self, from: Cell, to: Cell) -> (u32, u32) {
        let short = |gap: u32, period: u32| gap.min(period.wrapping_sub(gap));
        (
            short(from.x.abs_diff(to.x), self.periods[0]),
            short(from.y.abs_diff(to.y), self.periods[1]),
        )
    }

    /// The square of the straight distance, which fits a `u32` for any two cells on the grid.
    #[inline]
    pub(crate) fn squared_distance(&self, from: Cell, to: Cell) -> u32 {
        let (across, down) = self.gap(from, to);
        across.wrapping_mul(across).wrapping_add(down.wrapping_mul(down))
    }
}

#[inline(always)]
fn is_clear(walls: &[u8], index: usize) -> bool {
    walls.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 == 0)
}

/// The set of open directions that one row of a cell's 3×3 block gives. The first index is the row
/// (above, level with or below the cell), and the second is that row's three wall bits.
#[allow(clippy::indexing_slicing)] // At compile time.
static ROWS_AROUND: [[u8; 8]; 3] = {
    let mut table = [[0; 8]; 3];
    let mut entry = 0;
    while entry < 64 {
        let (direction, walls) = (Direction::ALL[entry / 8], entry % 8);
        let (x, y) = direction.offset();
        if walls >> (x + 1) & 1 == 0 {
            table[(y + 1) as usize][walls] |= direction.bit();
        }
        entry += 1;
    }
    table
};

/// The open neighbours of a cell that is not at an edge of the grid, read a row at a time. Each row
/// is read as a pair of bytes, so near the end of `walls` this returns `None`.
#[inline(always)]
fn read_3x3(walls: &[u8], index: usize, width: usize) -> Option<u8> {
    let row = |first: usize, directions: &[u8; 8]| {
        let pair =
            usize::from(*walls.get(first / 8 + 1)?) << 8 | usize::from(*walls.get(first / 8)?);
        directions.get((pair >> (first % 8)) % 8).copied()
    };
    let [above, level, below] = &ROWS_AROUND;
    Some(row(index - 1 - width, above)? | row(index - 1, level)? | row(index - 1 + width, below)?)
}
