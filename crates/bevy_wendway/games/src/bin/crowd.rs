use bevy::prelude::*;
use bevy_wendway::prelude::*;

fn main() {
    let plugins = (DefaultPlugins, WendwayPlugin::default(), WendwayGizmosPlugin);
    App::new().add_plugins(plugins).add_systems(Startup, spawn).add_systems(Update, sway).run();
}

fn spawn(mut commands: Commands) -> Result {
    let placement = Placement::flat([-600.0, -320.0], 20.0);
    commands.spawn(NavMap::new(Map::square(60, 32, Rules::EIGHT_WAY)?.with_placement(placement)?));
    commands.spawn(Camera2d);
    let wall = Rectangle::new(80.0, 280.0);
    commands.spawn((NavObstacle::new(wall), Sprite::from_color(Color::WHITE, wall.size())));
    for place in 0..100 {
        let start = Vec3::new((place % 10) as f32 - 17.0, (place / 10) as f32 - 4.5, 0.0) * 30.0;
        let goal = Destination::Point(start + Vec3::X * 750.0);
        commands.spawn((NavAgent::new(8.0, 90.0), Transform::from_translation(start), goal));
    }
    Ok(())
}

fn sway(time: Res<Time>, mut wall: Single<&mut Transform, With<NavObstacle>>) {
    wall.translation.y = 100.0 * (0.5 * time.elapsed_secs()).sin();
}
