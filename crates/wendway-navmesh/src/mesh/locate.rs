//! From positions to places on the mesh, and back.

use wendway_core::Point;

use super::{AgentView, NONE, NavMesh, Polygon};
use crate::error::{checked, require};
use crate::geometry::plan::{Loose, Plan, REACH, distance, mix, nearest_share, side};
use crate::{MeshError, Options};

/// Only a snapping distance of more than this many radii may take a position through a wall, to ground where the
/// agent has room.
const FAR_SNAP: f32 = 4.0;

/// A point of a mesh's surface. Unlike a position, it knows which floor, and which side of a wall,
/// it is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub(crate) polygon: u32,
    pub(crate) at: Plan,
    pub(crate) position: Point,
}

impl Place {
    /// Where it is in the world.
    pub fn position(self) -> Point {
        self.position
    }

    /// The polygon that it is in.
    pub fn polygon(self) -> Polygon {
        Polygon(self.polygon)
    }
}

impl NavMesh {
    /// The place on an open polygon that is nearest to `position`, if one is within `distance`.
    pub fn nearest(&self, position: impl Into<Point>, distance: f32) -> Option<Place> {
        let (at, height) =
            self.frame.to_lattice(checked(position.into()).ok().filter(|_| distance >= 0.0)?);
        let mut best = (f64::from(distance) / self.frame.unit + self.frame.blur(at), NONE, at);
        self.tree.search(
            best.0,
            |bounds| bounds.distance(at),
            |polygon| {
                let (point, gap) = self.closest_3d(polygon, at, height);
                if self.record(polygon).open && (gap, polygon, point) < best {
                    best = (gap, polygon, point);
                }
                best.0
            },
        );
        (best.1 != NONE).then(|| self.place(best.1, self.round_to_lattice(best.1, best.2)))
    }

    /// The place where a query with these options would start or end, given `position`: the nearest
    /// that is passable and within its snapping distances.
    pub fn locate(
        &self,
        position: impl Into<Point>,
        options: Options<'_>,
    ) -> Result<Place, MeshError> {
        let position = position.into();
        let view = self.seen_by(&options)?;
        view.locate(position, &options)?
            .map(|place| view.exit(place))
            .ok_or(MeshError::OffMesh(position))
    }

    /// The default for [`Options::snap_height`].
    #[doc(hidden)]
    pub fn snap_height(&self) -> f32 {
        (2.0 * self.agent_height()).max(4.0)
    }

    /// The height of the open floor that is straight above or below `position`, or of the nearest if
    /// there are several.
    pub fn height_at(&self, position: impl Into<Point>) -> Option<f32> {
        let view = AgentView { restricted: self.closed_count > 0, ..self.unrestricted() };
        view.locate(position.into(), &Options::default().with_snap_height(f32::INFINITY))
            .ok()?
            .map(|place| self.frame.to_lattice(place.position).1)
    }

    /// Refuses a place of another mesh. One that was found in a layer is moved into its polygon.
    pub(crate) fn checked_place(&self, place: Place) -> Result<Place, MeshError> {
        let is_here = (place.polygon as usize) < self.records.len()
            && place.at.is_within(2 * REACH)
            && self.place(place.polygon, place.at) == place;
        let at =
            is_here.then(|| self.pull_inside(place)).filter(|&at| (at - place.at).length() <= 4.0);
        at.map(|at| Place { at, ..place }).ok_or(MeshError::Foreign)
    }

    /// The point of a place's polygon that is nearest to the place.
    #[inline]
    pub(super) fn pull_inside(&self, Place { polygon, at, .. }: Place) -> Plan {
        match self.contains(polygon, at) {
            true => at,
            false => self.round_to_lattice(polygon, self.closest(polygon, at.loose()).0),
        }
    }

    pub(crate) fn place(&self, polygon: u32, at: Plan) -> Place {
        Place { polygon, at, position: self.position(polygon, at.loose()) }
    }

    #[inline]
    pub(crate) fn position(&self, polygon: u32, at: Loose) -> Point {
        self.frame.to_world(at, self.height(polygon, at))
    }

    /// Whether the mesh has this polygon, and `at` is in it or on its edge.
    #[inline]
    pub(crate) fn contains(&self, polygon: u32, at: Plan) -> bool {
        let is_in_range = at.is_within(2 * REACH);
        let is_inside = |(from, to): (Plan, Plan)| (to - from).cross(at - from) >= 0;
        is_in_range
            && self
                .records
                .get(polygon as usize)
                .is_some_and(|record| record.edges.clone().all(|edge| is_inside(self.ends(edge))))
    }

    /// The point of a polygon that is nearest to `at`, seen from above. If `at` is outside the
    /// polygon, the edge that the point lies on is returned too.
    pub(crate) fn closest(&self, polygon: u32, at: Loose) -> (Loose, Option<u32>) {
        let mut nearest = (f64::INFINITY, at, None);
        for edge in self.record(polygon).edges.clone() {
            let (from, to) = self.ends(edge);
            if side(from.loose(), to.loose(), at) < 0.0 {
                let point =
                    mix(from.loose(), to.loose(), nearest_share(from.loose(), to.loose(), at));
                if distance(point, at) < nearest.0 {
                    nearest = (distance(point, at), point, Some(edge));
                }
            }
        }
        (nearest.1, nearest.2)
    }

    /// Rounds `at`, a point of `polygon`, to a nearby point of the lattice that is still in the
    /// polygon.
    pub(crate) fn round_to_lattice(&self, polygon: u32, at: Loose) -> Plan {
        const AROUND: [(i32, i32); 9] =
            [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let centre = Plan::nearest(at);
        let mut around = AROUND.iter().map(|&(x, y)| centre - Plan { x, y });
        around.find(|&point| self.contains(polygon, point)).unwrap_or_else(|| {
            // Only a polygon thinner than the lattice can have none of those.
            let corners = self.record(polygon).edges.clone().map(|edge| self.edge(edge).at);
            corners
                .min_by(|a, b| distance(a.loose(), at).total_cmp(&distance(b.loose(), at)))
                .unwrap_or_default()
        })
    }
}

impl AgentView<'_> {
    /// The nearest passable place within the options' snapping distances.
    pub fn locate(
        self,
        position: Point,
        options: &Options<'_>,
    ) -> Result<Option<Place>, MeshError> {
        let Some(layer) = self.layer else { return self.locate_anywhere(position, options) };
        // The floor is chosen first, so that a position in an obstacle or a margin stays on its side of the walls.
        let Some(floor) = self.base.unrestricted().locate_anywhere(position, options)? else {
            return Ok(None);
        };
        let (frame, at) = (self.base.frame, self.base.frame.to_lattice(position).0);
        let most = f64::from(options.snap) / frame.unit + frame.blur(at);
        let site = layer.find(self, floor.polygon, floor.at).or_else(|| {
            let site = layer.way_out(self, (floor.polygon, floor.at), most).site;
            site.filter(|site| distance(site.1.loose(), at) <= most)
        });
        match site {
            None if options.snap > FAR_SNAP * layer.body.radius => {
                self.locate_anywhere(position, options)
            }
            _ => Ok(site.map(|(polygon, at)| self.mesh.place(polygon, at))),
        }
    }

    /// The nearest place for an agent that can no longer stand at `position`. If the base still has ground there,
    /// that is on the same side of the base's walls, or nowhere.
    pub fn escape(self, position: Point) -> Option<Place> {
        let options = Options::default();
        let floor = |_| self.base.unrestricted().locate_anywhere(position, &options).ok().flatten();
        if let Some((layer, floor)) = self.layer.zip(self.layer.and_then(floor)) {
            let out = layer.way_out(self, (floor.polygon, floor.at), f64::INFINITY);
            if out.site.is_some() || out.is_complete {
                return out.site.map(|(polygon, at)| self.mesh.place(polygon, at));
            }
        }
        self.locate(position, &options.with_snap(f32::INFINITY).with_snap_height(f32::INFINITY))
            .ok()
            .flatten()
    }

    /// Like [`locate`](Self::locate), even if that place is behind a wall.
    fn locate_anywhere(
        self,
        position: Point,
        options: &Options<'_>,
    ) -> Result<Option<Place>, MeshError> {
        let snap_height = options.snap_height.unwrap_or(self.base.snap_height());
        require(
            options.snap >= 0.0 && snap_height >= 0.0,
            "the snapping distances must not be negative or NaN",
        )?;
        let (base, mesh, unit) = (self.base, self.mesh, self.mesh.frame.unit);
        let (at, height) = mesh.frame.to_lattice(checked(position)?);
        let blur = mesh.frame.blur(at);
        // A position in a tile that is not there must wait for it, and not snap to the edge of the next.
        let snap = if base.is_in_absent_tile(position) { 0.0 } else { options.snap };
        let (most, most_rise) =
            (f64::from(snap) / unit + blur, f64::from(snap_height) / unit + blur);
        let (mut best, mut nearest_shut) = ((f64::INFINITY, true, 0, at), f64::INFINITY);
        // A place that is behind a wall counts as this much further away.
        let detour = most.min(f64::from(4.0 * mesh.agent_radius()) / unit);
        // Considers the nearest point of a polygon, if that is within `reach`. Returns how far away a better one may be.
        let mut consider = |polygon, reach: f64| {
            let limit = reach.min(best.0 + 1.0);
            let (polygon, point) =
                match self.layer.map(|layer| layer.nearest_in(self, polygon, at, limit)) {
                    None => (polygon, mesh.closest(polygon, at).0),
                    Some(Some((_, (piece, point)))) => (piece, point.loose()),
                    Some(None) => return most.min(best.0 + 1.0),
                };
            let gap = distance(point, at);
            if gap <= limit {
                let floor = mesh.height(polygon, point);
                let rise = f64::from(floor - height).abs() / unit;
                // As on a grid, a position on a border belongs to the side with the higher coordinates.
                let is_lower = mesh.closest(polygon, [at[0] + 1.0, at[1] + 0.7]).1.is_some();
                let mut candidate = (distance([gap, rise], [0.0; 2]), is_lower, polygon, point);
                if !self.is_passable(polygon) {
                    nearest_shut = nearest_shut.min(candidate.0);
                } else if rise <= most_rise && candidate < best {
                    if gap > blur && base.has_wall_between([at, point], floor) {
                        candidate.0 += detour;
                    }
                    best = if candidate < best { candidate } else { best };
                }
            }
            most.min(best.0 + 1.0)
        };
        // Most positions are on the mesh. Looking there first spares the costly test of each neighbour for a wall.
        let mut limit = most;
        base.tree.visit_near(at, blur, |polygon| limit = consider(polygon, blur));
        if limit > blur {
            base.tree.search(
                limit,
                |bounds| bounds.distance(at),
                |polygon| consider(polygon, most),
            );
        }
        // A position on a shut door does not fall through to the floor below.
        Ok((best.0.is_finite() && best.0 <= nearest_shut + most)
            .then(|| mesh.place(best.2, mesh.round_to_lattice(best.2, best.3))))
    }
}
