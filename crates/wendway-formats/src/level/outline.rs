//! Which tiles a shape takes up.
//!
//! Characters walk between the middles of tiles. So a shape takes the tiles whose middles it covers and,
//! where it is too thin for that, the nearer end of each step that it cuts. It is then never walked
//! through, and one drawn a little over its tile's edge does not take the next.

use alloc::vec::Vec;

use wendway_core::math::{ceil, floor};

use super::Layout;
use crate::ReadError;
use crate::error::Result;
use crate::reading::Reading;

/// A position in pixels, or on the lattice of tiles.
pub(crate) type Spot = [f64; 2];

/// A polygon, or a line if it is not closed.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub corners: Vec<Spot>,
    pub is_closed: bool,
}

/// Places on the lattice: the first, the step to each next, and how many.
pub(super) struct Run([i32; 2], [i32; 2], i32);

impl Run {
    pub fn len(&self) -> u64 {
        self.2 as u64
    }

    pub fn places(&self) -> impl Iterator<Item = [i32; 2]> {
        let &Self([a, b], way, count) = self;
        (0..count).map(move |step| [a + step * way[0], b + step * way[1]])
    }
}

/// In tiles. Sums of a few such still fit an `i32`.
const FURTHEST: f64 = (1 << 25) as f64;
/// A crossing and its run, in lists that keep room to grow.
const CROSSING_BYTES: usize = 64;

impl Outline {
    pub fn moved(&self, to: impl Fn(Spot) -> Spot) -> Self {
        Self { corners: self.corners.iter().copied().map(to).collect(), is_closed: self.is_closed }
    }

    pub fn is_point(&self) -> bool {
        self.corners.array_windows().all(|[a, b]| a == b)
    }

    /// The places that it takes, some more than once, counted from the one whose middle is at `origin`.
    pub(super) fn cover(
        &self,
        layout: &Layout,
        origin: Spot,
        reading: &mut Reading<'_>,
    ) -> Result<Vec<Run>> {
        let Self { mut corners, is_closed } =
            self.moved(|[x, y]| layout.in_steps([x - origin[0], y - origin[1]]));
        if !corners.as_flattened().iter().all(|at| at.abs() < FURTHEST) {
            return Err(ReadError::whole("a shape is too large, or too far from the map"));
        }
        let middle = [0, 1].map(|axis| {
            corners.iter().map(|corner| corner[axis]).sum::<f64>() / corners.len() as f64
        });
        corners.extend(corners.first().copied().filter(|_| is_closed));
        let mut runs = Vec::new();
        for &way in layout.ways() {
            let crossings = crossings(&corners, way, reading)?;
            for span in crossings.chunks(if is_closed { 2 } else { 1 }) {
                let ((line, low), (_, high)) = (span[0], span[span.len() - 1]);
                let (first, last) = match (ceil(low), floor(high)) {
                    (first, last) if first <= last => (first as i32, last as i32),
                    _ => (nearest((low + high) / 2.0), nearest((low + high) / 2.0)),
                };
                let place =
                    if way[0] == 0 { [line, first] } else { [first, line + first * way[1]] };
                runs.push(Run(place, way, last - first + 1));
            }
        }
        if runs.is_empty() && !corners.is_empty() {
            runs.push(Run(middle.map(nearest), [0, 0], 1));
        }
        Ok(runs)
    }
}

fn nearest(at: f64) -> i32 {
    floor(at + 0.5) as i32
}

/// Where the edges between `corners` cross the lattice's lines that run `way`: which line, and how far
/// along it, in order.
fn crossings(
    corners: &[Spot],
    way: [i32; 2],
    reading: &mut Reading<'_>,
) -> Result<Vec<(i32, f64)>> {
    let turned = |[a, b]: Spot| if way[0] == 0 { (a, b) } else { (b - a * f64::from(way[1]), a) };
    let mut crossings = Vec::new();
    for &[from, to] in corners.array_windows() {
        let (from, to) = (turned(from), turned(to));
        // An edge has its low end but not its high one, so a closed outline crosses each line in pairs.
        let lines = ceil(from.0.min(to.0)) as i32..ceil(from.0.max(to.0)) as i32;
        reading.take_copy(CROSSING_BYTES.saturating_mul(lines.len()).max(1))?;
        crossings.extend(lines.map(|line| {
            (line, from.1 + (to.1 - from.1) * (f64::from(line) - from.0) / (to.0 - from.0))
        }));
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    Ok(crossings)
}
