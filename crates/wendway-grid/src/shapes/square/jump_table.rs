//! Where a straight jump must stop, as bitmaps that are read 64 cells at a time.
//!
//! Each straight direction has a bitmap of its own, laid out so that a jump always runs towards
//! higher bits. Every lane (a row or a column) ends in a wall bit. An edit changes the stops of
//! at most nine cells, and the leads back from each to the stop before it.

use alloc::boxed::Box;

use wendway_core::{Cell, Direction};

use crate::GridError;
use crate::memory::filled;

/// The most cells that one straight jump passes.
pub(crate) const REACH: usize = 8 * 64;

/// Places a direction's cells in the bitmap: `origin + x * per_x + y * per_y`.
#[derive(Clone, Copy, Debug)]
struct Frame {
    origin: usize,
    per_x: isize,
    per_y: isize,
}

#[derive(Clone, Debug)]
pub(crate) struct Stops {
    frames: [Frame; 4],
    /// Walls, and turns: open cells where a shortest path that arrives this way may have to turn.
    stops: Box<[u64]>,
    /// Cells from which the first stop, counting the cell itself, is a turn. Most jumps would end
    /// at a wall, and this dismisses them with one bit.
    leads: Box<[u64]>,
    turn_count: usize,
}

impl Stops {
    /// Bitmaps for a grid that is all wall.
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, GridError> {
        let (row, column) = (width + 1, height + 1);
        let (rows, columns) = (row * height, column * width);
        let frames = [
            Frame { origin: 0, per_x: 1, per_y: row as isize },
            Frame { origin: rows, per_x: column as isize, per_y: 1 },
            Frame { origin: rows + columns + width - 1, per_x: -1, per_y: row as isize },
            Frame { origin: 2 * rows + columns + height - 1, per_x: column as isize, per_y: -1 },
        ];
        let words = (2 * (rows + columns)).div_ceil(64);
        Ok(Self { frames, stops: filled(!0, words)?, leads: filled(0, words)?, turn_count: 0 })
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of_val(&*self.stops) + size_of_val(&*self.leads)
    }

    /// How many times, over the four directions, a cell is a place to turn.
    pub(crate) fn turn_count(&self) -> usize {
        self.turn_count
    }

    /// The bit of `cell` in the bitmap of the straight direction `along`.
    #[inline]
    pub(crate) fn bit(&self, along: Direction, cell: Cell) -> usize {
        self.frames[along as usize % 4]
            .origin
            .wrapping_add_signed(self.shift(along, (cell.x, cell.y)))
    }

    /// How far a move by this many columns and rows shifts that bit.
    #[inline]
    pub(crate) fn shift(&self, along: Direction, (x, y): (i32, i32)) -> isize {
        let frame = &self.frames[along as usize % 4];
        x as isize * frame.per_x + y as isize * frame.per_y
    }

    #[inline]
    pub(crate) fn set(&mut self, along: Direction, cell: Cell, open: bool, turns: bool) {
        let bit = self.bit(along, cell);
        let (stops, led) = (!open | turns, get(&self.leads, bit));
        self.turn_count += usize::from(turns);
        self.turn_count -= usize::from(led & get(&self.stops, bit));
        let word = &mut self.stops[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(stops) << (bit % 64);
        if led != if stops { turns } else { self.leads_to_turn(bit) } {
            self.flip_leads(bit);
        }
    }

    /// Whether a jump from the cell with this bit would end at a turn rather than a wall.
    #[inline]
    pub(crate) fn leads_to_turn(&self, from: usize) -> bool {
        get(&self.leads, from + 1)
    }

    /// The steps from the cell with this bit to the next stop, or more than [`REACH`].
    #[inline]
    pub(crate) fn steps_to_stop(&self, from: usize) -> usize {
        let mut next = from + 1;
        while next - from <= REACH {
            let ahead = self.stops[next / 64] >> (next % 64);
            if ahead != 0 {
                return next + ahead.trailing_zeros() as usize - from;
            }
            next = (next | 63) + 1;
        }
        next - from
    }

    /// Flips the lead of this bit, and of those between it and the stop before it.
    fn flip_leads(&mut self, bit: usize) {
        let mut run = u64::MAX >> (63 - bit % 64);
        let mut before = run >> 1;
        for word in (0..=bit / 64).rev() {
            if let Some(stop) = (self.stops[word] & before).checked_ilog2() {
                return self.leads[word] ^= run & !1 << stop;
            }
            self.leads[word] ^= run;
            (run, before) = (!0, !0);
        }
    }
}

#[inline]
fn get(bitmap: &[u64], bit: usize) -> bool {
    bitmap[bit / 64] >> (bit % 64) & 1 != 0
}
