//! Searching a mesh: the memory, and how a query starts and goes on.

mod corridor;
mod flood;
mod funnel;
mod landmarks;
mod memory;
mod path;
mod prices;
mod query;
mod shortest;

use alloc::vec::Vec;

use wendway_core::internal::Meter;
use wendway_core::{Counters, Point, SearchError, Status, Weights};

use self::corridor::Corridor;
use self::flood::{Flood, Nearest};
pub(crate) use self::landmarks::measure_landmarks;
use self::memory::{Marks, make_room};
pub use self::path::{Bookmark, MeshPath};
use self::query::{Bend, Query, Site};
use self::shortest::Shortest;
use crate::{Algorithm, MeshError, NavMesh, Options, Place};

/// A search on a [`NavMesh`], with its memory. Reuse it: a query then allocates nothing, and can be
/// spread over frames.
///
/// ```
/// # use wendway_navmesh::*;
/// # let floor = [[0.0, 0.0, 0.0], [9.0, 0.0, 0.0], [0.0, 0.0, 9.0]];
/// # let mesh = NavMesh::from_faces(&Faces::from_triangles(floor, &[[0, 1, 2]]), ImportOptions::default())?;
/// let (mut search, mut buffer) = (MeshSearch::new(&mesh)?, [Point::default(); 64]);
/// search.start(&mesh, [1.0, 0.9, 1.0], [4.0, 0.9, 2.0], Options::default().with_snap(0.5))?;
/// while search.step(&mesh, 200)?.is_pending() {
///     // Draw a frame.
/// }
/// assert_eq!(search.write_points(&mesh, &mut buffer)?.len(), 2);
/// # Ok::<(), MeshError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MeshSearch {
    shortest: Shortest,
    corridor: Corridor,
    flood: Flood,
    goal_polygons: Marks,
    /// The path, from its start.
    bends: Vec<Bend>,
    weights: Option<Weights>,
    options: Options<'static>,
    query: Query,
    goal: Point,
    revision: u64,
    /// `None` until a query has been started.
    phase: Option<Phase>,
    stage: Stage,
    /// Whether `bends` should hold a partial path after every step, and not only after the last.
    shows_progress: bool,
    /// How many nodes this query's earlier phases expanded.
    earlier: u64,
    meter: Meter,
}

#[derive(Clone, Copy, Debug)]
enum Phase {
    /// Searching for the goal itself.
    Seek,
    /// The goal cannot be reached, so every polygon that can be is visited, to find the places
    /// nearest to the goal.
    Flood,
    /// Searching for the path to each of the flood's nearest places in turn. `number` is the place
    /// being tried, and `best` is the cost and number of the cheapest so far. The cheapest is
    /// searched for again at the end, with `is_last` set, so that its path is the one kept.
    Approach {
        number: usize,
        best: (f64, usize),
        is_last: bool,
    },
    Done(Status),
}

/// How far the search for one place has got.
#[derive(Clone, Copy, Debug)]
enum Stage {
    Expanding,
    /// The search has ended like this, and its path is being turned into bends.
    Tracing(Status),
    /// The cost of the bends is being added up, to compare it with that of another place.
    Costing(Bookmark),
}

impl MeshSearch {
    /// Memory for searching `mesh`. It grows to fit a larger one.
    pub fn new(mesh: &NavMesh) -> Result<Self, MeshError> {
        Self::with_nodes(mesh, 256 + mesh.edges.len() as u32 / 4)
    }

    /// Like [`new`](Self::new), where [`Shortest`](Algorithm::Shortest) may keep this many nodes waiting.
    /// With too few it ends as [`OutOfNodes`](Status::OutOfNodes); [`Counters::peak_open`] tells how many
    /// a query needed.
    pub fn with_nodes(mesh: &NavMesh, nodes: u32) -> Result<Self, MeshError> {
        let mut search = Self {
            shortest: Shortest::new(nodes as usize)?,
            corridor: Corridor::default(),
            flood: Flood::default(),
            goal_polygons: Marks::default(),
            bends: Vec::new(),
            weights: None,
            options: Options::default(),
            query: Query::default(),
            goal: Point::default(),
            revision: 0,
            phase: None,
            stage: Stage::Expanding,
            shows_progress: true,
            earlier: 0,
            meter: Meter::default(),
        };
        search.fit(mesh).map(|()| search)
    }

    /// Makes a search that runs out of nodes take more memory and go on. It then ends as
    /// [`OutOfNodes`](Status::OutOfNodes) only if there is no more. So that every step keeps to its
    /// budget, such a search has a partial path only once it has ended.
    #[doc(hidden)]
    #[must_use]
    pub fn growing(mut self) -> Self {
        (self.shortest.is_growing, self.shows_progress) = (true, false);
        self
    }

    /// Searches with no budget. If it runs out of nodes, it takes more memory and tries again.
    pub fn run(
        &mut self,
        mesh: &NavMesh,
        from: impl Into<Point>,
        to: impl Into<Point>,
        options: Options<'_>,
    ) -> Result<Status, MeshError> {
        let (from, to) = (from.into(), to.into());
        loop {
            self.start(mesh, from, to, options)?;
            match self.finish(mesh)? {
                Status::OutOfNodes => self.grow()?,
                status => return Ok(status),
            }
        }
    }

    /// Forgets the last search, and doubles the nodes that may wait.
    pub fn grow(&mut self) -> Result<(), MeshError> {
        self.phase = None;
        Shortest::new(2 * self.shortest.nodes() + 16).map(|shortest| self.shortest = shortest)
    }

    /// Forgets the last search and begins another. Nothing is expanded yet.
    ///
    /// An end that does not [snap](Options::snap) onto a passable polygon, or is on another island than
    /// the other end, is at once [`Unreachable`](Status::Unreachable).
    pub fn start(
        &mut self,
        mesh: &NavMesh,
        from: impl Into<Point>,
        to: impl Into<Point>,
        options: Options<'_>,
    ) -> Result<(), MeshError> {
        let (view, to) = (mesh.seen_by(options.weights), to.into());
        self.phase = None;
        self.launch(
            mesh,
            [view.locate(from.into(), &options)?, view.locate(to, &options)?],
            to,
            options,
        )
    }

    /// Like [`start`](Self::start), between places, which leave no doubt about the floor.
    pub fn start_places(
        &mut self,
        mesh: &NavMesh,
        from: Place,
        to: Place,
        options: Options<'_>,
    ) -> Result<(), MeshError> {
        let view = mesh.seen_by(options.weights);
        self.phase = None;
        mesh.check_place(from).and(mesh.check_place(to))?;
        self.launch(
            mesh,
            [from, to].map(|place| view.is_passable(place.polygon).then_some(place)),
            to.position(),
            options,
        )
    }

    /// Like [`start`](Self::start), from a place that must be of this mesh.
    #[doc(hidden)]
    pub fn start_at(
        &mut self,
        mesh: &NavMesh,
        from: Place,
        to: Point,
        options: Options<'_>,
    ) -> Result<(), MeshError> {
        let view = mesh.seen_by(options.weights);
        self.phase = None;
        self.launch(
            mesh,
            [view.is_passable(from.polygon).then_some(from), view.locate(to, &options)?],
            to,
            options,
        )
    }

    /// Makes a [`Corridor`](Algorithm::Corridor) search that has just been started choose polygons that lead round
    /// a disc. The path through those may still touch the disc.
    #[doc(hidden)]
    pub fn keep_out_of(
        &mut self,
        mesh: &NavMesh,
        centre: Point,
        radius: f32,
    ) -> Result<(), MeshError> {
        self.corridor.keep_out_of(mesh, centre, radius)
    }

    /// Goes on until the search ends or `budget` is spent. Looking across one polygon takes a few units.
    /// A step may overspend by one expansion, and by tracing any partial path, which the next steps pay
    /// for first. The path is the same however the work is sliced.
    pub fn step(&mut self, mesh: &NavMesh, budget: u32) -> Result<Status, MeshError> {
        let mut phase = self.check(mesh)?;
        self.meter.grant(budget);
        while self.meter.has_credit() && !matches!(phase, Phase::Done(_)) {
            phase = self.run_phase(mesh, phase);
            self.phase = Some(phase);
        }
        Ok(if let Phase::Done(status) = phase { status } else { Status::Pending })
    }

    /// Goes on with no budget, until the search ends.
    pub fn finish(&mut self, mesh: &NavMesh) -> Result<Status, MeshError> {
        while self.step(mesh, u32::MAX)?.is_pending() {}
        self.step(mesh, 0)
    }

    /// How the search stands, or `None` if none has been started.
    pub fn status(&self) -> Option<Status> {
        self.phase
            .map(|phase| if let Phase::Done(status) = phase { status } else { Status::Pending })
    }

    /// The algorithm that is answering the query, or `None` if none has been started.
    pub fn algorithm(&self) -> Option<Algorithm> {
        self.phase.map(|_| self.options.algorithm)
    }

    /// The work and memory that this search has used so far.
    pub fn counters(&self) -> Counters {
        let mut counters =
            if self.is_shortest() { self.shortest.counters } else { self.corridor.counters() };
        counters.expanded += self.earlier;
        counters
    }

    /// The units of work that the query has done so far. Straight after a start, that is the work of
    /// the start itself, which no step's budget pays for.
    #[doc(hidden)]
    pub fn work(&self) -> u64 {
        self.meter.units()
    }

    /// A random place that the agent of `options` can get to from `from`. Each is as likely as any other,
    /// seen from above, and a seed always gives the same. It forgets the last search, and looks through
    /// all that can be reached.
    pub fn random_place(
        &mut self,
        mesh: &NavMesh,
        from: Place,
        seed: u64,
        options: Options<'_>,
    ) -> Result<Place, MeshError> {
        self.phase = None;
        mesh.check_place(from)?;
        self.fit(mesh)?;
        Ok(self.flood.random_place(mesh.seen_by(options.weights), from, seed))
    }

    fn launch(
        &mut self,
        mesh: &NavMesh,
        [from, to]: [Option<Place>; 2],
        goal: Point,
        options: Options<'_>,
    ) -> Result<(), MeshError> {
        options.check_algorithm()?;
        let weights = mesh
            .kinds
            .iter()
            .map(|&kind| options.weights.map_or(1.0, |weights| weights.get(kind)))
            .filter(|weight| weight.is_finite());
        let lightest = weights.clone().reduce(f32::min).unwrap_or(1.0);
        let algorithm = match (
            options.algorithm,
            weights.into_iter().all(|weight| weight == lightest),
        ) {
            (Algorithm::Shortest, false) => {
                return Err(MeshError::Unsupported(
                    "the shortest search cannot honour weights that differ; use the corridor search",
                ));
            }
            (Algorithm::Corridor, _) | (_, false) => Algorithm::Corridor,
            _ => Algorithm::Shortest,
        };
        self.fit(mesh)?;
        self.weights = options.weights.cloned();
        self.options = Options::default()
            .with_algorithm(algorithm)
            .with_partial(options.partial)
            .with_follow_ground(options.follow_ground);
        (self.goal, self.revision, self.earlier, self.query.lightest) =
            (goal, mesh.fingerprint.0, 0, lightest.into());
        (self.shortest.counters, self.corridor.engine) =
            (Counters::default(), wendway_core::internal::Engine::IDLE);
        self.meter = Meter::starting_at(prices::start(mesh));
        self.bends.clear();
        self.corridor.discs.clear();
        let Some(from) = from else {
            self.phase = Some(Phase::Done(Status::Unreachable));
            return Ok(());
        };
        self.query.from = (from.polygon, from.at);
        self.bends.push(Bend::new(self.query.from));
        self.phase = Some(match to.filter(|&to| mesh.may_connect(from, to)) {
            Some(to) => self.seek(mesh, (to.polygon, to.at), Phase::Seek),
            None => self.give_up(),
        });
        self.meter.forgive();
        Ok(())
    }

    /// Works on one phase until it ends or the budget does, and returns the phase to go on with.
    fn run_phase(&mut self, mesh: &NavMesh, phase: Phase) -> Phase {
        if let Phase::Flood = phase {
            let view = mesh.seen_by(self.weights.as_ref());
            if !self.flood.seek_nearest(view, self.goal, &mut self.meter) {
                return phase;
            }
            self.earlier += self.flood.count() as u64;
            return self.approach(mesh, 0, (f64::INFINITY, 0));
        }
        match (self.stage, phase) {
            (Stage::Expanding, _) => match self.expand(mesh) {
                Status::Pending => phase,
                status if status.is_found() || self.options.partial => {
                    self.begin_trace();
                    self.stage = Stage::Tracing(status);
                    // A reader of partial paths must never find one half traced.
                    if self.must_show_path() { self.run_phase(mesh, phase) } else { phase }
                }
                status => self.end_search(phase, status),
            },
            (Stage::Tracing(status), _) if self.trace(mesh) => self.end_search(phase, status),
            (Stage::Costing(mut bookmark), Phase::Approach { number, best, .. }) => {
                let view = mesh.seen_by(self.weights.as_ref());
                let Some(cost) = bookmark.add_costs(view, &self.bends, &mut self.meter) else {
                    self.stage = Stage::Costing(bookmark);
                    return phase;
                };
                self.approach(mesh, number + 1, if cost < best.0 { (cost, number) } else { best })
            }
            _ => phase,
        }
    }

    /// Expands nodes until the search for one place ends, or the budget does.
    fn expand(&mut self, mesh: &NavMesh) -> Status {
        let (view, is_shortest) = (mesh.seen_by(self.weights.as_ref()), self.is_shortest());
        let Self { shortest, corridor, query, goal_polygons, meter, .. } = self;
        let status = if is_shortest {
            let price = prices::shortest_expansion(mesh);
            let (status, used) = shortest.step(view, query, goal_polygons, meter.affords(price));
            meter.spend(used * price);
            status
        } else {
            corridor.step(view, query, goal_polygons, meter)
        };
        if status.is_pending() && self.must_show_path() {
            self.begin_trace();
            self.trace(mesh);
        }
        status
    }

    fn must_show_path(&self) -> bool {
        self.options.partial && self.shows_progress
    }

    fn begin_trace(&mut self) {
        self.bends.clear();
        if self.is_shortest() { self.shortest.begin_trace() } else { self.corridor.begin_trace() }
    }

    /// Goes on tracing the path, and returns whether it is whole. A path that must be shown is traced
    /// whole, at the cost of a debt.
    fn trace(&mut self, mesh: &NavMesh) -> bool {
        let (view, is_shortest) = (mesh.seen_by(self.weights.as_ref()), self.is_shortest());
        let must_finish = self.must_show_path();
        let Self { shortest, corridor, query, bends, meter, .. } = self;
        let mut trace = |meter: &mut Meter| match is_shortest {
            true => shortest.trace(mesh, bends, meter),
            false => corridor.trace(view, query, bends, meter),
        };
        if must_finish { meter.overdraw(trace) } else { trace(meter) }
    }

    /// The phase that follows once the search for one place has ended, and any path has been traced.
    fn end_search(&mut self, phase: Phase, status: Status) -> Phase {
        match (phase, status) {
            (Phase::Seek, Status::Unreachable) => self.give_up(),
            (Phase::Approach { is_last: true, .. }, Status::Found) => {
                Phase::Done(Status::Unreachable)
            }
            (Phase::Approach { .. }, Status::Found) => {
                self.stage = Stage::Costing(Bookmark::default());
                phase
            }
            _ => Phase::Done(status),
        }
    }

    fn give_up(&mut self) -> Phase {
        if !self.options.partial {
            return Phase::Done(Status::Unreachable);
        }
        self.flood.start(self.query.from.0);
        Phase::Flood
    }

    /// Starts a search for the flood's nearest place of this number, or once all have been tried,
    /// for the cheapest of them.
    fn approach(&mut self, mesh: &NavMesh, number: usize, best: (f64, usize)) -> Phase {
        let Nearest { places, count, .. } = self.flood.nearest;
        let (is_last, chosen) =
            (count == 1 || number == count, if number < count { number } else { best.1 });
        self.seek(mesh, places[chosen], Phase::Approach { number, best, is_last })
    }

    fn seek(&mut self, mesh: &NavMesh, to: Site, phase: Phase) -> Phase {
        (self.earlier, self.stage) = (self.counters().expanded, Stage::Expanding);
        self.meter.spend(prices::SEEK + mesh.links.ways.len() as u64 * prices::LINK);
        let view = mesh.seen_by(self.weights.as_ref());
        self.query.aim(view, to, &mut self.goal_polygons);
        if self.is_shortest() {
            self.shortest.start(&self.query)
        } else {
            self.corridor.start(view, &self.query, &self.goal_polygons)
        }
        phase
    }

    fn is_shortest(&self) -> bool {
        self.options.algorithm == Algorithm::Shortest
    }

    fn check(&self, mesh: &NavMesh) -> Result<Phase, SearchError> {
        let phase = self.phase.ok_or(SearchError::NotStarted)?;
        if mesh.fingerprint.0 == self.revision { Ok(phase) } else { Err(SearchError::MapChanged) }
    }

    /// Grows the memory to suit `mesh`.
    #[doc(hidden)]
    #[inline]
    pub fn fit(&mut self, mesh: &NavMesh) -> Result<(), MeshError> {
        self.goal_polygons.fit(mesh.records.len())?;
        self.flood.fit(mesh)?;
        self.shortest.fit(mesh)?;
        self.corridor.fit(mesh)?;
        make_room(&mut self.bends, mesh.edges.len() + 2 * mesh.links.ways.len() + 2)
    }
}

impl NavMesh {
    /// The shortest path between two positions, or `None` if there is none or either is off the mesh.
    ///
    /// This sets up memory for the whole mesh on each call. For many queries, and for options, keep a
    /// [`MeshSearch`].
    pub fn find_path(
        &self,
        from: impl Into<Point>,
        to: impl Into<Point>,
    ) -> Result<Option<MeshPath>, MeshError> {
        let mut search = MeshSearch::new(self)?;
        search
            .run(self, from, to, Options::default())?
            .is_found()
            .then(|| search.path(self))
            .transpose()
    }
}
