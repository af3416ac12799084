//! Giving a layer the links of its base.

use alloc::collections::BTreeSet;

use super::Layer;
use super::places::Through;
use crate::geometry::convex::Bounds;
use crate::mesh::{AgentView, LinkParts, NavMesh};

impl Layer {
    /// Follows the base, in which a link has been added or removed. The link works in this layer only if the body
    /// has room at both ends.
    pub fn place_link(&mut self, base: &NavMesh, id: u32) {
        self.mesh.links.remove(id);
        let Some(link) = base.links.get(id) else { return };
        let (view, reach) = (AgentView::ghost(base, Some(self)), self.link_reach(base));
        let ends = link.ends.map(|end| {
            self.find(view, end.0, end.1)
                .or_else(|| self.way_through(view, end, reach, Through::Nothing).site)
        });
        if let [Some(from), Some(to)] = ends {
            self.mesh.insert_link(LinkParts { ends: [from, to], ..*link });
        }
    }

    /// Places again each link that may have had an end in one of these cells, or may get one there.
    pub(super) fn place_links_near(&mut self, base: &NavMesh, cells: &[u32]) {
        let mut links = BTreeSet::new();
        for &cell in cells.iter().filter(|_| !base.links.is_empty()) {
            let bounds = self.cells[cell].bounds.column(self.link_reach(base));
            base.visit_polygons(bounds, |polygon| {
                let ends = base.links.ends_in(polygon);
                links.extend(
                    ends.filter(|end| bounds.meets(&Bounds::of(&[end.1.vertex()])))
                        .map(|end| end.0),
                );
            });
        }
        // Pieces have been reused, so every stale link must go before any is listed under a new piece.
        links.iter().for_each(|&id| _ = self.mesh.links.remove(id));
        links.into_iter().for_each(|id| self.place_link(base, id));
    }

    /// How far a link's end may move, on the lattice. A wider body cannot stand as near to a ledge, or in a corner.
    fn link_reach(&self, base: &NavMesh) -> f64 {
        1.5 * f64::from(self.body.radius - base.agent_radius()) / base.frame.unit
            + base.frame.blur([0.0; 2])
    }
}
