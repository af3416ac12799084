//! Queries from a game's own threads.

use wendway::*;

use crate::common::*;

#[test]
fn threads_that_borrow_a_navigator_get_its_answers() {
    let (from, to, options) = ([0.5, 0.5], [2.5, 1.5], &PathOptions::default());
    for (mut navigator, map) in rings() {
        let expected = navigator.find_path(map, from, to, options).unwrap();
        let find = || Searcher::new().find_path(navigator.map(map)?, from, to, options);
        std::thread::scope(|scope| {
            for job in [(); 3].map(|()| scope.spawn(find)) {
                assert_eq!(job.join().unwrap().as_ref(), Ok(&expected));
            }
        });
    }
}

#[test]
fn a_shared_map_outlasts_edits_and_its_navigator() {
    let (mut navigator, map, gate) = gated(16);
    let versions = [false, true, false].map(|open| {
        navigator.set_open(map, gate, open).unwrap();
        navigator.share_map(map).unwrap()
    });
    drop(navigator);
    let mut searcher = Searcher::new();
    let found = versions.map(|map| {
        searcher.find_node_path(&map, (0, 0), (15, 0), &PathOptions::default()).unwrap().is_found()
    });
    assert_eq!(found, [false, true, false]);
}
