//! Jumps, ladders and teleporters.

use alloc::vec::Vec;

use super::link_table::DirectedLink;
use super::{AgentView, LinkParts, NavMesh, Place};
use crate::MeshError;
use crate::error::require;

/// A link of a [`NavMesh`]. It keeps its identity when the mesh is saved and loaded, and when tiles come and go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LinkId(pub(crate) u32);

/// What a link is like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct LinkOptions {
    /// The cost of taking the link, from 0 to 1e12, for every agent. The default is 0.
    pub cost: f32,
    /// Whether the link can also be taken from its end to its start.
    pub two_way: bool,
    /// What sort of link this is, such as a ladder, from 0 to 31. A query can bar kinds of link.
    pub kind: u32,
    /// A number of the game's own, which Wendway only hands back.
    pub tag: u32,
}

impl LinkOptions {
    /// The [kind](Self::kind) of the links by which a bake has the agent step off a ledge.
    pub const DROP: u32 = 30;
    /// The kind of the links by which a bake has the agent jump across a gap, or up onto a ledge.
    pub const JUMP: u32 = 31;

    wendway_core::setters! {
        with_cost(cost: f32),
        with_two_way(two_way: bool),
        with_kind(kind: u32),
        with_tag(tag: u32),
    }

    /// Refuses options that are out of range.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), MeshError> {
        require((0.0..=1e12).contains(&self.cost), "a link's cost must be from 0 to 1e12")?;
        require(self.kind < 32, "a link's kind must be from 0 to 31")
    }
}

impl LinkId {
    /// The link's number on its mesh.
    #[doc(hidden)]
    pub fn number(self) -> u32 {
        self.0
    }

    /// Undoes [`number`](Self::number).
    #[doc(hidden)]
    pub fn from_number(number: u32) -> Self {
        Self(number)
    }
}

impl NavMesh {
    /// Adds a link from one place to another, or both ways.
    ///
    /// Its cost, from 0 to 10¹², is in world units and the same for every agent, and it adds no length.
    /// It works while the agent can be at both ends. For an agent that is wider than the mesh was built for, each
    /// end moves as far from the walls as it must.
    pub fn add_link(
        &mut self,
        from: Place,
        to: Place,
        cost: f32,
        two_way: bool,
    ) -> Result<LinkId, MeshError> {
        self.add_link_with(from, to, LinkOptions { cost, two_way, ..LinkOptions::default() })
    }

    /// Like [`add_link`](Self::add_link), for a link that may have a kind and a tag.
    pub fn add_link_with(
        &mut self,
        from: Place,
        to: Place,
        options: LinkOptions,
    ) -> Result<LinkId, MeshError> {
        let ends = [self.checked_place(from)?, self.checked_place(to)?]
            .map(|place| (place.polygon, place.at));
        let id = self.links.next_id;
        self.admit(LinkParts::new(id, ends, options))?;
        self.links.next_id = id + 1;
        Ok(LinkId(id))
    }

    /// Removes a link.
    pub fn remove_link(&mut self, LinkId(id): LinkId) -> Result<(), MeshError> {
        let Some(parts) = self.links.remove(id) else { return self.remove_waiting_link(id) };
        self.note_link(&parts, -1);
        Ok(())
    }

    /// Each link, with its start and its end.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, [Place; 2])> {
        self.links.iter().map(|parts| (LinkId(parts.id), self.ends_of(parts)))
    }

    /// A link's cost and whether it goes both ways, if it is of this mesh.
    pub fn link_terms(&self, link: LinkId) -> Option<(f32, bool)> {
        self.link_options(link).map(|options| (options.cost, options.two_way))
    }

    /// A link's start and end, if it is of this mesh and has ground at both.
    pub fn link_ends(&self, LinkId(id): LinkId) -> Option<[Place; 2]> {
        self.links.get(id).map(|parts| self.ends_of(parts))
    }

    /// What a link is like, if it is of this mesh.
    pub fn link_options(&self, LinkId(id): LinkId) -> Option<LinkOptions> {
        self.links.get(id).map(LinkParts::options)
    }

    /// Visits, once or more, each link with an end in a polygon that comes within `reach` of a place.
    #[doc(hidden)]
    pub fn visit_links_near(
        &self,
        place: Place,
        reach: f32,
        mut visit: impl FnMut(LinkId, [Place; 2]),
    ) {
        let reach = f64::from(reach) / self.frame.unit + self.frame.blur(place.at.loose());
        self.tree.search(
            reach,
            |bounds| bounds.distance(place.at.loose()),
            |polygon| {
                let near =
                    self.links.ends_in(polygon).filter(|end| (end.1 - place.at).length() <= reach);
                for parts in near.filter_map(|end| self.links.get(end.0)) {
                    visit(LinkId(parts.id), self.ends_of(parts));
                }
                reach
            },
        );
    }

    /// Adds stored links to a mesh that has none.
    pub(crate) fn restore_links(&mut self, links: &[LinkParts]) -> Result<(), MeshError> {
        require(links.is_sorted_by(|a, b| a.id < b.id), "links must be numbered in order")?;
        links.iter().try_for_each(|&parts| self.admit(parts))?;
        let waiting = self.tiling.waiting_links.iter().map(|link| link.id);
        require(
            waiting.clone().all(|id| self.links.get(id).is_none()),
            "links must have numbers of their own",
        )?;
        let last = links.last().map(|link| link.id).max(waiting.max());
        self.links.next_id = last.map_or(0, |id| id.saturating_add(1));
        Ok(())
    }

    /// Lists a link whose ends are on this mesh.
    pub(super) fn insert_link(&mut self, parts: LinkParts) {
        let touched = parts.ends.map(|(polygon, at)| {
            let mut touched = Vec::new();
            self.unrestricted().touching(polygon, at, |other| touched.push(other));
            touched
        });
        self.links.insert(parts, touched);
    }

    fn ends_of(&self, parts: &LinkParts) -> [Place; 2] {
        parts.ends.map(|(polygon, at)| self.place(polygon, at))
    }

    /// Checks and keeps a link.
    fn admit(&mut self, parts: LinkParts) -> Result<(), MeshError> {
        parts.options().check()?;
        require(parts.id < u32::MAX, "a mesh can number no more links")?;
        if !parts.ends.iter().all(|end| self.contains(end.0, end.1)) {
            return Err(MeshError::Foreign);
        }
        self.insert_link(parts);
        self.note_link(&parts, 1);
        Ok(())
    }

    /// Brings the regions, the fingerprint and the layers up to date with a link that has come or gone.
    fn note_link(&mut self, parts: &LinkParts, change: i32) {
        for ((polygon, at), end) in parts.ends.into_iter().zip(0..) {
            let count = &mut self.link_ends[self.records[polygon as usize].region as usize];
            *count = count.wrapping_add_signed(change);
            self.fingerprint.toggle(&[
                parts.id.into(),
                end + 2 * u64::from(parts.two_way)
                    + 4 * u64::from(parts.kind)
                    + (u64::from(parts.tag) << 32),
                polygon.into(),
                at.x as u64,
                at.y as u64,
                parts.cost.to_bits().into(),
            ]);
        }
        self.edit_layers(|layer, base| {
            layer.place_link(base, parts.id);
            Ok(())
        });
    }
}

impl LinkParts {
    /// A link with these options.
    pub fn new(
        id: u32,
        ends: [(u32, crate::geometry::plan::Plan); 2],
        options: LinkOptions,
    ) -> Self {
        let LinkOptions { cost, two_way, kind, tag } = options;
        Self { id, ends, cost, two_way, kind: u8::try_from(kind).unwrap_or(u8::MAX), tag }
    }

    /// Undoes [`new`](Self::new).
    pub fn options(&self) -> LinkOptions {
        LinkOptions {
            cost: self.cost,
            two_way: self.two_way,
            kind: self.kind.into(),
            tag: self.tag,
        }
    }
}

impl AgentView<'_> {
    /// Whether the agent can take a directed link from a polygon that it is listed for.
    #[inline]
    pub fn can_take(self, polygon: u32, way: &DirectedLink) -> bool {
        let mut is_joined = !self.restricted;
        if self.restricted && self.is_passable(way.from.0) && self.is_passable(way.to.0) {
            self.touching(way.from.0, way.from.1, |touched| is_joined |= touched == polygon);
        }
        is_joined && self.barred_links >> way.kind & 1 == 0
    }
}
