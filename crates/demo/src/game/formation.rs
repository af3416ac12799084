//! Places for a group to stand. Agents do not avoid each other, so each needs its own.

use wendway::{MapId, Navigator, PathOptions, Point, Result};

use super::level::{self, Level};

/// How far from the floor a click may be.
const REACH: f64 = 1.5;
/// How far the group may spread from its middle.
const SPREAD: f64 = 3.0;

/// The centres of the cells round a click, which are walkable on both maps, nearest first.
///
/// Nearness is measured on foot, so that a wall does not split the group.
pub fn places(
    navigator: &mut Navigator,
    map: MapId,
    level: &Level,
    click: Point,
) -> Result<Vec<Point>> {
    let floor_within = |distance: f64, of: Point| {
        let floor = level::cells().filter(|&cell| level.is_floor(cell)).map(level::centre);
        floor.filter(move |place| place.distance(of) <= distance)
    };
    let nearest =
        floor_within(REACH, click).min_by(|a, b| a.distance(click).total_cmp(&b.distance(click)));
    let Some(middle) = nearest else { return Ok(Vec::new()) };

    let mut places = Vec::new();
    for place in floor_within(SPREAD, middle) {
        let path = navigator.find_path(map, middle, place, &PathOptions::default())?;
        if path.is_found() {
            places.push((path.cost, place));
        }
    }
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(places.into_iter().map(|(_, place)| place).collect())
}
