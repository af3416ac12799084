//! Building indices, and passing them through a file.

use std::any::Any;

use wendway_formats::{Map, MapRef, read_wway, write_wway};
use wendway_grid::{IndexOptions, Weights};

use super::Dice;

/// With limits at which each method, and none, is chosen.
pub(super) fn roll_options(dice: &mut Dice<'_>, weights: Option<Weights>) -> IndexOptions {
    let mut options = IndexOptions::default();
    options.memory_limit = dice.one_in(4).then(|| 1 << dice.roll(6..=20));
    options.weights = weights.map(Box::new);
    options
}

/// Takes a build's progress, which must rise to 1.
pub(super) fn watch(build: impl FnOnce(&mut dyn FnMut(f32))) {
    let mut shares = vec![0.0];
    build(&mut |share| shares.push(share));
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
}

/// The map as it comes back from a `.wway` file.
pub(super) fn reloaded<M: 'static>(map: &M) -> M
where
    for<'a> &'a M: Into<MapRef<'a>>,
{
    let map: Box<dyn Any> = match read_wway(&write_wway(map, None)).unwrap() {
        Map::Square(grid) => Box::new(grid),
        Map::Hex(grid) => Box::new(grid),
        Map::Voxel(grid) => Box::new(grid),
        Map::Waypoints(graph) => Box::new(graph),
        _ => unreachable!("no check passes a mesh through here"),
    };
    *map.downcast().unwrap()
}
