//! A character of a side-on game, and the steps that it takes.

use wendway_core::Point;

use crate::GridError;
use crate::error::require;

/// A character of a side-on game, in world units and seconds. The defaults suit cells that are 1 wide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platformer {
    /// The width of the character's box. The default is 0.8.
    pub width: f32,
    /// The height of that box. The default is 0.9.
    pub height: f32,
    /// The character's greatest speed sideways, on the ground and in the air. The default is 6.
    pub run_speed: f32,
    /// How far the character's feet rise in its highest jump. The default is 3.5.
    pub jump_height: f32,
    /// How far they rise in its lowest. Make this the same as the highest if all its jumps are alike. The default is 0.
    pub least_jump_height: f32,
    /// The acceleration along y, which is positive where y runs down the screen, as in Tiled and LDtk. The default is 30.
    pub gravity: f32,
    /// The speed at which falling gets no faster. The default is infinite.
    pub max_fall_speed: f32,
    /// How far below its start a jump or a fall may end. The default is infinite.
    pub max_drop: f32,
    /// The character's speed on ladders. The default is 3.
    pub climb_speed: f32,
    /// Whether the character can start and stop moving sideways in the air. The default is true.
    pub air_control: bool,
    /// The kind of the cells that are ladders, or 0 for none. The top of a ladder can be stood on.
    pub ladder: u32,
    /// The kind of the cells that are passed through from below and stood on from above, or 0 for none.
    pub one_way: u32,
    /// Whether the character can drop down through those cells. The default is true.
    pub drops_through: bool,
    /// The longest step of the game's physics. Every flight leaves room for the errors of such steps. The default is 1/60.
    pub tick: f32,
}

impl Default for Platformer {
    fn default() -> Self {
        Self {
            width: 0.8,
            height: 0.9,
            run_speed: 6.0,
            jump_height: 3.5,
            least_jump_height: 0.0,
            gravity: 30.0,
            max_fall_speed: f32::INFINITY,
            max_drop: f32::INFINITY,
            climb_speed: 3.0,
            air_control: true,
            ladder: 0,
            one_way: 0,
            drops_through: true,
            tick: 1.0 / 60.0,
        }
    }
}

impl Platformer {
    wendway_core::setters! {
        with_width(width: f32),
        with_height(height: f32),
        with_run_speed(run_speed: f32),
        with_jump_height(jump_height: f32),
        with_least_jump_height(least_jump_height: f32),
        with_gravity(gravity: f32),
        with_max_fall_speed(max_fall_speed: f32),
        with_max_drop(max_drop: f32),
        with_climb_speed(climb_speed: f32),
        with_air_control(air_control: bool),
        with_ladder(ladder: u32),
        with_one_way(one_way: u32),
        with_drops_through(drops_through: bool),
        with_tick(tick: f32),
    }

    pub(super) fn check(&self) -> Result<(), GridError> {
        let measures =
            [self.width, self.height, self.run_speed, self.climb_speed, self.gravity.abs()];
        require(
            measures.iter().all(|measure| (1e-6..=1e9).contains(measure)),
            "a character's width, height, speeds and the size of gravity must each be from a millionth to 1e9",
        )?;
        require(
            (0.0..=1e9).contains(&self.jump_height)
                && (0.0..=self.jump_height).contains(&self.least_jump_height),
            "a character's jump height must be from 0 to 1e9, and its least jump height from 0 to that",
        )?;
        require(
            self.max_fall_speed >= 1e-6,
            "the greatest speed of falling must be at least a millionth",
        )?;
        require(self.max_drop >= 0.0, "the greatest drop must not be negative or NaN")?;
        require((0.0..=1.0).contains(&self.tick), "the tick must be from 0 to 1 second")?;
        require(
            self.ladder.max(self.one_way) <= 255
                && (self.ladder != self.one_way || self.ladder == 0),
            "ladders and one-way platforms must have different kinds, from 1 to 255, or 0 for none",
        )
    }
}

/// How a character of a side-on game takes a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// Along a floor.
    Walk,
    /// Up or down a ladder, or sideways onto or off one.
    Climb,
    /// Into the air, upwards.
    Jump,
    /// Off the end of a floor, or by letting go of a ladder.
    Fall,
    /// Straight down through a one-way platform.
    Drop,
}

/// One step of a path in a side-on game. Positions are those of the middle of the character's feet.
///
/// To take it, give the character the vertical part of `velocity`. After `delay` seconds, move it sideways at the other part
/// until it is over or under `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlatformStep {
    /// What the character does.
    pub movement: Movement,
    /// Where the step starts.
    pub from: Point,
    /// Where the step ends.
    pub to: Point,
    /// The velocity to take off with, or to keep up on a floor or a ladder.
    pub velocity: Point,
    /// How long a jump goes straight up before the character moves sideways.
    pub delay: f32,
    /// About how long the step takes.
    pub seconds: f32,
    /// Whether the step ends on a ladder with no floor. A character in the air takes hold as it comes down to the end.
    pub ends_on_ladder: bool,
}

impl PlatformStep {
    /// A step from its parts, as a file keeps them.
    #[doc(hidden)]
    pub fn new(
        movement: Movement,
        [from, to, velocity]: [Point; 3],
        [delay, seconds]: [f32; 2],
        ends_on_ladder: bool,
    ) -> Self {
        Self { movement, from, to, velocity, delay, seconds, ends_on_ladder }
    }
}
