//! `cargo xtask godot`: the Godot add-on, its tests in the real engine, and its benchmark.

mod addon;
mod engine;
mod manual;

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;
use wendway::{Map, Navigator, Placement, Rules};

use self::addon::Library;
use self::engine::Engine;
use crate::cargo::in_repository;

const CRATE: &str = "crates/wendway-godot";
/// The Tiled and LDtk files that the tests share with the fuzzers.
const EDITOR_LEVELS: [&str; 4] = ["caves.ldtk", "diamonds.tmx", "hexes.tmx", "yard.tmx"];

/// Assembles the add-on with an optimised library for each target, or else for this computer, and says where it is.
/// The folder round it is a project with the examples.
pub fn assemble(targets: &[String]) -> Result<PathBuf> {
    let libraries = match targets {
        [] => vec![Library::native()?],
        _ => targets.iter().map(|target| Library::for_target(target)).collect::<Result<_>>()?,
    };
    Ok(make_project("target/godot", &["examples"], &libraries, "release")?.join(addon::FOLDER))
}

/// Assembles the add-on with an unoptimised library, and runs the tests, the manual's scripts and the examples.
pub fn check() -> Result<()> {
    let engine = Engine::find("GODOT", "godot")?;
    let project = make_project(
        "target/godot-check",
        &["bench", "examples", "tests"],
        &[Library::native()?],
        "dev",
    )?;
    manual::extract(&project)?;
    for level in EDITOR_LEVELS {
        copy_part(level, &in_repository("fuzz/seeds/editors"), &project.join("tests/levels"))?;
    }
    write(&project.join("tests/levels/linked.wway"), linked_grid()?)?;
    let step = |name: &str, engine: &Engine, arguments: &str| {
        let start = Instant::now();
        let summary = engine.run(&project, arguments).with_context(|| format!("{name} failed"))?;
        println!("{name}: {summary} ({:.0} s)", start.elapsed().as_secs_f32());
        anyhow::Ok(())
    };
    engine.run_tool(&project, "--headless --import")?;
    step("Types", &engine, "--headless --script tests/types.gd")?;
    // With a fixed frame rate, the engine runs as fast as it can and every frame is one physics frame.
    step("Game", &engine, "--headless --fixed-fps 60 --script tests/run.gd")?;
    step("Editor", &engine, "--headless --editor tests/editor.tscn -- --editor-test")?;
    engine.run_tool(&project, "--headless --export-pack Tests game.pck")?;
    // An exported game has only its pack and its libraries on disk.
    copy_part(&format!("{}/bin", addon::FOLDER), &project, &project.join(".exported"))?;
    step(
        "Exported pack",
        &engine,
        "--headless --path .exported --main-pack ../game.pck --script tests/exported.gd",
    )?;
    let on_screen =
        "--audio-driver Dummy --rendering-driver opengl3 --fixed-fps 60 --script tests/pictures.gd";
    step("Pictures", &engine.on_virtual_screen(), on_screen)?;
    println!("See {}", project.join("pictures").display());
    Ok(())
}

/// A file that no node can write: three cells of 16 pixels, with a link of the map's own over the middle one, a wall.
fn linked_grid() -> Result<Vec<u8>> {
    let grid = Map::from_rows(&[".#."], Rules::EIGHT_WAY)?;
    let mut navigator = Navigator::new();
    let map = navigator.add_map(grid.with_placement(Placement::flat([0.0, 0.0], 16.0))?)?;
    navigator.set_link(map, [8.0, 8.0], [40.0, 8.0], 2.0)?;
    Ok(navigator.map(map)?.write())
}

/// Runs the benchmark in a release build of the engine, which the editor is not.
pub fn bench() -> Result<()> {
    env::var_os("WENDWAY_DATA")
        .context("set WENDWAY_DATA to the folder of the public maps; see docs/development.md")?;
    let (editor, template) =
        (Engine::find("GODOT", "godot")?, Engine::find("GODOT_RELEASE", "godot-template-release")?);
    let project = make_project("target/godot-bench", &["bench"], &[Library::native()?], "release")?;
    // An export template takes no arguments for these: it runs the main scene of the project that it is in.
    let settings = fs::read_to_string(project.join("project.godot"))?;
    fs::write(
        project.join("project.godot"),
        settings.replace("examples/crowd_2d.tscn", "bench/bench.tscn"),
    )?;
    editor.run_tool(&project, "--headless --import")?;
    let output = template
        .copy_to(&project.join(format!("game{EXE_SUFFIX}")))?
        .run_tool(&project, "--headless")?;
    print!("{output}");
    engine::summary(&output).map(drop)
}

/// Makes a project afresh, from the add-on and some folders of the crate's `project`.
fn make_project(
    folder: &str,
    parts: &[&str],
    libraries: &[Library],
    profile: &str,
) -> Result<PathBuf> {
    // Built first, so that a failure leaves the last project whole.
    let built =
        libraries.iter().map(|library| library.build(profile)).collect::<Result<Vec<_>>>()?;
    let (sources, project) = (in_repository(CRATE).join("project"), in_repository(folder));
    if project.exists() {
        fs::remove_dir_all(&project)?;
    }
    let export_presets = parts.contains(&"tests").then_some(&"export_presets.cfg");
    for part in parts.iter().chain(&["project.godot"]).chain(export_presets) {
        copy_part(part, &sources, &project)?;
    }
    addon::write_into(&project, libraries, &built)?;
    // The editor writes this list when it first sees the add-on. Without it, a run with no editor loads no extension.
    write(
        &project.join(".godot/extension_list.cfg"),
        format!("res://{}/wendway.gdextension\n", addon::FOLDER),
    )?;
    Ok(project.canonicalize()?)
}

/// Copies a file, or a folder with all that is in it, from one project to the same place in another.
fn copy_part(part: &str, from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from.join(part)) {
        let path = entry?.into_path();
        if path.is_file() {
            copy(&path, &to.join(path.strip_prefix(from)?))?;
        }
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    write(to, fs::read(from).with_context(|| from.display().to_string())?)
}

fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().context("a file must be in a folder")?)?;
    fs::write(path, contents).with_context(|| path.display().to_string())
}
