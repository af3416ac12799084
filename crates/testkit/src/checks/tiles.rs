//! Cutting tiles from a mesh, and joining them to it.

use wendway::{Map, MapRef, Navigator, Point, ReadOptions};

use super::Dice;

/// A mesh has the same ground, and no new walls, after tiles have been cut from it, stored, removed and added again.
pub(super) fn cut_and_rejoin(map: &Map, dice: &mut Dice<'_>) {
    let nodes: Vec<_> = map.nodes().collect();
    if nodes.is_empty() {
        return;
    }
    let mut navigator = Navigator::new();
    let [whole, cut] = [(); 2].map(|()| navigator.add_map(map.clone()).unwrap());
    for _ in 0..dice.roll(1..=3) {
        let corners = [(); 2].map(|()| on_or_between_corners(map, dice.pick(&nodes), dice));
        let tile = match navigator.map(cut).unwrap().tile(corners) {
            Ok(tile) => Map::read(&tile.write(), &ReadOptions::default()).unwrap(),
            Err(error) => return assert!(error.to_string().contains("opposite"), "{error}"),
        };
        if dice.one_in(2) {
            navigator.remove_tile(cut, corners).unwrap();
        }
        navigator.add_tile(cut, &tile).unwrap();
    }
    // Vertices near a cut are moved onto it, by up to a two-hundredth of a baked agent's size.
    let [(area, walls), (new_area, new_walls)] =
        [whole, cut].map(|map| measure(navigator.map(map).unwrap()));
    assert!((area - new_area).abs() <= 0.005 * walls, "the area went from {area} to {new_area}");
    assert!(new_walls < walls + 0.1, "the walls went from {walls} to {new_walls}");
}

/// A mesh's area and the length of its walls, seen from above. Islands that are set aside count too, since
/// a cut may close a passage that is finer than the tolerance.
fn measure(map: &Map) -> (f64, f64) {
    let MapRef::Mesh(mesh) = map.view() else { panic!("the map is not a mesh") };
    let (parts, mut area, mut walls) = (mesh.to_parts(), 0.0, 0.0);
    let polygons = parts.polygons.iter().chain(parts.tiling.dormant.iter().map(|it| &it.0));
    for corners in polygons.map(|polygon| &polygon.corners) {
        for ((from, twin), (to, _)) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [x, y, next_x, next_y] =
                [from.x, from.y, to.x, to.y].map(|at| f64::from(at) * parts.frame.unit);
            area += (x * next_y - y * next_x) / 2.0;
            walls += if *twin >= u32::MAX - 1 { (next_x - x).hypot(next_y - y) } else { 0.0 };
        }
    }
    (area, walls)
}

fn on_or_between_corners(map: &Map, polygon: wendway::Node, dice: &mut Dice<'_>) -> Point {
    let corners = map.outline(polygon).unwrap();
    let ([a, b], share) = (
        [(); 2].map(|()| <[f32; 3]>::from(dice.pick(&corners))),
        dice.pick(&[0.37, 0.0, 0.5, 1e-4, 3.0]),
    );
    [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * share).into()
}
