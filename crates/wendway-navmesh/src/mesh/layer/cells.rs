//! Cells: the parts of base polygons that are cut one at a time.
//!
//! A polygon is one cell, unless it has many cutters that are small beside it. It is then halved, and so on, as in
//! a k-d tree. So an edit costs no more on one great floor than on many small ones.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

use super::cutters::Cutter;
use crate::geometry::convex::{Bounds, Vertex};
use crate::geometry::plan::{Plan, mix, pairs};
use crate::mesh::{NONE, NavMesh};

/// A cell with more small cutters than this is halved. Those of obstacles and areas count for more, since they move.
const MOST_CUTTERS: usize = 12;
const OVERLAY_COUNT: usize = 4;
/// A cell that is narrower than this, on the lattice, is not halved.
const LEAST_WIDTH: f64 = 8192.0;
/// Rounding moves no vertex further than this from its cell.
const BLUR: f64 = 4.0;

/// A base edge, or a line that halves a cell. Its ends are in order, so the cells on both sides name it alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Line(pub [Plan; 2]);

/// A corner of a cell's border, and the side that starts there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Side {
    pub from: Plan,
    /// The line that the side lies on, but for rounding.
    pub line: Line,
    /// Whether the side runs from the first end of `line` towards the second.
    pub is_forward: bool,
    /// The base polygon on the other side, or [`NONE`] at a wall.
    pub across: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// The base polygon.
    pub polygon: u32,
    pub sides: Vec<Side>,
    pub bounds: Bounds,
    halves: Option<[u32; 2]>,
    /// The points at which the cell's outline meets its sides.
    pub marks: Vec<(Line, Plan)>,
    /// The sides, divided at the cell's own marks and at those of its neighbours, as they were when it was filled.
    pub border: Vec<Side>,
    pub pieces: Vec<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Cells {
    /// For each base polygon, the cell of its whole. It is [`NONE`] until an edit comes near, and meanwhile the
    /// polygon is its own piece.
    roots: Vec<u32>,
    cells: Vec<Cell>,
    free: Vec<u32>,
}

/// What [`Cells::divide`] did.
#[derive(Default)]
pub(super) struct Division {
    /// The cells that are new or may have other cutters. None has halves.
    pub changed: Vec<u32>,
    /// The pieces of cells that have been halved or have gone.
    pub orphans: Vec<u32>,
}

impl Line {
    fn between(a: Plan, b: Plan) -> Self {
        Self([a.min(b), a.max(b)])
    }

    /// Puts the points near the line in one order.
    fn rank(self, point: Plan) -> (i64, Plan) {
        ((self.0[1] - self.0[0]).dot(point - self.0[0]), point)
    }

    /// The point nearest to the line that has this coordinate.
    fn crossing(self, axis: usize, at: i32) -> Plan {
        let [from, to] = self.0;
        let share = f64::from(at - from.along(axis)) / f64::from((to - from).along(axis));
        Plan::nearest(mix(from.loose(), to.loose(), share)).with(axis, at)
    }
}

impl Side {
    fn new(from: Plan, to: Plan, across: u32) -> Self {
        Self { from, line: Line::between(from, to), is_forward: from < to, across }
    }
}

impl Cell {
    fn new(polygon: u32, sides: Vec<Side>) -> Self {
        let corners: Vec<Vertex> = sides.iter().map(|side| side.from.vertex()).collect();
        let (bounds, border) = (Bounds::of(&corners).column(BLUR), sides.clone());
        Self { polygon, sides, bounds, halves: None, marks: Vec::new(), border, pieces: Vec::new() }
    }

    /// The sides of the two cells that this one is halved into.
    fn halve(&self) -> [Vec<Side>; 2] {
        let axis = self.bounds.width().1;
        let middle = self.bounds.low[axis].midpoint(self.bounds.high[axis]) as i32;
        let sign = |side: &Side| (side.from.along(axis) - middle).signum();
        let mut sides = Vec::new();
        for (side, next) in pairs(&self.sides) {
            sides.push(side);
            if sign(&side) * sign(&next) < 0 {
                sides.push(Side { from: side.line.crossing(axis, middle), ..side });
            }
        }
        [-1, 1].map(|kept| {
            let mut half: Vec<Side> = Vec::new();
            let leaves =
                pairs(&sides).position(|(side, next)| sign(&side) == 0 && sign(&next) == -kept);
            let leaves = leaves.expect("a convex cell crosses its middle");
            half.extend(
                sides
                    .iter()
                    .cycle()
                    .skip(leaves + 1)
                    .take(sides.len())
                    .filter(|side| sign(side) != -kept),
            );
            let last = half.len() - 1;
            half[last] = Side::new(half[last].from, half[0].from, self.polygon);
            half
        })
    }
}

impl Cells {
    pub fn new(base: &NavMesh) -> Self {
        Self { roots: alloc::vec![NONE; base.records.len()], cells: Vec::new(), free: Vec::new() }
    }

    /// Halves and rejoins the cells of a base polygon to suit its `cutters`, which have changed only in `boxes`.
    pub fn divide(
        &mut self,
        base: &NavMesh,
        polygon: u32,
        cutters: &[&Cutter],
        boxes: &[Bounds],
    ) -> Division {
        let (root, mut division) = (self.root(base, polygon), Division::default());
        self.divide_cell(root, cutters, boxes, &mut division);
        division
    }

    fn divide_cell(
        &mut self,
        cell: u32,
        cutters: &[&Cutter],
        boxes: &[Bounds],
        division: &mut Division,
    ) {
        let bounds = self[cell].bounds;
        if !boxes.iter().any(|changed| changed.meets(&bounds)) {
            return;
        }
        let cutters: Vec<&Cutter> =
            cutters.iter().copied().filter(|it| it.bounds.meets(&bounds)).collect();
        let width = bounds.width().0;
        let small = cutters.iter().filter(|cutter| cutter.bounds.width().0 < width / 2.0);
        let small: usize =
            small.map(|cutter| if cutter.id == NONE { 1 } else { OVERLAY_COUNT }).sum();
        match (self[cell].halves, small > MOST_CUTTERS && width > LEAST_WIDTH) {
            (Some(halves), true) => {
                halves
                    .into_iter()
                    .for_each(|half| self.divide_cell(half, &cutters, boxes, division));
            }
            (None, true) => {
                division.orphans.append(&mut self[cell].pieces);
                let polygon = self[cell].polygon;
                let halves = self[cell].halve().map(|sides| self.add(Cell::new(polygon, sides)));
                self[cell].halves = Some(halves);
                for half in halves {
                    self.divide_cell(half, &cutters, &[Bounds::ALL], division);
                }
            }
            (_, false) => {
                let mut gone: Vec<u32> = self[cell].halves.take().into_iter().flatten().collect();
                while let Some(half) = gone.pop() {
                    division.orphans.append(&mut self[half].pieces);
                    gone.extend(self[half].halves.into_iter().flatten());
                    self.free.push(half);
                }
                division.changed.push(cell);
            }
        }
    }

    /// The cells that may share some of a cell's border.
    pub fn neighbours(&mut self, base: &NavMesh, cell: u32) -> Vec<u32> {
        self.add_roots_round(base, cell);
        let mut found = Vec::new();
        for (side, next) in pairs(&self[cell].sides) {
            self.visit_across(cell, side, next.from, &mut |other| found.push(other));
        }
        found
    }

    /// Makes sure that each base polygon beside a cell has a cell too.
    pub fn add_roots_round(&mut self, base: &NavMesh, cell: u32) {
        for side in 0..self[cell].sides.len() {
            let across = self[cell].sides[side].across;
            if across != NONE {
                self.root(base, across);
            }
        }
    }

    /// Visits the cells that may share the part of a cell's border that goes along `side` as far as `to`.
    pub fn visit_across(&self, cell: u32, side: Side, to: Plan, visit: &mut impl FnMut(u32)) {
        let bounds = Bounds::of(&[side.from.vertex(), to.vertex()]).column(0.0);
        let faces = |other: &Side| other.line == side.line && other.is_forward != side.is_forward;
        self.visit_cells(side.across, bounds, &mut |other| {
            if other != cell && self[other].sides.iter().any(faces) {
                visit(other);
            }
        });
    }

    /// A cell's sides, divided wherever it or a neighbour has a mark or a corner.
    pub fn border(&self, cell: u32) -> Vec<Side> {
        let (mut border, mut points) = (Vec::new(), Vec::new());
        for (side, next) in pairs(&self[cell].sides) {
            let on_line = |mark: &(Line, Plan)| (mark.0 == side.line).then_some(mark.1);
            points.extend(self[cell].marks.iter().filter_map(on_line));
            self.visit_across(cell, side, next.from, &mut |other| {
                points.extend(self[other].marks.iter().filter_map(on_line));
                let facing = pairs(&self[other].sides).filter(|(it, _)| it.line == side.line);
                points.extend(facing.flat_map(|(start, end)| [start.from, end.from]));
            });
            let ends = [side.from, next.from].map(|end| side.line.rank(end));
            let (first, last) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
            points.retain(|&point| first < side.line.rank(point) && side.line.rank(point) < last);
            points.sort_unstable_by_key(|&point| side.line.rank(point));
            points.dedup();
            if !side.is_forward {
                points.reverse();
            }
            border.push(side);
            border.extend(points.drain(..).map(|from| Side { from, ..side }));
        }
        border
    }

    /// Visits at least those pieces of a base polygon that meet `bounds`.
    #[inline]
    pub fn visit_pieces(&self, polygon: u32, bounds: Bounds, visit: &mut impl FnMut(u32)) {
        if self.roots[polygon as usize] == NONE {
            return visit(polygon);
        }
        self.visit_cells(polygon, bounds, &mut |cell| {
            self[cell].pieces.iter().for_each(|&it| visit(it))
        });
    }

    pub fn memory_bytes(&self) -> usize {
        let own = |cell: &Cell| {
            let lists = size_of_val(&*cell.marks) + size_of_val(&*cell.pieces);
            size_of::<Cell>() + lists + size_of::<Side>() * (cell.sides.len() + cell.border.len())
        };
        size_of_val(&*self.roots) + self.cells.iter().map(own).sum::<usize>()
    }

    /// Visits the undivided cells of a base polygon, which may be [`NONE`], that meet `bounds`.
    #[inline]
    fn visit_cells(&self, polygon: u32, bounds: Bounds, visit: &mut impl FnMut(u32)) {
        if let Some(&root) = self.roots.get(polygon as usize).filter(|&&root| root != NONE) {
            self.descend(root, &bounds, visit);
        }
    }

    fn descend(&self, cell: u32, bounds: &Bounds, visit: &mut impl FnMut(u32)) {
        match self[cell].halves {
            _ if !self[cell].bounds.meets(bounds) => {}
            Some(halves) => halves.into_iter().for_each(|half| self.descend(half, bounds, visit)),
            None => visit(cell),
        }
    }

    /// The cell of a whole base polygon, which is made if there is none.
    fn root(&mut self, base: &NavMesh, polygon: u32) -> u32 {
        if self.roots[polygon as usize] == NONE {
            let side = |edge| {
                let across =
                    base.edges.get(base.edge(edge).twin as usize).map_or(NONE, |it| it.polygon);
                Side::new(base.ends(edge).0, base.ends(edge).1, across)
            };
            let whole = Cell::new(polygon, base.record(polygon).edges.clone().map(side).collect());
            self.roots[polygon as usize] = self.add(Cell { pieces: alloc::vec![polygon], ..whole });
        }
        self.roots[polygon as usize]
    }

    fn add(&mut self, cell: Cell) -> u32 {
        let Some(free) = self.free.pop() else {
            self.cells.push(cell);
            return self.cells.len() as u32 - 1;
        };
        self[free] = cell;
        free
    }
}

impl Index<u32> for Cells {
    type Output = Cell;

    #[inline]
    fn index(&self, cell: u32) -> &Cell {
        &self.cells[cell as usize]
    }
}

impl IndexMut<u32> for Cells {
    fn index_mut(&mut self, cell: u32) -> &mut Cell {
        &mut self.cells[cell as usize]
    }
}
