//! Obstacles, areas, radii and links that change while the game runs.

use wendway::{
    AgentId, AgentOptions, AgentStatus, Algorithm, ErrorKind, EventKind, Faces, Hex, ImportOptions,
    LinkOptions, Map, MapId, Motion, Navigator, PathOptions, Point, Rules, SavedMaps, Shape, Sight,
    Weights,
};

/// Rectangles, each from its x and z to its x and z, with its height and its kind.
fn floors(boxes: &[([f32; 4], f32, u8)]) -> Map {
    let mut faces = Faces::new();
    for &([left, near, right, far], y, kind) in boxes {
        faces.add_polygon(
            [[left, y, near], [right, y, near], [right, y, far], [left, y, far]],
            kind,
        );
    }
    Map::mesh(&faces, ImportOptions::default()).unwrap()
}

fn holding(map: Map) -> (Navigator, MapId) {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(map).unwrap();
    (navigator, map)
}

fn hall() -> (Navigator, MapId) {
    holding(floors(&[([0.0, 0.0, 20.0, 6.0], 0.0, 0)]))
}

/// The length of the path along a line at z = 3 and this height.
fn length(navigator: &mut Navigator, map: MapId, y: f32, options: &PathOptions) -> Option<f64> {
    let path = navigator.find_path(map, [2.5, y, 3.5], [17.5, y, 3.5], options).unwrap();
    path.is_found().then_some(path.length)
}

fn across(x: f32, heights: [f32; 2]) -> Shape {
    Shape::between([x, heights[0], -1.0], [x + 1.0, heights[1], 7.0])
}

/// Updates until an agent is no longer moving, and returns its events and its positions.
fn walk(navigator: &mut Navigator, agent: AgentId) -> (Vec<EventKind>, Vec<Point>) {
    let mut positions = Vec::new();
    while positions.is_empty() || navigator.agent(agent).unwrap().status == AgentStatus::Moving {
        navigator.update(0.05).unwrap();
        positions.push(navigator.agent(agent).unwrap().position);
        assert!(positions.len() < 2000);
    }
    (std::iter::from_fn(|| navigator.next_event()).map(|event| event.kind).collect(), positions)
}

#[test]
fn an_obstacle_cuts_only_the_floors_that_it_reaches() {
    let (mut navigator, map) =
        holding(floors(&[0.0, 3.0, 6.0].map(|y| ([0.0, 0.0, 20.0, 6.0], y, 0))));
    navigator.add_obstacle(map, &across(9.0, [3.0, 6.0])).unwrap();
    let lengths = [0.0, 3.0, 6.0].map(|y| length(&mut navigator, map, y, &PathOptions::default()));
    assert_eq!(lengths, [Some(15.0), None, Some(15.0)]);
    assert_eq!(length(&mut navigator, map, 0.0, &PathOptions::default().with_height(3.5)), None);
}

#[test]
fn a_beam_over_a_ramp_blocks_only_where_the_ramp_comes_up_to_it() {
    let mut faces = Faces::new();
    faces.add_polygon([[0.0, 0.0, 0.0], [20.0, 10.0, 0.0], [20.0, 10.0, 6.0], [0.0, 0.0, 6.0]], 0);
    let (mut navigator, map) = holding(Map::mesh(&faces, ImportOptions::default()).unwrap());
    navigator.add_obstacle(map, &Shape::between([0.0, 6.0, 2.0], [20.0, 7.0, 4.0])).unwrap();
    let tall = PathOptions::default().with_height(2.0);
    let has_room = |x: f32| {
        navigator.map(map).unwrap().nearest([x, x / 2.0, 3.0], 0.0, &tall).unwrap().is_some()
    };
    assert_eq!([7.9, 8.1, 13.9, 14.1].map(has_room), [true, false, false, true]);
}

#[test]
fn shapes_that_touch_leave_no_crack() {
    for offset in [0.0, 1234.567] {
        let (mut navigator, map) = holding(floors(&[([offset, 0.0, offset + 20.0, 6.0], 0.0, 0)]));
        for (x, near, far) in [(9.1, 0.0, 2.1), (9.1, 2.1, 4.3), (10.1, 4.3, 6.0)] {
            navigator
                .add_obstacle(
                    map,
                    &Shape::between([offset + x, 0.0, near], [offset + x + 1.0, 1.0, far]),
                )
                .unwrap();
        }
        let path = navigator.find_path(
            map,
            [offset + 1.0, 0.0, 3.0],
            [offset + 19.0, 0.0, 3.0],
            &Default::default(),
        );
        assert!(!path.unwrap().is_found());
    }
}

#[test]
fn a_crate_that_falls_on_an_agent_moves_it_out_on_its_own_side_of_a_wall() {
    let rooms = [
        ([0.0, 0.0, 20.0, 6.0], 0.0, 0),
        ([0.0, 6.1, 20.0, 12.0], 0.0, 0),
        ([0.0, 0.0, 20.0, 6.0], -1.5, 0),
    ];
    let (mut navigator, map) = holding(floors(&rooms));
    let agent = navigator
        .add_agent(map, [10.0, 0.0, 5.4], &AgentOptions::default().with_radius(0.5))
        .unwrap();
    navigator.add_obstacle(map, &Shape::between([7.0, 0.0, 3.0], [13.0, 2.0, 6.0])).unwrap();
    let (events, positions) = walk(&mut navigator, agent);
    assert!(
        matches!(events[..], [EventKind::Displaced { from, .. }] if from == [10.0, 0.0, 5.4].into())
    );
    assert!(positions[0].distance([10.0, 0.0, 2.5].into()) < 2e-3, "{}", positions[0]);
}

#[test]
fn a_cut_path_is_mended_and_each_agent_keeps_its_own_radius() {
    for (radius, avoidance) in [(0.25, false), (0.75, false), (0.5, true)] {
        let (mut navigator, map) = hall();
        let options = AgentOptions::default().with_radius(radius).with_avoidance(avoidance);
        let agent = navigator.add_agent(map, [2.0, 0.0, 3.0], &options).unwrap();
        navigator.set_destination(agent, [18.0, 0.0, 3.0]).and(navigator.update(0.1)).unwrap();
        let barrel =
            navigator.add_obstacle(map, &Shape::cylinder([10.0, 0.5, 30.0], 1.0, 1.0)).unwrap();
        navigator.move_shape(barrel, [10.0, 0.5, 3.2], 0.0).unwrap();
        let (events, positions) = walk(&mut navigator, agent);
        let nearest =
            positions.iter().map(|at| at.distance([10.0, 0.0, 3.2].into())).fold(9.0, f64::min);
        let clear = (nearest - 1.0) / f64::from(radius);
        assert!(
            events == [EventKind::Arrived] && (0.98..1.5).contains(&clear),
            "{events:?}, {clear}"
        );
    }
}

#[test]
fn an_agent_waits_at_a_shut_door_and_goes_on_when_it_opens() {
    let (mut navigator, map) = hall();
    let door = navigator.add_area(map, &across(9.0, [0.0, 2.0]), 1, 0).unwrap();
    navigator.set_shape_open(door, false).unwrap();
    let agent = navigator
        .add_agent(map, [2.0, 0.0, 3.0], &AgentOptions::default().with_radius(0.4))
        .unwrap();
    navigator.set_destination(agent, [18.0, 0.0, 3.0]).unwrap();
    assert_eq!(walk(&mut navigator, agent).0, [EventKind::NoPath]);
    assert!(
        navigator
            .map(map)
            .unwrap()
            .raycast([2.0, 0.0, 3.0], [18.0, 0.0, 3.0], &Sight::new())
            .unwrap()
            .is_some()
    );
    navigator.set_shape_open(door, true).unwrap();
    (0..200).for_each(|_| navigator.update(0.05).unwrap());
    assert_eq!(navigator.agent(agent).unwrap().status, AgentStatus::Arrived);
}

#[test]
fn the_area_of_highest_priority_wins_and_then_the_latest() {
    let weights = Weights::new()
        .with(1, 2.0)
        .and_then(|it| it.with(2, 3.0))
        .and_then(|it| it.with(3, 5.0))
        .unwrap();
    for level in
        [floors(&[([0.0, 0.0, 20.0, 6.0], 0.0, 0)]), Map::square(20, 6, Rules::EIGHT_WAY).unwrap()]
    {
        let (mut navigator, map) = holding(level.with_weights(weights.clone()).unwrap());
        let strip = across(9.0, [0.0, 1.0]);
        let areas = [(1, 7), (2, 7), (3, 0)]
            .map(|(kind, priority)| navigator.add_area(map, &strip, kind, priority).unwrap());
        for (area, cost) in [(1, 17.0), (0, 16.0), (2, 19.0)] {
            let path = navigator
                .find_path(map, [2.5, 0.0, 3.5], [17.5, 0.0, 3.5], &Default::default())
                .unwrap();
            assert!((path.cost - cost).abs() < 1e-3, "{} against {cost}", path.cost);
            navigator.remove_shape(areas[area]).unwrap();
        }
    }
}

#[test]
fn a_giant_keeps_its_distance_or_has_no_path() {
    let (mut navigator, map) = hall();
    for (radius, is_found) in [(2.0, true), (3.1, false), (50.0, false), (1e12, false)] {
        let found = length(&mut navigator, map, 0.0, &PathOptions::default().with_radius(radius));
        assert_eq!(found.is_some(), is_found, "{radius}");
    }
    assert!(
        navigator
            .add_agent(map, [10.0, 0.0, 3.0], &AgentOptions::default().with_radius(50.0))
            .is_err()
    );
}

#[test]
fn a_road_beside_mud_is_taken_as_snells_law_says() {
    let (mut navigator, map) =
        holding(floors(&[([0.0, 0.0, 40.0, 2.0], 0.0, 0), ([0.0, 2.0, 40.0, 20.0], 0.0, 1)]));
    for (weight, depth) in [(10.0_f32, 1.0), (1.5, 3.0), (3.0, 6.0), (1.05, 0.5)] {
        let weights = Weights::new().with(1, weight).unwrap();
        let (weight, options) =
            (f64::from(weights.get(1)), PathOptions::default().with_weights(weights));
        let path = navigator
            .find_path(map, [5.0, 0.0, 2.0 + depth], [35.0, 0.0, 2.0 + depth], &options)
            .unwrap();
        let best = 30.0 + 2.0 * f64::from(depth) * (weight * weight - 1.0).sqrt();
        assert!(
            (path.cost / best - 1.0).abs() < 1e-4 && path.points.len() == 4,
            "{path:?} against {best}"
        );
        assert_eq!(path.algorithm, Algorithm::Weighted);
    }
}

#[test]
fn a_leg_along_a_border_costs_as_the_cheaper_side_does() {
    let (mut navigator, map) =
        holding(floors(&[([0.0, 0.0, 40.0, 2.0], 0.0, 0), ([0.0, 2.0, 40.0, 20.0], 0.0, 1)]));
    for (kind, algorithm) in
        [0, 1].into_iter().flat_map(|kind| [(kind, Algorithm::Auto), (kind, Algorithm::Corridor)])
    {
        let options = PathOptions::default().with_weights(Weights::new().with(kind, 9.0).unwrap());
        let path = navigator.find_path(
            map,
            [5.0, 0.0, 2.0],
            [35.0, 0.0, 2.0],
            &options.with_algorithm(algorithm),
        );
        assert_eq!(path.unwrap().cost, 30.0);
    }
}

#[test]
fn floors_that_overlap_at_one_height_are_joined() {
    let (mut navigator, map) =
        holding(floors(&[([0.0, 0.0, 6.0, 4.0], 0.0, 0), ([4.0, 1.0, 10.0, 3.0], 0.0, 0)]));
    assert_eq!(
        navigator
            .find_path(map, [1.0, 0.0, 2.0], [9.0, 0.0, 2.0], &Default::default())
            .unwrap()
            .length,
        8.0
    );
}

#[test]
fn overlapping_obstacles_on_a_grid_are_counted_and_leave_its_own_edits() {
    let grids = [
        Map::square(20, 6, Rules::EIGHT_WAY),
        Map::hex(20, 7, Hex::PointyOdd),
        Map::voxel(20, 1, 6, Motion::Flying26),
    ];
    for grid in grids {
        let (mut navigator, map) = holding(grid.unwrap());
        let shut = |navigator: &Navigator| {
            let map = navigator.map(map).unwrap();
            map.nodes().filter(|&node| !map.is_open(node).unwrap()).collect::<Vec<_>>()
        };
        let [first, second] =
            [9.0, 9.0].map(|x| navigator.add_obstacle(map, &across(x, [0.0, 1.0])).unwrap());
        let covered = shut(&navigator);
        assert!((6..=11).contains(&covered.len()), "{covered:?}");
        navigator
            .set_open(map, covered[0], true)
            .and(navigator.set_open(map, covered[1], false))
            .unwrap();
        navigator.remove_shape(first).unwrap();
        assert!(
            shut(&navigator) == covered
                && length(&mut navigator, map, 0.5, &Default::default()).is_none()
        );
        let saved = navigator.save(SavedMaps::Edited).unwrap();
        navigator.restore(&saved).and(navigator.move_shape(second, [9.5, 30.0, 3.0], 0.0)).unwrap();
        assert_eq!(shut(&navigator), [covered[1]]);
    }
}

#[test]
fn a_wall_along_a_border_between_cells_is_not_lost() {
    let (mut navigator, map) = holding(Map::square(20, 6, Rules::EIGHT_WAY).unwrap());
    navigator.add_obstacle(map, &Shape::cuboid([10.0, 0.0, 3.0], [0.0, 1.0, 9.0])).unwrap();
    assert_eq!(length(&mut navigator, map, 0.0, &Default::default()), None);
}

#[test]
fn a_bad_shape_is_refused_and_changes_nothing() {
    let (mut navigator, map) = hall();
    let (good, at) =
        (navigator.add_obstacle(map, &across(9.0, [0.0, 1.0])).unwrap(), [5.0, 0.0, 3.0]);
    let before = navigator.state_hash();
    let dart = [[0.0, 0.0, 0.0], [2.0, 0.0, 1.0], [0.0, 0.0, 2.0], [0.5, 0.0, 1.0]];
    for shape in [
        Shape::cuboid(at, [1.0, -1.0, 1.0]),
        Shape::cuboid([f32::NAN; 3], [1.0; 3]),
        Shape::cuboid(at, [1.0; 3]).with_angle(f32::INFINITY),
        Shape::cylinder(at, f32::NAN, 1.0),
        Shape::prism(at, dart, 1.0),
        Shape::prism(at, dart[..2].to_vec(), 1.0),
    ] {
        assert_eq!(navigator.add_obstacle(map, &shape).unwrap_err().kind(), ErrorKind::BadValue);
    }
    assert!(navigator.move_shape(good, at, f32::NAN).is_err() && navigator.state_hash() == before);
}

fn gap(width: f32) -> Map {
    floors(&[([0.0, 0.0, 8.0, 6.0], 0.0, 0), ([12.0, 0.0, width, 6.0], 0.0, 0)])
}

#[test]
fn a_link_says_which_it_is_can_be_barred_and_serves_a_wide_agent() {
    let (mut navigator, map) = holding(gap(20.0));
    for (z, kind, tag) in [(3.5, 1, 11), (0.0, 2, 22)] {
        let options = LinkOptions::default().with_kind(kind).with_tag(tag);
        navigator.add_link(map, [8.0, 0.0, z], [12.0, 0.0, z], &options).unwrap();
    }
    for (barred, tags) in [(0, &[11][..]), (2, &[22]), (6, &[])] {
        let options = PathOptions::default().with_barred_links(barred).with_radius(1.0);
        assert_eq!(
            navigator
                .find_path(map, [2.0, 0.0, 3.0], [18.0, 0.0, 3.0], &options)
                .unwrap()
                .link_tags,
            tags
        );
    }
    let agent = navigator
        .add_agent(map, [2.0, 0.0, 3.0], &AgentOptions::default().with_radius(0.5))
        .unwrap();
    navigator.set_destination(agent, [18.0, 0.0, 3.0]).and(navigator.update(0.1)).unwrap();
    navigator.add_obstacle(map, &Shape::cuboid([12.5, 0.0, 3.5], [2.0; 3])).unwrap();
    let events = walk(&mut navigator, agent).0;
    assert!(
        matches!(events[..], [EventKind::ReachedLink { kind: 2, tag: 22, .. }, EventKind::Arrived]),
        "{events:?}"
    );
}

#[test]
fn links_and_shapes_outlast_maps_and_tiles_and_an_old_polygon_is_refused() {
    let (mut navigator, map) = holding(gap(20.0));
    let link =
        navigator.add_link(map, [8.0, 0.0, 3.5], [12.0, 0.0, 3.5], &Default::default()).unwrap();
    let wall = navigator.add_obstacle(map, &across(15.0, [0.0, 1.0])).unwrap();
    let door = navigator.map(map).unwrap().node_at([1.0, 0.0, 1.0]).unwrap();
    let (copy, east) = (navigator.map(map).unwrap().clone(), [[10.0, 0.0, -1.0], [40.0, 0.0, 9.0]]);
    let changes: [&dyn Fn(&mut Navigator); 4] = [
        &|navigator| drop(navigator.replace_map(map, copy.clone()).unwrap()),
        &|navigator| drop(navigator.replace_map(map, gap(30.0)).unwrap()),
        &|navigator| {
            navigator
                .remove_tile(map, east)
                .and(navigator.add_tile(map, &copy.tile(east).unwrap()))
                .unwrap()
        },
        &|navigator| {
            navigator.replace_map(map, floors(&[([0.0, 0.0, 8.0, 6.0], 0.0, 0)])).unwrap();
            navigator.restore(&navigator.save(SavedMaps::Edited).unwrap()).unwrap();
            navigator.replace_map(map, gap(20.0)).unwrap();
        },
    ];
    for change in changes {
        change(&mut navigator);
        assert_eq!(navigator.set_open(map, door, false).unwrap_err().kind(), ErrorKind::OffMap);
        assert_eq!(length(&mut navigator, map, 0.0, &Default::default()), None);
        navigator.set_shape_open(wall, true).unwrap();
        assert_eq!(length(&mut navigator, map, 0.0, &Default::default()), Some(11.0));
        navigator.set_shape_open(wall, false).unwrap();
    }
    navigator.remove_link_by_id(link).unwrap();
    assert_eq!(navigator.map(map).unwrap().links(), []);
}

#[test]
fn a_drawing_that_redraws_only_the_changed_tiles_stays_right() {
    let (mut navigator, map) = hall();
    let (options, mut drawn) =
        (PathOptions::default().with_radius(0.7), std::collections::BTreeMap::new());
    let area = |map: &Map, tile| -> f32 {
        let of_ring = |ring: &[Point]| -> f32 {
            (0..ring.len())
                .map(|at| (ring[at], ring[(at + 1) % ring.len()]))
                .map(|(a, b)| a.x * b.z - a.z * b.x)
                .sum()
        };
        map.pieces(tile, &options).unwrap().iter().map(|piece| of_ring(&piece.corners) / 2.0).sum()
    };
    let barrel = navigator.add_obstacle(map, &Shape::cylinder([3.0, 0.0, 3.0], 0.5, 1.0)).unwrap();
    for x in [5.0, 9.3, 9.4, 25.0] {
        navigator.move_shape(barrel, [x, 0.0, 3.0], 0.0).unwrap();
        let (mut count, is_first) = (0, drawn.is_empty());
        while let Some(tile) = navigator.next_changed_tile(map, 0.7).unwrap() {
            drawn.insert(
                [tile[0].x, tile[0].z].map(f32::to_bits),
                area(navigator.map(map).unwrap(), tile),
            );
            count += 1;
        }
        let whole = area(navigator.map(map).unwrap(), [[0.0; 3].into(), [20.0; 3].into()]);
        assert!(
            (drawn.values().sum::<f32>() - whole).abs() < 0.01
                && (is_first || count < drawn.len() / 2)
        );
    }
}

#[test]
fn a_restored_game_with_moving_obstacles_keeps_step_whoever_has_asked_for_paths() {
    let (mut navigator, map) = holding(floors(&[([0.0, 0.0, 40.0, 40.0], 0.0, 0)]));
    navigator.set_settings(navigator.settings().with_budget(300)).unwrap();
    let place = |number: usize, tick: usize| {
        [(number * 7 % 36) as f32 + tick as f32 / 40.0, 0.0, (number * 11 % 31 + 4) as f32]
    };
    let crates: Vec<_> = (0..30)
        .map(|at| navigator.add_obstacle(map, &Shape::cuboid(place(at, 0), [1.0; 3])).unwrap())
        .collect();
    for number in 0..12_u8 {
        let (x, radius) = (2.0 + 3.0 * f32::from(number), [0.3, 0.5, 0.8][usize::from(number % 3)]);
        let options = AgentOptions::default().with_radius(radius).with_avoidance(number % 2 == 0);
        let agent = navigator.add_agent(map, [x, 0.0, 1.0], &options).unwrap();
        navigator.set_destination(agent, [39.0 - x, 0.0, 38.5]).unwrap();
    }
    let mut twin = Navigator::new();
    for tick in 0..300 {
        if tick % 50 == 0 {
            twin.restore(&navigator.save(SavedMaps::All).unwrap()).unwrap();
        }
        length(
            &mut twin,
            map,
            0.0,
            &PathOptions::default().with_radius(1.0 + (tick % 20) as f32 / 10.0),
        );
        for game in [&mut navigator, &mut twin] {
            for number in (tick % 10..30).step_by(10).filter(|_| tick < 100) {
                game.move_shape(crates[number], place(number, tick), tick as f32).unwrap();
            }
            game.update(0.1).unwrap();
        }
        assert_eq!(navigator.state_hash(), twin.state_hash(), "tick {tick}");
    }
    assert!(navigator.agents().all(|agent| agent.status == AgentStatus::Arrived));
}

#[test]
fn an_agent_that_is_shut_in_waits_and_is_not_put_through_a_wall_or_on_another_floor() {
    let rooms = [
        ([0.0, 0.0, 3.0, 3.0], 0.0, 0),
        ([3.2, 0.0, 9.0, 3.0], 0.0, 0),
        ([0.0, 0.0, 9.0, 3.0], 3.0, 0),
    ];
    let (mut navigator, map) = holding(floors(&rooms));
    let agent = navigator
        .add_agent(map, [2.0, 0.0, 1.5], &AgentOptions::default().with_radius(0.5))
        .unwrap();
    navigator.set_destination(agent, [1.0, 0.0, 1.0]).unwrap();
    let cover =
        navigator.add_obstacle(map, &Shape::cuboid([1.5, 0.5, 1.5], [2.5, 1.0, 2.5])).unwrap();
    (0..5).for_each(|_| navigator.update(0.1).unwrap());
    assert_eq!(navigator.agent(agent).unwrap().position, [2.0, 0.0, 1.5].into());
    navigator.remove_shape(cover).unwrap();
    (0..30).for_each(|_| navigator.update(0.1).unwrap());
    assert_eq!(navigator.agent(agent).unwrap().position, [1.0, 0.0, 1.0].into());
}

#[test]
fn a_crate_does_not_push_an_agent_through_a_shut_door() {
    let (mut navigator, map) = hall();
    navigator.add_obstacle(map, &Shape::cuboid([10.0, 1.0, 3.0], [0.1, 2.0, 8.0])).unwrap();
    let agent = navigator
        .add_agent(map, [9.6, 0.0, 3.0], &AgentOptions::default().with_radius(0.25))
        .unwrap();
    navigator.add_obstacle(map, &Shape::cuboid([9.0, 0.5, 3.0], [1.8, 1.0, 1.8])).unwrap();
    let position = walk(&mut navigator, agent).1[0];
    assert!(position.x < 9.71 && (position.z - 3.0).abs() > 1.14, "{position}");
}

fn storeys() -> Map {
    floors(&[0.0, 5.0].map(|y| ([0.0, 0.0, 20.0, 6.0], y, 0)))
}

const LADDER: [[f32; 3]; 2] = [[0.5, 0.0, 3.0], [4.0, 5.0, 3.0]];

#[test]
fn an_obstacle_on_or_before_a_link_blocks_it_for_every_radius() {
    let door = Shape::cuboid([0.9, 1.0, 3.0], [0.1, 2.0, 8.0]);
    for shape in [door, Shape::cylinder(LADDER[0], 0.1, 1.0)] {
        let (mut navigator, map) = holding(storeys());
        navigator.add_link(map, LADDER[0], LADDER[1], &Default::default()).unwrap();
        let obstacle = navigator.add_obstacle(map, &shape).unwrap();
        for is_open in [false, true] {
            navigator.set_shape_open(obstacle, is_open).unwrap();
            for radius in [0.25, 1.0, 1.8] {
                let options = PathOptions::default().with_radius(radius);
                let path = navigator.find_path(map, [8.0, 0.0, 3.0], [17.0, 5.0, 3.0], &options);
                assert_eq!(path.unwrap().is_found(), is_open, "{radius}, {shape:?}");
            }
        }
    }
}

#[test]
fn only_its_handle_removes_a_link_and_no_copy_of_the_map_brings_it_back() {
    let (mut navigator, map) = holding(storeys());
    let twins = [(); 2]
        .map(|()| navigator.add_link(map, LADDER[0], LADDER[1], &Default::default()).unwrap());
    assert_eq!(
        navigator.set_link(map, LADDER[0], LADDER[1], 2.0).unwrap_err().kind(),
        ErrorKind::BadValue
    );
    navigator.restore(&navigator.save(SavedMaps::All).unwrap()).unwrap();
    let copy = navigator.map(map).unwrap().clone();
    navigator.replace_map(map, copy.clone()).unwrap();
    assert_eq!(navigator.map(map).unwrap().links().len(), 2);
    twins.into_iter().for_each(|link| navigator.remove_link_by_id(link).unwrap());
    navigator.add_tile(map, &copy.tile([[0.0, 0.0, 0.0], [10.0, 0.0, 6.0]]).unwrap()).unwrap();
    assert_eq!(navigator.map(map).unwrap().links(), []);
    navigator.replace_map(map, copy).unwrap();
    assert_eq!(navigator.map(map).unwrap().links(), []);
}

#[test]
fn a_files_shapes_and_links_are_its_levels_own() {
    let (mut editor, map) = holding(storeys());
    editor.add_obstacle(map, &across(9.0, [0.0, 1.0])).unwrap();
    for x in [1.0, 2.0] {
        editor.add_link(map, [x, 0.0, 1.0], [x, 5.0, 1.0], &Default::default()).unwrap();
    }
    let file = Map::read(&editor.map(map).unwrap().write(), &Default::default()).unwrap();
    let (mut navigator, map) = holding(storeys());
    navigator.add_link(map, [1.0, 0.0, 1.0], [1.0, 5.0, 1.0], &Default::default()).unwrap();
    for (level, way, links) in [(file, None, 2), (storeys(), Some(15.0), 1)] {
        navigator.replace_map(map, level).unwrap();
        assert_eq!(length(&mut navigator, map, 0.0, &Default::default()), way);
        assert_eq!(navigator.map(map).unwrap().links().len(), links);
    }
}

#[test]
fn an_area_upstairs_is_nothing_to_a_tall_agent_below_and_new_weights_are_redrawn() {
    let (mut navigator, map) = holding(storeys());
    navigator.add_area(map, &across(9.0, [4.5, 5.5]), 1, 0).unwrap();
    while navigator.next_changed_tile(map, 0.0).unwrap().is_some() {}
    navigator.set_weights(map, Weights::new().with(1, Weights::IMPASSABLE).unwrap()).unwrap();
    assert!(navigator.next_changed_tile(map, 0.0).unwrap().is_some());
    let tall = PathOptions::default().with_height(4.9);
    assert_eq!([0.0, 5.0].map(|y| length(&mut navigator, map, y, &tall)), [Some(15.0), None]);
}

#[test]
fn a_copy_of_a_grid_that_is_placed_elsewhere_keeps_no_trace_of_a_shape() {
    let (mut navigator, map) = holding(Map::square(20, 6, Rules::EIGHT_WAY).unwrap());
    let wall = navigator.add_obstacle(map, &across(9.0, [0.0, 1.0])).unwrap();
    let placement = wendway::Placement::flat([0.0, 0.0], 32.0);
    let moved = navigator.map(map).unwrap().clone().with_placement(placement).unwrap();
    navigator.replace_map(map, moved).and(navigator.remove_shape(wall)).unwrap();
    let grid = navigator.map(map).unwrap();
    assert!(grid.nodes().all(|node| grid.is_open(node).unwrap()));
}
