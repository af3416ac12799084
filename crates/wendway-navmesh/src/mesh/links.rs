//! Jumps, ladders and teleporters.

use alloc::vec::Vec;

use super::{AgentView, LinkParts, NavMesh, Place};
use crate::MeshError;
use crate::error::require;
use crate::geometry::plan::Plan;

/// A link of a [`NavMesh`]. It keeps its identity when the mesh is saved and loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) u32);

/// One direction of a link, listed for one of the polygons that its start touches. Other code calls
/// these *ways*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DirectedLink {
    pub touched: u32,
    pub from: (u32, Plan),
    pub to: (u32, Plan),
    cost_bits: u32,
    pub link: LinkId,
}

impl DirectedLink {
    #[inline]
    pub fn cost(&self) -> f64 {
        f32::from_bits(self.cost_bits).into()
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    /// In the order of their ids.
    pub all: Vec<LinkParts>,
    /// Sorted, so that the order of edits cannot change a path.
    pub ways: Vec<DirectedLink>,
    pub(super) next_id: u32,
}

impl Links {
    /// The directed links that can be taken from a polygon, each with its index in `ways`.
    #[inline]
    pub fn out_of(&self, polygon: u32) -> impl Iterator<Item = (u32, &DirectedLink)> {
        let first = self.ways.partition_point(|way| way.touched < polygon);
        (first as u32..).zip(&self.ways[first..]).take_while(move |(_, way)| way.touched == polygon)
    }

    /// A link's place in [`all`](Self::all).
    fn find(&self, link: LinkId) -> Option<usize> {
        self.all.binary_search_by_key(&link.0, |parts| parts.id).ok()
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.all) + size_of_val(&*self.ways)
    }
}

impl NavMesh {
    /// Adds a link from one place to another, or both ways.
    ///
    /// Its cost, from 0 to 10¹², is in world units and the same for every agent, and it adds no length.
    /// It works while the agent can be at both ends. Links make searches slower, and more so if they
    /// cost less than the distance that they cover.
    pub fn add_link(
        &mut self,
        from: Place,
        to: Place,
        cost: f32,
        two_way: bool,
    ) -> Result<LinkId, MeshError> {
        let (id, ends) = (self.links.next_id, [from, to].map(|place| (place.polygon, place.at)));
        for way in self.admit(LinkParts { id, ends, cost, two_way })? {
            self.links.ways.insert(self.links.ways.partition_point(|other| *other < way), way);
        }
        Ok(LinkId(id))
    }

    /// Removes a link.
    pub fn remove_link(&mut self, link: LinkId) -> Result<(), MeshError> {
        let at = self.links.find(link).ok_or(MeshError::Foreign)?;
        let parts = self.links.all.remove(at);
        self.links.ways.retain(|way| way.link != link);
        self.note_link(&parts, -1);
        Ok(())
    }

    /// Each link, with its start and its end.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, [Place; 2])> {
        self.links.all.iter().map(|parts| {
            (LinkId(parts.id), parts.ends.map(|(polygon, at)| self.place(polygon, at)))
        })
    }

    /// A link's cost and whether it goes both ways, if it is of this mesh.
    pub fn link_terms(&self, link: LinkId) -> Option<(f32, bool)> {
        let at = self.links.find(link)?;
        Some((self.links.all[at].cost, self.links.all[at].two_way))
    }

    pub(crate) fn restore_links(&mut self, links: &[LinkParts]) -> Result<(), MeshError> {
        for &parts in links {
            let ways = self.admit(parts)?;
            self.links.ways.extend(ways);
        }
        self.links.ways.sort_unstable();
        Ok(())
    }

    /// Checks and keeps a link, and returns its ways.
    fn admit(&mut self, parts: LinkParts) -> Result<Vec<DirectedLink>, MeshError> {
        let LinkParts { id, ends: [a, b], cost, two_way } = parts;
        require((0.0..=1e12).contains(&cost), "a link's cost must be from 0 to 1e12")?;
        require((self.links.next_id..u32::MAX).contains(&id), "links must be numbered in order")?;
        if !self.contains(a.0, a.1) || !self.contains(b.0, b.1) {
            return Err(MeshError::Foreign);
        }
        let mut ways = Vec::new();
        for (from, to) in [(a, b), (b, a)].into_iter().take(1 + usize::from(two_way)) {
            self.unrestricted().touching(from.0, from.1, |touched| {
                ways.push(DirectedLink {
                    touched,
                    from,
                    to,
                    cost_bits: cost.abs().to_bits(),
                    link: LinkId(id),
                })
            });
        }
        self.links.all.push(parts);
        self.links.next_id = id + 1;
        self.note_link(&parts, 1);
        Ok(ways)
    }

    fn note_link(&mut self, parts: &LinkParts, change: i32) {
        for ((polygon, at), end) in parts.ends.into_iter().zip(0..) {
            let count = &mut self.link_ends[self.records[polygon as usize].region as usize];
            *count = count.wrapping_add_signed(change);
            self.fingerprint.toggle(&[
                parts.id.into(),
                end + 2 * u64::from(parts.two_way),
                polygon.into(),
                at.x as u64,
                at.y as u64,
                parts.cost.to_bits().into(),
            ]);
        }
    }
}

impl AgentView<'_> {
    /// Whether the agent can take a directed link from the polygon that it is listed for.
    #[inline]
    pub fn can_take(self, way: &DirectedLink) -> bool {
        let mut is_joined = !self.restricted;
        if self.restricted && self.is_passable(way.from.0) && self.is_passable(way.to.0) {
            self.touching(way.from.0, way.from.1, |polygon| is_joined |= polygon == way.touched);
        }
        is_joined
    }
}
