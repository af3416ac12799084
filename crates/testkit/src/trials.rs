//! The trials that every platform runs, and the judging of their transcripts.

use fastrand::Rng;
use wendway_core::{Cell, CompactSearch, Direction};
use wendway_trials::{Grid, RULES, SIDE, TRIAL_BYTES, TrialSearch};

use crate::maps::{self, Walls};
use crate::oracle::NaiveGrid;

/// The seeds of the trials that run on the boards.
pub const BOARD_SEEDS: std::ops::Range<u64> = 0..300;

/// The [`hash`] of their transcript, on every platform. It changes only when a change to the code
/// picks another of several equal paths.
pub const BOARD_HASH: u64 = 0xCED7_067C_2A6B_8349;

/// One query on a map of its own.
#[derive(Debug)]
pub struct Trial {
    walls: Walls,
    rules: usize,
    from: Cell,
    to: Cell,
}

impl Trial {
    /// Successive seeds go through every kind of map under every rule.
    pub fn new(seed: u64) -> Self {
        let (rng, side) = (&mut Rng::with_seed(seed), SIDE as i32);
        let mut walls = match seed % 7 {
            0 => maps::rooms(side, side, rng.i32(6..=16), rng),
            1 => maps::maze(side, side, rng.i32(1..=2), rng),
            2 => maps::serpentine(side, side),
            3 => maps::empty(side, side),
            4 => maps::noise(side, side, 10, rng),
            5 => maps::noise(side, side, 25, rng),
            _ => maps::noise(side, side, rng.u8(0..=2) * 5, rng),
        };
        let (mut from, mut to) = (walls.random_open_cell(rng), walls.random_open_cell(rng));
        if seed % 7 == 6 {
            walls.fill(Cell::new(to.x - 1, to.y - 1), 3, 3, false);
            walls.set(to, true);
            from = walls.random_open_cell(rng);
            // Either end may be the one that the search sets out from.
            if rng.bool() {
                (from, to) = (to, from);
            }
        }
        Self { walls, rules: (seed % RULES.len() as u64) as usize, from, to }
    }

    /// The trial as `wendway_trials::run` takes it.
    pub fn encode(&self) -> [u8; TRIAL_BYTES] {
        let header = [self.rules as i32, self.from.x, self.from.y, self.to.x, self.to.y]
            .map(|number| number as u8);
        [&header[..], &self.walls.to_bits()].concat().try_into().unwrap()
    }

    /// Panics unless these lines of a transcript are a right answer.
    fn judge(&self, [compact, general, _]: &[&str; 3]) {
        let naive = NaiveGrid::coarse(&self.walls, RULES[self.rules]);
        let best = naive.costs_from(self.from).get(&self.to).copied();
        for (line, may_run_out) in [(compact, false), (general, true)] {
            let [_, status, digits] = line.split(' ').collect::<Vec<_>>()[..] else {
                panic!("garbled line {line:?}")
            };
            let mut path = vec![self.from];
            for digit in digits.bytes() {
                path.push(
                    path[path.len() - 1].neighbour(Direction::ALL[usize::from(digit - b'0')]),
                );
            }
            let answer = (path.last(), Some(naive.walk(&path)));
            match status {
                "Found" => assert_eq!(answer, (Some(&self.to), best), "{line}"),
                "Unreachable" => assert_eq!(best, None, "{line}"),
                _ => assert!(status == "OutOfNodes" && may_run_out, "{line}"),
            }
        }
    }
}

/// The trials with these seeds, as `wendway_trials::run` takes them.
pub fn encode(seeds: impl IntoIterator<Item = u64>) -> Vec<u8> {
    seeds.into_iter().flat_map(|seed| Trial::new(seed).encode()).collect()
}

/// The transcript of the trials with these seeds, run on this machine.
pub fn run_here(seeds: impl IntoIterator<Item = u64>) -> String {
    let mut transcript = String::new();
    let solve = &mut |search: &mut TrialSearch, grid: &Grid<'_>, from, to| {
        search.start(grid, from, to)?;
        search.step(grid, u32::MAX)
    };
    wendway_trials::run(&encode(seeds), &mut CompactSearch::fixed(), solve, &mut transcript)
        .unwrap();
    transcript
}

/// Panics unless `transcript` answers the trials with these seeds rightly, by the oracle.
pub fn judge(seeds: impl IntoIterator<Item = u64>, transcript: &str) {
    let (lines, trials): (Vec<&str>, Vec<Trial>) =
        (transcript.lines().collect(), seeds.into_iter().map(Trial::new).collect());
    assert_eq!(lines.len(), 3 * trials.len(), "the transcript has the wrong length");
    trials.iter().zip(lines.as_chunks().0).for_each(|(trial, lines)| trial.judge(lines));
}

/// FNV-1a, which is the same on every platform and in every release of Rust.
pub fn hash(transcript: &str) -> u64 {
    transcript.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}
