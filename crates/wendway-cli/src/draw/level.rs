//! A level's own faces seen from above, to go under the mesh that was baked from them.

use wendway::{Faces, Point};
use wendway_picture::{Colour, Picture, Spot};

/// A corner as right, down and up on the page.
pub type Corner = [f32; 3];

/// The faces of a level as far as they are below `top`, lowest first, each with whether it is unwalkable.
pub fn faces_below(
    level: &Faces,
    top: f32,
    view: impl Fn(Point) -> Corner,
) -> Vec<(Vec<Corner>, bool)> {
    let face = |(ring, kind): (&[u32], u8)| {
        let corners: Vec<_> =
            ring.iter().map(|&vertex| (view(level.vertices()[vertex as usize]), false)).collect();
        (
            cut_off(&corners, top).into_iter().map(|corner| corner.0).collect(),
            kind == Faces::UNWALKABLE,
        )
    };
    let mut faces: Vec<(Vec<_>, _)> = level.faces().map(face).collect();
    faces.retain(|face| !face.0.is_empty());
    faces.sort_by(|a, b| highest(&a.0).total_cmp(&highest(&b.0)));
    faces
}

/// The part of a polygon that is no higher than `top`. Each corner has a flag for the edge that starts there, which
/// is false along the cut.
pub fn cut_off(corners: &[(Corner, bool)], top: f32) -> Vec<(Corner, bool)> {
    let mut kept = Vec::new();
    for (&(from, flag), &(to, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        kept.extend((from[2] <= top).then_some((from, flag)));
        if (from[2] <= top) != (to[2] <= top) {
            let share = (top - from[2]) / (to[2] - from[2]);
            kept.push((
                [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share),
                flag && to[2] <= top,
            ));
        }
    }
    kept
}

/// Draws faces in greys: paler the higher they are between `heights`, and darker the steeper.
pub fn draw(
    picture: &mut Picture,
    faces: &[(Vec<Corner>, bool)],
    heights: [f32; 2],
    spot: impl Fn(Corner) -> Spot,
) {
    for (corners, is_unwalkable) in faces {
        let rise = ((highest(corners) - heights[0]) / (heights[1] - heights[0]).max(1e-20))
            .clamp(0.0, 1.0);
        let (flatness, spots) = (flatness(corners), corners.iter().map(|&corner| spot(corner)));
        let floor =
            if *is_unwalkable { UNWALKABLE } else { Colour::NOWHERE.towards(Colour::OPEN, rise) };
        let colour = Colour::WALL.towards(floor, flatness * flatness);
        // An upright face has no area from above.
        if flatness < 0.1 {
            picture.line(spots, 0.12, colour)
        } else {
            picture.polygon(spots, colour)
        }
    }
}

const UNWALKABLE: Colour = Colour(0x8C, 0x4A, 0x4A);

fn highest(corners: &[Corner]) -> f32 {
    corners.iter().map(|corner| corner[2]).fold(f32::NEG_INFINITY, f32::max)
}

/// The cosine of a face's slope.
fn flatness(corners: &[Corner]) -> f32 {
    let from_first = corners
        .iter()
        .map(|corner| [0, 1, 2].map(|axis| f64::from(corner[axis] - corners[0][axis])));
    let normal = [(1, 2), (2, 0), (0, 1)].map(|(one, other)| {
        from_first
            .clone()
            .zip(from_first.clone().skip(1))
            .map(|(a, b)| a[one] * b[other] - a[other] * b[one])
            .sum::<f64>()
    });
    (normal[2].abs() / normal[0].hypot(normal[1]).hypot(normal[2]).max(1e-300)) as f32
}
