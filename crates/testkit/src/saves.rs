//! The saved game that is committed as a test of the format.

use fastrand::Rng;
use wendway::{
    AgentOptions, DiscOptions, GroupOptions, Hex, IndexOptions, Map, MapId, Motion, Navigator,
    Node, PathOptions, Rules, SavedMaps, Settings, Weights,
};

use crate::maps;

/// Every kind of map, each with edits, walking agents and searches in flight. There are also a stale
/// index, a flow field, unread events and a crowd. Every agent can reach its destination.
pub fn sample() -> Vec<u8> {
    let mut navigator = Navigator::new();
    let square = Map::square(12, 12, Rules::EIGHT_WAY).unwrap();
    let maps = [
        square.with_index(&IndexOptions::default(), drop).unwrap(),
        Map::hex(12, 12, Hex::FlatOdd).unwrap(),
        Map::voxel(12, 2, 12, Motion::Flying26).unwrap(),
        Map::waypoints(),
        maps::noise(9, 9, 8, &mut Rng::with_seed(1)).to_mesh().into(),
    ]
    .map(|map| navigator.add_map(map).unwrap());
    for number in 0..9 {
        let node = navigator.add_waypoint(maps[3], [number as f32, 0.0, 0.5]).unwrap();
        (number > 0).then(|| navigator.connect(maps[3], node, Node::Waypoint(number - 1)).unwrap());
    }
    navigator.fill_open(maps[0], (6, 0), (6, 9), false).unwrap();
    let muddy = PathOptions::default().with_weights(Weights::new().with(1, 2.5).unwrap());
    navigator.add_flow_field(maps[0], &[Node::Cell(0, 0)], &muddy).unwrap();

    for map in [maps[1], maps[4]] {
        navigator.add_obstacle(map, &wendway::Shape::cylinder([5.2, 0.0, 4.1], 0.3, 1.0)).unwrap();
        navigator
            .add_area(
                map,
                &wendway::Shape::cuboid([3.0, 0.0, 6.0], [2.0; 3]).with_angle(20.0),
                1,
                0,
            )
            .unwrap();
    }
    add_crowd(&mut navigator);

    for (speed, budget) in [(99.0, 50_000), (2.0, 50_000), (3.0, 40)] {
        navigator.set_settings(Settings::default().with_budget(budget)).unwrap();
        let options = AgentOptions::default().with_speed(speed);
        maps.into_iter().for_each(|map| cross(&mut navigator, map, &options));
        navigator.update(0.5).unwrap();
    }
    navigator.request_node_path(maps[0], (0, 0), (11, 0), &muddy.with_priority(1)).unwrap();
    navigator.update(0.1).unwrap();
    navigator.set_kind(maps[0], (3, 3), 1).unwrap();
    navigator.save(SavedMaps::All).unwrap()
}

/// Sends an agent from the map's first node to its last.
fn cross(navigator: &mut Navigator, id: MapId, options: &AgentOptions) {
    let map = navigator.map(id).unwrap();
    let [from, to] =
        [map.nodes().next(), map.nodes().last()].map(|end| map.position_of(end.unwrap()).unwrap());
    let agent = navigator.add_agent(id, from, options).unwrap();
    navigator.set_destination(agent, to).unwrap();
}

/// Adds a map on which two groups with avoidance meet in a door, and a disc that drives past them.
fn add_crowd(navigator: &mut Navigator) {
    let map = navigator.add_map(Map::square(13, 7, Rules::EIGHT_WAY).unwrap()).unwrap();
    navigator.fill_open(map, (6, 0), (6, 6), false).unwrap();
    navigator.set_open(map, (6, 3), true).unwrap();
    let body = AgentOptions::default().with_speed(3.0).with_radius(0.4).with_avoidance(true);
    for (from, to, options) in [(2.5, 10.5, body.clone()), (10.5, 2.5, body.with_acceleration(9.0))]
    {
        let members =
            [2.5, 3.5, 4.5].map(|z| navigator.add_agent(map, [from, 0.0, z], &options).unwrap());
        let group = GroupOptions::default().with_keep_formation(from < to);
        navigator.move_group(&members, [to, 0.0, 3.5], &group).unwrap();
    }
    let disc = navigator.add_disc(map, [4.5, 0.0, 0.0], &DiscOptions::default()).unwrap();
    navigator.move_disc(disc, [4.5, 0.0, 0.0], [0.0, 0.0, 1.0]).unwrap();
}
