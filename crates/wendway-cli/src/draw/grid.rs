//! A square grid, with the explored area showing on it.

use std::collections::HashMap;

use wendway::Weights;
use wendway_grid::{Cell, SquareGrid};
use wendway_picture::{Colour, Picture};

use super::Scene;
use crate::search::{Ends, cell_of};

#[derive(Debug)]
pub struct GridScene<'a> {
    grid: &'a SquareGrid,
    scene: &'a Scene<'a>,
    pub path: Vec<Cell>,
    pub ends: Option<(Cell, Cell)>,
    /// Whether each cell that the search reached was expanded.
    reached: HashMap<Cell, bool>,
}

impl<'a> GridScene<'a> {
    pub fn new(grid: &'a SquareGrid, scene: &'a Scene<'a>) -> Self {
        let path = scene.path.iter().flat_map(|path| &path.nodes).copied().map(cell_of).collect();
        let ends = match scene.ends {
            Some(Ends::Cells(ends)) => Some(ends.map(cell_of).into()),
            _ => None,
        };
        let reached = scene.explored.iter().map(|node| (cell_of(node.node), node.closed)).collect();
        Self { grid, scene, path, ends, reached }
    }

    /// The colour of the map alone.
    pub fn ground(&self, cell: Cell) -> Colour {
        match self.scene.weights.get(self.grid.kind(cell).unwrap_or_default()) {
            weight if !self.grid.is_open(cell) || weight == Weights::IMPASSABLE => Colour::WALL,
            ..1.0 => Colour::CHEAP,
            1.0 => Colour::OPEN,
            _ => Colour::DEAR,
        }
    }

    /// The colour of what the search has made of a cell, if it has reached it.
    pub fn explored(&self, cell: Cell) -> Option<Colour> {
        Some(if *self.reached.get(&cell)? { Colour::EXPANDED } else { Colour::WAITING })
    }

    /// The ground, showing through the explored area.
    fn colour(&self, cell: Cell) -> Colour {
        let ground = self.ground(cell);
        self.explored(cell).map_or(ground, |explored| {
            ground.towards(explored, if ground == Colour::OPEN { 1.0 } else { 0.3 })
        })
    }

    pub fn picture(&self) -> Picture {
        let mut picture = Picture::new(self.grid.width() as f32, self.grid.height() as f32);
        let middle =
            |cell: Cell| [cell.x, cell.y].map(|at| at as f32 + self.scene.size as f32 / 2.0);
        picture.tiles(|x, y| self.colour(Cell::new(x, y)));
        picture.path(self.path.iter().copied().map(middle));
        if let Some((from, to)) = self.ends {
            picture.ends(middle(from), middle(to));
        }
        picture
    }
}
