//! Nested dissection: halving a grid again and again, each time along a row or a column with few open cells.
//!
//! The lines are chosen once. Any lines give right answers, so edits need not move them.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use wendway_graph::internal::{Allowance, Pace, Refusal, Way, bytes_of};

use super::Moves;

/// A line leaves at least one part in this many of its box on each side, which bounds the tree's depth.
const LEAST_SHARE: u32 = 5;
/// In balancing the two sides of a line, an open cell weighs this many walls.
const OPEN_WEIGHT: u64 = 32;

/// The most parts in a *block*, which is a subtree that is always mended whole.
const BLOCK_PARTS: u32 = 7;

/// The cells from `low` up to but not including `high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rectangle {
    pub low: [u32; 2],
    pub high: [u32; 2],
}

/// A box of the tree. Parts are numbered so that each comes straight after its descendants.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    /// The line that halves the box, or all of a leaf's box.
    own: Rectangle,
    /// The axis that the line lies across.
    axis: u8,
    pub depth: u8,
    pub children: Option<[u32; 2]>,
    pub parent: Option<u32>,
    pub first_descendant: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Dissection {
    width: u32,
    /// The most cells in a leaf.
    pub leaf_cells: u32,
    parts: Vec<Part>,
    /// For each cell, the depth of the part that it belongs to.
    depths: Vec<u8>,
    /// Each cell that belongs to a higher part than its position says, after that part. A link's start is raised
    /// until the part's box holds the link's end too.
    raised: BTreeSet<(u32, u32)>,
}

impl Rectangle {
    fn side(self, axis: usize) -> u32 {
        self.high[axis] - self.low[axis]
    }

    fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] < other.high[axis] && other.low[axis] < self.high[axis])
    }

    /// The part of this rectangle from one coordinate on an axis up to another.
    fn slice(mut self, axis: usize, [low, high]: [u32; 2]) -> Self {
        (self.low[axis], self.high[axis]) = (low, high);
        self
    }

    /// The indices of the cells, in order, on a grid of this width.
    pub(super) fn cells(self, width: u32) -> impl Iterator<Item = u32> {
        (self.low[1]..self.high[1])
            .flat_map(move |y| y * width + self.low[0]..y * width + self.high[0])
    }
}

impl Dissection {
    /// Also returns about how many costs each table of all the nodes will hold. Links count for nothing until
    /// [`raise`](Self::raise) is called.
    pub async fn new(
        moves: &dyn Moves,
        leaf_cells: u32,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(Self, u64), Refusal> {
        let size @ [width, height] = moves.size();
        let depths = pace.filled(allowance, 0, (width * height) as usize).await?;
        let mut is_open = allowance.list(depths.len())?;
        for row in 0..height {
            is_open.extend((row * width..(row + 1) * width).map(|cell| moves.allows(cell)));
            pace.spend(8 * u64::from(width)).await;
        }
        let counts = [allowance.filled(0, width as usize)?, allowance.filled(0, height as usize)?];
        let tree = Self { width, leaf_cells, parts: Vec::new(), depths, raised: BTreeSet::new() };
        let mut planner = Planner { tree, size, is_open, counts, costs: 0 };
        planner.add_all(allowance, pace).await?;
        let Planner { mut tree, is_open, counts, costs, .. } = planner;
        allowance.free(is_open);
        counts.into_iter().for_each(|counts| allowance.free(counts));
        pace.trim(allowance, &mut tree.parts).await.map(|()| (tree, costs))
    }

    pub fn len(&self) -> u32 {
        self.parts.len() as u32
    }

    #[inline]
    pub fn part(&self, number: u32) -> &Part {
        &self.parts[number as usize]
    }

    #[inline]
    pub fn depth_of(&self, cell: u32) -> u8 {
        self.depths[cell as usize]
    }

    /// A key by which cells are eliminated, the lowest first: those of deeper parts, and then by index.
    #[inline]
    pub fn rank(&self, cell: u32) -> u64 {
        u64::from(!self.depth_of(cell)) << 32 | u64::from(cell)
    }

    /// Whether a part and its descendants are all of one block.
    pub fn is_in_block(&self, number: u32) -> bool {
        number - self.part(number).first_descendant < BLOCK_PARTS
    }

    /// The parts of the block that a part is in, or else that part alone.
    pub fn block_of(&self, mut number: u32) -> RangeInclusive<u32> {
        while let Some(parent) = self.part(number).parent.filter(|&it| self.is_in_block(it)) {
            number = parent;
        }
        (if self.is_in_block(number) { self.part(number).first_descendant } else { number })
            ..=number
    }

    /// The part that a cell belongs to.
    pub fn owner(&self, cell: u32) -> u32 {
        self.deepest_holding([cell; 2], self.depth_of(cell))
    }

    /// The cells that belong to a part, whether open or not.
    pub fn cells(&self, number: u32) -> impl Iterator<Item = u32> {
        let part = self.part(number);
        let own = part.own.cells(self.width).filter(|&cell| self.depth_of(cell) == part.depth);
        own.chain(self.raised.range((number, 0)..(number + 1, 0)).map(|raised| raised.1))
    }

    /// Gives a cell to the part that its links now call for.
    pub fn raise(&mut self, cell: u32, moves: &dyn Moves) {
        let home = self.deepest_holding([cell; 2], u8::MAX);
        let mut owner = home;
        moves.visit_links(cell, Way::Out, &mut |end| {
            owner = owner.max(self.deepest_holding([cell, end], u8::MAX));
        });
        self.raised.remove(&(self.owner(cell), cell));
        self.raised.extend((owner != home).then_some((owner, cell)));
        self.depths[cell as usize] = self.part(owner).depth;
    }

    /// Visits each part, from the one of this `number` down, whose line or leaf meets `area`.
    pub fn visit_parts(&self, number: u32, area: Rectangle, visit: &mut dyn FnMut(u32)) {
        let Part { own, axis, children, .. } = *self.part(number);
        if own.meets(area) {
            visit(number);
        }
        let axis = usize::from(axis);
        let reaches = [area.low[axis] < own.low[axis], area.high[axis] > own.high[axis]];
        for (child, _) in children.into_iter().flatten().zip(reaches).filter(|side| side.1) {
            self.visit_parts(child, area, visit);
        }
    }

    pub fn memory_bytes(&self) -> usize {
        bytes_of(&self.parts) + bytes_of(&self.depths) + 16 * self.raised.len()
    }

    /// The deepest part, down to `depth`, whose box holds both cells.
    fn deepest_holding(&self, cells: [u32; 2], depth: u8) -> u32 {
        let [a, b] = cells.map(|cell| [cell % self.width, cell / self.width]);
        let mut number = self.len() - 1;
        while let part @ &Part { children: Some(children), .. } = self.part(number)
            && part.depth < depth
        {
            let axis = usize::from(part.axis);
            number = match [a, b].map(|at| at[axis].cmp(&part.own.low[axis]) as i8) {
                [-1, -1] => children[0],
                [1, 1] => children[1],
                _ => break,
            };
        }
        number
    }
}

/// A dissection that is being made.
struct Planner {
    tree: Dissection,
    size: [u32; 2],
    is_open: Vec<bool>,
    /// For each column and for each row of the box in hand, how many of its cells are open.
    counts: [Vec<u32>; 2],
    costs: u64,
}

impl Planner {
    /// Adds every part, each after its descendants.
    async fn add_all(
        &mut self,
        allowance: &mut Allowance,
        pace: &mut Pace<'_>,
    ) -> Result<(), Refusal> {
        // The parts that wait for their descendants, each with the box of its second child until that is begun.
        let mut waiting: Vec<(Part, Option<Rectangle>)> = Vec::new();
        let mut area = Rectangle { low: [0; 2], high: self.size };
        loop {
            let (depth, first_descendant) = (waiting.len() as u8, self.tree.len());
            let mut part =
                Part { own: area, axis: 0, depth, children: None, parent: None, first_descendant };
            pace.spend(200 + u64::from(area.side(0) * area.side(1)) / 4).await;
            if area.side(0) * area.side(1) > self.tree.leaf_cells {
                let (axis, line) = self.best_line(area);
                let pivots = u64::from(self.counts[axis][line as usize]);
                self.costs += pivots * (pivots / 2 + self.open_round(area));
                (part.own, part.axis) = (area.slice(axis, [line, line + 1]), axis as u8);
                waiting.push((part, Some(area.slice(axis, [line + 1, area.high[axis]]))));
                area = area.slice(axis, [area.low[axis], line]);
                continue;
            }
            area = loop {
                let number = self.add(part, allowance)?;
                let Some((parent, second)) = waiting.last_mut() else { return Ok(()) };
                parent.children = Some([parent.children.map_or(number, |it| it[0]), number]);
                if let Some(second) = second.take() {
                    break second;
                }
                part = *parent;
                waiting.pop();
            };
        }
    }

    /// Adds a part whose descendants have been added, and returns its number.
    fn add(&mut self, part: Part, allowance: &mut Allowance) -> Result<u32, Refusal> {
        let (number, tree) = (self.tree.len(), &mut self.tree);
        part.own.cells(tree.width).for_each(|cell| tree.depths[cell as usize] = part.depth);
        for child in part.children.into_iter().flatten() {
            tree.parts[child as usize].parent = Some(number);
        }
        allowance.push(&mut tree.parts, part).map(|()| number)
    }

    /// The axis and the coordinate of the line with the fewest open cells for the pairs of cells that it parts.
    fn best_line(&mut self, area: Rectangle) -> (usize, u32) {
        let [columns, rows] = &mut self.counts;
        let [left, right] = [area.low[0], area.high[0]].map(|x| x as usize);
        columns[left..right].fill(0);
        let [top, bottom] = [area.low[1], area.high[1]].map(|y| y as usize);
        for (y, count) in (top..).zip(&mut rows[top..bottom]) {
            let row = &self.is_open[y * self.size[0] as usize..][left..right];
            *count = row.iter().map(|&is_open| u32::from(is_open)).sum();
            columns[left..].iter_mut().zip(row).for_each(|(count, &it)| *count += u32::from(it));
        }
        let mut best = (f64::INFINITY, 0, 0);
        for axis in 0..2 {
            let (low, high) = (area.low[axis], area.high[axis]);
            let open = |line: u32| u64::from(self.counts[axis][line as usize]);
            let weight = |line: u32| OPEN_WEIGHT * open(line) + u64::from(area.side(1 - axis));
            let margin = (area.side(axis) / LEAST_SHARE).max(1);
            let (mut before, mut after) = (0, (low..high).map(weight).sum::<u64>());
            for line in low..high - margin {
                after -= weight(line);
                let score = (open(line) + 1) as f64 / (before as f64 * after as f64);
                if line >= low + margin && score < best.0 {
                    best = (score, axis, line);
                }
                before += weight(line);
            }
        }
        (best.1, best.2)
    }

    /// How many open cells lie along the outside of a box.
    fn open_round(&self, area: Rectangle) -> u64 {
        let lines = (0..2)
            .flat_map(|axis| [(axis, area.low[axis].wrapping_sub(1)), (axis, area.high[axis])]);
        let sides = lines.filter(|&(axis, line)| line < self.size[axis]);
        let cells =
            sides.flat_map(|(axis, line)| area.slice(axis, [line, line + 1]).cells(self.size[0]));
        cells.filter(|&cell| self.is_open[cell as usize]).count() as u64
    }
}
