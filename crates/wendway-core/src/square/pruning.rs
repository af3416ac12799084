//! Canonical ordering, after Harabor and Grastien's jump point search (2011) and Sturtevant and
//! Rabin's canonical A* (2016): of the many equal paths on a uniform grid, search only one.
//!
//! A move is dropped when the cell before could have reached its target more cheaply, or as cheaply
//! by a route whose *last* step is preferred. Straight steps are preferred to diagonals, and on
//! four-way grids east and west to north and south. So of the last steps that reach a cell at its
//! best cost, a most preferred one is never dropped, however the cell before it was reached. That
//! holds in any order of expansion, and whether a diagonal costs √2 or 1.

use super::{Corners, Direction, Moves, Rules, legal_moves};

/// The moves worth trying from a cell reached by the step `via`, whose open neighbours are `open`.
/// Every open cell must cost the same.
#[inline]
pub const fn canonical_moves(rules: Rules, via: Option<Direction>, open: u8) -> u8 {
    let legal = legal_moves(rules, open);
    let Some(via) = via else { return legal };
    // Turn the picture so that the step was east or south-east.
    let turns = via as u8 % 4;
    let around = turn(open, (4 - turns) % 4);
    let four_way = matches!(rules.moves, Moves::Four);
    let cuts = !four_way && !matches!(rules.corners, Corners::Never);

    const E: u8 = Direction::East.bit();
    const S: u8 = Direction::South.bit();
    const W: u8 = Direction::West.bit();
    const N: u8 = Direction::North.bit();
    const SE: u8 = Direction::SouthEast.bit();
    const SW: u8 = Direction::SouthWest.bit();
    const NW: u8 = Direction::NorthWest.bit();
    const NE: u8 = Direction::NorthEast.bit();
    let wanted = if via.is_diagonal() {
        E | S | SE | if_wall(around, N, NE) | if_wall(around, W, SW)
    } else if four_way && turns % 2 == 1 {
        E | N | S
    } else if cuts {
        E | if_wall(around, N, NE) | if_wall(around, S, SE)
    } else {
        E | if_wall(around, NW, N | NE) | if_wall(around, SW, S | SE)
    };
    legal & turn(wanted, turns)
}

#[inline]
const fn if_wall(open: u8, neighbour: u8, moves: u8) -> u8 {
    if open & neighbour == 0 { moves } else { 0 }
}

/// Turns a set of directions clockwise by up to three right angles.
#[inline]
const fn turn(set: u8, turns: u8) -> u8 {
    // Each half of the byte rotates on its own.
    let stays = ((0xF << turns) & 0xF) * 0x11;
    (set << turns) & stays | (set >> (4 - turns)) & !stays
}
