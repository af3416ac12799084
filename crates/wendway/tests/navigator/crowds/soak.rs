//! Crowds on random maps, under random edits.

use fastrand::Rng;
use wendway::*;

use super::judge::{Setup, USUAL, deepest_overlap, depth_in_wall, map_of};
use super::scenes::Scene;

/// Edits are made for this many seconds.
const EDITING: f32 = 8.0;
/// The seconds in which all who can arrive must.
const LIMIT: f32 = 240.0;
/// A new wall may cover a body, and that body be moved onto another. All must be clear within these seconds.
const RECOVERY: f32 = 1.0;

/// Scattered cells, blocks, or rooms with doors.
fn random_level(rng: &mut Rng) -> Scene {
    let (width, height) = (rng.usize(18..36), rng.usize(18..30));
    let mut scene = Scene::new("soak", width, height, LIMIT);
    match rng.u8(..3) {
        0 => {
            let percent = rng.u8(5..20);
            scene.walls.fill_with(|| rng.u8(..100) < percent);
        }
        1 => {
            for _ in 0..width * height / 45 {
                let (x, y) = (rng.usize(..width - 5), rng.usize(..height - 5));
                scene = scene.paint([x, x + rng.usize(1..6)], [y, y + rng.usize(1..6)], true);
            }
        }
        _ => {
            for (x, y) in (0..width - 7)
                .step_by(7)
                .flat_map(|x| (0..height - 7).step_by(7).map(move |y| (x, y)))
            {
                scene = scene.paint([x + 6, x + 7], [y, y + 7], true).paint(
                    [x, x + 7],
                    [y + 6, y + 7],
                    true,
                );
                let (door, size) = (rng.usize(1..4), rng.usize(1..3));
                scene = scene.paint([x + 6, x + 7], [y + door, y + door + size], false);
                scene = scene.paint([x + door, x + door + rng.usize(1..3)], [y + 6, y + 7], false);
            }
        }
    }
    scene
}

/// Whether there are walls on all four sides of the cell at a position.
fn is_shut_in(scene: &Scene, [x, y]: [f32; 2]) -> bool {
    [(1, 0), (0, 1), (-1, 0), (0, -1)]
        .iter()
        .all(|(u, v)| scene.is_wall(x as i32 + u, y as i32 + v))
}

/// Runs one random crowd, and says what went wrong. `watch` sees each tick.
pub fn run(seed: u64, mut watch: impl FnMut(&Navigator, &Scene, f32)) -> Result<f32, String> {
    let rng = &mut Rng::with_seed(seed);
    let mut scene = random_level(rng);
    let setup = Setup {
        tick: 1.0 / [10.0, 30.0, 30.0, 60.0][rng.usize(..4)],
        is_mesh: rng.u8(..4) == 0,
        is_carved: seed.is_multiple_of(2),
        ..USUAL
    };
    let mut navigator = Navigator::new();
    let map = navigator.add_map(map_of(&scene, setup)).unwrap();
    let cells = (0..scene.walls.len()).filter(|&at| !scene.walls[at]);
    let mut places: Vec<_> = cells
        .map(|at| [at % scene.size[0], at / scene.size[0]].map(|it| it as f32 + 0.5))
        .collect();
    let count = rng.usize(8..places.len() / 12 + 9);
    let [starts, goals] = [(); 2].map(|()| {
        rng.shuffle(&mut places);
        places[..count].to_vec()
    });
    let (is_mixed, mut radii) = (rng.bool(), Vec::new());
    for (&start, &goal) in starts.iter().zip(&goals) {
        let (radius, speed) =
            if is_mixed { (0.2 + 0.2 * rng.f32(), 2.0 + 3.0 * rng.f32()) } else { (0.4, 3.0) };
        let options =
            AgentOptions::default().with_avoidance(true).with_radius(radius).with_speed(speed);
        let acceleration = if is_mixed && rng.u8(..3) == 0 { 12.0 } else { f32::INFINITY };
        let agent =
            navigator.add_agent(map, start, &options.with_acceleration(acceleration)).unwrap();
        if rng.u8(..6) > 0 {
            navigator.set_destination(agent, goal).unwrap();
        }
        radii.push(radius);
    }
    let (mut time, mut last_edit, mut last_move) = (0.0, -RECOVERY, EDITING);
    while time < last_move + 2.0 {
        if time < EDITING && !setup.is_mesh && time > last_edit + 2.0 * RECOVERY {
            for cell in [(); 4].map(|()| rng.usize(..scene.walls.len())) {
                scene.walls[cell] ^= true;
                let node = ((cell % scene.size[0]) as i32, (cell / scene.size[0]) as i32);
                navigator.set_open(map, node, !scene.walls[cell]).unwrap();
            }
            last_edit = time;
        }
        navigator.update(setup.tick).unwrap();
        time += setup.tick;
        watch(&navigator, &scene, time);
        if navigator
            .agents()
            .any(|agent| agent.status == AgentStatus::Moving || agent.velocity != Point::default())
        {
            last_move = time.max(last_move);
        }
        let positions = navigator.agents().map(|agent| [agent.position.x, agent.position.y]);
        let mut bodies: Vec<_> = positions.zip(radii.iter().copied()).collect();
        let in_wall = bodies
            .iter()
            .map(|&(position, radius)| depth_in_wall(&scene, position, radius))
            .fold(0.0, f32::max);
        // New walls may shut two bodies into one cell, which has no room for both.
        bodies.retain(|body| !is_shut_in(&scene, body.0));
        let overlap = deepest_overlap(&mut bodies);
        if in_wall >= 1.0 || time > last_edit + RECOVERY && (in_wall > 0.02 || overlap > 0.06) {
            return Err(format!(
                "at {time} s, {in_wall} in a wall and an overlap of {overlap}; {setup:?}"
            ));
        } else if time > LIMIT {
            return Err(format!("some have not come to rest; {setup:?}"));
        }
    }
    for agent in navigator.agents().collect::<Vec<_>>() {
        let Some(goal) = agent.destination.filter(|&goal| agent.position.distance(goal) > 0.5)
        else {
            continue;
        };
        if navigator
            .find_path(map, agent.position, goal, &PathOptions::default())
            .unwrap()
            .is_found()
        {
            return Err(format!(
                "the agent at {} has stopped short of {goal}; {setup:?}",
                agent.position
            ));
        }
    }
    Ok(time)
}
