//! Goals other than one cell, and fields.

use wendway_grid::*;

use crate::{found, grid, pairs, searched};

#[test]
fn the_nearest_of_many_is_by_path_not_by_sight() {
    let grid = grid(Rules::FOUR_WAY, ".#./.#./.../...");
    let mut search = GridSearch::new(&grid).unwrap();
    search.start_any(&grid, (0, 0), [(2, 0), (0, 3), (1, 1)], Options::default()).unwrap();
    assert_eq!((search.finish(&grid), search.cost()), (Ok(Status::Found), Some(3.0)));
}

#[test]
fn a_band_brings_a_unit_next_to_a_wall_or_backs_it_off() {
    let grid = grid(Rules::EIGHT_WAY, "......#");
    let end = |from, options| {
        found(&grid, (from, 0), (6, 0), options).map(|path| path.cells().last().unwrap().x)
    };
    assert_eq!(end(0, Options::default().next_to()), Some(5));
    assert_eq!(
        [0, 3, 5].map(|from| end(from, Options::default().with_band(3.0, 4.0))),
        [Some(2), Some(3), Some(3)]
    );
}

#[test]
fn getting_as_close_as_possible_does_not_flood_the_map() {
    let in_lake = |cell: Cell| (cell.x - 700).pow(2) + (cell.y - 500).pow(2) < 20 * 20;
    let grid = SquareGrid::from_fn(1000, 1000, Rules::EIGHT_WAY, |cell| !in_lake(cell)).unwrap();
    let search = searched(&grid, (600, 500), (700, 500), Options::default().with_partial(true));
    assert_eq!(search.path(&grid).unwrap().cells().last(), Some(&Cell::new(680, 500)));
    assert!(search.counters().expanded < 2000, "{:?}", search.counters());
    assert_eq!(
        searched(&grid, (600, 500), (700, 500), Options::default().next_to()).counters().expanded,
        0
    );
}

#[test]
fn a_pending_search_has_a_path_only_if_it_may_be_partial() {
    let grid = SquareGrid::new(12, 1, Rules::FOUR_WAY).unwrap();
    let mut search = GridSearch::new(&grid).unwrap();
    for partial in [false, true] {
        search.start(&grid, (0, 0), (11, 0), Options::default().with_partial(partial)).unwrap();
        assert_eq!(search.step(&grid, 3), Ok(Status::Pending));
        let steps = search.counters().expanded as f64;
        assert!(steps > 0.0);
        assert_eq!(search.path(&grid).ok().map(|path| path.cost()), partial.then_some(steps));
    }
}

#[test]
fn the_movement_range_does_not_pass_walls() {
    let grid = grid(Rules::FOUR_WAY, ".#./.#./...");
    let mut range = MovementRange::new(&grid).unwrap();
    range.run(&grid, (0, 0), Options::default().with_cost_limit(4.0)).unwrap();
    let cells: Vec<Cell> = range.cells(&grid).unwrap().map(|(cell, _)| cell).collect();
    assert_eq!(pairs(&cells), [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]);
    assert_eq!(range.path(&grid, (2, 1)), Err(SearchError::NoPath.into()));
}

#[test]
fn a_field_is_not_read_early_or_stale() {
    let mut grid = grid(Rules::FOUR_WAY, "....");
    let mut field = FlowField::new(&grid).unwrap();
    assert_eq!(field.cost(&grid, (0, 0)), Err(SearchError::NotStarted.into()));
    field.start(&grid, [(3, 0)], Options::default()).unwrap();
    assert_eq!(
        (field.step(&grid, 1), field.cost(&grid, (0, 0))),
        (Ok(Status::Pending), Err(GridError::Unfinished))
    );
    assert_eq!(
        (field.step(&grid, 9), field.cost(&grid, (0, 0))),
        (Ok(Status::Found), Ok(Some(3.0)))
    );
    grid.set_kind((1, 0), 1).unwrap();
    assert_eq!(field.next_cell(&grid, (0, 0)), Err(SearchError::MapChanged.into()));
    let auto = Options::default();
    for options in [
        auto.next_to(),
        auto.with_partial(true),
        auto.with_smooth(true),
        auto.with_algorithm(Algorithm::JumpPoints),
    ] {
        assert!(matches!(field.run(&grid, [(3, 0)], options), Err(GridError::Unsupported(_))));
    }
}

#[test]
fn clicking_far_out_to_sea_does_not_flood_the_land() {
    let far_shore: Vec<(i32, i32)> =
        (0..3000).map(|number| (412 + number % 100, number / 6)).collect();
    for rules in [Rules::FOUR_WAY, Rules::EIGHT_WAY] {
        let grid = SquareGrid::from_fn(512, 512, rules, |cell| cell.x < 256).unwrap();
        let mut search = GridSearch::new(&grid).unwrap();
        for (targets, end) in [(&[(511, 511)][..], (255, 511)), (&far_shore, (255, 0))] {
            search
                .start_any(
                    &grid,
                    (0, 0),
                    targets.iter().copied(),
                    Options::default().with_partial(true),
                )
                .unwrap();
            search.finish(&grid).unwrap();
            assert_eq!(search.path(&grid).unwrap().cells().last(), Some(&end.into()));
            assert!(search.counters().expanded < 2000, "{:?}", search.counters());
        }
    }
}

#[test]
fn an_algorithm_for_meshes_is_refused() {
    let grid = grid(Rules::EIGHT_WAY, "...");
    let refusal =
        GridError::Unsupported("a grid's algorithms are auto, astar, jps, indexed and landmarks");
    for options in [Algorithm::Shortest, Algorithm::Corridor].map(crate::with) {
        let mut search = GridSearch::new(&grid).unwrap();
        for outcome in [
            search.start(&grid, (0, 0), (2, 0), options),
            search.start_world(&grid, [0.5, 0.0, 0.5], [2.5, 0.0, 0.5], options),
            MovementRange::new(&grid).unwrap().start(&grid, (0, 0), options),
            FlowField::new(&grid).unwrap().start(&grid, [(0, 0)], options),
        ] {
            assert_eq!(outcome.unwrap_err(), refusal);
        }
    }
}
