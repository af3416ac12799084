//! A plain platformer's physics, which shares no code with the product's planner.

use wendway::{Movement, PlatformStep, Platformer};

/// A character on a level whose y runs down, and whose top left is at the origin.
#[derive(Debug)]
pub struct Player<'a> {
    /// The level's rows: `#` is solid, `=` one-way, `H` a ladder and `^` deadly.
    pub rows: &'a [Vec<u8>],
    /// The width and the height of a tile.
    pub tile: [f64; 2],
    /// What the character is like.
    pub character: Platformer,
    /// Whether a tick changes the speed before the position, or after.
    pub accelerates_first: bool,
    /// The middle of the character's feet.
    pub feet: [f64; 2],
}

impl Player<'_> {
    /// Plays one step as the manual says to, and says what went wrong.
    pub fn take(&mut self, step: &PlatformStep) -> Result<(), String> {
        let (tick, goal) = (f64::from(self.character.tick), [step.to.x, step.to.y].map(f64::from));
        let (run, mut fall) = (f64::from(step.velocity.x), f64::from(step.velocity.y));
        let top_speed = f64::from(self.character.run_speed.max(self.character.climb_speed));
        let highest = (2.0 * self.character.gravity * self.character.jump_height).sqrt();
        if run.abs() > top_speed * 1.0001
            || step.movement == Movement::Jump && -step.velocity.y > highest * 1.0001
        {
            return Err("it is too fast".into());
        }
        let start = self.feet[1];
        for ticks in 0..100 + (3.0 * f64::from(step.seconds) / tick) as u32 {
            let towards = |at: f64, goal: f64, speed: f64| {
                at + (goal - at).clamp(-speed.abs() * tick, speed.abs() * tick)
            };
            if f64::from(ticks) * tick >= step.delay.into() {
                self.move_to([towards(self.feet[0], goal[0], run), self.feet[1]])?;
            }
            let is_over_goal = (self.feet[0] - goal[0]).abs() < 1e-4 * self.tile[0];
            let mut is_held = step.movement == Movement::Climb;
            if is_held {
                self.move_to([self.feet[0], towards(self.feet[1], goal[1], fall)])?;
                if !self.touches(self.feet, 0.01, b'H') {
                    return Err("it climbs with no ladder".into());
                }
            } else {
                let faster = (fall + f64::from(self.character.gravity) * tick)
                    .min(self.character.max_fall_speed.into());
                let mut y =
                    self.feet[1] + tick * if self.accelerates_first { faster } else { fall };
                let passes = |level: f64| {
                    (self.feet[1] - 1e-4 * self.tile[1]..=y + 1e-4 * self.tile[1]).contains(&level)
                        && y >= self.feet[1]
                };
                let levels =
                    (0..=self.rows.len()).map(|row| (row as i32, row as f64 * self.tile[1]));
                let is_dropped_through = |level: f64| {
                    step.movement == Movement::Drop && (level - start).abs() < 0.1 * self.tile[1]
                };
                let floor = levels.filter(|&(row, level)| {
                    passes(level) && !is_dropped_through(level) && self.is_floor(row)
                });
                let grip =
                    (step.ends_on_ladder && is_over_goal && passes(goal[1])).then_some(goal[1]);
                let stop = floor.map(|floor| floor.1).chain(grip).reduce(f64::min);
                (y, fall, is_held) =
                    (stop.unwrap_or(y), if stop.is_some() { 0.0 } else { faster }, stop.is_some());
                self.move_to([self.feet[0], y])?;
            }
            if is_held && is_over_goal && (self.feet[1] - goal[1]).abs() < 1e-3 * self.tile[1] {
                return Ok(());
            }
        }
        Err(format!("it ends at {:?}", self.feet))
    }

    /// A planned step never so much as bumps into anything.
    fn move_to(&mut self, feet: [f64; 2]) -> Result<(), String> {
        self.feet = feet;
        let hits = b"#^".iter().any(|&tile| self.touches(feet, -1e-3, tile));
        if hits { Err(format!("it hits something at {feet:?}")) } else { Ok(()) }
    }

    fn at(&self, column: i32, row: i32) -> u8 {
        self.rows
            .get(row as usize)
            .and_then(|row| row.get(column as usize))
            .copied()
            .unwrap_or(b'^')
    }

    fn columns(&self, x: f64, margin: f64) -> std::ops::RangeInclusive<i32> {
        let half = f64::from(self.character.width) / 2.0 / self.tile[0] + margin;
        (x / self.tile[0] - half).floor() as i32..=(x / self.tile[0] + half).floor() as i32
    }

    /// Whether the character's box, grown by a `margin` in tiles, meets a tile of one sort.
    fn touches(&self, [x, y]: [f64; 2], margin: f64, tile: u8) -> bool {
        let (top, bottom) = (
            (y - f64::from(self.character.height)) / self.tile[1] - margin,
            y / self.tile[1] + margin,
        );
        (top.floor() as i32..=bottom.floor() as i32)
            .any(|row| self.columns(x, margin).any(|column| self.at(column, row) == tile))
    }

    /// Whether the top of a row would hold the character up where it is.
    fn is_floor(&self, row: i32) -> bool {
        self.columns(self.feet[0], -2e-4).any(|column| match self.at(column, row) {
            b'H' => self.at(column, row - 1) != b'H',
            tile => matches!(tile, b'#' | b'='),
        })
    }
}
