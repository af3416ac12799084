//! Groups of agents, and the discs that agents avoid.

use wendway::AgentId;

use super::{method, points};
use crate::class::Class;
use crate::values::{Pair, is_flat, point, written_point};

pub fn add(class: &Class) -> mlua::Result<()> {
    method(
        class,
        "move_group",
        ["agents", "destination", "options"],
        |navigator, [agents, destination, options]| {
            let agents: Vec<AgentId> = agents.get()?;
            let is_flat = match agents.first() {
                Some(&first) => is_flat(navigator.map(navigator.agent(first)?.map)?),
                None => true,
            };
            Ok(navigator.move_group(&agents, point(&destination, is_flat)?, &options.get()?)?)
        },
    )?;
    method(class, "add_disc", ["map", "position", "options"], |navigator, [map, at, options]| {
        let (map, [position]) = points(navigator, &map, [at])?;
        Ok(navigator.add_disc(map, position, &options.get()?)?)
    })?;
    method(class, "move_disc", ["disc", "position", "velocity"], |navigator, [disc, at, by]| {
        let disc = disc.get()?;
        Ok(match (written_point(&at)?, written_point(&by)?) {
            ((at, true), (by, true)) => navigator.move_disc(disc, at, by),
            ((at, _), (by, _)) => navigator.move_disc(disc, Pair(at), Pair(by)),
        }?)
    })?;
    method(class, "remove_disc", ["disc"], |navigator, [disc]| {
        Ok(navigator.remove_disc(disc.get()?)?)
    })
}
