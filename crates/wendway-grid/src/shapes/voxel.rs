//! Cubic cells, for flying through and walking among.

mod flying;
mod walking;

use wendway_core::{Corners, Edges, Moves, Space};

pub use self::walking::Walking;
use crate::geometry::lattice::Lattice;
use crate::geometry::shape::Geometry;
use crate::map::mover::{Mover, Plain};
use crate::map::topology::{Topology, Unweighted, Visit, Way};
use crate::{Cell3, Grid, GridCell, GridError, STEP, Shape};

/// How agents move among voxels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Motion {
    /// Through the air, to the six cells that share a face.
    Flying6,
    /// Through the air, to all 26 neighbours. A diagonal needs every cell that it touches to be open.
    #[default]
    Flying26,
    /// On top of walls.
    Walking(Walking),
}

/// The shape of a [`VoxelGrid`].
#[derive(Clone, Debug)]
pub struct Voxel {
    motion: Motion,
    /// The axis that points up.
    up: usize,
}

/// A box of cubic cells, each open or solid. Up is the grid's y, or its z if it is
/// [placed](Grid::set_placement) in another [`Space`].
///
/// ```
/// use wendway_grid::{Motion, VoxelGrid, Walking};
///
/// // A floor, with a ledge one cell high from x = 2.
/// let is_open = |cell: wendway_grid::Cell3| cell.y > i32::from(cell.x >= 2);
/// let grid = VoxelGrid::from_fn(4, 5, 1, Motion::Walking(Walking::default()), is_open)?;
/// assert_eq!(grid.find_path((0, 1, 0), (3, 2, 0))?.map(|path| path.cells().len()), Some(4));
/// # Ok::<(), wendway_grid::GridError>(())
/// ```
pub type VoxelGrid = Grid<Voxel>;

impl VoxelGrid {
    /// A grid with every cell open, of these sizes along x, y and z.
    pub fn new(
        width: usize,
        height: usize,
        depth: usize,
        motion: Motion,
    ) -> Result<Self, GridError> {
        Self::from_fn(width, height, depth, motion, |_| true)
    }

    /// A grid whose open cells are those that `is_open` accepts. Each cell is asked about once.
    pub fn from_fn(
        width: usize,
        height: usize,
        depth: usize,
        motion: Motion,
        is_open: impl FnMut(Cell3) -> bool,
    ) -> Result<Self, GridError> {
        if let Motion::Walking(walking) = motion {
            walking.check()?;
        }
        Self::build(Voxel { motion, up: 1 }, Lattice::new([width, height, depth])?, is_open)
    }

    /// How agents move on this grid.
    pub fn motion(&self) -> Motion {
        self.shape.motion
    }
}

impl Voxel {
    /// Converts `[x, y, z]` to the two horizontal coordinates followed by the vertical one, or back
    /// again.
    #[inline(always)]
    fn up_last(&self, [x, y, z]: [i32; 3]) -> [i32; 3] {
        if self.up == 1 { [x, z, y] } else { [x, y, z] }
    }
}

impl Shape for Voxel {
    type Cell = Cell3;
}

impl Geometry<Cell3> for Voxel {
    type Mask = u32;

    fn number(&self) -> u64 {
        1 << 63
            | match self.motion {
                Motion::Flying6 => 0,
                Motion::Flying26 => 1,
                Motion::Walking(walking) => walking.number() << 2 | self.up as u64,
            }
    }

    #[inline(always)]
    fn neighbours(&self, _: Cell3) -> &[[i32; 3]] {
        match self.motion {
            Motion::Flying6 => &flying::FACES,
            Motion::Flying26 => &flying::BLOCK,
            Motion::Walking(_) => &[],
        }
    }

    #[inline(always)]
    fn axes(&self, cell: Cell3) -> [i32; 3] {
        self.up_last(cell.xyz())
    }

    #[inline(always)]
    fn distance(&self, gaps: [u32; 3]) -> u32 {
        match self.motion {
            Motion::Flying6 => {
                gaps[0].wrapping_add(gaps[1]).wrapping_add(gaps[2]).wrapping_mul(STEP)
            }
            Motion::Flying26 => flying::distance(gaps),
            Motion::Walking(walking) => walking.length(gaps) as u32,
        }
    }

    fn corners(&self) -> Option<Corners> {
        Some(Corners::Never)
    }

    #[inline]
    fn walks_on_walls(&self) -> bool {
        matches!(self.motion, Motion::Walking(_))
    }

    fn is_symmetric(&self) -> bool {
        !matches!(self.motion, Motion::Walking(walking) if walking.step_up != walking.drop)
    }

    fn has_lines(&self) -> bool {
        !matches!(self.motion, Motion::Walking(_))
    }

    fn has_diagonals(&self) -> bool {
        self.motion != Motion::Flying6
    }

    fn reach(&self) -> [i32; 3] {
        match self.motion {
            Motion::Walking(walking) => self.up_last([1, 1, walking.reach()]),
            _ => [1; 3],
        }
    }

    fn borders(&self) -> &'static [[f64; 3]] {
        match (self.motion, self.up) {
            (Motion::Walking(_), 1) => &[[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]],
            (Motion::Walking(_), _) => &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]],
            _ => &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        }
    }

    fn orient(&mut self, space: Space) {
        self.up = if space == Space::YUp { 1 } else { 2 };
    }
}

impl Topology<Cell3> for Voxel {
    #[inline(always)]
    fn supports(grid: &VoxelGrid, cell: Cell3) -> bool {
        match grid.shape.motion {
            Motion::Walking(walking) => walking.supports(grid, cell),
            _ => true,
        }
    }

    #[inline(always)]
    fn steps<M: Mover>(
        grid: &VoxelGrid,
        mover: M,
        cell: Cell3,
        way: Way,
        visit: &mut impl Visit<Cell3>,
    ) {
        match grid.shape.motion {
            Motion::Walking(walking) => walking.steps(grid, mover, cell, way, visit),
            _ => flying::steps(grid, mover, cell, visit),
        }
    }

    fn buckets_per_step(&self) -> u32 {
        16
    }

    fn expansion_prices(&self) -> [u32; 3] {
        match self.motion {
            Motion::Flying6 => [70, 100, 140],
            Motion::Walking(walking) => {
                // Each neighbouring column is read as far as the walker can reach.
                let columns = if walking.moves == Moves::Four { 4 } else { 8 };
                [columns * (30 + 4 * walking.reach() as u32); 3]
            }
            _ => [120, 200, 350],
        }
    }

    fn needs_steering(&self) -> bool {
        self.motion == Motion::Flying26
    }

    #[inline(always)]
    fn plain_edges(
        grid: &VoxelGrid,
        cell: Cell3,
        towards: Option<Cell3>,
        edges: &mut impl Edges<Cell3, u32>,
    ) {
        match grid.shape.motion {
            Motion::Flying26 => flying::plain_edges(grid, cell, towards, edges),
            _ => Self::steps(grid, Plain, cell, Way::Out, &mut Unweighted(edges)),
        }
    }
}
