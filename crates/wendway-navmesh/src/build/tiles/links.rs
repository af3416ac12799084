//! Keeping links by their positions while the polygons under them come and go.

use alloc::vec::Vec;

use wendway_core::Point;

use super::patch::Patch;
use crate::geometry::frame::split;
use crate::geometry::plan::Loose;
use crate::mesh::{LinkParts, LooseLink, Parts, is_in};
use crate::{MeshError, NavMesh, Options};

/// Takes all of a mesh's links out of its `parts`. Those that work keep their numbers.
pub(super) fn take_links(mesh: &NavMesh, parts: &mut Parts) -> Vec<(Option<u32>, LooseLink)> {
    let working = parts.links.drain(..).map(|LinkParts { id, ends, cost, two_way }| {
        (
            Some(id),
            LooseLink {
                ends: ends.map(|(polygon, at)| mesh.position(polygon, at.loose())),
                cost,
                two_way,
            },
        )
    });
    working.chain(parts.tiling.loose_links.drain(..).map(|link| (None, link))).collect()
}

impl Patch {
    /// Forgets the links that have neither end in `area`.
    pub fn keep_links_in(&mut self, area: [Loose; 2]) {
        let space = self.parts.frame.space;
        self.links
            .retain(|(_, link)| link.ends.iter().any(|&end| is_in(area, split(space, end).0)));
    }

    /// Adds a tile's links, except those between two positions that have a link already.
    pub fn add_links(&mut self, links: Vec<(Option<u32>, LooseLink)>) {
        let (own, near) = (self.links.len(), 4.0 * self.blur());
        for (_, link) in links {
            let is_same = |other: &LooseLink| {
                (0..2).all(|end| other.ends[end].distance(link.ends[end]) <= near)
            };
            if !self.links[..own].iter().any(|(_, other)| is_same(other)) {
                self.links.push((None, link));
            }
        }
    }
}

/// Adds to a mesh each link that has ground at both ends, and keeps the others loose. An end in a tile that has
/// just been `added` may move as far as the end of a query does.
pub(super) fn attach_links(
    mesh: &mut NavMesh,
    links: Vec<(Option<u32>, LooseLink)>,
    (mut next_id, repairs): (u32, [u64; 7]),
    added: Option<[Loose; 2]>,
) -> Result<(), MeshError> {
    let (mut working, mut loose) = (Vec::new(), Vec::new());
    let find = |end: Point| {
        let is_new = added.is_some_and(|area| is_in(area, split(mesh.space(), end).0));
        let snap =
            4.0 * mesh.tiling.tolerance + if is_new { 2.0 * mesh.agent_radius() } else { 0.0 };
        let options = Options::default().with_snap(snap).with_snap_height(mesh.tiling.step + snap);
        mesh.unrestricted()
            .locate(end, &options)
            .ok()
            .flatten()
            .map(|place| (place.polygon, place.at))
    };
    for (id, link @ LooseLink { ends, cost, two_way }) in links {
        if let [Some(from), Some(to)] = ends.map(find) {
            working.push(LinkParts { id: id.unwrap_or(next_id), ends: [from, to], cost, two_way });
            next_id = next_id.saturating_add(id.is_none().into());
        } else {
            loose.push(link);
        }
    }
    mesh.tiling.loose_links = loose;
    mesh.restore_links(&working)?;
    mesh.restore_history((next_id, repairs))
}
