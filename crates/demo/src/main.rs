//! A small desktop game: click to send the characters, drag to draw walls, and switch between a grid
//! and a navmesh of the same level while they walk. The C key, or `--crowd`, brings on 300 of them.
//!
//! Start reading at [`game`], which has the calls to Wendway and knows nothing of windows. [`input`]
//! turns the mouse and keys into its commands, and [`draw`] shows it.

mod draw;
mod game;
mod input;
mod view;

use std::io::{Write, stdout};

use macroquad::prelude::{Conf, get_frame_time, next_frame, screen_height, screen_width, vec2};

use crate::draw::Effects;
use crate::game::{Cast, Game};
use crate::input::Input;
use crate::view::View;

/// After a stall the game goes on from where it was, so that nobody seems to jump.
const LONGEST_FRAME: f32 = 0.1;

fn main() {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let cast = match &arguments[..] {
        [] => Cast::Few,
        [flag] if flag == "--crowd" => Cast::Crowd,
        _ => {
            eprintln!("usage: wendway-demo [--crowd]");
            std::process::exit(2);
        }
    };
    let window = Conf {
        window_title: "Wendway".into(),
        window_width: 900,
        window_height: 556,
        sample_count: 4,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, async move {
        if let Err(error) = play(cast).await {
            eprintln!("wendway-demo: {error}");
            std::process::exit(1);
        }
    });
}

async fn play(cast: Cast) -> wendway::Result<()> {
    let (mut game, mut input, mut effects) = (Game::new(cast)?, Input::new(), Effects::default());
    loop {
        let view = View::fitting(vec2(screen_width(), screen_height()));
        let seconds = get_frame_time().min(LONGEST_FRAME);
        for command in input.commands(view) {
            game.obey(command)?;
        }
        effects.age(seconds);
        for news in game.update(seconds)? {
            // The game can do without its log, so a closed pipe must not end it.
            _ = writeln!(stdout(), "{news}");
            effects.add(news);
        }
        draw::frame(&game, &effects, view)?;
        next_frame().await;
    }
}
