//! After an update: the parent's move, and the agent node's signals.

use godot::prelude::*;
use wendway::{Agent, AgentStatus, EventKind, Space};

use super::character::Crowd;
use super::{Body, Crossing, Goal, Move, Placed, Walker};
use crate::fault::{Fault, Result};
use crate::ground::Ground;
use crate::signal::Pending;
use crate::space::{level, vector};

/// A parent catches up with an agent that a new wall has moved at this many times the agent's speed.
const CATCH_UP: f32 = 2.0;

/// What is to be done once the update is over.
#[derive(Default)]
pub struct Effects {
    pub moves: Vec<Move>,
    pub signals: Vec<Pending>,
    /// The highest step that the map takes to be walkable.
    pub max_climb: f32,
    crowd: Crowd,
}

impl Effects {
    pub fn apply(self, seconds: f32) {
        self.moves.into_iter().for_each(|it| it.apply(&self.crowd, self.max_climb, seconds));
        self.signals.into_iter().for_each(Pending::emit);
    }
}

impl Walker {
    /// Takes note of one of the agent's events. `link` is the node of the link that the event is about, if any.
    pub fn note(
        &mut self,
        event: EventKind,
        link: Option<Gd<Node>>,
        node: &Gd<Node>,
        body: &Body,
        effects: &mut Effects,
    ) {
        let Some(placed) = &mut self.placed else { return };
        let position = |point| body.spatial.variant(vector(point));
        match event {
            EventKind::Arrived => placed.has_arrived = true,
            EventKind::ReachedLink { from, to, kind, .. } => {
                let has_own_height = !placed.carries(body);
                if has_own_height || placed.settings.options.wait_at_links {
                    // A physics body's origin stays as high above the ground as it is now.
                    let offset = placed.parent_position - vector::<Vector3>(from);
                    let height = if has_own_height {
                        offset - level(body.spatial.space(), offset)
                    } else {
                        placed.settings.base_offset
                    };
                    placed.crossing =
                        Some(Crossing { exit: vector::<Vector3>(to) + height, is_finished: false });
                }
                let mut details = VarDictionary::new();
                details.set("position", &position(from));
                details.set("link_entry_position", &position(from));
                details.set("link_exit_position", &position(to));
                details.set("owner", &link.to_variant());
                details.set("kind", kind);
                effects.signals.push(Pending::new(
                    node,
                    "link_reached",
                    Some(details.to_variant()),
                ));
                effects.signals.extend(
                    link.map(|link| Pending::new(&link, "agent_entered", Some(node.to_variant()))),
                );
            }
            EventKind::Displaced { from, .. } => {
                placed.is_displaced = true;
                effects.signals.push(Pending::new(node, "displaced", Some(position(from))));
            }
            EventKind::Stuck if !placed.is_paused => {
                effects.signals.push(Pending::new(node, "stuck", None))
            }
            EventKind::Failed(kind) => {
                Fault(format!("the search for a path failed ({kind:?}), so the agent has stopped"))
                    .print(node);
                self.abandon_order();
            }
            _ => {}
        }
    }

    /// Works out the parent's move and the node's signals.
    pub fn follow(
        &mut self,
        ground: &mut Ground,
        node: &Gd<Node>,
        body: &Body,
        seconds: f32,
        effects: &mut Effects,
    ) -> Result<()> {
        let Some(placed) = self.placed.as_mut().filter(|placed| !placed.is_paused) else {
            self.velocity = Vector3::ZERO;
            return Ok(());
        };
        let agent = ground.navigator.agent(placed.handle)?;
        placed.crossing = placed.crossing.filter(|_| agent.status == AgentStatus::AtLink);
        let position;
        (position, self.velocity) = match placed.crossing {
            Some(crossing) => placed.cross(crossing, ground, seconds)?,
            None if placed.carries(body) => {
                (Some(placed.carry(&agent, seconds)), vector(agent.velocity))
            }
            None if placed.settings.moves_parent => {
                effects.crowd.add(body.spatial.node().instance_id(), &placed.settings.options);
                (None, placed.drive(&agent, ground.space, seconds))
            }
            None => (None, vector(agent.desired_velocity)),
        };
        if placed.settings.moves_parent {
            let is_left_to_the_game = placed.crossing.is_some() && position.is_none();
            let is_still =
                position == Some(placed.parent_position) && self.velocity == Vector3::ZERO;
            let is_turning = placed.settings.rotates_parent && self.velocity != Vector3::ZERO;
            if !is_left_to_the_game && !is_still {
                let heading = is_turning.then(|| vector(agent.heading));
                effects.moves.push(Move {
                    body: body.clone(),
                    position,
                    velocity: self.velocity,
                    heading,
                });
            }
            placed.parent_position = position.unwrap_or(placed.parent_position);
        } else {
            let velocity = body.spatial.variant(self.velocity);
            effects.signals.push(Pending::new(node, "velocity_computed", Some(velocity)));
        }
        self.note_progress(&agent, ground, node, effects)
    }

    /// Updates the order from the agent's status, and queues the signals that end an order.
    fn note_progress(
        &mut self,
        agent: &Agent,
        ground: &Ground,
        node: &Gd<Node>,
        effects: &mut Effects,
    ) -> Result<()> {
        let (Some(placed), order) = (&mut self.placed, &mut self.order) else { return Ok(()) };
        let mut emit = |name| effects.signals.push(Pending::new(node, name, None));
        let has_arrived = std::mem::take(&mut placed.has_arrived);
        if order.is_new && order.goal != Goal::None {
            return Ok(());
        }
        let is_unreachable = order.is_off_map || agent.status == AgentStatus::NoPath;
        if std::mem::replace(&mut order.is_unreachable, is_unreachable) != is_unreachable
            && is_unreachable
        {
            emit("target_unreachable");
        }
        if has_arrived && !is_unreachable {
            order.is_reached = true;
            emit("target_reached");
        }
        let was_active = order.is_active;
        order.is_active = match agent.status {
            AgentStatus::Moving | AgentStatus::AtLink => order.goal != Goal::None,
            AgentStatus::NoPath if agent.is_planning => was_active,
            AgentStatus::NoPath => {
                ground.navigator.distance_left(agent.id)?.is_some_and(|left| left > 0.0)
            }
            _ => false,
        };
        order.is_reached &= !order.is_active;
        // A chasing agent stops and starts with its target, but arrives only once until it has fallen well behind.
        let is_keeping_up =
            matches!(order.goal, Goal::Node(_)) && agent.status == AgentStatus::Arrived;
        order.is_reached |= is_keeping_up && !is_unreachable;
        if has_arrived || was_active && !order.is_active && !is_keeping_up {
            emit("navigation_finished");
        }
        Ok(())
    }
}

impl Placed {
    /// The position of a parent that goes where the agent does.
    fn carry(&mut self, agent: &Agent, seconds: f32) -> Vector3 {
        let position = vector::<Vector3>(agent.position) + self.settings.base_offset;
        if std::mem::take(&mut self.is_displaced) {
            self.lag = self.parent_position - position;
        }
        self.lag = self.lag.move_toward(Vector3::ZERO, self.catch_up_speed() * seconds);
        position + self.lag
    }

    /// The velocity that takes a physics body to where the agent has gone. If the body is held up, the next frame
    /// puts the agent back. A manual agent would serve less well, since it does not step aside while it has no target.
    fn drive(&mut self, agent: &Agent, space: Space, seconds: f32) -> Vector3 {
        let step = level(space, vector::<Vector3>(agent.position) - self.parent_position);
        if step.length() <= self.rounding() {
            return Vector3::ZERO;
        }
        let step = step.limit_length(Some(self.catch_up_speed() * seconds));
        self.parent_position += step;
        step / seconds
    }

    fn catch_up_speed(&self) -> f32 {
        CATCH_UP * self.settings.options.speed.max(self.settings.options.radius)
    }

    /// The position, if the parent is to be put anywhere, and the velocity of an agent on a link.
    fn cross(
        &mut self,
        crossing: Crossing,
        ground: &mut Ground,
        seconds: f32,
    ) -> Result<(Option<Vector3>, Vector3)> {
        let (options, moves_parent) = (&self.settings.options, self.settings.moves_parent);
        if options.wait_at_links && !crossing.is_finished {
            return Ok((None, Vector3::ZERO));
        }
        let reach = if crossing.is_finished {
            f32::MAX
        } else {
            (options.link_speed * seconds).min(f32::MAX)
        };
        let next = self.parent_position.move_toward(crossing.exit, reach);
        let velocity = if crossing.is_finished {
            Vector3::ZERO
        } else {
            (next - self.parent_position) / seconds
        };
        let is_near = self.parent_position.distance_to(crossing.exit)
            <= options.stopping_distance.max(options.radius / 2.0);
        if crossing.is_finished || if moves_parent { next == crossing.exit } else { is_near } {
            self.crossing = None;
            ground.navigator.finish_link(self.handle)?;
        }
        Ok((moves_parent.then_some(next), velocity))
    }
}
