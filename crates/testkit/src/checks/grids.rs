//! The square grid's searches, under every rule, with edits and indices between queries.

use fastrand::Rng;
use wendway_core::{
    Cell, DenseRecord, DenseStore, FixedCapacity, Heap, HeapRecord, Search, SearchError, Status, To,
};
use wendway_grid::{Algorithm, GridSearch, Options, SquareGrid, Weights};

use super::{Dice, indices};
use crate::maps::{self, Walls};
use crate::oracle::{NaiveGrid, all_rules};

/// Compares each algorithm, and the region labels, with the oracle.
pub fn grid_search(bytes: &[u8]) {
    let dice = &mut Dice::new(bytes);
    let rules = dice.pick(&all_rules());
    let mut walls = roll_walls(dice);
    let mut grid = walls.to_grid(rules);
    let mut search = GridSearch::new(&grid).unwrap();
    let mut saved = None;
    for _ in 0..dice.roll(1..=3) {
        if dice.one_in(3) {
            let weights = dice.one_in(3).then(Weights::new);
            let options = indices::roll_options(dice, weights);
            indices::watch(|progress| _ = grid.build_index_with(&options, progress).unwrap());
            saved = Some(indices::reloaded(&grid));
        }
        let mut fresh = saved.clone().unwrap_or_else(|| walls.to_grid(rules));
        let open: Vec<_> = walls.cells().map(|cell| walls.is_open(cell)).collect();
        fresh.set_open_cells(fresh.area(), &open).unwrap();
        [&mut grid, &mut fresh].into_iter().for_each(|it| _ = it.mend_indices(u32::MAX));
        let has_answers =
            grid.index_info().is_some_and(|it| it.has_hierarchy || it.has_labels && !it.is_stale);
        assert_eq!(grid.open_count(), fresh.open_count());

        let from = roll_cell(dice, &walls);
        let naive = NaiveGrid::new(&walls, rules);
        let costs = naive.costs_from(from);
        for cell in walls.cells() {
            let (connected, exact) = (costs.contains_key(&cell), grid.regions_are_exact());
            assert!(
                grid.may_connect(from, cell) == connected || !exact && !connected,
                "regions of {from} and {cell}"
            );
        }
        for _ in 0..if has_answers { 12 } else { 3 } {
            let to = roll_cell(dice, &walls);
            let nearest =
                costs.iter().map(|(&cell, &cost)| (naive.separation(cell, to), cost)).min();
            let auto = Options::default();
            let forced = [Algorithm::AStar, Algorithm::JumpPoints]
                .map(|algorithm| auto.with_algorithm(algorithm));
            for options in [
                auto,
                forced[0],
                forced[1],
                dice.pick(&[auto, forced[0], forced[1]]).with_partial(true),
            ] {
                let path = answer(&mut search, &grid, (from, to), options, dice.budget());
                assert_eq!(
                    path,
                    answer(&mut search, &fresh, (from, to), options, u32::MAX),
                    "budget or history matters"
                );
                assert!(path.as_ref().is_none_or(|path| path[0] == from));
                if costs.contains_key(&to) {
                    let is_looked_up = search.algorithm() == Some(Algorithm::Indexed);
                    assert_eq!(is_looked_up, has_answers && options.algorithm == Algorithm::Auto);
                }
                let end = path
                    .map(|path| (naive.separation(*path.last().unwrap(), to), naive.walk(&path)));
                assert_eq!(
                    end,
                    nearest.filter(|nearest| options.partial || nearest.0 == 0),
                    "{from} to {to}, {options:?}"
                );
            }
            if walls.is_open(from) {
                assert_eq!(
                    general_search(&grid, from, to).map(|path| naive.walk(&path)),
                    costs.get(&to).copied()
                );
            }
        }
        edit(dice, &mut walls, &mut grid);
    }
}

/// Small maps come straight from the bytes. Others are large enough to cut jumps and floods short.
pub(super) fn roll_walls(dice: &mut Dice<'_>) -> Walls {
    let (width, height) = match dice.roll(0..=15) {
        0..=7 => {
            let (width, height, odds) = (dice.roll(1..=14), dice.roll(1..=14), dice.roll(2..=9));
            return Walls::from_fn(width, height, |_| !dice.one_in(odds));
        }
        8..=12 => (dice.roll(10..=45), dice.roll(10..=45)),
        13 => (dice.roll(60..=110), dice.roll(60..=110)),
        14 => (dice.roll(500..=1200), dice.roll(1..=5)),
        _ => (dice.roll(1..=5), dice.roll(500..=1200)),
    };
    let rng = &mut Rng::with_seed(dice.roll(0..=0xFFFF));
    match dice.roll(0..=5) {
        0 => maps::empty(width, height),
        1 => Walls::from_fn(width, height, |_| rng.u32(0..1500) > 0),
        2 => maps::rooms(width, height, dice.roll(3..=12), rng),
        3 => maps::maze(width, height, dice.roll(1..=4), rng),
        _ => maps::noise(width, height, dice.pick(&[2, 10, 25, 40]), rng),
    }
}

pub(super) fn roll_cell(dice: &mut Dice<'_>, walls: &Walls) -> Cell {
    Cell::new(dice.roll(0..=walls.width - 1), dice.roll(0..=walls.height - 1))
}

/// Draws or rubs out dots and lines.
fn edit(dice: &mut Dice<'_>, walls: &mut Walls, grid: &mut SquareGrid) {
    for _ in 0..dice.roll(0..=6) {
        let (centre, open) = (roll_cell(dice, walls), dice.one_in(2));
        let (reach, (x, y)) = (dice.pick(&[0, 0, 0, 3, 200]), dice.pick(&[(1, 0), (0, 1), (1, 1)]));
        for cell in (-reach..=reach).map(|step| Cell::new(centre.x + x * step, centre.y + y * step))
        {
            walls.set(cell, open);
            let inside = (0..walls.width).contains(&cell.x) && (0..walls.height).contains(&cell.y);
            assert_eq!(grid.set_open(cell, open).is_ok(), inside);
        }
    }
}

/// The path, or with `options.partial` the partial one, checked across the ways of reading it.
fn answer(
    search: &mut GridSearch,
    grid: &SquareGrid,
    (from, to): (Cell, Cell),
    options: Options<'_>,
    budget: u32,
) -> Option<Vec<Cell>> {
    search.start(grid, from, to, options).unwrap();
    while search.step(grid, budget).unwrap().is_pending() {}
    let Ok(cells) = search.path(grid).map(|path| path.into_cells()) else {
        assert_eq!(
            (search.status(), search.path(grid)),
            (Some(Status::Unreachable), Err(SearchError::NoPath.into()))
        );
        return None;
    };
    assert_eq!(search.status() == Some(Status::Found), cells.last() == Some(&to));
    let mut buffer = vec![Cell::default(); cells.len()];
    assert_eq!(search.write_path(grid, &mut buffer).unwrap(), cells);
    let heading = |at: usize| (cells[at + 1].x - cells[at].x, cells[at + 1].y - cells[at].y);
    let turns = (0..cells.len())
        .filter(|&at| at == 0 || at + 1 == cells.len() || heading(at - 1) != heading(at));
    assert_eq!(
        search.write_bends(grid, &mut buffer).unwrap(),
        turns.map(|at| cells[at]).collect::<Vec<_>>()
    );
    Some(cells)
}

pub(super) fn general_search(
    grid: &impl FixedCapacity<Node = Cell, Cost = u32>,
    from: Cell,
    to: Cell,
) -> Option<Vec<Cell>> {
    let cells = grid.capacity();
    let mut search = Search::new(
        DenseStore::new(vec![DenseRecord::EMPTY; cells]),
        Heap::new(vec![HeapRecord::EMPTY; cells]),
    );
    search.run(grid, from, To(to)).unwrap();
    search.write_path(grid, &mut vec![from; cells]).ok().map(|path| path.to_vec())
}
