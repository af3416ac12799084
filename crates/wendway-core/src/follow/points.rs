//! Following a line of points.

use super::FollowError;
use crate::Point;

/// Moves an agent along a path of [`Point`]s by distance, at any frame time.
///
/// ```
/// use wendway_core::{Follower, Point};
///
/// let path = [[0.0, 0.0], [10.0, 0.0], [10.0, 10.0]].map(Point::from);
/// let mut follower = Follower::new(path)?;
/// let (speed, frame_time) = (28.0, 0.5);
/// assert_eq!(follower.advance(speed * frame_time)?, Point::new(10.0, 4.0, 0.0));
/// assert_eq!((follower.heading(), follower.distance_left()), (Some(Point::new(0.0, 1.0, 0.0)), 6.0));
/// # Ok::<(), wendway_core::FollowError>(())
/// ```
///
/// The path may be an array, a slice, or any kind of `Vec`.
#[derive(Clone, Debug)]
pub struct Follower<Path> {
    path: Path,
    /// The index of the point being walked to; the path's length on arrival.
    next: usize,
    leg: Leg,
    /// The distance gone along `leg`. It is an `f64`, so that tiny steps along a long leg are not
    /// lost to rounding.
    along: f64,
    /// The total length of the legs after `leg`.
    later_legs_length: f64,
}

/// The straight part of a path between two consecutive points.
#[derive(Clone, Copy, Debug)]
struct Leg {
    from: Point,
    offset: [f64; 3],
    length: f64,
}

impl Leg {
    fn new(from: Point, to: Point) -> Self {
        let offset = [(from.x, to.x), (from.y, to.y), (from.z, to.z)]
            .map(|(from, to)| f64::from(to) - f64::from(from));
        Self {
            from,
            offset,
            length: crate::math::sqrt(offset.iter().map(|part| part * part).sum()),
        }
    }
}

impl<Path: AsRef<[Point]>> Follower<Path> {
    /// A follower at the first point of `path`.
    pub fn new(path: Path) -> Result<Self, FollowError> {
        let points = path.as_ref();
        let start = *points.first().ok_or(FollowError::EmptyPath)?;
        if let Some(index) = points.iter().position(|point| !point.is_finite()) {
            return Err(FollowError::NotFinite { index });
        }
        let later_legs_length =
            points.array_windows().map(|&[from, to]| Leg::new(from, to).length).sum();
        let mut follower =
            Self { path, next: 0, leg: Leg::new(start, start), along: 0.0, later_legs_length };
        follower.advance(0.0)?;
        Ok(follower)
    }

    /// Moves `distance` further along the path and returns the new position.
    ///
    /// Distance left over at a point carries into the next leg, and the walk stops at the last
    /// point, so a long frame can neither cut a corner nor overshoot.
    pub fn advance(&mut self, distance: f32) -> Result<Point, FollowError> {
        if distance.is_nan() || distance < 0.0 {
            return Err(FollowError::BadDistance);
        }
        // Rounding can make the legs' lengths add up to a little more than `distance_left`. So a
        // move of at least that distance is made infinite, to be sure that it arrives.
        self.along +=
            if distance >= self.distance_left() { f64::INFINITY } else { distance.into() };
        while self.along >= self.leg.length && !self.has_arrived() {
            let points = self.path.as_ref().get(self.next..);
            self.next += 1;
            // A repeated point has no heading of its own, so the leg before it stays in place.
            if let Some(&[from, to, ..]) = points
                && from != to
            {
                self.along -= self.leg.length;
                self.leg = Leg::new(from, to);
                self.later_legs_length -= self.leg.length;
            }
        }
        Ok(self.position())
    }

    /// Where the agent is. On arrival it is exactly the last point.
    pub fn position(&self) -> Point {
        let Leg { from, offset: [x, y, z], length } = self.leg;
        if self.has_arrived() {
            return self.path.as_ref().last().copied().unwrap_or(from);
        }
        let fraction = self.along / length;
        let between = |from: f32, offset: f64| (f64::from(from) + offset * fraction) as f32;
        Point::new(between(from.x, x), between(from.y, y), between(from.z, z))
    }

    /// The direction of travel, of length 1, or after arrival, the direction of the last leg. It is
    /// `None` only for a path of no length.
    pub fn heading(&self) -> Option<Point> {
        let Leg { offset, length, .. } = self.leg;
        (length > 0.0).then(|| offset.map(|part| (part / length) as f32).into())
    }

    /// The distance still to go along the path. It is rounded up, so that moving this far arrives.
    pub fn distance_left(&self) -> f32 {
        if self.has_arrived() {
            return 0.0;
        }
        let left = self.later_legs_length.max(0.0) + (self.leg.length - self.along);
        if f64::from(left as f32) < left { (left as f32).next_up() } else { left as f32 }
    }

    /// Whether the agent is at the end of the path.
    pub fn has_arrived(&self) -> bool {
        self.next >= self.path.as_ref().len()
    }

    /// The points not yet reached.
    pub fn remaining(&self) -> &[Point] {
        self.path.as_ref().get(self.next..).unwrap_or_default()
    }

    /// Gives the path back, so that its memory can be used again.
    pub fn into_path(self) -> Path {
        self.path
    }
}
