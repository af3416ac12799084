//! `cargo xtask size`: what a game pays in machine code to walk one agent on a square grid.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::binary::Program;
use crate::c;
use crate::cargo::{in_repository, run};

const MANIFEST: &str = r#"
[package]
name = "size"
edition = "2024"

[dependencies]
wendway = { path = "../../crates/wendway" }

[profile.release]
opt-level = "s"
lto = true
codegen-units = 1
panic = "abort"

[workspace]
"#;

const WALK: &str = r##"
use wendway::{AgentOptions, AgentStatus, Map, Navigator, Rules};

fn main() -> wendway::Result<()> {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(Map::from_rows(&["..#..", "....."], Rules::EIGHT_WAY)?)?;
    let hero = navigator.add_agent(map, [0.5, 0.0, 0.5], &AgentOptions::default())?;
    navigator.set_destination(hero, [4.5, 0.0, 0.5])?;
    while navigator.agent(hero)?.status == AgentStatus::Moving {
        navigator.update(1.0 / 60.0)?;
    }
    assert!(navigator.agent(hero)?.status == AgentStatus::Arrived);
    Ok(())
}
"##;

/// Modules that such a game never calls.
const UNUSED: [&str; 7] = [
    "wendway_navmesh::",
    "wendway_formats::",
    "shapes::hex::",
    "shapes::voxel::",
    "index::labels::",
    "wendway_graph::waypoints::",
    "content::waypoints::",
];

fn is_unused(symbol: &str) -> bool {
    let name = rustc_demangle::demangle(symbol).to_string();
    // Any map can free what a file said of it, and the linker gives identical destructors one name.
    !name.contains("drop_in_place") && UNUSED.iter().any(|module| name.contains(module))
}

pub fn check() -> Result<()> {
    let [empty, walk] = build_for_this_computer()?;
    println!(
        "Rust: {} bytes of code more than an empty program",
        walk.code_bytes - empty.code_bytes
    );
    let firmware = c::walk_on_a_board()?;
    println!("C on a Cortex-M4: {} bytes of flash", firmware.flash_bytes);
    for program in [walk, firmware] {
        let strays = program.symbols(is_unused);
        ensure!(strays.is_empty(), "code that is never called is linked: {strays:#?}");
    }
    Ok(())
}

/// An empty program, and the one that walks.
fn build_for_this_computer() -> Result<[Program; 2]> {
    let folder = in_repository("target/size");
    fs::create_dir_all(folder.join("src/bin"))?;
    fs::write(folder.join("Cargo.toml"), MANIFEST)?;
    fs::write(folder.join("src/bin/empty.rs"), "fn main() {}")?;
    fs::write(folder.join("src/bin/walk.rs"), WALK)?;
    fs::copy(in_repository("Cargo.lock"), folder.join("Cargo.lock"))?;
    let build = ["build", "--quiet", "--release", "--target-dir", "target"];
    run(Command::new("cargo").args(build).current_dir(&folder))?;
    let [empty, walk] = ["empty", "walk"].map(|name| folder.join("target/release").join(name));
    run(&mut Command::new(&walk))?;
    Ok([Program::read(&empty)?, Program::read(&walk)?])
}
