//! The first stops on the legs from every cell, while an index is being built.
//!
//! A *fan* is the straight runs to one side of a sweep. A cell's fan is its own run and then the fan of the
//! sweep's next cell, so fans are linked lists that share their tails, and one pass makes them all.

use alloc::vec::Vec;

use wendway_core::{Cell, Direction};
use wendway_graph::internal::{Allowance, Refusal};

use super::clearance::{Legs, against_sweep, ahead, headings, is_on_the_way, slot, steps_to_stop};
use super::subgoal_graph::Corners;
use crate::SquareGrid;
use crate::shapes::square::jump_table::Stops;

#[derive(Clone, Copy, Debug)]
struct Ray {
    corner: u32,
    next: u32,
}

/// The end of a list.
const END: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Fans {
    /// For each cell, by heading and side.
    heads: Vec<[[u32; 2]; 4]>,
    rays: Vec<Ray>,
}

impl Fans {
    /// Runs end at `stops`, and sweeps at a cell that `ends_sweep`. Both must be at corners. A corner is left out
    /// if it is seen to be as near by way of one before it.
    pub fn new(
        grid: &SquareGrid,
        (legs, corners): (&Legs, &Corners),
        stops: &Stops,
        ends_sweep: impl Fn(Cell, Direction) -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, Refusal> {
        let (mut heads, mut rays) =
            (allowance.filled([[END; 2]; 4], grid.lattice.len())?, Vec::new());
        let mut add = |rays: &mut Vec<Ray>, corner: Cell, next: u32| {
            let ray = Ray { corner: corners.numbers[grid.lattice.index(corner)], next };
            allowance.push(rays, ray).map(|()| rays.len() as u32 - 1)
        };
        for heading in headings(grid) {
            for cell in against_sweep(grid, heading).filter(|&cell| grid.is_open(cell)) {
                let next = cell.neighbour(heading);
                let mut fans = match legs.room(grid, cell, heading) {
                    0 => [END; 2],
                    _ if ends_sweep(next, heading) => [add(&mut rays, next, END)?; 2],
                    _ => heads[grid.lattice.index(next)][slot(heading)],
                };
                for (fan, along) in fans.iter_mut().zip(grid.shape.sides(heading)) {
                    if !stops.leads_to_turn(stops.bit(along, cell)) {
                        continue;
                    }
                    let corner = ahead(cell, along, steps_to_stop(stops, cell, along));
                    let is_behind = |ray: &&Ray| {
                        let other = corners.cells[ray.corner as usize];
                        is_on_the_way(grid, [cell, corner, other])
                            && legs.is_clear(grid, corner, other)
                    };
                    while let Some(ray) = rays.get(*fan as usize).filter(is_behind) {
                        *fan = ray.next;
                    }
                    *fan = add(&mut rays, corner, *fan)?;
                }
                heads[grid.lattice.index(cell)][slot(heading)] = fans;
            }
        }
        Ok(Self { heads, rays })
    }

    /// The numbers of the corners in all a cell's fans. One may come twice.
    #[inline]
    pub fn of(&self, grid: &SquareGrid, cell: Cell) -> impl Iterator<Item = u32> {
        let ray = |place: u32| self.rays.get(place as usize);
        let heads = self.heads[grid.lattice.index(cell)].as_flattened().iter();
        heads
            .flat_map(move |&head| core::iter::successors(ray(head), move |last| ray(last.next)))
            .map(|ray| ray.corner)
    }
}
