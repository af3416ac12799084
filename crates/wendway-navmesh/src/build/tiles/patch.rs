//! A mesh that has been taken apart to be edited.

use alloc::vec::Vec;

use wendway_core::math;

use crate::build::islands::{Standing, sort_islands};
use crate::build::seams::stitch;
use crate::geometry::frame::Frame;
use crate::geometry::plan::{Loose, Plan, REACH};
use crate::geometry::tree::Bounds;
use crate::memory::check_room;
use crate::mesh::{Evidence, Ground, NONE, Parts, PolygonParts, SEAM, Spot, WaitingLink};
use crate::{MeshError, NavMesh};

/// About the most memory that editing takes for each corner of a polygon.
const CORNER_BYTES: usize = 256;

/// A polygon whose edges have *keys* in place of twins. The two sides of an edge have the same key, so polygons
/// can come and go with no renumbering. [`NONE`] and [`SEAM`] keep their meanings.
#[derive(Clone)]
pub(super) struct Face {
    pub polygon: PolygonParts,
    pub standing: Standing,
}

pub(super) struct Patch {
    /// The polygons and links have been taken out of these.
    pub parts: Parts,
    pub faces: Vec<Face>,
    pub links: Vec<WaitingLink>,
    /// The number for the next link.
    pub next_link: u32,
    next_key: u32,
}

impl Face {
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.polygon.corners.iter().map(|corner| corner.0))
    }

    /// One of two halves of this face, with these corners. It has only the ground that comes near those.
    pub fn part(&self, corners: Vec<(Plan, u32)>) -> Self {
        let (Bounds { low, high }, all) =
            (Bounds::around(corners.iter().map(|it| it.0)), self.polygon.ground.triangles());
        let is_near = |triangle: &&[Spot; 3]| {
            let own = Bounds::around(triangle.map(|spot| spot.at));
            own.low.x < high.x && low.x < own.high.x && own.low.y < high.y && low.y < own.high.y
        };
        let near: Vec<_> = all.iter().filter(is_near).copied().collect();
        let ground =
            if near.is_empty() { self.polygon.ground.clone() } else { Ground::Listed(near) };
        let halved = |seen: Evidence| Evidence { solid: seen.solid / 2.0, room: seen.room / 2.0 };
        let standing = Standing { evidence: self.standing.evidence.map(halved), ..self.standing };
        Self { polygon: PolygonParts { corners, ground, ..self.polygon }, standing }
    }
}

impl Patch {
    pub fn of(mesh: &NavMesh) -> Result<Self, MeshError> {
        check_room([(mesh.edges.len(), CORNER_BYTES), (mesh.own_bytes(), 2)])?;
        let (mut parts, polygons) = mesh.to_parts_lazily();
        let (open_edges, dormant) = (
            core::mem::take(&mut parts.tiling.open_edges),
            core::mem::take(&mut parts.tiling.dormant),
        );
        let links = super::links::take_links(mesh, &mut parts);
        let mut patch = Self {
            parts,
            faces: Vec::with_capacity(mesh.records.len() + dormant.len()),
            links,
            next_link: mesh.history().0[0],
            next_key: 0,
        };
        let mut evidence = core::mem::take(&mut patch.parts.tiling.evidence).into_iter();
        let in_use = |polygon| Face {
            polygon,
            standing: Standing { evidence: evidence.next().flatten(), was_in_use: true },
        };
        patch.add_faces(polygons.map(in_use), &open_edges);
        patch.add_faces(
            dormant.into_iter().map(|(polygon, seen)| Face {
                polygon,
                standing: Standing { evidence: Some(seen), was_in_use: false },
            }),
            &[],
        );
        if patch.parts.tiling.area.is_none()
            && let Some(bounds) = patch.faces.iter().map(Face::bounds).reduce(Bounds::union)
        {
            patch.parts.tiling.area =
                Some([bounds.low, bounds.high].map(|at| patch.parts.frame.global(at.loose())));
            patch.open_border(bounds);
        }
        Ok(patch)
    }

    /// Adds faces whose edges still have twins.
    fn add_faces(&mut self, faces: impl Iterator<Item = Face>, open_edges: &[u32]) {
        let (first_key, mut edge) = (self.next_key, 0);
        for mut face in faces {
            for (_, twin) in &mut face.polygon.corners {
                *twin = match *twin {
                    NONE if open_edges.binary_search(&edge).is_ok() => SEAM,
                    NONE | SEAM => *twin,
                    twin => first_key + twin.min(edge),
                };
                edge += 1;
            }
            self.faces.push(face);
        }
        self.next_key += edge;
    }

    pub fn new_key(&mut self) -> u32 {
        self.next_key += 1;
        self.next_key - 1
    }

    /// Adds a patch that lies in `area`, where this one has nothing.
    pub fn append(&mut self, mut other: Self, area: [Loose; 2]) {
        let blur = self.blur().max(other.blur());
        let frame = self.frame_with(&other);
        for patch in [&mut *self, &mut other] {
            patch.move_to(frame);
            patch.snap(area, blur);
        }
        for mut face in other.faces {
            let PolygonParts { corners, ground, .. } = &mut face.polygon;
            corners
                .iter_mut()
                .filter(|corner| corner.1 < SEAM)
                .for_each(|corner| corner.1 += self.next_key);
            if ground.triangles().is_empty() && other.parts.level != self.parts.level {
                let spot = |at: usize| Spot { at: corners[at].0, height: other.parts.level };
                *ground = Ground::Listed(
                    (2..corners.len()).map(|last| [0, last - 1, last].map(spot)).collect(),
                );
            }
            self.faces.push(face);
        }
        self.next_key += other.next_key;
        self.add_links(other.links);
        self.parts.walls.append(&mut other.parts.walls);
        self.parts.ceilings.append(&mut other.parts.ceilings);
        self.parts.screens.append(&mut other.parts.screens);
        self.parts.height = self.parts.height.max(other.parts.height);
        let (own, theirs) = (&mut self.parts.tiling, &other.parts.tiling);
        (own.greatest_rise, own.least_island) = (
            own.greatest_rise.max(theirs.greatest_rise),
            own.least_island.max(theirs.least_island),
        );
        own.area = Some(own.area.map_or(area, |own| union(own, area)));
    }

    /// This patch's lattice if `other` fits on it, and otherwise one with room for both to grow.
    fn frame_with(&self, other: &Self) -> Frame {
        let frame = self.parts.frame;
        let Some(theirs) = other.extent() else { return frame };
        if theirs.iter().all(|&corner| Plan::nearest(frame.local(corner)).is_within(REACH)) {
            return frame;
        }
        let Some(own) = self.extent() else { return other.parts.frame };
        let [low, high] = union(own, theirs);
        let widest = (high[0] - low[0]).max(high[1] - low[1]);
        let unit = libm::ldexp(1.0, libm::frexp(widest / f64::from(REACH)).1).max(frame.unit);
        Frame {
            middle: [0, 1].map(|axis| math::rint(low[axis].midpoint(high[axis]) / unit) * unit),
            unit,
            ..frame
        }
    }

    /// The box in the world round all that the patch has, unless it is empty.
    fn extent(&self) -> Option<[Loose; 2]> {
        let ground =
            self.faces.iter().flat_map(|face| face.polygon.ground.triangles().as_flattened());
        let spots = ground
            .chain(self.parts.walls.as_flattened())
            .chain(self.parts.ceilings.as_flattened())
            .chain(self.parts.screens.as_flattened())
            .map(|spot| Bounds::of(spot.at));
        let bounds = self.faces.iter().map(Face::bounds).chain(spots).reduce(Bounds::union)?;
        Some([bounds.low, bounds.high].map(|at| self.parts.frame.global(at.loose())))
    }

    /// Rounding to a coarser lattice may leave faces that need mending.
    fn move_to(&mut self, frame: Frame) {
        let old = core::mem::replace(&mut self.parts.frame, frame);
        if old == frame {
            return;
        }
        let moved = |at: Plan| Plan::nearest(frame.local(old.global(at.loose())));
        let moved_spot = |spot: Spot| Spot { at: moved(spot.at), ..spot };
        for Face { polygon, .. } in &mut self.faces {
            polygon.corners.iter_mut().for_each(|corner| corner.0 = moved(corner.0));
            polygon.ground = Ground::Listed(
                polygon.ground.triangles().iter().map(|it| it.map(moved_spot)).collect(),
            );
        }
        self.parts.walls.iter_mut().for_each(|wall| *wall = wall.map(moved_spot));
        self.parts.ceilings.iter_mut().for_each(|ceiling| *ceiling = ceiling.map(moved_spot));
        self.parts.screens.iter_mut().for_each(|screen| *screen = screen.map(moved_spot));
    }

    /// The mesh, which carries on the history of `original`. If it `has_new_ground`, its islands are judged again.
    pub fn finish(self, original: &NavMesh, has_new_ground: bool) -> Result<NavMesh, MeshError> {
        let Self { mut parts, faces, links, next_link, next_key } = self;
        let standings: Vec<_>;
        (parts.polygons, standings) =
            faces.into_iter().map(|face| (face.polygon, face.standing)).unzip();
        keys_to_twins(&mut parts.polygons, next_key);
        parts.tiling.is_edited = true;
        stitch(&mut parts);
        sort_islands(&mut parts, &standings, has_new_ground);
        let mut mesh = NavMesh::from_parts(parts)?;
        mesh.shut_whole_doors();
        super::links::attach_links(&mut mesh, links)?;
        mesh.restore_history(([next_link, mesh.history().0[1]], original.history().1))
            .map(|()| mesh)
    }
}

/// Gives each edge the number of the other edge that has its key, or makes it a wall if there is none.
fn keys_to_twins(polygons: &mut [PolygonParts], key_count: u32) {
    let mut edges_of = alloc::vec![[NONE; 2]; key_count as usize];
    for (&(_, key), edge) in polygons.iter().flat_map(|polygon| &polygon.corners).zip(0..) {
        if let Some([first, second]) = edges_of.get_mut(key as usize) {
            *second = core::mem::replace(first, edge);
        }
    }
    for ((_, key), edge) in polygons.iter_mut().flat_map(|polygon| &mut polygon.corners).zip(0..) {
        *key = edges_of
            .get(*key as usize)
            .map_or(*key, |&[first, second]| if first == edge { second } else { first });
    }
}

fn union([low, high]: [Loose; 2], other: [Loose; 2]) -> [Loose; 2] {
    [
        [0, 1].map(|axis| low[axis].min(other[0][axis])),
        [0, 1].map(|axis| high[axis].max(other[1][axis])),
    ]
}
