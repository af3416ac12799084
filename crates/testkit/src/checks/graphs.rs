//! The core's search on arbitrary directed graphs, with every store, open list and cost type.

use std::collections::BTreeMap;

use wendway_core::internal::{OpenList, Readable};
use wendway_core::{
    BucketRecord, BucketRing, Cost, DenseRecord, DenseStore, Edges, FixedCapacity, FloatCost, Goal,
    Graph, HashedRecord, HashedStore, Heap, HeapRecord, IntegerCost, Search, SearchError, Status,
};

use wendway_graph::growable_search;

use super::Dice;
use crate::oracle::dijkstra;

/// A cost type, as the oracle sees it.
trait Number: Cost {
    /// The highest sum that fits. For floats, the cases stay where every sum is exact.
    const MOST: u128;
    fn of(value: u128) -> Self;
}

macro_rules! numbers {
    ($($integer:ty),*) => {$(
        impl Number for $integer {
            const MOST: u128 = <$integer>::MAX as u128;
            fn of(value: u128) -> Self {
                value.try_into().unwrap()
            }
        }
    )*};
}
numbers!(u8, u32, u64);

impl Number for FloatCost {
    const MOST: u128 = 1 << 24;
    fn of(value: u128) -> Self {
        Self::new(value as f32 / 8.0).unwrap()
    }
}

/// A graph, and a query on it. It is its own goal.
struct Case<C> {
    edges: Vec<Vec<(usize, u128)>>,
    sources: Vec<(usize, u128)>,
    targets: Vec<usize>,
    /// Never too high, but often inconsistent.
    estimates: Vec<C>,
    costs: BTreeMap<usize, u128>,
}

impl<C: Number> Graph for Case<C> {
    type Node = usize;
    type Cost = C;

    fn successors(&self, node: usize, edges: &mut impl Edges<usize, C>) {
        for &(to, cost) in &self.edges[node] {
            edges.add_labelled(to, C::of(cost), node as u8 + 1);
        }
    }
}

impl<C: Number> FixedCapacity for Case<C> {
    fn capacity(&self) -> usize {
        self.edges.len()
    }

    fn index(&self, node: usize) -> usize {
        node
    }

    fn node(&self, index: usize) -> usize {
        index
    }
}

#[derive(Clone, Copy)]
struct Targets;

impl<C: Number> Goal<Case<C>> for Targets {
    fn reached(&self, case: &Case<C>, node: usize) -> bool {
        case.targets.contains(&node)
    }

    fn estimate(&self, case: &Case<C>, node: usize) -> C {
        case.estimates[node]
    }
}

impl<C: Number> Case<C> {
    fn roll(dice: &mut Dice<'_>, nodes: usize, dearest: &[u128]) -> Self {
        let dearest = dice.pick(dearest);
        let mut weighted = |most: usize| -> Vec<(usize, u128)> {
            (0..dice.roll(0..=most))
                .map(|_| (dice.roll(0..=nodes - 1), dice.roll(0..=dearest)))
                .collect()
        };
        let sources = weighted(3);
        let targets: Vec<usize> = weighted(3).iter().map(|target| target.0).collect();
        let edges: Vec<_> = (0..nodes).map(|_| weighted(6)).collect();
        let into = |node| {
            let pairs = edges
                .iter()
                .enumerate()
                .flat_map(|(from, out)| out.iter().map(move |edge| (from, *edge)));
            pairs.filter(|(_, edge)| edge.0 == node).map(|(from, edge)| (from, edge.1)).collect()
        };
        let rest = dijkstra(targets.iter().map(|&target| (target, 0)), into);
        let quarters = dice.pick(&[(0, 0), (4, 4), (0, 4)]);
        let estimate =
            |node| rest.get(&node).unwrap_or(&dearest) * dice.roll(quarters.0..=quarters.1) / 4;
        let estimates =
            (0..nodes).map(estimate).map(|estimate| C::of(estimate.min(C::MOST))).collect();
        let costs = dijkstra(sources.iter().copied(), |node| edges[node].clone());
        Self { edges, sources, targets, estimates, costs }
    }

    /// The cost of `path`, which must start at a source and keep to edges.
    fn walk(&self, path: &[usize]) -> u128 {
        let cheapest = |ways: &[(usize, u128)], node| {
            ways.iter().filter(|way| way.0 == node).map(|way| way.1).min().unwrap()
        };
        cheapest(&self.sources, path[0])
            + path.windows(2).map(|step| cheapest(&self.edges[step[0]], step[1])).sum::<u128>()
    }

    /// Runs the query whole and then sliced, in the same memory.
    fn check<S: Readable<Self>, O: OpenList<Cost = C>>(
        &self,
        search: &mut Search<S, O, Targets>,
        roomy: bool,
        budget: u32,
    ) {
        let [whole, sliced] = [u32::MAX, budget].map(|budget| {
            search
                .start_many(
                    self,
                    self.sources.iter().map(|&(node, cost)| (node, C::of(cost))),
                    Targets,
                )
                .unwrap();
            while search.step(self, budget).unwrap().is_pending() {
                assert_eq!(search.write_path(self, &mut []), Err(SearchError::NoPath));
                partial_path(self, search).map(|path| self.walk(&path));
            }
            (search.status().unwrap(), partial_path(self, search), search.counters())
        });
        assert_eq!(whole, sliced);
        let (status, path, counters) = whole;
        let best = self.targets.iter().filter_map(|target| self.costs.get(target)).min().copied();
        match status {
            Status::Found => {
                let path = search.write_path(self, &mut vec![0; self.capacity()]).unwrap().to_vec();
                assert!(self.targets.contains(path.last().unwrap()));
                assert_eq!(Some(self.walk(&path)), best);
                assert_eq!(search.cost(), best.map(C::of));
            }
            Status::Unreachable => {
                assert_eq!(best, None);
                self.check_flood(search);
                let rank = |node: usize| (self.estimates[node], self.costs[&node]);
                assert_eq!(
                    path.as_ref().map(|path| rank(*path.last().unwrap())),
                    self.costs.keys().map(|&node| rank(node)).min()
                );
                assert_eq!(counters.peak_nodes as usize, self.costs.len());
            }
            Status::CostOverflow => {
                assert!(best.is_none_or(|best| best > C::MOST), "a path that fits was missed");
                let total: u128 =
                    self.edges.iter().flatten().chain(&self.sources).map(|way| way.1).sum();
                let fits = |h: C| C::of(2 * total).checked_add(h).is_some();
                assert!(
                    2 * total > C::MOST || !self.estimates.iter().copied().all(fits),
                    "no sum can overflow"
                );
            }
            _ => assert!(status == Status::OutOfNodes && !roomy, "{status:?} with room to spare"),
        }
        path.map(|path| self.walk(&path));
        assert!(counters.peak_open <= counters.peak_nodes);
    }

    /// After a search that found nothing, every node's record is final.
    fn check_flood<S: Readable<Self>, O: OpenList<Cost = C>>(
        &self,
        search: &Search<S, O, Targets>,
    ) {
        for node in 0..self.capacity() {
            let info = search.node(self, node).unwrap();
            assert_eq!(info.map(|info| info.g), self.costs.get(&node).map(|&cost| C::of(cost)));
            if let Some(info) = info {
                assert_eq!(
                    (info.h, Some(info.f), info.closed),
                    (self.estimates[node], info.g.checked_add(info.h), true)
                );
                assert_eq!(info.via, info.parent.map_or(0, |parent| parent as u8 + 1));
            }
        }
    }
}

fn partial_path<C: Number, S: Readable<Case<C>>, O: OpenList<Cost = C>>(
    case: &Case<C>,
    search: &Search<S, O, Targets>,
) -> Option<Vec<usize>> {
    match search.write_partial_path(case, &mut vec![0; case.capacity()]) {
        Err(SearchError::NoPath) => None,
        path => Some(path.unwrap().to_vec()),
    }
}

/// Runs two graphs through one search with each store, so that the second meets stale memory.
fn check_list<C: Number, O: OpenList<Cost = C>>(
    dice: &mut Dice<'_>,
    dearest: &[u128],
    enough: fn(usize) -> usize,
    list: impl Fn(usize) -> O,
) {
    let nodes = dice.roll(1..=40);
    let roomy = !dice.one_in(3);
    let (stored, listed) = match roomy {
        true => (nodes, enough(nodes) * dice.pick(&[1, 1, 40])),
        false => (dice.roll(0..=nodes), dice.roll(0..=nodes)),
    };
    let mut dense = Search::new(DenseStore::new(vec![DenseRecord::EMPTY; stored]), list(listed));
    let mut hashed = Search::new(HashedStore::new(vec![HashedRecord::EMPTY; stored]), list(listed));
    let mut growable = growable_search(stored as u32);
    for _ in 0..2 {
        let budget = dice.budget();
        let case = Case::<C>::roll(dice, nodes, dearest);
        case.check(&mut dense, roomy, budget);
        case.check(&mut hashed, roomy, budget);
        case.check(&mut growable, roomy, budget);
    }
}

fn check_heap<C: Number>(dice: &mut Dice<'_>, dearest: &[u128]) {
    check_list::<C, _>(
        dice,
        dearest,
        |nodes| nodes,
        |records| Heap::new(vec![HeapRecord::EMPTY; records]),
    );
}

fn check_integers<C: Number + IntegerCost>(dice: &mut Dice<'_>) {
    let dearest = [1, 20, C::MOST.min(3000), C::MOST / 8, C::MOST];
    if dice.one_in(3) {
        return check_heap::<C>(dice, &dearest);
    }
    let width = dice.pick(&[0, 1, 4, 64, u32::MAX]);
    let ring = |records| BucketRing::new(vec![BucketRecord::EMPTY; records], width);
    check_list::<C, _>(dice, &dearest, BucketRecord::<C>::count_for, ring);
}

/// Compares a search, with random capacities and budgets, with the oracle.
pub fn graph_search(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    match dice.roll(0..=4) {
        0 => check_integers::<u8>(dice),
        1 => check_integers::<u64>(dice),
        2 => check_heap::<FloatCost>(dice, &[1, 20, 3000]),
        _ => check_integers::<u32>(dice),
    }
}
