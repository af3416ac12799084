//! Putting pieces into a layer's tables, and taking them out, with no other polygon renumbered.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::Layer;
use super::fill::Piece;
use crate::MeshError;
use crate::geometry::convex::Bounds;
use crate::geometry::plan::{Plan, pairs};
use crate::mesh::{Corner, Edge, NONE, NavMesh, PolygonRecord};

/// The goal range of an edge that is always worth crossing.
const ALL_GOALS: (u32, u32) = (0, u32::MAX);

/// The polygons that are not in use. Each keeps its edges, and so they are listed by their number of edges.
#[derive(Clone, Debug, Default)]
pub(super) struct Spares(Vec<Vec<u32>>);

impl Spares {
    /// Takes a piece out of use. The edges that faced it become walls, and are added to `loose_edges`.
    pub fn retire(&mut self, mesh: &mut NavMesh, piece: u32, loose_edges: &mut Vec<u32>) {
        let edges = mesh.record(piece).edges.clone();
        for edge in edges.clone() {
            let twin = core::mem::replace(&mut mesh.edges[edge as usize].twin, NONE);
            if twin != NONE {
                mesh.edges[twin as usize].twin = NONE;
                mesh.portals.remove([edge, twin]);
                loose_edges.push(twin);
            }
        }
        mesh.records[piece as usize].source = NONE;
        self.0.resize(self.0.len().max(edges.len() + 1), Vec::new());
        self.0[edges.len()].push(piece);
    }

    /// Adds the pieces of one cell of a base polygon, joined to each other, and returns their numbers.
    pub fn add(
        &mut self,
        mesh: &mut NavMesh,
        base: &NavMesh,
        source: u32,
        pieces: Vec<Piece>,
    ) -> Result<Vec<u32>, MeshError> {
        let (mut numbers, mut edges) = (Vec::with_capacity(pieces.len()), Vec::new());
        for piece in &pieces {
            let spare = self.0.get_mut(piece.corners.len()).and_then(Vec::pop);
            let polygon = spare.map_or_else(|| mesh.append_polygon(piece.corners.len()), Ok)?;
            let own = mesh.record(polygon).edges.clone();
            for (edge, &(at, _)) in own.clone().zip(&piece.corners) {
                let next = if edge + 1 == own.end { own.start } else { edge + 1 };
                mesh.edges[edge as usize] =
                    Edge { at, next, twin: NONE, polygon, corner: NONE, goal_range: ALL_GOALS };
            }
            edges.extend(own.clone());
            mesh.records[polygon as usize] =
                PolygonRecord { edges: own, kind: piece.kind, ..base.record(source).clone() };
            numbers.push(polygon);
        }
        for (&(_, twin), number) in pieces.iter().flat_map(|piece| &piece.corners).zip(0..) {
            if twin < number {
                mesh.join_edges([edges[number as usize], edges[twin as usize]]);
            }
        }
        Ok(numbers)
    }
}

impl Layer {
    /// Joins the new pieces of some cells to their neighbours, and mends the tables round them and round the edges
    /// that have lost their twins.
    pub(super) fn join(&mut self, base: &NavMesh, cells: &[u32], loose_edges: Vec<u32>) {
        for &cell in cells {
            for (side, next) in pairs(&self.cells[cell].border).filter(|it| it.0.across != NONE) {
                let Some(own) = self.mesh.find_wall(&self.cells[cell].pieces, side.from, next.from)
                else {
                    continue;
                };
                let mut theirs = None;
                self.cells.visit_across(cell, side, next.from, &mut |other| {
                    theirs = theirs.or_else(|| {
                        self.mesh.find_wall(&self.cells[other].pieces, next.from, side.from)
                    });
                });
                theirs.into_iter().for_each(|theirs| self.mesh.join_edges([own, theirs]));
            }
        }
        let pieces = cells.iter().flat_map(|&cell| &self.cells[cell].pieces);
        let mut edges: Vec<u32> =
            pieces.flat_map(|&piece| self.mesh.record(piece).edges.clone()).collect();
        for edge in loose_edges {
            if self.mesh.record(self.mesh.edge(edge).polygon).source != NONE {
                edges.extend([edge, self.mesh.edge(edge).next]);
            }
        }
        self.mesh.find_corners_at(&edges);
        let polygons: BTreeSet<u32> = cells.iter().map(|&cell| self.cells[cell].polygon).collect();
        for edge in polygons.into_iter().flat_map(|polygon| base.record(polygon).edges.clone()) {
            if base.edge(edge).goal_range != ALL_GOALS {
                self.mark_dead_end(base, edge);
            }
        }
    }

    /// Passes on what the base knows of an edge that is the only way between two parts of it. That holds only
    /// while the edge is open in one stretch, since a path may cross it twice to get round an obstacle.
    fn mark_dead_end(&mut self, base: &NavMesh, edge: u32) {
        let (twin, (from, to), mut open) = (base.edge(edge).twin, base.ends(edge), Vec::new());
        let leads_across = |&own: &u32| {
            let other = self.mesh.edges.get(self.mesh.edge(own).twin as usize);
            other.is_some_and(|other| self.source(other.polygon) == base.edge(twin).polygon)
        };
        let bounds = Bounds::of(&[from.vertex(), to.vertex()]).column(0.0);
        self.cells.visit_pieces(base.edge(edge).polygon, bounds, &mut |piece| {
            open.extend(self.mesh.record(piece).edges.clone().filter(leads_across));
        });
        for &own in &open {
            for (own, of_base) in [(own, edge), (self.mesh.edge(own).twin, twin)] {
                self.mesh.edges[own as usize].goal_range =
                    if open.len() == 1 { base.edge(of_base).goal_range } else { ALL_GOALS };
            }
        }
    }
}

impl NavMesh {
    /// A copy whose polygons can be replaced. Its corners have the numbers of their first edges.
    pub(super) fn copy_for_layer(&self) -> Self {
        let mut copy = self.bare_copy();
        copy.corners = alloc::vec![Corner::default(); self.edges.len()];
        for edge in copy.edges.iter_mut().filter(|edge| edge.corner != NONE) {
            let corner = self.corners[edge.corner as usize];
            (edge.corner, copy.corners[corner.first as usize]) = (corner.first, corner);
        }
        copy.portals = self.portals.emptied();
        for (edge, number) in
            self.edges.iter().zip(0..).filter(|(edge, number)| edge.twin < *number)
        {
            copy.join_edges([number, edge.twin]);
        }
        copy
    }

    /// Adds room for a polygon with this many edges, and returns its number.
    fn append_polygon(&mut self, count: usize) -> Result<u32, MeshError> {
        let (first, length) = (self.edges.len(), self.edges.len() + count);
        let reserved = [
            self.edges.try_reserve(count),
            self.corners.try_reserve(count),
            self.records.try_reserve(1),
        ];
        if length >= 1 << 30 || reserved.iter().any(Result::is_err) {
            return Err(MeshError::OutOfMemory);
        }
        self.edges.resize(length, self.edges[0]);
        self.corners.resize(length, Corner::default());
        self.mixed.resize(length, false);
        self.portals.fit(length);
        self.records
            .push(PolygonRecord { edges: first as u32..length as u32, ..self.record(0).clone() });
        Ok(self.records.len() as u32 - 1)
    }

    fn join_edges(&mut self, [a, b]: [u32; 2]) {
        (self.edges[a as usize].twin, self.edges[b as usize].twin) = (b, a);
        // Positions choose which side owns the portals, since numbers depend on the order of edits.
        let pair = if self.edge(a).at < self.edge(b).at { [a, b] } else { [b, a] };
        self.portals.add(pair, self.ends(pair[0]));
    }

    /// The wall from one point to another, among the edges of some polygons.
    fn find_wall(&self, polygons: &[u32], from: Plan, to: Plan) -> Option<u32> {
        let mut edges = polygons.iter().flat_map(|&polygon| self.record(polygon).edges.clone());
        edges.find(|&edge| {
            self.edge(edge).at == from && self.edge(edge).twin == NONE && self.ends(edge).1 == to
        })
    }

    /// Finds out again whether each of these edges starts at a corner.
    fn find_corners_at(&mut self, edges: &[u32]) {
        const UNKNOWN: u32 = NONE - 1;
        edges.iter().for_each(|&edge| self.edges[edge as usize].corner = UNKNOWN);
        let mut fan = Vec::new();
        for &edge in edges {
            if self.edge(edge).corner == UNKNOWN {
                let corner = self.unrestricted().corner(edge);
                fan.extend(self.unrestricted().fan(edge));
                for edge in fan.drain(..) {
                    self.edges[edge as usize].corner = corner.map_or(NONE, |corner| corner.first);
                }
                corner.into_iter().for_each(|corner| self.corners[corner.first as usize] = corner);
                self.mark_mixed(edge);
            }
        }
    }
}
