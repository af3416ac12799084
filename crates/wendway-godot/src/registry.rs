//! Which nodes are on which map. Nodes enter and leave the tree in any order, so they are paired only when a map is used.
//!
//! The tree belongs to the main thread, and so does all that is here.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use godot::prelude::*;
use wendway::Space;

use crate::fault::{Fault, Result, require};
use crate::space::node_of;
use crate::world::{Member, World};

pub type SharedWorld = Rc<RefCell<World>>;

struct Entry {
    member: Member,
    /// The map that the node's `map` property names.
    chosen: Option<InstanceId>,
    /// The map that the node is on.
    map: Option<InstanceId>,
}

#[derive(Default)]
struct Registry {
    maps: BTreeMap<InstanceId, (Space, SharedWorld)>,
    members: BTreeMap<InstanceId, Entry>,
    /// The members that have entered the tree or changed since they were last paired with maps.
    unsettled: BTreeSet<InstanceId>,
}

thread_local! {
    static REGISTRY: RefCell<Registry> = RefCell::default();
}

pub fn add_map(id: InstanceId, world: World) {
    REGISTRY.with_borrow_mut(|registry| {
        registry.maps.insert(id, (world.host.space(), Rc::new(RefCell::new(world))));
        registry.unsettled.extend(registry.members.keys());
    });
}

pub fn remove_map(id: InstanceId) {
    REGISTRY.with_borrow_mut(|registry| {
        let Some((_, world)) = registry.maps.remove(&id) else { return };
        for (&member, entry) in
            registry.members.iter_mut().filter(|(_, entry)| entry.map == Some(id))
        {
            world.borrow_mut().dismiss(member);
            entry.map = None;
            registry.unsettled.insert(member);
        }
    });
}

pub fn add_member(id: InstanceId, member: Member, chosen: Option<InstanceId>) {
    REGISTRY.with_borrow_mut(|registry| {
        registry.members.insert(id, Entry { member, chosen, map: None });
        registry.unsettled.insert(id);
    });
}

/// Notes that a member's properties have been set. It does nothing for a node that is outside the tree.
pub fn touch(id: InstanceId, chosen: Option<InstanceId>) {
    REGISTRY.with_borrow_mut(|registry| {
        if let Some(entry) = registry.members.get_mut(&id) {
            entry.chosen = chosen;
            registry.unsettled.insert(id);
        }
    });
}

pub fn remove_member(id: InstanceId) {
    REGISTRY.with_borrow_mut(|registry| {
        registry.unsettled.remove(&id);
        let map = registry.members.remove(&id).and_then(|entry| entry.map);
        registry.world(map).inspect(|world| world.borrow_mut().dismiss(id));
    });
}

/// The world of a map node, with all its members.
pub fn world_of_map(id: InstanceId) -> Result<SharedWorld> {
    settled(|registry| registry.world(Some(id)))?
        .ok_or_else(|| Fault("the map is not in the scene tree; call `add_child` first".into()))
}

/// The world that a member is in.
pub fn world_of_member(id: InstanceId) -> Result<Option<SharedWorld>> {
    settled(|registry| registry.world(registry.members.get(&id)?.map))
}

fn settled<T>(read: impl FnOnce(&Registry) -> T) -> Result<T> {
    require!(
        godot::init::is_main_thread(),
        "maps and agents work only on the main thread; use `call_deferred`, or a WendwayGrid2D"
    );
    REGISTRY.with_borrow_mut(|registry| {
        registry.settle();
        Ok(read(registry))
    })
}

impl Registry {
    fn world(&self, map: Option<InstanceId>) -> Option<SharedWorld> {
        self.maps.get(&map?).map(|(_, world)| world.clone())
    }

    fn settle(&mut self) {
        while let Some(id) = self.unsettled.pop_first() {
            let Some(mut entry) = self.members.remove(&id) else { continue };
            let map = self.map_for(&entry);
            if map != entry.map {
                self.world(entry.map).inspect(|old| old.borrow_mut().dismiss(id));
            }
            self.world(map).inspect(|world| world.borrow_mut().admit(id, &entry.member));
            entry.map = map;
            self.members.insert(id, entry);
        }
    }

    /// The map that a member names, or else the one in its viewport that shares the deepest ancestor with it.
    fn map_for(&self, entry: &Entry) -> Option<InstanceId> {
        if let Some(chosen) = entry.chosen.filter(|&id| node_of::<Node>(Some(id)).is_some()) {
            return self.maps.contains_key(&chosen).then_some(chosen);
        }
        let spatial = match &entry.member {
            Member::Agent(agent) => &agent.body.spatial,
            Member::Fixture(_, host) => host,
        };
        let maps = self.maps.iter().filter(|(_, (space, _))| *space == spatial.space());
        let (node, maps) = (spatial.node(), maps.filter_map(|(&id, _)| node_of::<Node>(Some(id))));
        let maps: Vec<_> = maps.filter(|map| map.get_viewport() == node.get_viewport()).collect();
        std::iter::successors(Some(node), |node| node.get_parent()).find_map(|ancestor| {
            let below = maps.iter().filter(|&map| *map == ancestor || ancestor.is_ancestor_of(map));
            below.min_by_key(|map| depth(map)).map(Gd::instance_id)
        })
    }
}

fn depth(node: &Gd<Node>) -> usize {
    std::iter::successors(node.get_parent(), |node| node.get_parent()).count()
}
