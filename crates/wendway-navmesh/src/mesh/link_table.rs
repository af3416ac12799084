//! A mesh's links, listed so that searches find them by polygon and edits take no longer for there being many.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use wendway_core::internal::Fingerprint;

use super::{LinkId, LinkParts};
use crate::geometry::plan::Plan;

/// One direction of a link. Other code calls these *ways*.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DirectedLink {
    pub from: (u32, Plan),
    pub to: (u32, Plan),
    /// It is infinite for a way that is not in use.
    pub cost: f32,
    pub kind: u8,
    pub link: LinkId,
}

#[derive(Clone, Debug)]
struct Entry {
    parts: LinkParts,
    /// The number of each of the link's ways, with each polygon that the way's start touches.
    listings: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Links {
    entries: BTreeMap<u32, Entry>,
    /// A way keeps its number for as long as it exists.
    pub ways: Vec<DirectedLink>,
    free_ways: Vec<u32>,
    /// For each polygon, the ways that start in it or on its border. They are in order of their ends, so that the
    /// order of edits cannot change a path.
    lists: Vec<Vec<u32>>,
    /// The polygon at each end of each link, with the link's id.
    ends: BTreeSet<(u32, u32)>,
    /// The bits of each link's cost for each unit of the lattice that it covers, with the link's id.
    rates: BTreeSet<(u64, u32)>,
    pub(super) next_id: u32,
    /// A hash of the links, which leaves out the numbers of their polygons.
    pub fingerprint: u64,
}

impl DirectedLink {
    fn rank(&self) -> (Plan, Plan, u32, LinkId) {
        (self.from.1, self.to.1, self.cost.to_bits(), self.link)
    }
}

impl LinkParts {
    fn hash(&self) -> u64 {
        let ([(_, from), (_, to)], mut hash) = (self.ends, Fingerprint::default());
        hash.toggle(&[from.x, from.y, to.x, to.y].map(|at| at as u64));
        let terms = [hash.0, self.id.into(), self.cost.to_bits().into(), self.two_way.into()];
        hash.toggle(&terms);
        hash.0
    }

    fn rate(&self) -> (u64, u32) {
        let length = (self.ends[1].1 - self.ends[0].1).length();
        let rate = if length > 0.0 { f64::from(self.cost.abs()) / length } else { f64::INFINITY };
        (rate.to_bits(), self.id)
    }
}

impl Links {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// How many ways are in use.
    pub fn way_count(&self) -> usize {
        self.ways.len() - self.free_ways.len()
    }

    /// The links, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &LinkParts> {
        self.entries.values().map(|entry| &entry.parts)
    }

    pub fn get(&self, id: u32) -> Option<&LinkParts> {
        self.entries.get(&id).map(|entry| &entry.parts)
    }

    /// The ways that can be taken from a polygon, each with its number.
    #[inline]
    pub fn out_of(&self, polygon: u32) -> impl Iterator<Item = (u32, &DirectedLink)> {
        self.list(polygon).iter().map(|&number| (number, &self.ways[number as usize]))
    }

    /// The ways that start at one point of a polygon.
    pub fn starting_at(&self, polygon: u32, at: Plan) -> impl Iterator<Item = &DirectedLink> {
        let (list, way) = (self.list(polygon), |&number: &u32| &self.ways[number as usize]);
        let first = list.partition_point(|number| way(number).from.1 < at);
        list[first..].iter().map(way).take_while(move |way| way.from.1 == at)
    }

    /// The ends of links that are in a polygon, each with its link's id.
    pub fn ends_in(&self, polygon: u32) -> impl Iterator<Item = (u32, Plan)> {
        self.ends.range((polygon, 0)..=(polygon, u32::MAX)).flat_map(move |&(_, id)| {
            let ends = self.entries[&id].parts.ends.into_iter();
            ends.filter(move |end| end.0 == polygon).map(move |end| (id, end.1))
        })
    }

    /// The least that any link costs for each unit of the lattice that it covers.
    #[inline]
    pub fn least_rate(&self) -> f64 {
        self.rates.first().map_or(f64::INFINITY, |rate| f64::from_bits(rate.0))
    }

    /// Adds a link. `touched` has the polygons that each of its ends touches.
    pub(super) fn insert(&mut self, parts: LinkParts, touched: [Vec<u32>; 2]) {
        let (LinkParts { id, ends: [a, b], cost, two_way, kind, .. }, mut listings) =
            (parts, Vec::new());
        for ((from, to), touched) in
            [(a, b), (b, a)].into_iter().zip(touched).take(1 + usize::from(two_way))
        {
            let way = DirectedLink { from, to, cost: cost.abs(), kind, link: LinkId(id) };
            let number = self.free_ways.pop().unwrap_or_else(|| {
                self.ways.push(way);
                self.ways.len() as u32 - 1
            });
            self.ways[number as usize] = way;
            for polygon in touched {
                self.lists.resize(self.lists.len().max(polygon as usize + 1), Vec::new());
                let list = &mut self.lists[polygon as usize];
                list.insert(
                    list.partition_point(|&other| self.ways[other as usize].rank() < way.rank()),
                    number,
                );
                listings.push((number, polygon));
            }
        }
        self.ends.extend([(a.0, id), (b.0, id)]);
        self.rates.insert(parts.rate());
        self.fingerprint ^= parts.hash();
        self.entries.insert(id, Entry { parts, listings });
    }

    pub(super) fn remove(&mut self, id: u32) -> Option<LinkParts> {
        let Entry { parts, listings } = self.entries.remove(&id)?;
        for (number, polygon) in listings {
            self.lists[polygon as usize].retain(|&other| other != number);
            if core::mem::replace(&mut self.ways[number as usize].cost, f32::INFINITY).is_finite() {
                self.free_ways.push(number);
            }
        }
        parts.ends.iter().for_each(|end| _ = self.ends.remove(&(end.0, id)));
        self.rates.remove(&parts.rate());
        self.fingerprint ^= parts.hash();
        Some(parts)
    }

    pub fn memory_bytes(&self) -> usize {
        const TREE_BYTES: usize = 96;
        size_of_val(&*self.ways)
            + size_of_val(&*self.lists)
            + self.entries.len() * (size_of::<Entry>() + TREE_BYTES)
    }

    #[inline]
    fn list(&self, polygon: u32) -> &[u32] {
        self.lists.get(polygon as usize).map_or(&[], Vec::as_slice)
    }
}
