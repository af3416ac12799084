//! The cost of every place in reach of some sources: Dijkstra's algorithm over a continuous surface.
//!
//! A *root* is a point that paths go straight on from: a source, a corner, or the end of a link. A *window* is the
//! sector of one polygon that a root can see, and the cost of a place is the least that any window gives it. Windows
//! that a nearby vertex beats are dropped, as in Xin and Wang, "Improving Chen and Han's algorithm on the discrete
//! geodesic problem" (2009). Costs are exact over ground of one weight. Where the weight changes, paths cross at the
//! points that [`borders`] spaces out.

mod borders;
mod expansion;
mod meetings;
mod regions;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use super::memory::{Marks, lengthen};
use super::query::Site;
use crate::MeshError;
use crate::geometry::cone::Cone;
use crate::geometry::plan::{Loose, Plan, distance, mix, nearest_share};
use crate::mesh::{AgentView, DirectedLink, NONE};

/// A way must be cheaper by this share to replace another, so that ways which differ only by rounding tie.
const TIE: f64 = 1e-12;

/// How a wavefront spreads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Spread {
    /// Along paths that start at the sources.
    #[default]
    Outwards,
    /// Backwards along paths that end at the sources.
    Inwards,
    /// In straight lines, as light does, apart from the bend that `wall_gap` allows.
    Sight,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub site: Site,
    /// The cost here, as a length on the lattice.
    pub g: f64,
    /// The number of the source that the way here starts at, and the cost of starting there.
    pub source: (u32, f64),
    /// The point before this one on the way from the source, which is a source's own.
    pub before: Site,
    /// The number of the root that sees that point, or [`NONE`] for a source.
    pub parent: u32,
    pub kind: RootKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum RootKind {
    Source,
    /// The start of this half-edge.
    Vertex(u32),
    /// The far end of the directed link with this number.
    Link(u32),
    /// A point of an edge between two weights: the lesser of the edge's halves, and how far along the point is.
    Border(u32, u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub root: u32,
    pub polygon: u32,
    /// The half-edge by which the window enters its polygon, or [`NONE`] if the root is in the polygon.
    entry: u32,
    /// The directions of the sector's right and left sides, or `None` if the root sees all of the polygon.
    sides: Option<[Plan; 2]>,
    /// The polygon's previous window, or [`NONE`].
    previous: u32,
}

#[derive(Clone, Copy, Debug)]
enum Task {
    Root(Root),
    Window(Window),
}

#[derive(Clone, Copy, Debug)]
struct Waiting {
    /// A lower bound on the cost of any goal that the task leads to.
    key: f64,
    /// Ties go to the task that has waited longest.
    order: u64,
    task: Task,
}

/// The targets that a wavefront hurries towards, which makes it A*.
#[derive(Clone, Debug, Default)]
pub(super) struct Guide {
    pub targets: Vec<Loose>,
    /// A goal may be this far from its target.
    pub slack: f64,
    /// The least that it can cost to get a unit nearer, by walking or by a link.
    pub rate: f64,
    /// Whether to leave out what is within the limit, but leads to no goal that is.
    pub prunes: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Wavefront {
    spread: Spread,
    /// The greatest cost, as a length on the lattice.
    pub limit: f64,
    pub guide: Guide,
    /// For [`Spread::Sight`], how far the mesh's edges are outside the real walls, on the lattice. Light that grazes a
    /// corner bends round it by as much as would make up for its [gap](crate::mesh::Corner::gap).
    pub wall_gap: f64,
    open: BinaryHeap<Waiting>,
    pushed: u64,
    pub roots: Vec<Root>,
    /// The windows that have been spread, in that order.
    pub windows: Vec<Window>,
    /// The polygons that have a window, and for each of those its latest.
    reached: Marks,
    latest: Vec<u32>,
    /// The half-edges whose starts have a cost, and for each of those the least so far.
    costed: Marks,
    vertex_costs: Vec<f64>,
    /// The least cost so far of each root at a link or on a border.
    other_costs: HashMap<RootKind, f64, FixedState>,
    /// When spreading inwards, the numbered ways in order of the polygons that they end in.
    links_in: Vec<(u32, DirectedLink)>,
    /// Whether memory has run out, so that some task is lost.
    is_out_of_memory: bool,
}

impl Wavefront {
    /// Forgets all, and readies the memory for sources to be added.
    pub fn start(
        &mut self,
        view: AgentView<'_>,
        spread: Spread,
        limit: f64,
    ) -> Result<(), MeshError> {
        let (polygons, edges) = (view.mesh.records.len(), view.mesh.edges.len());
        self.reached.fit(polygons).and(lengthen(&mut self.latest, polygons, NONE))?;
        self.costed.fit(edges).and(lengthen(&mut self.vertex_costs, edges, 0.0))?;
        (self.spread, self.limit, self.pushed, self.is_out_of_memory) = (spread, limit, 0, false);
        self.wall_gap = 0.0;
        self.reached.clear();
        self.costed.clear();
        self.other_costs.clear();
        self.guide.targets.clear();
        self.open.clear();
        self.roots.clear();
        self.windows.clear();
        self.links_in.clear();
        if spread == Spread::Inwards {
            let ways = (0..).zip(view.mesh.links.ways.iter().copied());
            self.links_in.extend(
                ways.filter(|(_, way)| way.cost.is_finite() && view.can_take(way.from.0, way)),
            );
            self.links_in.sort_unstable_by_key(|(_, way)| (way.to, way.from.1, way.link));
        }
        Ok(())
    }

    pub fn add_source(&mut self, number: u32, site: Site, g: f64) {
        self.push_root(Root {
            site,
            g,
            source: (number, g),
            before: site,
            parent: NONE,
            kind: RootKind::Source,
        });
    }

    /// No goal that has yet to be found costs less than this. With no guide, no place does.
    pub fn least(&self) -> f64 {
        self.open.peek().map_or(f64::INFINITY, |waiting| waiting.key)
    }

    /// Does the most urgent task, which may add one of the [`windows`](Self::windows). Returns the ticks of work.
    pub fn advance(&mut self, view: AgentView<'_>) -> Result<u64, MeshError> {
        let ticks = match self.open.pop().map(|waiting| waiting.task) {
            Some(Task::Root(root)) => self.expand_root(view, root),
            Some(Task::Window(window)) => self.expand_window(view, window),
            None => 0,
        };
        if self.is_out_of_memory { Err(MeshError::OutOfMemory) } else { Ok(ticks) }
    }

    /// The least cost of a site by the windows so far, if that is within the limit, and the root that gives it.
    pub fn cost(&self, view: AgentView<'_>, (polygon, at): Site) -> Option<(f64, &Root)> {
        let costs = self.windows_of(polygon).filter_map(|window| {
            Some((self.cost_through(view, window, at)?, &self.roots[window.root as usize]))
        });
        costs.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The cost of a point of a window's polygon, if the window holds it and that is within the limit.
    pub fn cost_through(&self, view: AgentView<'_>, window: &Window, at: Plan) -> Option<f64> {
        let root = &self.roots[window.root as usize];
        let way = at - root.site.1;
        let cost = || root.g + f64::from(view.weight(window.polygon)) * way.length();
        window.holds(way).then(cost).filter(|&cost| cost <= self.limit)
    }

    /// A polygon's windows, from the latest.
    fn windows_of(&self, polygon: u32) -> impl Iterator<Item = &Window> {
        let latest = self
            .reached
            .contains(polygon)
            .then(|| &self.windows[self.latest[polygon as usize] as usize]);
        core::iter::successors(latest, |window| self.windows.get(window.previous as usize))
    }

    fn push_root(&mut self, root: Root) {
        self.push(Task::Root(root), root.g, [root.site.1.loose(); 2]);
    }

    /// Queues a task that starts on a segment, at a cost of at least `g`.
    fn push(&mut self, task: Task, g: f64, [a, b]: [Loose; 2]) {
        let Guide { targets, slack, rate, prunes } = &self.guide;
        let gaps =
            targets.iter().map(|&target| distance(mix(a, b, nearest_share(a, b, target)), target));
        let key = g + rate * gaps.reduce(f64::min).map_or(0.0, |gap| (gap - slack).max(0.0));
        if (if *prunes { key } else { g }) > self.limit {
            return;
        } else if self.open.try_reserve(1).is_err() {
            return self.is_out_of_memory = true;
        }
        self.pushed += 1;
        self.open.push(Waiting { key, order: self.pushed, task });
    }
}

impl Window {
    /// Whether the sector holds the point that is `way` from the root.
    #[inline]
    fn holds(&self, way: Plan) -> bool {
        self.sides.is_none_or(|[right, left]| Cone { right, left }.contains(way))
    }
}

/// The greatest is the most urgent.
impl Ord for Waiting {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.total_cmp(&self.key).then(other.order.cmp(&self.order))
    }
}

impl PartialOrd for Waiting {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Waiting {
    fn eq(&self, other: &Self) -> bool {
        self.order == other.order
    }
}

impl Eq for Waiting {}
