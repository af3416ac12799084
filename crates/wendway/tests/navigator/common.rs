use wendway::*;

pub const FRAME: f32 = 1.0 / 60.0;

/// A flat 8-way grid, from rows separated by `/`.
pub fn grid(rows: &str) -> (Navigator, MapId) {
    let map = Map::from_rows(&rows.split('/').collect::<Vec<_>>(), Rules::EIGHT_WAY).unwrap();
    holding(map.with_placement(Placement::flat([0.0, 0.0], 1.0)).unwrap())
}

/// A flat mesh of rectangles, each given by its low and high corners.
pub fn rectangles(rectangles: &[[f32; 4]]) -> Map {
    let mut faces = Faces::new();
    for &[x, y, u, v] in rectangles {
        faces.add_polygon([[x, y], [u, y], [u, v], [x, v]], 0);
    }
    Map::mesh(&faces, ImportOptions::default().with_space(Space::Flat).with_merge(false)).unwrap()
}

pub fn holding(map: Map) -> (Navigator, MapId) {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(map).unwrap();
    (navigator, map)
}

pub fn send(
    navigator: &mut Navigator,
    map: MapId,
    from: [f32; 2],
    to: [f32; 2],
    options: &AgentOptions,
) -> AgentId {
    let agent = navigator.add_agent(map, from, options).unwrap();
    navigator.set_destination(agent, to).unwrap();
    agent
}

/// One update, and its events.
pub fn tick(navigator: &mut Navigator, seconds: f32) -> Vec<EventKind> {
    navigator.update(seconds).unwrap();
    std::iter::from_fn(|| navigator.next_event()).map(|event| event.kind).collect()
}

/// The agent after each frame, until it is no longer moving, and all the events.
pub fn walk(navigator: &mut Navigator, agent: AgentId) -> (Vec<Agent>, Vec<EventKind>) {
    let (mut trail, mut events) = (Vec::<Agent>::new(), Vec::new());
    while trail.last().is_none_or(|last| last.status == AgentStatus::Moving) {
        assert!(trail.len() < 10_000, "it never stops");
        events.extend(tick(navigator, FRAME));
        trail.push(navigator.agent(agent).unwrap());
    }
    (trail, events)
}

pub fn size(vector: Point) -> f64 {
    vector.distance(Point::default())
}

#[track_caller]
pub fn assert_near(position: Point, expected: impl Into<Point>) {
    let expected = expected.into();
    assert!(position.distance(expected) < 1e-3, "{position} is not {expected}");
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, kind: ErrorKind) {
    assert_eq!(outcome.unwrap_err().kind(), kind);
}

/// The same three-by-three ring round a pillar, as each kind of map. Its cells' middles are at halves.
pub fn rings() -> Vec<(Navigator, MapId)> {
    let cells = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)]
        .map(|(x, y)| [x as f32, y as f32]);
    let (mut graph, map) = holding(Map::waypoints());
    let nodes = cells.map(|[x, y]| graph.add_waypoint(map, [x + 0.5, y + 0.5]).unwrap());
    (0..8).for_each(|at| graph.connect(map, nodes[at], nodes[(at + 1) % 8]).unwrap());
    let placement = Placement::new([0.0, 0.0, -0.5], 1.0).with_space(Space::Flat);
    let mut voxels =
        holding(Map::voxel(3, 3, 1, Motion::Flying26).unwrap().with_placement(placement).unwrap());
    voxels.0.set_open(voxels.1, (1, 1, 0), false).unwrap();
    let mut hexes = holding(
        Map::hex(3, 3, Hex::PointyOdd)
            .unwrap()
            .with_placement(Placement::flat([0.0, 0.0], 1.0))
            .unwrap(),
    );
    hexes.0.set_open(hexes.1, (1, 1), false).unwrap();
    let mesh = holding(rectangles(&cells.map(|[x, y]| [x, y, x + 1.0, y + 1.0])));
    vec![grid(".../.#./..."), hexes, voxels, (graph, map), mesh]
}

/// A flat 8-way grid that is all open.
pub fn plain(side: usize) -> Map {
    let map = Map::square(side, side, Rules::EIGHT_WAY).unwrap();
    map.with_placement(Placement::flat([0.0, 0.0], 1.0)).unwrap()
}

/// A flat grid, split by a wall down its middle column but for a gate of one cell in the middle.
pub fn gated(side: i32) -> (Navigator, MapId, Node) {
    let (mut navigator, map) = holding(plain(side as usize));
    navigator.fill_open(map, (side / 2, 0), (side / 2, side - 1), false).unwrap();
    navigator.set_open(map, (side / 2, side / 2), true).unwrap();
    (navigator, map, Node::Cell(side / 2, side / 2))
}

/// A grid whose one corridor winds along every other row.
pub fn serpentine(side: i32) -> (Navigator, MapId) {
    let (mut navigator, map) = holding(plain(side as usize));
    for y in (1..side).step_by(2) {
        let shift = y / 2 % 2;
        navigator.fill_open(map, (shift, y), (side - 2 + shift, y), false).unwrap();
    }
    (navigator, map)
}

/// A body of radius 0.4 and speed 3, with avoidance.
pub fn body() -> AgentOptions {
    AgentOptions::default().with_avoidance(true).with_radius(0.4).with_speed(3.0)
}

/// The least distance between two agents.
pub fn closest_pair(navigator: &Navigator) -> f64 {
    let positions: Vec<_> = navigator.agents().map(|agent| agent.position).collect();
    let pairs = (0..positions.len()).flat_map(|at| (0..at).map(move |other| (at, other)));
    pairs.map(|(a, b)| positions[a].distance(positions[b])).fold(f64::INFINITY, f64::min)
}
