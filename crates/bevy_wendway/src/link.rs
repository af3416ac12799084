//! Jumps, ladders and teleporters.

use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;
use wendway::{LinkId, LinkOptions, MapKind};

use crate::claims::Claim;
use crate::error::Result;
use crate::navigation::{Navigation, ReadyMap};
use crate::prop::{Prop, Record};
use crate::space::map_point;

/// Joins two places that an agent cannot walk between. An agent that takes it raises `EventKind::ReachedLink`.
#[derive(Clone, Copy, Component, Debug, PartialEq, Reflect)]
#[reflect(opaque, Clone, Component, Debug)]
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

/// A link on a mesh has a handle. On other maps it is a claim for each of its directions.
#[derive(Clone, Copy)]
pub(crate) enum AnyLink {
    OnMesh(LinkId),
    Claimed(Claim, Option<Claim>),
}

impl Prop for NavLink {
    type Id = AnyLink;

    fn add(&self, navigation: &mut Navigation, map: ReadyMap, pose: &Affine3A) -> Result<AnyLink> {
        let Navigation { navigator, claims, .. } = navigation;
        let [start, end] =
            [self.start, self.end].map(|at| map_point(map.space, pose.transform_point3(at)));
        let LinkOptions { cost, two_way, kind, tag, .. } = self.options;
        // On any other map, the navigator refuses a kind or a tag with the reason.
        if navigator.map(map.id)?.map_kind() == MapKind::Mesh || (kind, tag) != (0, 0) {
            return Ok(AnyLink::OnMesh(navigator.add_link(map.id, start, end, &self.options)?));
        }
        let mut claim = |ends| claims.add(navigator, (map.id, map.generation), ends, cost);
        let there = claim([start, end])?;
        Ok(AnyLink::Claimed(there, two_way.then(|| claim([end, start])).transpose()?))
    }

    fn remove(navigation: &mut Navigation, link: AnyLink) -> wendway::Result<()> {
        let Navigation { navigator, claims, .. } = navigation;
        match link {
            AnyLink::OnMesh(id) => navigator.remove_link_by_id(id),
            AnyLink::Claimed(there, back) => back
                .into_iter()
                .chain([there])
                .try_for_each(|claim| claims.remove(navigator, claim)),
        }
    }
}
