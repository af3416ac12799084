//! A map node's state while it is in the tree: its ground, and the agents, obstacles, areas and links on it.

mod building;
mod drawing;
mod frame;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use godot::prelude::*;
use wendway::GroupOptions;

pub use self::building::{MapNode, Recipe, Tuning};
use crate::fault::{Fault, LastFault, Result, describe};
use crate::fixture::{Fixture, FixtureNode};
use crate::ground::Ground;
use crate::sketch::Sketch;
use crate::sources::{Source, Tiles};
use crate::space::Spatial;
use crate::walker::{AgentNode, Body, Goal, Walker};

/// A node that belongs on a map.
#[derive(Clone)]
pub enum Member {
    Agent(Agent),
    Fixture(DynGd<Node, dyn FixtureNode>, Spatial),
}

#[derive(Clone)]
pub struct Agent {
    pub node: DynGd<Node, dyn AgentNode>,
    pub body: Body,
    pub walker: Rc<RefCell<Walker>>,
}

impl Agent {
    fn report_to(&self, ground: &mut Ground) {
        let settings = self.node.dyn_bind().settings();
        self.walker.borrow_mut().report_to(ground, &self.node, &self.body, settings);
    }
}

pub struct World {
    node: DynGd<Node, dyn MapNode>,
    pub host: Spatial,
    /// What the ground was built from, and the map node's transform at the time.
    built_from: Option<(Source, Transform3D)>,
    /// The ground, or why there is none.
    ground: Result<Ground>,
    tiles: Option<Tiles>,
    /// The tuning that the ground has been given.
    tuning: Option<Tuning>,
    /// The seconds since the last attempt to build.
    build_age: f32,
    /// The frames until agents may next look for better paths.
    until_replan: u8,
    /// Whether `map_changed` is due.
    is_rebuilt: bool,
    // Ids rise as objects are made, so members are always updated in the same order.
    agents: BTreeMap<InstanceId, Agent>,
    fixtures: BTreeMap<InstanceId, Fixture>,
    /// Whether any fixture has come, gone or been set since they were last put on the ground.
    are_fixtures_stale: bool,
    /// The tag of the latest fixture. Tag 0 is left for the links that come with a map.
    last_tag: u32,
    pub fault: LastFault,
    ground_sketch: (Sketch, Option<u64>),
    member_sketch: Sketch,
}

impl World {
    pub fn new(node: DynGd<Node, dyn MapNode>, host: Spatial) -> Self {
        Self {
            node,
            host,
            built_from: None,
            ground: Err(Fault("the map has not been built".into())),
            tiles: None,
            tuning: None,
            build_age: 0.0,
            until_replan: 0,
            is_rebuilt: false,
            agents: BTreeMap::new(),
            fixtures: BTreeMap::new(),
            are_fixtures_stale: false,
            last_tag: 0,
            fault: LastFault::default(),
            ground_sketch: Default::default(),
            member_sketch: Sketch::default(),
        }
    }

    /// The ground as it was last built, without bringing it up to date.
    pub fn built_ground(&self) -> Option<&Ground> {
        self.ground.as_ref().ok()
    }

    /// Adds a member. For one that is here already, notes that its properties have been set.
    pub fn admit(&mut self, id: InstanceId, member: &Member) {
        match member {
            Member::Agent(agent) => _ = self.agents.insert(id, agent.clone()),
            Member::Fixture(node, host) => {
                let fixture = self.fixtures.entry(id).or_insert_with(|| {
                    self.last_tag = self.last_tag.checked_add(1).unwrap_or(1);
                    Fixture::new(node.clone(), host.clone(), self.last_tag)
                });
                (fixture.is_stale, self.are_fixtures_stale) = (true, true);
            }
        }
    }

    pub fn dismiss(&mut self, id: InstanceId) {
        if let Some(agent) = self.agents.remove(&id) {
            agent.walker.borrow_mut().leave(self.ground.as_mut().ok(), &agent.body);
        }
        if let (Some(mut fixture), Ok(ground)) = (self.fixtures.remove(&id), &mut self.ground) {
            let was_link = fixture.link.link.is_some();
            fixture.remove(ground);
            if was_link {
                self.restore_grid_links();
            }
        }
    }

    /// Halts every agent, because the map has been paused.
    pub fn halt_agents(&self) {
        self.agents.values().for_each(|agent| agent.walker.borrow_mut().halt(&agent.body));
    }

    /// Why a member is not on the map, if it has been tried.
    pub fn fault_of(&self, id: InstanceId) -> Option<Fault> {
        let of_agent = || self.agents.get(&id)?.walker.borrow().fault.get().cloned();
        self.fixtures.get(&id).and_then(|fixture| fixture.fault.get().cloned()).or_else(of_agent)
    }

    /// The ground, with one agent's latest settings and order on it.
    pub fn ground_with(&mut self, id: InstanceId) -> Result<&mut Ground> {
        let agent = self.agents.get(&id).cloned();
        let ground = self.ground()?;
        agent.inspect(|agent| agent.report_to(ground));
        Ok(ground)
    }

    /// Sends agents to one place as a group.
    pub fn move_group(
        &mut self,
        nodes: &[Gd<Node>],
        target: Vector3,
        options: GroupOptions,
    ) -> Result<()> {
        let find = |node: &Gd<Node>| {
            let agent = self.agents.get(&node.instance_id()).cloned();
            agent.ok_or_else(|| {
                Fault(format!(
                    "{} is not an agent of this map; give agent nodes, not their parents",
                    describe(node)
                ))
            })
        };
        let agents = nodes.iter().map(find).collect::<Result<Vec<_>>>()?;
        let (ground, mut handles) = (self.ground()?, Vec::new());
        for agent in agents {
            agent.walker.borrow_mut().order.give(Goal::Position(target));
            agent.report_to(ground);
            let walker = agent.walker.borrow();
            handles.extend(
                walker.placed.as_ref().filter(|_| !walker.order.is_new).map(|it| it.handle),
            );
        }
        // If the target is off the map, the agents have been sent to the nearest place instead.
        let first = handles.first().map(|&first| ground.navigator.agent(first)).transpose()?;
        let Some(destination) = first.and_then(|first| first.destination) else { return Ok(()) };
        ground.navigator.move_group(&handles, destination, &options)?;
        Ok(())
    }
}
