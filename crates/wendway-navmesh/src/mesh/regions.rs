//! Islands and dead ends, found in one depth-first walk of the polygons.
//!
//! An edge that is the only way between two parts of the mesh is worth crossing only towards the part
//! that holds the goal. The walk numbers the polygons so that each such part is one run of numbers.

use alloc::vec::Vec;

use super::{NONE, NavMesh};

struct Visit {
    polygon: u32,
    /// The edge of this polygon by which the walk came in, and the next to look at.
    entry: u32,
    next: u32,
    /// The lowest number that this polygon, or any after it, has another way to.
    lowest: u32,
}

impl NavMesh {
    pub(super) fn find_regions(&mut self) {
        let (mut trail, mut count) = (Vec::<Visit>::new(), 0);
        for seed in 0..self.cells.len() as u32 {
            if self.cell(seed).region != NONE {
                continue;
            }
            self.link_ends.push(0);
            trail.push(self.enter(seed, NONE, &mut count));
            while let Some(visit) = trail.last_mut() {
                let edge = visit.next;
                if edge < self.cell(visit.polygon).edges.end {
                    visit.next += 1;
                    let twin = self.edge(edge).twin;
                    match self
                        .edges
                        .get(twin as usize)
                        .filter(|_| edge != visit.entry)
                        .map(|twin| twin.polygon)
                    {
                        Some(other) if self.cell(other).region == NONE => {
                            trail.push(self.enter(other, twin, &mut count))
                        }
                        Some(other) => visit.lowest = visit.lowest.min(self.cell(other).order),
                        None => {}
                    }
                } else if let (Some(done), Some(parent)) = (trail.pop(), trail.last_mut()) {
                    parent.lowest = parent.lowest.min(done.lowest);
                    let (first, inwards) =
                        (self.cell(done.polygon).order, self.edge(done.entry).twin);
                    if done.lowest == first {
                        self.edges[inwards as usize].leads = (first, count - first);
                        self.edges[done.entry as usize].leads = (count, first.wrapping_sub(count));
                    }
                }
            }
        }
    }

    fn enter(&mut self, polygon: u32, entry: u32, count: &mut u32) -> Visit {
        let cell = &mut self.cells[polygon as usize];
        (cell.region, cell.order) = (self.link_ends.len() as u32 - 1, *count);
        *count += 1;
        Visit { polygon, entry, next: cell.edges.start, lowest: cell.order }
    }
}
