//! A small map as coloured text, which still reads with the colours stripped.

use anstyle::{RgbColor, Style};

use super::{PALETTE, Paint, Scene};

const MOST_COLUMNS: usize = 80;
const MOST_ROWS: usize = 64;

/// The drawing and its legend, or for a large map a hint.
pub fn for_terminal(scene: &Scene<'_>) -> String {
    let (width, height) = (scene.grid.width(), scene.grid.height());
    if width > MOST_COLUMNS || height > MOST_ROWS {
        return "The map is too large to draw here; --picture FILE draws it.\n".to_owned();
    }
    let mut rows: Vec<Vec<Paint>> = (0..height).map(|y| scene.ground(y).collect()).collect();
    for (cell, paint) in scene.path.iter().map(|&cell| (cell, Paint::Path)).chain(scene.marks()) {
        rows[cell.y as usize][cell.x as usize] = paint;
    }
    // Two characters make a cell about square.
    let columns = if 2 * width <= MOST_COLUMNS { 2 } else { 1 };
    let mut text = String::new();
    for row in rows {
        text.extend(row.into_iter().map(|paint| swatch(paint, columns)));
        text.push('\n');
    }
    let legend = [
        (Paint::Start, "start"),
        (Paint::Goal, "goal"),
        (Paint::Path, "path"),
        (Paint::Expanded, "expanded"),
        (Paint::Waiting, "waiting"),
        (Paint::Wall, "wall"),
    ];
    text + "\n"
        + &legend.map(|(paint, name)| format!("{} {name}", swatch(paint, 2))).join("   ")
        + "\n\n"
}

fn swatch(paint: Paint, columns: usize) -> String {
    let (letters, ink) = match paint {
        Paint::Open => (". ", Paint::Expanded),
        Paint::Wall => ("##", Paint::Wall),
        Paint::Expanded => ("o ", Paint::Open),
        Paint::Waiting => ("+ ", Paint::Wall),
        Paint::Path => ("* ", Paint::Open),
        Paint::Start => ("S ", Paint::Open),
        Paint::Goal => ("G ", Paint::Open),
    };
    // Nearly every terminal has the 256-colour palette; not all have more.
    let colour = |paint: Paint| {
        let [red, green, blue] = PALETTE[paint as usize];
        Some(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).into())
    };
    let style = Style::new().fg_color(colour(ink)).bg_color(colour(paint));
    format!("{style}{}{style:#}", &letters[..columns])
}
