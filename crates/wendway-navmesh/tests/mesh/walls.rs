//! Level geometry is refused as a navmesh, and the slivers of real navmeshes are not.

use wendway_navmesh::*;

use crate::scenes::{Export, Shape, block, floor, panel};

const ROOM: [f64; 4] = [0.0, 0.0, 12.0, 12.0];
const MIDDLE: [f64; 4] = [4.0, 4.0, 8.0, 8.0];

fn exports() -> impl Iterator<Item = Export> {
    Export::all(1.0).chain(Export::all(100.0))
}

#[track_caller]
fn assert_refused(scene: &[Shape]) {
    for export in exports() {
        let error = export.import(scene, ImportOptions::default()).err();
        assert!(
            error.is_some_and(|error| error.to_string().contains("bake it")),
            "{scene:?}, {export:?}"
        );
    }
}

fn on_floor(shapes: Vec<Shape>) -> Vec<Shape> {
    [vec![floor(ROOM, 0.0)], shapes].concat()
}

fn with_floor_cut_round(shapes: Vec<Shape>) -> Vec<Shape> {
    let strips = [[0, 0, 12, 4], [0, 8, 12, 12], [0, 4, 4, 8], [8, 4, 12, 8]];
    [strips.map(|strip| floor(strip.map(f64::from), 0.0)).to_vec(), shapes].concat()
}

/// Shears shapes along both level axes, by about 7 degrees each.
fn leaning(shapes: Vec<Shape>) -> Vec<Shape> {
    let lean = |[x, y, z]: [f64; 3]| [x + 0.12 * y, y, z + 0.12 * y];
    shapes.into_iter().map(|shape| shape.into_iter().map(lean).collect()).collect()
}

#[test]
fn boxes_and_posts_on_or_in_a_floor_are_refused() {
    for heights in [[0.0, 3.0], [-1.0, 2.0], [0.0, 0.15], [-0.3, 0.3], [0.05, 0.5]] {
        for area in [MIDDLE, [5.0, 5.0, 5.1, 5.1], [0.0, 0.0, 1.0, 1.0], [5.0, -1.0, 6.0, 13.0]] {
            assert_refused(&on_floor(block(area, heights)));
            assert_refused(&on_floor(leaning(block(area, heights))));
        }
    }
}

#[test]
fn blocks_that_narrow_towards_the_top_are_refused() {
    let narrowed = |height: f64, by: f64| {
        let pull = |at: f64, y: f64| at + (6.0 - at) * by * y / height;
        let narrow =
            |shape: Shape| shape.iter().map(|&[x, y, z]| [pull(x, y), y, pull(z, y)]).collect();
        block(MIDDLE, [0.0, height]).into_iter().map(narrow).collect()
    };
    assert_refused(&on_floor(narrowed(0.5, 0.05)));
    assert_refused(&with_floor_cut_round(narrowed(10.0, 0.8)));
}

#[test]
fn a_closed_slab_is_refused() {
    assert_refused(&on_floor(block(ROOM, [0.0, 0.2])));
}

#[test]
fn thin_walls_are_refused() {
    for top in [0.3, 3.0] {
        let wall = vec![panel([6.0, 0.0], [6.0, 12.0], [0.0, top])];
        let halves = vec![floor([0.0, 0.0, 6.0, 12.0], 0.0), floor([6.0, 0.0, 12.0, 12.0], 0.0)];
        for wall in [wall.clone(), leaning(wall)] {
            assert_refused(&[halves.clone(), wall.clone()].concat());
            assert_refused(&on_floor(wall));
        }
    }
    assert_refused(&on_floor(vec![panel([6.0, -1.0], [6.0, 90.0], [0.0, 0.5])]));
    assert_refused(&on_floor(vec![vec![[6.0, 0.0, 1.0], [6.0, 0.0, 11.0], [6.0, 3.0, 6.0]]]));
}

#[test]
fn blocks_with_the_floor_cut_round_them_are_refused() {
    let courses = (0..6).map(|row| [row, row + 1].map(|row| 0.25 * f64::from(row)));
    let stack = courses.flat_map(|heights| block(MIDDLE, heights)[..4].to_vec()).collect();
    for walls in [block(MIDDLE, [0.0, 1.0]), block(MIDDLE, [0.0, 3.0]), stack] {
        assert_refused(&with_floor_cut_round(leaning(walls.clone())));
        assert_refused(&with_floor_cut_round(walls));
    }
}

#[test]
fn the_error_names_the_place_and_a_higher_step_does_not_let_a_wall_in() {
    let scene = on_floor(vec![panel([6.0, 2.0], [6.0, 8.0], [0.0, 3.0])]);
    let error = |import| Export::all(1.0).next().unwrap().import(&scene, import).err();
    let (position, import) = (Point::new(6.0, 0.0, 5.0), ImportOptions::default());
    assert_eq!(error(import), Some(MeshError::HighWall { position, height: 3.0, step: 0.9 }));
    for step in [5.0, f32::INFINITY] {
        assert_eq!(error(import.with_weld_height(step)), Some(MeshError::Obstacle(position)));
    }
}

#[test]
fn slivers_and_stray_faces_are_not_walls() {
    let strays = [
        // Upright on the border, as where a polygon with three corners in line is cut into triangles.
        vec![[0.0, 0.0, 0.0], [0.0, 1.5, 5.0], [0.0, 0.0, 12.0]],
        // Steep, with a nearly plumb side.
        vec![[12.0, 0.0, 0.0], [12.1, 1.2, 0.1], [12.0, 0.0, 12.0]],
        // Lines, and a point.
        vec![[3.0, 0.0, 3.0], [3.0, 2.0, 3.0], [3.0, 5.0, 3.0]],
        vec![[3.0, 0.0, 3.0], [4.0, 2.0, 3.0], [4.0, 2.0, 3.0]],
        vec![[5.0, 0.0, 5.0]; 3],
    ];
    let scene = on_floor(strays.to_vec());
    for export in exports() {
        assert_eq!(export.import(&scene, ImportOptions::default()).err(), None, "{export:?}");
    }
}

#[test]
fn a_rough_bank_between_two_floors_is_not_a_wall() {
    let foot = [0.0, 0.4, 0.8].map(|x| [x, 0.0, 0.0]);
    let top = [[0.3, 0.6, 0.14], [0.52, 0.6, 0.11]];
    let scene = [
        floor([0.0, -9.0, 0.4, 0.0], 0.0),
        floor([0.4, -9.0, 0.8, 0.0], 0.0),
        vec![foot[0], foot[1], top[0]],
        vec![foot[1], top[1], top[0]],
        vec![foot[1], foot[2], top[1]],
        vec![top[0], top[1], [0.4, 0.6, 3.0]],
    ];
    for export in exports() {
        let mesh = export.import(&scene, ImportOptions::default());
        assert_eq!(mesh.map(|mesh| mesh.region_count()), Ok(1), "{export:?}");
    }
}
