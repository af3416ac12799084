//! The canonical ordering of moves. Of all the equally cheap paths between two cells, A* tries only the
//! one that takes its diagonal steps first, or on a four-way grid its north and south steps.

use wendway_core::internal::MoveRules;
use wendway_core::{Cell, Corners, Direction, Moves, Rules};

use super::Square;
use crate::geometry::shape::Geometry;

/// [`MoveRules::canonical`] worked out in advance for one set of rules.
#[derive(Debug)]
pub(crate) struct MoveTable {
    /// Masks of moves. The first index is the label of the arriving step minus 7, or 0 for no step. The
    /// second is the mask of open neighbours.
    moves: [[u8; 256]; 9],
}

impl MoveTable {
    pub(super) fn of(rules: Rules) -> &'static Self {
        static FOUR_WAY: MoveTable = MoveTable::new(Rules::FOUR_WAY);
        static NEVER: MoveTable = MoveTable::new(Rules::EIGHT_WAY);
        static ONE: MoveTable = MoveTable::new(Rules::EIGHT_WAY.with_corners(Corners::One));
        static ALWAYS: MoveTable = MoveTable::new(Rules::EIGHT_WAY.with_corners(Corners::Always));
        match (rules.moves, rules.corners) {
            (Moves::Four, _) => &FOUR_WAY,
            (_, Corners::One) => &ONE,
            (_, Corners::Always) => &ALWAYS,
            _ => &NEVER,
        }
    }

    const fn new(rules: Rules) -> Self {
        let mut moves = [[0; 256]; 9];
        let mut entry = 0;
        while entry < 9 * 256 {
            let via = Direction::from_label(7 + (entry / 256) as u8);
            moves[entry / 256][entry % 256] = MoveRules::of(rules).canonical(via, entry as u8);
            entry += 1;
        }
        Self { moves }
    }

    /// The canonical moves after a step with this label, indexed by the mask of open neighbours. Label
    /// 0 gives all the legal moves.
    #[inline]
    pub(crate) fn after(&self, label: u8) -> &[u8; 256] {
        &self.moves[usize::from(label % 16).saturating_sub(7)]
    }
}

/// The bit of the move that begins the canonical path to `goal` across open ground.
#[inline(always)]
pub(super) fn first_move(square: &Square, cell: Cell, goal: Cell) -> u8 {
    use Direction::*;
    let (x, y) = ((goal.x - cell.x).signum(), (goal.y - cell.y).signum());
    let x = if y == 0 || square.has_diagonals() { x } else { 0 };
    let by_offset = [NorthWest, North, NorthEast, West, East, East, SouthWest, South, SouthEast];
    by_offset[(3 * y + x + 4) as usize].bit()
}
