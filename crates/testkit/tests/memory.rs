//! What grids and searches allocate, as the allocator sees it.

use allocation_counter::measure;
use fastrand::Rng;
use wendway::{AgentOptions, Map, MapId, Navigator, PathOptions, Settings};
use wendway_core::*;
use wendway_grid::{
    Algorithm, FlowField, GridSearch, IndexOptions, MovementRange, Options, Override, SquareGrid,
    Weights,
};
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
                found += usize::from(search.write_bends(&grid, &mut buffer).is_ok());
                general.run(&grid, from, To(to)).unwrap();
                general.write_partial_path(&grid, &mut buffer).unwrap();
            }
        });
        assert_eq!(allocated.count_total, 0);
        assert!(found > 10);
    }
}

#[test]
fn a_growing_search_takes_memory_for_what_it_reaches_and_reuses_it_anywhere() {
    let grid = SquareGrid::new(1024, 1024, Rules::EIGHT_WAY).unwrap();
    let (mut kept, options) = (None, Options::default().with_algorithm(Algorithm::AStar));
    let overrides = [(Cell::new(0, 1000), Override::Blocked)];
    let query = |search: &mut GridSearch, at: i32| {
        let status =
            search.run(&grid, (at, at), (at + 20, at + 9), options.with_overrides(&overrides));
        assert_eq!(status, Ok(Status::Found));
    };
    let first = measure(|| query(kept.insert(GridSearch::growing(&grid, 0).unwrap()), 80));
    assert!(first.bytes_max < 400_000, "{} bytes", first.bytes_max);
    let later = measure(|| (0..15).for_each(|at| query(kept.as_mut().unwrap(), 16 + 64 * at)));
    assert_eq!(later.count_total, 0);
}

#[test]
fn a_growing_search_holds_any_number_of_open_cells() {
    // Only links join the cells, as a tree. Its branches are cheap, so all its leaves are open at once.
    let is_open = |cell: Cell| cell.x % 2 + cell.y % 2 == 0;
    let mut grid = SquareGrid::from_fn(800, 800, Rules::FOUR_WAY, is_open).unwrap();
    let cell = |index: i32| (index % 400 * 2, index / 400 * 2);
    for index in 1..160_000 {
        let cost = if index < 20_000 { 1.0 } else { 9000.0 };
        grid.set_link(cell((index - 1) / 8), cell(index), cost).unwrap();
    }
    let [whole, grown] = [GridSearch::new(&grid), GridSearch::growing(&grid, 0)].map(|search| {
        let mut search = search.unwrap();
        search.run(&grid, (0, 0), (798, 798), Options::default()).unwrap();
        (search.path(&grid).unwrap(), search.counters())
    });
    assert!(whole == grown && whole.1.peak_open > 1 << 16, "{:?}", whole.1);
}

#[test]
fn options_allocate_only_when_first_used() {
    let mut grid = maps::landscape(60, 60, &mut Rng::with_seed(2)).to_grid(Rules::EIGHT_WAY);
    grid.set_link((1, 1), (50, 50), 1.0).unwrap();
    let (weights, overrides) =
        (Weights::uniform(2.0).unwrap(), [(Cell::new(9, 9), Override::Blocked)]);
    let options = Options::default()
        .with_weights(&weights)
        .with_overrides(&overrides)
        .with_size(2)
        .with_snap(9.0);
    let (mut search, mut buffer) = (GridSearch::new(&grid).unwrap(), [Point::default(); 200]);
    let (mut range, mut field) =
        (MovementRange::new(&grid).unwrap(), FlowField::new(&grid).unwrap());
    let [first, again] = [(); 2].map(|()| {
        measure(|| {
            search
                .start_any(
                    &grid,
                    (5, 5),
                    [(55, 30), (30, 55)],
                    options.with_smooth(true).with_partial(true),
                )
                .unwrap();
            search.finish(&grid).unwrap();
            search.write_points(&grid, &mut buffer).unwrap();
            range.run(&grid, (5, 5), options).unwrap();
            field.run(&grid, [(55, 30), (30, 55)], options).unwrap();
            assert!(range.cells(&grid).unwrap().count() > 0);
        })
    });
    assert!(first.count_total > 0 && again.count_total == 0);
}

#[test]
fn a_waypoint_search_allocates_nothing() {
    let mut graph = wendway_graph::WaypointGraph::new();
    let mut nodes = [0.0, 1.0, 2.0].map(|x| graph.add_waypoint([x, 0.0]).unwrap());
    nodes.array_windows().for_each(|&[a, b]| graph.connect(a, b).unwrap());
    let mut search = wendway_graph::WaypointSearch::new(&graph).unwrap();
    let allocated = measure(|| {
        search.start_world(&graph, [0.1, 0.0], [1.9, 0.0], 1.0).unwrap();
        search.finish(&graph).unwrap();
        search.write_path(&graph, &mut nodes).unwrap();
    });
    assert_eq!(allocated.count_total, 0);
}

#[test]
fn a_reader_refuses_a_map_too_tall_before_it_allocates() {
    let text = ".\n".repeat(2_000_000);
    let allocated =
        measure(|| assert!(wendway::Map::read(text.as_bytes(), &Default::default()).is_err()));
    assert!(allocated.bytes_max < 4096);
}

#[test]
fn reading_takes_the_same_few_bytes_for_each_cell_at_any_size() {
    for (name, write) in wendway_testkit::files::FORMS {
        let [small, large] = [256, 1024].map(|side| {
            let file = write(side);
            let peak = measure(|| _ = wendway::Map::read(&file, &Default::default()).unwrap());
            peak.bytes_max as f64 / f64::from(side * side)
        });
        assert!(large <= 1.1 * small && large < 16.0, "{name}: {small} and {large}");
    }
}

#[test]
fn a_grid_and_its_search_take_at_most_32_bytes_per_cell() {
    for (width, height) in [(64, 64), (182, 50), (513, 511)] {
        // A chequerboard has the most regions that a map can.
        for is_open in [|_| true, |cell: Cell| (cell.x + cell.y) % 2 == 0] {
            let mut kept = None;
            let heap = measure(|| {
                let grid = SquareGrid::from_fn(width, height, Rules::EIGHT_WAY, is_open).unwrap();
                kept = Some((GridSearch::new(&grid).unwrap(), grid));
            });
            let (_, grid) = kept.unwrap();
            let bytes = heap.bytes_max as usize + size_of::<SquareGrid>() + size_of::<GridSearch>();
            assert!(bytes <= 32 * width * height, "{bytes} bytes for {width} by {height}");
            assert_eq!(bytes, grid.memory_bytes() + GridSearch::memory_bytes_for(&grid));
        }
    }
}

#[test]
fn a_mesh_search_allocates_nothing() {
    use wendway_navmesh::{Algorithm, MeshSearch, Options};
    let rng = &mut Rng::with_seed(3);
    let mut mesh = maps::noise(40, 40, 30, rng).to_mesh();
    let [from, to] = [5.0, 30.0].map(|at| mesh.nearest([at, 0.0, at], 9.0).unwrap());
    mesh.add_link(from, to, 1.0, true).unwrap();
    let (mut search, mut buffer) = (MeshSearch::new(&mesh).unwrap(), [Point::default(); 400]);
    let allocated = measure(|| {
        for algorithm in [Algorithm::Shortest, Algorithm::Corridor].into_iter().cycle().take(100) {
            let [from, to] = [(); 2].map(|()| [rng.f32() * 40.0, 0.0, rng.f32() * 40.0]);
            let options = Options::default()
                .with_algorithm(algorithm)
                .with_snap(9.0)
                .with_partial(true)
                .with_follow_ground(true);
            search.start(&mesh, from, to, options).unwrap();
            search.finish(&mesh).unwrap();
            search.write_points(&mesh, &mut buffer).unwrap();
        }
    });
    assert_eq!(allocated.count_total, 0);
}

/// What a build may hold beyond its limit.
const INDEX_OVERHEAD: u64 = 4096;

#[test]
fn a_grids_index_keeps_to_any_limit_and_its_queries_allocate_once() {
    let rng = &mut Rng::with_seed(7);
    let mut outcomes = std::collections::BTreeSet::new();
    for (walls, weights) in
        [(maps::noise(64, 48, 12, rng), None), (maps::rooms(70, 70, 9, rng), Some(Weights::new()))]
    {
        let mut grid = walls.to_grid(Rules::EIGHT_WAY);
        for limit in (0..45).map(|step| 2_000 * step * step) {
            let mut options = IndexOptions::default().with_memory_limit(limit);
            options.weights = weights.clone().map(Box::new);
            grid.remove_index();
            let allocated = measure(|| _ = grid.build_index(&options).unwrap());
            let info = grid.index_info().unwrap();
            assert!(allocated.bytes_max <= limit + INDEX_OVERHEAD, "{allocated:?} within {limit}");
            assert!(
                allocated.bytes_current.abs_diff(info.memory_bytes as i64) < 256,
                "{allocated:?}, {info:?}"
            );
            outcomes.insert((info.has_labels, info.has_hierarchy));

            let (mut search, mut buffer) =
                (GridSearch::new(&grid).unwrap(), [Cell::default(); 300]);
            search.fit(&grid).unwrap();
            let mut query = || {
                search
                    .run(
                        &grid,
                        walls.random_open_cell(rng),
                        walls.random_open_cell(rng),
                        Options::default(),
                    )
                    .unwrap();
                _ = search.write_path(&grid, &mut buffer);
            };
            query();
            assert_eq!(measure(|| (0..20).for_each(|_| query())).count_total, 0);
        }
    }
    assert_eq!(outcomes.len(), 4, "each choice of methods should come up");
}

#[test]
fn a_meshs_index_keeps_to_any_limit_and_its_queries_allocate_nothing() {
    use wendway_navmesh::{MeshSearch, Options};
    let rng = &mut Rng::with_seed(8);
    let (mut mesh, mut outcomes) = (maps::noise(30, 30, 20, rng).to_mesh(), Vec::new());
    for limit in (0..25).map(|step| 4_000 * step * step) {
        mesh.remove_index();
        let options = IndexOptions::default().with_memory_limit(limit);
        let allocated = measure(|| _ = mesh.build_index(&options).unwrap());
        let info = mesh.index_info().unwrap();
        assert!(allocated.bytes_max <= limit + INDEX_OVERHEAD, "{allocated:?} within {limit}");
        assert!(allocated.bytes_current as u64 <= info.memory_bytes as u64 + INDEX_OVERHEAD);
        outcomes.push(info.has_labels);

        let mut search = MeshSearch::new(&mesh).unwrap();
        let query = |_| {
            let [from, to] = [(); 2].map(|()| [rng.f32() * 30.0, 0.0, rng.f32() * 30.0]);
            search.run(&mesh, from, to, Options::default().with_snap(9.0)).unwrap();
        };
        assert_eq!(measure(|| (0..20).for_each(query)).count_total, 0);
    }
    outcomes.dedup();
    assert_eq!(outcomes, [false, true]);
}

#[test]
fn a_waypoint_graphs_index_keeps_to_any_limit() {
    let mut graph = wendway_graph::WaypointGraph::new();
    for number in 0..400_u32 {
        let node = graph.add_waypoint([(number % 20) as f32, (number / 20) as f32]).unwrap();
        for earlier in [1, 20].into_iter().filter_map(|back| number.checked_sub(back)) {
            graph.connect(node, wendway_graph::Waypoint(earlier)).unwrap();
        }
    }
    graph.set_edge(wendway_graph::Waypoint(3), wendway_graph::Waypoint(333), 2.0).unwrap();
    let mut outcomes = std::collections::BTreeSet::new();
    for limit in (0..40).map(|step| 2_000 * step * step) {
        graph.remove_index();
        let allocated = measure(|| {
            _ = graph.build_index(&IndexOptions::default().with_memory_limit(limit)).unwrap()
        });
        assert!(allocated.bytes_max <= limit + INDEX_OVERHEAD, "{allocated:?} within {limit}");
        outcomes.extend(graph.index_info().map(|info| (info.has_labels, info.has_landmarks)));
    }
    assert_eq!(Vec::from_iter(outcomes), [(false, false), (false, true), (true, true)]);
}

/// A navigator with a grid of this side, and agents that cross the grid.
fn crossing(side: usize, agents: u16) -> (Navigator, MapId) {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(Map::square(side, side, Rules::EIGHT_WAY).unwrap()).unwrap();
    let middle = side as i32 / 2;
    navigator.fill_open(map, (middle, 9), (middle, side as i32 - 1), false).unwrap();
    for z in (0..agents).map(|number| 0.5 + 3.0 * f32::from(number)) {
        let agent = navigator.add_agent(map, [0.5, 0.0, z], &AgentOptions::default()).unwrap();
        navigator.set_destination(agent, [side as f32 - 0.5, 0.0, z]).unwrap();
    }
    (navigator, map)
}

#[test]
fn a_navigator_holds_little_for_each_cell_and_its_clone_shares_the_maps_and_fields() {
    let mut kept = None;
    let held = measure(|| {
        let (navigator, _) = kept.insert(crossing(2048, 100));
        (0..5).for_each(|_| navigator.update(0.02).unwrap());
    });
    assert!(held.bytes_current <= 36 * 2048 * 2048, "{held:?}");
    let (mut navigator, map) = kept.unwrap();
    let near = PathOptions::default().with_cost_limit(50.0);
    let field = navigator.add_flow_field(map, &[(0, 0).into()], &near).unwrap();
    let cloned = measure(|| _ = navigator.clone().flow_next(field, (9, 9)).unwrap());
    assert!(cloned.bytes_max < 400_000, "{cloned:?}");
}

#[test]
fn an_update_sets_up_no_memory_for_more_lanes_or_a_larger_map() {
    let (mut navigator, map) = crossing(32, 9);
    navigator.update(0.02).unwrap();
    navigator.set_settings(Settings::default().with_searches(8)).unwrap();
    navigator.replace_map(map, Map::square(2048, 2048, Rules::EIGHT_WAY).unwrap()).unwrap();
    let allocated = measure(|| navigator.update(0.02).unwrap());
    assert!(navigator.workload().work > 0 && allocated.bytes_total < 50_000, "{allocated:?}");
}

#[test]
fn a_warm_update_of_a_crowd_with_avoidance_allocates_nothing() {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(Map::square(31, 20, Rules::EIGHT_WAY).unwrap()).unwrap();
    navigator.fill_open(map, (14, 0), (16, 19), false).unwrap();
    for (low, high) in [(3, 3), (12, 15)] {
        navigator.fill_open(map, (14, low), (16, high), true).unwrap();
    }
    let (options, ends) =
        (AgentOptions::default().with_radius(0.4).with_avoidance(true), [3.5, 27.5]);
    let armies = ends.map(|x| {
        let soldier = |row| navigator.add_agent(map, [x, 0.0, 0.5 + row as f32], &options).unwrap();
        Vec::from_iter((0..20).map(soldier))
    });
    let (mut allocations, mut arrivals) = (0, 0);
    // The armies change ends again and again. Lists grow in the first rounds.
    for round in 0..12 {
        for (side, army) in armies.iter().enumerate() {
            let end = [ends[(side + round + 1) % 2], 0.0, 6.5];
            navigator.move_group(army, end, &Default::default()).unwrap();
        }
        for _ in 0..600 {
            let allocated = measure(|| navigator.update(0.1).unwrap()).count_total;
            allocations += if round < 8 { 0 } else { allocated };
            arrivals += std::iter::from_fn(|| navigator.next_event()).count();
        }
    }
    assert!(allocations == 0 && arrivals >= 400, "{allocations} in {arrivals} arrivals");
}
