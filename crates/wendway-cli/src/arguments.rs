//! The command line's grammar.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use wendway_grid::{Algorithm, Cell, Corners, Diagonal, MAX_AGENT_SIZE, Options, Rules, Weights};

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
    /// Straighten the path into lines at any angle
    #[arg(long)]
    pub smooth: bool,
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
    /// The agent covers N×N cells, anchored at its lowest x and y
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_AGENT_SIZE)))]
    pub size: u32,
    #[command(flatten)]
    pub rules: RuleArguments,
}

impl SearchArguments {
    pub fn options<'a>(&self, weights: &'a Weights) -> Options<'a> {
        Options::default().with_weights(weights).with_size(self.size).with_algorithm(
            match self.algo {
                AlgorithmName::Auto => Algorithm::Auto,
                AlgorithmName::Astar => Algorithm::AStar,
                AlgorithmName::Jps => Algorithm::JumpPoints,
            },
        )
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
    /// Cells of letter C are open, with weight W (r=0.25); repeatable
    #[arg(long = "cost", value_name = "C=W", value_parser = parse_cost, allow_hyphen_values = true)]
    costs: Vec<(char, f32)>,
}

impl RuleArguments {
    /// The letters that have costs, and the weights of the kinds that a reader gives them.
    pub fn terrain(&self) -> anyhow::Result<(Vec<char>, Weights)> {
        let (mut letters, mut weights) = (Vec::new(), Weights::new());
        for &(letter, weight) in &self.costs {
            anyhow::ensure!(!letters.contains(&letter), "--cost gives {letter:?} twice; keep one");
            letters.push(letter);
            weights.set(
                u8::try_from(letters.len())
                    .map_err(|_| anyhow::anyhow!("--cost may be given at most 255 times"))?,
                weight,
            )?;
        }
        Ok((letters, weights))
    }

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

fn parse_cost(text: &str) -> Result<(char, f32), String> {
    let mut letters = text.chars();
    let (letter, weight) = (
        letters.next(),
        letters.as_str().strip_prefix('=').and_then(|weight| weight.trim().parse().ok()),
    );
    let (letter, weight) =
        letter.zip(weight).ok_or("a cost is one letter, '=' and a weight, such as r=0.25")?;
    Weights::uniform(weight).map(|_| (letter, weight)).map_err(|error| error.to_string())
}
