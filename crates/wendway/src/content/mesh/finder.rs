//! Searching a navmesh.

use alloc::vec::Vec;

use wendway_core::{SearchError, Status};
use wendway_navmesh::internal::Bookmark;
use wendway_navmesh::{MeshError, MeshSearch, NavMesh};

use super::MeshMap;
use super::ground::{place, place_spot};
use crate::content::Content;
use crate::finder::{Blocked, End, Finder, Query, Trace, piece_length};
use crate::ground::Stop;
use crate::{Algorithm, Error, Explored, Result, Weights};

/// The units of work that it takes to trace a path across one polygon.
const POLYGON_COST: u32 = 2;

pub(super) struct MeshFinder<'a> {
    pub map: &'a MeshMap,
    pub mesh: &'a NavMesh,
    /// The map's own weights.
    pub weights: Option<&'a Weights>,
    pub search: &'a mut MeshSearch,
    pub bookmark: &'a mut Bookmark,
}

impl Finder for MeshFinder<'_> {
    fn fit(&mut self) -> Result<()> {
        Ok(self.search.fit(self.mesh)?)
    }

    fn start(&mut self, query: &Query<'_>) -> Result<()> {
        *self.bookmark = Bookmark::default();
        let (mesh, mut options) = (self.mesh, self.map.translate(query.options, self.weights)?);
        if !query.blocked.is_empty() {
            options.algorithm = Algorithm::Corridor;
        }
        let goal = query.to[0].position(|node| self.map.position_of(node))?;
        let may_be_off = options.partial || query.is_chosen;
        self.map.check_within(goal, if may_be_off { f32::INFINITY } else { options.snap })?;
        match (query.from, query.to[0]) {
            (End::Node(from), End::Node(to)) => self.search.start_places(
                mesh,
                self.map.middle(from)?,
                self.map.middle(to)?,
                options,
            ),
            (End::Spot(from), End::Spot(to)) => {
                self.search.start_within(mesh, [from, to].map(place), options)
            }
            (End::Spot(from), _) => self.search.start_at(mesh, place(from), goal, options),
            (from, _) => {
                let from = from.position(|node| self.map.position_of(node))?;
                self.map.check_within(from, options.snap)?;
                self.search.start(mesh, from, goal, options)
            }
        }?;
        for blocked in query.blocked {
            if let Blocked::Disc(centre, radius) = *blocked {
                self.search.keep_out_of(mesh, centre, radius)?;
            }
        }
        Ok(())
    }

    fn step(&mut self, budget: u32) -> Result<Status> {
        Ok(self.search.step(self.mesh, budget)?)
    }

    fn trace(
        &mut self,
        _: &Query<'_>,
        budget: u32,
        stops: &mut Vec<Stop>,
    ) -> Result<Option<Trace>> {
        let polygons = piece_length(budget / POLYGON_COST, stops);
        let add = |place, link: Option<_>| {
            stops.push(Stop { spot: place_spot(place), by_link: link.is_some() })
        };
        let cost = match self.search.visit_bends(self.mesh, self.bookmark, polygons, add) {
            Err(MeshError::Search(SearchError::NoPath)) => Some(0.0),
            cost => cost?,
        };
        let algorithm = self.search.algorithm().unwrap_or(Algorithm::Shortest);
        let (expanded, work) = (self.search.counters().expanded, self.search.work());
        Ok(cost.map(|cost| Trace { cost, algorithm, expanded, work }))
    }

    fn explored(&self) -> Result<Vec<Explored>> {
        Err(Error::unsupported("a search of a mesh keeps no scores for its polygons"))
    }
}
