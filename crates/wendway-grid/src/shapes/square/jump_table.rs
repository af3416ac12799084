//! The jump table: where each straight jump must stop, as bitmaps that are read 64 cells at a time.
//!
//! A *stop* is a wall or a jump point, which is an open cell where a cheapest path may have to turn.
//!
//! Each straight direction has its own part of the bitmaps, laid out so that a jump always runs towards
//! higher bits. Every lane (a row or a column) ends in an extra wall bit. An edit of one cell changes
//! the stops of at most nine cells, and the `leads` bits from each of those back to the previous stop.

use alloc::boxed::Box;

use wendway_core::{Cell, Direction};

use crate::GridError;
use crate::memory::{copied, filled};

/// The most cells that one straight jump passes.
pub(crate) const MAX_JUMP: usize = 8 * 64;

/// Where one direction's cells lie in the bitmaps: a cell's bit is `origin + x * per_x + y * per_y`.
#[derive(Clone, Copy, Debug)]
struct Layout {
    origin: usize,
    per_x: isize,
    per_y: isize,
}

#[derive(Clone, Debug)]
pub(crate) struct JumpTable {
    layouts: [Layout; 4],
    /// Set for walls, and for the jump points of a path that arrives in the bit's direction.
    stops: Box<[u64]>,
    /// Set where the first stop, counting the cell itself, is a jump point. Most jumps would end at a
    /// wall, and this bitmap dismisses such a jump with one bit.
    leads: Box<[u64]>,
    jump_point_count: usize,
}

impl JumpTable {
    /// Bitmaps for a grid that is all wall.
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, GridError> {
        let (row, column) = (width + 1, height + 1);
        let (rows, columns) = (row * height, column * width);
        let layouts = [
            Layout { origin: 0, per_x: 1, per_y: row as isize },
            Layout { origin: rows, per_x: column as isize, per_y: 1 },
            Layout { origin: rows + columns + width - 1, per_x: -1, per_y: row as isize },
            Layout { origin: 2 * rows + columns + height - 1, per_x: column as isize, per_y: -1 },
        ];
        let words = (2 * (rows + columns)).div_ceil(64);
        Ok(Self {
            layouts,
            stops: filled(!0, words)?,
            leads: filled(0, words)?,
            jump_point_count: 0,
        })
    }

    pub(crate) fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { stops: copied(&self.stops)?, leads: copied(&self.leads)?, ..*self })
    }

    pub(crate) fn memory_bytes(&self) -> usize {
        size_of_val(&*self.stops) + size_of_val(&*self.leads)
    }

    /// The number of jump points, where a cell counts once for each direction in which it is one.
    pub(crate) fn jump_point_count(&self) -> usize {
        self.jump_point_count
    }

    /// The bit of `cell` in the bitmap of the straight direction `along`.
    #[inline]
    pub(crate) fn bit(&self, along: Direction, cell: Cell) -> usize {
        debug_assert!(!along.is_diagonal(), "only straight directions have bitmaps");
        self.layouts[along as usize % 4]
            .origin
            .wrapping_add_signed(self.shift(along, (cell.x, cell.y)))
    }

    /// How far a move by this many columns and rows shifts a cell's [`bit`](Self::bit) for the
    /// direction `along`.
    #[inline]
    pub(crate) fn shift(&self, along: Direction, (x, y): (i32, i32)) -> isize {
        let layout = &self.layouts[along as usize % 4];
        x as isize * layout.per_x + y as isize * layout.per_y
    }

    /// Records whether `cell` is open, and whether the cell is a jump point for jumps in the direction
    /// `along`.
    #[inline]
    pub(crate) fn set(&mut self, along: Direction, cell: Cell, open: bool, is_jump_point: bool) {
        debug_assert!(open || !is_jump_point, "a wall cannot be a jump point");
        let bit = self.bit(along, cell);
        let (stops, did_lead) = (!open | is_jump_point, get(&self.leads, bit));
        self.jump_point_count += usize::from(is_jump_point);
        self.jump_point_count -= usize::from(did_lead & get(&self.stops, bit));
        let word = &mut self.stops[bit / 64];
        *word = *word & !(1 << (bit % 64)) | u64::from(stops) << (bit % 64);
        if did_lead != if stops { is_jump_point } else { self.leads_to_jump_point(bit) } {
            self.flip_leads(bit);
        }
        debug_assert!(
            self.is_lead_consistent(bit) && (bit == 0 || self.is_lead_consistent(bit - 1)),
            "a cell that is no stop must lead where the next cell does"
        );
    }

    /// Whether a jump from the cell whose bit is `from` would end at a jump point rather than a wall.
    #[inline]
    pub(crate) fn leads_to_jump_point(&self, from: usize) -> bool {
        get(&self.leads, from + 1)
    }

    /// The number of steps from the cell whose bit is `from` to the next stop. If the stop is further
    /// than [`MAX_JUMP`], the result is only some number above that limit.
    #[inline]
    pub(crate) fn steps_to_stop(&self, from: usize) -> usize {
        let mut next = from + 1;
        while next - from <= MAX_JUMP {
            let ahead = self.stops[next / 64] >> (next % 64);
            if ahead != 0 {
                return next + ahead.trailing_zeros() as usize - from;
            }
            next = (next | 63) + 1;
        }
        next - from
    }

    /// Whether `leads` at this bit agrees with the next bit, as it must unless this bit is a stop.
    fn is_lead_consistent(&self, bit: usize) -> bool {
        get(&self.stops, bit) || get(&self.leads, bit) == get(&self.leads, bit + 1)
    }

    /// Flips `leads` at `bit`, and at every bit between `bit` and the previous stop.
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
