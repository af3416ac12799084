//! Moving an agent along its path over a mesh, for the `wendway` crate's navigator.

use wendway_core::{Point, Space, Weights};

use crate::geometry::frame::join;
use crate::geometry::plan::{Loose, Plan, distance, mix};
use crate::mesh::AgentView;
use crate::{LinkId, MeshError, NavMesh, Options, Place, Polygon};

/// How far, on the lattice, rounding may leave a walk short of its target.
const SLACK: f64 = 8.0;

/// One type of agent on a mesh. The places that it is given must be of that mesh.
#[derive(Clone, Copy, Debug)]
pub struct Walker<'a>(AgentView<'a>);

#[allow(missing_docs)]
impl<'a> Walker<'a> {
    #[inline]
    pub fn new(mesh: &'a NavMesh, options: &Options<'a>) -> Result<Self, MeshError> {
        mesh.seen_by(options).map(Self)
    }

    /// An agent that can be nowhere, which stands in for one whose layer there is no memory for.
    pub fn stranded(mesh: &'a NavMesh) -> Self {
        static NOWHERE: Weights = Weights::NOWHERE;
        Self(AgentView { weights: Some(&NOWHERE), restricted: true, ..mesh.unrestricted() })
    }

    /// An agent of no size that can enter every polygon, even those that are switched off, and any obstacle.
    pub fn ghost(mesh: &'a NavMesh) -> Self {
        Self(mesh.unrestricted())
    }

    pub fn locate(self, position: Point, options: Options<'_>) -> Result<Option<Place>, MeshError> {
        Ok(self.0.locate(position, &options)?.map(|place| self.0.exit(place)))
    }

    /// Where to put an agent that can no longer stand at `position`.
    pub fn escape(self, position: Point) -> Option<Place> {
        self.0.escape(position).map(|place| self.0.exit(place))
    }

    /// The place at the mean of a polygon's corners.
    pub fn middle(self, Polygon(polygon): Polygon) -> Option<Place> {
        let mesh = self.0.base;
        let edges = mesh.records.get(polygon as usize)?.edges.clone();
        let mean = |axis: usize| {
            edges.clone().map(|edge| mesh.edge(edge).at.loose()[axis]).sum::<f64>()
                / edges.len() as f64
        };
        Some(mesh.place(polygon, mesh.round_to_lattice(polygon, [mean(0), mean(1)])))
    }

    /// Whether `place`, whose parts may be any numbers, is in its polygon.
    pub fn has(self, Place { polygon, at, .. }: Place) -> bool {
        let mesh = self.0.base;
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
        self.0.enter(place).is_some()
    }

    /// Whether the agent's ground is cut out of the mesh's own, for its size or by shapes.
    pub fn has_layer(self) -> bool {
        self.0.layer.is_some()
    }

    /// Whether a path leads from one place to another, if the mesh's islands settle that.
    pub fn connects(self, ends: [Place; 2]) -> Option<bool> {
        let [from, to] = ends.map(|end| self.0.base.record(end.polygon).region);
        let is_whole = !self.has_layer() && !self.0.restricted;
        if self.0.base.may_join([from, to]) {
            (from == to && is_whole).then_some(true)
        } else {
            Some(false)
        }
    }

    /// The cheapest link that the agent can take from one place to the other. They may be its ends as positions round them.
    pub fn link_between(self, from: Place, to: Place) -> Option<LinkId> {
        let (mesh, from, to) = (self.0.mesh, self.0.enter(from)?, self.0.enter(to)?);
        let is_at =
            |end: Plan, place: Place| (end - place.at).length() <= mesh.frame.blur(end.loose());
        let exact = mesh.links.starting_at(from.polygon, from.at);
        let near = mesh
            .links
            .out_of(from.polygon)
            .map(|(_, way)| way)
            .filter(|way| is_at(way.from.1, from));
        let mut ways = exact.chain(near);
        ways.find(|way| is_at(way.to.1, to) && self.0.can_take(from.polygon, way))
            .map(|way| way.link)
    }

    /// Moves the fraction `share` of the straight way to `to`, or returns `None` if that part of
    /// the way is blocked. The way may run along walls, which the lattice's rounding must not turn
    /// into obstacles.
    pub fn advance(self, from: Place, to: Place, share: f64) -> Option<Place> {
        let from = self.0.enter(from)?;
        let goal = if share < 1.0 { to } else { self.0.enter(to)? };
        let target = mix(from.at.loose(), goal.at.loose(), share);
        let end = self.0.slide(from, target);
        if distance(end.at.loose(), target) > SLACK {
            return None;
        } else if share < 1.0 {
            return Some(self.0.exit(end));
        }
        self.0.touches((end.polygon, end.at), goal.polygon).then_some(to)
    }

    /// Goes towards a finite position, and along any wall in the way.
    pub fn slide(self, from: Place, towards: Point) -> Place {
        self.slide_to(from, self.0.mesh.frame.to_lattice(towards).0)
    }

    /// Like [`slide`](Self::slide), by a vector in the world.
    pub fn shift(self, from: Place, by: [f64; 3]) -> Place {
        self.slide_to(from, self.beyond(from, by))
    }

    fn slide_to(self, from: Place, target: Loose) -> Place {
        self.start(from).map_or(from, |from| self.0.exit(self.0.slide(from, target)))
    }

    /// The place from which a move starts. There is none in an obstacle.
    #[inline]
    fn start(self, place: Place) -> Option<Place> {
        self.0.enter(place).or(self.0.layer.is_none().then_some(place))
    }

    /// How far, up to `limit`, the agent can go along a level unit vector.
    pub fn free_run(self, from: Place, direction: [f64; 3], limit: f64) -> f64 {
        let Some(from) = self.start(from) else { return 0.0 };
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
        let (frame, Some(place)) = (self.0.mesh.frame, self.start(place)) else { return 0.0 };
        let covered = self.0.visit_walls(place, reach / frame.unit, |[x, y], gap| {
            visit(
                if frame.space == Space::YUp { [x, 0.0, y] } else { [x, y, 0.0] },
                gap * frame.unit,
            );
        });
        covered * frame.unit
    }

    /// The nearest position of a wall within `reach`, and the level unit normal of that wall, which points away from it.
    pub fn nearest_wall(self, place: Place, reach: f64) -> Option<[Point; 2]> {
        let frame = self.0.mesh.frame;
        let (wall, normal) = self.0.nearest_wall(self.start(place)?, reach / frame.unit)?;
        Some([wall.position, join(frame.space, normal, 0.0)])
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
        let (Some(from), Some(to)) = (self.start(from), self.0.enter(to)) else { return false };
        let (mut last, length) = ((from.polygon, 0.0), (to.at - from.at).length());
        let wall = self
            .0
            .walk(from.polygon, from.at, to.at, |polygon, _, leaves| last = (polygon, leaves));
        self.0.touches((to.polygon, to.at), last.0)
            && (wall.is_none() || (1.0 - last.1) * length <= SLACK)
    }

    /// Visits the points between two places where the slope changes.
    pub fn follow_ground(self, from: Place, to: Place, visit: impl FnMut(Point)) {
        if let Some(from) = self.start(from) {
            self.0.follow_ground(from, to, visit);
        }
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
