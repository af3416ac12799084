//! Calls on a large map, while the allocator refuses anything large.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{null, null_mut};

use wendway_ffi::WendwayStatus::{Ok as Done, OutOfMemory, StaleHandle};
use wendway_ffi::*;

thread_local! {
    /// The most bytes that this thread may ask for at once.
    static CAP: Cell<usize> = const { Cell::new(usize::MAX) };
}

struct Capped;

#[global_allocator]
static CAPPED: Capped = Capped;

// SAFETY: all memory comes from the system's allocator, and goes back to it.
unsafe impl GlobalAlloc for Capped {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > CAP.get() { null_mut() } else { unsafe { System.alloc(layout) } }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

fn capped(call: impl FnOnce() -> WendwayStatus) -> WendwayStatus {
    CAP.set(1 << 15);
    let status = call();
    CAP.set(usize::MAX);
    status
}

/// A navigator, and two large maps in it.
fn level() -> (WendwayNavigator, [WendwayMap; 2]) {
    let (mut navigator, mut maps) = (0, [0; 2]);
    assert_eq!(unsafe { wendway_create(&mut navigator) }, Done);
    for map in &mut maps {
        assert_eq!(unsafe { wendway_add_square(navigator, 1024, 1024, null(), map) }, Done);
    }
    (navigator, maps)
}

fn hash_of(navigator: WendwayNavigator) -> u64 {
    let mut hash = 0;
    assert_eq!(unsafe { wendway_state_hash(navigator, &mut hash) }, Done);
    hash
}

#[test]
fn a_call_that_cannot_copy_a_map_says_so_and_changes_nothing() {
    let (navigator, [map, other]) = level();
    let (before, all, mut count) = (hash_of(navigator), WendwaySavedMaps::All as u32, 0);
    let mut bytes = vec![0; 1 << 24];
    let (start, room) = (bytes.as_mut_ptr(), bytes.len() as u32);
    assert_eq!(unsafe { wendway_save(navigator, all, start, room, &mut count) }, Done);
    let statuses = [
        capped(|| unsafe { wendway_set_placement(navigator, map, null()) }),
        capped(|| wendway_set_climb(navigator, map, 1.0, 45.0)),
        capped(|| wendway_replace_map(navigator, map, other)),
        capped(|| unsafe { wendway_restore(navigator, start, count) }),
        capped(|| unsafe { wendway_save(navigator, all, start, room, &mut count) }),
    ];
    assert_eq!((statuses, hash_of(navigator)), ([OutOfMemory; 5], before));
    assert_eq!(wendway_destroy(navigator), Done);
}

#[test]
fn a_movement_range_that_has_no_room_says_so() {
    let (navigator, [map, _]) = level();
    let (from, mut count) = (WendwayNode::default(), 0);
    let status = capped(|| unsafe {
        wendway_movement_range(navigator, map, from, null(), null_mut(), 0, &mut count)
    });
    assert_eq!((status, wendway_destroy(navigator)), (OutOfMemory, Done));
}

#[test]
fn a_clone_or_a_shared_map_copies_no_cells_until_an_edit() {
    let (navigator, [map, _]) = level();
    let (mut clone, mut shared) = (0, 0);
    assert_eq!(capped(|| unsafe { wendway_clone(navigator, &mut clone) }), Done);
    assert_eq!(capped(|| unsafe { wendway_share_map(navigator, map, &mut shared) }), Done);
    assert_eq!(capped(|| wendway_copy_from(navigator, clone)), Done);
    let cell = WendwayNode::default();
    assert_eq!(capped(|| wendway_set_open(navigator, map, cell, 0)), OutOfMemory);
    assert_eq!(
        [(); 2].map(|()| capped(|| wendway_remove_map(navigator, map))),
        [Done, StaleHandle]
    );
    assert_eq!(wendway_destroy_shared_map(shared), Done);
    assert_eq!([navigator, clone].map(|navigator| wendway_destroy(navigator)), [Done; 2]);
}
