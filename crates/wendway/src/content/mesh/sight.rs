//! Line of sight along a mesh's surface.

use core::iter::successors;

use wendway_navmesh::internal::Walker;
use wendway_navmesh::{NavMesh, Options, Place};

use super::{place_at, usual_snap};
use crate::vector::Vector;
use crate::{Point, Result};

/// A limit on the steps of the search for a floor. Each step rules out about half of the floors
/// that are stacked there.
const MOST_FLOORS: usize = 32;

/// Where the line from one position to another meets a wall, or leaves the floor that `to` is over.
pub(super) fn first_blocker(
    mesh: &NavMesh,
    rise: Vector,
    from: Point,
    to: Point,
) -> Result<Option<Place>> {
    let start = match viewpoint(mesh, rise, from)? {
        Ok(start) => start,
        Err(shut) => return Ok(Some(shut)),
    };
    let ray = mesh.raycast(start, to, Options::default())?;
    // The ray keeps to its own floor, and may have ended under or over the one that is meant.
    let is_on_another_floor =
        || floor_of(mesh, rise, to).is_some_and(|meant| !Walker::ghost(mesh).sees(ray.end, meant));
    Ok((ray.normal.is_some() || is_on_another_floor()).then_some(ray.end))
}

/// The place that a line of sight from a position starts at. The inner error is a place that is shut, and sees nothing.
pub(super) fn viewpoint(
    mesh: &NavMesh,
    rise: Vector,
    position: Point,
) -> Result<Result<Place, Place>> {
    let nearest = place_at(mesh, position)?;
    let start = floor_of(mesh, rise, position).unwrap_or(nearest);
    if Walker::new(mesh, &Options::default())?.holds(start) {
        return Ok(Ok(start));
    }
    // On the very border of a shut polygon the ray starts on the open side, and so it does on an obstacle's rim.
    let snap = if mesh.is_open(start.polygon()) { 1.1 * mesh.agent_radius() } else { 0.0 };
    Ok(mesh.locate(start.position(), Options::default().with_snap(snap)).map_err(|_| start))
}

/// The floor under a position, which may be at eye level, and a little to one side of it.
fn floor_of(mesh: &NavMesh, rise: Vector, position: Point) -> Option<Place> {
    let floor = floor_within(mesh, rise, position, usual_snap(mesh))?;
    // On a slope, the nearest place is uphill of the place directly beneath the position.
    let is_same_floor = |beneath: &Place| Walker::ghost(mesh).sees(floor, *beneath);
    let at_its_height =
        rise * Vector::between(position, floor.position()).dot(rise) + position.into();
    let options = Options::default().with_snap(0.0).with_snap_height(f32::INFINITY);
    let beneath = Walker::ghost(mesh).locate(at_its_height.point(), options).ok().flatten();
    Some(beneath.filter(is_same_floor).unwrap_or(floor))
}

/// The floor under `position`, within `snap` sideways. Feet may be a little under their floor, so a
/// floor above is taken if it is four times as near.
fn floor_within(mesh: &NavMesh, rise: Vector, position: Point, snap: f32) -> Option<Place> {
    let near = |depth: f64, height: f64| {
        let options = Options::default().with_snap(snap).with_snap_height(height as f32);
        let middle = (rise * -depth + position.into()).point();
        Walker::ghost(mesh).locate(middle, options).ok().flatten()
    };
    let depth_of = |place: &Place| Vector::between(place.position(), position).dot(rise);
    let nearest = near(0.0, f64::INFINITY)?;
    let reach = -2.0 * depth_of(&nearest);
    if reach <= 0.0 {
        return Some(nearest);
    }
    // Each floor that is found may have another between it and the position.
    let higher = |place: &Place| near(0.5 * depth_of(place), 0.49 * depth_of(place).max(0.0));
    successors(near(reach, reach), higher).take(MOST_FLOORS).last().or(Some(nearest))
}
