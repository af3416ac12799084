//! The outlines of where the agent's centre can be in a cell: the cell, less every obstacle widened by the radius.

use alloc::vec::Vec;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use i_overlay::string::slice::IntSlice;

use wendway_core::math;

use super::measures::Measures;
use crate::geometry::convex::{Bounds, Ring, flat, inflate};
use crate::geometry::plan::{Loose, distance, mix, nearest_share, pairs, side};

pub(super) type Corner = IntPoint<i32>;
/// An outline and its holes. The inside is to the left of each.
pub(super) type Shape = Vec<Vec<Corner>>;

/// The shapes of a cell that are a radius from every one of `footprints`, and outside all `holes`.
pub(super) fn clear_shapes<'a>(
    measures: &Measures,
    cell: Bounds,
    footprints: impl Iterator<Item = &'a Ring>,
    holes: &[Ring],
) -> Vec<Shape> {
    let Bounds { low, high } = cell;
    let outer = [flat(low), [high[0], low[1]], flat(high), [low[0], high[1]]].map(rounded);
    let mut footprints = footprints.peekable();
    if footprints.peek().is_none() && holes.is_empty() {
        return alloc::vec![alloc::vec![outer.to_vec()]];
    }
    let mut overlay = Overlay::new(0);
    overlay.add_contour(&outer, ShapeType::Subject);
    add_inflated(&mut overlay, footprints, measures.radius, ShapeType::Clip);
    for hole in holes {
        overlay.add_path_iter(hole.iter().map(|&corner| rounded(flat(corner))), ShapeType::Clip);
    }
    let shapes = overlay.overlay(OverlayRule::Difference, FillRule::Positive);

    // Simplified outlines may cross each other, which a second overlay mends.
    overlay.clear();
    let is_on_border =
        |at: Loose| (0..2).any(|axis| at[axis] == low[axis] || at[axis] == high[axis]);
    for ring in shapes.iter().flatten() {
        let mut ring = simplified(ring, measures.outline_error, is_on_border);
        recess_seams(&mut ring, cell, measures.tolerance);
        overlay.add_path_iter(ring.into_iter().map(rounded), ShapeType::Subject);
    }
    overlay.overlay(OverlayRule::Subject, FillRule::Positive)
}

/// Divides shapes along the outline of each of `patches`, which is made of convex rings.
pub(super) fn slice<'a>(
    measures: &Measures,
    shapes: Vec<Shape>,
    patches: impl Iterator<Item = impl Iterator<Item = &'a Ring>>,
) -> Vec<Shape> {
    let mut lines = Vec::new();
    for patch in patches {
        let mut overlay = Overlay::new(0);
        add_inflated(&mut overlay, patch, 1.5 * measures.tolerance, ShapeType::Subject);
        for ring in overlay.overlay(OverlayRule::Subject, FillRule::Positive).iter().flatten() {
            let ring =
                simplified(ring, measures.outline_error.max(2.0 * measures.tolerance), |_| false);
            let ring: Vec<_> = ring.into_iter().map(rounded).collect();
            lines.extend(pairs(&ring).map(<[Corner; 2]>::from));
        }
    }
    if lines.is_empty() { shapes } else { shapes.slice_by_lines(&lines, FillRule::NonZero) }
}

fn add_inflated<'a>(
    overlay: &mut Overlay<i32>,
    rings: impl Iterator<Item = &'a Ring>,
    radius: f64,
    role: ShapeType,
) {
    let mut corners = Vec::new();
    for ring in rings {
        corners.clear();
        inflate(ring, radius, &mut |corner| corners.push(rounded(corner)));
        overlay.add_contour(&corners, role);
    }
}

fn rounded([x, y]: Loose) -> Corner {
    Corner::new(math::rint(x) as i32, math::rint(y) as i32)
}

/// A ring with fewer corners, by Douglas and Peucker's method. It moves at most `error` into the shape, and
/// a third of that out of it. Corners that are `pinned` stay.
fn simplified(ring: &[Corner], error: f64, is_pinned: impl Fn(Loose) -> bool) -> Vec<Loose> {
    let count = ring.len();
    let at = |number: usize| [ring[number % count].x.into(), ring[number % count].y.into()];
    let mut is_kept: Vec<bool> = (0..count).map(|number| is_pinned(at(number))).collect();
    // The corners furthest along a slanting line are real corners, and not in the middle of a wall.
    let rank = |&number: &usize| 7 * i64::from(ring[number].x) + 3 * i64::from(ring[number].y);
    if !is_kept.contains(&true) {
        let ends = [(0..count).min_by_key(rank), (0..count).max_by_key(rank)];
        ends.into_iter().flatten().for_each(|number| is_kept[number] = true);
    }
    let mut pins: Vec<usize> = (0..count).filter(|&number| is_kept[number]).collect();
    pins.extend(pins.first().map(|first| first + count));
    let mut waiting: Vec<[usize; 2]> = pins.array_windows().copied().collect();
    while let Some([first, last]) = waiting.pop() {
        let (a, b) = (at(first), at(last));
        let strays = (first + 1..last).map(|number| {
            let gap = distance(mix(a, b, nearest_share(a, b, at(number))), at(number));
            (gap, if side(a, b, at(number)) > 0.0 { 3.0 * gap } else { gap }, number)
        });
        if strays.clone().any(|stray| stray.1 > error)
            && let Some((_, _, worst)) = strays.max_by(|a, b| a.0.total_cmp(&b.0))
        {
            is_kept[worst % count] = true;
            waiting.extend([[first, worst], [worst, last]]);
        }
    }
    (0..count).filter(|&number| is_kept[number]).map(at).collect()
}

/// Moves each corner where a wall crosses the cell's border a little into that wall. Rounding could otherwise
/// leave it jutting out, and paths along the wall would bend there.
fn recess_seams(ring: &mut [Loose], cell: Bounds, most: f64) {
    let count = ring.len();
    for number in 0..count {
        let ([before, after], corner) =
            ([count - 1, 1].map(|by| ring[(number + by) % count]), ring[number]);
        for (across, along) in [(0, 1), (1, 0)] {
            let is_on_border =
                corner[across] == cell.low[across] || corner[across] == cell.high[across];
            let (seam, wall) =
                if before[across] == corner[across] { (before, after) } else { (after, before) };
            if is_on_border && seam[across] == corner[across] && wall[across] != corner[across] {
                let shift = (2.0 * distance(corner, wall) / (wall[across] - corner[across]).abs())
                    .min(4.0 * most);
                let moved =
                    corner[along] + math::rint(shift) * (corner[along] - seam[along]).signum();
                ring[number][along] = moved.clamp(cell.low[along], cell.high[along]);
            }
        }
    }
}
