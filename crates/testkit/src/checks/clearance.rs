//! Queries with a radius on grids, judged by the distance from their paths to each wall.

use wendway::{
    Map, MapId, Motion, Navigator, Node, Override, Passage, Path, PathOptions, Placement, Point,
    Rules, Searcher, Settings, Space,
};

use super::Dice;

type Vector = [f64; 3];

/// The steps along x and y of squares, oblongs, isometric diamonds and leaning cells.
const STEPS: [[[f64; 2]; 2]; 4] = [
    [[1.0, 0.0], [0.0, 1.0]],
    [[0.0, 3.0], [2.0, 0.0]],
    [[1.0, 0.5], [-1.0, 0.5]],
    [[1.0, 0.0], [0.75, 1.0]],
];

/// A grid of squares, or of cubes if it is more than one cell deep, with the boxes that a body must keep out of.
struct Room {
    sides: [i32; 3],
    steps: [[f64; 2]; 2],
    /// The low and high corners of each wall, in cells. A thin wall has no thickness.
    walls: Vec<[[i32; 3]; 2]>,
}

impl Room {
    fn is_flat(&self) -> bool {
        self.sides[2] == 1
    }

    fn node(&self, [x, y, z]: [i32; 3]) -> Node {
        if self.is_flat() { (x, y).into() } else { (x, y, z).into() }
    }

    fn roll_cell(&self, dice: &mut Dice<'_>) -> [i32; 3] {
        self.sides.map(|side| dice.roll(0..=side - 1))
    }

    /// Notes a wall in a random cell, and returns that cell.
    fn roll_wall(&mut self, dice: &mut Dice<'_>) -> Node {
        let cell = self.roll_cell(dice);
        self.walls.push([cell, cell.map(|at| at + 1)]);
        self.node(cell)
    }

    /// The world's position of a point of a flat grid.
    fn place(&self, [x, y]: [f64; 2]) -> Vector {
        let [along_x, along_y] = self.steps;
        [x * along_x[0] + y * along_y[0], x * along_x[1] + y * along_y[1], 0.0]
    }

    /// The least distance between two opposite sides of a cell.
    fn cell_width(&self) -> f64 {
        let [[a, b], [c, d]] = self.steps;
        (a * d - b * c).abs() / a.hypot(b).max(c.hypot(d))
    }

    fn distance(&self, point: Vector, [low, high]: [[i32; 3]; 2]) -> f64 {
        let [low, high] = [low, high].map(|corner| corner.map(f64::from));
        if !self.is_flat() {
            return between(point, [0, 1, 2].map(|axis| point[axis].clamp(low[axis], high[axis])));
        }
        let ring = [[low[0], low[1]], [high[0], low[1]], [high[0], high[1]], [low[0], high[1]]];
        let ring = ring.map(|corner| self.place(corner));
        let to_side = |side: usize| {
            let (from, to) = (ring[side], ring[(side + 1) % 4]);
            let along: f64 = (0..2).map(|at| (point[at] - from[at]) * (to[at] - from[at])).sum();
            let share = (along / between(from, to).powi(2).max(1e-12)).clamp(0.0, 1.0);
            between(point, mix(from, to, share))
        };
        (0..4).map(to_side).fold(f64::INFINITY, f64::min)
    }

    fn assert_clear(&self, path: &Path, radius: f32) {
        for leg in path.points.windows(2) {
            let [from, to] = [leg[0], leg[1]].map(|end| <[f32; 3]>::from(end).map(f64::from));
            let count = (between(from, to) / self.cell_width() * 16.0) as u32 + 1;
            for point in (0..=count).map(|at| mix(from, to, f64::from(at) / f64::from(count))) {
                for &wall in &self.walls {
                    let gap = self.distance(point, wall);
                    let is_clear = gap >= f64::from(radius) - 0.005;
                    assert!(is_clear, "{point:?} is {gap} from {wall:?}, not {radius}: {path:?}");
                }
            }
        }
    }
}

fn between(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

fn mix(from: Vector, to: Vector, share: f64) -> Vector {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn roll_room(dice: &mut Dice<'_>, navigator: &mut Navigator) -> (Room, MapId) {
    let (sides, steps, map) = if dice.one_in(4) {
        let motion = dice.pick(&[Motion::Flying26, Motion::Flying6]);
        ([7, 6, 5], STEPS[0], Map::voxel(7, 6, 5, motion))
    } else {
        let (rules, steps) = (dice.pick(&[Rules::EIGHT_WAY, Rules::FOUR_WAY]), dice.pick(&STEPS));
        let vectors = steps.map(|step| Point::from(step.map(|part| part as f32)));
        let placement = Placement::from_steps([0.0, 0.0], &vectors).with_space(Space::Flat);
        ([20, 16, 1], steps, Map::square(20, 16, rules).unwrap().with_placement(placement))
    };
    let (mut room, map) =
        (Room { sides, steps, walls: Vec::new() }, navigator.add_map(map.unwrap()).unwrap());
    for _ in 0..dice.roll(0..=24) {
        navigator.set_open(map, room.roll_wall(dice), false).unwrap();
    }
    for _ in 0..if room.is_flat() { dice.pick(&[0, 0, 12]) } else { 0 } {
        let (cell @ [x, y, _], axis) = (room.roll_cell(dice), dice.roll(0..=1));
        let next = [x + 1 - axis, y + axis, 0];
        if next[0] < sides[0] && next[1] < sides[1] {
            navigator.set_passage(map, room.node(cell), room.node(next), Passage::Wall).unwrap();
            room.walls.push([next, [x + 1, y + 1, 1]]);
        }
    }
    (room, map)
}

/// A radius reaches what the size that covers it reaches. Its paths keep that far from walls, thin walls and blocked
/// cells, whichever call finds them, and even if walls are added before a request is polled.
pub fn grid_clearance(bytes: &[u8]) {
    let (dice, navigator) = (&mut Dice::new(bytes), &mut Navigator::new());
    let (mut room, map) = roll_room(dice, navigator);
    let cells = if room.is_flat() { dice.pick(&[1, 1, 2, 3]) } else { 1 };
    let spare = dice.pick(&[0.0, 0.0, 0.1, 0.5, 0.9]);
    let radius = ((f64::from(cells) - spare) * room.cell_width() / 2.0) as f32;
    let blocked: Vec<_> =
        (0..dice.pick(&[0, 0, 6])).map(|_| (room.roll_wall(dice), Override::Blocked)).collect();
    let by_size = PathOptions::default().with_overrides(&blocked).with_size(cells);
    let by_radius = by_size.clone().with_size(1).with_radius(radius);
    let smooth = by_radius.clone().with_smooth(true);

    let shared = navigator.share_map(map).unwrap();
    let [from, to] = [(); 2].map(|()| shared.position_of(room.node(room.roll_cell(dice))).unwrap());
    let steps = navigator.find_path(map, from, to, &by_radius);
    assert_eq!(steps, navigator.find_path(map, from, to, &by_size));
    let [first, second] = [&by_radius, &by_size].map(|options| {
        (
            navigator.path_costs(map, from, &[to; 9], options),
            navigator.is_connected(map, from, to, options),
            navigator.random_position(map, from, 5.0, 1, options),
            navigator.movement_range(map, shared.node_at(from).unwrap(), options),
        )
    });
    assert_eq!(first, second);
    let steps = steps.unwrap();
    // Overrides do not count under an agent at its start.
    if let Some(&start) = steps.nodes.first() {
        let side = cells as i32;
        let is_covered = |&[[x, y, z], _]: &[[i32; 3]; 2]| {
            (0..side * side).any(|at| room.node([x - at % side, y - at / side, z]) == start)
        };
        let (walls, overridden) = room.walls.split_at(room.walls.len() - blocked.len());
        let heeded = overridden.iter().filter(|wall| !is_covered(wall));
        room.walls = walls.iter().chain(heeded).copied().collect();
    }
    room.assert_clear(&steps, radius);

    let path = navigator.find_path(map, from, to, &smooth).unwrap();
    assert!(path.status == steps.status && path.cost <= steps.cost + 1e-3, "{path:?}, {steps:?}");
    room.assert_clear(&path, radius);
    assert_eq!(Searcher::new().find_path(&shared, from, to, &smooth).as_ref(), Ok(&path));
    assert_eq!(navigator.find_paths(map, &[(from, to)], &smooth), Ok(vec![Ok(path.clone())]));
    let budget = dice.budget();
    assert_eq!(super::requested(navigator, map, (from, &[to]), &smooth, budget), path);

    navigator.set_settings(Settings::default()).unwrap();
    let request = navigator.request_path(map, from, to, &smooth).unwrap();
    navigator.update(0.0).unwrap();
    for _ in 0..4 {
        navigator.set_open(map, room.roll_wall(dice), false).unwrap();
    }
    room.assert_clear(&super::answer(navigator, request), radius);
}
