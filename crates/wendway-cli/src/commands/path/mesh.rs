//! One query on a navmesh.

use anyhow::{Context, Result};
use serde_json::Value;
use wendway_navmesh::{MeshSearch, NavMesh, Options, Point, Space};

use super::{Answer, Route};
use crate::arguments::QueryArguments;
use crate::draw::MeshScene;
use crate::files::Loaded;

pub(super) fn solve(
    Loaded { name, weights, .. }: &Loaded,
    mesh: &NavMesh,
    query: &QueryArguments,
) -> Result<Answer> {
    let (from, to) = query
        .from
        .as_ref()
        .zip(query.to.as_ref())
        .with_context(|| format!("{name}: give both --from and --to"))?;
    let (from, to) = (from.position(mesh.space())?, to.position(mesh.space())?);
    let options = query
        .search
        .for_mesh(weights)?
        .with_partial(query.partial)
        .with_follow_ground(query.follow_ground);
    let mut search = MeshSearch::new(mesh)?;
    let is_found = search.run(mesh, from, to, options).with_context(|| name.clone())?.is_found();
    let path = search.path(mesh).ok();
    let points = path.as_ref().map_or(&[][..], |path| path.points());
    if let Some(file) = &query.picture.file {
        file.write(&MeshScene { mesh, weights, path: points, ends: Some((from, to)) }.picture())?;
    }
    // By way of text, so that 0.1 is not printed as the nearest `f64` to the nearest `f32`.
    let numbers = |point: Point| {
        <[f32; 3]>::from(point)
            .map(|at| at.to_string())
            .into_iter()
            .take(if mesh.space() == Space::Flat { 2 } else { 3 })
    };
    let show = |point| format!("({})", numbers(point).collect::<Vec<_>>().join(", "));
    Ok(Answer {
        drawing: points.iter().map(|&point| show(point) + "\n").collect(),
        ends: [from, to].map(show),
        obstacle: (!is_found).then(|| obstacle(mesh, options, [from, to])),
        route: path.as_ref().map(|path| Route {
            points: points
                .iter()
                .map(|&point| numbers(point).map(|at| at.parse::<f64>().ok()).collect::<Value>())
                .collect(),
            ends: [points[0], points[points.len() - 1]].map(show),
            part: "leg",
            length: path.length(),
            cost: path.cost(),
        }),
        algorithm: search.algorithm().unwrap_or_default().to_string(),
        expanded: search.counters().expanded,
    })
}

fn obstacle(mesh: &NavMesh, options: Options<'_>, ends: [Point; 2]) -> String {
    let off = |end: &str, position: Point| match mesh
        .locate(position, options.with_snap(f32::INFINITY).with_snap_height(f32::INFINITY))
    {
        Ok(place) => format!(
            "the {end} is blocked: it is off the mesh by {:.3}, which --snap or --snap-height can allow",
            place.position().distance(position)
        ),
        Err(_) => format!("the {end} is blocked: no polygon is passable"),
    };
    match ends.map(|end| mesh.locate(end, options)) {
        [Err(_), _] => off("start", ends[0]),
        [_, Err(_)] => off("goal", ends[1]),
        [Ok(from), Ok(to)] if mesh.may_connect(from, to) => {
            "this agent cannot get through".to_owned()
        }
        _ => "they are in separate regions".to_owned(),
    }
}
