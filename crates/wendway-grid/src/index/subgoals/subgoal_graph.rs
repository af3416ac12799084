//! The subgoal graph, in which the cheapest path between any two subgoals costs the same as on the
//! grid.

use alloc::vec::Vec;

use wendway_core::Cell;
use wendway_core::internal::directions;
use wendway_graph::internal::{Allowance, Network, Refusal};

use super::clearance::Clearances;
use super::scans::Scans;
use crate::SquareGrid;

/// The number that stands for a cell that is not a subgoal.
pub(super) const NOT_A_SUBGOAL: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Subgoals {
    /// The subgoals, sorted by cell index.
    pub cells: Vec<Cell>,
    /// For each cell of the grid, the cell's place in `cells`, or [`NOT_A_SUBGOAL`].
    pub numbers: Vec<u32>,
}

impl Subgoals {
    pub fn new(grid: &SquareGrid, allowance: &mut Allowance) -> Result<Self, Refusal> {
        let is_subgoal: [bool; 256] = core::array::from_fn(|around| {
            let mut ways_back = directions(grid.shape.moves.after(0)[around]);
            ways_back.any(|back| grid.shape.is_jump_point(around, back.opposite()))
        });
        let (mut cells, mut numbers) =
            (Vec::new(), allowance.filled(NOT_A_SUBGOAL, grid.lattice.len())?);
        for (index, number) in numbers.iter_mut().enumerate() {
            if is_subgoal[grid.around(index) as usize] && grid.open.get(index) {
                *number = cells.len() as u32;
                allowance.push(&mut cells, grid.lattice.cell(index))?;
            }
        }
        allowance.trim(&mut cells).map(|()| Self { cells, numbers })
    }
}

/// Builds the graph. Two subgoals are joined if each has a leg to the other that passes no third
/// subgoal. Where one of the two has no such leg, a cheapest path from it does pass a third subgoal, so
/// leaving out the edge changes no distance. Every edge can thus be walked sweep first from either end.
pub(super) fn build_graph(
    grid: &SquareGrid,
    clearances: &Clearances,
    subgoals @ Subgoals { cells, numbers }: &Subgoals,
    mut allowance: Allowance,
) -> Result<Network<u32>, Refusal> {
    allowance.spend(grid.shape.jump_table.memory_bytes())?;
    // In this copy of the jump table, a jump in any direction stops at every subgoal.
    let mut jump_table = grid.shape.jump_table.clone();
    for &subgoal in cells {
        directions(grid.shape.jump_directions())
            .for_each(|along| jump_table.set(along, subgoal, true, true));
    }
    let is_subgoal = |cell, _| numbers[grid.lattice.index(cell)] != NOT_A_SUBGOAL;
    let scans = Scans::new(grid, (clearances, subgoals), &jump_table, is_subgoal, &mut allowance)?;
    let (mut pairs, mut last_found_by) =
        (Vec::new(), allowance.filled(NOT_A_SUBGOAL, cells.len())?);
    for (own, &subgoal) in (0..).zip(cells) {
        for other in scans.of(grid, subgoal) {
            if core::mem::replace(&mut last_found_by[other as usize], own) != own {
                allowance.push(
                    &mut pairs,
                    u64::from(own.min(other)) << 32 | u64::from(own.max(other)),
                )?;
            }
        }
    }
    pairs.sort_unstable();
    // A pair is listed twice if each of its subgoals found the other.
    let mutual = pairs.array_windows().filter(|[pair, next]| pair == next);
    let edges = mutual.flat_map(|&[pair, _]| {
        let (low, high) = ((pair >> 32) as u32, pair as u32);
        let cost = grid.distance(cells[low as usize], cells[high as usize]);
        [(low, high, cost), (high, low, cost)]
    });
    Network::new(cells.len(), edges, allowance)
}
