//! What is round a position: the nearest wall, where a move ends, and the cells that are in view.

use alloc::vec::Vec;

use wendway_grid::{HexGrid, SquareGrid};

use crate::content::{WaypointMap, cell_of};
use crate::error::{require, support};
use crate::ground::{Ground, Spot};
use crate::vector::rounding_error;
use crate::{Error, Map, MapKind, Node, PathOptions, Point, Position, Result, Sight, View, Wall};

impl Map {
    /// The nearest wall within `distance`, on the same floor, for an agent with these options. The result is `None` if there is
    /// none, and an error if the agent cannot stand at `position` or [snap](PathOptions::snap) to somewhere that it can.
    ///
    /// A wall is whatever stops the agent's middle: the edge of the map, ground that it cannot enter, a thin wall or a
    /// cliff. So on a mesh it is a radius before the level's own, and on a grid half a cell for each cell of size above 1.
    pub fn nearest_wall(
        &self,
        position: impl Position,
        distance: f32,
        options: &PathOptions,
    ) -> Result<Option<Wall>> {
        require(distance >= 0.0, "the distance must not be negative or NaN")?;
        support(self.map_kind() != MapKind::Waypoints, WaypointMap::NO_WALLS)?;
        self.standing(self.point(position)?, options, |ground, spot| {
            let [position, facing] = ground.nearest_wall(spot, distance.into())?;
            let away = self.horizontal_offset(position, spot.position);
            // On the wall itself, rounding hides which way is away.
            let is_clear = away.length() > 100.0 * rounding_error(position);
            let normal = if is_clear { away.direction().point() } else { facing };
            Some(Wall { position, distance: away.length() as f32, normal })
        })
    }

    /// Where an agent with these options ends up if it moves from one position straight towards another, and slides along
    /// any wall in the way. The height of `towards` counts only in flight. It is an error if the agent cannot stand at `from`
    /// or [snap](PathOptions::snap) to somewhere that it can.
    pub fn slide(
        &self,
        from: impl Position,
        towards: impl Position,
        options: &PathOptions,
    ) -> Result<Point> {
        support(self.map_kind() != MapKind::Waypoints, WaypointMap::NO_WALLS)?;
        let towards = self.point(towards)?;
        self.standing(self.point(from)?, options, |ground, spot| {
            ground.slide(spot, towards).position
        })
    }

    /// The cells of a square or hex grid that can be seen from a cell, which comes first.
    ///
    /// A cell that does not block sight is listed exactly when [`raycast`](Self::raycast) finds nothing in the way, so two such
    /// cells see each other or neither does. A cell that blocks is listed if any part of it can be seen, so that a room's walls show.
    pub fn field_of_view(
        &self,
        from: impl Into<Node>,
        view: &View,
        sight: &Sight,
    ) -> Result<Vec<Node>> {
        let from = from.into();
        let cells =
            match (self.content.downcast::<SquareGrid>(), self.content.downcast::<HexGrid>()) {
                (Some(grid), _) => grid.field_of_view(cell_of(grid, from)?, view, sight)?,
                (_, Some(grid)) => grid.field_of_view(cell_of(grid, from)?, view, sight)?,
                _ => {
                    return Err(Error::unsupported(
                        "only square and hex grids have fields of view",
                    ));
                }
            };
        Ok(cells.into_iter().map(Node::of).collect())
    }

    /// Gives `act` the ground, and the spot at which an agent with these options stands when it is put at `position`.
    fn standing<T>(
        &self,
        position: Point,
        options: &PathOptions,
        act: impl FnOnce(&dyn Ground, Spot) -> T,
    ) -> Result<T> {
        self.check_options_off_path(options)?;
        support(
            options.overrides.is_empty(),
            "overrides are for searches; edit the map to give it a wall",
        )?;
        self.with_ground(options, |ground| {
            let spot = ground.locate(position, options.snap, options.snap_height)?;
            spot.map(|spot| act(ground, spot)).ok_or_else(|| Error::cannot_stand(position))
        })
    }
}
