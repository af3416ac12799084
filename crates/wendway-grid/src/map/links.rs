//! Teleporters, ladders and other ways between any two cells.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;
use wendway_graph::internal::bytes_of;

use crate::error::require;
use crate::geometry::cost::{from_steps, to_steps};
use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::{Area, Grid, GridError, Shape};

/// A link as seen from one end: that end's cell index, the other end's, and the link's cost.
#[derive(Clone, Copy, Debug)]
struct End {
    cell: u32,
    other: u32,
    cost: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// Every link twice, indexed by [`Way`]: seen from its start, and seen from its end. Each list is
    /// sorted by cell, so that the order of edits cannot change a path.
    ends: [Vec<End>; 2],
    /// How many links cost less than the obstacle-free distance between their ends.
    shortcuts: usize,
    fingerprint: Fingerprint,
}

impl Links {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ends[0].is_empty()
    }

    #[inline(always)]
    pub fn has_shortcuts(&self) -> bool {
        self.shortcuts > 0
    }

    /// Each link's start, end and cost.
    pub fn all(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        self.ends[Way::Out as usize]
            .iter()
            .map(|end| (end.cell as usize, end.other as usize, end.cost))
    }

    /// The cost of the cheapest link, or `u32::MAX` if there are no links.
    #[inline]
    pub fn cheapest(&self) -> u32 {
        self.all().map(|(.., cost)| cost).min().unwrap_or(u32::MAX)
    }

    pub fn cost(&self, from: usize, to: usize) -> Option<u32> {
        self.find(Way::Out, from, to).ok().map(|at| self.ends[Way::Out as usize][at].cost)
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint.0
    }

    pub fn memory_bytes(&self) -> usize {
        self.ends.iter().map(bytes_of).sum()
    }

    fn find(&self, way: Way, cell: usize, other: usize) -> Result<usize, usize> {
        self.ends[way as usize]
            .binary_search_by_key(&(cell as u32, other as u32), |end| (end.cell, end.other))
    }

    /// Adds or changes the link between two cells that are `distance` apart, or removes the link if
    /// `cost` is `None`.
    fn set(&mut self, from: usize, to: usize, distance: u32, cost: Option<u32>) {
        for (cost, change) in [(self.cost(from, to), -1), (cost, 1)] {
            if let Some(cost) = cost {
                self.fingerprint.toggle(&[from as u64, to as u64, cost.into()]);
                self.shortcuts =
                    self.shortcuts.wrapping_add_signed(change * isize::from(cost < distance));
            }
        }
        for (way, cell, other) in [(Way::Out, from, to), (Way::In, to, from)] {
            let place = self.find(way, cell, other).map_or_else(|at| at..at, |at| at..at + 1);
            self.ends[way as usize].splice(
                place,
                cost.map(|cost| End { cell: cell as u32, other: other as u32, cost }),
            );
        }
    }
}

impl<S: Shape> Grid<S> {
    /// Adds a one-way link, such as a teleporter, or changes the link's cost. For a two-way link, add
    /// one in each direction.
    ///
    /// A link's cost, from 0 to a million steps, is the same for every agent, and a link adds nothing
    /// to a path's length. An agent can take a link while it can be at both ends.
    pub fn set_link(
        &mut self,
        from: impl Into<S::Cell>,
        to: impl Into<S::Cell>,
        cost: f32,
    ) -> Result<(), GridError> {
        require((0.0..=1e6).contains(&cost), "a link's cost must be from 0 to a million")?;
        self.assign_link(from.into(), to.into(), Some(from_steps(cost)))
    }

    /// Removes the link from one cell to another, if there is one.
    pub fn remove_link(
        &mut self,
        from: impl Into<S::Cell>,
        to: impl Into<S::Cell>,
    ) -> Result<(), GridError> {
        self.assign_link(from.into(), to.into(), None)
    }

    /// Each link's start, end and cost.
    pub fn links(&self) -> impl Iterator<Item = (S::Cell, S::Cell, f32)> {
        self.links.all().map(|(from, to, cost)| {
            (self.lattice.cell(from), self.lattice.cell(to), to_steps(cost) as f32)
        })
    }

    fn assign_link(
        &mut self,
        from: S::Cell,
        to: S::Cell,
        cost: Option<u32>,
    ) -> Result<(), GridError> {
        let (start, end) = (self.lattice.checked_index(from)?, self.lattice.checked_index(to)?);
        require(from != to, "a link must join two different cells")?;
        self.edit(Area::of(from), |grid| grid.links.set(start, end, grid.distance(from, to), cost));
        Ok(())
    }

    /// Visits the other end and the cost of each link that `mover` can take from, or into, a cell.
    #[inline]
    pub(crate) fn each_link(
        &self,
        mover: impl Mover,
        cell: S::Cell,
        way: Way,
        mut visit: impl FnMut(S::Cell, u32),
    ) {
        let (ends, index) = (&self.links.ends[way as usize], self.lattice.index(cell) as u32);
        for end in ends[ends.partition_point(|end| end.cell < index)..]
            .iter()
            .take_while(|end| end.cell == index)
        {
            let other = self.lattice.cell(end.other as usize);
            if self.can_stand(other) && mover.fits(self, other) {
                visit(other, end.cost);
            }
        }
    }
}
