//! Steps through the air.

use crate::cost::{SQRT_2_STEPS, SQRT_3_STEPS};
use crate::mover::Mover;
use crate::shape::{Visit, bits};
use crate::{Cell3, GridCell, Motion, STEP, VoxelGrid};

pub(super) const FACES: [[i32; 3]; 6] =
    [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/// A cell and its neighbours, with x changing fastest. So a mask's bits are 1, 3 and 9 apart along
/// the three axes.
pub(super) const BLOCK: [[i32; 3]; 27] = {
    let (mut block, mut at) = ([[0; 3]; 27], 0);
    while at < 27 {
        block[at as usize] = [at % 3 - 1, at / 3 % 3 - 1, at / 9 - 1];
        at += 1;
    }
    block
};
const MIDDLE: u32 = 1 << 13;

/// For each axis, the bits of the cells that are level with the middle, and their distance apart.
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
    // After each axis, a bit stays only if the cell beside it, towards the middle, has one too.
    let legal = PLANES.iter().fold(around | MIDDLE, |legal, &(plane, apart)| {
        let level = legal & plane;
        legal & (level | level << apart | level >> apart)
    });
    for at in bits(legal & !MIDDLE) {
        visit.step(cell.shifted(BLOCK[at]), LENGTHS[at]);
    }
}

/// The length of the way across these gaps, with nothing in it.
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
