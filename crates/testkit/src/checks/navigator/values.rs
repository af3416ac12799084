//! Arguments for a navigator: mostly sensible, and now and then absurd.

use wendway::{
    AgentOptions, Algorithm, Climb, DiscOptions, Faces, Hex, ImportOptions, Map, Motion, Node,
    PathOptions, Placement, Point, Walking, Weights,
};
use wendway_graph::{Waypoint, WaypointGraph};
use wendway_grid::{HexGrid, SquareGrid, VoxelGrid};

use crate::checks::Dice;
use crate::oracle::all_rules;

pub(super) struct Values<'a>(pub Dice<'a>);

impl Values<'_> {
    /// As a rule, from 0 to 4.
    pub fn number(&mut self) -> f32 {
        match self.0.roll(0..=255_u8) {
            small @ ..=248 => f32::from(small % 33) / 8.0,
            odd => [f32::NAN, f32::INFINITY, -1.0, 1e-30, 1e9, f32::MAX, f32::MIN]
                [usize::from(odd - 249)],
        }
    }

    pub fn seconds(&mut self) -> f32 {
        self.number() / 8.0
    }

    pub fn map(&mut self) -> Map {
        let (kind, [width, height]) = (self.0.roll(0..=6), [(); 2].map(|()| self.0.roll(1..=9)));
        let rng = &mut fastrand::Rng::with_seed(self.0.roll(0..=255));
        let grid: Map = match kind {
            0..=2 => {
                let rules = self.0.pick(&all_rules().into_iter().collect::<Vec<_>>());
                SquareGrid::from_fn(width, height, rules, |_| rng.u8(0..6) > 0).unwrap().into()
            }
            3 => HexGrid::from_fn(
                width,
                height,
                self.0.pick(&[Hex::PointyOdd, Hex::FlatEven]),
                |_| rng.u8(0..6) > 0,
            )
            .unwrap()
            .into(),
            4 => {
                let motion = self.0.pick(&[
                    Motion::Flying26,
                    Motion::Flying6,
                    Motion::Walking(Walking::new(1, 1, 3)),
                ]);
                VoxelGrid::from_fn(width, 4, height, motion, |_| rng.u8(0..3) > 0).unwrap().into()
            }
            5 => return waypoints(width as u32 * 2, rng),
            _ => return mesh(width as i32, height as i32, rng),
        };
        let steps = [[2.0, 1.0, 0.0], [-2.0, 1.0, 0.0]].map(Point::from);
        let placements = [
            Placement::default(),
            Placement::flat([-3.0, 1.0], 0.3),
            Placement::from_steps([0.0; 3], &steps),
        ];
        let placed = grid.clone().with_placement(self.0.pick(&placements)).unwrap_or(grid);
        placed.clone().with_climb(Climb::default().with_max_step(1.5)).unwrap_or(placed)
    }

    pub fn nodes(&mut self, map: &Map) -> [Node; 2] {
        let count = map.nodes().len();
        [(); 2].map(|()| {
            let node = map.nodes().nth(self.0.roll(0..=count + count / 20));
            node.unwrap_or_else(|| {
                self.0.pick(&[
                    Node::Cell(-1, i32::MAX),
                    Node::Voxel(0, i32::MIN, 0),
                    Node::Waypoint(u32::MAX),
                    Node::Polygon(u32::MAX),
                ])
            })
        })
    }

    /// Often on a border or a corner of cells.
    pub fn position(&mut self, map: &Map) -> Point {
        let middle = map.position_of(self.nodes(map)[0]).unwrap_or_default();
        let scale = self.0.pick(&[0.25, 0.0, 0.11]);
        <[f32; 3]>::from(middle).map(|at| at + (self.number() - 2.0) * scale).into()
    }

    pub fn path_options(&mut self) -> PathOptions {
        (0..2).fold(PathOptions::default(), |options, _| match self.0.roll(0..=19) {
            1 | 2 => options.with_partial(true),
            3 => options.with_snap(self.number()),
            4 => options.with_smooth(true),
            5 => options.with_size(self.0.pick(&[2, 2, 3, 0, 999])),
            6 => options
                .with_weights(Weights::new().with(1, 4.0).unwrap().with(2, f32::INFINITY).unwrap()),
            7 => options.with_algorithm(self.0.pick(&[
                Algorithm::AStar,
                Algorithm::JumpPoints,
                Algorithm::Corridor,
                Algorithm::Indexed,
            ])),
            8 => options.with_cost_limit(self.number() * 4.0),
            9 => options.with_follow_ground(true),
            10 | 11 => options.with_priority(self.0.roll(0..=2)),
            12 if self.0.one_in(2) => options.with_radius(self.number() / 10.0),
            12 => options.with_barred_links(self.0.roll(0..=3)),
            _ => options,
        })
    }

    pub fn agent_options(&mut self) -> AgentOptions {
        let mut options = AgentOptions::default().with_path(self.path_options());
        if self.0.one_in(2) {
            options =
                options.with_avoidance(true).with_radius(self.0.pick(&[0.1, 0.3, 0.14, 0.45]));
        }
        (0..4).fold(options, |options, _| match self.0.roll(0..=19) {
            1 => options.with_speed(self.number() * 5.0),
            2 => options.with_acceleration(self.number() * 3.0),
            3 => options.with_radius(self.number() / 5.0),
            4 => options.with_stopping_distance(self.number()),
            5 => options.with_turn_rate(self.number() * 90.0),
            6 => options.with_manual(true),
            7 => options.with_wait_at_links(true),
            8 => options.with_stopping_radius(self.number()),
            9 => options.with_link_speed(self.number()),
            10 => options.with_avoidance_priority(self.0.pick(&[1, 2, 255, 256, u32::MAX])),
            11 => options.with_avoidance_layers(self.layers()),
            12 => options.with_avoidance_mask(self.layers()),
            13 => options.with_holds_ground(true),
            14 => options.with_height(self.number()),
            _ => options,
        })
    }

    pub fn disc_options(&mut self) -> DiscOptions {
        (0..2).fold(DiscOptions::default(), |options, _| match self.0.roll(0..=5) {
            1 | 2 => options.with_radius(self.number() / 3.0),
            3 => options.with_height(self.number()),
            4 => options.with_avoidance_layers(self.layers()),
            _ => options,
        })
    }

    fn layers(&mut self) -> u32 {
        self.0.pick(&[1, 0, 2, 1 << 31, u32::MAX])
    }
}

fn waypoints(count: u32, rng: &mut fastrand::Rng) -> Map {
    let mut graph = WaypointGraph::new();
    for number in 1..=count {
        let node =
            graph.add_waypoint([rng.u8(0..7), rng.u8(0..2), rng.u8(0..7)].map(f32::from)).unwrap();
        graph.connect(node, Waypoint(rng.u32(0..number))).unwrap();
        graph.connect_one_way(Waypoint(rng.u32(0..number)), node).unwrap();
    }
    graph.into()
}

/// Skewed tiles with holes among them, under a smaller floor.
fn mesh(width: i32, height: i32, rng: &mut fastrand::Rng) -> Map {
    let mut faces = Faces::new();
    for (x, z) in (0..width).flat_map(|x| (0..height).map(move |z| (x, z))) {
        for level in [0, 6]
            .into_iter()
            .filter(|&level| x + z == 0 || rng.u8(0..6) > 0 && (level == 0 || x < 3))
            .collect::<Vec<_>>()
        {
            let corners = [(x, z), (x + 1, z), (x + 1, z + 1), (x, z + 1)];
            let corner = |(x, z): (i32, i32)| {
                [x as f32 + z as f32 * 0.37, (level + x % 2) as f32, z as f32 * 0.9]
            };
            faces.add_polygon(corners.map(corner), rng.u8(0..12) / 5);
        }
    }
    Map::mesh(&faces, ImportOptions::default()).unwrap()
}
