//! The inner loops, which take the least of sums of costs. They use the widest vectors that the processor has, and
//! being in whole numbers give the same results with any.

use multiversion::multiversion;

pub(super) const LANES: usize = 8;
/// The cost where there is no path. Twice this still fits.
pub(super) const NEVER: i32 = i32::MAX / 2;
/// Real costs must be below this, so that the sum of two is below [`NEVER`].
pub(super) const TOO_DEAR: i32 = NEVER / 2;

pub(super) type Lanes = [i32; LANES];

/// Whether any cost is too dear, but not [`NEVER`].
#[inline(always)]
pub(super) fn any_too_dear(costs: &[i32]) -> bool {
    costs.iter().fold(false, |any, cost| any | (TOO_DEAR..NEVER).contains(cost))
}

/// Lowers the costs in `row` by the ways through each of the first `pivots` places in turn. `upper` has a row of the
/// same width for each pivot, with its costs to the places after it. Returns how many [`Lanes`] were read, or `None`
/// if a cost is too dear.
#[multiversion(targets("x86_64+avx2", "x86_64+sse4.1"))]
pub(super) fn eliminate(row: &mut [Lanes], upper: &[Lanes], pivots: usize) -> Option<usize> {
    let mut count = 0;
    for (pivot, onwards) in upper.chunks_exact(row.len()).take(pivots).enumerate() {
        let (first, cost) = (pivot / LANES, row[pivot / LANES][pivot % LANES]);
        if cost < NEVER {
            for (least, rest) in row[first..].iter_mut().zip(&onwards[first..]) {
                *least = core::array::from_fn(|lane| least[lane].min(cost + rest[lane]));
            }
            count += row.len() - first;
        }
    }
    (!any_too_dear(row.as_flattened())).then_some(count)
}

/// Lowers the cost of each place of a front by the ways through the pivots before it. `table` has those places'
/// [rows](super::node::Node::row) end to end, and then [`LANES`] more. A place that `is_ruled_out` is passed over;
/// that list may be empty. `settled` starts as all [`NEVER`], and is given the pivots' costs. Returns how many
/// [`Lanes`] were read.
#[multiversion(targets("x86_64+avx2", "x86_64+sse4.1"))]
pub(super) fn relax(
    costs: &mut [i32],
    is_ruled_out: &[bool],
    settled: &mut [Lanes],
    table: &[i32],
    pivots: usize,
) -> usize {
    // Only the lanes of `settled` that are in `live` have any pivot that has been reached.
    let (mut start, mut live, mut count) = (0, 0..0, 0);
    for (place, cost) in costs.iter_mut().enumerate() {
        let first = start;
        start += place.min(pivots);
        if is_ruled_out.get(place) == Some(&true) {
            continue;
        }
        // The last lanes may reach into the next row, where `settled` makes every sum too dear to count.
        let row =
            table[first + LANES * live.start..first + LANES * live.end].as_chunks::<LANES>().0;
        let mut least = [NEVER; LANES];
        for (so_far, rest) in settled[live.clone()].iter().zip(row) {
            least = core::array::from_fn(|lane| least[lane].min(so_far[lane] + rest[lane]));
        }
        (*cost, count) = (least.into_iter().fold(*cost, i32::min), count + row.len());
        if place < pivots && *cost < NEVER {
            settled[place / LANES][place % LANES] = *cost;
            live = if live.is_empty() { place / LANES } else { live.start }..place / LANES + 1;
        }
    }
    count
}

/// The first place at which two lists of costs add up to `total`.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn find_sum(first: &[i32], second: &[i32], total: i32) -> Option<usize> {
    let chunks = first.as_chunks::<LANES>().0.iter().zip(second.as_chunks::<LANES>().0);
    let lacks = |(a, b): &(&Lanes, &Lanes)| {
        (0..LANES).fold(true, |lacks, lane| lacks & (a[lane] + b[lane] != total))
    };
    let passed = LANES * chunks.take_while(lacks).count();
    (passed..first.len().min(second.len())).find(|&place| first[place] + second[place] == total)
}
