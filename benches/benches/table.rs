//! Prints the speed of each search beside the yardstick's: `cargo bench --bench table [FILTER]`.
//!
//! Each figure is the mean over a shuffled list of different queries, path output included. The
//! contenders take turns, a pass of the whole list each. Other programs only ever slow a pass down,
//! so for each twentieth of the list the fastest pass counts.

use std::time::Instant;

use wendway_benches::{Contender, Query, Suite, contenders, grid_search, suites, ten_step_queries};
use wendway_grid::{Algorithm, GridSearch, Rules, SquareGrid};

const PASSES: usize = 3;
const PARTS: usize = 20;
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
        let times = race(&mut searches, queries);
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

/// Each search's mean time for a query, in microseconds. They must all find the same costs.
fn race(searches: &mut [Contender<'_>], queries: &[Query]) -> Vec<f64> {
    let mut times = vec![[f64::INFINITY; PARTS]; searches.len()];
    let mut expected = None;
    for _ in 0..PASSES {
        for (search, times) in searches.iter_mut().zip(&mut times) {
            let mut costs = Vec::with_capacity(queries.len());
            for (part, time) in queries.chunks(queries.len().div_ceil(PARTS)).zip(times) {
                let began = Instant::now();
                costs.extend(part.iter().map(|&query| search(query)));
                *time = time.min(began.elapsed().as_secs_f64());
            }
            assert!(
                *expected.get_or_insert_with(|| costs.clone()) == costs,
                "the searches disagree"
            );
        }
    }
    let total = |parts: &[f64; PARTS]| parts.iter().filter(|time| time.is_finite()).sum::<f64>();
    times.iter().map(|parts| total(parts) * 1e6 / queries.len() as f64).collect()
}

fn print_short_queries() {
    println!("\n| ten-step queries with auto | µs |\n|---|--:|");
    for (side, area) in [(64, 64), (4096, 64), (4096, 4096)] {
        let grid = SquareGrid::new(Rules::EIGHT_WAY, side, side).unwrap();
        let time =
            race(&mut [grid_search(&grid, Algorithm::Auto)], &ten_step_queries(&grid, area))[0];
        println!("| open {side}×{side}, spread over {area}×{area} | {time:.2} |");
    }
}
