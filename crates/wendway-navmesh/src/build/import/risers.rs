//! Finding the stretches along which a riser leads from the edge of one floor to that of another.

use alloc::vec::Vec;

use super::axis::{Axis, point_at};
use super::boxes::{Area, BoxTree, Vector};
use super::budget::{Budget, MEASURING_COST};
use super::columns::Columns;
use super::soup::{Soup, TWINS_BYTES};
use crate::MeshError;
use crate::memory::{GROWING, check_room, try_extend};
use crate::mesh::NONE;

/// A stretch of two edges that run opposite ways, one above the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub edges: [usize; 2],
    /// For each edge, the points of it at which the stretch starts and ends, in that edge's direction.
    pub ends: [[Vector; 2]; 2],
}

/// The steps between edges that have no twin.
pub(super) fn find(soup: &Soup, columns: &Columns<'_>) -> Result<Vec<Step>, MeshError> {
    soup.check_room([0, TWINS_BYTES, 0], 0)?;
    let (limits, (twins, _), is_wall) = (&columns.limits, soup.twins(), soup.wall_test());
    let vector = |vertex: u32| limits.vector(soup.vertices[vertex as usize]);
    let lone_bytes = GROWING * size_of::<(usize, [Vector; 2])>() + BoxTree::ITEM_BYTES;
    check_room([(twins.iter().filter(|&&twin| twin == NONE).count(), lone_bytes)])?;
    let lone: Vec<(usize, [Vector; 2])> = (soup.edges().enumerate())
        .filter(|&(number, edge)| twins[number] == NONE && !is_wall(edge))
        .map(|(number, (from, to))| (number, [from, to].map(vector)))
        .collect();
    let tree = BoxTree::new(&lone, |(_, ends)| ends);
    let mut budget = Budget::for_items(lone.len() + columns.faces.len());
    let mut steps = Vec::new();
    for &(edge, ends) in &lone {
        let area = Area::around(&ends).grown(limits.near, limits.most_rise());
        for (other, other_ends) in tree.meeting(area).map(|other| lone[other]) {
            budget.spend(1)?;
            if edge < other
                && let Some(gap) = Gap::between(ends, other_ends, limits.near)
            {
                let stretches = gap.stretches(columns, &mut budget)?.into_iter();
                let capacity = steps.capacity();
                try_extend(&mut steps, stretches.map(|stretch| gap.step([edge, other], stretch)))?;
                if steps.capacity() > capacity {
                    // Measuring the next gaps takes memory too, and so does sorting the steps.
                    check_room([
                        (columns.faces.len(), 128),
                        (steps.capacity(), size_of::<Step>()),
                    ])?;
                }
            }
        }
    }
    steps.sort_by_key(|step| step.edges);
    Ok(steps)
}

/// The upright space between two edges that lie on one line, seen from above.
struct Gap {
    /// Runs along the first edge.
    axis: Axis,
    /// The ends of each edge, in the coordinates of `axis`.
    edges: [[Vector; 2]; 2],
    /// How far along the axis the edges start and stop running side by side.
    overlap: [f64; 2],
}

impl Gap {
    /// `None` unless the edges run opposite ways, side by side, so that their floors do not overlap.
    fn between(first: [Vector; 2], second: [Vector; 2], near: f64) -> Option<Self> {
        let axis = Axis::through(first[0], first[1])?;
        let edges = [first, second].map(|edge| edge.map(|end| axis.to_local(end)));
        let overlap = [edges[1][1][0].max(0.0), edges[1][0][0].min(edges[0][1][0])];
        let is_beside = |along| point_at(edges[1], along)[1].abs() <= near;
        (overlap[1] - overlap[0] > near && overlap.into_iter().all(is_beside)).then_some(Self {
            axis,
            edges,
            overlap,
        })
    }

    /// The point of each edge at a distance along the axis.
    fn at(&self, along: f64) -> [Vector; 2] {
        self.edges.map(|edge| point_at(edge, along))
    }

    /// How far the second edge is above the first.
    fn rise(&self, along: f64) -> f64 {
        let [first, second] = self.at(along);
        second[2] - first[2]
    }

    /// The parts of the overlap that an agent can step across.
    fn stretches(
        &self,
        columns: &Columns<'_>,
        budget: &mut Budget,
    ) -> Result<Vec<[f64; 2]>, MeshError> {
        budget.spend(MEASURING_COST)?;
        let limits = &columns.limits;
        let highest = self.rise(self.overlap[0]).abs().max(self.rise(self.overlap[1]).abs());
        if highest <= limits.weld_height.max(limits.near) {
            return Ok((limits.weld_height > 0.0).then_some(self.overlap).into_iter().collect());
        }
        let mut stretches = Vec::<[f64; 2]>::new();
        for &[from, to] in self.breaks(columns, budget)?.array_windows() {
            budget.spend(MEASURING_COST)?;
            if self.has_riser((from + to) / 2.0, columns) {
                match stretches.last_mut() {
                    Some(last) if from - last[1] <= limits.near => last[1] = to,
                    _ => stretches.push([from, to]),
                }
            }
        }
        stretches.retain(|[from, to]| to - from > limits.near);
        Ok(stretches)
    }

    /// In order, the distances along the axis at which a riser may start or stop: the ends of the
    /// overlap, the corners of steep faces, and where the gap grows higher than a step.
    fn breaks(&self, columns: &Columns<'_>, budget: &mut Budget) -> Result<Vec<f64>, MeshError> {
        let (limits, [start, end]) = (&columns.limits, self.overlap);
        let corners =
            [self.at(start), self.at(end)].map(|pair| pair.map(|at| self.axis.to_world(at)));
        let area = Area::around(corners.as_flattened()).grown(limits.near, 0.0);
        let faces: Vec<_> = columns.along(self.axis, area).collect();
        budget.spend(MEASURING_COST.saturating_mul(faces.len()))?;
        let corners = faces.iter().flat_map(|face| &face.corners);
        let too_high = [-limits.most_rise(), limits.most_rise()].map(|rise| {
            start + (end - start) * (rise - self.rise(start)) / (self.rise(end) - self.rise(start))
        });
        let mut breaks: Vec<f64> = (corners.map(|&corner| self.axis.to_local(corner)))
            .filter_map(|[along, left, _]| (left.abs() <= 2.0 * limits.near).then_some(along))
            .chain(too_high)
            .filter(|&along| start + limits.near < along && along < end - limits.near)
            .chain(self.overlap)
            .collect();
        breaks.sort_unstable_by(f64::total_cmp);
        breaks.dedup_by(|next, kept| *next - *kept <= limits.near);
        Ok(breaks)
    }

    /// Whether the gap is at most a step high at a distance along the axis, and faces fill it there.
    fn has_riser(&self, along: f64, columns: &Columns<'_>) -> bool {
        let (limits, [a, b]) = (&columns.limits, self.at(along));
        let (low, high) = (a[2].min(b[2]), a[2].max(b[2]));
        high - low <= limits.most_rise() && {
            let middle = [along, (a[1] + b[1]) / 2.0, (low + high) / 2.0];
            let [foot, top] = columns.extend(self.axis, [middle; 2]);
            foot[2] < top[2] && foot[2] <= low + limits.flush && top[2] >= high - limits.flush
        }
    }

    fn step(&self, edges: [usize; 2], stretch: [f64; 2]) -> Step {
        let [start, end] = stretch.map(|along| self.at(along).map(|at| self.axis.to_world(at)));
        Step { edges, ends: [[start[0], end[0]], [end[1], start[1]]] }
    }
}
