//! Sending many agents to one place.

use wendway_core::math;

use crate::agent::Group;
use crate::error::require;
use crate::vector::Vector;
use crate::{AgentId, Navigator, Position, Result};

/// Members with no avoidance are each given a place in the cluster. Their bodies cover this part of its area.
const PACKING: f64 = 0.4;

/// How a [group](Navigator::move_group) moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GroupOptions {
    /// Whether each member ends as far from the destination, and in the same direction, as it now is from the
    /// group's centre. By default the members gather in a cluster.
    pub keep_formation: bool,
    /// Whether every member goes at the speed of the slowest.
    pub match_speed: bool,
}

impl GroupOptions {
    wendway_core::setters! {
        with_keep_formation(keep_formation: bool),
        with_match_speed(match_speed: bool),
    }
}

/// # Groups
impl Navigator {
    /// Sends agents of one map to one place. Members that are near each other and have the same path options
    /// share one search, and walk abreast as far as there is room.
    ///
    /// Each member gets its own events, as after [`set_destination`](Self::set_destination), and leaves the group
    /// when it is sent elsewhere. On an error, no agent's order changes.
    pub fn move_group(
        &mut self,
        agents: &[AgentId],
        destination: impl Position,
        options: &GroupOptions,
    ) -> Result<()> {
        let Some(&first) = agents.first() else { return Ok(()) };
        let map = self.world.agents.get(first)?.map;
        let rally = self.map(map)?.point(destination)?;
        let (mut sum, mut area, mut pace) = (Vector::default(), 0.0, f32::INFINITY);
        for &id in agents {
            let agent = self.world.agents.get(id)?;
            require(agent.map == map, "the members of a group must be on one map")?;
            sum = sum + agent.state.position().into();
            area += f64::from(agent.options.radius) * f64::from(agent.options.radius);
            // A member that cannot move would hold the others still.
            if options.match_speed && agent.options.speed > 0.0 {
                pace = pace.min(agent.options.speed);
            }
            self.world.act(id, |context| context.check_destination(rally))?;
        }
        let (centre, rise) = (sum * (1.0 / agents.len() as f64), self.map(map)?.rise);
        let offset_of = |navigator: &Self, id| {
            navigator
                .world
                .agents
                .get(id)
                .map(|agent| (Vector::from(agent.state.position()) - centre).across(rise))
        };
        let widest = agents
            .iter()
            .flat_map(|&id| offset_of(self, id))
            .fold(0.0, |widest, it| it.length().max(widest));
        let shrinking = (math::sqrt(area / PACKING) / widest).min(1.0);
        let group = Group { rally, pace, keeps_formation: options.keep_formation };
        for &id in agents {
            let offset = offset_of(self, id)?;
            self.world.act(id, |context| {
                // Members with avoidance find their own places in a cluster.
                let scale = if group.keeps_formation {
                    1.0
                } else if context.options.avoidance {
                    0.0
                } else {
                    shrinking
                };
                context.join_group(group, offset * scale)
            })?;
        }
        Ok(())
    }
}
