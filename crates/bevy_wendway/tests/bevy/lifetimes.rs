//! Things that come and go while agents walk.

use bevy_ecs::entity_disabling::Disabled;

use crate::game::*;

#[test]
fn what_is_spawned_at_startup_can_be_queried_in_the_first_frame() {
    #[derive(Resource)]
    struct Answer(Vec<Vec3>);

    for plugin in [WendwayPlugin::default(), WendwayPlugin::fixed()] {
        let mut game = Game::with(plugin);
        game.app.add_systems(Startup, |mut commands: Commands| {
            commands.spawn(NavMap::new(mesh()));
            commands.spawn((NavObstacle::new(Cuboid::new(2.0, 2.0, 2.0)), at(ground(10.0, 10.0))));
        });
        game.app.add_systems(
            Update,
            |mut commands: Commands,
             mut navigation: ResMut<Navigation>,
             map: Single<Entity, With<NavMap>>| {
                let path = navigation.find_path(
                    *map,
                    ground(1.0, 10.0),
                    ground(19.0, 10.0),
                    &PathOptions::default(),
                );
                commands.insert_resource(Answer(path.unwrap().points));
            },
        );
        game.run(1);
        assert_eq!(game.app.world().resource::<Answer>().0.len(), 4);
    }
}

#[test]
fn a_query_on_a_map_that_is_not_ready_or_has_gone_says_so() {
    let (mut game, map) = Game::on(grid());
    assert!(matches!(game.navigation().map_id(map), Err(Error::MapNotReady(_))));
    game.run(1);
    assert_eq!(game.take::<MapReady>(), [MapReady { map }]);
    game.entity(map).despawn();
    assert!(matches!(game.navigation().map_id(map), Err(Error::NotAMap(_))));
}

#[test]
fn an_agent_or_an_obstacle_that_goes_mid_walk_leaves_nothing_behind() {
    let endings: [fn(EntityWorldMut); 4] = [
        |entity| entity.despawn(),
        |mut entity| _ = entity.remove::<(NavAgent, NavObstacle)>(),
        |mut entity| _ = entity.insert(Disabled),
        |mut entity| _ = entity.clear(),
    ];
    for end in endings {
        let (mut game, map) = Game::on(mesh());
        let wall =
            game.spawn((NavObstacle::new(Cuboid::new(1.0, 2.0, 8.0)), at(ground(10.0, 10.0))));
        let [leaver, stayer] = [9.0, 11.0].map(|z| game.send(ground(1.0, z), ground(19.0, z)));
        game.run(30);
        [leaver, wall].into_iter().for_each(|entity| end(game.entity(entity)));
        assert_eq!(game.navigation().navigator.agent_count(), 1);
        assert_eq!(game.distance(map, ground(1.0, 10.0), ground(19.0, 10.0)), Some(18.0));
        game.walk(stayer);
        assert!(game.take::<AgentEvent>().iter().all(|event| event.agent == stayer));
        game.assert_no_errors();
    }
}

#[test]
fn a_disabled_agent_goes_on_when_it_is_enabled_and_a_clone_is_an_agent_of_its_own() {
    let (mut game, _) = Game::on(mesh());
    let agent = game.send(ground(1.0, 1.0), ground(19.0, 1.0));
    game.run(30);
    let twin = game.entity(agent).clone_and_spawn();
    game.entity(agent).insert(Disabled);
    let here = game.position(agent);
    game.walk(twin);
    assert!(game.position(agent) == here && game.navigation().agent_id(agent).is_err());
    game.entity(agent).remove::<Disabled>();
    game.walk(agent);
    assert_eq!(game.navigation().navigator.agent_count(), 2);
}

#[test]
fn agents_and_obstacles_outlive_their_map_and_move_to_the_next() {
    let (mut game, first) = Game::on(grid());
    game.spawn((NavObstacle::new(Cuboid::new(1.0, 2.0, 8.0)), at(ground(10.0, 10.0))));
    let agent = game.send(ground(1.5, 10.5), ground(18.5, 10.5));
    game.run(20);
    let (id, here) = (game.navigation().map_id(first).unwrap(), game.position(agent));
    game.entity(first).despawn();
    game.run(20);
    assert!(game.navigation().navigator.map(id).is_err());
    assert_eq!((game.position(agent), game.state(agent)), (here, AgentState::default()));
    game.spawn(NavMap::new(mesh()));
    assert!(game.walk(agent).iter().any(|at| (at.z - 10.0).abs() > 4.3));
    game.assert_no_errors();
}

#[test]
fn a_scene_that_is_swapped_again_and_again_leaks_nothing() {
    let (mut game, mut old) = (Game::new(), None);
    for _ in 0..5 {
        let scene = game.spawn(Transform::default());
        let map = game.spawn((NavMap::new(mesh()), ChildOf(scene)));
        game.spawn((NavObstacle::new(Sphere::new(2.0)), at(ground(10.0, 10.0)), ChildOf(scene)));
        game.spawn((NavDisc::new(1.0), ChildOf(scene)));
        game.spawn((NavLink::new(Vec3::ONE.with_y(0.0), ground(5.0, 5.0)), ChildOf(scene)));
        let agent = game.spawn((
            walker(),
            at(ground(1.0, 10.0)),
            Destination::Point(ground(19.0, 10.0)),
            ChildOf(scene),
        ));
        if let Some((scene, id)) = old {
            game.entity(scene).despawn();
            assert!(game.navigation().navigator.map(id).is_err());
        }
        game.run(20);
        assert!(game.position(agent).x > 2.0);
        assert_eq!(game.navigation().navigator.agent_count(), 1);
        old = Some((scene, game.navigation().map_id(map).unwrap()));
    }
    game.assert_no_errors();
}

#[test]
fn a_replaced_map_keeps_its_id_and_its_agents_keep_their_pace() {
    let (mut game, map) = Game::on(mesh());
    let agent = game.send(ground(1.0, 1.0), ground(19.0, 1.0));
    game.run(30);
    let ids = (game.navigation().map_id(map).unwrap(), game.state(agent).id);
    game.entity(map).insert(NavMap::new(mesh()));
    game.run(2);
    assert_eq!((game.navigation().map_id(map).unwrap(), game.state(agent).id), ids);
    assert!(game.state(agent).velocity.length() > 4.9);
    assert_eq!(game.take::<MapReady>().len(), 2);
}

#[test]
fn with_several_maps_each_entity_says_which_it_is_on() {
    let (mut game, first) = Game::on(mesh());
    let early = game.send(ground(1.0, 1.0), ground(19.0, 1.0));
    game.run(1);
    let second = game.spawn(NavMap::new(grid()));
    let late = game.send(ground(1.5, 5.5), ground(18.5, 5.5));
    game.run(5);
    assert!(matches!(game.error_of(late), Error::SeveralMaps));
    let map_of = |game: &mut Game, agent| {
        let id = game.navigation().agent_id(agent).unwrap();
        game.navigation().navigator.agent(id).unwrap().map
    };
    for map in [first, second] {
        game.entity(late).insert(OnMap(map));
        game.run(5);
        assert_eq!(map_of(&mut game, late), game.navigation().map_id(map).unwrap());
    }
    assert_eq!(map_of(&mut game, early), game.navigation().map_id(first).unwrap());
    game.walk(late);
    game.assert_no_errors();
}

#[test]
fn the_plug_in_needs_no_assets() {
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, WendwayPlugin::default()));
    app.insert_resource(bevy_time::TimeUpdateStrategy::ManualDuration(FRAME));
    app.world_mut().spawn(NavMap::new(mesh()));
    let agent = app
        .world_mut()
        .spawn((walker(), at(ground(1.0, 1.0)), Destination::Point(ground(3.0, 1.0))))
        .id();
    (0..50).for_each(|_| app.update());
    assert_near(app.world().get::<Transform>(agent).unwrap().translation, ground(3.0, 1.0));
}

#[test]
fn a_disabled_parent_still_places_its_children_and_a_disabled_map_gives_way() {
    let (mut game, first) = Game::on(grid());
    let room = game.spawn(at(ground(10.0, 10.0)));
    game.spawn((NavObstacle::new(Cuboid::new(1.0, 2.0, 22.0)), ChildOf(room)));
    let agent = game.send(ground(1.5, 1.5), ground(1.5, 18.5));
    game.run(5);
    game.entity(room).insert(Disabled);
    game.entity(first).insert(Disabled);
    let second = game.spawn(NavMap::new(mesh()));
    game.walk(agent);
    assert_eq!(game.distance(second, ground(1.5, 1.5), ground(18.5, 1.5)), None);
    assert_eq!(game.distance(first, ground(1.5, 1.5), ground(18.5, 1.5)), Some(17.0));
    game.assert_no_errors();
}

#[test]
fn a_refused_order_is_given_again_on_the_next_map() {
    let (mut game, map) = Game::on(grid());
    let agent = game.send(ground(1.5, 1.5), ground(25.5, 1.5));
    game.run(3);
    game.error_of(agent);
    game.entity(map).insert(NavMap::new(Map::square(30, 30, Rules::EIGHT_WAY).unwrap()));
    game.walk(agent);
}
