//! Links on a map. A mesh gives each a handle, and a grid knows them by the cells at their ends.

use godot::prelude::*;
use wendway::{LinkId, LinkOptions, MapKind, Point, Space};

use crate::fault::{Fault, Result};
use crate::ground::{Ground, unless_off_map};
use crate::sketch::Drawing;
use crate::space::{circle, on_ground, point};

/// The checked properties of a link.
#[derive(Clone, Copy, PartialEq)]
pub struct Link {
    /// The start and the end, in the node's coordinates until the link is [placed](Self::placed).
    pub ends: [Vector3; 2],
    pub bidirectional: bool,
    pub enter_cost: f32,
    pub travel_cost: f32,
    pub kind: u32,
}

impl Link {
    /// This link with its ends in global coordinates.
    pub fn placed(self, transform: Transform3D) -> Self {
        Self { ends: self.ends.map(|end| transform * end), ..self }
    }

    /// The ways in which the link can be taken, each as its entry and its exit.
    pub fn ways(&self) -> impl Iterator<Item = [Vector3; 2]> + use<> {
        let [start, end] = self.ends;
        [[start, end], [end, start]].into_iter().take(1 + usize::from(self.bidirectional))
    }

    pub fn draw(&self, space: Space, drawing: &mut Drawing) {
        let size = if space == Space::Flat { 6.0 } else { 0.25 };
        drawing.path(&self.ends, Color::MAGENTA);
        for [entry, _] in self.ways() {
            let ring: Vec<_> = circle(size, 12).map(|it| entry + on_ground(space, it)).collect();
            drawing.ring(&ring, Color::MAGENTA);
        }
    }
}

/// What a link has put on a map.
#[derive(Default)]
pub struct PlacedLink {
    /// The link as the map has it.
    pub link: Option<Link>,
    handle: Option<LinkId>,
}

impl PlacedLink {
    /// Adds a link whose ends are in global coordinates. On a mesh, agents' events give `tag` back.
    pub fn add(&mut self, link: Link, tag: u32, ground: &mut Ground) -> Result<()> {
        let [start, end] = link.ends;
        let cost =
            (link.enter_cost + link.travel_cost * start.distance_to(end)) / ground.cost_unit();
        let Ground { navigator, map, .. } = ground;
        let added = if ground.kind == MapKind::Mesh {
            let options = LinkOptions::default().with_cost(cost).with_two_way(link.bidirectional);
            let handle = navigator.add_link(
                *map,
                point(start),
                point(end),
                &options.with_kind(link.kind).with_tag(tag),
            );
            handle.map(|handle| self.handle = Some(handle))
        } else {
            link.ways()
                .try_for_each(|[from, to]| navigator.set_link(*map, point(from), point(to), cost))
        };
        unless_off_map(added)?.ok_or_else(|| {
            Fault("an end of the link is off the map; put `start_position` and `end_position` on the ground".into())
        })?;
        (self.link, ground.has_opened) = (Some(link), true);
        Ok(())
    }

    /// Takes the link off the map. On a grid, that takes any other node's link between the same cells too, and
    /// brings back one that the map came with.
    pub fn remove(&mut self, ground: &mut Ground) -> Result<()> {
        let Some(link) = self.link.take() else { return Ok(()) };
        if let Some(handle) = self.handle.take() {
            return Ok(ground.navigator.remove_link_by_id(handle)?);
        }
        for [from, to] in link.ways() {
            let (map, ends @ [from, to]) = (ground.map()?, [from, to].map(point));
            let cells = |ends: [Point; 2]| ends.map(|end| map.node_at(end));
            match ground.own_links.iter().find(|own| cells([own.from, own.to]) == cells(ends)) {
                Some(own) => ground.navigator.set_link(ground.map, from, to, own.cost)?,
                None => _ = ground.navigator.remove_link(ground.map, from, to)?,
            }
        }
        Ok(())
    }
}
