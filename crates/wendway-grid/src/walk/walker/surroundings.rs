//! The walls round an agent that steers freely, and the open ground between them.

use wendway_core::Corners;

use super::{Stand, Walker};
use crate::vector::{Vector, cross, dot, each_axis, length, scaled, zip};
use crate::{Area, GridCell, Shape};

/// Half the length of a hexagon's side, where neighbours' centres are 1 apart.
const HALF_HEX_SIDE: f64 = 0.288;
/// A body that is exactly as wide as a gap could never steer into it, so it counts as a little narrower.
const WIDEST_OVERHANG: f64 = 0.494;
/// A body's centre keeps this far, in cells, from a ledge or a one-way gate that it does not mean to cross.
const BRINK: f64 = 0.05;
/// A line that passes this near to a corner, in cells, may be meant to go through it.
const NEAR_CORNER: f64 = 0.4;
/// A box of more cells than this is not tested for being all open.
const LARGEST_BOX: usize = 1 << 18;

#[allow(missing_docs)]
impl<S: Shape> Walker<'_, S> {
    /// How far, up to `limit`, a body can go along a unit vector before it meets a wall head on.
    pub fn free_run(self, from: Stand, direction: Vector, limit: f64, radius: f32) -> f64 {
        let ((cell, offset), unit) = (self.parts(from), self.to_uniform_move(direction));
        let overhang = self.overhang(radius).clamp(0.0, 0.5) / length(unit).max(f64::MIN_POSITIVE);
        match self.cast(cell, offset, scaled(unit, limit + overhang), cell).blocked {
            Some((_, rest)) => (limit - length(rest) / length(unit)).max(0.0),
            None => limit,
        }
    }

    /// Visits the walls of the agent's cell that a body could touch by moving `reach`: the unit vector towards
    /// each, and how far the body can move that way. No body fits through a tight corner on the way to `goal`,
    /// so the walls there hold only its centre, until it is one stride away. A border that cannot be crossed back counts as a wall, unless `goal` is beyond it.
    pub fn visit_walls(
        self,
        stand: Stand,
        goal: Stand,
        radius: f32,
        reach: f64,
        visit: &mut dyn FnMut(Vector, f64),
    ) {
        let ((cell, offset), overhang) =
            (self.parts(stand), self.overhang(radius).clamp(0.0, WIDEST_OVERHANG));
        let near = overhang + reach / self.cell_widths()[0];
        let mut add = |towards: Vector, distance: f64, overhang: f64| {
            let spaced = zip(towards, self.grid.shape.spacing(), |part, spacing| part * spacing);
            let gradient = self.grid.frame.gradient(spaced);
            let scale = 1.0 / length(gradient);
            visit(scaled(gradient, scale), (distance - overhang) * scale);
        };
        let is_boxy = self.grid.shape.spacing() == [1.0; 3];
        let tight = self.tight_corner(stand, goal).map_or([0.0; 3], |corner| corner.0);
        let to_corner = length(zip(tight, offset, |sign, at| sign.abs() * (sign / 2.0 - at)));
        let stride = (reach - f64::from(radius)) / self.cell_widths()[0];
        for normal in self.outward_normals() {
            let distance = 0.5 - dot(offset, normal);
            if distance >= near {
                continue;
            } else if dot(normal, tight) > 0.0 {
                if to_corner > stride {
                    add(normal, distance, 0.0);
                }
            } else if let Some(next) = self.step(cell, normal) {
                let is_one_way =
                    !self.grid.is_plain() || !(S::Cell::FLAT || self.grid.shape.has_lines());
                let is_one_way = is_one_way && self.step(next, scaled(normal, -1.0)) != Some(cell);
                if is_one_way && dot(self.way(stand, goal), normal) < distance {
                    add(normal, distance, overhang.min(BRINK));
                }
            } else if !is_boxy {
                let (towards, overhang) = self.hex_wall(cell, offset, normal, overhang);
                add(
                    if length(towards) > 1e-6 {
                        scaled(towards, 1.0 / length(towards))
                    } else {
                        normal
                    },
                    length(towards),
                    overhang,
                );
            } else {
                add(normal, distance, overhang);
            }
        }
        // Squares and cubes also meet cells with which they share only a corner or an edge.
        let near_borders =
            || self.outward_normals().filter(|&normal| is_boxy && 0.5 - dot(offset, normal) < near);
        for (number, a) in near_borders().enumerate() {
            for b in near_borders().skip(number + 1).filter(|&b| dot(a, b) == 0.0) {
                let towards = zip(a, b, |along_a, along_b| {
                    along_a * (0.5 - dot(offset, a)) + along_b * (0.5 - dot(offset, b))
                });
                let distance = length(towards);
                if (1e-6..near).contains(&distance)
                    && dot(a, tight) + dot(b, tight) < 2.0
                    && self.has_corner(cell, a, b)
                {
                    add(scaled(towards, 1.0 / distance), distance, overhang);
                }
            }
        }
    }

    /// A distance that a body at `stand` can surely move in any direction. It is 0 near walls, and wherever
    /// anything but walls may be in the way.
    pub fn open_radius(self, stand: Stand) -> f64 {
        let cell = self.parts(stand).0;
        let widths: &[i32] = if S::Cell::FLAT { &[10, 5, 2] } else { &[4, 2] };
        let cells = widths.iter().find(|&&cells| self.is_all_open(Area::of(cell), cells));
        // Rows of hexagons are staggered, and closer together than their centres.
        let scale = if self.grid.shape.spacing() == [1.0; 3] { 1.0 } else { 0.7 };
        cells.map_or(0.0, |&cells| f64::from(cells - 1) * scale * self.cell_widths()[0])
    }

    /// Whether the box between two stands is all open and alike, and the grid has no links. No path is then
    /// cheaper than the straight line.
    pub fn is_open_between(self, from: Stand, to: Stand) -> bool {
        let area = Area::new(self.parts(from).0, self.parts(to).0);
        let margin = i32::from(self.grid.shape.spacing() != [1.0; 3]);
        self.grid.is_plain() && area.cell_count() <= LARGEST_BOX && self.is_all_open(area, margin)
    }

    /// Whether the agent can move freely among the cells within `margin` of `area`.
    pub(super) fn is_all_open(self, area: Area<S::Cell>, margin: i32) -> bool {
        let Self { grid, body } = self;
        let (depth, high) = (if S::Cell::FLAT { 0 } else { margin }, margin + body.size - 1);
        let ends = [
            area.low().shifted([-margin, -margin, -depth]),
            area.high().shifted([high, high, depth]),
        ];
        let [[left, top, near], [right, bottom, far]] = ends.map(GridCell::xyz);
        let is_open_row = |y, z| {
            let first = grid.lattice.index(S::Cell::from_xyz([left, y, z]));
            grid.open.all(first, (right - left + 1) as usize)
        };
        (S::Cell::FLAT || grid.shape.has_lines())
            && !(grid.heights.is_used() || grid.barriers.is_used())
            && (!body.terrain.restricted
                || grid.terrain.count(0, grid.lattice.len()) as usize == grid.lattice.len())
            && ends.iter().all(|&end| grid.lattice.contains(end))
            && (near..=far).all(|z| (top..=bottom).all(|y| is_open_row(y, z)))
    }

    /// The unit vector out through each of a cell's borders.
    #[inline]
    pub(super) fn outward_normals(self) -> impl Iterator<Item = Vector> {
        self.grid.shape.borders().iter().flat_map(|&normal| [normal, scaled(normal, -1.0)])
    }

    /// The cell that a step out through one border leads to, if the agent can take that step.
    #[inline]
    pub(super) fn step(self, cell: S::Cell, normal: Vector) -> Option<S::Cell> {
        if S::SQUARE && !(self.grid.heights.is_used() || self.grid.barriers.is_used()) {
            return Some(cell.shifted(normal.map(|part| part as i32)))
                .filter(|&next| self.fits(next));
        }
        self.cross(cell, scaled(normal, 0.5), normal, cell).map(|crossed| crossed.0)
    }

    /// Whether a wall ends at the corner between two open borders of a cell.
    fn has_corner(self, cell: S::Cell, a: Vector, b: Vector) -> bool {
        let beside = self.step(cell, a).zip(self.step(cell, b));
        beside
            .is_some_and(|(first, second)| self.step(first, b).and(self.step(second, a)).is_none())
    }

    /// If the way to `goal` is a diagonal step that can be taken only through the very corner of the agent's cell:
    /// the signs of that corner, and the cell beyond. That is so between two walls, or over the gap beside a ledge.
    pub(super) fn tight_corner(self, stand: Stand, goal: Stand) -> Option<(Vector, S::Cell)> {
        let &[x, y] = self.grid.shape.borders() else { return None };
        if self.grid.is_plain() && S::SQUARE && self.grid.shape.corners() != Some(Corners::Always) {
            return None;
        }
        let ((cell, offset), way, goal) =
            (self.parts(stand), self.way(stand, goal), self.parts(goal).0);
        let [a, b] = [x, y].map(|normal| scaled(normal, dot(way, normal).signum()));
        let (signs, corner) = (zip(a, b, |a, b| a + b), zip(a, b, |a, b| (a + b) / 2.0));
        let to_corner = zip(corner, offset, |corner, at| corner - at);
        let is_beyond = [a, b].iter().all(|&normal| dot(way, normal) > dot(to_corner, normal));
        if !is_beyond || length(cross(to_corner, way)) > NEAR_CORNER * length(way) {
            return None;
        }
        let (next, there) =
            self.cross(cell, corner, scaled(corner, core::f64::consts::SQRT_2), goal)?;
        let sides = [[a, b], [b, a]].map(|[first, second]| {
            self.step(cell, first).map(|side| self.step(side, second) == Some(next))
        });
        let is_tight = sides == [None; 2] || sides.contains(&Some(false));
        (is_tight && dot(there, signs) < -0.9).then_some((signs, next))
    }

    /// Whether the agent must go through the very corner of its cell on the way to `goal`. A
    /// [`shift`](Self::shift) then guides it there.
    pub fn is_at_tight_corner(self, stand: Stand, goal: Stand) -> bool {
        self.tight_corner(stand, goal).is_some()
    }

    /// The way from `offset` to the nearest point of one shut side of a hexagon, and how far a body should keep
    /// from it. An open side between two shut ones is narrower than a cell, and a body must fit through.
    fn hex_wall(
        self,
        cell: S::Cell,
        offset: Vector,
        normal: Vector,
        overhang: f64,
    ) -> (Vector, f64) {
        let along = cross(normal, [0.0, 0.0, 1.0]);
        let slide = dot(offset, along).clamp(-HALF_HEX_SIDE, HALF_HEX_SIDE);
        let towards = each_axis(|axis| normal[axis] / 2.0 + along[axis] * slide - offset[axis]);
        let is_neck = |other: Vector| {
            (dot(other, normal) + 0.5).abs() < 0.01
                && self.step(cell, other).is_none()
                && self.step(cell, zip(normal, other, |a, b| a + b)).is_some()
        };
        let narrowest = 0.95 * HALF_HEX_SIDE;
        let must_fit = overhang > narrowest && self.outward_normals().any(is_neck);
        (towards, if must_fit { narrowest } else { overhang })
    }
}
