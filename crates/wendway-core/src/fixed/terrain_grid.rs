//! A square grid with a few kinds of terrain, at two or four bits per cell.

use super::grid::{graph_of_cells, open_place, step};
use super::{FixedGrid, GridBytes, MOST_CELLS, MapError, Place, Shape};
use crate::{Cell, Direction, Rules};

/// The greatest weight that a kind of a [`TerrainGrid`] may have.
pub const HEAVIEST: u8 = 8;

/// The numbers that stand for 1 and √2. They are small enough that the heaviest step fits the compact search's open list.
const RATIO: [u32; 2] = [5, 7];

/// The bytes that a [`TerrainGrid`] of this size needs, with so many kinds. Up to 4 kinds take two bits a cell, and up to 16 take four.
pub const fn terrain_grid_bytes(width: usize, height: usize, kinds: usize) -> usize {
    width.saturating_mul(height).div_ceil(if kinds <= 4 { 4 } else { 2 })
}

/// A square grid of up to 65,536 cells, each of one of up to 16 kinds. A step costs its length times the weight of the kind
/// that it enters, which is from 1 to 8. A kind of weight 0 is a wall.
///
/// ```
/// use wendway_core::{Rules, terrain};
///
/// // Grass, forest and water, with their weights.
/// let mut field = terrain!([".f.", ".~."], Rules::FOUR_WAY, [('.', 1), ('f', 3), ('~', 0)]);
/// assert_eq!(field.kind((1, 0)), Some(1));
///
/// field.set_weights(&[1, 0, 2])?; // For a boat on wheels.
/// assert!(!field.is_open((1, 0)));
/// # Ok::<(), wendway_core::MapError>(())
/// ```
///
/// Search it with a [`CompactSearch`](crate::CompactSearch), or as a [`Graph`](crate::Graph) with any
/// [`Search`](crate::Search). Where a diagonal costs √2 its lengths are 5 and 7; otherwise every step has a length of 1.
#[derive(Clone, Copy, Debug)]
pub struct TerrainGrid<Kinds: ?Sized> {
    shape: Shape,
    kind_count: u8,
    /// The weight of each kind. Those past the count are 0.
    weights: [u8; 16],
    kinds: Kinds,
}

impl<Kinds> TerrainGrid<Kinds> {
    /// This grid with its left and right edges joined if `x` is set, and its top and bottom if `y`.
    #[must_use]
    pub const fn with_wrapping(mut self, x: bool, y: bool) -> Self {
        self.shape.set_wrapping(x, y);
        self
    }
}

impl TerrainGrid<()> {
    /// A grid that has yet to be given its cells, and whose fingerprint takes them all to be of kind 0.
    #[inline]
    pub(super) const fn blank(
        size: [usize; 2],
        rules: Rules,
        weights: &[u8],
    ) -> Result<Self, MapError> {
        let shape = attempt!(Shape::new(rules, size, RATIO));
        let mut grid = Self { shape, kind_count: weights.len() as u8, weights: [0; 16], kinds: () };
        attempt!(grid.set_weights(weights));
        Ok(grid)
    }

    pub(super) const fn holding<Kinds>(self, kinds: Kinds) -> TerrainGrid<Kinds> {
        TerrainGrid { shape: self.shape, kind_count: self.kind_count, weights: self.weights, kinds }
    }

    /// Counts the kind of the cell at `index` in the fingerprint.
    pub(super) const fn hash_kind(&mut self, index: usize, kind: u8) {
        self.shape.hash_change(index as u32, [0, kind]);
    }
}

impl<Kinds: GridBytes> TerrainGrid<Kinds> {
    /// A grid with a weight for each of its kinds. The cells of `kinds` go row by row from the low bits of the first byte, at
    /// two bits each if there are up to four `weights`, and otherwise at four.
    #[inline]
    pub fn new(
        width: usize,
        height: usize,
        rules: Rules,
        weights: &[u8],
        kinds: Kinds,
    ) -> Result<Self, MapError> {
        let mut grid = TerrainGrid::blank([width, height], rules, weights)?.holding(kinds);
        for index in 0..width * height {
            let kind = grid.kind_at(index).ok_or(MapError::Full)?;
            if kind >= grid.kind_count {
                return Err(MapError::UnknownKind);
            }
            grid.shape.hash_change(index as u32, [0, kind]);
        }
        Ok(grid)
    }
}

impl<Kinds: ?Sized> TerrainGrid<Kinds> {
    /// The number of columns.
    pub const fn width(&self) -> usize {
        self.shape.width
    }

    /// The number of rows.
    pub const fn height(&self) -> usize {
        self.shape.height
    }

    /// The grid's movement rules.
    pub const fn rules(&self) -> Rules {
        self.shape.rules
    }

    /// What a straight step onto ground of weight 1 costs: 5 where a diagonal costs √2 (which is then 7), otherwise 1.
    pub const fn step_cost(&self) -> u32 {
        self.shape.step_costs[0] as u32
    }

    /// The grid's cells, laid out as [`new`](Self::new) takes them.
    pub const fn bytes(&self) -> &Kinds {
        &self.kinds
    }

    /// The weight of each kind.
    pub const fn weights(&self) -> &[u8] {
        match self.weights.split_at_checked(self.kind_count as usize) {
            Some((weights, _)) => weights,
            None => &[],
        }
    }

    /// Gives each kind another weight, as for another type of unit. A search under way then reports that the map has changed.
    pub const fn set_weights(&mut self, weights: &[u8]) -> Result<(), MapError> {
        let mut rest = weights;
        while let [0..=HEAVIEST, later @ ..] = rest {
            rest = later;
        }
        if !rest.is_empty()
            || weights.len() != self.kind_count as usize
            || !matches!(self.kind_count, 1..=16)
        {
            return Err(MapError::BadWeights);
        }
        let (mut new, mut kept, mut key) =
            (weights, self.weights.as_mut_slice(), MOST_CELLS as u32);
        while let ([weight, later @ ..], [old, later_kept @ ..]) = (new, kept) {
            self.shape.hash_change(key, [core::mem::replace(old, *weight), *weight]);
            (new, kept, key) = (later, later_kept, key + 1);
        }
        Ok(())
    }

    /// The index of the byte that holds the cell at `index`, how far up that byte the cell is, and the mask of a kind.
    #[inline(always)]
    pub(super) const fn locate(&self, index: usize) -> (usize, u8, u8) {
        if self.kind_count <= 4 {
            (index / 4, index as u8 % 4 * 2, 0x3)
        } else {
            (index / 2, index as u8 % 2 * 4, 0xF)
        }
    }
}

impl<Kinds: GridBytes + ?Sized> TerrainGrid<Kinds> {
    /// The kind of a cell, if it is on the grid.
    pub fn kind(&self, cell: impl Into<Cell>) -> Option<u8> {
        self.kind_at(self.shape.find(cell.into())?.index)
    }

    /// Whether `cell` is on the grid, and of a kind whose weight is not 0.
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        open_place(self, cell.into()).is_some()
    }

    /// Changes a cell's kind. A search under way then reports that the map has changed, which it notices as it does for
    /// [`BitGrid::set_open`](crate::BitGrid::set_open).
    pub fn set_kind(&mut self, cell: impl Into<Cell>, kind: u8) -> Result<(), MapError>
    where
        Kinds: AsMut<[u8]>,
    {
        let index = self.shape.find(cell.into()).ok_or(MapError::OffMap)?.index;
        if kind >= self.kind_count {
            return Err(MapError::UnknownKind);
        }
        let (at, shift, mask) = self.locate(index);
        let byte = self.kinds.as_mut().get_mut(at).ok_or(MapError::OffMap)?;
        let old = *byte >> shift & mask;
        *byte ^= (old ^ kind) << shift;
        self.shape.hash_change(index as u32, [old, kind]);
        Ok(())
    }

    /// The cell that a step from `cell` in `direction` enters, if the rules allow the step. On a
    /// grid that wraps, that cell may be at the opposite edge.
    pub fn step(&self, cell: impl Into<Cell>, direction: Direction) -> Option<Cell> {
        step(self, cell.into(), direction)
    }

    #[inline(always)]
    fn kind_at(&self, index: usize) -> Option<u8> {
        let (at, shift, mask) = self.locate(index);
        Some(self.kinds.byte(at)? >> shift & mask)
    }
}

impl<Kinds: GridBytes + ?Sized> FixedGrid for TerrainGrid<Kinds> {
    #[inline(always)]
    fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline(always)]
    fn is_uniform(&self) -> bool {
        false
    }

    #[inline]
    fn weight_at(&self, index: usize) -> u8 {
        self.kind_at(index)
            .and_then(|kind| self.weights.get(usize::from(kind)).copied())
            .unwrap_or(0)
    }

    #[inline]
    fn open_neighbours(&self, place: Place) -> u8 {
        self.shape.open_neighbours(place, |next| self.weight_at(next) > 0)
    }
}

graph_of_cells!(TerrainGrid);
