//! Flow fields that are worked out again when their map has changed.

use alloc::boxed::Box;
use alloc::vec::Vec;

use wendway_grid::{FlowField, Grid, Hex, Shape, Square, Voxel};

use crate::digest::Digest;
use crate::handle::Handle;
use crate::map::{Content, Edited};
use crate::{Error, Map, MapId, Node, PathOptions, Result};

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub map: MapId,
    goals: Vec<Node>,
    options: PathOptions,
    /// The edition of the map that it was worked out for.
    edition: Option<u64>,
    square: Option<Box<FlowField<Square>>>,
    hex: Option<Box<FlowField<Hex>>>,
    voxel: Option<Box<FlowField<Voxel>>>,
}

/// A field that is up to date, with its grid.
pub(crate) trait Flow {
    fn cost(&self, node: Node) -> Result<Option<f64>>;
    fn next(&self, node: Node) -> Result<Option<Node>>;
    fn copy_costs(&self, costs: &mut [f32]) -> Result<()>;
}

impl Field {
    pub fn new(map: MapId, goals: Vec<Node>, options: PathOptions) -> Self {
        Self { map, goals, options, edition: None, square: None, hex: None, voxel: None }
    }

    pub fn read<T>(
        &mut self,
        map: &Edited,
        read: impl FnOnce(&dyn Flow) -> Result<T>,
    ) -> Result<T> {
        let task = (self.edition.take() != Some(map.edition)).then_some((
            &map.map,
            &self.goals[..],
            &self.options,
        ));
        let flow: &dyn Flow = match &map.map.content {
            Content::Square(grid) => &renewed(&mut self.square, grid, task)?,
            Content::Hex(grid) => &renewed(&mut self.hex, grid, task)?,
            Content::Voxel(grid) => &renewed(&mut self.voxel, grid, task)?,
            _ => return Err(Error::unsupported("flow fields are for grids")),
        };
        self.edition = Some(map.edition);
        read(flow)
    }

    pub fn digest(&self, digest: &mut Digest) {
        digest.words([self.map.portable(), self.goals.len() as u64]);
        self.goals.iter().for_each(|goal| goal.digest(digest));
        self.options.digest(digest);
    }
}

fn renewed<'a, S: Shape>(
    slot: &'a mut Option<Box<FlowField<S>>>,
    grid: &'a Grid<S>,
    task: Option<(&Map, &[Node], &PathOptions)>,
) -> Result<(&'a FlowField<S>, &'a Grid<S>)> {
    let field = crate::finder::made(slot, || FlowField::new(grid))?;
    if let Some((map, goals, options)) = task {
        let goals = goals.iter().map(|goal| goal.cell()).collect::<Result<Vec<S::Cell>>>()?;
        field.run(grid, goals, options.for_grid(map, &mut Vec::new())?)?;
    }
    Ok((field, grid))
}

impl<S: Shape> Flow for (&FlowField<S>, &Grid<S>) {
    fn cost(&self, node: Node) -> Result<Option<f64>> {
        Ok(self.0.cost(self.1, node.cell::<S::Cell>()?)?)
    }

    fn next(&self, node: Node) -> Result<Option<Node>> {
        Ok(self.0.next_cell(self.1, node.cell::<S::Cell>()?)?.map(Node::of))
    }

    fn copy_costs(&self, costs: &mut [f32]) -> Result<()> {
        Ok(self.0.copy_costs(self.1, self.1.area(), costs)?)
    }
}
