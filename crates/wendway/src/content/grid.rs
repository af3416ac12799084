//! Square, hex and voxel grids as the contents of a map.

mod cells;
mod finder;
mod flow;
mod ground;
mod nodes;
mod watch;

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_core::{FixedCapacity, Graph};
use wendway_grid::internal::Walker;
use wendway_grid::{Area, Grid, GridCell, GridSearch, Hex, Options, Shape, Square, Voxel};

use self::finder::{GridFinder, GridMemory};
pub(crate) use self::flow::{Flow, new_flow};
use self::ground::GridGround;
use self::nodes::{AgentMemory, GridNodes};
use super::node_flood::{NodeFlood, NodeMemory};
use super::{Cells, Content, Hit, Link, MapKind, Memory, Shareable, grown};
use crate::error::require;
use crate::finder::{Blocked, Finder};
use crate::flood::Flood;
use crate::ground::Ground;
use crate::vector::Vector;
use crate::{Error, MapRef, Node, Override, PathOptions, Point, Result, Sight, Space, Weights};

/// The little that differs between the shapes of grid.
pub(crate) trait GridShape: Shape<Cell: Shareable> + Shareable + 'static {
    const KIND: MapKind;

    fn view(grid: &Grid<Self>) -> MapRef<'_>;
}

macro_rules! shapes {
    ($($shape:ident),*) => {$(
        impl GridShape for $shape {
            const KIND: MapKind = MapKind::$shape;

            fn view(grid: &Grid<Self>) -> MapRef<'_> {
                grid.into()
            }
        }
    )*};
}
shapes!(Square, Hex, Voxel);

impl<S: GridShape> Content for Grid<S> {
    fn try_clone(&self) -> Result<Box<dyn Content>> {
        Ok(Box::new(self.try_clone()?))
    }

    fn bounds(&self) -> Option<[Vector; 2]> {
        let corners = self.corner_positions([self.area().low(), self.area().high()].map(Node::of));
        corners.ok()?.into_iter().fold(None, grown)
    }

    fn view(&self) -> MapRef<'_> {
        S::view(self)
    }

    fn map_kind(&self) -> MapKind {
        S::KIND
    }

    fn space(&self) -> Option<Space> {
        Some(self.placement().space())
    }

    fn rise(&self) -> Vector {
        Vector(Walker::new(self, 1, None).rise())
    }

    fn revision(&self) -> u64 {
        Graph::revision(self)
    }

    fn adopt_caches(&mut self, other: &dyn Content) {
        other.downcast().into_iter().for_each(|other| self.prepare_sizes_of(other));
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(self)
    }

    fn cells_mut(&mut self) -> Option<&mut dyn Cells> {
        Some(self)
    }

    fn node_count(&self) -> usize {
        self.capacity()
    }

    fn node(&self, index: usize) -> Node {
        Node::of(FixedCapacity::node(self, index))
    }

    fn node_at(&self, position: Point) -> Result<Option<Node>> {
        Ok(self.cell_at(position).map(Node::of))
    }

    fn position_of(&self, node: Node) -> Result<Point> {
        Ok(self.position_of(cell_of(self, node)?))
    }

    fn is_open(&self, node: Node) -> Result<bool> {
        Ok(self.is_open(cell_of(self, node)?))
    }

    fn kind(&self, node: Node) -> Result<u8> {
        self.kind(cell_of(self, node)?).ok_or_else(|| node.missing())
    }

    fn links(&self) -> Vec<Link> {
        let link = |(from, to, cost): (S::Cell, S::Cell, f32)| Link {
            from: self.position_of(from),
            to: self.position_of(to),
            cost,
        };
        self.links().map(link).collect()
    }

    fn raycast(&self, from: Point, to: Point, sight: &Sight) -> Result<Option<Hit>> {
        let cell = |position| self.cell_at(position).ok_or_else(|| Error::off_map(position));
        let blocker = self.first_blocker(cell(from)?, cell(to)?, sight)?;
        Ok(blocker.map(|cell| Hit { node: Node::of(cell), position: self.position_of(cell) }))
    }

    fn size_for(&self, radius: f32) -> Result<u32> {
        Ok(Walker::new(self, 1, None).size_for(radius)?)
    }

    fn size_of_agent(&self, options: &PathOptions) -> u32 {
        size_of_agent(self, options)
    }

    fn check_options(&self, options: &PathOptions, weights: Option<&Weights>) -> Result<()> {
        let mut overrides = Vec::new();
        let options = translate(self, options, weights, &[], &mut overrides)?;
        self.can_stop(self.area().low(), options)?;
        Ok(self.prepare_size(options.size)?)
    }

    fn with_ground(
        &self,
        options: &PathOptions,
        weights: Option<&Weights>,
        act: &mut dyn FnMut(&dyn Ground),
    ) {
        act(&GridGround(self, Walker::new(self, size_of_agent(self, options), weights)));
    }

    fn with_finder(
        &self,
        weights: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Finder),
    ) -> Result<()> {
        let dense_cells = memory.dense_cells;
        let memory = memory.get(|| GridSearch::growing(self, dense_cells).map(GridMemory::new))?;
        work(&mut GridFinder { grid: self, weights, memory });
        Ok(())
    }

    fn with_flood(
        &self,
        options: &PathOptions,
        weights: Option<&Weights>,
        memory: &mut Memory,
        work: &mut dyn FnMut(&mut dyn Flood),
    ) -> Result<()> {
        let (memory, agent): &mut (NodeMemory<u64>, AgentMemory<S::Cell>) = memory.get_or_default();
        work(&mut NodeFlood {
            nodes: &mut GridNodes { grid: self, options, weights, agent },
            options,
            memory,
        });
        Ok(())
    }

    fn set_open(&mut self, node: Node, open: bool) -> Result<()> {
        Ok(self.set_open(cell_of(self, node)?, open)?)
    }

    fn assign_link(&mut self, [from, to]: [(Point, Node); 2], cost: Option<f32>) -> Result<()> {
        let (from, to) = (cell_of(self, from.1)?, cell_of(self, to.1)?);
        Ok(match cost {
            Some(cost) => self.set_link(from, to, cost),
            None => self.remove_link(from, to),
        }?)
    }
}

/// The cell that a node names, if it is on the grid.
pub(crate) fn cell_of<S: Shape>(grid: &Grid<S>, node: Node) -> Result<S::Cell> {
    Some(node.cell()?).filter(|&cell| grid.area().contains(cell)).ok_or_else(|| node.missing())
}

pub(crate) fn area<C: GridCell>([corner, opposite]: [Node; 2]) -> Result<Area<C>> {
    Ok(Area::new(corner.cell::<C>()?, opposite.cell::<C>()?))
}

/// How many cells the agent of a query covers each way: its size, or more if its radius needs that.
#[inline]
fn checked_size<S: Shape>(grid: &Grid<S>, options: &PathOptions) -> Result<u32> {
    // A size of 0 is left for the grid to refuse.
    if options.radius == 0.0 || options.size == 0 {
        return Ok(options.size);
    }
    require(options.radius > 0.0, "the radius must not be negative or NaN")?;
    Ok(options.size.max(Walker::new(grid, 1, None).size_for(options.radius)?))
}

/// The [`checked_size`] of options that [`translate`] accepts.
#[inline]
fn size_of_agent<S: Shape>(grid: &Grid<S>, options: &PathOptions) -> u32 {
    checked_size(grid, options).unwrap_or(options.size)
}

/// A query's options in the grid's terms. `weights` are the map's own, and `overrides` is room for the
/// query's overrides and the `blocked` nodes, as cells.
#[inline]
fn translate<'a, S: Shape>(
    grid: &Grid<S>,
    given: &'a PathOptions,
    weights: Option<&'a Weights>,
    blocked: &[Blocked],
    overrides: &'a mut Vec<(S::Cell, Override)>,
) -> Result<Options<'a, S::Cell>> {
    given.check().and_then(|()| given.check_off_mesh())?;
    overrides.clear();
    let blocked = blocked.iter().filter_map(|blocked| match *blocked {
        Blocked::Cell(node) => Some((node, Override::Blocked)),
        Blocked::Disc(..) => None,
    });
    for (node, change) in given.overrides.iter().copied().chain(blocked) {
        overrides.push((node.cell()?, change));
    }
    let mut options = Options::default();
    (options.algorithm, options.radius) = (given.algorithm, given.radius);
    options.check_algorithm()?;
    (options.weights, options.band) = (given.weights_or(weights), given.band);
    Ok(options
        .with_size(checked_size(grid, given)?)
        .with_overrides(overrides)
        .with_caution(given.caution)
        .with_cost_limit(given.cost_limit)
        .with_partial(given.partial)
        .with_snap(given.snap.unwrap_or(0.0))
        .with_smooth(given.smooth))
}
