//! Making every face anticlockwise and convex.

use alloc::vec::Vec;

use super::soup::{Face, Soup};
use super::{Map, Repairs};
use crate::MeshError;
use crate::error::require;
use crate::geometry::plan::{Plan, area, is_convex, pairs};
use crate::mesh::Spot;

/// Splitting takes time that grows with the square of the corners, or worse.
const MOST_CONCAVE_CORNERS: usize = 2048;

const FEW_CORNERS: usize = 64;

/// Turns every face anticlockwise, and drops those that have no area or repeat another.
pub(super) fn clean(soup: &mut Soup, repairs: &mut Repairs) {
    let (mut ring, mut points, mut clockwise) = (Vec::new(), Vec::new(), 0);
    let mut by_first_corner = Map::<[u32; 3], usize>::default();
    soup.rebuild(|soup, face, corners| {
        ring.clear();
        ring.extend_from_slice(corners);
        ring.dedup_by_key(|&mut vertex| soup.at(vertex));
        if ring.len() > 1 && soup.at(ring[0]) == soup.at(ring[ring.len() - 1]) {
            ring.pop();
        }
        points.clear();
        points.extend(ring.iter().map(|&vertex| soup.at(vertex)));
        let area = area(&points);
        if area < 0 {
            ring.reverse();
        }
        let lowest = (0..ring.len()).min_by_key(|&corner| ring[corner]).unwrap_or(0);
        ring.rotate_left(lowest);
        let is_new = area != 0 && {
            let known =
                *by_first_corner.entry([ring[0], ring[1], ring[2]]).or_insert(soup.faces.len());
            soup.faces.get(known).is_none_or(|known| soup.corners[known.corners.clone()] != ring)
        };
        if is_new {
            soup.add(face, &ring);
            clockwise += usize::from(area < 0);
        }
        repairs.dropped += usize::from(!is_new);
    });
    repairs.flipped = clockwise.min(soup.faces.len() - clockwise);
}

/// Cuts concave faces into triangles.
pub(super) fn split(soup: &mut Soup, repairs: &mut Repairs) -> Result<(), MeshError> {
    let (mut points, mut all_fit) = (Vec::new(), true);
    soup.rebuild(|soup, face, ring| {
        points.clear();
        points.extend(ring.iter().map(|&vertex| soup.at(vertex)));
        if is_convex(&points) {
            return soup.add(face, ring);
        }
        repairs.split += 1;
        if ring.len() > FEW_CORNERS && spread_from_middle(soup, face, ring) {
            return;
        }
        all_fit &= ring.len() <= MOST_CONCAVE_CORNERS;
        repairs.dropped += usize::from(all_fit && !clip_ears(soup, face, ring.to_vec()));
    });
    require(all_fit, "a concave face may have at most 2048 corners; split it, or export triangles")
}

/// Joins every edge to the face's middle, if all can be seen from there, as they can in a face that only
/// its T-junctions have made concave.
fn spread_from_middle(soup: &mut Soup, face: &Face, ring: &[u32]) -> bool {
    let first = soup.vertices[ring[0] as usize];
    let spots =
        pairs(ring).map(|(b, c)| [first, soup.vertices[b as usize], soup.vertices[c as usize]]);
    let weighted = spots.map(|[a, b, c]| ((b.at - a.at).cross(c.at - a.at) as f64, [a, b, c]));
    let whole: f64 = weighted.clone().map(|(area, _)| 3.0 * area).sum();
    let mean = |part: fn(Spot) -> f64| {
        weighted
            .clone()
            .map(|(area, corners)| area * corners.map(part).iter().sum::<f64>())
            .sum::<f64>()
            / whole
    };
    let at = Plan::nearest([mean(|spot| spot.at.x.into()), mean(|spot| spot.at.y.into())]);
    let (middle, height) = (soup.vertices.len() as u32, mean(|spot| spot.height.into()) as f32);
    let sees_all =
        whole > 0.0 && pairs(ring).all(|(a, b)| (soup.at(a) - at).cross(soup.at(b) - at) > 0);
    if sees_all {
        soup.vertices.push(Spot { at, height });
        pairs(ring).for_each(|(a, b)| soup.add(face, &[a, b, middle]));
    }
    sees_all
}

/// Returns whether the triangles cover the whole face.
fn clip_ears(soup: &mut Soup, face: &Face, mut ring: Vec<u32>) -> bool {
    let (mut at, mut misses) = (0, 0);
    while ring.len() > 2 && misses < ring.len() {
        at %= ring.len();
        let ear = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
        let [a, b, c] = ear.map(|vertex| soup.at(vertex));
        let is_inside = |point: Plan| {
            ![a, b, c].contains(&point)
                && [(a, b), (b, c), (c, a)]
                    .iter()
                    .all(|&(from, to)| (to - from).cross(point - from) >= 0)
        };
        let is_ear =
            (b - a).cross(c - b) > 0 && !ring.iter().any(|&vertex| is_inside(soup.at(vertex)));
        let is_spike = (a - b).is_along(c - b) || a == b;
        if is_ear {
            soup.add(face, &ear);
        }
        if is_ear || is_spike {
            ring.remove(at);
            misses = 0;
        } else {
            misses += 1;
        }
        at += 1;
    }
    area(&ring.iter().map(|&vertex| soup.at(vertex)).collect::<Vec<_>>()) == 0
}
