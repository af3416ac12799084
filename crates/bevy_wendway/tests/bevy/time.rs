//! Pausing, fixed timesteps and the order of systems.

use std::time::Duration;

use bevy_time::{Time, TimeUpdateStrategy, Virtual};

use crate::game::*;

#[test]
fn nobody_moves_while_time_is_paused() {
    for plugin in [WendwayPlugin::default(), WendwayPlugin::fixed()] {
        let mut game = Game::with(plugin);
        game.spawn(NavMap::new(mesh()));
        game.spawn((NavDisc::new(1.0), at(ground(5.0, 15.0))));
        let agent = game.send(ground(1.0, 1.0), ground(19.0, 1.0));
        game.run(30);
        game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        let here = game.position(agent);
        game.entity(agent).insert(Destination::Point(ground(1.0, 9.0)));
        game.run(100);
        assert_eq!(game.position(agent), here);
        game.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
        assert!(game.walk(agent)[0].distance(here) < 0.2);
        assert_near(game.position(agent), ground(1.0, 9.0));
        game.assert_no_errors();
    }
}

#[test]
fn a_fixed_timestep_gives_the_same_crowd_at_any_frame_rate() {
    #[derive(Default, Resource)]
    struct Ticks(Vec<Vec<Transform>>);

    let ticks = [5, 33, 100].map(|milliseconds| {
        let mut game = Game::with(WendwayPlugin::fixed());
        let record = |agents: Query<&Transform, With<NavAgent>>, mut ticks: ResMut<Ticks>| {
            ticks.0.push(agents.iter().copied().collect());
        };
        game.app
            .init_resource::<Ticks>()
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
                milliseconds,
            )))
            .add_systems(FixedPostUpdate, record.after(NavSystems::Write));
        game.spawn(NavMap::new(mesh()));
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            game.send(ground(10.0, 10.0) + 4.0 * way, ground(10.0, 10.0) - 4.0 * way);
        }
        game.run(2500 / milliseconds as u32);
        game.app.world().resource::<Ticks>().0[..128].to_vec()
    });
    assert!(ticks[0][0] != ticks[0][127] && ticks[0] == ticks[1] && ticks[0] == ticks[2]);
}

#[test]
fn an_order_that_is_given_before_the_read_set_moves_the_agent_in_that_frame() {
    let (mut game, _) = Game::on(mesh());
    let agent = game.spawn((walker(), at(ground(1.0, 1.0))));
    game.run(2);
    let order = move |mut commands: Commands| {
        commands.entity(agent).insert(Destination::Point(ground(19.0, 1.0)));
    };
    game.app.add_systems(PostUpdate, order.before(NavSystems::Read));
    game.run(1);
    assert!(game.position(agent).x > 1.0);
}

#[test]
fn a_map_becomes_ready_while_a_fixed_timestep_is_paused() {
    let mut game = Game::with(WendwayPlugin::fixed());
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.run(2);
    let map = game.spawn(NavMap::new(mesh()));
    game.run(1);
    assert_eq!(game.take::<MapReady>(), [MapReady { map }]);
}
