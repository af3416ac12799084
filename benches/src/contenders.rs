//! The searches to compare, behind one signature.

use std::hint::black_box;

use wendway_core::{Cell, DenseRecord, DenseStore, FixedCapacity, Heap, HeapRecord, Search, To};
use wendway_grid::{Algorithm, GridSearch, Options, SquareGrid};

use crate::Query;
use crate::yardstick::Yardstick;

/// Finds a path, writes it out, and returns its cost, so that the contenders can be checked
/// against each other.
pub type Contender<'a> = Box<dyn FnMut(Query) -> Option<u32> + 'a>;

/// The yardstick, and then each of Wendway's searches, by name.
pub fn contenders(grid: &SquareGrid) -> [(&'static str, Contender<'_>); 5] {
    let yardstick = Yardstick::new(grid);
    [
        (
            "yardstick",
            Box::new(move |(from, to)| black_box(yardstick.find(from, to)).map(|(_, cost)| cost)),
        ),
        ("heap", heap_search(grid)),
        ("astar", grid_search(grid, Algorithm::AStar)),
        ("jps", grid_search(grid, Algorithm::JumpPoints)),
        ("auto", grid_search(grid, Algorithm::Auto)),
    ]
}

/// The core's general search, which knows nothing of grids.
fn heap_search(grid: &SquareGrid) -> Contender<'_> {
    let mut search = Search::new(
        DenseStore::new(vec![DenseRecord::EMPTY; grid.capacity()]),
        Heap::new(vec![HeapRecord::EMPTY; grid.capacity()]),
    );
    let mut buffer = vec![Cell::default(); grid.capacity()];
    Box::new(move |(from, to)| {
        search.run(grid, from, To(to)).unwrap();
        black_box(search.write_path(grid, &mut buffer).ok()?);
        search.cost()
    })
}

/// One of the grid's own searches.
pub fn grid_search(grid: &SquareGrid, algorithm: Algorithm) -> Contender<'_> {
    let mut search = GridSearch::new(grid).unwrap();
    let mut buffer = vec![Cell::default(); grid.capacity()];
    Box::new(move |(from, to)| {
        search.run(grid, from, to, Options::default().with_algorithm(algorithm)).unwrap();
        black_box(search.write_waypoints(grid, &mut buffer).ok()?);
        search.node(grid, to).unwrap().map(|goal| goal.g)
    })
}
