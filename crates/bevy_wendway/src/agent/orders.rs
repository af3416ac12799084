//! Giving agents the orders that their destinations stand for.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use wendway::{AgentId, GroupOptions, Navigator, Point};

use super::binding::Body;
use super::{Destination, NavAgent};
use crate::disc::NavDisc;
use crate::error::Result;
use crate::space::{Poses, base_of, map_point};

/// The agents of one map that have been given the same [`Destination::Group`] in this frame.
pub(super) struct Group {
    map: Entity,
    position: Point,
    options: GroupOptions,
    ids: Vec<AgentId>,
    pub members: Vec<Entity>,
}

#[derive(SystemParam)]
pub(super) struct Orders<'w, 's> {
    poses: Poses<'w, 's>,
    bodies: Query<'w, 's, AnyOf<(&'static NavAgent, &'static NavDisc)>>,
    commands: Commands<'w, 's>,
    groups: Local<'s, Vec<Group>>,
}

impl Orders<'_, '_> {
    /// Gives an agent its order or, if that is a group's, adds the agent to the group.
    pub fn give(
        &mut self,
        navigator: &mut Navigator,
        entity: Entity,
        body: &Body,
        order: Destination,
    ) -> Result {
        let space = body.mounting.space;
        match order {
            Destination::Point(at) => navigator.set_destination(body.id, map_point(space, at))?,
            Destination::Entity(target) => match self.poses.of(target) {
                Ok(pose) => {
                    navigator.chase(body.id, base_of(space, &pose, self.base_offset(target)))?
                }
                Err(_) => _ = self.commands.entity(entity).try_remove::<Destination>(),
            },
            Destination::Group { position, keep_formation, match_speed } => {
                let options = GroupOptions::default()
                    .with_keep_formation(keep_formation)
                    .with_match_speed(match_speed);
                let group = self.group(body.map, map_point(space, position), options);
                group.ids.push(body.id);
                group.members.push(entity);
            }
        }
        Ok(())
    }

    /// The groups that have been gathered since the last call.
    pub fn take_groups(&mut self) -> Vec<Group> {
        core::mem::take(&mut self.groups)
    }

    fn base_offset(&self, target: Entity) -> f32 {
        match self.bodies.get(target) {
            Ok((Some(agent), _)) => agent.base_offset,
            Ok((_, Some(disc))) => disc.base_offset,
            _ => 0.0,
        }
    }

    fn group(&mut self, map: Entity, position: Point, options: GroupOptions) -> &mut Group {
        let is_same = |it: &Group| (it.map, it.position, it.options) == (map, position, options);
        let at = self.groups.iter().rposition(is_same).unwrap_or_else(|| {
            self.groups.push(Group {
                map,
                position,
                options,
                ids: Vec::new(),
                members: Vec::new(),
            });
            self.groups.len() - 1
        });
        &mut self.groups[at]
    }
}

impl Group {
    pub fn send(&self, navigator: &mut Navigator) -> Result {
        Ok(navigator.move_group(&self.ids, self.position, &self.options)?)
    }
}
