//! Upright risers join the floors at their foot and top.

use wendway_navmesh::*;

use crate::scenes::{Export, Shape, block, floor, import_plainly, panel};
use crate::{ALGORITHMS, found, with};

/// Two floors that meet along x = 4, and whatever is between them.
fn two_floors(height: f64, between: Vec<Shape>) -> Vec<Shape> {
    let floors = [floor([0.0, 0.0, 4.0, 8.0], 0.0), floor([4.0, 0.0, 12.0, 8.0], height)];
    [floors.to_vec(), between].concat()
}

fn riser([from, to]: [f64; 2], heights: [f64; 2]) -> Shape {
    panel([4.0, from], [4.0, to], heights)
}

/// Checks the shortest path between two points each way, and the heights of its ends.
#[track_caller]
fn assert_path(scene: &[Shape], ends: [[f64; 3]; 2], length: f64) {
    for export in Export::all(1.0) {
        let mesh = export.import(scene, ImportOptions::default()).unwrap();
        for [from, to] in [ends, [ends[1], ends[0]]] {
            let path = mesh.find_path(export.point(from), export.point(to)).unwrap();
            let path = path.unwrap_or_else(|| panic!("no path: {export:?}"));
            assert!((path.level_length() - length).abs() < 0.005, "{path:?}, {export:?}");
            assert!((export.height(path.end().position()) - to[1]).abs() < 1e-3, "{export:?}");
        }
    }
}

#[test]
fn a_riser_up_to_a_step_high_joins_two_floors() {
    for height in [0.02, 0.05, 0.1, 0.2, 0.9] {
        let scene = two_floors(height, vec![riser([0.0, 8.0], [0.0, height])]);
        assert_path(&scene, [[3.5, 0.0, 2.0], [4.5, height, 2.0]], 1.0);
    }
}

#[test]
fn a_riser_may_lean_either_way_within_the_welding_distance_or_backwards_by_any() {
    for x in [3.992, 4.008, 4.011, 4.05] {
        let riser = vec![[4.0, 0.0, 2.0], [4.0, 0.0, 6.0], [x, 0.3, 6.0], [x, 0.3, 2.0]];
        let scene = [floor([0.0, 0.0, 4.0, 8.0], 0.0), floor([x, 0.0, 12.0, 8.0], 0.3), riser];
        assert_path(&scene, [[1.0, 0.0, 4.0], [7.0, 0.3, 4.0]], 6.0);
    }
}

#[test]
fn a_flight_of_steps_is_one_straight_path() {
    let step = |number: i32| {
        let (x, y) = (0.3 * f64::from(number), 0.18 * f64::from(number));
        [floor([x, 0.0, x + 0.3, 4.0], y), panel([x, 0.0], [x, 4.0], [y - 0.18, y])]
    };
    let scene: Vec<_> = (0..21).flat_map(step).collect();
    assert_path(&scene, [[0.1, 0.0, 1.0], [6.1, 3.6, 3.5]], 6.5);
}

#[test]
fn a_narrow_riser_joins_only_its_own_width() {
    let scene = two_floors(0.3, vec![riser([5.0, 6.0], [0.0, 0.3])]);
    assert_path(&scene, [[1.0, 0.0, 1.0], [7.0, 0.3, 1.0]], 10.0);
}

#[test]
fn floors_and_risers_may_be_cut_up_differently() {
    let mut scene = vec![riser([0.0, 1.0], [0.0, 0.4])];
    scene.extend([[0.0, 0.15], [0.15, 0.4]].map(|heights| riser([1.0, 8.0], heights)));
    scene.extend([[0.0, 3.0], [3.0, 8.0]].map(|[from, to]| floor([0.0, from, 4.0, to], 0.0)));
    scene.extend([[-2.0, 5.0], [5.0, 7.0]].map(|[from, to]| floor([4.0, from, 9.0, to], 0.4)));
    for z in [0.5, 1.0, 3.0, 4.0, 5.0, 6.5] {
        assert_path(&scene, [[1.0, 0.0, z], [7.0, 0.4, z]], 6.0);
    }
}

#[test]
fn a_platform_is_crossed_from_any_side() {
    let strips = [[0, 0, 12, 4], [0, 8, 12, 12], [0, 4, 4, 8], [8, 4, 12, 8]];
    let mut scene = block([4.0, 4.0, 8.0, 8.0], [0.0, 0.3]);
    scene.extend(strips.map(|strip| floor(strip.map(f64::from), 0.0)));
    assert_path(&scene, [[1.0, 0.0, 1.0], [11.0, 0.0, 11.0]], 200_f64.sqrt());
    assert_path(&scene, [[6.0, 0.0, 1.0], [6.0, 0.3, 6.0]], 5.0);
}

#[test]
fn the_side_of_a_ramp_joins_as_far_as_it_is_a_step() {
    let scene = |top: f64| {
        let ramp = vec![[4.0, 0.0, 0.0], [4.0, top, 8.0], [8.0, top, 8.0], [8.0, 0.0, 0.0]];
        let side = vec![[4.0, 0.0, 0.0], [4.0, 0.0, 8.0], [4.0, top, 8.0]];
        [floor([-8.0, 0.0, 4.0, 8.0], 0.0), ramp, side]
    };
    assert_path(&scene(0.8), [[1.0, 0.0, 7.0], [7.0, 0.7, 7.0]], 6.0);
    // This side is a step and the welding distance high at z = 3.033.
    assert_path(&scene(2.4), [[1.0, 0.0, 7.0], [7.0, 2.1, 7.0]], 9.947);
}

#[test]
fn floors_stay_apart_unless_a_riser_fills_the_gap() {
    let storey = vec![riser([0.0, 8.0], [0.0, 0.3]), floor([4.0, 0.0, 12.0, 8.0], 0.8)];
    let balcony = vec![riser([0.0, 8.0], [0.0, 0.3]), floor([0.0, 0.0, 4.0, 8.0], 0.8)];
    for between in [vec![], vec![riser([0.0, 8.0], [0.0, 0.1])], storey, balcony] {
        let scene = two_floors(0.3, between);
        for export in Export::all(1.0) {
            let mesh = export.import(&scene, ImportOptions::default()).unwrap();
            assert_eq!(mesh.region_count(), 2, "{scene:?}, {export:?}");
        }
    }
}

#[test]
fn a_declared_wall_holds_at_a_riser() {
    let mut faces = Faces::new();
    for shape in two_floors(0.3, vec![riser([0.0, 8.0], [0.0, 0.3])]) {
        faces.add_polygon(shape.into_iter().map(|at| at.map(|at| at as f32)), 0);
    }
    faces.add_wall(8, 9);
    assert_eq!(NavMesh::from_faces(&faces, ImportOptions::default()).unwrap().region_count(), 2);
}

#[test]
fn a_higher_riser_is_refused_until_weld_height_allows_it() {
    let scene = two_floors(0.2, vec![riser([0.0, 8.0], [0.0, 0.2])]);
    for export in Export::all(100.0) {
        let error = export.import(&scene, ImportOptions::default()).unwrap_err();
        assert!(error.to_string().contains("raise `weld_height`"), "{error}");
        let mesh = export.import(&scene, ImportOptions::default().with_weld_height(20.0)).unwrap();
        let heights = [3.9, 4.1].map(|x| mesh.height_at(export.point([x, 0.0, 2.0])));
        assert_eq!((mesh.region_count(), heights), (1, [Some(0.0), Some(20.0)]), "{export:?}");
    }
}

#[test]
fn every_query_crosses_a_riser() {
    let scene = two_floors(0.25, vec![riser([0.0, 8.0], [0.0, 0.25])]);
    let mesh = Export::all(1.0).next().unwrap().import(&scene, ImportOptions::default()).unwrap();
    let (from, to) = (Point::new(2.0, 0.0, 2.0), Point::new(6.0, 0.25, 2.0));
    for algorithm in ALGORITHMS {
        let path = found(&mesh, from, to, with(algorithm).with_follow_ground(true)).unwrap();
        assert_eq!(path.points(), [from, [4.0, 0.0, 2.0].into(), [4.0, 0.25, 2.0].into(), to]);
    }
    let (start, options) = (mesh.nearest(from, 0.0).unwrap(), Options::default());
    let ray = mesh.raycast(start, to, options).unwrap();
    assert_eq!((ray.end.position(), ray.normal), (to, None));
    let slid = mesh.move_along(start, [6.0, 0.0, -9.0], options).unwrap();
    assert_eq!(slid.position(), Point::new(6.0, 0.25, 0.0));
    assert_eq!([3.99, 4.01].map(|x| mesh.height_at([x, 0.0, 2.0])), [Some(0.0), Some(0.25)]);
}

/// The bounds of all these edges meet, and comparing every pair would be refused as too much work.
#[test]
fn thousands_of_long_diagonal_steps_are_joined() {
    let step = |number: i32| {
        let (x, y) = (0.25 * f64::from(number), 0.25 * f64::from(number % 2));
        let tread = [[x, 0.0], [x + 1000.0, 1000.0], [x + 1000.25, 1000.0], [x + 0.25, 0.0]];
        [tread.map(|[x, z]| [x, y, z]).to_vec(), panel(tread[0], tread[1], [0.0, 0.25])]
    };
    let scene: Vec<_> = (0..4000).flat_map(step).collect();
    assert_eq!(import_plainly(&scene).map(|mesh| mesh.region_count()), Ok(1));
}

#[test]
fn a_heap_of_floors_along_one_riser_is_an_error() {
    let pair = |number: i32| {
        let (width, y) = (1.0 + f64::from(number), 0.3);
        let west = vec![[4.0, 0.0, 0.0], [4.0 - width, 0.0, 4.0], [4.0, 0.0, 8.0]];
        [west, vec![[4.0, y, 0.0], [4.0, y, 8.0], [4.0 + width, y, 4.0]]]
    };
    let heap = (0..1000).flat_map(pair).chain([riser([0.0, 8.0], [0.0, 0.3])]);
    let error = import_plainly(&heap.collect::<Vec<_>>()).unwrap_err();
    assert!(error.to_string().contains("too many faces overlap"), "{error}");
}
