//! The grid whose cells lie exactly on the tiles of a `TileMapLayer`.
//!
//! Godot numbers isometric and hexagonal tiles in twelve ways. Going through the tiles' positions serves them all.

use godot::classes::tile_set::{TileOffsetAxis, TileShape};
use godot::classes::{TileMapLayer, TileSet};
use godot::prelude::*;
use wendway::{Hex, Map, Placement, Rules, Space};

use crate::fault::{Result, require};
use crate::space::{point, vector};

/// A larger grid would take many seconds to read, and is more likely to come from a stray tile.
const MOST_CELLS: f32 = 16_777_216.0;

pub struct Lattice {
    /// From a cell's column and row to its centre in the layer, apart from any stagger.
    to_layer: Transform2D,
    hex: Option<Hex>,
    pub size: Vector2i,
}

impl Lattice {
    /// The lattice of a layer's tiles that covers some positions in the layer, each a tile's centre.
    pub fn covering(
        layer: &Gd<TileMapLayer>,
        tile_set: &Gd<TileSet>,
        centres: &[Vector2],
    ) -> Result<Self> {
        let Vector2 { x: width, y: height } = tile_set.get_tile_size().to_vector2();
        let in_rows = tile_set.get_tile_offset_axis() == TileOffsetAxis::HORIZONTAL;
        let overlap = if tile_set.get_tile_shape() == TileShape::HEXAGON { 0.75 } else { 1.0 };
        let (a, b, hex) = match tile_set.get_tile_shape() {
            TileShape::SQUARE => ([width, 0.0], [0.0, height], None),
            TileShape::ISOMETRIC => {
                ([width / 2.0, height / 2.0], [-width / 2.0, height / 2.0], None)
            }
            _ if in_rows => ([width, 0.0], [0.0, height * overlap], Some(Hex::PointyOdd)),
            _ => ([width * overlap, 0.0], [0.0, height], Some(Hex::FlatOdd)),
        };
        let [a, b] = [a, b].map(Vector2::from_array);
        let mut to_layer = Transform2D { a, b, origin: layer.map_to_local(Vector2i::ZERO) };

        let to_cell = to_layer.affine_inverse();
        let cells = centres.iter().map(|&centre| (to_cell * centre).round());
        let (low, high) = cells.fold((Vector2::INF, -Vector2::INF), |(low, high), cell| {
            (low.coord_min(cell), high.coord_max(cell))
        });
        // Staggered tiles reach a little beyond those at the corners. Starting on an even line keeps the stagger.
        let margin =
            Vector2::splat(if tile_set.get_tile_shape() == TileShape::SQUARE { 0.0 } else { 2.0 });
        let low = if hex.is_some() { ((low - margin) / 2.0).floor() * 2.0 } else { low - margin };
        let size = high + margin - low + Vector2::ONE;
        require!(
            size.x * size.y <= MOST_CELLS,
            "the tiles span {} by {} cells, and a map may have {MOST_CELLS}; erase any stray tile, or use several maps",
            size.x,
            size.y
        );
        to_layer.origin = to_layer * low;
        Ok(Self { to_layer, hex, size: size.to_vector2i() })
    }

    /// A cell's centre, in the layer's coordinates.
    pub fn centre(&self, cell: Vector2i) -> Vector2 {
        let stagger = match self.hex {
            Some(Hex::PointyOdd) => Vector2i::new(cell.y % 2, 0),
            Some(_) => Vector2i::new(0, cell.x % 2),
            None => Vector2i::ZERO,
        };
        self.to_layer * (cell.to_vector2() + stagger.to_vector2() / 2.0)
    }

    /// An open grid on this lattice, for a layer with this global transform.
    pub fn map(&self, layer: Transform2D, rules: Rules) -> Result<Map> {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        let map = match self.hex {
            Some(hex) => Map::hex(width, height, hex)?,
            None => Map::square(width, height, rules)?,
        };
        let Transform2D { a, b, origin: first_centre } = layer * self.to_layer;
        let placement = |corner: Vector2| {
            Placement::from_steps(point(corner), &[point(a), point(b)]).with_space(Space::Flat)
        };
        let map = map.with_placement(placement(Vector2::ZERO))?;
        let corner_to_centre: Vector2 = vector(map.position_of((0, 0))?);
        Ok(map.with_placement(placement(first_centre - corner_to_centre))?)
    }
}
