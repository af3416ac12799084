//! Paths over a floor of triangles in the plane: for a disc among obstacles, and for a point over weights.

use std::collections::{BTreeMap, BinaryHeap};

/// A position.
pub type Flat = [f64; 2];

/// All that is within `radius` of a convex ring, which may be a point.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Solid {
    pub ring: Vec<Flat>,
    pub radius: f64,
}

/// Anticlockwise triangles that share whole edges, each with its kind, and the solids that stand on them.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Floor {
    pub triangles: Vec<([Flat; 3], u8)>,
    pub solids: Vec<Solid>,
    walls: Vec<[Flat; 2]>,
}

/// The points on each circle of the visibility graph.
const DIRECTIONS: u32 = 24;

impl Floor {
    /// A floor with no solids.
    pub fn new(triangles: Vec<([Flat; 3], u8)>) -> Self {
        let all: Vec<[Flat; 2]> =
            triangles.iter().flat_map(|triangle| sides(&triangle.0)).collect();
        let walls = all.iter().copied().filter(|&[a, b]| !all.contains(&[b, a])).collect();
        Self { triangles, solids: Vec::new(), walls }
    }

    /// Whether a point is on the floor, or within `slack` of it.
    pub fn has(&self, point: Flat, slack: f64) -> bool {
        self.triangles.iter().any(|triangle| gap_to_ring(&triangle.0, [point; 2]) <= slack)
    }

    /// The distance from a segment to the nearest wall or solid.
    pub fn clearance(&self, leg: [Flat; 2]) -> f64 {
        self.gaps(leg).fold(f64::INFINITY, f64::min)
    }

    fn gaps(&self, leg: [Flat; 2]) -> impl Iterator<Item = f64> {
        let to_solids =
            self.solids.iter().map(move |solid| gap_to_ring(&solid.ring, leg) - solid.radius);
        to_solids.chain(self.walls.iter().map(move |&wall| gap(wall, leg)))
    }

    /// How deep a point is in any solid, or 0.
    pub fn depth(&self, point: Flat) -> f64 {
        let depth = |solid: &Solid| match gap_to_ring(&solid.ring, [point; 2]) {
            0.0 => {
                solid.radius
                    + sides(&solid.ring)
                        .map(|side| gap(side, [point; 2]))
                        .fold(f64::INFINITY, f64::min)
            }
            gap => solid.radius - gap,
        };
        self.solids.iter().map(depth).fold(0.0, f64::max)
    }

    /// The length of the shortest way for a disc, by a visibility graph of points round every corner. It is too
    /// long by under 1% of its arcs.
    pub fn shortest(&self, from: Flat, to: Flat, radius: f64) -> Option<f64> {
        let of_solids =
            self.solids.iter().flat_map(|it| it.ring.iter().map(|&corner| (corner, it.radius)));
        let mut nodes = vec![from, to];
        let step = std::f64::consts::TAU / f64::from(DIRECTIONS);
        for ([x, y], own) in self.walls.iter().map(|wall| (wall[0], 0.0)).chain(of_solids) {
            let reach = 1.000_01 * (radius + own) / (step / 2.0).cos();
            let circle = (0..DIRECTIONS).map(|at| (f64::from(at) * step).sin_cos());
            let points = circle.map(|(sine, cosine)| [x + reach * cosine, y + reach * sine]);
            nodes
                .extend(points.filter(|&at| {
                    self.gaps([at; 2]).all(|gap| gap >= radius) && self.has(at, 0.0)
                }));
        }
        cheapest(
            nodes.len(),
            |node| distance(nodes[node], to),
            |node, known, step| {
                for (other, &at) in nodes.iter().enumerate() {
                    let length = distance(nodes[node], at);
                    if length < known(other)
                        && self.gaps([nodes[node], at]).all(|gap| gap >= radius)
                    {
                        step(other, length);
                    }
                }
            },
        )
    }

    /// The cost of the cheapest way for a point, over `parts` points on each edge. It ignores the solids.
    pub fn cheapest(
        &self,
        from: Flat,
        to: Flat,
        weight: impl Fn(u8) -> f64,
        parts: u32,
    ) -> Option<f64> {
        let (mut nodes, mut numbers, mut members) = (vec![from, to], BTreeMap::new(), Vec::new());
        for (corners, _) in &self.triangles {
            let mut own: Vec<usize> =
                (0..2).filter(|&end| gap_to_ring(corners, [nodes[end]; 2]) == 0.0).collect();
            for [a, b] in sides(corners).map(|[a, b]| if a < b { [a, b] } else { [b, a] }) {
                // Each edge has its own ends, so no way passes where two walls meet in a point.
                for part in 0..=parts {
                    own.push(
                        *numbers
                            .entry(([a, b].map(|end| end.map(f64::to_bits)), part))
                            .or_insert_with(|| {
                                nodes.push(lerp(a, b, f64::from(part) / f64::from(parts)));
                                nodes.len() - 1
                            }),
                    );
                }
            }
            members.push(own);
        }
        let mut homes = vec![Vec::new(); nodes.len()];
        members
            .iter()
            .enumerate()
            .for_each(|(at, own)| own.iter().for_each(|&node| homes[node].push(at)));
        cheapest(
            nodes.len(),
            |_| 0.0,
            |node, _, step| {
                for &home in &homes[node] {
                    let weight = weight(self.triangles[home].1);
                    members[home].iter().for_each(|&other| {
                        step(other, weight * distance(nodes[node], nodes[other]))
                    });
                }
            },
        )
    }

    /// The cost of a straight leg, from many samples. A sample on a border weighs as the cheaper side does.
    pub fn cost(&self, [from, to]: [Flat; 2], weight: impl Fn(u8) -> f64) -> f64 {
        const SAMPLES: u32 = 500;
        let near: Vec<_> =
            self.triangles.iter().filter(|it| gap_to_ring(&it.0, [from, to]) < 1e-5).collect();
        let weigh = |sample: u32| {
            let point = lerp(from, to, (f64::from(sample) + 0.5) / f64::from(SAMPLES));
            let under = near.iter().filter(|it| gap_to_ring(&it.0, [point; 2]) < 1e-5);
            under.map(|it| weight(it.1)).fold(f64::INFINITY, f64::min)
        };
        (0..SAMPLES).map(weigh).sum::<f64>() / f64::from(SAMPLES) * distance(from, to)
    }
}

/// A* from node 0 to node 1. `expand` is given a node, the most that a step to another may cost and be of use,
/// and where to report its steps.
fn cheapest(
    count: usize,
    estimate: impl Fn(usize) -> f64,
    mut expand: impl FnMut(usize, &dyn Fn(usize) -> f64, &mut dyn FnMut(usize, f64)),
) -> Option<f64> {
    let (mut costs, mut is_done, mut steps) =
        (vec![f64::INFINITY; count], vec![false; count], Vec::new());
    costs[0] = 0.0;
    // The bits of positive floats are in the floats' own order.
    let mut open = BinaryHeap::from([(!0_u64, 0)]);
    while let Some((_, node)) = open.pop() {
        if node == 1 {
            return Some(costs[1]);
        } else if !std::mem::replace(&mut is_done[node], true) {
            expand(node, &|other| costs[other] - costs[node], &mut |other, cost| {
                steps.push((other, cost))
            });
            for (other, cost) in steps.drain(..) {
                if costs[node] + cost < costs[other] {
                    costs[other] = costs[node] + cost;
                    open.push((!(costs[other] + estimate(other)).to_bits(), other));
                }
            }
        }
    }
    None
}

/// The straight distance.
pub fn distance(a: Flat, b: Flat) -> f64 {
    let [x, y] = [a[0] - b[0], a[1] - b[1]];
    (x * x + y * y).sqrt()
}

/// The point that is a share of the way from `a` to `b`.
pub fn lerp(a: Flat, b: Flat, share: f64) -> Flat {
    [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share]
}

fn sides(ring: &[Flat]) -> impl Iterator<Item = [Flat; 2]> {
    (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]])
}

fn turn([a, b]: [Flat; 2], point: Flat) -> f64 {
    (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
}

/// The distance between two segments.
fn gap(first: [Flat; 2], second: [Flat; 2]) -> f64 {
    let straddles = |line, [a, b]: [Flat; 2]| turn(line, a) * turn(line, b) < 0.0;
    if straddles(first, second) && straddles(second, first) {
        return 0.0;
    }
    let to_point = |[a, b]: [Flat; 2], point: Flat| {
        let along = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
        let squared = (b[0] - a[0]) * (b[0] - a[0]) + (b[1] - a[1]) * (b[1] - a[1]);
        distance(lerp(a, b, (along / squared.max(1e-300)).clamp(0.0, 1.0)), point)
    };
    to_point(first, second[0])
        .min(to_point(first, second[1]))
        .min(to_point(second, first[0]))
        .min(to_point(second, first[1]))
}

/// The distance from an anticlockwise ring, with its inside, to a segment.
fn gap_to_ring(ring: &[Flat], leg: [Flat; 2]) -> f64 {
    if sides(ring).all(|side| turn(side, leg[0]) > 0.0) {
        return 0.0;
    }
    sides(ring).map(|side| gap(side, leg)).fold(f64::INFINITY, f64::min)
}
