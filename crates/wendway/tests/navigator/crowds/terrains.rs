//! Crowds on random maps of every other sort: hexes, voxels, thin walls, heights, links and mazes.

use fastrand::Rng;
use wendway::*;

use super::judge::{Setup, USUAL, map_of};
use super::scenes::Scene;

/// The seconds in which all who can arrive must.
const LIMIT: f32 = 400.0;
const TICK: f32 = 1.0 / 30.0;
const SIDE: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Terrain {
    CutCorners,
    SqueezedCorners,
    FourWay,
    Hexes,
    Flying,
    Voxels,
    ThinWalls,
    Weights,
    Heights,
    Links,
    Maze,
    MeshMaze,
}

pub const TERRAINS: [Terrain; 12] = {
    use Terrain::*;
    [
        CutCorners,
        SqueezedCorners,
        FourWay,
        Hexes,
        Flying,
        Voxels,
        ThinWalls,
        Weights,
        Heights,
        Links,
        Maze,
        MeshMaze,
    ]
};

/// A navigator with one map, and the open nodes of that map.
struct Level {
    navigator: Navigator,
    map: MapId,
    nodes: Vec<Node>,
}

impl Level {
    fn random(terrain: Terrain, rng: &mut Rng) -> Self {
        let (side, mut rules) = (SIDE as usize, Rules::EIGHT_WAY);
        match terrain {
            Terrain::CutCorners => rules.corners = Corners::One,
            Terrain::SqueezedCorners => rules.corners = Corners::Always,
            Terrain::FourWay => rules = Rules::FOUR_WAY,
            _ => {}
        }
        let map = match terrain {
            Terrain::Hexes => Map::hex(side, side, Hex::PointyOdd),
            Terrain::Flying => Map::voxel(12, 12, 12, Motion::Flying26),
            Terrain::Voxels => Map::voxel(side, 6, side, Motion::Walking(Walking::default())),
            Terrain::Heights => Map::square(side, side, rules)
                .and_then(|map| map.with_climb(Climb::default().with_max_step(0.6))),
            _ => Map::square(side, side, rules),
        };
        let mut navigator = Navigator::new();
        let map = navigator.add_map(map.unwrap()).unwrap();
        let mut level = Self { navigator, map, nodes: Vec::new() };
        match terrain {
            Terrain::Flying => {
                (0..1728).for_each(|at| level.scatter((at % 12, at / 12 % 12, at / 144), 20, rng))
            }
            Terrain::Maze | Terrain::MeshMaze => level.dig_maze(rng),
            _ => (0..SIDE * SIDE).for_each(|at| level.lay(terrain, (at % SIDE, at / SIDE), rng)),
        }
        if terrain == Terrain::Weights {
            let weights = [(1, 3.0), (2, 8.0), (3, f32::INFINITY)].into_iter();
            let weights = weights.fold(Weights::new(), |all, it| all.with(it.0, it.1).unwrap());
            level.navigator.set_weights(map, weights).unwrap();
        } else if terrain == Terrain::Links {
            level.divide_and_link(rng);
        }
        level
    }

    fn scatter(&mut self, node: impl Into<Node> + Copy, percent: u8, rng: &mut Rng) {
        if rng.u8(..100) < percent {
            self.navigator.set_open(self.map, node, false).unwrap();
        } else {
            self.nodes.push(node.into());
        }
    }

    fn lay(&mut self, terrain: Terrain, cell @ (x, y): (i32, i32), rng: &mut Rng) {
        let map = self.map;
        if terrain == Terrain::Voxels {
            let height = if rng.u8(..4) == 0 { rng.i32(1..4) } else { 0 };
            self.navigator.fill_open(map, (x, 0, y), (x, height, y), false).unwrap();
            return self.nodes.push((x, height + 1, y).into());
        }
        let is_sparse = matches!(terrain, Terrain::Weights | Terrain::Heights | Terrain::Links);
        self.scatter(cell, if is_sparse { 8 } else { 20 }, rng);
        let grade = rng.u8(..8).saturating_sub(4);
        match terrain {
            Terrain::ThinWalls if x.max(y) < SIDE - 1 && rng.u8(..4) == 0 => {
                let other = if rng.bool() { (x + 1, y) } else { (x, y + 1) };
                let passage = if rng.u8(..3) == 0 { Passage::Forwards } else { Passage::Wall };
                self.navigator.set_passage(map, cell, other, passage)
            }
            Terrain::Weights => self.navigator.set_kind(map, cell, grade),
            Terrain::Heights => self.navigator.set_ground_height(map, cell, 0.4 * f32::from(grade)),
            _ => Ok(()),
        }
        .unwrap();
    }

    /// A chasm down the middle, with a few links across it each way, and a few over open ground.
    fn divide_and_link(&mut self, rng: &mut Rng) {
        let (navigator, map) = (&mut self.navigator, self.map);
        navigator.fill_open(map, (9, 0), (10, SIDE - 1), false).unwrap();
        self.nodes.retain(|node| !matches!(node, Node::Cell(9 | 10, _)));
        for number in 0..8 {
            let (x, y) = (
                if number < 4 { 8 } else { rng.i32(..).rem_euclid(SIDE - 3) },
                rng.i32(1..SIDE - 1),
            );
            let ends = [(x, y), (x + 3, y + rng.i32(-1..2))].map(Node::from);
            if ends.iter().all(|end| self.nodes.contains(end)) {
                let [from, to] =
                    ends.map(|end| navigator.map(map).unwrap().position_of(end).unwrap());
                navigator.set_link(map, from, to, 1.0).unwrap();
                navigator.set_link(map, to, from, 1.0).unwrap();
            }
        }
    }

    /// Corridors one cell wide, with one way between any two places but for a few loops.
    fn dig_maze(&mut self, rng: &mut Rng) {
        let (navigator, map) = (&mut self.navigator, self.map);
        navigator.fill_open(map, (0, 0), (SIDE - 1, SIDE - 1), false).unwrap();
        let (mut trail, mut dug) = (vec![(0, 0)], vec![(0, 0)]);
        while let Some(&(x, y)) = trail.last() {
            let mut steps = [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .map(|(u, v)| [1, 2].map(|far| (x + far * u, y + far * v)));
            rng.shuffle(&mut steps);
            let is_inside = |(x, y)| (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
            match steps.into_iter().find(|step| is_inside(step[1]) && !dug.contains(&step[1])) {
                Some(step) => {
                    dug.extend(step);
                    trail.push(step[1]);
                }
                None => {
                    dug.extend(
                        Some(steps[0])
                            .filter(|it| is_inside(it[1]) && rng.u8(..8) == 0)
                            .map(|it| it[0]),
                    );
                    trail.pop();
                }
            }
        }
        dug.sort_unstable();
        dug.dedup();
        dug.iter().for_each(|&cell| navigator.set_open(map, cell, true).unwrap());
        self.nodes = dug.into_iter().map(Node::from).collect();
    }
}

/// Runs `count` agents on a random map, and says how long they took or what went wrong. `watch` sees each tick.
pub fn run(
    terrain: Terrain,
    count: usize,
    seed: u64,
    mut watch: impl FnMut(&Navigator, MapId, f32),
) -> Result<f32, String> {
    let rng = &mut Rng::with_seed(seed);
    let Level { mut navigator, map, mut nodes } = Level::random(terrain, rng);
    rng.shuffle(&mut nodes);
    let mut places: Vec<_> =
        nodes.iter().map(|&it| navigator.map(map).unwrap().position_of(it).unwrap()).collect();
    let mut radius = [0.4, 0.25, 0.1, 0.45][seed as usize % 4];
    if terrain == Terrain::MeshMaze {
        let mut scene = Scene::new("maze", SIDE as usize, SIDE as usize, LIMIT);
        scene.walls.fill(true);
        places
            .iter()
            .for_each(|at| scene.walls[(at.z as i32 * SIDE + at.x as i32) as usize] = false);
        navigator.replace_map(map, map_of(&scene, Setup { is_mesh: true, ..USUAL })).unwrap();
        (places, radius) = (places.iter().map(|at| [at.x, at.z].into()).collect(), 0.4);
    }
    let options = AgentOptions::default()
        .with_avoidance(count > 1 || seed.is_multiple_of(2))
        .with_radius(radius)
        .with_speed(3.0)
        .with_acceleration(if seed.is_multiple_of(3) { 8.0 } else { f32::INFINITY })
        .with_link_speed([f32::INFINITY, 2.0, 9.0][rng.usize(..3)]);
    for &[from, to] in places.as_chunks().0.iter().take(count) {
        // A start may be on ground that the weights forbid.
        if let Ok(agent) = navigator.add_agent(map, from, &options) {
            navigator.set_destination(agent, to).unwrap();
        }
    }
    let (mut time, mut last_move) = (0.0, 0.0);
    while time < last_move + 6.0 {
        navigator.update(TICK).unwrap();
        time += TICK;
        watch(&navigator, map, time);
        let agents: Vec<_> = navigator.agents().collect();
        if agents
            .iter()
            .any(|it| it.status == AgentStatus::Moving || it.velocity != Point::default())
        {
            last_move = time;
        }
        let pairs = (0..agents.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let gaps = pairs.map(|(a, b)| agents[a].position.distance(agents[b].position));
        let overlap = 1.0 - gaps.fold(f64::INFINITY, f64::min) / f64::from(2.0 * radius);
        if overlap > 0.06 {
            return Err(format!("at {time} s, an overlap of {overlap}"));
        } else if time > LIMIT {
            return Err("some have not come to rest".into());
        }
    }
    for Agent { position, destination, .. } in navigator.agents().collect::<Vec<_>>() {
        let Some(goal) = destination.filter(|&goal| position.distance(goal) > 0.5) else {
            continue;
        };
        let path = navigator.find_path(map, position, goal, &PathOptions::default());
        if path.is_ok_and(|path| path.points.last().is_some_and(|end| end.distance(goal) < 0.1)) {
            return Err(format!("the agent at {position} has stopped short of {goal}"));
        }
    }
    Ok(last_move)
}
