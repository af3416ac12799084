//! The graph of corners, in which the cost between any two is what it is on the grid.

use alloc::vec::Vec;

use wendway_core::Cell;
use wendway_core::internal::directions;
use wendway_graph::internal::{Allowance, Network, Refusal};

use super::clearance::Legs;
use super::scans::Fans;
use crate::SquareGrid;

/// The number of a cell that is not a corner.
const PLAIN: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Corners {
    /// In the order of their indices.
    pub cells: Vec<Cell>,
    /// Each cell's place among them.
    pub numbers: Vec<u32>,
}

impl Corners {
    pub fn new(grid: &SquareGrid, allowance: &mut Allowance) -> Result<Self, Refusal> {
        let is_corner: [bool; 256] = core::array::from_fn(|around| {
            let mut ways_back = directions(grid.shape.moves.after(0)[around]);
            ways_back.any(|back| grid.shape.must_turn(around, back.opposite()))
        });
        let (mut cells, mut numbers) = (Vec::new(), allowance.filled(PLAIN, grid.lattice.len())?);
        for (index, number) in numbers.iter_mut().enumerate() {
            if is_corner[grid.around(index) as usize] && grid.open.get(index) {
                *number = cells.len() as u32;
                allowance.push(&mut cells, grid.lattice.cell(index))?;
            }
        }
        allowance.trim(&mut cells).map(|()| Self { cells, numbers })
    }
}

/// Joins two corners if each has a leg to the other that passes no third. Where one has none, its cheapest
/// path does pass a third, so no cost is lost. An edge can thus be walked sweep first from either end.
pub(super) fn join(
    grid: &SquareGrid,
    legs: &Legs,
    corners @ Corners { cells, numbers }: &Corners,
    mut allowance: Allowance,
) -> Result<Network<u32>, Refusal> {
    allowance.spend(grid.shape.stops.memory_bytes())?;
    let mut stops = grid.shape.stops.clone();
    for &corner in cells {
        directions(grid.shape.jump_directions())
            .for_each(|along| stops.set(along, corner, true, true));
    }
    let is_corner = |cell, _| numbers[grid.lattice.index(cell)] != PLAIN;
    let fans = Fans::new(grid, (legs, corners), &stops, is_corner, &mut allowance)?;
    let (mut pairs, mut last_seers) = (Vec::new(), allowance.filled(PLAIN, cells.len())?);
    for (own, &corner) in (0..).zip(cells) {
        for other in fans.of(grid, corner) {
            if core::mem::replace(&mut last_seers[other as usize], own) != own {
                allowance.push(
                    &mut pairs,
                    u64::from(own.min(other)) << 32 | u64::from(own.max(other)),
                )?;
            }
        }
    }
    pairs.sort_unstable();
    let mutual = pairs.array_windows().filter(|[pair, next]| pair == next);
    let edges = mutual.flat_map(|&[pair, _]| {
        let (low, high) = ((pair >> 32) as u32, pair as u32);
        let cost = grid.distance(cells[low as usize], cells[high as usize]);
        [(low, high, cost), (high, low, cost)]
    });
    Network::new(cells.len(), edges, allowance)
}
