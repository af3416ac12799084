//! Generated work on the other shapes and features, each against a yardstick with every advantage.

mod hexes;
mod terrain;
mod voxels;
mod waypoints;

use fastrand::Rng;
use wendway_core::FixedCapacity;
use wendway_grid::{Grid, IndexOptions, Shape};

pub(crate) use self::terrain::{cells_at_walls, country, open_country};
pub(crate) use self::waypoints::roads;

/// Gives the mean time of a query in microseconds: the yardstick's, and then Wendway's.
pub type Duel = fn(&mut Rng) -> Vec<f64>;

/// Each duel, by name.
pub const DUELS: [(&str, Duel); 9] = [
    ("hexes, 512×512", hexes::duel),
    ("voxels, 128×128×32, 26-way", voxels::duel),
    ("waypoints, 100,000", |rng| waypoints::duel(rng, None)),
    ("waypoints, 100,000, indexed", |rng| waypoints::duel(rng, Some(IndexOptions::default()))),
    ("waypoints, 100,000, indexed within 2 GiB", |rng| {
        waypoints::duel(rng, Some(IndexOptions::default().with_memory_limit(2 << 30)))
    }),
    ("weighted terrain, 512×512", terrain::paths),
    ("flow field, 512×512, walls only", |rng| terrain::flow(rng, false)),
    ("flow field, 512×512, weighted", |rng| terrain::flow(rng, true)),
    ("flow field, 512×512, weighted, after one edit", terrain::flow_after_edits),
];

/// Random pairs of cells that have a path.
fn queries<S: Shape>(grid: &Grid<S>, count: usize, rng: &mut Rng) -> Vec<(S::Cell, S::Cell)> {
    let mut any = || grid.node(rng.u32(0..grid.capacity() as u32) as usize);
    std::iter::repeat_with(|| (any(), any()))
        .filter(|&(from, to)| grid.may_connect(from, to))
        .take(count)
        .collect()
}

/// The places of the set bits of a mask.
#[inline(always)]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = std::num::NonZeroU32::new(mask)?.trailing_zeros();
        mask &= mask - 1;
        Some(place as usize)
    })
}
