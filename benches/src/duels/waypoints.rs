//! A road network: scattered waypoints, each joined to most of its neighbours.

use std::hint::black_box;

use fastrand::Rng;
use wendway::{Navigator, Node, PathOptions};
use wendway_graph::{IndexOptions, Waypoint, WaypointGraph};

use crate::race;

/// The yardstick counts in whole numbers, this many to a unit.
const FINE: f32 = 65_536.0;

const COUNT: u32 = 100_000;

pub(crate) fn roads(rng: &mut Rng) -> WaypointGraph {
    let (mut graph, columns) = (WaypointGraph::new(), 400);
    for number in 0..COUNT {
        let (x, y) = (number % columns, number / columns);
        let node = graph
            .add_waypoint([x as f32 + rng.f32(), rng.f32() / 4.0, y as f32 + rng.f32()])
            .unwrap();
        let earlier = [
            (x > 0, 1),
            (y > 0, columns),
            (x > 0 && y > 0 && rng.bool(), columns + 1),
            (x + 1 < columns && y > 0 && rng.bool(), columns - 1),
        ];
        for (_, back) in earlier.into_iter().filter(|&(exists, _)| exists && rng.u8(0..10) > 0) {
            graph.connect(node, Waypoint(number - back)).unwrap();
        }
    }
    graph
}

pub(super) fn duel(rng: &mut Rng, index: Option<IndexOptions>) -> Vec<f64> {
    let mut graph = roads(rng);
    if let Some(options) = index {
        graph.build_index(&options).unwrap();
    }
    let positions: Vec<[f32; 3]> =
        graph.nodes().map(|node| graph.position_of(node).unwrap().into()).collect();
    let (mut firsts, mut edges) = (vec![0], Vec::new());
    for node in graph.nodes() {
        edges.extend(graph.edges(node).map(|(to, cost)| (to.0, (cost * FINE).ceil() as u32)));
        firsts.push(edges.len() as u32);
    }
    let yardstick = |(from, to): (u32, u32)| {
        let goal = positions[to as usize];
        let successors = |&id: &u32| {
            edges[firsts[id as usize] as usize..firsts[id as usize + 1] as usize].iter().copied()
        };
        let estimate = |&id: &u32| {
            let [x, y, z] = [0, 1, 2].map(|axis| positions[id as usize][axis] - goal[axis]);
            ((x * x + y * y + z * z).sqrt() * FINE) as u32
        };
        black_box(pathfinding::prelude::astar(&from, successors, estimate, |&id| id == to))
            .map(|(_, cost)| f64::from(cost) / f64::from(FINE))
    };
    let (mut navigator, options) = (Navigator::new(), PathOptions::default());
    let map = navigator.add_map(graph.into()).unwrap();
    let ours = |(from, to)| {
        let path =
            navigator.find_node_path(map, Node::Waypoint(from), Node::Waypoint(to), &options);
        Some(black_box(path.unwrap())).filter(|path| path.is_found()).map(|path| path.cost)
    };
    let queries: Vec<_> = (0..600).map(|_| (rng.u32(0..COUNT), rng.u32(0..COUNT))).collect();
    race(&mut [Box::new(yardstick), Box::new(ours)], &queries, 1e-4)
}
