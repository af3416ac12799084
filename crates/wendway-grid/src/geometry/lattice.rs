//! The size of a grid, and the numbering of its cells.

use core::marker::PhantomData;

use crate::cell::offset;
use crate::vector::zip;
use crate::{AnyCell, Area, GridCell, GridError, MAX_CELLS, MAX_SIDE};

/// A grid's size. A cell's *index* is its number when cells are counted along x, then y, then z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice<C> {
    size: [u32; 3],
    /// 2⁶⁴ over the width and over the height. Multiplying by a reciprocal is faster than dividing.
    reciprocals: [u64; 2],
    cell: PhantomData<C>,
}

impl<C: GridCell> Lattice<C> {
    pub fn new(size: [usize; 3]) -> Result<Self, GridError> {
        let cells = size.iter().fold(1_usize, |cells, &side| cells.saturating_mul(side));
        let [width, height, depth] = size;
        if cells > MAX_CELLS || !size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            return Err(GridError::BadDimensions { width, height, depth });
        }
        let reciprocals = [width, height].map(|side| u64::MAX / side as u64);
        Ok(Self { size: size.map(|side| side as u32), reciprocals, cell: PhantomData })
    }

    #[inline]
    pub fn size(&self) -> [usize; 3] {
        self.size.map(|side| side as usize)
    }

    #[inline]
    pub fn len(&self) -> usize {
        (self.size[0] * self.size[1] * self.size[2]) as usize
    }

    pub fn area(&self) -> Area<C> {
        Area::new(C::default(), C::from_xyz(self.size.map(|side| side as i32 - 1)))
    }

    #[inline(always)]
    pub fn contains(&self, cell: C) -> bool {
        let [x, y, z] = zip(cell.xyz(), self.size, |at, side| (at as u32) < side);
        x && y && (C::FLAT || z)
    }

    /// A cell's index. For a cell off the grid the result is meaningless, but the call does not panic.
    #[inline(always)]
    pub fn index(&self, cell: C) -> usize {
        let [x, y, z] = cell.xyz();
        let row = (z as u32).wrapping_mul(self.size[1]).wrapping_add(y as u32);
        row.wrapping_mul(self.size[0]).wrapping_add(x as u32) as usize
    }

    #[inline]
    pub fn checked_index(&self, cell: C) -> Result<usize, GridError> {
        if self.contains(cell) {
            return Ok(self.index(cell));
        }
        Err(GridError::OffGrid { cell: AnyCell::of(cell), last: AnyCell::of(self.area().high()) })
    }

    /// The cell with this index.
    #[inline(always)]
    pub fn cell(&self, index: usize) -> C {
        let divide = |number: u32, axis: usize| {
            // The reciprocal is rounded down. Adding one to the dividend makes up for the rounding
            // exactly.
            let quotient =
                (((u128::from(number) + 1) * u128::from(self.reciprocals[axis])) >> 64) as u32;
            (quotient, (number - quotient * self.size[axis]) as i32)
        };
        let (row, x) = divide(index as u32, 0);
        let (z, y) = if C::FLAT { (0, row as i32) } else { divide(row, 1) };
        C::from_xyz([x, y, z as i32])
    }

    /// Visits the cells of the grid whose Chebyshev distance from `centre` (the greatest gap on any
    /// axis) is `radius`, and returns how many there were. Once a shell is empty, so is every larger
    /// one.
    pub fn visit_shell(&self, centre: C, radius: i32, mut visit: impl FnMut(C)) -> usize {
        debug_assert!(self.contains(centre), "a shell's centre must be on the grid");
        let cube = Area::of(centre).grown([radius; 3], self.area());
        let ([left, top, front], [right, bottom, back]) =
            (offset(centre, cube.low()), offset(centre, cube.high()));
        let mut count = 0;
        let mut visit_row = |y: i32, z: i32, whole: bool| {
            let (first, stride) = if whole { (left, 1) } else { (-radius, 2 * radius as usize) };
            for x in (first..=right).step_by(stride).filter(|&x| x >= left) {
                visit(centre.shifted([x, y, z]));
                count += 1;
            }
        };
        let has_ends = left == -radius || right == radius;
        for z in front..=back {
            if has_ends || z.abs() == radius {
                (top..=bottom)
                    .for_each(|y| visit_row(y, z, z.abs() == radius || y.abs() == radius));
            } else {
                [-radius, radius]
                    .into_iter()
                    .filter(|y| (top..=bottom).contains(y))
                    .for_each(|y| visit_row(y, z, true));
            }
        }
        count
    }
}
