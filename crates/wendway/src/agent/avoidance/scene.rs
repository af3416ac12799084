//! The bodies of one map in one step, and what each agent may know of the others. A scene is scratch: it is
//! filled afresh for each step.

use alloc::vec::Vec;

use foldhash::fast::FixedState;
use hashbrown::HashMap;
use wendway_crowd::{Body, GrowingCrowd};

use super::claims::Rival;
use super::exits::Exit;
use super::survey::Survey;
use crate::agent::state::Turn;
use crate::error::out_of_memory;
use crate::handle::Handle;
use crate::vector::Vector;
use crate::{AgentId, Error, ErrorKind, Map, MapKind, Point, Result};

/// No more agents of a chain are looked at.
const LONGEST_CHAIN: usize = 16;

#[derive(Debug, Default)]
pub(crate) struct Scene {
    /// The length of the step.
    pub seconds: f64,
    /// The length of the update that the step is part of.
    pub update_seconds: f64,
    pub is_first_step: bool,
    pub is_last_step: bool,
    /// The greatest radius of any agent on the map.
    pub largest_radius: f32,
    /// The agents' bodies come first, in the order of the navigator's table.
    pub(super) crowd: GrowingCrowd,
    /// One for each agent's body.
    pub(super) presences: Vec<Presence>,
    /// For each place in the navigator's table, the index of that agent's body. Other entries are left over.
    indices: Vec<u32>,
    pub(super) rivals: Vec<Rival>,
    pub(super) exits: Vec<Exit>,
    pub(super) survey: Survey,
    /// What agents have asked of each other in this step.
    pub notices: Vec<(AgentId, Notice)>,
    /// For each destination, the sum of the squared radii of the agents that have settled round it. It is
    /// filled when first needed.
    settled_areas: HashMap<[u32; 3], f32, FixedState>,
}

/// What other agents may know of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Presence {
    pub id: AgentId,
    /// The agent's `Progress::jam`, if it has anywhere to go.
    pub jam: Option<f32>,
    /// Where the agent has settled, if it has.
    pub rest: Option<Rest>,
    pub destination: Point,
    /// The agent's place in [`Scene::rivals`], if it has one.
    pub rival: Option<u32>,
}

/// What other agents may know of one that has gone as far as it will.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rest {
    /// The end of its route.
    pub end: Point,
    /// How far round that end the ground is known to be taken by bodies.
    pub taken: f32,
    /// Whether it has arrived. Otherwise it has no path.
    pub has_arrived: bool,
}

/// What one agent asks of another.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Notice {
    /// Get out of the way of this agent.
    YieldTo(AgentId),
    /// Give up the turn that was granted, since this agent is in the passage already.
    WaitFor(AgentId),
}

impl Scene {
    /// How far a body may walk in one step.
    #[inline]
    pub fn longest_stride(map: &Map, radius: f32) -> f64 {
        let stride = f64::from(radius) / 2.0;
        if map.is_grid() { stride.min(map.cell_width / 4.0) } else { stride }
    }

    /// An idle body on `map`. A `height` of 0 stands for the usual one.
    #[inline]
    pub fn body_at(map: &Map, position: Point, radius: f32, height: f32) -> Body {
        let mut body =
            Body::new(Vector::from(position).across(map.rise).point().into(), radius, 0.0);
        body.elevation = Vector::from(position).dot(map.rise) as f32;
        body.height = match map.map_kind() {
            _ if height > 0.0 => height,
            MapKind::Square | MapKind::Hex => f32::INFINITY,
            _ => (3.0 * radius).max(1.5 * map.cell_width as f32),
        };
        body
    }

    /// Makes room for a step with this many agents and discs, where the table of agents has this many `places`.
    pub fn reserve(&mut self, agents: usize, discs: usize, places: usize) -> Result<()> {
        fn fit<T>(list: &mut Vec<T>, count: usize) -> bool {
            list.try_reserve(count.saturating_sub(list.len())).is_ok()
        }
        let has_room = self.crowd.reserve(agents + agents / 8 + discs).is_ok()
            && fit(&mut self.presences, agents)
            && fit(&mut self.indices, places)
            && fit(&mut self.rivals, agents)
            && fit(&mut self.exits, agents)
            && self.survey.reserve()
            && fit(&mut self.notices, 2 * agents)
            && self
                .settled_areas
                .try_reserve(agents.saturating_sub(self.settled_areas.len()))
                .is_ok();
        if !has_room {
            return Err(out_of_memory());
        }
        self.indices.resize(places.max(self.indices.len()), 0);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.crowd.clear();
        self.presences.clear();
        self.rivals.clear();
        self.exits.clear();
        self.settled_areas.clear();
    }

    /// Adds an agent, for which room must have been reserved, and returns the index of its body.
    #[inline]
    pub(super) fn add(&mut self, body: Body, presence: Presence) -> usize {
        let index = self.crowd.push(body).expect("there must be room for every agent");
        self.indices[presence.id.index()] = index as u32;
        self.presences.push(presence);
        index
    }

    /// Adds `discs` and the links' exits after the agents, and gives every body its velocity. On an error,
    /// every body stands still.
    pub fn step(&mut self, discs: &mut dyn Iterator<Item = Body>, up: Vector) -> Result<()> {
        let Self { crowd, exits, .. } = self;
        let mut others = exits.iter().map(|exit| exit.body).chain(discs);
        let outcome = others
            .try_for_each(|body| crowd.push(body).map(drop))
            .or(Err(out_of_memory()))
            .and_then(|()| {
                let cause = "agents cannot avoid each other more than 1e15 from the world's origin";
                crowd
                    .step(self.seconds as f32, up.point().into())
                    .or(Err(Error::new(ErrorKind::BadValue, cause)))
            });
        outcome.inspect_err(|_| {
            crowd.bodies_mut().iter_mut().for_each(|body| body.velocity = [0.0; 3])
        })
    }

    /// The index of an agent's body, if the agent is in the scene.
    pub fn index_of(&self, id: AgentId) -> Option<usize> {
        let index = *self.indices.get(id.index())? as usize;
        (self.presences.get(index)?.id == id).then_some(index)
    }

    /// The claim of the agent whose body is at `index`, if it is an agent's and that has one.
    pub(super) fn rival_at(&self, index: usize) -> Option<&Rival> {
        Some(&self.rivals[self.presences.get(index)?.rival? as usize])
            .filter(|rival| rival.has_claim())
    }

    pub(super) fn rival(&self, id: AgentId) -> Option<&Rival> {
        self.rival_at(self.index_of(id)?)
    }

    /// `first`, the agent that it is yielding to, the one that that is yielding to, and so on to their leader.
    pub(super) fn chain<'a>(&'a self, first: &'a Rival) -> impl Iterator<Item = &'a Rival> {
        let next = |it: &&Rival| match it.turn {
            Turn::Yielding { rival } => self.rival(rival),
            _ => None,
        };
        core::iter::successors(Some(first), next).take(LONGEST_CHAIN)
    }

    /// The precedence of an agent's chain, which is that of its leader.
    pub(super) fn precedence(&self, member: &Rival) -> u64 {
        self.chain(member).last().unwrap_or(member).claim.precedence
    }

    /// The position on `map`, and the radius, of the body at `index`.
    pub(super) fn obstacle(&self, index: usize, map: &Map) -> (Point, f32) {
        let body = &self.crowd.bodies()[index];
        let level = Vector(body.position.map(f64::from));
        ((level + map.rise * body.elevation.into()).point(), body.radius)
    }

    /// Asks something of an agent. If the list is full the notice is dropped, and the sender repeats it later.
    pub(super) fn notify(&mut self, id: AgentId, notice: Notice) {
        if self.notices.len() < 2 * self.presences.len() {
            self.notices.push((id, notice));
        }
    }

    /// The sum of the squared radii of the agents that have settled round a destination.
    pub(super) fn settled_area(&mut self, destination: Point) -> f32 {
        let key = |point: Point| <[f32; 3]>::from(point).map(|part| (part + 0.0).to_bits());
        if self.settled_areas.is_empty() {
            for (presence, body) in
                self.presences.iter().zip(self.crowd.bodies()).filter(|it| it.0.rest.is_some())
            {
                *self.settled_areas.entry(key(presence.destination)).or_default() +=
                    body.radius * body.radius;
            }
        }
        self.settled_areas.get(&key(destination)).copied().unwrap_or(0.0)
    }
}
