//! Thinning out obstacles' footprints, with hardly any change to what the agent can reach.
//!
//! A detailed prop has thousands, and the time to unite them grows with the square of how densely they lie.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use smallvec::SmallVec;

use wendway_core::math;

use super::box_tree::BoxTree;
use super::measures::Measures;
use crate::geometry::convex::{
    Bounds, Ring, Vertex, area, edges, flat, gap_to, hull, inflate_finely,
};
use crate::geometry::plan::{Loose, distance, mix};

/// Footprints are merged across gaps of up to this part of the radius. The agent could reach only a
/// twentieth of its radius into such a gap.
const MERGED_GAP: f64 = 0.6;
/// A footprint is tried against no more than this many others.
const MOST_TRIES: usize = 4;

/// The numbers of some footprints, by the square of the ground that each is filed under.
struct Bins {
    width: f64,
    lists: HashMap<[i32; 2], SmallVec<[u32; 4]>, FixedState>,
}

impl Bins {
    fn new(width: f64) -> Self {
        Self { width, lists: HashMap::default() }
    }

    fn at(&mut self, point: Loose) -> &mut SmallVec<[u32; 4]> {
        self.lists.entry(point.map(|part| math::floor(part / self.width) as i32)).or_default()
    }
}

/// Replaces footprints that lie together with their hull.
pub(super) fn merge_footprints(measures: &Measures, footprints: Vec<Ring>) -> Vec<Ring> {
    let widest = MERGED_GAP * measures.radius;
    let middle = |ring: &Ring| {
        let Bounds { low, high } = Bounds::of(ring);
        [[0, 1].map(|axis| (low[axis] + high[axis]) / 2.0)]
    };
    // The second round has larger bins, so that footprints on either side of a bin's edge meet too.
    let near = merge_in(Bins::new(0.6 * widest), footprints, middle, measures);
    let near = merge_in(Bins::new(2.3 * widest), near, middle, measures);
    // The parts of a long wall lie end to end.
    merge_in(Bins::new(1.3 * widest), near, |ring| longest_chord(ring).map(flat), measures)
}

/// Merges each footprint with those that are filed under one of its `anchors`.
fn merge_in<const N: usize>(
    mut bins: Bins,
    footprints: Vec<Ring>,
    anchors: impl Fn(&Ring) -> [Loose; N],
    measures: &Measures,
) -> Vec<Ring> {
    let mut merged: Vec<Ring> = Vec::new();
    for mut footprint in footprints {
        let points = anchors(&footprint);
        let mut place = None;
        for point in points {
            let others = bins.at(point).iter().rev().take(MOST_TRIES).map(|&at| at as usize);
            for at in others {
                if place != Some(at)
                    && !merged[at].is_empty()
                    && absorb(&mut footprint, &merged[at], measures)
                {
                    merged[at].clear();
                    place = place.or(Some(at));
                }
            }
        }
        let place = place.unwrap_or(merged.len());
        merged.resize(merged.len().max(place + 1), Ring::new());
        merged[place] = footprint;
        for list in points {
            let list = bins.at(list);
            list.retain(|&mut at| at as usize != place && !merged[at as usize].is_empty());
            list.push(place as u32);
        }
    }
    merged.retain(|ring| !ring.is_empty());
    merged
}

/// Makes `own` the hull of itself and `other`, if that is a thin line with no long gap, or if each of its edges
/// is short or runs along one of the two. Returns whether it has.
fn absorb(own: &mut Ring, other: &Ring, measures: &Measures) -> bool {
    let (widest, tolerance) = (MERGED_GAP * measures.radius, measures.tolerance);
    let is_on = |ring: &Ring, corner: Vertex| gap_to(ring, flat(corner)) <= tolerance / 2.0;
    if !Bounds::of(own).column(widest).meets(&Bounds::of(other)) {
        return false;
    } else if own.iter().all(|&corner| is_on(other, corner)) {
        own.clone_from(other);
        return true;
    }
    let ring = hull(&mut own.iter().chain(other).copied().collect::<SmallVec<[_; 24]>>());
    let length = |ring: &Ring| {
        let [a, b] = longest_chord(ring);
        distance(flat(a), flat(b))
    };
    let is_snug = |(from, to): (Vertex, Vertex)| {
        distance(flat(from), flat(to)) <= widest
            || [&*own, other].iter().any(|it| is_on(it, from) && is_on(it, to))
    };
    let is_line = |long: f64| {
        area(&ring) <= 3.0 * tolerance * long && long <= length(own) + length(other) + widest
    };
    let can_merge = edges(&ring).all(is_snug) || is_line(length(&ring));
    if can_merge {
        *own = ring;
    }
    can_merge
}

/// The two corners of a footprint that are furthest apart, or nearly so.
pub(super) fn longest_chord(ring: &Ring) -> [Vertex; 2] {
    let furthest = |from: Vertex| {
        let squared = |corner: &Vertex| {
            (corner[0] - from[0]) * (corner[0] - from[0])
                + (corner[1] - from[1]) * (corner[1] - from[1])
        };
        ring.iter().copied().max_by(|a, b| squared(a).total_cmp(&squared(b))).unwrap_or(from)
    };
    let first = furthest(ring[0]);
    [first, furthest(first)]
}

/// The ground that is within the agent's radius of some footprints.
pub(super) struct Shelter<'a> {
    measures: &'a Measures,
    footprints: &'a [Ring],
    /// For each footprint, a box round the ground that it shelters, at height 0.
    boxes: Vec<Bounds>,
    tree: BoxTree,
    is_kept: Vec<bool>,
    near: Vec<usize>,
}

impl<'a> Shelter<'a> {
    /// Drops each footprint that keeps the agent from nowhere that larger ones do not.
    pub fn new(measures: &'a Measures, footprints: &'a mut [Ring]) -> Self {
        footprints.sort_by_cached_key(|ring| core::cmp::Reverse(Bounds::of(ring).width().0 as u32));
        let level_box = |ring: &Ring| {
            let Bounds { low: [left, near, _], high: [right, far, _] } =
                Bounds::of(ring).column(reach(measures));
            Bounds { low: [left, near, 0.0], high: [right, far, 0.0] }
        };
        let boxes: Vec<Bounds> = footprints.iter().map(level_box).collect();
        let (tree, is_kept) =
            (BoxTree::new(boxes.iter().copied()), alloc::vec![true; footprints.len()]);
        let mut shelter = Self { measures, footprints, boxes, tree, is_kept, near: Vec::new() };
        for (number, footprint) in footprints.iter().enumerate().rev() {
            let mut widened = Ring::new();
            inflate_finely(footprint, 0.985 * measures.radius, &mut |[x, y]| {
                widened.push([x, y, 0.0])
            });
            shelter.is_kept[number] = false;
            shelter.is_kept[number] = !shelter.covers(&widened);
        }
        shelter
    }

    /// The footprints that have not been dropped.
    pub fn footprints(&self) -> impl Iterator<Item = &Ring> {
        self.footprints
            .iter()
            .zip(&self.is_kept)
            .filter_map(|(ring, &is_kept)| is_kept.then_some(ring))
    }

    /// Whether all of a convex ring is sheltered.
    pub fn covers(&mut self, ring: &Ring) -> bool {
        let Self { tree, is_kept, near, .. } = self;
        near.clear();
        tree.visit(Bounds::of(ring).column(0.0), |other| {
            near.extend(is_kept[other].then_some(other))
        });
        let corners: SmallVec<[Loose; 24]> = ring.iter().map(|&corner| flat(corner)).collect();
        // Most rings are settled by their corners.
        self.has_one_over(&corners)
            || corners.iter().all(|&corner| self.has_one_over(&[corner]))
                && (2..corners.len())
                    .all(|last| self.covers_triangle([0, last - 1, last].map(|at| corners[at])))
    }

    fn covers_triangle(&mut self, mut corners: [Loose; 3]) -> bool {
        if self.has_one_over(&corners) {
            return true;
        }
        let length = |at: usize| distance(corners[at], corners[(at + 1) % 3]);
        let longest = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or(0);
        let is_tiny = length(longest) < self.measures.radius / 30.0;
        corners.rotate_left(longest);
        let ([a, b, c], middle) = (corners, mix(corners[0], corners[1], 0.5));
        is_tiny
            || self.has_one_over(&[middle])
                && self.covers_triangle([a, middle, c])
                && self.covers_triangle([middle, b, c])
    }

    /// Whether one footprint shelters all these points. What it shelters is convex, so it then shelters their hull.
    fn has_one_over(&mut self, points: &[Loose]) -> bool {
        let shelters = |&other: &usize| {
            points.iter().all(|&[x, y]| Bounds::of(&[[x, y, 0.0]]).meets(&self.boxes[other]))
                && points
                    .iter()
                    .all(|&point| gap_to(&self.footprints[other], point) <= reach(self.measures))
        };
        // The next points are most likely sheltered by the same footprint.
        self.near.iter().position(shelters).map(|at| self.near.swap(0, at)).is_some()
    }
}

/// How far from a footprint the ground counts as sheltered.
fn reach(measures: &Measures) -> f64 {
    measures.radius + measures.outline_error / 16.0
}
