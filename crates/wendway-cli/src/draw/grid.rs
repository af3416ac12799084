//! A flat grid, with the explored area showing on it.

use std::collections::HashMap;

use wendway::{Point, Space, Weights};
use wendway_grid::{Cell, Grid, Shape, SquareGrid};
use wendway_picture::{Colour, Picture};

use super::{Scene, bounds};
use crate::search::{Ends, cell_of};

#[derive(Debug)]
pub struct GridScene<'a, S: Shape> {
    grid: &'a Grid<S>,
    scene: &'a Scene<'a>,
    pub path: Vec<Cell>,
    pub ends: Option<(Cell, Cell)>,
    /// Whether each cell that the search reached was expanded.
    reached: HashMap<Cell, bool>,
}

impl<'a, S: Shape<Cell = Cell>> GridScene<'a, S> {
    pub fn new(grid: &'a Grid<S>, scene: &'a Scene<'a>) -> Self {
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
        if let Some(trails) = self.scene.trails {
            let [first, right, below] =
                [(0, 0), (1, 0), (0, 1)].map(|cell| self.flat(self.grid.position_of(cell)));
            let steps = [right, below].map(|next| [next[0] - first[0], next[1] - first[1]]);
            let width = steps[0][0].hypot(steps[0][1]);
            let spot = |point| {
                let [x, y, _] = self.flat(point);
                let [x, y] = [(x - first[0]) / width, (y - first[1]) / width];
                steps.map(|step| (x * step[0] + y * step[1]) / width + 0.5)
            };
            trails.draw(&mut picture, spot, 1.0 / width);
        }
        picture
    }

    /// Seen from above as it lies in the world, so that diamonds and hexes have their shapes.
    pub fn placed_picture(&self) -> Picture {
        const PIXELS: f32 = 1024.0;
        let is_y_up = self.grid.placement().space() == Space::YUp;
        let flat = |point| self.flat(point);
        let has_tile =
            |cell: &Cell| self.scene.map.tiles().is_none_or(|tiles| tiles.to_tile(*cell).is_some());
        let around = |cell: Cell| {
            [(-1, 0), (1, 0), (0, -1), (0, 1)]
                .map(|(x, y)| flat(self.grid.position_of((cell.x + x, cell.y + y))))
        };
        let [low, high] = bounds(self.grid.area().cells().filter(has_tile).flat_map(around));
        let scale = PIXELS / (high[0] - low[0]).max(high[1] - low[1]);
        let spot = |point| [0, 1].map(|axis| (flat(point)[axis] - low[axis]) * scale);
        let [width, height] =
            [0, 1].map(|axis| ((high[axis] - low[axis]) * scale).clamp(1.0, PIXELS).floor());
        let mut picture = Picture::new(width, height);
        picture.tiles(|x, y| {
            let [x, y] = [low[0] + (x as f32 + 0.5) / scale, low[1] + (y as f32 + 0.5) / scale];
            let cell = self.grid.cell_at(if is_y_up { [x, 0.0, y] } else { [x, y, 0.0] });
            cell.filter(has_tile).map_or(Colour::NOWHERE, |cell| self.colour(cell))
        });
        picture.path(self.scene.path.iter().flat_map(|path| &path.points).copied().map(spot));
        if let Some((from, to)) = self.ends {
            picture.ends(spot(self.grid.position_of(from)), spot(self.grid.position_of(to)));
        }
        if let Some(trails) = self.scene.trails {
            trails.draw(&mut picture, spot, scale);
        }
        picture
    }

    /// A position as seen from above.
    fn flat(&self, point: Point) -> [f32; 3] {
        let is_y_up = self.grid.placement().space() == Space::YUp;
        [point.x, if is_y_up { point.z } else { point.y }, 0.0]
    }
}

/// Whether its rows and columns lie along the world's axes.
pub fn is_upright(grid: &SquareGrid) -> bool {
    let is_straight =
        |step: &Point| <[f32; 3]>::from(*step).iter().filter(|&&part| part != 0.0).count() == 1;
    grid.placement().steps().iter().all(is_straight)
}

/// Whether its cells are as wide as they are long.
pub fn has_square_cells(grid: &SquareGrid) -> bool {
    let length = |step: Point| step.distance(Point::default());
    grid.placement().steps().array_windows().all(|&[a, b]| length(a) == length(b))
}
