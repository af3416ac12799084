//! The weights that a map gives to queries that have none.

use wendway::{
    AgentOptions, AgentStatus, Algorithm, ErrorKind, IndexOptions, Map, Navigator, Node,
    PathOptions, Placement, ReadOptions, Rules, Weights,
};

fn mud(weight: f32) -> Weights {
    Weights::new().with(1, weight).unwrap()
}

/// Straight across costs 1 and the mud's weight, and the way round costs 4.
fn marsh() -> Map {
    let options = ReadOptions::default().with_terrain(&["~"]).with_rules(Rules::FOUR_WAY);
    Map::read(b".~.\n...", &options).unwrap()
}

#[test]
fn every_query_has_the_stored_weights_unless_it_gives_its_own() {
    let made =
        marsh().with_weights(mud(2.5)).unwrap().with_placement(Placement::default()).unwrap();
    let stored = include_bytes!("../../../wendway-formats/tests/version-1/weighted.wway");
    for bytes in [&made.write()[..], stored] {
        let map = Map::read(bytes, &ReadOptions::default()).unwrap();
        assert_eq!(map.weights(), Some(&mud(2.5)));
        let (mut navigator, plain) = (Navigator::new(), &PathOptions::default());
        let map = navigator.add_map(map).unwrap();
        let own = &plain.clone().with_weights(Weights::new());
        for (options, cost) in [(plain, 3.5), (own, 2.0)] {
            assert_eq!(navigator.find_node_path(map, (0, 0), (2, 0), options).unwrap().cost, cost);
            let range = navigator.movement_range(map, (0, 0), options).unwrap();
            assert!(range.contains(&(Node::Cell(2, 0), cost)));
            let field = navigator.add_flow_field(map, &[Node::Cell(2, 0)], options).unwrap();
            assert_eq!(navigator.flow_cost(field, (0, 0)), Ok(Some(cost)));
        }
        navigator.build_index(map, &IndexOptions::default()).unwrap();
        let path = navigator.find_node_path(map, (0, 0), (2, 0), plain).unwrap();
        assert_eq!((path.cost, path.algorithm), (3.5, Algorithm::Indexed));
    }
}

#[test]
fn changing_them_is_an_edit() {
    let (mut navigator, plain) = (Navigator::new(), &PathOptions::default());
    let map = navigator.add_map(marsh()).unwrap();
    let field = navigator.add_flow_field(map, &[Node::Cell(2, 0)], plain).unwrap();
    let request = navigator.request_node_path(map, (0, 0), (2, 0), plain).unwrap();
    let agent = navigator.add_agent(map, [0.5, 0.0, 0.5], &AgentOptions::default()).unwrap();
    navigator.set_destination(agent, [2.5, 0.0, 0.5]).unwrap();
    navigator.update(0.0).unwrap();

    navigator.set_weights(map, mud(Weights::IMPASSABLE)).unwrap();
    assert_eq!(navigator.flow_cost(field, (0, 0)), Ok(Some(4.0)));
    let mut path = None;
    while navigator.agent(agent).unwrap().status == AgentStatus::Moving {
        path = path.or_else(|| navigator.poll(request).unwrap());
        navigator.update(0.02).unwrap();
        let position = navigator.agent(agent).unwrap().position;
        assert!(position.z >= 1.0 || (position.x - 1.5).abs() >= 0.5, "{position}");
    }
    assert_eq!(navigator.agent(agent).unwrap().position, [2.5, 0.0, 0.5].into());
    assert_eq!(path.unwrap().cost, 4.0);
}

#[test]
fn a_map_without_them_is_stored_as_it_always_was() {
    assert_eq!(marsh().with_weights(Weights::new()).unwrap().write(), marsh().write());
    assert_eq!(Map::waypoints().with_weights(mud(2.0)).unwrap_err().kind(), ErrorKind::Unsupported);
}
