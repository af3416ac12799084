//! Finding the open waypoint nearest to a position, in an R-tree.

use rstar::{AABB, ParentNode, PointDistance, RTreeNode, RTreeObject};

use crate::id::Waypoint;

/// A waypoint in the R-tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    pub at: [f64; 3],
    pub node: Waypoint,
}

impl RTreeObject for Entry {
    type Envelope = AABB<[f64; 3]>;

    /// A tiny box round the waypoint. The R-tree decides how to split by the volumes of boxes,
    /// which would all be zero on a flat graph if waypoints were points.
    fn envelope(&self) -> Self::Envelope {
        let corner = |way: f64| self.at.map(|at| at + way * (1e-9 + at.abs() * 1e-12));
        AABB::from_corners(corner(-1.0), corner(1.0))
    }
}

impl PointDistance for Entry {
    fn distance_2(&self, point: &[f64; 3]) -> f64 {
        self.at.distance_2(point)
    }
}

/// The nearer to `at` of `best` and the nearest entry under `parent`, with the square of its
/// distance. Ties go to the waypoint that was added first. This stands in for the R-tree's own
/// searches, which allocate.
pub(super) fn nearest_under(
    parent: &ParentNode<Entry>,
    at: &[f64; 3],
    best: Option<(f64, Waypoint)>,
) -> Option<(f64, Waypoint)> {
    let children =
        || parent.children().iter().map(|child| (child.envelope().distance_2(at), child));
    // The child with the nearest box is searched first, so that most of the others can be pruned.
    let first = children().min_by(|a, b| a.0.total_cmp(&b.0));
    let others =
        children().filter(|other| first.is_some_and(|first| !core::ptr::eq(first.1, other.1)));
    first.into_iter().chain(others).fold(best, |best, (least, child)| match child {
        _ if best.is_some_and(|best| best.0 < least) => best,
        RTreeNode::Parent(parent) => nearest_under(parent, at, best),
        RTreeNode::Leaf(entry) => {
            let found = (entry.distance_2(at), entry.node);
            best.filter(|&best| best < found).or(Some(found))
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::waypoints::WaypointGraph;

    fn boxes_over(node: &ParentNode<Entry>, point: &[f64; 3]) -> usize {
        let inner = node.children().iter().filter_map(|child| {
            if let RTreeNode::Parent(child) = child { Some(child) } else { None }
        });
        1 + inner
            .filter(|child| child.envelope().distance_2(point) == 0.0)
            .map(|child| boxes_over(child, point))
            .sum::<usize>()
    }

    #[test]
    fn the_boxes_of_a_flat_graph_seldom_overlap() {
        let mut graph = WaypointGraph::new();
        for number in 0..10_000_u32 {
            graph
                .add_waypoint([(number * 7919 % 1009) as f32, (number * 6007 % 1013) as f32])
                .unwrap();
        }
        assert!(boxes_over(graph.tree.root(), &[500.0, 500.0, 0.0]) < 30);
    }
}
