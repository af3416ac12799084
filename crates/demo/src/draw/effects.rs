//! Marks that show the news for a moment.

use macroquad::prelude::{Color, draw_rectangle, draw_text, vec2};
use wendway::Point;

use super::{palette, shapes};
use crate::game::News;
use crate::view::View;

const SECONDS: f32 = 1.2;

#[derive(Default)]
pub struct Effects {
    /// Each with the share of its time that has gone.
    shown: Vec<(News, f32)>,
}

impl Effects {
    /// Only a character's latest news is shown, or its labels would pile up.
    pub fn add(&mut self, news: News) {
        if let Some(who) = news.who() {
            self.shown.retain(|(old, _)| old.who() != Some(who));
        }
        self.shown.push((news, 0.0));
    }

    pub fn age(&mut self, seconds: f32) {
        self.shown.retain_mut(|(_, age)| {
            *age += seconds / SECONDS;
            *age < 1.0
        });
    }

    pub fn draw(&self, view: View) {
        for &(news, age) in &self.shown {
            let faded = |colour: Color| colour.with_alpha(1.0 - age * age);
            let ripple = |at: Point, colour| {
                let radius = (0.4 + 0.6 * age.sqrt()) * view.scale;
                shapes::ring(view.pixel(at), radius, 0.07 * view.scale, faded(colour));
            };
            match news {
                News::Sent(to) => ripple(to, palette::TEXT),
                News::NoRoom(at) => label("no room", at, faded(palette::TROUBLE), view),
                News::Arrived { who, at } => ripple(at, palette::character(who)),
                News::NoPath { at, .. } => label("no path", at, faded(palette::TROUBLE), view),
                News::Displaced { who, from, at } => {
                    let colour = faded(palette::character(who));
                    shapes::line(view.pixel(from), view.pixel(at), 0.12 * view.scale, colour);
                    label("displaced", at, colour, view);
                }
                _ => {}
            }
        }
    }
}

fn label(text: &str, over: Point, colour: Color, view: View) {
    let width = shapes::text_width(text);
    let start = (view.pixel(over) - vec2(width / 2.0, 0.5 * view.scale + 6.0)).round();
    let backing = palette::BACKGROUND.with_alpha(colour.a);
    draw_rectangle(start.x - 4.0, start.y - 12.0, width + 8.0, 17.0, backing);
    draw_text(text, start.x, start.y, shapes::FONT_SIZE, colour);
}
