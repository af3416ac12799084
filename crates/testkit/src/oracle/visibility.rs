//! Shortest paths among triangles, by a visibility graph in whole numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::dijkstra;

/// A point of the plane.
pub type Spot = [i64; 2];
/// A point, and a triangle that holds it. Where two walls meet in a point, the two sides differ.
pub type Site = (Spot, usize);

/// Lengths are in units this many times finer than the world's.
pub const FINE: f64 = 1e9;

/// Anticlockwise triangles that meet edge to edge.
#[derive(Clone, Debug)]
pub struct Triangles {
    /// The triangles.
    pub all: Vec<[Spot; 3]>,
    /// What a unit along each axis is in the world.
    pub scale: [f64; 2],
    /// One-way links, and their costs.
    pub links: Vec<(Site, Site, f64)>,
    by_edge: BTreeMap<(Spot, Spot), usize>,
}

fn side(a: Spot, b: Spot, point: Spot) -> i64 {
    ((b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])).signum()
}

fn touch(a: Spot, b: Spot, c: Spot, d: Spot) -> bool {
    let overlap = |axis: usize| {
        a[axis].min(b[axis]) <= c[axis].max(d[axis]) && c[axis].min(d[axis]) <= a[axis].max(b[axis])
    };
    overlap(0)
        && overlap(1)
        && side(a, b, c) * side(a, b, d) <= 0
        && side(c, d, a) * side(c, d, b) <= 0
}

/// A triangle's edges.
pub fn edges([a, b, c]: [Spot; 3]) -> [(Spot, Spot); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Whether a point is in a triangle or on its edge.
pub fn holds(triangle: [Spot; 3], point: Spot) -> bool {
    edges(triangle).iter().all(|&(a, b)| side(a, b, point) >= 0)
}

impl Triangles {
    /// With no links.
    pub fn new(all: Vec<[Spot; 3]>, scale: [f64; 2]) -> Self {
        let by_edge = all
            .iter()
            .enumerate()
            .flat_map(|(number, &triangle)| edges(triangle).map(|edge| (edge, number)))
            .collect();
        Self { all, scale, links: Vec::new(), by_edge }
    }

    /// The distance in the world.
    pub fn distance(&self, a: Spot, b: Spot) -> f64 {
        ((b[0] - a[0]) as f64 * self.scale[0]).hypot((b[1] - a[1]) as f64 * self.scale[1])
    }

    /// The triangles that hold `to` and that a straight line from a site gets into, from each triangle
    /// to the next by a shared edge that the line touches.
    pub fn sees(&self, (from, first): Site, to: Spot) -> Vec<Site> {
        let (mut seen, mut waiting) = (BTreeSet::from([first]), vec![first]);
        while let Some(triangle) = waiting.pop() {
            let touched =
                edges(self.all[triangle]).into_iter().filter(|&(a, b)| touch(a, b, from, to));
            waiting.extend(
                touched
                    .filter_map(|(a, b)| self.by_edge.get(&(b, a)).copied())
                    .filter(|&next| seen.insert(next)),
            );
        }
        seen.into_iter()
            .filter(|&triangle| holds(self.all[triangle], to))
            .map(|triangle| (to, triangle))
            .collect()
    }

    /// The cost from a site to each corner, to each end of a link, and to `goals`.
    pub fn costs_from(&self, from: Site, goals: &[Spot]) -> BTreeMap<Site, u128> {
        let ends = self.links.iter().map(|link| link.0.0).chain(goals.iter().copied());
        let points: BTreeSet<Spot> = self.all.as_flattened().iter().copied().chain(ends).collect();
        dijkstra([(from, 0)], |site| {
            let lines = points
                .iter()
                .flat_map(|&point| self.sees(site, point))
                .map(|other| (other, self.distance(site.0, other.0)));
            let links =
                self.links.iter().filter(|link| link.0 == site).map(|link| (link.1, link.2));
            lines.chain(links).map(|(other, cost)| (other, (cost * FINE) as u128)).collect()
        })
    }
}
