//! Putting a grid where a Bevy game draws it.

use bevy_math::{Affine3A, Vec3};
use wendway::{Format, Map, MapRef, Placement, Space};

use crate::error::{Error, Result};
use crate::space::{map_point, to_vec3};

/// A grid's placement, with a step for each of its axes.
struct Frame {
    origin: Vec3,
    steps: Vec<Vec3>,
    space: Space,
}

impl Frame {
    fn of(map: &Map) -> Option<Self> {
        let (placement, steps, axes) = match map.view() {
            MapRef::Square(grid) => (grid.placement(), grid.steps(), 2),
            MapRef::Hex(grid) => (grid.placement(), grid.steps(), 2),
            MapRef::Voxel(grid) => (grid.placement(), grid.steps(), 3),
            _ => return None,
        };
        let steps = steps.into_iter().take(axes).map(to_vec3).collect();
        Some(Self { origin: to_vec3(placement.origin()), steps, space: placement.space() })
    }

    fn moved_by(&self, pose: &Affine3A) -> Placement {
        let step = |&step: &Vec3| map_point(self.space, pose.transform_vector3(step));
        let origin = map_point(self.space, pose.transform_point3(self.origin));
        Placement::from_steps(origin, &self.steps.iter().map(step).collect::<Vec<_>>())
            .with_space(self.space)
    }
}

/// Where a map goes if its entity has this transform, or `None` if it stays where it is.
pub(crate) fn placement_at(map: &Map, pose: &Affine3A) -> Result<Option<Placement>> {
    // In 2D, z only says what is drawn on top.
    let is_flat = map.space() == Some(Space::Flat);
    let depth = Vec3::Z * if is_flat { pose.translation.z } else { 0.0 };
    if *pose == Affine3A::from_translation(depth) {
        return Ok(None);
    }
    Ok(Some(Frame::of(map).ok_or(Error::Immovable)?.moved_by(pose)))
}

/// A map that looks in Bevy as it does in its editor. Tiled and LDtk have y downwards, so a place that they
/// have at (x, y) goes to (x, -y). Other maps are left as they are.
pub(crate) fn with_y_up(map: Map) -> wendway::Result<Map> {
    let is_from_editor =
        matches!(map.format(), Some(Format::Tiled | Format::Ldtk)) || map.tiles().is_some();
    // A `.wway` file that a Bevy game wrote has y upwards already.
    let has_y_down = |frame: &Frame| frame.steps[0].cross(frame.steps[1]).z > 0.0;
    let Some(frame) = Frame::of(&map).filter(|frame| is_from_editor && has_y_down(frame)) else {
        return Ok(map);
    };
    let flip = Affine3A::from_scale(Vec3::new(1.0, -1.0, 1.0));
    map.with_placement(frame.moved_by(&flip))
}
