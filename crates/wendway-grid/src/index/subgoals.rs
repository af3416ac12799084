//! Paths on a square grid with no search, from hub labels on a subgoal graph.
//!
//! A *subgoal* is a cell where jump point search may have to turn. A *leg* is the canonical path
//! between two cells: a sweep and then a straight run, as in an edge of jump point search. A cell's
//! *direct-reachable* subgoals are those at which the cell's jumps would end.
//!
//! A cheapest path from any cell is one leg, or starts with a leg to a direct-reachable subgoal. The
//! same holds from the other end. So a cheapest path is one leg, or two legs that meet at a subgoal, or
//! two legs joined by a cheapest path between subgoals. The hub labels give the paths between subgoals.

mod clearance;
mod direct_reachable;
mod scans;
mod subgoal_graph;

use alloc::vec::Vec;

use wendway_core::Cell;
use wendway_graph::internal::{Allowance, Labels, Lane, Pace, Refusal, bytes_of};

use self::clearance::{Clearances, is_on_the_way};
use self::direct_reachable::DirectReachable;
use self::scans::Scans;
use self::subgoal_graph::Subgoals;
use crate::map::attached_index::Route;
use crate::memory::reserve;
use crate::{GridError, SquareGrid};

/// How many subgoals of a path are unpacked at a time.
const PIECE: usize = 256;

#[derive(Debug)]
pub(super) struct SubgoalIndex {
    /// The subgoals, sorted by cell index. A subgoal's *number* is its place in this list.
    subgoals: Vec<Cell>,
    clearances: Clearances,
    direct_reachable: DirectReachable,
    labels: Labels<i32>,
}

impl SubgoalIndex {
    /// Builds the index. `hubs` are the indices of the cells to rank first as hubs.
    pub async fn new(
        grid: &SquareGrid,
        mut hubs: Vec<u32>,
        mut allowance: Allowance,
        mut pace: Pace<'_>,
    ) -> Result<Self, Refusal> {
        i32::of(grid.distance(Cell::default(), grid.area().high())).ok_or(Refusal::TooLarge)?;
        let subgoals = Subgoals::new(grid, &mut allowance, &mut pace).await?;
        let clearances = Clearances::new(grid, &mut allowance, &mut pace).await?;
        let labels = {
            let (network, mut rest) = (
                subgoal_graph::build_graph(grid, &clearances, &subgoals, allowance, &mut pace)
                    .await?,
                allowance,
            );
            rest.spend(network.memory_bytes())?;
            for hub in &mut hubs {
                *hub = subgoals.numbers.get(*hub as usize).copied().unwrap_or(u32::MAX);
            }
            let can_skip = |three: [u32; 3]| {
                let [a, b, c] = three.map(|subgoal| subgoals.cells[subgoal as usize]);
                is_on_the_way(grid, [a, b, c])
                    && clearances.is_clear(grid, a, c)
                    && clearances.is_clear(grid, c, a)
            };
            Labels::new(&network, &hubs, &can_skip, rest, pace.part(0.0, 0.8)).await?
        };
        allowance.spend(labels.memory_bytes())?;
        let is_jump_point = |cell, heading| {
            grid.shape.is_jump_point(grid.around(grid.lattice.index(cell)) as usize, heading)
        };
        let scans = Scans::new(
            grid,
            (&clearances, &subgoals),
            &grid.shape.jump_table,
            is_jump_point,
            &mut allowance,
            &mut pace,
        )
        .await?;
        let direct_reachable =
            DirectReachable::new(grid, &scans, subgoals.cells.len(), &mut allowance, &mut pace)
                .await?;
        Ok(Self { subgoals: subgoals.cells, clearances, direct_reachable, labels })
    }

    /// The cell indices of the subgoals, the most important hub first.
    pub fn hubs(&self, grid: &SquareGrid) -> impl Iterator<Item = u32> {
        self.labels
            .order()
            .iter()
            .map(|&hub| grid.lattice.index(self.subgoals[hub as usize]) as u32)
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.subgoals)
            + self.clearances.memory_bytes()
            + self.direct_reachable.memory_bytes()
            + self.labels.memory_bytes()
    }

    /// Makes room in `route` for any query.
    #[inline]
    pub fn fit(&self, route: &mut Route) -> Result<(), GridError> {
        route.table.fit(&self.labels).map_err(|_| GridError::OutOfMemory)?;
        for ends in &mut route.ends {
            ends.clear();
            reserve(ends, self.direct_reachable.longest)?;
        }
        let more = (self.subgoals.len() + 4).saturating_sub(route.cells.len());
        reserve(&mut route.cells, more)
    }

    /// Writes a cheapest path between two open cells to `route`, and returns the path's cost, or `None`
    /// if there is no path. [`fit`](Self::fit) must have just been called on `route`.
    pub fn find(&self, grid: &SquareGrid, from: Cell, to: Cell, route: &mut Route) -> Option<u32> {
        let Route { table, ends: [sources, targets], cells, rest, .. } = route;
        debug_assert!(grid.is_open(from) && grid.is_open(to), "both ends must be open");
        debug_assert!(
            sources.is_empty() && targets.is_empty(),
            "`fit` must come before each look-up"
        );
        let direct_reachable = [self.direct_reachable.of(from), self.direct_reachable.of(to)];
        cells.clear();
        cells.push(to);
        if self.clearances.is_clear(grid, from, to) {
            push_if_new(cells, from);
            return Some(grid.distance(from, to));
        }
        for ((end, reachable), ends) in
            [from, to].into_iter().zip(direct_reachable).zip([&mut *sources, targets])
        {
            let distance =
                |subgoal: u32| grid.distance(end, self.subgoals[subgoal as usize]) as i32;
            reachable.for_each(|subgoal| ends.push((subgoal, distance(subgoal))));
        }
        let meeting = self.labels.meet(table, sources, targets);
        // Two legs that meet at one subgoal may be as cheap as the path through the labels.
        let (mut least, mut only_subgoal) =
            (meeting.map_or(u32::MAX, |meeting| meeting.cost as u32), None);
        for &(subgoal, distance) in &*sources {
            let subgoal = self.subgoals[subgoal as usize];
            if self.clearances.is_clear(grid, to, subgoal)
                && distance as u32 + grid.distance(subgoal, to) <= least
            {
                (least, only_subgoal) =
                    (distance as u32 + grid.distance(subgoal, to), Some(subgoal));
            }
        }

        // The last leg is known to be clear only when it sweeps from the goal, which is the reverse of
        // how a leg is retraced. So the cell where that leg bends is written out.
        let arrive_by = |cells: &mut Vec<Cell>, subgoal: Cell| {
            push_if_new(cells, clearance::bend(grid, to, subgoal));
            push_if_new(cells, subgoal);
        };
        if let Some(subgoal) = only_subgoal {
            arrive_by(cells, subgoal);
            push_if_new(cells, from);
        } else {
            arrive_by(cells, self.subgoals[self.labels.ends(&meeting?)[1] as usize]);
            // Unpacking lists that subgoal again.
            cells.pop();
            *rest = meeting;
            self.unpack(from, route);
        }
        Some(least)
    }

    /// Writes the next piece of a route that starts at `from`.
    #[inline]
    pub fn unpack(&self, from: Cell, Route { cells, rest, .. }: &mut Route) {
        let cell_of = |subgoal| self.subgoals[subgoal as usize];
        if rest.take_if(|meeting| self.labels.unpack(meeting, PIECE, cells, cell_of)).is_some() {
            push_if_new(cells, from);
        }
    }
}

/// Appends `cell`, unless the list already ends with that cell.
#[inline]
fn push_if_new(cells: &mut Vec<Cell>, cell: Cell) {
    if cells.last() != Some(&cell) {
        cells.push(cell);
    }
}
