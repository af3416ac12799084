//! One frame, as a row of phases.

use crate::agent::{AgentRecord, Review, Shared};
use crate::budget::Budget;
use crate::error::require;
use crate::map::Fresh;
use crate::queue::Job;
use crate::request::Allowance;
use crate::world::{World, with_context};
use crate::{Navigator, Result};

impl Navigator {
    /// Runs one frame of `seconds`: mends what edits have broken and searches, within the
    /// [budget](crate::Settings::budget), and then moves the agents. With 0 seconds, nobody moves.
    pub fn update(&mut self, seconds: f32) -> Result<()> {
        require((0.0..=1e6).contains(&seconds), "an update must last from 0 to a million seconds")?;
        self.world.shared.clock += f64::from(seconds);
        let (units, mut budgets) = (self.settings.budget, self.budgets);
        let share = budgets.share_of_checks(units);
        self.poll_allowance = Allowance::new(units);

        budgets.checks.advance(units.div_ceil(4), |budget| self.apply_edits(budget));
        // Checks and searches each have half of the budget, and whatever the other leaves.
        let left = budgets.checks.run(share, |budget| self.check_paths(budget));
        let left = budgets.searches.run(units - share + left, |budget| {
            // A mended index makes searches cheap, so it goes first. Searches keep half, in case edits never stop.
            budget.advance(budget.left() / 2, |budget| self.mend_indices(budget));
            self.plan(budget);
            self.mend_indices(budget);
        });
        let left = budgets.checks.run(left, |budget| self.check_paths(budget));
        budgets.used = units - left;
        (self.budgets, self.mending) = (budgets, self.mend_fields(left));
        self.move_agents(seconds.into())
    }

    /// Reads each map's fresh edits, and lists for a check the agents whose tiles they touch. An agent that
    /// an edit has covered does not wait for its check, but is moved out at once.
    fn apply_edits(&mut self, budget: &mut Budget) {
        let World { maps, agents, shared, .. } = &mut self.world;
        for (map, edited) in maps.iter_mut() {
            let Some(fresh) = edited.changes.take_fresh(edited.version) else { continue };
            let (since, tiles) = match fresh {
                Fresh::Local(since, tiles) => (since, Some(tiles)),
                Fresh::Everywhere => (0, None),
            };
            let mut note = |id, agent: &mut AgentRecord, shared: &mut Shared| {
                agent.state.note_edits(id, since, shared);
                let here = agent.state.body.spot.position;
                let margin = edited.map.edit_margin(&agent.options.path, here);
                if budget.left() > 0
                    && edited.changes.may_touch(since, &edited.map, [here; 2], margin)
                {
                    with_context(id, edited, agent, shared, |it| it.leave_new_wall(budget));
                }
            };
            let Some(tiles) = tiles else {
                let on_map = agents.iter_mut().filter(|(_, agent)| agent.map == map);
                on_map.for_each(|(id, agent)| note(id, agent, shared));
                continue;
            };
            for block in 0..shared.tiles.blocks() {
                for place in shared.tiles.agents_in(block, &tiles) {
                    if let Some((id, agent)) = agents.at_mut(place).filter(|it| it.1.map == map) {
                        note(id, agent, shared);
                    }
                }
            }
        }
    }

    /// Checks listed agents until the budget is spent. An agent that has been walled in is moved
    /// out, and one whose route is cut keeps the part before the cut and wants a search.
    fn check_paths(&mut self, budget: &mut Budget) {
        while budget.left() > 0
            && let Some(id) = self.world.shared.unchecked.pop_front()
        {
            _ = self.world.act(id, |context| {
                context.check(budget);
                Ok(())
            });
        }
    }

    /// Brings the grids' indices up to date with edits, until the budget is spent.
    fn mend_indices(&mut self, budget: &mut Budget) {
        let Self { world, queue, .. } = self;
        for (id, edited) in world.maps.iter_mut() {
            if budget.left() > 0
                && edited.map.content.cells().is_some_and(|it| it.indices_need_mending())
            {
                edited.protect_searches(|version| queue.priority_on(id, version));
                // Without the memory to copy a shared map, its index waits.
                let used = edited.mend_indices(budget.left()).unwrap_or(0);
                budget.spend(used.try_into().unwrap_or(u32::MAX));
            }
        }
    }

    /// Queues the searches that agents want, and runs the queue. That gives agents their routes, and
    /// requests their answers. Last, frees the old versions of maps that no search reads any more.
    fn plan(&mut self, budget: &mut Budget) {
        let World { agents, shared, .. } = &mut self.world;
        shared.trails.age(&mut shared.routes, |id, destination| {
            agents.get(id).is_ok_and(|it| {
                it.state.plan.is_queued() && it.state.order.destination == destination
            })
        });
        // Agents that have waited for a search to end can often set off in the same update.
        for _ in 0..2 {
            self.review_agents(budget);
            self.queue.serve(&mut self.world, budget);
            if !self.world.shared.trails.has_news {
                break;
            }
        }
        for leader in self.world.shared.trails.leaders().into_iter().flatten() {
            _ = self.order(leader, |context| context.take_head_start(budget));
        }
        let Self { world, queue, .. } = self;
        for (id, map) in world.maps.iter_mut() {
            map.release_unused(|version| queue.priority_on(id, version).is_some());
        }
    }

    /// Gives each listed agent a path that needs no search, or a place in the queue, if it wants either.
    fn review_agents(&mut self, budget: &mut Budget) {
        let Self { world, queue, .. } = self;
        let reserve = if queue.pending() > 0 { budget.left() / 4 } else { 0 };
        world.shared.trails.begin_review();
        world.shared.deferred = 0;
        for _ in 0..world.shared.listed.len() {
            let Some(id) = world.shared.listed.pop_front() else { break };
            _ = world.act(id, |context| {
                match context.review(queue.untried(), budget, reserve) {
                    Review::Nothing => {}
                    Review::Defer => context.shared.deferred += 1,
                    Review::Search => queue.push(Job::Agent(id), context.options.path.priority),
                }
                Ok(())
            });
        }
    }

    /// Mends flow fields within `units`, and returns how many were used. How much the fields need depends
    /// on what the game has read, so they must never leave a debt for the next update.
    fn mend_fields(&mut self, units: u32) -> u32 {
        let mut left = units;
        for (_, field) in self.fields.iter_mut() {
            if let (1.., Ok(map)) = (left, self.world.maps.get(field.map)) {
                left = left.saturating_sub(field.mend(&map.map, left));
            }
        }
        units - left
    }

    /// Moves the agents with avoidance together, and then each of the others by itself.
    fn move_agents(&mut self, seconds: f64) -> Result<()> {
        if seconds == 0.0 {
            return Ok(());
        }
        // Turns at passages are paid for by the next update's searches, which must not be left with nothing.
        let Self { world, crowds, budgets, settings, .. } = self;
        let units = settings.budget.div_ceil(4);
        let units = if budgets.searches.owes_more_than(units) { 0 } else { units };
        let outcome =
            budgets.searches.advance(units, |budget| crowds.advance(world, seconds, budget));
        if !crowds.has_all(world) {
            world.for_each_agent(
                |agent| !agent.options.avoidance && !agent.is_still(),
                |context| context.tick(seconds),
            );
        }
        outcome
    }
}
