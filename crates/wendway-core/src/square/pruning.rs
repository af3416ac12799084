//! Canonical ordering, after Harabor and Grastien's jump point search (2011) and Sturtevant and
//! Rabin's canonical A* (2016): of the many equal paths on a uniform grid, search only one.
//!
//! A move is dropped when the cell before could have reached its target more cheaply, or as cheaply
//! by a route whose *last* step is preferred. Straight steps are preferred to diagonals, and on
//! four-way grids east and west to north and south. So of the last steps that reach a cell at its
//! best cost, a most preferred one is never dropped, however the cell before it was reached. That
//! holds in any order of expansion, and whether a diagonal costs √2 or 1. It looks only at a cell
//! and its neighbours, so on weighted ground it holds wherever those nine weigh the same.

use super::{Corners, Direction, Moves, Rules};

/// A set of rules as the tables that give a cell's moves from its open neighbours.
#[derive(Debug)]
pub struct MoveRules {
    /// By which of the four straight neighbours are open: the moves that the corner rule allows.
    allowed: [u8; 16],
    patterns: [Pattern; 8],
}

#[allow(clippy::indexing_slicing)] // There are eight directions, and sixteen sets of straight ones.
impl MoveRules {
    /// The tables for `rules`.
    pub const fn of(rules: Rules) -> &'static Self {
        match (rules.moves, rules.corners) {
            (Moves::Four, _) => &const { Self::new(3, STRAIGHT, BRANCHING) },
            (_, Corners::Never) => &const { Self::new(2, STRAIGHT, STRAIGHT) },
            (_, Corners::One) => &const { Self::new(1, PAST_CORNERS, PAST_CORNERS) },
            (_, Corners::Always) => &const { Self::new(0, PAST_CORNERS, PAST_CORNERS) },
        }
    }

    /// A diagonal is allowed if at least `open_sides` of the two cells beside it are open.
    const fn new(open_sides: usize, east_or_west: Pattern, north_or_south: Pattern) -> Self {
        let mut allowed = [0x0F; 16];
        let mut entry = 0;
        while entry < 16 * 4 {
            let (open, side) = (entry / 4, entry % 4);
            if (open >> side & 1) + (open >> ((side + 1) % 4) & 1) >= open_sides {
                allowed[open] |= SE << side;
            }
            entry += 1;
        }
        Self { allowed, patterns: by_direction(east_or_west, north_or_south) }
    }

    /// The steps that the rules allow from a cell whose open neighbours are `open`.
    #[inline]
    pub const fn legal(&self, open: u8) -> u8 {
        open & self.allowed[open as usize % 16]
    }

    /// Those worth trying if the cell was reached by the step `via`. Every cell must cost the same.
    #[inline]
    pub const fn canonical(&self, via: Option<Direction>, open: u8) -> u8 {
        let Some(via) = via else { return self.legal(open) };
        let Pattern { always, forced: [left, right] } = &self.patterns[via as usize];
        self.legal(open) & (*always | left.given(open) | right.given(open))
    }
}

/// The moves that may follow a step.
#[derive(Clone, Copy, Debug)]
struct Pattern {
    always: u8,
    forced: [Forced; 2],
}

/// Moves that are needed only if a neighbour is a wall, since it bars the other way to them.
#[derive(Clone, Copy, Debug)]
struct Forced {
    wall: u8,
    moves: u8,
}

impl Forced {
    #[inline]
    const fn given(&self, open: u8) -> u8 {
        if open & self.wall == 0 { self.moves } else { 0 }
    }
}

const E: u8 = Direction::East.bit();
const S: u8 = Direction::South.bit();
const W: u8 = Direction::West.bit();
const N: u8 = Direction::North.bit();
const SE: u8 = Direction::SouthEast.bit();
const SW: u8 = Direction::SouthWest.bit();
const NW: u8 = Direction::NorthWest.bit();
const NE: u8 = Direction::NorthEast.bit();

// Each pattern is written for a step east or south-east, and turned to suit the others.
const STRAIGHT: Pattern = pattern(E, (NW, N | NE), (SW, S | SE));
const PAST_CORNERS: Pattern = pattern(E, (N, NE), (S, SE));
const BRANCHING: Pattern = pattern(E | N | S, (0, 0), (0, 0));
const DIAGONAL: Pattern = pattern(E | S | SE, (N, NE), (W, SW));

const fn pattern(always: u8, left: (u8, u8), right: (u8, u8)) -> Pattern {
    Pattern {
        always,
        forced: [Forced { wall: left.0, moves: left.1 }, Forced { wall: right.0, moves: right.1 }],
    }
}

#[allow(clippy::indexing_slicing)] // At compile time.
const fn by_direction(east_or_west: Pattern, north_or_south: Pattern) -> [Pattern; 8] {
    let mut patterns = [DIAGONAL; 8];
    (patterns[0], patterns[1], patterns[2], patterns[3]) =
        (east_or_west, north_or_south, east_or_west, north_or_south);
    let mut direction = 0;
    while direction < 8 {
        let (Pattern { always, forced: [left, right] }, turns) =
            (patterns[direction], direction as u8 % 4);
        patterns[direction] = pattern(
            turn(always, turns),
            (turn(left.wall, turns), turn(left.moves, turns)),
            (turn(right.wall, turns), turn(right.moves, turns)),
        );
        direction += 1;
    }
    patterns
}

/// Turns a set of directions clockwise by up to three right angles.
const fn turn(set: u8, turns: u8) -> u8 {
    // Each half of the byte rotates on its own.
    let stays = ((0xF << turns) & 0xF) * 0x11;
    (set << turns) & stays | (set >> (4 - turns)) & !stays
}
