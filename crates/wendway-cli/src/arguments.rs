//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use wendway_grid::{Algorithm, Cell, Corners, Diagonal, Options, Rules};

use crate::draw::PictureFile;

/// Finds, draws and checks shortest paths on game maps.
#[derive(Debug, Parser)]
#[command(name = "wendway", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,
}

const EXIT_STATUS: &str = "Exit status: 0 for a full path or no wrong query; 1 for a partial or missing path, or wrong queries; 2 for bad input.";

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Solve and draw a built-in level
    Demo(QueryArguments),
    /// Find one path
    Path {
        /// A Moving AI map or a plain text map
        map: PathBuf,
        #[command(flatten)]
        query: QueryArguments,
    },
    /// Run a scenario file, compare the lengths, and time it
    Check {
        /// A Moving AI map or a plain text map
        map: PathBuf,
        /// A Moving AI scenario file
        queries: PathBuf,
        #[command(flatten)]
        search: SearchArguments,
    },
    /// Show a map's size, regions and memory
    Info {
        /// A Moving AI map or a plain text map
        map: PathBuf,
        #[command(flatten)]
        rules: RuleArguments,
        #[command(flatten)]
        picture: PictureArgument,
    },
}

#[derive(Debug, Args)]
pub struct QueryArguments {
    /// The start [default: the map's S]
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    pub from: Option<Cell>,
    /// The goal [default: the map's G]
    #[arg(long, value_name = "X,Y", value_parser = parse_cell, allow_hyphen_values = true)]
    pub to: Option<Cell>,
    /// If the goal cannot be reached, go to the reachable cell nearest to it
    #[arg(long)]
    pub partial: bool,
    #[command(flatten)]
    pub search: SearchArguments,
    #[command(flatten)]
    pub picture: PictureArgument,
}

#[derive(Debug, Args)]
pub struct PictureArgument {
    /// Draw the map, with any explored area and path, as a .png or .svg file
    #[arg(long = "picture", value_name = "FILE", value_parser = PictureFile::parser())]
    pub file: Option<PictureFile>,
}

#[derive(Debug, Args)]
pub struct SearchArguments {
    /// The algorithm; all are optimal
    #[arg(long, default_value = "auto")]
    algo: AlgorithmName,
    #[command(flatten)]
    pub rules: RuleArguments,
}

impl SearchArguments {
    pub fn options(&self) -> Options {
        Options::default().with_algorithm(match self.algo {
            AlgorithmName::Auto => Algorithm::Auto,
            AlgorithmName::Astar => Algorithm::AStar,
            AlgorithmName::Jps => Algorithm::JumpPoints,
        })
    }
}

#[derive(Debug, Args)]
pub struct RuleArguments {
    /// How many ways a step may go
    #[arg(long, default_value = "8")]
    moves: MovesName,
    /// How many of a diagonal's two side cells may be walls: none, one, both
    #[arg(long, default_value = "never")]
    corners: CornersName,
    /// What a diagonal step costs
    #[arg(long, default_value = "sqrt2")]
    diagonal: DiagonalName,
}

impl RuleArguments {
    pub fn rules(&self) -> Rules {
        let moves = match self.moves {
            MovesName::Four => Rules::FOUR_WAY,
            MovesName::Eight => Rules::EIGHT_WAY,
        };
        let corners = match self.corners {
            CornersName::Never => Corners::Never,
            CornersName::One => Corners::One,
            CornersName::Always => Corners::Always,
        };
        moves.with_corners(corners).with_diagonal(match self.diagonal {
            DiagonalName::Sqrt2 => Diagonal::Sqrt2,
            DiagonalName::One => Diagonal::One,
        })
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum AlgorithmName {
    Auto,
    Astar,
    Jps,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum MovesName {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum CornersName {
    Never,
    One,
    Always,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum DiagonalName {
    Sqrt2,
    #[value(name = "1")]
    One,
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let numbers: Result<Vec<i32>, _> =
        text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y]) => Ok(Cell::new(x, y)),
        _ => Err("a cell of a flat grid is two whole numbers, such as 12,7"),
    }
}
