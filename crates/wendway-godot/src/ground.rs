//! A built map, in a navigator of its own, and the questions that scripts ask of it.

use godot::prelude::*;
use wendway::{
    ErrorKind, MapId, MapKind, Navigator, Path, PathOptions, Point, Sight, Space, Weights,
};

use crate::fault::{Fault, Result, not_negative, require};
use crate::space::{level, point, vector};

pub struct Ground {
    pub navigator: Navigator,
    pub map: MapId,
    pub kind: MapKind,
    pub space: Space,
    /// The links that the map came with, unless it is a mesh. A link node between the same cells takes the place of one.
    pub own_links: Vec<wendway::Link>,
    /// Whether paths on a square grid are straightened.
    pub smooth: bool,
    /// Counts the changes to the map, so that a drawing knows when it is out of date.
    pub edits: u64,
    /// Whether a change may have made a better way than the agents' paths take.
    pub has_opened: bool,
}

/// Turns the library's error for a position that is off the map into an answer, since a click may land anywhere.
pub fn unless_off_map<T>(outcome: wendway::Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::OffMap => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}

/// The weights for a list in which the index is the terrain. Terrains beyond the list weigh 1.
pub fn weights_of(list: &[f32]) -> Result<Weights> {
    require!(list.len() <= 255, "`terrain_weights` has {} entries; give at most 255", list.len());
    list.iter().zip(0..=u8::MAX).try_fold(Weights::new(), |weights, (&weight, terrain)| {
        let fault = |rule| Fault(format!("`terrain_weights[{terrain}]` is {weight}; {rule}"));
        weights.with(terrain, weight).map_err(fault)
    })
}

/// Checks a `terrain_weights` property.
pub fn checked_weights(list: &PackedFloat32Array) -> Result<Vec<f32>> {
    if !list.is_empty() {
        weights_of(list.as_slice())?;
    }
    Ok(list.to_vec())
}

impl Ground {
    pub fn map(&self) -> Result<&wendway::Map> {
        Ok(self.navigator.map(self.map)?)
    }

    /// The options for a query that keeps `radius` from the walls.
    fn options(&self, radius: f32) -> Result<PathOptions> {
        Ok(PathOptions::default().with_radius(not_negative("radius", radius)?))
    }

    /// Whether this map's paths are to be straightened. Those on a mesh always are straight.
    pub fn smooths(&self) -> bool {
        self.smooth && self.kind == MapKind::Square
    }

    /// The nearest place to stand, at any distance.
    pub fn nearest(&self, position: Vector3, options: &PathOptions) -> Result<Option<Point>> {
        let mut options = options.clone();
        // On a grid, this one query of the library takes a size in cells and refuses a radius.
        if self.is_grid() {
            options.size = self.cells_across(std::mem::take(&mut options.radius));
        }
        Ok(self.map()?.nearest(point(position), f32::INFINITY, &options)?)
    }

    pub fn closest_point(&mut self, position: Vector3, radius: f32) -> Result<Vector3> {
        let options = self.options(radius)?;
        let mut nearest = self.nearest(position, &options)?;
        if let Some(place) = nearest.filter(|_| self.is_grid() && radius > 0.0) {
            // The place may be at the very edge of its cell. A path starts where the whole body has room.
            let path = self.navigator.find_path(self.map, place, place, &options)?;
            nearest = path.points.first().copied();
        }
        nearest.map(vector).ok_or_else(|| no_room(radius))
    }

    pub fn is_grid(&self) -> bool {
        matches!(self.kind, MapKind::Square | MapKind::Hex | MapKind::Voxel)
    }

    /// How many cells each way a body takes. Only on a square grid can that be more than one.
    pub fn cells_across(&self, radius: f32) -> u32 {
        let width = self.cell_width().filter(|_| self.kind == MapKind::Square);
        width.map_or(1, |width| ((2.0 * radius / width - 1e-4).ceil() as u32).max(1))
    }

    /// Asks a question about a start. If it has no answer, asks again from the nearest place to stand, since a
    /// body that leans on a wall is often a little off the map.
    pub fn ask_from<T>(
        &mut self,
        from: Vector3,
        options: &PathOptions,
        ask: impl Fn(&mut Navigator, MapId, Point) -> wendway::Result<Option<T>>,
    ) -> Result<Option<T>> {
        if let Some(answer) =
            unless_off_map(ask(&mut self.navigator, self.map, point(from)))?.flatten()
        {
            return Ok(Some(answer));
        }
        let Some(start) = self.nearest(from, options)?.filter(|&start| start != point(from)) else {
            return Ok(None);
        };
        Ok(unless_off_map(ask(&mut self.navigator, self.map, start))?.flatten())
    }

    pub fn find_path(
        &mut self,
        [from, to]: [Vector3; 2],
        partial: bool,
        radius: f32,
    ) -> Result<Option<Path>> {
        let options = self.options(radius)?;
        let follows_ground = self.space != Space::Flat;
        let route = options
            .clone()
            .with_smooth(self.smooths())
            .with_follow_ground(follows_ground)
            .with_partial(partial);
        let find = |ground: &mut Self, to: Point| {
            ground.ask_from(from, &options, |navigator, map, from| {
                Ok(Some(navigator.find_path(map, from, to, &route)?)
                    .filter(|path| !path.points.is_empty()))
            })
        };
        match find(self, point(to))? {
            // A grid has no partial path to a position beyond its edge.
            None if partial => self.nearest(to, &options)?.map_or(Ok(None), |to| find(self, to)),
            path => Ok(path),
        }
    }

    pub fn is_reachable(&mut self, ends: [Vector3; 2], radius: f32) -> Result<bool> {
        self.connects(ends, &self.options(radius)?)
    }

    pub fn connects(&mut self, [from, to]: [Vector3; 2], options: &PathOptions) -> Result<bool> {
        let answer = self.ask_from(from, options, |navigator, map, from| {
            Ok(navigator.is_connected(map, from, point(to), options)?.then_some(()))
        });
        Ok(answer?.is_some())
    }

    pub fn random_point(&mut self, from: Vector3, distance: f32, radius: f32) -> Result<Vector3> {
        require!(distance >= 0.0, "`max_distance` is {distance}; make it 0 or more");
        // The engine's generator gives the seed, so that `seed()` makes the points repeat.
        let (options, seed) = (self.options(radius)?, godot::global::randi() as u64);
        let found = self.ask_from(from, &options, |navigator, map, from| {
            navigator.random_position(map, from, distance, seed, &options)
        });
        found?.map(vector).ok_or_else(|| no_room(radius))
    }

    /// Where a line along the ground is stopped. One that starts off the map is stopped at its start.
    pub fn raycast(&self, [from, to]: [Vector3; 2]) -> Result<Option<Vector3>> {
        let map = self.map()?;
        let cast = |to: Vector3| unless_off_map(map.raycast(point(from), point(to), &Sight::new()));
        // On a grid the library lets a line start and end in a wall, so that walls can be seen.
        let is_in_wall = |position| {
            self.kind != MapKind::Mesh
                && map.node_at(point(position)).and_then(|cell| map.is_open(cell)) == Ok(false)
        };
        if cast(from)?.is_none() || is_in_wall(from) {
            return Ok(Some(from));
        }
        if let Some(hit) = cast(to)? {
            return Ok(hit.map(|hit| vector(hit.position)).or(is_in_wall(to).then_some(to)));
        }
        // The line leaves a grid. Find the edge by halving, and cast as far as that.
        let (mut inside, mut outside) = (from, to);
        for _ in 0..32 {
            let middle = inside.lerp(outside, 0.5);
            *if cast(middle)?.is_some() { &mut inside } else { &mut outside } = middle;
        }
        Ok(Some(cast(inside)?.flatten().map_or(inside, |hit| vector(hit.position))))
    }

    /// How far apart a grid's cells are, or 1 on a map whose costs are in world units.
    pub fn cost_unit(&self) -> f32 {
        self.cell_steps().map_or(1.0, |[a, b]| (a.length() + b.length()) / 2.0)
    }

    /// The least distance between opposite sides of a square grid's cell.
    pub fn cell_width(&self) -> Option<f32> {
        self.cell_steps().map(|[a, b]| a.cross(b).length() / a.length().max(b.length()))
    }

    /// On a square or hex grid, the steps from a cell to its neighbours in the next column and in the next row.
    pub fn cell_steps(&self) -> Option<[Vector3; 2]> {
        let map =
            self.map().ok().filter(|_| matches!(self.kind, MapKind::Square | MapKind::Hex))?;
        let centre = |cell| map.position_of(cell).ok().map(vector::<Vector3>);
        let first = centre((0, 0))?;
        let [across, down] =
            [(1, 0), (0, 1)].map(|cell| centre(cell).map(|it| level(self.space, it - first)));
        // A grid that is one cell wide has no neighbour to measure by, so its cells are taken to be square.
        let up = if self.space == Space::Flat { Vector3::BACK } else { Vector3::DOWN };
        let across = across.or(down.map(|down| down.cross(up)))?;
        Some([across, down.unwrap_or(up.cross(across))])
    }
}

pub fn no_room(radius: f32) -> Fault {
    Fault(format!(
        "the map has no room anywhere for a radius of {radius}; make the radius smaller, or the floor wider"
    ))
}
