//! Cells in two and three dimensions, and boxes of them.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::panic::{RefUnwindSafe, UnwindSafe};

use wendway_core::Cell;

use crate::vector::zip;

/// The most cells along one side of a grid.
pub const MAX_SIDE: usize = 1 << 20;
/// The most cells in a grid: 16,384 by 16,384.
pub const MAX_CELLS: usize = 1 << 28;

/// A cell of a voxel grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Cell3 {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl Cell3 {
    /// The cell with these coordinates.
    #[inline]
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }
}

impl From<(i32, i32, i32)> for Cell3 {
    #[inline]
    fn from((x, y, z): (i32, i32, i32)) -> Self {
        Self { x, y, z }
    }
}

impl From<[i32; 3]> for Cell3 {
    #[inline]
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Cell3> for [i32; 3] {
    fn from(cell: Cell3) -> Self {
        cell.xyz()
    }
}

impl Display for Cell3 {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {}, {})", self.x, self.y, self.z)
    }
}

/// A cell of any grid, as an error names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyCell {
    /// A cell of a square or hex grid.
    Flat(Cell),
    /// A cell of a voxel grid.
    Voxel(Cell3),
}

impl Display for AnyCell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flat(cell) => Display::fmt(cell, formatter),
            Self::Voxel(cell) => Display::fmt(cell, formatter),
        }
    }
}

impl AnyCell {
    /// Names a cell of either kind.
    #[doc(hidden)]
    pub fn of<C: GridCell>(cell: C) -> Self {
        if C::FLAT {
            Self::Flat(Cell::from_xyz(cell.xyz()))
        } else {
            Self::Voxel(cell.xyz().into())
        }
    }

    /// Adds `by` to every coordinate.
    pub(crate) fn shift(&mut self, by: i32) {
        *self = match *self {
            Self::Flat(cell) => Self::Flat(cell.shifted([by; 3])),
            Self::Voxel(cell) => Self::Voxel(cell.shifted([by; 3])),
        };
    }
}

/// Stops other crates from implementing [`GridCell`], since they cannot name this trait.
pub trait Sealed {}
impl Sealed for Cell {}
impl Sealed for Cell3 {}

/// [`Cell`] or [`Cell3`]. The trait cannot be implemented for other types.
pub trait GridCell:
    Sealed
    + Copy
    + Default
    + Ord
    + Hash
    + Debug
    + Display
    + Send
    + Sync
    + UnwindSafe
    + RefUnwindSafe
    + 'static
{
    /// Whether z is always 0.
    #[doc(hidden)]
    const FLAT: bool;

    /// The cell's x, y and z. A flat cell's z is 0.
    fn xyz(self) -> [i32; 3];

    /// The cell with these coordinates. A flat cell ignores z.
    fn from_xyz(xyz: [i32; 3]) -> Self;

    /// The cell at this offset. Coordinates wrap on overflow.
    #[doc(hidden)]
    #[inline(always)]
    fn shifted(self, [across, down, deep]: [i32; 3]) -> Self {
        let [x, y, z] = self.xyz();
        Self::from_xyz([x.wrapping_add(across), y.wrapping_add(down), z.wrapping_add(deep)])
    }
}

impl GridCell for Cell {
    const FLAT: bool = true;

    #[inline(always)]
    fn xyz(self) -> [i32; 3] {
        [self.x, self.y, 0]
    }

    #[inline(always)]
    fn from_xyz([x, y, _]: [i32; 3]) -> Self {
        Self { x, y }
    }
}

impl GridCell for Cell3 {
    const FLAT: bool = false;

    #[inline(always)]
    fn xyz(self) -> [i32; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    fn from_xyz(xyz: [i32; 3]) -> Self {
        xyz.into()
    }
}

/// What must be added to `from` to give `to`.
#[inline(always)]
pub(crate) fn offset<C: GridCell>(from: C, to: C) -> [i32; 3] {
    zip(to.xyz(), from.xyz(), i32::wrapping_sub)
}

/// A rectangle or box of cells. The cells are ordered with x changing fastest, then y, then z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area<C = Cell> {
    low: C,
    high: C,
}

impl<C: GridCell> Area<C> {
    /// The area with these two opposite corners, both included.
    pub fn new(corner: impl Into<C>, opposite: impl Into<C>) -> Self {
        let (a, b) = (corner.into().xyz(), opposite.into().xyz());
        Self { low: C::from_xyz(zip(a, b, i32::min)), high: C::from_xyz(zip(a, b, i32::max)) }
    }

    /// The corner with the lowest coordinates.
    pub fn low(self) -> C {
        self.low
    }

    /// The corner with the highest coordinates.
    pub fn high(self) -> C {
        self.high
    }

    /// The number of cells, or `usize::MAX` if there are more.
    pub fn cell_count(self) -> usize {
        let sides = zip(self.low.xyz(), self.high.xyz(), i32::abs_diff);
        sides.iter().fold(1, |count, &side| count.saturating_mul((side as usize).saturating_add(1)))
    }

    /// Every cell of the area, with x changing fastest, then y, then z.
    pub fn cells(self) -> impl Iterator<Item = C> + Clone {
        let ([left, top, front], [right, bottom, back]) = (self.low.xyz(), self.high.xyz());
        core::iter::successors(Some([left, top, front]), move |&[x, y, z]| match () {
            () if x < right => Some([x + 1, y, z]),
            () if y < bottom => Some([left, y + 1, z]),
            () => (z < back).then(|| [left, top, z + 1]),
        })
        .map(C::from_xyz)
    }

    /// Whether `cell` is in the area.
    pub fn contains(self, cell: C) -> bool {
        self.including(cell) == self
    }

    pub(crate) fn of(cell: C) -> Self {
        Self { low: cell, high: cell }
    }

    /// The smallest area that holds `cells`, if there are any.
    pub(crate) fn around(mut cells: impl Iterator<Item = C>) -> Option<Self> {
        let first = Self::of(cells.next()?);
        Some(cells.fold(first, Self::including))
    }

    /// The smallest area that holds both this area and `cell`.
    pub(crate) fn including(self, cell: C) -> Self {
        let corner =
            |corner: C, pick: fn(i32, i32) -> i32| C::from_xyz(zip(corner.xyz(), cell.xyz(), pick));
        Self { low: corner(self.low, i32::min), high: corner(self.high, i32::max) }
    }

    /// This area widened by `margin` on every side, and clipped to `bounds`. The area must start inside
    /// `bounds`.
    pub(crate) fn grown(self, margin: [i32; 3], bounds: Self) -> Self {
        let corner = |corner: C, shift: fn(i32, i32) -> i32| {
            bounds.clamp(C::from_xyz(zip(corner.xyz(), margin, shift)))
        };
        Self {
            low: corner(self.low, i32::saturating_sub),
            high: corner(self.high, i32::saturating_add),
        }
    }

    /// The cell of the area that is nearest to `cell`.
    pub(crate) fn clamp(self, cell: C) -> C {
        C::from_xyz(zip(zip(cell.xyz(), self.low.xyz(), i32::max), self.high.xyz(), i32::min))
    }
}
