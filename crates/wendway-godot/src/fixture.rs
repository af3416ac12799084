//! Obstacles, areas and links: the nodes that change a map by where they are.

use godot::prelude::*;

use crate::fault::{LastFault, Result};
use crate::footprint::{Footprint, PlacedFootprint, Pose};
use crate::ground::Ground;
use crate::link::{Link, PlacedLink};
use crate::sketch::Drawing;
use crate::space::Spatial;

/// What a node's properties ask for.
#[derive(Clone, PartialEq)]
pub enum Plan {
    Disabled,
    Footprint(Footprint),
    Link(Link),
}

impl Plan {
    pub fn draw(&self, host: &Spatial, drawing: &mut Drawing) {
        match (self, host.transform()) {
            (Self::Footprint(footprint), Ok(transform)) => {
                footprint.draw(&Pose::new(host.space(), transform), drawing)
            }
            (Self::Link(link), Ok(transform)) => link.placed(transform).draw(host.space(), drawing),
            _ => {}
        }
    }
}

/// An obstacle, area or link node, as its map sees it.
pub trait FixtureNode {
    fn plan(&self) -> Result<Plan>;
}

/// A map's record of an obstacle, an area or a link.
pub struct Fixture {
    pub node: DynGd<Node, dyn FixtureNode>,
    pub host: Spatial,
    /// The number by which a mesh's events name the link.
    pub tag: u32,
    pub plan: Result<Plan>,
    /// Whether the node's properties have been set since `plan` was read.
    pub is_stale: bool,
    pub footprint: PlacedFootprint,
    pub link: PlacedLink,
    pub fault: LastFault,
}

impl Fixture {
    pub fn new(node: DynGd<Node, dyn FixtureNode>, host: Spatial, tag: u32) -> Self {
        let (footprint, link, fault) = Default::default();
        Self { node, host, tag, plan: Ok(Plan::Disabled), is_stale: true, footprint, link, fault }
    }

    /// Brings the map up to date with the node. Returns whether a link has been taken off the map.
    pub fn follow(&mut self, seconds: f32, ground: &mut Ground) -> bool {
        let old_link = self.link.link;
        let outcome = self.place(seconds, ground);
        if self.fault.note(&self.node, outcome).is_none() {
            self.remove(ground);
        }
        old_link.is_some() && old_link != self.link.link
    }

    pub fn remove(&mut self, ground: &mut Ground) {
        if let Err(fault) = self.footprint.remove(ground).and(self.link.remove(ground)) {
            fault.print(&self.node);
        }
    }

    fn place(&mut self, seconds: f32, ground: &mut Ground) -> Result<()> {
        if std::mem::take(&mut self.is_stale) {
            let plan = self.node.dyn_bind().plan();
            if plan != self.plan {
                self.remove(ground);
                self.plan = plan;
            }
        }
        match self.plan.as_ref().map_err(Clone::clone)? {
            Plan::Disabled => Ok(()),
            Plan::Footprint(footprint) => {
                let pose = Pose::new(ground.space, self.host.transform()?);
                self.footprint.follow(footprint, pose, seconds, ground)
            }
            Plan::Link(link) => {
                let link = link.placed(self.host.transform()?);
                if self.link.link != Some(link) {
                    self.link.remove(ground)?;
                    self.link.add(link, self.tag, ground)?;
                }
                Ok(())
            }
        }
    }
}
