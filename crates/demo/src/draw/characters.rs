//! The characters, their paths and their destinations.

use macroquad::prelude::{Color, draw_triangle, vec2};
use wendway::{Agent, AgentStatus, Point, Result};

use super::{palette, shapes};
use crate::game::{Cast, Game};
use crate::view::View;

pub fn draw(game: &Game, view: View) -> Result<()> {
    let characters = game.characters()?;
    for (number, character) in characters.iter().enumerate() {
        // A crowd's paths would hide the level.
        if game.cast() == Cast::Few {
            path(&game.path(character)?, palette::character(number), view);
        }
        destination(character, palette::character(number), view);
    }
    // Bodies come last, so that no path is drawn over one.
    for (number, character) in characters.iter().enumerate() {
        body(character, game.cast().radius(), palette::character(number), view);
    }
    Ok(())
}

fn path(points: &[Point], colour: Color, view: View) {
    for leg in points.windows(2) {
        let (from, to) = (view.pixel(leg[0]), view.pixel(leg[1]));
        shapes::line(from, to, 0.08 * view.scale, colour.with_alpha(0.8));
        shapes::disc(to, 0.1 * view.scale, colour);
    }
}

fn destination(character: &Agent, colour: Color, view: View) {
    let Some(at) = character.destination.map(|at| view.pixel(at)) else { return };
    match character.status {
        AgentStatus::Moving => shapes::ring(at, 0.24 * view.scale, 0.07 * view.scale, colour),
        AgentStatus::NoPath => shapes::cross(at, 0.2 * view.scale, 0.09 * view.scale, colour),
        _ => {}
    }
}

fn body(character: &Agent, radius: f32, colour: Color, view: View) {
    let (at, radius) = (view.pixel(character.position), radius * view.scale);
    let is_stuck = character.is_stuck || character.status == AgentStatus::NoPath;
    shapes::disc(at, 1.2 * radius, if is_stuck { palette::TROUBLE } else { palette::BACKGROUND });
    shapes::disc(at, radius, colour);

    let ahead = vec2(character.heading.x, character.heading.y) * radius;
    for side in [ahead.perp(), -ahead.perp()] {
        let (tip, notch, wing) = (0.75 * ahead, -0.15 * ahead, 0.52 * side - 0.45 * ahead);
        draw_triangle(at + tip, at + notch, at + wing, palette::BACKGROUND);
    }
}
