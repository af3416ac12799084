//! Line of sight and smoothing.

use wendway_grid::*;

use super::cases::{KINDS, roll_cell};
use super::places;
use crate::checks::Dice;
use crate::level::{At, Form, Kit, Level, block};
use crate::oracle::Agent;
use crate::oracle::geometry::{ONE, hex_line, line, separation};

/// The cells that a line only touches as it goes from one cell to the next.
fn touched(from: At, to: At) -> Vec<At> {
    let [low, high] =
        [i32::min, i32::max].map(|pick| [0, 1, 2].map(|axis| pick(from[axis], to[axis])));
    block(low, high).filter(|&at| at != from && at != to).collect()
}

pub(super) fn check_sight<S: Kit>(dice: &mut Dice<'_>, level: &Level, grid: &Grid<S>) {
    let (opaque, clear) = (dice.roll(1..=KINDS), dice.roll(1..=KINDS));
    let sight = Sight::new().through(clear).blocked_by(opaque);
    let is_wall = |a, b| level.barred.contains(&(a, b)) && level.barred.contains(&(b, a));
    for _ in 0..6 {
        let (from, to) = (roll_cell(dice, level), roll_cell(dice, level));
        let look =
            |from, to| grid.first_blocker(S::Cell::from_xyz(from), S::Cell::from_xyz(to), &sight);
        let corners = match level.form {
            Form::Square(rules) if rules.moves == Moves::Eight => rules.corners,
            _ => Corners::Never,
        };
        let blocks = |at: At| {
            level.tile(at).is_some_and(|tile| {
                at != to && (tile.kind == opaque || !tile.open && tile.kind != clear)
            })
        };
        let stops = |&[a, b]: &[At; 2]| {
            let mut shut = touched(a, b);
            shut.retain(|&side| {
                is_wall(a, side) || is_wall(side, b) || blocks(side) && corners != Corners::Always
            });
            let at_corner = shut.len() >= if corners == Corners::Never { 1 } else { 2 };
            at_corner.then_some(shut).or((blocks(b) || is_wall(a, b)).then_some(vec![b]))
        };
        let first = match level.form {
            Form::Hex(_) => hex_line(level.form, from, to)
                .into_iter()
                .find(|cells| cells.iter().all(|&at| blocks(at) || level.tile(at).is_none())),
            _ => line(from, to).array_windows().find_map(stops),
        };
        let blocker = look(from, to).unwrap().map(GridCell::xyz);
        assert_eq!(blocker.is_some(), first.is_some(), "{from:?} to {to:?}");
        assert!(blocker.is_none_or(|blocker| first.unwrap().contains(&blocker)));
        assert_eq!(look(to, from).unwrap().is_some(), blocker.is_some(), "sight is not symmetric");
    }
}

pub(super) fn check_smoothed<C: GridCell>(agent: &Agent<'_>, path: &Path<C>, smoothed: &Path<C>) {
    let (cells, bends, form) = (places(path.cells()), places(smoothed.cells()), agent.level.form);
    let mut rest = cells.iter();
    assert!(
        bends[0] == cells[0]
            && bends.iter().all(|bend| rest.any(|cell| cell == bend))
            && rest.next().is_none()
    );
    assert_eq!(smoothed.links().len(), path.links().len());
    assert!(smoothed.length() <= path.length() + 1e-6);

    let has_diagonals = matches!(
        form,
        Form::Voxel(Motion::Flying26, _) | Form::Square(Rules { moves: Moves::Eight, .. })
    );
    let legs = bends.array_windows().enumerate();
    for (at, &[from, to]) in legs {
        if smoothed.links().contains(&at) {
            assert!(agent.link(from, to).is_some());
            continue;
        }
        for &[a, b] in line(from, to).array_windows() {
            let corner = [touched(a, b), vec![a, b]].concat();
            let onwards = |p: At, q: At| {
                separation(form, p, q) == 1 && separation(form, q, b) < separation(form, p, b)
            };
            let every_way = || {
                corner
                    .iter()
                    .all(|&p| corner.iter().all(|&q| !onwards(p, q) || agent.step(p, q).is_some()))
            };
            assert!(
                if has_diagonals { agent.step(a, b).is_some() } else { every_way() },
                "the line from {from:?} to {to:?} is blocked at {b:?}"
            );
        }
    }

    // The way that it replaces, counted in true lengths even where a diagonal step costs 1.
    let true_cost = |(at, (&[_, to], [a, b])): (usize, (&[At; 2], &[Point; 2]))| match path
        .links()
        .contains(&at)
    {
        true => agent.link(cells[at], to).unwrap() as f64 / ONE as f64,
        false => {
            a.distance(*b) * f64::from(agent.weight(to)) + agent.surcharge(to) as f64 / ONE as f64
        }
    };
    let most: f64 =
        cells.array_windows().zip(path.points().array_windows()).enumerate().map(true_cost).sum();
    assert!(
        smoothed.cost() <= most * (1.0 + 1e-5),
        "smoothing raised the cost from {most} to {}",
        smoothed.cost()
    );
}
