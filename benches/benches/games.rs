//! Prints the navigator's speed with weights, sizes, indices and edits: `cargo bench --bench games [FILTER]`.

use fastrand::Rng;
use wendway_benches::{Agent, Trial, Workload, maps_to_index, print_slices, suites, trial};
use wendway_grid::Rules;
use wendway_testkit::maps;

/// The most queries on one map.
const QUERIES: usize = 1000;
const WALLS: Agent = Agent { size: 1, has_weights: false };
const WEIGHTS: Agent = Agent { has_weights: true, ..WALLS };

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let [game, mut other] = suites();
    other.workloads.retain(|workload| workload.name.contains("-10"));
    let tables = [
        ("walls", &game.workloads, WALLS),
        ("two cells wide", &game.workloads, Agent { size: 2, ..WALLS }),
        ("weights", &game.workloads, WEIGHTS),
        ("scattered walls", &other.workloads, WALLS),
        ("growth, with weights", &[162, 512].map(landscape).into(), WEIGHTS),
    ];
    for (title, workloads, agent) in tables.into_iter().filter(|table| table.0.starts_with(&filter))
    {
        print_table(title, workloads, agent);
    }
    if "slices".starts_with(&filter) {
        print_slices(maps_to_index());
    }
}

fn landscape(side: i32) -> Workload {
    let rng = &mut Rng::with_seed(1);
    let walls = maps::landscape(side, side, rng);
    let queries =
        (0..2 * QUERIES).map(|_| (walls.random_open_cell(rng), walls.random_open_cell(rng)));
    Workload {
        name: format!("{side}×{side}"),
        queries: queries.collect(),
        grid: walls.to_grid(Rules::EIGHT_WAY),
    }
}

fn print_table(title: &str, workloads: &[Workload], agent: Agent) {
    println!(
        "\n| {title} | yardstick µs | no index | indexed | every cell | edited | build ms | in yardstick queries | bytes per cell |"
    );
    println!("|---|{}", "--:|".repeat(8));
    let columns =
        |ratios: [f64; 4]| ratios.map(|it| format!(" {it:.*}× |", usize::from(it < 10.0))).concat();
    let mut logarithms = [0.0; 4];
    for Workload { name, grid, queries } in workloads {
        let Trial { yardstick, queries, build, index } = trial(grid, queries, QUERIES, agent);
        let (ratios, bytes) =
            (queries.map(|time| yardstick / time), index.memory_bytes / grid.area().cell_count());
        println!(
            "| {name} | {yardstick:.0} |{} {:.0} | {:.0} | {bytes} |",
            columns(ratios),
            build / 1e3,
            build / yardstick
        );
        logarithms.iter_mut().zip(ratios).for_each(|(sum, ratio)| *sum += ratio.ln());
    }
    if workloads.len() > 2 {
        println!(
            "| **geometric mean** | |{}",
            columns(logarithms.map(|sum| (sum / workloads.len() as f64).exp()))
        );
    }
}
