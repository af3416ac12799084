//! One frame, as a row of phases.

use crate::error::require;
use crate::map::Fresh;
use crate::queue::Job;
use crate::world::World;
use crate::{Navigator, Result};

impl Navigator {
    /// Runs one frame of `seconds`: mends what edits have broken and searches, within the
    /// [budget](crate::Settings::budget), and then moves the agents. With 0 seconds, nobody moves.
    pub fn update(&mut self, seconds: f32) -> Result<()> {
        require((0.0..=1e6).contains(&seconds), "an update must last from 0 to a million seconds")?;
        self.world.shared.clock += f64::from(seconds);
        self.budget.renew(self.settings.budget);
        self.poll_allowance = self.settings.budget;

        self.apply_edits();
        // Checks and searches each have at least half of the budget, and whatever the other leaves.
        self.check_paths(self.budget.left() / 2);
        self.plan();
        self.check_paths(0);
        self.mend_fields();
        self.move_agents(seconds.into());
        Ok(())
    }

    /// Reads each map's fresh edits, and lists for a check the agents whose tiles they touch.
    fn apply_edits(&mut self) {
        let World { maps, agents, shared, .. } = &mut self.world;
        for (map, edited) in maps.iter_mut() {
            match edited.changes.take_fresh(edited.version) {
                None => {}
                Some(Fresh::Everywhere) => {
                    for (id, agent) in agents.iter_mut().filter(|(_, agent)| agent.map == map) {
                        agent.state.note_edits(id, 0, shared);
                    }
                }
                Some(Fresh::Local(since, tiles)) => {
                    for block in 0..shared.tiles.blocks() {
                        for place in shared.tiles.agents_in(block, &tiles) {
                            if let Some((id, agent)) =
                                agents.at_mut(place).filter(|it| it.1.map == map)
                            {
                                agent.state.note_edits(id, since, shared);
                            }
                        }
                    }
                }
            }
        }
    }

    /// Checks listed agents until the budget falls to `floor`. An agent that has been walled in is moved
    /// out, and one whose route is cut keeps the part before the cut and wants a search.
    fn check_paths(&mut self, floor: u32) {
        while self.budget.left() > floor
            && let Some(id) = self.world.shared.unchecked.pop_front()
        {
            _ = self.world.act(id, |context| {
                context.check(&mut self.budget, floor);
                Ok(())
            });
        }
    }

    /// Queues the searches that agents want, and runs the queue. That gives agents their routes, and
    /// requests their answers.
    fn plan(&mut self) {
        let Self { world, queue, budget, .. } = self;
        for _ in 0..world.shared.listed.len() {
            let Some(id) = world.shared.listed.pop_front() else { break };
            _ = world.act(id, |context| {
                context.state.plan.is_listed = false;
                if context.wants_search(queue.untried()) {
                    queue.push(Job::Agent(id), context.options.path.priority);
                }
                Ok(())
            });
        }
        queue.serve(world, budget);
        for (id, map) in world.maps.iter_mut() {
            map.release_unused(|version| queue.priority_on(id, version).is_some());
        }
    }

    /// Mends flow fields with what is left of the budget. How much they need depends on what the game has
    /// read, so they must never leave a debt for the next update.
    fn mend_fields(&mut self) {
        for (_, field) in self.fields.iter_mut() {
            if let (left @ 1.., Ok(map)) = (self.budget.left(), self.world.maps.get(field.map)) {
                self.budget.spend(field.mend(&map.map, left).min(left));
            }
        }
    }

    /// Steers each agent along its route and moves it, which writes only the agents and their events.
    fn move_agents(&mut self, seconds: f64) {
        if seconds > 0.0 {
            self.world
                .for_each_agent(|agent, _| !agent.is_still(), |context| context.tick(seconds));
        }
    }
}
