//! Developer commands, each of which builds and tests one platform and fails if it fails.

mod cargo;
mod elf;
mod firmware;
mod pictures;

use anyhow::Result;
use clap::Parser;

use crate::cargo::Cargo;
use crate::firmware::Board;

/// Builds and tests Wendway on other platforms. docs/development.md lists the tools that each needs.
#[derive(Debug, Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Run the example game under QEMU
    Chase {
        #[arg(default_value = "cortex-m0")]
        board: Board,
    },
    /// Run the trials and the game under QEMU, and check the answers, symbols and budgets
    Firmware {
        /// The boards to run [default: all]
        boards: Vec<Board>,
    },
    /// Check the committed path hashes on 32-bit big-endian PowerPC, under QEMU
    BigEndian,
    /// Draw the manual's pictures afresh
    Pictures,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Chase { board } => board.cargo("run").run(),
        Task::Firmware { boards } => firmware::check(&boards),
        Task::Pictures => pictures::draw(),
        Task::BigEndian => Cargo::new("", "test", "powerpc-unknown-linux-gnu")
            .env("CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_LINKER", "powerpc-linux-gnu-gcc")
            .env(
                "CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_RUNNER",
                "qemu-ppc -L /usr/powerpc-linux-gnu",
            )
            .args("--package wendway-testkit --test determinism")
            .run(),
    }
}
