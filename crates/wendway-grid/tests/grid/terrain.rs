//! Weights, sizes, links, thin walls and overrides.

use wendway_grid::*;

use crate::{found, grid, pairs, with};

fn cost(grid: &SquareGrid, from: (i32, i32), to: (i32, i32), options: Options<'_>) -> Option<f64> {
    found(grid, from, to, options).map(|path| path.cost())
}

#[test]
fn cheap_roads_are_taken() {
    let (grid, weights) =
        (grid(Rules::FOUR_WAY, "1111111/......./......."), Weights::new().with(1, 0.25).unwrap());
    for algorithm in [Algorithm::Auto, Algorithm::AStar] {
        assert_eq!(cost(&grid, (0, 2), (6, 2), with(algorithm).with_weights(&weights)), Some(4.75));
    }
}

#[test]
fn one_map_serves_boats_and_infantry() {
    let grid = grid(Rules::FOUR_WAY, "1.1/1.1/111");
    let boat = Weights::uniform(Weights::IMPASSABLE).unwrap().with(1, 1.0).unwrap();
    let infantry = Weights::new().with(1, 5.0).unwrap();
    let costs = [&boat, &infantry]
        .map(|weights| cost(&grid, (0, 0), (2, 0), Options::default().with_weights(weights)));
    assert_eq!(costs, [Some(6.0), Some(6.0)]);
    assert_eq!(cost(&grid, (0, 0), (1, 0), Options::default().with_weights(&boat)), None);
}

#[test]
fn big_units_do_not_squeeze_through_gaps() {
    let grid = grid(Rules::FOUR_WAY, "...#.../......./...#.../...#.../......./.......");
    let costs =
        [1, 2, 3, 256].map(|size| cost(&grid, (0, 0), (4, 0), Options::default().with_size(size)));
    assert_eq!(costs, [Some(6.0), Some(12.0), None, None]);
}

#[test]
fn a_unit_wider_than_a_word_sees_every_wall_under_it() {
    let mut grid = SquareGrid::new(131, 130, Rules::FOUR_WAY).unwrap();
    let options = Options::default().with_size(130);
    assert_eq!(cost(&grid, (0, 0), (1, 0), options), Some(1.0));
    for x in 0..131 {
        grid.set_open((x, 77), false).unwrap();
        assert_eq!(grid.can_stop((1, 0), options), Ok(x == 0));
        grid.set_open((x, 77), true).unwrap();
    }
}

#[test]
fn thin_walls_and_ledges_hold() {
    let mut grid = grid(Rules::FOUR_WAY, "../..");
    grid.set_passage((0, 0), (1, 0), Passage::Wall).unwrap();
    grid.set_passage((0, 1), (1, 1), Passage::Forwards).unwrap();
    assert_eq!(cost(&grid, (0, 0), (1, 0), Options::default()), Some(3.0));
    assert_eq!(cost(&grid, (1, 0), (0, 0), Options::default()), None);
    assert_eq!(grid.passage((1, 1), (0, 1)), Ok(Passage::Backwards));
}

#[test]
fn a_teleporter_behind_the_start_is_taken_and_adds_no_length() {
    let mut grid = SquareGrid::new(200, 200, Rules::EIGHT_WAY).unwrap();
    grid.set_link((1, 100), (199, 100), 0.0).unwrap();
    let search = crate::searched(&grid, (2, 100), (198, 100), Options::default());
    let path = search.path(&grid).unwrap();
    assert_eq!((path.cost(), path.length(), path.links()), (2.0, 2.0, &[1][..]));
    assert!(search.counters().expanded < 10, "a link must not turn the estimate off");
}

#[test]
fn overrides_leave_the_map_untouched_and_never_block_the_start() {
    let grid = grid(Rules::FOUR_WAY, ".../...");
    let mut search = GridSearch::new(&grid).unwrap();
    for (cell, change, cost) in [
        ((1, 0), Override::Blocked, Some(4.0)),
        ((1, 0), Override::Dearer(0.5), Some(2.5)),
        ((1, 0), Override::NoStop, Some(2.0)),
        ((2, 0), Override::NoStop, None),
        ((0, 0), Override::Blocked, Some(2.0)),
    ] {
        search
            .run(&grid, (0, 0), (2, 0), Options::default().with_overrides(&[(cell.into(), change)]))
            .unwrap();
        assert_eq!(search.cost(), cost, "{change:?} at {cell:?}");
        search.run(&grid, (0, 0), (2, 0), Options::default()).unwrap();
        assert_eq!(pairs(search.path(&grid).unwrap().cells()), [(0, 0), (1, 0), (2, 0)]);
    }
}

#[test]
fn jump_points_refuse_what_they_cannot_honour() {
    let (plain, jumps) = (grid(Rules::EIGHT_WAY, ".1./..."), with(Algorithm::JumpPoints));
    let (mut linked, mut walled, mut hilly) = (plain.clone(), plain.clone(), plain.clone());
    linked.set_link((0, 0), (2, 0), 1.0).unwrap();
    walled.set_passage((0, 0), (1, 0), Passage::Wall).unwrap();
    hilly.set_ground_height((1, 0), 1.0).unwrap();
    let (weights, blocked) =
        (Weights::new().with(1, 2.0).unwrap(), [(Cell::new(1, 0), Override::Blocked)]);
    let options = [
        jumps.with_weights(&weights),
        jumps.with_size(17),
        jumps.with_overrides(&blocked),
        jumps.next_to(),
        jumps.with_cost_limit(9.0),
    ];
    let mut search = GridSearch::new(&plain).unwrap();
    for (grid, options) in options
        .map(|options| (&plain, options))
        .into_iter()
        .chain([&linked, &walled, &hilly].map(|grid| (grid, jumps)))
    {
        assert!(
            matches!(search.run(grid, (0, 0), (2, 0), options), Err(GridError::Unsupported(_))),
            "{options:?}"
        );
    }
    linked.remove_link((0, 0), (2, 0)).unwrap();
    let unused = Weights::new().with(2, 2.0).unwrap();
    assert_eq!(search.run(&linked, (0, 0), (2, 0), jumps.with_weights(&unused)), Ok(Status::Found));
}

#[test]
fn a_cost_too_great_to_count_is_not_unreachable() {
    let (grid, mud) =
        (SquareGrid::new(3000, 1, Rules::FOUR_WAY).unwrap(), Weights::uniform(1000.0).unwrap());
    let options = Options::default().with_weights(&mud);
    assert_eq!(cost(&grid, (0, 0), (2000, 0), options), Some(2e6));
    assert_eq!(
        crate::searched(&grid, (0, 0), (2999, 0), options).status(),
        Some(Status::CostOverflow)
    );
    let mut field = FlowField::new(&grid).unwrap();
    assert_eq!(field.run(&grid, [(0, 0)], options), Ok(Status::CostOverflow));
    assert_eq!(
        [1, 2999].map(|x| field.cost(&grid, (x, 0))),
        [Ok(Some(1000.0)), Err(GridError::CostOverflow)]
    );
}

#[test]
fn bad_values_are_errors() {
    let (mut grid, auto) = (grid(Rules::EIGHT_WAY, ".../..."), Options::default());
    let mut search = GridSearch::new(&grid).unwrap();
    for bad in [f32::NAN, -1.0, f32::NEG_INFINITY] {
        let dearer = [(Cell::new(1, 0), Override::Dearer(bad))];
        let options = [
            auto.with_overrides(&dearer),
            auto.with_cost_limit(bad),
            auto.with_snap(bad),
            auto.with_band(bad, 1.0),
            auto.with_band(1.0, bad),
            auto.with_size(0),
            auto.with_size(257),
        ];
        let mut results =
            options.map(|options| search.start(&grid, (0, 0), (2, 0), options)).to_vec();
        results.extend([
            Weights::new().set(1, bad).map_err(GridError::from),
            Weights::new().set(1, 0.0).map_err(GridError::from),
            grid.set_link((0, 0), (2, 0), bad),
            grid.set_link((0, 0), (0, 0), 1.0),
            grid.set_passage((0, 0), (1, 1), Passage::Wall),
            grid.set_climb(Climb::default().with_max_step(bad)),
            grid.set_climb(Climb::default().with_max_slope(bad)),
            grid.set_ground_height((0, 0), f32::NAN),
            grid.scan(grid.area(), bad, |_, _| true),
            search.start_any(&grid, (0, 0), [(0, 0); 0], auto),
        ]);
        assert!(
            results.iter().all(|result| matches!(result, Err(GridError::BadValue(_)))),
            "{results:?}"
        );
    }
    let off_grid = [(Cell::new(3, 0), Override::Blocked)];
    assert!(matches!(
        search.start(&grid, (0, 0), (2, 0), auto.with_overrides(&off_grid)),
        Err(GridError::OffGrid { .. })
    ));
    assert_eq!(search.step(&grid, 1), Err(SearchError::NotStarted.into()));
}
