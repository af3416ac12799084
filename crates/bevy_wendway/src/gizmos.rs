//! Drawing maps, paths and bodies with gizmos.

mod outlines;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_color::palettes::tailwind::{AMBER_400, EMERALD_400, FUCHSIA_400, ROSE_500, SKY_400};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_gizmos::AppGizmoBuilder;
use bevy_gizmos::config::{GizmoConfig, GizmoConfigGroup};
use bevy_gizmos::gizmos::Gizmos;
use bevy_math::{Isometry3d, Quat, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::TransformSystems;

use self::outlines::Outline;
use crate::agent::{AgentState, NavAgent};
use crate::navigation::{Navigation, space_of};
use crate::space::{to_vec3, up};

/// Draws what the navigator knows. Add it after `DefaultPlugins` and `WendwayPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct WendwayGizmosPlugin;

/// What is drawn, and in which colour. `None` hides a thing. Change it through Bevy's `GizmoConfigStore`.
#[derive(Clone, Copy, Debug, GizmoConfigGroup, Reflect)]
pub struct NavGizmos {
    /// The edges of the ground, with obstacles cut out.
    pub walls: Option<Color>,
    /// The edges between a mesh's polygons.
    pub polygons: Option<Color>,
    /// Links, and the edges between waypoints.
    pub links: Option<Color>,
    /// Each agent's body.
    pub agents: Option<Color>,
    /// The way that each agent has yet to go.
    pub paths: Option<Color>,
}

impl Default for NavGizmos {
    fn default() -> Self {
        Self {
            walls: Some(ROSE_500.into()),
            polygons: Some(SKY_400.into()),
            links: Some(FUCHSIA_400.into()),
            agents: Some(EMERALD_400.into()),
            paths: Some(AMBER_400.into()),
        }
    }
}

impl Plugin for WendwayGizmosPlugin {
    fn build(&self, app: &mut App) {
        // Lines lie on the ground, which would otherwise hide them here and there.
        let mut config = GizmoConfig { depth_bias: -0.002, ..GizmoConfig::default() };
        config.line.width = 1.0;
        app.insert_gizmo_config(NavGizmos::default(), config)
            .add_systems(PostUpdate, (draw_maps, draw_agents).after(TransformSystems::Propagate));
    }
}

fn draw_maps(
    navigation: Res<Navigation>,
    mut outlines: Local<EntityHashMap<Outline>>,
    mut gizmos: Gizmos<NavGizmos>,
) {
    outlines.retain(|&map, _| navigation.map(map).is_ok());
    let (NavGizmos { walls, polygons, links, .. }, is_on) =
        (*gizmos.config_ext, gizmos.config.enabled);
    for entity in navigation.enabled_maps().map(|(entity, _)| entity).filter(|_| is_on) {
        let Ok(map) = navigation.map(entity) else { continue };
        let outline = outlines.entry(entity).or_default();
        outline.refresh(map);
        for (lines, colour) in [(&outline.inner_edges, polygons), (&outline.walls, walls)] {
            let Some(colour) = colour else { continue };
            lines.iter().for_each(|&[from, to]| gizmos.line(from, to, colour));
        }
        if let Some(colour) = links {
            map.links()
                .iter()
                .for_each(|link| _ = gizmos.arrow(to_vec3(link.from), to_vec3(link.to), colour));
        }
    }
}

fn draw_agents(
    navigation: Res<Navigation>,
    agents: Query<(&NavAgent, &AgentState)>,
    mut gizmos: Gizmos<NavGizmos>,
) {
    let (navigator, colours) = (&navigation.navigator, *gizmos.config_ext);
    for (component, state) in &agents {
        let Some(agent) = state.id.and_then(|id| navigator.agent(id).ok()) else { continue };
        if let (Some(colour), Ok(map)) = (colours.agents, navigator.map(agent.map)) {
            let level = Quat::from_rotation_arc(Vec3::Z, up(space_of(map)));
            gizmos.circle(
                Isometry3d::new(to_vec3(agent.position), level),
                component.options.radius,
                colour,
            );
        }
        if let (Some(colour), Ok(path)) = (colours.paths, navigator.remaining_path(agent.id)) {
            gizmos.linestrip([agent.position].into_iter().chain(path).map(to_vec3), colour);
        }
    }
}
