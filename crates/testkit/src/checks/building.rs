//! Meshes from outlines.

use wendway::{Map, Outlines, PathOptions, Space};

use super::Dice;
use super::readers::cross;
use super::tiles::cut_and_rejoin;

/// Any outlines give a mesh or an error. The mesh has what is well inside a floor, and no obstacle.
pub fn mesh_outlines(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let (reach, radius) = (dice.pick(&[3, 8, 200_u8]), dice.pick(&[0.0, 0.3, 1.0, 0.001, 7.0]));
    let (step, offset) = (dice.pick(&[1.0, 0.37]), dice.pick(&[0.0, 0.0, 3000.0]));
    let corner =
        |dice: &mut Dice<'_>| [(); 2].map(|()| offset + step * f32::from(dice.roll(0..=reach)));
    let [floors, obstacles] = [1, 0].map(|least| {
        let ring = |dice: &mut Dice<'_>| (0..dice.roll(3..=7)).map(|_| corner(dice)).collect();
        (0..dice.roll(least..=3)).map(|_| ring(dice)).collect::<Vec<Vec<[f32; 2]>>>()
    });
    let mut outlines = Outlines::new();
    floors.iter().for_each(|ring| outlines.add_floor(ring.iter().copied()));
    obstacles.iter().for_each(|ring| outlines.add_obstacle(ring.iter().copied()));
    let map = match Map::from_outlines(&outlines, radius, Space::Flat) {
        Ok(map) => map,
        Err(error) => return assert!(error.to_string().contains("no area"), "{error}"),
    };
    for _ in 0..20 {
        let at = corner(dice).map(|at| at + 0.13);
        let edges = floors.iter().chain(&obstacles).flat_map(|ring| edges(ring));
        let clearance = edges.map(|edge| distance(at, edge)).fold(f32::INFINITY, f32::min);
        let is_in = |rings: &[Vec<[f32; 2]>]| rings.iter().any(|ring| winding(at, ring) != 0);
        let is_ground = is_in(&floors) && !is_in(&obstacles);
        // Corners are kept sharp, which takes up to twice the radius.
        if clearance > 0.05 + if is_ground { 2.0 * radius } else { 0.0 } {
            assert_eq!(
                map.nearest(at, 0.0, &PathOptions::default()).is_ok_and(|found| found.is_some()),
                is_ground,
                "{at:?} among {outlines:?}, radius {radius}"
            );
        }
    }
    cut_and_rejoin(&map, dice);
    cross(map, dice);
}

pub(super) fn edges(ring: &[[f32; 2]]) -> impl Iterator<Item = [[f32; 2]; 2]> {
    (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]])
}

/// Positive if `at` is to the left of the edge.
pub(super) fn side(at: [f32; 2], [a, b]: [[f32; 2]; 2]) -> f32 {
    (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0])
}

pub(super) fn winding(at: [f32; 2], ring: &[[f32; 2]]) -> i32 {
    let turn = |edge @ [a, b]: [[f32; 2]; 2]| match (a[1] <= at[1], b[1] <= at[1]) {
        (true, false) => i32::from(side(at, edge) > 0.0),
        (false, true) => -i32::from(side(at, edge) < 0.0),
        _ => 0,
    };
    edges(ring).map(turn).sum()
}

pub(super) fn distance(at: [f32; 2], [a, b]: [[f32; 2]; 2]) -> f32 {
    let ([x, y], [across, down]) = ([at[0] - a[0], at[1] - a[1]], [b[0] - a[0], b[1] - a[1]]);
    let share =
        ((x * across + y * down) / (across * across + down * down).max(1e-20)).clamp(0.0, 1.0);
    (x - share * across).hypot(y - share * down)
}
