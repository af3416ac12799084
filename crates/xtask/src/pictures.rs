//! `cargo xtask pictures`: the manual's pictures, each the result of a real search.

mod shapes;
mod terrain;

use anyhow::Result;
use wendway_grid::Point;
use wendway_picture::{Picture, Spot};

use crate::cargo::in_repository;

type Drawing = fn() -> Result<Picture>;

const DRAWINGS: [(&str, Drawing); 9] = [
    ("navmesh", shapes::navmesh),
    ("scan", shapes::scan),
    ("hills", shapes::hills),
    ("hexes", shapes::hexes),
    ("voxels", shapes::voxels),
    ("waypoints", shapes::waypoints),
    ("terrain", terrain::sizes),
    ("range", terrain::range),
    ("flow", terrain::flow),
];

pub fn draw() -> Result<()> {
    for (name, drawing) in DRAWINGS {
        std::fs::write(in_repository(&format!("docs/pictures/{name}.svg")), drawing()?.to_svg())?;
    }
    Ok(())
}

fn from_above(point: Point) -> Spot {
    [point.x, point.z]
}

/// Draws a path and marks its ends.
fn route(picture: &mut Picture, points: &[Point], project: impl Fn(Point) -> Spot) {
    picture.path(points.iter().copied().map(&project));
    picture.ends(project(points[0]), project(points[points.len() - 1]));
}
