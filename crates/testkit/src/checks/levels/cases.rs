//! Rolling levels, agents and edits.

use fastrand::Rng;
use wendway_grid::*;

use crate::checks::Dice;
use crate::level::{At, Form, Kit, Level, Tile, block};
use crate::oracle::geometry::add;
use crate::oracle::{Agent, all_rules};

const HEIGHTS: [f32; 6] = [0.0, 0.0, 0.25, -0.25, 0.5, 2.0];
const WEIGHTS: [f32; 10] =
    [1.0, 1.0, 0.25, 0.5, 2.0, 3.3, 0.01, 1000.0, f32::INFINITY, f32::INFINITY];
pub(super) const KINDS: u8 = 4;

/// A flat level has up to `side` cells each way.
pub(super) fn roll_level(dice: &mut Dice<'_>, side: i32) -> Level {
    let space = dice.pick(&[Space::YUp, Space::ZUp]);
    let walking = Walking::new(dice.roll(1..=3), dice.roll(0..=2), dice.roll(0..=3))
        .with_moves(dice.pick(&[Moves::Four, Moves::Eight]));
    let form = match dice.roll(0..=7) {
        0..=3 => Form::Square(dice.pick(&all_rules())),
        4 => Form::Hex(dice.pick(&[Hex::PointyOdd, Hex::PointyEven, Hex::FlatOdd, Hex::FlatEven])),
        5 => Form::Voxel(dice.pick(&[Motion::Flying6, Motion::Flying26]), space),
        _ => Form::Voxel(Motion::Walking(walking), space),
    };
    let is_flat = !matches!(form, Form::Voxel(..));
    let size = if is_flat {
        [dice.roll(1..=side), dice.roll(1..=side), 1]
    } else {
        [(); 3].map(|()| dice.roll(1..=7))
    };
    let (walls, kinds, hills) = (
        dice.pick(&[0, 5, 15, 35]),
        dice.pick(&[0, 0, 15, 70]),
        if is_flat { dice.pick(&[0, 0, 0, 10, 80]) } else { 0 },
    );
    let (has_floor, up) = (
        matches!(form, Form::Voxel(Motion::Walking(_), _)),
        if space == Space::YUp { 1 } else { 2 },
    );
    let rng = &mut Rng::with_seed(dice.roll(0..=0xFFFF));
    let mut level = Level::new(form, size, |at| Tile {
        open: rng.u8(0..100) >= if has_floor && at[up] == 0 { 90 } else { walls },
        kind: if rng.u8(0..100) < kinds { rng.u8(0..KINDS) } else { 0 },
        height: if rng.u8(0..100) < hills { HEIGHTS[usize::from(rng.u8(0..6))] } else { 0.0 },
    });
    level.climb = Climb::default()
        .with_max_step(dice.pick(&[f32::INFINITY, 0.25, 0.5, 0.0]))
        .with_max_slope(dice.pick(&[90.0, 45.0, 20.0]));
    for _ in 0..dice.pick(&[0, 0, 0, 1, 3, 12]) {
        roll_link(dice, &mut level);
    }
    for _ in 0..dice.pick(&[0, 0, 0, 3, 40]) {
        roll_passage(dice, &mut level);
    }
    level
}

pub(super) fn roll_cell(dice: &mut Dice<'_>, level: &Level) -> At {
    level.size.map(|side| dice.roll(0..=side - 1))
}

/// As a rule, a cell where the agent can be.
pub(super) fn roll_place(dice: &mut Dice<'_>, agent: &Agent<'_>) -> At {
    let any = roll_cell(dice, agent.level);
    let mut onwards = agent.level.cells().skip(agent.level.index(any));
    onwards.find(|&at| agent.can_be(at)).filter(|_| !dice.one_in(10)).unwrap_or(any)
}

pub(super) fn roll_agent<'a>(dice: &mut Dice<'_>, level: &'a Level) -> Agent<'a> {
    let mut agent = Agent::anyone(level);
    if dice.one_in(2) {
        agent.weights = (0..KINDS)
            .map(|kind| dice.pick(if kind == 0 { &WEIGHTS[..9] } else { &WEIGHTS }))
            .collect();
    }
    if matches!(level.form, Form::Square(_)) {
        agent.size = dice.pick(&[1, 1, 1, 2, 2, 3]);
    }
    let changes =
        [Override::Blocked, Override::NoStop, Override::Dearer(0.5), Override::Dearer(7.0)];
    agent.overrides = (0..dice.pick(&[0, 0, 0, 3, 20]))
        .map(|_| (roll_cell(dice, level), dice.pick(&changes)))
        .collect();
    agent
}

pub(super) fn weights_of(agent: &Agent<'_>) -> Weights {
    (0..)
        .zip(&agent.weights)
        .fold(Weights::new(), |all, (kind, &weight)| all.with(kind, weight).unwrap())
}

/// The product's form of an agent, which its options borrow from.
pub(super) struct Outfit<C>(Weights, u32, Vec<(C, Override)>);

impl<C: GridCell> Outfit<C> {
    pub fn of(agent: &Agent<'_>) -> Self {
        Self(
            weights_of(agent),
            agent.size as u32,
            agent.overrides.iter().map(|&(at, change)| (C::from_xyz(at), change)).collect(),
        )
    }

    pub fn options(&self) -> Options<'_, C> {
        Options::default().with_weights(&self.0).with_size(self.1).with_overrides(&self.2)
    }
}

pub(super) fn roll_limit(dice: &mut Dice<'_>) -> f32 {
    if dice.one_in(4) { dice.pick(&[0.0, 1.0, 2.5, 6.0, 15.0]) } else { f32::INFINITY }
}

/// Makes the same changes to both.
pub(super) fn edit<S: Kit>(dice: &mut Dice<'_>, level: &mut Level, grid: &mut Grid<S>) {
    let cell = S::Cell::from_xyz;
    for _ in 0..dice.roll(0..=8) {
        let (low, span) = (roll_cell(dice, level), dice.pick(&[0, 0, 0, 1, 20]));
        let high =
            [0, 1, 2].map(|axis| (low[axis] + dice.roll(0..=span)).min(level.size[axis] - 1));
        let (area, indices) = (
            Area::new(cell(low), cell(high)),
            block(low, high).map(|at| level.index(at)).collect::<Vec<_>>(),
        );
        match dice.roll(0..=7) {
            0..=2 => {
                level.tiles[indices[0]].open ^= true;
                grid.set_open(cell(low), level.tiles[indices[0]].open).unwrap();
            }
            3 => {
                let open: Vec<bool> = indices.iter().map(|_| !dice.one_in(3)).collect();
                indices
                    .iter()
                    .zip(&open)
                    .for_each(|(&index, &open)| level.tiles[index].open = open);
                grid.set_open_cells(area, &open).unwrap();
            }
            4 => {
                let kind = dice.roll(0..=KINDS - 1);
                indices.iter().for_each(|&index| level.tiles[index].kind = kind);
                grid.fill_kind(area, kind).unwrap();
            }
            5 if dice.one_in(2) => {
                if let Some(((from, to), _)) = level.links.pop_first() {
                    grid.remove_link(cell(from), cell(to)).unwrap();
                }
            }
            5 => {
                if let Some((from, to)) = roll_link(dice, level) {
                    grid.set_link(cell(from), cell(to), level.links[&(from, to)]).unwrap();
                }
            }
            6 if !matches!(level.form, Form::Voxel(..)) => {
                level.tiles[indices[0]].height = dice.pick(&HEIGHTS)
            }
            _ => roll_passage(dice, level),
        }
        S::copy_relief(level, grid);
    }
}

pub(super) fn roll_link(dice: &mut Dice<'_>, level: &mut Level) -> Option<(At, At)> {
    let [from, to] = [(); 2].map(|()| roll_place(dice, &Agent::anyone(level)));
    (from != to)
        .then(|| level.links.insert((from, to), dice.pick(&[0.0, 0.5, 1.0, 4.0, 30.0])))
        .map(|_| (from, to))
}

fn roll_passage(dice: &mut Dice<'_>, level: &mut Level) {
    let from = roll_cell(dice, level);
    let to = add(from, dice.pick(&[[1, 0, 0], [0, 1, 0]]));
    if matches!(level.form, Form::Square(_)) && level.tile(to).is_some() {
        for step in [(from, to), (to, from)] {
            _ = if dice.one_in(4) { level.barred.remove(&step) } else { level.barred.insert(step) };
        }
    }
}
