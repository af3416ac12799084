//! A flow field on a grid of any shape. Only [`new_flow`] names the shapes, so a program that makes no
//! field links none of this.

use alloc::vec::Vec;
use core::fmt::Debug;

use wendway_core::FixedCapacity;
use wendway_graph::internal::Arc;
use wendway_grid::internal::{MendingField, Stand, Walker};
use wendway_grid::{Grid, Hex, Square, Voxel};

use super::{GridShape, area, cell_of, translate};
use crate::content::{Content, MapKind, Shareable};
use crate::finder::End;
use crate::{Error, Node, PathOptions, Point, Result, Weights};

/// The calls of a [`MendingField`]. Each `grid` must be of the shape that the field was made for.
pub(crate) trait Flow: Debug + Shareable {
    fn try_clone(&self) -> Result<Arc<dyn Flow>>;
    fn note_edit(&mut self, corners: [Node; 2]);
    fn set_weights(&mut self, weights: Option<&Weights>);
    fn mend(&mut self, grid: &dyn Content, budget: u32) -> Result<u32>;

    /// Whether the cost of a cell, or with `None` of every cell, is exact without any more mending.
    fn knows(&self, grid: &dyn Content, node: Option<Node>) -> Result<bool>;

    /// Mends until the field [knows](Self::knows) `node`.
    fn mend_for(&mut self, grid: &dyn Content, node: Option<Node>) -> Result<()>;

    // These three read what the field knows.
    fn cost(&self, grid: &dyn Content, node: Node) -> Result<Option<f64>>;
    fn next(&self, grid: &dyn Content, node: Node) -> Result<Option<Node>>;
    fn copy_costs(&self, grid: &dyn Content, costs: &mut [f32]) -> Result<()>;

    /// The cell of an agent of `size` whose middle is at `position`, whether or not the agent can be there.
    fn cell_at(&self, grid: &dyn Content, size: u32, position: Point) -> Result<Node>;

    /// The position of an agent of `size` at the second of two cells, and whether a link leads there from the first.
    fn step(&self, grid: &dyn Content, size: u32, cells: [Node; 2]) -> Result<(Point, bool)>;
}

/// A field on `grid`, whose own weights are `weights`. If it `is_deferred`, finding the costs is left
/// to the mending.
pub(crate) fn new_flow(
    grid: &dyn Content,
    weights: Option<&Weights>,
    goals: &[(End, f32)],
    options: &PathOptions,
    is_deferred: bool,
) -> Result<Arc<dyn Flow>> {
    let new = match grid.map_kind() {
        MapKind::Hex => new_of_shape::<Hex>,
        MapKind::Voxel => new_of_shape::<Voxel>,
        _ => new_of_shape::<Square>,
    };
    new(grid, weights, goals, options, is_deferred)
}

fn new_of_shape<S: GridShape>(
    grid: &dyn Content,
    weights: Option<&Weights>,
    goals: &[(End, f32)],
    options: &PathOptions,
    is_deferred: bool,
) -> Result<Arc<dyn Flow>> {
    let (grid, mut overrides) = (of_shape::<S>(grid)?, Vec::new());
    let mut options = translate(grid, options, weights, &[], &mut overrides)?;
    let (walker, snap) = (Walker::new(grid, options.size, None), options.snap);
    let cell_at = |goal| match goal {
        End::Node(node) => node.cell(),
        // The field itself snaps its goals as edits come, so here a position is only brought onto the grid.
        _ => {
            let position = goal.position(|node| Err(node.missing()))?;
            Ok(walker.cell_at(position, 0.0).or_else(|_| walker.cell_at(position, snap))?)
        }
    };
    if !matches!(goals, [(End::Node(_), _), ..]) {
        options.snap /= walker.cell_widths()[0] as f32;
    }
    let goals =
        goals.iter().map(|&(goal, cost)| Ok((cell_at(goal)?, cost))).collect::<Result<Vec<_>>>()?;
    let new = if is_deferred { MendingField::deferred } else { MendingField::new };
    Ok(Arc::new(new(grid, goals, options)?))
}

fn of_shape<S: GridShape>(grid: &dyn Content) -> Result<&Grid<S>> {
    grid.downcast()
        .ok_or_else(|| Error::unsupported("the field was made for a grid of another shape"))
}

impl<S: GridShape> Flow for MendingField<S> {
    fn try_clone(&self) -> Result<Arc<dyn Flow>> {
        Ok(Arc::new(self.try_clone()?))
    }

    fn note_edit(&mut self, corners: [Node; 2]) {
        match area(corners) {
            Ok(area) => self.note_edit(area),
            Err(_) => self.note_everything(),
        }
    }

    fn set_weights(&mut self, weights: Option<&Weights>) {
        self.set_weights(weights);
    }

    fn mend(&mut self, grid: &dyn Content, budget: u32) -> Result<u32> {
        Ok(self.mend(of_shape(grid)?, budget)?)
    }

    fn knows(&self, grid: &dyn Content, node: Option<Node>) -> Result<bool> {
        let grid = of_shape(grid)?;
        node.map_or(Ok(self.is_up_to_date()), |node| Ok(self.knows(grid, cell_of(grid, node)?)))
    }

    fn mend_for(&mut self, grid: &dyn Content, node: Option<Node>) -> Result<()> {
        let grid = of_shape(grid)?;
        Ok(match node {
            Some(node) => self.mend_for(grid, cell_of(grid, node)?).map(drop),
            None => self.mend_all(grid),
        }?)
    }

    fn cost(&self, grid: &dyn Content, node: Node) -> Result<Option<f64>> {
        Ok(self.cost(of_shape(grid)?, node.cell()?))
    }

    fn next(&self, grid: &dyn Content, node: Node) -> Result<Option<Node>> {
        Ok(self.next_cell(of_shape(grid)?, node.cell()?).map(Node::of))
    }

    fn copy_costs(&self, grid: &dyn Content, costs: &mut [f32]) -> Result<()> {
        let grid = of_shape(grid)?;
        Ok(self.copy_costs(grid, grid.area(), costs)?)
    }

    fn cell_at(&self, grid: &dyn Content, size: u32, position: Point) -> Result<Node> {
        Ok(Node::of(Walker::new(of_shape::<S>(grid)?, size, None).cell_at(position, 0.0)?))
    }

    fn step(&self, grid: &dyn Content, size: u32, [from, to]: [Node; 2]) -> Result<(Point, bool)> {
        let (grid, from, to): (&Grid<S>, S::Cell, S::Cell) =
            (of_shape(grid)?, from.cell()?, to.cell()?);
        let walker = Walker::new(grid, size, None);
        let [start, end] =
            [from, to].map(|cell| Stand { index: grid.index(cell) as u32, offset: [0.0; 3] });
        Ok((walker.position_at(to), from != to && walker.can_jump(start, end)))
    }
}
