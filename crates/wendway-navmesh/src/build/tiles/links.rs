//! Keeping links by their positions while the polygons under them come and go.

use alloc::vec::Vec;

use wendway_core::Point;

use super::patch::Patch;
use crate::build::seams::slack;
use crate::geometry::frame::split;
use crate::geometry::plan::Loose;
use crate::mesh::{LinkParts, Parts, WaitingLink, is_in};
use crate::{MeshError, NavMesh, Options};

/// Takes all of a mesh's links out of its `parts`.
pub(super) fn take_links(mesh: &NavMesh, parts: &mut Parts) -> Vec<WaitingLink> {
    parts.links.clear();
    parts.tiling.waiting_links.clear();
    mesh.links_by_position().collect()
}

impl Patch {
    /// Forgets the links that have neither end in `area`.
    pub fn keep_links_in(&mut self, area: [Loose; 2]) {
        let space = self.parts.frame.space;
        self.links.retain(|link| link.ends.iter().any(|&end| is_in(area, split(space, end).0)));
    }

    /// Adds a tile's links with new numbers, except those between two positions that have a link already.
    pub fn add_links(&mut self, links: Vec<WaitingLink>) {
        let (own, near) =
            (self.links.len(), self.blur() + 2.0 * slack(&self.parts) * self.parts.frame.unit);
        for link in links {
            let is_same = |other: &WaitingLink| {
                (0..2).all(|end| other.ends[end].distance(link.ends[end]) <= near)
            };
            if !self.links[..own].iter().any(is_same) {
                self.links.push(WaitingLink { id: self.next_link, ..link });
                self.next_link = self.next_link.saturating_add(1);
            }
        }
    }
}

/// Adds to a mesh each link that has ground at both ends, and keeps the others waiting.
pub(super) fn attach_links(
    mesh: &mut NavMesh,
    mut links: Vec<WaitingLink>,
) -> Result<(), MeshError> {
    let (mut working, mut waiting) = (Vec::new(), Vec::new());
    let find = |end: Point| {
        let snap = mesh.link_drift();
        let options =
            Options::default().with_snap(snap).with_snap_height(mesh.tiling.greatest_rise + snap);
        mesh.unrestricted()
            .locate(end, &options)
            .ok()
            .flatten()
            .map(|place| (place.polygon, place.at))
    };
    links.sort_by_key(|link| link.id);
    for link in links {
        match link.ends.map(find) {
            [Some(from), Some(to)] => {
                working.push(LinkParts::new(link.id, [from, to], link.options))
            }
            _ => waiting.push(link),
        }
    }
    waiting.iter().for_each(|link| link.toggle(&mut mesh.fingerprint));
    mesh.tiling.waiting_links = waiting;
    mesh.restore_links(&working)
}
