//! The subgoals that the jumps from every cell would find. The lists exist only while an index is being
//! built.
//!
//! A *scan* is the straight runs to one side of a sweep. A cell's scan is the cell's own run followed
//! by the scan of the sweep's next cell. So scans are linked lists that share their tails, and one pass
//! over the grid makes them all.

use alloc::vec::Vec;

use wendway_core::{Cell, Direction};
use wendway_graph::internal::{Allowance, Pace, Refusal};

use super::clearance::{
    Clearances, ahead, headings, is_on_the_way, row_against_sweep, slot, steps_to_stop,
};
use super::subgoal_graph::{NOT_A_SUBGOAL, Subgoals};
use crate::SquareGrid;
use crate::shapes::square::jump_table::JumpTable;

/// An entry of a linked list: the number of a subgoal that a scan found, and the place of the next
/// entry.
#[derive(Clone, Copy, Debug)]
struct Entry {
    subgoal: u32,
    next: u32,
}

/// The place of the entry after the last of a list.
const END: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Scans {
    /// The first entry of each list, indexed by cell, by the sweep's heading, and by side.
    heads: Vec<[[u32; 2]; 4]>,
    entries: Vec<Entry>,
}

impl Scans {
    /// Scans from every cell. Straight runs end at the stops of `jump_table`, and sweeps end at a cell
    /// that `ends_sweep` accepts. Every such end, other than a wall, must be a subgoal. A subgoal is
    /// left out of a list if an earlier subgoal of the list is seen to lie on a cheapest path to it.
    pub async fn new(
        grid: &SquareGrid,
        (clearances, subgoals): (&Clearances, &Subgoals),
        jump_table: &JumpTable,
        ends_sweep: impl Fn(Cell, Direction) -> bool,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let (mut heads, mut entries) =
            (pace.filled(allowance, [[END; 2]; 4], grid.lattice.len()).await?, Vec::new());
        let mut add = |entries: &mut Vec<Entry>, subgoal: Cell, next: u32| {
            let entry = Entry { subgoal: subgoals.numbers[grid.lattice.index(subgoal)], next };
            debug_assert_ne!(entry.subgoal, NOT_A_SUBGOAL, "a scan must end at a subgoal");
            allowance.push(entries, entry).map(|()| entries.len() as u32 - 1)
        };
        let mut scan_row = |heading: Direction, row: usize| {
            for cell in row_against_sweep(grid, heading, row).filter(|&cell| grid.is_open(cell)) {
                let next = cell.neighbour(heading);
                let mut scans = match clearances.clearance(grid, cell, heading) {
                    0 => [END; 2],
                    _ if ends_sweep(next, heading) => [add(&mut entries, next, END)?; 2],
                    _ => heads[grid.lattice.index(next)][slot(heading)],
                };
                for (scan, along) in scans.iter_mut().zip(grid.shape.sides(heading)) {
                    if !jump_table.leads_to_jump_point(jump_table.bit(along, cell)) {
                        continue;
                    }
                    let subgoal = ahead(cell, along, steps_to_stop(jump_table, cell, along));
                    let is_behind = |entry: &&Entry| {
                        let other = subgoals.cells[entry.subgoal as usize];
                        is_on_the_way(grid, [cell, subgoal, other])
                            && clearances.is_clear(grid, subgoal, other)
                    };
                    while let Some(entry) = entries.get(*scan as usize).filter(is_behind) {
                        *scan = entry.next;
                    }
                    *scan = add(&mut entries, subgoal, *scan)?;
                }
                heads[grid.lattice.index(cell)][slot(heading)] = scans;
            }
            Ok(())
        };
        for heading in headings(grid) {
            for row in 0..grid.height() {
                scan_row(heading, row)?;
                pace.spend(15 * grid.width() as u64).await;
            }
        }
        Ok(Self { heads, entries })
    }

    /// The numbers of the subgoals in all the scans from `cell`. A subgoal may come twice.
    #[inline]
    pub fn of(&self, grid: &SquareGrid, cell: Cell) -> impl Iterator<Item = u32> {
        let entry = |place: u32| self.entries.get(place as usize);
        let heads = self.heads[grid.lattice.index(cell)].as_flattened().iter();
        heads
            .flat_map(move |&head| {
                core::iter::successors(entry(head), move |last| entry(last.next))
            })
            .map(|entry| entry.subgoal)
    }
}
