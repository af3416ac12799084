//! `cargo xtask web`: the npm package and the playground, built, checked and tested.

mod crowd;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use clap::Args;
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo::{Cargo, finish, in_repository, run};
use crate::corpus;

const CRATE: &str = "crates/wendway-js";
const TARGET: &str = "wasm32-unknown-unknown";
/// The folders that each have a `tsconfig.json`, besides the package's own.
const TYPED_FOLDERS: [&str; 2] = ["playground", "scripts"];

#[derive(Clone, Copy, Debug, Args)]
pub struct Options {
    /// Do not optimise the WebAssembly. It builds sooner and has debug assertions, but is large and slow
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, Debug)]
enum Variant {
    Full,
    /// Without the baker and the readers.
    Small,
}

impl Variant {
    const ALL: [Self; 2] = [Self::Full, Self::Small];

    fn name(self) -> &'static str {
        match self {
            Self::Full => "full",
            Self::Small => "small",
        }
    }

    /// Compiles the module, and writes it and the script that loads it to `build/`.
    fn compile(self, options: Options) -> Result<()> {
        let (profile, features) = match self {
            Self::Full => ("web", "--features=full"),
            Self::Small => ("web-small", "--no-default-features"),
        };
        let profile = if options.quick { "web-quick" } else { profile };
        // With a folder of its own, this can run beside other builds.
        let folder = in_repository("target/wasm");
        Cargo::new("", "rustc", TARGET)
            .env("CARGO_TARGET_DIR", &folder)
            .args(&format!(
                "--package wendway-js --crate-type cdylib --profile {profile} {features}"
            ))
            .run()?;
        Bindgen::new()
            .input_path(folder.join(TARGET).join(profile).join("wendway_js.wasm"))
            .web(true)?
            .typescript(true)
            .omit_default_module_path(true)
            .remove_name_section(!options.quick)
            .remove_producers_section(true)
            .generate(in_repository(CRATE).join("build").join(self.name()))
    }
}

/// A program, to run in the package's folder.
fn command(program: &str, arguments: &str) -> Command {
    // On Windows, npm and npx are batch files.
    let ending = if cfg!(windows) && program != "node" { ".cmd" } else { "" };
    let mut command = Command::new(format!("{program}{ending}"));
    command.current_dir(in_repository(CRATE)).args(arguments.split(' '));
    command
}

/// Installs what a folder's lock file lists, unless that has been done since the file last changed.
fn install(folder: &str) -> Result<()> {
    let changed = |file| fs::metadata(in_repository(CRATE).join(folder).join(file))?.modified();
    let locked = changed("package-lock.json")?;
    if changed("node_modules/.package-lock.json").is_ok_and(|installed| installed >= locked) {
        return Ok(());
    }
    run(&mut command("npm", &format!("ci --ignore-scripts --no-audit --no-fund --prefix {folder}")))
}

fn build(variants: &[Variant], options: Options) -> Result<()> {
    install(".")?;
    variants.iter().try_for_each(|variant| variant.compile(options))?;
    run(command("node", "scripts/build.js").args(variants.iter().map(|variant| variant.name())))?;
    let types = in_repository(CRATE).join("dist/types");
    if types.exists() {
        fs::remove_dir_all(types)?;
    }
    run(&mut command("npx", "--no -- tsc"))
}

/// Builds the package, and says where its tarball is.
pub fn pack(options: Options) -> Result<PathBuf> {
    build(&Variant::ALL, options)?;
    let name =
        finish(&mut command("npm", "pack --silent --pack-destination build"), Stdio::piped())?;
    Ok(in_repository(CRATE).join("build").join(name.trim()).canonicalize()?)
}

/// Builds the playground, and serves it until the user stops that.
pub fn serve(port: u16, options: Options) -> Result<()> {
    println!("Building the playground, which the first time takes a few minutes");
    build(&[Variant::Full], options)?;
    let status = command("node", &format!("scripts/serve.js {port}")).status()?;
    ensure!(status.success(), "the playground cannot be served; is port {port} in use?");
    Ok(())
}

/// Node, to run each file of a folder as a test. Given the folder itself, it would pass without running any.
fn tests_in(folder: &str) -> Result<Command> {
    let mut node = command("node", "--test --test-reporter=spec");
    for file in fs::read_dir(in_repository(CRATE).join(folder))? {
        node.arg(file?.path());
    }
    Ok(node)
}

pub fn check(options: Options) -> Result<()> {
    let tarball = pack(options)?;
    for folder in TYPED_FOLDERS {
        run(&mut command("npx", &format!("--no -- tsc --project {folder}")))?;
    }
    run(&mut command("npx", "--no -- eslint --max-warnings 0"))?;
    run(&mut command("npx", "--no -- prettier --check --log-level warn ."))?;

    for variant in Variant::ALL {
        let node = |arguments| {
            let mut node = command("node", arguments);
            node.env("WENDWAY_BUILD", variant.name());
            node
        };
        corpus::check(&format!("Node, the {} build", variant.name()), |folder| {
            finish(node("test/corpus.js").arg(folder), Stdio::piped())
        })?;
        crowd::check(&finish(&mut node("test/crowd.js"), Stdio::piped())?)?;
        run(tests_in("test/both")?.env("WENDWAY_BUILD", variant.name()))?;
    }
    run(tests_in("test/full")?.env("WENDWAY_TARBALL", tarball))?;
    run(&mut command("node", "bench/sizes.js"))
}

/// Times the package beside its peers.
pub fn bench(filter: Option<&str>) -> Result<()> {
    build(&Variant::ALL, Options { quick: false })?;
    install("bench")?;
    run(command("node", "bench/main.js").args(filter))
}
