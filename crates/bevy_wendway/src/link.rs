//! Jumps, ladders and teleporters.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_transform::components::Transform;
use wendway::{LinkId, LinkOptions, MapId, MapKind, Navigator, Point};

use crate::error::Result;
use crate::navigation::ReadyMap;
use crate::prop::{Prop, Record};
use crate::space::on_map;

/// Joins two places that an agent cannot walk between. An agent that takes it raises `EventKind::ReachedLink`.
#[derive(Clone, Copy, Component, Debug, PartialEq)]
#[require(Transform, Record<Self>)]
pub struct NavLink {
    /// Where the link starts, relative to its entity's transform.
    pub start: Vec3,
    /// Where the link ends, likewise.
    pub end: Vec3,
    /// Its cost, and whether it is two-way. Only a link on a mesh can have a kind or a tag.
    pub options: LinkOptions,
}

impl NavLink {
    /// A one-way link that costs nothing.
    pub fn new(start: Vec3, end: Vec3) -> Self {
        Self { start, end, options: LinkOptions::default() }
    }

    /// This link, with other options.
    #[must_use]
    pub fn with_options(self, options: LinkOptions) -> Self {
        Self { options, ..self }
    }
}

/// A link on a mesh has a handle. On other maps it is known by its ends.
#[derive(Clone, Copy)]
pub(crate) enum AnyLink {
    OnMesh(LinkId),
    ByEnds { map: MapId, ends: [Point; 2], two_way: bool },
}

impl Prop for NavLink {
    type Id = AnyLink;

    fn add(&self, navigator: &mut Navigator, map: ReadyMap, pose: &Affine3A) -> Result<AnyLink> {
        let ends @ [start, end] =
            [self.start, self.end].map(|at| on_map(map.space, pose.transform_point3(at)));
        let LinkOptions { cost, two_way, kind, tag, .. } = self.options;
        // On any other map, the navigator refuses a kind or a tag with the reason.
        if navigator.map(map.id)?.map_kind() == MapKind::Mesh || (kind, tag) != (0, 0) {
            return Ok(AnyLink::OnMesh(navigator.add_link(map.id, start, end, &self.options)?));
        }
        navigator.set_link(map.id, start, end, cost)?;
        if two_way {
            navigator.set_link(map.id, end, start, cost)?;
        }
        Ok(AnyLink::ByEnds { map: map.id, ends, two_way })
    }

    fn remove(navigator: &mut Navigator, link: AnyLink) -> wendway::Result<()> {
        match link {
            AnyLink::OnMesh(id) => navigator.remove_link_by_id(id),
            AnyLink::ByEnds { map, ends: [start, end], two_way } => {
                if two_way {
                    navigator.remove_link(map, end, start)?;
                }
                navigator.remove_link(map, start, end).map(drop)
            }
        }
    }
}
