//! A graph of your own: a tank that pays for turning, so its heading is part of the node.

use wendway_core::{Cell, Direction, Edges, Goal, Graph, Search};

const ROWS: [&str; 3] = ["...#", "....", "...."];
const TURN: u32 = 3;

/// Where the tank is, and which way it last moved.
type Tank = (Cell, Option<Direction>);

struct Yard;

impl Graph for Yard {
    type Node = Tank;
    type Cost = u32;

    fn successors(&self, (cell, heading): Tank, edges: &mut impl Edges<Tank, u32>) {
        for way in [Direction::East, Direction::South, Direction::West, Direction::North] {
            let next = cell.neighbour(way);
            if ROWS.get(next.y as usize).and_then(|row| row.as_bytes().get(next.x as usize))
                == Some(&b'.')
            {
                edges.add(
                    (next, Some(way)),
                    if heading.is_some_and(|heading| heading != way) { 1 + TURN } else { 1 },
                );
            }
        }
    }
}

/// A cell, with any heading.
struct Park(Cell);

impl Goal<Yard> for Park {
    fn reached(&self, _: &Yard, (cell, _): Tank) -> bool {
        cell == self.0
    }

    fn estimate(&self, _: &Yard, (cell, _): Tank) -> u32 {
        cell.x.abs_diff(self.0.x) + cell.y.abs_diff(self.0.y)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut search, start) = (Search::hashed::<64>(), (Cell::new(0, 0), None));
    search.run(&Yard, start, Park(Cell::new(3, 2)))?;
    for (cell, heading) in search.write_path(&Yard, &mut [start; 16])? {
        println!("{cell}, heading {heading:?}");
    }
    assert_eq!(search.cost(), Some(8));
    Ok(())
}
