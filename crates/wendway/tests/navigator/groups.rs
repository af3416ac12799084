//! Many agents that are sent to one place.

use wendway::*;

use crate::common::*;

/// A grid with a long wall that must be walked round, and a block of agents far to one side of it.
fn army(count: usize, options: &AgentOptions) -> (Navigator, Vec<AgentId>) {
    let (mut navigator, map) = holding(plain(200));
    navigator.fill_open(map, (100, 0), (103, 130), false).unwrap();
    let places =
        (0..count).map(|at| [10.0 + 2.0 * (at / 10) as f32, 20.0 + 2.0 * (at % 10) as f32]);
    let agents = places.map(|place| navigator.add_agent(map, place, options).unwrap()).collect();
    (navigator, agents)
}

const FAR: [f32; 2] = [180.0, 30.0];

/// Runs frames until all have arrived, and returns the work that it took.
fn march(navigator: &mut Navigator, mut frame: impl FnMut(&Navigator)) -> u64 {
    let mut work = 0;
    for _ in 0..4000 {
        navigator.update(1.0 / 15.0).unwrap();
        work += navigator.workload().work;
        frame(navigator);
        if navigator.agents().all(|agent| agent.status == AgentStatus::Arrived) {
            return work;
        }
    }
    panic!("{:?}", navigator.agents().find(|agent| agent.status != AgentStatus::Arrived));
}

#[test]
fn single_orders_to_one_place_share_their_search_and_all_set_off_at_once() {
    for avoidance in [true, false] {
        let (mut navigator, agents) =
            army(200, &body().with_radius(0.51).with_avoidance(avoidance));
        let starts: Vec<_> = navigator.agents().map(|agent| agent.position).collect();
        agents.iter().for_each(|&agent| navigator.set_destination(agent, FAR).unwrap());
        (0..6).for_each(|_| navigator.update(FRAME).unwrap());
        assert!(
            navigator.agents().zip(starts).all(|(agent, start)| agent.position != start),
            "{avoidance}"
        );
    }
}

#[test]
fn an_agent_that_keeps_to_its_path_still_gets_the_best_after_setting_off_on_another() {
    let options = body().with_radius(0.51).with_avoidance(false).with_speed(0.0);
    let (mut navigator, agents) = army(12, &options);
    agents.iter().for_each(|&agent| navigator.set_destination(agent, FAR).unwrap());
    while navigator.agents().any(|agent| agent.is_planning) {
        navigator.update(FRAME).unwrap();
    }
    for agent in navigator.agents().collect::<Vec<_>>() {
        let best = navigator.find_path(
            agent.map,
            agent.position,
            FAR,
            &PathOptions::default().with_size(2),
        );
        assert!(navigator.distance_left(agent.id).unwrap().unwrap() <= best.unwrap().length + 1e-3);
    }
}

#[test]
fn a_group_shares_one_search_walks_abreast_and_gathers() {
    let options = body().with_radius(0.51);
    let (mut alone, agents) = army(1, &options);
    alone.set_destination(agents[0], FAR).unwrap();
    let (mut navigator, agents) = army(60, &options);
    navigator.move_group(&agents, FAR, &GroupOptions::default()).unwrap();
    let mut width = 0.0_f32;
    let work = march(&mut navigator, |navigator| {
        assert!(closest_pair(navigator) > 0.96);
        let at_the_corner =
            navigator.agents().filter(|agent| (100.0..104.0).contains(&agent.position.x));
        width = at_the_corner.fold(width, |width, agent| width.max(agent.position.y - 131.0));
    });
    assert!(width > 7.0 && work < 3 * march(&mut alone, |_| {}), "{width}, {work}");
    assert!(navigator.agents().all(|agent| agent.position.distance(FAR.into()) < 6.5));
}

#[test]
fn a_formation_arrives_in_its_shape_at_the_pace_of_its_slowest() {
    for avoidance in [true, false] {
        let (mut navigator, agents) = army(20, &body().with_speed(6.0).with_avoidance(avoidance));
        navigator.set_agent_options(agents[7], &body().with_avoidance(avoidance)).unwrap();
        let starts: Vec<_> = navigator.agents().map(|agent| agent.position).collect();
        let options = GroupOptions::default().with_keep_formation(true).with_match_speed(true);
        navigator.move_group(&agents, FAR, &options).unwrap();
        let mut speeds = Vec::new();
        march(&mut navigator, |navigator| {
            speeds.extend(navigator.agents().map(|it| size(it.velocity)))
        });
        assert!(speeds.iter().filter(|&&speed| speed > 3.1).count() < speeds.len() / 100);
        (0..90).for_each(|_| navigator.update(FRAME).unwrap());
        for (agent, start) in navigator.agents().zip(starts) {
            assert!(
                agent.position.distance([start.x + 169.0, start.y + 1.0].into()) < 0.3,
                "{agent:?}"
            );
        }
    }
}

#[test]
fn a_group_order_that_is_refused_changes_nothing() {
    let (mut navigator, mut agents) = army(3, &body());
    let other = navigator.add_map(plain(4)).unwrap();
    agents.push(navigator.add_agent(other, [0.5, 0.5], &body()).unwrap());
    let (hash, options) = (navigator.state_hash(), GroupOptions::default());
    assert_refused(navigator.move_group(&agents, [1.5, 1.5], &options), ErrorKind::BadValue);
    assert_refused(navigator.move_group(&agents[..3], [900.0, 0.0], &options), ErrorKind::OffMap);
    assert_eq!((navigator.move_group(&[], FAR, &options), navigator.state_hash()), (Ok(()), hash));
}

#[test]
fn every_member_hears_that_there_is_no_path() {
    let (mut navigator, agents) = army(30, &body());
    navigator.move_group(&agents, [101.0, 50.0], &GroupOptions::default()).unwrap();
    let events: Vec<_> = (0..3).flat_map(|_| tick(&mut navigator, FRAME)).collect();
    assert_eq!(events, [EventKind::NoPath; 30]);
}

#[test]
#[ignore = "needs WENDWAY_DATA"]
fn two_hundred_wide_units_on_aftershock_all_set_off_within_six_updates() {
    let data = std::env::var("WENDWAY_DATA").expect("set WENDWAY_DATA");
    let level = Map::load(format!("{data}/grids/game/Aftershock.map"), &ReadOptions::default());
    let (mut navigator, map) = holding(level.unwrap());
    let (options, wide) = (body().with_radius(0.51), PathOptions::default().with_size(2));
    let mut places: Vec<_> =
        (0..256 * 256).map(|at| [at % 256, 0, at / 256].map(|it| 2.0 * it as f32)).collect();
    places.sort_by_key(|&place| Point::from(place).distance([60.0, 0.0, 60.0].into()) as u32);
    let is_joined = |navigator: &mut Navigator, place| {
        navigator.find_path(map, [256.0, 0.0, 256.0], place, &wide).is_ok_and(|it| it.is_found())
    };
    let far = *places.iter().rev().find(|&&place| is_joined(&mut navigator, place)).unwrap();
    let starts: Vec<_> =
        places.into_iter().filter(|&it| is_joined(&mut navigator, it)).take(200).collect();
    for &start in &starts {
        let agent = navigator.add_agent(map, start, &options).unwrap();
        navigator.set_destination(agent, far).unwrap();
    }
    let starts: Vec<_> = navigator.agents().map(|agent| agent.position).collect();
    (0..6).for_each(|_| navigator.update(FRAME).unwrap());
    let moved = navigator.agents().zip(starts).filter(|(agent, start)| agent.position != *start);
    assert_eq!(moved.count(), 200);
}
