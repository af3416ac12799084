//! Measuring a wall or riser from foot to top, however it is cut into faces.

use alloc::vec::Vec;

use super::axis::Axis;
use super::boxes::{Aabb, Area, BoxTree, Vector};
use super::limits::Limits;
use super::steep::SteepFace;

/// A column is measured through at most this many faces, so a heap of copies takes linear time.
pub(super) const MOST_FACES: usize = 128;

/// The sines of 25 degrees and of 1 degree.
const ROUGHLY_PARALLEL: f64 = 0.42;
const PARALLEL: f64 = 0.017;

/// Steep faces, arranged to be found by place.
#[derive(Debug)]
pub(super) struct Columns<'a> {
    pub faces: &'a [SteepFace],
    pub limits: Limits,
    tree: BoxTree,
}

impl<'a> Columns<'a> {
    pub fn new(faces: &'a [SteepFace], limits: Limits) -> Self {
        let tree = BoxTree::new(faces, |face| &face.corners);
        Self { faces, limits, tree }
    }

    /// The faces in `area` that run along `axis`.
    pub fn along(&self, axis: Axis, area: Area) -> impl Iterator<Item = &SteepFace> {
        let faces = self.tree.meeting(area).map(|face| &self.faces[face]);
        faces.filter(move |face| face.axis.skew(axis) < ROUGHLY_PARALLEL)
    }

    /// The foot and top of the column through a face, at a share of the way along it.
    pub fn through(&self, face: &SteepFace, share: f64) -> Option<[Vector; 2]> {
        let Aabb { low, high } = face.extent;
        let section = face.section(face.axis, low[0] + (high[0] - low[0]) * share)?;
        Some(self.extend(face.axis, section))
    }

    /// Extends the line from `foot` to `top` through the faces that continue it, for at least a step
    /// each way. All points are in the coordinates of `axis`.
    pub fn extend(&self, axis: Axis, [foot, top]: [Vector; 2]) -> [Vector; 2] {
        // A step may be infinite, but no two heights differ by as much as 10¹³.
        let (near, reach) = (self.limits.near, self.limits.most_rise().min(1e13));
        let lean = (top[1] - foot[1]).abs() / (top[2] - foot[2]).max(near);
        let area = Area::around(&[foot, top].map(|end| axis.to_world(end)));
        let faces = self.along(axis, area.grown(2.0 * near + lean * reach, reach));
        // The faces of a leaning wall are in line, and those of a rough bank in a navmesh are not.
        let faces = faces.filter(|face| face.is_upright || face.axis.skew(axis) < PARALLEL);
        let mut sections: Vec<_> =
            faces.filter_map(|face| face.section(axis, foot[0])).take(MOST_FACES).collect();
        let top = climb(top, &mut sections, near);
        // Going down is climbing with everything upside down.
        let flip = |[along, left, height]: Vector| [along, left, -height];
        sections.iter_mut().for_each(|section| *section = [flip(section[1]), flip(section[0])]);
        [flip(climb(flip(foot), &mut sections, near)), top]
    }
}

/// The highest point that sections lead to from `top`, with no gap.
fn climb(mut top: Vector, sections: &mut [[Vector; 2]], near: f64) -> Vector {
    sections.sort_by(|a, b| a[0][2].total_cmp(&b[0][2]));
    for &[low, high] in &*sections {
        if low[2] <= top[2] + near && high[2] > top[2] {
            let share = ((top[2] - low[2]) / (high[2] - low[2])).max(0.0);
            if (low[1] + (high[1] - low[1]) * share - top[1]).abs() <= 2.0 * near {
                top = high;
            }
        }
    }
    top
}
