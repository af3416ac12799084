//! Obstacles and areas that come and go while the game runs.

use alloc::vec::Vec;

use wendway_navmesh::internal::Overlay;

use crate::placed::PlacedShape;
use crate::{MapId, Navigator, Point, Position, Result, Shape, ShapeId};

/// The units of work that an edit of a shape takes from the next update's searches.
const SHAPE_COST: u32 = 2000;
/// Of a mesh's layers that no agent or request uses, an edit keeps this many, the oldest, and frees the rest.
const MOST_IDLE_LAYERS: usize = 8;

/// # Obstacles and areas
///
/// A shape can be put on any mesh or grid, and stays through [`replace_map`](Self::replace_map) and changes of
/// tiles. Queries see each edit at once, and agents at the next update. A shape that is refused changes nothing.
impl Navigator {
    /// Adds an obstacle. On a mesh, each agent keeps its own radius from it. On a grid, it shuts every cell that
    /// it overlaps. An agent that it covers is [moved out](crate::EventKind::Displaced).
    pub fn add_obstacle(&mut self, map: MapId, shape: &Shape) -> Result<ShapeId> {
        self.add_shape(map, shape, None)
    }

    /// Paints a kind of terrain over the ground that a shape reaches, or on a grid over the cells whose centres it
    /// covers. Where areas overlap, the highest `priority` wins, and of those the area that was added last.
    pub fn add_area(
        &mut self,
        map: MapId,
        shape: &Shape,
        kind: u8,
        priority: u32,
    ) -> Result<ShapeId> {
        self.add_shape(map, shape, Some((priority, kind)))
    }

    /// Moves an obstacle or an area to a position, and turns it to an [angle](Shape::with_angle) in degrees.
    pub fn move_shape(
        &mut self,
        shape: ShapeId,
        position: impl Position,
        angle: f32,
    ) -> Result<()> {
        let old = self.world.shapes.get(shape)?;
        let position: Point = self.map(old.map)?.point(position)?;
        let moved = old.shape.clone().with_position(position).with_angle(angle);
        self.change_shape(shape, PlacedShape { shape: moved, ..*old })
    }

    /// Opens or shuts an obstacle or an area, like a door. A shut area is an obstacle, and an open obstacle is in
    /// nobody's way.
    pub fn set_shape_open(&mut self, shape: ShapeId, open: bool) -> Result<()> {
        self.change_shape(
            shape,
            PlacedShape { is_open: open, ..self.world.shapes.get(shape)?.clone() },
        )
    }

    /// Removes an obstacle or an area, which leaves the ground as it would be had the shape never been there.
    pub fn remove_shape(&mut self, shape: ShapeId) -> Result<()> {
        let &PlacedShape { map, number, .. } = self.world.shapes.get(shape)?;
        self.put_overlay(map, number, None)?;
        self.world.shapes.remove(shape).map(drop)
    }

    /// Takes a tile in which a mesh's [pieces](crate::Map::pieces) have changed for agents of up to this `radius`,
    /// so that a drawing can be kept up to date. Each change is given once, so ask for the widest agent that is drawn. The tile is given by its low and high corners, and is one of up to
    /// 32 by 32 squares that divide the map. At first every tile has changed, and so has every tile once the map
    /// or a part of it has been replaced.
    pub fn next_changed_tile(&mut self, map: MapId, radius: f32) -> Result<Option<[Point; 2]>> {
        self.world.maps.get_mut(map)?.next_redrawn(radius)
    }

    fn add_shape(
        &mut self,
        map: MapId,
        shape: &Shape,
        paint: Option<(u32, u8)>,
    ) -> Result<ShapeId> {
        let number = self.map(map)?.overlays().next_id;
        let placed =
            PlacedShape { map, number, shape: shape.clone(), paint, is_open: paint.is_some() };
        let overlay = placed.overlay(self.map(map)?)?;
        let id = self.world.shapes.insert(placed)?;
        let outcome = self.put_overlay(map, number, Some(overlay));
        outcome.map(|()| id).inspect_err(|_| _ = self.remove_shape(id))
    }

    fn change_shape(&mut self, id: ShapeId, new: PlacedShape) -> Result<()> {
        self.put_overlay(new.map, new.number, Some(new.overlay(self.map(new.map)?)?))?;
        *self.world.shapes.get_mut(id)? = new;
        Ok(())
    }

    fn put_overlay(&mut self, map: MapId, number: u32, overlay: Option<Overlay>) -> Result<()> {
        self.free_idle_layers(map)?;
        let edited = self.edit(map)?;
        let (version, was_bare) = (edited.version, edited.map.overlays().all.is_empty());
        let boxes = edited.put_overlay(number, overlay)?;
        if edited.version == version {
            return Ok(());
        }
        for cells in boxes.into_iter().flatten() {
            self.each_field(map, &|field, _| field.note_edit(cells))?;
        }
        // However many shapes move, searches keep half of their share.
        let searches = &mut self.budgets.searches;
        if !searches.owes_more_than((self.settings.budget / 4).saturating_sub(SHAPE_COST)) {
            searches.spend(SHAPE_COST.min(self.settings.budget / 4));
        }
        if was_bare { self.make_layers(map) } else { Ok(()) }
    }

    /// Makes the layers of a mesh that its agents and requests need, so that no update has to.
    pub(super) fn make_layers(&self, map: MapId) -> Result<()> {
        let Ok(mesh) = self.map(map)?.mesh_map() else { return Ok(()) };
        self.world.path_options_on(map).try_for_each(|options| mesh.make_layer(options))
    }

    /// Every layer of a mesh is cut by every edit, so those that are not in use are worth freeing.
    fn free_idle_layers(&mut self, map: MapId) -> Result<()> {
        let Ok(mesh) = self.map(map)?.mesh_or_error() else { return Ok(()) };
        if mesh.layer_bodies().count() <= MOST_IDLE_LAYERS {
            return Ok(());
        }
        let mut bodies = alloc::vec![mesh.body(0.0, 0.0)?];
        for body in self
            .world
            .path_options_on(map)
            .flat_map(|options| mesh.body(options.radius, options.height))
        {
            bodies.extend((!bodies.contains(&body)).then_some(body));
        }
        let idle: Vec<_> = mesh.layer_bodies().filter(|body| !bodies.contains(body)).collect();
        if idle.len() <= MOST_IDLE_LAYERS {
            return Ok(());
        }
        bodies.extend(&idle[..MOST_IDLE_LAYERS]);
        self.world.maps.get_mut(map)?.keep_layers(bodies)
    }
}
