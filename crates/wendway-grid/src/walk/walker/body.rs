//! Keeping a round body, of some radius, clear of walls.

use wendway_core::math;

use super::{Stand, Walker};
use crate::cell::offset;
use crate::error::{require, support};
use crate::map::mover::Mover;
use crate::vector::{cross, dot, length, zip};
use crate::walk::corners::{OVERLAP_TOLERANCE, clears_corners};
use crate::{Grid, GridError, MAX_AGENT_SIZE, Shape};

#[allow(missing_docs)]
impl<S: Shape> Walker<'_, S> {
    /// The least and the greatest width of a cell, in the world.
    pub fn cell_widths(self) -> [f64; 2] {
        let Grid { shape, frame, .. } = self.grid;
        let axes = (0..3).filter(|&axis| shape.borders().iter().any(|normal| normal[axis] != 0.0));
        axes.fold([f64::INFINITY, 0.0], |[least, most], axis| {
            let step = length(frame.displacement([0, 1, 2].map(|other| f64::from(other == axis))));
            let spacing = shape.spacing()[axis];
            [least.min(frame.least_spacing()[axis] / spacing), f64::max(most, step / spacing)]
        })
    }

    /// The least size, in cells, of an agent that has room for a body of this radius.
    pub fn size_for(self, radius: f32) -> Result<u32, GridError> {
        let size = math::ceil(2.0 * f64::from(radius) / self.cell_widths()[0] - 1e-4).max(1.0);
        support(
            S::SQUARE || size == 1.0,
            "on hexes and voxels, an agent's radius can be at most half a cell",
        )?;
        require(size <= MAX_AGENT_SIZE.into(), "an agent's radius can be at most 128 cells")?;
        Ok(size as u32)
    }

    /// Moves an agent away from the borders that it cannot cross, to leave room for a body of this
    /// radius.
    pub fn keep_clear(self, stand: Stand, radius: f32) -> Stand {
        let ((cell, mut offset), room) =
            (self.parts(stand), 0.5 - self.overhang(radius).clamp(0.0, 0.5));
        for &normal in self.grid.shape.borders() {
            let along = dot(offset, normal);
            let outwards = normal.map(|part| part * along.signum());
            if along.abs() > room && self.cast(cell, [0.0; 3], outwards, cell).blocked.is_some() {
                offset = zip(offset, outwards, |at, out| at - out * (along.abs() - room));
            }
        }
        // Squares and cubes also meet cells with which they share only a corner.
        let corner =
            offset.map(|at| if at.abs() > room + OVERLAP_TOLERANCE { at.signum() } else { 0.0 });
        if self.grid.shape.spacing() == [1.0; 3]
            && self.cast(cell, [0.0; 3], corner, cell).blocked.is_some()
        {
            offset = offset.map(|at| at.clamp(-room, room));
        }
        self.stand(cell, offset)
    }

    /// Whether the sides of a body miss the walls along a straight line. The caller must know that the
    /// line itself is clear.
    pub fn has_room(self, from: Stand, to: Stand, radius: f32) -> bool {
        let overhang = self.overhang(radius).min(0.5) - OVERLAP_TOLERANCE;
        let ((cell, offset), goal, way) = (self.parts(from), self.parts(to).0, self.way(from, to));
        if overhang <= 0.0 || length(way) < OVERLAP_TOLERANCE {
            return true;
        }
        let fixed = zip([1.0; 3], self.level([1.0; 3]), |all, level| all - level);
        let flies = fixed == [0.0; 3];
        let axis = if !flies {
            fixed
        } else if way[0].abs() < 0.5 * length(way) {
            [1.0, 0.0, 0.0]
        } else {
            [0.0, 1.0, 0.0]
        };
        let side = cross(way, axis);
        let sides = [side, cross(way, side)].into_iter().take(1 + usize::from(flies));
        sides
            .flat_map(|side| {
                [overhang, -overhang].map(|reach| side.map(|part| part * reach / length(side)))
            })
            .all(|out| {
                let start = self.cast(cell, offset, out, cell);
                start.blocked.is_none()
                    && self.cast(start.cell, start.offset, way, goal).blocked.is_none()
            })
    }

    /// Like [`has_room`](Self::has_room), between the centres of two cells.
    pub(crate) fn has_room_between(self, from: S::Cell, to: S::Cell, radius: f32) -> bool {
        self.has_room(self.stand(from, [0.0; 3]), self.stand(to, [0.0; 3]), radius)
    }

    /// Whether a leg of a path, which must itself be clear, still keeps a body from the walls. A row of equal steps
    /// always does, as far as the rules for corners let it.
    pub fn leg_has_room(self, from: Stand, to: Stand, radius: f32) -> bool {
        let ends @ [from, to] = [from, to].map(|stand| self.parts(stand).0);
        let gaps = offset(from, to).map(i32::unsigned_abs);
        let is_steps = gaps.iter().all(|gap| *gap == 0 || Some(gap) == gaps.iter().max());
        is_steps || clears_corners(self.grid, self.body, ends, radius)
    }

    /// How far, in cells, a body of this radius reaches beyond the space that the agent's size keeps
    /// clear wherever the agent is in its cell.
    pub(super) fn overhang(self, radius: f32) -> f64 {
        f64::from(radius) / self.cell_widths()[0] - self.body.off_centre()
    }
}
