//! What grids and searches allocate, as the allocator sees it.

use allocation_counter::measure;
use fastrand::Rng;
use wendway_core::*;
use wendway_grid::{Algorithm, GridSearch, Options, SquareGrid};
use wendway_testkit::maps;
use wendway_testkit::oracle::all_rules;

#[test]
fn a_search_allocates_nothing() {
    let rng = &mut Rng::with_seed(1);
    let walls = maps::noise(80, 60, 30, rng);
    for rules in all_rules() {
        let grid = walls.to_grid(rules);
        let mut search = GridSearch::new(&grid).unwrap();
        let store = HashedStore::new(vec![HashedRecord::EMPTY; 4800]);
        let mut general = Search::new(store, Heap::new(vec![HeapRecord::EMPTY; 4800]));
        let (mut buffer, mut found) = (vec![Cell::default(); 4800], 0);
        let auto = Options::default();
        let allocated = measure(|| {
            for options in [
                auto.with_partial(true),
                auto.with_algorithm(Algorithm::AStar),
                auto.with_algorithm(Algorithm::JumpPoints),
            ]
            .into_iter()
            .cycle()
            .take(60)
            {
                let (from, to) = (walls.random_open_cell(rng), walls.random_open_cell(rng));
                search.run(&grid, from, to, options).unwrap();
                _ = search.write_path(&grid, &mut buffer);
                found += usize::from(search.write_waypoints(&grid, &mut buffer).is_ok());
                general.run(&grid, from, To(to)).unwrap();
                general.write_partial_path(&grid, &mut buffer).unwrap();
            }
        });
        assert_eq!(allocated.count_total, 0);
        assert!(found > 10);
    }
}

#[test]
fn a_grid_and_its_search_take_at_most_32_bytes_per_cell() {
    for (width, height) in [(49, 49), (182, 50), (513, 511)] {
        // A chequerboard has the most regions that a map can.
        for is_open in [|_| true, |cell: Cell| (cell.x + cell.y) % 2 == 0] {
            let mut kept = None;
            let heap = measure(|| {
                let grid = SquareGrid::from_fn(Rules::EIGHT_WAY, width, height, is_open).unwrap();
                kept = Some((GridSearch::new(&grid).unwrap(), grid));
            });
            let (_, grid) = kept.unwrap();
            let bytes = heap.bytes_max as usize + size_of::<SquareGrid>() + size_of::<GridSearch>();
            assert!(bytes <= 32 * width * height, "{bytes} bytes for {width} by {height}");
            assert_eq!(bytes, grid.memory_bytes() + GridSearch::memory_bytes_for(&grid));
        }
    }
}
