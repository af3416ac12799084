//! Developer commands, each of which builds and tests one platform and fails if it fails.

mod api;
mod binary;
mod bindings;
mod c;
mod cargo;
mod corpus;
mod csharp;
mod dotnet;
mod firmware;
mod generated;
mod godot;
mod handhelds;
mod harness;
mod layers;
mod love;
mod lua;
mod packages;
mod pictures;
mod size;
mod unity;
mod vectors;
mod web;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::cargo::Cargo;
use crate::firmware::Board;
use crate::lua::Lua;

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
    /// Run the trials, the game and the C library in mGBA and simavr, and check the answers, symbols and budgets
    Handhelds,
    /// Build the example game for a Game Boy Advance, and print where the ROM is
    Rom,
    /// Measure `embedded-astar` beside the compact search, under QEMU
    EmbeddedPeer,
    /// Check the committed path hashes on 32-bit big-endian PowerPC, under QEMU
    BigEndian,
    /// Test both C libraries under Valgrind and on the boards, and cross-build the Windows DLL
    C,
    /// Run the C example and the corpus against the Windows DLL, under Wine
    Wine,
    /// Test the C# library and the Unity package on .NET and Mono
    Csharp,
    /// Assemble the Unity package, and print where it is
    Unity {
        /// A platform to build the native library for [default: this computer]
        #[arg(long = "target", value_name = "TRIPLE")]
        targets: Vec<String>,
    },
    /// Assemble the Godot add-on, and test it, its examples and its manual in the engine
    Godot,
    /// Assemble the optimised Godot add-on, and print where it is
    GodotAddon {
        /// A platform to build the library for [default: this computer]
        #[arg(long = "target", value_name = "TRIPLE")]
        targets: Vec<String>,
    },
    /// Time the Godot add-on beside the engine's own pathfinding, on the maps in `WENDWAY_DATA`
    GodotBench,
    /// Test the Lua module and its manual in Lua 5.4 and LuaJIT, and lint and type-check the Lua code
    Lua,
    /// Play the example game in LÖVE, on a virtual screen
    Love,
    /// Build the optimised Lua module, and print where it is
    LuaModule { lua: Lua },
    /// Build the npm package and the playground, check their types and lints, and test them in Node and Chromium
    Web(web::Options),
    /// Build the npm package, and print where its tarball is
    Npm(web::Options),
    /// Build the playground, and serve it to this computer
    Playground {
        #[arg(long, default_value_t = 8000)]
        port: u16,
        #[command(flatten)]
        options: web::Options,
    },
    /// Time the npm package beside its peers in Node, on the maps in `WENDWAY_DATA`
    WebBench {
        /// `grids`, `meshes` or `crowds` [default: all]
        table: Option<String>,
    },
    /// Check that the public Rust API is the one listed in each crate's `api.txt`
    Api,
    /// Check that each published crate's modules depend one way, as its front page lists them
    Layers,
    /// Print the size of a program that walks one agent on a square grid, and check what it links
    Size,
    /// Package the crates, use them from outside the repository, and build each feature alone
    Packages,
    /// Write the bindings' options, enums and results, the C headers, the C# imports and the API listings afresh
    Generate,
    /// Check that the merge of hub labels compiles to vector instructions
    Vectors,
    /// Draw the manual's pictures afresh
    Pictures,
    /// Write the sample saved game to a file, after a change to the format
    SavedGame { file: PathBuf },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Chase { board } => board.cargo("run").run(),
        Task::Firmware { boards } => firmware::check(&boards),
        Task::Handhelds => handhelds::check(),
        Task::Rom => handhelds::build_game().map(|rom| println!("{}", rom.display())),
        Task::EmbeddedPeer => firmware::compare(),
        Task::C => c::check(),
        Task::Csharp => csharp::check().and_then(|()| unity::check()),
        Task::Unity { targets } => {
            unity::assemble(&targets).map(|package| println!("{}", package.display()))
        }
        Task::Godot => godot::check(),
        Task::GodotAddon { targets } => {
            godot::assemble(&targets).map(|addon| println!("{}", addon.display()))
        }
        Task::GodotBench => godot::bench(),
        Task::Wine => c::run_under_wine(),
        Task::Love => love::check(),
        Task::Lua => lua::check(),
        Task::LuaModule { lua } => {
            lua.build("release").map(|module| println!("{}", module.display()))
        }
        Task::Web(options) => web::check(options),
        Task::Npm(options) => web::pack(options).map(|tarball| println!("{}", tarball.display())),
        Task::Playground { port, options } => web::serve(port, options),
        Task::WebBench { table } => web::bench(table.as_deref()),
        Task::Api => api::check(),
        Task::Layers => layers::check(),
        Task::Size => size::check(),
        Task::Packages => packages::check(),
        Task::Generate => generated::write_all(),
        Task::Vectors => vectors::check(),
        Task::Pictures => pictures::draw(),
        Task::SavedGame { file } => Ok(std::fs::write(file, wendway_testkit::saves::sample())?),
        Task::BigEndian => Cargo::new("", "test", "powerpc-unknown-linux-gnu")
            // With a folder of its own, this can run beside other builds.
            .env("CARGO_TARGET_DIR", cargo::in_repository("target/big-endian"))
            .env("CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_LINKER", "powerpc-linux-gnu-gcc")
            .env(
                "CARGO_TARGET_POWERPC_UNKNOWN_LINUX_GNU_RUNNER",
                "qemu-ppc -L /usr/powerpc-linux-gnu",
            )
            .args("--package wendway-testkit --test determinism")
            .run(),
    }
}
