//! Keeping *props*, which are obstacles, areas, links and discs, in step with their entities.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Affine3A;
use bevy_time::Time;
use wendway::Navigator;

use crate::error::{Fault, Reporter, Result};
use crate::navigation::{Navigation, OnMap, ReadyMap};
use crate::space::Poses;

/// A component that puts something on a map, at its entity's transform.
pub(crate) trait Prop: Component + Sized {
    /// What the navigator knows the thing by.
    type Id: Copy + Send + Sync;

    fn add(&self, navigator: &mut Navigator, map: ReadyMap, pose: &Affine3A) -> Result<Self::Id>;

    /// Follows the entity to its `pose`, `seconds` after the last call. Returns `false` if the thing must be added afresh.
    fn follow(
        &self,
        _navigator: &mut Navigator,
        placed: &Placed<Self::Id>,
        pose: &Affine3A,
        _seconds: f32,
    ) -> bool {
        placed.pose == *pose
    }

    /// The thing may have gone already, with its map.
    fn remove(navigator: &mut Navigator, id: Self::Id) -> wendway::Result<()>;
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
    fn clear(&mut self, navigator: &mut Navigator) {
        if let Some(placed) = self.placed.take() {
            _ = P::remove(navigator, placed.id);
        }
    }
}

/// Has props of one type taken off their maps when they are removed, despawned or disabled.
pub(crate) fn observe<P: Prop>(world: &mut World) {
    type Records<'w, 's, P> = Query<'w, 's, &'static mut Record<P>, Allow<Disabled>>;
    fn clear<P: Prop>(entity: Entity, mut records: Records<P>, navigation: &mut Navigation) {
        if let Ok(mut record) = records.get_mut(entity) {
            record.clear(&mut navigation.navigator);
        }
    }
    world.add_observer(
        |on: On<Remove, P>, records: Records<P>, mut navigation: ResMut<Navigation>| {
            clear(on.entity, records, &mut navigation);
        },
    );
    world.add_observer(
        |on: On<Add, Disabled>, records: Records<P>, mut navigation: ResMut<Navigation>| {
            clear(on.entity, records, &mut navigation);
        },
    );
}

/// Adds and moves the props of one type. One that is refused is tried again in each frame.
pub(crate) fn place<P: Prop>(
    mut props: Query<(Entity, Ref<P>, Option<&OnMap>, &mut Record<P>)>,
    mut navigation: ResMut<Navigation>,
    (poses, time): (Poses, Res<Time>),
    mut reporter: Reporter,
) {
    for (entity, prop, choice, record) in &mut props {
        let record = record.into_inner();
        let map = navigation.map_for(choice, record.placed.map(|placed| placed.map.entity));
        let (wanted, navigator) =
            (map.and_then(|map| Ok((map, poses.of(entity)?))), &mut navigation.navigator);
        if let (Some(placed), Ok((map, pose))) = (&mut record.placed, &wanted)
            && Some(placed.map) == *map
            && !prop.is_changed()
            && prop.follow(navigator, placed, pose, time.delta_secs())
        {
            placed.pose = *pose;
            continue;
        }
        record.clear(navigator);
        let placed = wanted.and_then(|(map, pose)| {
            map.map(|map| Ok(Placed { id: prop.add(navigator, map, &pose)?, map, pose }))
                .transpose()
        });
        record.placed = reporter.check_once(entity, &mut record.fault, placed).flatten();
    }
}
