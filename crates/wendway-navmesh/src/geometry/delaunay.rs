//! A constrained Delaunay triangulation of a few points on the lattice, with exact tests and without `std`.

use alloc::collections::VecDeque;
use alloc::vec::Vec;

use super::plan::Plan;

const NO_TWIN: usize = usize::MAX;

#[derive(Clone, Copy, Debug)]
struct HalfEdge {
    from: Plan,
    twin: usize,
    is_constraint: bool,
}

/// Triangles that fill a box round the points. Triangle `t` has the half-edges `3t` to `3t + 2`, anticlockwise.
#[derive(Debug)]
pub(crate) struct Delaunay(Vec<HalfEdge>);

impl Delaunay {
    /// Triangulates `points` so that each of `constraints`, which join two of them, is made of edges. A constraint
    /// that would cross an earlier one is left out.
    pub fn new(points: &[Plan], constraints: &[[Plan; 2]]) -> Self {
        let [[left, right], [low, high]] = [0, 1].map(|axis| {
            let along = points.iter().map(|at| at.along(axis));
            [along.clone().min().unwrap_or(0) - 1, along.max().unwrap_or(0) + 1]
        });
        let corners =
            [(right, high), (left, low), (right, low), (left, low), (right, high), (left, high)];
        let edges = corners.map(|(x, y)| HalfEdge {
            from: Plan { x, y },
            twin: NO_TWIN,
            is_constraint: false,
        });
        let (mut this, mut doubtful) = (Self(edges.to_vec()), Vec::new());
        this.join(0, 3, false);
        for &point in points {
            this.insert(point, &mut doubtful);
            this.make_delaunay(&mut doubtful);
        }
        for &[from, to] in constraints.iter().filter(|ends| ends[0] != ends[1]) {
            let is_between =
                |&at: &Plan| (to - from).cross(at - from) == 0 && (at - from).dot(at - to) < 0;
            let mut stops: Vec<_> = points.iter().copied().filter(is_between).collect();
            stops.sort_unstable_by_key(|&at| (at - from).dot(to - from));
            stops.into_iter().chain([to]).fold(from, |last, next| {
                this.constrain([last, next]);
                next
            });
        }
        this.make_delaunay(&mut (0..this.0.len()).collect());
        this
    }

    /// The corners of each triangle.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [Plan; 3]> {
        self.0.as_chunks::<3>().0.iter().map(|edges| edges.map(|edge| edge.from))
    }

    /// The half-edge on the other side, unless this one is on the box.
    pub fn twin(&self, edge: usize) -> Option<usize> {
        Some(self.0[edge].twin).filter(|&twin| twin != NO_TWIN)
    }

    fn ends(&self, edge: usize) -> [Plan; 2] {
        [self.0[edge].from, self.0[next(edge)].from]
    }

    /// The corners that face an inner edge, on its left and on its right.
    fn apexes(&self, edge: usize) -> [Plan; 2] {
        [edge, self.0[edge].twin].map(|side| self.0[next(next(side))].from)
    }

    fn find(&self, ends: [Plan; 2]) -> Option<usize> {
        (0..self.0.len()).find(|&edge| self.0[edge].from == ends[0] && self.ends(edge) == ends)
    }

    fn join(&mut self, edge: usize, twin: usize, is_constraint: bool) {
        (self.0[edge].twin, self.0[edge].is_constraint) = (twin, is_constraint);
        if twin != NO_TWIN {
            (self.0[twin].twin, self.0[twin].is_constraint) = (edge, is_constraint);
        }
    }

    /// Splits the triangle that holds a point in three. One of those has no area if the point is on an edge, until
    /// that edge, which is added to `doubtful`, is flipped.
    fn insert(&mut self, point: Plan, doubtful: &mut Vec<usize>) {
        let is_beyond = |this: &Self, edge: usize| {
            let [a, b] = this.ends(edge);
            (b - a).cross(point - a) < 0
        };
        // In a Delaunay triangulation, a walk towards a point always reaches it.
        let mut first = self.0.len() - 3;
        while let Some(edge) = (first..first + 3).find(|&edge| is_beyond(self, edge)) {
            first = self.0[edge].twin / 3 * 3;
        }
        let old = [0, 1, 2].map(|side| self.0[first + side]);
        if old.iter().any(|edge| edge.from == point) {
            return;
        }
        let outer = [first, self.0.len(), self.0.len() + 3];
        self.0.extend(old.into_iter().chain(old));
        for (side, edge) in outer.into_iter().enumerate() {
            for (offset, from) in
                [old[side].from, old[(side + 1) % 3].from, point].into_iter().enumerate()
            {
                self.0[edge + offset].from = from;
            }
            self.join(edge, old[side].twin, false);
            self.join(edge + 1, outer[(side + 1) % 3] + 2, false);
        }
        doubtful.extend(outer);
    }

    /// Replaces an inner edge with the other diagonal of its two triangles. Returns their four outer edges.
    fn flip(&mut self, edge: usize) -> [usize; 4] {
        let twin = self.0[edge].twin;
        let diagonal = [edge, twin].map(|side| next(next(side)));
        let [left, right] = diagonal.map(|side| self.0[side]);
        for (side, moved) in [(edge, right), (twin, left)] {
            self.0[side].from = moved.from;
            self.join(side, moved.twin, moved.is_constraint);
        }
        self.join(diagonal[0], diagonal[1], false);
        [edge, next(edge), twin, next(twin)]
    }

    /// Flips edges, starting with the `doubtful` ones, until no triangle's circle holds a neighbour's corner.
    fn make_delaunay(&mut self, doubtful: &mut Vec<usize>) {
        while let Some(edge) = doubtful.pop() {
            if self.twin(edge).is_some() && !self.0[edge].is_constraint {
                let ([a, b], [c, d]) = (self.ends(edge), self.apexes(edge));
                if is_in_circle([a, b, c], d) {
                    doubtful.extend(self.flip(edge));
                }
            }
        }
    }

    /// Makes an edge of a segment that passes through no point, by flipping those that cross it (Sloan, 1993).
    fn constrain(&mut self, ends: [Plan; 2]) {
        if let Some(edge) = self.find(ends) {
            return self.join(edge, self.0[edge].twin, true);
        }
        let crossing = (0..self.0.len())
            .filter(|&edge| edge < self.0[edge].twin && cross(self.ends(edge), ends));
        if crossing.clone().any(|edge| self.0[edge].is_constraint) {
            return;
        }
        let mut waiting: VecDeque<_> = crossing.map(|edge| self.ends(edge)).collect();
        while let Some(edge) = waiting.pop_front().and_then(|ends| self.find(ends)) {
            let (old, new) = (self.ends(edge), self.apexes(edge));
            if cross(old, new) {
                self.flip(edge);
                waiting.extend(cross(new, ends).then_some(new));
            } else {
                waiting.push_back(old);
            }
        }
        if let Some(edge) = self.find(ends) {
            self.join(edge, self.0[edge].twin, true);
        }
    }
}

/// The half-edge that follows this one round its triangle.
fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

/// Whether two segments cross at a point that is an end of neither.
fn cross(first: [Plan; 2], second: [Plan; 2]) -> bool {
    let parts = |[a, b]: [Plan; 2], [c, d]: [Plan; 2]| {
        (b - a).cross(c - a).signum() * (b - a).cross(d - a).signum() < 0
    };
    parts(first, second) && parts(second, first)
}

/// Whether a point is inside the circle through the corners of an anticlockwise triangle.
fn is_in_circle(corners: [Plan; 3], point: Plan) -> bool {
    let [a, b, c] = corners.map(|corner| corner - point);
    let term = |a: Plan, b: Plan, c: Plan| i128::from(a.dot(a)) * i128::from(b.cross(c));
    term(a, b, c) + term(b, c, a) + term(c, a, b) > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Small lattices are full of repeated, collinear and cocircular points.
    #[test]
    fn triangles_fill_the_box_and_keep_to_constraints() {
        let rng = &mut fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let reach = [2, 5, 40, 1 << 28][round % 4];
            let mut point = || Plan { x: rng.i32(-reach..=reach), y: rng.i32(-reach..=reach) };
            let points: Vec<_> = (0..2 + round % 30).map(|_| point()).collect();
            let mut constraints: Vec<[Plan; 2]> = Vec::new();
            for _ in 0..round % 13 {
                let ends = [(); 2].map(|()| points[rng.usize(..points.len())]);
                constraints.extend(constraints.iter().all(|&it| !cross(it, ends)).then_some(ends));
            }
            let plane = Delaunay::new(&points, &constraints);

            let areas = || plane.triangles().map(|[a, b, c]| (b - a).cross(c - a));
            let [width, height] = [0, 1].map(|axis| {
                let along = || points.iter().map(|at| i64::from(at.along(axis)));
                along().max().unwrap() - along().min().unwrap() + 2
            });
            assert!(areas().all(|area| area > 0), "{round}");
            assert_eq!(areas().sum::<i64>(), 2 * width * height, "{round}");
            assert!(points.iter().all(|&at| plane.0.iter().any(|edge| edge.from == at)));
            for edge in (0..plane.0.len()).filter(|&edge| plane.twin(edge).is_some()) {
                let ([a, b], [c, d]) = (plane.ends(edge), plane.apexes(edge));
                assert_eq!(plane.ends(plane.0[edge].twin), [b, a], "{round}");
                assert!(constraints.iter().all(|&ends| !cross(ends, [a, b])), "{round}");
                assert!(plane.0[edge].is_constraint || !is_in_circle([a, b, c], d), "{round}");
            }
        }
    }
}
