//! Making faces convex again after their vertices have been rounded.

use alloc::vec::Vec;

use super::patch::{Face, Patch};
use crate::geometry::plan::{Plan, area, is_convex, pairs};
use crate::mesh::{PolygonParts, SEAM};

/// Each corner, with the key of the edge that starts there.
type Corners = Vec<(Plan, u32)>;

impl Patch {
    /// Splits each face that is not convex. Parts that have collapsed are removed, and leave no crack.
    pub fn mend(&mut self) {
        let mut ring = Vec::new();
        let mut is_broken = |face: &mut Face| {
            ring.clear();
            ring.extend(face.polygon.corners.iter().map(|corner| corner.0));
            !is_convex(&ring)
        };
        let mut broken: Vec<Face> = self.faces.extract_if(.., &mut is_broken).collect();
        // Absorbing and splitting could undo each other for ever.
        let mut absorptions = 4 * broken.len();
        while let Some(mut face) = broken.pop() {
            let corners = &mut face.polygon.corners;
            while let Some(at) =
                (0..corners.len()).find(|&at| corners[at].0 == corners[(at + 1) % corners.len()].0)
            {
                corners.remove(at);
            }
            if let Some(tip) = find_spike(corners) {
                broken.push(face);
                self.fold_spike(tip, &mut broken);
            } else if !is_broken(&mut face) {
                self.faces.push(face);
            } else if let Some(ends) = find_diagonal(&face.polygon.corners) {
                broken.extend(
                    self.divide(&face.polygon.corners, ends).map(|corners| face.part(corners)),
                );
            } else if absorptions > 0 {
                absorptions -= 1;
                self.absorb(face.polygon.corners, &mut broken);
            }
        }
    }

    /// The two rings on either side of a new edge between two corners.
    pub fn divide(&mut self, corners: &[(Plan, u32)], [first, second]: [usize; 2]) -> [Corners; 2] {
        let key = self.new_key();
        halves(corners, [first, second]).map(|mut half| {
            half.last_mut().into_iter().for_each(|corner| corner.1 = key);
            half
        })
    }

    /// Removes a corner at which the last of the `broken` faces doubles back. The faces on either side of the spike
    /// become neighbours.
    fn fold_spike(&mut self, tip: usize, broken: &mut Vec<Face>) {
        let Some(Face { polygon: PolygonParts { corners, .. }, .. }) = broken.last_mut() else {
            return;
        };
        let before = (tip + corners.len() - 1) % corners.len();
        let [(start, out), (point, back), (end, _)] =
            [before, tip, (tip + 1) % corners.len()].map(|at| corners[at]);
        let is_out_longer = (point - start).dot(point - start) > (point - end).dot(point - end);
        let (long, short) = if is_out_longer { (out, back) } else { (back, out) };
        corners[before].1 = long;
        corners.remove(tip);
        let far_side = if is_out_longer {
            [(point, short), (end, long)]
        } else {
            [(end, long), (start, short)]
        };
        if long >= SEAM {
            self.replace_edge(short, None, broken, |at| alloc::vec![(at, long)]);
        } else if long != short {
            self.replace_edge(long, Some(far_side[0].0), broken, |_| far_side.to_vec());
        }
    }

    /// Gives a ring that has turned inside out to the face across its longest edge.
    fn absorb(&mut self, mut ring: Corners, broken: &mut Vec<Face>) {
        let length = |at: usize| ring[(at + 1) % ring.len()].0 - ring[at].0;
        let longest = (0..ring.len()).max_by_key(|&at| length(at).dot(length(at)));
        ring.rotate_left(longest.unwrap_or(0));
        match ring.split_first() {
            Some((&(_, mark @ SEAM..), rest)) => {
                rest.iter().for_each(|corner| {
                    self.replace_edge(corner.1, None, broken, |at| alloc::vec![(at, mark)])
                });
            }
            Some((&(_, key), rest)) => self.replace_edge(key, None, broken, |_| rest.to_vec()),
            None => {}
        }
    }

    /// Puts other corners in place of the one where the edge with this key starts, which must be `start` if that is
    /// given. Its face is then among the `broken`.
    fn replace_edge(
        &mut self,
        key: u32,
        start: Option<Plan>,
        broken: &mut Vec<Face>,
        with: impl Fn(Plan) -> Corners,
    ) {
        let is_it = |corner: &(Plan, u32)| {
            corner.1 == key && key < SEAM && start.is_none_or(|start| corner.0 == start)
        };
        let place = |face: &Face| face.polygon.corners.iter().position(is_it);
        broken.splice(..0, self.faces.extract_if(.., |face| place(face).is_some()));
        if let Some((at, face)) = broken.iter_mut().find_map(|face| Some((place(face)?, face))) {
            let start = face.polygon.corners[at].0;
            face.polygon.corners.splice(at..=at, with(start));
        }
    }
}

/// A corner at which a ring turns straight back.
fn find_spike(corners: &[(Plan, u32)]) -> Option<usize> {
    let at = |number: usize| corners[number % corners.len()].0;
    (0..corners.len())
        .find(|&tip| (at(tip + 1) - at(tip)).is_along(at(tip + corners.len() - 1) - at(tip)))
}

/// Two corners, of which the first is a dent, between which a ring can be split. The thinner half is as large as
/// it can be.
fn find_diagonal(corners: &[(Plan, u32)]) -> Option<[usize; 2]> {
    let (count, points) =
        (corners.len(), corners.iter().map(|corner| corner.0).collect::<Vec<_>>());
    let sides = |at: usize| {
        [points[(at + 1) % count] - points[at], points[(at + count - 1) % count] - points[at]]
    };
    let is_inward = |from: usize, to: usize| {
        let ([ahead, behind], way) = (sides(from), points[to] - points[from]);
        let [is_left, is_right] = [ahead.cross(way) > 0, way.cross(behind) > 0];
        if ahead.cross(behind) >= 0 { is_left && is_right } else { is_left || is_right }
    };
    let is_clear = |a: Plan, b: Plan| {
        let turn = |from: Plan, to: Plan, point: Plan| (to - from).cross(point - from).signum();
        pairs(&points).all(|(c, d)| {
            let crosses = turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
            !crosses && (c == a || c == b || !c.is_between(a, b))
        })
    };
    let dents = (0..count).filter(|&at| sides(at)[0].cross(sides(at)[1]) < 0);
    dents.into_iter().find_map(|dent| {
        let others = (0..count).filter(|&to| {
            is_inward(dent, to) && is_inward(to, dent) && is_clear(points[dent], points[to])
        });
        let least_area =
            |to: usize| halves(&points, [dent, to]).map(|half| area(&half)).into_iter().min();
        others
            .map(|to| (least_area(to), to))
            .max()
            .filter(|best| best.0 > Some(0))
            .map(|best| [dent, best.1])
    })
}

/// The members of a ring from one to another, both included, and those from there back again.
fn halves<T: Copy>(ring: &[T], [first, second]: [usize; 2]) -> [Vec<T>; 2] {
    [(first, second), (second, first)].map(|(from, to)| {
        ring.iter()
            .copied()
            .cycle()
            .skip(from)
            .take((to + ring.len() - from) % ring.len() + 1)
            .collect()
    })
}
