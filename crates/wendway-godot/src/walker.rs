//! The link between an agent node, its parent, and the library's agent.
//!
//! In each physics frame, [`Walker::report_to`] tells the navigator what has changed in the scene. After the
//! navigator's update, [`Walker::follow`] works out the parent's move and the node's signals.

mod body;
mod following;
mod order;
mod settings;

use godot::prelude::*;
use wendway::{AgentId, AgentStatus};

pub use self::body::{Body, Move};
pub use self::following::Effects;
pub use self::order::{Goal, Order};
pub use self::settings::{AgentNode, Settings};
use crate::fault::{Fault, LastFault, Result};
use crate::ground::{Ground, no_room, unless_off_map};
use crate::space::{Spatial, finite, level, node_of, point, vector};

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
    /// Where the parent was last put or seen. If it is elsewhere, the game has moved it.
    parent_position: Vector3,
    /// How far the parent is from where it belongs, while it catches up with an agent that a new wall has moved.
    lag: Vector3,
    crossing: Option<Crossing>,
    /// Whether this frame's update has raised `Arrived`, and `Displaced`.
    has_arrived: bool,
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
        if let Err(fault) = self.give_order(ground) {
            fault.print(node);
            self.abandon_order();
        }
    }

    /// Takes the agent off its map, which may have gone already, and halts its parent.
    pub fn leave(&mut self, ground: Option<&mut Ground>, body: &Body) {
        let Some(placed) = self.placed.take() else { return };
        if let Some(ground) = ground {
            _ = ground.navigator.remove_agent(placed.handle);
        }
        if placed.settings.moves_parent && body.spatial.is_present() {
            body.clone().set_velocity(Vector3::ZERO);
        }
        self.velocity = Vector3::ZERO;
        self.order.renew();
    }

    /// Stops the agent, which then emits `navigation_finished`.
    fn abandon_order(&mut self) {
        self.order.give(Goal::None);
        self.order.is_active = true;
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
        let (feet, manual) =
            (position - settings.base_offset, !settings.moves_parent || body.has_physics());
        let Some(placed) = &mut self.placed else {
            let options = settings.options_on(ground, manual, is_paused)?;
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
            let options = settings.options_on(ground, manual, is_paused)?;
            ground.navigator.set_agent_options(placed.handle, &options)?;
            (placed.settings, placed.is_paused) = (settings, is_paused);
        }
        // Reading a global position back does not give exactly what was written.
        let rounding = 1e-4 * placed.settings.options.radius + 1e-6 * position.length();
        if manual || position.distance_to(placed.parent_position) > rounding {
            ground.navigator.set_position(placed.handle, point(feet))?;
            (placed.parent_position, placed.lag) = (position, Vector3::ZERO);
        }
        Ok(())
    }

    fn give_order(&mut self, ground: &mut Ground) -> Result<()> {
        let (Some(placed), order) = (&mut self.placed, &mut self.order) else { return Ok(()) };
        // A body that is being carried over a link has no ground to stop on.
        let is_carried = placed.crossing.is_some()
            && placed.settings.moves_parent
            && !placed.settings.options.wait_at_links;
        if is_carried || !order.is_new && !matches!(order.goal, Goal::Node(_)) {
            return Ok(());
        }
        let (is_new, handle) = (std::mem::take(&mut order.is_new), placed.handle);
        match &order.goal {
            Goal::None => return Ok(ground.navigator.stop(handle)?),
            Goal::Path(points) => {
                let points: Vec<_> = points.iter().copied().map(point).collect();
                return ground
                    .navigator
                    .set_path(handle, &points)
                    .map_err(|error| Fault(format!("follow_path: {error}")));
            }
            Goal::Position(_) => {}
            Goal::Node(id) => {
                match node_of(Some(*id)).and_then(Spatial::of).filter(Spatial::is_present) {
                    Some(target) => order.target = finite("target_node", target.position())?,
                    None => {
                        self.abandon_order();
                        return self.give_order(ground);
                    }
                }
            }
        }
        let is_chase = matches!(order.goal, Goal::Node(_));
        let send = |ground: &mut Ground, target| {
            if is_chase {
                ground.navigator.chase(handle, target)
            } else {
                ground.navigator.set_destination(handle, target)
            }
        };
        order.is_off_map = unless_off_map(send(ground, point(order.target)))?.is_none();
        if order.is_off_map {
            let nearest = ground.nearest(order.target, &placed.settings.query_options(ground)?)?;
            send(ground, nearest.ok_or_else(|| no_room(placed.settings.options.radius))?)?;
        }
        // The library raises no event for an agent that is sent to where it has arrived already.
        placed.has_arrived |=
            is_new && ground.navigator.agent(handle)?.status == AgentStatus::Arrived;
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
