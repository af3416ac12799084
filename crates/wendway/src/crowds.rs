//! Moving the agents that have avoidance: one map at a time, in steps so short that none passes through another.

use alloc::vec::Vec;

use wendway_core::math;

use crate::agent::{AgentRecord, Scene};
use crate::budget::Budget;
use crate::error::no_memory;
use crate::world::World;
use crate::{MapId, Result};

/// The most steps in one update. In a longer update, agents lose speed.
const MOST_STEPS: f64 = 32.0;
/// The shortest and the longest step, in seconds.
const STEP_RANGE: [f64; 2] = [1e-9, 100.0];

/// The memory that avoidance works in. It is scratch, so a clone has none.
#[derive(Debug, Default)]
pub(crate) struct Crowds {
    scene: Scene,
    /// One for each map that has agents with avoidance, in the order of the first such agent.
    censuses: Vec<Census>,
    /// Whether `censuses` and the scene's room are up to date with the agents and discs.
    is_counted: bool,
    /// How many agents have avoidance, if `is_counted`.
    count: usize,
}

/// What must be known of a map's agents before any of them moves.
#[derive(Clone, Copy, Debug)]
struct Census {
    map: MapId,
    largest_radius: f32,
    /// The longest step that every agent can take, in seconds.
    longest_step: f64,
}

impl Crowds {
    /// Notes that an agent or a disc has been added, removed or given other options, or a map replaced.
    pub fn note_change(&mut self) {
        self.is_counted = false;
    }

    /// Makes room for a step with all these agents and discs, so that no update has to.
    pub fn reserve(&mut self, world: &World, more: usize) -> Result<()> {
        self.is_counted = false;
        self.censuses
            .try_reserve(world.maps.len().saturating_sub(self.censuses.len()))
            .map_err(no_memory)?;
        self.scene.reserve(
            world.agents.len() + more,
            world.discs.len() + more,
            world.agents.places() + more,
        )
    }

    /// Whether every agent has avoidance, as of the last [`advance`](Self::advance).
    pub fn has_all(&self, world: &World) -> bool {
        self.is_counted && self.count == world.agents.len()
    }

    /// Moves the agents that have avoidance, and the discs. Asking for turns at passages is charged to `budget`.
    pub fn advance(&mut self, world: &mut World, seconds: f64, budget: &mut Budget) -> Result<()> {
        if !self.is_counted {
            self.take_census(world)?;
        }
        let mut outcome = Ok(());
        for &Census { map, largest_radius, longest_step } in
            self.censuses.iter().filter(|_| seconds >= STEP_RANGE[0])
        {
            let count = math::ceil(seconds / longest_step - 1e-3).clamp(1.0, MOST_STEPS);
            let scene = &mut self.scene;
            (scene.seconds, scene.update_seconds) = ((seconds / count).min(STEP_RANGE[1]), seconds);
            scene.largest_radius = largest_radius;
            for number in 0..count as u32 {
                (scene.is_first_step, scene.is_last_step) =
                    (number == 0, number + 1 == count as u32);
                outcome =
                    outcome.and(step(world, map, scene, f64::from(number) * scene.seconds, budget));
            }
        }
        world.discs.iter_mut().for_each(|(_, disc)| disc.position = disc.position_after(seconds));
        outcome
    }

    fn take_census(&mut self, world: &World) -> Result<()> {
        self.censuses.clear();
        self.count = 0;
        for (_, AgentRecord { map, options, .. }) in
            world.agents.iter().filter(|it| it.1.options.avoidance)
        {
            let place = self
                .censuses
                .iter()
                .rposition(|census| census.map == *map)
                .unwrap_or(self.censuses.len());
            if place == self.censuses.len() {
                self.censuses.push(Census {
                    map: *map,
                    largest_radius: 0.0,
                    longest_step: f64::INFINITY,
                });
            }
            let (census, stride) = (
                &mut self.censuses[place],
                Scene::longest_stride(&world.maps.get(*map)?.map, options.radius),
            );
            census.largest_radius = census.largest_radius.max(options.radius);
            census.longest_step = census.longest_step.min(stride / f64::from(options.speed));
            self.count += 1;
        }
        if self.count > 0 {
            self.reserve(world, 0)?;
        }
        self.is_counted = true;
        Ok(())
    }
}

/// One step on one map, `elapsed` seconds into the update.
fn step(
    world: &mut World,
    map: MapId,
    scene: &mut Scene,
    elapsed: f64,
    budget: &mut Budget,
) -> Result<()> {
    let takes_part = |agent: &AgentRecord| agent.options.avoidance && agent.map == map;
    scene.clear();
    world.for_each_agent(takes_part, |context| context.enter(scene));

    let level = &world.maps.get(map)?.map;
    let mut discs = world
        .discs
        .iter()
        .filter(|(_, disc)| disc.map == map)
        .map(|(_, disc)| disc.body(level, elapsed));
    let outcome = scene.step(&mut discs, level.up());
    drop(discs);

    let mut index = 0;
    // Half of the budget is kept for making way, without which no turn that is granted would be of use.
    budget.advance(budget.left().div_ceil(2), |budget| {
        world.for_each_agent(takes_part, |context| {
            context.act_in(scene, index, budget);
            index += 1;
        });
    });
    // Heeding a notice may raise another, until the list is full.
    let mut heeded = 0;
    while let Some(&(id, notice)) = scene.notices.get(heeded) {
        _ = world.act(id, |context| {
            context.heed(scene, notice, budget);
            Ok(())
        });
        heeded += 1;
    }
    scene.notices.clear();
    outcome
}
