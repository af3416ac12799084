//! Each cell's direct-reachable subgoals, which are those at which the cell's jumps would end.
//!
//! Neighbouring cells reach much the same subgoals. So each square *tile* of cells has one list of
//! subgoals, and each cell of the tile has a bit for every subgoal on the list.

use alloc::vec::Vec;

use wendway_core::Cell;
use wendway_graph::internal::{Allowance, Pace, Refusal, bytes_of};

use super::scans::Scans;
use crate::SquareGrid;
use crate::geometry::shape::bits;

/// The side of a tile, in cells.
const SIDE: usize = 4;
const WORD: usize = u32::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct DirectReachable {
    /// Where each tile's record starts in `records`.
    places: Vec<u32>,
    /// The number of tiles along x.
    across: usize,
    /// The tiles' records, end to end. A record is a count of subgoals, then the subgoals' numbers,
    /// then each cell's words of bits. Tiles that reach no subgoal share the first record.
    records: Vec<u32>,
    /// The most subgoals on any tile's list.
    pub longest: usize,
}

impl DirectReachable {
    pub async fn new(
        grid: &SquareGrid,
        scans: &Scans,
        subgoal_count: usize,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let (across, down) = (grid.width().div_ceil(SIDE), grid.height().div_ceil(SIDE));
        let (mut places, mut records) =
            (allowance.filled(0, across * down)?, allowance.filled(0, 1)?);
        // `listed_at` is where each subgoal was last written in `records`. `reached_from` has, for each
        // subgoal on the current tile's list, a mask of the tile's cells that reach the subgoal.
        let (mut listed_at, mut reached_from) =
            (allowance.filled(0, subgoal_count)?, allowance.list::<u16>(subgoal_count)?);
        let mut longest = 0;
        for (tile, place) in places.iter_mut().enumerate() {
            let first = records.len() + 1;
            allowance.push(&mut records, 0)?;
            reached_from.clear();
            for member in 0..SIDE * SIDE {
                let (x, y) =
                    (tile % across * SIDE + member % SIDE, tile / across * SIDE + member / SIDE);
                let cell = Cell::new(x as i32, y as i32);
                if !grid.is_open(cell) {
                    continue;
                }
                for subgoal in scans.of(grid, cell) {
                    if (listed_at[subgoal as usize] as usize) < first {
                        listed_at[subgoal as usize] = records.len() as u32;
                        allowance.push(&mut records, subgoal)?;
                        reached_from.push(0);
                    }
                    reached_from[listed_at[subgoal as usize] as usize - first] |= 1 << member;
                }
            }
            pace.spend(100 + 100 * reached_from.len() as u64).await;
            if reached_from.is_empty() {
                records.pop();
                continue;
            }
            (*place, records[first - 1], longest) =
                (first as u32 - 1, reached_from.len() as u32, longest.max(reached_from.len()));
            for member in 0..SIDE * SIDE {
                for reached_from in reached_from.chunks(WORD) {
                    let word = reached_from.iter().rfold(0, |word, reached_from| {
                        word << 1 | u32::from(reached_from >> member & 1)
                    });
                    allowance.push(&mut records, word)?;
                }
            }
        }
        pace.trim(allowance, &mut records).await.map(|()| Self { places, across, records, longest })
    }

    /// The numbers of the direct-reachable subgoals of `cell`.
    #[inline(always)]
    pub fn of(&self, cell: Cell) -> impl Iterator<Item = u32> {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let place = self.places[y / SIDE * self.across + x / SIDE] as usize;
        let (subgoals, rest) = self.records[place + 1..].split_at(self.records[place] as usize);
        let count = subgoals.len().div_ceil(WORD);
        let words = &rest[(y % SIDE * SIDE + x % SIDE) * count..][..count];
        words
            .iter()
            .zip(subgoals.chunks(WORD))
            .flat_map(|(&word, subgoals)| bits(word).map(|bit| subgoals[bit]))
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.places) + bytes_of(&self.records)
    }
}
