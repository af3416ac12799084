//! Holding a crowd in WebAssembly to the native one. `crates/wendway-js/test/crowd.js` makes the same calls.

use anyhow::{Result, ensure};
use wendway::{AgentOptions, Faces, ImportOptions, Map, Navigator, Rules, Shape};

const SIDE: usize = 24;
const AGENTS: usize = 80;

/// Checks the hashes that the script printed, one on each line.
pub fn check(printed: &str) -> Result<()> {
    let side = SIDE as f32;
    let mut floor = Faces::new();
    floor.add_polygon([[0.0, 0.0, 0.0], [0.0, 0.0, side], [side, 0.0, side], [side, 0.0, 0.0]], 0);
    let mut restored = Navigator::new();
    restored.restore(include_bytes!("../../../../fuzz/seeds/saved_games/version-1.wnav"))?;
    let mut hashes = Vec::new();
    for mut navigator in [
        crossing(Map::square(SIDE, SIDE, Rules::EIGHT_WAY)?)?,
        crossing(Map::mesh(&floor, ImportOptions::default())?)?,
        restored,
    ] {
        for _ in 0..10 {
            (0..30).try_for_each(|_| navigator.update(1.0 / 32.0))?;
            hashes.push(format!("{:016x}", navigator.state_hash()));
        }
    }
    ensure!(
        printed.lines().eq(&hashes),
        "the crowds' hashes are\n{printed}but in Rust {hashes:#?}"
    );
    println!("{} hashes of three crowds are the same as Rust's", hashes.len());
    Ok(())
}

/// Two blocks of agents that swap sides, round an obstacle.
fn crossing(map: Map) -> Result<Navigator> {
    let (mut navigator, side) = (Navigator::new(), SIDE as f32);
    let map = navigator.add_map(map)?;
    navigator.add_obstacle(map, &Shape::cylinder([side / 2.0, 0.0, side / 2.0], 2.5, 4.0))?;
    let body =
        AgentOptions::default().with_radius(0.375).with_acceleration(12.0).with_avoidance(true);
    for number in 0..AGENTS {
        let (column, z) = ((number % 4) as f32 + 1.5, (number / 4) as f32 + 2.5);
        let x = if number % 2 == 0 { column } else { side - column };
        let agent = navigator.add_agent(map, [x, 0.0, z], &body)?;
        navigator.set_destination(agent, [side - x, 0.0, side - z])?;
    }
    Ok(navigator)
}
