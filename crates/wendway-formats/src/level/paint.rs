//! From the things that are picked to the cells of a grid.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::choice::{Choice, Closeness, Pick, Test, Walls};
use super::judge::Sign;
use super::outline::Run;
use super::signs::{BRIDGE, Signs, bridged};
use super::verdict::{Census, verdict};
use super::{Layer, Layout, Level, Outline, Patch, Spot, Thing};
use crate::error::Result;
use crate::lines::quote;
use crate::reading::{Reading, filled};
use crate::tiles::{from_lattice, to_lattice};
use crate::{Map, Tiles};

/// What has been made of a tile, or what a thing makes of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Paint {
    marks: u8,
    kind: u8,
}

/// The mark of a wall that the user has named. The other low bits are for signs and bridges.
const WALL: u8 = Sign::Stated as u8;
const FLOOR: u8 = 64;
const COVERED: u8 = 128;

impl Paint {
    /// A wall on any layer blocks, unless a bridge lies over it. The top layer's terrain shows.
    #[inline]
    fn add(&mut self, over: Self) {
        self.marks = match over.marks & BRIDGE {
            0 => self.marks | over.marks,
            _ => bridged(self.marks, over.marks),
        };
        self.kind = if over.kind == 0 { self.kind } else { over.kind };
    }
}

/// The picks that apply to one layer, numbered through walls, floor and terrain.
struct Brush<'a> {
    layer: &'a Layer,
    choice: &'a Choice,
    picks: Vec<(usize, &'a Test)>,
    /// The signs of each thing's own place and of its shapes, unless the walls are named.
    signs: &'a [[u8; 2]],
}

impl Brush<'_> {
    /// The paint for a thing's own place, or for its collision shapes. Notes the picks that match it.
    fn paint(&self, thing: &Thing, of_shapes: bool, matched: &mut [bool]) -> Paint {
        let (walls, floors) = (self.choice.walls.picks().len(), self.choice.floor.len());
        let (mut paint, mut wall, mut terrain) = (Paint::default(), None, None::<Closeness>);
        for &(number, test) in
            self.picks.iter().filter(|pick| (*pick.1 == Test::Shapes) == of_shapes)
        {
            let closeness @ Some(_) = test.closeness(self.layer, thing) else { continue };
            matched[number] |= thing.count > 0;
            paint.marks |= if number < walls { 0 } else { FLOOR };
            if number < walls {
                wall = wall.max(closeness);
            } else if number >= walls + floors && closeness >= terrain {
                (terrain, paint.kind) = (closeness, (number - walls - floors + 1) as u8);
            }
        }
        paint.marks |= if wall.is_some() && wall >= terrain { WALL } else { 0 };
        paint
    }
}

struct Canvas<'a, 'r> {
    layout: &'a Layout,
    tiles: Vec<Paint>,
    reading: &'a mut Reading<'r>,
}

impl Canvas<'_, '_> {
    /// Returns whether any name picks something in the layer.
    fn layer(&mut self, brush: &Brush<'_>, matched: &mut [bool]) -> Result<bool> {
        let (layer, mut paints, mut stamps) = (brush.layer, Vec::new(), Vec::new());
        let mut is_used = false;
        let signs = |at: usize| brush.signs.get(at).copied().unwrap_or_default();
        for (at, thing) in layer.things.iter().enumerate() {
            self.reading.take_work(
                (brush.picks.len() * (1 + thing.tags.len() + layer.tags.len())) as u64,
            )?;
            let [own, of_shapes] = [0, 1].map(|part| {
                let paint = brush.paint(thing, part == 1, matched);
                is_used |= paint != Paint::default();
                Paint { marks: paint.marks | signs(at)[part], ..paint }
            });

            if let Some(outline) = &thing.outline {
                for (outlines, paint) in
                    [(core::slice::from_ref(outline), own), (&thing.shapes, of_shapes)]
                {
                    let runs = self.cover(outlines, self.layout.middle, paint)?;
                    self.stamp(&runs, [0, 0], paint)?;
                }
            } else {
                paints.push(Paint { marks: own.marks | COVERED, ..own });
                stamps.push((self.cover(&thing.shapes, [0.0; 2], of_shapes)?, of_shapes));
            }
        }
        let has_stamps = stamps.iter().any(|stamp| !stamp.0.is_empty());
        for patch in &layer.patches {
            self.patch(patch, &paints)?;
            for (index, &thing) in patch.cells.iter().enumerate().take_while(|_| has_stamps) {
                let (runs, paint) = &stamps[usize::from(thing)];
                let [x, y] = [index % patch.size[0], index / patch.size[0]].map(|at| at as i32);
                let tile = [patch.first[0] as i32 + x, patch.first[1] as i32 + y];
                self.stamp(runs, to_lattice(self.layout.stagger(), tile), *paint)?;
            }
        }
        Ok(is_used)
    }

    fn patch(&mut self, patch: &Patch, paints: &[Paint]) -> Result<()> {
        let scale = patch.scale as i32;
        self.reading.take_work(patch.cells.len() as u64 * (patch.scale * patch.scale) as u64)?;
        let [left, top] = patch.first.map(|at| at as i32);
        let rows = patch.cells.chunks(patch.size[0]).flat_map(|row| (0..scale).map(move |_| row));
        for (row, y) in rows.zip(top..) {
            for (&thing, x) in
                row.iter().flat_map(|thing| (0..scale).map(move |_| thing)).zip(left..)
            {
                self.add([x, y], paints[usize::from(thing)]);
            }
        }
        Ok(())
    }

    fn cover(&mut self, outlines: &[Outline], origin: Spot, paint: Paint) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for outline in outlines.iter().filter(|_| paint != Paint::default()) {
            runs.extend(outline.cover(self.layout, origin, self.reading)?);
        }
        Ok(runs)
    }

    fn stamp(&mut self, runs: &[Run], at: [i32; 2], paint: Paint) -> Result<()> {
        for run in runs {
            self.reading.take_work(run.len())?;
            for [a, b] in run.places() {
                self.add(from_lattice(self.layout.stagger(), [at[0] + a, at[1] + b]), paint);
            }
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, tile: [i32; 2], paint: Paint) {
        if let Some(index) = self.layout.tiles.index(tile) {
            self.tiles[index].add(paint);
        }
    }
}

pub(super) fn paint(
    level: &Level,
    choice: &Choice,
    reading: &mut Reading<'_>,
    notes: &mut Vec<String>,
) -> Result<(Map, Option<Tiles>)> {
    let (options, fine) = (reading.options, &level.layout);
    let picks: Vec<&Pick> =
        choice.walls.picks().iter().chain(&choice.floor).chain(&choice.terrain).collect();
    let mut canvas = Canvas {
        layout: fine,
        tiles: filled(Paint::default(), fine.tiles.dimensions().iter().product())?,
        reading,
    };
    let (mut matched, mut scale, mut offset) = (alloc::vec![false; picks.len()], 0, None);
    let signs = if let Walls::Marked(signs) = &choice.walls { Some(signs) } else { None };
    for (at, layer) in level.layers.iter().enumerate() {
        canvas.reading.take_work((picks.len() * layer.path.len()) as u64)?;
        let here = picks.iter().enumerate().filter(|pick| pick.1.applies_to(layer));
        let brush = Brush {
            layer,
            choice,
            picks: here.map(|(number, pick)| (number, &pick.test)).collect(),
            signs: signs.map_or(&[], |signs| &signs.layers[at].marks),
        };
        if brush.picks.iter().any(|pick| !matches!(pick.1, Test::Numbers(_))) {
            layer.missing.clone().map_or(Ok(()), Err)?;
        }
        let is_named = brush.picks.iter().any(|pick| picks[pick.0].layer.is_some())
            || signs.is_some_and(|signs| signs.layers[at].matters);
        let has_signs = brush.signs.iter().any(|marks| *marks != [0; 2]);
        if (level.has_gaps || is_named || has_signs || !brush.picks.is_empty())
            && (canvas.layer(&brush, &mut matched)? || is_named)
        {
            // Cells are as large as the layers that matter allow.
            let measures = layer
                .patches
                .iter()
                .flat_map(|patch| [patch.scale, patch.first[0], patch.first[1]]);
            scale = measures.fold(scale, greatest_divisor);
            offset = offset.or(layer.is_offset.then_some(&layer.path));
        }
    }
    let needed =
        if choice.floor.is_empty() { 0 } else { FLOOR } | if level.has_gaps { COVERED } else { 0 };
    if let Some(signs) = signs {
        let marks = canvas.tiles.iter().map(|paint| paint.marks);
        let cells = Census::of(marks.filter(|marks| marks & needed == needed));
        notes.extend(verdict(signs, &cells, options)?);
    }
    notes.extend(offset.map(|path| {
        format!(
            "The layer {} is drawn with an offset, but counts where its tiles are stored.",
            quote(path)
        )
    }));
    let given = options.wall_names().iter().chain(&options.floor).chain(&options.terrain);
    for (name, _) in given.rev().zip(matched.iter().rev()).filter(|pair| !pair.1) {
        notes.push(format!("Nothing on the map has the name {}.", quote(name)));
    }

    let scale = fine.tiles.first().map(i64::from).into_iter().fold(scale.max(1), greatest_divisor);
    let layout = if scale == 1 { *fine } else { fine.coarser(scale, &options.limits)? };
    let walls = signs.map_or(WALL, Signs::walls);
    let map = layout.build(options, |tile| {
        let paint =
            fine.tiles.index(tile.map(|at| at * scale as i32)).map(|index| canvas.tiles[index]);
        paint.map_or((false, 0), |paint| (paint.marks & (needed | walls) == needed, paint.kind))
    })?;
    Ok((map, layout.has_pixels.then_some(layout.tiles)))
}

pub(crate) fn greatest_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { greatest_divisor(b, a % b) }
}
