//! A square grid at one bit per cell.

use super::{MapError, Shape};

use crate::{Cell, Direction, Edges, FixedCapacity, Graph, Rules};

/// The bytes that a [`BitGrid`] of this size needs.
pub const fn bit_grid_bytes(width: usize, height: usize) -> usize {
    width.saturating_mul(height).div_ceil(8)
}

/// A square grid of up to 65,536 cells at one bit each, in an array or a slice of bytes.
///
/// ```
/// use wendway_core::{BitGrid, Rules, bit_grid_bytes};
///
/// let mut grid = BitGrid::new(28, 31, Rules::FOUR_WAY, [0; bit_grid_bytes(28, 31)])?
///     .with_wrapping(true, false);
/// grid.set_open((3, 4), false)?;
/// # Ok::<(), wendway_core::MapError>(())
/// ```
///
/// [`level!`](crate::level) builds one from text at compile time. Search it with a
/// [`CompactSearch`](crate::CompactSearch), or as a [`Graph`] with any [`Search`](crate::Search).
/// Where a diagonal costs √2 its costs are 12 and 17; otherwise every step costs 1.
#[derive(Clone, Copy, Debug)]
pub struct BitGrid<Bits: ?Sized> {
    shape: Shape,
    walls: Bits,
}

impl<Bits> BitGrid<Bits> {
    pub(super) const fn from_parts(shape: Shape, walls: Bits) -> Self {
        Self { shape, walls }
    }

    /// This grid with its left and right edges joined if `x` is set, and its top and bottom if `y`.
    #[must_use]
    pub const fn with_wrapping(mut self, x: bool, y: bool) -> Self {
        self.shape.set_wrapping(x, y);
        self
    }
}

impl<Bits: AsRef<[u8]>> BitGrid<Bits> {
    /// A grid over `walls`, in which cell (x, y) is a wall if bit `y * width + x` is set, counting
    /// from the low bit of the first byte. So zeroed bytes are an open field.
    pub fn new(width: usize, height: usize, rules: Rules, walls: Bits) -> Result<Self, MapError> {
        let mut grid =
            Self { shape: Shape::new(rules, width, height, walls.as_ref().len())?, walls };
        for index in 0..width * height {
            if !grid.is_open(grid.node(index)) {
                grid.shape.hash_toggled_cell(index);
            }
        }
        Ok(grid)
    }
}

impl<Bits: ?Sized> BitGrid<Bits> {
    /// The number of columns.
    pub const fn width(&self) -> usize {
        self.shape.width as usize
    }

    /// The number of rows.
    pub const fn height(&self) -> usize {
        self.shape.height as usize
    }

    /// The grid's movement rules.
    pub const fn rules(&self) -> Rules {
        self.shape.rules
    }

    /// What a straight step costs: 12 where a diagonal costs √2 (which is then 17), otherwise 1.
    pub const fn step_cost(&self) -> u32 {
        self.shape.costs.straight
    }
}

impl<Bits: AsRef<[u8]> + ?Sized> BitGrid<Bits> {
    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        self.shape.is_open(self.walls.as_ref(), cell.into())
    }

    /// Opens a cell or makes it a wall. A search under way then reports that the map has changed.
    ///
    /// A search notices edits by a 32-bit hash of the walls. One or two edits always change the
    /// hash, but more than two between a search's steps can cancel out, about once in four billion
    /// times.
    pub fn set_open(&mut self, cell: impl Into<Cell>, open: bool) -> Result<(), MapError>
    where
        Bits: AsMut<[u8]>,
    {
        let cell = cell.into();
        if !self.contains(cell) {
            return Err(MapError::OffMap);
        }
        if self.is_open(cell) != open {
            let index = self.index(cell);
            *self.walls.as_mut().get_mut(index / 8).ok_or(MapError::OffMap)? ^= 1 << (index % 8);
            self.shape.hash_toggled_cell(index);
        }
        Ok(())
    }

    /// The cell that a step from `cell` in `direction` enters, if the rules allow the step. On a
    /// grid that wraps, that cell may be at the opposite edge.
    pub fn step(&self, cell: impl Into<Cell>, direction: Direction) -> Option<Cell> {
        let cell = cell.into();
        (self.legal_moves(cell) & direction.bit() != 0)
            .then(|| self.shape.neighbour(cell, direction))
    }

    #[inline]
    pub(crate) fn view(&self) -> BitGridView<'_> {
        BitGridView { shape: &self.shape, walls: self.walls.as_ref() }
    }

    fn legal_moves(&self, cell: Cell) -> u8 {
        if self.is_open(cell) {
            self.shape.moves.legal(self.shape.open_neighbours(self.walls.as_ref(), cell))
        } else {
            0
        }
    }
}

/// A borrowed bit grid whose type does not depend on its storage, so that code which takes it is
/// compiled once for grids of every size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BitGridView<'a> {
    pub shape: &'a Shape,
    pub walls: &'a [u8],
}

impl<Bits: AsRef<[u8]> + ?Sized> Graph for BitGrid<Bits> {
    type Node = Cell;
    type Cost = u32;

    fn successors(&self, cell: Cell, edges: &mut impl Edges<Cell, u32>) {
        self.shape.add_moves(cell, self.legal_moves(cell), edges);
    }

    #[inline]
    fn estimate(&self, from: Cell, to: Cell) -> u32 {
        let (across, down) = self.shape.gap(from, to);
        self.shape.costs.distance(across, down)
    }

    #[inline]
    fn remoteness(&self, from: Cell, to: Cell) -> Option<u64> {
        Some(self.shape.squared_distance(from, to).into())
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.shape.contains(cell)
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.shape.fingerprint.into()
    }
}

impl<Bits: AsRef<[u8]> + ?Sized> FixedCapacity for BitGrid<Bits> {
    #[inline]
    fn capacity(&self) -> usize {
        self.shape.cells()
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        self.shape.index(cell)
    }

    #[inline]
    fn node(&self, index: usize) -> Cell {
        self.shape.cell(index)
    }
}
