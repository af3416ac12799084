//! What only grids do: edits by area, and movement ranges.

use alloc::vec::Vec;

use wendway_core::Status;
use wendway_grid::internal::Walker;
use wendway_grid::{Grid, GridCell, GridError, MovementRange};

use super::{GridShape, area, cell_of, translate};
use crate::content::{Cells, Memory};
use crate::error::no_memory;
use crate::{Node, PathOptions, Placement, Point, Result, Weights};

impl<S: GridShape> Cells for Grid<S> {
    fn dimensions(&self) -> [usize; 3] {
        [self.width(), self.height(), self.depth()]
    }

    fn placement(&self) -> Placement {
        self.placement()
    }

    fn to_own(&self, position: Point) -> [f64; 3] {
        self.to_own(position)
    }

    fn to_world(&self, own: [f64; 3]) -> Point {
        self.to_world(own)
    }

    fn cell_width(&self) -> f64 {
        Walker::new(self, 1, None).cell_widths()[1]
    }

    fn borders(&self) -> Vec<Point> {
        Walker::new(self, 1, None).borders().collect()
    }

    fn middle(&self, node: Node) -> Result<Point> {
        Ok(Walker::new(self, 1, None).cell_middle(cell_of(self, node)?))
    }

    fn cells_near(&self, [corner, opposite]: [Point; 2]) -> Option<[Node; 2]> {
        self.area_of(corner, opposite).map(|area| [area.low(), area.high()].map(Node::of))
    }

    fn corner_positions(&self, [a, b]: [Node; 2]) -> Result<[Point; 8]> {
        let ends = [cell_of(self, a)?.xyz(), cell_of(self, b)?.xyz()];
        let corner =
            |bits: usize| S::Cell::from_xyz([0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]));
        Ok(core::array::from_fn(|bits| self.position_of(corner(bits))))
    }

    fn range(
        &self,
        memory: &mut Memory,
        from: Node,
        options: &PathOptions,
        weights: Option<&Weights>,
    ) -> Result<Vec<(Node, f64)>> {
        let (range, overrides) =
            memory.get(|| MovementRange::new(self).map(|range| (range, Vec::new())))?;
        match range.run(
            self,
            from.cell::<S::Cell>()?,
            translate(self, options, weights, &[], overrides)?,
        )? {
            Status::CostOverflow => Err(GridError::CostOverflow.into()),
            _ => {
                let mut cells = Vec::new();
                for (cell, cost) in range.cells(self)? {
                    cells.try_reserve(1).map_err(no_memory)?;
                    cells.push((Node::of(cell), cost));
                }
                Ok(cells)
            }
        }
    }

    fn has_danger(&self) -> bool {
        self.has_danger()
    }

    fn danger(&self, node: Node) -> Result<f32> {
        self.danger(cell_of(self, node)?).ok_or_else(|| node.missing())
    }

    fn set_danger(&mut self, corners: [Node; 2], danger: &[f32]) -> Result<()> {
        Ok(self.set_danger(area(corners)?, danger)?)
    }

    fn set_placement(&mut self, placement: Placement) -> Result<()> {
        Ok(self.set_placement(placement)?)
    }

    fn fill_open(&mut self, corners: [Node; 2], open: bool) -> Result<()> {
        Ok(self.fill_open(area(corners)?, open)?)
    }

    fn set_open_cells(&mut self, corners: [Node; 2], open: &[bool]) -> Result<()> {
        Ok(self.set_open_cells(area(corners)?, open)?)
    }

    fn fill_kind(&mut self, corners: [Node; 2], kind: u8) -> Result<()> {
        Ok(self.fill_kind(area(corners)?, kind)?)
    }

    fn set_kinds(&mut self, corners: [Node; 2], kinds: &[u8]) -> Result<()> {
        Ok(self.set_kinds(area(corners)?, kinds)?)
    }

    fn indices_need_mending(&self) -> bool {
        self.indices_need_mending()
    }

    fn mend_indices(&mut self, budget: u32) -> u64 {
        self.mend_indices(budget)
    }

    fn refresh_regions(&mut self) {
        self.refresh_regions();
    }
}
