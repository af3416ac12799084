//! The queue: its budget, its fairness, and what edits do to it.

use crate::common::*;
use wendway::*;

const FAR: (i32, i32) = (199, 0);

/// A wall down the middle makes a search across it long.
fn divided(budget: u32) -> (Navigator, MapId, PathOptions) {
    let (mut navigator, map) = holding(Map::square(200, 200, Rules::EIGHT_WAY).unwrap());
    navigator.fill_open(map, (100, 0), (100, 198), false).unwrap();
    navigator.set_settings(Settings::default().with_budget(budget)).unwrap();
    (navigator, map, PathOptions::default().with_algorithm(Algorithm::AStar))
}

/// The number of updates that it took, and the answer. `frame` runs between each update and its poll.
fn wait(
    navigator: &mut Navigator,
    request: RequestId,
    mut frame: impl FnMut(&mut Navigator, i32),
) -> (i32, Path) {
    let answer = (1..5000).find_map(|number| {
        navigator.update(FRAME).unwrap();
        frame(navigator, number);
        navigator.poll(request).unwrap().map(|path| (number, path))
    });
    answer.expect("it starves")
}

#[test]
fn a_request_gives_what_find_path_does_for_any_budget() {
    for (mut navigator, map) in rings() {
        let options = PathOptions::default();
        let expected = navigator.find_path(map, [0.5, 0.5], [2.5, 2.5], &options).unwrap();
        for budget in [1, 3, 50_000] {
            navigator.set_settings(Settings::default().with_budget(budget)).unwrap();
            let request = navigator.request_path(map, [0.5, 0.5], [2.5, 2.5], &options).unwrap();
            assert_eq!(navigator.poll(request), Ok(None));
            assert_eq!(wait(&mut navigator, request, |_, _| {}).1, expected);
            assert_refused(navigator.poll(request), ErrorKind::StaleHandle);
        }
    }
}

#[test]
fn an_update_keeps_to_its_budget() {
    let (mut navigator, map, options) = divided(500);
    let request = navigator.request_node_path(map, (0, 0), FAR, &options).unwrap();
    let (updates, path) =
        wait(&mut navigator, request, |navigator, _| assert!(navigator.workload().work <= 500));
    assert!(
        path.expanded > 10_000 && updates as u64 >= path.expanded / 1000,
        "{updates}, {}",
        path.expanded
    );
}

#[test]
fn short_requests_do_not_wait_behind_long_ones() {
    let (mut navigator, map, options) = divided(4000);
    let long = [(); 8].map(|()| navigator.request_node_path(map, (0, 0), FAR, &options).unwrap());
    (0..16).for_each(|_| navigator.update(FRAME).unwrap());
    let short = navigator.request_node_path(map, (5, 5), (30, 9), &options).unwrap();
    assert_eq!(wait(&mut navigator, short, |_, _| {}).0, 1);
    assert!(navigator.workload().pending >= 5);
    assert!(long.into_iter().all(|request| wait(&mut navigator, request, |_, _| {}).1.is_found()));
}

#[test]
fn long_requests_are_not_starved_by_a_stream_of_short_ones() {
    let (mut navigator, map, options) = divided(1000);
    let long = navigator.request_node_path(map, (0, 0), FAR, &options).unwrap();
    let (updates, path) = wait(&mut navigator, long, |navigator, _| {
        (0..20)
            .for_each(|_| _ = navigator.request_node_path(map, (5, 5), (9, 9), &options).unwrap());
    });
    assert!(updates as u64 <= path.expanded / 300, "{updates}");
}

#[test]
fn none_starves_when_the_map_is_edited_every_frame() {
    let (mut navigator, map, options) = divided(100);
    let requests =
        [(); 6].map(|()| navigator.request_node_path(map, (0, 0), FAR, &options).unwrap());
    let (mut gap, mut frame) = (199, 0);
    for request in requests {
        let (_, path) = wait(&mut navigator, request, |navigator, _| {
            frame += 1;
            navigator.set_open(map, (199, 199), frame % 2 == 0).unwrap();
            // At first the only gap in the wall keeps moving, which cuts every answer too.
            if frame < 1500 {
                navigator.set_open(map, (100, gap), false).unwrap();
                gap = 150 + (gap + 7) % 47;
                navigator.set_open(map, (100, gap), true).unwrap();
            }
        });
        assert!(path.nodes.contains(&Node::Cell(100, gap)));
    }
}

#[test]
fn an_answer_survives_an_edit_elsewhere_but_not_one_at_a_corner_that_it_passes() {
    let (mut navigator, map) = grid("..../..../..../....");
    let mut ask = |wall| {
        let request =
            navigator.request_path(map, [0.5, 0.5], [3.5, 3.5], &PathOptions::default()).unwrap();
        let (updates, path) = wait(&mut navigator, request, |navigator, _| {
            navigator.set_open(map, wall, false).unwrap()
        });
        (updates, path.points.len() == 2)
    };
    assert_eq!([ask((3, 0)), ask((2, 1))], [(1, true), (2, false)]);
}

#[test]
fn a_cancelled_request_is_gone_wherever_it_was() {
    let (mut navigator, map, options) = divided(3000);
    let requests =
        [(); 7].map(|()| navigator.request_node_path(map, (0, 0), FAR, &options).unwrap());
    (0..9).for_each(|_| navigator.update(FRAME).unwrap());
    navigator.set_settings(Settings::default().with_searches(1)).unwrap();
    assert_eq!(navigator.workload().pending, 7);
    for request in requests {
        navigator.cancel(request).unwrap();
        assert_refused(navigator.cancel(request), ErrorKind::StaleHandle);
    }
    navigator.update(FRAME).unwrap();
    assert_eq!(navigator.workload(), Workload::default());
}

#[test]
fn answering_at_once_leaves_the_state_alone() {
    let (mut navigator, map, options) = divided(500);
    navigator.request_node_path(map, (0, 0), FAR, &options).unwrap();
    navigator.update(FRAME).unwrap();
    let mut clone = navigator.clone();
    navigator.find_node_path(map, (9, 9), FAR, &options).unwrap();
    for _ in 0..60 {
        [&mut navigator, &mut clone]
            .into_iter()
            .for_each(|navigator| navigator.update(FRAME).unwrap());
        assert_eq!(navigator.state_hash(), clone.state_hash());
    }
}

#[test]
fn replacing_another_map_every_frame_starves_nobody() {
    let (mut navigator, map, options) = divided(2000);
    let small = Map::square(4, 4, Rules::EIGHT_WAY).unwrap();
    let other = navigator.add_map(small.clone()).unwrap();
    let request = navigator.request_node_path(map, (0, 0), FAR, &options).unwrap();
    let (updates, _) = wait(&mut navigator, request, |navigator, _| {
        navigator.replace_map(other, small.clone()).unwrap();
        navigator.request_node_path(other, (0, 0), (3, 3), &options).unwrap();
    });
    assert!(updates < 30, "{updates}");
}

#[test]
fn the_state_hash_sees_placements_and_refreshed_regions() {
    let placed = |size| {
        holding(
            Map::square(4, 4, Rules::EIGHT_WAY)
                .unwrap()
                .with_placement(Placement::flat([0.0, 0.0], size))
                .unwrap(),
        )
    };
    let ((mut navigator, map), hash) = (placed(1.0), placed(1.0).0.state_hash());
    assert!(navigator.state_hash() == hash && placed(2.0).0.state_hash() != hash);
    navigator.refresh_regions(map).unwrap();
    assert_ne!(navigator.state_hash(), hash);
}

#[test]
fn a_request_is_answered_although_two_gates_take_turns_to_cut_every_path_that_is_found() {
    // Searches of an odd and of an even number of updates are both among these.
    for budget in [2000, 2200, 2400, 2600] {
        let (mut navigator, map, options) = divided(budget);
        let request = navigator.request_node_path(map, (0, 0), FAR, &options).unwrap();
        let gates = [Node::Cell(100, 199), Node::Cell(100, 197)];
        let (updates, path) = wait(&mut navigator, request, |navigator, frame| {
            navigator.set_open(map, gates[0], frame % 2 == 0).unwrap();
            navigator.set_open(map, gates[1], frame % 2 == 1).unwrap();
        });
        assert!(updates < 100 && path.nodes.contains(&gates[updates as usize % 2]), "{updates}");
    }
}

#[test]
fn polls_share_a_budget_for_checking_paths_against_edits() {
    let (mut navigator, map) = holding(plain(200));
    let ask =
        |_| navigator.request_path(map, [0.5, 0.5], [199.5, 0.5], &PathOptions::default()).unwrap();
    let mut requests: Vec<_> = (0..20).map(ask).collect();
    navigator.update(FRAME).unwrap();
    navigator.set_settings(Settings::default().with_budget(2000)).unwrap();
    navigator.set_open(map, (100, 1), false).unwrap();
    for left in [15, 10, 5, 0] {
        navigator.update(FRAME).unwrap();
        requests.retain(|&request| navigator.poll(request).unwrap().is_none());
        assert_eq!(requests.len(), left);
    }
}
