//! Whether a round body clears the corners that a straight line passes.
//!
//! Walking a line along each side of the body is quicker, and is enough among whole walls on a grid of rectangles. But
//! a thin wall, a cliff or the edge of a voxel can lie between those lines, and the corner of an isometric cell reaches
//! past them.

use crate::cell::offset;
use crate::geometry::line::crossings;
use crate::map::mover::Mover;
use crate::map::topology::Way;
use crate::vector::{Vector, dot, each_axis, length, zip};
use crate::{Area, Grid, GridCell, Shape};

/// A body may overlap a wall by this much of a cell, so that a body one whole cell wide fits a
/// corridor.
pub(super) const OVERLAP_TOLERANCE: f64 = 1e-3;

/// The directions from a cell's centre to the four corners of a square, and then to the other edges and the corners
/// of a cube.
#[rustfmt::skip]
const CORNERS: [[i32; 3]; 20] = [
    [1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0],
    [1, 0, 1], [1, 0, -1], [-1, 0, 1], [-1, 0, -1],
    [0, 1, 1], [0, 1, -1], [0, -1, 1], [0, -1, -1],
    [1, 1, 1], [1, 1, -1], [1, -1, 1], [1, -1, -1],
    [-1, 1, 1], [-1, 1, -1], [-1, -1, 1], [-1, -1, -1],
];

/// Whether lines along a body's sides can miss something on this grid that the body would touch.
pub(super) fn has_hidden_corners<S: Shape>(grid: &Grid<S>) -> bool {
    let [x, y] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]].map(|step| grid.frame.displacement(step));
    !S::SQUARE || !grid.is_plain() || dot(x, y).abs() > 1e-4 * length(x) * length(y)
}

/// Whether a body of this radius, in world units, touches no corner of a wall on the line between the centres of two
/// squares or cubes. The body must fit in the cells that `mover` covers, and the line itself must be clear.
pub(super) fn clears_corners<S: Shape>(
    grid: &Grid<S>,
    mover: impl Mover,
    [from, to]: [S::Cell; 2],
    radius: f32,
) -> bool {
    let line = offset(from, to).map(f64::from);
    let corners = if S::Cell::FLAT { &CORNERS[..4] } else { &CORNERS[..] };
    let exits = crossings(from, to).map(|crossing| (crossing.from, crossing.fraction));
    let mut passed = 0.0;
    exits.chain([(to, 1.0)]).all(|(cell, exit)| {
        let (centre, entry) = (offset(from, cell), core::mem::replace(&mut passed, exit));
        let ends =
            [entry, exit].map(|share| zip(line, centre, |way, at| way * share - f64::from(at)));
        corners.iter().all(|&corner| {
            !touches(grid, mover, gap_to(corner, ends), radius)
                || is_open_round(grid, mover, cell, corner)
        })
    })
}

/// The shortest vector to a corner or an edge of a cell, from a segment whose `ends` are offsets from the cell's centre.
fn gap_to(corner: [i32; 3], ends: [Vector; 2]) -> Vector {
    let [first, last] = ends.map(|end| {
        zip(corner, end, |side, at| if side == 0 { 0.0 } else { 0.5 * f64::from(side) - at })
    });
    let change = zip(last, first, |last, first| last - first);
    let share = (-dot(first, change) / dot(change, change).max(1e-300)).clamp(0.0, 1.0);
    zip(first, change, |at, change| at + change * share)
}

/// Whether a body reaches a wall whose corner is `gap` from the agent, in cells. Each term is a distance along `gap`,
/// times the length of `gap`. The wall of a large agent is further off, by half of the agent's extra cells on each axis.
fn touches<S: Shape>(grid: &Grid<S>, mover: impl Mover, gap: Vector, radius: f32) -> bool {
    let room = dot(gap, gap) + mover.off_centre() * gap.iter().map(|part| part.abs()).sum::<f64>();
    room + OVERLAP_TOLERANCE * length(gap) <= f64::from(radius) * length(grid.frame.gradient(gap))
}

/// Whether the agent can step from `cell` to the cell across a corner by every order of straight steps.
fn is_open_round<S: Shape>(
    grid: &Grid<S>,
    mover: impl Mover,
    cell: S::Cell,
    corner: [i32; 3],
) -> bool {
    if grid.is_plain() {
        let mut cells = Area::new(cell, cell.shifted(corner)).cells();
        return cells.all(|other| grid.can_stand(other) && mover.fits(grid, other));
    }
    (0..3).filter(|&axis| corner[axis] != 0).all(|axis| {
        let step = each_axis(|other| if other == axis { corner[axis] } else { 0 });
        let (next, mut is_legal) = (cell.shifted(step), false);
        S::steps(grid, mover, cell, Way::Out, &mut |other, _| is_legal |= other == next);
        is_legal && is_open_round(grid, mover, next, zip(corner, step, |all, done| all - done))
    })
}
