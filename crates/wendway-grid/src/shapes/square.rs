//! Square cells.

mod canonical;
mod jump_points;
pub(crate) mod jump_table;
mod passages;

use wendway_core::internal::{StepCosts, directions};
use wendway_core::{Cell, Corners, Diagonal, Direction, Edges, Moves, Rules};

use self::canonical::MoveTable;
use self::jump_table::JumpTable;
pub use self::passages::Passage;
use super::text::parse_rows;
use crate::cell::offset;
use crate::geometry::cost::SQRT_2_STEPS;
use crate::geometry::lattice::Lattice;
use crate::geometry::shape::Geometry;
use crate::map::mover::Mover;
use crate::map::topology::{Topology, Visit, Way};
use crate::{Area, Grid, GridError, STEP, Shape};

/// The shape of a [`SquareGrid`].
#[derive(Clone, Debug)]
pub struct Square {
    rules: Rules,
    costs: StepCosts,
    pub(crate) moves: &'static MoveTable,
    pub(crate) jump_table: JumpTable,
}

/// A rectangle of square cells.
pub type SquareGrid = Grid<Square>;

impl SquareGrid {
    /// A grid with every cell open.
    pub fn new(width: usize, height: usize, rules: Rules) -> Result<Self, GridError> {
        Self::from_fn(width, height, rules, |_| true)
    }

    /// A grid whose open cells are those that `is_open` accepts. Each cell is asked about once, row by
    /// row.
    pub fn from_fn(
        width: usize,
        height: usize,
        rules: Rules,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        let lattice = Lattice::new([width, height, 1])?;
        let (costs, moves) = (StepCosts::new(rules, STEP, SQRT_2_STEPS), MoveTable::of(rules));
        Self::build(
            Square { rules, costs, moves, jump_table: JumpTable::new(width, height)? },
            lattice,
            is_open,
        )
    }

    /// A grid drawn as text, with `.` for an open cell and `#` for a wall.
    pub fn from_rows(rows: &[&str], rules: Rules) -> Result<Self, GridError> {
        let (width, is_open) = parse_rows(rows)?;
        Self::from_fn(width, rows.len(), rules, is_open)
    }

    /// Checks that a grid may have this size, without building it.
    #[doc(hidden)]
    pub fn check_size(width: usize, height: usize) -> Result<(), GridError> {
        Lattice::<Cell>::new([width, height, 1]).map(drop)
    }

    /// The rules by which agents move on this grid.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.shape.rules
    }

    /// The mask of canonical moves from `cell`, after arriving by the step labelled `via`, on a plain
    /// grid.
    #[inline(always)]
    pub(crate) fn canonical_moves(&self, cell: Cell, via: u8) -> u8 {
        self.shape.moves.after(via)[self.around(self.lattice.index(cell)) as usize]
    }
}

impl Square {
    #[inline(always)]
    fn length(&self, direction: Direction) -> u32 {
        if direction.is_diagonal() { self.costs.diagonal } else { STEP }
    }

    /// The mask of the directions in which jump point search makes straight jumps. In every other
    /// direction the search *sweeps*: it goes cell by cell, and jumps to both sides from each cell.
    #[inline]
    pub(crate) fn jump_directions(&self) -> u8 {
        if self.has_diagonals() { 0x0F } else { Direction::East.bit() | Direction::West.bit() }
    }

    /// The two directions of the straight jumps that set out from each cell of a sweep with this
    /// heading.
    #[inline(always)]
    pub(crate) fn sides(&self, heading: Direction) -> [Direction; 2] {
        if heading.is_diagonal() {
            [heading as u8 % 4, (heading as u8 + 1) % 4].map(Direction::from_index)
        } else {
            [Direction::East, Direction::West]
        }
    }

    /// Whether a cell whose mask of open neighbours is `around` has a forced neighbour when it is
    /// entered heading `arrival`. Such a cell is a jump point, where a jump or a sweep must end.
    #[inline]
    pub(crate) fn is_jump_point(&self, around: usize, arrival: Direction) -> bool {
        let is_sweep = arrival.bit() & self.jump_directions() == 0;
        let sides = if is_sweep { self.sides(arrival).map(Direction::bit) } else { [0; 2] };
        self.moves.after(arrival.label())[around] & !(arrival.bit() | sides[0] | sides[1]) != 0
    }
}

/// With fewer open cells than this for each jump point, jumps are too short to be faster than A*. The
/// threshold is low because jumps are only a quarter slower on scattered noise, but ten times faster
/// among long walls.
const CELLS_PER_JUMP_POINT: usize = 2;

/// Runs `$body` for each direction in the mask `$moves`, in the order listed. Unrolling gives each
/// direction constant offsets, and branches of its own for the processor to predict. It also copies the
/// body eight times, so a build that is optimised for size has a loop instead.
macro_rules! unrolled {
    ($moves:expr, [$($name:ident),*], |$direction:ident| $body:expr) => {
        if cfg!(optimize_for_size) {
            for &$direction in &[$(Direction::$name),*] {
                if $moves & $direction.bit() != 0 {
                    $body;
                }
            }
        } else {$(
            let $direction = Direction::$name;
            if $moves & $direction.bit() != 0 {
                $body;
            }
        )*}
    };
}

impl Shape for Square {
    type Cell = Cell;
}

impl Geometry<Cell> for Square {
    type Mask = u8;
    const SQUARE: bool = true;

    fn number(&self) -> u64 {
        self.rules.number().into()
    }

    #[inline(always)]
    fn neighbours(&self, _: Cell) -> &[[i32; 3]] {
        const OFFSETS: [[i32; 3]; 8] = {
            let (mut offsets, mut at) = ([[0; 3]; 8], 0);
            while at < 8 {
                (offsets[at][0], offsets[at][1]) = Direction::ALL[at].offset();
                at += 1;
            }
            offsets
        };
        &OFFSETS
    }

    #[inline(always)]
    fn distance(&self, [across, down, _]: [u32; 3]) -> u32 {
        StepCosts { straight: STEP, ..self.costs }.distance(across, down)
    }

    fn corners(&self) -> Option<Corners> {
        Some(if self.has_diagonals() { self.rules.corners } else { Corners::Never })
    }

    fn costs_true_lengths(&self) -> bool {
        self.rules.diagonal != Diagonal::One
    }

    fn has_lines(&self) -> bool {
        true
    }

    #[inline]
    fn has_diagonals(&self) -> bool {
        self.rules.moves != Moves::Four
    }
}

impl Topology<Cell> for Square {
    /// Among steps of equal promise, a search tries the last one listed first. Straight steps come
    /// last, so that a path does not zigzag where a diagonal costs 1.
    #[inline(always)]
    fn steps<M: Mover>(
        grid: &SquareGrid,
        mover: M,
        cell: Cell,
        way: Way,
        visit: &mut impl Visit<Cell>,
    ) {
        let moves = grid.shape.moves.after(0)[grid.passable_around(mover, cell) as usize];
        if M::PLAIN {
            unrolled!(
                moves,
                [SouthEast, SouthWest, NorthWest, NorthEast, East, South, West, North],
                |direction| visit.labelled_step(
                    cell.neighbour(direction),
                    grid.shape.length(direction),
                    direction.label()
                )
            );
            return;
        }
        for direction in directions(moves & 0xF0).chain(directions(moves & 0x0F)) {
            let other = cell.neighbour(direction);
            let (from, heading) =
                if way == Way::Out { (cell, direction) } else { (other, direction.opposite()) };
            if grid.is_plain() || passages::allows(grid, mover, from, heading) {
                visit.step(
                    other,
                    grid.along_slope(
                        mover,
                        [cell, other],
                        direction as usize,
                        grid.shape.length(direction),
                    ),
                );
            }
        }
    }

    fn is_unbroken(grid: &SquareGrid, area: Area) -> bool {
        passages::is_unbroken(grid, area)
    }

    /// Pruned searches seldom find a second, cheaper path to a cell. So wide buckets cost few extra
    /// expansions, and keep the search in one part of memory.
    fn buckets_per_step(&self) -> u32 {
        3
    }

    #[inline]
    fn expansion_prices(&self) -> [u32; 3] {
        [25, 50, 120]
    }

    /// Unless a diagonal costs √2, whole areas of cells tie on F, and most pruned paths across those
    /// areas are dead ends.
    #[inline(always)]
    fn needs_steering(&self) -> bool {
        self.costs.diagonal != SQRT_2_STEPS
    }

    #[inline(always)]
    fn plain_edges(
        grid: &SquareGrid,
        cell: Cell,
        towards: Option<Cell>,
        edges: &mut impl Edges<Cell, u32>,
    ) {
        let moves = grid.canonical_moves(cell, edges.via());
        let last = towards.map_or(0, |goal| canonical::first_move(&grid.shape, cell, goal));
        unrolled!(
            moves & !last,
            [East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast],
            |direction| edges.add_labelled(
                cell.neighbour(direction),
                grid.shape.length(direction),
                direction.label()
            )
        );
        if let Some(direction) = directions(moves & last).next() {
            edges.add_labelled(
                cell.neighbour(direction),
                grid.shape.length(direction),
                direction.label(),
            );
        }
    }

    #[inline(always)]
    fn is_surrounded_by_one_kind(grid: &SquareGrid, cell: Cell) -> bool {
        !grid.shape.needs_steering()
            && grid.terrain.is_one_kind_around(grid.lattice.index(cell), grid.width())
    }

    #[inline(always)]
    fn jump_edges(grid: &SquareGrid, cell: Cell, goal: Cell, edges: &mut impl Edges<Cell, u32>) {
        jump_points::list(grid, cell, goal, edges);
    }

    #[inline]
    fn favours_jumps(grid: &SquareGrid) -> bool {
        grid.shape.jump_table.jump_point_count() <= grid.open_count() / CELLS_PER_JUMP_POINT
    }

    /// An edge of jump point search sweeps and then jumps straight, so the way back runs straight
    /// first.
    #[inline(always)]
    fn way_back(&self, from: Cell, to: Cell) -> ([i32; 3], i32) {
        let [x, y, _] = offset(from, to);
        let excess = if !self.has_diagonals() && x != 0 { x.abs() } else { x.abs() - y.abs() };
        let step = [x.signum() * i32::from(excess >= 0), y.signum() * i32::from(excess <= 0), 0];
        (step, if excess == 0 { x.abs() } else { excess.abs() })
    }

    fn refresh(grid: &mut SquareGrid, area: Area) {
        area.cells().for_each(|cell| {
            let index = grid.lattice.index(cell);
            let (open, around) = (grid.open.get(index), grid.around(index) as u8);
            for along in directions(grid.shape.jump_directions()) {
                let enterable = open && around & along.opposite().bit() != 0;
                let turns = enterable && grid.shape.is_jump_point(around.into(), along);
                grid.shape.jump_table.set(along, cell, open, turns);
            }
        });
    }

    fn try_clone(&self) -> Result<Self, GridError> {
        Ok(Self { jump_table: self.jump_table.try_clone()?, ..*self })
    }

    fn memory_bytes(&self) -> usize {
        self.jump_table.memory_bytes()
    }
}
