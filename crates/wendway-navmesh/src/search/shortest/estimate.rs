//! Polyanya's heuristic.

use crate::geometry::plan::{Plan, distance};

/// The length of the shortest path from a root to the goal that passes through an interval of the
/// edge from `a` to `b`, if nothing else is in the way. Every point is relative to the root.
#[inline(always)]
pub(super) fn through_interval([a, b]: [Plan; 2], [right, left]: [Plan; 2], goal: Plan) -> f64 {
    let (edge, mut beyond) = (b - a, goal.loose());
    // A goal on the root's side is as far, by way of the edge, as its mirror image is.
    let inside = edge.cross(goal - a);
    if inside > 0 {
        let (times, [x, y]) = (2.0 * inside as f64 / edge.dot(edge) as f64, edge.loose());
        beyond = [beyond[0] + y * times, beyond[1] - x * times];
    }
    let aside = |side: Plan| f64::from(side.x) * beyond[1] - f64::from(side.y) * beyond[0];
    let [past_right, past_left] = [aside(right) < 0.0, aside(left) > 0.0];
    if !past_right && !past_left {
        return distance(beyond, [0.0; 2]);
    }
    let by_end = |side: Plan| {
        let times = a.cross(edge) as f64 / side.cross(edge) as f64;
        side.length() * times + distance(side.loose().map(|part| part * times), beyond)
    };
    by_end(if past_right { right } else { left })
}
