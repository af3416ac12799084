//! Obstacles and areas on a grid, which are stamped into its cells.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_navmesh::internal::{Cover, Overlay, Overlays};

use crate::content::Cells;
use crate::error::no_memory;
use crate::vector::Vector;
use crate::{Map, Node, Passage, Point, Result};

/// The box between two corner cells, lowest first.
pub(crate) type CellBox = [Node; 2];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stamps {
    pub overlays: Overlays,
    /// For each cell that a shape covers, whether it is open and what its kind is without the shapes.
    beneath: BTreeMap<Node, (bool, u8)>,
}

fn xyz(node: Node) -> [i32; 3] {
    match node {
        Node::Cell(x, y) => [x, y, 0],
        Node::Voxel(x, y, z) => [x, y, z],
        _ => [0; 3],
    }
}

/// The cells of the box between any two opposite corners, row by row.
pub(super) fn cells_in([corner, opposite]: [Node; 2]) -> impl Iterator<Item = Node> {
    let [xs, ys, zs] = [0, 1, 2].map(|axis| {
        let [a, b] = [xyz(corner)[axis], xyz(opposite)[axis]];
        a.min(b)..=a.max(b)
    });
    let rows = zs.flat_map(move |z| ys.clone().map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| {
        xs.clone().map(move |x| {
            if let Node::Cell(..) = corner { Node::Cell(x, y) } else { Node::Voxel(x, y, z) }
        })
    })
}

/// How many cells the box between two corners has.
pub(super) fn cell_count(corners: [Node; 2]) -> usize {
    let sides =
        xyz(corners[0]).into_iter().zip(xyz(corners[1])).map(|(a, b)| a.abs_diff(b) as usize + 1);
    sides.fold(1, usize::saturating_mul)
}

fn overlap(a: [Node; 2], b: CellBox) -> bool {
    let ([first, second], [low, high]) = (a.map(xyz), b.map(xyz));
    (0..3).all(|axis| {
        first[axis].min(second[axis]) <= high[axis] && low[axis] <= first[axis].max(second[axis])
    })
}

impl Map {
    /// The cells of a grid that an overlay may cover, if there are any.
    pub(crate) fn cells_near(&self, overlay: &Overlay) -> Option<CellBox> {
        let (space, [low, high]) = (self.space()?, self.content.bounds()?);
        let heights = [low.dot(self.up()) - self.cell_width, high.dot(self.up()) + self.cell_width];
        self.content.cells()?.cells_near(overlay.prism.bounds(space, self.cell_width, heights))
    }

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
        let is_parted = |a, b| !self.is_open_beneath(b) || self.passage(a, b) == Ok(Passage::Wall);
        let mut last = None;
        (0..=count).any(|step| {
            let position = Vector::from(from) + way * (f64::from(step) / f64::from(count));
            let Ok(Some(cell)) = self.content.node_at(position.point()) else { return true };
            match (last.replace(cell), cell) {
                (None, _) => false,
                (Some(before), _) if before == cell => false,
                // Through a corner, there must be a way round one side of it.
                (Some(before @ Node::Cell(x, y)), Node::Cell(u, v)) if x != u && y != v => {
                    let is_shut = |side| is_parted(before, side) || is_parted(side, cell);
                    is_shut(Node::Cell(u, y)) && is_shut(Node::Cell(x, v))
                }
                (Some(before), _) => is_parted(before, cell),
            }
        })
    }

    /// Makes an edit of the cells between two corners. Where shapes cover those, it shows once they are gone.
    pub(super) fn edit_beneath(
        &mut self,
        corners: [Node; 2],
        edit: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.overlays_near(corners).next().is_none() {
            return edit(self);
        }
        self.rewrite(corners, false)?;
        let outcome = edit(self);
        self.stamp(corners).and(outcome)
    }

    /// Brings the cells between two corners up to date with the shapes.
    pub(super) fn stamp(&mut self, corners: [Node; 2]) -> Result<()> {
        self.rewrite(corners, true)
    }

    /// Sets the cells between two corners to what they are with the shapes, or without them.
    fn rewrite(&mut self, corners: [Node; 2], with_shapes: bool) -> Result<()> {
        let near: Vec<_> = self.overlays_near(corners).filter(|_| with_shapes).collect();
        let (cells, mut open, mut kinds) = (self.grid_cells()?, Vec::new(), Vec::new());
        open.try_reserve(cell_count(corners))
            .and(kinds.try_reserve(cell_count(corners)))
            .map_err(no_memory)?;
        let cover = Cover::new(self.space().unwrap_or_default(), &cells.borders(), self.cell_width);
        let near: Vec<_> =
            near.into_iter().map(|(id, it, cells)| (id, it, cells, it.prism.outline())).collect();
        let (mut covered, mut is_repainted) = (Vec::new(), false);
        for node in cells_in(corners) {
            let (now, middle) = ((self.is_open(node)?, self.kind(node)?), cells.middle(node)?);
            let beneath = self.stamps.beneath.get(&node).copied().unwrap_or(now);
            let (mut is_blocked, mut top) = (false, None);
            for (id, overlay, _, outline) in near.iter().filter(|it| overlap([node; 2], it.2)) {
                let heights = overlay.prism.heights;
                is_blocked |= !overlay.is_open && cover.meets_cell(outline, heights, middle);
                let paint = overlay
                    .paint
                    .filter(|_| overlay.is_open && cover.meets_middle(outline, heights, middle));
                top = top.max(paint.map(|(priority, kind)| (priority, *id, kind)));
            }
            let kind = top.map_or(beneath.1, |paint| paint.2);
            covered.extend((is_blocked || top.is_some()).then_some((node, beneath)));
            is_repainted |= kind != now.1;
            open.push(beneath.0 && !is_blocked);
            kinds.push(kind);
        }
        let cells = self.grid_cells_mut()?;
        is_repainted.then(|| cells.set_kinds(corners, &kinds)).transpose()?;
        cells.set_open_cells(corners, &open)?;
        cells_in(corners).for_each(|node| _ = self.stamps.beneath.remove(&node));
        self.stamps.beneath.extend(covered);
        Ok(())
    }

    /// Each overlay that may cover a cell between two corners, with its number and its own cells.
    fn overlays_near(&self, corners: [Node; 2]) -> impl Iterator<Item = (u32, &Overlay, CellBox)> {
        self.stamps.overlays.all.iter().filter_map(move |(&id, overlay)| {
            Some((id, overlay, self.cells_near(overlay).filter(|&own| overlap(corners, own))?))
        })
    }

    pub(super) fn grid_cells(&self) -> Result<&dyn Cells> {
        self.content.cells().ok_or_else(super::edits::no_areas)
    }

    pub(super) fn grid_cells_mut(&mut self) -> Result<&mut dyn Cells> {
        self.content.cells_mut().ok_or_else(super::edits::no_areas)
    }
}
