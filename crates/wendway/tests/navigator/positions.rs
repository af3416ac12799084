//! What a position means on each map.

use crate::common::*;
use wendway::*;

#[test]
fn two_coordinates_are_refused_where_y_is_up() {
    let (mut navigator, map) = holding(Map::square(9, 9, Rules::EIGHT_WAY).unwrap());
    let (triple, pair, options) = ([0.5, 0.0, 0.5], [7.5, 7.5], PathOptions::default());
    let agent = navigator.add_agent(map, triple, &AgentOptions::default()).unwrap();
    let level = navigator.map(map).unwrap().clone();
    for outcome in [
        navigator.find_path(map, triple, pair, &options).map(drop),
        navigator.find_path(map, (7.5, 7.5), triple, &options).map(drop),
        navigator.find_path_to_any(map, pair, &[triple.into()], &options).map(drop),
        navigator.request_path(map, triple, pair, &options).map(drop),
        navigator.add_agent(map, pair, &AgentOptions::default()).map(drop),
        navigator.set_destination(agent, pair),
        navigator.chase(agent, pair),
        navigator.teleport(agent, pair),
        navigator.set_position(agent, pair),
        navigator.push(agent, pair),
        navigator.set_heading(agent, pair),
        navigator.set_link(map, triple, pair, 1.0),
        navigator.remove_link(map, pair, triple).map(drop),
        level.node_at(pair).map(drop),
        level.nearest(pair, 1.0, &options).map(drop),
        level.raycast(triple, pair, &Sight::new()).map(drop),
    ] {
        assert!(outcome.unwrap_err().to_string().contains("only x and y"));
    }
    let level = Map::from_rows(&["."], Rules::EIGHT_WAY)
        .unwrap()
        .with_placement(Placement::new([0.0; 3], 1.0).with_space(Space::ZUp))
        .unwrap();
    assert_refused(level.node_at([0.5, 0.5]), ErrorKind::BadValue);
}

#[test]
fn a_ray_does_not_reach_another_floor() {
    let mut faces = Faces::new();
    for y in [0.0, 3.0] {
        faces.add_polygon([[0.0, y, 0.0], [4.0, y, 0.0], [4.0, y, 4.0], [0.0, y, 4.0]], 0);
    }
    let (mut navigator, map) = holding(Map::mesh(&faces, ImportOptions::default()).unwrap());
    let hit = |navigator: &Navigator, from, to| {
        let hit =
            navigator.map(map).unwrap().raycast([1.0, from, 1.0], [3.0, to, 3.0], &Sight::new());
        hit.unwrap().map(|hit| hit.position.y)
    };
    for (from, to, floor) in [
        (0.0, 1.7, None),
        (3.0, 30.0, None),
        (3.0, 2.9, None),
        (0.0, 2.9, Some(0.0)),
        (0.0, 3.0, Some(0.0)),
        (3.0, 1.7, Some(3.0)),
    ] {
        assert_eq!(hit(&navigator, from, to), floor, "from {from} to {to}");
    }
    let upstairs = navigator.map(map).unwrap().node_at([3.0, 3.0, 3.0]).unwrap();
    navigator.set_open(map, upstairs, false).unwrap();
    assert_eq!([hit(&navigator, 0.0, 3.0), hit(&navigator, 3.0, 3.0)], [Some(0.0), Some(3.0)]);
}

#[test]
fn removing_a_link_says_whether_there_was_one() {
    for (mut navigator, map) in rings() {
        let (from, to) = ([0.5, 0.5], [2.5, 2.5]);
        navigator.set_link(map, from, to, 1.0).unwrap();
        let removed = [(to, from), (from, to), (from, to)]
            .map(|(from, to)| navigator.remove_link(map, from, to).unwrap());
        assert_eq!(removed, [false, true, false]);
    }
}

#[test]
fn a_diagonal_neighbour_is_next_to_a_cell() {
    let (mut navigator, map) = grid(".../.../...");
    let path = navigator.find_node_path(map, (0, 0), (2, 2), &PathOptions::default().next_to());
    assert_eq!(path.unwrap().nodes.last().unwrap().to_cell(), Some(Cell::new(1, 1)));
}

#[cfg(feature = "outlines")]
#[test]
fn the_rim_that_a_radius_takes_from_a_floor_is_still_on_the_map() {
    let mut outlines = Outlines::new();
    for x in [0.0, 20.0] {
        outlines.add_floor([[x, 0.0], [x + 10.0, 0.0], [x + 10.0, 10.0], [x, 10.0]]);
    }
    let (mut navigator, map) = holding(Map::from_outlines(&outlines, 1.0, Space::Flat).unwrap());
    let (corner, ledges, goal) = ([0.0, 0.0], ([10.0, 5.0], [20.0, 5.0]), [29.9, 5.0]);
    navigator.set_link(map, ledges.0, ledges.1, 1.0).unwrap();
    let mut find = |to, options| navigator.find_path(map, corner, to, &options);
    assert!(find(goal, PathOptions::default()).unwrap().is_found());
    assert!(!find([15.0, 5.0], PathOptions::default()).unwrap().is_found());
    assert_refused(find(goal, PathOptions::default().with_snap(0.0)), ErrorKind::OffMap);

    let agent = send(&mut navigator, map, corner, goal, &AgentOptions::default());
    let mut cut = navigator.clone();
    assert!(
        walk(&mut navigator, agent).0.pop().unwrap().position.distance([29.0, 5.0].into()) < 0.01
    );
    tick(&mut cut, FRAME);
    assert!(cut.remove_link(map, ledges.0, ledges.1).unwrap());
    assert_eq!(tick(&mut cut, FRAME), [EventKind::NoPath]);
}
