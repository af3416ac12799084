//! Reading a search's result.

use alloc::vec::Vec;

use wendway_core::internal::Meter;
use wendway_core::{Point, SearchError, Status};

use super::legs::Leg;
use super::query::Bend;
use super::{MeshSearch, prices};
use crate::geometry::frame::split;
use crate::geometry::plan::distance;
use crate::mesh::AgentView;
use crate::{Algorithm, LinkId, MeshError, NavMesh, Place};

/// A path on a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshPath {
    points: Vec<Point>,
    links: Vec<(usize, LinkId)>,
    end: Place,
    length: f64,
    level_length: f64,
    cost: f64,
}

impl MeshPath {
    /// The ends of the path and of its links, and its bends.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// The points, to keep, as a [`Follower`](wendway_core::Follower) does.
    pub fn into_points(self) -> Vec<Point> {
        self.points
    }

    /// Each link that the path takes, with the number of the point that it starts at.
    pub fn links(&self) -> &[(usize, LinkId)] {
        &self.links
    }

    /// Where the path ends.
    pub fn end(&self) -> Place {
        self.end
    }

    /// The distance from point to point. Links add nothing.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The length seen from above, which is what searches minimise.
    pub fn level_length(&self) -> f64 {
        self.level_length
    }

    /// The level length in each polygon times its weight, and the costs of the links.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

/// How far [`MeshSearch::visit_bends`] has got along a path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    /// The number of the next bend to look at.
    next: usize,
    last_visited: usize,
    /// The cost of the path as far as the bend before `next`.
    cost: f64,
}

impl Bookmark {
    /// Adds up the costs of a path's legs while there is credit, and returns the sum once all are in.
    pub(super) fn add_costs(
        &mut self,
        view: AgentView<'_>,
        bends: &[Bend],
        meter: &mut Meter,
    ) -> Option<f64> {
        for &[from, to] in bends[self.next..].array_windows() {
            meter.has_credit().then_some(())?;
            let (cost, polygons) = leg_cost(view, from, to);
            meter.spend(polygons as u64 * prices::COSTED_POLYGON);
            (self.cost, self.next) = (self.cost + cost, self.next + 1);
        }
        Some(self.cost)
    }
}

/// There is a path to read once the status is [`Found`](Status::Found). With
/// [`Options::partial`](crate::Options::partial) there is one at any status, unless the start is off
/// the mesh. Otherwise these calls give [`NoPath`](SearchError::NoPath).
impl MeshSearch {
    /// The path, newly allocated.
    pub fn path(&self, mesh: &NavMesh) -> Result<MeshPath, MeshError> {
        let (mut points, mut links) = (Vec::<Point>::new(), Vec::new());
        let (mut length, mut level_length) = (0.0, 0.0);
        self.each_point(mesh, |point, link| {
            match (points.last(), link) {
                (_, Some(link)) => links.push((points.len() - 1, link)),
                (Some(&last), None) => {
                    length += last.distance(point);
                    level_length +=
                        distance(split(mesh.space(), last).0, split(mesh.space(), point).0);
                }
                (None, None) => {}
            }
            points.push(point);
        })?;
        let (view, (polygon, at)) =
            (self.check_path(mesh)?, self.run.bends[self.run.bends.len() - 1].site);
        Ok(MeshPath {
            points,
            links,
            end: view.exit(view.mesh.place(polygon, at)),
            length,
            level_length,
            cost: self.cost(mesh)?,
        })
    }

    /// Writes the path's [points](MeshPath::points) at the front of `buffer`, and returns that part.
    pub fn write_points<'b>(
        &self,
        mesh: &NavMesh,
        buffer: &'b mut [Point],
    ) -> Result<&'b mut [Point], MeshError> {
        let mut needed = 0;
        self.each_point(mesh, |point, _| {
            buffer.get_mut(needed).into_iter().for_each(|place| *place = point);
            needed += 1;
        })?;
        Ok(buffer.get_mut(..needed).ok_or(SearchError::BufferTooSmall { needed })?)
    }

    /// Visits the path's [points](MeshPath::points), each with the link that leads to it, if one does.
    pub fn each_point(
        &self,
        mesh: &NavMesh,
        mut visit: impl FnMut(Point, Option<LinkId>),
    ) -> Result<(), MeshError> {
        let (view, mut last) = (self.check_path(mesh)?, None);
        let mut bookmark = Bookmark::default();
        while bookmark.next < self.run.bends.len() {
            self.visit_next(view.mesh, &mut bookmark, |place, link| {
                if let Some(last) =
                    last.replace(place).filter(|_| link.is_none() && self.follows_ground)
                {
                    view.follow_ground(last, place, |point| visit(point, None));
                }
                visit(place.position(), link);
            });
        }
        Ok(())
    }

    /// Visits the path's ends and bends, each with the link that leads to it, and returns the path's
    /// [cost](MeshPath::cost) once the end is reached.
    ///
    /// A call stops when it has crossed `polygons` polygons. The next call with the same `bookmark` goes
    /// on from there.
    #[doc(hidden)]
    pub fn visit_bends(
        &self,
        mesh: &NavMesh,
        bookmark: &mut Bookmark,
        polygons: usize,
        mut visit: impl FnMut(Place, Option<LinkId>),
    ) -> Result<Option<f64>, MeshError> {
        let (view, mut crossed) = (self.check_path(mesh)?, 0);
        while bookmark.next < self.run.bends.len() {
            if crossed >= polygons {
                return Ok(None);
            }
            let number = bookmark.next;
            if number > 0 {
                let (cost, count) =
                    self.leg_cost(view, self.run.bends[number - 1], self.run.bends[number]);
                (bookmark.cost, crossed) = (bookmark.cost + cost, crossed + count);
            }
            self.visit_next(view.mesh, bookmark, |place, link| visit(view.exit(place), link));
        }
        Ok(Some(bookmark.cost))
    }

    /// Moves `bookmark` past one bend, and visits that bend unless the path goes straight through it.
    fn visit_next(
        &self,
        mesh: &NavMesh,
        bookmark: &mut Bookmark,
        mut visit: impl FnMut(Place, Option<LinkId>),
    ) {
        let (number, last) = (bookmark.next, self.run.bends[bookmark.last_visited].site.1);
        let Bend { site: (polygon, at), link, .. } = self.run.bends[number];
        let next = self.run.bends.get(number + 1).filter(|next| next.link.is_none());
        let is_straight = at == last || next.is_some_and(|next| at.is_between(last, next.site.1));
        if number == 0 || link.is_some() || !is_straight {
            visit(mesh.place(polygon, at), link.map(|(link, _)| link));
            bookmark.last_visited = number;
        }
        bookmark.next += 1;
    }

    /// The path's [cost](MeshPath::cost).
    pub fn cost(&self, mesh: &NavMesh) -> Result<f64, MeshError> {
        let (view, legs) = (self.check_path(mesh)?, self.run.bends.array_windows());
        Ok(legs.fold(0.0, |sum, &[from, to]| sum + self.leg_cost(view, from, to).0))
    }

    /// Like [`leg_cost`], which need not be walked where all ground weighs the same.
    #[inline]
    fn leg_cost(&self, view: AgentView<'_>, from: Bend, to: Bend) -> (f64, usize) {
        if to.link.is_some()
            || !matches!(self.run.algorithm, Algorithm::Shortest | Algorithm::Indexed)
        {
            return leg_cost(view, from, to);
        }
        let length = (to.site.1 - from.site.1).length();
        (f64::from(view.weight(from.site.0)) * length * view.mesh.frame.unit, 1)
    }

    /// Checks that there is a path to read, and that it is of this mesh as it now is.
    fn check_path<'a>(&'a self, mesh: &'a NavMesh) -> Result<AgentView<'a>, MeshError> {
        self.run.phase.ok_or(SearchError::NotStarted)?;
        let view = self.profile.view(mesh)?;
        let is_wanted = match self.status() {
            Some(Status::Pending) => self.run.must_show_path(),
            status => self.run.is_partial || status == Some(Status::Found),
        };
        if is_wanted && !self.run.bends.is_empty() {
            Ok(view)
        } else {
            Err(SearchError::NoPath.into())
        }
    }
}

/// The cost of the way between two successive bends, and the number of polygons that it crosses.
fn leg_cost(view: AgentView<'_>, from: Bend, to: Bend) -> (f64, usize) {
    if let Some((_, cost)) = to.link {
        return (cost.into(), 1);
    }
    let leg = Leg::walk(view, from.site, to.site);
    (leg.cost, leg.polygons)
}
