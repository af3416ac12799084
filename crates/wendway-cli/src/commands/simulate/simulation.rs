//! A scene under way. This plays the part of the game.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use wendway::{Agent, AgentId, AgentStatus, EventKind, Map, MapId, Navigator, Point};

use super::scene::{Scene, SceneAgent};

/// The run ends early once every agent has stood still, with nowhere to go, for this long.
const QUIET_SECONDS: f64 = 5.0;

pub struct Simulation<'a> {
    scene: &'a Scene,
    navigator: Navigator,
    map: MapId,
    /// Each agent as of the last tick, in the scene's order.
    agents: Vec<Agent>,
    ticks: u32,
    last_arrival: u32,
    /// The last tick in which an agent moved or had somewhere to go.
    last_activity: u32,
    time_in_updates: Duration,
}

impl<'a> Simulation<'a> {
    pub fn new(map: Map, scene: &'a Scene) -> Result<Self> {
        let mut navigator = Navigator::new();
        let map = navigator.add_map(map)?;
        let agents = scene.agents.iter().enumerate().map(|(number, agent)| {
            add(&mut navigator, map, agent).with_context(|| format!("agent {number}"))
        });
        let agents = agents.collect::<Result<_>>()?;
        let (ticks, last_arrival, last_activity, time_in_updates) = Default::default();
        Ok(Self {
            scene,
            navigator,
            map,
            agents,
            ticks,
            last_arrival,
            last_activity,
            time_in_updates,
        })
    }

    pub fn is_over(&self) -> bool {
        self.ticks >= self.scene.ticks
            || self.seconds_at(self.ticks - self.last_activity) >= QUIET_SECONDS
    }

    pub fn step(&mut self) -> Result<()> {
        let (tick, began) = (self.scene.tick as f32, Instant::now());
        self.navigator.update(tick)?;
        self.time_in_updates += began.elapsed();
        self.ticks += 1;

        while let Some(event) = self.navigator.next_event() {
            if let EventKind::Failed(cause) = event.kind
                && let Some(number) = self.agents.iter().position(|agent| agent.id == event.agent)
            {
                bail!("agent {number}: its search failed: {cause:?}");
            }
        }
        for (number, (old, given)) in self.agents.iter_mut().zip(&self.scene.agents).enumerate() {
            let new = steer(&mut self.navigator, old.id, given, tick)
                .with_context(|| format!("agent {number}"))?;
            if new.status == AgentStatus::Arrived && old.status != AgentStatus::Arrived {
                self.last_arrival = self.ticks;
            }
            if new.status == AgentStatus::Moving || new.position != old.position {
                self.last_activity = self.ticks;
            }
            *old = new;
        }
        Ok(())
    }

    pub fn map(&self) -> Result<&Map> {
        Ok(self.navigator.map(self.map)?)
    }

    pub fn positions(&self) -> impl Iterator<Item = Point> {
        self.agents.iter().map(|agent| agent.position)
    }

    /// The agents that the scene gave a destination, with their numbers.
    pub fn sent(&self) -> impl Iterator<Item = (usize, &Agent)> {
        self.agents.iter().enumerate().filter(|&(number, _)| self.scene.agents[number].to.is_some())
    }

    /// How many updates have run.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// The last tick in which an agent arrived, or 0.
    pub fn last_arrival(&self) -> u32 {
        self.last_arrival
    }

    /// The time at the end of a tick, rounded to a nanosecond so that 3 ticks of 0.1 are 0.3.
    pub fn seconds_at(&self, ticks: u32) -> f64 {
        (f64::from(ticks) * self.scene.tick * 1e9).round() / 1e9
    }

    pub fn mean_update_us(&self) -> f64 {
        self.time_in_updates.as_secs_f64() * 1e6 / f64::from(self.ticks.max(1))
    }
}

fn add(navigator: &mut Navigator, map: MapId, given: &SceneAgent) -> Result<Agent> {
    let id = navigator.add_agent(map, given.at, &given.options)?;
    if let Some(to) = given.to {
        navigator.set_destination(id, to).context("\"to\"")?;
    }
    Ok(navigator.agent(id)?)
}

/// Does for an agent what a game would do after an update.
fn steer(navigator: &mut Navigator, id: AgentId, given: &SceneAgent, tick: f32) -> Result<Agent> {
    let Agent { status, position, desired_velocity: velocity, .. } = navigator.agent(id)?;
    if status == AgentStatus::AtLink {
        navigator.finish_link(id)?;
    } else if given.options.manual && velocity != Point::default() {
        let [position, velocity] = [position, velocity].map(<[f32; 3]>::from);
        navigator.set_position(id, [0, 1, 2].map(|axis| position[axis] + velocity[axis] * tick))?;
        // A manual agent that steps aside after arriving loses its destination.
        if let (Some(to), AgentStatus::Idle) = (given.to, navigator.agent(id)?.status) {
            navigator.set_destination(id, to)?;
        }
    }
    Ok(navigator.agent(id)?)
}
