//! Prints the speed of each search beside the yardstick's: `cargo bench --bench table [FILTER]`.

use std::time::Instant;

use fastrand::Rng;
use wendway_benches::{
    DUELS, Suite, Workload, chart, contenders, grid_search, race, suites, ten_step_queries,
    with_index,
};
use wendway_grid::{Cell, GridSearch, IndexOptions, Options, Rules, SquareGrid};
use wendway_testkit::maps::Walls;

/// The yardstick takes minutes over the largest scenarios, so those outside the first suite are cut.
const SAMPLE: usize = 500;
const METHODS: [&str; 5] = ["heap", "astar", "jps", "auto", "indexed"];

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let [game, other] = suites();
    let rows =
        [print_suite(&game, usize::MAX, &filter), print_suite(&other, SAMPLE, &filter)].concat();
    if filter.is_empty() {
        let path = concat!(env!("CARGO_TARGET_TMPDIR"), "/speed.svg");
        std::fs::write(path, chart(&METHODS, &rows)).unwrap();
        println!("\nThe chart of those is {path}");
    }
    if "ten-step".contains(&filter) {
        print_short_queries();
    }
    print_duels(&filter);
    if "edits".contains(&filter) {
        println!(
            "\n| edit and query | build µs | mean µs | of the build | worst µs | of the build |\n|---|--:|--:|--:|--:|--:|"
        );
        game.workloads.iter().for_each(print_edits);
    }
}

/// Returns each map's name and speed-ups.
fn print_suite(suite: &Suite, most_queries: usize, filter: &str) -> Vec<(String, Vec<f64>)> {
    let mut rows = Vec::new();
    for Workload { name, grid, queries } in &suite.workloads {
        if !suite.name.contains(filter) && !name.contains(filter) {
            continue;
        }
        if rows.is_empty() {
            let methods = METHODS.join(" | ");
            println!(
                "\n| {} maps | yardstick µs | {methods} | indexed µs | build ms | in yardstick queries | index bytes per cell |",
                suite.name
            );
            println!("|---|{}", "--:|".repeat(METHODS.len() + 5));
        }
        let (indexed, build) = with_index(grid, &IndexOptions::default());
        let (names, mut searches): (Vec<_>, Vec<_>) =
            contenders(grid, &indexed).into_iter().unzip();
        assert_eq!(names[1..], METHODS);
        let times = race(&mut searches, &queries[..most_queries.min(queries.len())], 0.0);
        let (ratios, index) = (speed_ups(&times), indexed.index_info().unwrap());
        println!(
            "| {name}{} | {:.0} |{} {:.2} | {:.0} | {:.0} | {:.1} |",
            if index.has_labels { "" } else { " †" },
            times[0],
            columns(ratios.iter().copied()),
            times[METHODS.len()],
            build / 1e3,
            build / times[0],
            index.memory_bytes as f64 / grid.area().cell_count() as f64
        );
        rows.push((name.clone(), ratios));
    }
    print_means(&rows);
    rows
}

/// Over the first time, which is the yardstick's.
fn speed_ups(times: &[f64]) -> Vec<f64> {
    times[1..].iter().map(|time| times[0] / time).collect()
}

fn print_means(rows: &[(String, Vec<f64>)]) {
    if let [(_, first), _, ..] = rows {
        let mean = |column: usize| {
            (rows.iter().map(|row| row.1[column].ln()).sum::<f64>() / rows.len() as f64).exp()
        };
        println!("| **geometric mean** | |{}", columns((0..first.len()).map(mean)));
    }
}

fn columns(ratios: impl Iterator<Item = f64>) -> String {
    ratios.map(|ratio| format!(" {ratio:.*}× |", usize::from(ratio < 100.0))).collect()
}

fn print_short_queries() {
    println!("\n| ten-step queries with auto | µs |\n|---|--:|");
    for (side, area) in [(64, 64), (4096, 64), (4096, 4096)] {
        let grid = SquareGrid::new(side, side, Rules::EIGHT_WAY).unwrap();
        let time = race(
            &mut [grid_search(&grid, Options::default())],
            &ten_step_queries(&grid, area),
            0.0,
        )[0];
        println!("| open {side}×{side}, spread over {area}×{area} | {time:.2} |");
    }
}

fn print_duels(filter: &str) {
    let chosen = DUELS.iter().filter(|duel| "shapes".contains(filter) || duel.0.contains(filter));
    for (row, (name, duel)) in chosen.enumerate() {
        if row == 0 {
            println!(
                "\n| shapes and features | yardstick µs | Wendway µs | speed-up |\n|---|--:|--:|--:|"
            );
        }
        let times = duel(&mut Rng::with_seed(5));
        println!("| {name} | {:.0} | {:.0} | {:.1}× |", times[0], times[1], times[0] / times[1]);
    }
}

/// Toggles a random cell for good, and then asks for a path of up to ten steps each way from another.
/// Each round's time is its best in three runs of the same edits.
fn print_edits(workload: &Workload) {
    let walls = Walls::of(&workload.grid);
    let (mut build, mut times) = (f64::INFINITY, vec![f64::INFINITY; 10_000]);
    for _ in 0..3 {
        let began = Instant::now();
        let mut grid = walls.to_grid(Rules::EIGHT_WAY);
        build = build.min(began.elapsed().as_secs_f64() * 1e6);
        let (mut search, mut buffer) =
            (GridSearch::new(&grid).unwrap(), vec![Cell::default(); grid.open_count()]);
        let rng = &mut Rng::with_seed(6);
        for time in &mut times {
            let (cell, from) = (walls.random_cell(rng), walls.random_open_cell(rng));
            let to = Cell::new(
                (from.x + rng.i32(-10..=10)).clamp(0, walls.width - 1),
                (from.y + rng.i32(-10..=10)).clamp(0, walls.height - 1),
            );
            let began = Instant::now();
            grid.set_open(cell, !grid.is_open(cell)).unwrap();
            search.run(&grid, from, to, Options::default()).unwrap();
            _ = std::hint::black_box(search.write_bends(&grid, &mut buffer));
            *time = time.min(began.elapsed().as_secs_f64() * 1e6);
        }
    }
    let (mean, worst) =
        (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
    println!(
        "| {} | {build:.0} | {mean:.1} | 1/{:.0} | {worst:.0} | 1/{:.0} |",
        workload.name,
        build / mean,
        build / worst
    );
}
