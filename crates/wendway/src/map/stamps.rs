//! Obstacles and areas on a grid, which are stamped into its cells.

mod beneath;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_navmesh::internal::{Cover, Overlay, Overlays};

use crate::content::Cells;
use crate::error::no_memory;
use crate::{Map, Node, Result};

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
