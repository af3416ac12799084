//! Reading a search's result.

use alloc::vec::Vec;

use wendway_core::{Point, SearchError, Status};

use super::MeshSearch;
use super::query::Bend;
use crate::geometry::frame::split;
use crate::geometry::plan::distance;
use crate::mesh::AgentView;
use crate::{LinkId, MeshError, NavMesh, Place};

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
        let (polygon, at) = self.bends[self.bends.len() - 1].site;
        Ok(MeshPath {
            points,
            links,
            end: mesh.place(polygon, at),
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
        let (view, mut last) = (mesh.seen_by(self.weights.as_ref()), None);
        self.each_bend(mesh, |place, link| {
            if let Some(last) =
                last.replace(place).filter(|_| link.is_none() && self.options.follow_ground)
            {
                view.follow_ground(last, place, |point| visit(point, None));
            }
            visit(place.position(), link);
        })
    }

    /// Like [`each_point`](Self::each_point), without the points that only follow the ground.
    #[doc(hidden)]
    pub fn each_bend(
        &self,
        mesh: &NavMesh,
        mut visit: impl FnMut(Place, Option<LinkId>),
    ) -> Result<(), MeshError> {
        self.check_path(mesh)?;
        let mut last = self.bends[0].site;
        visit(mesh.place(last.0, last.1), None);
        for (number, &Bend { site, link }) in self.bends.iter().enumerate().skip(1) {
            let next = self.bends.get(number + 1).filter(|next| next.link.is_none());
            if link.is_none()
                && (site.1 == last.1
                    || next.is_some_and(|next| site.1.is_between(last.1, next.site.1)))
            {
                continue;
            }
            visit(mesh.place(site.0, site.1), link.map(|(link, _)| link));
            last = site;
        }
        Ok(())
    }

    /// The path's [cost](MeshPath::cost).
    pub fn cost(&self, mesh: &NavMesh) -> Result<f64, MeshError> {
        self.check_path(mesh)?;
        Ok(cost(mesh.seen_by(self.weights.as_ref()), &self.bends))
    }

    /// Checks that there is a path to read, and that it is of this mesh as it now is.
    fn check_path(&self, mesh: &NavMesh) -> Result<(), SearchError> {
        self.check(mesh)?;
        let is_wanted = self.options.partial || self.status() == Some(Status::Found);
        if is_wanted && !self.bends.is_empty() { Ok(()) } else { Err(SearchError::NoPath) }
    }
}

pub(super) fn cost(view: AgentView<'_>, bends: &[Bend]) -> f64 {
    let leg = |&[Bend { site: (polygon, from), .. }, to]: &[Bend; 2]| {
        let (mut weight, mut share, mut sum) = (0.0, 0.0, 0.0);
        if let Some((_, cost)) = to.link {
            return cost.into();
        }
        view.walk(polygon, from, to.site.1, |polygon, enters, leaves| {
            (weight, share) = (view.weight(polygon).into(), leaves);
            sum += weight * (leaves - enters);
        });
        (sum + weight * (1.0 - share)) * (to.site.1 - from).length() * view.mesh.frame.unit
    };
    bends.array_windows().map(leg).fold(0.0, |sum, cost| sum + cost)
}
