//! Islands and dead ends, found in one depth-first walk of the polygons.
//!
//! An edge that is the only way between two parts of the mesh (a bridge, found as in Tarjan's
//! algorithm) is worth crossing only towards the part that holds the goal. The walk numbers the
//! polygons in preorder, so that each such part is one range of numbers.

use alloc::vec::Vec;

use super::{NONE, NavMesh};

struct Visit {
    polygon: u32,
    /// The edge of this polygon by which the walk came in, and the next to look at.
    entry: u32,
    next: u32,
    /// The lowest preorder number that this polygon, or any below it in the walk, is joined to
    /// other than through `entry`.
    low_link: u32,
}

impl NavMesh {
    pub(super) fn find_regions(&mut self) {
        let (mut stack, mut count) = (Vec::<Visit>::new(), 0);
        for seed in 0..self.records.len() as u32 {
            if self.record(seed).region != NONE {
                continue;
            }
            self.link_ends.push(0);
            stack.push(self.enter(seed, NONE, &mut count));
            while let Some(visit) = stack.last_mut() {
                let edge = visit.next;
                if edge < self.record(visit.polygon).edges.end {
                    visit.next += 1;
                    let twin = self.edge(edge).twin;
                    match self
                        .edges
                        .get(twin as usize)
                        .filter(|_| edge != visit.entry)
                        .map(|twin| twin.polygon)
                    {
                        Some(other) if self.record(other).region == NONE => {
                            stack.push(self.enter(other, twin, &mut count))
                        }
                        Some(other) => {
                            visit.low_link = visit.low_link.min(self.record(other).preorder)
                        }
                        None => {}
                    }
                } else if let (Some(done), Some(parent)) = (stack.pop(), stack.last_mut()) {
                    parent.low_link = parent.low_link.min(done.low_link);
                    let (first, inwards) =
                        (self.record(done.polygon).preorder, self.edge(done.entry).twin);
                    debug_assert!(
                        self.edge(inwards).polygon == parent.polygon,
                        "the twin of a polygon's entry must be in the polygon that the walk came from"
                    );
                    if done.low_link == first {
                        self.edges[inwards as usize].goal_range = (first, count - first);
                        self.edges[done.entry as usize].goal_range =
                            (count, first.wrapping_sub(count));
                    }
                }
            }
        }
    }

    fn enter(&mut self, polygon: u32, entry: u32, count: &mut u32) -> Visit {
        let record = &mut self.records[polygon as usize];
        (record.region, record.preorder) = (self.link_ends.len() as u32 - 1, *count);
        *count += 1;
        Visit { polygon, entry, next: record.edges.start, low_link: record.preorder }
    }
}
