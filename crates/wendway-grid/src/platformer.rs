//! The ways that a character can go in a level that is seen from the side.
//!
//! A character is a box, and its position is the middle of its feet. It can rest at every half cell along a floor, and at each
//! cell of a ladder. Those *perches* are joined by walking and climbing, and by each jump or fall that is clear of the [`level`].

mod flight;
mod level;
mod options;
mod reach;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use wendway_core::{Point, Weights};

use self::flight::Flight;
use self::level::{Level, Perch};
pub use self::options::{Movement, PlatformStep, Platformer};
use crate::memory::push;
use crate::{GridError, SquareGrid};

/// The perches of a level, and the steps between them.
#[derive(Clone, Debug, Default)]
pub struct Platforms {
    /// Where each perch is in the world.
    pub positions: Vec<Point>,
    /// The numbers of the two perches of each step, with the step and what that costs.
    pub steps: Vec<([u32; 2], PlatformStep, f32)>,
}

/// Works out where a character can go on a grid. A step costs its seconds, times the weight of the cell that it ends in.
pub fn find_platforms(
    grid: &SquareGrid,
    character: &Platformer,
    weights: Option<&Weights>,
) -> Result<Platforms, GridError> {
    let level = Level::new(grid, character, weights)?;
    let mut builder =
        Builder { level: &level, perches: BTreeMap::new(), platforms: Platforms::default() };
    for perch in level.perches() {
        builder.add_perch(perch)?;
    }
    for perch in level.perches() {
        builder.join_neighbours(perch)?;
        builder.join_by_air(perch)?;
    }
    Ok(builder.platforms)
}

struct Builder<'a> {
    level: &'a Level<'a>,
    /// For each perch, its number and that of the first perch of its floor or ladder.
    perches: BTreeMap<Perch, (u32, u32)>,
    platforms: Platforms,
}

impl Builder<'_> {
    /// Perches must be added row by row, from the top.
    fn add_perch(&mut self, perch: Perch) -> Result<(), GridError> {
        let (level, number) = (self.level, self.platforms.positions.len() as u32);
        let before = if level.has_floor(perch) { perch.beside(-1) } else { perch.below(-1) };
        let joined =
            self.perches.get(&before).filter(|_| level.has_floor(before) == level.has_floor(perch));
        self.perches.insert(perch, (number, joined.map_or(number, |joined| joined.1)));
        push(&mut self.platforms.positions, level.in_world(level.feet(perch)))
    }

    /// Adds the steps along a floor or a ladder from one perch.
    fn join_neighbours(&mut self, from: Perch) -> Result<(), GridError> {
        let level = self.level;
        for to in [from.beside(-1), from.beside(1), from.below(-1), from.below(1)] {
            if !self.perches.contains_key(&to)
                || to.row != from.row && !level.is_on_ladder(from.max(to))
            {
                continue;
            }
            let is_walked = to.row == from.row && level.has_floor(from) && level.has_floor(to);
            let (movement, speed) = match is_walked {
                true => (Movement::Walk, level.character.run_speed),
                false => (Movement::Climb, level.character.climb_speed),
            };
            let ends @ [start, end] = [from, to].map(|perch| level.feet(perch));
            let seconds =
                ((end[0] - start[0]).abs() + (end[1] - start[1]).abs()) / f64::from(speed);
            if level.is_clear(ends) {
                let velocity = [0, 1].map(|axis| (end[axis] - start[axis]) / seconds);
                self.add_step([from, to], movement, velocity, [0.0, seconds])?;
            }
        }
        Ok(())
    }

    /// Adds one flight from a perch to each other floor or ladder that it can get to. A landing on a floor's very edge is the
    /// last resort.
    fn join_by_air(&mut self, from: Perch) -> Result<(), GridError> {
        let level = self.level;
        let mut landings = reach::landings(level, from)?;
        landings.retain(|to| self.perches.contains_key(to));
        landings.sort_by_key(|&to| (level.is_at_brink(to), to.column.abs_diff(from.column), to));
        let mut joined = BTreeSet::from([self.perches[&from].1]);
        for to in landings {
            let platform = self.perches[&to].1;
            if let Some(flight) =
                (!joined.contains(&platform)).then(|| Flight::between(level, [from, to])).flatten()
            {
                joined.insert(platform);
                self.add_step(
                    [from, to],
                    flight.movement,
                    flight.velocity(),
                    [flight.delay, flight.seconds()],
                )?;
            }
            level.check_work()?;
        }
        Ok(())
    }

    fn add_step(
        &mut self,
        ends: [Perch; 2],
        movement: Movement,
        velocity: [f64; 2],
        [delay, seconds]: [f64; 2],
    ) -> Result<(), GridError> {
        let (level, numbers) = (self.level, ends.map(|perch| self.perches[&perch].0));
        let [from, to] = numbers.map(|number| self.platforms.positions[number as usize]);
        let step = PlatformStep {
            movement,
            from,
            to,
            velocity: level.way_in_world(velocity),
            delay: delay as f32,
            seconds: seconds as f32,
            ends_on_ladder: !level.has_floor(ends[1]),
        };
        push(&mut self.platforms.steps, (numbers, step, step.seconds * level.weight(ends[1])))
    }
}
