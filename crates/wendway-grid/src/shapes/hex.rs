//! Hexagonal cells.

use wendway_core::{Cell, Edges, math};

use super::text::parse_rows;
use crate::geometry::lattice::Lattice;
use crate::geometry::shape::{Geometry, bits};
use crate::map::mover::Mover;
use crate::map::topology::LINK;
use crate::map::topology::{Topology, Visit, Way};
use crate::vector::zip;
use crate::{Grid, GridCell, GridError, STEP, Shape};

/// The shape of a [hex grid](HexGrid): which way its hexes point, and which of its lines are staggered.
///
/// Cells are named by column and row, which are known as offset coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hex {
    /// Pointy tops. Odd rows lie half a cell further along x.
    PointyOdd,
    /// Pointy tops. Even rows lie half a cell further along x.
    PointyEven,
    /// Flat tops. Odd columns lie half a cell further along y.
    FlatOdd,
    /// Flat tops. Even columns lie half a cell further along y.
    FlatEven,
}

/// A hex in axial coordinates, in which a step has the same offset everywhere. Cell (0, 0) is
/// (0, 0); `q` grows with the column and `r` with the row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Axial {
    pub q: i32,
    pub r: i32,
}

impl Axial {
    /// The hex with these coordinates.
    pub const fn new(q: i32, r: i32) -> Self {
        Self { q, r }
    }
}

/// A rectangle of hexagonal cells. Each has six neighbours, one step away.
///
/// ```
/// use wendway_grid::{Axial, Hex, HexGrid};
///
/// let grid = HexGrid::from_rows(&["..#.", ".#..", "...."], Hex::PointyOdd)?;
/// let goal = grid.layout().to_cell(Axial::new(3, 0));
/// assert_eq!(grid.find_path((0, 0), goal)?.map(|path| path.cost()), Some(5.0));
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
pub type HexGrid = Grid<Hex>;

impl HexGrid {
    /// A grid with every cell open.
    pub fn new(width: usize, height: usize, layout: Hex) -> Result<Self, GridError> {
        Self::from_fn(width, height, layout, |_| true)
    }

    /// A grid whose open cells are those that `is_open` accepts. Each cell is asked about once, row by
    /// row.
    pub fn from_fn(
        width: usize,
        height: usize,
        layout: Hex,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        Self::build(layout, Lattice::new([width, height, 1])?, is_open)
    }

    /// A grid drawn as text, with `.` for an open cell and `#` for a wall, and no stagger.
    pub fn from_rows(rows: &[&str], layout: Hex) -> Result<Self, GridError> {
        let (width, is_open) = parse_rows(rows)?;
        Self::from_fn(width, rows.len(), layout, is_open)
    }

    /// Which way the hexes point, and which lines are staggered.
    pub fn layout(&self) -> Hex {
        self.shape
    }
}

/// The distance between adjacent lines of hexes, where neighbours' centres are 1 apart: √3 / 2. A
/// *line* is a row of pointy hexes, or a column of flat ones.
const LINE_SPACING: f64 = 0.866_025_403_784_438_6;
/// The distance from a hex's centre to a corner, in units of [`LINE_SPACING`].
const CENTRE_TO_CORNER: f64 = 2.0 / 3.0;

/// The offsets of the six neighbours, clockwise. The first index is whether the tops are flat, and the
/// second is whether the cell's line is staggered.
const NEIGHBOURS: [[[[i32; 3]; 6]; 2]; 2] = {
    let (mut table, mut entry) = ([[[[0; 3]; 6]; 2]; 2], 0);
    while entry < 24 {
        let (flat, staggered, direction) = (entry / 12, entry / 6 % 2, entry % 6);
        let (along, across) = [(1, 0), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)][direction];
        let offset = &mut table[flat][staggered][direction];
        (offset[flat], offset[1 - flat]) = (along + staggered as i32 * across * across, across);
        entry += 1;
    }
    table
};

impl Hex {
    /// A cell's axial coordinates.
    #[inline(always)]
    pub fn to_axial(self, cell: impl Into<Cell>) -> Axial {
        let cell = cell.into();
        let [along, line] = self.swap_if_flat([cell.x, cell.y]);
        let [q, r] = self.swap_if_flat([along.wrapping_sub(self.skew(line)), line]);
        Axial { q, r }
    }

    /// The cell at these axial coordinates.
    pub fn to_cell(self, Axial { q, r }: Axial) -> Cell {
        let [along, line] = self.swap_if_flat([q, r]);
        self.swap_if_flat([along.wrapping_add(self.skew(line)), line]).into()
    }

    #[inline(always)]
    fn is_flat(self) -> bool {
        matches!(self, Self::FlatOdd | Self::FlatEven)
    }

    #[inline(always)]
    fn is_staggered(self, line: i32) -> bool {
        (line & 1 == 0) == matches!(self, Self::PointyEven | Self::FlatEven)
    }

    /// Converts `[x, y]` to `[place along a line, number of the line]`, or back again.
    #[inline(always)]
    fn swap_if_flat<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_flat() { [y, x] } else { [x, y] }
    }

    /// The offset coordinate minus the axial coordinate, for a place along this line.
    #[inline(always)]
    fn skew(self, line: i32) -> i32 {
        line.wrapping_add(i32::from(self.is_staggered(0))) >> 1
    }

    /// How far this line is shifted along its own length, in cells.
    fn stagger(self, line: i32) -> f64 {
        if self.is_staggered(line) { 0.5 } else { 0.0 }
    }
}

impl Shape for Hex {
    type Cell = Cell;
}

impl Geometry<Cell> for Hex {
    type Mask = u8;

    fn number(&self) -> u64 {
        1 << 62 | *self as u64
    }

    #[inline(always)]
    fn neighbours(&self, cell: Cell) -> &[[i32; 3]] {
        let [_, line] = self.swap_if_flat([cell.x, cell.y]);
        &NEIGHBOURS[usize::from(self.is_flat())][usize::from(self.is_staggered(line))]
    }

    #[inline(always)]
    fn axes(&self, cell: Cell) -> [i32; 3] {
        let Axial { q, r } = self.to_axial(cell);
        [q, r, q.wrapping_add(r)]
    }

    #[inline(always)]
    fn cell_of_axes(&self, [q, r, _]: [i32; 3]) -> Cell {
        self.to_cell(Axial { q, r })
    }

    #[inline(always)]
    fn distance(&self, [q, r, s]: [u32; 3]) -> u32 {
        q.max(r).max(s).wrapping_mul(STEP)
    }

    #[inline(always)]
    fn separation(&self, a: Cell, b: Cell) -> u64 {
        let [q, r, s] = zip(self.axes(a), self.axes(b), |a, b| u64::from(a.abs_diff(b)).pow(2));
        q.wrapping_add(r).wrapping_add(s) / 2
    }

    fn spacing(&self) -> [f64; 3] {
        let [x, y] = self.swap_if_flat([1.0, LINE_SPACING]);
        [x, y, 1.0]
    }

    fn borders(&self) -> &'static [[f64; 3]] {
        if self.is_flat() {
            &[[0.0, 1.0, 0.0], [LINE_SPACING, 0.5, 0.0], [LINE_SPACING, -0.5, 0.0]]
        } else {
            &[[1.0, 0.0, 0.0], [0.5, LINE_SPACING, 0.0], [-0.5, LINE_SPACING, 0.0]]
        }
    }

    fn centre(&self, cell: Cell) -> [f64; 3] {
        let [along, line] = self.swap_if_flat([cell.x, cell.y]);
        let [x, y] = self.swap_if_flat([
            f64::from(along) + 0.5 + self.stagger(line),
            f64::from(line) + CENTRE_TO_CORNER,
        ]);
        [x, y, 0.0]
    }

    /// Finds the nearest hex in the line on each side of the point, and takes the nearer of the two.
    fn locate(&self, [x, y, _]: [f64; 3]) -> Cell {
        let [along, across] = self.swap_if_flat([x, y]);
        let before = math::floor(across - CENTRE_TO_CORNER) as i32;
        let [low, high] = [before, before.saturating_add(1)].map(|line| {
            let place = math::floor(along - self.stagger(line));
            let (aside, ahead) = (
                along - self.stagger(line) - place - 0.5,
                (across - f64::from(line) - CENTRE_TO_CORNER) * LINE_SPACING,
            );
            (aside * aside + ahead * ahead, [place as i32, line])
        });
        self.swap_if_flat(if low.0 < high.0 { low.1 } else { high.1 }).into()
    }
}

impl Topology<Cell> for Hex {
    #[inline(always)]
    fn steps<M: Mover>(grid: &HexGrid, mover: M, cell: Cell, _: Way, visit: &mut impl Visit<Cell>) {
        let neighbours = grid.shape.neighbours(cell);
        for direction in bits(grid.passable_around(mover, cell)) {
            let other = cell.shifted(neighbours[direction]);
            if M::PLAIN || !grid.heights.is_used() {
                visit.step(other, STEP);
            } else if grid.heights.allows(
                direction,
                grid.lattice.index(cell),
                grid.lattice.index(other),
            ) {
                visit.step(other, grid.along_slope(mover, [cell, other], direction, STEP));
            }
        }
    }

    /// Every F is a whole number of steps, so one bucket for each step orders the open list exactly.
    fn buckets_per_step(&self) -> u32 {
        1
    }

    #[inline]
    fn expansion_prices(&self) -> [u32; 3] {
        [25, 50, 55]
    }

    /// Lists only the three neighbours ahead. The other three are at least as near to the previous
    /// cell.
    #[inline(always)]
    fn plain_edges(grid: &HexGrid, cell: Cell, _: Option<Cell>, edges: &mut impl Edges<Cell, u32>) {
        // Masks of directions, indexed by the arriving edge's label: none, a link, and then each
        // direction.
        const AHEAD: [u8; 8] = [0o77, 0o77, 0o43, 0o07, 0o16, 0o34, 0o70, 0o61];
        let neighbours = grid.shape.neighbours(cell);
        for direction in bits(
            grid.around(grid.lattice.index(cell)) & u32::from(AHEAD[usize::from(edges.via() % 8)]),
        ) {
            edges.add_labelled(
                cell.shifted(neighbours[direction]),
                STEP,
                LINK + 1 + direction as u8,
            );
        }
    }
}
