//! A scene as a PNG.

use std::iter::repeat_n;

use anyhow::Result;

use super::{PALETTE, Paint, Scene};

struct Canvas {
    width: usize,
    height: usize,
    scale: f64,
    pixels: Vec<u8>,
}

impl Canvas {
    /// Paints a disc. Both its centre and its radius are in cells.
    fn disc(&mut self, (x, y): (f64, f64), radius: f64, paint: Paint) {
        let (x, y, radius) = ((x + 0.5) * self.scale, (y + 0.5) * self.scale, radius * self.scale);
        let span = |centre: f64, end: usize| {
            (centre - radius) as usize..end.min((centre + radius) as usize + 1)
        };
        for row in span(y, self.height) {
            for column in span(x, self.width) {
                if (column as f64 + 0.5 - x).hypot(row as f64 + 0.5 - y) <= radius {
                    self.pixels[row * self.width + column] = paint as u8;
                }
            }
        }
    }
}

pub(super) fn encode(scene: &Scene<'_>) -> Result<Vec<u8>> {
    let scale = scene.scale();
    let (width, height) = (scene.grid.width() * scale, scene.grid.height() * scale);
    let mut canvas =
        Canvas { width, height, scale: scale as f64, pixels: Vec::with_capacity(width * height) };
    for y in 0..scene.grid.height() {
        let row: Vec<u8> = scene.ground(y).flat_map(|paint| repeat_n(paint as u8, scale)).collect();
        canvas.pixels.extend(row.repeat(scale));
    }
    // The line is capped in width so that a long path on a huge map stays quick to draw.
    let half_width = (scene.mark_radius() / 3.0).min(4.0);
    for step in scene.path.windows(2) {
        for part in (0..=scale).map(|part| part as f64 / scale as f64) {
            let between = |from: i32, to: i32| f64::from(from) + f64::from(to - from) * part;
            canvas.disc(
                (between(step[0].x, step[1].x), between(step[0].y, step[1].y)),
                half_width,
                Paint::Path,
            );
        }
    }
    for (cell, paint) in scene.marks() {
        canvas.disc((cell.x.into(), cell.y.into()), scene.mark_radius(), paint);
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.pixels)?;
    writer.finish()?;
    Ok(bytes)
}
