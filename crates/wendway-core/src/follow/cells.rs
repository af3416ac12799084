//! Following a line of cells, with no floats.

use super::FollowError;
use crate::{Cell, Direction};

/// The length of a straight step.
const STRAIGHT: u32 = 256;
/// The length of a diagonal step: 256 × √2.
const DIAGONAL: u32 = 362;

/// Moves an agent along a path cell by cell, in whole numbers. Distances are in 256ths of a
/// cell, so a diagonal step is 362 and the agent's speed is the same in every direction.
///
/// ```
/// use wendway_core::{Cell, CellFollower, Direction};
///
/// let mut follower = CellFollower::new([(0, 0), (1, 0), (1, 1)].map(Cell::from))?;
/// assert_eq!(follower.advance(320), Cell::new(1, 0));
/// assert_eq!((follower.heading(), follower.fraction()), (Some(Direction::South), 64));
/// # Ok::<(), wendway_core::FollowError>(())
/// ```
///
/// The path may be an array, a slice, or any kind of `Vec`.
#[derive(Clone, Debug)]
pub struct CellFollower<Path> {
    path: Path,
    /// The width and height at which the grid wraps; 0 where it does not.
    wrap: Cell,
    /// The index in the path of the last cell reached.
    reached: usize,
    /// The distance gone since the last cell reached.
    along: u32,
    distance_left: u64,
    heading: Option<Direction>,
}

impl<Path: AsRef<[Cell]>> CellFollower<Path> {
    /// A follower at the first cell of `path`, each of whose cells must be next to the one before.
    pub fn new(path: Path) -> Result<Self, FollowError> {
        Self::wrapping(path, 0, 0)
    }

    /// Like [`new`](Self::new), for a path that may step over the edges of a grid of this size.
    pub fn wrapping(path: Path, width: usize, height: usize) -> Result<Self, FollowError> {
        let side = |cells: usize| i32::try_from(cells).unwrap_or(0);
        Self::with_wrap(path, Cell::new(side(width), side(height)))
    }

    /// Changes to `path` without losing progress through the current step, and returns the old
    /// path. The new path must begin with the agent's [`cell`](Self::cell) and, if the agent is
    /// partway through a step, the cell that it is stepping to.
    pub fn reroute(&mut self, path: Path) -> Result<Path, FollowError> {
        let mut new = Self::with_wrap(path, self.wrap)?;
        if new.cell() != self.cell() || self.along > 0 && new.heading != self.heading {
            return Err(FollowError::Detached);
        }
        new.heading = new.heading.or(self.heading);
        new.advance(self.along);
        Ok(core::mem::replace(self, new).path)
    }

    fn with_wrap(path: Path, wrap: Cell) -> Result<Self, FollowError> {
        let mut follower =
            Self { path, wrap, reached: 0, along: 0, distance_left: 0, heading: None };
        let steps = follower.path.as_ref().len().checked_sub(1).ok_or(FollowError::EmptyPath)?;
        for at in 0..steps {
            let direction =
                follower.step_from(at).ok_or(FollowError::NotAdjacent { index: at + 1 })?;
            follower.distance_left += u64::from(length(direction));
        }
        follower.heading = follower.step_from(0);
        Ok(follower)
    }

    /// Moves `distance` further along the path and returns the last cell reached. Distance left
    /// over at a cell carries into the next step, and the walk stops at the last cell.
    pub fn advance(&mut self, mut distance: u32) -> Cell {
        while let Some(direction) = self.step_from(self.reached) {
            self.heading = Some(direction);
            let moved = distance.min(length(direction) - self.along);
            (self.along, self.distance_left, distance) =
                (self.along + moved, self.distance_left - u64::from(moved), distance - moved);
            if self.along < length(direction) {
                break;
            }
            (self.reached, self.along) = (self.reached + 1, 0);
        }
        self.cell()
    }

    /// The last cell reached.
    pub fn cell(&self) -> Cell {
        self.path.as_ref().get(self.reached).copied().unwrap_or_default()
    }

    /// How far the agent is from [`cell`](Self::cell) to the next, in 256ths, for drawing it.
    pub fn fraction(&self) -> u8 {
        // 181/256 is 1/√2.
        let diagonal = self.heading.is_some_and(Direction::is_diagonal);
        (if diagonal { self.along * 181 / 256 } else { self.along }) as u8
    }

    /// The direction of the step being taken, or after arrival, of the last step. It is `None` only
    /// for a path of one cell.
    pub fn heading(&self) -> Option<Direction> {
        self.heading
    }

    /// The distance still to go along the path, in 256ths of a cell.
    pub fn distance_left(&self) -> u64 {
        self.distance_left
    }

    /// Whether the agent is at the end of the path.
    pub fn has_arrived(&self) -> bool {
        self.distance_left == 0
    }

    /// The cells not yet reached.
    pub fn remaining(&self) -> &[Cell] {
        self.path.as_ref().get(self.reached + 1..).unwrap_or_default()
    }

    /// Gives the path back, so that its memory can be used again.
    pub fn into_path(self) -> Path {
        self.path
    }

    /// The direction from the path's cell at index `at` to the next. `None` if there is no next
    /// cell, or the two are not neighbours.
    fn step_from(&self, at: usize) -> Option<Direction> {
        let &[from, to, ..] = self.path.as_ref().get(at..)? else { return None };
        let change = |from: i32, to: i32, side: i32| match (from, to) {
            (0, last) if side > 2 && last == side - 1 => Some(-1),
            (last, 0) if side > 2 && last == side - 1 => Some(1),
            _ => to.checked_sub(from),
        };
        let offset = (change(from.x, to.x, self.wrap.x)?, change(from.y, to.y, self.wrap.y)?);
        Direction::ALL.into_iter().find(|direction| direction.offset() == offset)
    }
}

fn length(direction: Direction) -> u32 {
    if direction.is_diagonal() { DIAGONAL } else { STRAIGHT }
}
