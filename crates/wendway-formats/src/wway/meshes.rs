//! Navmeshes in a `.wway` file.

use alloc::vec::Vec;

use wendway_navmesh::internal::{Frame, LinkParts, Parts, Plan, PolygonParts, Spot};
use wendway_navmesh::{NavMesh, Space};

use super::bytes::{Reader, Sections, Tag, Value, Writer, mesh_error, written_as};
use crate::ReadError;

pub(super) const TAG: Tag = *b"MESH";
const LINKS: Tag = *b"JUMP";

type PolygonForm = (u8, bool, Vec<(Plan, u32)>, Vec<[Spot; 3]>);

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
}

pub(super) fn write(file: &mut Writer, mesh: &NavMesh) {
    let (Parts { frame, level, radius, links, .. }, polygons) = mesh.to_parts_lazily();
    file.section_with(TAG, |file| {
        file.put((frame, level, radius));
        file.list(polygons);
    });
    file.section(LINKS, links);
}

pub(super) fn read(sections: &mut Sections<'_>) -> Result<NavMesh, ReadError> {
    let (frame, level, radius, polygons): (_, _, _, Vec<_>) = sections.required(TAG)?;
    sections.limits.check_polygons(polygons.len() as u64, 0)?;
    NavMesh::from_parts(Parts { frame, level, radius, polygons, links: sections.required(LINKS)? })
        .map_err(mesh_error)
}
