//! The measurements that differ between square, hex and voxel cells.

use core::fmt::Debug;

use wendway_core::{Corners, Space};

use crate::GridCell;
use crate::vector::zip;

/// A shape's own code. Lengths and distances are in units of [`STEP`](crate::STEP).
pub trait Geometry<C: GridCell>: Clone + Debug + Send + Sync + 'static {
    /// A bit for each of a cell's [`neighbours`](Self::neighbours).
    type Mask: Copy + Debug + Default + Into<u32> + TryFrom<u32> + Send + Sync;

    /// Whether the shape has jump point search, agents of more than one cell, and thin walls.
    const SQUARE: bool = false;

    /// A number that no other shape or rules share.
    fn number(&self) -> u64;

    /// The offsets of the cells whose openness the grid keeps in this cell's mask.
    fn neighbours(&self, cell: C) -> &[[i32; 3]];

    /// The cell in coordinates in which a step has the same offset everywhere.
    #[inline(always)]
    fn axes(&self, cell: C) -> [i32; 3] {
        cell.xyz()
    }

    /// A length that no path across these gaps in [`axes`](Self::axes) can beat.
    fn distance(&self, gaps: [u32; 3]) -> u32;

    /// The square of the straight distance between two cells, in cells.
    #[inline(always)]
    fn separation(&self, a: C, b: C) -> u64 {
        let [x, y, z] = zip(a.xyz(), b.xyz(), |a, b| u64::from(a.abs_diff(b)).pow(2));
        x.wrapping_add(y).wrapping_add(z)
    }

    /// What a line of sight through a cell's corner may touch, if the shape has such lines.
    fn corners(&self) -> Option<Corners> {
        None
    }

    /// Whether a diagonal step costs its true length.
    fn costs_true_lengths(&self) -> bool {
        true
    }

    /// Whether a step can always be taken back.
    fn is_symmetric(&self) -> bool {
        true
    }

    /// Whether a straight line between two cells is a way to move.
    fn has_lines(&self) -> bool {
        false
    }

    /// Whether a step may change more than one of the [`axes`](Self::axes).
    fn has_diagonals(&self) -> bool {
        true
    }

    /// How far off, along x, y and z, are the cells whose steps an edit may change.
    fn reach(&self) -> [i32; 3] {
        [1; 3]
    }

    /// The spacing of the cells along x, y and z, where neighbours' centres are 1 apart.
    fn spacing(&self) -> [f64; 3] {
        [1.0; 3]
    }

    /// The normal of each pair of opposite borders that a character can cross, in the same measure.
    #[inline(always)]
    fn borders(&self) -> &'static [[f64; 3]] {
        &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
    }

    /// The centre of a cell, in units of that spacing from the grid's low corner.
    fn centre(&self, cell: C) -> [f64; 3] {
        cell.xyz().map(|at| f64::from(at) + 0.5)
    }

    /// The cell that holds a point in those units, whether or not the grid has it.
    fn locate(&self, point: [f64; 3]) -> C {
        C::from_xyz(point.map(|at| libm::floor(at) as i32))
    }

    /// Tells the shape which way is up.
    fn orient(&mut self, _space: Space) {}

    /// Whether a new wall can make new steps, as a floor does.
    fn walks_on_walls(&self) -> bool {
        false
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = core::num::NonZeroU32::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(place as usize)
    })
}
