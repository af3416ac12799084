//! Obstacles, areas, links and discs.

use bevy_wendway::Solid;

use crate::game::*;

/// Whether a point of a solid's own space is inside it.
fn holds(solid: Solid, point: Vec3) -> bool {
    match solid {
        Solid::Cuboid(it) => point.abs().cmple(it.half_size).all(),
        Solid::Cylinder(it) => point.xz().length() <= it.radius && point.y.abs() <= it.half_height,
        Solid::Sphere(it) => point.length() <= it.radius,
        _ => unreachable!(),
    }
}

#[test]
fn a_solid_blocks_the_ground_under_it_however_it_is_turned_and_scaled() {
    let (mut rng, (mut game, map)) = (fastrand::Rng::with_seed(1), Game::on(mesh()));
    let mut random =
        || Vec3::from_array([(); 3].map(|()| (f64::from(rng.u32(..1000)) / 1000.0) as f32));
    let obstacle = game.spawn(());
    for round in 0..60 {
        let solid: Solid = [
            Cuboid::new(2.0, 3.0, 4.0).into(),
            Cylinder::new(1.0, 4.0).into(),
            Sphere::new(2.0).into(),
        ][round % 3];
        let scale = if round % 3 == 2 { Vec3::splat(random().x + 0.5) } else { random() + 0.5 };
        let axes = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE][round % 4];
        let rotation = Quat::from_scaled_axis(axes * random() * 6.0);
        let pose =
            at(ground(10.0, 10.0) + random().with_y(0.0)).with_rotation(rotation).with_scale(scale);
        game.entity(obstacle).insert((NavObstacle(solid), pose));
        game.run(1);
        let inverse = pose.compute_affine().inverse();
        for _ in 0..40 {
            let point = ground(7.0, 7.0) + 7.0 * random().with_y(0.0);
            let is_under = |growth: f32| {
                let column = (-400..400)
                    .map(|step| inverse.transform_point3(point.with_y(step as f32 / 80.0)));
                column.into_iter().any(|it| holds(solid, it / growth))
            };
            let level = game.navigation().map(map).unwrap();
            let is_open =
                level.nearest(point.to_array(), 0.001, &PathOptions::default()).unwrap().is_some();
            assert!(
                if is_open { !is_under(0.97) } else { is_under(1.06) },
                "{solid:?} {pose:?} {point}"
            );
        }
    }
    game.assert_no_errors();
}

#[test]
fn flat_shapes_block_a_flat_map_at_any_depth() {
    for solid in [Solid::from(Rectangle::new(2.0, 30.0)), Circle::new(1.0).into()] {
        let (mut game, map) = Game::on(flat_grid());
        let stretch = if matches!(solid, Solid::Circle(_)) { 30.0 } else { 1.0 };
        let wall = game.spawn((
            NavObstacle(solid),
            at(Vec3::new(10.0, 10.0, 50.0)).with_scale(Vec3::new(1.0, stretch, 1.0)),
        ));
        let (from, to) = (Vec3::new(1.5, 1.5, 0.0), Vec3::new(18.5, 1.5, 0.0));
        game.run(1);
        assert_eq!(game.distance(map, from, to), None);
        game.transform(wall).rotate_z(std::f32::consts::FRAC_PI_2);
        game.run(1);
        assert_eq!(game.distance(map, from, to), Some(17.0));
    }
}

#[test]
fn an_obstacle_follows_its_parent_in_the_same_frame() {
    let (mut game, map) = Game::on(mesh());
    let cart = game.spawn(at(ground(10.0, 50.0)));
    game.spawn((NavObstacle::new(Cuboid::new(1.0, 2.0, 22.0)), ChildOf(cart)));
    game.run(1);
    assert_eq!(game.distance(map, ground(1.0, 5.0), ground(19.0, 5.0)), Some(18.0));
    game.transform(cart).translation.z = 10.0;
    game.run(1);
    assert_eq!(game.distance(map, ground(1.0, 5.0), ground(19.0, 5.0)), None);
}

#[test]
fn an_area_is_walked_round_while_its_kind_is_costly() {
    let (mut game, map) =
        Game::on(mesh().with_weights(Weights::new().with(1, 20.0).unwrap()).unwrap());
    let fire = game.spawn((NavArea::new(Cylinder::new(4.0, 1.0), 1), at(ground(10.0, 10.0))));
    game.run(1);
    assert!(game.distance(map, ground(1.0, 10.0), ground(19.0, 10.0)).unwrap() > 19.5);
    game.entity(fire).get_mut::<NavArea>().unwrap().kind = 2;
    game.run(1);
    assert!(game.distance(map, ground(1.0, 10.0), ground(19.0, 10.0)).unwrap() < 18.01);
}

#[test]
fn a_link_is_crossed_moved_and_removed() {
    for level in [grid, mesh] {
        let (mut game, map) = Game::on(level());
        game.spawn((NavObstacle::new(Cuboid::new(2.0, 2.0, 22.0)), at(ground(10.0, 10.0))));
        let jump = NavLink::new(Vec3::X * -2.5, Vec3::X * 2.5)
            .with_options(LinkOptions::default().with_two_way(true));
        let link = game.spawn((jump, at(ground(10.0, 3.5))));
        game.run(1);
        game.transform(link).translation.z = 15.5;
        game.entity(map).insert(NavMap::new(level()));
        let (east, west) = (ground(18.5, 1.5), ground(1.5, 1.5));
        let body = walker().with_options(|options| options.with_wait_at_links(true));
        let agent = game.spawn((body, at(east), Destination::Point(west)));
        let event = game.wait_for::<AgentEvent>();
        let EventKind::ReachedLink { to, .. } = event.kind else { panic!("{event:?}") };
        assert_near(to_vec3(to), ground(7.5, 15.5));

        // The game plays the jump.
        game.transform(agent).translation = Vec3::new(10.0, 3.0, 15.5);
        game.run(5);
        assert_eq!((game.position(agent).y, game.state(agent).status), (3.0, AgentStatus::AtLink));
        game.navigation().finish_link(agent).unwrap();
        game.walk(agent);

        game.entity(link).despawn();
        assert!(game.navigation().map(map).unwrap().links().is_empty());
        game.assert_no_errors();
    }
}

#[test]
fn an_agent_gets_out_of_the_way_of_a_disc() {
    let (mut game, _) = Game::on(mesh());
    let car = game.spawn((NavDisc::new(1.0), at(ground(2.0, 10.0))));
    let bystander = game.spawn((walker(), at(ground(10.0, 10.1))));
    for _ in 0..250 {
        game.transform(car).translation.x += 0.06;
        game.run(1);
        assert!(game.position(car).distance(game.position(bystander)) > 1.3);
    }
}

#[test]
fn a_link_on_a_grid_lasts_while_any_entity_or_the_map_itself_has_it() {
    let (mut game, map) = Game::on(grid());
    let (start, end) = (ground(1.5, 1.5), ground(15.5, 15.5));
    let costs = |game: &mut Game| -> Vec<f32> {
        game.run(1);
        game.navigation().map(map).unwrap().links().iter().map(|link| link.cost).collect()
    };
    let link = |cost| NavLink::new(start, end).with_options(LinkOptions::default().with_cost(cost));
    let [cheap, dear] = [1.0, 2.0].map(|cost| game.spawn(link(cost)));
    assert_eq!(costs(&mut game), [1.0]);
    game.entity(cheap).despawn();
    assert_eq!(costs(&mut game), [2.0]);
    game.entity(dear).despawn();
    assert!(costs(&mut game).is_empty());

    let id = game.navigation().map_id(map).unwrap();
    game.navigation().navigator.set_link(id, to_point(start), to_point(end), 7.0).unwrap();
    let shortcut = game.spawn(link(3.0));
    assert_eq!(costs(&mut game), [3.0]);
    game.entity(shortcut).despawn();
    assert_eq!(costs(&mut game), [7.0]);
}
