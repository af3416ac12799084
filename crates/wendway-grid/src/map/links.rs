//! Teleporters, ladders and other ways between any two cells.

use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;
use wendway_graph::internal::bytes_of;

use crate::error::require;
use crate::geometry::cost::{from_steps, to_steps};
use crate::map::layer::Bits;
use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::memory::{copied, reserve};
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
    /// Two bits for each cell, indexed by [`Way`]: whether a link starts there, and whether one ends
    /// there. Other cells need no binary search. Empty until the first link is set.
    has_end: Bits,
    /// The cost of the cheapest link, and how many links have that cost.
    cheapest: Option<(u32, usize)>,
    /// How many links cost less than the obstacle-free distance between their ends.
    shortcuts: usize,
    fingerprint: Fingerprint,
}

impl Links {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ends[0].is_empty()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ends[0].len()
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
        self.cheapest.map_or(u32::MAX, |(cost, _)| cost)
    }

    pub fn cost(&self, from: usize, to: usize) -> Option<u32> {
        self.find(Way::Out, from, to).ok().map(|at| self.ends[Way::Out as usize][at].cost)
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint.0
    }

    pub fn try_clone(&self) -> Result<Self, GridError> {
        let ends = [copied(&self.ends[0])?, copied(&self.ends[1])?];
        Ok(Self { ends, has_end: self.has_end.try_clone()?, ..*self })
    }

    /// The memory that [`try_clone`](Self::try_clone) allocates.
    pub fn clone_bytes(&self) -> usize {
        2 * size_of_val(&*self.ends[0]) + self.has_end.memory_bytes()
    }

    pub fn memory_bytes(&self) -> usize {
        self.ends.iter().map(bytes_of).sum::<usize>() + self.has_end.memory_bytes()
    }

    fn find(&self, way: Way, cell: usize, other: usize) -> Result<usize, usize> {
        self.ends[way as usize]
            .binary_search_by_key(&(cell as u32, other as u32), |end| (end.cell, end.other))
    }

    /// The indices of the cells at the other ends of the links that leave, or enter, a cell.
    pub fn other_ends(&self, way: Way, cell: usize) -> impl Iterator<Item = u32> {
        let ends = self.has_end.get(2 * cell + way as usize).then(|| self.at(way, cell));
        ends.into_iter().flatten().map(|end| end.other)
    }

    /// The ends of the links that leave, or enter, the cell with this index.
    #[inline]
    fn at(&self, way: Way, cell: usize) -> impl Iterator<Item = &End> {
        let ends = &self.ends[way as usize];
        let first = ends.partition_point(|end| (end.cell as usize) < cell);
        ends[first..].iter().take_while(move |end| end.cell as usize == cell)
    }

    /// Allocates all that one more link needs on a grid of this many cells, so that
    /// [`set`](Self::set) cannot fail halfway.
    fn prepare(&mut self, cells: usize) -> Result<(), GridError> {
        if self.has_end.capacity() == 0 {
            self.has_end = Bits::new(2 * cells)?;
        }
        self.ends.iter_mut().try_for_each(|ends| reserve(ends, 1))
    }

    /// Adds or changes the link between two cells that are `distance` apart, or removes the link if
    /// `cost` is `None`.
    fn set(&mut self, from: usize, to: usize, distance: u32, cost: Option<u32>) {
        let old_cost = self.cost(from, to);
        if cost == old_cost {
            return;
        }
        for (cost, change) in [(old_cost, -1), (cost, 1)] {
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
            let has_end = self.at(way, cell).next().is_some();
            self.has_end.set(2 * cell + way as usize, has_end);
        }
        self.cheapest = match self.cheapest {
            Some((least, 1)) if old_cost == Some(least) => {
                self.all().fold(None, |cheapest, (.., cost)| tally(cheapest, cost))
            }
            cheapest => {
                let others = cheapest
                    .map(|(least, count)| (least, count - usize::from(old_cost == Some(least))));
                cost.map_or(others, |cost| tally(others, cost))
            }
        };
    }
}

/// The least cost and the number of links that have it, once a link of this `cost` is added.
fn tally(cheapest: Option<(u32, usize)>, cost: u32) -> Option<(u32, usize)> {
    Some(match cheapest {
        Some((least, count)) if least <= cost => (least, count + usize::from(least == cost)),
        _ => (cost, 1),
    })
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
        if cost.is_some() {
            self.links.prepare(self.lattice.len())?;
        }
        if cost != self.links.cost(start, end) {
            self.edit(Area::of(from), |grid| {
                grid.links.set(start, end, grid.distance(from, to), cost);
                // `note_link` reads only the links, so the grid's other tables need not be up to date yet.
                grid.with_indices(|index, grid| index.note_link(grid, [start as u32, end as u32]));
            });
        }
        Ok(())
    }

    /// Visits the other end and the cost of each link that `mover` can take from, or into, a cell.
    /// Returns how many links the cell has in that direction, for any agent.
    #[inline]
    pub(crate) fn each_link(
        &self,
        mover: impl Mover,
        cell: S::Cell,
        way: Way,
        mut visit: impl FnMut(S::Cell, u32),
    ) -> u32 {
        let (index, mut count) = (self.lattice.index(cell), 0);
        if !self.links.has_end.get(2 * index + way as usize) {
            return 0;
        }
        for end in self.links.at(way, index) {
            let other = self.lattice.cell(end.other as usize);
            if self.can_stand(other) && mover.fits(self, other) {
                visit(other, end.cost);
            }
            count += 1;
        }
        count
    }
}
