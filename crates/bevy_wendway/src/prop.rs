//! Keeping *props*, which are obstacles, areas, links and discs, in step with their entities.

use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_time::Time;

use crate::departure::on_departure;
use crate::error::{Fault, Reporter, Result};
use crate::navigation::{Navigation, OnMap, ReadyMap};
use crate::space::Poses;

/// A component that puts something on a map, at its entity's transform.
pub(crate) trait Prop: Component + Sized {
    /// What the navigator knows the thing by.
    type Id: Copy + Send + Sync;

    fn add(&self, navigation: &mut Navigation, map: ReadyMap, pose: &Affine3A) -> Result<Self::Id>;

    /// Follows the entity to its `pose`, `seconds` after the last call. Returns `false` if the thing must be added afresh.
    fn follow(
        &self,
        _navigation: &mut Navigation,
        placed: &Placed<Self::Id>,
        pose: &Affine3A,
        _seconds: f32,
    ) -> bool {
        placed.pose == *pose
    }

    /// Takes the thing off its map. That fails, harmlessly, if the map has been removed.
    fn remove(navigation: &mut Navigation, id: Self::Id) -> wendway::Result<()>;
}

/// Where a prop was last put.
#[derive(Clone, Copy)]
pub(crate) struct Placed<Id> {
    pub id: Id,
    pub map: ReadyMap,
    pub pose: Affine3A,
}

/// The plug-in's record of an entity's prop.
#[derive(Component)]
pub(crate) struct Record<P: Prop> {
    placed: Option<Placed<P::Id>>,
    fault: Fault,
}

impl<P: Prop> Default for Record<P> {
    fn default() -> Self {
        Self { placed: None, fault: Fault::default() }
    }
}

impl<P: Prop> Record<P> {
    fn clear(&mut self, navigation: &mut Navigation) {
        if let Some(placed) = self.placed.take() {
            _ = P::remove(navigation, placed.id);
        }
    }
}

/// Returns the system that places the props of one type, and has them taken off their maps when their entities go.
pub(crate) fn register<P: Prop>(world: &mut World) -> impl System<In = (), Out = ()> + use<P> {
    on_departure::<P, Record<P>>(world, |_, record, navigation| record.clear(navigation));
    IntoSystem::into_system(place::<P>)
}

/// Adds and moves the props of one type. One that is refused is tried again in each frame.
fn place<P: Prop>(
    mut props: Query<(Entity, Ref<P>, Option<&OnMap>, &mut Record<P>)>,
    mut navigation: ResMut<Navigation>,
    (poses, time): (Poses, Res<Time>),
    mut reporter: Reporter,
) {
    for (entity, prop, on_map, record) in &mut props {
        let record = record.into_inner();
        let map = navigation.map_for(on_map, record.placed.map(|placed| placed.map.entity));
        let wanted = map.and_then(|map| Ok((map, poses.of(entity)?)));
        if let (Some(placed), Ok((map, pose))) = (&mut record.placed, &wanted)
            && Some(placed.map) == *map
            && !prop.is_changed()
            && prop.follow(&mut navigation, placed, pose, time.delta_secs())
        {
            placed.pose = *pose;
            continue;
        }
        record.clear(&mut navigation);
        let placed = wanted.and_then(|(map, pose)| {
            map.map(|map| Ok(Placed { id: prop.add(&mut navigation, map, &pose)?, map, pose }))
                .transpose()
        });
        record.placed = reporter.check_once(entity, &mut record.fault, placed).flatten();
    }
}
