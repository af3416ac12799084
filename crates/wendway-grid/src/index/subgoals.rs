//! Paths with no search, from hub labels on the graph of corners.
//!
//! A *corner* is a cell where jump point search may have to turn, and a *leg* is a sweep and then a straight
//! run, as in [`jump`](super::jump). Each cell lists the corners at which its jumps would end. A cheapest
//! path from it is then one leg, or starts with a leg to one of those. That holds from the other end too, so
//! a path is one leg, or two that meet at a corner, or two with a cheapest path between corners in the
//! middle. The labels know the last.

mod clearance;
mod direct_reachable;
mod scans;
mod subgoal_graph;

use alloc::vec::Vec;

use wendway_core::Cell;
use wendway_graph::internal::{Allowance, Labels, Lane, Progress, Refusal, bytes_of};

use self::clearance::{Legs, is_on_the_way};
use self::direct_reachable::Views;
use self::scans::Fans;
use self::subgoal_graph::Corners;
use crate::map::attached_index::Route;
use crate::memory::reserve;
use crate::{GridError, SquareGrid};

#[derive(Clone, Debug)]
pub(super) struct CornerIndex {
    /// In the order of their indices.
    corners: Vec<Cell>,
    legs: Legs,
    views: Views,
    labels: Labels<i32>,
}

impl CornerIndex {
    /// `hubs` are indices of cells.
    pub fn new(
        grid: &SquareGrid,
        hubs: &[u32],
        mut allowance: Allowance,
        progress: Progress<'_>,
    ) -> Result<Self, Refusal> {
        i32::of(grid.distance(Cell::default(), grid.area().high())).ok_or(Refusal::TooLarge)?;
        let corners = Corners::new(grid, &mut allowance)?;
        let legs = Legs::new(grid, &mut allowance)?;
        let labels = {
            let (network, mut rest) =
                (subgoal_graph::join(grid, &legs, &corners, allowance)?, allowance);
            rest.spend(network.memory_bytes())?;
            let first =
                hubs.iter().filter_map(|&index| corners.numbers.get(index as usize).copied());
            let can_skip = |three: [u32; 3]| {
                let [a, b, c] = three.map(|corner| corners.cells[corner as usize]);
                is_on_the_way(grid, [a, b, c])
                    && legs.is_clear(grid, a, c)
                    && legs.is_clear(grid, c, a)
            };
            Labels::new(&network, first, &can_skip, rest, &mut |done| progress(0.8 * done))?
        };
        allowance.spend(labels.memory_bytes())?;
        let must_turn = |cell, heading| {
            grid.shape.must_turn(grid.around(grid.lattice.index(cell)) as usize, heading)
        };
        let fans =
            Fans::new(grid, (&legs, &corners), &grid.shape.stops, must_turn, &mut allowance)?;
        let views = Views::new(grid, &fans, corners.cells.len(), &mut allowance)?;
        Ok(Self { corners: corners.cells, legs, views, labels })
    }

    /// The indices of the corners, the most important hub first.
    pub fn hubs(&self, grid: &SquareGrid) -> impl Iterator<Item = u32> {
        self.labels.order().iter().map(|&hub| grid.lattice.index(self.corners[hub as usize]) as u32)
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.corners)
            + self.legs.memory_bytes()
            + self.views.memory_bytes()
            + self.labels.memory_bytes()
    }

    /// Makes room in `route` for any query.
    #[inline]
    pub fn fit(&self, route: &mut Route) -> Result<(), GridError> {
        route.table.fit(&self.labels).map_err(|_| GridError::OutOfMemory)?;
        for ends in &mut route.ends {
            ends.clear();
            reserve(ends, self.views.longest)?;
        }
        let more = (self.corners.len() + 4).saturating_sub(route.cells.len());
        reserve(&mut route.cells, more)
    }

    /// Writes a cheapest path between two open cells to a route that has just been
    /// [`fit`](Self::fit), and returns its cost.
    pub fn find(&self, grid: &SquareGrid, from: Cell, to: Cell, route: &mut Route) -> Option<u32> {
        let Route { table, ends: [sources, targets], cells } = route;
        let views = [self.views.of(from), self.views.of(to)];
        cells.clear();
        cells.push(to);
        if self.legs.is_clear(grid, from, to) {
            go_on(cells, from);
            return Some(grid.distance(from, to));
        }
        for ((end, view), ends) in [from, to].into_iter().zip(views).zip([&mut *sources, targets]) {
            let distance = |corner: u32| grid.distance(end, self.corners[corner as usize]) as i32;
            view.for_each(|corner| ends.push((corner, distance(corner))));
        }
        let meeting = self.labels.meet(table, sources, targets);
        let (mut least, mut only_corner) =
            (meeting.map_or(u32::MAX, |meeting| meeting.cost as u32), None);
        for &(corner, distance) in &*sources {
            let corner = self.corners[corner as usize];
            if self.legs.is_clear(grid, to, corner)
                && distance as u32 + grid.distance(corner, to) <= least
            {
                (least, only_corner) = (distance as u32 + grid.distance(corner, to), Some(corner));
            }
        }

        // The last leg is known to be clear only with its sweep at the end, so its bend is spelt out.
        let arrive_by = |cells: &mut Vec<Cell>, corner: Cell| {
            go_on(cells, clearance::bend(grid, to, corner));
            go_on(cells, corner);
        };
        if let Some(corner) = only_corner {
            arrive_by(cells, corner);
        } else {
            let [first_half, mut second_half] = self
                .labels
                .halves(meeting?)
                .map(|half| half.map(|corner| self.corners[corner as usize]));
            arrive_by(cells, second_half.next()?);
            cells.extend(second_half);
            cells.pop();
            let hub = cells.len();
            cells.extend(first_half);
            cells[hub..].reverse();
        }
        go_on(cells, from);
        Some(least)
    }
}

#[inline]
fn go_on(cells: &mut Vec<Cell>, cell: Cell) {
    if cells.last() != Some(&cell) {
        cells.push(cell);
    }
}
