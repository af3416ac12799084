//! `WendwayGrid2D`, which takes the place of `AStarGrid2D`.

mod cells;

use godot::prelude::*;

use self::cells::Cells;
use crate::fault::{Fault, Result, require, within};
use crate::sources::rules_of;

/// A grid to find paths on, with the calls of [AStarGrid2D].
///
/// Set [member region], call [method update], mark the walls with [method set_point_solid], and ask for
/// [method get_id_path] or [method get_point_path]. Paths are always the cheapest, and there is no heuristic or
/// jumping to choose. It needs no scene tree, and may be used from any thread.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WendwayGrid2D {
    /// The cells that the grid has. After changing it, call [method update].
    #[export]
    #[var(set)]
    region: Rect2i,
    /// The position of cell (0, 0). After changing it, call [method update].
    #[export]
    #[var(set)]
    offset: Vector2,
    /// The size of a cell. It changes positions, but not which path is found. After changing it, call [method update].
    #[export]
    #[var(set)]
    #[init(val = Vector2::ONE)]
    cell_size: Vector2,
    /// How cells are laid out: one of the `CELL_SHAPE_` constants. After changing it, call [method update].
    #[export]
    #[var(set, hint = ENUM, hint_string = "Square,Isometric Right,Isometric Down")]
    cell_shape: i64,
    /// When a path may go diagonally: one of the `DIAGONAL_MODE_` constants.
    #[export]
    #[var(set, hint = ENUM, hint_string = "Always,Never,At Least One Walkable,Only If No Obstacles")]
    diagonal_mode: i64,
    cells: Option<Cells>,
    is_dirty: bool,
}

/// The answer to a script's call. A fault is printed, and gives the default.
fn answer<T: Default>(call: &str, outcome: Result<T>) -> T {
    outcome
        .inspect_err(|fault| godot_error!("WendwayGrid2D: {call}: {}", fault.0))
        .unwrap_or_default()
}

#[godot_api]
impl WendwayGrid2D {
    /// A diagonal may pass between two solid cells.
    #[constant]
    const DIAGONAL_MODE_ALWAYS: i64 = 0;
    /// There are no diagonals.
    #[constant]
    const DIAGONAL_MODE_NEVER: i64 = 1;
    /// A diagonal may pass one solid cell's corner.
    #[constant]
    const DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE: i64 = 2;
    /// A diagonal never touches a solid cell.
    #[constant]
    const DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES: i64 = 3;
    /// Rectangles.
    #[constant]
    const CELL_SHAPE_SQUARE: i64 = 0;
    /// Diamonds, with x going up to the right, and y down to the right.
    #[constant]
    const CELL_SHAPE_ISOMETRIC_RIGHT: i64 = 1;
    /// Diamonds, with x going down to the right, and y down to the left.
    #[constant]
    const CELL_SHAPE_ISOMETRIC_DOWN: i64 = 2;

    #[func]
    fn set_region(&mut self, region: Rect2i) {
        self.is_dirty |= std::mem::replace(&mut self.region, region) != region;
    }

    #[func]
    fn set_offset(&mut self, offset: Vector2) {
        self.is_dirty |= std::mem::replace(&mut self.offset, offset) != offset;
    }

    #[func]
    fn set_cell_size(&mut self, cell_size: Vector2) {
        self.is_dirty |= std::mem::replace(&mut self.cell_size, cell_size) != cell_size;
    }

    #[func]
    fn set_cell_shape(&mut self, cell_shape: i64) {
        self.is_dirty |= std::mem::replace(&mut self.cell_shape, cell_shape) != cell_shape;
    }

    #[func]
    fn set_diagonal_mode(&mut self, mode: i64) {
        let set = |rules| self.cells.iter_mut().try_for_each(|cells| cells.set_rules(rules));
        let outcome = rules_of(mode).and_then(set).map(|()| self.diagonal_mode = mode);
        answer("set_diagonal_mode", outcome);
    }

    /// Makes the grid anew if [method is_dirty], which clears its solid cells and weight scales. Any other call that
    /// needs the cells does so too.
    #[func]
    fn update(&mut self) {
        answer("update", self.remake());
    }

    /// Returns whether the region or the layout has changed since [method update].
    #[func]
    fn is_dirty(&self) -> bool {
        self.is_dirty
    }

    /// Empties the grid and its [member region].
    #[func]
    fn clear(&mut self) {
        (self.region, self.cells, self.is_dirty) = Default::default();
    }

    /// Returns whether a cell is in [member region].
    #[func]
    fn is_in_bounds(&self, x: i64, y: i64) -> bool {
        let is_within = |at: i64, low: i32, size: i32| {
            (i64::from(low)..i64::from(low) + i64::from(size)).contains(&at)
        };
        let Rect2i { position, size } = self.region;
        is_within(x, position.x, size.x) && is_within(y, position.y, size.y)
    }

    /// Returns whether a cell is in [member region].
    #[func]
    fn is_in_boundsv(&self, id: Vector2i) -> bool {
        self.is_in_bounds(id.x.into(), id.y.into())
    }

    /// Makes a cell a wall, or open again.
    #[func]
    fn set_point_solid(&mut self, id: Vector2i, #[opt(default = true)] solid: bool) {
        answer("set_point_solid", self.cell(id).map(|(cells, cell)| cells.set_solid(cell, solid)));
    }

    /// Returns whether a cell is a wall.
    #[func]
    fn is_point_solid(&mut self, id: Vector2i) -> bool {
        answer("is_point_solid", self.cell(id).map(|(cells, cell)| cells.is_solid(cell)))
    }

    /// Sets what a step onto a cell is multiplied by: from 0.01 to 1000, or `INF`. A grid can have 256 different scales at once.
    #[func]
    fn set_point_weight_scale(&mut self, id: Vector2i, weight_scale: f32) {
        answer(
            "set_point_weight_scale",
            self.cell(id).and_then(|(cells, cell)| cells.set_weight_scale(cell, weight_scale)),
        );
    }

    /// Returns a cell's weight scale.
    #[func]
    fn get_point_weight_scale(&mut self, id: Vector2i) -> f32 {
        answer(
            "get_point_weight_scale",
            self.cell(id).map(|(cells, cell)| cells.weight_scale(cell)),
        )
    }

    /// Makes the cells of a rectangle walls, or open again. What is outside the grid is ignored.
    #[func]
    fn fill_solid_region(&mut self, region: Rect2i, #[opt(default = true)] solid: bool) {
        let set = |cells: &mut Cells, cell| {
            cells.set_solid(cell, solid);
            Ok(())
        };
        answer("fill_solid_region", self.fill(region, set));
    }

    /// Sets the weight scale of the cells of a rectangle. What is outside the grid is ignored.
    #[func]
    fn fill_weight_scale_region(&mut self, region: Rect2i, weight_scale: f32) {
        answer(
            "fill_weight_scale_region",
            self.fill(region, |cells, cell| cells.set_weight_scale(cell, weight_scale)),
        );
    }

    /// Returns a cell's position.
    #[func]
    fn get_point_position(&mut self, id: Vector2i) -> Vector2 {
        answer("get_point_position", self.cell(id).map(drop).map(|()| self.position_of(id)))
    }

    /// Returns every cell of the cheapest path, with its start and its end. It is empty if there is none, unless
    /// [param allow_partial_path] asks for a path to the nearest cell that can be reached.
    #[func]
    fn get_id_path(
        &mut self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> Array<Vector2i> {
        answer("get_id_path", self.path([from_id, to_id], allow_partial_path))[..].into()
    }

    /// Returns the position of each cell that [method get_id_path] gives.
    #[func]
    fn get_point_path(
        &mut self,
        from_id: Vector2i,
        to_id: Vector2i,
        #[opt(default = false)] allow_partial_path: bool,
    ) -> PackedVector2Array {
        let ids = answer("get_point_path", self.path([from_id, to_id], allow_partial_path));
        ids.into_iter().map(|id| self.position_of(id)).collect::<Vec<_>>()[..].into()
    }
}

impl WendwayGrid2D {
    fn remake(&mut self) -> Result<()> {
        if !self.is_dirty {
            return Ok(());
        }
        self.cells = None;
        let Rect2i { position, size } = self.region;
        require!(
            size.x >= 0
                && size.y >= 0
                && position.x.checked_add(size.x).and(position.y.checked_add(size.y)).is_some(),
            "`region` is {position} with the size {size}; give it a size of 0 or more, and an end that fits a Vector2i"
        );
        require!(
            self.offset.is_finite() && self.cell_size.is_finite(),
            "`offset` or `cell_size` is not finite; give finite values"
        );
        within("cell_shape", self.cell_shape, 0, 2)?;
        if self.region.has_area() {
            self.cells = Some(Cells::new(size, rules_of(self.diagonal_mode)?)?);
        }
        self.is_dirty = false;
        Ok(())
    }

    /// The cells, and a cell's place among them.
    fn cell(&mut self, id: Vector2i) -> Result<(&mut Cells, Vector2i)> {
        self.remake()?;
        let (is_inside, Rect2i { position, size }) = (self.is_in_boundsv(id), self.region);
        let outside = || {
            Fault(format!(
                "{id} is outside the region from {position} of size {size}; test it with `is_in_boundsv`"
            ))
        };
        Ok((self.cells.as_mut().filter(|_| is_inside).ok_or_else(outside)?, id - position))
    }

    fn fill(
        &mut self,
        area: Rect2i,
        set: impl Fn(&mut Cells, Vector2i) -> Result<()>,
    ) -> Result<()> {
        self.remake()?;
        let Some(cells) = &mut self.cells else { return Ok(()) };
        let clip = |axis: usize| {
            let [start, length, first, size] =
                [area.position, area.size, self.region.position, self.region.size]
                    .map(|it| i64::from(it.to_array()[axis]));
            (start - first).clamp(0, size) as i32..(start + length - first).clamp(0, size) as i32
        };
        clip(1).try_for_each(|y| clip(0).try_for_each(|x| set(cells, Vector2i::new(x, y))))
    }

    fn path(&mut self, [from, to]: [Vector2i; 2], partial: bool) -> Result<Vec<Vector2i>> {
        let (corner, from) = (self.region.position, self.cell(from)?.1);
        let (cells, to) = self.cell(to)?;
        let nodes = cells.find_path([from, to], partial)?.nodes;
        Ok(nodes
            .iter()
            .filter_map(|node| node.to_cell())
            .map(|cell| corner + Vector2i::new(cell.x, cell.y))
            .collect())
    }

    fn position_of(&self, id: Vector2i) -> Vector2 {
        let Vector2 { x, y } = id.to_vector2();
        let in_cells = match self.cell_shape {
            Self::CELL_SHAPE_ISOMETRIC_RIGHT => Vector2::new(x + y + 1.0, y - x + 1.0) / 2.0,
            Self::CELL_SHAPE_ISOMETRIC_DOWN => Vector2::new(x - y + 1.0, x + y + 1.0) / 2.0,
            _ => Vector2::new(x, y),
        };
        self.offset + in_cells * self.cell_size
    }
}
