//! A 3D level that is baked from its meshes. A crowd goes between the yard and a terrace, past a turning beam.

use bevy::color::palettes::tailwind::{ORANGE_500, ROSE_600, SKY_700, STONE_400, STONE_500};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_wendway::prelude::*;

const RADIUS: f32 = 0.35;
const HEIGHT: f32 = 1.7;
const TERRACE_TOP: f32 = 2.0;

/// The end of an agent's round trip that it is not now going to.
#[derive(Component)]
struct OtherEnd(Destination);

/// Gives entities their looks.
#[derive(SystemParam)]
struct Looks<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Looks<'_> {
    fn of(
        &mut self,
        form: impl Into<Mesh>,
        colour: Srgba,
    ) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
        (Mesh3d(self.meshes.add(form)), MeshMaterial3d(self.materials.add(Color::from(colour))))
    }
}

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, WendwayPlugin::default(), WendwayGizmosPlugin))
        .add_systems(Startup, (spawn_level, spawn_crowd, spawn_view))
        .add_systems(Update, (turn_beam, turn_back))
        .run();
}

fn spawn_level(mut commands: Commands, mut looks: Looks) {
    let agent = BakeOptions::default().with_radius(RADIUS).with_height(HEIGHT).with_max_step(0.4);
    commands.spawn(NavMap::baked(agent));

    let mut block = |low: [f32; 3], high: [f32; 3], colour: Srgba, geometry: NavGeometry| {
        let (low, high) = (Vec3::from(low), Vec3::from(high));
        let middle = Transform::from_translation(low.midpoint(high));
        commands.spawn((looks.of(Cuboid::from_corners(low, high), colour), middle, geometry));
    };
    block([-16.0, -0.5, -9.0], [16.0, 0.0, 9.0], STONE_500, NavGeometry::Solid);
    block([9.0, 0.0, -9.0], [16.0, TERRACE_TOP, 9.0], STONE_400, NavGeometry::Solid);
    block([-8.0, 0.0, 3.0], [-3.0, 0.05, 9.0], SKY_700, NavGeometry::Unwalkable);
    for step in 1..8_u8 {
        let (x, top) = (5.0 + 0.5 * f32::from(step), TERRACE_TOP * f32::from(step) / 8.0);
        block([x, 0.0, 2.0], [x + 0.5, top, 7.0], STONE_400, NavGeometry::Solid);
    }

    let beam = Cuboid::new(0.6, 1.0, 7.0);
    commands.spawn((
        NavObstacle::new(beam),
        looks.of(beam, ROSE_600),
        Transform::from_xyz(0.0, 0.5, -1.0),
    ));
    let drop = NavLink::new(Vec3::new(9.6, TERRACE_TOP, -6.0), Vec3::new(7.5, 0.0, -6.0));
    commands.spawn(drop.with_options(LinkOptions::default().with_cost(3.0)));
}

fn spawn_crowd(mut commands: Commands, mut looks: Looks) {
    let body = looks.of(Capsule3d::new(RADIUS, HEIGHT - 2.0 * RADIUS), ORANGE_500);
    let agent = NavAgent::new(RADIUS, 3.5).with_base_offset(HEIGHT / 2.0);
    let agent = agent.with_options(|options| options.with_link_speed(5.0));
    for place in 0..36_u8 {
        let home = Vec3::new(-14.5 + f32::from(place % 4), 0.0, -7.0 + 1.5 * f32::from(place / 4));
        let away = home + Vec3::new(26.0, TERRACE_TOP, 0.0);
        let start = Transform::from_translation(home + Vec3::Y * agent.base_offset);
        let ends = (Destination::Point(away), OtherEnd(Destination::Point(home)));
        commands.spawn((agent.clone(), body.clone(), start, ends));
    }
}

fn spawn_view(mut commands: Commands) {
    let camera =
        Transform::from_xyz(-3.0, 20.0, 20.0).looking_at(Vec3::new(0.5, 0.0, 1.0), Vec3::Y);
    commands.spawn((Camera3d::default(), camera));
    let sun = Transform::default().looking_to(Vec3::new(0.4, -1.0, -0.6), Vec3::Y);
    commands.spawn((DirectionalLight { illuminance: 3000.0, ..default() }, sun));
}

fn turn_beam(time: Res<Time>, mut beam: Single<&mut Transform, With<NavObstacle>>) {
    beam.rotate_y(0.25 * time.delta_secs());
}

fn turn_back(
    mut events: MessageReader<AgentEvent>,
    mut agents: Query<(&mut Destination, &mut OtherEnd)>,
) {
    for event in events.read().filter(|event| event.kind == EventKind::Arrived) {
        if let Ok((mut destination, mut other)) = agents.get_mut(event.agent) {
            info!("{} has arrived at {:?}", event.agent, *destination);
            std::mem::swap(&mut *destination, &mut other.0);
        }
    }
}
