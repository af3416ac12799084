//! Reading a search's result.

use wendway_core::internal::{Slot, write_reversed};
use wendway_core::{NodeInfo, Point, SearchError};

use super::GridSearch;
use super::goals::{GeneralGoal, LandmarkGoal};
use super::lookup::Lookup;
use super::phases::{Method, Phase};
use crate::cell::offset;
use crate::engine::scratch::Scratch;
use crate::engine::successors::{Pruned, SearchGraph};
use crate::geometry::cost::to_steps;
use crate::hierarchy::Stop;
use crate::path::{Node, retrace};
use crate::{Grid, GridCell, GridError, Path, Shape};

/// How far [`GridSearch::visit_backwards`] has got along a path.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark<C> {
    /// The last edge that was followed: its later node, and then its earlier one.
    edge: Option<[Node<C>; 2]>,
    /// How many nodes come before that edge's later node, or how many smoothed bends have been visited.
    passed: usize,
    cost: f64,
}

/// There is a path to read once the status is [`Found`](crate::Status::Found). With
/// [`Options::partial`](crate::Options::partial) there is a path at any status, unless the start is
/// blocked. Otherwise these calls give [`NoPath`](SearchError::NoPath).
impl<S: Shape> GridSearch<S> {
    /// The path, newly allocated.
    pub fn path(&self, grid: &Grid<S>) -> Result<Path<S::Cell>, GridError> {
        let nodes = self.nodes(grid)?;
        if self.is_smoothed() {
            Path::new(
                grid,
                &self.profile,
                self.smoother.bends_backwards(0),
                Some(self.smoother.cost()),
            )
        } else {
            Path::new(grid, &self.profile, retrace::cells(grid, nodes), None)
        }
    }

    /// Writes the path's [cells](Path::cells) at the front of `buffer`, and returns that part.
    pub fn write_path<'b>(
        &self,
        grid: &Grid<S>,
        buffer: &'b mut [S::Cell],
    ) -> Result<&'b mut [S::Cell], GridError> {
        self.write(grid, buffer, |cell| cell)
    }

    /// Like [`write_path`](Self::write_path), with the cells' [positions](Path::points).
    pub fn write_points<'b>(
        &self,
        grid: &Grid<S>,
        buffer: &'b mut [Point],
    ) -> Result<&'b mut [Point], GridError> {
        self.write(grid, buffer, |cell| grid.middle_of(&self.profile, cell))
    }

    /// Like [`write_path`](Self::write_path), with only the ends of the path and of its links, and the
    /// cells where the path turns or its slope changes.
    pub fn write_bends<'b>(
        &self,
        grid: &Grid<S>,
        buffer: &'b mut [S::Cell],
    ) -> Result<&'b mut [S::Cell], GridError> {
        if self.is_smoothed() {
            return self.write_path(grid, buffer);
        }
        let nodes = self.nodes(grid)?;
        Ok(write_reversed(
            retrace::waypoints(grid, &self.profile, nodes).map(|node| node.cell),
            buffer,
        )?)
    }

    /// Visits the path's cells, or only its waypoints, from the end towards the start. `visit` is also told
    /// whether a link leads to the cell. Returns the path's [cost](Path::cost) if the start was reached.
    ///
    /// A call follows about `count` of the search's nodes, and at least one. The next call with the same
    /// `bookmark` goes on from there.
    #[doc(hidden)]
    pub fn visit_backwards(
        &self,
        grid: &Grid<S>,
        every_cell: bool,
        bookmark: &mut Bookmark<S::Cell>,
        count: usize,
        mut visit: impl FnMut(S::Cell, bool),
    ) -> Result<Option<f64>, GridError> {
        let nodes =
            self.nodes_from(grid, bookmark.edge.map(|edge| (bookmark.passed, edge[0].cell)))?;
        if self.is_smoothed() {
            let bends = self.smoother.bends_backwards(bookmark.passed);
            let is_last = bends.len() <= count;
            bookmark.passed += bends.len().min(count);
            bends.take(count).for_each(|node| visit(node.cell, node.by_link));
            return Ok(is_last.then(|| self.smoother.cost()));
        }
        // Whether a cell is a waypoint depends on the step after it. So a call begins with the last edge of
        // the call before, and skips what that edge has given already.
        let (mut repeats, mut is_repeat) = (0, bookmark.edge.is_some());
        if let Some(edge) = bookmark.edge {
            repeats = match every_cell {
                true => retrace::cells(grid, edge.into_iter()).count(),
                false => retrace::waypoints(grid, &self.profile, edge.into_iter()).count(),
            } - 1;
        }
        let count = count.saturating_add(3);
        let (mut taken, mut later, mut cost) = (0, None::<Node<S::Cell>>, bookmark.cost);
        let nodes = nodes.take(count).inspect(|&node| {
            taken += 1;
            if let Some(to) = later.replace(node)
                && !core::mem::take(&mut is_repeat)
            {
                cost += self.edge_cost(grid, node.cell, to);
                bookmark.passed += usize::from(bookmark.edge.replace([to, node]).is_some());
            }
        });
        // Each cell is held back until the next comes, since the last is final only at the path's start.
        let mut held = None::<Node<S::Cell>>;
        let hold = |node| held.replace(node).into_iter().for_each(|it| visit(it.cell, it.by_link));
        if every_cell {
            retrace::cells(grid, nodes).skip(repeats).for_each(hold);
        } else {
            retrace::waypoints(grid, &self.profile, nodes).skip(repeats).for_each(hold);
        }
        bookmark.cost = cost;
        let start = held.filter(|_| taken < count);
        Ok(start.map(|start| visit(start.cell, start.by_link)).map(|()| cost))
    }

    /// What the path costs before any smoothing, in steps, once the search has ended with a path.
    pub fn cost(&self) -> Option<f64> {
        let cost = match self.method {
            Method::Labels | Method::Hierarchy => self.lookup.cost,
            _ => self.scratch.engine.found().map(|(_, cost)| cost),
        };
        cost.filter(|_| matches!(self.phase, Some(Phase::Done))).map(to_steps)
    }

    /// What the search knows about `cell`, where a straight step is [`STEP`](crate::STEP), or `None` if
    /// the search has not reached the cell. Jump point search reaches only the cells where its jumps
    /// end, and a look-up in an index reaches no cells.
    pub fn node(
        &self,
        grid: &Grid<S>,
        cell: impl Into<S::Cell>,
    ) -> Result<Option<NodeInfo<S::Cell, u32>>, GridError> {
        let (cell, graph) = (cell.into(), &SearchGraph(grid, Pruned));
        grid.lattice.checked_index(cell)?;
        self.phase.ok_or(SearchError::NotStarted)?;
        let (engine, store) = (&self.scratch.engine, &self.scratch.store);
        Ok(match self.destination.single_cell().filter(|_| self.method != Method::General) {
            _ if self.method.is_look_up() => self.check(grid).map(|()| None),
            _ if let Some(goal) =
                LandmarkGoal::of(grid, &self.destination, &self.profile, &self.bearings) =>
            {
                engine.inspect(graph, &goal, store, cell)
            }
            Some(goal) => engine.inspect(graph, &goal, store, cell),
            None => {
                engine.inspect(graph, &GeneralGoal(&self.destination, &self.profile), store, cell)
            }
        }?)
    }

    #[inline]
    fn write<'b, T>(
        &self,
        grid: &Grid<S>,
        buffer: &'b mut [T],
        convert: impl Fn(S::Cell) -> T,
    ) -> Result<&'b mut [T], GridError> {
        let nodes = self.nodes(grid)?;
        Ok(if self.is_smoothed() {
            write_reversed(self.smoother.bends_backwards(0).map(|node| convert(node.cell)), buffer)
        } else {
            write_reversed(retrace::cells(grid, nodes).map(|node| convert(node.cell)), buffer)
        }?)
    }

    /// The unrounded cost, in steps, of one of the search's edges. A jump goes diagonally and then
    /// straight.
    #[inline]
    fn edge_cost(&self, grid: &Grid<S>, from: S::Cell, to: Node<S::Cell>) -> f64 {
        if !S::SQUARE || self.method == Method::General {
            return grid.true_cost(&self.profile, from, to);
        } else if self.method == Method::Hierarchy {
            // A hierarchy's edge is a link, or a straight run of steps that all cost the same.
            let (back, steps) = grid.shape.way_back(to.cell, from);
            let (last, steps) = if to.by_link { (from, 1) } else { (to.cell.shifted(back), steps) };
            return f64::from(steps) * grid.true_cost(&self.profile, last, to);
        }
        let [across, down, _] = offset(from, to.cell).map(|gap| f64::from(gap.unsigned_abs()));
        let diagonal = match (grid.shape.has_diagonals(), grid.shape.costs_true_lengths()) {
            (true, true) => core::f64::consts::SQRT_2,
            (true, false) => 1.0,
            (false, _) => 2.0,
        };
        (across - down).abs() + across.min(down) * diagonal
    }

    #[inline]
    fn is_smoothed(&self) -> bool {
        self.smooth && matches!(self.phase, Some(Phase::Done))
    }

    /// The nodes of the path, from the end to the start.
    #[inline]
    fn nodes<'a>(
        &'a self,
        grid: &'a Grid<S>,
    ) -> Result<impl Iterator<Item = Node<S::Cell>> + 'a, SearchError> {
        self.nodes_from(grid, None)
    }

    /// The nodes of the path back to the start, from the end or from a node, as for [`trace`].
    #[inline]
    fn nodes_from<'a>(
        &'a self,
        grid: &'a Grid<S>,
        node: Option<(usize, S::Cell)>,
    ) -> Result<impl Iterator<Item = Node<S::Cell>> + 'a, SearchError> {
        let status = self.status().ok_or(SearchError::NotStarted)?;
        self.check(grid)?;
        trace(grid, self.method, &self.lookup, &self.scratch, node)
            .filter(|_| status.is_found() || self.destination.partial)
            .ok_or(SearchError::NoPath)
    }
}

/// The nodes of a path, from its end to its start.
enum Trace<L, H, E> {
    LookedUp(L),
    Climbed(H),
    Searched(E),
}

impl<C, L, H, E> Iterator for Trace<L, H, E>
where
    L: Iterator<Item = Node<C>>,
    H: Iterator<Item = Node<C>>,
    E: Iterator<Item = Node<C>>,
{
    type Item = Node<C>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<C>> {
        match self {
            Self::LookedUp(nodes) => nodes.next(),
            Self::Climbed(nodes) => nodes.next(),
            Self::Searched(nodes) => nodes.next(),
        }
    }
}

/// The nodes of the path to the goal, or else to the nearest cell so far, from the end to the start.
/// The path can instead be followed `from` one of its nodes, given with the number of nodes before it.
/// The result is `None` if there is no such path.
#[inline]
pub(super) fn trace<'a, S: Shape>(
    grid: &'a Grid<S>,
    method: Method,
    lookup: &'a Lookup,
    scratch: &'a Scratch,
    from: Option<(usize, S::Cell)>,
) -> Option<impl Iterator<Item = Node<S::Cell>> + 'a> {
    if S::Cell::FLAT && method == Method::Hierarchy && lookup.cost.is_some() {
        let stops = lookup.route.climb.path[from.map_or(0, |from| from.0)..].iter();
        let node =
            |it: &Stop| Node { cell: grid.lattice.cell(it.cell as usize), by_link: it.by_link };
        return Some(Trace::Climbed(stops.map(node)));
    } else if !S::Cell::FLAT || !method.is_look_up() {
        let from = from.map(|(_, cell)| grid.lattice.index(cell) as Slot);
        return Some(Trace::Searched(scratch.trace(grid, from.or(scratch.engine.nearest())?)));
    }

    let cells = &lookup.cells()[from.map_or(0, |from| from.0)..];
    let cells = cells.iter().map(|cell| S::Cell::from_xyz(cell.xyz()));
    Some(Trace::LookedUp(cells.map(|cell| Node { cell, by_link: false })))
}
