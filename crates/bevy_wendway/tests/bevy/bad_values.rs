//! A bad value is reported once, harms nothing else, and is forgotten when it is put right.

use crate::game::*;

fn kind_of(error: Error) -> ErrorKind {
    let Error::Navigator(error) = error else { panic!("{error}") };
    error.kind()
}

#[test]
fn a_bad_agent_waits_until_it_is_put_right() {
    let start = ground(2.0, 2.0);
    for (agent, position, kind) in [
        (NavAgent::new(f32::NAN, 5.0), start, ErrorKind::BadValue),
        (NavAgent::new(-1.0, 5.0), start, ErrorKind::BadValue),
        (NavAgent::new(0.4, -5.0), start, ErrorKind::BadValue),
        (walker().with_base_offset(f32::INFINITY), start, ErrorKind::BadValue),
        (walker(), Vec3::NAN, ErrorKind::BadValue),
        (walker(), ground(500.0, 2.0), ErrorKind::OffMap),
    ] {
        let (mut game, _) = Game::on(mesh());
        let entity = game.spawn((agent, at(position), Destination::Point(ground(9.0, 2.0))));
        game.run(10);
        assert_eq!((kind_of(game.error_of(entity)), game.state(entity).id), (kind, None));
        game.entity(entity).insert((walker(), at(start)));
        game.walk(entity);
        game.assert_no_errors();
    }
}

#[test]
fn a_bad_change_leaves_a_walking_agent_as_it_was() {
    let changes: [fn(EntityWorldMut); 4] = [
        |mut agent| agent.get_mut::<NavAgent>().unwrap().options.speed = f32::NAN,
        |mut agent| agent.get_mut::<NavAgent>().unwrap().base_offset = f32::NAN,
        |mut agent| agent.get_mut::<Transform>().unwrap().translation = Vec3::NAN,
        |mut agent| agent.get_mut::<Transform>().unwrap().translation.x = -500.0,
    ];
    for change in changes {
        let (mut game, _) = Game::on(mesh());
        let agent = game.send(ground(1.0, 1.0), ground(19.0, 1.0));
        game.run(20);
        change(game.entity(agent));
        game.walk(agent);
        assert_near(game.position(agent), ground(19.0, 1.0));
        game.error_of(agent);
    }
}

#[test]
fn a_bad_destination_stops_the_agent() {
    for (goal, kind) in [(Vec3::NAN, ErrorKind::BadValue), (ground(500.0, 1.0), ErrorKind::OffMap)]
    {
        let (mut game, _) = Game::on(mesh());
        let agent = game.send(ground(1.0, 1.0), ground(19.0, 1.0));
        game.run(20);
        game.entity(agent).insert(Destination::Point(goal));
        game.run(5);
        assert_eq!(
            (kind_of(game.error_of(agent)), game.state(agent).status),
            (kind, AgentStatus::Idle)
        );
    }
}

#[test]
fn a_bad_prop_is_left_off_the_map() {
    let (mut game, map) = Game::on(grid());
    let tagged = NavLink::new(Vec3::ZERO, Vec3::X).with_options(LinkOptions::default().with_tag(3));
    let props: [&dyn Fn(&mut EntityWorldMut); 8] = [
        &|it| _ = it.insert(NavObstacle::new(Cuboid::new(f32::NAN, 1.0, 1.0))),
        &|it| _ = it.insert(NavObstacle::new(Sphere::new(-1.0))),
        &|it| {
            _ = it.insert((
                NavObstacle::new(Cuboid::default()),
                Transform::from_scale(Vec3::INFINITY),
            ))
        },
        &|it| _ = it.insert(NavArea::new(Rectangle::new(1.0, 1.0), 1)),
        &|it| _ = it.insert(NavLink::new(Vec3::ZERO, Vec3::X * 500.0)),
        &|it| _ = it.insert(tagged),
        &|it| _ = it.insert(NavDisc::new(-1.0)),
        &|it| _ = it.insert((NavDisc::new(1.0), OnMap(Entity::PLACEHOLDER))),
    ];
    for insert in props {
        let entity = game.spawn(at(ground(10.5, 10.5)));
        insert(&mut game.entity(entity));
        game.run(5);
        game.error_of(entity);
    }
    assert_eq!(game.distance(map, ground(1.5, 10.5), ground(18.5, 10.5)), Some(17.0));
}

#[test]
fn a_transform_places_a_grid_but_not_a_mesh() {
    let (mut game, map) = Game::on(mesh());
    game.entity(map).insert(at(Vec3::X));
    game.run(3);
    assert!(matches!(game.error_of(map), Error::Immovable));
    game.entity(map).insert(Transform::IDENTITY);
    game.run(1);
    assert_eq!(game.take::<MapReady>(), [MapReady { map }]);

    let pose = at(Vec3::new(-10.0, 4.0, 9.0)).with_scale(Vec3::splat(2.0));
    game.entity(map).insert((NavMap::new(flat_grid()), pose));
    game.run(1);
    let corner = game.navigation().map(map).unwrap().position_of((19, 0)).unwrap();
    assert_eq!(to_vec3(corner), Vec3::new(29.0, 5.0, 0.0));
}

#[test]
fn a_mistake_is_reported_once_if_it_is_made_in_every_frame_and_again_after_a_gap() {
    let mistakes: [fn(EntityWorldMut); 3] = [
        |mut agent| _ = agent.insert(Destination::Point(ground(500.0, 1.0))),
        |mut agent| _ = agent.insert(at(ground(500.0, 1.0))),
        |mut agent| _ = agent.insert(NavAgent::new(-1.0, 1.0)),
    ];
    for mistake in mistakes {
        let (mut game, _) = Game::on(mesh());
        let agent = game.send(ground(1.0, 1.0), ground(19.0, 1.0));
        for _ in 0..2 {
            game.run(2);
            for _ in 0..5 {
                mistake(game.entity(agent));
                game.run(1);
            }
            game.error_of(agent);
        }
    }
}

#[test]
fn a_solid_with_no_footprint_is_named_as_the_cause() {
    let (mut game, _) = Game::on(mesh());
    for (obstacle, scale) in
        [(NavObstacle::new(Circle::new(1.0)), 1.0), (NavObstacle::new(Cuboid::default()), 0.0)]
    {
        let entity = game.spawn((obstacle, Transform::from_scale(Vec3::splat(scale))));
        game.run(2);
        assert!(matches!(game.error_of(entity), Error::NoFootprint));
    }
}
