//! Who is in the level: a few large characters, or a crowd of small ones.

use wendway::{AgentOptions, PathOptions};

use super::level::{self, Cell, Level};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cast {
    Few,
    Crowd,
}

const CROWD_SIZE: usize = 300;

impl Cast {
    pub fn other(self) -> Self {
        if self == Self::Few { Self::Crowd } else { Self::Few }
    }

    /// A character's radius. Cells are 1 wide.
    pub const fn radius(self) -> f32 {
        match self {
            Self::Few => 0.36,
            Self::Crowd => 0.22,
        }
    }

    /// A cell of floor for each character. Where there is too little floor, there are fewer characters.
    pub fn starts(self, level: &Level) -> Vec<Cell> {
        let marked: Vec<Cell> = level::starts().collect();
        let mut floor: Vec<Cell> = level.floor().collect();
        match self {
            Self::Few => floor.sort_by_key(|cell| !marked.contains(cell)),
            // A crowd fills the level from the left.
            Self::Crowd => floor.sort_unstable(),
        }
        floor.truncate(if self == Self::Few { marked.len() } else { CROWD_SIZE });
        floor
    }

    /// Options that suit both maps. Speeds differ, so that characters overtake each other.
    pub fn options(self, number: usize) -> AgentOptions {
        let slowest = if self == Self::Few { 4.0 } else { 2.5 };
        AgentOptions::default()
            .with_speed(slowest * (1.0 + 0.075 * (number % 6) as f32))
            .with_acceleration(24.0)
            .with_turn_rate(720.0)
            .with_radius(self.radius())
            .with_avoidance(true)
            .with_path(PathOptions::default().with_partial(true))
    }
}
