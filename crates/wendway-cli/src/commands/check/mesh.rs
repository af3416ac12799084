//! Checking queries on a navmesh.

use std::time::Instant;

use anyhow::Result;
use wendway_formats::Query;
use wendway_navmesh::{MeshPath, MeshSearch, NavMesh, Options, Point, Space};

use super::Outcome;

pub(super) const TOLERANCE: [f64; 2] = [0.002, 1e-4];

pub(super) fn runner(
    mesh: &NavMesh,
    options: Options<'_>,
) -> Result<impl FnMut(&Query<Point>) -> Result<Outcome>> {
    let (mut search, mut points) = (MeshSearch::new(mesh)?, Vec::new());
    Ok(move |query: &Query<Point>| {
        let began = Instant::now();
        let is_found = search.run(mesh, query.from, query.to, options)?.is_found();
        if is_found {
            points.clear();
            search.each_point(mesh, |point, _| points.push(point))?;
        }
        let (time, path) = (began.elapsed(), is_found.then(|| search.path(mesh)).transpose()?);
        let found = path.map(|path| (path.level_length(), is_legal(mesh, options, query, &path)));
        Ok(Outcome { time, algorithm: search.algorithm().unwrap_or_default().to_string(), found })
    })
}

/// A character that moves along the path, and cannot cross walls, must keep up with it at every step.
fn is_legal(mesh: &NavMesh, options: Options<'_>, query: &Query<Point>, path: &MeshPath) -> bool {
    const STEPS_PER_LEG: u8 = 16;
    let [Ok(mut place), Ok(goal)] = [query.from, query.to].map(|end| mesh.locate(end, options))
    else {
        return false;
    };
    let level = |point: Point| {
        if mesh.space() == Space::YUp {
            Point { y: 0.0, ..point }
        } else {
            Point { z: 0.0, ..point }
        }
    };
    let is_at = |a: Point, b: Point| {
        level(a).distance(level(b)) <= 1e-3 + 1e-6 * a.distance(Point::default())
    };
    let keeps_up = is_at(place.position(), path.points()[0])
        && path.points().array_windows().enumerate().all(|(leg, &[from, to])| {
            if path.links().iter().any(|link| link.0 == leg) {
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
    keeps_up && path.end() == goal
}
