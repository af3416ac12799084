//! A map in the terms of a `BitGrid` or a `TerrainGrid`.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use wendway::{Map, MapRef, Node, Passage, Rules};
use wendway_core::internal::{HEAVIEST, MOST_CELLS};
use wendway_grid::SquareGrid;

const MOST_KINDS: usize = 16;

#[derive(Debug)]
pub struct Level {
    pub width: usize,
    pub height: usize,
    pub rules: Rules,
    /// The name and the weight of each kind of terrain. There are none if the level has only walls.
    pub kinds: Vec<(String, u8)>,
    /// Each cell's kind, row by row. With only walls, that of a wall is 1.
    pub cells: Vec<u8>,
    /// What the map's weights have been multiplied by, to make them whole.
    pub scale: u8,
    pub places: Vec<Place>,
}

/// An editor's object, or a text map's start or goal.
#[derive(Debug)]
pub struct Place {
    pub name: String,
    pub class: String,
    /// The cell that it is in, or (-1, -1) if it is off the map.
    pub cell: [i32; 2],
}

impl Level {
    /// It is an error if the map has anything that would be lost and that can change a path.
    pub fn of(map: &Map) -> Result<Self> {
        let MapRef::Square(grid) = map.view() else {
            bail!("only a square grid can be written as constants; write a .wway file")
        };
        check_fits(grid)?;
        let weight = |kind: u8| map.weights().map_or(1.0, |weights| weights.get(kind));
        let cells: Vec<_> =
            cells_of(grid).map(|cell| grid.kind(cell).filter(|_| grid.is_open(cell))).collect();
        // Kinds keep their order, whether or not a cell has them. `None` is the kind of a wall, and goes last.
        let named = (0..=u8::MAX).take(1 + map.terrain_names().len());
        let open: BTreeSet<u8> = named.chain(cells.iter().flatten().copied()).collect();
        let has_terrain = open.len() > 1 || weight(0) != 1.0;
        // A game blocks cells by making them walls, so there is that kind wherever it takes no more bits.
        let wall =
            (cells.contains(&None) || open.len() != 4 && open.len() < MOST_KINDS).then_some(None);
        let all: Vec<_> = open.into_iter().map(Some).chain(wall).collect();
        ensure!(
            all.len() <= MOST_KINDS,
            "the map has {} kinds of terrain, counting its walls, but constants can have {MOST_KINDS}",
            all.len()
        );

        let name = |kind: &Option<u8>| match kind.map(usize::from) {
            None => "wall".to_owned(),
            Some(0) => "ground".to_owned(),
            Some(kind) => {
                map.terrain_names().get(kind - 1).cloned().unwrap_or(format!("kind {kind}"))
            }
        };
        let weights: Vec<_> = all.iter().map(|kind| kind.map_or(f32::INFINITY, weight)).collect();
        let (scale, weights) = whole_weights(&weights).with_context(|| {
            let each = all.iter().zip(&weights).filter(|it| it.1.is_finite());
            let each: Vec<_> = each.map(|(kind, weight)| format!("{:?} {weight:.2}", name(kind))).collect();
            format!(
                "the weights ({}) are not in the ratio of whole numbers from 1 to {HEAVIEST}; change them with --cost",
                each.join(", ")
            )
        })?;
        Ok(Self {
            width: grid.width(),
            height: grid.height(),
            rules: grid.rules(),
            kinds: all.iter().map(name).zip(weights).filter(|_| has_terrain).collect(),
            cells: cells
                .iter()
                .filter_map(|cell| all.iter().position(|kind| kind == cell))
                .map(|at| at as u8)
                .collect(),
            scale,
            places: places_of(map),
        })
    }

    /// The bytes that the cells take.
    pub fn cell_bytes(&self) -> usize {
        (self.cells.len() * self.cell_bits()).div_ceil(8)
    }

    /// The bits that each cell takes.
    pub fn cell_bits(&self) -> usize {
        match self.kinds.len() {
            0 => 1,
            1..=4 => 2,
            _ => 4,
        }
    }
}

fn cells_of(grid: &SquareGrid) -> impl Iterator<Item = (i32, i32)> {
    (0..grid.height() as i32).flat_map(|y| (0..grid.width() as i32).map(move |x| (x, y)))
}

fn check_fits(grid: &SquareGrid) -> Result<()> {
    let count = grid.width() * grid.height();
    ensure!(count <= MOST_CELLS, "the map has {count} cells, but constants can have {MOST_CELLS}");
    let has_barrier = |(x, y)| {
        [(x + 1, y), (x, y + 1)]
            .into_iter()
            .any(|next| grid.passage((x, y), next).is_ok_and(|it| it != Passage::Open))
    };
    let extras = [
        ("links", grid.links().next().is_some()),
        ("danger", grid.has_danger()),
        (
            "heights",
            cells_of(grid).any(|cell| grid.ground_height(cell) != grid.ground_height((0, 0))),
        ),
        ("thin walls or one-way borders", cells_of(grid).any(has_barrier)),
    ];
    match extras.into_iter().find(|extra| extra.1) {
        Some((extra, _)) => {
            bail!("the map has {extra}, which constants cannot hold; write a .wway file")
        }
        None => Ok(()),
    }
}

/// The least number that makes some weights whole and no heavier than [`HEAVIEST`], and what it makes them. One that is infinite becomes 0.
fn whole_weights(weights: &[f32]) -> Option<(u8, Vec<u8>)> {
    (1..=HEAVIEST).find_map(|scale| {
        let whole = |weight: f32| {
            let is_near =
                |&whole: &u8| (weight * f32::from(scale) - f32::from(whole)).abs() < 0.005;
            if weight.is_infinite() { Some(0) } else { (1..=HEAVIEST).find(is_near) }
        };
        Some((scale, weights.iter().copied().map(whole).collect::<Option<_>>()?))
    })
}

fn places_of(map: &Map) -> Vec<Place> {
    let place = |name: &str, class: &str, node: Option<Node>| {
        let cell = if let Some(Node::Cell(x, y)) = node { [x, y] } else { [-1, -1] };
        Place { name: name.into(), class: class.into(), cell }
    };
    let ends =
        [("start", map.start()), ("goal", map.goal())].into_iter().filter(|end| end.1.is_some());
    let objects =
        map.places().iter().map(|it| place(&it.name, &it.class, map.node_at(it.position).ok()));
    ends.map(|(name, node)| place(name, "", node)).chain(objects).collect()
}
