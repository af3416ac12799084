//! The graph that grid A* searches: only the canonical moves from each cell.

use wendway_core::internal::MoveRules;
use wendway_core::{Cell, Corners, Direction, Edges, Moves, Rules};

use super::grid::{SquareGrid, Successors};

/// [`MoveRules::canonical`] worked out in advance for one set of rules.
#[derive(Debug)]
pub(super) struct MoveTable {
    /// By the label of the step that arrived, counted from 7 (none), and by open neighbours.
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

    /// The moves worth trying after a step with this label, by open neighbours. With label 0, all
    /// the legal ones.
    #[inline]
    pub(super) fn after(&self, label: u8) -> &[u8; 256] {
        &self.moves[usize::from(label % 16).saturating_sub(7)]
    }
}

pub(super) struct Pruned;

impl Successors for Pruned {
    #[inline]
    fn list(&self, grid: &SquareGrid, cell: Cell, edges: &mut impl Edges<Cell, u32>) {
        let around = grid.cells.around(grid.cells.index(cell));
        grid.add_moves(cell, grid.moves.after(edges.via())[usize::from(around)], edges);
    }
}
