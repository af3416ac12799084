//! From a chain of labels to a path on the lattice. The bends at borders are kept, and the rest is pulled taut.

use alloc::vec::Vec;

use wendway_core::internal::Meter;

use super::polish::Polisher;
use super::{GOAL, Label, START, Whereabouts};
use crate::mesh::{AgentView, NONE};
use crate::search::funnel::Funnel;
use crate::search::memory::make_room;
use crate::search::prices;
use crate::search::query::{Bend, Query, Site};
use crate::{MeshError, NavMesh};

#[derive(Clone, Debug, Default)]
pub(super) struct Tracer {
    /// The label of the path that is to be listed next, going back from its end.
    unlisted: u32,
    /// The listed labels that the funnel has yet to reach.
    labels: Vec<u32>,
    /// The edges crossed on the stretch of the path that the funnel is in.
    crossed: Vec<u32>,
    /// The end of that stretch, once it is known.
    stretch_end: Option<Site>,
    funnel: Funnel,
    polisher: Polisher,
}

impl Tracer {
    pub fn fit(&mut self, mesh: &NavMesh) -> Result<(), MeshError> {
        make_room(&mut self.labels, mesh.edges.len())
            .and(make_room(&mut self.crossed, mesh.edges.len()))
    }

    pub fn begin(&mut self, last: u32) {
        (self.unlisted, self.stretch_end) = (last, None);
        (self.funnel, self.polisher) = Default::default();
        self.labels.clear();
        self.crossed.clear();
    }

    /// Adds to the path's bends while there is credit, and returns whether the path is whole.
    pub fn trace(
        &mut self,
        view: AgentView<'_>,
        query: &Query,
        labels: &[Label],
        bends: &mut Vec<Bend>,
        meter: &mut Meter,
    ) -> bool {
        let mesh = view.mesh;
        while self.unlisted != NONE && meter.has_credit() {
            meter.spend(prices::TRACED_NODE / 2);
            self.labels.push(self.unlisted);
            self.unlisted = labels[self.unlisted as usize].parent;
        }
        while let Some(&number) =
            self.labels.last().filter(|_| self.unlisted == NONE && meter.has_credit())
        {
            self.stretch_end = self.stretch_end.or_else(|| self.pass(view, query, labels, number));
            if let Some(site) = self.stretch_end {
                if !self.funnel.pull_taut(mesh, (&self.crossed, site), bends, meter) {
                    return false;
                }
                self.crossed.clear();
                match labels[number as usize].site {
                    Whereabouts::Edge(edge) if self.labels.len() > 1 => {
                        let (twin, last) = (mesh.edge(edge).twin, bends.len() - 1);
                        let is_across = site.0 == mesh.edge(edge).polygon;
                        bends[last].border = if is_across { edge } else { twin };
                        self.crossed.extend((!is_across).then_some(twin));
                    }
                    Whereabouts::Link(way) => {
                        bends.push(Bend::by_link(&mesh.links.ways[way as usize]))
                    }
                    _ => {}
                }
            }
            meter.spend(prices::TRACED_NODE / 2);
            self.stretch_end = None;
            self.labels.pop();
        }
        self.unlisted == NONE && self.labels.is_empty() && self.polisher.polish(view, bends, meter)
    }

    /// Notes any edge that the path crosses to reach a label, and returns the place where it must bend, if any.
    fn pass(
        &mut self,
        view: AgentView<'_>,
        query: &Query,
        labels: &[Label],
        number: u32,
    ) -> Option<Site> {
        let (mesh, label) = (view.mesh, &labels[number as usize]);
        let edge = match label.site {
            Whereabouts::Edge(edge) => mesh.edge(edge),
            Whereabouts::Link(way) => return Some(mesh.links.ways[way as usize].from),
            Whereabouts::End => {
                debug_assert!(
                    number == START || number == GOAL,
                    "only the two ends are nowhere else"
                );
                return Some(if number == START { query.from } else { query.to });
            }
        };
        let behind = mesh.edge(edge.twin);
        // A partial path ends at a corner of the edge, which is sure to be on the lattice.
        let [.., next, _] = self.labels[..] else { return Some((behind.polygon, behind.at)) };
        // A bend at a border is rounded to the cheaper side, so that a leg along the border is on that side.
        let weight = view.weight(edge.polygon);
        if weight <= label.weight {
            self.crossed.push(edge.twin);
        }
        let polygon = if weight < label.weight { edge.polygon } else { behind.polygon };
        (weight != label.weight)
            .then(|| (polygon, mesh.round_to_lattice(polygon, labels[next as usize].anchor)))
    }
}
