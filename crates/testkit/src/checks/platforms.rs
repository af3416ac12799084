//! Side-on levels, whose every step is played by a physics loop.

use fastrand::Rng;
use wendway::{Link, Map, Movement, Navigator, Placement, Platformer, Rules, Space, Weights};

use super::Dice;
use crate::oracle::physics::Player;

/// The letters of kinds 1, 2 and 3.
const KINDS: &[u8; 3] = b"H=^";

/// Every step of a random level can be taken by a random character.
pub fn platform_levels(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let (width, height, rng) =
        (dice.roll(3..=20), dice.roll(3..=14), &mut Rng::with_seed(dice.roll(0..=0xFFFF)));
    let mut rows = vec![vec![b'.'; width]; height];
    for _ in 0..dice.roll(2..=width * height / 6 + 2) {
        let (tile, x, y, length) = (
            b"####==H^"[rng.usize(..8)],
            rng.usize(..width),
            rng.usize(1..height),
            rng.usize(1..6),
        );
        let is_upright = tile == b'H' || tile == b'#' && rng.u8(..3) == 0;
        for along in 0..length {
            let (x, y) = if is_upright { (x, y + along) } else { (x + along, y) };
            rows[y.min(height - 1)][x.min(width - 1)] = tile;
        }
    }
    let (unit, jump) = (dice.pick(&[1.0, 16.0, 0.25]), dice.pick(&[3.5, 1.3, 2.0, 5.2, 0.0]));
    let character = Platformer::default()
        .with_width(unit * dice.pick(&[0.8, 0.3, 1.0, 1.5]))
        .with_height(unit * dice.pick(&[0.9, 1.0, 1.8, 0.4]))
        .with_run_speed(unit * dice.pick(&[6.0, 2.5, 14.0]))
        .with_climb_speed(unit * 3.0)
        .with_jump_height(unit * jump)
        .with_least_jump_height(unit * jump * dice.pick(&[0.0, 0.0, 1.0]))
        .with_gravity(unit * dice.pick(&[30.0, 9.8, 80.0]))
        .with_max_fall_speed(unit * dice.pick(&[f32::INFINITY, f32::INFINITY, 12.0, 4.0]))
        .with_air_control(!dice.one_in(4))
        .with_tick(1.0 / dice.pick(&[60.0, 30.0, 144.0]));
    play_every_step(&rows, [unit, unit * dice.pick(&[1.0, 1.0, 0.5])], character);
}

/// Plays each edge of a level's waypoints, with both orders of integration, and returns how each was taken. The rows have the
/// letters of [`Player::rows`].
pub fn play_every_step(rows: &[Vec<u8>], tile: [f32; 2], character: Platformer) -> Vec<Movement> {
    let (character, mut navigator) = (character.with_ladder(1).with_one_way(2), Navigator::new());
    let placement =
        Placement::from_steps([0.0; 2], &[[tile[0], 0.0].into(), [0.0, tile[1]].into()]);
    let grid = Map::square(rows[0].len(), rows.len(), Rules::FOUR_WAY)
        .and_then(|map| map.with_placement(placement.with_space(Space::Flat)));
    let (grid, tiles) = (navigator.add_map(grid.unwrap()).unwrap(), rows.concat());
    let (far, kind) = ((rows[0].len() as i32 - 1, rows.len() as i32 - 1), |tile| {
        KINDS.iter().position(|it| it == tile).map_or(0, |at| at as u8 + 1)
    });
    navigator.set_kinds(grid, (0, 0), far, &tiles.iter().map(kind).collect::<Vec<_>>()).unwrap();
    navigator
        .set_open_cells(
            grid,
            (0, 0),
            far,
            &tiles.iter().map(|&tile| tile != b'#').collect::<Vec<_>>(),
        )
        .unwrap();
    navigator.set_weights(grid, Weights::new().with(3, Weights::IMPASSABLE).unwrap()).unwrap();
    let platforms = match navigator.map(grid).unwrap().platforms(&character) {
        Err(error) if error.to_string().contains("can stand nowhere") => return Vec::new(),
        platforms => platforms.unwrap(),
    };
    let play = |link: Link| {
        let [step] = platforms
            .platform_steps(&[link.from, link.to].map(|end| platforms.node_at(end).unwrap()))
            .unwrap()[..]
        else {
            panic!("{link:?} is not one step");
        };
        for accelerates_first in [true, false] {
            let feet = [step.from.x, step.from.y].map(f64::from);
            let outcome =
                Player { rows, tile: tile.map(f64::from), character, accelerates_first, feet }
                    .take(&step);
            let level = || {
                rows.iter()
                    .map(|row| format!("\n{}", row.escape_ascii()))
                    .collect::<Vec<_>>()
                    .concat()
            };
            assert!(
                outcome.is_ok(),
                "{outcome:?}: {step:?}, {character:?}, {tile:?}, {accelerates_first}{}",
                level()
            );
        }
        step.movement
    };
    platforms.links().into_iter().map(play).collect()
}
