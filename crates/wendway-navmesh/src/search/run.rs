//! One query's way through its phases, whichever algorithm answers it.

use alloc::vec::Vec;

use wendway_core::internal::{Engine, Meter};
use wendway_core::{Counters, Point, Status};

use super::corridor::Corridor;
use super::flood::{Flood, Nearest};
use super::lookup::{Answer, Lookup};
use super::memory::{Marks, make_room};
use super::path::Bookmark;
use super::prices;
use super::profile::Method;
use super::query::{Bend, Query, Site};
use super::shortest::Shortest;
use super::weighted::Weighted;
use crate::mesh::AgentView;
use crate::{Algorithm, MeshError, NavMesh, Place};

#[derive(Clone, Debug)]
pub(super) struct Run {
    pub shortest: Shortest,
    weighted: Weighted,
    pub corridor: Corridor,
    pub flood: Flood,
    pub lookup: Lookup,
    goal_polygons: Marks,
    /// The path, from its start.
    pub bends: Vec<Bend>,
    pub algorithm: Algorithm,
    pub is_partial: bool,
    query: Query,
    goal: Point,
    /// `None` until a query has been started.
    pub phase: Option<Phase>,
    stage: Stage,
    /// Whether `bends` should hold a partial path after every step, and not only after the last.
    pub shows_progress: bool,
    /// How many nodes this query's earlier phases expanded.
    earlier: u64,
    pub meter: Meter,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    /// Asking the index of this number.
    LookUp(usize),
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

impl Phase {
    pub fn status(self) -> Status {
        if let Self::Done(status) = self { status } else { Status::Pending }
    }
}

impl Run {
    /// The shortest search may keep this many `nodes` waiting.
    pub fn new(nodes: usize) -> Result<Self, MeshError> {
        Ok(Self {
            shortest: Shortest::new(nodes)?,
            weighted: Weighted::default(),
            corridor: Corridor::default(),
            flood: Flood::default(),
            lookup: Lookup::default(),
            goal_polygons: Marks::default(),
            bends: Vec::new(),
            algorithm: Algorithm::Auto,
            is_partial: false,
            query: Query::default(),
            goal: Point::default(),
            phase: None,
            stage: Stage::Expanding,
            shows_progress: true,
            earlier: 0,
            meter: Meter::default(),
        })
    }

    /// Grows the memory to suit a mesh or a layer, and the weighted search if that `is_weighted`.
    #[inline]
    pub fn fit(&mut self, mesh: &NavMesh, is_weighted: bool) -> Result<(), MeshError> {
        self.goal_polygons.fit(mesh.records.len())?;
        self.query.shortcuts.fit(mesh.links.ways.len())?;
        self.flood.fit(mesh)?;
        self.shortest.fit(mesh)?;
        self.corridor.fit(mesh)?;
        is_weighted.then(|| self.weighted.fit(mesh)).transpose()?;
        make_room(&mut self.bends, mesh.edges.len() + 2 * mesh.links.ways.len() + 2)
    }

    pub fn launch(
        &mut self,
        view: AgentView<'_>,
        [from, to]: [Option<Place>; 2],
        goal: Point,
        Method { algorithm, lightest, index }: Method,
        is_partial: bool,
    ) {
        (self.algorithm, self.is_partial) = (algorithm, is_partial);
        (self.goal, self.earlier, self.query.lightest) = (goal, 0, lightest.into());
        (self.shortest.counters, self.weighted.counters) = Default::default();
        (self.corridor.engine, self.meter) =
            (Engine::IDLE, Meter::starting_at(prices::start(view.base)));
        self.bends.clear();
        self.corridor.discs.clear();
        let Some(from) = from else { return self.phase = Some(Phase::Done(Status::Unreachable)) };
        self.query.from = (from.polygon, from.at);
        self.bends.push(Bend::new(self.query.from));
        let may_join = |to: &Place| {
            view.base.may_join([from, *to].map(|end| view.mesh.record(end.polygon).region))
        };
        self.phase = Some(match (to.filter(may_join).map(|to| (to.polygon, to.at)), index) {
            (Some(to), Some(index)) => {
                self.query.to = to;
                self.lookup.start();
                Phase::LookUp(index)
            }
            (Some(to), None) => self.seek(view, to, Phase::Seek),
            (None, _) => self.give_up(),
        });
        self.meter.forgive();
    }

    /// Goes on from `phase` until the query ends or `budget` is spent.
    pub fn step(&mut self, view: AgentView<'_>, mut phase: Phase, budget: u32) -> Phase {
        self.meter.grant(budget);
        while self.meter.has_credit() && !matches!(phase, Phase::Done(_)) {
            phase = self.run_phase(view, phase);
            self.phase = Some(phase);
        }
        phase
    }

    pub fn counters(&self) -> Counters {
        let mut counters = match self.algorithm {
            Algorithm::Shortest => self.shortest.counters,
            Algorithm::Weighted => self.weighted.counters,
            _ => self.corridor.counters(),
        };
        counters.expanded += self.earlier;
        counters
    }

    /// Works on one phase until it ends or the budget does, and returns the phase to go on with.
    fn run_phase(&mut self, view: AgentView<'_>, phase: Phase) -> Phase {
        if let Phase::LookUp(index) = phase {
            return self.look_up(view, index);
        } else if let Phase::Flood = phase {
            if !self.flood.seek_nearest(view, self.goal, &mut self.meter) {
                return phase;
            }
            self.earlier += self.flood.count() as u64;
            return self.approach(view, 0, (f64::INFINITY, 0));
        }
        match (self.stage, phase) {
            (Stage::Expanding, _) => match self.expand(view) {
                Status::Pending => phase,
                status if status.is_found() || self.is_partial => {
                    self.begin_trace();
                    self.stage = Stage::Tracing(status);
                    // A reader of partial paths must never find one half traced.
                    if self.must_show_path() { self.run_phase(view, phase) } else { phase }
                }
                status => self.end_search(phase, status),
            },
            (Stage::Tracing(status), _) if self.trace(view) => self.end_search(phase, status),
            (Stage::Costing(mut bookmark), Phase::Approach { number, best, .. }) => {
                let Some(cost) = bookmark.add_costs(view, &self.bends, &mut self.meter) else {
                    self.stage = Stage::Costing(bookmark);
                    return phase;
                };
                self.approach(view, number + 1, if cost < best.0 { (cost, number) } else { best })
            }
            _ => phase,
        }
    }

    fn look_up(&mut self, view: AgentView<'_>, index: usize) -> Phase {
        let ends = [self.query.from, self.query.to];
        match self.lookup.step(view, &view.base.indices[index], ends, &mut self.meter) {
            None => self.seek(view, ends[1], Phase::Seek),
            Some(Answer::Pending) => Phase::LookUp(index),
            Some(Answer::Unreachable) => self.give_up(),
            Some(Answer::Found) => {
                self.bends.clone_from(&self.lookup.bends);
                self.algorithm = Algorithm::Indexed;
                Phase::Done(Status::Found)
            }
        }
    }

    /// Expands nodes until the search for one place ends, or the budget does.
    fn expand(&mut self, view: AgentView<'_>) -> Status {
        let Self { shortest, weighted, corridor, query, goal_polygons, meter, .. } = self;
        let status = match self.algorithm {
            Algorithm::Shortest => {
                let price = prices::shortest_expansion(view.base) + query.shortcuts.price();
                let (status, used) =
                    shortest.step(view, query, goal_polygons, meter.affords(price));
                meter.spend(used * price);
                status
            }
            Algorithm::Weighted => weighted.step(view, query, goal_polygons, meter),
            _ => corridor.step(view, query, goal_polygons, meter),
        };
        if status.is_pending() && self.must_show_path() {
            self.begin_trace();
            self.trace(view);
        }
        status
    }

    pub fn must_show_path(&self) -> bool {
        self.is_partial && self.shows_progress
    }

    fn begin_trace(&mut self) {
        self.bends.clear();
        match self.algorithm {
            Algorithm::Shortest => self.shortest.begin_trace(),
            Algorithm::Weighted => self.weighted.begin_trace(),
            _ => self.corridor.begin_trace(),
        }
    }

    /// Goes on tracing the path, and returns whether it is whole. A path that must be shown is traced
    /// whole, at the cost of a debt.
    fn trace(&mut self, view: AgentView<'_>) -> bool {
        let (must_finish, algorithm) = (self.must_show_path(), self.algorithm);
        let Self { shortest, weighted, corridor, query, bends, meter, .. } = self;
        let mut trace = |meter: &mut Meter| match algorithm {
            Algorithm::Shortest => shortest.trace(view.mesh, bends, meter),
            Algorithm::Weighted => weighted.trace(view, query, bends, meter),
            _ => corridor.trace(view, query, bends, meter),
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
        if !self.is_partial {
            return Phase::Done(Status::Unreachable);
        }
        self.flood.start(self.query.from.0);
        Phase::Flood
    }

    /// Starts a search for the flood's nearest place of this number, or once all have been tried,
    /// for the cheapest of them.
    fn approach(&mut self, view: AgentView<'_>, number: usize, best: (f64, usize)) -> Phase {
        let Nearest { places, count, .. } = self.flood.nearest;
        let (is_last, chosen) =
            (count == 1 || number == count, if number < count { number } else { best.1 });
        self.seek(view, places[chosen], Phase::Approach { number, best, is_last })
    }

    fn seek(&mut self, view: AgentView<'_>, to: Site, phase: Phase) -> Phase {
        (self.earlier, self.stage) = (self.counters().expanded, Stage::Expanding);
        self.meter.spend(prices::SEEK + self.query.aim(view, to, &mut self.goal_polygons));
        match self.algorithm {
            Algorithm::Shortest => self.shortest.start(&self.query),
            Algorithm::Weighted => self.weighted.start(&self.query),
            _ => self.corridor.start(view, &self.query, &self.goal_polygons),
        }
        phase
    }
}
