//! A map's index. These calls downcast, so a program that makes none of them links no code to build
//! an index.

use alloc::boxed::Box;

use wendway_graph::internal::{Pace, Recipe, WaypointIndex, run_whole};
use wendway_grid::internal::GridIndex;
use wendway_grid::{HexGrid, SquareGrid, VoxelGrid};
use wendway_navmesh::internal::MeshIndex;

use crate::content::{Content, MeshMap, WaypointMap};
use crate::{Error, IndexInfo, IndexOptions, Map, MapKind, MapRef, Result};

/// An index that no map holds yet. Copies share the large tables.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant)] // It is never kept in numbers.
pub(crate) enum LooseIndex {
    Grid(GridIndex),
    Waypoints(WaypointIndex),
    Mesh(MeshIndex),
}

impl Map {
    /// This map with an index, as [`Navigator::build_index`](crate::Navigator::build_index) builds it. `progress` is
    /// called with the fraction done.
    pub fn with_index(
        mut self,
        options: &IndexOptions,
        mut progress: impl FnMut(f32),
    ) -> Result<Self> {
        self.attach_index(self.whole_index(options, &mut progress)?).map(|_| self)
    }

    /// What the map's indices hold between them, if any has been built.
    pub fn index_info(&self) -> Option<IndexInfo> {
        match self.view() {
            MapRef::Square(grid) => grid.index_info(),
            MapRef::Hex(grid) => grid.index_info(),
            MapRef::Voxel(grid) => grid.index_info(),
            MapRef::Waypoints(graph) => graph.index_info(),
            MapRef::Mesh(mesh) => mesh.index_info(),
            _ => None,
        }
    }

    pub(crate) fn whole_index(
        &self,
        options: &IndexOptions,
        progress: &mut dyn FnMut(f32),
    ) -> Result<LooseIndex> {
        run_whole(progress, async |pace| self.make_index(options.clone(), pace).await)
    }

    /// Builds an index a slice at a time. It is for the map's own weights, unless `options` gives others.
    pub(crate) async fn make_index(
        &self,
        mut options: IndexOptions,
        pace: Pace<'_>,
    ) -> Result<LooseIndex> {
        options.weights = options.weights.or_else(|| self.legend.weights.clone());
        let recipe = Recipe::from(options);
        Ok(match self.view() {
            MapRef::Square(grid) => LooseIndex::Grid(grid.make_index(recipe, pace).await?),
            MapRef::Hex(grid) => LooseIndex::Grid(grid.make_index(recipe, pace).await?),
            MapRef::Voxel(grid) => LooseIndex::Grid(grid.make_index(recipe, pace).await?),
            MapRef::Waypoints(graph) => {
                LooseIndex::Waypoints(graph.make_index(recipe, pace).await?)
            }
            MapRef::Mesh(mesh) => {
                mesh.check_index_weights(&recipe.options)?;
                LooseIndex::Mesh(mesh.make_index(recipe, pace).await?)
            }
            _ => return Err(of_another_kind()),
        })
    }

    /// An index of an `earlier` state of this map, as it would be had it been here through the edits.
    pub(crate) fn catch_up_index(&self, index: LooseIndex, earlier: &Self) -> Result<LooseIndex> {
        use LooseIndex::{Grid, Mesh, Waypoints};
        Ok(match (self.view(), earlier.view(), index) {
            (MapRef::Square(now), MapRef::Square(old), Grid(it)) => {
                Grid(now.catch_up_index(it, old)?)
            }
            (MapRef::Hex(now), MapRef::Hex(old), Grid(it)) => Grid(now.catch_up_index(it, old)?),
            (MapRef::Voxel(now), MapRef::Voxel(old), Grid(it)) => {
                Grid(now.catch_up_index(it, old)?)
            }
            (MapRef::Waypoints(now), MapRef::Waypoints(old), Waypoints(it)) => {
                Waypoints(now.catch_up_index(it, old)?)
            }
            (MapRef::Mesh(now), MapRef::Mesh(old), Mesh(it)) => Mesh(now.catch_up_index(it, old)?),
            _ => return Err(of_another_kind()),
        })
    }

    /// Adds an index of the map as it is now.
    pub(super) fn attach_index(&mut self, index: LooseIndex) -> Result<IndexInfo> {
        let (kind, content) = (self.kind, &mut self.content);
        Ok(match (index, kind) {
            (LooseIndex::Grid(it), MapKind::Square) => {
                own::<SquareGrid>(content)?.attach_index(it)?
            }
            (LooseIndex::Grid(it), MapKind::Hex) => own::<HexGrid>(content)?.attach_index(it)?,
            (LooseIndex::Grid(it), _) => own::<VoxelGrid>(content)?.attach_index(it)?,
            (LooseIndex::Waypoints(it), _) => {
                own::<WaypointMap>(content)?.graph.attach_index(it)?
            }
            (LooseIndex::Mesh(it), _) => own::<MeshMap>(content)?.mesh.attach_index(it)?,
        })
    }

    pub(super) fn remove_index(&mut self) -> Result<()> {
        let content = &mut self.content;
        match self.kind {
            MapKind::Square => own(content).map(SquareGrid::remove_index),
            MapKind::Hex => own(content).map(HexGrid::remove_index),
            MapKind::Voxel => own(content).map(VoxelGrid::remove_index),
            MapKind::Waypoints => own(content).map(|it: &mut WaypointMap| it.graph.remove_index()),
            MapKind::Mesh => own(content).map(|it: &mut MeshMap| it.mesh.remove_index()),
        }
    }
}

fn own<T: Content>(content: &mut Box<dyn Content>) -> Result<&mut T> {
    content.downcast_mut().ok_or_else(of_another_kind)
}

fn of_another_kind() -> Error {
    Error::unsupported("an index must be of the same kind of map")
}
