//! Using the crates from outside the repository, as packages and through Git.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};

use super::Package;
use crate::cargo::{finish, in_repository, run};

const GAME: &str = r##"
use wendway::{Map, Navigator, PathOptions, Rules};

fn main() -> wendway::Result<()> {
    let mut navigator = Navigator::new();
    let map = navigator.add_map(Map::from_rows(&[".#.", "..."], Rules::EIGHT_WAY)?)?;
    print!("{}", navigator.find_node_path(map, (0, 0), (2, 0), &PathOptions::default())?.cost);
    Ok(())
}
"##;

pub(super) fn check(published: &[Package]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (packaged, cloned) = (folder.path().join("packaged"), folder.path().join("cloned"));

    // The packages take the place of a registry's.
    fs::create_dir_all(packaged.join(".cargo"))?;
    let mut patches = String::from("[patch.crates-io]\n");
    for package in published {
        run(Command::new("tar").arg("-xzf").arg(package.archive()).current_dir(&packaged))?;
        patches += &format!("{} = {{ path = {:?} }}\n", package.name, package.full_name());
    }
    fs::write(packaged.join(".cargo/config.toml"), patches)?;
    for package in published {
        run(&mut cargo(&packaged.join(package.full_name()), "check"))?;
    }
    let version = env!("CARGO_PKG_VERSION");
    find_a_path(&packaged, &format!("version = {version:?}"))?;
    run_the_demo(&packaged, &["--path", &format!("wendway-cli-{version}")])?;
    println!("From the packages, a game finds a path and the command runs");

    let url = format!("file://{}", in_repository("").canonicalize()?.display());
    find_a_path(&cloned, &format!("git = {url:?}"))?;
    run_the_demo(&cloned, &["--git", &url, "wendway-cli"])?;
    println!("From the last commit, a game finds a path and the command runs");
    Ok(())
}

fn find_a_path(folder: &Path, source: &str) -> Result<()> {
    let game = folder.join("game");
    fs::create_dir_all(game.join("src"))?;
    fs::write(game.join("src/main.rs"), GAME)?;
    let package = "[package]\nname = \"game\"\nedition = \"2024\"";
    fs::write(
        game.join("Cargo.toml"),
        format!("{package}\n[dependencies]\nwendway = {{ {source} }}\n"),
    )?;
    let cost = finish(&mut cargo(&game, "run"), Stdio::piped())?;
    ensure!(cost == "4", "the way round the wall costs 4, not {cost}");
    Ok(())
}

fn run_the_demo(folder: &Path, source: &[&str]) -> Result<()> {
    run(cargo(folder, "install").args(source).args(["--debug", "--root"]).arg(folder))?;
    let mut wendway = Command::new(folder.join(format!("bin/wendway{EXE_SUFFIX}")));
    let text = finish(wendway.arg("demo").current_dir(folder), Stdio::piped())?;
    ensure!(text.contains("nodes expanded"), "the demo printed:\n{text}");
    Ok(())
}

/// Unlike our own builds, these have no lock file: they take what a newcomer would get today.
fn cargo(folder: &Path, subcommand: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder).args([subcommand, "--quiet"]);
    command.env("CARGO_TARGET_DIR", in_repository("target/outside"));
    command
}
