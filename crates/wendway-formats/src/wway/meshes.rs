//! Navmeshes in a `.wway` file.

use alloc::vec::Vec;

use wendway_navmesh::internal::{
    Evidence, Frame, Ground, LinkParts, Overlay, Overlays, Parts, Plan, PolygonParts, Prism,
    ShutDoor, Spot, Tiling, WaitingLink,
};
use wendway_navmesh::{LinkOptions, NavMesh, Point, Space};

use super::bytes::{Reader, Sections, Tag, Value, Writer, invalid, mesh_error, written_as};
use crate::ReadError;

pub(super) const TAG: Tag = *b"MESH";
const LINKS: Tag = *b"JUMP";
const WALLS: Tag = *b"WALL";
const LINK_LABELS: Tag = *b"TAGS";
const CEILINGS: Tag = *b"ROOF";
const SCREENS: Tag = *b"SCRN";
const OVERLAYS: Tag = *b"SHAP";
const TILING: Tag = *b"SEAM";
const SHUT_DOORS: Tag = *b"SHUT";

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
        |(id, ends, cost, two_way)| LinkParts { id, ends, cost, two_way, kind: 0, tag: 0 };
    Evidence: [f32; 2], |seen| [seen.solid, seen.room], |[solid, room]| Evidence { solid, room };
    WaitingLink: (u32, [Point; 2], (f32, bool), (u32, u32)),
        |link| (link.id, link.ends, (link.options.cost, link.options.two_way), (link.options.kind, link.options.tag)),
        |(id, ends, (cost, two_way), (kind, tag))| {
            let options = LinkOptions::default().with_cost(cost).with_two_way(two_way).with_kind(kind).with_tag(tag);
            WaitingLink { id, ends, options }
        };
    ShutDoor: ([Point; 2], u8), |door| (door.corners, door.kind), |(corners, kind)| ShutDoor { corners, kind };
    Prism: (Vec<[f64; 2]>, f32, [f32; 2]),
        |it| (it.ring.clone(), it.radius, it.heights),
        |(ring, radius, heights)| Prism { ring, radius, heights };
    Overlay: (Prism, Option<(u32, u8)>, bool),
        |it| (it.prism.clone(), it.paint, it.is_open),
        |(prism, paint, is_open)| Overlay { prism, paint, is_open };
    Overlays: (u32, Vec<(u32, Overlay)>),
        |it| (it.next_id, it.all.clone().into_iter().collect()),
        |(next_id, all)| Overlays { next_id, all: all.into_iter().collect() };
    Tiling: TilingForm,
        |it| {
            let terms = (it.area, [it.tolerance, it.greatest_rise, it.least_island], it.is_edited, it.absent.clone());
            (terms, (it.open_edges.clone(), it.evidence.clone()), it.dormant.clone(), it.waiting_links.clone())
        },
        |((area, [tolerance, greatest_rise, least_island], is_edited, absent), (open_edges, evidence), dormant, waiting_links)| {
            Tiling { area, tolerance, greatest_rise, least_island, is_edited, absent, open_edges, evidence, dormant, waiting_links, shut_doors: Vec::new() }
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
    let (
        Parts {
            frame,
            level,
            radius,
            height,
            walls,
            ceilings,
            screens,
            links,
            overlays,
            mut tiling,
            ..
        },
        polygons,
    ) = mesh.to_parts_lazily();
    file.section_with(TAG, |file| {
        file.put((frame, level, radius));
        file.list(polygons);
    });
    let labels: Vec<_> = links.iter().map(|link| (link.kind, link.tag)).collect();
    file.section(LINKS, links);
    if labels.iter().any(|&label| label != (0, 0)) {
        file.section(LINK_LABELS, labels);
    }
    if height > 0.0 || !walls.is_empty() {
        file.section(WALLS, (height, walls));
    }
    if !ceilings.is_empty() {
        file.section(CEILINGS, ceilings);
    }
    if !screens.is_empty() {
        file.section(SCREENS, screens);
    }
    if !overlays.all.is_empty() {
        file.section(OVERLAYS, overlays);
    }
    let shut_doors = core::mem::take(&mut tiling.shut_doors);
    if tiling != Tiling::default() {
        file.section(TILING, tiling);
    }
    if !shut_doors.is_empty() {
        file.section(SHUT_DOORS, shut_doors);
    }
}

pub(super) fn read(sections: &mut Sections<'_>, mirror_x: bool) -> Result<NavMesh, ReadError> {
    let (frame, level, radius, polygons): (_, _, _, Vec<_>) = sections.required(TAG)?;
    let mut links: Vec<LinkParts> = sections.required(LINKS)?;
    if let Some(labels) = sections.optional::<Vec<(u8, u32)>>(LINK_LABELS)? {
        if labels.len() != links.len() {
            return Err(invalid("there must be a kind and a tag for each link"));
        }
        links.iter_mut().zip(labels).for_each(|(link, label)| (link.kind, link.tag) = label);
    }
    let (height, walls) = sections.optional(WALLS)?.unwrap_or_default();
    let (ceilings, overlays) = (
        sections.optional(CEILINGS)?.unwrap_or_default(),
        sections.optional(OVERLAYS)?.unwrap_or_default(),
    );
    let screens = sections.optional(SCREENS)?.unwrap_or_default();
    let mut tiling: Tiling = sections.optional(TILING)?.unwrap_or_default();
    tiling.shut_doors = sections.optional(SHUT_DOORS)?.unwrap_or_default();
    sections.limits.check_polygons((polygons.len() + tiling.dormant.len()) as u64, 0)?;
    let mut parts = Parts {
        frame,
        level,
        radius,
        height,
        polygons,
        walls,
        ceilings,
        screens,
        links,
        overlays,
        tiling,
    };
    if mirror_x {
        parts.mirror_x().map_err(mesh_error)?;
    }
    NavMesh::from_parts(parts).map_err(mesh_error)
}
