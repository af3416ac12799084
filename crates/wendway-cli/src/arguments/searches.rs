//! The options that say what to search for, and how.

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use wendway_grid::{Cell, MAX_AGENT_SIZE, Point, Space, Weights};

use super::{MapArguments, PictureArgument};

#[derive(Debug, Args)]
pub struct QueryArguments {
    /// The start [default: the map's S]
    #[arg(long, value_name = "X,Y[,Z]", value_parser = Coordinates::parse, allow_hyphen_values = true)]
    pub from: Option<Coordinates>,
    /// The goal [default: the map's G]
    #[arg(long, value_name = "X,Y[,Z]", value_parser = Coordinates::parse, allow_hyphen_values = true)]
    pub to: Option<Coordinates>,
    /// If the goal cannot be reached, go to the reachable place nearest to it
    #[arg(long)]
    pub partial: bool,
    /// Straighten a path on a grid into lines at any angle
    #[arg(long)]
    pub smooth: bool,
    /// Give a path on a mesh a point wherever the slope changes
    #[arg(long)]
    pub follow_ground: bool,
    #[command(flatten)]
    pub search: SearchArguments,
    #[command(flatten)]
    pub picture: PictureArgument,
}

#[derive(Debug, Args)]
pub struct SearchArguments {
    /// The algorithm; all but corridor are optimal
    #[arg(long, default_value = "auto")]
    algo: AlgorithmName,
    /// The agent covers N×N cells, anchored at its lowest x and y
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_AGENT_SIZE)))]
    size: u32,
    /// How far an end may move to get out of a wall or onto the mesh
    #[arg(long, value_name = "DISTANCE", default_value = "0.001", allow_negative_numbers = true)]
    snap: f32,
    /// How far up or down it may move, to the nearest floor of a mesh
    #[arg(long, value_name = "HEIGHT", default_value_t = wendway_navmesh::Options::default().snap_height, allow_negative_numbers = true)]
    snap_height: f32,
    #[command(flatten)]
    pub reading: MapArguments,
}

impl SearchArguments {
    pub fn for_grid<'a>(&self, weights: &'a Weights) -> Result<wendway_grid::Options<'a>> {
        use wendway_grid::{Algorithm, Options};
        Ok(Options::default()
            .with_weights(weights)
            .with_size(self.size)
            .with_snap(self.snap)
            .with_algorithm(match self.algo {
                AlgorithmName::Auto => Algorithm::Auto,
                AlgorithmName::Astar => Algorithm::AStar,
                AlgorithmName::Jps => Algorithm::JumpPoints,
                _ => bail!("on a grid, --algo must be auto, astar or jps"),
            }))
    }

    pub fn for_mesh<'a>(&self, weights: &'a Weights) -> Result<wendway_navmesh::Options<'a>> {
        use wendway_navmesh::{Algorithm, Options};
        ensure!(
            self.size == 1,
            "--size is for square grids; bake a mesh with the agent's --radius"
        );
        Ok(Options::default()
            .with_weights(weights)
            .with_snap(self.snap)
            .with_snap_height(self.snap_height)
            .with_algorithm(match self.algo {
                AlgorithmName::Auto => Algorithm::Auto,
                AlgorithmName::Shortest => Algorithm::Shortest,
                AlgorithmName::Corridor => Algorithm::Corridor,
                _ => bail!("on a mesh, --algo must be auto, shortest or corridor"),
            }))
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum AlgorithmName {
    Auto,
    Astar,
    Jps,
    Shortest,
    Corridor,
}

/// Numbers that are a cell or a position, as the map has it.
#[derive(Clone, Debug)]
pub struct Coordinates(Vec<f64>);

impl Coordinates {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let numbers: Option<_> = text
            .split(',')
            .map(|number| number.trim().parse().ok().filter(|number: &f64| number.is_finite()))
            .collect();
        numbers.map(Self).ok_or("give numbers with commas between them, such as 12,7")
    }

    pub fn cell(&self) -> Result<Cell> {
        match self.0[..] {
            [x, y] if f64::from(x as i32) == x && f64::from(y as i32) == y => {
                Ok(Cell::new(x as i32, y as i32))
            }
            _ => bail!("a cell of a flat grid is two whole numbers, such as 12,7"),
        }
    }

    pub fn position(&self, space: Space) -> Result<Point> {
        match (&self.0[..], space) {
            (&[x, y], Space::Flat) => Ok([x as f32, y as f32].into()),
            (_, Space::Flat) => {
                bail!("a position on this flat mesh is two numbers, such as 12.5,7")
            }
            (&[x, y, z], _) => Ok([x as f32, y as f32, z as f32].into()),
            _ => bail!("a position on this mesh is three numbers, such as 12.5,0,7"),
        }
    }
}
