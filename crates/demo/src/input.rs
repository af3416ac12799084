//! From the mouse and the keys to commands.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyMods, window};
use macroquad::prelude::{KeyCode, MouseButton, Vec2, vec2};

use crate::game::Command;
use crate::game::level::cell_at;
use crate::view::View;

/// A press that strays by more pixels than this is a drag.
const CLICK_SLACK: f32 = 6.0;

/// Reads every event in order. Polling once a frame would cut the corners off a fast drag, and could
/// miss all of one that is over within a slow frame.
pub struct Input {
    subscriber: usize,
    press: Option<Press>,
}

struct Press {
    button: MouseButton,
    /// Where the stroke has been painted up to.
    pixel: Vec2,
    is_drag: bool,
}

impl Input {
    pub fn new() -> Self {
        Self { subscriber: register_input_subscriber(), press: None }
    }

    /// What the player has asked for since the last frame.
    pub fn commands(&mut self, view: View) -> Vec<Command> {
        let mut reader = Reader { press: &mut self.press, view, commands: Vec::new() };
        repeat_all_miniquad_input(&mut reader, self.subscriber);
        reader.commands
    }
}

struct Reader<'a> {
    press: &'a mut Option<Press>,
    view: View,
    commands: Vec<Command>,
}

impl EventHandler for Reader<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if matches!(button, MouseButton::Left | MouseButton::Right) {
            // The right button only erases, so it need not wait to tell a drag from a click.
            let is_drag = button == MouseButton::Right;
            *self.press = Some(Press { button, pixel: logical(x, y), is_drag });
            self.mouse_motion_event(x, y);
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let (Some(press), pixel) = (&mut self.press, logical(x, y)) else { return };
        press.is_drag |= press.pixel.distance(pixel) > CLICK_SLACK;
        if press.is_drag {
            let [from, to] = [press.pixel, pixel].map(|end| cell_at(self.view.position(end)));
            let is_wall = press.button == MouseButton::Left;
            self.commands.push(Command::Paint { from, to, is_wall });
            press.pixel = pixel;
        }
    }

    /// A release outside the window may go unreported. Macroquad then sends this when the pointer comes
    /// back, with any button or none, so it ends the stroke whatever it says.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if let Some(Press { pixel, is_drag: false, .. }) = self.press.take()
            && button == MouseButton::Left
            && pixel.distance(logical(x, y)) <= CLICK_SLACK
        {
            self.commands.push(Command::Send(self.view.position(pixel)));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, _: KeyMods, is_repeat: bool) {
        match key {
            _ if is_repeat => {}
            KeyCode::Space => self.commands.push(Command::SwitchMap),
            KeyCode::C => self.commands.push(Command::SwitchCast),
            KeyCode::R => self.commands.push(Command::ResetWalls),
            KeyCode::Escape => window::order_quit(),
            _ => {}
        }
    }
}

/// Events come in the screen's own pixels, which on a dense screen are smaller than those drawn in.
fn logical(x: f32, y: f32) -> Vec2 {
    vec2(x, y) / window::dpi_scale()
}
