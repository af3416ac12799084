//! Searchers on real threads.

use std::ptr::{null, null_mut};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::thread;

use wendway_ffi::WendwayStatus::{BufferTooSmall, Busy, Ok as Done, StaleHandle};
use wendway_ffi::*;

const SIDE: i32 = 64;

fn made(make: impl FnOnce(*mut u64) -> WendwayStatus) -> u64 {
    let mut handle = 0;
    assert_eq!(make(&mut handle), Done);
    handle
}

fn cell(x: i32, y: i32) -> WendwayNode {
    WendwayNode { x, y, z: 0 }
}

/// A navigator, and an open grid in it.
fn level() -> (WendwayNavigator, WendwayMap) {
    let navigator = made(|out| unsafe { wendway_create(out) });
    let side = SIDE as u32;
    (navigator, made(|out| unsafe { wendway_add_square(navigator, side, side, null(), out) }))
}

/// The cost of crossing the grid along a row.
fn cross(searcher: WendwaySearcher, map: WendwaySharedMap, row: i32) -> Result<f64, WendwayStatus> {
    let (from, to, mut path) = (cell(0, row), cell(SIDE - 1, row), std::mem::MaybeUninit::uninit());
    let out = path.as_mut_ptr();
    match unsafe {
        wendway_searcher_find_node_path(searcher, map, from, to, null(), null_mut(), 0, out)
    } {
        // SAFETY: the answer is filled in even if the buffer is too small.
        BufferTooSmall => Ok(unsafe { path.assume_init() }.cost),
        status => Err(status),
    }
}

#[test]
fn threads_search_one_map_while_its_navigator_is_edited_and_are_never_refused() {
    let (navigator, map) = level();
    let shared = made(|out| unsafe { wendway_share_map(navigator, map, out) });
    thread::scope(|scope| {
        let jobs = [0, 1, 2, 3].map(|row| {
            scope.spawn(move || {
                let searcher = made(|out| unsafe { wendway_create_searcher(out) });
                (0..3_000).for_each(|_| assert_eq!(cross(searcher, shared, row), Ok(63.0)));
                assert_eq!(wendway_destroy_searcher(searcher), Done);
            })
        });
        for frame in (0..).take_while(|_| !jobs.iter().all(|job| job.is_finished())) {
            let (top, bottom) = (cell(30, 0), cell(30, SIDE - 1));
            assert_eq!(wendway_fill_open(navigator, map, top, bottom, frame % 2), Done);
            assert_eq!(wendway_update(navigator, 0.1), Done);
        }
    });
    assert_eq!([wendway_destroy(navigator), wendway_destroy_shared_map(shared)], [Done; 2]);
}

#[test]
fn a_map_that_is_destroyed_under_its_searches_gives_right_answers_or_is_stale() {
    let (navigator, map) = level();
    let share = || made(|out| unsafe { wendway_share_map(navigator, map, out) });
    let (latest, answers) = (AtomicU64::new(share()), AtomicU32::new(0));
    thread::scope(|scope| {
        let jobs = [(); 3].map(|()| {
            scope.spawn(|| {
                let searcher = made(|out| unsafe { wendway_create_searcher(out) });
                while answers.load(Relaxed) < 5_000 {
                    match cross(searcher, latest.load(Relaxed), 0) {
                        Ok(63.0) => _ = answers.fetch_add(1, Relaxed),
                        other => assert_eq!(other, Err(StaleHandle)),
                    }
                }
                assert_eq!(wendway_destroy_searcher(searcher), Done);
            })
        });
        for frame in (0..).take_while(|_| !jobs.iter().all(|job| job.is_finished())) {
            // An edit parts the navigator's map from the shared one, so that destroying that frees cells.
            assert_eq!(wendway_set_open(navigator, map, cell(9, 9), frame % 2), Done);
            let old = latest.swap(share(), Relaxed);
            assert_eq!([(); 2].map(|()| wendway_destroy_shared_map(old)), [Done, StaleHandle]);
        }
    });
    assert_eq!(wendway_destroy_shared_map(latest.into_inner()), Done);
    assert_eq!(wendway_destroy(navigator), Done);
}

#[test]
fn a_searcher_is_destroyed_only_between_its_searches() {
    let (navigator, map) = level();
    let shared = made(|out| unsafe { wendway_share_map(navigator, map, out) });
    for _ in 0..20 {
        let (searcher, answers) =
            (made(|out| unsafe { wendway_create_searcher(out) }), AtomicU32::new(0));
        thread::scope(|scope| {
            let job = scope.spawn(|| {
                loop {
                    match cross(searcher, shared, 0) {
                        Ok(63.0) => _ = answers.fetch_add(1, Relaxed),
                        other => return other,
                    }
                    thread::yield_now();
                }
            });
            while answers.load(Relaxed) == 0 && !job.is_finished() {
                thread::yield_now();
            }
            let mut tries = std::iter::repeat_with(|| wendway_destroy_searcher(searcher));
            assert_eq!(tries.find(|&status| status != Busy), Some(Done));
            assert!(matches!(job.join().unwrap(), Err(StaleHandle | Busy)));
        });
        assert_eq!(cross(searcher, shared, 0), Err(StaleHandle));
    }
    assert_eq!([wendway_destroy(navigator), wendway_destroy_shared_map(shared)], [Done; 2]);
}
