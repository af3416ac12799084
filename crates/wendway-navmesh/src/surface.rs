//! Moving along the surface in a straight line, and sliding along walls.

mod drawing;
mod patches;
mod slopes;
mod surroundings;
pub(crate) mod walker;

use wendway_core::Point;

pub use self::drawing::Piece;
pub use self::patches::Patches;
use crate::error::checked;
use crate::geometry::frame::join;
use crate::geometry::plan::{Loose, Plan, REACH, distance, mix};
use crate::mesh::AgentView;
use crate::{MeshError, NavMesh, Options, Place};

/// Where a straight line along the surface got to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// The place over its target, or where a wall stopped it.
    pub end: Place,
    /// If a wall stopped it: the level direction, of length 1, that points away from the wall.
    pub normal: Option<Point>,
}

impl NavMesh {
    /// Follows the surface from a place towards a position, whose height does not count, until it gets
    /// there or meets a wall. Obstacles, and polygons that the agent of `options` cannot enter, are walls.
    /// It is an error if the agent has no room at the start.
    pub fn raycast(
        &self,
        from: Place,
        towards: impl Into<Point>,
        options: Options<'_>,
    ) -> Result<Ray, MeshError> {
        let (view, target) =
            (self.seen_by(&options)?, self.frame.to_lattice(checked(towards.into())?).0);
        let (end, wall) = view.cast(view.start_at(from)?, target);
        let normal = wall.map(|wall| {
            let along = view.mesh.ends(wall).1 - view.mesh.ends(wall).0;
            join(
                self.frame.space,
                [f64::from(-along.y), along.x.into()].map(|part| part / along.length()),
                0.0,
            )
        });
        Ok(Ray { end: view.exit(end), normal })
    }

    /// Moves from a place towards a position, and slides along any wall in the way for as long as that
    /// brings it nearer. It never crosses a wall, however thin.
    pub fn move_along(
        &self,
        from: Place,
        towards: impl Into<Point>,
        options: Options<'_>,
    ) -> Result<Place, MeshError> {
        let (view, target) =
            (self.seen_by(&options)?, self.frame.to_lattice(checked(towards.into())?).0);
        Ok(view.exit(view.slide(view.start_at(from)?, target)))
    }
}

impl AgentView<'_> {
    /// A place that the game has given, from which to set off. The agent may leave a polygon that it cannot enter.
    pub fn start_at(self, place: Place) -> Result<Place, MeshError> {
        let inside = self.base.checked_place(place)?;
        let entered =
            self.enter(inside).or_else(|| Self { restricted: false, ..self }.enter(inside));
        entered.ok_or(MeshError::OffMesh(place.position))
    }

    /// Whether a point of one polygon is also a point of another, on the same floor.
    pub fn touches(self, (polygon, at): (u32, Plan), other: u32) -> bool {
        let mut touches = false;
        self.touching(polygon, at, |polygon| touches |= polygon == other);
        touches
    }

    /// The end of the straight way to `target`, and the wall that stops it, if any.
    fn cast(self, from: Place, target: Loose) -> (Place, Option<u32>) {
        let (mesh, start) = (self.mesh, from.at.loose());
        // A target far off the mesh is drawn in along the line, to where it is still off it.
        let room = |axis: usize| {
            (2.0 * f64::from(REACH) - start[axis] * (target[axis] - start[axis]).signum())
                / (target[axis] - start[axis]).abs()
        };
        let to = Plan::nearest(mix(start, target, room(0).min(room(1)).min(1.0)));
        let (mut polygon, mut share) = (from.polygon, 0.0);
        let wall = self.walk(from.polygon, from.at, to, |inside, _, leaves| {
            (polygon, share) = (inside, leaves)
        });
        (mesh.place(polygon, mesh.round_to_lattice(polygon, mix(start, to.loose(), share))), wall)
    }

    /// The work of [`NavMesh::move_along`].
    pub fn slide(self, from: Place, target: Loose) -> Place {
        let (mesh, (end, wall)) = (self.mesh, self.cast(from, target));
        if wall.is_none() {
            return end;
        }
        let nearest = |polygon| (mesh.closest(polygon, target), polygon);
        let keep_nearer = |best: &mut ((Loose, Option<u32>), u32), polygon| {
            let other = nearest(polygon);
            if distance(other.0.0, target) < distance(best.0.0, target) {
                *best = other;
            }
        };
        let mut best = nearest(end.polygon);
        self.touching(end.polygon, end.at, |other| keep_nearer(&mut best, other));
        while let ((point, Some(edge)), polygon) = best {
            let mut consider = |other| keep_nearer(&mut best, other);
            self.across(edge).into_iter().for_each(|twin| consider(mesh.edge(twin).polygon));
            for end in [edge, mesh.edge(edge).next]
                .into_iter()
                .filter(|&end| distance(mesh.edge(end).at.loose(), point) < 0.5)
            {
                self.fan(end).for_each(|other| consider(mesh.edge(other).polygon));
            }
            if best.1 == polygon {
                break;
            }
        }
        mesh.place(best.1, mesh.round_to_lattice(best.1, best.0.0))
    }

    /// Follows the line from a point of `polygon` to `to`. It visits each polygon on the way, with the
    /// shares of the line at which that is entered and left, and returns the wall that stops it, if any.
    pub fn walk(
        self,
        mut polygon: u32,
        from: Plan,
        to: Plan,
        mut visit: impl FnMut(u32, f64, f64),
    ) -> Option<u32> {
        let (mesh, line, mut entered) = (self.mesh, to - from, 0.0);
        loop {
            let leaves_by = |&edge: &u32| {
                let (a, b) = mesh.ends(edge);
                (b - a).cross(to - a) < 0 && line.cross(a - from) <= 0 && line.cross(b - from) >= 0
            };
            let Some(edge) = mesh.record(polygon).edges.clone().find(leaves_by) else {
                visit(polygon, entered, 1.0);
                return None;
            };
            let (a, b) = mesh.ends(edge);
            let leaves = (b - a).cross(from - a) as f64 / -(b - a).cross(line) as f64;
            visit(polygon, entered, leaves);
            entered = leaves;
            let vertex = [(edge, a), (mesh.edge(edge).next, b)]
                .into_iter()
                .find(|&(_, at)| line.cross(at - from) == 0);
            let goes_on = |&edge: &u32| {
                let [first, last] = mesh.wedge(edge);
                first.cross(line) >= 0 && line.cross(last) >= 0
            };
            match vertex.map_or_else(|| self.across(edge), |(edge, _)| self.fan(edge).find(goes_on))
            {
                Some(next) => polygon = mesh.edge(next).polygon,
                None => {
                    return Some(
                        vertex.and_then(|(edge, _)| self.wall_met(edge, line)).unwrap_or(edge),
                    );
                }
            }
        }
    }

    /// Of the two walls at the start of `edge`, the one that a line meets more squarely.
    fn wall_met(self, edge: u32, line: Plan) -> Option<u32> {
        let squareness = |&wall: &u32| {
            let along = self.mesh.ends(wall).1 - self.mesh.ends(wall).0;
            line.cross(along) as f64 / along.length()
        };
        let walls = [self.fan(edge).next()?, self.mesh.before(self.fan(edge).last()?)];
        walls.into_iter().max_by(|a, b| squareness(a).total_cmp(&squareness(b)))
    }
}
