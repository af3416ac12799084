//! What a mesh keeps so that tiles can be cut from it and joined to it.

use alloc::vec::Vec;

use wendway_core::Point;

use super::{NavMesh, PolygonParts};
use crate::error::{MeshError, checked, require};
use crate::geometry::frame::split;
use crate::geometry::plan::Loose;

/// Lengths are in the world's unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tiling {
    /// The low and high corners, seen from above, of the box that the mesh stands for. If there is none, it
    /// is the box round the polygons, and every wall on that box is an open edge.
    pub area: Option<[Loose; 2]>,
    /// A vertex this near to a tile's border counts as on it.
    pub tolerance: f32,
    /// Edges that face each other across a border are joined if their heights differ by at most this.
    pub step: f32,
    /// Islands of less area than this are dormant.
    pub least_island: f32,
    /// Whether tiles have been added or removed. Such a mesh has no landmarks, which take long to measure.
    pub is_edited: bool,
    /// The boxes that have been removed, less those that have been added since.
    pub removed: Vec<[Loose; 2]>,
    /// The edges that are walls only because the mesh was cut there, in order.
    pub open_edges: Vec<u32>,
    /// For each polygon that was baked, whether it is inside a solid.
    pub evidence: Vec<Option<Evidence>>,
    /// The polygons of islands that are too small or inside a solid, which a new tile may join to open ground.
    /// Their edges are numbered by themselves, and the twin of an open edge is `u32::MAX - 1`.
    pub dormant: Vec<(PolygonParts, Evidence)>,
    /// Links with an end where the mesh has no ground at present.
    pub loose_links: Vec<LooseLink>,
}

/// Whether a part of a baked mesh is inside a solid, as the lengths of its outline that suggest each answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Evidence {
    pub solid: f32,
    pub room: f32,
}

impl Evidence {
    /// For what is under open sky, or has been judged to be no solid. Nothing can outweigh this.
    pub(crate) const OPEN: Self = Self { solid: 0.0, room: f32::INFINITY };
}

/// A link, by the positions of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct LooseLink {
    pub ends: [Point; 2],
    pub cost: f32,
    pub two_way: bool,
}

impl NavMesh {
    /// Whether a position is in a tile that has been removed, and not added again.
    #[doc(hidden)]
    pub fn is_in_removed_tile(&self, position: Point) -> bool {
        self.tiling.removed.iter().any(|&area| is_in(area, split(self.space(), position).0))
    }
}

/// Whether a point is in a box, or on its border.
pub(crate) fn is_in([low, high]: [Loose; 2], point: Loose) -> bool {
    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&point[axis]))
}

impl Tiling {
    /// Takes a box out of those that have been removed.
    pub(crate) fn forget_removal(&mut self, [low, high]: [Loose; 2]) {
        let overlaps = |old: &mut [Loose; 2]| {
            (0..2).all(|axis| old[0][axis] < high[axis] && low[axis] < old[1][axis])
        };
        for mut rest in self.removed.extract_if(.., overlaps).collect::<Vec<_>>() {
            for axis in 0..2 {
                let (mut before, mut after) = (rest, rest);
                (before[1][axis], after[0][axis]) = (low[axis], high[axis]);
                self.removed.extend(
                    [before, after].into_iter().filter(|part| part[0][axis] < part[1][axis]),
                );
                (rest[0][axis], rest[1][axis]) =
                    (rest[0][axis].max(low[axis]), rest[1][axis].min(high[axis]));
            }
        }
    }

    /// Checks all but the polygons and edges.
    pub(super) fn check(&self) -> Result<(), MeshError> {
        let is_box = |[low, high]: [Loose; 2]| {
            (0..2).all(|at| -2e12 <= low[at] && low[at] <= high[at] && high[at] <= 2e12)
        };
        let evidence = self.dormant.iter().map(|it| &it.1).chain(self.evidence.iter().flatten());
        let evidence = evidence.flat_map(|seen| [seen.solid, seen.room]);
        require(
            self.area.iter().chain(&self.removed).copied().all(is_box)
                && (0.0..=1e12).contains(&self.tolerance)
                && evidence.chain([self.step, self.least_island]).all(|measure| measure >= 0.0)
                && self.loose_links.iter().all(|link| (0.0..=1e12).contains(&link.cost)),
            "what a mesh keeps for its tiles must be in range",
        )?;
        self.loose_links
            .iter()
            .flat_map(|link| link.ends)
            .try_for_each(|end| checked(end).map(drop))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let polygons =
            self.dormant.iter().map(|(it, _)| size_of_val(&*it.corners) + it.ground.memory_bytes());
        size_of_val(&*self.evidence)
            + size_of_val(&*self.removed)
            + size_of_val(&*self.open_edges)
            + size_of_val(&*self.dormant)
            + size_of_val(&*self.loose_links)
            + polygons.sum::<usize>()
    }
}
