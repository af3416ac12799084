//! Where agents have walked, and their bodies where they ended.

use wendway::Point;
use wendway_picture::{Colour, Picture, Spot};

/// Beyond this many points in all, every trail loses half of its own.
const MOST_POINTS: usize = 1 << 22;
/// A step that turns from a trail's last leg by less than this, in radians, only lengthens that leg.
const LEAST_TURN: f64 = 0.01;

#[derive(Debug)]
pub struct Trails(Vec<Trail>);

#[derive(Debug)]
struct Trail {
    radius: f32,
    points: Vec<Point>,
}

impl Trails {
    /// An empty trail for each body.
    pub fn new(radii: impl Iterator<Item = f32>) -> Self {
        Self(radii.map(|radius| Trail { radius, points: Vec::new() }).collect())
    }

    /// Adds a position to each trail.
    pub fn record(&mut self, positions: impl Iterator<Item = Point>) {
        if self.0.iter().map(|trail| trail.points.len()).sum::<usize>() > MOST_POINTS {
            for trail in &mut self.0 {
                trail.points = trail.points.iter().copied().step_by(2).collect();
            }
        }
        for (trail, position) in self.0.iter_mut().zip(positions) {
            match &mut trail.points[..] {
                [.., last] if *last == position => {}
                [.., before, last] if is_straight(*before, *last, position) => *last = position,
                _ => trail.points.push(position),
            }
        }
    }

    /// `spot` places a position in the picture, of whose units `scale` make one of the world's.
    pub fn draw(&self, picture: &mut Picture, spot: impl Fn(Point) -> Spot, scale: f32) {
        let pixel = picture.pixel_width();
        for (number, trail) in self.0.iter().enumerate() {
            let colour = Colour::numbered(number).towards(Colour::OPEN, 0.3);
            picture.line(trail.points.iter().copied().map(&spot), 1.5 * pixel, colour);
        }
        // Bodies come last, so that no trail is drawn over one. A dark rim parts those that touch.
        for (number, trail) in self.0.iter().enumerate() {
            let Some(centre) = trail.points.last().copied().map(&spot) else { continue };
            let radius = (trail.radius * scale).max(2.0 * pixel);
            picture.disc(centre, radius, Colour::WALL);
            picture.disc(centre, radius - pixel.min(radius / 4.0), Colour::numbered(number));
        }
    }
}

fn is_straight(a: Point, b: Point, c: Point) -> bool {
    let direction = |from: Point, to: Point| {
        [to.x - from.x, to.y - from.y, to.z - from.z]
            .map(|part| f64::from(part) / from.distance(to))
    };
    let changes = direction(a, b).into_iter().zip(direction(b, c));
    changes.map(|(old, new)| (new - old).powi(2)).sum::<f64>() < LEAST_TURN * LEAST_TURN
}
