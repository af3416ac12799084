//! A grid as a character of a side-on game finds it.
//!
//! Here x runs along the columns and y runs down, from the level's top corner, in world units.

use core::cell::Cell as Shared;
use core::ops::RangeInclusive;

use wendway_core::{Cell, Point, Weights, math};

use super::Platformer;
use crate::error::{require, support};
use crate::{GridError, SquareGrid};

/// Boxes that overlap by less than this part of a cell only touch.
const TOUCHING: f64 = 1e-4;
/// The most cells that are tested for one level, which take some seconds.
const MOST_WORK: u64 = 1 << 30;

/// A place to rest, with the feet at the bottom of a row. Perches sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Perch {
    pub row: i32,
    /// In halves of a cell, so that odd columns are the middles of cells.
    pub column: i32,
}

impl Perch {
    pub fn beside(self, columns: i32) -> Self {
        Self { column: self.column + columns, ..self }
    }

    pub fn below(self, rows: i32) -> Self {
        Self { row: self.row + rows, ..self }
    }

    /// The one or two columns of cells that the middle of the feet touches.
    fn cells(self) -> RangeInclusive<i32> {
        (self.column - 1).div_euclid(2)..=self.column.div_euclid(2)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tile {
    Air,
    Solid,
    Ladder,
    OneWay,
    /// Not to be touched or stood on: ground of an impassable kind, or beyond the level's edge.
    Forbidden,
}

pub(super) struct Level<'a> {
    grid: &'a SquareGrid,
    weights: Option<&'a Weights>,
    pub character: &'a Platformer,
    /// The width and the height of a cell.
    pub cell: [f64; 2],
    /// The level's top corner in the world, and the sign there of each of the axes.
    corner: [f64; 3],
    signs: [f64; 2],
    /// Whether the grid's rows count upwards.
    is_flipped: bool,
    work: Shared<u64>,
}

impl<'a> Level<'a> {
    pub fn new(
        grid: &'a SquareGrid,
        character: &'a Platformer,
        weights: Option<&'a Weights>,
    ) -> Result<Self, GridError> {
        character.check()?;
        let [across, along] =
            [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|step| grid.frame.displacement(step));
        support(
            [across[1], across[2], along[0], along[2]] == [0.0; 4],
            "a side-on level's columns must run along x and its rows along y; place the grid with `Placement::flat`",
        )?;
        let (cell, down) =
            ([across[0].abs(), along[1].abs()], f64::from(character.gravity).signum());
        require(
            (0.125..=64.0).contains(
                &(f64::from(character.width) / cell[0]).max(f64::from(character.height) / cell[1]),
            ),
            "a character must be from an eighth of a cell to 64 cells in size; give its measures in the level's own unit, such as pixels",
        )?;
        let is_flipped = along[1].signum() != down;
        let top = if is_flipped { grid.height() as f64 } else { 0.0 };
        let corner = <[f32; 3]>::from(grid.frame.to_world([0.0, top, 0.0])).map(f64::from);
        Ok(Self {
            grid,
            weights,
            character,
            cell,
            corner,
            signs: [across[0].signum(), down],
            is_flipped,
            work: Shared::new(0),
        })
    }

    /// How many columns and rows of cells there are.
    pub fn size(&self) -> [i32; 2] {
        [self.grid.width() as i32, self.grid.height() as i32]
    }

    pub fn gravity(&self) -> f64 {
        self.character.gravity.abs().into()
    }

    pub fn in_world(&self, [x, y]: [f64; 2]) -> Point {
        let [left, top, depth] = self.corner;
        [left + x * self.signs[0], top + y * self.signs[1], depth].map(|at| at as f32).into()
    }

    pub fn way_in_world(&self, [x, y]: [f64; 2]) -> Point {
        // Adding 0 turns -0.0 into 0.0.
        [x * self.signs[0], y * self.signs[1], 0.0].map(|part| part as f32 + 0.0).into()
    }

    /// Refuses a level that has taken too long.
    pub fn check_work(&self) -> Result<(), GridError> {
        require(
            self.work.get() <= MOST_WORK,
            "the character can jump or fall too far for so large a level; check its measures, or give a greatest drop",
        )
    }

    fn grid_cell(&self, column: i32, row: i32) -> Cell {
        Cell::new(column, if self.is_flipped { self.size()[1] - 1 - row } else { row })
    }

    pub fn tile(&self, column: i32, row: i32) -> Tile {
        self.work.update(|work| work + 1);
        let cell = self.grid_cell(column, row);
        match self.grid.kind(cell) {
            None => Tile::Forbidden,
            Some(kind)
                if self.weights.is_some_and(|weights| weights.get(kind) == Weights::IMPASSABLE) =>
            {
                Tile::Forbidden
            }
            Some(kind @ 1..) if u32::from(kind) == self.character.ladder => Tile::Ladder,
            Some(kind @ 1..) if u32::from(kind) == self.character.one_way => Tile::OneWay,
            Some(_) if self.grid.is_open(cell) => Tile::Air,
            Some(_) => Tile::Solid,
        }
    }

    pub fn blocks(&self, column: i32, row: i32) -> bool {
        matches!(self.tile(column, row), Tile::Solid | Tile::Forbidden)
    }

    /// Whether the top of a cell can be stood on.
    pub fn is_floor(&self, column: i32, row: i32) -> bool {
        match self.tile(column, row) {
            Tile::Solid | Tile::OneWay => true,
            Tile::Ladder => self.tile(column, row - 1) != Tile::Ladder,
            Tile::Air | Tile::Forbidden => false,
        }
    }

    /// Every perch, row by row.
    pub fn perches(&self) -> impl Iterator<Item = Perch> {
        let [columns, rows] = self.size();
        let all = (0..rows)
            .flat_map(move |row| (0..=2 * columns).map(move |column| Perch { row, column }));
        all.filter(|&perch| {
            (self.has_floor(perch) || self.is_on_ladder(perch))
                && self.is_clear([self.feet(perch); 2])
        })
    }

    pub fn feet(&self, Perch { row, column }: Perch) -> [f64; 2] {
        [f64::from(column) / 2.0 * self.cell[0], f64::from(row + 1) * self.cell[1]]
    }

    /// Whether there is a floor under the middle of the feet, and nothing forbidden under the rest.
    pub fn has_floor(&self, perch: Perch) -> bool {
        perch.cells().any(|column| self.is_floor(column, perch.row + 1))
            && self.under(perch).all(|tile| tile != Tile::Forbidden)
    }

    /// Whether a perch is on the very end of a floor.
    pub fn is_at_brink(&self, perch: Perch) -> bool {
        self.has_floor(perch) && !perch.cells().all(|column| self.is_floor(column, perch.row + 1))
    }

    pub fn is_on_ladder(&self, Perch { row, column }: Perch) -> bool {
        column % 2 == 1 && self.tile(column / 2, row) == Tile::Ladder
    }

    /// The tiles under a character's feet.
    pub fn under(&self, perch: Perch) -> impl Iterator<Item = Tile> {
        self.columns([self.feet(perch)[0]; 2]).map(move |column| self.tile(column, perch.row + 1))
    }

    pub fn weight(&self, perch: Perch) -> f32 {
        let kinds =
            perch.cells().filter_map(|column| self.grid.kind(self.grid_cell(column, perch.row)));
        kinds
            .map(|kind| self.weights.map_or(1.0, |weights| weights.get(kind)))
            .filter(|it| it.is_finite())
            .fold(0.0, f32::max)
    }

    /// Whether the character's box is clear of all that blocks, with its feet anywhere in the box between two points.
    pub fn is_clear(&self, [a, b]: [[f64; 2]; 2]) -> bool {
        let (top, bottom) = (a[1].min(b[1]) - f64::from(self.character.height), a[1].max(b[1]));
        let columns = self.columns([a[0], b[0]]);
        covered([top, bottom], self.cell[1])
            .all(|row| !columns.clone().any(|column| self.blocks(column, row)))
    }

    /// The columns of cells that the character is in, with its middle anywhere between two values of x.
    pub fn columns(&self, [a, b]: [f64; 2]) -> RangeInclusive<i32> {
        let half = f64::from(self.character.width) / 2.0;
        covered([a.min(b) - half, a.max(b) + half], self.cell[0])
    }
}

/// The cells of this size that a stretch does more than touch. There is always one.
fn covered([low, high]: [f64; 2], size: f64) -> RangeInclusive<i32> {
    let [first, last] =
        [low / size + TOUCHING, high / size - TOUCHING].map(|at| math::floor(at) as i32);
    first.min(last)..=first.max(last)
}
