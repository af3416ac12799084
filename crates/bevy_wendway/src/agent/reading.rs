//! Copying what the game has done to its agents into the navigator.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use wendway::{AgentStatus, Space};

use super::binding::{Binding, Body, Mounting, horizontal};
use super::orders::Orders;
use super::{Destination, NavAgent};
use crate::departure::on_departure;
use crate::error::{Error, Reporter, Result};
use crate::navigation::{Navigation, OnMap, ReadyMap};
use crate::space::{Poses, base_of, map_point};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct AgentQuery {
    entity: Entity,
    agent: Ref<'static, NavAgent>,
    transform: &'static Transform,
    on_map: Option<Ref<'static, OnMap>>,
    destination: Option<Ref<'static, Destination>>,
    binding: &'static mut Binding,
}

#[derive(SystemParam)]
pub(crate) struct Context<'w, 's> {
    navigation: ResMut<'w, Navigation>,
    poses: Poses<'w, 's>,
    orders: Orders<'w, 's>,
    reporter: Reporter<'w, 's>,
}

/// Adds the observers that take an agent off its map when it is removed, despawned or disabled, and that stop an agent
/// when it loses its destination.
pub(crate) fn observe(world: &mut World) {
    on_departure::<NavAgent, Binding>(world, |entity, binding, navigation| {
        navigation.remove_agent(entity);
        *binding = Binding::default();
    });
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
            || item.on_map.as_ref().is_some_and(Ref::is_changed);
        let is_new = needs_map && context.settle(&mut item);
        let (entity, binding) = (item.entity, item.binding.bypass_change_detection());
        let Some(body) = &mut binding.body else { continue };

        // A fault is forgotten in a frame with no attempt, so only one that is repeated in every frame goes unreported.
        if item.agent.is_changed() && !is_new {
            let result = context.set_options(body, &item.agent);
            context.reporter.check_once(entity, &mut binding.options, result);
        } else {
            binding.options.forget();
        }
        if body.mounting.is_manual || !body.remembers(item.transform) {
            let result = context.follow(entity, body, &item.agent, item.transform);
            context.reporter.check_once(entity, &mut binding.placing, result);
        } else {
            binding.placing.forget();
        }
        let may_now_work = have_maps_changed && body.was_refused;
        let order = item.destination.as_ref().filter(|order| {
            is_new
                || may_now_work
                || order.is_changed()
                || matches!(***order, Destination::Entity(_))
        });
        match order.map(|order| **order) {
            Some(order) => {
                let result =
                    context.orders.give(&mut context.navigation.navigator, entity, body, order);
                // A group's order has its result only when the whole group is known.
                if !matches!(order, Destination::Group { .. }) {
                    context.conclude_order(entity, binding, result);
                }
            }
            None => binding.ordering.forget(),
        }
    }
    for group in context.orders.take_groups() {
        let result = group.send(&mut context.navigation.navigator);
        for &member in &group.members {
            if let Ok(mut item) = agents.get_mut(member) {
                context.conclude_order(member, &mut item.binding, result.clone());
            }
        }
    }
}

impl Context<'_, '_> {
    /// Puts an agent on the map that it belongs on, if it is not there. Returns whether it was added.
    fn settle(&mut self, item: &mut AgentQueryItem) -> bool {
        let (entity, binding) = (item.entity, &mut *item.binding);
        let map =
            self.navigation.map_for(item.on_map.as_deref(), binding.body.map(|body| body.map));
        if let (Some(body), Ok(Some(map))) = (&binding.body, &map)
            && (body.map, body.mounting.space) == (map.entity, map.space)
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
        let (mounting, pose) = (mounting_of(agent, map.space), self.poses.of(entity)?);
        let navigator = &mut self.navigation.navigator;
        let id = navigator.add_agent(
            map.id,
            base_of(mounting.space, &pose, mounting.base_offset),
            &agent.options,
        )?;
        if let Some(heading) = mounting.heading(&pose) {
            // On waypoints that lie in x and y, this may be straight up, and then there is no heading to keep.
            _ = navigator.set_heading(id, heading);
        }
        let heading = navigator.agent(id)?.heading;
        self.navigation.register_agent(entity, id);
        let (translation, rotation) = (transform.translation, transform.rotation.to_array());
        Ok(Body {
            id,
            map: map.entity,
            mounting,
            translation,
            rotation,
            heading,
            was_refused: false,
        })
    }

    fn set_options(&mut self, body: &mut Body, agent: &NavAgent) -> Result {
        if !agent.base_offset.is_finite() {
            return Err(Error::BadOffset);
        }
        self.navigation.navigator.set_agent_options(body.id, &agent.options)?;
        body.mounting = mounting_of(agent, body.mounting.space);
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
        let (old, mounting, pose) = (*body, body.mounting, self.poses.of(entity)?);
        body.remember(transform);
        let navigator = &mut self.navigation.navigator;
        if old.rotation != body.rotation
            && let Some(heading) = mounting.heading(&pose)
        {
            navigator.set_heading(body.id, heading)?;
            body.heading = navigator.agent(body.id)?.heading;
        }
        let position = base_of(mounting.space, &pose, mounting.base_offset);
        if mounting.is_manual {
            return Ok(navigator.set_position(body.id, position)?);
        } else if map_point(mounting.space, old.translation)
            == map_point(mounting.space, body.translation)
        {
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

    /// Stops an agent whose order was refused, and reports why.
    fn conclude_order(&mut self, entity: Entity, binding: &mut Binding, result: Result) {
        let Some(body) = &mut binding.body else { return };
        body.was_refused = result.is_err();
        if body.was_refused {
            _ = self.navigation.navigator.stop(body.id);
        }
        self.reporter.check_once(entity, &mut binding.ordering, result);
    }
}

fn mounting_of(agent: &NavAgent, space: Space) -> Mounting {
    Mounting {
        space,
        is_manual: agent.options.manual,
        base_offset: agent.base_offset,
        forward: agent.forward.and_then(|forward| horizontal(*forward, space)),
    }
}
