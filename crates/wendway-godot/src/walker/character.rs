//! Moving a character body for one physics frame, where `move_and_slide` alone would leave it behind its agent.

use std::collections::HashMap;

use godot::classes::{
    CharacterBody2D, CharacterBody3D, KinematicCollision2D, KinematicCollision3D,
    character_body_2d, character_body_3d,
};
use godot::prelude::*;
use wendway::AgentOptions;

/// A 2D body only grazes what it overlaps by at most this many of its safe margins.
const GRAZE_MARGINS: f32 = 5.0;
/// The pixels between the places at which a stride is tested for grazing, so that it cannot jump a thin wall.
const GRAZE_SPACING: f32 = 2.0;
/// A stride that would need more tests than this is left to physics.
const MOST_GRAZE_TESTS: f32 = 16.0;

/// The bodies that avoidance steers on one map, each with its avoidance layers and mask.
#[derive(Default)]
pub struct Crowd(HashMap<InstanceId, (u32, u32)>);

impl Crowd {
    pub fn add(&mut self, body: InstanceId, options: &AgentOptions) {
        if options.avoidance {
            self.0.insert(body, (options.avoidance_layers, options.avoidance_mask));
        }
    }

    /// Whether each of two bodies avoids the other.
    fn keeps_apart(&self, a: InstanceId, b: InstanceId) -> bool {
        let pair = self.0.get(&a).zip(self.0.get(&b));
        pair.is_some_and(|((layers_a, mask_a), (layers_b, mask_b))| {
            layers_a & mask_b != 0 && layers_b & mask_a != 0
        })
    }
}

/// Makes a function that calls `move_and_slide`, but is not stopped by the bodies that avoidance keeps this one from.
///
/// Physics has every other body where it was before this frame. So a body would be stopped by one that is walking
/// ahead of it, and the agents behind would walk into it. A move that meets such a body is made again without it.
/// `if_stopped` runs if the move meets anything else, while those bodies are still left out.
macro_rules! slide_among {
    ($name:ident, $Body:ty) => {
        fn $name(body: &mut Gd<$Body>, crowd: &Crowd, if_stopped: impl FnOnce(&mut Gd<$Body>)) {
            let (position, velocity) = (body.get_position(), body.get_velocity());
            let (id, mut passed) = (body.instance_id(), Vec::new());
            while body.move_and_slide() {
                let met = (0..body.get_slide_collision_count())
                    .filter_map(|index| body.get_slide_collision(index)?.get_collider())
                    .filter_map(|other| other.try_cast::<Node>().ok())
                    .find(|other| {
                        crowd.keeps_apart(id, other.instance_id()) && !passed.contains(other)
                    });
                let Some(other) = met else {
                    if_stopped(body);
                    break;
                };
                body.add_collision_exception_with(&other);
                body.set_position(position);
                body.set_velocity(velocity);
                passed.push(other);
            }
            passed.iter().for_each(|other| body.remove_collision_exception_with(other));
        }
    };
}

slide_among!(slide_2d, CharacterBody2D);
slide_among!(slide_3d, CharacterBody3D);

/// Moves a 2D body by its velocity, as seen from above. In the default motion mode, which is for side views, the body
/// would cling to walls below it and ride on other bodies.
pub fn walk_2d(body: &mut Gd<CharacterBody2D>, crowd: &Crowd, seconds: f32) {
    let (mode, velocity) = (body.get_motion_mode(), body.get_velocity());
    let end = body.get_global_transform().translated(velocity * seconds);
    let slide_angle = body.get_wall_min_slide_angle();
    body.set_motion_mode(character_body_2d::MotionMode::FLOATING);
    // A square body that catches a corner meets it nearly head on, and must still slide off.
    body.set_wall_min_slide_angle(0.0);
    slide_2d(body, crowd, |body| {
        if only_grazes(body, end, velocity * seconds) {
            body.set_velocity(velocity);
            body.set_global_position(end.origin);
        }
    });
    body.set_motion_mode(mode);
    body.set_wall_min_slide_angle(slide_angle);
}

/// Whether physics has cut short a stride to `end` along which the body would only touch things. The engine's safe
/// margin wedges a body in a gap of exactly its width, such as one of 16 pixels in a doorway of one such tile.
fn only_grazes(body: &mut Gd<CharacterBody2D>, end: Transform2D, stride: Vector2) -> bool {
    let (left, margin) = (end.origin - body.get_global_position(), body.get_safe_margin());
    let tests = (stride.length() / GRAZE_SPACING).ceil();
    if left.length() <= margin.min(stride.length() / 10.0)
        || !(1.0..=MOST_GRAZE_TESTS).contains(&tests)
    {
        return false;
    }
    let hit = KinematicCollision2D::new_gd();
    (0..tests as u8).all(|index| {
        let place = end.translated(-stride * f32::from(index) / tests);
        let test = body.test_move_ex(place, Vector2::ZERO).collision(&hit).safe_margin(margin);
        !test.recovery_as_collision(true).done()
            || hit.get_travel().length() + hit.get_depth() <= GRAZE_MARGINS * margin
    })
}

/// Moves a 3D body by its velocity. One that walks also falls, and steps up by as much as `max_climb`.
pub fn walk_3d(body: &mut Gd<CharacterBody3D>, crowd: &Crowd, max_climb: f32, seconds: f32) {
    if body.get_motion_mode() == character_body_3d::MotionMode::GROUNDED {
        let velocity = body.get_velocity();
        let level = Vector3 { y: 0.0, ..velocity };
        // Asking physics takes time, so only a body that was stopped in the last frame looks for a step.
        if body.is_on_wall()
            && velocity.y <= 0.0
            && let Some(above) = step_up(body, level * seconds, max_climb)
        {
            body.set_velocity(level);
            return body.set_global_position(above);
        }
        if !body.is_on_floor() {
            let falling = velocity + body.get_gravity() * seconds;
            body.set_velocity(falling);
        }
    }
    slide_3d(body, crowd, |_| {});
}

/// Where a stride ends if it is taken over a step that is in its way. There is none if the way is clear, or if what
/// is in the way is too high or is another character.
fn step_up(body: &mut Gd<CharacterBody3D>, stride: Vector3, max_climb: f32) -> Option<Vector3> {
    let (start, margin) = (body.get_global_transform(), body.get_safe_margin());
    let hit = KinematicCollision3D::new_gd();
    let highest = max_climb + 10.0 * margin;
    // Moves a position as far as the body could go. If something stops it, `hit` says what.
    let mut sweep = |position: &mut Vector3, motion: Vector3| {
        let from = Transform3D { origin: *position, ..start };
        let is_stopped = body.test_move_ex(from, motion).collision(&hit).safe_margin(margin).done();
        *position += if is_stopped { hit.get_travel() } else { motion };
        is_stopped
    };
    let is_on_scenery = || {
        hit.get_collider()
            .is_some_and(|it| !it.is_class("CharacterBody3D") && !it.is_class("RigidBody3D"))
    };
    // Physics may stop a body a little before it touches a step, so this looks further than one stride.
    let look_ahead = stride + stride.try_normalized()? * 20.0 * margin;
    if !sweep(&mut start.origin.clone(), look_ahead) {
        return None;
    }
    if !sweep(&mut start.origin.clone(), Vector3::DOWN * highest) {
        return None;
    }
    let (ground_height, mut end) = (hit.get_position().y, start.origin);
    sweep(&mut end, Vector3::UP * highest);
    let lift = end.y - start.origin.y;
    let is_stopped_above = sweep(&mut end, stride);
    if is_stopped_above {
        // Stairs often run beside a wall.
        sweep(&mut end, hit.get_remainder().slide(hit.get_normal().normalized()));
    }
    if !sweep(&mut end, Vector3::DOWN * lift) || !is_on_scenery() {
        return None;
    }
    // A round foot can rest on the edge of a ledge that is higher than the body was lifted.
    let is_low = hit.get_position().y - ground_height <= highest;
    let has_advanced = (end - start.origin).dot(stride) > stride.length_squared() / 2.0;
    let is_only_sliding = is_stopped_above && end.y <= start.origin.y + margin;
    (is_low && has_advanced && !is_only_sliding).then_some(end)
}
