//! Where the level lies in the window.

use macroquad::prelude::{Rect, Vec2, vec2};
use wendway::Point;

use crate::game::level::{HEIGHT, WIDTH};

const BAR_HEIGHT: f32 = 34.0;
const MARGIN: f32 = 18.0;

#[derive(Clone, Copy)]
pub struct View {
    /// The help bar, in pixels.
    pub bar: Rect,
    /// The pixels across a cell.
    pub scale: f32,
    origin: Vec2,
}

impl View {
    /// The level as large as fits above the bar. Cells are whole pixels, so that their edges are sharp.
    pub fn fitting(window: Vec2) -> Self {
        let (level, room) = (vec2(WIDTH as f32, HEIGHT as f32), window - vec2(0.0, BAR_HEIGHT));
        let scale = ((room - 2.0 * MARGIN) / level).min_element().floor().max(1.0);
        let origin = ((room - level * scale) / 2.0).floor();
        Self { bar: Rect::new(0.0, room.y, window.x, BAR_HEIGHT), scale, origin }
    }

    pub fn pixel(self, position: impl Into<Point>) -> Vec2 {
        let Point { x, y, .. } = position.into();
        self.origin + vec2(x, y) * self.scale
    }

    pub fn position(self, pixel: Vec2) -> Point {
        ((pixel - self.origin) / self.scale).to_array().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_lands_where_it_is_drawn_in_a_window_of_any_size() {
        let position = Point::new(7.5, 3.5, 0.0);
        for window in [vec2(900.0, 556.0), vec2(300.0, 2000.0), vec2(1.0, 1.0), Vec2::ZERO] {
            let view = View::fitting(window);
            assert_eq!(view.position(view.pixel(position)), position);
        }
    }
}
