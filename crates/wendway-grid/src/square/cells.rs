//! Which cells are open, and which of each one's neighbours are.

use alloc::boxed::Box;

use wendway_core::internal::directions;
use wendway_core::{Cell, Corners, Direction, Moves, Rules};

use crate::GridError;
use crate::memory::filled;
use crate::regions::Adjacency;

#[derive(Clone, Debug)]
pub(super) struct Cells {
    width: u32,
    height: u32,
    /// Multiplying an index by this, over 2⁶⁴, gives its row sooner than dividing would.
    reciprocal: u64,
    open: Box<[u64]>,
    /// Each cell's open neighbours. None lies off the grid, so a search needs no edge tests.
    around: Box<[u8]>,
    /// How a step in each direction changes an index.
    steps: [isize; 8],
    /// The directions that connect regions. Unless it may pass between two walls, a diagonal joins
    /// nothing that straight steps do not.
    connecting: u8,
}

impl Cells {
    pub(super) fn new(
        width: u32,
        height: u32,
        rules: Rules,
        mut is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        let length = width as usize * height as usize;
        let squeezes = rules.moves == Moves::Eight && rules.corners == Corners::Always;
        let mut cells = Self {
            width,
            height,
            reciprocal: u64::MAX / u64::from(width),
            open: filled(0, length.div_ceil(64))?,
            around: filled(0, length)?,
            steps: Direction::ALL.map(|to| (to.offset().0 + to.offset().1 * width as i32) as isize),
            connecting: if squeezes { 0xFF } else { 0x0F },
        };
        for cell in cells.all() {
            if is_open(cell) {
                cells.toggle(cell);
            }
        }
        Ok(cells)
    }

    #[inline]
    pub(super) fn width(&self) -> u32 {
        self.width
    }

    #[inline]
    pub(super) fn height(&self) -> u32 {
        self.height
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.around.len()
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&*self.open) + size_of_val(&*self.around)
    }

    /// Every cell, row by row.
    pub(super) fn all(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = (self.width as i32, self.height as i32);
        (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    #[inline]
    pub(super) fn contains(&self, cell: Cell) -> bool {
        (cell.x as u32) < self.width && (cell.y as u32) < self.height
    }

    /// Meaningless, but harmless, for a cell off the grid.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.y as u32).wrapping_mul(self.width).wrapping_add(cell.x as u32) as usize
    }

    #[inline]
    pub(super) fn cell(&self, index: usize) -> Cell {
        // The reciprocal is rounded down; adding one to the index makes up for it exactly.
        let y = (((index as u32 as u128 + 1) * u128::from(self.reciprocal)) >> 64) as u32;
        Cell::new((index as u32 - y * self.width) as i32, y as i32)
    }

    #[inline]
    pub(super) fn step(&self, direction: Direction) -> isize {
        self.steps[direction as usize]
    }

    #[inline]
    pub(super) fn around(&self, index: usize) -> u8 {
        self.around[index]
    }

    /// Turns a wall into an open cell, or the reverse.
    #[inline]
    pub(super) fn toggle(&mut self, cell: Cell) {
        let index = self.index(cell);
        self.open[index / 64] ^= 1 << (index % 64);
        for direction in Direction::ALL {
            if self.contains(cell.neighbour(direction)) {
                self.around[index.wrapping_add_signed(self.step(direction))] ^=
                    direction.opposite().bit();
            }
        }
    }
}

impl Adjacency for Cells {
    #[inline]
    fn is_open(&self, index: usize) -> bool {
        self.open[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    fn touching(&self, index: usize) -> impl Iterator<Item = usize> {
        directions(self.around(index) & self.connecting)
            .map(move |to| index.wrapping_add_signed(self.step(to)))
    }
}
