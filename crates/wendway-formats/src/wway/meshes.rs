//! Navmeshes in a `.wway` file.

use alloc::vec::Vec;

use wendway_navmesh::internal::{
    Evidence, Frame, Ground, LinkParts, Parts, Plan, PolygonParts, Spot, Tiling, WaitingLink,
};
use wendway_navmesh::{NavMesh, Point, Space};

use super::bytes::{Reader, Sections, Tag, Value, Writer, mesh_error, written_as};
use crate::ReadError;

pub(super) const TAG: Tag = *b"MESH";
const LINKS: Tag = *b"JUMP";
const WALLS: Tag = *b"WALL";
const TILING: Tag = *b"SEAM";

type PolygonForm = (u8, bool, Vec<(Plan, u32)>, Ground);
type Area = [[f64; 2]; 2];
type TilingForm = (
    (Option<Area>, [f32; 3], bool, Vec<Area>),
    (Vec<u32>, Vec<Option<Evidence>>),
    Vec<(PolygonParts, Evidence)>,
    Vec<WaitingLink>,
);

written_as! {
    Plan: (i32, i32), |at| (at.x, at.y), |(x, y)| Plan { x, y };
    Spot: (Plan, f32), |spot| (spot.at, spot.height), |(at, height)| Spot { at, height };
    Frame: (Space, [f64; 2], f64), |frame| (frame.space, frame.middle, frame.unit), |(space, middle, unit)| Frame { space, middle, unit };
    PolygonParts: PolygonForm,
        |parts| (parts.kind, parts.open, parts.corners.clone(), parts.ground.clone()),
        |(kind, open, corners, ground)| PolygonParts { kind, open, corners, ground };
    LinkParts: (u32, [(u32, Plan); 2], f32, bool),
        |link| (link.id, link.ends, link.cost, link.two_way),
        |(id, ends, cost, two_way)| LinkParts { id, ends, cost, two_way };
    Evidence: [f32; 2], |seen| [seen.solid, seen.room], |[solid, room]| Evidence { solid, room };
    WaitingLink: ([Point; 2], f32, bool),
        |link| (link.ends, link.cost, link.two_way),
        |(ends, cost, two_way)| WaitingLink { ends, cost, two_way };
    Tiling: TilingForm,
        |it| {
            let terms = (it.area, [it.tolerance, it.greatest_rise, it.least_island], it.is_edited, it.absent.clone());
            (terms, (it.open_edges.clone(), it.evidence.clone()), it.dormant.clone(), it.waiting_links.clone())
        },
        |((area, [tolerance, greatest_rise, least_island], is_edited, absent), (open_edges, evidence), dormant, waiting_links)| {
            Tiling { area, tolerance, greatest_rise, least_island, is_edited, absent, open_edges, evidence, dormant, waiting_links }
        };
}

impl Value for Ground {
    fn put(&self, file: &mut Writer) {
        file.list(self.triangles().iter().copied());
    }

    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
        file.get().map(Self::Listed)
    }
}

pub(super) fn write(file: &mut Writer, mesh: &NavMesh) {
    let (Parts { frame, level, radius, height, walls, links, tiling, .. }, polygons) =
        mesh.to_parts_lazily();
    file.section_with(TAG, |file| {
        file.put((frame, level, radius));
        file.list(polygons);
    });
    file.section(LINKS, links);
    if height > 0.0 || !walls.is_empty() {
        file.section(WALLS, (height, walls));
    }
    if tiling != Tiling::default() {
        file.section(TILING, tiling);
    }
}

pub(super) fn read(sections: &mut Sections<'_>) -> Result<NavMesh, ReadError> {
    let (frame, level, radius, polygons): (_, _, _, Vec<_>) = sections.required(TAG)?;
    let (links, (height, walls)) =
        (sections.required(LINKS)?, sections.optional(WALLS)?.unwrap_or_default());
    let tiling: Tiling = sections.optional(TILING)?.unwrap_or_default();
    sections.limits.check_polygons((polygons.len() + tiling.dormant.len()) as u64, 0)?;
    NavMesh::from_parts(Parts { frame, level, radius, height, polygons, walls, links, tiling })
        .map_err(mesh_error)
}
