//! The link between an agent node, its parent, and the library's agent.
//!
//! In each physics frame, [`Walker::report_to`] tells the navigator what has changed in the scene. After the
//! navigator's update, [`Walker::follow`] works out the parent's move and the node's signals.

mod body;
mod character;
mod following;
mod order;
mod settings;

use godot::prelude::*;
use wendway::{AgentId, AgentStatus};

pub use self::body::{Body, Move};
pub use self::following::Effects;
pub use self::order::{Goal, Order};
pub use self::settings::{AgentNode, Settings};
use crate::fault::{Fault, LastFault, Result, is_editor};
use crate::ground::{Ground, no_room};
use crate::space::{finite, level, point, vector};

/// An agent node's state. It is shared by the node and its map.
#[derive(Default)]
pub struct Walker {
    pub order: Order,
    /// The agent's place on a map, while it has one.
    pub placed: Option<Placed>,
    /// The velocity that avoids others, for the coming frame.
    pub velocity: Vector3,
    pub fault: LastFault,
    /// Whether the agent has been checked for having a target but no map.
    pub is_map_checked: bool,
}

pub struct Placed {
    pub handle: AgentId,
    pub settings: Settings,
    /// Whether the options must be given again, because the map has been replaced.
    pub is_stale: bool,
    is_paused: bool,
    /// Where the parent was last sent or seen. If it is elsewhere, the game or physics has moved it.
    parent_position: Vector3,
    /// How far the parent is from where it belongs, while it catches up with an agent that a new wall has moved.
    lag: Vector3,
    crossing: Option<Crossing>,
    /// Whether this frame's update has raised `Arrived`.
    has_arrived: bool,
    /// Whether this frame's update has raised `Displaced`.
    is_displaced: bool,
}

/// A link that the agent is on.
#[derive(Clone, Copy)]
struct Crossing {
    /// Where the parent will be at the far end.
    exit: Vector3,
    /// Whether the game has called `finish_link`.
    is_finished: bool,
}

impl Placed {
    /// Whether the parent goes exactly where the library's agent does.
    fn carries(&self, body: &Body) -> bool {
        self.settings.moves_parent && !body.has_physics()
    }

    /// How far from where it was sent a parent may be, only because positions are rounded.
    fn rounding(&self) -> f32 {
        1e-4 * self.settings.options.radius + 1e-6 * self.parent_position.length()
    }
}

impl Walker {
    /// Puts the agent on the map if need be, and passes on its settings, its parent's position and its order.
    pub fn report_to(
        &mut self,
        ground: &mut Ground,
        node: &Gd<Node>,
        body: &Body,
        settings: Result<Settings>,
    ) {
        let outcome =
            settings.and_then(|settings| self.place(ground, body, settings, !node.can_process()));
        if self.fault.note(node, outcome).is_none() {
            return self.leave(Some(ground), body);
        }
        // In the editor an agent is put on its map only to find out whether it fits.
        if !is_editor()
            && let Err(fault) = self.give_order(ground)
        {
            fault.print(node);
            self.abandon_order();
        }
    }

    /// Takes the agent off its map, which may have gone already, and halts its parent.
    pub fn leave(&mut self, ground: Option<&mut Ground>, body: &Body) {
        self.halt(body);
        let Some(placed) = self.placed.take() else { return };
        if let Some(ground) = ground {
            _ = ground.navigator.remove_agent(placed.handle);
        }
        self.order.renew();
    }

    /// Takes away the agent's velocity until the map's next update. A rigid body or a script would otherwise go on with it.
    pub fn halt(&mut self, body: &Body) {
        let moves_parent = self.placed.as_ref().is_some_and(|placed| placed.settings.moves_parent);
        if moves_parent && body.spatial.is_present() {
            body.clone().set_velocity(Vector3::ZERO);
        }
        self.velocity = Vector3::ZERO;
    }

    fn place(
        &mut self,
        ground: &mut Ground,
        body: &Body,
        settings: Settings,
        is_paused: bool,
    ) -> Result<()> {
        let position = finite("global_position", body.spatial.position())
            .map_err(|it| Fault(format!("the parent's {}", it.0)))?;
        let feet = position - settings.base_offset;
        let Some(placed) = &mut self.placed else {
            let options = settings.options_on(ground, body, is_paused)?;
            let start = ground.nearest(feet, &settings.query_options(ground)?)?;
            let handle = ground.navigator.add_agent(
                ground.map,
                start.ok_or_else(|| no_room(options.radius))?,
                &options,
            )?;
            // A parent that faces straight up or down has no heading to start from.
            _ = ground.navigator.set_heading(handle, point(body.spatial.heading()));
            let (lag, crossing, is_stale, has_arrived, is_displaced) = Default::default();
            self.placed = Some(Placed {
                handle,
                settings,
                is_stale,
                is_paused,
                parent_position: position,
                lag,
                crossing,
                has_arrived,
                is_displaced,
            });
            return Ok(());
        };
        if std::mem::take(&mut placed.is_stale)
            || placed.settings != settings
            || placed.is_paused != is_paused
        {
            let options = settings.options_on(ground, body, is_paused)?;
            ground.navigator.set_agent_options(placed.handle, &options)?;
            (placed.settings, placed.is_paused) = (settings, is_paused);
        }
        let has_strayed = position.distance_to(placed.parent_position) > placed.rounding();
        if has_strayed || !placed.settings.moves_parent {
            ground.navigator.set_position(placed.handle, point(feet))?;
            (placed.parent_position, placed.lag) = (position, Vector3::ZERO);
        }
        Ok(())
    }

    /// Has an agent that is on its way look for a better path. A search under way and a path of the game's own are left alone.
    pub fn reconsider(&self, ground: &mut Ground) -> Result<()> {
        let Some(handle) = self.handle().filter(|_| !matches!(self.order.goal, Goal::Path(_)))
        else {
            return Ok(());
        };
        let agent = ground.navigator.agent(handle)?;
        if agent.status == AgentStatus::Moving && !agent.is_planning {
            ground.navigator.replan(handle)?;
        }
        Ok(())
    }

    /// Ends the crossing of a link at the next update. Returns whether the agent was on one.
    pub fn finish_link(&mut self) -> bool {
        let crossing = self.placed.as_mut().and_then(|placed| placed.crossing.as_mut());
        crossing.map(|crossing| crossing.is_finished = true).is_some()
    }

    /// The agent's position on the ground, and then the points that it has yet to pass.
    pub fn path(&self, ground: &Ground) -> Result<Vec<Vector3>> {
        let Some(Placed { handle, .. }) = self.placed else { return Ok(Vec::new()) };
        let here = ground.navigator.agent(handle)?.position;
        let points: Vec<_> = std::iter::once(here)
            .chain(ground.navigator.remaining_path(handle)?)
            .map(vector)
            .collect();
        Ok(if points.len() > 1 && self.order.is_active { points } else { Vec::new() })
    }

    /// The offset from the parent to where it should make for, if anywhere.
    pub fn way_ahead(&self, ground: &Ground) -> Result<Option<Vector3>> {
        let Some(placed) = &self.placed else { return Ok(None) };
        if let Some(crossing) = placed.crossing {
            return Ok(Some(crossing.exit - placed.parent_position));
        }
        // Avoidance steers by velocity, so the offset is as long as the way to the next bend, in that direction.
        let to_bend = self
            .path(ground)?
            .array_windows()
            .next()
            .map_or(0.0, |&[here, bend]| here.distance_to(bend));
        let direction = level(ground.space, self.velocity).normalized_or_zero();
        Ok(Some(direction * to_bend.max(placed.settings.options.stopping_distance)))
    }

    pub fn handle(&self) -> Option<AgentId> {
        self.placed.as_ref().map(|placed| placed.handle)
    }
}
