//! A world with no edge, made up as it is searched.

use wendway_core::{Edges, Graph, Status, To};
use wendway_graph::growable_search;

type Place = (i32, i32);

struct Forest;

fn has_tree((x, y): Place) -> bool {
    x.rem_euclid(3) == 1 && (x + y).rem_euclid(4) != 0
}

impl Graph for Forest {
    type Node = Place;
    type Cost = u32;

    fn successors(&self, (x, y): Place, edges: &mut impl Edges<Place, u32>) {
        for next in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            if !has_tree(next) {
                edges.add(next, 1);
            }
        }
    }

    fn estimate(&self, from: Place, to: Place) -> u32 {
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut search = growable_search(100_000);
    assert_eq!(search.run(&Forest, (0, 0), To((-300, 200)))?, Status::Found);
    println!("Cost {:?}, after reaching {} nodes", search.cost(), search.counters().peak_nodes);

    // No search can prove that a tree is out of reach here, so the limit ends it.
    assert_eq!(search.run(&Forest, (0, 0), To((1, 0)))?, Status::OutOfNodes);
    Ok(())
}
