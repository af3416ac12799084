//! Noticing that an entity no longer takes part in navigation.

use bevy_ecs::component::Mutable;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

use crate::navigation::Navigation;

type Records<'w, 's, R> = Query<'w, 's, &'static mut R, Allow<Disabled>>;

/// Calls `leave` whenever an entity loses its component `C`, is despawned or is disabled. `R` is the component that holds
/// the plug-in's record of the entity.
pub(crate) fn on_departure<C: Component, R: Component<Mutability = Mutable>>(
    world: &mut World,
    leave: fn(Entity, &mut R, &mut Navigation),
) {
    let depart = move |entity, mut records: Records<R>, mut navigation: ResMut<Navigation>| {
        if let Ok(mut record) = records.get_mut(entity) {
            leave(entity, &mut record, &mut navigation);
        }
    };
    world.add_observer(
        move |on: On<Remove, C>, records: Records<R>, navigation: ResMut<Navigation>| {
            depart(on.entity, records, navigation);
        },
    );
    world.add_observer(
        move |on: On<Add, Disabled>, records: Records<R>, navigation: ResMut<Navigation>| {
            depart(on.entity, records, navigation);
        },
    );
}
