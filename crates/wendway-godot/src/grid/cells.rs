//! The cells of a `WendwayGrid2D`.
//!
//! Scripts fill a grid one cell at a time. Edits are therefore gathered here, and handed to the map together at the
//! next search, which saves mending the map's tables after each.

use godot::prelude::*;
use wendway::{Map, MapId, Navigator, Path, PathOptions, Rules, Weights};

use crate::fault::{Fault, Result, require};

/// When more than one cell in this many has changed, the map is given all its cells at once.
const WHOLE_GRID_SHARE: usize = 256;

pub struct Cells {
    navigator: Navigator,
    map: MapId,
    size: Vector2i,
    open: Vec<bool>,
    /// Each weight scale in use is given a kind. Kind 0 is the scale of 1.
    kinds: Vec<u8>,
    /// For each kind, its weight scale and how many cells have it.
    palette: Vec<(f32, usize)>,
    /// The indices of the cells that the map has yet to be given, or `None` for all of them.
    changed: Option<Vec<usize>>,
    has_new_weights: bool,
}

impl Cells {
    pub fn new(size: Vector2i, rules: Rules) -> Result<Self> {
        let (mut navigator, (width, height)) =
            (Navigator::new(), (size.x as usize, size.y as usize));
        let map = navigator.add_map(Map::square(width, height, rules)?)?;
        let (open, kinds, palette) =
            (vec![true; width * height], vec![0; width * height], vec![(1.0, width * height)]);
        Ok(Self {
            navigator,
            map,
            size,
            open,
            kinds,
            palette,
            changed: Some(Vec::new()),
            has_new_weights: false,
        })
    }

    pub fn set_rules(&mut self, rules: Rules) -> Result<()> {
        let map = Map::square(self.size.x as usize, self.size.y as usize, rules)?;
        self.navigator.replace_map(self.map, map)?;
        (self.changed, self.has_new_weights) = (None, true);
        Ok(())
    }

    fn index(&self, cell: Vector2i) -> usize {
        cell.y as usize * self.size.x as usize + cell.x as usize
    }

    pub fn is_solid(&self, cell: Vector2i) -> bool {
        !self.open[self.index(cell)]
    }

    pub fn weight_scale(&self, cell: Vector2i) -> f32 {
        self.palette[usize::from(self.kinds[self.index(cell)])].0
    }

    pub fn set_solid(&mut self, cell: Vector2i, solid: bool) {
        let index = self.index(cell);
        if self.open[index] == solid {
            self.open[index] = !solid;
            self.note_change(index);
        }
    }

    pub fn set_weight_scale(&mut self, cell: Vector2i, scale: f32) -> Result<()> {
        let index = self.index(cell);
        let (old, new) = (usize::from(self.kinds[index]), self.kind_for(scale)?);
        if old != new {
            self.palette[old].1 -= 1;
            self.palette[new].1 += 1;
            self.has_new_weights |= self.palette[old].1 == 0 || self.palette[new].1 == 1;
            self.kinds[index] = new as u8;
            self.note_change(index);
        }
        Ok(())
    }

    fn kind_for(&mut self, scale: f32) -> Result<usize> {
        if let Some(kind) = self.palette.iter().position(|&(its, _)| its == scale) {
            return Ok(kind);
        }
        Weights::uniform(scale)
            .map_err(|rule| Fault(format!("`weight_scale` is {scale}; {rule}")))?;
        if let Some(unused) = (1..self.palette.len()).find(|&kind| self.palette[kind].1 == 0) {
            self.palette[unused].0 = scale;
            return Ok(unused);
        }
        require!(
            self.palette.len() < 256,
            "the grid has 256 different weight scales already; round them with `snappedf`"
        );
        self.palette.push((scale, 0));
        Ok(self.palette.len() - 1)
    }

    fn note_change(&mut self, index: usize) {
        let most = self.open.len() / WHOLE_GRID_SHARE;
        self.changed.take_if(|changed| changed.len() >= most);
        self.changed.iter_mut().for_each(|changed| changed.push(index));
    }

    pub fn find_path(&mut self, [from, to]: [Vector2i; 2], partial: bool) -> Result<Path> {
        self.hand_over_edits()?;
        let options = PathOptions::default().with_partial(partial);
        Ok(self.navigator.find_node_path(self.map, from.to_tuple(), to.to_tuple(), &options)?)
    }

    fn hand_over_edits(&mut self) -> Result<()> {
        let Self { navigator, map, size, open, kinds, .. } = self;
        if let Some(changed) = &self.changed {
            for &index in changed {
                let cell = ((index % size.x as usize) as i32, (index / size.x as usize) as i32);
                navigator.set_open(*map, cell, open[index])?;
                navigator.set_kind(*map, cell, kinds[index])?;
            }
        } else {
            let last = (size.x - 1, size.y - 1);
            navigator.set_open_cells(*map, (0, 0), last, open)?;
            navigator.set_kinds(*map, (0, 0), last, kinds)?;
        }
        self.changed.get_or_insert_default().clear();
        if std::mem::take(&mut self.has_new_weights) {
            // A kind that no cell has weighs 1, so that a grid whose weights have gone is searched as a plain one.
            let mut in_use =
                self.palette.iter().zip(0..=u8::MAX).filter(|((_, cells), _)| *cells > 0);
            let weights = in_use
                .try_fold(Weights::new(), |weights, (&(scale, _), kind)| weights.with(kind, scale));
            navigator.set_weights(*map, weights.map_err(wendway::Error::from)?)?;
        }
        Ok(())
    }
}
