//! A map of any kind, and the ways to make one.

mod changes;
mod edits;
mod files;
mod handles;
mod index;
mod platforms;
mod queries;
mod replacement;
mod shapes;
mod shared;
mod snapshots;
mod spares;
mod stamps;
mod surroundings;
mod tiles;
mod versions;
mod weights;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use wendway_formats::{FileInfo, Legend};
use wendway_graph::WaypointGraph;
use wendway_grid::{HexGrid, SquareGrid, VoxelGrid};
use wendway_navmesh::NavMesh;

pub(crate) use self::changes::{Changes, Fresh};
use self::handles::Handles;
pub(crate) use self::index::LooseIndex;
pub use self::shared::SharedMap;
pub(crate) use self::snapshots::Extras;
use self::stamps::Stamps;
pub(crate) use self::versions::EditedMap;
use crate::content::{Cells, Content, Memory, MeshMap, WaypointMap};
use crate::digest::Digest;
use crate::error::{finite, require, support};
use crate::flood::Flood;
use crate::ground::{Ground, Spot};
use crate::vector::Vector;
use crate::{
    Climb, Error, Faces, Hex, ImportOptions, MapKind, MapRef, Motion, PathOptions, Place,
    Placement, Point, Position, Result, Rules, Space,
};

/// A level, divided into nodes. Give it to a [`Navigator`](crate::Navigator) to search and edit it.
///
/// A new grid is all open. Its cells are 1 wide and start at the origin of a Y-up world, so that cell
/// (2, 3) has its centre at (2.5, 0, 3.5), until it is given a [placement](Self::with_placement).
#[derive(Clone)]
pub struct Map {
    pub(crate) content: Box<dyn Content>,
    // `kind`, `rise` and `cell_width` are copied from `content`, to spare each agent's step some
    // virtual calls.
    kind: MapKind,
    /// The vertical axis, along which the ground sets an agent's position. It is zero for flight
    /// and waypoints.
    pub(crate) rise: Vector,
    /// On a grid, the greatest width of a cell. Otherwise 0.
    pub(crate) cell_width: f64,
    legend: Legend,
    file: Option<Box<FileInfo>>,
    /// A grid's obstacles and areas. A mesh keeps its own.
    stamps: Stamps,
    pub(crate) handles: Handles,
}

impl Map {
    /// A grid of squares.
    pub fn square(width: usize, height: usize, rules: Rules) -> Result<Self> {
        Ok(SquareGrid::new(width, height, rules)?.into())
    }

    /// A grid of squares, drawn with `.` for open cells and `#` for walls.
    pub fn from_rows(rows: &[&str], rules: Rules) -> Result<Self> {
        Ok(SquareGrid::from_rows(rows, rules)?.into())
    }

    /// A grid of hexagons.
    pub fn hex(width: usize, height: usize, layout: Hex) -> Result<Self> {
        Ok(HexGrid::new(width, height, layout)?.into())
    }

    /// A grid of cubes, to fly or walk through.
    pub fn voxel(width: usize, height: usize, depth: usize, motion: Motion) -> Result<Self> {
        Ok(VoxelGrid::new(width, height, depth, motion)?.into())
    }

    /// A graph with no waypoints yet; see [`Navigator::add_waypoint`](crate::Navigator::add_waypoint).
    pub fn waypoints() -> Self {
        WaypointGraph::new().into()
    }

    /// A navmesh of faces that are all walkable. Cracks, T-junctions and the like are repaired.
    pub fn mesh(faces: &Faces, import: ImportOptions) -> Result<Self> {
        Ok(NavMesh::from_faces(faces, import)?.into())
    }

    /// Bakes a navmesh of where an agent can walk on a 3D level. `progress` is called with the
    /// fraction done, and may [cancel](crate::Proceed) the rest.
    #[cfg(feature = "bake")]
    pub fn bake<P: crate::Proceed>(
        level: &Faces,
        bake: crate::BakeOptions,
        progress: impl FnMut(f32) -> P,
    ) -> Result<Self> {
        Ok(NavMesh::bake(level, bake, progress)?.into())
    }

    /// A navmesh of floors minus obstacles, shrunk for agents of `radius` or more.
    #[cfg(feature = "outlines")]
    pub fn from_outlines(outlines: &crate::Outlines, radius: f32, space: Space) -> Result<Self> {
        Ok(NavMesh::from_outlines(outlines, radius, space)?.into())
    }

    /// This grid, at another place and scale in the world. Its [places](Self::places) move with it.
    pub fn with_placement(mut self, placement: Placement) -> Result<Self> {
        self.remove_handled()?;
        let cells = self
            .content
            .cells_mut()
            .ok_or_else(|| Error::unsupported("only a grid has a placement"))?;
        let points = self.legend.places.iter_mut().flat_map(Place::points_mut);
        let places: Vec<_> = points.map(|point| (cells.to_own(*point), point)).collect();
        cells.set_placement(placement)?;
        places.into_iter().for_each(|(own, point)| *point = cells.to_world(own));
        Ok(Self { legend: self.legend, file: self.file, ..Self::new(self.content) })
    }

    /// This square or hex grid, with limits on the steps and slopes that can be walked.
    pub fn with_climb(mut self, climb: Climb) -> Result<Self> {
        if let Some(grid) = self.content.downcast_mut::<SquareGrid>() {
            grid.set_climb(climb)?;
        } else {
            self.content
                .downcast_mut::<HexGrid>()
                .ok_or_else(edits::no_heights)?
                .set_climb(climb)?;
        }
        Ok(self)
    }

    /// The map as its own crate's type, for what only that crate offers.
    pub fn view(&self) -> MapRef<'_> {
        self.content.view()
    }

    /// Which kind of map this is.
    pub fn map_kind(&self) -> MapKind {
        self.kind
    }

    /// Which axis is up on this map. A waypoint graph has no up axis.
    pub fn space(&self) -> Option<Space> {
        self.content.space()
    }

    /// A grid's number of cells along x, y and z. A flat grid has 1 along z.
    pub fn dimensions(&self) -> Option<[usize; 3]> {
        self.content.cells().map(Cells::dimensions)
    }

    /// A clone, or an error if there is not enough memory for one.
    pub fn try_clone(&self) -> Result<Self> {
        let (content, legend, file) =
            (self.content.try_clone()?, self.legend.clone(), self.file.clone());
        Ok(Self {
            content,
            legend,
            file,
            stamps: self.stamps.clone(),
            handles: self.handles.clone(),
            ..*self
        })
    }

    pub(crate) fn is_grid(&self) -> bool {
        matches!(self.kind, MapKind::Square | MapKind::Hex | MapKind::Voxel)
    }

    /// Whether paths on this map can be smoothed, and are not straight already.
    pub(crate) fn can_smooth(&self) -> bool {
        self.kind == MapKind::Square
            || self.kind == MapKind::Voxel && self.rise == Vector::default()
    }

    /// The unit vector by which agents tell left from right. Waypoints have Y up, unless they lie in the plane
    /// of x and y.
    pub(crate) fn up(&self) -> Vector {
        let is_flat = || {
            self.content
                .bounds()
                .is_some_and(|[low, high]| low.0[2] == high.0[2] && low.0[1] < high.0[1])
        };
        match self.space() {
            _ if self.rise != Vector::default() => self.rise,
            Some(Space::YUp) => Vector([0.0, 1.0, 0.0]),
            None if !is_flat() => Vector([0.0, 1.0, 0.0]),
            _ => Vector([0.0, 0.0, 1.0]),
        }
    }

    /// A hash of all that decides how the map is searched and walked.
    pub(crate) fn fingerprint(&self) -> u64 {
        let placement = self.content.cells().map(Cells::placement);
        let frame = placement.as_ref().map(|it| (it.steps(), it.origin(), it.cell_size()));
        let contents = (self.content.revision(), wendway_formats::history_hash(self.view()));
        let space = self.space().map(|space| space as u32);
        Digest::of(&(self.kind as u32, contents, space, self.weights(), frame))
    }

    /// Whether all these spots from a saved game are places on the map, open or not.
    pub(crate) fn has_spots(&self, spots: &mut dyn Iterator<Item = Spot>) -> bool {
        self.with_ground(&PathOptions::default(), |ground| {
            spots.fold(true, |all, spot| all && spot.position.is_finite() && ground.has(spot))
        })
    }

    /// The offset between two positions, without the vertical part that the ground decides.
    #[inline]
    pub(crate) fn horizontal_offset(&self, from: Point, to: Point) -> Vector {
        Vector::between(from, to).across(self.rise)
    }

    /// Gives `act` the ground as an agent with these options finds it. The ground is lent to a callback
    /// because only `content` knows its type, and returning it would need an allocation.
    #[inline]
    pub(crate) fn with_ground<T>(
        &self,
        options: &PathOptions,
        act: impl FnOnce(&dyn Ground) -> T,
    ) -> T {
        let (mut act, mut outcome) = (Some(act), None);
        self.content.with_ground(options, options.weights_or(self.weights()), &mut |ground| {
            outcome = act.take().map(|act| act(ground));
        });
        outcome.expect("`with_ground` calls back once")
    }

    /// Gives `work` a flood of the map for an agent with these options, which is kept in `memory`.
    pub(crate) fn with_flood<T>(
        &self,
        options: &PathOptions,
        memory: &mut Memory,
        work: impl FnOnce(&mut dyn Flood) -> Result<T>,
    ) -> Result<T> {
        let (mut work, mut outcome) = (Some(work), None);
        self.content.with_flood(options, self.weights(), memory, &mut |flood| {
            outcome = work.take().map(|work| work(flood));
        })?;
        outcome.expect("`with_flood` calls back once")
    }

    /// Refuses options that this kind of map never supports.
    pub(crate) fn check_options(&self, options: &PathOptions) -> Result<()> {
        self.content.check_options(options, self.weights())
    }

    /// Like [`check_options`](Self::check_options), for a query whose answer may be anywhere in a cell. A grid keeps a
    /// radius from its walls only at the centres of cells, and on paths between those.
    pub(crate) fn check_options_off_path(&self, options: &PathOptions) -> Result<()> {
        self.check_options(options)?;
        support(
            options.radius == 0.0 || !self.is_grid(),
            "on a grid, `nearest`, `nearest_wall` and `slide` take no radius; give a size",
        )
    }

    /// Converts a position from the game. Refuses one that is not finite, or that has only x and y
    /// on a map in a 3D world.
    #[inline]
    pub(crate) fn point<P: Position>(&self, position: P) -> Result<Point> {
        point_in(if P::IS_PAIR { self.space() } else { None }, position)
    }

    fn new(content: Box<dyn Content>) -> Self {
        let (kind, rise, cell_width) =
            (content.map_kind(), content.rise(), content.cells().map_or(0.0, Cells::cell_width));
        Self {
            content,
            kind,
            rise,
            cell_width,
            legend: Legend::default(),
            file: None,
            stamps: Stamps::default(),
            handles: Handles::default(),
        }
    }
}

#[inline]
fn point_in<P: Position>(space: Option<Space>, position: P) -> Result<Point> {
    require(
        !P::IS_PAIR || space.is_none_or(|space| space == Space::Flat),
        "the position has only x and y, but the map is in a 3D world; give all three, or for a 2D game make \
         the map with `Placement::flat` or `Space::Flat`",
    )?;
    finite(position)
}

impl fmt::Debug for Map {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Map");
        fields
            .field("kind", &self.kind)
            .field("nodes", &self.content.node_count())
            .finish_non_exhaustive()
    }
}

macro_rules! conversions {
    ($($type:ty => $content:expr),*) => {$(
        impl From<$type> for Map {
            fn from(map: $type) -> Self {
                Self::new(Box::new($content(map)))
            }
        }
    )*};
}

conversions!(
    SquareGrid => core::convert::identity,
    HexGrid => core::convert::identity,
    VoxelGrid => core::convert::identity,
    WaypointGraph => WaypointMap::new,
    NavMesh => MeshMap::new
);
