//! Fields of view, by shadowcasting.
//!
//! The cells round the viewer are divided into *sectors*: eight of squares, or six of hexagons. A sector is scanned row
//! by row, outwards. Row `depth` has the columns 0 to `depth`, and the line to a cell's centre has the *slope* column /
//! depth. Each cell that blocks takes a range of slopes out of those that are lit. Slopes are exact fractions, so the
//! result agrees with [`Grid::first_blocker`].

mod slopes;

use alloc::vec::Vec;

use wendway_core::{Corners, Point};

use self::slopes::{Range, Slope};
use crate::error::{require, support};
use crate::memory::push;
use crate::vector::{Vector, dot, length, zip};
use crate::{Grid, GridCell, GridError, Shape, Sight};

/// The step along the axes to the next row, and to the next column.
type Axes = [[i32; 2]; 2];

/// Going round, so that each sector's last column is the next one's last or first.
const OCTANTS: [Axes; 8] = [
    [[1, 0], [0, 1]],
    [[0, 1], [1, 0]],
    [[0, 1], [-1, 0]],
    [[-1, 0], [0, 1]],
    [[-1, 0], [0, -1]],
    [[0, -1], [-1, 0]],
    [[0, -1], [1, 0]],
    [[1, 0], [0, -1]],
];
const SEXTANTS: [Axes; 6] = [
    [[1, 0], [-1, 1]],
    [[0, 1], [-1, 0]],
    [[-1, 1], [0, -1]],
    [[-1, 0], [1, -1]],
    [[0, -1], [1, 0]],
    [[1, -1], [0, 1]],
];

/// How far, and which way, a viewer looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    range: f32,
    facing: Point,
    angle: f32,
}

impl View {
    /// A view all round, of the cells whose centres are within `range` of the viewer's. Neighbours are 1 apart.
    pub fn new(range: f32) -> Self {
        Self { range, facing: Point::default(), angle: 360.0 }
    }

    /// Only the cells whose centres are in a cone that is `angle` degrees wide in all, about a direction in the world.
    #[must_use]
    pub fn with_cone(self, facing: impl Into<Point>, angle: f32) -> Self {
        Self { facing: facing.into(), angle, ..self }
    }
}

impl<S: Shape> Grid<S> {
    /// The cells of a square or hex grid that can be seen from the cell `from`, which comes first.
    ///
    /// A cell that does not block is listed exactly when [`first_blocker`](Self::first_blocker) finds nothing in the way,
    /// so two such cells see each other or neither does. A cell that blocks is listed if any part of it can be seen, so
    /// that a room's walls show.
    pub fn field_of_view(
        &self,
        from: impl Into<S::Cell>,
        view: &View,
        sight: &Sight,
    ) -> Result<Vec<S::Cell>, GridError> {
        let from = from.into();
        support(S::Cell::FLAT, "only square and hex grids have fields of view")?;
        self.lattice.checked_index(from)?;
        require(view.range >= 0.0, "a view's range must not be negative or NaN")?;
        require(
            (0.0..=360.0).contains(&view.angle),
            "a cone's angle must be from 0 to 360 degrees",
        )?;
        let mut scan = Scan {
            grid: self,
            sight,
            origin: self.shape.axes(from),
            squared_range: (f64::from(view.range) * f64::from(view.range)) as i64,
            seen: Vec::new(),
            shared_walls: Vec::new(),
            rows: Default::default(),
        };
        push(&mut scan.seen, from)?;
        for (number, &axes) in if S::SQUARE { &OCTANTS[..] } else { &SEXTANTS }.iter().enumerate() {
            scan.sector(axes, !S::SQUARE || number % 2 == 0)?;
        }
        let mut seen = scan.seen;
        if view.angle < 360.0 {
            self.keep_in_cone(from, view, &mut seen)?;
        }
        if self.barriers.is_used() {
            seen.retain(|&cell| self.is_seen_past_thin_walls(from, cell, sight));
        }
        Ok(seen)
    }

    fn keep_in_cone(
        &self,
        from: S::Cell,
        view: &View,
        cells: &mut Vec<S::Cell>,
    ) -> Result<(), GridError> {
        let on_ground = |[x, y, _]: Vector| self.frame.displacement([x, y, 0.0]);
        let facing =
            on_ground(self.frame.to_grid_move(<[f32; 3]>::from(view.facing).map(f64::from)));
        let size = length(facing);
        require(size > 0.0 && size.is_finite(), "a cone must face some way along the ground")?;
        // A cell on the cone's very edge is inside, however the cosine is rounded.
        let least = (libm::cos(f64::from(view.angle).to_radians() / 2.0) - 1e-6) * size;
        cells.retain(|&cell| {
            let way =
                on_ground(zip(self.shape.centre(cell), self.shape.centre(from), |to, at| to - at));
            dot(way, facing) >= least * length(way)
        });
        Ok(())
    }

    /// Thin walls cast no shadows in the scan, so each cell is tested by its own line. A cell that blocks also shows if a
    /// neighbour that does not block is seen, with no thin wall between the two.
    fn is_seen_past_thin_walls(&self, from: S::Cell, cell: S::Cell, sight: &Sight) -> bool {
        let is_seen = |cell| self.first_blocker(from, cell, sight) == Ok(None);
        let shows_it = |step| {
            let beside = cell.shifted(step);
            !sight.is_blocked_at(self, beside)
                && !self.has_thin_wall(beside, cell)
                && is_seen(beside)
        };
        is_seen(cell)
            || sight.is_blocked_at(self, cell)
                && [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]].into_iter().any(shows_it)
    }
}

struct Scan<'a, S: Shape> {
    grid: &'a Grid<S>,
    sight: &'a Sight,
    /// The axes of the viewer's cell.
    origin: [i32; 3],
    squared_range: i64,
    seen: Vec<S::Cell>,
    /// The cells that block and have been seen on the border of two sectors, either of which may light them.
    shared_walls: Vec<S::Cell>,
    /// The lit slopes that reach the row in hand, and those that pass it, in order.
    rows: [Vec<Range>; 2],
}

impl<S: Shape> Scan<'_, S> {
    /// Lists what is seen in one sector. Of the open cells on its two borders, it lists those of column 0 if it
    /// `owns_first`, and otherwise those of the last column.
    fn sector(&mut self, axes: Axes, owns_first: bool) -> Result<(), GridError> {
        let [mut lit, mut passed] = core::mem::take(&mut self.rows);
        push(&mut lit, Range::ALL)?;
        // A square's diagonal runs through corners that it shares with the next sector, and so is followed apart.
        let mut is_diagonal_lit = true;
        for depth in 1.. {
            let nearest = if S::SQUARE { depth * depth } else { 3 * depth * depth / 4 };
            if lit.is_empty() || nearest > self.squared_range {
                break;
            }
            is_diagonal_lit = S::SQUARE && is_diagonal_lit && self.passes_corner(axes, depth);
            let mut last_wall = -1;
            for mut range in lit.drain(..) {
                let (reached, [first, last]) = (range, range.columns(depth));
                let mut was_wall = false;
                for column in (first - 2).max(0)..=(last + 2).min(depth) {
                    let cell = self.cell(axes, depth, column);
                    let is_wall = self.sight.is_blocked_at(self.grid, cell);
                    if is_wall {
                        let [front, shadow] = self.shadow(axes, depth, column);
                        // A square's side can be seen only past an open neighbour.
                        if column > last_wall
                            && reached.meets(if was_wall { front } else { shadow.closed() })
                        {
                            last_wall = column;
                            self.list(cell, depth, column, true)?;
                        }
                        range
                            .cut(shadow)
                            .into_iter()
                            .try_for_each(|before| push(&mut passed, before))?;
                    } else if (first..=last).contains(&column) {
                        let is_own = if owns_first { column < depth } else { column > 0 };
                        if is_own && (column < depth || is_diagonal_lit) {
                            self.list(cell, depth, column, false)?;
                        }
                    }
                    was_wall = is_wall;
                }
                if !range.is_empty() {
                    push(&mut passed, range)?;
                }
            }
            core::mem::swap(&mut lit, &mut passed);
        }
        lit.clear();
        self.rows = [lit, passed];
        Ok(())
    }

    #[inline]
    fn cell(&self, [down, along]: Axes, depth: i64, column: i64) -> S::Cell {
        let [x, y] = [0, 1].map(|axis| {
            self.origin[axis] + down[axis] * depth as i32 + along[axis] * column as i32
        });
        self.grid.shape.cell_of_axes([x, y, 0])
    }

    #[inline]
    fn blocks(&self, axes: Axes, depth: i64, column: i64) -> bool {
        self.sight.is_blocked_at(self.grid, self.cell(axes, depth, column))
    }

    /// Whether the corner rule lets a square's diagonal into the row at `depth`.
    fn passes_corner(&self, axes: Axes, depth: i64) -> bool {
        let sides = [self.blocks(axes, depth, depth - 1), self.blocks(axes, depth - 1, depth)];
        match self.grid.shape.corners() {
            Some(Corners::Never) => sides == [false; 2],
            Some(Corners::One) => sides != [true; 2],
            _ => true,
        }
    }

    /// The slopes that meet the front of a cell that blocks, and those that the cell shades in later rows.
    #[inline]
    fn shadow(&self, axes: Axes, depth: i64, column: i64) -> [Range; 2] {
        let (low, high) = (2 * column - 1, 2 * column + 1);
        // A line that only touches the cell is stopped if it also touches another on its far side.
        let (front, back, stops_at_ends) = match self.grid.shape.corners() {
            None => (
                2 * depth,
                2 * depth,
                [false, column < depth && self.blocks(axes, depth, column + 1)],
            ),
            Some(Corners::Never) => (2 * depth - 1, 2 * depth + 1, [true; 2]),
            Some(corners) => {
                let is_pinched =
                    corners == Corners::One && self.blocks(axes, depth - 1, column + 1);
                (2 * depth - 1, 2 * depth + 1, [false, is_pinched])
            }
        };
        let end = Slope::new(high, front);
        [
            Range::new([Slope::new(low, front), end], [true; 2]),
            Range::new([Slope::new(low, back), end], stops_at_ends),
        ]
    }

    /// Lists a cell that is seen, if it is in range and on the grid.
    #[inline]
    fn list(
        &mut self,
        cell: S::Cell,
        depth: i64,
        column: i64,
        is_wall: bool,
    ) -> Result<(), GridError> {
        let squared = depth * depth + column * column - if S::SQUARE { 0 } else { depth * column };
        if squared > self.squared_range || is_wall && !self.grid.lattice.contains(cell) {
            return Ok(());
        } else if is_wall && (column == 0 || column == depth) {
            if self.shared_walls.contains(&cell) {
                return Ok(());
            }
            push(&mut self.shared_walls, cell)?;
        }
        push(&mut self.seen, cell)
    }
}
