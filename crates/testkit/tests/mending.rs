//! What mending a flow field costs, and the cases that small random levels do not reach.

use allocation_counter::measure;
use fastrand::Rng;
use wendway_grid::internal::MendingField;
use wendway_grid::*;
use wendway_testkit::maps;
use wendway_testkit::oracle::all_rules;

fn toggle(grid: &mut SquareGrid, field: &mut MendingField, cell: impl Into<Cell>) {
    let cell = cell.into();
    grid.set_open(cell, !grid.is_open(cell)).unwrap();
    field.note_edit(Area::new(cell, cell));
}

/// Mends in small slices, and returns the units used.
fn mend(grid: &SquareGrid, field: &mut MendingField) -> u32 {
    let mut total = 0;
    while !field.is_up_to_date() {
        let used = field.mend(grid, 100).unwrap();
        assert!((1..=110).contains(&used), "{used} units");
        total += used;
    }
    total
}

/// Open ground, with a wall down the middle and a gate in the wall.
fn gated(side: i32) -> (SquareGrid, Cell) {
    let gate = Cell::new(side / 2, side / 2);
    let is_open = |cell: Cell| cell.x != gate.x || cell == gate;
    (SquareGrid::from_fn(side as usize, side as usize, Rules::EIGHT_WAY, is_open).unwrap(), gate)
}

fn cost(
    field: &mut MendingField,
    grid: &SquareGrid,
    cell: impl Into<Cell> + Copy,
) -> Result<Option<f64>, GridError> {
    Ok(field.mend_for(grid, cell.into())?.cost(grid, cell.into()))
}

#[test]
fn one_edit_costs_the_same_on_a_map_of_any_size() {
    let [small, large] = [64, 1024].map(|side| {
        let mut grid = SquareGrid::new(side, side, Rules::EIGHT_WAY).unwrap();
        let mut field =
            MendingField::new(&grid, [((0, 0).into(), 0.0)], Options::default()).unwrap();
        [(); 2].map(|()| {
            toggle(&mut grid, &mut field, (40, 17));
            mend(&grid, &mut field)
        })
    });
    assert!(small == large && large.iter().all(|&units| units < 100), "{small:?} {large:?}");
}

#[test]
fn an_edit_that_changes_every_cost_is_no_dearer_than_two_builds() {
    let (mut grid, gate) = gated(200);
    grid.set_open((gate.x, 0), true).unwrap();
    let goals = [(gate.x - 1, gate.y), (0, 0)];
    let mut field =
        MendingField::deferred(&grid, goals.map(|goal| (goal.into(), 0.0)), Options::default())
            .unwrap();
    let build = mend(&grid, &mut field);
    for cell in [gate, gate, goals[0].into(), goals[0].into()] {
        toggle(&mut grid, &mut field, cell);
        assert!(mend(&grid, &mut field) < 2 * build);
    }
}

#[test]
fn a_read_mends_only_as_far_as_its_cell() {
    let (mut grid, gate) = gated(200);
    let mut field =
        MendingField::new(&grid, [((90, 100).into(), 0.0)], Options::default()).unwrap();
    toggle(&mut grid, &mut field, gate);
    assert_eq!(cost(&mut field, &grid, (150, 100)), Ok(None));
    toggle(&mut grid, &mut field, gate);
    let whole = mend(&grid, &mut field.clone());
    assert_eq!(cost(&mut field, &grid, (105, 100)), Ok(Some(15.0)));
    assert!(mend(&grid, &mut field) > whole / 20 * 19);
}

#[test]
fn memory_is_five_bytes_a_cell_and_steady() {
    let (mut grid, gate) = gated(256);
    let mut built = None;
    let held = measure(|| {
        built = MendingField::new(&grid, [((3, 3).into(), 0.0)], Options::default()).ok()
    });
    assert!(held.bytes_current < 5 * 256 * 256 + 4096);
    let mut field = built.unwrap();
    let mut round = || {
        let mut count = 0;
        for cell in [gate, gate, Cell::new(9, 9), Cell::new(9, 9)] {
            grid.set_open(cell, !grid.is_open(cell)).unwrap();
            let allocated = measure(|| {
                field.note_edit(Area::new(cell, cell));
                cost(&mut field, &grid, (20, 20)).unwrap();
                mend(&grid, &mut field);
            });
            count += allocated.count_total;
        }
        count
    };
    assert!(round() > 0 && round() == 0);
    let unmended =
        measure(|| grid.area().cells().for_each(|cell| field.note_edit(Area::new(cell, cell))));
    assert!(unmended.bytes_max < 256 * 256 / 2);
}

#[test]
fn edits_that_interrupt_the_mending_of_a_large_map_leave_it_exact() {
    let rng = &mut Rng::with_seed(1);
    let walls = maps::noise(96, 96, 25, rng);
    let (mut grid, goals) = (walls.to_grid(Rules::EIGHT_WAY), [walls.random_open_cell(rng)]);
    let mut field =
        MendingField::new(&grid, goals.map(|goal| (goal, 0.0)), Options::default()).unwrap();
    let mut flow = FlowField::new(&grid).unwrap();
    for _ in 0..300 {
        for _ in 0..rng.u8(1..8) {
            toggle(&mut grid, &mut field, walls.random_cell(rng));
            field.mend(&grid, rng.u32(0..300)).unwrap();
        }
        flow.run(&grid, goals, Options::default()).unwrap();
        let cell = walls.random_cell(rng);
        assert_eq!(cost(&mut field, &grid, cell), flow.cost(&grid, cell));
    }
}

/// The most turns on the way from any cell of open ground to `goal`.
fn most_turns<S: Shape>(grid: &Grid<S>, goal: S::Cell) -> usize {
    let field = MendingField::new(grid, [(goal, 0.0)], Options::default()).unwrap();
    let turns = grid.area().cells().map(|from| {
        let way = std::iter::successors(Some(from), |&cell| field.next_cell(grid, cell));
        let points: Vec<[f32; 3]> = way.map(|cell| grid.position_of(cell).into()).collect();
        let bends = |[a, b, c]: &&[[f32; 3]; 3]| {
            (0..3).any(|axis| (a[axis] + c[axis] - 2.0 * b[axis]).abs() > 0.01)
        };
        points.array_windows().filter(bends).count()
    });
    turns.max().unwrap()
}

#[test]
fn ways_over_open_ground_do_not_zigzag() {
    for rules in all_rules() {
        assert_eq!(most_turns(&SquareGrid::new(20, 20, rules).unwrap(), Cell::new(9, 7)), 1);
    }
    for layout in [Hex::PointyOdd, Hex::PointyEven, Hex::FlatOdd, Hex::FlatEven] {
        // A way may also turn where the grid's ragged border is in the way of a straight run.
        assert!(most_turns(&HexGrid::new(20, 20, layout).unwrap(), Cell::new(9, 7)) <= 2);
    }
    let air = VoxelGrid::from_fn(9, 9, 9, Motion::Flying26, |_| true).unwrap();
    assert_eq!(most_turns(&air, Cell3::new(4, 3, 5)), 2);
}

#[test]
fn an_overflow_is_an_error_only_while_it_lasts() {
    let mut grid = SquareGrid::from_rows(&[".#.#.#.#."], Rules::FOUR_WAY).unwrap();
    for x in [2, 4, 6] {
        grid.set_link((x, 0), (x - 2, 0), 1e6).unwrap();
    }
    let mut field = MendingField::new(&grid, [((0, 0).into(), 0.0)], Options::default()).unwrap();
    for _ in 0..2 {
        assert_eq!(cost(&mut field, &grid, (4, 0)), Ok(Some(2e6)));
        assert_eq!(cost(&mut field, &grid, (6, 0)), Err(GridError::CostOverflow));
        toggle(&mut grid, &mut field, (2, 0));
        assert_eq!(cost(&mut field, &grid, (6, 0)), Ok(None));
        toggle(&mut grid, &mut field, (2, 0));
    }
    let limited = Options::default().with_cost_limit(2e6);
    assert_eq!(
        cost(
            &mut MendingField::new(&grid, [((0, 0).into(), 0.0)], limited).unwrap(),
            &grid,
            (6, 0)
        ),
        Ok(None)
    );
}

#[test]
fn a_field_follows_its_grid_to_another_size() {
    let [small, large] = [4, 9].map(|side| SquareGrid::new(side, side, Rules::FOUR_WAY).unwrap());
    let mut field = MendingField::new(&small, [((3, 3).into(), 0.0)], Options::default()).unwrap();
    assert_eq!(cost(&mut field, &large, (8, 8)), Ok(Some(10.0)));
    assert_eq!(cost(&mut field, &small, (0, 0)), Ok(Some(6.0)));
    let mut field = MendingField::new(&large, [((8, 8).into(), 0.0)], Options::default()).unwrap();
    assert!(matches!(cost(&mut field, &small, (0, 0)), Err(GridError::OffGrid { .. })));
    assert_eq!(cost(&mut field, &large, (0, 0)), Ok(Some(16.0)));
}
