//! The options that say what to search for, and how.

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};
use wendway::{
    Algorithm, IndexOptions, Map, MapKind, MapRef, Node, PathOptions, Point, Shape, Space,
};
use wendway_grid::MAX_AGENT_SIZE;

use super::{IndexArguments, MapArguments, PictureArgument};
use crate::search::Ends;

#[derive(Debug, Args)]
pub struct QueryArguments {
    /// The start [default: the map's S]
    #[arg(long, value_name = "X,Y[,Z]", value_parser = Coordinates::parse, allow_hyphen_values = true)]
    from: Option<Coordinates>,
    /// The goal [default: the map's G]
    #[arg(long, value_name = "X,Y[,Z]", value_parser = Coordinates::parse, allow_hyphen_values = true)]
    to: Option<Coordinates>,
    /// If the goal cannot be reached, go to the reachable place nearest to it
    #[arg(long)]
    partial: bool,
    /// Straighten a path on a grid into lines at any angle
    #[arg(long)]
    smooth: bool,
    /// Give a path on a mesh a point wherever the slope changes
    #[arg(long)]
    follow_ground: bool,
    /// On a mesh, keep this far from the level's walls and from obstacles
    #[arg(long, value_name = "R", default_value = "0", allow_negative_numbers = true)]
    radius: f32,
    /// On a mesh, the headroom that the agent needs, if it is more than the mesh was baked for
    #[arg(long, value_name = "H", default_value = "0", allow_negative_numbers = true)]
    height: f32,
    /// Cut the box between two opposite corners out of a mesh; may be repeated
    #[arg(long, value_name = "X0,Y0,Z0,X1,Y1,Z1", value_parser = Coordinates::parse, allow_hyphen_values = true)]
    obstacle: Vec<Coordinates>,
    #[command(flatten)]
    pub search: SearchArguments,
    #[command(flatten)]
    pub picture: PictureArgument,
}

impl QueryArguments {
    pub fn ends(&self, map: &Map) -> Result<Ends> {
        if map.dimensions().is_none() {
            let ends = self.from.as_ref().zip(self.to.as_ref());
            let (from, to) = ends.context("give both --from and --to")?;
            return Ok(Ends::Positions([from.position(map)?, to.position(map)?]));
        }
        let form = if map.map_kind() == MapKind::Voxel { "X,Y,Z" } else { "X,Y" };
        let end = |given: &Option<Coordinates>, marked: Option<Node>, end, flag| match given {
            Some(given) => match (given.cell(map)?, map.tiles()) {
                (Node::Cell(x, y), Some(_)) => {
                    map.cell_of_tile([x, y]).map_err(|error| anyhow!("the {end} {error}"))
                }
                (cell, _) => Ok(cell),
            },
            None => marked.with_context(|| format!("no {end} is marked; give --{flag} {form}")),
        };
        let from = end(&self.from, map.start(), "start", "from")?;
        Ok(Ends::Cells([from, end(&self.to, map.goal(), "goal", "to")?]))
    }

    pub fn options(&self, map: &Map) -> Result<PathOptions> {
        let is_mesh = map.map_kind() == MapKind::Mesh;
        ensure!(is_mesh || !self.follow_ground, "--follow-ground is for meshes");
        ensure!(
            is_mesh || self.radius == 0.0,
            "--radius is for meshes; on a square grid give --size"
        );
        ensure!(is_mesh || self.height == 0.0, "--height is for meshes");
        let mut options =
            self.search.options(map)?.with_radius(self.radius).with_height(self.height);
        options.snap = self.search.snap.or(options.snap.map(|usual| usual.max(2.0 * self.radius)));
        Ok(options
            .with_partial(self.partial)
            .with_smooth(self.smooth)
            .with_follow_ground(self.follow_ground))
    }

    /// The boxes to cut out of the map.
    pub fn obstacles(&self, map: &Map) -> Result<Vec<Shape>> {
        ensure!(
            self.obstacle.is_empty() || map.map_kind() == MapKind::Mesh,
            "--obstacle is for meshes"
        );
        let shape = |Coordinates(numbers): &Coordinates| match (&numbers[..], map.space()) {
            (&[x, y, z, u, v, w], _) => {
                Ok(Shape::between([x, y, z].map(|at| at as f32), [u, v, w].map(|at| at as f32)))
            }
            (&[x, y, u, v], Some(Space::Flat)) => {
                Ok(Shape::between([x as f32, y as f32], [u as f32, v as f32]))
            }
            _ => bail!("--obstacle takes two opposite corners of a box, such as 4,0,4,6,2,5"),
        };
        self.obstacle.iter().map(shape).collect()
    }
}

#[derive(Debug, Args)]
pub struct SearchArguments {
    /// The algorithm; all but weighted and corridor are optimal
    #[arg(long, default_value = "auto")]
    algo: AlgorithmName,
    /// The agent covers N×N cells, anchored at its lowest x and y
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_AGENT_SIZE)))]
    size: u32,
    /// How far an end may move to get out of a wall, onto the mesh or to a waypoint [default: 0.001, or
    /// on a mesh twice the radius]
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    snap: Option<f32>,
    /// How far up or down it may move, to the nearest floor of a mesh [default: 4, or twice the height
    /// that it was baked for if that is more]
    #[arg(long, value_name = "HEIGHT", allow_negative_numbers = true)]
    snap_height: Option<f32>,
    #[command(flatten)]
    pub reading: MapArguments,
    #[command(flatten)]
    index: IndexArguments,
}

impl SearchArguments {
    /// The map, with an index for the `agent` if one is asked for and the file had none.
    pub fn indexed(&self, map: Map, agent: &PathOptions) -> Result<Map> {
        let options = IndexOptions::default()
            .with_size(agent.size)
            .with_radius(agent.radius)
            .with_height(agent.height);
        let is_wanted = matches!(self.algo, AlgorithmName::Indexed);
        self.index.apply(map, is_wanted, self.reading.has_costs(), options)
    }

    pub fn options(&self, map: &Map) -> Result<PathOptions> {
        use AlgorithmName::{Astar, Auto, Corridor, Indexed, Jps, Shortest, Weighted};
        ensure!(
            self.size == 1 || map.map_kind() == MapKind::Square,
            "--size is for square grids; on a mesh, `path` takes the agent's --radius"
        );
        let algorithm = match (self.algo, map.map_kind()) {
            (Auto, _) => Algorithm::Auto,
            (Indexed, _) => Algorithm::Indexed,
            (Shortest, MapKind::Mesh) => Algorithm::Shortest,
            (Weighted, MapKind::Mesh) => Algorithm::Weighted,
            (Corridor, MapKind::Mesh) => Algorithm::Corridor,
            (_, MapKind::Mesh) => {
                bail!("on a mesh, --algo must be auto, shortest, weighted, corridor or indexed")
            }
            (Astar, _) => Algorithm::AStar,
            (Jps, MapKind::Square) => Algorithm::JumpPoints,
            (_, MapKind::Square) => bail!("on a grid, --algo must be auto, astar, jps or indexed"),
            _ => bail!("on this map, --algo must be auto, astar or indexed"),
        };
        let mut options = PathOptions::default().with_algorithm(algorithm).with_size(self.size);
        options.weights = map.weights().cloned().map(Box::new);
        let rim = if let MapRef::Mesh(mesh) = map.view() { 2.0 * mesh.agent_radius() } else { 0.0 };
        // A position that was printed has been rounded.
        let snap = self.snap.unwrap_or(rim.max(0.001));
        let mut options = options.with_snap(snap);
        options.snap_height = self.snap_height;
        Ok(options)
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum AlgorithmName {
    Auto,
    Astar,
    Jps,
    Indexed,
    Shortest,
    Weighted,
    Corridor,
}

/// Numbers that are a cell or a position, as the map has it.
#[derive(Clone, Debug)]
struct Coordinates(Vec<f64>);

impl Coordinates {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let numbers: Option<_> = text
            .split(',')
            .map(|number| number.trim().parse().ok().filter(|number: &f64| number.is_finite()))
            .collect();
        numbers.map(Self).ok_or("give numbers with commas between them, such as 12,7")
    }

    fn cell(&self, map: &Map) -> Result<Node> {
        let whole = |&at: &f64| Some(at as i32).filter(|&whole| f64::from(whole) == at);
        let numbers: Option<Vec<i32>> = self.0.iter().map(whole).collect();
        match (numbers.as_deref(), map.map_kind()) {
            (Some(&[x, y, z]), MapKind::Voxel) => Ok(Node::Voxel(x, y, z)),
            (_, MapKind::Voxel) => bail!("a voxel is three whole numbers, such as 12,7,0"),
            (Some(&[x, y]), _) => Ok(Node::Cell(x, y)),
            _ => bail!("a cell of a flat grid is two whole numbers, such as 12,7"),
        }
    }

    fn position(&self, map: &Map) -> Result<Point> {
        match (&self.0[..], map.space() == Some(Space::Flat)) {
            (&[x, y], true) => Ok([x as f32, y as f32].into()),
            (_, true) => bail!("a position on this flat mesh is two numbers, such as 12.5,7"),
            (&[x, y, z], _) => Ok([x as f32, y as f32, z as f32].into()),
            _ => bail!("a position on this map is three numbers, such as 12.5,0,7"),
        }
    }
}
