//! Updates keep to their budget, and searches still end, whatever the game does meanwhile.

use wendway::*;

use crate::common::*;

/// Runs a frame, and returns its work.
fn work(navigator: &mut Navigator) -> u64 {
    navigator.update(FRAME).unwrap();
    let work = navigator.workload().work;
    assert!(work <= navigator.settings().budget.into());
    work
}

fn limit(navigator: &mut Navigator, budget: u32) {
    navigator.set_settings(Settings::default().with_budget(budget)).unwrap();
}

fn a_star() -> PathOptions {
    PathOptions::default().with_algorithm(Algorithm::AStar)
}

#[test]
fn a_wide_agent_is_refused_a_narrow_gate_in_slices_while_a_far_cell_is_toggled() {
    let (mut navigator, map, _) = gated(256);
    limit(&mut navigator, 2000);
    // With a link, a wide agent has no regions of its own to tell it at once.
    navigator.set_link(map, [0.5, 0.5], [2.5, 0.5], 9.0).unwrap();
    let wide = AgentOptions::default().with_radius(1.4);
    let agent = send(&mut navigator, map, [9.5, 9.5], [240.5, 240.5], &wide);
    let mut frames = 0;
    while navigator.agent(agent).unwrap().status == AgentStatus::Moving {
        navigator.set_open(map, (255, 0), frames / 3 % 2 == 0).unwrap();
        work(&mut navigator);
        frames += 1;
        assert!(frames < 300);
    }
    // Half the grid has 32,000 cells, which no single update may get through.
    assert!(frames > 16, "{frames}");
    assert_eq!(tick(&mut navigator, FRAME), [EventKind::NoPath]);
}

#[test]
fn an_agent_sets_off_through_a_maze_although_its_destination_moves_each_frame() {
    let (mut navigator, map) = serpentine(201);
    limit(&mut navigator, 500);
    let agent = navigator.add_agent(map, [0.5, 0.5], &AgentOptions::default().with_path(a_star()));
    let agent = agent.unwrap();
    let sets_off = (0..200).position(|frame| {
        navigator.set_destination(agent, [frame as f32 + 0.5, 200.5]).unwrap();
        work(&mut navigator);
        navigator.agent(agent).unwrap().position.x > 0.5
    });
    assert!(sets_off.is_some_and(|frame| frame > 10), "{sets_off:?}");
}

#[test]
fn an_agent_sets_off_although_its_destination_jumps_each_frame() {
    let (mut navigator, map) = serpentine(201);
    limit(&mut navigator, 500);
    let agent =
        navigator.add_agent(map, [0.5, 100.5], &AgentOptions::default().with_path(a_star()));
    let agent = agent.unwrap();
    assert!((0..200).any(|frame| {
        navigator.set_destination(agent, [100.5, (frame % 2) as f32 * 200.0 + 0.5]).unwrap();
        work(&mut navigator);
        navigator.agent(agent).unwrap().position.x > 0.5
    }));
}

#[test]
fn edits_elsewhere_do_not_delay_a_search() {
    let frames = [false, true].map(|edits| {
        let (mut navigator, map) = serpentine(201);
        limit(&mut navigator, 500);
        let request = navigator.request_node_path(map, (0, 0), (0, 190), &a_star()).unwrap();
        (0..999).position(|frame| {
            navigator.set_open(map, (100, 200), !edits || frame % 2 == 0).unwrap();
            work(&mut navigator);
            navigator.poll(request).unwrap().is_some()
        })
    });
    assert!(frames[0] > Some(10) && frames[0] == frames[1], "{frames:?}");
}

#[test]
fn agents_get_through_a_gate_that_is_toggled_each_frame_and_never_stand_in_it_shut() {
    let (mut navigator, map, gate) = gated(64);
    limit(&mut navigator, 300);
    let fast = AgentOptions::default().with_speed(150.0);
    let agents = [5.5, 20.5, 32.5, 44.5, 60.5]
        .map(|y| send(&mut navigator, map, [3.5, y], [60.5, y], &fast));
    let have_arrived = (0..3000).any(|frame| {
        let before = agents.map(|agent| navigator.agent(agent).unwrap().position);
        navigator.set_open(map, gate, frame % 2 == 0).unwrap();
        work(&mut navigator);
        let level = navigator.map(map).unwrap();
        for (agent, before) in navigator.agents().zip(before) {
            let is_in_the_open = level.is_open(level.node_at(agent.position).unwrap()).unwrap();
            assert!(is_in_the_open || agent.position == before, "{agent:?}");
        }
        navigator.agents().all(|agent| agent.status == AgentStatus::Arrived)
    });
    assert!(have_arrived, "{:?}", navigator.agents().collect::<Vec<_>>());
}

#[test]
fn an_agent_whose_path_waits_to_be_checked_stops_at_a_new_wall() {
    let (mut navigator, map) = holding(plain(64));
    let fast = AgentOptions::default().with_speed(90.0);
    for y in 0..64 {
        send(&mut navigator, map, [0.5, y as f32 + 0.5], [63.5, y as f32 + 0.5], &fast);
    }
    work(&mut navigator);
    limit(&mut navigator, 1);
    navigator.fill_open(map, (9, 0), (9, 63), false).unwrap();
    for _ in 0..30 {
        work(&mut navigator);
        assert!(navigator.agents().all(|agent| agent.position.x < 9.0));
    }
}

#[test]
fn an_edit_costs_only_the_paths_that_pass_near_it() {
    let (mut navigator, map) = holding(plain(1024));
    for y in 0..1000 {
        let y = y as f32 + 0.5;
        send(&mut navigator, map, [0.5, y], [1000.5, y], &AgentOptions::default());
    }
    while work(&mut navigator) > 0 {}
    navigator.set_open(map, (500, 1020), false).unwrap();
    assert!(work(&mut navigator) < 200);
    navigator.set_open(map, (500, 500), false).unwrap();
    let cost = work(&mut navigator);
    assert!((300..8000).contains(&cost), "{cost}");
}

#[test]
fn an_urgent_request_overtakes_those_that_are_waiting_or_under_way() {
    let (mut navigator, map) = serpentine(101);
    limit(&mut navigator, 500);
    let ask = |navigator: &mut Navigator, priority| {
        navigator
            .request_node_path(map, (0, 0), (0, 100), &a_star().with_priority(priority))
            .unwrap()
    };
    let others = [(); 6].map(|()| ask(&mut navigator, 0));
    (0..5).for_each(|_| _ = work(&mut navigator));
    let urgent = ask(&mut navigator, 1);
    while navigator.poll(urgent).unwrap().is_none() {
        work(&mut navigator);
    }
    assert!(others.iter().all(|&request| navigator.poll(request).unwrap().is_none()));
    while work(&mut navigator) > 0 {}
    assert!(others.iter().all(|&request| navigator.poll(request).unwrap().is_some()));
}

#[test]
fn waiting_searches_can_be_withdrawn_in_any_order() {
    let (mut navigator, map) = holding(plain(16));
    let agents: Vec<_> = (0..20_000)
        .map(|_| send(&mut navigator, map, [0.5, 0.5], [15.5, 9.5], &AgentOptions::default()))
        .collect();
    limit(&mut navigator, 1);
    work(&mut navigator);
    for (count, &agent) in agents.iter().rev().enumerate() {
        assert_eq!(navigator.workload().pending, 20_000 - count);
        navigator.remove_agent(agent).unwrap();
    }
    assert_eq!(navigator.workload().pending, 0);
}

#[test]
fn a_long_path_is_handed_over_in_slices_and_is_the_same() {
    // A staircase corridor has a bend at every cell.
    let (mut navigator, map) = holding(plain(1500));
    navigator.fill_open(map, (0, 0), (1499, 1499), false).unwrap();
    (0..1499).for_each(|at| navigator.fill_open(map, (at, at), (at + 1, at), true).unwrap());
    limit(&mut navigator, 300);
    let (from, to, options) = ([0.5, 0.5], [1499.7, 1498.2], PathOptions::default());
    let expected = navigator.find_path(map, from, to, &options).unwrap();
    let cells = navigator.find_node_path(map, (0, 0), (1499, 1498), &options).unwrap();
    let requests = [
        navigator.request_path(map, from, to, &options).unwrap(),
        navigator.request_node_path(map, (0, 0), (1499, 1498), &options).unwrap(),
    ];
    let agent = send(&mut navigator, map, from, to, &AgentOptions::default().with_speed(0.0));
    for frame in 0.. {
        let (snapshot, spent) = (navigator.clone(), work(&mut navigator));
        let hash = navigator.state_hash();
        (0..frame % 3).for_each(|_| _ = work(&mut navigator));
        navigator.clone_from(&snapshot);
        if frame % 40 == 0 {
            navigator.restore(&navigator.save(SavedMaps::All).unwrap()).unwrap();
        }
        assert_eq!((work(&mut navigator), navigator.state_hash()), (spent, hash));
        if spent == 0 {
            break;
        }
    }
    let route: Vec<_> = navigator.remaining_path(agent).unwrap().collect();
    let inner = &expected.points[1..expected.points.len() - 1];
    assert!(inner.len() > 2900 && route.windows(inner.len()).any(|part| part == inner));
    assert!(route.len() < inner.len() + 4 && route.last() == Some(&to.into()));
    assert!(requests.map(|it| navigator.poll(it).unwrap().unwrap()) == [expected, cells]);

    navigator.set_open(map, (1200, 1200), false).unwrap();
    while work(&mut navigator) > 0 {}
    assert_eq!(navigator.agent(agent).unwrap().status, AgentStatus::NoPath);
}

#[test]
fn a_path_that_is_traced_in_slices_keeps_only_its_bends() {
    let (mut navigator, map) = serpentine(61);
    for (budget, options) in [(1, a_star()), (7, a_star()), (1, a_star().with_cost_limit(1e5))] {
        limit(&mut navigator, budget);
        let (from, to) = ([0.5, 0.5], [30.5, 60.5]);
        let request = navigator.request_path(map, from, to, &options).unwrap();
        while work(&mut navigator) > 0 {}
        let expected = navigator.find_path(map, from, to, &options).unwrap();
        assert_eq!(navigator.poll(request), Ok(Some(expected)));
    }
}

#[test]
fn a_covered_agent_is_moved_out_at_once_although_checks_are_behind() {
    let (mut navigator, map) = holding(plain(256));
    let slow = AgentOptions::default().with_speed(0.1);
    for x in 0..200 {
        send(&mut navigator, map, [x as f32 + 0.5, 0.5], [x as f32 + 0.5, 255.5], &slow);
    }
    let covered = navigator.add_agent(map, [230.5, 9.5], &slow).unwrap();
    while work(&mut navigator) > 0 {}
    limit(&mut navigator, 100);
    navigator.fill_open(map, (0, 200), (199, 200), false).unwrap();
    work(&mut navigator);
    navigator.set_open(map, (230, 9), false).unwrap();
    let moves_out = (0..3).position(|_| {
        work(&mut navigator);
        navigator.agent(covered).unwrap().position != [230.5, 9.5].into()
    });
    assert_eq!(moves_out, Some(0));
}

#[test]
fn long_paths_of_every_kind_are_traced_in_slices_and_are_the_same() {
    let (mut stairs, grid) = holding(plain(700));
    stairs.fill_open(grid, (0, 0), (699, 699), false).unwrap();
    (0..699).for_each(|at| stairs.fill_open(grid, (at, at), (at + 1, at), true).unwrap());
    let (mut winding, maze) = serpentine(601);
    winding.build_index(maze, &IndexOptions::default()).unwrap();
    let (mut chain, graph) = holding(Map::waypoints());
    let nodes: Vec<_> =
        (0..900).map(|x| chain.add_waypoint(graph, [x as f32, 0.0]).unwrap()).collect();
    nodes.windows(2).for_each(|pair| chain.connect(graph, pair[0], pair[1]).unwrap());
    let mut indexed = chain.clone();
    indexed.build_index(graph, &IndexOptions::default()).unwrap();
    let steps = (0..1400).map(|at| [(at + 1) / 2, at / 2].map(|it| it as f32));
    let (tiles, mesh) =
        holding(rectangles(&steps.map(|[x, y]| [x, y, x + 1.0, y + 1.0]).collect::<Vec<_>>()));

    let (usual, smooth) = (PathOptions::default(), PathOptions::default().with_smooth(true));
    let corridor = usual.clone().with_algorithm(Algorithm::Corridor).with_partial(true);
    let cases = [
        (stairs, grid, [699.5, 698.5], &smooth),
        (winding.clone(), maze, [0.5, 600.5], &usual),
        (winding, maze, [0.5, 600.5], &smooth),
        (chain, graph, [899.0, 0.0], &usual),
        (indexed, graph, [899.0, 0.0], &usual),
        (tiles.clone(), mesh, [700.5, 699.5], &usual),
        (tiles, mesh, [700.5, 699.5], &corridor),
    ];
    for (mut navigator, map, to, options) in cases {
        let expected = navigator.find_path(map, [0.4, 0.4], to, options).unwrap();
        limit(&mut navigator, 40);
        let request = navigator.request_path(map, [0.4, 0.4], to, options).unwrap();
        while work(&mut navigator) > 0 {}
        assert!(expected.is_found() && navigator.poll(request) == Ok(Some(expected)));
    }
}

#[test]
fn long_searches_end_although_their_map_is_replaced_each_frame() {
    let (winding, maze) = serpentine(101);
    let winding = |flip: bool| {
        let (mut copy, map) = holding(winding.map(maze).unwrap().clone());
        copy.set_open(map, (50, 100), flip).unwrap();
        copy.remove_map(map).unwrap()
    };
    // The second mesh has other bounds, and other numbers for its polygons.
    let stairs = |flip: bool| {
        let flight = |at| [[at, at], [at + 1, at], [at + 2, at], [at + 2, at + 1]];
        let steps = (0..1200).step_by(2).flat_map(flight);
        let steps = steps.map(|[x, y]| [x as f32, y as f32]).map(|[x, y]| [x, y, x + 1.0, y + 1.0]);
        let island = flip.then_some([-77.7, -9.3, -70.0, -5.0]);
        rectangles(&island.into_iter().chain(steps).collect::<Vec<_>>())
    };
    let cases = [
        ([winding(false), winding(true)], [0.5, 90.5]),
        ([stairs(false), stairs(true)], [1198.5, 1198.5]),
    ];
    for ((maps, to), polls_first) in cases.iter().flat_map(|case| [(case, false), (case, true)]) {
        let (mut navigator, map) = holding(maps[0].clone());
        limit(&mut navigator, 1500);
        let options = if navigator.map(map).unwrap().dimensions().is_some() {
            a_star()
        } else {
            PathOptions::default()
        };
        let expected = navigator.find_path(map, [0.5, 0.5], *to, &options).unwrap();
        let request = navigator.request_path(map, [0.5, 0.5], *to, &options).unwrap();
        let fast = AgentOptions::default().with_speed(3000.0).with_path(options);
        let (agent, mut path) = (send(&mut navigator, map, [0.5, 0.5], *to, &fast), None);
        let frames = (0..1000).position(|frame| {
            let mut poll = |navigator: &mut Navigator| {
                path = path.take().or_else(|| navigator.poll(request).unwrap());
            };
            navigator.replace_map(map, maps[frame % 2].clone()).unwrap();
            if polls_first {
                poll(&mut navigator);
            }
            if frame % 16 == 7 {
                navigator.restore(&navigator.save(SavedMaps::All).unwrap()).unwrap();
            }
            work(&mut navigator);
            if !polls_first {
                poll(&mut navigator);
            }
            path.is_some() && navigator.agent(agent).unwrap().status == AgentStatus::Arrived
        });
        assert!(frames > Some(4), "{frames:?} {:?} {:?}", path.is_some(), navigator.agent(agent));
        assert!(expected.is_found() && (path.unwrap().length - expected.length).abs() < 0.01);
    }
}

#[test]
fn updates_mend_an_index_within_the_budget_and_alike_in_a_saved_game() {
    let (mut navigator, map) =
        holding(plain(64).with_weights(Weights::uniform(2.0).unwrap()).unwrap());
    assert!(navigator.build_index(map, &IndexOptions::default()).unwrap().has_hierarchy);
    limit(&mut navigator, 2000);
    send(&mut navigator, map, [0.5, 0.5], [60.5, 3.5], &AgentOptions::default());
    navigator.fill_open(map, (30, 0), (30, 50), false).unwrap();
    let ask = |navigator: &mut Navigator| {
        let path =
            navigator.find_node_path(map, (29, 0), (31, 0), &PathOptions::default()).unwrap();
        assert!((path.cost - 208.0).abs() < 1e-6, "{path:?}");
        path.algorithm
    };
    let (mut restored, mut frames) = (Navigator::new(), 0);
    while ask(&mut navigator) != Algorithm::Indexed {
        if frames % 7 == 0 {
            restored.restore(&navigator.save(SavedMaps::All).unwrap()).unwrap();
        }
        assert_eq!(work(&mut navigator), work(&mut restored));
        assert_eq!(navigator.state_hash(), restored.state_hash());
        frames += 1;
    }
    assert!((8..200).contains(&frames) && ask(&mut restored) == Algorithm::Indexed, "{frames}");
}
