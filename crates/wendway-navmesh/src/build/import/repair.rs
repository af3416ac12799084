//! The repairs, in order: from a soup of faces to convex faces that share their edges.

use alloc::vec::Vec;

use super::boxes::{BoxTree, Vector};
use super::columns::Columns;
use super::limits::Limits;
use super::soup::{CORNER_BYTES, FACE_BYTES, Soup, TWINS_BYTES};
use super::steep::{self, SteepFace};
use super::{Repairs, Tolerance, convex, junctions, overlaps, risers, stitch, walls, weld};
use crate::MeshError;
use crate::geometry::frame::Frame;
use crate::memory::{GROWING, check_room};

/// The most bytes that welding takes for each vertex, and cleaning for each face. Most are in a hash map.
const WELDING_BYTES: usize = 128;
const CLEANING_BYTES: usize = 96;
/// The most bytes that stitching takes for each step, which cuts edges in four places.
const STITCHING_BYTES: usize = 640;

/// Pairs of edges, by their vertices, that are the two sides of a step.
pub(super) type Steps = Vec<[(u32, u32); 2]>;

/// Repairs faces that are all meant as floors.
pub(super) fn floors(
    soup: &mut Soup,
    tolerance: Tolerance,
    repairs: &mut Repairs,
) -> Result<Steps, MeshError> {
    join(soup, tolerance, &[], repairs)?;
    split_and_unite(soup, tolerance, repairs).map(|()| Steps::new())
}

/// Repairs faces that may include risers, which join floors, and upright obstacles, which are an
/// error. Also returns the limits by which those were judged.
pub(super) fn floors_and_risers(
    soup: &mut Soup,
    frame: Frame,
    mut tolerance: Tolerance,
    repairs: &mut Repairs,
) -> Result<(Steps, Limits), MeshError> {
    let heights = soup.corners.iter().map(|&vertex| soup.vertices[vertex as usize].height.abs());
    let limits = Limits::new(frame, tolerance, heights.fold(0.0, f32::max));
    soup.check_room([0, size_of::<Vector>(), GROWING * size_of::<SteepFace>()], 0)?;
    let steep = steep::find(soup, &limits);
    if steep.is_empty() {
        return Ok((floors(soup, tolerance, repairs)?, limits));
    }
    check_room([(steep.len(), BoxTree::ITEM_BYTES + GROWING * size_of::<walls::Suspect<'_>>())])?;
    let columns = Columns::new(&steep, limits);
    let suspects = walls::check_heights(&columns)?;
    let upright: Vec<&SteepFace> = steep.iter().filter(|face| face.is_upright).collect();
    if upright.iter().any(|face| face.has_plumb_side()) {
        // Welding would pull a riser's top down to its foot. Floors within `weld_height` of each
        // other are joined as steps instead, which keeps their heights.
        tolerance.height = tolerance.height.min(limits.near as f32);
    }
    join(soup, tolerance, &upright, repairs)?;
    split_and_unite(soup, tolerance, repairs)?;
    let mut steps = Steps::new();
    if !upright.is_empty() {
        let found = risers::find(soup, &columns)?;
        soup.check_room(
            [48, CORNER_BYTES, FACE_BYTES],
            found.len().saturating_mul(STITCHING_BYTES),
        )?;
        steps = stitch::stitch(soup, &found, &limits);
    }
    split(soup, repairs)?;
    walls::check_floors(&suspects, soup, &columns)?;
    Ok((steps, limits))
}

/// Joins faces at their vertices and T-junctions, leaving out those in `upright`, which is in order.
fn join(
    soup: &mut Soup,
    tolerance: Tolerance,
    upright: &[&SteepFace],
    repairs: &mut Repairs,
) -> Result<(), MeshError> {
    if tolerance.level > 0.0 {
        soup.check_room([WELDING_BYTES, 0, 0], 0)?;
        repairs.welded += weld::weld(soup, tolerance);
    }
    if !upright.is_empty() {
        // Rounding can give an upright face a trace of area, and so make it pass for a floor.
        soup.faces
            .retain(|face| upright.binary_search_by_key(&face.source, |it| it.source).is_err());
        repairs.dropped += upright.len();
    }
    soup.check_room([0, CORNER_BYTES, FACE_BYTES + CLEANING_BYTES], 0)?;
    convex::clean(soup, repairs);
    if tolerance.level > 0.0 {
        soup.check_room([0, TWINS_BYTES, 0], 0)?;
        repairs.junctions += junctions::join(soup, tolerance)?;
    }
    Ok(())
}

/// Leaves convex faces, of which none overlaps another at the same height.
fn split_and_unite(
    soup: &mut Soup,
    tolerance: Tolerance,
    repairs: &mut Repairs,
) -> Result<(), MeshError> {
    split(soup, repairs)?;
    let cut = overlaps::unite(soup, tolerance)?;
    if cut > 0 {
        repairs.dropped += cut;
        // What joining the new edges takes is no fault of the input's.
        let ignored = &mut Repairs::default();
        join(soup, tolerance, &[], ignored).and_then(|()| split(soup, ignored))?;
    }
    Ok(())
}

/// Splits concave faces, each into at most a triangle for each corner and with at most one new vertex.
fn split(soup: &mut Soup, repairs: &mut Repairs) -> Result<(), MeshError> {
    soup.check_room([36, FACE_BYTES + 3 * CORNER_BYTES, 0], 0)?;
    convex::split(soup, repairs)
}
