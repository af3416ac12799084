//! Answering a query from an index, and checking that the path is still clear if the mesh may have changed.

use alloc::vec::Vec;

use wendway_core::internal::Meter;

use super::legs::Leg;
use super::memory::{lengthen, make_room};
use super::prices;
use super::query::{Bend, Site};
use crate::MeshError;
use crate::labels::{HubTable, Labels, Sight};
use crate::mesh::{AgentView, Index, Tables};

/// How a look-up stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Pending,
    /// The path is in [`Lookup::bends`].
    Found,
    Unreachable,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lookup {
    /// The path from its start, in the query's view, as far as it has been checked.
    pub bends: Vec<Bend>,
    /// The path's junctions, each with whether a link leads to it.
    junctions: Vec<(u32, bool)>,
    /// How many of those are in `bends`.
    done: usize,
    sights: [Vec<Sight>; 2],
    table: HubTable,
}

impl Lookup {
    /// Grows the memory to suit an index.
    #[inline]
    pub fn fit(&mut self, index: &Index) -> Result<(), MeshError> {
        let Some(Tables { labels, .. }) = index.tables.as_deref() else { return Ok(()) };
        let count = labels.junctions.len();
        self.sights.iter_mut().try_for_each(|sights| make_room(sights, 4 * labels.most_windows))?;
        make_room(&mut self.junctions, 2 * count).and(make_room(&mut self.bends, 2 * count + 2))?;
        lengthen(&mut self.table.records, count, HubTable::UNUSED)
    }

    pub fn start(&mut self) {
        self.bends.clear();
    }

    /// Goes on while there is credit. The index must [serve](Index::serves) the view. The result is `None` if the
    /// index's path is blocked for this agent, so that a search must answer.
    pub fn step(
        &mut self,
        view: AgentView<'_>,
        index: &Index,
        ends: [Site; 2],
        meter: &mut Meter,
    ) -> Option<Answer> {
        let tables = index.tables.as_deref()?;
        let origin = index.view(tables).ok()?;
        // A layer's pieces are numbered by its history, so even an unedited layer may differ from the origin's.
        let is_same = view.layer.is_none()
            && origin.layer.is_none()
            && view.base.fingerprint.0 == origin.base.fingerprint.0
            && view.mesh.kinds.iter().all(|&kind| view.bars(kind) == origin.bars(kind));
        if self.bends.is_empty() {
            let has_path = match is_same {
                true => self.find(view, &tables.labels, ends, meter),
                false => {
                    let ends = [view.carry(ends[0], origin)?, view.carry(ends[1], origin)?];
                    self.find(origin, &tables.labels, ends, meter)
                }
            };
            if !has_path {
                return Some(Answer::Unreachable);
            }
            self.bends.push(Bend::new(ends[0]));
        }
        while meter.has_credit() {
            let last = self.bends[self.bends.len() - 1].site;
            let next = self.junctions.get(self.done).copied();
            let site = next.map(|(number, _)| &tables.labels.junctions[number as usize]);
            let site = match site.map(|it| (it.polygon, it.at)) {
                None => ends[1],
                Some(site) if is_same => site,
                Some(site) => origin.carry(site, view)?,
            };
            meter.spend(prices::TRACED_BEND);
            if next.is_some_and(|(_, by_link)| by_link) {
                self.take_link(view, [last, site], meter)?;
            } else {
                (is_same || is_clear(view, [last, site], meter)).then_some(())?;
                self.bends.push(Bend::new(site));
            }
            self.done += 1;
            if next.is_none() {
                return Some(Answer::Found);
            }
        }
        Some(Answer::Pending)
    }

    /// Lists the junctions of the shortest path in a view like the origin's, and returns whether there is a path.
    fn find(
        &mut self,
        view: AgentView<'_>,
        labels: &Labels,
        ends: [Site; 2],
        meter: &mut Meter,
    ) -> bool {
        self.junctions.clear();
        self.done = 0;
        let is_straight = is_clear(view, ends, meter);
        if is_straight && view.mesh.links.is_empty() {
            return true;
        }
        for ((polygon, at), sights) in ends.into_iter().zip(&mut self.sights) {
            sights.clear();
            view.touching(polygon, at, |polygon| {
                meter.spend(prices::WINDOW * labels.add_sights(polygon, at, sights) as u64);
            });
        }
        let straight =
            if is_straight { (ends[1].1 - ends[0].1).length() as f32 } else { f32::INFINITY };
        loop {
            let (meeting, count) = labels.meet(&mut self.table, &self.sights);
            meter.spend(prices::LOOK_UP + prices::LABEL_ENTRY * count as u64);
            let Some(meeting) = meeting.filter(|it| it.cost < straight * (1.0 - 1e-6)) else {
                return is_straight;
            };
            let is_false = |&end: &usize| {
                let Sight { port, polygon, is_doubtful, .. } =
                    self.sights[end][meeting.sights[end]];
                let junction = &labels.junctions[port as usize / 2];
                is_doubtful
                    && !is_clear(
                        view,
                        [(polygon, ends[end].1), (junction.polygon, junction.at)],
                        meter,
                    )
            };
            let Some(end) = (0..2).find(is_false) else {
                labels.unpack(&meeting, &mut self.junctions);
                return true;
            };
            self.sights[end].swap_remove(meeting.sights[end]);
        }
    }

    /// Adds the end of the cheapest link between two sites, if the agent can take one that is as cheap as any.
    fn take_link(
        &mut self,
        view: AgentView<'_>,
        [from, to]: [Site; 2],
        meter: &mut Meter,
    ) -> Option<()> {
        let ways =
            view.mesh.links.starting_at(from.0, from.1).inspect(|_| meter.spend(prices::LINK));
        let mut ways = ways
            .filter(|way| way.to.1 == to.1 && view.mesh.unrestricted().touches(way.to, to.0))
            .peekable();
        let cost = ways.peek()?.cost;
        let way = ways.find(|way| way.cost == cost && view.can_take(from.0, way))?;
        // Where links are free, the two halves of a path may make a loop between them.
        meter.spend(self.bends.len() as u64);
        match self.bends.iter().position(|it| it.site.1 == to.1 && view.touches(it.site, way.to.0))
        {
            Some(before) => self.bends.truncate(before + 1),
            None => self.bends.push(Bend::by_link(way)),
        }
        Some(())
    }
}

fn is_clear(view: AgentView<'_>, [from, to]: [Site; 2], meter: &mut Meter) -> bool {
    let leg = Leg::walk(view, from, to);
    meter.spend(prices::COSTED_POLYGON * leg.polygons as u64);
    leg.is_clear
}
