//! A picture as an SVG.

use crate::colour::Colour;
use crate::picture::{Mark, Picture, Spot};

impl Picture {
    /// The text of an SVG file, in the picture's own units.
    pub fn to_svg(&self) -> String {
        let ([width, height], [across, down]) = (self.size, self.pixels());
        let marks: String =
            self.marks.iter().map(|(mark, colour)| element(mark, *colour) + "\n").collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across}\" height=\"{down}\" viewBox=\"0 0 {width} {height}\" \
             stroke-linejoin=\"round\" stroke-linecap=\"round\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{marks}</svg>\n",
            Colour::OPEN
        )
    }
}

fn element(mark: &Mark, colour: Colour) -> String {
    match mark {
        Mark::Tiles(tiles) => {
            let outlines: String = tiles
                .iter()
                .map(|[x, y, width, height]| format!("M{x} {y}h{width}v{height}h-{width}z"))
                .collect();
            format!(r#"<path fill="{colour}" shape-rendering="crispEdges" d="{outlines}"/>"#)
        }
        Mark::Polygon(corners) => {
            format!(r#"<polygon fill="{colour}" points="{}"/>"#, list(corners))
        }
        Mark::Line(spots, width) => {
            format!(
                r#"<polyline fill="none" stroke="{colour}" stroke-width="{}" points="{}"/>"#,
                short(*width),
                list(spots)
            )
        }
        &Mark::Disc([x, y], radius) => format!(
            r#"<circle cx="{}" cy="{}" r="{}" fill="{colour}"/>"#,
            short(x),
            short(y),
            short(radius)
        ),
    }
}

fn list(spots: &[Spot]) -> String {
    spots.iter().map(|&[x, y]| format!("{},{}", short(x), short(y))).collect::<Vec<_>>().join(" ")
}

fn short(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}
