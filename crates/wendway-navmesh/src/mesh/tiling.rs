//! What a mesh keeps so that tiles can be cut from it and joined to it.

use alloc::vec::Vec;

use wendway_core::Point;
use wendway_core::internal::Fingerprint;

use super::{LinkId, LinkOptions, NavMesh, PolygonParts};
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
    pub greatest_rise: f32,
    /// Islands of less area than this are dormant.
    pub least_island: f32,
    /// Whether the mesh is a tile, or has had tiles added or removed. Such a mesh has no landmarks, which take long to measure.
    pub is_edited: bool,
    /// The boxes where ground may yet be added: those that have been removed, and all round a tile.
    pub absent: Vec<[Loose; 2]>,
    /// The edges that are walls only because the mesh was cut there, in order.
    pub open_edges: Vec<u32>,
    /// For each polygon that was baked, whether it is inside a solid.
    pub evidence: Vec<Option<Evidence>>,
    /// The polygons of islands that are too small or inside a solid, which a new tile may join to open ground.
    /// Their edges are numbered by themselves, and the twin of an open edge is `u32::MAX - 1`.
    pub dormant: Vec<(PolygonParts, Evidence)>,
    /// Links with an end where the mesh has no ground at present.
    pub waiting_links: Vec<WaitingLink>,
    /// The polygons of doors that were shut when tiles last changed, whether or not their ground is still there.
    pub shut_doors: Vec<ShutDoor>,
}

/// A polygon of a door, by its kind and the low and high corners of the box round it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ShutDoor {
    pub corners: [Point; 2],
    pub kind: u8,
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
    pub(crate) const ROOM: Self = Self { solid: 0.0, room: f32::INFINITY };
}

/// A link, by the positions of its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct WaitingLink {
    pub id: u32,
    pub ends: [Point; 2],
    pub options: LinkOptions,
}

impl NavMesh {
    /// Whether the mesh is a tile or has had tiles changed, so that a position beyond it may yet get ground.
    #[doc(hidden)]
    pub fn is_tiled(&self) -> bool {
        self.tiling.is_edited
    }

    pub(crate) fn is_in_absent_tile(&self, position: Point) -> bool {
        self.tiling.absent.iter().any(|&area| is_in(area, split(self.space(), position).0))
    }

    /// How far a link's end may have moved as tiles have come and gone.
    #[doc(hidden)]
    pub fn link_drift(&self) -> f32 {
        if self.is_tiled() { 0.07 * self.radius + 8.0 * self.tiling.tolerance } else { 0.0 }
    }

    /// Whether a link between two positions, or near enough to snap to them, waits for its ground.
    #[doc(hidden)]
    pub fn has_waiting_link(&self, ends: [Point; 2]) -> bool {
        self.tiling.waiting_links.iter().any(|link| self.is_between(link, ends))
    }

    /// Removes each link that [`has_waiting_link`](Self::has_waiting_link) would find.
    #[doc(hidden)]
    pub fn remove_waiting_links(&mut self, ends: [Point; 2]) {
        let mut links = core::mem::take(&mut self.tiling.waiting_links);
        let removed: Vec<_> = links.extract_if(.., |link| self.is_between(link, ends)).collect();
        self.tiling.waiting_links = links;
        removed.iter().for_each(|link| link.toggle(&mut self.fingerprint));
    }

    /// Adds a link that has no ground at one end or both, and waits for a tile that has.
    #[doc(hidden)]
    pub fn add_waiting_link(
        &mut self,
        ends: [Point; 2],
        options: LinkOptions,
    ) -> Result<LinkId, MeshError> {
        let link = WaitingLink { id: self.links.next_id, ends, options };
        self.links.next_id = link.id.checked_add(1).ok_or(MeshError::OutOfMemory)?;
        link.toggle(&mut self.fingerprint);
        self.tiling.waiting_links.push(link);
        Ok(LinkId(link.id))
    }

    /// Every link by the positions of its ends, whether it works or waits.
    #[doc(hidden)]
    pub fn links_by_position(&self) -> impl Iterator<Item = WaitingLink> {
        let working = self.links.iter().map(|link| WaitingLink {
            id: link.id,
            ends: link.ends.map(|(polygon, at)| self.position(polygon, at.loose())),
            options: link.options(),
        });
        working.chain(self.tiling.waiting_links.iter().copied())
    }

    pub(super) fn remove_waiting_link(&mut self, id: u32) -> Result<(), MeshError> {
        let links = &mut self.tiling.waiting_links;
        let at = links.iter().position(|link| link.id == id).ok_or(MeshError::Foreign)?;
        links.remove(at).toggle(&mut self.fingerprint);
        Ok(())
    }

    fn is_between(&self, link: &WaitingLink, [from, to]: [Point; 2]) -> bool {
        let reach = f64::from(2.0 * self.radius + self.link_drift());
        let leads =
            |[start, end]: [Point; 2]| start.distance(from) <= reach && end.distance(to) <= reach;
        leads(link.ends) || link.options.two_way && leads([link.ends[1], link.ends[0]])
    }
}

impl WaitingLink {
    /// Adds the link to a mesh's fingerprint, or takes it out.
    pub(crate) fn toggle(&self, fingerprint: &mut Fingerprint) {
        let [[a, b, c], [x, y, z]] = self.ends.map(<[f32; 3]>::from);
        let LinkOptions { cost, two_way, kind, tag } = self.options;
        let [a, b, c, x, y, z, cost] = [a, b, c, x, y, z, cost].map(f32::to_bits);
        fingerprint
            .toggle(&[a, b, c, x, y, z, cost, self.id, two_way.into(), kind, tag].map(u64::from));
    }
}

/// The part that two boxes share, if it has any area.
pub(crate) fn shared_area([low, high]: [Loose; 2], other: [Loose; 2]) -> Option<[Loose; 2]> {
    let shared = [
        [0, 1].map(|axis| low[axis].max(other[0][axis])),
        [0, 1].map(|axis| high[axis].min(other[1][axis])),
    ];
    (0..2).all(|axis| shared[0][axis] < shared[1][axis]).then_some(shared)
}

/// Whether a point is in a box, or on its border.
pub(crate) fn is_in([low, high]: [Loose; 2], point: Loose) -> bool {
    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&point[axis]))
}

impl Tiling {
    /// Makes this the tiling of a tile that stands for `area`.
    pub(crate) fn confine_to(&mut self, area: [Loose; 2]) {
        let inside: Vec<_> =
            self.absent.iter().filter_map(|&absent| shared_area(absent, area)).collect();
        (self.area, self.absent, self.is_edited) =
            (Some(area), alloc::vec![[[-2e12; 2], [2e12; 2]]], true);
        self.mark_present(area);
        self.absent.extend(inside);
    }

    /// Subtracts a box from the absent ones.
    pub(crate) fn mark_present(&mut self, area @ [low, high]: [Loose; 2]) {
        let overlaps = |old: &mut [Loose; 2]| shared_area(*old, area).is_some();
        for mut rest in self.absent.extract_if(.., overlaps).collect::<Vec<_>>() {
            for axis in 0..2 {
                let (mut before, mut after) = (rest, rest);
                (before[1][axis], after[0][axis]) = (low[axis], high[axis]);
                self.absent.extend(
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
            self.area.iter().chain(&self.absent).copied().all(is_box)
                && (0.0..=1e12).contains(&self.tolerance)
                && evidence
                    .chain([self.greatest_rise, self.least_island])
                    .all(|measure| measure >= 0.0)
                && self.waiting_links.iter().all(|link| link.options.check().is_ok()),
            "what a mesh keeps for its tiles must be in range",
        )?;
        let ends = self.waiting_links.iter().flat_map(|link| link.ends);
        let corners = self.shut_doors.iter().flat_map(|door| door.corners);
        ends.chain(corners).try_for_each(|point| checked(point).map(drop))
    }

    pub(super) fn memory_bytes(&self) -> usize {
        let polygons =
            self.dormant.iter().map(|(it, _)| size_of_val(&*it.corners) + it.ground.memory_bytes());
        size_of_val(&*self.evidence)
            + size_of_val(&*self.absent)
            + size_of_val(&*self.open_edges)
            + size_of_val(&*self.dormant)
            + size_of_val(&*self.waiting_links)
            + size_of_val(&*self.shut_doors)
            + polygons.sum::<usize>()
    }
}
