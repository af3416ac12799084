//! The map: its cells, and the tables that are kept in step with them.

use wendway_core::internal::{StepCosts, directions};
use wendway_core::{Cell, Direction, Edges, FixedCapacity, Graph, Moves, Rules, Status};

use super::cells::Cells;
use super::pruned::MoveTable;
use super::stops::Stops;
use crate::regions::{Adjacency, Regions};
use crate::{GridError, GridSearch, Options, Path};

/// A rectangle of square cells, each open or a wall.
///
/// It is also a [`Graph`] of [`Cell`]s, for searches with goals of your own. Its costs are whole
/// numbers, in which a straight step is [`step_cost`](Self::step_cost).
#[derive(Clone, Debug)]
pub struct SquareGrid {
    rules: Rules,
    pub(super) costs: StepCosts,
    pub(super) moves: &'static MoveTable,
    pub(super) cells: Cells,
    pub(super) stops: Stops,
    regions: Regions,
    open_count: usize,
    /// A hash of the size, rules and open cells, so that a search notices both an edit and being
    /// handed another grid.
    fingerprint: u64,
}

impl SquareGrid {
    /// The most cells along one side.
    pub const MAX_SIDE: usize = 1 << 20;
    /// The most cells in all: 16,384 by 16,384.
    pub const MAX_CELLS: usize = 1 << 28;

    /// A grid with every cell open.
    pub fn new(rules: Rules, width: usize, height: usize) -> Result<Self, GridError> {
        Self::from_fn(rules, width, height, |_| true)
    }

    /// A grid whose open cells are those for which `is_open`, asked once each, row by row, says so.
    pub fn from_fn(
        rules: Rules,
        width: usize,
        height: usize,
        is_open: impl FnMut(Cell) -> bool,
    ) -> Result<Self, GridError> {
        Self::check_size(width, height)?;
        let cells = Cells::new(width as u32, height as u32, rules, is_open)?;
        let mut grid = Self {
            rules,
            costs: StepCosts::fine(rules),
            moves: MoveTable::of(rules),
            stops: Stops::new(width, height)?,
            regions: Regions::new(&cells, cells.len())?,
            cells,
            open_count: 0,
            fingerprint: scramble(
                (width as u64) << 40 | (height as u64) << 16 | u64::from(rules.number()),
            ),
        };
        for (index, cell) in grid.cells.all().enumerate() {
            if grid.cells.is_open(index) {
                grid.open_count += 1;
                grid.fingerprint ^= scramble(index as u64);
                grid.update_stops(cell);
            }
        }
        Ok(grid)
    }

    /// A grid drawn as text, with `.` for an open cell and `#` for a wall.
    pub fn from_rows(rules: Rules, rows: &[&str]) -> Result<Self, GridError> {
        let width = rows.first().map_or(0, |row| row.len());
        for (y, row) in rows.iter().enumerate() {
            if let Some((x, letter)) =
                row.char_indices().find(|(_, letter)| !matches!(letter, '.' | '#'))
            {
                return Err(GridError::UnknownLetter {
                    cell: Cell::new(x as i32, y as i32),
                    letter,
                });
            }
            if row.len() != width {
                return Err(GridError::RaggedRow { row: y, cells: row.len(), width });
            }
        }
        Self::from_fn(rules, width, rows.len(), |cell| {
            rows[cell.y as usize].as_bytes()[cell.x as usize] == b'.'
        })
    }

    /// Checks that a grid may have this size, without building it.
    pub fn check_size(width: usize, height: usize) -> Result<(), GridError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) && width <= Self::MAX_CELLS / height {
            Ok(())
        } else {
            Err(GridError::BadSize { width, height })
        }
    }

    /// The cheapest path between two cells, or `None` if there is none or either is a wall.
    ///
    /// This sets up memory for the whole grid on each call. For many queries, keep a [`GridSearch`].
    pub fn find_path(
        &self,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<Option<Path>, GridError> {
        let mut search = GridSearch::new(self)?;
        match search.run(self, from, to, Options::default())? {
            Status::Found => search.path(self).map(Some),
            Status::CostOverflow => Err(GridError::CostOverflow),
            _ => Ok(None),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.cells.width() as usize
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.height() as usize
    }

    /// How things move here.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// What a straight step costs in the whole numbers that searches use: 408 where a diagonal
    /// costs √2 (which is then 577), and otherwise 1.
    pub fn step_cost(&self) -> u32 {
        self.costs.straight
    }

    /// Whether `cell` is on the grid and not a wall.
    #[inline]
    pub fn is_open(&self, cell: impl Into<Cell>) -> bool {
        let cell = cell.into();
        self.cells.contains(cell) && self.cells.is_open(self.cells.index(cell))
    }

    /// Whether the rules allow the step from `cell` in `direction`.
    pub fn can_step(&self, cell: impl Into<Cell>, direction: Direction) -> bool {
        self.legal_moves(cell.into()) & direction.bit() != 0
    }

    /// The number of open cells.
    pub fn open_count(&self) -> usize {
        self.open_count
    }

    /// Opens a cell or makes it a wall. A search under way then reports that the map has changed.
    ///
    /// The work is bounded whatever the size of the grid, except that the regions are labelled
    /// afresh after every thousand edits that join two of them.
    pub fn set_open(&mut self, cell: impl Into<Cell>, open: bool) -> Result<(), GridError> {
        let cell = cell.into();
        let index = self.checked_index(cell)?;
        if self.cells.is_open(index) == open {
            return Ok(());
        }
        self.cells.toggle(cell);
        self.open_count = if open { self.open_count + 1 } else { self.open_count - 1 };
        self.fingerprint ^= scramble(index as u64);
        self.regions.update(&self.cells, index);
        self.update_stops(cell);
        for direction in directions(self.cells.around(index)) {
            self.update_stops(cell.neighbour(direction));
        }
        Ok(())
    }

    /// Whether there may be a path between two cells. `false` is certain, and so is `true` while
    /// [`region_count`](Self::region_count) is known.
    #[inline]
    pub fn may_connect(&self, a: impl Into<Cell>, b: impl Into<Cell>) -> bool {
        match (self.checked_index(a.into()), self.checked_index(b.into())) {
            (Ok(a), Ok(b)) => self.regions.may_connect(a, b),
            _ => false,
        }
    }

    /// The number of connected regions of open cells.
    ///
    /// A new wall looks through about 4,000 cells to see whether it split a region. If that does not
    /// settle it, this is `None` until [`refresh_regions`](Self::refresh_regions). Answers stay
    /// right meanwhile, but it may take a search to find that a goal is unreachable.
    pub fn region_count(&self) -> Option<usize> {
        self.regions.count()
    }

    /// Makes the regions exact again, if edits have left them in doubt. It reads the whole grid.
    pub fn refresh_regions(&mut self) {
        if self.regions.count().is_none() {
            self.regions.relabel(&self.cells);
        }
    }

    /// The memory that the grid takes.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + self.cells.memory_bytes()
            + self.stops.memory_bytes()
            + self.regions.memory_bytes()
    }

    #[inline]
    pub(super) fn checked_index(&self, cell: Cell) -> Result<usize, GridError> {
        if self.cells.contains(cell) {
            return Ok(self.cells.index(cell));
        }
        Err(GridError::OffGrid { cell, last: self.cells.cell(self.cells.len() - 1) })
    }

    /// Adds an edge from `cell` for each of a set of moves.
    #[inline(always)]
    pub(super) fn add_moves(&self, cell: Cell, moves: u8, edges: &mut impl Edges<Cell, u32>) {
        // Written out, each direction has constant offsets and branches of its own to predict.
        macro_rules! add {
            ($($name:ident),*) => {$(
                let direction = Direction::$name;
                if moves & direction.bit() != 0 {
                    edges.add_labelled(cell.neighbour(direction), self.costs.of(direction), direction.label());
                }
            )*};
        }
        add!(East, South, West, North, SouthEast, SouthWest, NorthWest, NorthEast);
    }

    #[inline]
    fn legal_moves(&self, cell: Cell) -> u8 {
        if self.is_open(cell) {
            self.moves.after(0)[usize::from(self.cells.around(self.cells.index(cell)))]
        } else {
            0
        }
    }

    #[inline]
    fn update_stops(&mut self, cell: Cell) {
        let index = self.cells.index(cell);
        let (open, around) = (self.cells.is_open(index), usize::from(self.cells.around(index)));
        for along in directions(self.jump_directions()) {
            let enterable = open && around as u8 & along.opposite().bit() != 0;
            let turns = enterable && self.moves.after(along.label())[around] & !along.bit() != 0;
            self.stops.set(along, cell, open, turns);
        }
    }

    /// The directions in which jump point search makes straight jumps. In the others it sweeps.
    #[inline]
    pub(super) fn jump_directions(&self) -> u8 {
        if self.rules.moves == Moves::Four {
            Direction::East.bit() | Direction::West.bit()
        } else {
            0x0F
        }
    }
}

/// Spreads a number's bits over the word, with the constants of SplitMix64.
#[inline]
fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    for (shift, factor) in [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB), (31, 1)] {
        bits = (bits ^ bits >> shift).wrapping_mul(factor);
    }
    bits
}

impl Graph for SquareGrid {
    type Node = Cell;
    type Cost = u32;

    #[inline]
    fn successors(&self, cell: Cell, edges: &mut impl Edges<Cell, u32>) {
        self.add_moves(cell, self.legal_moves(cell), edges);
    }

    #[inline]
    fn estimate(&self, from: Cell, to: Cell) -> u32 {
        self.costs.distance(from.x.abs_diff(to.x), from.y.abs_diff(to.y))
    }

    #[inline]
    fn remoteness(&self, from: Cell, to: Cell) -> Option<u64> {
        let (across, down) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        Some((across * across).wrapping_add(down * down))
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(cell)
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.fingerprint
    }
}

impl FixedCapacity for SquareGrid {
    #[inline]
    fn capacity(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        self.cells.index(cell)
    }

    #[inline]
    fn node(&self, index: usize) -> Cell {
        self.cells.cell(index)
    }
}

/// Another choice of edges between a grid's cells.
pub(super) trait Successors {
    fn list(&self, grid: &SquareGrid, cell: Cell, edges: &mut impl Edges<Cell, u32>);
}

/// A grid with its edges replaced.
pub(super) struct Rewired<'a, S>(pub &'a SquareGrid, pub S);

impl<S: Successors> Graph for Rewired<'_, S> {
    type Node = Cell;
    type Cost = u32;

    #[inline]
    fn successors(&self, cell: Cell, edges: &mut impl Edges<Cell, u32>) {
        self.1.list(self.0, cell, edges);
    }

    #[inline]
    fn estimate(&self, from: Cell, to: Cell) -> u32 {
        self.0.estimate(from, to)
    }

    #[inline]
    fn remoteness(&self, from: Cell, to: Cell) -> Option<u64> {
        self.0.remoteness(from, to)
    }

    #[inline]
    fn revision(&self) -> u64 {
        self.0.revision()
    }
}

impl<S: Successors> FixedCapacity for Rewired<'_, S> {
    #[inline]
    fn capacity(&self) -> usize {
        self.0.capacity()
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        self.0.index(cell)
    }

    #[inline]
    fn node(&self, index: usize) -> Cell {
        self.0.node(index)
    }
}
