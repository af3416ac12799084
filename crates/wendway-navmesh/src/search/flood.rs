//! Visiting every polygon that can be reached, for the nearest place to a goal or a random one.

use alloc::vec::Vec;

use wendway_core::internal::{Fingerprint, Meter};
use wendway_core::{Point, math};

use super::memory::{Marks, make_room};
use super::prices;
use super::query::Site;
use crate::geometry::plan::mix;
use crate::mesh::AgentView;
use crate::{MeshError, NavMesh, Place};

/// The places that tie for nearest, up to a few.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nearest {
    pub places: [Site; 8],
    pub count: usize,
    gap: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    seen: Marks,
    polygons: Vec<u32>,
    done: usize,
    pub nearest: Nearest,
}

impl Flood {
    #[inline]
    pub fn fit(&mut self, mesh: &NavMesh) -> Result<(), MeshError> {
        self.seen.fit(mesh.records.len()).and(make_room(&mut self.polygons, mesh.records.len()))
    }

    pub fn start(&mut self, polygon: u32) {
        self.seen.clear();
        self.seen.insert(polygon);
        self.polygons.clear();
        self.polygons.push(polygon);
        (self.done, self.nearest) = (0, Nearest { gap: f64::INFINITY, ..Nearest::default() });
    }

    /// How many polygons have been visited.
    pub fn count(&self) -> usize {
        self.done
    }

    /// Visits polygons until the step's budget is spent, keeping the places nearest to `goal`. Returns
    /// whether every polygon that can be reached has been visited.
    pub fn seek_nearest(&mut self, view: AgentView<'_>, goal: Point, meter: &mut Meter) -> bool {
        let mesh = view.mesh;
        let (at, height) = mesh.frame.to_lattice(goal);
        while meter.has_credit() {
            let Some(polygon) = self.next(view) else { return true };
            // The price is for a triangle.
            meter.spend(prices::FLOODED_POLYGON * mesh.record(polygon).edges.len() as u64 / 3);
            let ((point, gap), nearest) = (mesh.closest_3d(polygon, at, height), &mut self.nearest);
            if gap < nearest.gap - 1.0 {
                (nearest.gap, nearest.count) = (gap, 0);
            }
            if gap <= nearest.gap + 1.0 && nearest.count < nearest.places.len() {
                nearest.places[nearest.count] = (polygon, mesh.round_to_lattice(polygon, point));
                nearest.count += 1;
            }
        }
        false
    }

    pub fn random_place(&mut self, view: AgentView<'_>, from: Place, seed: u64) -> Place {
        let (mesh, mut draws) = (view.mesh, 0);
        let mut random = || {
            let mut bits = Fingerprint::default();
            draws += 1;
            bits.toggle(&[seed, draws]);
            (bits.0 >> 11) as f64 / (1_u64 << 53) as f64
        };
        // Each triangle takes the place of the one chosen so far, by its share of the area so far.
        let (mut chosen, mut total) = ((from.polygon, [from.at; 3]), 0.0);
        self.start(from.polygon);
        while let Some(polygon) = self.next(view).filter(|&polygon| view.is_passable(polygon)) {
            let edges = mesh.record(polygon).edges.clone();
            let first = mesh.edge(edges.start).at;
            for (b, c) in edges.map(|edge| mesh.ends(edge)) {
                let area = (b - first).cross(c - first) as f64;
                total += area;
                if random() * total < area {
                    chosen = (polygon, [first, b, c]);
                }
            }
        }
        let (polygon, [a, b, c]) = chosen;
        let point = mix(a.loose(), mix(b.loose(), c.loose(), random()), math::sqrt(random()));
        mesh.place(polygon, mesh.round_to_lattice(polygon, point))
    }

    fn next(&mut self, view: AgentView<'_>) -> Option<u32> {
        let (mesh, polygon) = (view.mesh, *self.polygons.get(self.done)?);
        self.done += 1;
        let neighbours = mesh
            .record(polygon)
            .edges
            .clone()
            .filter_map(|edge| view.across(edge))
            .map(|twin| mesh.edge(twin).polygon);
        let links = mesh
            .links
            .out_of(polygon)
            .filter(|(_, way)| view.can_take(polygon, way))
            .map(|(_, way)| way.to.0);
        for other in neighbours.chain(links) {
            if self.seen.insert(other) {
                self.polygons.push(other);
            }
        }
        Some(polygon)
    }
}
