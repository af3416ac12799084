//! A grid as it is beneath its shapes, so that an agent that an obstacle covers stays on its side of the level's walls.

use super::cells_in;
use crate::vector::Vector;
use crate::{Map, Node, Passage, Point};

impl Map {
    /// Whether a cell would be open if there were no shapes.
    fn is_open_beneath(&self, cell: Node) -> bool {
        self.stamps.beneath.get(&cell).map_or_else(|| self.is_open(cell) == Ok(true), |it| it.0)
    }

    /// Whether a shape is over any shut cell that an agent which is `size` cells wide may touch at a position on a grid.
    #[doc(hidden)]
    pub fn is_under_shape(&self, position: Point, size: u32) -> bool {
        let beneath = &self.stamps.beneath;
        let middle = (!beneath.is_empty()).then(|| self.content.node_at(position));
        let Some(Ok(Some(middle))) = middle else { return false };
        let corner = |by: i32| match middle {
            Node::Cell(x, y) => Node::Cell(x + by, y + by),
            voxel => voxel,
        };
        let reach = size as i32 / 2;
        cells_in([corner(-reach), corner(reach)])
            .any(|cell| beneath.contains_key(&cell) && self.is_open(cell) == Ok(false))
    }

    /// Whether a position is on a cell of a grid that would be open if there were no shapes.
    pub(crate) fn is_on_own_ground(&self, position: Point) -> bool {
        matches!(self.content.node_at(position), Ok(Some(cell)) if self.is_open_beneath(cell))
    }

    /// Whether the straight line between two positions on a grid meets a wall or a thin wall that is no shape's.
    pub(crate) fn has_own_wall_between(&self, from: Point, to: Point) -> bool {
        const SAMPLES_PER_CELL: f64 = 8.0;
        let way = Vector::between(from, to);
        let count = (SAMPLES_PER_CELL * way.length() / self.cell_width) as u32 + 1;
        let is_blocked = |a, b| !self.is_open_beneath(b) || self.passage(a, b) == Ok(Passage::Wall);
        let mut last = None;
        (0..=count).any(|step| {
            let position = Vector::from(from) + way * (f64::from(step) / f64::from(count));
            let Ok(Some(cell)) = self.content.node_at(position.point()) else { return true };
            match (last.replace(cell), cell) {
                (None, _) => false,
                (Some(before), _) if before == cell => false,
                // Through a corner, there must be a way round one side of it.
                (Some(before @ Node::Cell(x, y)), Node::Cell(u, v)) if x != u && y != v => {
                    let is_shut = |side| is_blocked(before, side) || is_blocked(side, cell);
                    is_shut(Node::Cell(u, y)) && is_shut(Node::Cell(x, v))
                }
                (Some(before), _) => is_blocked(before, cell),
            }
        })
    }
}
