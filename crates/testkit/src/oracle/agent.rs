//! An agent's moves on a level of any shape, written straight from the documented rules.

use std::collections::BTreeMap;

use wendway_grid::{Corners, Diagonal, Motion, Moves, Override, Rules, Space, Walking};

use super::dijkstra;
use super::geometry::{ONE, add, separation, straight_costs};
use crate::level::{At, Form, Level, Tile, block};

/// Who is moving, and where.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Agent<'a> {
    pub level: &'a Level,
    /// By kind; 1 beyond the end.
    pub weights: Vec<f32>,
    pub size: i32,
    pub overrides: Vec<(At, Override)>,
}

/// A number of steps in the product's whole numbers.
pub fn whole(steps: f32) -> u128 {
    (f64::from(steps) * ONE as f64).round() as u128
}

impl<'a> Agent<'a> {
    /// One that can go wherever any can.
    pub fn anyone(level: &'a Level) -> Self {
        Self { level, weights: Vec::new(), size: 1, overrides: Vec::new() }
    }

    /// This agent, without the overrides that are under it at `start`.
    pub fn starting_at(&self, start: At) -> Self {
        let overrides =
            self.overrides.iter().filter(|change| self.covered(start).all(|at| at != change.0));
        Self { overrides: overrides.copied().collect(), ..self.clone() }
    }

    /// The cells under the agent.
    pub fn covered(&self, at: At) -> impl Iterator<Item = At> + Clone + use<> {
        block(at, add(at, [self.size - 1, self.size - 1, 0]))
    }

    /// Whether the agent can be at a cell.
    pub fn can_be(&self, at: At) -> bool {
        let is_broken = |a: At, b: At| {
            self.level.barred.contains(&(a, b)) && self.level.barred.contains(&(b, a))
                || !self.can_climb(a, b)
        };
        let mut inner = self.covered(at).flat_map(|a| self.covered(at).map(move |b| (a, b)));
        let has_floor = self.walker().is_none_or(|(walking, up)| {
            self.is_solid(raised(at, up, -1))
                && (0..i32::from(walking.headroom)).all(|rise| !self.is_solid(raised(at, up, rise)))
        });
        self.covered(at).all(|at| self.is_passable(at))
            && has_floor
            && (self.size == 1
                || !inner.any(|(a, b)| separation(self.level.form, a, b) == 1 && is_broken(a, b)))
    }

    /// Whether a path may end at a cell.
    pub fn can_stop(&self, at: At) -> bool {
        self.can_be(at)
            && self.covered(at).all(|at| !self.overrides.contains(&(at, Override::NoStop)))
    }

    /// The cost of every cell that can be reached from `from`.
    pub fn costs_from(&self, from: At) -> BTreeMap<At, u128> {
        dijkstra(self.can_be(from).then_some((from, 0)), |at| self.edges(at))
    }

    /// Every step and link from a cell.
    pub fn edges(&self, from: At) -> Vec<(At, u128)> {
        let reach = self.walker().map_or([1; 3], |(walking, up)| {
            raised([1; 3], up, walking.step_up.max(walking.drop).into())
        });
        let steps = block(add(from, reach.map(|side| -side)), add(from, reach))
            .filter_map(|to| Some((to, self.step(from, to)?)));
        let ends = self.level.links.keys().filter(|link| link.0 == from);
        steps.chain(ends.filter_map(|&(_, to)| Some((to, self.link(from, to)?)))).collect()
    }

    /// The cost of the link from a cell where the agent is to another, if it can take one.
    pub fn link(&self, from: At, to: At) -> Option<u128> {
        self.level
            .links
            .get(&(from, to))
            .filter(|_| self.can_be(to))
            .map(|&cost| whole(cost) + self.surcharge(to))
    }

    /// The cost of the step from a cell where the agent is to another, if it is allowed.
    pub fn step(&self, from: At, to: At) -> Option<u128> {
        if from == to || !self.can_be(to) {
            return None;
        }
        let gaps = [0, 1, 2].map(|axis| (to[axis] - from[axis]).abs());
        let changes = gaps.iter().sum::<i32>() as usize;
        let level_length = match (self.level.form, self.walker()) {
            (_, Some((walking, up))) => self.walking_step(walking, up, from, to)?,
            (Form::Hex(_), _) => (separation(self.level.form, from, to) == 1
                && self.can_climb(from, to))
            .then_some(ONE)?,
            _ if gaps.iter().any(|&gap| gap > 1) => return None,
            (Form::Square(rules), _) => self.square_step(rules, from, to)?,
            (Form::Voxel(motion, _), _) => {
                let [low, high] = [i32::min, i32::max]
                    .map(|pick| [0, 1, 2].map(|axis| pick(from[axis], to[axis])));
                let is_clear = block(low, high).all(|at| at == from || self.is_passable(at));
                (is_clear && (changes == 1 || motion == Motion::Flying26))
                    .then_some(straight_costs(changes))?
            }
        };
        let middle = |at| self.tile(add(at, [(self.size - 1) / 2, (self.size - 1) / 2, 0])).height;
        let gradient = f64::from(middle(to) - middle(from))
            / (separation(self.level.form, from, to) as f64).sqrt();
        let length = (level_length as f64 * gradient.hypot(1.0)).round() as u128;
        Some((length * whole(self.weight(to))).div_ceil(ONE) + self.surcharge(to))
    }

    /// The greatest weight under the agent.
    pub fn weight(&self, at: At) -> f32 {
        self.covered(at).map(|at| self.own_weight(at)).fold(0.0, f32::max)
    }

    /// What the overrides add to a way into a cell.
    pub fn surcharge(&self, at: At) -> u128 {
        let own = |at: At| {
            let changes = self.overrides.iter().filter(|change| change.0 == at);
            changes
                .map(|change| if let Override::Dearer(steps) = change.1 { whole(steps) } else { 0 })
                .sum::<u128>()
        };
        self.covered(at).map(own).max().unwrap()
    }

    fn square_step(&self, rules: Rules, from: At, to: At) -> Option<u128> {
        let pairs = |from, to| self.covered(from).zip(self.covered(to));
        let unbarred = |from, to| pairs(from, to).all(|step| !self.level.barred.contains(&step));
        let climbable = |from, to| pairs(from, to).all(|(a, b)| self.can_climb(a, b));
        if from[0] == to[0] || from[1] == to[1] {
            return (unbarred(from, to) && climbable(from, to)).then_some(ONE);
        }
        let routes = [[from[0], to[1], 0], [to[0], from[1], 0]]
            .into_iter()
            .filter(|&side| unbarred(from, side) && unbarred(side, to));
        let clear = routes
            .clone()
            .filter(|&side| self.can_be(side) && climbable(from, side) && climbable(side, to))
            .count();
        let passes = match rules.corners {
            Corners::Always => routes.count() >= 1,
            Corners::One => clear >= 1,
            _ => clear == 2,
        };
        let cost = if rules.diagonal == Diagonal::One { ONE } else { straight_costs(2) };
        (passes && rules.moves == Moves::Eight && climbable(from, to)).then_some(cost)
    }

    fn walking_step(&self, walking: Walking, up: usize, from: At, to: At) -> Option<u128> {
        let (rise, along) = (to[up] - from[up], 3 - up);
        let (gaps, level) =
            ([0, along].map(|axis| (to[axis] - from[axis]).abs()), from[up].max(to[up]));
        let changes = (gaps[0] + gaps[1]) as usize;
        let is_clear = |foot: At| {
            (0..level - foot[up] + i32::from(walking.headroom))
                .all(|rise| !self.is_solid(raised(foot, up, rise)))
        };
        let sides = [(from, to), (to, from)].map(|(mut side, other)| {
            (side[0], side[up]) = (other[0], level);
            side
        });
        let allowed = gaps.into_iter().max() == Some(1)
            && (-i32::from(walking.drop)..=walking.step_up.into()).contains(&rise)
            && is_clear(from)
            && is_clear(to)
            && (changes == 1
                || walking.moves == Moves::Eight
                    && sides.into_iter().all(|side| is_clear(side) && self.is_passable(side)));
        allowed.then(|| {
            ((straight_costs(changes).pow(2) + (rise.unsigned_abs() as u128 * ONE).pow(2)) as f64)
                .sqrt()
                .ceil() as u128
        })
    }

    fn can_climb(&self, from: At, to: At) -> bool {
        let rise = f64::from(self.tile(to).height - self.tile(from).height).abs();
        let slope = rise.atan2((separation(self.level.form, from, to) as f64).sqrt()).to_degrees();
        rise <= self.level.climb.max_step.into()
            && slope <= f64::from(self.level.climb.max_slope) + 1e-6
    }

    fn is_passable(&self, at: At) -> bool {
        self.tile(at).open
            && self.own_weight(at).is_finite()
            && !self.overrides.contains(&(at, Override::Blocked))
    }

    fn is_solid(&self, at: At) -> bool {
        self.level.tile(at).is_some_and(|tile| !tile.open)
    }

    fn own_weight(&self, at: At) -> f32 {
        self.weights.get(usize::from(self.tile(at).kind)).copied().unwrap_or(1.0)
    }

    fn tile(&self, at: At) -> Tile {
        self.level.tile(at).unwrap_or_default()
    }

    /// The limits and the upward axis, if the agent walks among voxels.
    fn walker(&self) -> Option<(Walking, usize)> {
        let Form::Voxel(Motion::Walking(walking), space) = self.level.form else { return None };
        Some((walking, if space == Space::YUp { 1 } else { 2 }))
    }
}

fn raised(mut at: At, up: usize, rise: i32) -> At {
    at[up] += rise;
    at
}
