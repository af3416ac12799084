//! Shows the game, and never changes it.

mod bar;
mod characters;
mod effects;
mod ground;
mod palette;
mod shapes;

use macroquad::prelude::clear_background;
use wendway::Result;

pub use self::effects::Effects;
use crate::game::Game;
use crate::view::View;

pub fn frame(game: &Game, effects: &Effects, view: View) -> Result<()> {
    clear_background(palette::BACKGROUND);
    ground::draw(game, view)?;
    characters::draw(game, view)?;
    effects.draw(view);
    bar::draw(game, view.bar)
}
