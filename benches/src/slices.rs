//! How long the steps of an index's builder take.

use std::time::Instant;

use fastrand::Rng;
use wendway::{IndexBuilder, IndexOptions, Map, Navigator};

use crate::duels::{country, open_country, roads};

/// The budget of each step.
const BUDGET: u32 = 20_000;

/// Generated maps to build indices of, by name.
pub fn maps_to_index() -> [(&'static str, Map); 3] {
    let rng = &mut Rng::with_seed(1);
    let weighted = country(open_country(rng), true, rng);
    [
        ("512×512, walls only", open_country(rng).into()),
        ("512×512, weighted", Map::from(weighted.grid).with_weights(weighted.weights).unwrap()),
        ("100,000 waypoints", roads(rng).into()),
    ]
}

/// Prints a table with a row for each map. Each step counts at the better of two builds.
pub fn print_slices(maps: impl IntoIterator<Item = (&'static str, Map)>) {
    println!(
        "\n| map | steps | in all, ms | median step | worst | `adopt_index` | MiB |\n|---|{}",
        "--:|".repeat(6)
    );
    let since = |began: Instant| began.elapsed().as_secs_f64() * 1e3;
    for (name, map) in maps {
        let mut navigator = Navigator::new();
        let map = navigator.add_map(map).unwrap();
        let [first, second] = [(); 2].map(|()| {
            navigator.remove_index(map).unwrap();
            let mut builder =
                IndexBuilder::new(navigator.share_map(map).unwrap(), &IndexOptions::default());
            let (mut times, mut is_finished) = (Vec::new(), false);
            while !is_finished {
                let began = Instant::now();
                is_finished = builder.step(BUDGET).unwrap();
                times.push(since(began));
            }
            let began = Instant::now();
            navigator.adopt_index(map, &builder).unwrap();
            times.push(since(began));
            times
        });
        let mut times: Vec<f64> = first.into_iter().zip(second).map(|(a, b)| a.min(b)).collect();
        let (adopting, bytes) =
            (times.pop().unwrap(), navigator.map(map).unwrap().index_info().unwrap().memory_bytes);
        times.sort_by(f64::total_cmp);
        let (count, all) = (times.len(), times.iter().sum::<f64>());
        println!(
            "| {name} | {count} | {all:.0} | {:.1} | {:.1} | {adopting:.1} | {:.1} |",
            times[count / 2],
            times[count - 1],
            bytes as f64 / f64::from(1 << 20)
        );
    }
}
