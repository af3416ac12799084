//! Shapes and text, in pixels.

use macroquad::prelude::{Color, Vec2, draw_arc, draw_line, draw_poly, measure_text, vec2};

/// The built-in font is sharp only at multiples of this.
pub const FONT_SIZE: f32 = 16.0;
/// Macroquad's own circles have fewer, and look angular.
const SIDES: u8 = 36;

pub fn text_width(text: &str) -> f32 {
    measure_text(text, None, FONT_SIZE as u16, 1.0).width
}

pub fn line(from: Vec2, to: Vec2, width: f32, colour: Color) {
    draw_line(from.x, from.y, to.x, to.y, width, colour);
}

pub fn disc(centre: Vec2, radius: f32, colour: Color) {
    draw_poly(centre.x, centre.y, SIDES, radius, 0.0, colour);
}

pub fn ring(centre: Vec2, inner_radius: f32, width: f32, colour: Color) {
    draw_arc(centre.x, centre.y, SIDES, inner_radius, 0.0, width, 360.0, colour);
}

pub fn cross(centre: Vec2, radius: f32, width: f32, colour: Color) {
    for arm in [vec2(radius, radius), vec2(radius, -radius)] {
        line(centre - arm, centre + arm, width, colour);
    }
}
