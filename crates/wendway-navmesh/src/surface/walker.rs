//! Moving an agent along its path over a mesh, for the `wendway` crate's navigator.

use wendway_core::{Point, Space, Weights};

use crate::geometry::plan::{Loose, Plan, distance, mix};
use crate::mesh::AgentView;
use crate::{MeshError, NavMesh, Options, Place, Polygon};

/// How far, on the lattice, rounding may leave a walk short of its target.
const SLACK: f64 = 8.0;

/// One type of agent on a mesh. The places that it is given must be of that mesh.
#[derive(Clone, Copy, Debug)]
pub struct Walker<'a>(AgentView<'a>);

#[allow(missing_docs)]
impl<'a> Walker<'a> {
    #[inline]
    pub fn new(mesh: &'a NavMesh, weights: Option<&'a Weights>) -> Self {
        Self(mesh.seen_by(weights))
    }

    /// An agent that can enter every polygon, even those that are switched off.
    pub fn ghost(mesh: &'a NavMesh) -> Self {
        Self(mesh.unrestricted())
    }

    pub fn locate(self, position: Point, options: Options<'_>) -> Result<Option<Place>, MeshError> {
        self.0.locate(position, &options)
    }

    /// The place at the mean of a polygon's corners.
    pub fn middle(self, Polygon(polygon): Polygon) -> Option<Place> {
        let mesh = self.0.mesh;
        let edges = mesh.records.get(polygon as usize)?.edges.clone();
        let mean = |axis: usize| {
            edges.clone().map(|edge| mesh.edge(edge).at.loose()[axis]).sum::<f64>()
                / edges.len() as f64
        };
        Some(mesh.place(polygon, mesh.round_to_lattice(polygon, [mean(0), mean(1)])))
    }

    /// Whether `place`, whose parts may be any numbers, is in its polygon.
    pub fn has(self, Place { polygon, at, .. }: Place) -> bool {
        let mesh = self.0.mesh;
        let Some(record) = mesh.records.get(polygon as usize) else { return false };
        let corners = record.edges.clone().map(|edge| mesh.edge(edge).at.loose());
        let is_amid = |axis: usize| {
            let gaps = corners.clone().map(|corner| corner[axis] - at.loose()[axis]);
            gaps.clone().any(|gap| gap <= SLACK) && gaps.into_iter().any(|gap| gap >= -SLACK)
        };
        is_amid(0)
            && is_amid(1)
            && distance(mesh.round_to_lattice(polygon, at.loose()).loose(), at.loose()) <= SLACK
    }

    /// Whether the agent can still stand at `place`.
    #[inline]
    pub fn holds(self, place: Place) -> bool {
        self.0.is_passable(place.polygon)
    }

    /// Whether the agent can take a link from one place to the other.
    pub fn can_jump(self, from: Place, to: Place) -> bool {
        let mut ways = self.0.mesh.links.out_of(from.polygon);
        self.holds(to)
            && ways
                .any(|(_, way)| (way.from.1, way.to.1) == (from.at, to.at) && self.0.can_take(way))
    }

    /// Moves the fraction `share` of the straight way to `to`, or returns `None` if that part of
    /// the way is blocked. The way may run along walls, which the lattice's rounding must not turn
    /// into obstacles.
    pub fn advance(self, from: Place, to: Place, share: f64) -> Option<Place> {
        let target = mix(from.at.loose(), to.at.loose(), share);
        let end = self.0.slide(from, target);
        if distance(end.at.loose(), target) > SLACK {
            return None;
        } else if share < 1.0 {
            return Some(end);
        }
        let mut touches = false;
        self.0.touching(end.polygon, end.at, |polygon| touches |= polygon == to.polygon);
        (touches && self.holds(to)).then_some(to)
    }

    /// Goes towards a finite position, and along any wall in the way.
    pub fn slide(self, from: Place, towards: Point) -> Place {
        self.0.slide(from, self.0.mesh.frame.to_lattice(towards).0)
    }

    /// Like [`slide`](Self::slide), by a vector in the world.
    pub fn shift(self, from: Place, by: [f64; 3]) -> Place {
        self.0.slide(from, self.beyond(from, by))
    }

    /// How far, up to `limit`, the agent can go along a level unit vector.
    pub fn free_run(self, from: Place, direction: [f64; 3], limit: f64) -> f64 {
        match self.0.cast(from, self.beyond(from, direction.map(|part| part * limit))) {
            (end, Some(_)) => (end.at - from.at).length() * self.0.mesh.frame.unit,
            (_, None) => limit,
        }
    }

    /// Visits the walls within `reach`: the unit vector towards each, and its distance. Returns the distance
    /// within which no wall was missed.
    pub fn visit_walls(
        self,
        place: Place,
        reach: f64,
        mut visit: impl FnMut([f64; 3], f64),
    ) -> f64 {
        let frame = self.0.mesh.frame;
        let covered = self.0.visit_walls(place, reach / frame.unit, |[x, y], gap| {
            visit(
                if frame.space == Space::YUp { [x, 0.0, y] } else { [x, y, 0.0] },
                gap * frame.unit,
            );
        });
        covered * frame.unit
    }

    /// The point on the lattice that a move in the world leads to.
    fn beyond(self, from: Place, [x, y, z]: [f64; 3]) -> Loose {
        let (frame, start) = (self.0.mesh.frame, from.at.loose());
        [
            start[0] + x / frame.unit,
            start[1] + if frame.space == Space::YUp { z } else { y } / frame.unit,
        ]
    }

    /// Whether the straight way to `to` is clear.
    pub fn sees(self, from: Place, to: Place) -> bool {
        let (mut last, length) = ((from.polygon, 0.0), (to.at - from.at).length());
        let wall = self
            .0
            .walk(from.polygon, from.at, to.at, |polygon, _, leaves| last = (polygon, leaves));
        let mut touches = false;
        self.0.touching(to.polygon, to.at, |polygon| touches |= polygon == last.0);
        touches && self.holds(to) && (wall.is_none() || (1.0 - last.1) * length <= SLACK)
    }

    /// Visits the points between two places where the slope changes.
    pub fn follow_ground(self, from: Place, to: Place, visit: impl FnMut(Point)) {
        self.0.follow_ground(from, to, visit);
    }
}

/// A polygon's number.
pub fn number_of(polygon: Polygon) -> u32 {
    polygon.0
}

/// Undoes [`number_of`].
pub fn polygon_of(number: u32) -> Polygon {
    Polygon(number)
}

/// Where a place is on the lattice.
#[inline]
pub fn lattice_point(place: Place) -> [i32; 2] {
    [place.at.x, place.at.y]
}

/// A place, from its parts.
#[inline]
pub fn place_of(polygon: u32, [x, y]: [i32; 2], position: Point) -> Place {
    Place { polygon, at: Plan { x, y }, position }
}
