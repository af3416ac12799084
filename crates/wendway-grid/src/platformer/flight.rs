//! Finding a jump or a fall between two perches that is sure to land.
//!
//! A game's physics goes in ticks, so its arc is not the exact one. Whichever way it rounds, the character is between two arcs
//! whose speeds at take-off differ by one tick of gravity, and its run is early or late by a tick or so. A flight must be clear
//! for all of those.

use wendway_core::math;

use super::Movement;
use super::level::{Level, Perch, Tile};

/// Jumps are tried with these parts of the way from the least height to the greatest.
const HEIGHTS: [f64; 4] = [0.25, 0.5, 0.75, 1.0];
/// A run may be early or late by this many ticks.
const TIMING: f64 = 1.5;
/// A flight is tested in stretches of about this part of a cell.
const STRIDE: f64 = 0.125;

#[derive(Clone, Copy)]
pub(super) struct Flight<'a> {
    level: &'a Level<'a>,
    pub movement: Movement,
    /// Where the feet leave the ground, and where they land.
    ends: [[f64; 2]; 2],
    /// The speed upwards at take-off, and the speed sideways.
    lift: f64,
    run: f64,
    pub delay: f64,
    /// How far the character runs before it leaves the ground.
    run_up: f64,
}

impl<'a> Flight<'a> {
    /// The gentlest flight that is clear: a drop, a fall, or the lowest jump.
    pub fn between(level: &'a Level<'a>, perches @ [from, to]: [Perch; 2]) -> Option<Self> {
        let (character, ends) = (level.character, perches.map(|perch| level.feet(perch)));
        let still = Self {
            level,
            movement: Movement::Fall,
            ends,
            lift: 0.0,
            run: 0.0,
            delay: 0.0,
            run_up: 0.0,
        };
        let [least, most] = [character.least_jump_height, character.jump_height].map(f64::from);
        let heights = HEIGHTS.into_iter().skip(if least == most { HEIGHTS.len() - 1 } else { 0 });
        let jumps = heights.filter(|_| most > 0.0).map(|part| Self {
            movement: Movement::Jump,
            lift: math::sqrt(2.0 * level.gravity() * (least + part * (most - least))),
            ..still
        });
        (to.row > from.row)
            .then(|| still.falling(perches))
            .flatten()
            .into_iter()
            .chain(jumps)
            .find_map(Self::steered)
    }

    /// The velocity at take-off, with y downwards.
    pub fn velocity(&self) -> [f64; 2] {
        [self.run * self.way(), -self.lift]
    }

    pub fn seconds(&self) -> f64 {
        let running = if self.run_up > 0.0 { self.run_up / self.run } else { 0.0 };
        running + self.landing_time(self.lift).unwrap_or(0.0)
    }

    /// 1 if the flight is to the right, and otherwise -1.
    fn way(&self) -> f64 {
        if self.ends[1][0] > self.ends[0][0] { 1.0 } else { -1.0 }
    }

    /// This flight with no jump, if the character can leave the perch `from` in that way.
    fn falling(mut self, [from, to]: [Perch; 2]) -> Option<Self> {
        let (level, way) = (self.level, self.way());
        if !level.has_floor(from) {
            return Some(self);
        } else if from.column == to.column {
            let is_thin = level.under(from).all(|tile| matches!(tile, Tile::OneWay | Tile::Air));
            return (is_thin && level.character.drops_through)
                .then_some(Self { movement: Movement::Drop, ..self });
        }
        let start = self.ends[0];
        self.run_up = f64::from(level.character.width) / 2.0;
        self.ends[0][0] += way * self.run_up;
        let is_last = level.is_at_brink(from) && !level.has_floor(from.beside(way as i32));
        let gets_off = (self.ends[1][0] - self.ends[0][0]) * way > 1e-3 * level.cell[0];
        (is_last && gets_off && level.is_clear([start, self.ends[0]])).then_some(self)
    }

    /// This flight with a run and a delay that make it clear, if there are any.
    fn steered(self) -> Option<Self> {
        let (character, [start, end]) = (self.level.character, self.ends);
        let (fastest, width) = (f64::from(character.run_speed), (end[0] - start[0]).abs());
        // The character must be over its landing before the lowest arc comes down.
        let time = self.landing_time(self.lifts()[0])? - self.slack();
        let spare = time - width / fastest;
        if spare < 0.0 || width == 0.0 {
            return Some(self).filter(|_| width == 0.0 && self.is_clear());
        }
        let steady = Self { run: width / time, ..self };
        let quick = |delay: f64| {
            (character.air_control && delay <= spare).then_some(Self {
                run: fastest,
                delay,
                ..self
            })
        };
        let tries = if self.movement == Movement::Fall {
            [quick(0.0), Some(steady), None, None, None]
        } else {
            // The moment at which the lowest arc's feet have risen to the level of the landing.
            let above = (2.0 * self.lifts()[0] / self.level.gravity() - time).max(0.0);
            [Some(steady), quick(0.0), quick(above), quick(spare / 2.0), quick(spare)]
        };
        tries.into_iter().flatten().find(Self::is_clear)
    }

    fn slack(&self) -> f64 {
        TIMING * f64::from(self.level.character.tick)
    }

    /// The speeds at take-off of the lowest and the highest arc.
    fn lifts(&self) -> [f64; 2] {
        [-0.5, 0.5].map(|ticks| {
            self.lift + ticks * self.level.gravity() * f64::from(self.level.character.tick)
        })
    }

    /// When an arc that starts with the speed `lift` falls no faster, and how far down it is by then.
    fn terminal(&self, lift: f64) -> [f64; 2] {
        let (gravity, fastest) =
            (self.level.gravity(), f64::from(self.level.character.max_fall_speed));
        let time = ((fastest + lift) / gravity).max(0.0);
        [time, (gravity * time / 2.0 - lift) * time]
    }

    /// The y of the feet at a time, on the arc that starts with the speed `lift`.
    fn y(&self, lift: f64, time: f64) -> f64 {
        let [terminal_time, depth] = self.terminal(lift);
        self.ends[0][1]
            + match time > terminal_time {
                true => {
                    depth + (time - terminal_time) * f64::from(self.level.character.max_fall_speed)
                }
                false => (self.level.gravity() * time / 2.0 - lift) * time,
            }
    }

    fn x(&self, time: f64) -> f64 {
        let [start, end] = self.ends.map(|end| end[0]);
        start + self.way() * (self.run * (time - self.delay)).clamp(0.0, (end - start).abs())
    }

    /// When that arc comes down to the level of the landing, unless it never gets well above it.
    fn landing_time(&self, lift: f64) -> Option<f64> {
        let (gravity, drop) = (self.level.gravity(), self.ends[1][1] - self.ends[0][1]);
        let [terminal_time, depth] = self.terminal(lift);
        let squared_speed = lift * lift + 2.0 * gravity * drop;
        let least_speed = if self.lift > 0.0 { gravity * self.slack() } else { 0.0 };
        (squared_speed > least_speed * least_speed && (lift > 0.0 || self.lift == 0.0)).then(|| {
            match drop > depth {
                true => {
                    terminal_time + (drop - depth) / f64::from(self.level.character.max_fall_speed)
                }
                false => (lift + math::sqrt(squared_speed)) / gravity,
            }
        })
    }

    fn is_clear(&self) -> bool {
        let (level, [start, end], [low, high]) = (self.level, self.ends, self.lifts());
        let Some([early, late]) =
            self.landing_time(low).zip(self.landing_time(high)).map(<[_; 2]>::from)
        else {
            return false;
        };
        let (gravity, stride) = (level.gravity(), STRIDE * level.cell[0].min(level.cell[1]));
        let mut time = 0.0;
        while time < late {
            let falling = (gravity * time - self.lift).min(level.character.max_fall_speed.into());
            let running = if self.x(time - self.slack()) == end[0] { 0.0 } else { self.run };
            let speed = falling.abs()
                + running
                + math::sqrt(gravity * stride).min(level.character.max_fall_speed.into());
            let until = (time + stride / speed).max(time + late / 65_536.0).min(late);
            let sides = [self.x(time - self.slack()), self.x(until + self.slack())];
            let mut top = self.y(high, (high / gravity).clamp(time, until));
            let mut bottom = self.y(low, time).max(self.y(low, until));
            if self.lift == 0.0 {
                top = top.max(start[1]);
            }
            if until > early {
                // The landing stops the feet. Until then, they may still be under it on their way up.
                bottom = end[1].max(if time < early { self.y(low, time) } else { end[1] });
            }
            let is_falling = until > low / gravity;
            if !level.is_clear([[sides[0], top], [sides[1], bottom]])
                || is_falling && self.meets_floor(sides, [top, bottom])
            {
                return false;
            }
            time = until;
        }
        true
    }

    /// Whether feet that are on their way down, within a box, may land on another floor than the one that is meant.
    fn meets_floor(&self, sides: [f64; 2], [top, bottom]: [f64; 2]) -> bool {
        let (level, [start, end]) = (self.level, self.ends);
        let in_rows = |y: f64| y / level.cell[1];
        let [own, meant] = [start[1], end[1]].map(|y| math::rint(in_rows(y)) as i32);
        let rows =
            math::ceil(in_rows(top) - 1e-4) as i32..=math::floor(in_rows(bottom) + 1e-4) as i32;
        let mut others =
            rows.filter(|&row| row != meant && !(row == own && self.movement == Movement::Drop));
        others.any(|row| level.columns(sides).any(|column| level.is_floor(column, row)))
    }
}
