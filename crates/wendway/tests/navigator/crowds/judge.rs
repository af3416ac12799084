//! Running a scene, and measuring it by the agents' positions alone.

use fastrand::Rng;
use wendway::*;

use super::scenes::Scene;

/// The seconds after the last arrival by which every agent must be still.
const SETTLING: f32 = 5.0;

/// How a scene is run.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub tick: f32,
    /// The width of a cell in the world.
    pub scale: f32,
    /// With a seed above 0, starts are moved by up to 0.05.
    pub seed: u64,
    pub is_mesh: bool,
    /// Whether a mesh is one floor with an obstacle for each run of walls, and not shrunk beforehand.
    pub is_carved: bool,
    pub acceleration: f32,
}

pub const USUAL: Setup = Setup {
    tick: 1.0 / 30.0,
    scale: 1.0,
    seed: 0,
    is_mesh: false,
    is_carved: false,
    acceleration: f32::INFINITY,
};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// When the last agent came near its goal for good.
    pub seconds: f32,
    /// The deepest overlap, as a part of the sum of the two radii.
    pub overlap: f32,
    /// The furthest that a body was in a wall, as a part of its radius.
    pub in_wall: f32,
    /// The greatest speed, as a multiple of the agent's own.
    pub speed: f32,
    /// Turns of more than a right angle in one tick, for each agent and second.
    pub reversals: f32,
    /// When an agent last moved.
    pub last_move: f32,
    pub stuck_events: usize,
    /// The most `Arrived` events of one agent.
    pub arrivals: usize,
}

impl Verdict {
    /// What is wrong, if all should have arrived within `limit` seconds.
    pub fn faults(&self, limit: f32) -> Vec<&'static str> {
        let rules = [
            (self.seconds <= limit, "late"),
            (self.overlap <= 0.06, "overlap"),
            (self.in_wall <= 0.02, "in a wall"),
            (self.speed <= 1.6, "too fast"),
            (self.reversals <= 0.12, "shivering"),
            (self.last_move <= self.seconds + SETTLING, "restless"),
            (self.stuck_events == 0, "stuck"),
            (self.arrivals <= 1, "arrived twice"),
        ];
        rules.into_iter().filter(|rule| !rule.0).map(|rule| rule.1).collect()
    }
}

pub fn map_of(scene: &Scene, setup: Setup) -> Map {
    let [width, height] = scene.size;
    if !setup.is_mesh {
        let row = |cells: &[bool]| cells.iter().map(|&wall| if wall { '#' } else { '.' }).collect();
        let rows: Vec<String> = scene.walls.chunks(width).map(row).collect();
        let map =
            Map::from_rows(&rows.iter().map(String::as_str).collect::<Vec<_>>(), Rules::EIGHT_WAY);
        return map.unwrap().with_placement(Placement::flat([0.0, 0.0], setup.scale)).unwrap();
    }
    let import = ImportOptions::default().with_space(Space::Flat);
    if setup.is_carved {
        let (mut faces, at) =
            (Faces::new(), |corner: [usize; 2]| corner.map(|at| at as f32 * setup.scale));
        faces.add_polygon([[0, 0], [width, 0], [width, height], [0, height]].map(at), 0);
        let (mut navigator, map) = crate::common::holding(Map::mesh(&faces, import).unwrap());
        for (y, row) in scene.walls.chunks(width).enumerate() {
            row.chunk_by(|a, b| a == b).fold(0, |x, run| {
                let wall = wendway::Shape::between(at([x, y]), at([x + run.len(), y + 1]));
                run[0].then(|| navigator.add_obstacle(map, &wall).unwrap());
                x + run.len()
            });
        }
        return navigator.remove_map(map).unwrap();
    }
    // The floor shrunk by 0.4: each cell's middle, and the parts between the middles of open cells.
    let (mut faces, edge) = (Faces::new(), |at: usize| (at / 2) as f32 + [0.4, 0.6][at % 2]);
    for (x, y) in (0..2 * width - 1).flat_map(|x| (0..2 * height - 1).map(move |y| (x, y))) {
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
        if corners.iter().all(|&[x, y]| !scene.is_wall(x as i32 / 2, y as i32 / 2)) {
            faces.add_polygon(corners.map(|corner| corner.map(|at| edge(at) * setup.scale)), 0);
        }
    }
    Map::mesh(&faces, import.with_radius(0.4 * setup.scale)).unwrap()
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The deepest overlap among bodies, each a position and a radius, as a part of the sum of the two radii.
pub fn deepest_overlap(bodies: &mut [([f32; 2], f32)]) -> f32 {
    bodies.sort_by(|a, b| a.0[0].total_cmp(&b.0[0]));
    let widest = bodies.iter().fold(0.0, |widest, body| body.1.max(widest));
    let overlaps = bodies.iter().enumerate().flat_map(|(at, &(here, radius))| {
        let near =
            bodies[at + 1..].iter().take_while(move |other| other.0[0] - here[0] < radius + widest);
        near.map(move |&(there, other)| 1.0 - distance(here, there) / (radius + other))
    });
    overlaps.fold(0.0, f32::max)
}

/// How far a body of at most radius 1 is in a wall, as a part of its radius.
pub fn depth_in_wall(scene: &Scene, here: [f32; 2], radius: f32) -> f32 {
    let cells = (0..9).map(|at| [here[0] as i32 + at % 3 - 1, here[1] as i32 + at / 3 - 1]);
    let nearest = |cell: [i32; 2]| {
        [0, 1].map(|axis| here[axis].clamp(cell[axis] as f32, cell[axis] as f32 + 1.0))
    };
    cells
        .filter(|&[x, y]| scene.is_wall(x, y))
        .map(|cell| 1.0 - distance(here, nearest(cell)) / radius)
        .fold(0.0, f32::max)
}

/// Runs a scene until all have long been still, or for three times its limit. `watch` sees the navigator after
/// each tick.
pub fn run(scene: &Scene, setup: Setup, mut watch: impl FnMut(&Navigator)) -> Verdict {
    let (mut navigator, mut rng, scale) =
        (Navigator::new(), Rng::with_seed(setup.seed), setup.scale);
    let map = navigator.add_map(map_of(scene, setup)).unwrap();
    let mut ids = Vec::new();
    for walker in &scene.walkers {
        let options =
            AgentOptions::default().with_avoidance(true).with_holds_ground(walker.holds_ground);
        let options = options.with_radius(walker.radius * scale).with_speed(walker.speed * scale);
        let from = walker
            .from
            .map(|at| (at + if setup.seed > 0 { rng.f32() / 10.0 - 0.05 } else { 0.0 }) * scale);
        let id = navigator
            .add_agent(map, from, &options.with_acceleration(setup.acceleration * scale))
            .unwrap();
        walker
            .to
            .into_iter()
            .for_each(|to| navigator.set_destination(id, to.map(|at| at * scale)).unwrap());
        ids.push(id);
    }
    let places = |navigator: &Navigator| -> Vec<[f32; 2]> {
        navigator
            .agents()
            .map(|agent| [agent.position.x / scale, agent.position.y / scale])
            .collect()
    };
    let (mut verdict, mut time, mut last_reversal) = (Verdict::default(), 0.0, 0.0);
    let (mut before, mut velocities, mut arrivals) =
        (places(&navigator), vec![[0.0_f32; 2]; ids.len()], vec![0; ids.len()]);
    while time < 3.0 * scene.limit && time < verdict.last_move.max(verdict.seconds) + 2.0 {
        navigator.update(setup.tick).unwrap();
        watch(&navigator);
        time += setup.tick;
        while let Some(event) = navigator.next_event() {
            verdict.stuck_events += usize::from(event.kind == EventKind::Stuck);
            arrivals[ids.iter().position(|&id| id == event.agent).unwrap()] +=
                usize::from(event.kind == EventKind::Arrived);
        }
        let now = places(&navigator);
        for (at, (walker, agent)) in scene.walkers.iter().zip(navigator.agents()).enumerate() {
            let velocity = [0, 1].map(|axis| (now[at][axis] - before[at][axis]) / setup.tick);
            let (old, speed) =
                (std::mem::replace(&mut velocities[at], velocity), distance(velocity, [0.0; 2]));
            if speed.min(distance(old, [0.0; 2])) > 0.15
                && velocity[0] * old[0] + velocity[1] * old[1] < 0.0
            {
                (verdict.reversals, last_reversal) = (verdict.reversals + 1.0, time);
            }
            if walker.to.is_some_and(|to| {
                distance(now[at], to) > scene.tolerance || agent.status != AgentStatus::Arrived
            }) {
                verdict.seconds = time + setup.tick;
            }
            verdict.last_move = if speed > 0.0 { time } else { verdict.last_move };
            verdict.speed = verdict.speed.max(speed / walker.speed);
            verdict.in_wall = verdict.in_wall.max(depth_in_wall(scene, now[at], walker.radius));
        }
        let mut bodies: Vec<_> =
            now.iter().copied().zip(scene.walkers.iter().map(|it| it.radius)).collect();
        (verdict.overlap, before) = (verdict.overlap.max(deepest_overlap(&mut bodies)), now);
    }
    verdict.reversals /= ids.len() as f32 * verdict.seconds.max(last_reversal);
    verdict.arrivals = arrivals.into_iter().max().unwrap_or(0);
    verdict
}
