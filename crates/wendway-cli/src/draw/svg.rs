//! A scene as an SVG, in which a cell is one unit.

use std::io::Write;

use anyhow::Result;

use super::{PALETTE, Paint, Scene};

pub(super) fn encode(scene: &Scene<'_>) -> Result<Vec<u8>> {
    let (width, height, scale) = (scene.grid.width(), scene.grid.height(), scene.scale());
    let mut svg = Vec::new();
    let size = format!(r#"width="{}" height="{}""#, width * scale, height * scale);
    writeln!(
        svg,
        r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#
    )?;
    writeln!(svg, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, colour(Paint::Open))?;
    for paint in [Paint::Wall, Paint::Expanded, Paint::Waiting] {
        write!(svg, r#"<path fill="{}" shape-rendering="crispEdges" d=""#, colour(paint))?;
        for y in 0..height {
            let mut x = 0;
            for run in scene.ground(y).collect::<Vec<_>>().chunk_by(Paint::eq) {
                if run[0] == paint {
                    write!(svg, "M{x} {y}h{0}v1h-{0}z", run.len())?;
                }
                x += run.len();
            }
        }
        writeln!(svg, r#""/>"#)?;
    }
    let points: Vec<String> =
        scene.path.iter().map(|cell| format!("{}.5,{}.5", cell.x, cell.y)).collect();
    let radius = scene.mark_radius();
    let stroke = format!(
        r#"stroke="{}" stroke-width="{:.2}" stroke-linejoin="round""#,
        colour(Paint::Path),
        radius / 1.5
    );
    writeln!(svg, r#"<polyline fill="none" {stroke} points="{}"/>"#, points.join(" "))?;
    for (cell, paint) in scene.marks() {
        writeln!(
            svg,
            r#"<circle cx="{}.5" cy="{}.5" r="{radius:.2}" fill="{}"/>"#,
            cell.x,
            cell.y,
            colour(paint)
        )?;
    }
    writeln!(svg, "</svg>")?;
    Ok(svg)
}

fn colour(paint: Paint) -> String {
    let [red, green, blue] = PALETTE[paint as usize];
    format!("#{red:02x}{green:02x}{blue:02x}")
}
