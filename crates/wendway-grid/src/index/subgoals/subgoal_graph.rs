//! The subgoal graph, in which the cheapest path between any two subgoals costs the same as on the
//! grid.

use alloc::vec::Vec;

use wendway_core::Cell;
use wendway_core::internal::directions;
use wendway_graph::internal::{AdjacencyLists, Allowance, Network, Pace, Refusal};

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
    pub async fn new(
        grid: &SquareGrid,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Refusal> {
        let is_subgoal: [bool; 256] = core::array::from_fn(|around| {
            let mut ways_back = directions(grid.shape.moves.after(0)[around]);
            ways_back.any(|back| grid.shape.is_jump_point(around, back.opposite()))
        });
        let (mut cells, mut numbers) =
            (Vec::new(), pace.filled(allowance, NOT_A_SUBGOAL, grid.lattice.len()).await?);
        for (index, number) in numbers.iter_mut().enumerate() {
            if is_subgoal[grid.around(index) as usize] && grid.open.get(index) {
                *number = cells.len() as u32;
                allowance.push(&mut cells, grid.lattice.cell(index))?;
            }
            pace.spend(3).await;
        }
        allowance.trim(&mut cells).map(|()| Self { cells, numbers })
    }
}

/// Builds the graph. Two subgoals are joined if each has a leg to the other that passes no third
/// subgoal. Where one of the two has no such leg, a cheapest path from it does pass a third subgoal, so
/// leaving out the edge changes no distance. Every edge can thus be walked sweep first from either end.
pub(super) async fn build_graph(
    grid: &SquareGrid,
    clearances: &Clearances,
    subgoals @ Subgoals { cells, numbers }: &Subgoals,
    mut allowance: Allowance,
    pace: &mut Pace<'_>,
) -> Result<Network<u32>, Refusal> {
    let mut afterwards = allowance;
    allowance.spend(grid.shape.jump_table.memory_bytes())?;
    // In this copy of the jump table, a jump in any direction stops at every subgoal.
    let mut jump_table = grid.shape.jump_table.clone();
    for &subgoal in cells {
        directions(grid.shape.jump_directions())
            .for_each(|along| jump_table.set(along, subgoal, true, true));
        pace.spend(200).await;
    }
    let is_subgoal = |cell, _| numbers[grid.lattice.index(cell)] != NOT_A_SUBGOAL;
    let scans =
        Scans::new(grid, (clearances, subgoals), &jump_table, is_subgoal, &mut allowance, pace)
            .await?;
    let list_found = |own: u32, visit: &mut dyn FnMut(u32, u32)| {
        let cell = cells[own as usize];
        scans
            .of(grid, cell)
            .for_each(|other| visit(other, grid.distance(cell, cells[other as usize])));
    };
    let found = AdjacencyLists::new(cells.len(), list_found, &mut allowance, pace).await?;
    drop((scans, jump_table));
    afterwards.spend(found.memory_bytes())?;
    let list_mutual = |own: u32, visit: &mut dyn FnMut(u32, u32)| {
        let mutual = found.of(own).iter().filter(|edge| found.cost(edge.0, own).is_some());
        mutual.for_each(|&(other, cost)| visit(other, cost));
    };
    Network::new(cells.len(), list_mutual, afterwards, pace).await
}
