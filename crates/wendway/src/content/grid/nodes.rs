//! A grid's cells as the nodes of a flood.

use alloc::vec::Vec;

use wendway_core::internal::Meter;
use wendway_core::{FixedCapacity, Graph};
use wendway_grid::internal::{Given, Steps, Walker};
use wendway_grid::{Grid, GridCell, Override, Shape};

use super::ground::cell_spot;
use super::watch::Watch;
use super::{cell_of, size_of_agent, translate};
use crate::content::node_flood::{Nodes, Target};
use crate::finder::End;
use crate::flood::{Mover, Way};
use crate::ground::Spot;
use crate::vector::Vector;
use crate::{Aim, PathOptions, Point, Result, Weights};

/// The agent, room for its overrides as cells, and what its targets see.
pub(super) type AgentMemory<C> = (Steps, Vec<(C, Override)>, Watch);

pub(super) struct GridNodes<'a, S: Shape> {
    pub grid: &'a Grid<S>,
    pub options: &'a PathOptions,
    /// The map's own weights.
    pub weights: Option<&'a Weights>,
    pub agent: &'a mut AgentMemory<S::Cell>,
}

impl<S: Shape> GridNodes<'_, S> {
    fn cell(&self, node: u32) -> S::Cell {
        self.grid.node(node as usize)
    }

    fn walker(&self) -> Walker<'_, S> {
        Walker::new(self.grid, size_of_agent(self.grid, self.options), None)
    }

    fn given(&self, end: End) -> Result<Given<S::Cell>> {
        Ok(match end {
            End::Position(position) => Given::Position(position),
            End::Node(node) => Given::Cell(node.cell()?),
            End::Spot(spot) => Given::Cell(self.cell(spot.node)),
        })
    }
}

impl<S: Shape> Nodes<u64> for GridNodes<'_, S> {
    fn prepare(&mut self, mover: Mover) -> Result<Option<Spot>> {
        let start = if let Mover::From(end) = mover { Some(self.given(end)?) } else { None };
        let (steps, overrides, watch) = &mut *self.agent;
        watch.forget();
        let mut options = translate(self.grid, self.options, self.weights, &[], overrides)?;
        if let Mover::Threat = mover {
            (options.overrides, options.caution) = (&[], 0.0);
        }
        let start =
            steps.set(self.grid, &options, start)?.filter(|&cell| steps.can_be(self.grid, cell));
        Ok(start.map(|cell| cell_spot(self.grid, self.walker(), cell)))
    }

    fn locate(&self, end: End) -> Result<Option<Spot>> {
        let cell =
            self.agent.0.locate(self.grid, self.given(end)?, self.options.snap.unwrap_or(0.0))?;
        Ok(self
            .agent
            .0
            .can_stop(self.grid, cell)
            .then(|| cell_spot(self.grid, self.walker(), cell)))
    }

    fn connects(&self, ends: [Spot; 2]) -> Result<Option<bool>> {
        Ok(self.agent.0.connects(self.grid, ends.map(|end| self.cell(end.node)))?)
    }

    fn longest_bypass(&self) -> u8 {
        4
    }

    fn numbering(&self) -> (usize, u64) {
        (self.grid.capacity(), self.grid.revision())
    }

    fn spot(&self, node: u32) -> Spot {
        cell_spot(self.grid, self.walker(), self.cell(node))
    }

    fn can_stop(&self, node: u32) -> bool {
        self.agent.0.can_stop(self.grid, self.cell(node))
    }

    fn visit_edges(&self, node: u32, way: Way, visit: &mut dyn FnMut(u32, u64)) -> u64 {
        self.agent
            .0
            .visit(self.grid, self.cell(node), way, &mut |other, cost| visit(other, cost.into()))
    }

    // A target is one cell whatever the agent's size, and may be a wall.
    fn target(&self, end: End) -> Result<Target> {
        let cell = match end {
            End::Node(node) => cell_of(self.grid, node)?,
            End::Spot(spot) => self.cell(spot.node),
            End::Position(at) => {
                let beside = || {
                    Walker::new(self.grid, 1, None).cell_at(at, self.options.snap.unwrap_or(0.0))
                };
                self.grid.cell_at(at).map_or_else(beside, Ok)?
            }
        };
        Ok((self.grid.index(cell) as u32, self.grid.position_of(cell)))
    }

    // A grid's own search reaches its goals, so the aim here is to hide or to see.
    fn suits(&mut self, node: u32, targets: &[Target], meter: &mut Meter) -> Result<bool> {
        let (grid, cell, (steps, _, watch)) = (self.grid, self.cell(node), &mut *self.agent);
        let is_in_band = |target| {
            self.options.band.is_none_or(|band| steps.is_in_band(grid, [cell, target], band))
        };
        let is_seen = watch.sees(grid, self.options, (targets, &is_in_band), cell, meter)?;
        Ok(is_seen == (self.options.aim == Aim::See))
    }

    fn pick_near(&self, centre: Point, distance: f32, shares: [f64; 3]) -> Option<u32> {
        // A large agent's middle is beside its own cell.
        let size = size_of_agent(self.grid, self.options);
        let reach = f64::from(distance) + f64::from(size) * self.walker().cell_widths()[1];
        let [corner, opposite] =
            [-reach, reach].map(|way| (Vector([way; 3]) + centre.into()).point());
        let near = (corner.is_finite() && opposite.is_finite())
            .then(|| self.grid.area_of(corner, opposite));
        let area = near.flatten().unwrap_or(self.grid.area());
        let (low, high) = (area.low().xyz(), area.high().xyz());
        let cell = [0, 1, 2]
            .map(|axis| low[axis] + (shares[axis] * f64::from(high[axis] - low[axis] + 1)) as i32);
        Some(self.grid.index(S::Cell::from_xyz(cell)) as u32)
    }
}
