//! The query that every search takes, and the bends that each returns.

use super::memory::Marks;
use super::shortcuts::Shortcuts;
use crate::LinkId;
use crate::geometry::plan::Plan;
use crate::mesh::{AgentView, DirectedLink, Edge, GoalDistances, NONE};

/// A polygon, and a point of it.
pub(super) type Site = (u32, Plan);

#[derive(Clone, Debug, Default)]
pub(super) struct Query {
    pub from: Site,
    pub to: Site,
    /// The least weight of any passable polygon.
    pub lightest: f64,
    pub shortcuts: Shortcuts,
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

    /// Returns the ticks of work that it took.
    pub fn aim(&mut self, view: AgentView<'_>, to: Site, goal_polygons: &mut Marks) -> u64 {
        (self.to, self.preorder) =
            (to, view.mesh.links.is_empty().then(|| view.mesh.record(to.0).preorder));
        self.goal_distances = view.mesh.landmarks.goal_distances(view.mesh, to);
        goal_polygons.clear();
        view.touching(to.0, to.1, |polygon| _ = goal_polygons.insert(polygon));
        self.shortcuts.aim(view, to.1, self.lightest)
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
    /// If the path bends here because the weight changes, the half-edge of the site's polygon at which it does.
    pub border: u32,
}

impl Bend {
    pub fn new(site: Site) -> Self {
        Self { site, link: None, border: NONE }
    }

    /// The end of a link.
    pub fn by_link(way: &DirectedLink) -> Self {
        Self { link: Some((way.link, way.cost)), ..Self::new(way.to) }
    }
}
