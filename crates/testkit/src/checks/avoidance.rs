//! Crowds of bodies, with no map and no navigator.

use std::array::from_fn;

use wendway_crowd::{Body, Crowd, CrowdError, FixedCrowd, GrowingCrowd, MAX_RANK, Storage};

use super::Dice;

const MOST_BODIES: usize = 32;
/// A push moves a body at up to this multiple of its top speed.
const FASTEST_PUSH: f64 = 1.4;
/// The deepest overlap of bodies that started apart, as a part of the sum of their radii.
const DEEPEST_OVERLAP: f64 = 0.06;
const UP: [f32; 3] = [0.0, 0.0, 1.0];

/// Any bodies give an error or bounded velocities, and bodies that start apart stay apart. A fixed and a
/// growing crowd give the same bits.
pub fn avoidance(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    if dice.one_in(3) { bodies_stay_apart(dice) } else { any_bodies(dice) }
}

/// The same bodies in both kinds of crowd.
#[derive(Default)]
struct Twins {
    fixed: FixedCrowd<MOST_BODIES>,
    growing: GrowingCrowd,
}

impl Twins {
    fn push(&mut self, body: Body) {
        assert_eq!(self.fixed.push(body).unwrap(), self.growing.push(body).unwrap());
    }

    fn change(&mut self, change: impl Fn(usize, &mut Body)) {
        for bodies in [self.fixed.bodies_mut(), self.growing.bodies_mut()] {
            bodies.iter_mut().enumerate().for_each(|(index, body)| change(index, body));
        }
    }

    /// Steps both crowds, checks the velocities, and moves the bodies.
    fn step(&mut self, seconds: f32, up: [f32; 3]) -> Result<(), CrowdError> {
        let before = bits(&self.fixed);
        let outcome = self.fixed.step(seconds, up);
        assert_eq!(self.growing.step(seconds, up), outcome);
        assert_eq!(bits(&self.fixed), bits(&self.growing));
        if outcome.is_err() {
            assert_eq!(bits(&self.fixed), before, "a refused step changed a body");
            return outcome;
        }
        for body in self.fixed.bodies() {
            let most = match body.is_fixed {
                true => distance(body.preferred_velocity, [0.0; 3]),
                false => FASTEST_PUSH * f64::from(body.speed),
            };
            // A velocity that is infinite or NaN fails this too.
            let speed = distance(body.velocity, [0.0; 3]);
            assert!(speed <= 1.0001 * most, "too fast, at {speed:e} for {seconds:e} s: {body:?}");
        }
        self.change(|_, body| body.advance(seconds));
        Ok(())
    }
}

/// What a step gives each body.
fn bits(crowd: &Crowd<impl Storage>) -> Vec<([u32; 3], Option<usize>, bool)> {
    let of = |body: &Body| (body.velocity.map(f32::to_bits), body.blocker(), body.is_crowded());
    crowd.bodies().iter().map(of).collect()
}

fn distance(from: [f32; 3], to: [f32; 3]) -> f64 {
    let offset = |axis: usize| f64::from(to[axis]) - f64::from(from[axis]);
    (0..3).map(|axis| offset(axis) * offset(axis)).sum::<f64>().sqrt()
}

/// As a rule from 0 to 4, and with the given odds a number at or beyond some limit.
fn number(dice: &mut Dice<'_>, odds: u8) -> f32 {
    if !dice.one_in(odds) {
        f32::from(dice.roll(0..=32_u8)) / 8.0
    } else if dice.one_in(12) {
        dice.pick(&[f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, -1.0, 1e-30])
    } else {
        dice.pick(&[1e-12, 1e-6, 1e3, 1e6, 1e12, 9e14])
    }
}

fn vector(dice: &mut Dice<'_>, odds: u8) -> [f32; 3] {
    from_fn(|_| number(dice, odds) * dice.pick(&[1.0, -1.0]))
}

fn any_body(dice: &mut Dice<'_>, odds: u8) -> Body {
    let mut body = Body::new(vector(dice, odds), 0.5, number(dice, odds));
    body.preferred_velocity = vector(dice, odds);
    for _ in 0..dice.roll(0..=6) {
        match dice.roll(0..=11) {
            0 => body.velocity = vector(dice, odds),
            1 => body.preferred_velocity = [0.0; 3],
            2 => body.distance_to_stop = number(dice, odds),
            3 => body.acceleration = number(dice, odds) * 4.0,
            4 => (body.elevation, body.height) = (number(dice, odds), number(dice, odds)),
            5 => body.rank = dice.pick(&[1, 2, MAX_RANK, u64::MAX]),
            6 => [body.layers, body.mask] = from_fn(|_| dice.pick(&[0, 1, 2, 1 << 31, u32::MAX])),
            7 => body.is_fixed = true,
            8 => body.add_wall(vector(dice, odds), vector(dice, odds)),
            9 => body.add_plane(vector(dice, odds), number(dice, odds) - 1.0),
            _ => body.radius = number(dice, odds),
        }
    }
    body
}

fn any_bodies(dice: &mut Dice<'_>) {
    let (odds, mut twins) = (dice.pick(&[255, 40, 6]), Twins::default());
    for _ in 0..dice.roll(0..=MOST_BODIES) {
        twins.push(any_body(dice, odds));
    }
    for _ in 0..dice.roll(1..=20) {
        let up = if dice.one_in(20) { vector(dice, odds) } else { UP };
        // Without the body that it refuses, the crowd can go on.
        if let Err(CrowdError::BadBody(index)) = twins.step(number(dice, odds) / 16.0, up) {
            assert!(twins.fixed.swap_remove(index).and(twins.growing.swap_remove(index)).is_some());
        }
    }
}

fn bodies_stay_apart(dice: &mut Dice<'_>) {
    let (unit, is_flying) = (dice.pick(&[1.0, 1e-3, 64.0]), dice.one_in(4));
    let side = unit * dice.pick(&[4.0, 8.0, 16.0]);
    let (has_walls, has_one_goal) = (!is_flying && dice.one_in(2), dice.one_in(2));
    let place = |dice: &mut Dice<'_>| -> [f32; 3] {
        from_fn(|axis| match axis < 2 || is_flying {
            true => unit + (side - 2.0 * unit) * f32::from(dice.roll(0..=64_u8)) / 64.0,
            false => 0.0,
        })
    };
    let (mut twins, mut goals, mut seconds) = (Twins::default(), Vec::new(), 1.0_f32);
    for _ in 0..dice.roll(2..=MOST_BODIES) {
        let radius = unit * dice.pick(&[0.4, 0.4, 0.25, 0.1, 1.0]);
        let mut body = Body::new(place(dice), radius, unit * dice.pick(&[3.0, 3.0, 1.0, 8.0]));
        body.acceleration = unit * dice.pick(&[f32::INFINITY, 20.0, 2.0]);
        (body.rank, body.is_fixed) = (dice.roll(0..=3), dice.one_in(12));
        if twins.fixed.bodies().iter().all(|other| overlap(&body, other) <= 0.0) {
            seconds = seconds.min(body.radius / body.speed / 2.0);
            // A fixed body would walk through the others, so it stays where it is.
            let is_idle = body.is_fixed || dice.one_in(6);
            let goal = if has_one_goal { [side / 2.0, side / 2.0, 0.0] } else { place(dice) };
            goals.push((!is_idle).then_some(goal));
            twins.push(body);
        }
    }
    let seconds = seconds * dice.pick(&[1.0, 1.0, 0.3]);
    let corners = [[0.0; 3], [side, 0.0, 0.0], [side, side, 0.0], [0.0, side, 0.0]];
    for step in 0..100 {
        twins.change(|index, body| {
            let goal = goals[index].unwrap_or(body.position);
            let left = distance(body.position, goal) as f32;
            let rate = (body.speed / left).min(1.0 / seconds);
            body.preferred_velocity = from_fn(|axis| (goal[axis] - body.position[axis]) * rate);
            body.distance_to_stop = left;
            body.clear_walls();
            if has_walls {
                (0..4).for_each(|at| body.add_wall(corners[at], corners[(at + 1) % 4]));
            }
        });
        twins.step(seconds, UP).unwrap();
        let bodies = twins.fixed.bodies();
        for (index, body) in bodies.iter().enumerate() {
            for other in &bodies[..index] {
                let overlap = overlap(body, other);
                assert!(
                    overlap <= DEEPEST_OVERLAP,
                    "an overlap of {overlap:.3} in step {step} of {seconds} s: {body:?} and {other:?}"
                );
            }
        }
    }
}

/// How far two bodies overlap, as a part of the sum of their radii.
fn overlap(one: &Body, other: &Body) -> f64 {
    1.0 - distance(one.position, other.position) / f64::from(one.radius + other.radius)
}
