//! Which method answers, before and after edits. The property tests check the paths themselves.

use wendway_grid::Algorithm::{AStar, Auto, Indexed, JumpPoints, Landmarks};
use wendway_grid::*;

use super::{grid, searched};

/// The way from the top left to the top right goes down and round.
const BEND: &str = "..#../..#../.111./.....";

fn answer(grid: &SquareGrid, options: Options<'_>) -> (Algorithm, f64) {
    let search = searched(grid, (0, 0), (4, 0), options);
    (search.algorithm().unwrap(), search.cost().unwrap())
}

fn indexed(options: &IndexOptions) -> SquareGrid {
    let mut grid = grid(Rules::FOUR_WAY, BEND);
    grid.build_index(options).unwrap();
    grid
}

#[test]
fn labels_serve_only_while_the_walls_are_as_they_were() {
    let (mut grid, pinned) =
        (indexed(&IndexOptions::default()), Options::default().with_algorithm(Indexed));
    for (cell, open, cost) in [((2, 0), true, 4.0), ((2, 2), false, 10.0)] {
        assert_eq!(answer(&grid, pinned), (Indexed, 8.0));
        grid.set_open(cell, open).unwrap();
        assert_eq!(
            (answer(&grid, pinned), grid.index_info().unwrap().is_stale),
            ((AStar, cost), true)
        );
        grid.set_open(cell, !open).unwrap();
    }
    grid.set_kind((0, 1), 9).unwrap();
    assert_eq!(
        (answer(&grid, pinned), grid.index_info().unwrap().is_stale),
        ((Indexed, 8.0), false)
    );
    assert_eq!(answer(&grid, pinned.with_algorithm(JumpPoints)), (JumpPoints, 8.0));
    grid.set_link((0, 0), (4, 0), 1.0).unwrap();
    assert_eq!(answer(&grid, pinned), (AStar, 1.0));
}

#[test]
fn a_hierarchy_serves_its_own_weights_once_it_is_mended() {
    let weights = |weight| Weights::new().with(1, weight).unwrap();
    let mut grid = indexed(&IndexOptions::default().with_weights(weights(1.5)));
    let with =
        |grid: &SquareGrid, weight| answer(grid, Options::default().with_weights(&weights(weight)));
    assert_eq!(
        [1.0, 1.5, 9.0].map(|weight| with(&grid, weight)),
        [(Indexed, 8.0), (Indexed, 9.5), (AStar, 10.0)]
    );
    let edits: [(fn(&mut SquareGrid) -> _, _); 4] = [
        (|grid| grid.set_open((2, 2), false), 10.0),
        (|grid| grid.set_kind((2, 3), 1), 10.5),
        (|grid| grid.set_open((2, 0), true), 4.0),
        (|grid| grid.set_link((0, 0), (4, 1), 0.5), 1.5),
    ];
    for (edit, cost) in edits {
        edit(&mut grid).unwrap();
        assert_eq!(with(&grid, 1.5), (AStar, cost));
        while grid.indices_need_mending() {
            assert!(grid.mend_indices(1) < 100);
        }
        assert_eq!(with(&grid, 1.5), (Indexed, cost));
    }
}

#[test]
fn a_grid_keeps_indices_for_several_agents_only_if_asked() {
    let mut grid =
        SquareGrid::from_fn(40, 40, Rules::EIGHT_WAY, |cell| cell.x != 2 || cell.y > 30).unwrap();
    let for_size = |size| IndexOptions::default().with_size(size).with_keeps_others(true);
    let served = |grid: &SquareGrid| {
        [1, 2].map(|size| {
            searched(grid, (0, 0), (30, 0), Options::default().with_size(size)).algorithm().unwrap()
        })
    };
    assert_eq!(served(&grid), [JumpPoints; 2]);
    (1..=8).chain([2]).for_each(|size| _ = grid.build_index(&for_size(size)).unwrap());
    for size in [0, 9, 257] {
        assert!(matches!(grid.build_index(&for_size(size)), Err(GridError::BadValue(_))));
    }
    assert_eq!(served(&grid), [Indexed; 2]);
    grid.build_index(&IndexOptions::default().with_size(2)).unwrap();
    assert_eq!(served(&grid), [JumpPoints, Indexed]);
}

#[test]
fn a_wide_agent_needs_no_search_to_find_a_door_too_narrow() {
    let mut grid =
        SquareGrid::from_fn(300, 300, Rules::EIGHT_WAY, |cell| cell.x != 150 || cell.y < 2)
            .unwrap();
    for is_open in [true, false, true] {
        grid.set_open((150, 1), is_open).unwrap();
        let search = searched(&grid, (0, 290), (290, 290), Options::default().with_size(2));
        assert_eq!((search.cost().is_some(), search.counters().expanded > 0), (is_open, is_open));
    }
}

#[test]
fn costs_too_high_for_a_hierarchy_are_left_to_a_search() {
    let weights = Weights::uniform(1000.0).unwrap();
    let mut grid = SquareGrid::new(500, 1, Rules::FOUR_WAY).unwrap();
    assert!(
        grid.build_index(&IndexOptions::default().with_weights(weights.clone()))
            .unwrap()
            .has_hierarchy
    );
    let cost = |grid: &SquareGrid, x| {
        searched(grid, (0, 0), (x, 0), Options::default().with_weights(&weights)).cost()
    };
    assert_eq!([9, 499].map(|x| cost(&grid, x)), [Some(9000.0), Some(499_000.0)]);
    grid.set_open((5, 0), false).and(grid.set_link((4, 0), (6, 0), 1e6)).unwrap();
    grid.mend_indices(u32::MAX);
    assert_eq!((cost(&grid, 9), grid.indices_need_mending()), (Some(1_007_000.0), false));
}

#[test]
fn landmarks_serve_until_there_may_be_new_steps() {
    let weights = |weight| Weights::new().with(1, weight).unwrap();
    let indexed = |weight| {
        let mut grid = VoxelGrid::new(5, 4, 1, Motion::Flying6).unwrap();
        grid.fill_open(Area::new((2, 0, 0), (2, 1, 0)), false).unwrap();
        grid.fill_kind(Area::new((1, 2, 0), (3, 2, 0)), 1).unwrap();
        grid.build_index(&IndexOptions::default().with_weights(weights(weight))).unwrap();
        grid
    };
    let with = |grid: &VoxelGrid, weight| {
        let (mut search, weights) = (GridSearch::new(grid).unwrap(), weights(weight));
        search.run(grid, (0, 0, 0), (4, 0, 0), Options::default().with_weights(&weights)).unwrap();
        (search.algorithm().unwrap(), search.cost().unwrap())
    };
    let mut grid = indexed(1.5);
    assert_eq!(
        [1.5, 9.0, 0.75].map(|weight| with(&grid, weight)),
        [(Landmarks, 9.5), (Landmarks, 10.0), (Landmarks, 7.25)]
    );
    grid.set_open((2, 3, 0), false).unwrap();
    assert_eq!(with(&grid, 9.0), (Landmarks, 32.0));
    grid.set_open((2, 0, 0), true).unwrap();
    assert_eq!(with(&grid, 9.0), (AStar, 4.0));

    let grid = indexed(Weights::IMPASSABLE);
    assert_eq!(
        [Weights::IMPASSABLE, 1.5].map(|weight| with(&grid, weight)),
        [(Landmarks, 10.0), (AStar, 9.5)]
    );
}

#[test]
fn pinning_what_was_never_built_is_an_error() {
    let (plain, labelled) = (grid(Rules::FOUR_WAY, BEND), indexed(&IndexOptions::default()));
    for (grid, algorithm) in [(&plain, Indexed), (&plain, Landmarks), (&labelled, Landmarks)] {
        let started = GridSearch::new(grid).unwrap().start(
            grid,
            (0, 0),
            (4, 0),
            Options::default().with_algorithm(algorithm),
        );
        assert!(matches!(started, Err(GridError::Unsupported(_))));
    }
    let empty = indexed(&IndexOptions::default().with_memory_limit(0));
    assert_eq!(
        [Auto, Indexed]
            .map(|algorithm| answer(&empty, Options::default().with_algorithm(algorithm))),
        [(AStar, 8.0); 2]
    );
}

#[test]
fn a_search_notices_an_edit_or_another_index() {
    let changes: [fn(&mut SquareGrid); 3] = [
        |grid| grid.set_open((2, 2), false).unwrap(),
        |grid| grid.remove_index(),
        |grid| _ = grid.build_index(&IndexOptions::default()).unwrap(),
    ];
    for (change, algorithm) in
        changes.into_iter().flat_map(|change| [(change, Indexed), (change, Landmarks)])
    {
        let mut grid = indexed(&IndexOptions::default().with_weights(Weights::new()));
        let mut search =
            searched(&grid, (0, 0), (4, 0), Options::default().with_algorithm(algorithm));
        change(&mut grid);
        assert_eq!(search.step(&grid, 1), Err(SearchError::MapChanged.into()));
        assert_eq!(search.path(&grid), Err(SearchError::MapChanged.into()));
    }
}

#[test]
fn a_sweep_longer_than_a_byte_counts_is_checked_to_its_end() {
    for wall in [200, 255, 256, 511, 530] {
        let mut grid =
            SquareGrid::from_fn(540, 540, Rules::EIGHT_WAY, |cell| cell != Cell::new(wall, wall))
                .unwrap();
        let expected = searched(&grid, (0, 0), (539, 539), Options::default()).cost();
        grid.build_index(&IndexOptions::default()).unwrap();
        let search = searched(&grid, (0, 0), (539, 539), Options::default());
        assert_eq!((search.algorithm(), search.cost()), (Some(Indexed), expected));
    }
}

#[test]
fn a_cost_near_the_limit_of_a_label_is_still_right() {
    let mut grid = SquareGrid::from_fn(50_000, 5, Rules::EIGHT_WAY, |cell| match cell.y {
        1 => cell.x == 49_999,
        3 => cell.x == 0,
        _ => true,
    })
    .unwrap();
    grid.build_index(&IndexOptions::default()).unwrap();
    let search = searched(&grid, (0, 0), (48_000, 4), Options::default());
    assert_eq!((search.algorithm(), search.cost()), (Some(Indexed), Some(148_002.0)));
}

#[test]
fn a_pending_partial_path_ends_nearest_in_a_straight_line() {
    let mut grid = VoxelGrid::new(60, 60, 1, Motion::Flying26).unwrap();
    grid.fill_open(Area::new((30, 0, 0), (30, 58, 0)), false).unwrap();
    grid.build_index(&IndexOptions::default()).unwrap();
    let (mut search, options) =
        (GridSearch::new(&grid).unwrap(), Options::default().with_partial(true));
    search.start(&grid, (29, 0, 0), (31, 0, 0), options.with_algorithm(Landmarks)).unwrap();
    assert_eq!(search.step(&grid, 30), Ok(Status::Pending));
    assert_eq!(search.path(&grid).unwrap().cells(), [Cell3::new(29, 0, 0)]);
}

/// Each rung of the ladder has a dear way, tried first, and a free one, so that a wide bucket would try every sum.
#[test]
fn cheap_links_on_dear_ground_do_not_swamp_a_search_or_a_build() {
    const RUNGS: i32 = 18;
    let mut grid =
        SquareGrid::from_fn(4 * RUNGS as usize + 3, 1, Rules::FOUR_WAY, |cell| cell.x % 2 == 0)
            .unwrap();
    for rung in 0..RUNGS {
        let [from, by, to] = [0, 2, 4].map(|along| (4 * rung + along, 0));
        grid.set_link(from, by, 0.0).and(grid.set_link(by, to, 0.0)).unwrap();
        grid.set_link(from, to, (1 << (RUNGS - 1 - rung)) as f32 / STEP as f32).unwrap();
    }
    let weights = Weights::uniform(1000.0).unwrap();
    for _ in 0..2 {
        let search =
            searched(&grid, (0, 0), (4 * RUNGS, 0), Options::default().with_weights(&weights));
        assert!(
            search.cost() == Some(0.0) && search.counters().expanded < 20_000,
            "{:?}",
            search.counters()
        );
        grid.build_index(&IndexOptions::default().with_weights(weights.clone())).unwrap();
    }
}
