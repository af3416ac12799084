//! Standing an agent's body among a level's raw triangles, with no help from the baker. Y is up.

use std::collections::HashMap;

/// A position.
pub type Vertex = [f64; 3];

/// An upright cylinder, which can step onto whatever is no higher than `step`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Body {
    pub radius: f64,
    pub height: f64,
    pub step: f64,
}

/// What is wrong with a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The body is nearer than 0.95 of its radius to this point of a triangle.
    Touches(Vertex),
    /// There is no ground at the body's feet.
    Floats,
}

/// A level's triangles, and the body to stand among them.
#[derive(Debug)]
pub struct Judge {
    body: Body,
    triangles: Vec<[Vertex; 3]>,
    /// The triangles near each square of the ground.
    squares: HashMap<[i64; 2], Vec<usize>>,
}

impl Judge {
    /// Sorts the triangles by their places.
    pub fn new(triangles: Vec<[Vertex; 3]>, body: Body) -> Self {
        let mut judge = Self { body, triangles, squares: HashMap::new() };
        for (number, triangle) in judge.triangles.iter().enumerate() {
            let corner = |pick: fn(f64, f64) -> f64, margin: f64| {
                square(
                    body,
                    [0, 1, 2].map(|axis| {
                        triangle.iter().map(|it| it[axis]).reduce(pick).unwrap() + margin
                    }),
                )
            };
            let (low, high) = (corner(f64::min, -body.radius), corner(f64::max, body.radius));
            for key in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |z| [x, z])) {
                judge.squares.entry(key).or_default().push(number);
            }
        }
        judge
    }

    /// Checks the body at short intervals along a line, and returns the first place that has a fault.
    pub fn walk(&self, line: &[Vertex]) -> Result<(), (Vertex, Fault)> {
        for (&from, &to) in line.iter().zip(&line[1..]) {
            // An upright leg is a step, between two places that are checked with the legs on either side.
            let count = (level_distance(from, to) / (0.2 * self.body.radius)).round() as usize;
            for at in (0..count).map(|at| lerp(from, to, (at as f64 + 0.5) / count as f64)) {
                self.stand(at).map_err(|fault| (at, fault))?;
            }
        }
        Ok(())
    }

    /// Checks the body with its feet at one place.
    pub fn stand(&self, feet: Vertex) -> Result<(), Fault> {
        let Body { radius, height, step } = self.body;
        let slack = height / 100.0;
        // Feet may be over a gap, which is at most a radius wide, and whose sides may differ by a step.
        let has_ground = |rises: [f64; 2], reach: f64| {
            let nearest =
                self.near(feet).filter_map(|triangle| nearest_in_slab(triangle, feet, rises));
            nearest.into_iter().any(|point| level_distance(point, feet) < reach * radius)
        };
        let is_between_floors =
            |reach: f64| has_ground([-step, 0.0], reach) && has_ground([0.0, step], reach);
        let is_over_gap =
            is_between_floors(if has_ground([-step, step], 1e-3) { 0.02 } else { 1.0 });
        if !has_ground([-0.075 * height, 0.075 * height], 0.75) && !is_over_gap {
            return Err(Fault::Floats);
        }
        for triangle in self.near(feet) {
            let point = nearest_in_slab(triangle, feet, [step + 2.0 * slack, height - 2.0 * slack]);
            if let Some(point) = point.filter(|&it| level_distance(it, feet) < 0.95 * radius) {
                // Stairs and slopes rise into the cylinder. They are no obstacle if the feet can get there.
                let ground = self.climb(feet, point);
                let too_high = [ground - feet[1] + step + 2.0 * slack, height - 2.0 * slack];
                let is_at_point = |it: Vertex| level_distance(it, point) < 0.01 * radius;
                if nearest_in_slab(triangle, [point[0], feet[1], point[2]], too_high)
                    .is_some_and(is_at_point)
                {
                    return Err(Fault::Touches(point));
                }
            }
        }
        Ok(())
    }

    /// The height that the feet reach by stepping up onto whatever they can, on a straight way towards `point`.
    fn climb(&self, feet: Vertex, point: Vertex) -> f64 {
        (1..160).fold(feet[1], |ground, at| {
            let place = lerp(feet, point, f64::from(at) / 160.0);
            let heights = self.near(feet).filter_map(|triangle| height_over(triangle, place));
            heights
                .filter(|&it| it <= ground + 1.02 * self.body.step + 0.01 * self.body.height)
                .fold(ground, f64::max)
        })
    }

    fn near(&self, place: Vertex) -> impl Iterator<Item = &[Vertex; 3]> {
        self.squares
            .get(&square(self.body, place))
            .into_iter()
            .flatten()
            .map(|&it| &self.triangles[it])
    }
}

fn square(body: Body, [x, _, z]: Vertex) -> [i64; 2] {
    [x, z].map(|at| (at / body.height).floor() as i64)
}

fn lerp(a: Vertex, b: Vertex, share: f64) -> Vertex {
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

fn level_distance(a: Vertex, b: Vertex) -> f64 {
    (a[0] - b[0]).hypot(a[2] - b[2])
}

/// The height of a triangle straight above or below a place, if it has one.
fn height_over(&[a, b, c]: &[Vertex; 3], at: Vertex) -> Option<f64> {
    let side =
        |p: Vertex, q: Vertex| (q[0] - p[0]) * (at[2] - p[2]) - (q[2] - p[2]) * (at[0] - p[0]);
    let shares = [side(b, c), side(c, a), side(a, b)];
    let whole: f64 = shares.iter().sum();
    let is_over = whole.abs() > 1e-12 && shares.iter().all(|share| share * whole >= 0.0);
    is_over.then(|| (shares[0] * a[1] + shares[1] * b[1] + shares[2] * c[1]) / whole)
}

/// Of the part of a triangle that is between two heights above `from`, the nearest point seen from above.
fn nearest_in_slab(triangle: &[Vertex; 3], from: Vertex, rises: [f64; 2]) -> Option<Vertex> {
    let [low, high] = rises.map(|rise| from[1] + rise);
    if low > high || triangle.iter().all(|it| it[1] < low) || triangle.iter().all(|it| it[1] > high)
    {
        return None;
    } else if let Some(height) = height_over(triangle, from).filter(|it| (low..=high).contains(it))
    {
        return Some([from[0], height, from[2]]);
    }
    let mut corners: Vec<Vertex> =
        triangle.iter().copied().filter(|it| (low..=high).contains(&it[1])).collect();
    for (a, b) in (0..3).map(|at| (triangle[at], triangle[(at + 1) % 3])) {
        let crossed = [low, high].into_iter().filter(|level| (a[1] - level) * (b[1] - level) < 0.0);
        corners.extend(crossed.map(|level| lerp(a, b, (level - a[1]) / (b[1] - a[1]))));
    }
    // The part is convex, so its nearest point is on a line between two of its corners.
    let on_line = |a: Vertex, b: Vertex| {
        let (x, z) = (b[0] - a[0], b[2] - a[2]);
        lerp(
            a,
            b,
            (((from[0] - a[0]) * x + (from[2] - a[2]) * z) / (x * x + z * z).max(1e-30))
                .clamp(0.0, 1.0),
        )
    };
    let points = corners.iter().flat_map(|&a| corners.iter().map(move |&b| on_line(a, b)));
    points.min_by(|&a, &b| level_distance(a, from).total_cmp(&level_distance(b, from)))
}
