//! Levels that are seen from the side.

use alloc::format;
use alloc::vec::Vec;

use wendway_graph::{Waypoint, WaypointGraph};
use wendway_grid::SquareGrid;
use wendway_grid::internal::{Platforms, find_platforms};

use crate::error::require;
use crate::vector::Vector;
use crate::{Error, ErrorKind, Map, Movement, Node, PlatformStep, Platformer, Result};

impl Map {
    /// The waypoints at which a character can rest on this square grid, seen from the side, joined by all the ways in which it
    /// can walk, climb, jump and fall between them. [`platform_steps`](Self::platform_steps) says how to take a path over them.
    ///
    /// A waypoint is at the middle of the character's feet, and an edge costs its seconds times the [weight](Self::weights) of
    /// the cell that it ends in. The character never touches a cell of an impassable kind, or the level's edge. The result has
    /// the grid's places, and does not follow its edits.
    pub fn platforms(&self, character: &Platformer) -> Result<Self> {
        let grid = self.content.downcast::<SquareGrid>();
        let grid =
            grid.ok_or_else(|| Error::unsupported("only a square grid can be a side-on level"))?;
        let Platforms { positions, mut steps } = find_platforms(grid, character, self.weights())?;
        require(
            !positions.is_empty(),
            "the character can stand nowhere; check its size and the sign of gravity",
        )?;
        let mut graph = WaypointGraph::new();
        positions.into_iter().try_for_each(|position| graph.add_waypoint(position).map(drop))?;
        // Of two ways between the same waypoints, the cheaper is kept.
        steps.sort_by(|a, b| a.0.cmp(&b.0).then(a.2.total_cmp(&b.2)));
        steps.dedup_by_key(|step| step.0);
        steps.iter().try_for_each(|&([from, to], _, cost)| {
            graph.set_edge(Waypoint(from), Waypoint(to), cost)
        })?;
        let mut map = Self::from(graph);
        map.legend.places = self.legend.places.clone();
        map.legend.platform_steps = steps.into_iter().map(|(ends, step, _)| (ends, step)).collect();
        Ok(map)
    }

    /// How a character takes a path over the waypoints of [`platforms`](Self::platforms), given the path's
    /// [nodes](crate::Path::nodes). A straight walk or climb is one step, however many waypoints it passes.
    pub fn platform_steps(&self, nodes: &[Node]) -> Result<Vec<PlatformStep>> {
        let (known, mut steps) = (&self.legend.platform_steps, Vec::<PlatformStep>::new());
        for &[from, to] in nodes.array_windows() {
            let ends = [from.waypoint()?.0, to.waypoint()?.0];
            let step = known.binary_search_by_key(&ends, |step| step.0).map(|at| known[at].1).map_err(|_| {
                Error::about_nodes(ErrorKind::BadValue, |first| {
                    let [from, to] = ends.map(|number| number.saturating_add(first.into()));
                    format!("no step that `platforms` has made leads from waypoint {from} to waypoint {to}")
                })
            })?;
            let goes_on = |last: &&mut PlatformStep| {
                let is_steady = matches!(step.movement, Movement::Walk | Movement::Climb);
                is_steady
                    && last.movement == step.movement
                    && Vector::from(last.velocity).dot(step.velocity.into()) > 0.0
            };
            match steps.last_mut().filter(goes_on) {
                Some(last) => {
                    (last.to, last.seconds, last.ends_on_ladder) =
                        (step.to, last.seconds + step.seconds, step.ends_on_ladder)
                }
                None => steps.push(step),
            }
        }
        Ok(steps)
    }
}
