//! The full C library: its example, its tests, and its build without `std`.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use super::board::{self, Firmware};
use super::{check_samples, headers, host};
use crate::binary::Program;
use crate::cargo::{self, Cargo, in_repository};
use crate::corpus;
use crate::firmware::Board;

const STATIC: &str = "libwendway_ffi.a";
const DYNAMIC: &str = "libwendway_ffi.so";

pub fn check() -> Result<()> {
    check_samples("docs/c.md", "crates/wendway-ffi/c/example.c")?;
    check_padding()?;
    Cargo::native("", "build").args("--package wendway-ffi").run()?;
    for (name, library) in [("static", STATIC), ("dynamic", DYNAMIC), ("dynamic++", DYNAMIC)] {
        let example = host::build(name, &[in_crate("c/example.c")], library)?;
        let text = host::run_checked(&example)?;
        ensure!(text.ends_with("Arrived at (4.5, 0.5)\n"), "the {name} example printed:\n{text}");
    }
    run_tests()?;
    println!("wendway-ffi: the example and the C tests pass under Valgrind");
    let program = host::build("corpus", &[in_crate("c/corpus.c")], DYNAMIC)?;
    corpus::check("C", |folder| {
        cargo::finish(Command::new(program).current_dir(folder), Stdio::piped())
    })?;
    let board::Output { text, program } = run_firmware("full", &[])?;
    // The mesh's path is 1 + 3√2 long.
    ensure!(text.contains("path: 5242\n"), "the firmware printed:\n{text}");
    println!(
        "wendway-ffi without `std` on a Cortex-M4, in {} bytes of flash:\n{text}",
        program.flash_bytes
    );
    Ok(())
}

/// Runs firmware that only walks an agent on a square grid.
pub fn walk_on_a_board() -> Result<Program> {
    Ok(run_firmware("walk", &["GRID_ONLY"])?.program)
}

fn in_crate(path: &str) -> PathBuf {
    in_repository("crates/wendway-ffi").join(path)
}

/// A later field could hide in padding, and `struct_size` would not show whether the caller knew of it.
fn check_padding() -> Result<()> {
    for compiler in ["cc", "arm-none-eabi-gcc"] {
        let mut command = Command::new(compiler);
        command.args("-xc -std=c99 -ffreestanding -fsyntax-only -Wpadded -Werror".split(' '));
        cargo::run(command.arg(in_crate("include/wendway.h")))?;
    }
    Ok(())
}

fn run_tests() -> Result<()> {
    let files = fs::read_dir(in_crate("c/tests"))?.map(|entry| Ok(entry?.path()));
    let mut sources = files.collect::<Result<Vec<_>>>()?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "c"));
    let tests = host::build("tests", &sources, DYNAMIC)?;

    let (called, header) =
        (crate::binary::imports(&tests)?, fs::read_to_string(in_crate("include/wendway.h"))?);
    let mut untested = headers::functions(&header);
    untested.retain(|name| !called.contains(*name));
    ensure!(untested.is_empty(), "no C test calls {untested:?}");
    host::run_checked(&tests).map(drop)
}

fn run_firmware(name: &str, defines: &[&str]) -> Result<board::Output> {
    let board = Board::CortexM4f;
    Cargo::new("", "rustc", board.target())
        .args(
            "--profile firmware --package wendway-ffi --no-default-features --crate-type staticlib",
        )
        .run()?;
    let firmware = Firmware {
        name,
        sources: &[in_crate("c/firmware.c")],
        include_folders: &[in_crate("include")],
        library: &in_repository("target").join(board.target()).join("firmware").join(STATIC),
        kept_functions: &[],
        defines,
    };
    let output = board::run(board, &firmware)?;
    // The agent walks 4 + 2√2 at 3.5 a second.
    ensure!(
        output.text.contains("Arrived in frame 118\n"),
        "the firmware printed:\n{}",
        output.text
    );
    Ok(output)
}
