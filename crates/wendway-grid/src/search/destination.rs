//! Where a query may end.

use alloc::vec::Vec;
use core::cell::Cell as Shared;
use core::cmp::Ordering;

use wendway_core::internal::Meter;

use super::goals::CellGoal;
use super::heuristic::{Heuristic, gaps};
use super::kd_tree::KdTree;
use super::prices;
use crate::error::require;
use crate::geometry::cost::from_steps;
use crate::geometry::lattice::Lattice;
use crate::map::mover::Mover;
use crate::memory::push;
use crate::profile::Profile;
use crate::{Area, Grid, GridCell, GridError, Options, STEP, Shape};

/// The most cells that a query checks, as it starts, to prove that no cell of its band is reachable.
const MAX_BAND_CHECK: usize = 1 << 15;

/// How near to a target a path must end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Ending {
    /// On a target.
    #[default]
    At,
    /// From the first to the second of these distances from a target.
    Band(u32, u32),
    /// At one of the [`ends`](Destination::ends), because no target is reachable.
    Nearby,
}

/// A query's targets, and the rules for where its path may end.
#[derive(Clone, Debug, Default)]
pub(super) struct Destination<C> {
    /// The targets, sorted by cell index. There is at least one.
    pub targets: Vec<C>,
    pub partial: bool,
    /// For a partial path: the targets again, arranged for finding the nearest.
    tree: KdTree<C>,
    /// For a partial path: the cells nearest to the targets, to search for instead of the targets.
    pub ends: Vec<C>,
    ending: Ending,
    /// The most that a path may cost.
    pub limit: u32,
    pub heuristic: Heuristic,
}

/// How many ends of a partial path there is room for at first.
const USUAL_ENDS: usize = 16;

impl<C: GridCell> Destination<C> {
    /// The bytes that [`new`](Self::new) allocates.
    pub const HEAP_BYTES: usize = (1 + USUAL_ENDS) * size_of::<C>() + KdTree::<C>::HEAP_BYTES;

    /// An empty destination, with room for the usual query.
    pub fn new() -> Self {
        Self {
            targets: Vec::with_capacity(1),
            tree: KdTree::new(),
            ends: Vec::with_capacity(USUAL_ENDS),
            ..Self::default()
        }
    }

    #[inline]
    pub fn set<S: Shape<Cell = C>>(
        &mut self,
        grid: &Grid<S>,
        targets: impl Iterator<Item = Result<C, GridError>>,
        options: &Options<'_, C>,
    ) -> Result<(), GridError> {
        self.targets.clear();
        for target in targets {
            push(&mut self.targets, target?)?;
        }
        require(!self.targets.is_empty(), "a query needs at least one target")?;
        if self.targets.len() > 1 {
            sort_and_dedup(&mut self.targets, &grid.lattice);
        }
        (self.partial, self.limit, self.ending) = (options.partial, options.limit()?, Ending::At);
        if options.partial {
            self.tree.set(&self.targets)?;
        }
        if let Some((least, most)) = options.band {
            require(
                0.0 <= least && least <= most,
                "a band's distances must not be negative or NaN, and the lesser must come first",
            )?;
            self.ending = Ending::Band(from_steps(least), from_steps(most));
        }
        Ok(())
    }

    /// The goal, if the destination is exactly one cell and there is no cost limit.
    #[inline]
    pub fn single_cell(&self) -> Option<CellGoal<C>> {
        match self.targets[..] {
            [cell] if self.ending == Ending::At && self.limit == u32::MAX => {
                Some(CellGoal { cell, partial: self.partial })
            }
            _ => None,
        }
    }

    /// Gives up on the targets, and makes the [`ends`](Self::ends) the goal instead.
    pub fn switch_to_ends<S: Shape<Cell = C>>(&mut self, grid: &Grid<S>) {
        sort_and_dedup(&mut self.ends, &grid.lattice);
        self.ending = Ending::Nearby;
    }

    /// Sets up the heuristic, which must be done before the destination is used as a
    /// [`GeneralGoal`](super::goals::GeneralGoal).
    pub fn prepare<S: Shape<Cell = C>>(&mut self, grid: &Grid<S>, profile: &Profile) {
        let (cells, overhang, slack) = match self.ending {
            Ending::At => (&self.targets, 0, 0),
            Ending::Band(_, most) => (&self.targets, profile.size() - 1, most),
            Ending::Nearby => (&self.ends, 0, 0),
        };
        self.heuristic.set(grid, cells, overhang, slack, profile.lightest);
    }

    /// Whether the region labels prove that no goal can be reached from `from`.
    #[inline]
    pub fn is_proved_unreachable<S: Shape<Cell = C>>(
        &self,
        grid: &Grid<S>,
        profile: &Profile,
        from: C,
        meter: &mut Meter,
    ) -> bool {
        let (mut scanned, tests) = (0, Shared::new(0));
        let mut is_possible = |cell| {
            scanned += 1;
            grid.may_connect_at_size(profile.size(), from, cell)
                && profile.test_stop(grid, cell, &tests)
        };
        let mut looked_at = 0_usize;
        let is_proved = self.targets.iter().all(|&target| {
            let Ending::Band(_, most) = self.ending else { return !is_possible(target) };
            let area = surroundings(grid, profile, target, most);
            looked_at = looked_at.saturating_add(area.cell_count());
            looked_at <= MAX_BAND_CHECK
                && !area.cells().any(|cell| is_possible(cell) && self.is_end(grid, profile, cell))
        });
        meter.spend(scanned * prices::SCANNED_CELL + tests.get() * prices::TESTED_CELL);
        is_proved
    }

    /// What this destination adds to the price of an expansion, as a
    /// [`GeneralGoal`](super::goals::GeneralGoal).
    pub fn price_per_expansion<S: Shape<Cell = C>>(&self, grid: &Grid<S>) -> u64 {
        let count = self.targets.len();
        let mut price = 8 * prices::levels(count.max(self.ends_sought()));
        if self.partial {
            price += 2 * prices::nearest_target(count);
        }
        if let (Ending::Band(_, most), [first, .., last]) = (self.ending, &self.targets[..]) {
            // `is_end` reads the targets in the rows, or the layers, that the band spans.
            let axis = if C::FLAT { 1 } else { 2 };
            let rows = u64::from(first.xyz()[axis].abs_diff(last.xyz()[axis])) + 1;
            price += 3 * count as u64 * rows.min(u64::from(most / STEP) * 2 + 1) / rows;
        }
        price + if grid.links.has_shortcuts() { 40 } else { 0 }
    }

    fn ends_sought(&self) -> usize {
        if self.ending == Ending::Nearby { self.ends.len() } else { 0 }
    }

    /// For a partial path: the squared straight distance from `cell` to the nearest target, or `most`
    /// if `most` is less.
    #[inline]
    pub fn remoteness<S: Shape<Cell = C>>(&self, grid: &Grid<S>, cell: C, most: u64) -> u64 {
        self.tree.least_separation(&grid.shape, cell, most)
    }

    /// Whether `cell` is on a target, in a target's band, or one of a partial path's ends, whichever
    /// the query now seeks.
    pub fn is_end<S: Shape<Cell = C>>(&self, grid: &Grid<S>, profile: &Profile, cell: C) -> bool {
        let place = |cell| {
            self.targets
                .partition_point(|&target| grid.lattice.index(target) < grid.lattice.index(cell))
        };
        match self.ending {
            Ending::At => self.targets.get(place(cell)) == Some(&cell),
            Ending::Nearby => self
                .ends
                .binary_search_by_key(&grid.lattice.index(cell), |&end| grid.lattice.index(end))
                .is_ok(),
            Ending::Band(least, most) => {
                let (area, overhang) =
                    (surroundings(grid, profile, cell, most), profile.size() - 1);
                let (low, high) =
                    (grid.shape.axes(cell), grid.shape.axes(cell.shifted([overhang, overhang, 0])));
                let last = grid.lattice.index(area.high());
                let mut near = self.targets[place(area.low())..]
                    .iter()
                    .take_while(|&&target| grid.lattice.index(target) <= last);
                near.any(|&target| {
                    (least..=most).contains(&grid.shape.distance(gaps(
                        grid.shape.axes(target),
                        low,
                        high,
                    )))
                })
            }
        }
    }
}

/// An area that holds every cell whose distance from `cell`, for this agent, may be within `most`.
fn surroundings<S: Shape>(
    grid: &Grid<S>,
    profile: &Profile,
    cell: S::Cell,
    most: u32,
) -> Area<S::Cell> {
    Area::of(cell).grown([(most / STEP) as i32 + profile.size() - 1; 3], grid.area())
}

/// Puts cells in the order of their indices, each once.
fn sort_and_dedup<C: GridCell>(cells: &mut Vec<C>, lattice: &Lattice<C>) {
    // The sort has dozens of comparisons, and would inline the index's arithmetic into each.
    #[inline(never)]
    fn compare<C: GridCell>(lattice: &Lattice<C>, a: C, b: C) -> Ordering {
        lattice.index(a).cmp(&lattice.index(b))
    }
    cells.sort_unstable_by(|&a, &b| compare(lattice, a, b));
    cells.dedup();
}
