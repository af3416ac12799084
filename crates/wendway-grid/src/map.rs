//! The grid: its cells, and the tables that every edit keeps up to date.

pub(crate) mod attached_index;
mod bulk;
pub(crate) mod danger;
mod edit;
pub(crate) mod heights;
pub(crate) mod layer;
pub(crate) mod links;
pub(crate) mod mover;
pub(crate) mod regions;
pub(crate) mod snapshot;
mod terrain;
pub(crate) mod topology;
pub(crate) mod wide;
mod world;

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::Direction;
use wendway_core::internal::Fingerprint;
use wendway_graph::internal::check_room;

use crate::cell::offset;
use crate::geometry::lattice::Lattice;
use crate::geometry::placement::Frame;
use crate::geometry::shape::{Geometry, bits};
use crate::map::attached_index::AttachedIndex;
use crate::map::heights::Heights;
use crate::map::layer::{Bits, Layer};
use crate::map::links::Links;
use crate::map::mover::{Everyone, Mover};
use crate::map::regions::Regions;
use crate::map::terrain::Terrain;
use crate::map::topology::Way;
use crate::map::wide::WideGrids;
use crate::memory::{copied, filled};
use crate::vector::zip;
use crate::{Area, GridCell, GridError, Shape};

/// A level divided into cells, each open or a wall: a [`SquareGrid`](crate::SquareGrid), a
/// [`HexGrid`](crate::HexGrid) or a [`VoxelGrid`](crate::VoxelGrid).
///
/// Cells may also have kinds, heights and links. A grid pays for each of those, in memory and in time,
/// only if it uses them. After any edit, a search under way reports that the map has changed.
///
/// A grid is also a [`Graph`](wendway_core::Graph) of cells, for searches with goals of your own. In
/// that graph every kind weighs 1, and a straight step costs [`STEP`](crate::STEP).
#[derive(Clone, Debug)]
pub struct Grid<S: Shape> {
    pub(crate) shape: S,
    pub(crate) lattice: Lattice<S::Cell>,
    pub(crate) open: Bits,
    /// For each cell, a mask of its open neighbours. A neighbour off the grid is never open, so a
    /// search needs no bounds checks.
    around: Box<[<S as Geometry<S::Cell>>::Mask]>,
    pub(crate) terrain: Terrain,
    /// The bits of each cell's danger, which is an `f32`.
    pub(crate) danger: Layer<u32>,
    pub(crate) heights: Heights,
    /// For each cell, a mask of the straight directions in which a thin wall or a one-way edge bars the
    /// way out.
    pub(crate) barriers: Layer<u8>,
    pub(crate) links: Links,
    pub(crate) frame: Frame,
    /// One for each agent that an index has been built for.
    pub(crate) indices: Vec<Box<dyn AttachedIndex<S>>>,
    wide: WideGrids<S>,
    regions: Regions,
    open_count: usize,
    open_fingerprint: Fingerprint,
    /// A hash of the grid's contents, cached because every query needs it.
    pub(crate) revision: u64,
    /// Whether there are no heights, barriers or links, cached because every query asks.
    plain: bool,
}

impl<S: Shape> Grid<S> {
    /// A grid whose open cells are those that `is_open` accepts.
    pub(crate) fn build(
        shape: S,
        lattice: Lattice<S::Cell>,
        mut is_open: impl FnMut(S::Cell) -> bool,
    ) -> Result<Self, GridError> {
        let mut grid = Self::allocate(shape, lattice)?;
        grid.edit(grid.area(), |grid| {
            grid.area().cells().filter(|&cell| is_open(cell)).for_each(|cell| grid.toggle(cell));
        });
        Ok(grid)
    }

    /// A grid of walls, whose revision and regions are not set until its first edit.
    fn allocate(shape: S, lattice: Lattice<S::Cell>) -> Result<Self, GridError> {
        let has_masks = !shape.neighbours(S::Cell::default()).is_empty();
        Ok(Self {
            open: Bits::new(lattice.len())?,
            around: filled(Default::default(), if has_masks { lattice.len() } else { 0 })?,
            terrain: Terrain::default(),
            danger: Layer::default(),
            heights: Heights::default(),
            barriers: Layer::default(),
            links: Links::default(),
            frame: Frame::new(Default::default(), S::Cell::FLAT, shape.spacing(), lattice.size())?,
            regions: Regions::new(lattice.len())?,
            indices: Vec::new(),
            wide: WideGrids::default(),
            open_count: 0,
            open_fingerprint: Fingerprint::default(),
            revision: 0,
            plain: true,
            shape,
            lattice,
        })
    }

    /// The number of cells along x.
    pub fn width(&self) -> usize {
        self.lattice.size()[0]
    }

    /// The number of cells along y.
    pub fn height(&self) -> usize {
        self.lattice.size()[1]
    }

    /// The number of cells along z, which is 1 for a flat grid.
    pub fn depth(&self) -> usize {
        self.lattice.size()[2]
    }

    /// All the cells.
    pub fn area(&self) -> Area<S::Cell> {
        self.lattice.area()
    }

    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: impl Into<S::Cell>) -> bool {
        let cell = cell.into();
        self.lattice.contains(cell) && self.open.get(self.lattice.index(cell))
    }

    /// Whether an agent can be in `cell`: it is open and, for walking among voxels, has a floor and
    /// headroom.
    #[inline]
    pub fn can_stand(&self, cell: impl Into<S::Cell>) -> bool {
        let cell = cell.into();
        self.is_open(cell) && S::supports(self, cell)
    }

    /// Whether the rules allow one step, or a link, from `from` to `to`.
    pub fn can_step(&self, from: impl Into<S::Cell>, to: impl Into<S::Cell>) -> bool {
        let (to, mut found) = (to.into(), false);
        self.each_neighbour(from, |cell| found |= cell == to);
        found
    }

    /// Visits every cell that one step or link from `cell` leads to.
    pub fn each_neighbour(&self, cell: impl Into<S::Cell>, mut visit: impl FnMut(S::Cell)) {
        let cell = cell.into();
        if self.can_stand(cell) {
            S::steps(self, Everyone, cell, Way::Out, &mut |next, _| visit(next));
            self.each_link(Everyone, cell, Way::Out, |next, _| visit(next));
        }
    }

    /// The number of open cells.
    pub fn open_count(&self) -> usize {
        self.open_count
    }

    /// Whether there may be a path between two cells. `false` is certain, for every agent.
    ///
    /// `true` is certain only while the [regions are exact](Self::regions_are_exact), for an agent that
    /// can go everywhere, on a grid where every step can also be taken in reverse.
    #[inline]
    pub fn may_connect(&self, a: impl Into<S::Cell>, b: impl Into<S::Cell>) -> bool {
        let (a, b) = (a.into(), b.into());
        self.lattice.contains(a)
            && self.lattice.contains(b)
            && self.regions.may_connect(self.lattice.index(a), self.lattice.index(b))
    }

    /// Whether every split of a region is known.
    ///
    /// An edit looks through about 4,000 cells to see whether it split a region. If so few cells do not
    /// settle the question, this is `false` until [`refresh_regions`](Self::refresh_regions). Answers
    /// stay right meanwhile, but a search may be needed to find that a goal is unreachable.
    pub fn regions_are_exact(&self) -> bool {
        self.regions.is_exact()
    }

    /// Labels the regions afresh, reading the whole grid, and returns how many there are.
    pub fn refresh_regions(&mut self) -> usize {
        self.with_regions(|regions, grid| regions.relabel(grid))
    }

    /// The memory that the grid takes.
    pub fn memory_bytes(&self) -> usize {
        let layers = self.terrain.memory_bytes()
            + self.danger.memory_bytes()
            + self.heights.memory_bytes()
            + self.barriers.memory_bytes();
        size_of::<Self>()
            + self.open.memory_bytes()
            + size_of_val(&*self.around)
            + layers
            + self.links.memory_bytes()
            + self.regions.memory_bytes()
            + self.shape.memory_bytes()
            + self.wide.memory_bytes()
            + self.indices.iter().map(|index| index.memory_bytes()).sum::<usize>()
    }

    /// Like `clone`, but a lack of memory is an error. For an index, it only checks beforehand that as
    /// much memory can be had, so another thread's allocation can still make that copy abort.
    #[doc(hidden)]
    pub fn try_clone(&self) -> Result<Self, GridError> {
        let mut grid = self.try_clone_without_index()?;
        grid.wide = self.wide.clone();
        for index in &self.indices {
            check_room(index.memory_bytes()).map_err(|_| GridError::OutOfMemory)?;
            grid.indices.push(index.boxed_clone());
        }
        Ok(grid)
    }

    /// A copy with no index. Until the copy is edited, its revision is still that of this grid.
    pub(crate) fn try_clone_without_index(&self) -> Result<Self, GridError> {
        Ok(Self {
            shape: self.shape.try_clone()?,
            open: self.open.try_clone()?,
            around: copied(&self.around)?,
            terrain: self.terrain.try_clone()?,
            danger: self.danger.try_clone()?,
            heights: self.heights.try_clone()?,
            barriers: self.barriers.try_clone()?,
            links: self.links.try_clone()?,
            regions: self.regions.try_clone()?,
            frame: self.frame.clone(),
            indices: Vec::new(),
            wide: WideGrids::default(),
            ..*self
        })
    }

    /// Whether walls are all that decide the steps: there are no heights, barriers or links.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.plain
    }

    /// The length of the shortest path between two cells on a grid with no obstacles.
    #[inline(always)]
    pub(crate) fn distance(&self, from: S::Cell, to: S::Cell) -> u32 {
        self.shape.distance(zip(self.shape.axes(from), self.shape.axes(to), i32::abs_diff))
    }

    /// Whether two cells share a side that cannot be crossed in either direction.
    pub(crate) fn has_thin_wall(&self, a: S::Cell, b: S::Cell) -> bool {
        let is_barred = |from, to| {
            let [x, y, _] = offset(from, to);
            let barriers = self.barriers.get(self.lattice.index(from));
            wendway_core::internal::directions(barriers)
                .any(|way: Direction| way.offset() == (x, y))
        };
        self.barriers.is_used() && is_barred(a, b) && is_barred(b, a)
    }

    /// The mask of the open neighbours of the cell with this index.
    #[inline(always)]
    pub(crate) fn around(&self, index: usize) -> u32 {
        self.around[index].into()
    }

    /// The mask of the neighbours of `cell` that `mover` can be in.
    #[cfg_attr(not(optimize_for_size), inline(always))]
    pub(crate) fn passable_around(&self, mover: impl Mover, cell: S::Cell) -> u32 {
        let open = self.around(self.lattice.index(cell));
        if !mover.is_restricted() {
            return open;
        }
        let neighbours = self.shape.neighbours(cell);
        bits(open).fold(0, |passable, bit| {
            passable | u32::from(mover.fits(self, cell.shifted(neighbours[bit]))) << bit
        })
    }

    /// Lends out each index in turn, to be changed while the rest of the grid is read.
    pub(crate) fn with_indices(
        &mut self,
        mut update: impl FnMut(&mut dyn AttachedIndex<S>, &Self),
    ) {
        let mut indices = core::mem::take(&mut self.indices);
        indices.iter_mut().for_each(|index| update(&mut **index, self));
        self.indices = indices;
    }

    /// Lends out the region labels, to be changed while the rest of the grid is read.
    fn with_regions<T>(&mut self, update: impl FnOnce(&mut Regions, &Self) -> T) -> T {
        let mut regions = core::mem::take(&mut self.regions);
        let result = update(&mut regions, self);
        self.regions = regions;
        result
    }
}
