//! Why there is no path.

use anyhow::Result;
use wendway::{Map, MapRef, Node, PathOptions, Point};
use wendway_grid::{Grid, Shape};
use wendway_navmesh::NavMesh;

use crate::search::{Ends, cell_of, footing};

const SEPARATE: &str = "they are in separate regions";
const NO_WAY_THROUGH: &str = "this agent cannot get through";

pub(super) fn obstacle(map: &Map, options: &PathOptions, ends: Ends) -> Result<String> {
    match (map.view(), ends) {
        (MapRef::Square(grid), Ends::Cells(ends)) => on_grid(grid, options, ends),
        (MapRef::Hex(grid), Ends::Cells(ends)) => on_grid(grid, options, ends),
        (MapRef::Voxel(grid), Ends::Cells(ends)) => on_grid(grid, options, ends),
        (MapRef::Mesh(mesh), Ends::Positions(ends)) => Ok(on_mesh(mesh, options, ends)),
        (MapRef::Waypoints(graph), Ends::Positions(ends)) => {
            Ok(match ends.map(|end| graph.nearest_open(end, options.snap.unwrap_or(0.0))) {
                [None, _] => "the start is blocked: its waypoint is closed",
                [_, None] => "the goal is blocked: its waypoint is closed",
                _ => "no edges lead there through open waypoints",
            }
            .to_owned())
        }
        _ => Ok(NO_WAY_THROUGH.to_owned()),
    }
}

fn on_grid<S: Shape>(grid: &Grid<S>, options: &PathOptions, ends: [Node; 2]) -> Result<String> {
    let mut agent = wendway_grid::Options::default().with_size(options.size);
    agent.weights = options.weights.as_deref();
    let ([from, to], mut blocked) = (ends.map(cell_of::<S::Cell>), Vec::new());
    for (end, cell) in [("start", from), ("goal", to)] {
        if !grid.is_open(cell) {
            blocked.push(format!("the {end} is blocked by a wall"));
        } else if !grid.can_stop(cell, agent)? {
            blocked.push(format!("the {end} is blocked for this agent"));
        }
    }
    Ok(match (blocked.is_empty(), grid.may_connect(from, to)) {
        (false, _) => blocked.join(", and "),
        (true, false) => SEPARATE.to_owned(),
        (true, true) => NO_WAY_THROUGH.to_owned(),
    })
}

fn on_mesh(mesh: &NavMesh, options: &PathOptions, ends: [Point; 2]) -> String {
    let anywhere = footing(options).with_snap(f32::INFINITY).with_snap_height(f32::INFINITY);
    let off = |end: &str, position: Point| match mesh.locate(position, anywhere) {
        Ok(place) => format!(
            "the {end} is blocked: it is off the mesh by {:.3}, which --snap or --snap-height can allow",
            place.position().distance(position)
        ),
        Err(_) => format!("the {end} is blocked: no polygon is passable"),
    };
    match ends.map(|end| mesh.locate(end, footing(options))) {
        [Err(_), _] => off("start", ends[0]),
        [_, Err(_)] => off("goal", ends[1]),
        [Ok(from), Ok(to)] if mesh.may_connect(from, to) => NO_WAY_THROUGH.to_owned(),
        _ => SEPARATE.to_owned(),
    }
}
