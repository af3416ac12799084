//! Waypoint graphs in a `.wway` file.

use alloc::vec::Vec;

use wendway_graph::{Point, Waypoint, WaypointGraph};

use super::bytes::{Sections, Tag, Writer, graph_error};
use crate::ReadError;

pub(super) const TAG: Tag = *b"WAYP";

/// A waypoint's position, whether it is open, and where its edges lead at what cost.
type Node = (Point, bool, Vec<(u32, f32)>);

pub(super) fn write(file: &mut Writer, graph: &WaypointGraph) {
    let node = |node| {
        (graph.position_of(node).unwrap_or_default(), graph.is_open(node), graph.edges(node))
    };
    write_nodes(file, graph.nodes().map(node));
}

/// Writes a graph that is given as the parts of each [`Node`].
pub(super) fn write_nodes(
    file: &mut Writer,
    nodes: impl Iterator<Item = (Point, bool, impl Iterator<Item = (Waypoint, f32)>)>,
) {
    file.section_with(TAG, |file| {
        file.list_with(nodes, |file, (position, open, edges)| {
            file.put((position, open));
            file.list(edges.map(|(to, cost)| (to.0, cost)));
        });
    });
}

pub(super) fn read(sections: &mut Sections<'_>) -> Result<WaypointGraph, ReadError> {
    let (nodes, mut graph): (Vec<Node>, _) = (sections.required(TAG)?, WaypointGraph::new());
    sections.limits.check_polygons(nodes.len() as u64, 0)?;
    for &(position, open, _) in &nodes {
        graph
            .add_waypoint(position)
            .and_then(|node| graph.set_open(node, open))
            .map_err(graph_error)?;
    }
    for (from, (.., edges)) in graph.nodes().zip(nodes) {
        edges
            .into_iter()
            .try_for_each(|(to, cost)| graph.set_edge(from, Waypoint(to), cost))
            .map_err(graph_error)?;
    }
    Ok(graph)
}
