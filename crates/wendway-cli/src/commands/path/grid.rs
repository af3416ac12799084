//! One query on a square grid.

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use wendway_grid::{AnyCell, Cell, GridError, GridSearch, Options, SquareGrid, Status};

use super::{Answer, Route};
use crate::arguments::{Coordinates, QueryArguments};
use crate::draw::{self, Scene};
use crate::files::Loaded;

pub(super) fn solve(loaded: &Loaded, grid: &SquareGrid, query: &QueryArguments) -> Result<Answer> {
    let Loaded { name, weights, .. } = loaded;
    ensure!(!query.follow_ground, "--follow-ground is for meshes");
    let end = |given: &Option<Coordinates>, marked: Option<Cell>, end: &str, option: &str| {
        given
            .as_ref()
            .map(Coordinates::cell)
            .transpose()?
            .or(marked)
            .with_context(|| format!("{name}: no {end} is marked; give --{option} X,Y"))
    };
    let (from, to) = (
        end(&query.from, loaded.start, "start", "from")?,
        end(&query.to, loaded.goal, "goal", "to")?,
    );
    let mut search = GridSearch::new(grid).with_context(|| name.clone())?;
    let options =
        query.search.for_grid(weights)?.with_partial(query.partial).with_smooth(query.smooth);
    let obstacle = match search.run(grid, from, to, options) {
        Ok(Status::Found) => None,
        Ok(Status::Unreachable) => Some(obstacle(grid, options, from, to)?),
        Ok(_) => bail!("{name}: {}", GridError::CostOverflow),
        Err(error @ GridError::OffGrid { cell, .. }) => bail!(
            "{name}: the {} {error}",
            if cell == AnyCell::of(from) { "start" } else { "goal" }
        ),
        Err(error) => return Err(error.into()),
    };
    let path = search.path(grid).ok();
    let cells = path.as_ref().map_or(&[][..], |path| path.cells());
    let scene = Scene {
        grid,
        weights,
        search: Some(&search),
        size: options.size,
        path: cells,
        ends: Some((from, to)),
    };
    if let Some(file) = &query.picture.file {
        file.write(&scene.picture())?;
    }
    Ok(Answer {
        drawing: draw::for_terminal(&scene),
        ends: [from.to_string(), to.to_string()],
        obstacle,
        route: path.as_ref().map(|path| Route {
            points: cells.iter().map(|cell| json!([cell.x, cell.y])).collect(),
            ends: [cells[0], cells[cells.len() - 1]].map(|cell| cell.to_string()),
            part: if query.smooth { "leg" } else { "step" },
            length: path.length(),
            cost: path.cost(),
        }),
        algorithm: search.algorithm().unwrap_or_default().to_string(),
        expanded: search.counters().expanded,
    })
}

fn obstacle(grid: &SquareGrid, options: Options<'_>, from: Cell, to: Cell) -> Result<String> {
    let mut blocked = Vec::new();
    for (end, cell) in [("start", from), ("goal", to)] {
        if !grid.is_open(cell) {
            blocked.push(format!("the {end} is blocked by a wall"));
        } else if !grid.can_stop(cell, options)? {
            blocked.push(format!("the {end} is blocked for this agent"));
        }
    }
    Ok(match (blocked.is_empty(), grid.may_connect(from, to)) {
        (false, _) => blocked.join(", and "),
        (true, false) => "they are in separate regions".to_owned(),
        (true, true) => "this agent cannot get through".to_owned(),
    })
}
