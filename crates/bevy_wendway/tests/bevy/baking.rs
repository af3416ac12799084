//! Maps that are baked from the scene.

use bevy_asset::{Assets, Handle};
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology};

use crate::game::*;

const WEST: Vec3 = Vec3::new(-8.0, 0.0, 0.0);
const EAST: Vec3 = Vec3::new(8.0, 0.0, 0.0);

fn add_mesh(game: &mut Game, mesh: impl Into<Mesh>) -> Mesh3d {
    Mesh3d(game.app.world_mut().resource_mut::<Assets<Mesh>>().add(mesh))
}

/// A game with a baked map, that map, and the tagged root of a scene that has a floor.
fn with_floor() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    let map = game.spawn(NavMap::baked(BakeOptions::default().with_radius(0.4)));
    let root = game.spawn((NavGeometry::Solid, Transform::default()));
    let floor = add_mesh(&mut game, Plane3d::new(Vec3::Y, Vec2::splat(10.0)));
    game.spawn((floor, ChildOf(root)));
    (game, map, root)
}

fn add_wall(game: &mut Game, bundle: impl Bundle) -> Entity {
    let wall = add_mesh(game, Cuboid::new(1.0, 6.0, 10.0));
    game.spawn((wall, bundle))
}

/// Whether, once the next bake is ready, the straight way is blocked.
fn is_blocked(game: &mut Game) -> bool {
    let map = game.wait_for::<MapReady>().map;
    game.distance(map, WEST, EAST).unwrap() > 18.0
}

#[test]
fn a_scene_is_baked_again_when_a_mesh_comes_moves_changes_or_goes() {
    let (mut game, _, root) = with_floor();
    let agent = game.send(WEST, EAST);
    assert!(!is_blocked(&mut game));
    let wall = add_wall(&mut game, ChildOf(root));
    assert!(is_blocked(&mut game));
    game.walk(agent);
    game.entity(agent).despawn();

    game.transform(wall).translation.z = 7.0;
    assert!(!is_blocked(&mut game));
    let mesh = game.entity(wall).get::<Mesh3d>().unwrap().id();
    *game.app.world_mut().resource_mut::<Assets<Mesh>>().get_mut(mesh).unwrap() =
        Cuboid::new(1.0, 6.0, 24.0).into();
    assert!(is_blocked(&mut game));
    game.entity(wall).despawn();
    assert!(!is_blocked(&mut game));
    game.assert_no_errors();
}

#[test]
fn what_is_untagged_ignored_or_moving_is_not_baked_and_causes_no_bake() {
    let (mut game, _, root) = with_floor();
    let stray = add_wall(&mut game, ());
    add_wall(&mut game, (NavGeometry::Ignored, ChildOf(root)));
    let cart = game.spawn((NavDisc::new(1.0), ChildOf(root)));
    add_wall(&mut game, ChildOf(cart));
    let agent = game.spawn((walker(), at(WEST), Destination::Point(EAST), ChildOf(root)));
    add_wall(&mut game, ChildOf(agent));
    assert!(!is_blocked(&mut game));
    game.entity(stray).despawn();
    game.walk(agent);
    assert_eq!(game.take::<MapReady>(), []);
}

#[test]
fn a_mesh_that_is_absent_or_empty_is_left_out_until_it_comes() {
    let (mut game, _, root) = with_floor();
    let handle: Handle<Mesh> = game.app.world().resource::<Assets<Mesh>>().reserve_handle();
    game.spawn((Mesh3d(handle.clone()), ChildOf(root)));
    let empty = add_mesh(&mut game, Mesh::new(PrimitiveTopology::TriangleList, Default::default()));
    game.spawn((empty, ChildOf(root)));
    assert!(!is_blocked(&mut game));
    // This mesh has no indices.
    let wall = Mesh::from(Cuboid::new(1.0, 6.0, 10.0)).with_duplicated_vertices();
    game.app.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, wall).unwrap();
    assert!(is_blocked(&mut game));
}

#[test]
fn geometry_can_be_terrain_or_unwalkable() {
    let (mut game, map, root) = with_floor();
    let pond = add_mesh(&mut game, Plane3d::new(Vec3::Y, Vec2::splat(5.0)));
    let pond = game.spawn((pond, NavGeometry::Unwalkable, at(Vec3::Y * 0.05), ChildOf(root)));
    assert!(is_blocked(&mut game));
    game.entity(pond).insert(NavGeometry::Terrain(3));
    assert!(!is_blocked(&mut game));
    let level = game.navigation().map(map).unwrap();
    assert_eq!(level.kind(level.node_at([0.0; 3]).unwrap()), Ok(3));
}

#[test]
fn the_inside_of_a_mirrored_solid_is_no_room() {
    let (mut game, map, root) = with_floor();
    let block = add_mesh(&mut game, Cuboid::new(6.0, 8.0, 6.0));
    game.spawn((block, Transform::from_scale(Vec3::new(-1.0, 1.0, 1.0)), ChildOf(root)));
    game.wait_for::<MapReady>();
    let nearest =
        game.navigation().map(map).unwrap().nearest([0.0; 3], 1.0, &PathOptions::default());
    assert_near(to_vec3(nearest.unwrap().unwrap()), Vec3::Y * 4.0);
}

#[test]
fn a_map_can_go_while_it_is_being_baked() {
    let (mut game, map, _) = with_floor();
    game.run(1);
    game.entity(map).despawn();
    let next = game.spawn(NavMap::baked(BakeOptions::default()));
    assert_eq!(game.wait_for::<MapReady>().map, next);
    game.assert_no_errors();
}

#[test]
fn a_bake_that_cannot_be_done_is_reported_once() {
    let mut game = Game::new();
    let map = game.spawn(NavMap::baked(BakeOptions::default()));
    game.run(5);
    assert!(matches!(game.error_of(map), Error::NothingToBake));
    let wall = add_wall(&mut game, (NavGeometry::Solid, at(Vec3::NAN)));
    assert_eq!(game.wait_for::<NavError>().entity, map);
    game.transform(wall).translation = Vec3::NAN;
    game.run(50);
    game.assert_no_errors();
}

#[test]
fn a_statue_that_comes_alive_leaves_the_bake() {
    let (mut game, _, root) = with_floor();
    let statue = add_wall(&mut game, ChildOf(root));
    assert!(is_blocked(&mut game));
    game.entity(statue).insert(NavDisc::new(1.0));
    assert!(!is_blocked(&mut game));
}

#[test]
fn geometry_is_on_the_map_that_its_nearest_ancestor_names() {
    let (mut game, ..) = with_floor();
    let other = game.spawn(NavMap::new(grid()));
    game.wait_for::<MapReady>();
    let elsewhere = game.spawn((OnMap(other), Transform::default()));
    add_wall(&mut game, (NavGeometry::Solid, ChildOf(elsewhere)));
    game.entity(elsewhere).remove::<OnMap>();
    while !is_blocked(&mut game) {}
    game.entity(elsewhere).insert(OnMap(other));
    assert!(!is_blocked(&mut game));
}

#[test]
fn a_mesh_that_never_stops_moving_is_named() {
    let (mut game, map, root) = with_floor();
    let coin = add_wall(&mut game, ChildOf(root));
    for _ in 0..310 {
        game.transform(coin).rotate_y(0.01);
        game.run(1);
    }
    assert!(matches!(game.error_of(map), Error::RestlessMesh(entity) if entity == coin));
}
