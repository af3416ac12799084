//! Copying the agents' moves and events out of the navigator.

use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_transform::components::Transform;
use wendway::Agent;

use super::binding::{Binding, Body};
use super::{AgentEvent, AgentState};
use crate::navigation::Navigation;
use crate::space::{Poses, to_vec3};

type Outputs = (&'static mut Binding, &'static mut AgentState, &'static mut Transform);

/// Writes the states and transforms of the agents that have no parent.
pub(crate) fn write_agents(
    mut agents: Query<Outputs, Without<ChildOf>>,
    navigation: Res<Navigation>,
) {
    for (mut binding, mut state, mut transform) in &mut agents {
        if let Some((body, agent)) = write_state(&navigation, &mut binding, &mut state) {
            write_transform(body, &agent, &mut transform, None);
        }
    }
}

/// Writes the states and transforms of the agents that have a parent. An agent keeps its place in the world when its parent moves.
pub(crate) fn write_child_agents(
    children: Query<(Entity, &ChildOf), With<Binding>>,
    mut queries: ParamSet<(Poses, Query<Outputs>)>,
    navigation: Res<Navigation>,
) {
    // Siblings are usually together, so their parent's transform is worked out once.
    let mut last = (Entity::PLACEHOLDER, None);
    for (entity, child_of) in &children {
        if last.0 != child_of.parent() {
            let pose = queries.p0().of(child_of.parent()).ok();
            last = (child_of.parent(), pose.filter(|pose| *pose != Affine3A::IDENTITY));
        }
        if let Ok((mut binding, mut state, mut transform)) = queries.p1().get_mut(entity)
            && let Some((body, agent)) = write_state(&navigation, &mut binding, &mut state)
        {
            write_transform(body, &agent, &mut transform, last.1.as_ref());
        }
    }
}

/// Writes an agent's state, and returns the agent if its transform is the plug-in's to write.
#[inline(always)]
fn write_state<'a>(
    navigation: &Navigation,
    binding: &'a mut Mut<Binding>,
    state: &mut Mut<AgentState>,
) -> Option<(&'a mut Body, Agent)> {
    let slot = &mut binding.bypass_change_detection().body;
    let Some(agent) = slot.as_ref().and_then(|body| navigation.navigator.agent(body.id).ok())
    else {
        // An agent that the navigator has lost is added again in the next frame.
        *slot = None;
        state.set_if_neq(AgentState::default());
        return None;
    };
    state.set_if_neq(AgentState {
        id: Some(agent.id),
        status: agent.status,
        velocity: to_vec3(agent.velocity),
        desired_velocity: to_vec3(agent.desired_velocity),
        heading: to_vec3(agent.heading),
        is_stuck: agent.is_stuck,
    });
    slot.as_mut().filter(|body| !body.mounting.is_manual).map(|body| (body, agent))
}

/// Only what has changed is written, so that an agent at rest does not count as changed.
#[inline(always)]
fn write_transform(
    body: &mut Body,
    agent: &Agent,
    transform: &mut Mut<Transform>,
    parent: Option<&Affine3A>,
) {
    let translation = match parent {
        None => body.mounting.translation(agent.position, transform.translation.z),
        Some(parent) => {
            let depth = parent.transform_point3(transform.translation).z;
            parent.inverse().transform_point3(body.mounting.translation(agent.position, depth))
        }
    };
    // A parent with no size has no inverse.
    if transform.translation != translation && translation.is_finite() {
        transform.translation = translation;
    }
    if (body.heading != agent.heading || parent.is_some())
        && let Some(rotation) = body.mounting.rotation(agent.heading)
    {
        let turn = parent.map(|parent| parent.to_scale_rotation_translation().1.inverse());
        let rotation = turn.map_or(rotation, |turn| turn * rotation);
        if transform.rotation != rotation && rotation.is_finite() {
            transform.rotation = rotation;
        }
        body.heading = agent.heading;
    }
    body.remember(transform);
}

/// Turns the navigator's events into messages.
pub(crate) fn write_events(
    mut navigation: ResMut<Navigation>,
    mut messages: MessageWriter<AgentEvent>,
) {
    while let Some(event) = navigation.navigator.next_event() {
        if let Some(agent) = navigation.entity_of(event.agent) {
            messages.write(AgentEvent { agent, kind: event.kind });
        }
    }
}
