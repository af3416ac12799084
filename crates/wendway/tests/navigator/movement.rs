//! Curves, steady chases, links that take time, stopping at a distance, and paths of the game's own.

use wendway::*;

use crate::common::*;
use crate::crowds::judge::depth_in_wall;
use crate::crowds::scenes::Scene;

/// The greatest change of velocity in a second, between successive frames.
fn hardest_acceleration(trail: &[Agent]) -> f64 {
    trail
        .windows(2)
        .map(|pair| pair[0].velocity.distance(pair[1].velocity) / f64::from(FRAME))
        .fold(0.0, f64::max)
}

#[test]
fn acceleration_limits_the_change_of_velocity_when_an_agent_is_sent_another_way() {
    for (to, avoidance) in [([5.5, 30.5], false), ([17.0, 55.5], false), ([5.5, 30.5], true)] {
        let (mut navigator, map) = holding(plain(60));
        let options = body().with_avoidance(avoidance).with_speed(5.0).with_acceleration(4.0);
        let agent = send(&mut navigator, map, [10.5, 30.5], [55.5, 30.5], &options);
        (0..120).for_each(|_| navigator.update(FRAME).unwrap());
        let before = navigator.agent(agent).unwrap();
        navigator.set_destination(agent, to).unwrap();
        let trail = [vec![before], walk(&mut navigator, agent).0].concat();
        assert!(
            size(before.velocity) > 4.99 && hardest_acceleration(&trail) < 4.05,
            "{}",
            hardest_acceleration(&trail)
        );
        assert_near(trail[trail.len() - 1].position, to);
    }
}

#[test]
fn curves_keep_off_the_walls() {
    let rng = &mut fastrand::Rng::with_seed(5);
    for round in 0..60 {
        let mut scene = Scene::new("scattered", 24, 24, 0.0);
        scene.walls.fill_with(|| rng.u8(..100) < 18);
        let scene = scene.paint([0, 1], [0, 1], false).paint([23, 24], [23, 24], false);
        let setup =
            crate::crowds::judge::Setup { is_mesh: round % 3 == 0, ..crate::crowds::judge::USUAL };
        let (mut navigator, map) = holding(crate::crowds::judge::map_of(&scene, setup));
        let options = AgentOptions::default()
            .with_speed(5.0)
            .with_acceleration(4.0)
            .with_radius([0.4, 0.0, 0.3, if setup.is_mesh { 0.45 } else { 0.5 }][round % 4]);
        let radius = if setup.is_mesh { 0.4 } else { options.radius.max(1e-3) };
        let agent = send(&mut navigator, map, [0.5, 0.5], [23.5, 23.5], &options);
        let (trail, events) = walk(&mut navigator, agent);
        let deepest = trail
            .iter()
            .map(|it| depth_in_wall(&scene, [it.position.x, it.position.y], radius))
            .fold(0.0, f32::max);
        // A position on the border of a cell is rounded into the cell, which shows as a slight jolt.
        let is_clear = deepest <= 0.02 || options.radius == 0.0;
        assert!(
            is_clear && hardest_acceleration(&trail) < 4.5,
            "{round}: {deepest}, {}",
            hardest_acceleration(&trail)
        );
        assert!(events == [EventKind::NoPath] || trail.len() < 25 * 60, "{round}: {}", trail.len());
    }
}

#[test]
fn a_chasing_agent_keeps_pace_with_a_target_that_is_updated_ten_times_a_second() {
    for options in
        [AgentOptions::default(), AgentOptions::default().with_stopping_distance(1.0), body()]
    {
        let (mut navigator, map) = holding(plain(64));
        let hunter = navigator.add_agent(map, [0.5, 5.5], &options.with_speed(6.0)).unwrap();
        for frame in 0..600 {
            navigator.chase(hunter, [4.5 + 0.4 * (frame / 6) as f32, 5.5]).unwrap();
            navigator.update(FRAME).unwrap();
            let speed = size(navigator.agent(hunter).unwrap().velocity);
            assert!(frame < 240 || (speed - 4.0).abs() < 0.1, "{frame}: {speed}");
        }
    }
}

#[test]
fn a_link_can_be_crossed_over_time_and_the_agent_keeps_its_speed() {
    let mut faces = Faces::new();
    for (x, y) in [(0.0, 10.0), (11.0, 0.0)] {
        faces.add_polygon([[x, y, 0.0], [x, y, 4.0], [x + 10.0, y, 4.0], [x + 10.0, y, 0.0]], 0);
    }
    for acceleration in [f32::INFINITY, 4.0] {
        let (mut navigator, map) = holding(Map::mesh(&faces, ImportOptions::default()).unwrap());
        navigator.set_link(map, [9.5, 10.0, 2.0], [11.5, 0.0, 2.0], 1.0).unwrap();
        let options = AgentOptions::default().with_link_speed(10.0).with_acceleration(acceleration);
        let agent = navigator.add_agent(map, [1.0, 10.0, 2.0], &options).unwrap();
        navigator.set_destination(agent, [20.0, 0.0, 2.0]).unwrap();
        let (trail, events) = walk(&mut navigator, agent);
        assert!(matches!(events[..], [EventKind::ReachedLink { .. }, EventKind::Arrived]));
        let falling = trail.iter().filter(|agent| (0.01..9.99).contains(&agent.position.y)).count();
        let landed = trail.iter().position(|agent| agent.position.y < 0.01).unwrap();
        assert!(
            (59..63).contains(&falling) && size(trail[landed + 1].velocity) > 3.4,
            "{falling}, {:?}",
            trail[landed + 1]
        );
    }
}

#[test]
fn a_stopping_radius_stops_an_agent_as_far_from_a_tower_on_every_side() {
    let usual = AgentOptions::default();
    for options in [usual.clone(), usual.with_acceleration(6.0), body()] {
        for from in [[2.5, 20.0], [37.5, 20.0], [20.0, 2.5], [22.0, 37.5]] {
            let (mut navigator, map) = holding(plain(40));
            navigator.fill_open(map, (18, 18), (21, 21), false).unwrap();
            let agent = send(
                &mut navigator,
                map,
                from,
                [20.0, 20.0],
                &options.clone().with_stopping_radius(6.0),
            );
            assert_eq!(walk(&mut navigator, agent).1, [EventKind::Arrived]);
            (0..30).for_each(|_| navigator.update(FRAME).unwrap());
            let distance = navigator.agent(agent).unwrap().position.distance([20.0, 20.0].into());
            assert!((distance - 6.0).abs() < 0.02, "{distance}, {options:?}");
        }
    }
}

#[test]
fn an_agent_follows_a_path_of_the_games_own_from_wherever_it_is() {
    let round = [[1.5, 1.5], [8.5, 1.5], [8.5, 8.5], [1.5, 8.5], [1.5, 1.5]].map(Point::from);
    let usual = AgentOptions::default();
    for (options, from) in [
        (usual.clone(), [0.5, 0.5]),
        (usual.clone(), [18.5, 1.5]),
        (body(), [18.5, 1.5]),
        (usual.with_acceleration(9.0), [1.5, 1.5]),
    ] {
        let (mut navigator, map) = holding(plain(20));
        navigator.fill_open(map, (12, 0), (12, 15), false).unwrap();
        let agent = send(&mut navigator, map, from, [0.5, 19.5], &options);
        navigator.set_path(agent, &round).unwrap();
        let (trail, events) = walk(&mut navigator, agent);
        let mut rest = trail.iter();
        assert!(
            round.iter().all(|&point| rest.any(|agent| agent.position.distance(point) < 0.6)),
            "{options:?}"
        );
        assert_eq!(events, [EventKind::Arrived]);

        let hash = navigator.state_hash();
        assert_refused(
            navigator.set_path(agent, &[round[0], [18.5, 1.5].into()]),
            ErrorKind::BadValue,
        );
        assert_refused(navigator.set_path(agent, &[[12.5, 1.5].into()]), ErrorKind::OffMap);
        assert_refused(navigator.set_path(agent, &[]), ErrorKind::BadValue);
        assert_eq!(navigator.state_hash(), hash);
    }
}

#[test]
fn in_2d_the_depth_of_a_destination_does_not_count_towards_a_stopping_radius() {
    for (is_walled, avoidance) in [(false, false), (false, true), (true, false), (true, true)] {
        let ends = [0.0, -10.0].map(|depth| {
            let level = Map::square(20, 5, Rules::EIGHT_WAY).unwrap();
            let mut navigator = Navigator::new();
            let map = navigator
                .add_map(level.with_placement(Placement::flat([0.0, 0.0], 1.0)).unwrap())
                .unwrap();
            navigator.fill_open(map, (14, 0), (16, 4), !is_walled).unwrap();
            let archer = AgentOptions::default().with_radius(0.4).with_stopping_radius(4.0);
            let agent =
                navigator.add_agent(map, [0.5, 2.5], &archer.with_avoidance(avoidance)).unwrap();
            navigator.set_destination(agent, [15.5, 2.5, depth]).unwrap();
            (0..300).for_each(|_| navigator.update(0.02).unwrap());
            navigator.agent(agent).map(|agent| (agent.status, agent.position)).unwrap()
        });
        assert!(ends[0].0 == AgentStatus::Arrived && ends[0] == ends[1], "{ends:?}");
    }
}
