//! Adding agents, giving them orders, and reading them back.

use alloc::collections::TryReserveError;

use crate::agent::{AgentContext, AgentRecord, Requested};
use crate::error::no_memory;
use crate::finder::{End, Query};
use crate::handle::Handle;
use crate::queue::Job;
use crate::tiles::TileSet;
use crate::vector::Vector;
use crate::world::World;
use crate::{Agent, AgentId, AgentOptions, Map, MapId, Navigator, Point, Position, Result};

/// # Agents
///
/// An agent never leaves walkable space, and plans again when an edit cuts its path. Agents keep
/// apart only if they have [avoidance](AgentOptions::avoidance).
impl Navigator {
    /// Puts a new agent on a map. It is an error if the agent can stand neither at `position` nor
    /// within its [snapping distance](crate::PathOptions::snap).
    pub fn add_agent(
        &mut self,
        map: MapId,
        position: impl Position,
        options: &AgentOptions,
    ) -> Result<AgentId> {
        let level = self.map(map)?;
        let agent = AgentRecord::new(map, level, level.point(position)?, options)?;
        self.try_search(map, agent.state.body.spot.position, &agent.options)?;
        self.prepare(map)?;
        self.reserve_agent().map_err(no_memory)?;
        self.prepare_crowds(options)?;
        let id = self.world.agents.insert(agent)?;
        self.order(id, |context| context.index_route()).map(|()| id)
    }

    /// Removes an agent, and its events that have not been taken.
    pub fn remove_agent(&mut self, agent: AgentId) -> Result<()> {
        let World { agents, shared, .. } = &mut self.world;
        let mut state = agents.remove(agent)?.state;
        state.routes_mut().into_iter().for_each(|route| shared.routes.clear(route));
        self.crowds.note_change();
        shared.tiles.set(agent.index(), &TileSet::EMPTY);
        shared.events.abandon(state.unread, |other| agents.get(other).is_ok());
        if state.plan.is_queued() {
            self.queue.withdraw(Job::Agent(agent), &self.world);
        }
        Ok(())
    }

    /// An agent's current state, including its position, velocity and heading.
    #[inline]
    pub fn agent(&self, agent: AgentId) -> Result<Agent> {
        Ok(self.world.agents.get(agent)?.report(agent))
    }

    /// Every agent, in an order that only adding and removing change.
    pub fn agents(&self) -> impl Iterator<Item = Agent> {
        self.world.agents.iter().map(|(id, agent)| agent.report(id))
    }

    /// How many agents there are.
    pub fn agent_count(&self) -> usize {
        self.world.agents.len()
    }

    /// The points that an agent has yet to pass, as of the last update.
    pub fn remaining_path(&self, agent: AgentId) -> Result<impl Iterator<Item = Point>> {
        let route = &self.world.agents.get(agent)?.state.course.route;
        Ok(self.world.shared.routes.iter(route).map(|stop| stop.spot.position))
    }

    /// How far an agent has yet to walk, measured in the same way as its speed. Links add nothing,
    /// and at the end of a path, even a partial one, the distance is 0. There is no distance
    /// (`None`) if the agent has no path, or is waiting for a path to a new destination.
    pub fn distance_left(&self, agent: AgentId) -> Result<Option<f64>> {
        Ok(self
            .world
            .agents
            .get(agent)?
            .distance_left(self.map_of(agent)?, &self.world.shared.routes))
    }

    /// The options that an agent was last given.
    pub fn agent_options(&self, agent: AgentId) -> Result<AgentOptions> {
        Ok(self.world.agents.get(agent)?.given_options())
    }

    /// Changes an agent's options. If its path options change, the agent plans again.
    pub fn set_agent_options(&mut self, agent: AgentId, options: &AgentOptions) -> Result<()> {
        let old = self.world.agents.get(agent)?;
        let (map, position) = (old.map, old.state.body.spot.position);
        let fitted =
            options.clone().fitted_again(self.map(map)?, Some(&old.given_options().path))?;
        let (old_priority, is_queued) = (old.options.path.priority, old.state.plan.is_queued());
        let is_resized = fitted.path.body() != old.options.path.body();
        if is_resized || options.path != old.given_options().path {
            self.try_search(map, position, &fitted)?;
        }
        self.prepare_crowds(options)?;
        if old_priority != options.path.priority && is_queued {
            self.queue.note_priority();
        }
        let is_other_body =
            self.world.agents.get_mut(agent)?.set_options(fitted, Requested::of(&options.path));
        self.order(agent, |context| {
            if is_other_body {
                context.change_body();
            }
            if is_resized {
                context.carry_over();
            }
        })
    }

    /// Sends an agent to a destination. The agent keeps to its old path until the new path is
    /// ready.
    ///
    /// The order ends in an [`Arrived`](crate::EventKind::Arrived), a
    /// [`NoPath`](crate::EventKind::NoPath) or a [`Failed`](crate::EventKind::Failed) event, unless
    /// another order comes first. Giving the same destination again changes nothing, except that it
    /// ends a chase.
    pub fn set_destination(&mut self, agent: AgentId, destination: impl Position) -> Result<()> {
        self.world.act(agent, |context| {
            context.set_destination(context.map.map.point(destination)?, false)
        })
    }

    /// Sends an agent after a moving target: call this every frame. While the target moves by a little at a
    /// time, the agent keeps pace with it, and neither `Arrived` nor `NoPath` is raised again.
    pub fn chase(&mut self, agent: AgentId, target: impl Position) -> Result<()> {
        self.world
            .act(agent, |context| context.set_destination(context.map.map.point(target)?, true))
    }

    /// Sends an agent along a path of the game's own, whose last point is its destination.
    ///
    /// The agent finds its own way to the first point. Each later point must be a straight walk or a link from the one
    /// before. A path that was found from the agent's position may start just behind it, at the centre of its cell or at
    /// its nearest waypoint. The agent does not walk back to such a point.
    ///
    /// If an edit cuts the path, the agent finds its own way to that destination.
    pub fn set_path(&mut self, agent: AgentId, points: &[Point]) -> Result<()> {
        self.world.act(agent, |context| context.set_path(points))
    }

    /// Makes an agent look for a better path, even if it has arrived. Without this call, an agent
    /// looks for another path to the same destination only when its current path is cut.
    pub fn replan(&mut self, agent: AgentId) -> Result<()> {
        self.order(agent, |context| context.replan())
    }

    /// Halts an agent at once, and takes away its destination.
    pub fn stop(&mut self, agent: AgentId) -> Result<()> {
        self.order(agent, |context| context.stop())
    }

    /// Puts an agent somewhere else on its map. An agent that was on its way goes on from there.
    pub fn teleport(&mut self, agent: AgentId, position: impl Position) -> Result<()> {
        self.world.act(agent, |context| context.teleport(context.map.map.point(position)?))
    }

    /// Tells an agent where the game has really moved it. The agent takes the nearest place that is
    /// on the map, and the next update works out its progress from there. While the agent waits at
    /// a link, it takes `position` as given, so that the game can carry it across.
    pub fn set_position(&mut self, agent: AgentId, position: impl Position) -> Result<()> {
        let position = self.map_of(agent)?.point(position)?;
        self.order(agent, |context| context.move_to(position, true))
    }

    /// Pushes an agent by an offset. The agent slides along walls and never passes through one.
    pub fn push(&mut self, agent: AgentId, by: impl Position) -> Result<()> {
        let by = Vector::from(self.map_of(agent)?.point(by)?);
        self.order(agent, |context| {
            context.move_to((by + context.state.body.spot.position.into()).point(), false)
        })
    }

    /// Turns an agent to face a direction at once.
    pub fn set_heading(&mut self, agent: AgentId, heading: impl Position) -> Result<()> {
        self.world.act(agent, |context| context.set_heading(context.map.map.point(heading)?))
    }

    /// Moves an agent that is waiting at a link to the link's far end, from where the agent goes
    /// on.
    pub fn finish_link(&mut self, agent: AgentId) -> Result<()> {
        self.world.act(agent, |context| context.finish_link())
    }

    /// Makes room for one more agent in the lists that updates fill.
    fn reserve_agent(&mut self) -> Result<(), TryReserveError> {
        let World { agents, shared, .. } = &mut self.world;
        let count = agents.len() + 1;
        for list in [&mut shared.listed, &mut shared.unchecked] {
            // Removed agents are left in the lists, until there may be as many of them as of others.
            if list.len() > 2 * count {
                list.retain(|&agent| agents.get(agent).is_ok());
            }
            list.try_reserve(count)?;
        }
        shared.events.reserve(count).and(shared.tiles.reserve(agents.places() + 1))
    }

    /// Gets avoidance ready for an agent that is about to have these options.
    fn prepare_crowds(&mut self, options: &AgentOptions) -> Result<()> {
        self.crowds.note_change();
        if options.avoidance { self.crowds.reserve(&self.world, 1) } else { Ok(()) }
    }

    fn map_of(&self, agent: AgentId) -> Result<&Map> {
        self.map(self.world.agents.get(agent)?.map)
    }

    pub(super) fn order(
        &mut self,
        agent: AgentId,
        order: impl FnOnce(&mut AgentContext<'_>),
    ) -> Result<()> {
        self.world.act(agent, |context| {
            order(context);
            Ok(())
        })
    }

    /// Refuses any options that a search from `position` would refuse.
    fn try_search(&mut self, map: MapId, position: Point, options: &AgentOptions) -> Result<()> {
        let ends = [End::Position(position)];
        let query = Query::new(ends[0], &ends, &options.path);
        self.last_searched_map = None;
        match self
            .searcher
            .scratch
            .with(&self.world.maps.get(map)?.map, |finder, _| finder.start(&query))
        {
            Err(error) if error.kind() != crate::ErrorKind::OffMap => Err(error),
            _ => Ok(()),
        }
    }
}
