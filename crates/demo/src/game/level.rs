//! The game's own record of where the walls are. Both maps are made from it.

use std::collections::BTreeSet;

use wendway::Point;

/// A column and a row, which may be off the level.
pub type Cell = (i32, i32);

/// `#` is a wall, and `@` is where a character starts.
const OPENING: [&str; 18] = [
    "..........#.....................",
    "..........#.....................",
    "..@.......#..@....##....##...@..",
    "....###...#.......##....##......",
    "....###.........................",
    "....###.........................",
    "..........#..........####..#####",
    "..........#..........#..........",
    "###..######...###....#..........",
    "..............###....#..........",
    "..............###...............",
    ".@..............................",
    ".....#####...........#..........",
    ".........#...........#..........",
    ".........#...#####...#####..####",
    "...##..@.#.......#..............",
    "...##....#.....@.#..............",
    ".................#..............",
];

pub const WIDTH: i32 = OPENING[0].len() as i32;
pub const HEIGHT: i32 = OPENING.len() as i32;

pub struct Level {
    walls: BTreeSet<Cell>,
}

impl Level {
    pub fn opening() -> Self {
        Self { walls: marked(b'#').collect() }
    }

    pub fn walls(&self) -> impl Iterator<Item = Cell> {
        self.walls.iter().copied()
    }

    /// The cells that are not walls, row by row.
    pub fn floor(&self) -> impl Iterator<Item = Cell> {
        cells().filter(|&cell| self.is_floor(cell))
    }

    pub fn is_floor(&self, cell: Cell) -> bool {
        contains(cell) && !self.walls.contains(&cell)
    }

    /// Says whether that changed anything. Off the level it never does.
    pub fn set_wall(&mut self, cell: Cell, is_wall: bool) -> bool {
        contains(cell) && if is_wall { self.walls.insert(cell) } else { self.walls.remove(&cell) }
    }
}

/// Every cell of the level, row by row.
pub fn cells() -> impl Iterator<Item = Cell> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

pub fn starts() -> impl Iterator<Item = Cell> {
    marked(b'@')
}

pub fn centre((x, y): Cell) -> Point {
    Point::new(x as f32 + 0.5, y as f32 + 0.5, 0.0)
}

pub fn cell_at(position: Point) -> Cell {
    (position.x.floor() as i32, position.y.floor() as i32)
}

/// The cells from one to another. Each shares a side with the last, so a wall along them looks solid.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (across, down) = (to.0 - from.0, to.1 - from.1);
    let stray = move |(x, y): Cell| ((x - from.0) * down - (y - from.1) * across).abs();
    std::iter::successors(Some(from), move |&(x, y)| {
        let steps = [(x + (to.0 - x).signum(), y), (x, y + (to.1 - y).signum())];
        steps.into_iter().filter(|&step| step != (x, y)).min_by_key(|&step| stray(step))
    })
}

fn contains((x, y): Cell) -> bool {
    (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y)
}

fn marked(mark: u8) -> impl Iterator<Item = Cell> {
    cells().filter(move |&(x, y)| OPENING[y as usize].as_bytes()[x as usize] == mark)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_in_any_direction_joins_its_ends_with_no_gap() {
        let from = (13, 7);
        for to in cells() {
            let line: Vec<_> = line(from, to).collect();
            assert_eq!((line.first(), line.last()), (Some(&from), Some(&to)));
            for pair in line.windows(2) {
                assert_eq!(pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1), 1);
            }
        }
    }
}
