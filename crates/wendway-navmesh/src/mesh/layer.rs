//! A layer: the ground that is left of a mesh for one size of agent.
//!
//! The mesh itself, the *base*, never changes shape. In a layer, each base polygon is replaced by *pieces*, which
//! are what remains of it once [`cutters`] have been taken out or painted on: the obstacles, the areas, and a
//! margin along the walls. A polygon with many cutters is first halved into [`cells`]. The pieces of a cell
//! depend only on its own cutters and on where those of its neighbours cross its border, so an edit is local and
//! leaves no trace once it is undone.
//!
//! A cell is cut in two steps: find its [`outline`], and [`fill`] that with convex polygons. The [`pieces`] are
//! then put into the layer's tables in place.

mod cells;
mod cutters;
mod fill;
mod links;
mod margins;
mod outline;
mod pieces;
mod places;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use self::cells::Cells;
use self::cutters::Cutter;
use self::margins::Margins;
use self::outline::Outline;
use self::pieces::Spares;
use super::{Body, NONE, NavMesh, Overlay};
use crate::MeshError;
use crate::geometry::convex::Bounds;
use crate::memory::check_room;

/// About the most memory that a layer takes for each edge of its base, besides a copy of the base.
const EDGE_BYTES: usize = 768;

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub body: Body,
    /// The pieces, with all the tables that a search reads. It has no tree of boxes and no landmarks.
    pub mesh: NavMesh,
    /// A hash of the edits that the layer has been through. Layers with the same history number their pieces alike.
    pub history: u64,
    cells: Cells,
    margins: Margins,
    /// For each base polygon that obstacles or areas reach, their cutters.
    cutters: BTreeMap<u32, Vec<Cutter>>,
    /// For each kind that areas paint, how many do.
    paint_counts: BTreeMap<u8, u32>,
    spares: Spares,
}

impl Layer {
    pub fn new(base: &NavMesh, body: Body) -> Result<Self, MeshError> {
        check_room([(base.own_bytes(), 2), (base.edges.len(), EDGE_BYTES)])?;
        let mut layer = Self {
            body,
            mesh: base.copy_for_layer(),
            history: base.fingerprint.0,
            cells: Cells::new(base),
            margins: Margins::new(base, body)?,
            cutters: BTreeMap::new(),
            paint_counts: BTreeMap::new(),
            spares: Spares::default(),
        };
        let mut touched: BTreeSet<u32> = layer.margins.polygons().collect();
        for (&id, overlay) in &base.overlays.all {
            layer.add_cutters(base, id, overlay, &mut touched);
        }
        layer.list_kinds(base);
        layer.recut(base, &touched, &[Bounds::ALL])?;
        base.links.iter().for_each(|link| layer.place_link(base, link.id));
        Ok(layer)
    }

    /// Records that the layer is about to follow an edit of its base.
    pub fn note_edit(&mut self, base: &NavMesh) {
        let mut hash = Fingerprint::default();
        hash.toggle(&[self.history, base.fingerprint.0]);
        self.history = hash.0;
    }

    /// Follows the base, whose overlay with this number was `old`.
    pub fn replace_overlay(
        &mut self,
        base: &NavMesh,
        id: u32,
        old: Option<&Overlay>,
    ) -> Result<(), MeshError> {
        let (mut touched, new) = (BTreeSet::new(), base.overlays.all.get(&id));
        let boxes = [
            old.map_or(Bounds::EMPTY, |old| self.remove_cutters(base, id, old, &mut touched)),
            new.map_or(Bounds::EMPTY, |new| self.add_cutters(base, id, new, &mut touched)),
        ];
        self.list_kinds(base);
        let refilled = self.recut(base, &touched, &boxes)?;
        self.place_links_near(base, &refilled);
        Ok(())
    }

    /// Follows the base, in which a polygon has been switched on or off.
    pub fn switch(&mut self, polygon: u32, open: bool) {
        let mut pieces = Vec::new();
        self.cells.visit_pieces(polygon, Bounds::ALL, &mut |piece| pieces.push(piece));
        pieces.into_iter().for_each(|piece| self.mesh.switch_alone(piece, open));
    }

    pub fn memory_bytes(&self) -> usize {
        let cutters =
            self.cutters.values().flatten().map(|it| size_of_val(it) + size_of_val(&*it.ring));
        self.mesh.own_bytes()
            + self.cells.memory_bytes()
            + self.margins.memory_bytes()
            + cutters.sum::<usize>()
    }

    fn list_kinds(&mut self, base: &NavMesh) {
        self.mesh.kinds.clear();
        self.mesh.kinds.extend(base.kinds.iter().chain(self.paint_counts.keys()));
    }

    /// Cuts again each cell of the `touched` base polygons that meets one of the `boxes`. Returns the cells that
    /// have new pieces, which may include neighbours of those.
    fn recut(
        &mut self,
        base: &NavMesh,
        touched: &BTreeSet<u32>,
        boxes: &[Bounds],
    ) -> Result<Vec<u32>, MeshError> {
        let (mut outlines, mut loose_edges) = (BTreeMap::new(), Vec::new());
        for &polygon in touched {
            let margins = self.margins.cutters(base, polygon);
            let cutters: Vec<_> = all_cutters(&margins, &self.cutters, polygon).collect();
            let division = self.cells.divide(base, polygon, &cutters, boxes);
            for cell in division.changed {
                let outline = Outline::new(&self.cells[cell], &cutters);
                self.cells[cell].marks.clone_from(&outline.marks);
                outlines.insert(cell, outline.segments);
            }
            for piece in division.orphans {
                self.spares.retire(&mut self.mesh, piece, &mut loose_edges);
            }
        }
        let mut suspects: BTreeSet<u32> = outlines.keys().copied().collect();
        outlines.keys().for_each(|&cell| suspects.extend(self.cells.neighbours(base, cell)));

        let mut refilled = Vec::new();
        for cell in suspects {
            let (border, segments) = (self.cells.border(cell), outlines.remove(&cell));
            if segments.is_none() && border == self.cells[cell].border {
                continue;
            }
            let polygon = self.cells[cell].polygon;
            let margins = self.margins.cutters(base, polygon);
            let bounds = self.cells[cell].bounds;
            let cutters: Vec<_> = all_cutters(&margins, &self.cutters, polygon)
                .filter(|cutter| cutter.bounds.meets(&bounds))
                .collect();
            let segments =
                segments.unwrap_or_else(|| Outline::new(&self.cells[cell], &cutters).segments);
            let own_kind = base.record(polygon).kind;
            let filling =
                fill::fill(&border, &segments, |at| cutters::kind_at(&cutters, at, own_kind));
            for piece in core::mem::take(&mut self.cells[cell].pieces) {
                self.spares.retire(&mut self.mesh, piece, &mut loose_edges);
            }
            self.cells[cell].pieces = self.spares.add(&mut self.mesh, base, polygon, filling)?;
            self.cells[cell].border = border;
            self.cells.add_roots_round(base, cell);
            refilled.push(cell);
        }
        self.join(base, &refilled, loose_edges);
        Ok(refilled)
    }

    /// The base polygon that a piece was cut from.
    fn source(&self, piece: u32) -> u32 {
        debug_assert!(self.mesh.record(piece).source != NONE, "the piece must be in use");
        self.mesh.record(piece).source
    }
}

/// Every cutter of a base polygon, in an order that does not depend on the order of edits.
fn all_cutters<'a>(
    margins: &'a [Cutter],
    of_overlays: &'a BTreeMap<u32, Vec<Cutter>>,
    polygon: u32,
) -> impl Iterator<Item = &'a Cutter> {
    margins.iter().chain(of_overlays.get(&polygon).into_iter().flatten())
}
