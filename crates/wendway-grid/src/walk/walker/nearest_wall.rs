//! The nearest border that an agent cannot cross.

use alloc::collections::{BTreeSet, BinaryHeap};
use core::cmp::Reverse;

use wendway_core::math;

use super::{Stand, Walker};
use crate::cell::offset;
use crate::vector::{Vector, dot, each_axis, length, scaled, zip};
use crate::{Area, Shape};

impl<S: Shape> Walker<'_, S> {
    /// The way in the world to the nearest point of a border that the agent cannot cross, if one is within `distance`,
    /// and that border's unit normal, which points back. Cells are flooded in order of distance, so that only the
    /// agent's own floor counts.
    pub fn nearest_wall(self, from: Stand, distance: f64) -> Option<[Vector; 2]> {
        let own = self.parts(from).0;
        let clear = self.clear_cells(own, distance);
        let (mut open, mut seen) = (BinaryHeap::new(), BTreeSet::new());
        let mut enter = |cell: S::Cell, open: &mut BinaryHeap<_>| {
            let index = self.grid.lattice.index(cell);
            if offset(own, cell).iter().all(|gap| gap.abs() < clear) || !seen.insert(index) {
                return;
            }
            for (side, normal) in self.outward_normals().enumerate() {
                let gap = length(self.way_to_border(from, cell, normal));
                open.extend((gap <= distance).then_some(Reverse((gap.to_bits(), index, side))));
            }
        };
        self.grid.lattice.visit_shell(own, clear, |cell| enter(cell, &mut open));
        while let Some(Reverse((_, index, side))) = open.pop() {
            let (cell, normal) = (self.grid.lattice.cell(index), self.outward_normals().nth(side)?);
            let Some(next) = self.step(cell, normal) else {
                let outwards =
                    self.grid.frame.gradient(zip(normal, self.grid.shape.spacing(), |a, b| a * b));
                return Some([
                    self.way_to_border(from, cell, normal),
                    scaled(outwards, -1.0 / length(outwards)),
                ]);
            };
            enter(next, &mut open);
        }
        None
    }

    /// A number of cells round `cell` that are all open, which need not be flooded one by one.
    fn clear_cells(self, cell: S::Cell, distance: f64) -> i32 {
        let enough = (2.0 * distance / self.cell_widths()[0] + 2.0).min(1e6) as i32;
        let is_clear = |cells| cells <= enough && self.is_all_open(Area::of(cell), cells);
        let mut stride = 1;
        while is_clear(2 * stride) {
            stride *= 2;
        }
        let strides = (0..=stride.ilog2()).rev().map(|power| 1 << power);
        strides
            .fold(0, |cells, stride| if is_clear(cells + stride) { cells + stride } else { cells })
    }

    /// The way in the world from an agent to the nearest point of one border of a cell.
    fn way_to_border(self, from: Stand, cell: S::Cell, normal: Vector) -> Vector {
        let ((own, offset), spacing) = (self.parts(from), self.grid.shape.spacing());
        let in_world =
            |way: Vector| self.grid.frame.displacement(zip(self.level(way), spacing, |a, b| a / b));
        let (here, there) = (self.centre(own), self.centre(cell));
        let middle = in_world(each_axis(|axis| {
            there[axis] + normal[axis] / 2.0 - here[axis] - offset[axis]
        }));
        // The ways from the border's middle to its ends.
        let halves = if spacing == [1.0; 3] {
            [1, 2].map(|turn| each_axis(|axis| normal[(axis + turn) % 3] / 2.0))
        } else {
            [scaled([-normal[1], normal[0], 0.0], 1.0 / math::sqrt(12.0)), [0.0; 3]]
        };
        halves.map(in_world).into_iter().fold(middle, |way, half| {
            let share =
                (dot(middle, half) / dot(half, half).max(f64::MIN_POSITIVE)).clamp(-1.0, 1.0);
            zip(way, half, |way, half| way - half * share)
        })
    }
}
