//! The floor, the map's cells or polygons, and the walls.

use macroquad::prelude::{Color, Vec2, draw_rectangle, draw_triangle, vec2};
use wendway::{Map, Result};

use super::{palette, shapes};
use crate::game::Game;
use crate::game::level::{Cell, HEIGHT, Level, WIDTH};
use crate::view::View;

pub fn draw(game: &Game, view: View) -> Result<()> {
    let (origin, size) = (corner((0, 0), view), vec2(WIDTH as f32, HEIGHT as f32) * view.scale);
    if game.is_on_grid()? {
        fill(origin, size, palette::NODE);
        cell_edges(origin, size, view);
    } else {
        fill(origin, size, palette::FLOOR);
        polygons(game.map()?, view)?;
    }
    walls(game.level(), view);
    Ok(())
}

fn cell_edges(origin: Vec2, size: Vec2, view: View) {
    let colour = palette::EDGE.with_alpha(0.6);
    for column in 0..=WIDTH {
        fill(origin + Vec2::X * view.scale * column as f32, vec2(1.0, size.y), colour);
    }
    for row in 0..=HEIGHT {
        fill(origin + Vec2::Y * view.scale * row as f32, vec2(size.x, 1.0), colour);
    }
}

fn polygons(mesh: &Map, view: View) -> Result<()> {
    for polygon in mesh.nodes() {
        let corners: Vec<_> = mesh.outline(polygon)?.into_iter().map(|at| view.pixel(at)).collect();
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        // Polygons are convex, so a fan fills them.
        sides().for_each(|(&from, &to)| draw_triangle(corners[0], from, to, palette::NODE));
        sides().for_each(|(&from, &to)| shapes::line(from, to, 1.5, palette::EDGE));
    }
    Ok(())
}

/// Only edges that face the floor are lit or shaded, so that a run of cells looks like one wall.
fn walls(level: &Level, view: View) {
    let strip = |share: f32| vec2(view.scale, (view.scale * share).ceil());
    let (top, side) = (strip(0.06), strip(0.2));
    for (x, y) in level.walls() {
        fill(corner((x, y), view), strip(1.0), palette::WALL);
        if level.is_floor((x, y - 1)) {
            fill(corner((x, y), view), top, palette::WALL_TOP);
        }
        if level.is_floor((x, y + 1)) {
            fill(corner((x, y + 1), view) - Vec2::Y * side, side, palette::WALL_SIDE);
        }
    }
}

fn corner((x, y): Cell, view: View) -> Vec2 {
    view.pixel([x as f32, y as f32])
}

fn fill(corner: Vec2, size: Vec2, colour: Color) {
    draw_rectangle(corner.x, corner.y, size.x, size.y, colour);
}
