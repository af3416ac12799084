//! Queries, whether answered at once or over several frames.

use super::{method, nodes, points};
use crate::class::Class;
use crate::error::{Error, Result};
use crate::values::{Batched, Reached, found, is_flat, node, point};

pub const QUERY: [&str; 4] = ["map", "from", "to", "options"];

pub fn add(class: &Class) -> mlua::Result<()> {
    method(class, "find_path", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from, to]) = points(navigator, &map, [from, to])?;
        Ok(found(navigator.find_path(map, from, to, &options.get()?)?))
    })?;
    method(class, "find_node_path", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from, to]) = nodes(navigator, &map, [from, to])?;
        Ok(found(navigator.find_node_path(map, from, to, &options.get()?)?))
    })?;
    method(class, "find_path_to_any", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from]) = points(navigator, &map, [from])?;
        let to = to.list(|goal| point(goal, is_flat(navigator.map(map)?)))?;
        Ok(found(navigator.find_path_to_any(map, from, &to, &options.get()?)?))
    })?;
    method(class, "find_node_path_to_any", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from]) = nodes(navigator, &map, [from])?;
        let to = to.list(|goal| node(goal, navigator.map(map)?))?;
        Ok(found(navigator.find_node_path_to_any(map, from, &to, &options.get()?)?))
    })?;
    method(
        class,
        "find_paths",
        ["map", "queries", "options"],
        |navigator, [map, queries, options]| {
            let queries = queries
                .list(|query| Ok(points(navigator, &map, query.pair("{ from, to }")?)?.1.into()))?;
            let paths = navigator.find_paths(map.get()?, &queries, &options.get()?)?;
            let paths = paths.into_iter().zip(1_usize..).map(|(path, index)| {
                path.map(Batched)
                    .map_err(|error| Error(format!("queries[{index}]: {}", Error::from(error).0)))
            });
            paths.collect::<Result<Vec<_>>>()
        },
    )?;
    method(class, "explored", ["map"], |navigator, [map]| Ok(navigator.explored(map.get()?)?))?;
    method(
        class,
        "movement_range",
        ["map", "from", "options"],
        |navigator, [map, from, options]| {
            let (map, [from]) = nodes(navigator, &map, [from])?;
            let range = navigator.movement_range(map, from, &options.get()?)?;
            Ok(range.into_iter().map(|(node, cost)| Reached { node, cost }).collect::<Vec<_>>())
        },
    )?;
    method(
        class,
        "movement_area",
        ["map", "from", "options"],
        |navigator, [map, from, options]| {
            let (map, [from]) = points(navigator, &map, [from])?;
            Ok(navigator.movement_area(map, from, &options.get()?)?)
        },
    )?;
    add_requests(class)
}

fn add_requests(class: &Class) -> mlua::Result<()> {
    method(class, "request_path", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from, to]) = points(navigator, &map, [from, to])?;
        Ok(navigator.request_path(map, from, to, &options.get()?)?)
    })?;
    method(class, "request_node_path", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from, to]) = nodes(navigator, &map, [from, to])?;
        Ok(navigator.request_node_path(map, from, to, &options.get()?)?)
    })?;
    method(class, "request_path_to_any", QUERY, |navigator, [map, from, to, options]| {
        let (map, [from]) = points(navigator, &map, [from])?;
        let to = to.list(|goal| point(goal, is_flat(navigator.map(map)?)))?;
        Ok(navigator.request_path_to_any(map, from, &to, &options.get()?)?)
    })?;
    method(class, "poll", ["request"], |navigator, [request]| {
        Ok(navigator.poll(request.get()?)?.ok_or("pending").and_then(found))
    })?;
    method(class, "cancel", ["request"], |navigator, [request]| {
        Ok(navigator.cancel(request.get()?)?)
    })
}
