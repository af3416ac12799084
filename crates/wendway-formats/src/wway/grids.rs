//! Grids in a `.wway` file.

use alloc::vec::Vec;

use wendway_grid::*;

use super::bytes::{Reader, Sections, Tag, Value, Writer, choices, grid_error, invalid};
use crate::ReadError;

pub(super) const SQUARE: Tag = *b"SQAR";
pub(super) const HEX: Tag = *b"HEXS";
pub(super) const VOXEL: Tag = *b"VOXL";
const OPEN: Tag = *b"OPEN";
const PLACEMENT: Tag = *b"PLAC";
const KINDS: Tag = *b"KIND";
const DANGER: Tag = *b"RISK";
const LINKS: Tag = *b"LINK";
const HEIGHTS: Tag = *b"HGHT";
const PASSAGES: Tag = *b"PASS";

choices! {
    Moves: [Moves::Four, Moves::Eight];
    Corners: [Corners::Never, Corners::One, Corners::Always];
    Diagonal: [Diagonal::Sqrt2, Diagonal::One];
    Hex: [Hex::PointyOdd, Hex::PointyEven, Hex::FlatOdd, Hex::FlatEven];
    Passage: [Passage::Open, Passage::Forwards, Passage::Backwards, Passage::Wall];
}

/// Two cells, and what is between them.
type Between<T> = Vec<([i32; 3], [i32; 3], T)>;

pub(super) fn write_square(file: &mut Writer, grid: &SquareGrid) {
    file.section(SQUARE, (grid.rules().moves, grid.rules().corners, grid.rules().diagonal));
    write_cells(file, grid);
    write_heights(file, grid);
    let borders = grid.area().cells().flat_map(|cell| {
        [Direction::East, Direction::South].map(|way| (cell, cell.neighbour(way)))
    });
    let passages =
        borders.filter_map(|(from, to)| Some((from.xyz(), to.xyz(), grid.passage(from, to).ok()?)));
    file.section_with(PASSAGES, |file| {
        file.list(passages.filter(|border| border.2 != Passage::Open))
    });
}

pub(super) fn read_square(sections: &mut Sections<'_>) -> Result<SquareGrid, ReadError> {
    let mut rules = Rules::default();
    (rules.moves, rules.corners, rules.diagonal) = sections.required(SQUARE)?;
    let mut grid = read_cells(sections, |[width, height, _], is_open| {
        SquareGrid::from_fn(width, height, rules, |_| is_open())
    })?;
    read_heights(sections, &mut grid)?;
    for (from, to, passage) in sections.required::<Between<Passage>>(PASSAGES)? {
        grid.set_passage(Cell::from_xyz(from), Cell::from_xyz(to), passage).map_err(grid_error)?;
    }
    Ok(grid)
}

pub(super) fn write_hex(file: &mut Writer, grid: &HexGrid) {
    file.section(HEX, grid.layout());
    write_cells(file, grid);
    write_heights(file, grid);
}

pub(super) fn read_hex(sections: &mut Sections<'_>) -> Result<HexGrid, ReadError> {
    let layout = sections.required(HEX)?;
    let mut grid = read_cells(sections, |[width, height, _], is_open| {
        HexGrid::from_fn(width, height, layout, |_| is_open())
    })?;
    read_heights(sections, &mut grid).map(|()| grid)
}

pub(super) fn write_voxel(file: &mut Writer, grid: &VoxelGrid) {
    let (motion, walking) = match grid.motion() {
        Motion::Walking(walking) => (2, walking),
        flying => (u8::from(flying == Motion::Flying26), Walking::default()),
    };
    file.section(VOXEL, (motion, walking.moves, [walking.headroom, walking.step_up, walking.drop]));
    write_cells(file, grid);
}

pub(super) fn read_voxel(sections: &mut Sections<'_>) -> Result<VoxelGrid, ReadError> {
    let (motion, moves, [headroom, step_up, drop]): (u8, Moves, [u8; 3]) =
        sections.required(VOXEL)?;
    let motions = [
        Motion::Flying6,
        Motion::Flying26,
        Motion::Walking(Walking::new(headroom, step_up, drop).with_moves(moves)),
    ];
    let motion =
        *motions.get(usize::from(motion)).ok_or_else(|| invalid("the way of moving is unknown"))?;
    read_cells(sections, |[width, height, depth], is_open| {
        VoxelGrid::from_fn(width, height, depth, motion, |_| is_open())
    })
}

fn write_cells<S: Shape>(file: &mut Writer, grid: &Grid<S>) {
    file.section_with(OPEN, |file| {
        file.put([grid.width(), grid.height(), grid.depth()].map(|side| side as u32));
        let mut open = grid.area().cells().map(|cell| u8::from(grid.is_open(cell)));
        let byte = |_| (0..8).zip(&mut open).fold(0_u8, |byte, (bit, open)| byte | open << bit);
        file.list((0..grid.area().cell_count().div_ceil(8)).map(byte));
    });
    let placement = grid.placement();
    file.section(
        PLACEMENT,
        (
            placement.space(),
            placement.origin(),
            placement.cell_size().unwrap_or(0.0),
            placement.steps().to_vec(),
        ),
    );
    let kinds = || grid.area().cells().filter_map(|cell| grid.kind(cell));
    if kinds().any(|kind| kind != 0) {
        file.section_with(KINDS, |file| file.list(kinds()));
    }
    if grid.has_danger() {
        let danger = grid.area().cells().filter_map(|cell| grid.danger(cell));
        file.section_with(DANGER, |file| file.list(danger));
    }
    let links = grid.links().map(|(from, to, cost)| (from.xyz(), to.xyz(), cost));
    file.section_with(LINKS, |file| file.list(links));
}

/// `build` is given the size, and a call that tells whether each cell in turn is open.
fn read_cells<S: Shape>(
    sections: &mut Sections<'_>,
    build: impl FnOnce([usize; 3], &mut dyn FnMut() -> bool) -> Result<Grid<S>, GridError>,
) -> Result<Grid<S>, ReadError> {
    let (size, bits): ([u32; 3], Vec<u8>) = sections.required(OPEN)?;
    if size.iter().map(|&side| u128::from(side)).product::<u128>().div_ceil(8) != bits.len() as u128
        || S::Cell::FLAT && size[2] != 1
    {
        return Err(invalid("the grid's size does not match its cells"));
    }
    sections.limits.check_cells(size.map(u64::from))?;
    let mut open = bits.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
    let mut grid = build(size.map(|side| side as usize), &mut || open.next() == Some(true))?;
    let (space, origin, cell_size, steps): (Space, Point, f32, Vec<Point>) =
        sections.required(PLACEMENT)?;
    let placement = if steps.is_empty() {
        Placement::new(origin, cell_size)
    } else {
        Placement::from_steps(origin, &steps)
    }
    .with_space(space);
    // An origin of -0.0 equals the default, but must keep its sign.
    if placement != grid.placement() || <[f32; 3]>::from(origin).map(f32::to_bits) != [0; 3] {
        grid.set_placement(placement).map_err(grid_error)?;
    }
    if let Some(kinds) = sections.optional::<Vec<u8>>(KINDS)? {
        grid.set_kinds(grid.area(), &kinds).map_err(grid_error)?;
    }
    if let Some(danger) = sections.optional::<Vec<f32>>(DANGER)? {
        grid.set_danger(grid.area(), &danger).map_err(grid_error)?;
    }
    for (from, to, cost) in sections.required::<Between<f32>>(LINKS)? {
        grid.set_link(S::Cell::from_xyz(from), S::Cell::from_xyz(to), cost).map_err(grid_error)?;
    }
    Ok(grid)
}

fn write_heights<S: Shape<Cell = Cell>>(file: &mut Writer, grid: &Grid<S>) {
    let heights = || grid.area().cells().filter_map(|cell| grid.ground_height(cell));
    let count = if heights().any(|height| height != 0.0) { usize::MAX } else { 0 };
    file.section_with(HEIGHTS, |file| {
        file.put((grid.climb().max_step, grid.climb().max_slope));
        file.list(heights().take(count));
    });
}

fn read_heights<S: Shape<Cell = Cell>>(
    sections: &mut Sections<'_>,
    grid: &mut Grid<S>,
) -> Result<(), ReadError> {
    let (max_step, max_slope, heights): (f32, f32, Vec<f32>) = sections.required(HEIGHTS)?;
    let climb = Climb::default().with_max_step(max_step).with_max_slope(max_slope);
    if climb != grid.climb() {
        grid.set_climb(climb).map_err(grid_error)?;
    }
    if heights.is_empty() {
        Ok(())
    } else {
        grid.set_ground_heights(grid.area(), &heights).map_err(grid_error)
    }
}
