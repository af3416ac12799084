//! The search's contract on graphs of a user's own, and faults that other pathfinders have had.

use wendway_core::*;

/// One-way edges: from, to, cost.
struct Roads {
    edges: &'static [(char, char, u32)],
    revision: u64,
}

const DETOUR: Roads =
    Roads { edges: &[('S', 'G', 9), ('S', 'A', 2), ('A', 'B', 2), ('B', 'G', 2)], revision: 0 };

impl Graph for Roads {
    type Node = char;
    type Cost = u32;

    fn successors(&self, node: char, edges: &mut impl Edges<char, u32>) {
        self.edges.iter().filter(|edge| edge.0 == node).for_each(|edge| edges.add(edge.1, edge.2));
    }

    fn contains(&self, node: char) -> bool {
        node.is_ascii_uppercase()
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}

/// A row of this many cells, each expansion of which is charged extra work.
struct Row(u8, u32);

impl Graph for Row {
    type Node = u8;
    type Cost = u16;

    fn successors(&self, x: u8, edges: &mut impl Edges<u8, u16>) {
        [x.wrapping_sub(1), x + 1]
            .into_iter()
            .filter(|&next| next < self.0)
            .for_each(|next| edges.add(next, 1));
        edges.charge(self.1);
    }

    fn estimate(&self, from: u8, to: u8) -> u16 {
        from.abs_diff(to).into()
    }
}

impl FixedCapacity for Row {
    fn capacity(&self) -> usize {
        self.0.into()
    }

    fn index(&self, x: u8) -> usize {
        x.into()
    }

    fn node(&self, index: usize) -> u8 {
        index as u8
    }
}

/// Four-way moves on rows of text, with the heading in the node so that turns can cost extra.
struct Maze<C> {
    rows: Vec<String>,
    step: C,
    turning_step: C,
}

type Pose = (Cell, Option<Direction>);

impl<C: Cost> Graph for Maze<C> {
    type Node = Pose;
    type Cost = C;

    fn successors(&self, (cell, heading): Pose, edges: &mut impl Edges<Pose, C>) {
        for &direction in &Direction::ALL[..4] {
            let next = cell.neighbour(direction);
            let letter =
                self.rows.get(next.y as usize).and_then(|row| row.as_bytes().get(next.x as usize));
            if letter.is_some_and(|&letter| letter != b'#') {
                let turns = heading.is_some_and(|heading| heading != direction);
                edges.add(
                    (next, Some(direction)),
                    if turns { self.turning_step } else { self.step },
                );
            }
        }
    }
}

impl<C: Cost> Maze<C> {
    fn solve(&self, to: Cell) -> (Status, Option<C>) {
        let mut search = Search::hashed::<1024>();
        let goal = AnyOf(Direction::ALL.map(|heading| (to, Some(heading))));
        (search.run(self, (Cell::new(0, 0), None), goal).unwrap(), search.cost())
    }
}

#[test]
fn the_goal_is_not_accepted_when_first_seen() {
    let mut with_heap = Search::hashed::<4>();
    with_heap.run(&DETOUR, 'S', To('G')).unwrap();
    assert_eq!(with_heap.cost(), Some(6));
    for width in [1, 16] {
        let ring = BucketRing::new([BucketRecord::EMPTY; 5], width);
        let mut with_ring = Search::new(HashedStore::new([HashedRecord::EMPTY; 4]), ring);
        with_ring.run(&DETOUR, 'S', To('G')).unwrap();
        assert_eq!(with_ring.cost(), Some(6));
    }
}

#[test]
fn a_turn_penalty_is_optimal() {
    let maze = Maze {
        rows: ["S..#", "....", "...G"].map(String::from).into(),
        step: 1_u32,
        turning_step: 4,
    };
    assert_eq!(maze.solve(Cell::new(3, 2)), (Status::Found, Some(8)));
}

#[test]
fn small_costs_overflow_rather_than_wrap() {
    let wall = "#".repeat(22);
    let rows = [".".repeat(23), format!("{wall}."), ".".repeat(23), format!(".{wall}")];
    let rows: Vec<String> = rows.into_iter().cycle().take(23).collect();
    let end = Cell::new(0, 22);
    assert_eq!(
        Maze { rows: rows.clone(), step: 1_u8, turning_step: 1 }.solve(end),
        (Status::CostOverflow, None)
    );
    assert_eq!(Maze { rows, step: 1_u16, turning_step: 1 }.solve(end), (Status::Found, Some(286)));
}

#[test]
fn float_costs_overflow_rather_than_become_infinite() {
    let step = FloatCost::new(f32::MAX).unwrap();
    let maze = Maze { rows: vec!["...".into()], step, turning_step: step };
    assert_eq!(maze.solve(Cell::new(1, 0)), (Status::Found, Some(step)));
    assert_eq!(maze.solve(Cell::new(2, 0)), (Status::CostOverflow, None));
    assert_eq!(FloatCost::new(-0.0), Some(FloatCost::ZERO));
    assert_eq!(FloatCost::new(f32::INFINITY), None);
}

#[test]
fn a_full_pool_does_not_look_like_no_path() {
    let row = Row(12, 0);
    let mut small = Search::hashed::<8>();
    assert_eq!(small.run(&row, 0, To(11)), Ok(Status::OutOfNodes));
    assert_eq!(small.write_path(&row, &mut [0; 12]), Err(SearchError::NoPath));
    assert_eq!(small.write_partial_path(&row, &mut [0; 12]).unwrap(), [0, 1, 2, 3, 4, 5, 6, 7]);

    let mut enough = Search::hashed::<12>();
    assert_eq!((enough.run(&row, 0, To(11)), enough.cost()), (Ok(Status::Found), Some(11)));
    let counters = enough.counters();
    assert_eq!((counters.expanded, counters.peak_nodes, counters.peak_open), (11, 12, 1));
}

#[test]
fn a_full_buffer_does_not_look_like_no_path() {
    let mut search = Search::dense::<12>();
    search.run(&Row(12, 0), 0, To(11)).unwrap();
    for length in 0..12 {
        let mut buffer = vec![99; length];
        assert_eq!(
            search.write_path(&Row(12, 0), &mut buffer),
            Err(SearchError::BufferTooSmall { needed: 12 })
        );
        assert!(buffer.into_iter().eq(0..length as u8));
    }
}

#[test]
fn a_search_never_sees_an_earlier_ones_marks() {
    let (row, mut search) = (Row(4, 0), Search::dense::<4>());
    search.run(&row, 3, To(0)).unwrap();
    // Enough starts to use up the stamps, after which the first search's stamp comes round again.
    for _ in 0..(1 << 23) + 2 {
        search.start(&row, 0, To(3)).unwrap();
        assert_eq!(search.node(&row, 3), Ok(None));
    }
    assert_eq!((search.run(&row, 0, To(3)), search.cost()), (Ok(Status::Found), Some(3)));
}

#[test]
fn used_memory_can_serve_a_new_search() {
    let (mut dense, mut hashed) = ([DenseRecord::EMPTY; 9], [HashedRecord::EMPTY; 9]);
    for (from, to) in [(0, 8), (8, 1)] {
        let heap = || Heap::new([HeapRecord::EMPTY; 9]);
        assert_eq!(
            Search::new(DenseStore::new(&mut dense[..]), heap()).run(&Row(9, 0), from, To(to)),
            Ok(Status::Found)
        );
        assert_eq!(
            Search::new(HashedStore::new(&mut hashed[..]), heap()).run(&Row(9, 0), from, To(to)),
            Ok(Status::Found)
        );
    }
}

#[test]
fn equal_f_goes_to_the_lowest_h() {
    let (row, mut search) = (Row(9, 0), Search::dense::<9>());
    search.start_many(&row, [(2, 2), (5, 5), (0, 0)], To(8)).unwrap();
    search.step(&row, 1).unwrap();
    let info = |x| {
        search.node(&row, x).unwrap().map(|node| (node.g, node.h, node.f, node.parent, node.closed))
    };
    assert_eq!(info(5), Some((5, 3, 8, None, true)));
    assert_eq!(info(2), Some((2, 6, 8, None, false)));
    assert_eq!(info(6), Some((6, 2, 8, Some(5), false)));
    assert_eq!(info(7), None);
}

#[test]
fn charges_use_up_the_budget() {
    for (charge, budget, expanded) in [(0, 0, 0), (0, 6, 6), (2, 6, 2), (u32::MAX, 6, 1)] {
        let (row, mut search) = (Row(20, charge), Search::dense::<20>());
        search.start(&row, 0, To(19)).unwrap();
        assert_eq!(
            (search.step(&row, budget), search.counters().expanded),
            (Ok(Status::Pending), expanded)
        );
    }
}

#[test]
fn misuse_is_an_error() {
    let mut search = Search::hashed::<8>();
    assert_eq!(search.step(&DETOUR, 1), Err(SearchError::NotStarted));
    for (from, to) in [('s', 'G'), ('S', 'g')] {
        search.run(&DETOUR, 'S', To('G')).unwrap();
        assert_eq!(search.start(&DETOUR, from, To(to)), Err(SearchError::InvalidNode));
        assert_eq!(search.write_path(&DETOUR, &mut [' '; 8]), Err(SearchError::NotStarted));
        assert_eq!((search.status(), search.cost()), (None, None));
    }
    assert_eq!(Search::dense::<8>().start(&Row(4, 0), 4, To(0)), Err(SearchError::InvalidNode));

    search.run(&DETOUR, 'S', To('G')).unwrap();
    let changed = Roads { revision: 1, ..DETOUR };
    assert_eq!(search.step(&changed, 1), Err(SearchError::MapChanged));
    assert_eq!(search.write_path(&changed, &mut [' '; 8]), Err(SearchError::MapChanged));
}
