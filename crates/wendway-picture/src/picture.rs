//! A picture as a list of shapes, before it is written in any format.

use crate::colour::Colour;

/// A place in a picture: to the right and down from its top left corner, in its own units.
pub type Spot = [f32; 2];

/// The most tiles along a side. A larger map is sampled.
const MOST_TILES: usize = 4096;

/// Shapes on an open background, each drawn over those before it.
#[derive(Clone, Debug)]
pub struct Picture {
    pub(crate) size: [f32; 2],
    /// Pixels to a unit.
    pub(crate) scale: f32,
    pub(crate) marks: Vec<(Mark, Colour)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// Rectangles with sharp edges: left, top, width and height.
    Tiles(Vec<[u32; 4]>),
    Polygon(Vec<Spot>),
    Line(Vec<Spot>, f32),
    Disc(Spot, f32),
}

impl Picture {
    /// A picture of this many units each way. It is about a thousand pixels across, but a unit is at
    /// most 24.
    pub fn new(width: f32, height: f32) -> Self {
        let side = width.max(height);
        let scale = (1024.0 / side).floor().clamp(1.0, 24.0) / (side / MOST_TILES as f32).ceil();
        Self { size: [width, height], scale, marks: Vec::new() }
    }

    /// Colours each unit square, given its column and row.
    pub fn tiles(&mut self, colour: impl Fn(i32, i32) -> Colour) {
        let [columns, rows] = self.size.map(|side| side as usize);
        let stride = columns.max(rows).div_ceil(MOST_TILES).max(1);
        let mut by_colour = std::collections::BTreeMap::<Colour, Vec<[u32; 4]>>::new();
        for y in (0..rows).step_by(stride) {
            let row: Vec<Colour> =
                (0..columns).step_by(stride).map(|x| colour(x as i32, y as i32)).collect();
            let mut x = 0;
            for run in row.chunk_by(Colour::eq) {
                if run[0] != Colour::OPEN {
                    by_colour
                        .entry(run[0])
                        .or_default()
                        .push([x, y, run.len() * stride, stride].map(|part| part as u32));
                }
                x += run.len() * stride;
            }
        }
        self.marks
            .extend(by_colour.into_iter().map(|(colour, tiles)| (Mark::Tiles(tiles), colour)));
    }

    /// Fills a polygon.
    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Spot>, colour: Colour) {
        self.marks.push((Mark::Polygon(corners.into_iter().collect()), colour));
    }

    /// Joins spots with a line of this width.
    pub fn line(&mut self, spots: impl IntoIterator<Item = Spot>, width: f32, colour: Colour) {
        self.marks.push((Mark::Line(spots.into_iter().collect(), width), colour));
    }

    /// Fills a circle.
    pub fn disc(&mut self, centre: Spot, radius: f32, colour: Colour) {
        self.marks.push((Mark::Disc(centre, radius), colour));
    }

    /// Draws a path, thick enough to show on a large map too.
    pub fn path(&mut self, spots: impl IntoIterator<Item = Spot>) {
        self.line(spots, self.mark_radius() / 1.5, Colour::PATH);
    }

    /// Marks a start and a goal.
    pub fn ends(&mut self, start: Spot, goal: Spot) {
        self.disc(start, self.mark_radius(), Colour::START);
        self.disc(goal, self.mark_radius(), Colour::GOAL);
    }

    /// The width of a pixel, in the picture's units.
    pub fn pixel_width(&self) -> f32 {
        1.0 / self.scale
    }

    fn mark_radius(&self) -> f32 {
        (self.size[0].max(self.size[1]) / 160.0).max(0.42)
    }

    pub(crate) fn pixels(&self) -> [u32; 2] {
        self.size.map(|side| (side * self.scale).ceil().max(1.0) as u32)
    }
}
