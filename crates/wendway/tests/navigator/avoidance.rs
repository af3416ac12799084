//! What games need along with avoidance, one feature at a time.

use wendway::*;

use crate::common::*;

/// Runs frames until no agent is moving, for at most `seconds`. Returns the least distance between two agents.
#[track_caller]
fn least_distance(
    navigator: &mut Navigator,
    seconds: f32,
    mut frame: impl FnMut(&mut Navigator),
) -> f64 {
    let mut least = f64::INFINITY;
    for _ in 0..(seconds / FRAME) as u32 {
        navigator.update(FRAME).unwrap();
        frame(navigator);
        least = least.min(closest_pair(navigator));
        if navigator
            .agents()
            .all(|agent| !matches!(agent.status, AgentStatus::Moving | AgentStatus::AtLink))
        {
            return least;
        }
    }
    panic!(
        "{:#?}",
        navigator
            .agents()
            .filter(|it| it.status != AgentStatus::Arrived)
            .take(3)
            .collect::<Vec<_>>()
    );
}

/// How far each of two agents that swap places strays from the straight line.
fn swerves(options: [AgentOptions; 2]) -> [f32; 2] {
    let (mut navigator, map) = holding(plain(20));
    send(&mut navigator, map, [2.5, 10.5], [17.5, 10.5], &options[0]);
    send(&mut navigator, map, [17.5, 10.5], [2.5, 10.5], &options[1]);
    let mut widest = [0.0_f32; 2];
    least_distance(&mut navigator, 8.0, |navigator| {
        navigator
            .agents()
            .zip(&mut widest)
            .for_each(|(agent, it)| *it = it.max((agent.position.y - 10.5).abs()));
    });
    widest
}

#[test]
fn avoidance_is_off_unless_asked_for_and_needs_a_radius() {
    assert_eq!(swerves([body().with_avoidance(false), body()]), [0.0; 2]);
    let (mut navigator, map) = holding(plain(4));
    for options in
        [body().with_radius(0.0), body().with_avoidance_priority(256), body().with_height(-1.0)]
    {
        assert_refused(navigator.add_agent(map, [0.5, 0.5], &options), ErrorKind::BadValue);
    }
    let agent = navigator.add_agent(map, [0.5, 0.5], &body().with_stopping_radius(1.0)).unwrap();
    assert_eq!(navigator.agent_options(agent), Ok(body().with_stopping_radius(1.0)));
}

#[test]
fn priorities_and_masks_decide_who_gives_way() {
    let [low, high] = swerves([body(), body().with_avoidance_priority(1)]);
    assert!(low > high && low + high > 0.78, "{low}, {high}");
    let [blind, other] = swerves([body().with_avoidance_mask(2), body()]);
    assert!(blind < 1e-3 && other > 0.78, "{blind}, {other}");
    let apart =
        swerves([1, 2].map(|layer| body().with_avoidance_layers(layer).with_avoidance_mask(layer)));
    assert!(apart[0] + apart[1] < 1e-3);
}

#[test]
fn an_idle_agent_steps_aside_unless_it_holds_its_ground() {
    for holds_ground in [false, true] {
        let (mut navigator, map) = holding(plain(20));
        let idler = navigator
            .add_agent(map, [10.5, 10.5], &body().with_holds_ground(holds_ground))
            .unwrap();
        send(&mut navigator, map, [2.5, 10.5], [17.5, 10.5], &body());
        assert!(least_distance(&mut navigator, 6.0, |_| {}) > 0.78);
        assert_eq!(navigator.agent(idler).unwrap().position == [10.5, 10.5].into(), holds_ground);
    }
}

#[test]
fn an_agent_that_cannot_get_by_says_so_once_and_goes_on_when_it_can() {
    let (mut navigator, map) = grid("...######.../............/...######...");
    let guard = navigator.add_agent(map, [6.5, 1.5], &body().with_holds_ground(true)).unwrap();
    let agent = send(&mut navigator, map, [0.5, 1.5], [11.5, 1.5], &body());
    let events: Vec<_> = (0..1200).flat_map(|_| tick(&mut navigator, FRAME)).collect();
    assert!(events == [EventKind::Stuck] && navigator.agent(agent).unwrap().is_stuck, "{events:?}");
    navigator.remove_agent(guard).unwrap();
    let (trail, events) = walk(&mut navigator, agent);
    assert!(events == [EventKind::Arrived] && !trail[60].is_stuck, "{events:?}");
}

#[test]
fn agents_that_are_added_in_one_place_come_apart() {
    let (mut navigator, map) = holding(plain(30));
    (0..80).for_each(|_| _ = navigator.add_agent(map, [15.5, 15.5], &body()).unwrap());
    (0..240).for_each(|_| navigator.update(FRAME).unwrap());
    assert!(
        closest_pair(&navigator) > 0.78
            && navigator.agents().all(|agent| size(agent.velocity) == 0.0)
    );
}

#[test]
fn manual_agents_get_safe_velocities_and_are_avoided() {
    let (mut navigator, map) = holding(plain(20));
    let manual = body().with_manual(true).with_stopping_distance(0.05);
    let guided = [[2.5, 17.5], [17.5, 2.5]]
        .map(|[from, to]| send(&mut navigator, map, [from, 10.5], [to, 10.5], &manual));
    send(&mut navigator, map, [10.0, 3.0], [10.0, 18.0], &body());
    // The game walks this one across the others' way, and heeds nothing.
    let player = navigator.add_agent(map, [4.0, 16.5], &manual).unwrap();
    let least = least_distance(&mut navigator, 12.0, |navigator| {
        for id in guided {
            let Agent { position, desired_velocity: wish, .. } = navigator.agent(id).unwrap();
            navigator
                .set_position(id, [position.x + wish.x * FRAME, position.y + wish.y * FRAME])
                .unwrap();
        }
        navigator.push(player, [1.3 * FRAME, 0.0]).unwrap();
    });
    assert!(least > 0.76, "{least}");
}

#[test]
fn agents_get_out_of_the_way_of_a_moving_disc() {
    let (mut navigator, map) = holding(plain(30));
    for at in 0..15 {
        navigator
            .add_agent(map, [12.5 + (at / 3) as f32, 14.2 + (at % 3) as f32], &body())
            .unwrap();
    }
    send(&mut navigator, map, [28.5, 15.0], [1.5, 15.0], &body());
    let disc =
        navigator.add_disc(map, [2.0, 15.0], &DiscOptions::default().with_radius(1.2)).unwrap();
    navigator.move_disc(disc, [2.0, 15.0], [3.0, 0.0]).unwrap();
    for frame in 1..600 {
        navigator.update(FRAME).unwrap();
        let centre = Point::from([2.0 + 3.0 * FRAME * frame as f32, 15.0]);
        assert!(
            navigator.agents().all(|agent| agent.position.distance(centre) > 0.94 * 1.6),
            "{frame}"
        );
    }
    assert_refused(navigator.move_disc(disc, [f32::NAN, 0.0], [0.0, 0.0]), ErrorKind::BadValue);
    navigator.remove_map(map).unwrap();
    assert_refused(navigator.remove_disc(disc), ErrorKind::StaleHandle);
}

#[test]
fn a_lane_is_shared_fairly_under_endless_traffic() {
    let (mut navigator, map) = holding(plain(30));
    navigator.fill_open(map, (10, 0), (19, 29), false).unwrap();
    navigator.fill_open(map, (10, 15), (19, 15), true).unwrap();
    let (mut started, mut longest, mut arrivals) = (std::collections::BTreeMap::new(), 0, [0; 2]);
    for frame in 0..3600 {
        // A new agent comes from the left nearly as often as the lane can take it, and one from the right now and then.
        for (side, period) in [(0, 35), (1, 200)].into_iter().filter(|it| frame % it.1 == 0) {
            let y = 9.5 + (frame / period % 12) as f32;
            let agent =
                send(&mut navigator, map, [[0.5, 29.5][side], y], [[27.5, 2.5][side], y], &body());
            started.insert(agent, (frame, side));
        }
        navigator.update(1.0 / 30.0).unwrap();
        while let Some(event) = navigator.next_event() {
            assert_eq!(event.kind, EventKind::Arrived);
            arrivals[started.remove(&event.agent).unwrap().1] += 1;
            navigator.remove_agent(event.agent).unwrap();
        }
        longest = started.values().map(|it| frame - it.0).fold(longest, i32::max);
    }
    assert!(longest < 45 * 30 && arrivals[0] > 80 && arrivals[1] > 12, "{longest}, {arrivals:?}");
}

#[test]
fn a_link_is_taken_in_turns_from_both_ends() {
    for options in [
        body(),
        body().with_link_speed(8.0),
        body().with_wait_at_links(true),
        body().with_acceleration(9.0),
    ] {
        let (mut navigator, map) = holding(plain(20));
        navigator.fill_open(map, (9, 0), (10, 19), false).unwrap();
        navigator.set_link(map, [8.5, 10.5], [11.5, 10.5], 3.0).unwrap();
        navigator.set_link(map, [11.5, 10.5], [8.5, 10.5], 3.0).unwrap();
        for y in [6.5, 8.5, 10.5, 12.5, 14.5] {
            send(&mut navigator, map, [3.5, y], [17.5, y], &options);
            send(&mut navigator, map, [15.5, y], [1.5, y], &options);
        }
        let least = least_distance(&mut navigator, 40.0, |navigator| {
            let waiting: Vec<_> =
                navigator.agents().filter(|agent| agent.status == AgentStatus::AtLink).collect();
            waiting.iter().for_each(|agent| navigator.finish_link(agent.id).unwrap());
        });
        assert!(least > 0.75, "{least}, {options:?}");
    }
}

#[test]
fn agents_on_hexes_keep_apart_through_a_gap() {
    let level =
        Map::hex(24, 17, Hex::PointyOdd).unwrap().with_placement(Placement::flat([0.0, 0.0], 1.0));
    let (mut navigator, map) = holding(level.unwrap());
    navigator.fill_open(map, (10, 0), (13, 16), false).unwrap();
    navigator.fill_open(map, (10, 8), (13, 8), true).unwrap();
    for (x, y) in (0..12).map(|at| (2 + at / 6 * 2, 3 + at % 6 * 2)) {
        let [left, right] =
            [x, x + 17].map(|x| navigator.map(map).unwrap().position_of((x, y)).unwrap());
        send(&mut navigator, map, [left.x, left.y], [right.x, right.y], &body());
        send(&mut navigator, map, [right.x, right.y], [left.x, left.y], &body());
    }
    assert!(least_distance(&mut navigator, 60.0, |_| {}) > 0.76);
}

#[test]
fn flying_agents_pass_in_three_dimensions_and_take_turns_at_a_hole() {
    let (mut navigator, map) = holding(Map::voxel(21, 9, 9, Motion::Flying26).unwrap());
    navigator.fill_open(map, (9, 0, 0), (11, 8, 8), false).unwrap();
    navigator.fill_open(map, (9, 4, 4), (11, 4, 4), true).unwrap();
    let mut fly = |from: [f32; 3], to: [f32; 3]| {
        let agent = navigator.add_agent(map, from, &body()).unwrap();
        navigator.set_destination(agent, to).unwrap();
    };
    for (y, z) in (0..9).map(|at| (2.5 + (at / 3 * 2) as f32, 2.5 + (at % 3 * 2) as f32)) {
        fly([2.5, y, z], [18.5, y, z]);
        fly([18.5, y, z], [2.5, y, z]);
    }
    fly([5.5, 0.5, 0.5], [5.5, 8.5, 0.5]);
    fly([5.5, 8.5, 0.5], [5.5, 0.5, 0.5]);
    assert!(least_distance(&mut navigator, 45.0, |_| {}) > 0.76);
}

#[test]
fn agents_on_different_floors_ignore_each_other() {
    let mut faces = Faces::new();
    for y in [0.0, 2.0] {
        faces.add_polygon([[0.0, y, 0.0], [0.0, y, 4.0], [12.0, y, 4.0], [12.0, y, 0.0]], 0);
    }
    let (mut navigator, map) = holding(Map::mesh(&faces, ImportOptions::default()).unwrap());
    for (y, from, to) in [(0.0, 1.0, 11.0), (2.0, 11.0, 1.0)] {
        let agent = navigator.add_agent(map, [from, y, 2.0], &body()).unwrap();
        navigator.set_destination(agent, [to, y, 2.0]).unwrap();
    }
    least_distance(&mut navigator, 3.5, |navigator| {
        assert!(navigator.agents().all(|it| (it.position.z - 2.0).abs() < 1e-4))
    });
}

#[test]
fn agents_on_waypoints_queue_and_pass() {
    let (mut navigator, map) = holding(Map::waypoints());
    let points =
        [[0.0, 0.0], [2.0, 0.0], [4.0, 0.0], [12.0, 0.0], [12.0, 8.0], [12.0, 10.0], [12.0, 12.0]];
    let nodes = points.map(|point| navigator.add_waypoint(map, point).unwrap());
    nodes.windows(2).for_each(|pair| navigator.connect(map, pair[0], pair[1]).unwrap());
    for (from, to, speed) in [(0, 6, 4.0), (1, 6, 3.0), (2, 4, 2.0), (6, 0, 3.0), (5, 1, 3.0)] {
        send(&mut navigator, map, points[from], points[to], &body().with_speed(speed));
    }
    assert!(least_distance(&mut navigator, 20.0, |_| {}) > 0.76);
    assert!(
        navigator.agents().all(|agent| agent.position.distance(agent.destination.unwrap()) < 1.3)
    );
}

#[test]
fn a_chasing_agent_does_not_shove_its_target_along() {
    for count in [1, 3] {
        let (mut navigator, map) = holding(plain(30));
        let target = navigator.add_agent(map, [15.5, 15.5], &body()).unwrap();
        let hunters: Vec<_> = [15.5, 13.5, 17.5][..count]
            .iter()
            .map(|&y| navigator.add_agent(map, [5.5, y], &body()).unwrap())
            .collect();
        for _ in 0..900 {
            let position = navigator.agent(target).unwrap().position;
            hunters.iter().for_each(|&hunter| navigator.chase(hunter, position).unwrap());
            navigator.update(FRAME).unwrap();
        }
        assert!(
            navigator.agent(target).unwrap().position.distance([15.5, 15.5].into())
                < 0.5 * count as f64
        );
        assert!(navigator.agents().all(|agent| size(agent.velocity) == 0.0));
    }
}

#[test]
fn a_crowd_goes_on_the_same_from_any_save_or_clone() {
    let (mut navigator, map) = holding(plain(40));
    navigator.fill_open(map, (15, 0), (24, 39), false).unwrap();
    navigator.fill_open(map, (15, 20), (24, 20), true).unwrap();
    let mut add = |x: f32, at: u8| {
        navigator
            .add_agent(map, [x + f32::from(at / 4), 18.5 + f32::from(at % 4)], &body())
            .unwrap()
    };
    let sides = [3.5, 34.5].map(|x| (0..12).map(|at| add(x, at)).collect::<Vec<_>>());
    add(20.5, 2);
    navigator
        .move_group(&sides[0], [35.5, 8.5], &GroupOptions::default().with_keep_formation(true))
        .unwrap();
    navigator.move_group(&sides[1], [5.5, 30.5], &GroupOptions::default()).unwrap();
    let disc = navigator.add_disc(map, [30.0, 0.0], &DiscOptions::default()).unwrap();
    navigator.move_disc(disc, [30.0, 0.0], [0.0, 2.0]).unwrap();
    navigator.set_settings(Settings::default().with_budget(600)).unwrap();
    let mut copy = navigator.clone();
    for frame in 0..900 {
        match frame % 14 {
            0 => copy.restore(&copy.save(SavedMaps::Edited).unwrap()).unwrap(),
            7 => copy = copy.clone(),
            _ => {}
        }
        assert_eq!(tick(&mut navigator, 0.05), tick(&mut copy, 0.05));
        assert_eq!(navigator.state_hash(), copy.state_hash(), "{frame}");
    }
    assert!(navigator.agents().all(|agent| agent.status != AgentStatus::Moving));
}

#[test]
fn an_agent_that_is_sent_to_one_that_will_not_move_stops_beside_it() {
    for other in [body().with_holds_ground(true), body().with_manual(true)] {
        let (mut navigator, map) = holding(plain(20));
        navigator.add_agent(map, [10.5, 10.5], &other).unwrap();
        let agent = send(&mut navigator, map, [3.5, 10.2], [10.5, 10.5], &body());
        let (trail, events) = walk(&mut navigator, agent);
        assert!(
            events == [EventKind::Arrived] && trail.len() < 150 && closest_pair(&navigator) < 0.95
        );
    }
}

#[test]
fn an_agent_that_is_stunned_before_a_lane_does_not_keep_its_turn() {
    let (mut navigator, map) = holding(plain(20));
    navigator.fill_open(map, (8, 0), (11, 19), false).unwrap();
    navigator.fill_open(map, (8, 10), (11, 10), true).unwrap();
    let stunned = send(&mut navigator, map, [3.5, 10.5], [17.5, 10.5], &body());
    (0..55).for_each(|_| navigator.update(FRAME).unwrap());
    navigator.set_agent_options(stunned, &body().with_speed(0.0)).unwrap();
    let other = send(&mut navigator, map, [17.5, 10.5], [2.5, 5.5], &body());
    assert!(walk(&mut navigator, other).0.len() < 8 * 60);
}

#[test]
fn agents_with_a_stopping_radius_all_get_within_it() {
    for holds_ground in [false, true] {
        let (mut navigator, map) = holding(plain(50));
        let archer = body().with_stopping_radius(6.0).with_holds_ground(holds_ground);
        for at in 0..12 {
            send(
                &mut navigator,
                map,
                [3.5 + (at / 3) as f32, 24.5 + (at % 3) as f32],
                [35.0, 25.0],
                &archer,
            );
        }
        least_distance(&mut navigator, 25.0, |_| {});
        assert!(
            navigator.agents().all(|agent| agent.position.distance([35.0, 25.0].into()) < 6.2),
            "{holds_ground}"
        );
    }
}

#[test]
fn an_agent_lands_beside_one_that_stands_on_a_links_exit() {
    for options in [body(), body().with_link_speed(6.0)] {
        let (mut navigator, map) = holding(plain(20));
        navigator.fill_open(map, (9, 0), (10, 19), false).unwrap();
        navigator.set_link(map, [8.5, 10.5], [11.5, 10.5], 3.0).unwrap();
        navigator.add_agent(map, [11.8, 10.5], &body().with_holds_ground(true)).unwrap();
        send(&mut navigator, map, [3.5, 10.5], [17.5, 10.5], &options);
        assert!(least_distance(&mut navigator, 7.0, |_| {}) > 0.75);
    }
}

#[test]
fn a_patrol_that_is_blocked_does_not_claim_to_have_arrived() {
    let (mut navigator, map) = grid("...######.../............/...######...");
    navigator.add_agent(map, [6.5, 1.5], &body().with_holds_ground(true)).unwrap();
    let agent = navigator.add_agent(map, [0.5, 1.5], &body()).unwrap();
    navigator.set_path(agent, &[[0.5, 1.5], [11.5, 1.5], [0.5, 1.5]].map(Point::from)).unwrap();
    assert_eq!(
        (0..900).flat_map(|_| tick(&mut navigator, FRAME)).collect::<Vec<_>>(),
        [EventKind::Stuck]
    );
}

#[test]
fn a_small_fast_agent_does_not_wedge_a_slow_one_at_the_bend_of_a_lane() {
    for (radius, speed, gap) in
        [(0.25, 4.0, 2.0), (0.25, 4.0, 3.0), (0.3, 3.0, 1.0), (0.25, 3.0, 1.0)]
    {
        let (mut navigator, map) =
            grid(&[".###########/".repeat(10), "............".into()].concat());
        let small = body().with_radius(radius).with_speed(speed);
        send(&mut navigator, map, [6.5 + gap, 10.5], [0.5, 3.5], &small);
        send(&mut navigator, map, [6.5, 10.5], [0.5, 0.5], &body().with_speed(1.5));
        let arrivals = (0..900).flat_map(|_| tick(&mut navigator, 1.0 / 30.0));
        assert_eq!(arrivals.filter(|&event| event == EventKind::Arrived).count(), 2);
    }
}

#[test]
fn agents_go_round_a_guard_and_past_each_other_although_the_map_is_replaced_each_frame() {
    let (mut navigator, map) = grid("....#..../........./....#..../....#..../....#..../.........");
    let level = navigator.map(map).unwrap().clone();
    navigator.add_agent(map, [4.5, 1.5], &body().with_holds_ground(true)).unwrap();
    send(&mut navigator, map, [0.5, 1.5], [8.5, 1.5], &body());
    send(&mut navigator, map, [8.5, 5.5], [0.5, 5.5], &body());
    let events = (0..600).flat_map(|_| {
        navigator.replace_map(map, level.clone()).unwrap();
        tick(&mut navigator, 1.0 / 30.0)
    });
    assert_eq!(events.collect::<Vec<_>>(), [EventKind::Arrived; 2]);
}

#[test]
fn a_crowd_files_onto_a_link_without_jamming() {
    for (options, seconds) in [
        (body(), 20.0),
        (body().with_acceleration(20.0), 25.0),
        (body().with_link_speed(7.0), 32.0),
    ] {
        let (mut navigator, map) = holding(plain(30));
        navigator.fill_open(map, (18, 0), (18, 29), false).unwrap();
        navigator.set_link(map, [19.5, 15.5], [16.5, 15.5], 0.0).unwrap();
        for place in 0..30_u8 {
            let start = [21.5 + f32::from(place % 5), 9.5 + f32::from(place / 5)];
            send(&mut navigator, map, start, [6.5, 15.5], &options);
        }
        let least = least_distance(&mut navigator, seconds, |_| {});
        assert!(least > 0.75, "{least}, {options:?}");
    }
}

#[test]
fn replanning_takes_a_way_that_has_opened_since_a_path_was_shared() {
    let (mut navigator, map) = holding(plain(40));
    navigator.fill_open(map, (20, 0), (20, 37), false).unwrap();
    let squad = [1.5, 2.5, 3.5].map(|y| send(&mut navigator, map, [2.5, y], [37.5, 2.5], &body()));
    (0..5).for_each(|_| navigator.update(FRAME).unwrap());
    navigator.fill_open(map, (20, 0), (20, 5), true).unwrap();
    squad.into_iter().for_each(|agent| navigator.replan(agent).unwrap());
    (0..5).for_each(|_| navigator.update(FRAME).unwrap());
    for agent in squad {
        assert!(navigator.distance_left(agent).unwrap().unwrap() < 37.0);
    }
}

#[test]
fn manual_agents_with_one_destination_settle_in_a_round_cluster() {
    let (mut navigator, map) = holding(plain(40));
    let (options, goal) = (body().with_manual(true).with_stopping_distance(0.2), [12.5, 20.5]);
    for place in 0..60_u8 {
        let start = [28.1 + 1.2 * f32::from(place % 6), 12.3 + 1.3 * f32::from(place / 6)];
        send(&mut navigator, map, start, goal, &options);
    }
    let least = least_distance(&mut navigator, 15.0, |navigator| {
        for Agent { id, position, desired_velocity: wish, .. } in
            navigator.agents().collect::<Vec<_>>()
        {
            navigator
                .set_position(id, [position.x + wish.x * FRAME, position.y + wish.y * FRAME])
                .unwrap();
        }
    });
    assert!(least > 0.75, "{least}");
    assert!(navigator.agents().all(|agent| agent.position.distance(goal.into()) < 5.5));
}
