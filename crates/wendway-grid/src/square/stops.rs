//! Where a straight jump must stop, as bitmaps that are read 64 cells at a time.
//!
//! Each straight direction has a bitmap of its own, laid out so that a jump always runs towards
//! higher bits. Every lane (a row or a column) ends in a wall bit. A cell's bits depend only on its
//! neighbours, so an edit changes at most nine cells' worth.

use alloc::boxed::Box;

use wendway_core::{Cell, Direction};

use crate::GridError;
use crate::memory::filled;

/// The most cells that one straight jump passes.
pub(super) const REACH: usize = 8 * 64;

#[derive(Clone, Copy, Debug)]
struct Word {
    /// Walls, and the cells in `turns`.
    stops: u64,
    /// Open cells where a shortest path that arrives in this direction may have to turn.
    turns: u64,
}

/// Places a direction's cells in the bitmap: `origin + x * per_x + y * per_y`.
#[derive(Clone, Copy, Debug)]
struct Frame {
    origin: usize,
    per_x: isize,
    per_y: isize,
}

/// How a straight jump ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scan {
    /// The number of steps to the cell that stopped it.
    pub steps: usize,
    /// Whether the search must go on from that cell. If not, it is a wall.
    pub goes_on: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Stops {
    frames: [Frame; 4],
    words: Box<[Word]>,
    turn_count: usize,
}

impl Stops {
    /// Bitmaps for a grid that is all wall.
    pub(super) fn new(width: usize, height: usize) -> Result<Self, GridError> {
        let (row, column) = (width + 1, height + 1);
        let (rows, columns) = (row * height, column * width);
        let frames = [
            Frame { origin: 0, per_x: 1, per_y: row as isize },
            Frame { origin: rows, per_x: column as isize, per_y: 1 },
            Frame { origin: rows + columns + width - 1, per_x: -1, per_y: row as isize },
            Frame { origin: 2 * rows + columns + height - 1, per_x: column as isize, per_y: -1 },
        ];
        let words = filled(Word { stops: !0, turns: 0 }, 2 * (rows + columns) / 64 + 2)?;
        Ok(Self { frames, words, turn_count: 0 })
    }

    pub(super) fn memory_bytes(&self) -> usize {
        size_of_val(&*self.words)
    }

    /// How many times, over the four directions, a cell is a place to turn.
    pub(super) fn turn_count(&self) -> usize {
        self.turn_count
    }

    /// The bit of `cell` in the bitmap of the straight direction `along`.
    #[inline]
    pub(super) fn bit(&self, along: Direction, cell: Cell) -> usize {
        self.frames[along as usize % 4]
            .origin
            .wrapping_add_signed(self.shift(along, (cell.x, cell.y)))
    }

    /// How far a move by this many columns and rows shifts that bit.
    #[inline]
    pub(super) fn shift(&self, along: Direction, (x, y): (i32, i32)) -> isize {
        let frame = &self.frames[along as usize % 4];
        x as isize * frame.per_x + y as isize * frame.per_y
    }

    #[inline]
    pub(super) fn set(&mut self, along: Direction, cell: Cell, open: bool, turns: bool) {
        let bit = self.bit(along, cell);
        let (word, at) = (&mut self.words[bit / 64], bit % 64);
        self.turn_count = self.turn_count + usize::from(turns) - (word.turns >> at & 1) as usize;
        word.stops = word.stops & !(1 << at) | u64::from(!open | turns) << at;
        word.turns = word.turns & !(1 << at) | u64::from(turns) << at;
    }

    /// Jumps from the cell whose bit is `from` to the next stop, or as far as [`REACH`].
    #[inline]
    pub(super) fn scan(&self, from: usize) -> Scan {
        let mut first = from + 1;
        loop {
            let pair = &self.words[first / 64..][..2];
            let stops = ((u128::from(pair[1].stops) << 64 | u128::from(pair[0].stops))
                >> (first % 64)) as u64;
            if stops != 0 {
                let stop = first + stops.trailing_zeros() as usize;
                return Scan {
                    steps: stop - from,
                    goes_on: self.words[stop / 64].turns >> (stop % 64) & 1 != 0,
                };
            }
            first += 64;
            if first - from > REACH {
                return Scan { steps: REACH, goes_on: true };
            }
        }
    }
}
