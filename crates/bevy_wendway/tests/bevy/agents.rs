//! Walking, chasing, turning, and being moved by the game.

use crate::game::*;

#[test]
fn a_crowd_keeps_apart_and_gets_round_a_moving_obstacle() {
    for map in [grid(), mesh()] {
        let (mut game, _) = Game::on(map);
        let wall =
            game.spawn((NavObstacle::new(Cuboid::new(2.0, 2.0, 6.0)), at(ground(10.0, 10.0))));
        let starts =
            (0..12).map(|place| ground(2.0 + (place % 2) as f32, 7.0 + (place / 2) as f32));
        let crowd: Vec<_> = starts.map(|start| game.send(start, start + Vec3::X * 15.0)).collect();
        for frame in 0..500 {
            let middle = ground(10.0, 10.0 + 2.0 * (frame as f32 / 50.0).sin());
            game.transform(wall).translation = middle;
            game.run(1);
            for (number, &agent) in crowd.iter().enumerate() {
                let here = game.position(agent);
                assert!(
                    (here - middle).xz().abs().cmpge(Vec2::new(1.0, 3.0)).any(),
                    "{here} is in the wall"
                );
                assert!(
                    crowd[..number].iter().all(|&other| game.position(other).distance(here) > 0.6),
                    "frame {frame}"
                );
            }
        }
        let arrivals =
            game.take::<AgentEvent>().into_iter().filter(|event| event.kind == EventKind::Arrived);
        let mut arrivals: Vec<_> = arrivals.map(|event| event.agent).collect();
        arrivals.sort_by_key(|agent| crowd.iter().position(|it| it == agent));
        assert_eq!(arrivals, crowd);
        game.assert_no_errors();
    }
}

#[test]
fn a_sprite_keeps_its_depth_and_stays_upright() {
    let (mut game, _) = Game::on(flat_grid());
    let sprite = game.send(Vec3::new(1.5, 1.5, 7.0), Vec3::new(15.5, 9.5, -3.0));
    game.run(30);
    // Sorting sprites by depth must not halt the agent.
    for frame in 0..20 {
        game.transform(sprite).translation.z = frame as f32;
        game.run(1);
        assert!(game.state(sprite).velocity.length() > 4.9);
    }
    game.walk(sprite);
    assert_eq!(*game.transform(sprite), at(Vec3::new(15.5, 9.5, 19.0)));
}

#[test]
fn the_forward_axis_turns_to_face_the_way() {
    let cases = [
        (false, Dir3::NEG_Z),
        (false, Dir3::Z),
        (false, Dir3::X),
        (true, Dir3::Y),
        (true, Dir3::X),
    ];
    for (is_flat, forward) in cases {
        let (mut game, _) = Game::on(if is_flat { flat_grid() } else { mesh() });
        let place = |it: Vec2| if is_flat { it.extend(0.0) } else { ground(it.x, it.y) };
        let agent = game.spawn((walker().with_forward(forward), at(place(Vec2::splat(10.5)))));
        for way in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::ONE, Vec2::NEG_ONE] {
            let goal = game.transform(agent).translation + place(6.0 * way);
            game.entity(agent).insert(Destination::Point(goal));
            game.walk(agent);
            let rotation = game.transform(agent).rotation;
            assert_near(rotation * *forward, place(way.normalize()));
            let up = if is_flat { Vec3::Z } else { Vec3::Y };
            assert_near(rotation * up, up);
        }
    }
}

#[test]
fn an_agent_at_rest_is_not_written_to_and_keeps_the_turn_that_the_game_gives_it() {
    let (mut game, _) = Game::on(mesh());
    let agent = game.spawn((walker(), at(ground(5.0, 5.0)).looking_to(Vec3::X, Vec3::Y)));
    game.run(3);
    assert_near(*game.transform(agent).forward(), Vec3::X);
    game.transform(agent).look_to(Vec3::Z, Vec3::Y);
    game.run(3);
    let ticks = |game: &mut Game| {
        let entity = game.entity(agent);
        [entity.get_change_ticks::<Transform>(), entity.get_change_ticks::<AgentState>()]
            .map(|it| it.unwrap().changed)
    };
    let before = ticks(&mut game);
    game.run(3);
    assert_eq!(ticks(&mut game), before);
    assert_near(*game.transform(agent).forward(), Vec3::Z);
}

#[test]
fn an_agent_walks_in_the_world_whatever_its_parent_and_pivot() {
    let (mut game, _) = Game::on(mesh());
    let frame = at(Vec3::new(3.0, 1.0, -2.0))
        .with_rotation(Quat::from_rotation_y(1.0))
        .with_scale(Vec3::splat(2.0));
    let parent = game.spawn(frame);
    let start = frame.compute_affine().inverse().transform_point3(Vec3::new(2.0, 0.9, 2.0));
    let agent = game.spawn((
        walker().with_base_offset(0.9),
        at(start),
        ChildOf(parent),
        Destination::Point(ground(15.0, 2.0)),
    ));
    game.run(40);
    game.transform(parent).translation.z += 5.0;
    let trail = game.walk(agent);
    assert!(trail.iter().all(|at| at.yz().distance(Vec2::new(0.9, 2.0)) < 1e-3), "{trail:?}");
    assert_near(game.position(agent), Vec3::new(15.0, 0.9, 2.0));
    assert_near(*game.app.world().get::<GlobalTransform>(agent).unwrap().forward(), Vec3::X);
    game.assert_no_errors();
}

#[test]
fn setting_the_transform_teleports_an_agent_which_walks_on() {
    let (mut game, _) = Game::on(grid());
    let agent = game.send(ground(1.5, 1.5), ground(18.5, 1.5));
    game.run(20);
    game.transform(agent).translation = ground(18.5, 15.5);
    let trail = game.walk(agent);
    assert!(trail[0].z > 15.0 && trail.iter().all(|at| at.x > 18.0), "{trail:?}");
    assert_near(game.position(agent), ground(18.5, 1.5));
}

#[test]
fn a_manual_agent_is_moved_only_by_the_game() {
    let (mut game, _) = Game::on(mesh());
    game.spawn((NavObstacle::new(Cuboid::new(1.0, 2.0, 8.0)), at(ground(10.0, 10.0))));
    let body =
        walker().with_options(|options| options.with_manual(true).with_stopping_distance(0.1));
    let agent = game.spawn((body, at(ground(2.0, 10.0)), Destination::Point(ground(18.0, 10.0))));
    game.run(10);
    assert_eq!(*game.transform(agent), at(ground(2.0, 10.0)));
    game.app.add_systems(Update, |mut agents: Query<(&mut Transform, &AgentState)>| {
        for (mut transform, state) in &mut agents {
            transform.translation += state.desired_velocity * FRAME.as_secs_f32();
        }
    });
    assert!(game.walk(agent).iter().any(|at| (at.z - 10.0).abs() > 4.3));
    assert!(game.position(agent).distance(ground(18.0, 10.0)) < 0.2);
}

#[test]
fn an_agent_chases_an_entity_until_that_is_despawned() {
    let (mut game, _) = Game::on(mesh());
    let prey = game.spawn(at(Vec3::new(10.0, 1.0, 2.0)));
    let hunter = game.spawn((walker(), at(ground(1.0, 1.0)), Destination::Entity(prey)));
    for _ in 0..200 {
        game.transform(prey).translation.z += 0.05;
        game.run(1);
    }
    assert!(game.position(hunter).distance(ground(10.0, 12.0)) < 1.0);
    game.transform(prey).translation.x = 19.0;
    game.run(10);
    game.entity(prey).despawn();
    game.run(10);
    assert_eq!(game.state(hunter).status, AgentStatus::Idle);
    assert!(!game.entity(hunter).contains::<Destination>());
    game.assert_no_errors();
}

#[test]
fn removing_the_destination_stops_an_agent_and_new_options_take_effect() {
    let (mut game, _) = Game::on(mesh());
    let agent = game.send(ground(1.0, 1.0), ground(19.0, 19.0));
    game.run(20);
    game.entity(agent).get_mut::<NavAgent>().unwrap().options.speed = 2.0;
    game.run(20);
    assert!((game.state(agent).velocity.length() - 2.0).abs() < 0.01);
    game.entity(agent).remove::<Destination>();
    let here = game.position(agent);
    game.run(20);
    assert_eq!((game.position(agent), game.state(agent).status), (here, AgentStatus::Idle));
}

#[test]
fn a_chaser_goes_for_the_feet_of_an_agent_under_a_low_floor() {
    let mut floors = Faces::new();
    for y in [0.0, 2.3] {
        floors.add_polygon([[0.0, y, 0.0], [9.0, y, 0.0], [9.0, y, 9.0], [0.0, y, 9.0]], 0);
    }
    let (mut game, _) = Game::on(Map::mesh(&floors, ImportOptions::default()).unwrap());
    let hero = game.spawn((walker().with_base_offset(1.6), at(Vec3::new(8.0, 1.6, 8.0))));
    let hunter = game.spawn((walker(), at(ground(1.0, 1.0)), Destination::Entity(hero)));
    game.walk(hunter);
    assert!(game.position(hunter).distance(ground(8.0, 8.0)) < 1.2);
}

#[test]
fn agents_with_one_group_order_go_together_whatever_they_were_doing() {
    let (mut game, _) = Game::on(flat_grid());
    let start = |place: f32| Vec3::new(1.5, 1.5 + 2.0 * place, 4.0);
    let lure = game.spawn(at(Vec3::new(1.5, 18.5, 0.0)));
    let chaser = game.spawn((walker(), at(start(2.0)), Destination::Entity(lure)));
    let (idler, walking) =
        (game.spawn((walker(), at(start(0.0)))), game.send(start(1.0), start(7.0)));
    game.run(2);
    let newcomer = game.spawn((NavAgent::new(0.4, 2.0), at(start(3.0))));
    let squad = [idler, walking, chaser, newcomer];
    let order = Destination::Group {
        position: Vec3::new(15.0, 10.0, 9.0),
        keep_formation: true,
        match_speed: true,
    };
    squad.into_iter().for_each(|agent| _ = game.entity(agent).insert(order));
    game.run(100);
    assert!(squad.iter().all(|&agent| (game.state(agent).velocity.length() - 2.0).abs() < 0.1));
    game.run(400);
    for (agent, y) in squad.into_iter().zip([7.0, 9.0, 11.0, 13.0]) {
        assert!(
            game.position(agent).xy().distance(Vec2::new(15.0, y)) < 0.2,
            "{}",
            game.position(agent)
        );
    }

    squad
        .into_iter()
        .for_each(|agent| _ = game.entity(agent).insert(Destination::group(Vec3::X * 500.0)));
    game.run(5);
    assert_eq!(game.take::<NavError>().len(), 4);
}
