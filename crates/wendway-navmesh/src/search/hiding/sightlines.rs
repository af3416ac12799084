//! The lines from a watcher's eyes to a convex part of a plane, and the shadows that faces cast on that plane.

use alloc::vec::Vec;

use smallvec::SmallVec;

use crate::geometry::convex::{Bounds, Linear, Ring, Vertex, edges, fence, hull, split};
use crate::geometry::plan::distance;
use crate::geometry::solid::{cross, dot, length, minus, normal};
use crate::geometry::tree;

/// Eyes that are nearer than this to a plane see it edge on.
const EDGE_ON: f64 = 0.5;

/// A convex region of a plane, as functions that are all at most 0 in it.
pub(super) type Lines = SmallVec<[Linear; 12]>;

/// What one face hides of a plane.
pub(super) struct Shadow {
    pub sides: Lines,
    /// For each side, how far beyond it a crack beside the face could let light fall.
    cracks: SmallVec<[f64; 12]>,
}

impl Shadow {
    /// Adds what stays lit of a convex part of the plane to `rest`. A sliver that may be only a crack's light is left out.
    pub fn take_from(&self, mut part: Ring, rest: &mut Vec<Ring>) {
        for (side, &crack) in self.sides.iter().zip(&self.cracks) {
            if part.iter().any(|&corner| side.at(corner) > crack) {
                part = split(part, &[*side], rest);
            }
        }
    }
}

/// A pyramid, with the eyes at its tip.
#[derive(Clone, Debug)]
pub(super) struct Sightlines {
    pub eyes: Vertex,
    /// The box round the pyramid.
    pub bounds: Bounds,
    /// The length of the longest line.
    reach: f64,
    /// The plane of the pyramid's base.
    plane: Linear,
    /// The pyramid's outline, seen from above.
    outline: Lines,
    /// The outward normals of the pyramid's sides. There are none if the eyes are in the plane.
    sides: SmallVec<[Vertex; 8]>,
}

impl Sightlines {
    /// The lines to the part of a `plane` that is over a `ring`.
    pub fn new(eyes: Vertex, plane: Linear, ring: &Ring) -> Self {
        let mut corners: Ring = ring.iter().map(|&at| [at[0], at[1], plane.at(at)]).collect();
        let (rise, mut sides) = (plane.rise_to(eyes), SmallVec::new());
        if rise.abs() >= EDGE_ON {
            let outwards =
                |(a, b)| cross(minus(a, eyes), minus(b, eyes)).map(|it| it * rise.signum());
            sides.extend(edges(&corners).map(outwards));
        }
        let reach = corners.iter().map(|&corner| length(minus(corner, eyes))).fold(0.0, f64::max);
        corners.push(eyes);
        let (bounds, outline) = (Bounds::of(&corners), fence(&hull(&mut corners), 0.0));
        Self { eyes, bounds, reach, plane, outline, sides }
    }

    /// A number that is above 0 only if a box is clear of the lines, seen from above.
    pub fn gap_to(&self, tree::Bounds { low, high }: &tree::Bounds) -> f64 {
        let gap = |line: &Linear| {
            let x = if line.gradient[0] > 0.0 { low.x } else { high.x };
            let y = if line.gradient[1] > 0.0 { low.y } else { high.y };
            line.at([x.into(), y.into(), 0.0])
        };
        self.outline.iter().map(gap).find(|&gap| gap > 0.0).unwrap_or(0.0)
    }

    /// Whether all that is within `radius` of the hull of some corners is surely clear of the lines, seen from above.
    pub fn pass_beside(&self, corners: &[Vertex], radius: f64) -> bool {
        self.outline.iter().any(|line| corners.iter().all(|&corner| line.at(corner) > radius))
    }

    /// Whether a face may be in the way of some line. `false` is certain.
    pub fn may_meet(&self, face: &[Vertex]) -> bool {
        let rise = self.plane.rise_to(self.eyes);
        let is_beyond_base = || face.iter().all(|&at| self.plane.rise_to(at) * rise < 0.0);
        let is_outside =
            |&side: &Vertex| face.iter().all(|&at| dot(side, minus(at, self.eyes)) > 0.0);
        Bounds::of(face).meets(&self.bounds)
            && !is_beyond_base()
            && !self.sides.iter().any(is_outside)
    }

    /// The part of the plane that a flat, convex face hides from the eyes, unless there is plainly none. A gap
    /// beside the face that is no wider than `crack` counts as shut.
    pub fn shadow_of(&self, face: &[Vertex], crack: f64) -> Option<Shadow> {
        let corners: Ring = face.iter().map(|&corner| minus(corner, self.eyes)).collect();
        let front = normal(&corners);
        let depth = dot(front, *corners.first()?);
        if depth.abs() <= EDGE_ON * length(front) {
            return None;
        }
        // The shadow is inside the plane through the eyes and each edge, and beyond the face's own plane. Each bound is
        // a normal, the least that its product with a point may be once both have the sign of `depth`, and how fast that
        // product changes as the face grows.
        let beside =
            edges(&corners).map(|(a, b)| (cross(a, b), 0.0, self.reach * length(minus(a, b))));
        let ([x, y, _], rise) = (self.eyes, self.plane.rise_to(self.eyes));
        let mut shadow = Shadow { sides: Lines::new(), cracks: SmallVec::new() };
        for (normal, least, rate) in beside.chain([(front, depth, length(front))]) {
            let gradient = [0, 1].map(|axis| normal[axis] + normal[2] * self.plane.gradient[axis]);
            let (at_eyes, steepness) = (least + normal[2] * rise, distance(gradient, [0.0; 2]));
            if steepness > 0.0 {
                let scale = depth.signum() / steepness;
                let side = Linear::through(gradient.map(|it| -it * scale), [x, y, at_eyes * scale]);
                shadow.sides.push(side);
                shadow.cracks.push(crack * rate / steepness);
            } else if at_eyes * depth > 0.0 {
                // The bound is parallel to the plane, and all of the plane is outside it.
                return None;
            }
        }
        Some(shadow)
    }
}
