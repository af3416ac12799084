//! From rows of letters to a grid.

use alloc::string::String;
use alloc::vec::Vec;

use wendway_grid::{Area, Cell, SquareGrid};

use crate::error::Result;
use crate::lines::Line;
use crate::{ReadError, ReadOptions};

/// What the letters of a map mean.
#[derive(Clone, Debug)]
pub(crate) struct Legend<'a> {
    open: Vec<char>,
    walls: Vec<char>,
    terrain: Vec<char>,
    /// The format's letters, in words.
    help: &'static str,
    options: &'a ReadOptions,
}

impl<'o> Legend<'o> {
    /// The letters of the options come before the format's own.
    pub fn new(
        open: &str,
        walls: &str,
        help: &'static str,
        options: &'o ReadOptions,
    ) -> Result<Self> {
        let letters = |names: &[String]| -> Result<Vec<char>> {
            names
                .iter()
                .map(|name| {
                    // Any letter may be missing, so the `?` that allows it adds nothing.
                    name.parse()
                        .or_else(|error| name.strip_suffix('?').ok_or(error)?.parse())
                        .map_err(|_| ReadError::option("on this map, each name is one letter"))
                })
                .collect()
        };
        let (named_walls, floor, terrain) =
            (letters(options.wall_names())?, letters(&options.floor)?, letters(&options.terrain)?);
        let own = open.chars().filter(|letter| floor.is_empty() && !named_walls.contains(letter));
        Ok(Self {
            open: own.chain(floor.iter().chain(&terrain).copied()).collect(),
            walls: walls.chars().chain(open.chars()).chain(named_walls).collect(),
            terrain,
            help,
            options,
        })
    }

    /// Checks the letters of a row, and returns how many there are.
    pub fn measure(&self, row: Line<'_>) -> Result<usize> {
        row.text.chars().try_fold(0, |before, letter| {
            // Beside a named floor any letter is a wall, unless it shows a wrong encoding or a CSV file.
            let is_text = !letter.is_control() && letter != char::REPLACEMENT_CHARACTER;
            if self.is_open(letter)
                || self.walls.contains(&letter)
                || is_text && !self.options.floor.is_empty() && !matches!(letter, ',' | ';')
            {
                return Ok(before + 1);
            }
            let cure = match is_text || letter == '\t' {
                _ if matches!(letter, ',' | ';') => {
                    "a table's cells must be numbers, and in a text map this letter needs a cost"
                        .into()
                }
                true => alloc::format!(
                    "{}, and any other letter needs a cost, or to be named as a wall",
                    self.help
                ),
                false => "save the file as plain UTF-8 text".into(),
            };
            Err(row
                .error(format_args!("unknown letter {letter:?} in column {}; {cure}", before + 1)))
        })
    }

    /// Builds a grid from rows that have been measured. They are read again rather than kept, so that
    /// nothing is allocated before the size is known to be allowed.
    pub fn build<'a>(
        &self,
        rows: impl Iterator<Item = Line<'a>> + Clone,
        width: usize,
        height: usize,
    ) -> Result<SquareGrid> {
        let mut letters = rows.clone().flat_map(|row| row.text.chars());
        let mut grid =
            SquareGrid::from_fn(width, height, self.options.rules.unwrap_or_default(), |_| {
                letters.next().is_some_and(|letter| self.is_open(letter))
            })?;
        for (row, y) in
            rows.clone().zip(0..).filter(|(row, _)| row.text.contains(&self.terrain[..]))
        {
            let kinds: Vec<u8> = row.text.chars().map(|letter| self.kind(letter)).collect();
            grid.set_kinds(Area::new(Cell::new(0, y), Cell::new(width as i32 - 1, y)), &kinds)?;
        }
        Ok(grid)
    }

    fn is_open(&self, letter: char) -> bool {
        self.open.contains(&letter)
    }

    fn kind(&self, letter: char) -> u8 {
        self.terrain.iter().position(|&known| known == letter).map_or(0, |at| at as u8 + 1)
    }
}
