//! Side-on levels: what can be reached. The property tests play every step.

use wendway::Movement::{Climb, Drop, Fall, Jump, Walk};
use wendway::*;

use crate::common::*;

/// The movements other than walking on the way from the feet at `S` to those at `G`, if there is a way. `H` is a ladder, `=` one-way and
/// `^` deadly. The level must give the same with y running up, and after it is stored.
fn way(rows: &str, character: Platformer) -> Option<Vec<Movement>> {
    let [down, up] = [1.0, -1.0].map(|sign: f32| {
        let mut rows: Vec<_> = rows.split('/').collect();
        if sign < 0.0 {
            rows.reverse();
        }
        let ((mut navigator, map), mut ends) =
            (grid(&rows.join("/").replace(['S', 'G', 'H', '=', '^'], ".")), [[0.0; 2]; 2]);
        for (x, y, letter) in (0..)
            .zip(rows)
            .flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, letter)| (x, y, letter)))
        {
            navigator.set_kind(map, (x, y), ".H=^".find(letter).unwrap_or(0) as u8).unwrap();
            "SG".find(letter)
                .into_iter()
                .for_each(|end| ends[end] = [x as f32 + 0.5, y as f32 + 0.5 + 0.5 * sign]);
        }
        navigator.set_weights(map, Weights::new().with(3, Weights::IMPASSABLE).unwrap()).unwrap();
        let character =
            character.with_ladder(1).with_one_way(2).with_gravity(sign * character.gravity);
        let stored = navigator.map(map).unwrap().platforms(&character).unwrap().write();
        let (mut navigator, map) = holding(Map::read(&stored, &ReadOptions::default()).unwrap());
        let path = navigator
            .find_path(map, ends[0], ends[1], &PathOptions::default().with_snap(0.1))
            .unwrap();
        let steps = navigator.map(map).unwrap().platform_steps(&path.nodes).unwrap();
        assert!(
            (steps.iter().map(|step| f64::from(step.seconds)).sum::<f64>() - path.cost).abs()
                < 1e-3
        );
        path.is_found().then(|| {
            steps.iter().map(|step| step.movement).filter(|&it| it != Walk).collect::<Vec<_>>()
        })
    });
    assert_eq!(down, up);
    down
}

#[test]
fn a_ledge_needs_a_high_enough_jump() {
    let ledge = "...../...../....G/...##/...##/S..##/#####";
    assert_eq!(way(ledge, Platformer::default().with_jump_height(3.3)), Some(vec![Jump]));
    assert_eq!(way(ledge, Platformer::default().with_jump_height(2.9)), None);
}

#[test]
fn a_pit_needs_a_long_enough_jump() {
    // A jump of 2 lasts 0.73 s, and the pit is 5 wide.
    let (pit, hopper) = (
        "........./........./........./........./S.......G/##.....##/##^^^^^##",
        Platformer::default().with_jump_height(2.0),
    );
    assert_eq!(way(pit, hopper.with_run_speed(7.5)), Some(vec![Jump]));
    assert_eq!(way(pit, hopper.with_run_speed(5.5)), None);
}

#[test]
fn ladders_falls_and_one_way_platforms_are_taken() {
    let walker = Platformer::default().with_jump_height(0.0);
    assert_eq!(way("..../...G/#H##/.H../SH../####", walker), Some(vec![Climb]));
    let cliff = "..../S.../##../..../G.../####";
    assert_eq!(
        (way(cliff, walker), way(cliff, walker.with_max_drop(2.5))),
        (Some(vec![Fall]), None)
    );
    assert_eq!(way(".../.../.G./===/.S./###", Platformer::default()), Some(vec![Jump]));
    let shelf = ".../.S./===/.G./###";
    assert_eq!(
        (way(shelf, walker), way(shelf, walker.with_drops_through(false))),
        (Some(vec![Drop]), None)
    );
}

#[test]
fn a_tunnel_needs_a_low_enough_body() {
    let tunnel = "..#../..#../S...G/#####";
    assert_eq!(way(tunnel, Platformer::default().with_height(1.0)), Some(vec![]));
    assert_eq!(way(tunnel, Platformer::default().with_height(1.1)), None);
}

#[test]
fn a_bad_character_or_map_is_refused() {
    let (navigator, map) = grid(".../###");
    let level = navigator.map(map).unwrap();
    for character in [
        Platformer::default().with_gravity(0.0),
        Platformer::default().with_width(f32::NAN),
        Platformer::default().with_height(5.0),
        Platformer::default().with_width(0.05).with_height(0.06),
    ] {
        assert_refused(level.platforms(&character), ErrorKind::BadValue);
    }
    assert_refused(Map::waypoints().platforms(&Platformer::default()), ErrorKind::Unsupported);
}
