//! Two maps of one level, in the same coordinates, so that either can take the other's place.

use wendway::{Map, Outlines, Placement, Result, Rules, Space};

use super::Cast;
use super::level::{Cell, HEIGHT, Level, WIDTH};

pub fn grid(level: &Level) -> Result<Map> {
    let symbol = |cell| if level.is_floor(cell) { '.' } else { '#' };
    let rows: Vec<String> =
        (0..HEIGHT).map(|y| (0..WIDTH).map(|x| symbol((x, y))).collect()).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    Map::from_rows(&rows, Rules::EIGHT_WAY)?.with_placement(Placement::flat([0.0, 0.0], 1.0))
}

/// Obstacles that touch are merged, so each cell of wall can be its own. The mesh suits the largest characters.
pub fn mesh(level: &Level) -> Result<Map> {
    let mut outlines = Outlines::new();
    outlines.add_floor(rectangle((0, 0), (WIDTH, HEIGHT)));
    for (x, y) in level.walls() {
        outlines.add_obstacle(rectangle((x, y), (x + 1, y + 1)));
    }
    Map::from_outlines(&outlines, Cast::Few.radius(), Space::Flat)
}

fn rectangle((left, top): Cell, (right, bottom): Cell) -> [[f32; 2]; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(|(x, y)| [x as f32, y as f32])
}
