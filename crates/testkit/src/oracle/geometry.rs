//! Distances and lines on each shape, worked out from where the cells' centres are.

use wendway_grid::{Diagonal, Hex, Motion, Moves, Space};

use crate::level::{At, Form};

/// A straight step.
pub const ONE: u128 = 2040;

/// The length of a step that changes this many coordinates.
pub fn straight_costs(changes: usize) -> u128 {
    (ONE as f64 * (changes as f64).sqrt()).round() as u128
}

/// The sum of two triples.
pub fn add(a: At, b: At) -> At {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

/// The way from one centre to another, where neighbours are 1 apart. Hexes are turned to be pointy.
fn vector(form: Form, from: At, to: At) -> [f64; 3] {
    let [from, to] = [from, to].map(|[x, y, z]| {
        let Form::Hex(layout) = form else { return [x, y, z].map(f64::from) };
        let (along, line) =
            if matches!(layout, Hex::PointyOdd | Hex::PointyEven) { (x, y) } else { (y, x) };
        let staggered = (line % 2 != 0) == matches!(layout, Hex::PointyOdd | Hex::FlatOdd);
        [
            f64::from(along) + if staggered { 0.5 } else { 0.0 },
            f64::from(line) * 0.75_f64.sqrt(),
            0.0,
        ]
    });
    [to[0] - from[0], to[1] - from[1], to[2] - from[2]]
}

/// The square of the straight distance.
pub fn separation(form: Form, a: At, b: At) -> u64 {
    vector(form, a, b).iter().map(|part| part * part).sum::<f64>().round() as u64
}

/// For each step of the line between two hexagons' centres, the cells that are nearest to it, which may be off the level.
pub fn hex_line(form: Form, from: At, to: At) -> Vec<Vec<At>> {
    let (way, steps) = (vector(form, from, to), (distance(form, from, to) / ONE) as u32);
    let (low, high) = (
        [0, 1].map(|axis| from[axis].min(to[axis]) - 1),
        [0, 1].map(|axis| from[axis].max(to[axis]) + 1),
    );
    let cells = crate::level::block([low[0], low[1], 0], [high[0], high[1], 0]);
    let centres: Vec<_> = cells.map(|at| (at, vector(form, from, at))).collect();
    let nearest = |step: u32| {
        let [x, y, _] = way.map(|part| part * f64::from(step) / f64::from(steps));
        let gap = |centre: &[f64; 3]| {
            (centre[0] - x) * (centre[0] - x) + (centre[1] - y) * (centre[1] - y)
        };
        let least = centres.iter().map(|it| gap(&it.1)).fold(f64::INFINITY, f64::min);
        centres.iter().filter(|it| gap(&it.1) < least + 1e-9).map(|it| it.0).collect()
    };
    (1..=steps).map(nearest).collect()
}

/// The length of the way between two cells if nothing were in it.
pub fn distance(form: Form, a: At, b: At) -> u128 {
    let [x, y, z] = vector(form, a, b).map(f64::abs);
    let diagonally = |mut gaps: [f64; 3]| {
        gaps.sort_by(f64::total_cmp);
        let [least, middle, most] = gaps.map(|gap| gap as u128);
        least * straight_costs(3) + (middle - least) * straight_costs(2) + (most - middle) * ONE
    };
    match form {
        Form::Hex(_) => {
            let lines = y / 0.75_f64.sqrt();
            (lines + (x - lines / 2.0).max(0.0)).round() as u128 * ONE
        }
        Form::Square(rules) if rules.moves == Moves::Four => (x + y) as u128 * ONE,
        Form::Square(rules) if rules.diagonal == Diagonal::One => x.max(y) as u128 * ONE,
        Form::Voxel(Motion::Flying6, _) => (x + y + z) as u128 * ONE,
        Form::Voxel(Motion::Walking(walking), space) => {
            let (along, rise) = if space == Space::YUp { (z, y) } else { (y, z) };
            let run = if walking.moves == Moves::Four {
                (x + along) as u128 * ONE
            } else {
                diagonally([x, along, 0.0])
            };
            (run.pow(2) + (rise as u128 * ONE).pow(2)).isqrt()
        }
        _ => diagonally([x, y, z]),
    }
}

/// The cells whose insides the line between two centres passes through, found by sampling it finely.
pub fn line(from: At, to: At) -> Vec<At> {
    let samples: i32 = (0..3).map(|axis| (to[axis] - from[axis]).abs().max(1)).product::<i32>() * 2;
    let sample = |number: i32| {
        let part = (f64::from(number) + 0.5) / f64::from(samples);
        [0, 1, 2].map(|axis| {
            (f64::from(from[axis]) + part * f64::from(to[axis] - from[axis])).round() as i32
        })
    };
    let mut cells: Vec<At> = (0..samples).map(sample).collect();
    cells.dedup();
    cells
}
