//! The game, played with no window.

use wendway::{AgentStatus, Point};

use super::level::{self, Cell, HEIGHT, WIDTH};
use super::{Cast, Command, Game, News};

const RADIUS: f32 = Cast::Few.radius();
const FRAME: f32 = 1.0 / 60.0;
/// In the room on the right, whose doors are to the north, west and south.
const HALL: Cell = (27, 10);
const DOORS: [(Cell, Cell); 3] = [((25, 6), (26, 6)), ((21, 10), (21, 11)), ((26, 14), (27, 14))];

/// A game on the grid, and one on the navmesh.
fn games() -> [Game; 2] {
    let [grid, mut mesh] = [(); 2].map(|()| Game::new(Cast::Few).unwrap());
    mesh.obey(Command::SwitchMap).unwrap();
    assert!(grid.is_on_grid().unwrap() && !mesh.is_on_grid().unwrap());
    [grid, mesh]
}

fn send(game: &mut Game, cell: Cell) {
    game.obey(Command::Send(level::centre(cell))).unwrap();
}

fn paint(game: &mut Game, (from, to): (Cell, Cell), is_wall: bool) {
    game.obey(Command::Paint { from, to, is_wall }).unwrap();
}

fn paint_all(game: &mut Game, is_wall: bool) {
    (0..HEIGHT).for_each(|y| paint(game, ((0, y), (WIDTH - 1, y)), is_wall));
}

fn positions(game: &Game) -> Vec<Point> {
    game.characters().unwrap().iter().map(|character| character.position).collect()
}

fn all_are(game: &Game, status: AgentStatus) -> bool {
    game.characters().unwrap().iter().all(|character| character.status == status)
}

/// The distance from a position to the nearest wall.
fn clearance(game: &Game, at: Point) -> f32 {
    let gap = |wall: f32, at: f32| ((wall - at).abs() - 0.5).max(0.0);
    let walls = game.level().walls().map(level::centre);
    walls.map(|wall| gap(wall.x, at.x).hypot(gap(wall.y, at.y))).fold(f32::INFINITY, f32::min)
}

/// Plays some frames, in which nobody may enter a wall, or jump without being displaced.
fn play(game: &mut Game, frames: usize) -> Vec<News> {
    let mut all = Vec::new();
    for _ in 0..frames {
        let (before, news) = (positions(game), game.update(FRAME).unwrap());
        for (number, (from, to)) in before.into_iter().zip(positions(game)).enumerate() {
            let room = clearance(game, to);
            assert!(room > game.cast().radius() - 0.01, "{number} is {room} from a wall, at {to}");
            let moved = |news: &News| matches!(*news, News::Displaced { who, .. } if who == number);
            // Pushes add to a character's own speed.
            let stride = f64::from(1.6 * game.cast().options(number).speed * FRAME) + 1e-3;
            assert!(from.distance(to) <= stride || news.iter().any(moved), "jump: {from} to {to}");
        }
        all.extend(news);
    }
    all
}

/// Plays until everyone has arrived, once each, at a place of their own near a cell.
fn assert_all_arrive(game: &mut Game, near: Cell) {
    let mut news = Vec::new();
    for _ in 0..30 {
        news.extend(play(game, 60));
        if all_are(game, AgentStatus::Arrived) {
            break;
        }
    }
    let places = positions(game);
    for (who, &at) in places.iter().enumerate() {
        let arrivals = news.iter().filter(|news| matches!(news, News::Arrived { .. }));
        assert_eq!(arrivals.filter(|news| news.who() == Some(who)).count(), 1);
        assert!(at.distance(level::centre(near)) <= 3.0, "{who} is at {at}");
        assert!(places[..who].iter().all(|other| other.distance(at) >= f64::from(1.88 * RADIUS)));
    }
}

#[test]
fn everyone_arrives_on_both_maps() {
    for mut game in games() {
        for goal in [HALL, (0, 0), (31, 17)] {
            send(&mut game, goal);
            assert_all_arrive(&mut game, goal);
        }
    }
}

#[test]
fn a_wall_across_their_paths_sends_them_another_way() {
    let uses_west_door = |game: &Game| {
        let door = level::centre(DOORS[1].0);
        let is_through = |leg: &[Point]| {
            let share = (door.x - leg[0].x) / (leg[1].x - leg[0].x);
            let y = leg[0].y + share * (leg[1].y - leg[0].y);
            (0.0..=1.0).contains(&share) && (10.0..12.0).contains(&y)
        };
        let characters = game.characters().unwrap();
        characters.iter().any(|one| game.path(one).unwrap().windows(2).any(is_through))
    };
    for mut game in games() {
        send(&mut game, HALL);
        play(&mut game, 20);
        assert!(uses_west_door(&game));
        paint(&mut game, DOORS[1], true);
        play(&mut game, 5);
        assert!(!uses_west_door(&game));
        assert_all_arrive(&mut game, HALL);
    }
}

#[test]
fn they_keep_walking_while_the_map_is_switched() {
    let mut game = Game::new(Cast::Few).unwrap();
    send(&mut game, HALL);
    play(&mut game, 15);
    for _ in 0..11 {
        game.obey(Command::SwitchMap).unwrap();
        play(&mut game, 5);
        for character in game.characters().unwrap() {
            assert!(character.velocity.x.hypot(character.velocity.y) > 1.0, "{character:?}");
        }
    }
    assert!(!game.is_on_grid().unwrap());
    assert_all_arrive(&mut game, HALL);
}

#[test]
fn a_sealed_room_has_no_path_until_a_door_is_erased() {
    for mut game in games() {
        DOORS.into_iter().for_each(|door| paint(&mut game, door, true));
        send(&mut game, HALL);
        let news = play(&mut game, 120);
        let refusals = news.iter().filter(|news| matches!(news, News::NoPath { .. })).count();
        assert_eq!(refusals, level::starts().count());
        paint(&mut game, DOORS[0], false);
        assert_all_arrive(&mut game, HALL);
    }
}

#[test]
fn a_wall_drawn_on_a_character_displaces_it() {
    for mut game in games() {
        let start = level::starts().next().unwrap();
        paint(&mut game, (start, start), true);
        let news = play(&mut game, 1);
        let (from, at) = (level::centre(start), positions(&game)[0]);
        assert!(news.contains(&News::Displaced { who: 0, from, at }), "{news:?}");
    }
}

#[test]
fn a_click_in_a_wall_gathers_them_on_one_side_of_it() {
    for mut game in games() {
        game.obey(Command::Send([21.8, 8.5].into())).unwrap();
        assert_all_arrive(&mut game, (22, 8));
        assert!(positions(&game).iter().all(|at| at.x > 22.0));
    }
}

#[test]
fn clicks_and_strokes_off_the_level_change_nothing() {
    for mut game in games() {
        let walls = game.level().walls().count();
        send(&mut game, (-9, 40));
        paint(&mut game, ((-50, -1), (90, -7)), true);
        assert!(play(&mut game, 2).contains(&News::NoRoom(level::centre((-9, 40)))));
        assert!(all_are(&game, AgentStatus::Idle));
        assert_eq!(game.level().walls().count(), walls);
    }
}

#[test]
fn they_outlast_a_level_that_is_all_wall() {
    for mut game in games() {
        send(&mut game, HALL);
        play(&mut game, 10);
        paint_all(&mut game, true);
        let buried = positions(&game);
        for _ in 0..2 {
            game.update(FRAME).unwrap();
            game.obey(Command::SwitchMap).unwrap();
            send(&mut game, (3, 3));
            assert!(game.update(FRAME).unwrap().contains(&News::NoRoom(level::centre((3, 3)))));
        }
        assert_eq!(positions(&game), buried);
        game.obey(Command::ResetWalls).unwrap();
        assert_all_arrive(&mut game, HALL);
    }
}

#[test]
fn one_cell_of_floor_holds_them_all() {
    for mut game in games() {
        paint_all(&mut game, true);
        paint(&mut game, (HALL, HALL), false);
        play(&mut game, 1);
        send(&mut game, HALL);
        play(&mut game, 60);
        assert!(positions(&game).iter().all(|&at| level::cell_at(at) == HALL));
        game.obey(Command::SwitchCast).unwrap();
        assert_eq!(positions(&game), [level::centre(HALL)]);
    }
}

#[test]
fn a_crowd_sets_off_together_and_gives_way_to_the_few_again() {
    for mut game in games() {
        let few = positions(&game);
        game.obey(Command::SwitchCast).unwrap();
        let starts = positions(&game);
        assert_eq!(starts.len(), 300);
        send(&mut game, HALL);
        play(&mut game, 60);
        assert!(starts.iter().zip(positions(&game)).all(|(&start, at)| start != at));
        game.obey(Command::SwitchCast).unwrap();
        play(&mut game, 1);
        assert_eq!(positions(&game), few);
    }
}
