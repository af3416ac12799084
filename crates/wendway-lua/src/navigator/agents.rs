//! Adding agents, giving them orders, and reading them back.

use wendway::{AgentId, Navigator, Point};

use super::{method, points};
use crate::class::Class;
use crate::output::Reusing;
use crate::values::{is_flat, point};

type Order = fn(&mut Navigator, AgentId) -> wendway::Result<()>;
type OrderWithPoint = fn(&mut Navigator, AgentId, Point) -> wendway::Result<()>;

const ORDERS: [(&str, Order); 4] = [
    ("remove_agent", Navigator::remove_agent),
    ("replan", Navigator::replan),
    ("stop", Navigator::stop),
    ("finish_link", Navigator::finish_link),
];

const ORDERS_WITH_POINTS: [(&str, &str, OrderWithPoint); 6] = [
    ("set_destination", "destination", Navigator::set_destination),
    ("chase", "target", Navigator::chase),
    ("teleport", "position", Navigator::teleport),
    ("set_position", "position", Navigator::set_position),
    ("push", "by", Navigator::push),
    ("set_heading", "heading", Navigator::set_heading),
];

pub fn add(class: &Class) -> mlua::Result<()> {
    method(class, "add_agent", ["map", "position", "options"], |navigator, [map, at, options]| {
        let (map, [position]) = points(navigator, &map, [at])?;
        Ok(navigator.add_agent(map, position, &options.get()?)?)
    })?;
    for (name, order) in ORDERS {
        method(class, name, ["agent"], move |navigator, [agent]| {
            Ok(order(navigator, agent.get()?)?)
        })?;
    }
    for (name, parameter, order) in ORDERS_WITH_POINTS {
        method(class, name, ["agent", parameter], move |navigator, [agent, given]| {
            let agent = navigator.agent(agent.get()?)?;
            let given = point(&given, is_flat(navigator.map(agent.map)?))?;
            Ok(order(navigator, agent.id, given)?)
        })?;
    }
    method(class, "set_path", ["agent", "points"], |navigator, [agent, given]| {
        let agent = navigator.agent(agent.get()?)?;
        let is_flat = is_flat(navigator.map(agent.map)?);
        Ok(navigator.set_path(agent.id, &given.list(|at| point(at, is_flat))?)?)
    })?;
    method(class, "agent", ["agent", "into"], |navigator, [agent, into]| {
        Ok(Reusing(navigator.agent(agent.get()?)?, into.get()?))
    })?;
    method(class, "agents", ["into"], |navigator, [into]| {
        Ok(Reusing(navigator.agents().collect::<Vec<_>>(), into.get()?))
    })?;
    method(class, "agent_count", [], |navigator, []| Ok(navigator.agent_count()))?;
    method(class, "remaining_path", ["agent", "into"], |navigator, [agent, into]| {
        Ok(Reusing(navigator.remaining_path(agent.get()?)?.collect::<Vec<_>>(), into.get()?))
    })?;
    method(class, "distance_left", ["agent"], |navigator, [agent]| {
        Ok(navigator.distance_left(agent.get()?)?)
    })?;
    method(class, "agent_options", ["agent"], |navigator, [agent]| {
        Ok(navigator.agent_options(agent.get()?)?)
    })?;
    method(class, "set_agent_options", ["agent", "options"], |navigator, [agent, options]| {
        Ok(navigator.set_agent_options(agent.get()?, &options.get()?)?)
    })
}
