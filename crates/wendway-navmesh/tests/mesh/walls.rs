//! Level geometry is refused as a navmesh, and the slivers of real navmeshes are not.

use std::f64::consts::TAU;

use wendway_navmesh::*;

use crate::scenes::{Export, Shape, block, floor, import_plainly, panel};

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

/// A surface that is round about the middle of the room. Each ring is a radius and a height.
fn mound(sides: u8, rings: &[[f64; 2]]) -> Vec<Shape> {
    let corner = |side: u8, [radius, y]: [f64; 2]| {
        let (sin, cos) = (TAU * f64::from(side % sides) / f64::from(sides)).sin_cos();
        [6.0 + radius * cos, y, 6.0 + radius * sin]
    };
    let band = |&[low, high]: &[[f64; 2]; 2]| {
        (0..sides).map(move |side| {
            let mut shape = vec![corner(side, low), corner(side + 1, low), corner(side + 1, high)];
            shape.extend((high[0] > 0.0).then(|| corner(side, high)));
            shape
        })
    };
    rings.array_windows().flat_map(band).collect()
}

/// A slope that rises along x.
fn ramp([west, north, east, south]: [f64; 4], [foot, top]: [f64; 2]) -> Shape {
    vec![[west, foot, north], [west, foot, south], [east, top, south], [east, top, north]]
}

#[test]
fn rocks_and_hills_on_or_through_a_floor_are_refused() {
    let pyramid = mound(4, &[[4.0, 0.0], [0.0, 2.0]]);
    let cone = mound(16, &[[4.0, -1.0], [0.0, 5.0]]);
    let hill = mound(6, &[[5.0, 0.0], [4.0, 0.3], [3.0, 0.8], [2.0, 1.3], [0.0, 1.5]]);
    let boulder = mound(6, &[[0.5, 0.0], [2.0, 1.0], [3.0, 2.5], [2.0, 4.0], [0.0, 5.0]]);
    for obstacle in [pyramid, cone, hill, boulder] {
        assert_refused(&on_floor(obstacle));
    }
}

#[test]
fn a_rock_that_hovers_just_over_a_floor_is_refused() {
    let rock = on_floor(mound(5, &[[4.0, 0.4], [0.0, 3.0]]));
    assert!(matches!(import_plainly(&rock), Err(MeshError::Obstacle(_))));
}

/// A ramp that winds up a tower, in a hole in the floor.
fn tower(storeys: u16) -> Vec<Shape> {
    let corner = |part: u16, radius: f64| {
        let (sin, cos) = (TAU * f64::from(part % 8) / 8.0).sin_cos();
        [6.0 + radius * cos, f64::from(part) / 2.0, 6.0 + radius * sin]
    };
    let part =
        |at| vec![corner(at, 1.0), corner(at, 1.9), corner(at + 1, 1.9), corner(at + 1, 1.0)];
    with_floor_cut_round((0..8 * storeys).map(part).collect())
}

#[test]
fn many_storeys_neither_use_up_the_search_for_obstacles_nor_hide_one() {
    let mut scene = tower(1000);
    assert_eq!(import_plainly(&scene).err(), None);
    scene.push(ramp([1.0, 1.0, 11.0, 3.0], [0.0, 3.0]));
    assert!(matches!(import_plainly(&scene), Err(MeshError::Obstacle(_))));
}

#[test]
fn a_heap_of_slopes_and_floors_is_refused_and_not_left_unchecked() {
    let shapes = (0..600).map(f64::from).flat_map(|at| {
        let slope = ramp([0.0, 0.0, 2000.0, 200.0], [-500.0 - at, 0.2 * at]);
        [slope, floor([0.0, 0.0, 500.0, 200.0], -0.5 * at)]
    });
    let error = import_plainly(&shapes.collect::<Vec<_>>()).err().map(|error| error.to_string());
    assert!(error.as_ref().is_some_and(|error| error.contains("too many faces")), "{error:?}");
}

#[test]
fn ramps_and_roofs_on_an_unbroken_floor_are_refused() {
    assert_refused(&on_floor(vec![ramp([1.0, 4.0, 11.0, 8.0], [0.0, 2.0])]));
    assert_refused(&on_floor(vec![ramp(MIDDLE, [-2.0, 2.0])]));
    let halves = [([2.0, 4.0, 6.0, 8.0], [0.0, 3.0]), ([6.0, 4.0, 10.0, 8.0], [3.0, 0.0])];
    assert_refused(&on_floor(halves.map(|(area, heights)| ramp(area, heights)).to_vec()));
}

#[test]
fn a_pyramid_that_shares_its_foot_with_a_floor_is_refused_there() {
    let base = floor(MIDDLE, 0.0);
    let side = |side: usize| vec![base[side], base[(side + 1) % 4], [6.0, 3.0, 6.0]];
    let tile = |[x, z]: [f64; 2]| floor([x, z, x + 4.0, z + 4.0], 0.0);
    let tiles = (0..9).map(|number| tile([number % 3, number / 3].map(|at| f64::from(4 * at))));
    let scene: Vec<_> = tiles.chain((0..4).map(side)).collect();
    assert_refused(&scene);
    let Err(MeshError::Obstacle(foot)) = import_plainly(&scene) else { panic!("no obstacle") };
    assert!(foot.y.abs() < 1e-4 && (foot.x - 6.0).abs().max((foot.z - 6.0).abs()) == 2.0, "{foot}");
}

#[test]
fn slopes_that_a_navmesh_may_have_are_not_obstacles() {
    let scenes = [
        // With headroom.
        on_floor(vec![ramp(MIDDLE, [2.0, 6.0])]),
        // Going down from the floor.
        on_floor(vec![ramp(MIDDLE, [-3.0, 0.0])]),
        // With the floor cut round it.
        with_floor_cut_round(vec![ramp(MIDDLE, [0.0, 3.0])]),
        // Overlapping the floor a little with its foot, or with its side.
        on_floor(vec![ramp([11.5, 4.0, 16.0, 8.0], [0.0, 3.0])]),
        on_floor(vec![ramp([4.0, 11.8, 8.0, 16.0], [0.0, 3.0])]),
        // Over the floor for only a small part of its length.
        on_floor(vec![ramp(MIDDLE, [0.0, 3.0]), ramp([-20.0, 4.0, 4.0, 8.0], [-9.0, 0.0])]),
        // Crossing another slope that is nearly as steep.
        vec![ramp(ROOM, [0.0, 6.0]), ramp(MIDDLE, [2.0, 5.5])],
        // Folded back over the floor, with no corner of its own.
        on_floor(vec![
            vec![[12.0, 0.0, 0.0], [12.0, 0.0, 12.0], [10.0, 2.0, 6.0]],
            vec![[12.0, 0.0, 0.0], [16.0, 2.0, 0.0], [12.0, 0.0, 12.0]],
            vec![[10.0, 2.0, 6.0], [8.0, 2.0, 4.0], [8.0, 2.0, 8.0]],
        ]),
    ];
    for scene in scenes {
        for export in exports() {
            let error = export.import(&scene, ImportOptions::default()).err();
            assert_eq!(error, None, "{scene:?}, {export:?}");
        }
    }
    assert!(import_plainly(&on_floor(vec![ramp(MIDDLE, [0.0, 0.8])])).is_ok());
}
