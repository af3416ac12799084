//! Dividing joined pieces into *sheets*, which do not overlap themselves and so can be treated as flat.
//!
//! Where joined floors lie above one another, as in a stairwell, their *cell* is halved until they do not. So
//! sheets meet only along the straight sides of cells, as squares do.

use alloc::collections::{BTreeSet, BinaryHeap};
use alloc::vec::Vec;
use core::cmp::Reverse;

use wendway_core::math;

use super::joins::{Join, Patchwork};
use super::pieces::Piece;
use super::rims::Role;
use super::scene::Scene;
use crate::build::union_find::root;
use crate::geometry::convex::{Bounds, Ring, Vertex, clip_to, fence, flat, lerp, overlap};
use crate::geometry::plan::{Plan, distance, mix, nearest_share};

pub(super) struct Sheet {
    /// A rectangle with corners on the lattice, at every height.
    pub cell: Bounds,
    /// The pieces in the cell, and those joined to them as far beyond it as an obstacle can matter.
    pub pieces: Vec<usize>,
    /// Whether the sheet is only one layer of its group, and so may not be enclosed by its ledges.
    pub is_peeled: bool,
    /// The joins to pieces that had to be left out, which count as ledges.
    pub dead_ends: Vec<[Vertex; 2]>,
}

/// Two pieces of which one is above the other.
#[derive(Clone)]
struct Stack {
    pieces: [usize; 2],
    shared: Ring,
}

/// Pieces that may be joined, with the numbers of their joins, and where they overlap.
#[derive(Default)]
struct Group {
    pieces: Vec<usize>,
    joins: Vec<usize>,
    /// `None` until the stacks have been looked for.
    stacks: Option<Vec<Stack>>,
}

struct Divider<'a> {
    scene: &'a Scene,
    patchwork: &'a Patchwork,
    roles: &'a [Role],
    /// A union-find forest over the pieces.
    parents: Vec<usize>,
    /// For the root of a tree in that forest, the number of its group.
    numbers: Vec<usize>,
    sheets: Vec<Sheet>,
}

pub(super) fn find_sheets(scene: &Scene, patchwork: &Patchwork, roles: &[Role]) -> Vec<Sheet> {
    let pieces = (0..roles.len()).filter(|&piece| roles[piece] != Role::Unused).collect();
    let joins = (0..patchwork.joins.len()).collect();
    let mut divider = Divider {
        scene,
        patchwork,
        roles,
        parents: alloc::vec![0; roles.len()],
        numbers: alloc::vec![0; roles.len()],
        sheets: Vec::new(),
    };
    divider.divide(&Group { pieces, joins, stacks: None }, scene.cell);
    divider.sheets
}

impl Divider<'_> {
    /// Adds the sheets of a cell.
    fn divide(&mut self, all: &Group, cell: Bounds) {
        let (measures, width) = (self.scene.measures, cell.width().0);
        for mut group in self.split(all, cell, 1.1 * measures.radius) {
            let stacks = group.stacks.get_or_insert_with(|| self.find_stacks(&group.pieces));
            if stacks.is_empty() {
                self.sheets.push(Sheet {
                    cell,
                    pieces: group.pieces,
                    is_peeled: false,
                    dead_ends: Vec::new(),
                });
            } else if width < measures.radius {
                self.peel(&group, &group, cell, measures.radius / 2.0);
            } else {
                halves(cell).into_iter().for_each(|half| self.divide(&group, half));
            }
        }
    }

    /// Round the post of a spiral stair, the floor overlaps itself within a radius of any cell. Its layers are
    /// told apart within a smaller `margin`, and each then takes as much of the `whole` group as it can.
    fn peel(&mut self, whole: &Group, part: &Group, cell: Bounds, margin: f64) {
        let measures = self.scene.measures;
        for layer in self.split(part, cell, margin) {
            if layer.stacks.as_ref().is_none_or(Vec::is_empty) {
                self.sheets.push(self.spread(whole, layer.pieces, cell));
            } else if margin > measures.radius / 8.0 {
                self.peel(whole, &layer, cell, margin / 4.0);
            } else if cell.width().0 > measures.radius / 2.0 {
                halves(cell).into_iter().for_each(|half| self.peel(whole, &layer, half, margin));
            }
            // A floor that overlaps itself within so small a cell has a ledge there, and no room for the agent.
        }
    }

    /// Adds to `pieces` those of a group that are outside `cell` but within a radius of it by walking, nearest
    /// first, as long as none is over another.
    fn spread(&self, group: &Group, mut pieces: Vec<usize>, cell: Bounds) -> Sheet {
        let Patchwork { pieces: all, joins, .. } = self.patchwork;
        let both_ways = |[a, b]: [usize; 2], value: usize| [(a, b, value), (b, a, value)];
        let mut exits: Vec<_> =
            group.joins.iter().flat_map(|&join| both_ways(joins[join].pieces, join)).collect();
        let mut stacked: Vec<_> =
            group.stacks.iter().flatten().flat_map(|stack| both_ways(stack.pieces, 0)).collect();
        exits.sort_unstable();
        stacked.sort_unstable();
        let of = |list: &[(usize, usize, usize)], piece: usize| {
            list.partition_point(|it| it.0 < piece)..list.partition_point(|it| it.0 <= piece)
        };
        let middle = Plan::nearest(flat(lerp(cell.low, cell.high, 0.5)));
        let furthest =
            1.05 * self.scene.measures.radius + distance(flat(cell.low), flat(cell.high)) / 2.0;
        let mut waiting: BinaryHeap<_> =
            pieces.iter().map(|&piece| Reverse((0, piece, middle))).collect();
        let (mut is_taken, mut is_seen) =
            (BTreeSet::from_iter(pieces.iter().copied()), BTreeSet::new());
        while let Some(Reverse((walked, piece, entry))) = waiting.pop() {
            let can_add = || {
                !cell.touches(&all[piece].ring)
                    && !stacked[of(&stacked, piece)].iter().any(|other| is_taken.contains(&other.1))
            };
            if !is_seen.insert(piece) || !is_taken.contains(&piece) && !can_add() {
                continue;
            }
            pieces.extend(is_taken.insert(piece).then_some(piece));
            for &(_, next, join) in &exits[of(&exits, piece)] {
                let [a, b] = joins[join].ends.map(flat);
                let exit = Plan::nearest(mix(a, b, nearest_share(a, b, entry.loose())));
                let walked = walked + (exit - entry).length() as u32;
                waiting.extend(
                    (f64::from(walked) < furthest).then_some(Reverse((walked, next, exit))),
                );
            }
        }
        let is_refused = |piece: usize| {
            !is_taken.contains(&piece)
                && (is_seen.contains(&piece) || cell.touches(&all[piece].ring))
        };
        let leads_out = |&&Join { pieces: [a, b], .. }: &&Join| {
            is_taken.contains(&a) && is_refused(b) || is_taken.contains(&b) && is_refused(a)
        };
        let dead_ends =
            group.joins.iter().map(|&join| &joins[join]).filter(leads_out).map(|join| join.ends);
        Sheet { cell, pieces, is_peeled: true, dead_ends: dead_ends.collect() }
    }

    /// Whether the agent may be able to stand on a group within a cell.
    fn has_room(&self, group: &Group, cell: Bounds, margin: f64) -> bool {
        let (radius, bounds_of) = (self.scene.measures.radius, |piece: usize| {
            Bounds::of(&self.patchwork.pieces[piece].ring)
        });
        let Bounds { low, high } =
            group.pieces.iter().map(|&piece| bounds_of(piece)).fold(Bounds::EMPTY, Bounds::union);
        let is_inside = |axis: usize| cell.low[axis] < low[axis] && high[axis] < cell.high[axis];
        let is_ground = |&piece: &usize| {
            self.roles[piece] == Role::Ground
                && cell.column(margin.min(radius / 2.0)).touches(&self.patchwork.pieces[piece].ring)
        };
        (0..2).all(|axis| !is_inside(axis) || high[axis] - low[axis] >= 2.0 * radius)
            && group.pieces.iter().any(is_ground)
    }

    /// The parts of a group that hold together within `margin` of a cell, and have room for the agent.
    fn split(&mut self, all: &Group, cell: Bounds, margin: f64) -> Vec<Group> {
        let (Patchwork { pieces, joins, .. }, window) = (self.patchwork, cell.column(margin));
        all.pieces
            .iter()
            .for_each(|&piece| (self.parents[piece], self.numbers[piece]) = (piece, usize::MAX));
        let near_joins: Vec<_> =
            all.joins.iter().copied().filter(|&join| window.touches(&joins[join].ends)).collect();
        for &join in &near_joins {
            let [a, b] = joins[join].pieces.map(|piece| root(&mut self.parents, piece));
            self.parents[a.max(b)] = a.min(b);
        }
        let mut groups = Vec::<Group>::new();
        let reach = window.column(1.1 * self.scene.measures.radius);
        for &piece in all.pieces.iter().filter(|&&it| reach.touches(&pieces[it].ring)) {
            let root = root(&mut self.parents, piece);
            if self.numbers[root] == usize::MAX {
                self.numbers[root] = groups.len();
                groups.push(Group {
                    stacks: all.stacks.as_ref().map(|_| Vec::new()),
                    ..Group::default()
                });
            }
            groups[self.numbers[root]].pieces.push(piece);
        }
        for join in near_joins {
            let root = root(&mut self.parents, joins[join].pieces[0]);
            groups[self.numbers[root]].joins.push(join);
        }
        for stack in all.stacks.iter().flatten().filter(|stack| window.touches(&stack.shared)) {
            let [a, b] = stack.pieces.map(|piece| root(&mut self.parents, piece));
            if let Some(group) = groups.get_mut(self.numbers[a]).filter(|_| a == b) {
                group.stacks.get_or_insert_default().push(stack.clone());
            }
        }
        groups.retain(|group| self.has_room(group, cell, margin));
        groups
    }

    /// The stacks among some sorted pieces.
    fn find_stacks(&self, pieces: &[usize]) -> Vec<Stack> {
        let (patchwork, measures, mut stacks) = (self.patchwork, self.scene.measures, Vec::new());
        let headroom = 0.95 * measures.height;
        for &lower in pieces {
            let Piece { ring, floor } = &patchwork.pieces[lower];
            patchwork.tree.visit(Bounds::of(ring).grown(0.0, [headroom, f64::INFINITY]), |upper| {
                let other = &patchwork.pieces[upper].ring;
                if upper != lower
                    && pieces.binary_search(&upper).is_ok()
                    && overlap(ring, other, 2.0 * measures.tolerance)
                {
                    let shared = clip_to(other, &fence(ring, 0.0));
                    if shared
                        .iter()
                        .any(|&corner| self.scene.floors[*floor].plane.rise_to(corner) > headroom)
                    {
                        stacks.push(Stack { pieces: [lower, upper], shared });
                    }
                }
            });
        }
        stacks
    }
}

fn halves(cell: Bounds) -> [Bounds; 2] {
    let ((width, axis), mut first, mut second) = (cell.width(), cell, cell);
    first.high[axis] -= math::floor(width / 2.0);
    second.low[axis] = first.high[axis];
    [first, second]
}
