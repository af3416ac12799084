//! Copying what the game has done to its agents into the navigator.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use wendway::{AgentStatus, Point, Space};

use super::binding::{Binding, Body, Pivot, level};
use super::{AgentState, Destination, NavAgent};
use crate::error::{Error, Fault, Reporter, Result};
use crate::navigation::{Navigation, OnMap, ReadyMap};
use crate::space::{Poses, on_map};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct AgentQuery {
    entity: Entity,
    agent: Ref<'static, NavAgent>,
    transform: &'static Transform,
    choice: Option<Ref<'static, OnMap>>,
    destination: Option<Ref<'static, Destination>>,
    binding: &'static mut Binding,
}

#[derive(SystemParam)]
pub(crate) struct Context<'w, 's> {
    navigation: ResMut<'w, Navigation>,
    poses: Poses<'w, 's>,
    reporter: Reporter<'w, 's>,
}

/// Has agents taken off their maps when they are removed, despawned or disabled, and stopped when they lose their
/// destinations.
pub(crate) fn observe(world: &mut World) {
    type Agents<'w, 's> =
        Query<'w, 's, (&'static mut Binding, &'static mut AgentState), Allow<Disabled>>;
    fn unbind(entity: Entity, mut agents: Agents, navigation: &mut Navigation) {
        navigation.remove_agent(entity);
        if let Ok((mut binding, mut state)) = agents.get_mut(entity) {
            (*binding, *state) = Default::default();
        }
    }
    world.add_observer(
        |on: On<Remove, NavAgent>, agents: Agents, mut navigation: ResMut<Navigation>| {
            unbind(on.entity, agents, &mut navigation);
        },
    );
    world.add_observer(
        |on: On<Add, Disabled>, agents: Agents, mut navigation: ResMut<Navigation>| {
            unbind(on.entity, agents, &mut navigation);
        },
    );
    world.add_observer(|on: On<Remove, Destination>, mut navigation: ResMut<Navigation>| {
        if let Ok(id) = navigation.agent_id(on.entity) {
            // The agent has gone already if its map has.
            _ = navigation.navigator.stop(id);
        }
    });
}

/// Adds new agents, and passes on changes to the options, transforms and destinations of the rest.
pub(crate) fn read_agents(
    mut agents: Query<AgentQuery>,
    mut context: Context,
    mut map_revision: Local<u64>,
) {
    let revision = context.navigation.map_revision();
    let have_maps_changed = core::mem::replace(&mut *map_revision, revision) != revision;
    for mut item in &mut agents {
        let needs_map = have_maps_changed
            || item.binding.body.is_none()
            || item.choice.as_ref().is_some_and(Ref::is_changed);
        let is_new = needs_map && context.settle(&mut item);
        let Binding { body: Some(body), placing, chasing } = item.binding.bypass_change_detection()
        else {
            continue;
        };
        let entity = item.entity;
        if item.agent.is_changed() && !is_new {
            let result = context.set_options(body, &item.agent);
            context.reporter.check(entity, result);
        }
        if body.pivot.is_manual
            || body.translation != item.transform.translation
            || body.rotation != item.transform.rotation.to_array()
        {
            let result = context.follow(entity, body, &item.agent, item.transform);
            context.reporter.check_once(entity, placing, result);
        }
        match &item.destination {
            Some(destination) if is_new || destination.is_changed() => {
                *chasing = Fault::default();
                context.send(entity, body, **destination, chasing);
            }
            Some(destination) if matches!(**destination, Destination::Entity(_)) => {
                context.send(entity, body, **destination, chasing);
            }
            _ => {}
        }
    }
}

impl Context<'_, '_> {
    /// Puts an agent on the map that it belongs on, if it is not there. Returns whether it was added.
    fn settle(&mut self, item: &mut AgentQueryItem) -> bool {
        let (entity, binding) = (item.entity, &mut *item.binding);
        let map =
            self.navigation.map_for(item.choice.as_deref(), binding.body.map(|body| body.map));
        if let (Some(body), Ok(Some(map))) = (&binding.body, &map)
            && (body.map, body.pivot.space) == (map.entity, map.space)
            && self.navigation.navigator.agent(body.id).is_ok()
        {
            return false;
        }
        self.navigation.remove_agent(entity);
        let body = map.and_then(|map| {
            map.map(|map| self.add(entity, map, &item.agent, item.transform)).transpose()
        });
        binding.body = self.reporter.check_once(entity, &mut binding.placing, body).flatten();
        binding.body.is_some()
    }

    fn add(
        &mut self,
        entity: Entity,
        map: ReadyMap,
        agent: &NavAgent,
        transform: &Transform,
    ) -> Result<Body> {
        let (pivot, pose) = (pivot_of(agent, map.space), self.poses.of(entity)?);
        let navigator = &mut self.navigation.navigator;
        let id = navigator.add_agent(map.id, pivot.position(&pose), &agent.options)?;
        if let Some(heading) = pivot.heading(&pose) {
            // On waypoints that lie in x and y, this may be straight up, and then there is no heading to keep.
            _ = navigator.set_heading(id, heading);
        }
        let heading = navigator.agent(id)?.heading;
        self.navigation.register_agent(entity, id);
        let (translation, rotation) = (transform.translation, transform.rotation.to_array());
        Ok(Body { id, map: map.entity, pivot, translation, rotation, heading })
    }

    fn set_options(&mut self, body: &mut Body, agent: &NavAgent) -> Result {
        if !agent.base_offset.is_finite() {
            return Err(Error::BadOffset);
        }
        self.navigation.navigator.set_agent_options(body.id, &agent.options)?;
        body.pivot = pivot_of(agent, body.pivot.space);
        Ok(())
    }

    /// Moves and turns an agent as the game has moved and turned its entity.
    fn follow(
        &mut self,
        entity: Entity,
        body: &mut Body,
        agent: &NavAgent,
        transform: &Transform,
    ) -> Result {
        let (old, pivot, pose) = (*body, body.pivot, self.poses.of(entity)?);
        body.remember(transform);
        let navigator = &mut self.navigation.navigator;
        if old.rotation != body.rotation
            && let Some(heading) = pivot.heading(&pose)
        {
            navigator.set_heading(body.id, heading)?;
            body.heading = navigator.agent(body.id)?.heading;
        }
        let position = pivot.position(&pose);
        if pivot.is_manual {
            return Ok(navigator.set_position(body.id, position)?);
        } else if on_map(pivot.space, old.translation) == on_map(pivot.space, body.translation) {
            return Ok(());
        }
        // A teleport would halt the agent, which is wrong for a small nudge, or while the game carries it over a link.
        let now = navigator.agent(body.id)?;
        if now.status == AgentStatus::AtLink
            || now.position.distance(position) < agent.options.radius.into()
        {
            Ok(navigator.set_position(body.id, position)?)
        } else {
            Ok(navigator.teleport(body.id, position)?)
        }
    }

    /// Gives an agent its order. If that is refused, the agent stops.
    fn send(&mut self, entity: Entity, body: &Body, destination: Destination, fault: &mut Fault) {
        let position = |at: Vec3| -> Point { on_map(body.pivot.space, at) };
        let navigator = &mut self.navigation.navigator;
        let result = match destination {
            Destination::Point(at) => {
                navigator.set_destination(body.id, position(at)).map_err(Into::into)
            }
            Destination::Entity(target) => self
                .poses
                .of(target)
                .and_then(|pose| Ok(navigator.chase(body.id, position(pose.translation.into()))?)),
        };
        if result.is_err() && !fault.is_reported() {
            _ = navigator.stop(body.id);
        }
        self.reporter.check_once(entity, fault, result);
    }
}

fn pivot_of(agent: &NavAgent, space: Space) -> Pivot {
    Pivot {
        space,
        is_manual: agent.options.manual,
        base_offset: agent.base_offset,
        forward: agent.forward.and_then(|forward| level(*forward, space)),
    }
}
