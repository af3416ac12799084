//! Prints the speed of each search beside the yardstick's: `cargo bench --bench table [FILTER]`.

use std::time::Instant;

use fastrand::Rng;
use wendway_benches::{
    DUELS, Suite, Workload, contenders, grid_search, race, suites, ten_step_queries,
};
use wendway_grid::{Cell, GridSearch, Options, Rules, SquareGrid};
use wendway_testkit::maps::Walls;

/// The yardstick takes minutes over the largest scenarios, so those outside the first suite are cut.
const SAMPLE: usize = 500;

fn main() {
    let filter =
        std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let [game, other] = suites();
    print_suite(&game, usize::MAX, &filter);
    print_suite(&other, SAMPLE, &filter);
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

fn print_suite(suite: &Suite, most_queries: usize, filter: &str) {
    let mut rows = Vec::new();
    for workload in &suite.workloads {
        if !suite.name.contains(filter) && !workload.name.contains(filter) {
            continue;
        }
        let grid = &workload.grid;
        let queries = &workload.queries[..most_queries.min(workload.queries.len())];
        let (names, mut searches): (Vec<_>, Vec<_>) = contenders(grid).into_iter().unzip();
        if rows.is_empty() {
            println!(
                "\n| {} maps | bytes per cell | {} µs | {} |",
                suite.name,
                names[0],
                names[1..].join(" | ")
            );
            println!("|---|{}", "--:|".repeat(names.len() + 1));
        }
        let times = race(&mut searches, queries, 0.0);
        let ratios: Vec<f64> = times[1..].iter().map(|time| times[0] / time).collect();
        let bytes = (grid.memory_bytes() + GridSearch::memory_bytes_for(grid)) as f64
            / (grid.width() * grid.height()) as f64;
        println!(
            "| {} | {bytes:.1} | {:.0} |{}",
            workload.name,
            times[0],
            columns(ratios.iter().copied())
        );
        rows.push(ratios);
    }
    if rows.len() > 1 {
        let mean = |column: usize| {
            (rows.iter().map(|row| row[column].ln()).sum::<f64>() / rows.len() as f64).exp()
        };
        println!("| **geometric mean** | | |{}", columns((0..rows[0].len()).map(mean)));
    }
}

fn columns(ratios: impl Iterator<Item = f64>) -> String {
    ratios.map(|ratio| format!(" {ratio:.1}× |")).collect()
}

fn print_short_queries() {
    println!("\n| ten-step queries with auto | µs |\n|---|--:|");
    for (side, area) in [(64, 64), (4096, 64), (4096, 4096)] {
        let grid = SquareGrid::new(Rules::EIGHT_WAY, side, side).unwrap();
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
            _ = std::hint::black_box(search.write_waypoints(&grid, &mut buffer));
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
