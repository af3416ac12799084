//! Finding the cheapest place that suits a query, among a wavefront's windows as they are spread.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use wendway_core::math;

use super::prices;
use super::query::Site;
use super::wavefront::{Wavefront, Window};
use crate::geometry::convex::{
    Ring, area, clip_to, cut_out, edges, fence, flat, is_wider, nearest_in,
};
use crate::geometry::plan::{Loose, distance, mix, side};
use crate::mesh::AgentView;

/// What a place must be to its targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wanted {
    /// At one, or within the band of one.
    #[default]
    Reached,
    /// In sight of one, and within its band.
    Seen,
    /// Out of sight of all.
    Hidden,
}

/// A convex part of the ground that one target can see.
#[derive(Clone, Debug)]
pub(super) struct Lit {
    pub target: u32,
    pub ring: Ring,
    /// How far beyond the ring the light may really reach, since the mesh's corners are outside the real ones.
    pub spill: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Destination {
    pub wanted: Wanted,
    /// Each target on the lattice, with its height.
    pub targets: Vec<(Loose, f32)>,
    /// The least and the greatest distance from a target, on the lattice.
    pub band: Option<[f64; 2]>,
    /// The targets that must be reached exactly, in order.
    pub sites: Vec<Site>,
    /// What the targets are known to see so far, in each polygon of the base.
    pub lit: BTreeMap<u32, Vec<Lit>>,
    /// How far inside the light or the shade a place must be, on the lattice.
    pub margin: f64,
    /// The furthest that any target is from the place that it looks from, plus the greatest spill of light, on the lattice.
    pub offset: f64,
    /// The cheapest place so far, and its cost.
    pub best: Option<(f64, Site)>,
    /// Whether to keep the place nearest to a target too.
    pub is_partial: bool,
    /// The least distance from a target so far and the least cost at that distance, and the place that has them.
    pub nearest: Option<((f64, f64), Site)>,
}

impl Destination {
    /// How far light must have spread from the targets before a window in `polygon` can be looked through.
    pub fn light_needed(&self, view: AgentView<'_>, polygon: u32) -> f64 {
        let corners =
            view.mesh.record(polygon).edges.clone().map(|edge| view.mesh.edge(edge).at.loose());
        let gaps = corners
            .flat_map(|corner| self.targets.iter().map(move |target| distance(corner, target.0)));
        // Only light within the band counts.
        gaps.fold(0.0, f64::max).min(self.band.map_or(f64::INFINITY, |band| band[1]))
            + self.margin
            + self.offset
    }

    /// Looks through a new window, and returns the ticks of work.
    pub fn look(&mut self, view: AgentView<'_>, front: &Wavefront, window: &Window) -> u64 {
        let mut rings = 0;
        if self.wanted == Wanted::Reached && self.band.is_none() {
            let first = self.sites.partition_point(|site| site.0 < window.polygon);
            for &site in self.sites[first..].iter().take_while(|site| site.0 == window.polygon) {
                keep_least(
                    &mut self.best,
                    front.cost_through(view, window, site.1).map(|cost| (cost, site)),
                );
            }
        } else {
            rings += self.look_in_sector(view, front, window);
        }
        if self.is_partial {
            rings += self.look_for_nearest(view, front, window);
        }
        rings as u64 * prices::RING
    }

    /// Returns how many rings were looked at.
    fn look_in_sector(&mut self, view: AgentView<'_>, front: &Wavefront, window: &Window) -> usize {
        let (mesh, polygon, sector) = (view.mesh, window.polygon, front.sector(view, window));
        let (centre, radius) = front.circle(view, window);
        let (mut best, mut count) = (self.best, 1);
        let mut consider = |ring: &Ring, target: Option<(Loose, f32)>| {
            let band = self.band.zip(target);
            let at = match band {
                Some((band, target)) => nearest_in_band(ring, centre, target.0, band),
                None => nearest_in(ring, centre),
            };
            let is_level = |&at: &Loose| {
                band.is_none_or(|([_, most], (_, height))| {
                    f64::from(mesh.height(polygon, at) - height).abs() <= most * mesh.frame.unit
                })
            };
            let found =
                at.filter(|&at| distance(centre, at) <= radius).filter(is_level).map(|at| {
                    let cost = front.roots[window.root as usize].g
                        + f64::from(view.weight(polygon)) * distance(centre, at);
                    (cost, (polygon, mesh.round_to_lattice(polygon, at)))
                });
            keep_least(&mut best, found);
            count += 1;
        };
        match self.wanted {
            Wanted::Reached => {
                self.targets.iter().for_each(|&target| consider(&sector, Some(target)))
            }
            Wanted::Seen => {
                for lit in self.lit_in(mesh.record(polygon).source) {
                    let inside = clip_to(&sector, &fence(&lit.ring, -self.margin));
                    consider(&inside, Some(self.targets[lit.target as usize]));
                }
            }
            Wanted::Hidden => {
                let (shaded, cuts) = self.shaded_parts(view, polygon, sector);
                shaded.iter().for_each(|ring| consider(ring, None));
                count += cuts;
            }
        }
        self.best = best;
        count
    }

    /// What is left of a ring in `polygon` once all that is near to the light is cut out, and how many cuts that took.
    fn shaded_parts(&self, view: AgentView<'_>, polygon: u32, ring: Ring) -> (Vec<Ring>, usize) {
        let mesh = view.mesh;
        let around = mesh.record(polygon).edges.clone().flat_map(|edge| view.fan(edge));
        let mut sources: Vec<_> =
            around.map(|edge| mesh.record(mesh.edge(edge).polygon).source).collect();
        sources.sort_unstable();
        sources.dedup();
        let (mut shaded, mut cuts) = (alloc::vec![ring], 0);
        for lit in sources.into_iter().flat_map(|source| self.lit_in(source)) {
            cuts += shaded.len();
            cut_out(&mut shaded, &fence(&lit.ring, self.margin + lit.spill));
        }
        // A ring with no width is never cut, though it may be in the light.
        shaded.retain(|ring| is_wider(ring, 1.0));
        (shaded, cuts)
    }

    fn lit_in(&self, polygon: u32) -> impl Iterator<Item = &Lit> {
        self.lit.get(&polygon).into_iter().flatten()
    }

    /// Returns how many rings were looked at.
    fn look_for_nearest(
        &mut self,
        view: AgentView<'_>,
        front: &Wavefront,
        window: &Window,
    ) -> usize {
        let (mesh, polygon, region) = (view.mesh, window.polygon, front.region(view, window));
        let root = &front.roots[window.root as usize];
        for &(target, height) in &self.targets {
            let found = nearest_in(&region, target).map(|at| {
                let rise = f64::from(mesh.height(polygon, at) - height) / mesh.frame.unit;
                // Distances that differ only by rounding tie.
                let gap = math::rint(libm::hypot(distance(at, target), rise) / 16.0);
                let cost =
                    root.g + f64::from(view.weight(polygon)) * distance(root.site.1.loose(), at);
                ((gap, cost), (polygon, mesh.round_to_lattice(polygon, at)))
            });
            keep_least(&mut self.nearest, found);
        }
        1 + self.targets.len()
    }
}

fn keep_least<Rank: PartialOrd>(best: &mut Option<(Rank, Site)>, found: Option<(Rank, Site)>) {
    if found.as_ref().is_some_and(|found| best.as_ref().is_none_or(|best| found.0 < best.0)) {
        *best = found;
    }
}

/// The point of a ring that is nearest to `from`, of those from `least` to `most` away from `target`.
fn nearest_in_band(
    ring: &Ring,
    from: Loose,
    target: Loose,
    [least, most]: [f64; 2],
) -> Option<Loose> {
    let nearest = nearest_in(ring, from)?;
    let radius = distance(nearest, target).clamp(least, most);
    if radius == distance(nearest, target) {
        return Some(nearest);
    }
    // The answer is on the circle that `nearest` is beyond: straight towards `from`, or where an edge crosses it.
    let gap = distance(from, target);
    let radial =
        if gap > 0.0 { mix(target, from, radius / gap) } else { [target[0] + radius, target[1]] };
    let is_inside =
        area(ring) > 0.0 && edges(ring).all(|(a, b)| side(flat(a), flat(b), radial) >= 0.0);
    let crossings = edges(ring).flat_map(|(a, b)| {
        let (a, b) = (flat(a), flat(b));
        let length = distance(a, b);
        let along =
            ((target[0] - a[0]) * (b[0] - a[0]) + (target[1] - a[1]) * (b[1] - a[1])) / length;
        let aside = side(a, b, target) / length;
        // This is NaN if the edge's line misses the circle.
        let half_chord = math::sqrt(radius * radius - aside * aside);
        let shares = [along - half_chord, along + half_chord].map(|along| along / length);
        shares
            .into_iter()
            .filter(|share| (0.0..=1.0).contains(share))
            .map(move |share| mix(a, b, share))
    });
    crossings
        .chain(is_inside.then_some(radial))
        .min_by(|a, b| distance(*a, from).total_cmp(&distance(*b, from)))
}
