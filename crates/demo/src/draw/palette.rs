//! The colours.

use macroquad::prelude::Color;

pub const BACKGROUND: Color = Color::from_hex(0x11151c);
pub const BAR: Color = Color::from_hex(0x1b222d);
pub const FLOOR: Color = Color::from_hex(0x1b222d);
pub const NODE: Color = Color::from_hex(0x243145);
pub const EDGE: Color = Color::from_hex(0x3e5473);
pub const WALL: Color = Color::from_hex(0x71829e);
pub const WALL_TOP: Color = Color::from_hex(0x98a8c2);
pub const WALL_SIDE: Color = Color::from_hex(0x4b5970);
pub const TEXT: Color = Color::from_hex(0xeef2f8);
pub const FAINT_TEXT: Color = Color::from_hex(0x8e9cb3);
pub const TROUBLE: Color = Color::from_hex(0xff5c5c);

pub fn character(number: usize) -> Color {
    let colours = [0xffd166, 0x5fe0a0, 0x5cc8ff, 0xff8fb8, 0xbb9cff, 0xff9f5a];
    Color::from_hex(colours[number % colours.len()])
}
