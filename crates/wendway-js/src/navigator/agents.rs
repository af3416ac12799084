//! Agents, groups and discs.

use wasm_bindgen::prelude::wasm_bindgen;
use wendway::{Agent, AgentId, AgentOptions, DiscId, DiscOptions, GroupOptions, MapId, Point};

use super::RawNavigator;
use crate::calls::calls;
use crate::values::{Given, Pair};

#[wasm_bindgen]
impl RawNavigator {
    /// Writes x, y and z of every agent's position, velocity, desired velocity or heading: `vector` 0, 1, 2 or 3.
    pub fn copy_agent_vectors(&self, vector: u32, into: &mut [f32]) {
        let of = |agent: Agent| match vector {
            0 => agent.position,
            1 => agent.velocity,
            2 => agent.desired_velocity,
            _ => agent.heading,
        };
        for (slot, Point { x, y, z }) in
            into.as_chunks_mut().0.iter_mut().zip(self.0.borrow().agents().map(of))
        {
            *slot = [x, y, z];
        }
    }
}

calls! {
    impl RawNavigator for navigator;

    fn add_agent(map: MapId, position: Point, options: AgentOptions) {
        navigator.add_agent(map, position, &options)?
    }
    fn remove_agent(agent: AgentId) { navigator.remove_agent(agent)? }
    fn agent(agent: AgentId) { navigator.agent(agent)? }
    fn agents() { navigator.agents().collect::<Vec<_>>() }
    fn agent_ids() { navigator.agents().map(|agent| agent.id).collect::<Vec<_>>() }
    fn agent_count() { navigator.agent_count() }
    fn remaining_path(agent: AgentId) { navigator.remaining_path(agent)?.collect::<Vec<_>>() }
    fn distance_left(agent: AgentId) { navigator.distance_left(agent)? }
    fn agent_options(agent: AgentId) { navigator.agent_options(agent)? }
    fn set_agent_options(agent: AgentId, options: AgentOptions) {
        navigator.set_agent_options(agent, &options)?
    }

    fn set_destination(agent: AgentId, to: Point) { navigator.set_destination(agent, to)? }
    fn chase(agent: AgentId, target: Point) { navigator.chase(agent, target)? }
    fn set_path(agent: AgentId, points: Vec<Point>) { navigator.set_path(agent, &points)? }
    fn replan(agent: AgentId) { navigator.replan(agent)? }
    fn stop(agent: AgentId) { navigator.stop(agent)? }
    fn teleport(agent: AgentId, to: Point) { navigator.teleport(agent, to)? }
    fn set_position(agent: AgentId, to: Point) { navigator.set_position(agent, to)? }
    fn push(agent: AgentId, by: Point) { navigator.push(agent, by)? }
    fn set_heading(agent: AgentId, heading: Point) { navigator.set_heading(agent, heading)? }
    fn finish_link(agent: AgentId) { navigator.finish_link(agent)? }

    fn move_group(agents: Vec<AgentId>, to: Given, options: GroupOptions) {
        match to.has_z {
            true => navigator.move_group(&agents, to.point, &options)?,
            false => navigator.move_group(&agents, Pair(to.point), &options)?,
        }
    }

    fn add_disc(map: MapId, position: Point, options: DiscOptions) {
        navigator.add_disc(map, position, &options)?
    }
    fn move_disc(disc: DiscId, position: Given, velocity: Given) {
        match position.has_z && velocity.has_z {
            true => navigator.move_disc(disc, position.point, velocity.point)?,
            false => navigator.move_disc(disc, Pair(position.point), Pair(velocity.point))?,
        }
    }
    fn remove_disc(disc: DiscId) { navigator.remove_disc(disc)? }
}
