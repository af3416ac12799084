//! The one way that the commands search a map.

use anyhow::{Result, bail, ensure};
use wendway::{
    ErrorKind, Explored, Map, MapId, MapKind, Navigator, Node, Path, PathOptions, Point,
};
use wendway_grid::GridCell;

/// A start and a goal: cells on a grid, and otherwise positions.
#[derive(Clone, Copy, Debug)]
pub enum Ends {
    Cells([Node; 2]),
    Positions([Point; 2]),
}

/// One map, searched with one set of options.
#[derive(Debug)]
pub struct Searcher {
    navigator: Navigator,
    map: MapId,
    pub options: PathOptions,
    no_path: Path,
}

impl Searcher {
    pub fn new(map: Map, options: PathOptions) -> Result<Self> {
        let mut navigator = Navigator::new();
        let first = map.nodes().next();
        ensure!(first.is_some() || map.map_kind() == MapKind::Mesh, "the map is empty");
        let map = navigator.add_map(map)?;
        // A search that goes nowhere sets memory aside before any is timed, and names the algorithm.
        let sample =
            first.map(|node| navigator.find_node_path(map, node, node, &options)).transpose()?;
        let mut no_path = Path::default();
        no_path.algorithm = sample.map_or(options.algorithm, |path| path.algorithm);
        Ok(Self { navigator, map, options, no_path })
    }

    pub fn map(&self) -> Result<&Map> {
        Ok(self.navigator.map(self.map)?)
    }

    pub fn add_obstacle(&mut self, shape: &wendway::Shape) -> Result<()> {
        Ok(self.navigator.add_obstacle(self.map, shape).map(drop)?)
    }

    pub fn find(&mut self, ends: Ends) -> Result<Path> {
        let Self { navigator, map, options, .. } = self;
        let found = match ends {
            Ends::Cells([from, to]) => navigator.find_node_path(*map, from, to, options),
            Ends::Positions([from, to]) => navigator.find_path(*map, from, to, options),
        };
        let error = match found {
            Err(error) if error.kind() == ErrorKind::OffMap => error,
            found => return Ok(found?),
        };
        let map = self.map()?;
        match ends {
            Ends::Cells([from, _]) if map.is_open(from).is_err() => bail!("the start {error}"),
            Ends::Cells(_) => bail!("the goal {error}"),
            // An end beyond a mesh is only blocked, like one in a hole, unless it is out of range.
            Ends::Positions(ends) if map.map_kind() == MapKind::Mesh => {
                for end in ends {
                    map.nearest(end, f32::INFINITY, &self.options)?;
                }
                Ok(self.no_path.clone())
            }
            Ends::Positions(_) => bail!("{error}; give a greater --snap"),
        }
    }

    /// What the last search of a grid reached.
    pub fn explored(&mut self) -> Result<Vec<Explored>> {
        Ok(self.navigator.explored(self.map)?)
    }
}

/// Where on a mesh a search with these options lets the agent stand.
pub fn footing(options: &PathOptions) -> wendway_navmesh::Options<'_> {
    let mut footing = wendway_navmesh::Options::default();
    footing.weights = options.weights.as_deref();
    footing.snap_height = options.snap_height;
    footing
        .with_snap(options.snap.unwrap_or(0.0))
        .with_radius(options.radius)
        .with_height(options.height)
}

/// A node as a grid's own type of cell. Any other node is off the grid.
pub fn cell_of<C: GridCell>(node: Node) -> C {
    C::from_xyz(match node {
        Node::Cell(x, y) => [x, y, 0],
        Node::Voxel(x, y, z) => [x, y, z],
        _ => [-1; 3],
    })
}
