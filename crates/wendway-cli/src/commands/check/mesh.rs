//! What makes a path on a navmesh right.

use wendway::{Path, PathOptions, Point, Space};
use wendway_navmesh::NavMesh;

use crate::search::footing;

pub(super) const TOLERANCE: [f64; 2] = [0.002, 1e-4];

/// The length seen from above. Links add none.
pub(super) fn level_length(mesh: &NavMesh, path: &Path) -> f64 {
    legs(path).filter(|leg| !leg.1).map(|([from, to], _)| level_distance(mesh, from, to)).sum()
}

/// A character that moves along the path, and cannot cross walls, must keep up with it at every step.
pub(super) fn is_legal(
    mesh: &NavMesh,
    options: &PathOptions,
    ends: [Point; 2],
    path: &Path,
) -> bool {
    const STEPS_PER_LEG: u8 = 16;
    let options = footing(options);
    let [Ok(mut place), Ok(goal)] = ends.map(|end| mesh.locate(end, options)) else {
        return false;
    };
    let is_at = |a: Point, b: Point| {
        level_distance(mesh, a, b) <= 1e-3 + 1e-6 * a.distance(Point::default())
    };
    let keeps_up = is_at(place.position(), path.points[0])
        && legs(path).all(|([from, to], is_link)| {
            if is_link {
                return mesh.locate(to, options).map(|landing| place = landing).is_ok();
            }
            (1..=STEPS_PER_LEG).all(|step| {
                let along = |from: f32, to: f32| {
                    to + (from - to) * f32::from(STEPS_PER_LEG - step) / f32::from(STEPS_PER_LEG)
                };
                let target =
                    Point::new(along(from.x, to.x), along(from.y, to.y), along(from.z, to.z));
                mesh.move_along(place, target, options).map(|moved| place = moved).is_ok()
                    && is_at(place.position(), target)
            })
        });
    keeps_up && path.points.last() == Some(&goal.position())
}

/// Each leg's ends, and whether it is a link.
fn legs(path: &Path) -> impl Iterator<Item = ([Point; 2], bool)> {
    path.points.array_windows().zip(1..).map(|(&leg, end)| (leg, path.links.contains(&end)))
}

fn level_distance(mesh: &NavMesh, a: Point, b: Point) -> f64 {
    a.distance(if mesh.space() == Space::YUp {
        Point { y: a.y, ..b }
    } else {
        Point { z: a.z, ..b }
    })
}
