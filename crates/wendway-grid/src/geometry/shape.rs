//! The measurements that differ between square, hex and voxel cells.

use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};

use wendway_core::{Corners, Space, math};

use crate::GridCell;
use crate::vector::zip;

/// The part of a shape's code that needs no grid. Lengths and distances are in units of
/// [`STEP`](crate::STEP).
pub trait Geometry<C: GridCell>:
    Clone + Debug + Send + Sync + UnwindSafe + RefUnwindSafe + 'static
{
    /// A bit for each of a cell's [`neighbours`](Self::neighbours).
    type Mask: Copy
        + Debug
        + Default
        + Into<u32>
        + TryFrom<u32>
        + Send
        + Sync
        + UnwindSafe
        + RefUnwindSafe;

    /// Whether the shape has jump point search, agents of more than one cell, and thin walls.
    const SQUARE: bool = false;

    /// A number that identifies the shape and its movement rules, for fingerprints.
    fn number(&self) -> u64;

    /// The offsets of the neighbours of `cell`, in the order of the bits of the cell's mask of open
    /// neighbours.
    fn neighbours(&self, cell: C) -> &[[i32; 3]];

    /// The cell in coordinates in which a step has the same offset everywhere.
    #[inline(always)]
    fn axes(&self, cell: C) -> [i32; 3] {
        cell.xyz()
    }

    /// Undoes [`axes`](Self::axes).
    #[inline(always)]
    fn cell_of_axes(&self, axes: [i32; 3]) -> C {
        C::from_xyz(axes)
    }

    /// A lower bound on the length of any path between two cells whose [`axes`](Self::axes) differ by
    /// `gaps`.
    fn distance(&self, gaps: [u32; 3]) -> u32;

    /// The square of the straight distance between two cells, in cells.
    #[inline(always)]
    fn separation(&self, a: C, b: C) -> u64 {
        let [x, y, z] = zip(a.xyz(), b.xyz(), |a, b| u64::from(a.abs_diff(b)).pow(2));
        x.wrapping_add(y).wrapping_add(z)
    }

    /// The rule for a line of sight through a cell's corner, or `None` if the cells are hexagons.
    fn corners(&self) -> Option<Corners> {
        None
    }

    /// Whether a diagonal step costs its true length.
    fn costs_true_lengths(&self) -> bool {
        true
    }

    /// Whether every step can also be taken in reverse.
    fn is_symmetric(&self) -> bool {
        true
    }

    /// Whether an agent can follow a straight line between two cells, as a smoothed path does.
    fn has_lines(&self) -> bool {
        false
    }

    /// Whether a step may change more than one of the [`axes`](Self::axes).
    fn has_diagonals(&self) -> bool {
        true
    }

    /// The greatest distance, along x, y and z, from an edited cell to a cell whose steps the edit may
    /// change.
    fn reach(&self) -> [i32; 3] {
        [1; 3]
    }

    /// The spacing of the cells along x, y and z, where neighbours' centres are 1 apart.
    fn spacing(&self) -> [f64; 3] {
        [1.0; 3]
    }

    /// The unit normal of each pair of opposite cell borders that an agent can cross, in a space where
    /// neighbours' centres are 1 apart.
    #[inline(always)]
    fn borders(&self) -> &'static [[f64; 3]] {
        &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
    }

    /// The centre of a cell in grid coordinates, which count units of [`spacing`](Self::spacing) from
    /// the grid's low corner.
    fn centre(&self, cell: C) -> [f64; 3] {
        cell.xyz().map(|at| f64::from(at) + 0.5)
    }

    /// The cell that holds a point in grid coordinates. The cell may be off the grid.
    fn locate(&self, point: [f64; 3]) -> C {
        C::from_xyz(point.map(|at| math::floor(at) as i32))
    }

    /// Tells the shape which way is up.
    fn orient(&mut self, _space: Space) {}

    /// Whether agents walk on top of walls, so that a new wall can make new steps.
    fn walks_on_walls(&self) -> bool {
        false
    }
}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = core::num::NonZeroU32::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(place as usize)
    })
}
