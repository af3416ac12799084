//! Where the features that a strategy game uses meet: buildings, ranged units, and guards that hold their ground.

use wendway::*;

use crate::common::*;

fn run(navigator: &mut Navigator, frames: usize) -> Vec<Event> {
    (0..frames).for_each(|_| navigator.update(1.0 / 30.0).unwrap());
    std::iter::from_fn(|| navigator.next_event()).collect()
}

fn guard(radius: f32) -> AgentOptions {
    AgentOptions::default().with_avoidance(true).with_radius(radius).with_holds_ground(true)
}

#[test]
fn guards_in_the_way_never_make_a_unit_arrive_far_from_its_destination() {
    let (mut navigator, map) = holding(plain(60));
    navigator.fill_open(map, (0, 4), (59, 59), false).unwrap();
    for post in [[14.0, 1.0], [13.0, 3.0], [13.0, 2.0], [12.0, 3.0]] {
        let guard = navigator.add_agent(map, post, &guard(0.7)).unwrap();
        navigator.set_destination(guard, [12.0, 1.0]).unwrap();
    }
    let body = guard(0.4).with_holds_ground(false);
    let units = [[6.0, 1.0], [3.0, 2.0]].map(|at| navigator.add_agent(map, at, &body).unwrap());
    run(&mut navigator, 60);
    navigator.move_group(&units, [55.0, 1.0], &GroupOptions::default()).unwrap();
    let events = run(&mut navigator, 4000);
    for unit in units.map(|unit| navigator.agent(unit).unwrap()) {
        let raised = |kind| events.iter().any(|it| it.agent == unit.id && it.kind == kind);
        let has_got_there = unit.position.x > 53.0;
        assert_eq!(raised(EventKind::Arrived), has_got_there, "{unit:?}");
        assert!(has_got_there || raised(EventKind::Stuck), "{unit:?}");
    }
}

#[test]
fn a_building_never_pushes_a_unit_through_a_wall_of_the_level() {
    for (is_thin, radius) in [(false, 0.0), (true, 0.0), (false, 0.9), (true, 0.9)] {
        let (mut navigator, map) = holding(plain(20));
        for y in 0..20 {
            match is_thin {
                true => navigator.set_passage(map, (9, y), (10, y), Passage::Wall).unwrap(),
                false => navigator.set_open(map, (10, y), false).unwrap(),
            }
        }
        let body = AgentOptions::default().with_radius(radius);
        let unit = navigator.add_agent(map, [9.5 - radius, 10.5], &body).unwrap();
        navigator.add_obstacle(map, &Shape::between([4.1, 4.1], [9.9, 16.9])).unwrap();
        assert!(matches!(run(&mut navigator, 2)[0].kind, EventKind::Displaced { .. }));
        let position = navigator.agent(unit).unwrap().position;
        let level = navigator.map(map).unwrap();
        assert!(position.x < 10.0 && level.is_open(level.node_at(position).unwrap()).unwrap());
    }
}

#[test]
fn guards_that_a_building_displaces_move_apart_and_then_hold_their_ground() {
    let (mut navigator, map) = holding(plain(20));
    for x in [8.5, 9.5, 10.5] {
        navigator.add_agent(map, [x, 10.5], &guard(0.35)).unwrap();
    }
    navigator.add_obstacle(map, &Shape::cuboid([7.0, 10.5], [8.0, 11.0])).unwrap();
    run(&mut navigator, 90);
    assert!(closest_pair(&navigator) > 0.97 * 0.7, "{}", closest_pair(&navigator));

    let posts: Vec<_> = navigator.agents().map(|guard| guard.position).collect();
    let walker = navigator.add_agent(map, [11.5, 3.5], &body()).unwrap();
    navigator.set_destination(walker, [11.5, 18.5]).unwrap();
    run(&mut navigator, 400);
    assert!(navigator.agents().zip(posts).all(|(guard, post)| guard.position == post));
}

#[test]
fn archers_side_by_side_stop_within_their_range() {
    let (mut navigator, map) = holding(plain(40));
    let target = Point::new(28.0, 20.0, 0.0);
    for y in [17.0, 19.0] {
        let archer = navigator.add_agent(map, [2.0, y], &guard(0.7).with_stopping_radius(6.0));
        navigator.set_destination(archer.unwrap(), target).unwrap();
    }
    assert_eq!(run(&mut navigator, 600).len(), 2);
    for archer in navigator.agents() {
        assert!(archer.position.distance(target) < 6.001, "{archer:?}");
    }
}
