//! Finding the cheapest path's cost, by climbing from its two ends until they have met.
//!
//! Some cheapest path has a highest cell, which is a pivot of a node that both climbs pass.
//!
//! Reading the large nodes' tables takes most of the time, so a climb passes over the cells that are too far out of
//! the way to beat a known path. Where ground has no weights, most paths are nearly straight. There a query first
//! guesses a cost, and climbs again only if the guess proves too low.

use alloc::vec::Vec;

use wendway_core::internal::Meter;
use wendway_graph::internal::Way;

use super::leaf_search::LeafSearch;
use super::min_plus::{LANES, Lanes, NEVER, TOO_DEAR, any_too_dear, find_sum, relax};
use super::unpacking::{Shortcut, Stop};
use super::{Hierarchy, Moves};
use crate::GridError;
use crate::memory::{push, reserve};

// Prices, in the ticks of a `Meter`.
/// Lowering the cost of one cell of a front, besides reading its row.
const PLACE: u64 = 8;
/// Reading one [`Lanes`] of a table, which is seldom in the cache.
const READING: u64 = 2;

/// Ruling out cells pays in a node with at least this many pivots.
const MANY_PIVOTS: usize = 40;
/// A guess is more than the lower bound by one part in this many.
const GUESS_MARGIN: u32 = 14;

/// The start climbs by the moves out of cells, and the goal by those into them.
const WAYS: [Way; 2] = [Way::Out, Way::In];

/// How a query stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Pending,
    /// The path has this cost, and is in [`Query::path`].
    Found(u32),
    Unreachable,
    /// The costs are too high for the hierarchy, so a search must answer.
    TooDear,
}

/// A query's memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Query {
    /// The path from its end to its start. Consecutive stops are joined by a link or a straight run.
    pub path: Vec<Stop>,
    ends: [u32; 2],
    climbs: [Climb; 2],
    /// The least cost so far, and the node and the place of that path's highest cell.
    best: Option<(i32, u32, usize)>,
    /// The cost that paths are taken not to exceed, once the query has begun.
    limit: Option<i32>,
    /// Whether any node has had cells ruled out, and for the latest, which of them.
    has_skipped: bool,
    is_ruled_out: Vec<bool>,
    /// The rest of the path, with the part nearest to its end last.
    pub(super) packed: Vec<Shortcut>,
    pub(super) leaf: LeafSearch,
    settled: Vec<Lanes>,
}

/// The costs between one end and the fronts of the nodes that it has climbed through.
#[derive(Clone, Debug, Default)]
struct Climb {
    /// Each node, with where its costs begin.
    nodes: Vec<(u32, usize)>,
    costs: Vec<i32>,
}

impl Query {
    /// Begins a query between two cells where the agent can be.
    #[inline]
    pub fn start(&mut self, ends: [u32; 2]) {
        self.ends = ends;
        self.path.clear();
        self.packed.clear();
        self.restart(None);
    }

    fn restart(&mut self, limit: Option<i32>) {
        (self.limit, self.best, self.has_skipped) = (limit, None, false);
        for climb in &mut self.climbs {
            climb.nodes.clear();
            climb.costs.clear();
        }
    }
}

impl Climb {
    /// The number of the highest node so far, and the costs of its front.
    fn top(&self) -> Option<(u32, &[i32])> {
        self.nodes.last().map(|&(number, first)| (number, &self.costs[first..]))
    }
}

impl Hierarchy {
    /// Makes room in `query` for all but the longest paths.
    pub fn reserve(&self, query: &mut Query) -> Result<(), GridError> {
        fn fit<T>(list: &mut Vec<T>, count: usize) -> Result<(), GridError> {
            reserve(list, count.saturating_sub(list.len()))
        }
        let (mut widest, mut widest_leaf, mut levels) = (0, 0, 0);
        for (node, part) in self.nodes.iter().zip((0..).map(|number| self.dissection.part(number)))
        {
            (widest, levels) =
                (widest.max(node.front.len()), levels.max(usize::from(part.depth) + 1));
            widest_leaf =
                widest_leaf.max(if part.children.is_none() { node.front.len() } else { 0 });
        }
        for climb in &mut query.climbs {
            fit(&mut climb.nodes, levels).and(fit(&mut climb.costs, levels * widest))?;
        }
        fit(&mut query.settled, widest.div_ceil(LANES))?;
        fit(&mut query.is_ruled_out, widest)?;
        fit(&mut query.packed, 4 * levels + widest)?;
        fit(&mut query.path, 16 * self.places.len().isqrt())?;
        query.leaf.fit(widest_leaf)
    }

    /// Goes on with a query while there is credit. The hierarchy must be ready.
    pub fn answer(
        &self,
        query: &mut Query,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<Answer, GridError> {
        let guess = || {
            let least = moves.least_cost(query.ends[0], query.ends[1]).min(TOO_DEAR as u32);
            if moves.is_symmetric() { (least + least / GUESS_MARGIN) as i32 } else { NEVER }
        };
        query.limit = Some(query.limit.unwrap_or_else(guess));
        while query.path.is_empty() && meter.has_credit() {
            let tops = query.climbs.each_ref().map(|climb| climb.top().map(|top| top.0));
            if tops[0] == tops[1] && self.meet(query, moves) {
                let least = query.best.map_or(NEVER, |best| best.0);
                match query.best {
                    _ if query.has_skipped && query.limit < Some(least) => {
                        query.restart(Some(least))
                    }
                    Some((_, number, place)) => self.pack_path(query, number, place)?,
                    None => return Ok(Answer::Unreachable),
                }
            } else if !self.climb(query, usize::from(tops[1] < tops[0]), moves, meter)? {
                return Ok(Answer::TooDear);
            }
        }
        while meter.has_credit() && !query.packed.is_empty() {
            self.unpack(query, moves, meter)?;
        }
        Ok(match query.best {
            Some((cost, ..)) if query.packed.is_empty() && !query.path.is_empty() => {
                Answer::Found(cost as u32)
            }
            _ => Answer::Pending,
        })
    }

    /// Takes one side's climb to its next node. Returns false if a cost there is too dear.
    fn climb(
        &self,
        query: &mut Query,
        side: usize,
        moves: &dyn Moves,
        meter: &mut Meter,
    ) -> Result<bool, GridError> {
        let (Climb { nodes, costs }, end) = (&mut query.climbs[side], query.ends[side]);
        let below = nodes.last().copied();
        let parent = below.and_then(|(child, _)| self.dissection.part(child).parent);
        let number = parent.unwrap_or_else(|| self.dissection.owner(end));
        let (node, first) = (&self.nodes[number as usize], costs.len());
        push(nodes, (number, first)).and(reserve(costs, node.front.len()))?;
        let Some(children) = self.dissection.part(number).children else {
            let start = (number, self.places[end as usize].into(), WAYS[side]);
            self.search_leaf(start, None, &mut query.leaf, moves, meter)?;
            costs.extend_from_slice(&query.leaf.costs);
            return Ok(!any_too_dear(costs));
        };
        costs.resize(first + node.front.len(), NEVER);
        let (lower, own) = costs.split_at_mut(first);
        if let Some((child, _)) = below {
            let places = &node.child_places[usize::from(child == children[1])];
            for (&cost, &place) in lower[first - places.len()..].iter().zip(places) {
                own[usize::from(place)] = cost;
            }
        } else {
            own[usize::from(self.places[end as usize])] = 0;
        }
        meter.spend(PLACE * own.len() as u64);
        let most = query.best.map_or(NEVER, |best| best.0).min(query.limit.unwrap_or(NEVER));
        query.is_ruled_out.clear();
        if most < NEVER && node.pivots >= MANY_PIVOTS {
            reserve(&mut query.is_ruled_out, own.len())?;
            moves.rule_out(query.ends, most as u32, &node.front, &mut query.is_ruled_out);
            query.has_skipped = true;
        }
        query.settled.clear();
        reserve(&mut query.settled, node.pivots.div_ceil(LANES))?;
        query.settled.resize(node.pivots.div_ceil(LANES), [NEVER; LANES]);
        let table = node.table(WAYS[side]);
        meter.spend(
            READING
                * relax(own, &query.is_ruled_out, &mut query.settled, table, node.pivots) as u64,
        );
        Ok(!any_too_dear(&own[..node.pivots]))
    }

    /// Tries each pivot of the node that both climbs are at, if they have begun, as the path's highest cell. Returns
    /// whether no higher cell can do better.
    fn meet(&self, query: &mut Query, moves: &dyn Moves) -> bool {
        let [Some((number, out)), Some((_, back))] = query.climbs.each_ref().map(Climb::top) else {
            return false;
        };
        let (pivots, mut least) =
            (self.nodes[number as usize].pivots, query.best.map_or(NEVER, |it| it.0));
        for (place, (out, back)) in out.iter().zip(back).enumerate().take(pivots) {
            if out + back < least {
                (least, query.best) = (out + back, Some((out + back, number, place)));
            }
        }
        let to_boundary = |costs: &[i32]| costs[pivots..].iter().copied().fold(NEVER, i32::min);
        let is_no_better = |(&cell, &cost): (&u32, &i32)| {
            cost >= least || moves.least_cost(cell, query.ends[1]) >= (least - cost) as u32
        };
        to_boundary(out) + to_boundary(back) >= least
            || self.nodes[number as usize].boundary().iter().zip(&out[pivots..]).all(is_no_better)
    }

    /// Lists the shortcuts of the path whose highest cell is at a `place` of the node with this `number`.
    fn pack_path(&self, query: &mut Query, number: u32, place: usize) -> Result<(), GridError> {
        let Query { climbs, packed, ends, path, .. } = query;
        self.descend(&climbs[0], (ends[0], Way::Out), (number, place), packed)?;
        packed.reverse();
        self.descend(&climbs[1], (ends[1], Way::In), (number, place), packed)?;
        push(path, Stop { cell: ends[1], by_link: false })
    }

    /// Adds the shortcuts by which a climb from `end` reached a place of a node, the highest first.
    fn descend(
        &self,
        climb: &Climb,
        (end, way): (u32, Way),
        (top, mut place): (u32, usize),
        packed: &mut Vec<Shortcut>,
    ) -> Result<(), GridError> {
        let mut above = None;
        for &(number, first) in climb.nodes.iter().rev().skip_while(|it| it.0 != top) {
            let (node, costs) = (&self.nodes[number as usize], &climb.costs[first..]);
            if let Some(parent) = above.replace(number) {
                let side = usize::from(number + 1 == parent);
                let inherited = self.nodes[parent as usize].place_in_child(side, node, place);
                place = inherited.expect("a cost that no pivot gave must have come from the child");
            }
            let is_leaf = self.dissection.part(number).children.is_none();
            while node.front[place] != end {
                let lower = match is_leaf {
                    true => Some(self.places[end as usize].into()),
                    false => find_sum(node.row(way, place), costs, costs[place]),
                };
                let Some(lower) = lower else { break };
                let ends = if way == Way::Out { [lower, place] } else { [place, lower] };
                push(packed, Shortcut { number, ends, cost: costs[place] - costs[lower] })?;
                place = lower;
            }
            if node.front[place] == end {
                break;
            }
        }
        Ok(())
    }
}
