//! The slow, obvious answers that the product is held to. Nothing here calls the product.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BinaryHeap};

use wendway_core::{Cell, Corners, Diagonal, Moves, Rules};

use crate::maps::Walls;

/// The cost of the cheapest way from any of `sources` to every node that has one.
pub fn dijkstra<N: Copy + Ord>(
    sources: impl IntoIterator<Item = (N, u128)>,
    edges: impl Fn(N) -> Vec<(N, u128)>,
) -> BTreeMap<N, u128> {
    let mut costs = BTreeMap::new();
    let mut queue: BinaryHeap<_> =
        sources.into_iter().map(|(node, cost)| Reverse((cost, node))).collect();
    while let Some(Reverse((cost, node))) = queue.pop() {
        if let Entry::Vacant(unsettled) = costs.entry(node) {
            queue.extend(edges(node).into_iter().map(|(next, step)| Reverse((cost + step, next))));
            unsettled.insert(cost);
        }
    }
    costs
}

/// A square grid as its rules describe it.
#[derive(Clone, Copy, Debug)]
pub struct NaiveGrid<'a> {
    /// The map.
    pub walls: &'a Walls,
    /// How things move.
    pub rules: Rules,
    /// The whole numbers for 1 and √2.
    pub ratio: (u128, u128),
}

impl<'a> NaiveGrid<'a> {
    /// With the costs of `SquareGrid`.
    pub fn new(walls: &'a Walls, rules: Rules) -> Self {
        Self { walls, rules, ratio: (408, 577) }
    }

    /// The cost of one step, or `None` if it is not allowed.
    pub fn step(&self, from: Cell, to: Cell) -> Option<u128> {
        let unit_costs = self.rules.moves == Moves::Four || self.rules.diagonal == Diagonal::One;
        let (straight, diagonal) = if unit_costs { (1, 1) } else { self.ratio };
        let sides = [Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
        let walls_beside = sides.iter().filter(|&&side| !self.walls.is_open(side)).count();
        let walls_allowed = match self.rules.corners {
            Corners::Always => 2,
            Corners::One => 1,
            _ => 0,
        };
        match ((to.x - from.x).abs(), (to.y - from.y).abs()) {
            _ if !self.walls.is_open(from) || !self.walls.is_open(to) => None,
            (0, 1) | (1, 0) => Some(straight),
            (1, 1) if self.rules.moves == Moves::Eight && walls_beside <= walls_allowed => {
                Some(diagonal)
            }
            _ => None,
        }
    }

    /// The cost from `from` to every cell that can be reached.
    pub fn costs_from(&self, from: Cell) -> BTreeMap<Cell, u128> {
        dijkstra(self.walls.is_open(from).then_some((from, 0)), |cell| {
            let around = (0..9).map(|at| Cell::new(cell.x + at % 3 - 1, cell.y + at / 3 - 1));
            around.filter_map(|next| Some((next, self.step(cell, next)?))).collect()
        })
    }

    /// The cost of `path`, every step of which must be legal.
    pub fn walk(&self, path: &[Cell]) -> u128 {
        assert!(self.walls.is_open(path[0]), "the path starts in a wall: {path:?}");
        let cost = |step: &[Cell]| {
            self.step(step[0], step[1]).unwrap_or_else(|| panic!("illegal step {step:?}"))
        };
        path.windows(2).map(cost).sum()
    }
}

/// The square of the straight distance between two cells.
pub fn separation(a: Cell, b: Cell) -> i64 {
    i64::from(a.x - b.x).pow(2) + i64::from(a.y - b.y).pow(2)
}

/// Every distinct set of rules.
pub fn all_rules() -> Vec<Rules> {
    let eight_way =
        [Corners::Never, Corners::One, Corners::Always].into_iter().flat_map(|corners| {
            [Diagonal::Sqrt2, Diagonal::One]
                .map(|diagonal| Rules::EIGHT_WAY.with_corners(corners).with_diagonal(diagonal))
        });
    // Corner rules mean nothing to a four-way grid, and must not leak into it.
    eight_way.chain([Rules::FOUR_WAY, Rules::FOUR_WAY.with_corners(Corners::Always)]).collect()
}
