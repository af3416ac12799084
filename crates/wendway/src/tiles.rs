//! A coarse index of where agents stand and walk, which finds those that an edit may affect.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use wendway_core::math;

use crate::vector::Vector;

/// The tiles along each side of a map.
const SIDE: usize = 32;
/// The tiles of a map, and then one that every edit touches.
const TILES: usize = SIDE * SIDE + 1;

/// A division of a map into squares, along the two axes in which the map is widest. Whatever is beyond
/// the squares belongs to the nearest.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Tiling {
    axes: [usize; 2],
    low: [f64; 2],
    tiles_per_unit: f64,
}

impl Tiling {
    /// Tiles for the box between two corners.
    pub fn new([low, high]: [Vector; 2]) -> Self {
        let width = |axis: usize| (high.0[axis] - low.0[axis]).abs();
        let thinnest =
            (1..3).fold(0, |best, axis| if width(axis) < width(best) { axis } else { best });
        let [first, second] = [(thinnest + 1) % 3, (thinnest + 2) % 3];
        let start = |axis: usize| low.0[axis].min(high.0[axis]);
        Self {
            axes: [first, second],
            low: [start(first), start(second)],
            tiles_per_unit: (SIDE as f64 / width(first).max(width(second))).clamp(1e-30, 1e30),
        }
    }

    pub fn is_sound(&self) -> bool {
        self.axes.iter().all(|&axis| axis < 3)
            && self.low.iter().all(|low| low.is_finite())
            && (1e-30..=1e30).contains(&self.tiles_per_unit)
    }

    /// Whether a point is so far beyond the tiles that the map should be divided again.
    pub fn is_far_outside(&self, point: Vector) -> bool {
        self.to_tiles(point).iter().any(|at| (at - SIDE as f64 / 2.0).abs() > SIDE as f64)
    }

    /// Adds to `set` every tile within `margin` of the line between two points.
    pub fn cover(&self, [from, to]: [Vector; 2], margin: f64, set: &mut TileSet) {
        let (from, to, margin) =
            (self.to_tiles(from), self.to_tiles(to), margin * self.tiles_per_unit);
        let way = [to[0] - from[0], to[1] - from[1]];
        // The box round a piece about one tile long holds little that the line misses.
        let pieces = (way[0].abs().min(way[1].abs()) as usize).min(SIDE) + 1;
        for piece in 0..pieces {
            let span = |axis: usize| {
                let at = |piece: usize| from[axis] + way[axis] * piece as f64 / pieces as f64;
                let (start, end) = (at(piece), at(piece + 1));
                let tile = |at: f64| (at as usize).min(SIDE - 1);
                (tile(start.min(end) - margin), tile(start.max(end) + margin))
            };
            let ((top, bottom), (left, right)) = (span(0), span(1));
            let columns = u32::MAX << left & u32::MAX >> (SIDE - 1 - right);
            set.rows[top..bottom.max(top) + 1].iter_mut().for_each(|row| *row |= columns);
        }
    }

    /// Adds to `wider` every tile that is within `margin` of one in `set`.
    pub fn spread(&self, set: TileSet, margin: f64, wider: &mut TileSet) {
        let reach = (math::ceil(margin * self.tiles_per_unit) + 0.25) / self.tiles_per_unit;
        for [low, high] in
            set.tiles().filter(|&tile| tile < SIDE * SIDE).map(|tile| self.corners(tile))
        {
            self.cover([(low + high) * 0.5; 2], reach, wider);
        }
    }

    /// Takes tiles out of `set` until one starts before `end`, and returns that one's low and high corners.
    pub fn take_first(&self, set: &mut TileSet, end: Vector) -> Option<[Vector; 2]> {
        let [rows, columns] = self.to_tiles(end);
        let tile = set.tiles().take_while(|&tile| tile < SIDE * SIDE).find(|tile| {
            set.rows[tile / SIDE] &= !(1 << (tile % SIDE));
            ((tile / SIDE) as f64) < rows && ((tile % SIDE) as f64) < columns
        });
        tile.map(|tile| self.corners(tile))
    }

    fn corners(&self, tile: usize) -> [Vector; 2] {
        [0, 1].map(|beyond| {
            let mut corner = Vector::default();
            for (axis, at) in [tile / SIDE, tile % SIDE].into_iter().enumerate() {
                corner.0[self.axes[axis]] =
                    self.low[axis] + (at + beyond) as f64 / self.tiles_per_unit;
            }
            corner
        })
    }

    fn to_tiles(self, point: Vector) -> [f64; 2] {
        let along = |at: usize| (point.0[self.axes[at]] - self.low[at]) * self.tiles_per_unit;
        [along(0), along(1)]
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TileSet {
    /// A bit for each tile.
    rows: [u32; SIDE],
    /// Whether the set has the tile that every edit touches, wherever the edit is.
    pub has_anywhere: bool,
}

impl TileSet {
    pub const EMPTY: Self = Self { rows: [0; SIDE], has_anywhere: false };

    pub const FULL: Self = Self { rows: [u32::MAX; SIDE], has_anywhere: true };

    fn tiles(self) -> impl Iterator<Item = usize> {
        let rows = self.rows.into_iter().chain([self.has_anywhere.into()]).enumerate();
        rows.flat_map(|(row, columns)| bits(columns.into()).map(move |column| row * SIDE + column))
    }
}

/// For each tile, the agents that stand in it or will walk through it. Agents are named by their places
/// in the navigator's table, and each is indexed by the tiling of its own map.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct TileIndex {
    tiles_of_agents: Vec<TileSet>,
    /// For each block of 64 agents, a word for each tile, with a bit for each agent.
    #[serde(skip)]
    agents_in_tiles: Vec<u64>,
}

impl TileIndex {
    /// Makes room for this many agents in all.
    pub fn reserve(&mut self, agents: usize) -> Result<(), TryReserveError> {
        let agents = agents.max(self.tiles_of_agents.len());
        let words = agents.div_ceil(64) * TILES;
        self.tiles_of_agents.try_reserve(agents - self.tiles_of_agents.len())?;
        self.agents_in_tiles.try_reserve(words - self.agents_in_tiles.len())?;
        self.tiles_of_agents.resize(agents, TileSet::EMPTY);
        self.agents_in_tiles.resize(words, 0);
        Ok(())
    }

    /// Works out what a saved game leaves out, for a table of agents with this many places.
    pub fn revive(&mut self, agents: usize) -> Result<(), TryReserveError> {
        let saved = core::mem::take(&mut self.tiles_of_agents);
        self.reserve(agents.max(saved.len()))?;
        saved.iter().enumerate().for_each(|(agent, tiles)| self.set(agent, tiles));
        Ok(())
    }

    pub fn get(&self, agent: usize) -> TileSet {
        self.tiles_of_agents[agent]
    }

    pub fn set(&mut self, agent: usize, tiles: &TileSet) {
        let mut changed = core::mem::replace(&mut self.tiles_of_agents[agent], *tiles);
        changed.rows.iter_mut().zip(tiles.rows).for_each(|(old, new)| *old ^= new);
        changed.has_anywhere ^= tiles.has_anywhere;
        for tile in changed.tiles() {
            self.agents_in_tiles[agent / 64 * TILES + tile] ^= 1 << (agent % 64);
        }
    }

    /// How many blocks [`agents_in`](Self::agents_in) takes.
    pub fn blocks(&self) -> usize {
        self.agents_in_tiles.len() / TILES
    }

    /// The agents of one block that are in any of `tiles`.
    pub fn agents_in(&self, block: usize, tiles: &TileSet) -> impl Iterator<Item = usize> + use<> {
        let words = &self.agents_in_tiles[block * TILES..];
        bits(tiles.tiles().fold(0, |all, tile| all | words[tile])).map(move |bit| 64 * block + bit)
    }
}

/// The places of a word's set bits, from the lowest.
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        place
    })
}
