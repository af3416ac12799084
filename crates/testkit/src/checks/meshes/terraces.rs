//! Square floors at random heights, with risers between some of them.

use wendway_formats::{Map, read_wway, write_wway};
use wendway_navmesh::*;

use crate::checks::Dice;

const SIDE: usize = 4;
const SQUARES: usize = SIDE * SIDE;

/// Squares are connected just where risers or equal heights connect them, and keep their heights.
pub(super) fn check(dice: &mut Dice<'_>) {
    let (sin, cos) = (f64::from(dice.roll(0..=23_u8)) * 15_f64.to_radians()).sin_cos();
    let offset = dice.pick(&[0.0, 3000.0]);
    let point = |[x, y, z]: [f64; 3]| {
        let [x, z] = [x * cos - z * sin, x * sin + z * cos].map(|at| 3.0 * at + offset);
        Point::new(x as f32, y as f32, z as f32)
    };
    let heights = [(); SQUARES].map(|()| 0.3 * f64::from(dice.roll(0..=3_u8)));
    let (shapes, regions) = roll_shapes(dice, heights);
    let mut faces = Faces::new();
    for mut shape in shapes {
        shape.rotate_left(dice.roll(0..=3));
        shape[..dice.pick(&[0, 4])].reverse();
        let [a, b, c, d] = shape.map(point);
        if dice.one_in(2) {
            faces.add_polygon([a, b, c, d], 0);
        } else {
            [[a, b, c], [a, c, d]].into_iter().for_each(|half| faces.add_polygon(half, 0));
        }
    }
    let mesh = NavMesh::from_faces(&faces, ImportOptions::default()).unwrap();
    let Ok(Map::Mesh(loaded)) = read_wway(&write_wway(&mesh, None)) else {
        panic!("the mesh does not load")
    };
    let middle = |square: usize| {
        let [x, z] = corner(square);
        point([x + 0.5, heights[square], z + 0.5])
    };
    let from = dice.roll(0..=SQUARES - 1);
    for to in 0..SQUARES {
        let path = mesh.find_path(middle(from), middle(to)).unwrap();
        assert_eq!(path.is_some(), regions[from] == regions[to]);
        assert_eq!(path, loaded.find_path(middle(from), middle(to)).unwrap());
        assert!((loaded.height_at(middle(to)).unwrap() - middle(to).y).abs() < 1e-5);
    }
}

fn corner(square: usize) -> [f64; 2] {
    [square % SIDE, square / SIDE].map(|at| at as f64)
}

/// The floors and risers, and for each square a number that it shares with those it can reach.
fn roll_shapes(
    dice: &mut Dice<'_>,
    heights: [f64; SQUARES],
) -> (Vec<[[f64; 3]; 4]>, [usize; SQUARES]) {
    let (mut shapes, mut regions) = (Vec::new(), std::array::from_fn(|square| square));
    for square in 0..SQUARES {
        let ([x, z], y) = (corner(square), heights[square]);
        shapes.push([[x, y, z], [x + 1.0, y, z], [x + 1.0, y, z + 1.0], [x, y, z + 1.0]]);
        let west = (x > 0.0).then(|| (square - 1, [0.0, 1.0]));
        let north = (z > 0.0).then(|| (square - SIDE, [1.0, 0.0]));
        for (other, [east, south]) in west.into_iter().chain(north) {
            let has_riser = heights[other] != y && !dice.one_in(3);
            if has_riser {
                let (start, end) = dice.pick(&[(0.0, 1.0), (0.0, 1.0), (0.0, 0.4), (0.3, 0.6)]);
                let corners =
                    [(start, y), (end, y), (end, heights[other]), (start, heights[other])];
                shapes.push(corners.map(|(along, y)| [x + east * along, y, z + south * along]));
            }
            if has_riser || heights[other] == y {
                let (kept, gone) = (regions[other], regions[square]);
                regions = regions.map(|region| if region == gone { kept } else { region });
            }
        }
    }
    (shapes, regions)
}
