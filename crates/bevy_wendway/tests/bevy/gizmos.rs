//! What the gizmos draw.

use bevy_asset::Assets;
use bevy_gizmos::{GizmoAsset, GizmoPlugin};

use crate::game::*;

/// The ends of all the separate lines of the last frame.
fn line_ends(game: &Game) -> Vec<Vec3> {
    let assets = game.app.world().resource::<Assets<GizmoAsset>>();
    assets.iter().flat_map(|(_, asset)| asset.buffer().list_positions.to_vec()).collect()
}

#[test]
fn the_outline_follows_an_obstacle() {
    for map in [grid(), mesh()] {
        let (mut game, map) = Game::on(map);
        game.app.add_plugins((GizmoPlugin, WendwayGizmosPlugin));
        game.send(ground(1.5, 1.5), ground(18.5, 1.5));
        let obstacle =
            game.spawn((NavObstacle::new(Cuboid::new(1.99, 2.0, 1.99)), at(ground(5.0, 10.0))));
        let is_drawn =
            |game: &Game, corner| line_ends(game).iter().any(|end| end.distance(corner) < 0.02);
        game.run(2);
        assert!(is_drawn(&game, ground(20.0, 20.0)) && is_drawn(&game, ground(4.0, 9.0)));
        game.transform(obstacle).translation.x = 15.0;
        game.run(2);
        assert!(is_drawn(&game, ground(14.0, 9.0)) && !is_drawn(&game, ground(4.0, 9.0)));
        game.entity(map).despawn();
        game.run(3);
        assert_eq!(line_ends(&game), []);
    }
}
