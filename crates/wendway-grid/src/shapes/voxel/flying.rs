//! Steps through the air.

use wendway_core::Edges;

use crate::cell::offset;
use crate::geometry::cost::{SQRT_2_STEPS, SQRT_3_STEPS};
use crate::geometry::shape::bits;
use crate::map::mover::Mover;
use crate::map::topology::LINK;
use crate::map::topology::Visit;
use crate::{Cell3, GridCell, Motion, STEP, VoxelGrid};

pub(super) const FACES: [[i32; 3]; 6] =
    [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/// The offsets of the 3 by 3 by 3 block of a cell and its neighbours, with x changing fastest. So in a
/// mask of the block, adjacent cells' bits are 1, 3 and 9 apart along the three axes.
pub(super) const BLOCK: [[i32; 3]; 27] = {
    let (mut block, mut at) = ([[0; 3]; 27], 0);
    while at < 27 {
        block[at as usize] = [at % 3 - 1, at / 3 % 3 - 1, at / 9 - 1];
        at += 1;
    }
    block
};
const MIDDLE: u32 = 1 << 13;
const EVERY_CELL: u32 = (1 << 27) - 1;
/// The label of the step to the first cell of the block.
const FIRST_LABEL: u8 = LINK + 1;

/// For each step, the mask of its natural successors: the steps that change some of the same
/// coordinates in the same direction, and no other coordinates.
const NATURAL_SUCCESSORS: [u32; 27] = {
    let (mut onwards, mut entry) = ([0; 27], 0);
    while entry < 27 * 8 {
        let ([x, y, z], kept) = (BLOCK[entry / 8], (entry % 8) as i32);
        onwards[entry / 8] |=
            1 << (13 + x * (kept & 1) + 3 * y * (kept >> 1 & 1) + 9 * z * (kept >> 2)) & !MIDDLE;
        entry += 1;
    }
    onwards
};

/// For each axis: the mask of the block's cells whose offset on the axis is 0, and the number of bits
/// between adjacent cells along the axis.
const PLANES: [(u32, u32); 3] = [(0o222_222_222, 1), (0o070_070_070, 3), (0o000_777_000, 9)];

/// The length of the step to each cell of the block.
const LENGTHS: [u32; 27] = {
    let (mut lengths, mut at) = ([0; 27], 0);
    while at < 27 {
        let [x, y, z] = BLOCK[at];
        lengths[at] = [0, STEP, SQRT_2_STEPS, SQRT_3_STEPS][(x * x + y * y + z * z) as usize];
        at += 1;
    }
    lengths
};

#[inline(always)]
pub(super) fn steps(
    grid: &VoxelGrid,
    mover: impl Mover,
    cell: Cell3,
    visit: &mut impl Visit<Cell3>,
) {
    let around = grid.passable_around(mover, cell);
    if grid.motion() == Motion::Flying6 {
        return bits(around).for_each(|face| visit.step(cell.shifted(FACES[face]), STEP));
    }
    for at in bits(legal(around)) {
        visit.step(cell.shifted(BLOCK[at]), LENGTHS[at]);
    }
}

/// Adds the canonical moves of 26-way flight. As on a square grid, a step in open space is followed
/// only by its natural successors. Beside any solid cell, every legal step is tried.
#[inline(always)]
pub(super) fn plain_edges(
    grid: &VoxelGrid,
    cell: Cell3,
    towards: Option<Cell3>,
    edges: &mut impl Edges<Cell3, u32>,
) {
    let around = grid.around(grid.lattice.index(cell));
    let via = usize::from(edges.via()).wrapping_sub(FIRST_LABEL.into());
    let moves = NATURAL_SUCCESSORS
        .get(via)
        .copied()
        .filter(|_| around == EVERY_CELL)
        .unwrap_or_else(|| legal(around));
    let last = towards.map_or(0, |goal| {
        let [x, y, z] = offset(cell, goal).map(i32::signum);
        1 << (13 + x + 3 * y + 9 * z)
    });
    for set in [moves & !last, moves & last] {
        for at in bits(set) {
            edges.add_labelled(cell.shifted(BLOCK[at]), LENGTHS[at], FIRST_LABEL + at as u8);
        }
    }
}

/// The mask of the steps that cut no corner, given the mask of the block's open cells.
#[inline(always)]
fn legal(around: u32) -> u32 {
    // For each axis in turn, a cell keeps its bit only if its neighbour towards the middle plane has a
    // bit too.
    let legal = PLANES.iter().fold(around | MIDDLE, |legal, &(plane, apart)| {
        let level = legal & plane;
        legal & (level | level << apart | level >> apart)
    });
    legal & !MIDDLE
}

/// The length of the shortest 26-way path across these gaps, with no obstacles.
#[inline(always)]
pub(super) fn distance([x, y, z]: [u32; 3]) -> u32 {
    let (most, least) = (x.max(y).max(z), x.min(y).min(z));
    let middle = x ^ y ^ z ^ most ^ least;
    let parts = [
        most.wrapping_mul(STEP),
        middle.wrapping_mul(SQRT_2_STEPS - STEP),
        least.wrapping_mul(SQRT_3_STEPS - SQRT_2_STEPS),
    ];
    parts.into_iter().fold(0, u32::wrapping_add)
}
