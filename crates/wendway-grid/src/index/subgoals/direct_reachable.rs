//! The corners at which each cell's jumps would end.
//!
//! Neighbours see much the same corners, so each square *tile* of cells has one list, and each of its cells a
//! bit for every corner on that list.

use alloc::vec::Vec;

use wendway_core::Cell;
use wendway_graph::internal::{Allowance, Refusal, bytes_of};

use super::scans::Fans;
use crate::SquareGrid;
use crate::geometry::shape::bits;

const SIDE: usize = 4;
const WORD: usize = u32::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct Views {
    /// Where each tile's record is.
    places: Vec<u32>,
    across: usize,
    /// A record is the count of its corners, then the corners, then each cell's words of bits. Tiles that see
    /// none share the first.
    records: Vec<u32>,
    pub longest: usize,
}

impl Views {
    pub fn new(
        grid: &SquareGrid,
        fans: &Fans,
        corner_count: usize,
        allowance: &mut Allowance,
    ) -> Result<Self, Refusal> {
        let (across, down) = (grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE));
        let (mut places, mut records) =
            (allowance.filled(0, across * down)?, allowance.filled(0, 1)?);
        // Each corner's last place in the records, and which cells of the tile see each on its list.
        let (mut listed_at, mut seers) =
            (allowance.filled(0, corner_count)?, allowance.list::<u16>(corner_count)?);
        let mut longest = 0;
        for (tile, place) in places.iter_mut().enumerate() {
            let first = records.len() + 1;
            allowance.push(&mut records, 0)?;
            seers.clear();
            for member in 0..SIDE * SIDE {
                let (x, y) =
                    (tile % across * SIDE + member % SIDE, tile / across * SIDE + member / SIDE);
                let cell = Cell::new(x as i32, y as i32);
                if !grid.is_open(cell) {
                    continue;
                }
                for corner in fans.of(grid, cell) {
                    if (listed_at[corner as usize] as usize) < first {
                        listed_at[corner as usize] = records.len() as u32;
                        allowance.push(&mut records, corner)?;
                        seers.push(0);
                    }
                    seers[listed_at[corner as usize] as usize - first] |= 1 << member;
                }
            }
            if seers.is_empty() {
                records.pop();
                continue;
            }
            (*place, records[first - 1], longest) =
                (first as u32 - 1, seers.len() as u32, longest.max(seers.len()));
            for member in 0..SIDE * SIDE {
                for seers in seers.chunks(WORD) {
                    let word = seers
                        .iter()
                        .rfold(0, |word, seers| word << 1 | u32::from(seers >> member & 1));
                    allowance.push(&mut records, word)?;
                }
            }
        }
        allowance.trim(&mut records).map(|()| Self { places, across, records, longest })
    }

    #[inline(always)]
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = u32> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let place = self.places[y / SIDE * self.across + x / SIDE] as usize;
        let (corners, rest) = self.records[place + 1..].split_at(self.records[place] as usize);
        let count = corners.len().div_ceil(WORD);
        let words = &rest[(y % SIDE * SIDE + x % SIDE) * count..][..count];
        words
            .iter()
            .zip(corners.chunks(WORD))
            .flat_map(|(&word, corners)| bits(word).map(|bit| corners[bit]))
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.places) + bytes_of(&self.records)
    }
}
