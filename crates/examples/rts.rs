//! Orders in a real-time strategy game: a squad on a flow field, a tank sent up to a building, and
//! guards that march as a group and keep apart.

use wendway::{AgentOptions, AgentStatus, GroupOptions, Navigator};
use wendway_grid::{Area, Cell, FlowField, GridSearch, Options, Rules, SquareGrid, Weights};

const ROAD: u8 = 1;
const BUDGET_PER_FRAME: u32 = 2000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = SquareGrid::new(128, 128, Rules::EIGHT_WAY)?;
    grid.fill_kind(Area::new((0, 98), (127, 101)), ROAD)?;
    grid.fill_open(Area::new((60, 0), (64, 90)), false)?;
    let barracks = Area::new((100, 20), (105, 25));
    grid.fill_open(barracks, false)?;

    // One field, worked out over a few frames, steers the whole squad.
    let (mut field, rally, mut frames) = (FlowField::new(&grid)?, Cell::new(110, 40), 1);
    field.start(&grid, [rally], Options::default())?;
    while field.step(&grid, BUDGET_PER_FRAME)?.is_pending() {
        frames += 1;
    }
    for mut soldier in Area::<Cell>::new((5, 5), (14, 14)).cells() {
        while let Some(next) = field.next_cell(&grid, soldier)? {
            soldier = next;
        }
        assert_eq!(soldier, rally);
    }
    println!("100 soldiers reached {rally}, on a field that took {frames} frames");

    // The tank covers 3×3 cells, likes roads, and stops beside any part of the building.
    let tracks = Weights::new().with(ROAD, 0.5)?;
    let tank = Options::default().with_size(3).with_weights(&tracks).next_to().with_smooth(true);
    let mut search = GridSearch::new(&grid)?;
    search.start_any(&grid, (5, 60), barracks.cells(), tank)?;
    while search.step(&grid, BUDGET_PER_FRAME)?.is_pending() {}
    let path = search.path(&grid)?;
    println!("The tank drives {:.1} for {:.1}, by {:?}", path.length(), path.cost(), path.cells());

    // A navigator moves bodies. The guards share one search round the barracks, and gather beyond it.
    let (starts, post) =
        (Area::<Cell>::new((92, 20), (95, 24)).cells(), grid.position_of((112, 22)));
    let starts: Vec<_> = starts.map(|cell| grid.position_of(cell)).collect();
    let mut navigator = Navigator::new();
    let map = navigator.add_map(grid.into())?;
    let guard = AgentOptions::default().with_radius(0.4).with_avoidance(true);
    let guards = starts.into_iter().map(|start| navigator.add_agent(map, start, &guard));
    let guards = guards.collect::<Result<Vec<_>, _>>()?;
    navigator.move_group(&guards, post, &GroupOptions::default())?;
    let mut frames = 0;
    while navigator.agents().any(|guard| guard.status != AgentStatus::Arrived) {
        navigator.update(1.0 / 30.0)?;
        frames += 1;
        assert!(frames < 900, "the guards are late");
    }
    println!("{} guards stood round {post} after {frames} frames", guards.len());
    Ok(())
}
