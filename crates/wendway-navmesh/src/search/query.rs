//! The query that the shortest and corridor searches both take, and the bends that both return.

use super::memory::Marks;
use crate::LinkId;
use crate::geometry::plan::Plan;
use crate::mesh::{AgentView, Edge, GoalDistances};

/// A polygon, and a point of it.
pub(super) type Site = (u32, Plan);

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Query {
    pub from: Site,
    pub to: Site,
    /// The least weight of any passable polygon.
    pub lightest: f64,
    /// No estimate may exceed this. It is the least that can remain of a path, as a length on the
    /// lattice, that still has ahead of it a link which is cheaper than walking.
    pub estimate_cap: f64,
    /// The preorder number of the goal's polygon, for skipping dead ends. It is `None` if the mesh
    /// has links, since a link may lead out of a dead end.
    preorder: Option<u32>,
    pub goal_distances: GoalDistances,
    /// Whether the search measures the distance to every corner, even those that no path turns at.
    pub visits_every_corner: bool,
}

impl Query {
    pub fn to_every_corner(from: Site) -> Self {
        Self { from, visits_every_corner: true, ..Self::default() }
    }

    pub fn aim(&mut self, view: AgentView<'_>, to: Site, goal_polygons: &mut Marks) {
        let (ways, scale) = (&view.mesh.links.ways, self.lightest * view.mesh.frame.unit);
        let shortcuts =
            ways.iter().filter(|way| way.cost() / scale < (way.to.1 - way.from.1).length());
        self.estimate_cap = shortcuts
            .map(|way| way.cost() / scale + (to.1 - way.to.1).length())
            .fold(f64::INFINITY, f64::min);
        (self.to, self.preorder) = (to, ways.is_empty().then(|| view.mesh.record(to.0).preorder));
        self.goal_distances = view.mesh.landmarks.goal_distances(view.mesh, to);
        goal_polygons.clear();
        view.touching(to.0, to.1, |polygon| _ = goal_polygons.insert(polygon));
    }

    /// Whether the goal may lie beyond an edge.
    #[inline(always)]
    pub fn is_worth_crossing(&self, edge: &Edge) -> bool {
        self.preorder
            .is_none_or(|preorder| preorder.wrapping_sub(edge.goal_range.0) < edge.goal_range.1)
    }
}

/// A point where a path starts, turns or ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub site: Site,
    /// The link by which the path comes here, if it does by one, and its cost.
    pub link: Option<(LinkId, f32)>,
}

impl Bend {
    pub fn new(site: Site) -> Self {
        Self { site, link: None }
    }
}
