//! Letting several entities ask for the same link on a grid or on waypoints.
//!
//! Such a map has at most one link from one node to another, and the link has no handle. So each entity makes a *claim* on
//! the link, which has the least cost that is claimed, and goes back to what the map had when the last claim is dropped.

use std::collections::HashMap;

use wendway::{MapId, Navigator, Node, Point, Result};

/// One entity's wish for a link.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    /// The map, and how many times it had been replaced. The count keeps an old claim from touching the new map's links.
    map: (MapId, u32),
    nodes: [Node; 2],
    cost: f32,
}

/// The costs that are wanted for each link that has been claimed. A link that the map had of its own counts among them.
#[derive(Debug, Default)]
pub(crate) struct Claims(HashMap<((MapId, u32), [Node; 2]), Vec<f32>>);

impl Claims {
    pub fn add(
        &mut self,
        navigator: &mut Navigator,
        map @ (id, _): (MapId, u32),
        [from, to]: [Point; 2],
        cost: f32,
    ) -> Result<Claim> {
        let level = navigator.map(id)?;
        let nodes = [level.node_at(from)?, level.node_at(to)?];
        let mut costs = self.0.get(&(map, nodes)).cloned().unwrap_or_else(|| {
            let is_same = |from, to| [level.node_at(from), level.node_at(to)] == nodes.map(Ok);
            level.links().iter().filter(|it| is_same(it.from, it.to)).map(|it| it.cost).collect()
        });
        // The navigator checks the new cost, even if another is less.
        navigator.set_link(id, from, to, cost)?;
        costs.push(cost);
        set_cheapest(navigator, id, nodes, &costs)?;
        self.0.insert((map, nodes), costs);
        Ok(Claim { map, nodes, cost })
    }

    /// Does nothing if the claim's map has been replaced or removed.
    pub fn remove(
        &mut self,
        navigator: &mut Navigator,
        Claim { map, nodes, cost }: Claim,
    ) -> Result<()> {
        let Some(mut costs) = self.0.remove(&(map, nodes)) else { return Ok(()) };
        if let Some(at) = costs.iter().position(|&other| other == cost) {
            costs.swap_remove(at);
        }
        let result = set_cheapest(navigator, map.0, nodes, &costs);
        if !costs.is_empty() {
            self.0.insert((map, nodes), costs);
        }
        result
    }

    /// Drops the claims on a map that has been replaced or removed.
    pub fn forget(&mut self, map: MapId) {
        self.0.retain(|((id, _), _), _| *id != map);
    }
}

/// Gives a link the least of some costs, or removes it if there are none.
fn set_cheapest(
    navigator: &mut Navigator,
    map: MapId,
    nodes: [Node; 2],
    costs: &[f32],
) -> Result<()> {
    let level = navigator.map(map)?;
    let (from, to) = (level.position_of(nodes[0])?, level.position_of(nodes[1])?);
    match costs.iter().copied().reduce(f32::min) {
        Some(cost) => navigator.set_link(map, from, to, cost),
        None => navigator.remove_link(map, from, to).map(drop),
    }
}
