//! Keeping links by their positions while the polygons under them come and go.

use alloc::vec::Vec;

use wendway_core::Point;

use super::patch::Patch;
use crate::build::seams::slack;
use crate::geometry::frame::split;
use crate::geometry::plan::Loose;
use crate::mesh::{LinkParts, Parts, WaitingLink, is_in};
use crate::{MeshError, NavMesh, Options};

/// Takes all of a mesh's links out of its `parts`. Those that work keep their numbers.
pub(super) fn take_links(mesh: &NavMesh, parts: &mut Parts) -> Vec<(Option<u32>, WaitingLink)> {
    let working = parts.links.drain(..).map(|LinkParts { id, ends, cost, two_way }| {
        (
            Some(id),
            WaitingLink {
                ends: ends.map(|(polygon, at)| mesh.position(polygon, at.loose())),
                cost,
                two_way,
            },
        )
    });
    working.chain(parts.tiling.waiting_links.drain(..).map(|link| (None, link))).collect()
}

impl Patch {
    /// Forgets the links that have neither end in `area`.
    pub fn keep_links_in(&mut self, area: [Loose; 2]) {
        let space = self.parts.frame.space;
        self.links
            .retain(|(_, link)| link.ends.iter().any(|&end| is_in(area, split(space, end).0)));
    }

    /// Adds a tile's links, except those between two positions that have a link already.
    pub fn add_links(&mut self, links: Vec<(Option<u32>, WaitingLink)>) {
        let (own, near) =
            (self.links.len(), self.blur() + 2.0 * slack(&self.parts) * self.parts.frame.unit);
        for (_, link) in links {
            let is_same = |other: &WaitingLink| {
                (0..2).all(|end| other.ends[end].distance(link.ends[end]) <= near)
            };
            if !self.links[..own].iter().any(|(_, other)| is_same(other)) {
                self.links.push((None, link));
            }
        }
    }
}

/// Adds to a mesh each link that has ground at both ends, and keeps the others waiting.
pub(super) fn attach_links(
    mesh: &mut NavMesh,
    links: Vec<(Option<u32>, WaitingLink)>,
    (mut next_id, repairs): (u32, [u64; 7]),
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
    for (id, link @ WaitingLink { ends, cost, two_way }) in links {
        if let [Some(from), Some(to)] = ends.map(find) {
            working.push(LinkParts { id: id.unwrap_or(next_id), ends: [from, to], cost, two_way });
            next_id = next_id.saturating_add(id.is_none().into());
        } else {
            waiting.push(link);
        }
    }
    waiting.iter().for_each(|link| link.toggle(&mut mesh.fingerprint));
    mesh.tiling.waiting_links = waiting;
    mesh.restore_links(&working)?;
    mesh.restore_history((next_id, repairs))
}
