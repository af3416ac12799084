//! The tables that calls answer with.

use mlua::{Lua, Value};
use wendway::{Event, EventKind, Node, Path, PathStatus};

use super::names::unnamed;
use super::record;
use crate::output::{Filling, Output};

/// A cell or a waypoint of a movement range.
pub struct Reached {
    pub node: Node,
    pub cost: f64,
}

/// A path that has points, with its links counted from 1, or the reason why there is none.
pub fn found(mut path: Path) -> Result<Path, &'static str> {
    if path.status == PathStatus::Unreachable {
        return Err("unreachable");
    }
    path.links.iter_mut().for_each(|index| *index += 1);
    Ok(path)
}

/// An answer in a batch. "No path" is false there, since nil would leave a hole in the list.
pub struct Batched(pub Path);

impl Output for Batched {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        found(self.0).map_or(Ok(Value::Boolean(false)), |path| path.write(lua, old))
    }
}

record!(Reached { node, cost });

impl Output for Event {
    fn write(self, lua: &Lua, old: Value) -> mlua::Result<Value> {
        let table = Filling::new(lua, old)?.with("agent", self.agent)?;
        match self.kind {
            EventKind::Arrived => table.with("kind", "arrived"),
            EventKind::NoPath => table.with("kind", "no_path"),
            EventKind::ReachedLink { from, to, kind, tag, .. } => {
                let table =
                    table.with("kind", "reached_link")?.with("from", from)?.with("to", to)?;
                table.with("link_kind", kind)?.with("link_tag", tag)
            }
            EventKind::Displaced { from, .. } => {
                table.with("kind", "displaced")?.with("from", from)
            }
            EventKind::Failed(error) => table.with("kind", "failed")?.with("error", error),
            EventKind::EventsLost => table.with("kind", "events_lost"),
            EventKind::Stuck => table.with("kind", "stuck"),
            kind => Err(unnamed(kind)),
        }?
        .finish()
    }
}
