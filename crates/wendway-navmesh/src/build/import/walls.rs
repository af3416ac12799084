//! Telling level geometry from a navmesh, by its walls and solids.

mod slopes;

use alloc::vec::Vec;

use wendway_core::Point;

pub(super) use self::slopes::check_slopes;
use super::boxes::{Aabb, Area, BoxTree, Vector};
use super::columns::Columns;
use super::floors::Floors;
use super::limits::Limits;
use super::panels;
use super::soup::Soup;
use super::steep::SteepFace;
use crate::MeshError;
use crate::memory::{GROWING, check_room};

/// A line up a steep face, and through any faces above and below it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Suspect<'a> {
    face: &'a SteepFace,
    /// In the coordinates of the face's axis.
    foot: Vector,
    top: Vector,
    is_panel: bool,
}

/// Refuses any panel that is higher than a step. Returns the faces that may yet prove to be walls,
/// once the floors are known.
pub(super) fn check_heights<'a>(columns: &Columns<'a>) -> Result<Vec<Suspect<'a>>, MeshError> {
    let (limits, mut suspects) = (&columns.limits, Vec::new());
    for suspect in columns.faces.iter().filter_map(|face| Suspect::new(face, columns)) {
        let is_high = suspect.height() > limits.most_rise();
        if suspect.is_panel && is_high {
            return Err(MeshError::HighWall {
                position: suspect.position(limits),
                height: suspect.height() as f32,
                step: limits.step as f32,
            });
        } else if suspect.is_panel || is_high {
            suspects.push(suspect);
        }
    }
    Ok(suspects)
}

/// Refuses any suspect that stands on a floor or is the side of a solid. The soup must be convex.
pub(super) fn check_floors(
    suspects: &[Suspect<'_>],
    soup: &Soup,
    columns: &Columns<'_>,
) -> Result<(), MeshError> {
    if suspects.is_empty() {
        return Ok(());
    }
    let triangle_bytes = GROWING * size_of::<[Vector; 3]>() + BoxTree::ITEM_BYTES;
    check_room([(soup.triangle_count(), triangle_bytes)])?;
    let (limits, floors) = (&columns.limits, Floors::new(soup, &columns.limits));
    let mut suspects = suspects.iter().map(|suspect| suspect.over_floor(&floors, columns));
    match suspects.find(|suspect| suspect.is_obstacle(&floors, limits)) {
        Some(suspect) => Err(MeshError::Obstacle(suspect.position(limits))),
        None => Ok(()),
    }
}

impl<'a> Suspect<'a> {
    fn new(face: &'a SteepFace, columns: &Columns<'_>) -> Option<Self> {
        if !face.is_upright && !face.has_plumb_side() {
            return None;
        }
        let panel = panels::line_up(face, columns);
        let [foot, top] = panel.or_else(|| columns.through(face, 0.5))?;
        Some(Self { face, foot, top, is_panel: panel.is_some() })
    }

    /// This line, unless it is far from any floor and another line up the same face is not.
    fn over_floor(self, floors: &Floors, columns: &Columns<'_>) -> Self {
        let (face, limits) = (self.face, &columns.limits);
        let around =
            |points: &[Vector]| Area::around(points).grown(2.0 * limits.near, limits.flush);
        let line = [self.foot, self.top].map(|end| face.axis.to_world(end));
        if floors.meeting(around(&line)).next().is_some() {
            return self;
        }
        let moved = floors.meeting(around(&face.corners)).next().and_then(|triangle| {
            let floor = Aabb::around(&triangle.map(|corner| face.axis.to_local(corner)));
            let start = floor.low[0].max(face.extent.low[0]);
            let end = floor.high[0].min(face.extent.high[0]);
            Some(columns.extend(face.axis, face.section(face.axis, (start + end) / 2.0)?))
        });
        moved.map_or(self, |[foot, top]| Self { foot, top, ..self })
    }

    fn height(&self) -> f64 {
        self.top[2] - self.foot[2]
    }

    fn position(&self, limits: &Limits) -> Point {
        let spot = limits.spot(self.face.axis.to_world(self.foot));
        limits.frame.to_world(spot.at.loose(), spot.height)
    }

    /// A riser has one floor in front of its foot and one behind its top. An obstacle has floors below
    /// its top on both sides, or a floor and a lid on the same side. A face that is no panel may be a
    /// sliver between two floors, so it counts only if the floor under it is unbroken.
    fn is_obstacle(&self, floors: &Floors, limits: &Limits) -> bool {
        let (lowest, lid) = (self.foot[2] - limits.flush, self.top[2] - limits.flush);
        let beside = |[along, left, _]: Vector, sign: f64, heights: [f64; 2]| {
            let [x, y, _] = self.face.axis.to_world([along, left + sign * 2.0 * limits.near, 0.0]);
            floors.height_between([x, y], heights)
        };
        let below = [-1.0, 1.0].map(|sign| beside(self.foot, sign, [lowest, lid]));
        let has_lid = |floor: Option<f64>, sign: f64| {
            let lid = beside(self.top, sign, [lid, self.top[2] + limits.flush]);
            floor.zip(lid).is_some_and(|(floor, lid)| lid - floor > limits.flush)
        };
        match below {
            [Some(right), Some(left)] => self.is_panel || (right - left).abs() <= limits.flush,
            [right, left] => self.is_panel && (has_lid(right, -1.0) || has_lid(left, 1.0)),
        }
    }
}
