//! `dodgy_2d`'s avoidance, given every advantage: no walls and no paths, agents sorted into cells so that
//! neighbours are close in memory, every thread of the pool, and no allocation but the crate's own.

use std::borrow::Cow;

use dodgy_2d::{Agent, AvoidanceOptions, Vec2};
use rayon::prelude::*;

use crate::{RADIUS, SPEED, Scene, TICK};

const NEIGHBOURS: usize = 10;
/// How far away a neighbour may be, and the width of a cell.
const RANGE: f32 = 4.0;
/// Far more agents than fit within that range.
const MOST_IN_RANGE: usize = 512;
const OPTIONS: AvoidanceOptions =
    AvoidanceOptions { obstacle_margin: 0.0, time_horizon: 0.25, obstacle_time_horizon: 0.25 };

#[derive(Clone)]
struct Walker {
    agent: Agent,
    goal: Vec2,
}

pub struct Yardstick {
    walkers: Vec<Walker>,
    bins: Bins,
}

/// The walkers as they were before this tick, sorted by cell.
struct Bins {
    side: usize,
    /// Where each cell's walkers start, and at the end how many there are.
    starts: Vec<u32>,
    walkers: Vec<Walker>,
}

impl Yardstick {
    pub fn new(scene: &Scene) -> Self {
        let walker = |(&start, &goal): (&[f32; 2], &[f32; 2])| {
            let (position, velocity) = (start.into(), Vec2::ZERO);
            let agent = Agent { position, velocity, radius: RADIUS, avoidance_responsibility: 1.0 };
            Walker { agent, goal: goal.into() }
        };
        let walkers: Vec<_> = scene.starts.iter().zip(&scene.goals).map(walker).collect();
        let side = (scene.width / RANGE).ceil() as usize;
        let bins = Bins { side, starts: vec![0; side * side + 1], walkers: walkers.clone() };
        Self { walkers, bins }
    }

    pub fn update(&mut self) {
        let Self { walkers, bins } = self;
        bins.sort(walkers);
        let buffer = || [(0, 0); MOST_IN_RANGE];
        walkers.par_iter_mut().enumerate().for_each_init(buffer, |buffer, (index, walker)| {
            *walker = bins.advanced(index, buffer);
        });
    }
}

impl Bins {
    fn cell(&self, position: Vec2) -> [usize; 2] {
        position.to_array().map(|at| ((at / RANGE) as usize).min(self.side - 1))
    }

    fn sort(&mut self, walkers: &[Walker]) {
        self.starts.fill(0);
        for walker in walkers {
            let [x, y] = self.cell(walker.agent.position);
            self.starts[y * self.side + x] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for walker in walkers.iter().rev() {
            let [x, y] = self.cell(walker.agent.position);
            let start = &mut self.starts[y * self.side + x];
            *start -= 1;
            self.walkers[*start as usize] = walker.clone();
        }
    }

    /// The nearest others, each as the bits of its squared distance, which order as it does, and its index.
    fn nearest<'a>(&self, index: usize, buffer: &'a mut [(u32, u32)]) -> &'a [(u32, u32)] {
        let position = self.walkers[index].agent.position;
        let around = |at: usize| [at.saturating_sub(1), (at + 2).min(self.side)];
        let ([columns, [top, bottom]], mut count) = (self.cell(position).map(around), 0);
        for row in top..bottom {
            let [first, end] = columns.map(|x| self.starts[row * self.side + x] as usize);
            for (walker, other) in self.walkers[first..end].iter().zip(first..) {
                let distance = position.distance_squared(walker.agent.position);
                // Writing every candidate and keeping some saves a branch that is hard to predict.
                buffer[count] = (distance.to_bits(), other as u32);
                count += usize::from((distance <= RANGE * RANGE) & (other != index));
            }
        }
        if count > NEIGHBOURS {
            buffer[..count].select_nth_unstable_by_key(NEIGHBOURS, |candidate| candidate.0);
        }
        &buffer[..count.min(NEIGHBOURS)]
    }

    /// A walker as it is one tick later.
    fn advanced(&self, index: usize, buffer: &mut [(u32, u32)]) -> Walker {
        let (Walker { agent, goal }, nearest) = (&self.walkers[index], self.nearest(index, buffer));
        let mut neighbours: [_; NEIGHBOURS] = std::array::from_fn(|_| Cow::Borrowed(agent));
        for (neighbour, &(_, other)) in neighbours.iter_mut().zip(nearest) {
            *neighbour = Cow::Borrowed(&self.walkers[other as usize].agent);
        }
        let preferred = ((*goal - agent.position) / TICK).clamp_length_max(SPEED);
        let neighbours = &neighbours[..nearest.len()];
        let velocity =
            agent.compute_avoiding_velocity(neighbours, &[], preferred, SPEED, TICK, &OPTIONS);
        let position = agent.position + velocity * TICK;
        Walker { agent: Agent { position, velocity, ..*agent }, goal: *goal }
    }
}
