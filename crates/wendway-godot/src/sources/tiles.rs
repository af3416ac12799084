//! A grid from `TileMapLayer`s, kept up to date as their tiles change.
//!
//! The engine has no signal for a changed cell, so some of the cells are read again in each frame.

use std::collections::HashMap;

use godot::classes::{TileData, TileMapLayer, TileSet};
use godot::prelude::*;
use wendway::{Map, MapId, Navigator, Rules};

use super::lattice::Lattice;
use super::scene::{IGNORE_GROUP, Part, Scene, terrain_of};
use crate::fault::{Fault, Result, describe, require};

/// The names of the custom data layers that a `TileSet` may have.
const WALL_DATA: &str = "wendway_wall";
const TERRAIN_DATA: &str = "wendway_terrain";

#[derive(Clone, Copy, PartialEq)]
pub struct TileOptions {
    pub rules: Rules,
    pub empty_cells_are_open: bool,
}

/// What a tile, or a stack of tiles, means to an agent.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cell {
    is_wall: bool,
    terrain: u8,
}

/// All that decides where a layer's tiles lie.
#[derive(PartialEq)]
struct Layout {
    transform: Transform2D,
    /// The size and shape of the tiles, and the positions of two of them, if the layer has a `TileSet`.
    tiles: Option<(Vector2i, i32, [Vector2; 2])>,
}

impl Layout {
    fn of(layer: &Gd<TileMapLayer>) -> Self {
        let samples = || [Vector2i::RIGHT, Vector2i::DOWN].map(|cell| layer.map_to_local(cell));
        let tiles = layer
            .get_tile_set()
            .map(|it| (it.get_tile_size(), it.get_tile_shape().ord(), samples()));
        Self { transform: layer.get_global_transform(), tiles }
    }
}

struct Layer {
    node: Gd<TileMapLayer>,
    /// What the layer's groups and metadata say of all its tiles.
    base: Cell,
    layout: Layout,
    used: Rect2i,
    /// From the first layer's coordinates to this one's.
    from_first: Transform2D,
}

pub struct Tiles {
    layers: Vec<Layer>,
    lattice: Lattice,
    options: TileOptions,
    collision_mask: u32,
    /// The cells as the map has them, row by row.
    cells: Vec<Cell>,
    /// The index of the next cell to read again.
    next: usize,
}

impl Tiles {
    pub fn build(scene: &Scene, options: &TileOptions) -> Result<(Map, Self)> {
        let mut layers: Vec<_> = scene.parts()?.into_iter().filter_map(Layer::new).collect();
        // The first layer sets the lattice, so it must be one that has tiles.
        let first = layers.iter().find(|layer| layer.has_tiles());
        let Some((first, Some(tile_set))) =
            first.map(|it| (it.node.clone(), it.node.get_tile_set()))
        else {
            let root = describe(&scene.root()?);
            return Err(Fault(format!(
                "there is no TileMapLayer with tiles under {root}; paint some, or set `source_root`"
            )));
        };
        let (transform, mut corners) = (first.get_global_transform(), Vec::new());
        for layer in &mut layers {
            layer.align(&first)?;
            corners.extend(layer.corners());
        }
        let lattice = Lattice::covering(&first, &tile_set, &corners)?;
        let (blank, last) = (lattice.map(transform, options.rules)?, lattice.size - Vector2i::ONE);
        let (options, collision_mask) = (*options, scene.collision_mask);
        let mut tiles =
            Self { layers, lattice, options, collision_mask, cells: Vec::new(), next: 0 };

        let mut known = HashMap::new();
        let cells =
            (0..blank.nodes().len()).map(|index| tiles.read(tiles.cell_at(index), &mut known));
        tiles.cells = cells.collect::<Result<_>>()?;
        let open: Vec<_> = tiles.cells.iter().map(|cell| !cell.is_wall).collect();
        require!(
            open.contains(&true),
            "every tile is a wall; paint a floor, or turn on `empty_cells_are_open`"
        );
        let terrain: Vec<_> = tiles.cells.iter().map(|cell| cell.terrain).collect();
        // Only a navigator can edit a map.
        let mut editor = Navigator::new();
        let map = editor.add_map(blank)?;
        editor.set_open_cells(map, (0, 0), last.to_tuple(), &open)?;
        editor.set_kinds(map, (0, 0), last.to_tuple(), &terrain)?;
        Ok((editor.remove_map(map)?, tiles))
    }

    /// Whether the grid still covers the layers, or else must be built again.
    pub fn fit(&self) -> bool {
        self.layers.iter().all(|Layer { node, layout, used, .. }| {
            node.is_instance_valid() && node.is_inside_tree() && Layout::of(node) == *layout && {
                let now = node.get_used_rect();
                now == *used || !self.options.empty_cells_are_open && used.encloses(now)
            }
        })
    }

    /// Reads up to `count` cells again, and edits the map where they have changed. The layers must [fit](Self::fit).
    /// Returns whether any has changed.
    pub fn scan(&mut self, count: usize, navigator: &mut Navigator, map: MapId) -> Result<bool> {
        let (mut known, mut has_changed) = (HashMap::new(), false);
        for _ in 0..count.min(self.cells.len()) {
            let (index, at) = (self.next, self.cell_at(self.next));
            self.next = (index + 1) % self.cells.len();
            let cell = self.read(at, &mut known)?;
            if cell != self.cells[index] {
                navigator.set_open(map, at.to_tuple(), !cell.is_wall)?;
                navigator.set_kind(map, at.to_tuple(), cell.terrain)?;
                (self.cells[index], has_changed) = (cell, true);
            }
        }
        Ok(has_changed)
    }

    fn cell_at(&self, index: usize) -> Vector2i {
        Vector2i::new(index as i32 % self.lattice.size.x, index as i32 / self.lattice.size.x)
    }

    /// Reads a cell from every layer. `known` has the tiles that have been looked into already.
    fn read(&self, at: Vector2i, known: &mut HashMap<InstanceId, Cell>) -> Result<Cell> {
        let (centre, mut cell, mut has_ground) = (self.lattice.centre(at), Cell::default(), false);
        for layer in self.layers.iter().filter(|layer| layer.has_tiles() && layer.node.is_enabled())
        {
            let coords = layer.node.local_to_map(layer.from_first * centre);
            has_ground |= self.options.empty_cells_are_open && layer.used.contains_point(coords);
            let tile = match layer.node.get_cell_tile_data(coords) {
                Some(data) => match known.get(&data.instance_id_unchecked()) {
                    Some(&tile) => tile,
                    None => {
                        let tile = layer.look_into(&data, self.collision_mask)?;
                        known.insert(data.instance_id_unchecked(), tile);
                        tile
                    }
                },
                None if layer.node.get_cell_source_id(coords) == -1 => continue,
                // A tile that is a scene has no data.
                None => Cell::default(),
            };
            has_ground = true;
            cell.is_wall |= tile.is_wall || layer.base.is_wall;
            let terrains = [tile.terrain, layer.base.terrain, cell.terrain];
            cell.terrain = terrains.into_iter().find(|&terrain| terrain != 0).unwrap_or(0);
        }
        Ok(Cell { is_wall: cell.is_wall || !has_ground, ..cell })
    }
}

impl Layer {
    fn new(Part { node, is_wall, terrain }: Part) -> Option<Self> {
        let node = node.try_cast::<TileMapLayer>().ok()?;
        let (layout, used) = (Layout::of(&node), node.get_used_rect());
        Some(Self {
            node,
            base: Cell { is_wall, terrain },
            layout,
            used,
            from_first: Transform2D::IDENTITY,
        })
    }

    fn has_tiles(&self) -> bool {
        self.layout.tiles.is_some() && self.used.has_area()
    }

    /// Works out where the first layer's tiles lie in this one, and checks that each lies on one tile.
    fn align(&mut self, first: &Gd<TileMapLayer>) -> Result<()> {
        if !self.has_tiles() {
            return Ok(());
        }
        let (transform, name) = (self.layout.transform, describe(&self.node.clone().upcast()));
        require!(
            transform.is_finite() && transform.determinant() != 0.0,
            "{name} has a scale of 0, or a transform that is not finite; give it a usable one"
        );
        self.from_first = transform.affine_inverse() * first.get_global_transform();
        let lie_on = |from: &Gd<TileMapLayer>, change: Transform2D, to: &Gd<TileMapLayer>| {
            [Vector2i::ZERO, Vector2i::RIGHT, Vector2i::DOWN].into_iter().all(|cell| {
                let centre = change * from.map_to_local(cell);
                to.map_to_local(to.local_to_map(centre)).distance_to(centre) < 0.5
            })
        };
        require!(
            lie_on(first, self.from_first, &self.node)
                && lie_on(&self.node, self.from_first.affine_inverse(), first),
            "the tiles of {name} do not line up with those of {}; put one of the two in the group `{IGNORE_GROUP}`",
            describe(&first.clone().upcast())
        );
        Ok(())
    }

    /// The centres of the tiles at the corners of the used rectangle, in the first layer's coordinates.
    fn corners(&self) -> impl Iterator<Item = Vector2> {
        let (low, high) = (self.used.position, self.used.end() - Vector2i::ONE);
        let cells = [low, Vector2i::new(high.x, low.y), high, Vector2i::new(low.x, high.y)];
        let cells = cells.into_iter().filter(|_| self.has_tiles());
        cells.map(|cell| self.from_first.affine_inverse() * self.node.map_to_local(cell))
    }

    fn look_into(&self, data: &Gd<TileData>, collision_mask: u32) -> Result<Cell> {
        let Some(tile_set) = self.node.get_tile_set() else { return Ok(Cell::default()) };
        let custom = |name: &str| {
            (tile_set.get_custom_data_layer_by_name(name) >= 0).then(|| data.get_custom_data(name))
        };
        let collides = physics_layers(&tile_set, collision_mask)
            .any(|it| data.get_collision_polygons_count(it) > 0);
        let terrain = custom(TERRAIN_DATA).map(|terrain| {
            let layer = describe(&self.node.clone().upcast());
            terrain_of(&terrain, &format!("the custom data `{TERRAIN_DATA}` of a tile in {layer}"))
        });
        Ok(Cell {
            is_wall: collides && self.node.is_collision_enabled()
                || custom(WALL_DATA).is_some_and(|it| it.booleanize()),
            terrain: terrain.transpose()?.unwrap_or(0),
        })
    }
}

/// The indices of a tile set's physics layers that are in a mask.
pub fn physics_layers(tile_set: &Gd<TileSet>, mask: u32) -> impl Iterator<Item = i32> {
    let all = 0..tile_set.get_physics_layers_count();
    all.filter(move |&index| tile_set.get_physics_layer_collision_layer(index) & mask != 0)
}
