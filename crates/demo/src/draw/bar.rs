//! The line of help, and which map is in use.

use macroquad::prelude::{Rect, draw_rectangle, draw_text};
use wendway::Result;

use super::palette;
use super::shapes::{FONT_SIZE, text_width};
use crate::game::{Cast, Game};

const PADDING: f32 = 18.0;

pub fn draw(game: &Game, bar: Rect) -> Result<()> {
    let (map, nodes, other) = if game.is_on_grid()? {
        ("Grid", "cells", "navmesh")
    } else {
        ("Navmesh", "polygons", "grid")
    };
    let status = format!("{map}: {} {nodes}", game.map()?.nodes().len());
    let help = [
        ("Click", "send"),
        ("Drag", "draw walls"),
        ("Right-drag", "erase"),
        ("Space", other),
        ("C", if game.cast() == Cast::Few { "crowd" } else { "few" }),
        ("R", "reset walls"),
    ];

    draw_rectangle(bar.x, bar.y, bar.w, bar.h, palette::BAR);
    let baseline = bar.center().y.round() + 4.0;
    let write =
        |text: &str, x: f32, colour| draw_text(text, x.round(), baseline, FONT_SIZE, colour);
    // A narrow window shows as much as fits, since smaller text could not be read.
    let mut x = PADDING;
    for (control, action) in help {
        let end = x + text_width(&format!("{control} {action}"));
        if end > bar.w {
            return Ok(());
        }
        write(control, x, palette::TEXT);
        write(action, end - text_width(action), palette::FAINT_TEXT);
        x = end + PADDING;
    }
    let start = bar.w - PADDING - text_width(&status);
    if start >= x {
        write(&status, start, palette::character(0));
    }
    Ok(())
}
