//! `cargo xtask firmware`: the bare-metal promises, each checked on each board.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use wendway_testkit::trials::{self, BOARD_HASH, BOARD_SEEDS};

use crate::binary::{Program, is_allocator, is_panic, is_soft_float};
use crate::cargo::{Cargo, in_repository};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Board {
    /// The BBC micro:bit
    CortexM0,
    CortexM4f,
    Rv32imc,
}

/// Each figure's key in the harness's output, its meaning, and the most that it may be: on the
/// micro:bit, and on the other boards.
const BUDGETS: [(&str, &str, [u64; 2]); 8] = [
    ("ram", "Search RAM, bytes", [6 * 1024; 2]),
    ("flash", "Flash for the search, bytes", [3 * 1024, 3584]),
    ("stack", "Stack, bytes", [320; 2]),
    ("mean", "Instructions per expansion, mean", [500; 2]),
    ("worst", "Instructions per unit of budget, worst", [3000; 2]),
    ("frame", "Instructions for a budget of 32, worst", [32 * 1500; 2]),
    ("start", "Instructions to start a search, worst", [4000; 2]),
    ("open", "Open cells at once, worst", [384; 2]),
];

/// The crates that need an allocator, but must build without `std`.
const WITHOUT_STD: &str = "--no-default-features --package wendway-graph --package wendway-grid --package wendway-formats \
                           --package wendway-navmesh --package wendway-crowd --package wendway \
                           --features wendway-formats/moving-ai,wendway-formats/text,wendway-formats/obj,\
                           wendway-formats/polyanya,wendway-formats/gltf,wendway-formats/wway,wendway-graph/growable,\
                           wendway-formats/ldtk,wendway-crowd/alloc,wendway/mint";
/// Built apart from `WITHOUT_STD`, whose crates would turn its `alloc` feature on.
const WITHOUT_ALLOC: &str = "--no-default-features --package wendway-crowd";

pub fn check(boards: &[Board]) -> Result<()> {
    let boards = if boards.is_empty() { Board::value_variants() } else { boards };
    std::fs::create_dir_all(in_repository("target"))?;
    std::fs::write(in_repository("target/trials.bin"), trials::encode(BOARD_SEEDS))?;
    let figures = boards
        .iter()
        .map(|board| board.check().with_context(|| format!("on {board:?}")))
        .collect::<Result<Vec<_>>>()?;

    println!(
        "\n| | Budget on the micro:bit |{}",
        boards.iter().map(|board| format!(" {board:?} |")).collect::<String>()
    );
    println!("|---|{}", "--:|".repeat(boards.len() + 1));
    let mut broken = Vec::new();
    for (key, meaning, most) in BUDGETS {
        print!("| {meaning} | {} |", most[0]);
        for (board, figures) in boards.iter().zip(&figures) {
            let figure =
                *figures.get(key).with_context(|| format!("{board:?} reported no {key}"))?;
            print!(" {figure} |");
            let most = most[usize::from(*board != Board::CortexM0)];
            broken.extend((figure > most).then(|| format!("{meaning} on {board:?}")));
        }
        println!();
    }
    ensure!(broken.is_empty(), "over budget: {}", broken.join("; "));
    Ok(())
}

impl Board {
    pub fn target(self) -> &'static str {
        match self {
            Self::CortexM0 => "thumbv6m-none-eabi",
            Self::CortexM4f => "thumbv7em-none-eabihf",
            Self::Rv32imc => "riscv32imc-unknown-none-elf",
        }
    }

    /// A Cargo command in the firmware's workspace.
    pub fn cargo(self, subcommand: &str) -> Cargo {
        Cargo::new("crates/firmware", subcommand, self.target())
            .args("--release")
            .env("WENDWAY_TRIALS", in_repository("target/trials.bin"))
    }

    fn check(self) -> Result<BTreeMap<String, u64>> {
        for crates in [WITHOUT_STD, WITHOUT_ALLOC] {
            Cargo::new("", "build", self.target()).args(crates).run()?;
        }
        // One at a time, since each has a panic handler of its own.
        for package in ["chase", "harness"] {
            self.cargo("clippy").args(&format!("--package {package} -- -D warnings")).run()?;
        }

        let game = self.cargo("run").output()?;
        ensure!(game.contains("Caught in frame"), "the game did not end in a catch:\n{game}");

        self.cargo("build").args("--package harness").run()?;
        let flash = self.check_symbols()?;

        let output = self.cargo("run").args("--package harness --bin trials").output()?;
        let (transcript, figures) =
            output.split_once("figures ").context("the harness printed no figures")?;
        trials::judge(BOARD_SEEDS, transcript);
        let hash = trials::hash(transcript);
        ensure!(
            hash == BOARD_HASH,
            "the paths are right, but hash to {hash:#X} rather than {BOARD_HASH:#X}"
        );
        println!(
            "{self:?}: the game ran, {} trials are right and hash to {hash:#X}",
            BOARD_SEEDS.count()
        );

        let figure = |pair: &str| {
            pair.split_once('=')
                .and_then(|(key, value)| Some((key.to_owned(), value.parse().ok()?)))
        };
        Ok(figures
            .split_whitespace()
            .filter_map(figure)
            .chain([("flash".to_owned(), flash)])
            .collect())
    }

    /// Checks that integer search links nothing that it should not, and returns its size.
    fn check_symbols(self) -> Result<u64> {
        let read = |name| {
            Program::read(&in_repository("target").join(self.target()).join("release").join(name))
        };
        let trials = read("trials")?;
        for kind in [is_panic, is_soft_float] {
            ensure!(
                !trials.symbols(kind).is_empty(),
                "the symbol check is blind: the trials do panic and use floats"
            );
        }
        for name in ["compact", "general"] {
            let program = read(name)?;
            let forbidden =
                [is_panic, is_allocator, is_soft_float].map(|kind| program.symbols(kind)).concat();
            ensure!(forbidden.is_empty(), "{name} links {forbidden:?}");
        }
        Ok(read("compact")?.flash_bytes - read("empty")?.flash_bytes)
    }
}
