//! Baking, judged by an agent's body among the level's own triangles.

mod art;
mod bodies;
mod cover;
mod jumps;
mod large;
mod limits;
mod mirrors;
mod public_levels;
mod tiles;

use fastrand::Rng;
use wendway_navmesh::BakeOptions;
use wendway_testkit::scenery::Scenery;

/// Runs `check` on an empty level that is placed at random, with a random agent, and names the seed that fails.
fn with_levels(count: u64, check: impl Fn(Scenery, BakeOptions, &mut Rng)) {
    for seed in 0..count {
        let rng = &mut Rng::with_seed(seed);
        let agent = BakeOptions::default()
            .with_radius(between(rng, 0.2, 0.8))
            .with_height(between(rng, 1.4, 2.4));
        let (agent, level) =
            (agent.with_max_step(between(rng, 0.15, 0.45 * agent.height)), Scenery::random(rng));
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(level, agent, rng)));
        assert!(outcome.is_ok(), "seed {seed} fails, with {agent:?}");
    }
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A level that lies in the world as it is built.
fn plain() -> Scenery {
    Scenery::placed(0.0, [0.0; 3])
}
