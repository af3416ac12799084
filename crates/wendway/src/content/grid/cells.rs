//! What only grids do: edits by area, movement ranges and flow fields.

use alloc::vec::Vec;

use wendway_core::Status;
use wendway_grid::internal::Walker;
use wendway_grid::{FlowField, Grid, GridCell, GridError, MovementRange};

use super::{GridShape, area, cell_of, translate};
use crate::content::{Cells, Memory};
use crate::{Node, PathOptions, Placement, Point, Result, Weights};

fn flow_field<'a, S: GridShape>(
    grid: &Grid<S>,
    memory: &'a mut Memory,
) -> Result<&'a mut FlowField<S>> {
    Ok(memory.get(|| FlowField::new(grid))?)
}

impl<S: GridShape> Cells for Grid<S> {
    fn dimensions(&self) -> [usize; 3] {
        [self.width(), self.height(), self.depth()]
    }

    fn placement(&self) -> Placement {
        self.placement()
    }

    fn cell_width(&self) -> f64 {
        Walker::new(self, 1, None).cell_widths()[1]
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
        match range.run(self, from.cell::<S::Cell>()?, translate(options, weights, overrides)?)? {
            Status::CostOverflow => Err(GridError::CostOverflow.into()),
            _ => Ok(range.cells(self)?.map(|(cell, cost)| (Node::of(cell), cost)).collect()),
        }
    }

    fn build_flow(
        &self,
        memory: &mut Memory,
        goals: &[Node],
        options: &PathOptions,
        weights: Option<&Weights>,
    ) -> Result<()> {
        let field = flow_field(self, memory)?;
        let goals = goals.iter().map(|goal| goal.cell()).collect::<Result<Vec<S::Cell>>>()?;
        field.run(self, goals, translate(options, weights, &mut Vec::new())?)?;
        Ok(())
    }

    fn flow_cost(&self, memory: &mut Memory, node: Node) -> Result<Option<f64>> {
        Ok(flow_field(self, memory)?.cost(self, node.cell::<S::Cell>()?)?)
    }

    fn flow_next(&self, memory: &mut Memory, node: Node) -> Result<Option<Node>> {
        Ok(flow_field(self, memory)?.next_cell(self, node.cell::<S::Cell>()?)?.map(Node::of))
    }

    fn copy_flow_costs(&self, memory: &mut Memory, costs: &mut [f32]) -> Result<()> {
        Ok(flow_field(self, memory)?.copy_costs(self, self.area(), costs)?)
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

    fn refresh_regions(&mut self) {
        self.refresh_regions();
    }
}
