//! A picture as a PNG.

use std::io;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform,
};

use crate::colour::Colour;
use crate::picture::{Mark, Picture, Spot};

impl Picture {
    /// The bytes of a PNG file.
    pub fn to_png(&self) -> io::Result<Vec<u8>> {
        let [width, height] = self.pixels();
        let mut canvas = Pixmap::new(width, height)
            .ok_or_else(|| io::Error::other("the picture is too large"))?;
        canvas.fill(opaque(Colour::OPEN));
        for (mark, colour) in &self.marks {
            draw(&mut canvas, mark, *colour, Transform::from_scale(self.scale, self.scale));
        }
        canvas.encode_png().map_err(io::Error::other)
    }
}

/// `None` means that the mark covers nothing, like a line of one spot.
fn draw(canvas: &mut Pixmap, mark: &Mark, colour: Colour, scale: Transform) -> Option<()> {
    let mut paint = Paint { anti_alias: !matches!(mark, Mark::Tiles(_)), ..Paint::default() };
    paint.set_color(opaque(colour));
    match mark {
        Mark::Tiles(tiles) => {
            for [x, y, width, height] in
                tiles.iter().map(|tile| tile.map(|part| part as f32 * scale.sx))
            {
                canvas.fill_rect(
                    Rect::from_xywh(x, y, width, height)?,
                    &paint,
                    Transform::identity(),
                    None,
                );
            }
        }
        Mark::Polygon(corners) => {
            canvas.fill_path(&outline(corners)?, &paint, FillRule::Winding, scale, None)
        }
        Mark::Line(spots, width) => {
            let stroke = Stroke {
                width: *width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            // In short pieces, since filling one outline slows with the square of its crossings.
            for first in (0..spots.len().saturating_sub(1)).step_by(64) {
                canvas.stroke_path(
                    &outline(&spots[first..spots.len().min(first + 65)])?,
                    &paint,
                    &stroke,
                    scale,
                    None,
                );
            }
        }
        &Mark::Disc([x, y], radius) => canvas.fill_path(
            &PathBuilder::from_circle(x, y, radius)?,
            &paint,
            FillRule::Winding,
            scale,
            None,
        ),
    }
    Some(())
}

fn outline(spots: &[Spot]) -> Option<Path> {
    let (mut path, (&[x, y], rest)) = (PathBuilder::new(), spots.split_first()?);
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

fn opaque(Colour(red, green, blue): Colour) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}
