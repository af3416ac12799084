//! Indices that are built in steps or on another thread, and a mesh's index through edits.

use wendway::*;

use crate::common::*;

fn builder(navigator: &Navigator, map: MapId, options: &IndexOptions) -> IndexBuilder {
    IndexBuilder::new(navigator.share_map(map).unwrap(), options)
}

/// A path's cost, and whether an index gave the path.
fn ask(navigator: &mut Navigator, map: MapId, from: [f32; 2], to: [f32; 2]) -> (f64, bool) {
    let path = navigator.find_path(map, from, to, &PathOptions::default()).unwrap();
    assert!(path.is_found());
    ((path.cost * 1e3).round() / 1e3, path.algorithm == Algorithm::Indexed)
}

#[test]
fn a_build_in_steps_gives_the_same_index_as_a_whole_one() {
    let (mut stepped, map) = serpentine(96);
    let (mut whole, options) = (stepped.clone(), IndexOptions::default());
    let (mut builder, mut shares) = (builder(&stepped, map, &options), vec![0.0]);
    assert_refused(stepped.adopt_index(map, &builder), ErrorKind::BadValue);
    while !builder.step(300).unwrap() {
        shares.push(builder.progress());
    }
    assert!(shares.len() > 30 && shares.is_sorted() && builder.progress() == 1.0, "{shares:?}");
    assert_eq!(stepped.adopt_index(map, &builder), whole.build_index(map, &options));
    assert_eq!(stepped.state_hash(), whole.state_hash());
}

#[test]
fn an_index_from_another_thread_catches_up_with_the_edits_meanwhile() {
    let (mut navigator, map) = grid("...../.###./.....");
    let mut builder =
        builder(&navigator, map, &IndexOptions::default().with_weights(Weights::new()));
    let thread = std::thread::spawn(move || builder.finish().map(|()| builder));
    navigator.set_open(map, (2, 1), true).unwrap();
    assert!(navigator.adopt_index(map, &thread.join().unwrap().unwrap()).unwrap().needs_mending);
    assert_eq!(ask(&mut navigator, map, [2.5, 0.5], [2.5, 2.5]).0, 2.0);
    navigator.update(FRAME).unwrap();
    assert_eq!(ask(&mut navigator, map, [2.5, 0.5], [2.5, 2.5]), (2.0, true));
}

fn mend(navigator: &mut Navigator, map: MapId) -> IndexInfo {
    for _ in 0..500 {
        navigator.update(FRAME).unwrap();
        let info = navigator.map(map).unwrap().index_info().unwrap();
        if !info.needs_mending {
            return info;
        }
    }
    panic!("the index is never mended");
}

#[test]
fn by_default_a_hierarchy_has_room_for_a_map_that_is_dug_out_and_filled_with_mud_and_links() {
    let weights = Weights::new().with(1, 3.0).unwrap();
    let level = Map::square(128, 128, Rules::EIGHT_WAY).unwrap().with_weights(weights).unwrap();
    let (mut navigator, map) = holding(level);
    navigator.fill_open(map, (8, 8), (127, 127), false).unwrap();
    navigator.build_index(map, &IndexOptions::default()).unwrap();
    navigator.fill_open(map, (8, 8), (127, 127), true).unwrap();
    let rng = &mut fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let [x, y, far_x, far_y] = [(); 4].map(|()| rng.i32(0..120));
        navigator.fill_kind(map, (x, y), (x + 5, y + 5), 1).unwrap();
        let level = navigator.map(map).unwrap();
        let [from, to] = [(x, y), (far_x, far_y)].map(|cell| level.position_of(cell).unwrap());
        navigator.set_link(map, from, to, 1.0).unwrap();
    }
    let info = mend(&mut navigator, map);
    // A peer that read this map from a file would build another hierarchy, so it still counts as stale.
    assert!(info.has_hierarchy && info.is_stale, "{info:?}");
    let path = navigator.find_node_path(map, (0, 0), (99, 120), &PathOptions::default()).unwrap();
    assert_eq!(path.algorithm, Algorithm::Indexed);
}

#[test]
fn a_save_holds_a_map_that_has_been_mended_since_it_was_added() {
    let (mut navigator, map) = grid("...../.###./.....");
    navigator.build_index(map, &IndexOptions::default().with_weights(Weights::new())).unwrap();
    navigator.set_open(map, (2, 1), true).unwrap();
    let (mut game, map) = holding(navigator.map(map).unwrap().clone());
    let mut fresh = game.clone();
    mend(&mut game, map);
    fresh.restore(&game.save(SavedMaps::Edited).unwrap()).unwrap();
    assert_eq!(fresh.state_hash(), game.state_hash());
}

#[test]
fn a_meshs_index_is_refused_weights_that_differ_but_outlasts_them() {
    let (mut navigator, map) = holding(rectangles(&[[0.0, 0.0, 20.0, 9.0]]));
    navigator.set_weights(map, Weights::new().with(1, 3.0).unwrap()).unwrap();
    navigator.build_index(map, &IndexOptions::default()).unwrap();
    let mud = navigator.add_area(map, &Shape::between([8.0, 5.0], [10.0, 7.0]), 1, 0).unwrap();
    assert_refused(navigator.build_index(map, &IndexOptions::default()), ErrorKind::Unsupported);
    let read = Map::read(&navigator.map(map).unwrap().write(), &ReadOptions::default()).unwrap();
    assert!(read.index_info().is_some());
    navigator.remove_shape(mud).unwrap();
    assert_eq!(ask(&mut navigator, map, [4.0, 1.0], [14.0, 1.0]), (10.0, true));
}

#[test]
fn an_index_of_another_map_is_refused() {
    let all = || {
        let meshes = [4.0, 5.0].map(|side| holding(rectangles(&[[0.0, 0.0, side, side]])));
        meshes
            .into_iter()
            .chain([grid("../.."), grid(".../..."), holding(Map::waypoints())])
            .enumerate()
    };
    for (source, (navigator, map)) in all() {
        let mut builder = builder(&navigator, map, &IndexOptions::default());
        builder.finish().unwrap();
        for (target, (mut navigator, map)) in all() {
            assert_eq!(navigator.adopt_index(map, &builder).is_ok(), source == target);
            assert_eq!(navigator.map(map).unwrap().index_info().is_some(), source == target);
        }
    }
}

#[test]
fn options_for_another_kind_of_map_are_refused_at_every_step() {
    let (mut navigator, map) = grid("../..");
    let mut builder = builder(&navigator, map, &IndexOptions::default().with_radius(0.5));
    assert_refused(builder.finish(), ErrorKind::Unsupported);
    assert_refused(builder.step(1), ErrorKind::Unsupported);
    assert_refused(navigator.adopt_index(map, &builder), ErrorKind::Unsupported);
}

#[test]
fn a_meshs_index_answers_only_while_its_path_is_clear_and_still_the_shortest() {
    let (mut navigator, map) = holding(rectangles(&[[0.0, 0.0, 20.0, 9.0]]));
    let wall = navigator.add_obstacle(map, &Shape::between([8.0, -1.0], [10.0, 4.0])).unwrap();
    navigator.build_index(map, &IndexOptions::default()).unwrap();
    let across = |navigator: &mut Navigator| ask(navigator, map, [4.0, 1.0], [14.0, 1.0]);
    assert_eq!(across(&mut navigator), (12.0, true));

    navigator.add_obstacle(map, &Shape::between([17.0, 7.0], [18.0, 8.0])).unwrap();
    assert_eq!(across(&mut navigator), (12.0, true));
    let more = navigator.add_obstacle(map, &Shape::between([8.0, 3.0], [10.0, 5.0])).unwrap();
    assert_eq!(across(&mut navigator), (13.314, false));
    navigator.remove_shape(more).unwrap();
    navigator.set_shape_open(wall, true).unwrap();
    assert_eq!(across(&mut navigator), (10.0, false));
    navigator.set_shape_open(wall, false).unwrap();
    assert_eq!(across(&mut navigator), (12.0, true));
}

#[test]
fn a_mesh_and_its_file_keep_an_index_for_each_radius() {
    let (mut navigator, map) = holding(rectangles(&[[0.0, 0.0, 9.0, 3.0], [6.0, 3.0, 9.0, 9.0]]));
    for radius in [0.25, 1.0] {
        let options = IndexOptions::default().with_radius(radius).with_keeps_others(true);
        navigator.build_index(map, &options).unwrap();
    }
    let file = navigator.map(map).unwrap().write();
    let read = navigator.add_map(Map::read(&file, &ReadOptions::default()).unwrap()).unwrap();
    for (radius, is_indexed) in [(0.25, true), (1.0, true), (0.5, false), (0.0, false)] {
        let options = PathOptions::default().with_radius(radius);
        for map in [map, read] {
            let path = navigator.find_path(map, [1.5, 1.5], [7.5, 7.5], &options).unwrap();
            assert_eq!((path.is_found(), path.algorithm == Algorithm::Indexed), (true, is_indexed));
        }
    }
}
