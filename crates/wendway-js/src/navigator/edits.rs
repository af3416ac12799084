//! Changing maps.

use wendway::{
    IndexOptions, LinkId, LinkOptions, MapId, Node, Passage, Point, Shape, ShapeId, Weights,
};

use super::RawNavigator;
use crate::calls::calls;
use crate::values::{Given, Pair};

calls! {
    impl RawNavigator for navigator;

    fn set_open(map: MapId, node: Node, open: bool) { navigator.set_open(map, node, open)? }
    fn set_kind(map: MapId, cell: Node, kind: u8) { navigator.set_kind(map, cell, kind)? }
    fn set_ground_height(map: MapId, cell: Node, height: f32) {
        navigator.set_ground_height(map, cell, height)?
    }
    fn set_passage(map: MapId, from: Node, to: Node, passage: Passage) {
        navigator.set_passage(map, from, to, passage)?
    }
    fn set_weights(map: MapId, weights: Weights) { navigator.set_weights(map, weights)? }

    fn fill_open(map: MapId, corner: Node, opposite: Node, open: bool) {
        navigator.fill_open(map, corner, opposite, open)?
    }
    fn fill_kind(map: MapId, corner: Node, opposite: Node, kind: u8) {
        navigator.fill_kind(map, corner, opposite, kind)?
    }
    fn set_open_cells(map: MapId, corner: Node, opposite: Node, open: Vec<bool>) {
        navigator.set_open_cells(map, corner, opposite, &open)?
    }
    fn set_kinds(map: MapId, corner: Node, opposite: Node, kinds: Vec<u8>) {
        navigator.set_kinds(map, corner, opposite, &kinds)?
    }
    fn set_danger(map: MapId, corner: Node, opposite: Node, danger: Vec<f32>) {
        navigator.set_danger(map, corner, opposite, &danger)?
    }
    fn set_ground_heights(map: MapId, corner: Node, opposite: Node, heights: Vec<f32>) {
        navigator.set_ground_heights(map, corner, opposite, &heights)?
    }

    fn add_waypoint(map: MapId, position: Point) { navigator.add_waypoint(map, position)? }
    fn connect(map: MapId, a: Node, b: Node) { navigator.connect(map, a, b)? }
    fn disconnect(map: MapId, a: Node, b: Node) { navigator.disconnect(map, a, b)? }

    fn set_link(map: MapId, from: Point, to: Point, cost: f32) {
        navigator.set_link(map, from, to, cost)?
    }
    fn remove_link(map: MapId, from: Point, to: Point) { navigator.remove_link(map, from, to)? }
    fn add_link(map: MapId, from: Point, to: Point, options: LinkOptions) {
        navigator.add_link(map, from, to, &options)?
    }
    fn remove_link_by_id(link: LinkId) { navigator.remove_link_by_id(link)? }

    fn add_obstacle(map: MapId, shape: Shape) { navigator.add_obstacle(map, &shape)? }
    fn add_area(map: MapId, shape: Shape, kind: u8, priority: u32) {
        navigator.add_area(map, &shape, kind, priority)?
    }
    fn move_shape(shape: ShapeId, position: Given, angle: f32) {
        match position.has_z {
            true => navigator.move_shape(shape, position.point, angle)?,
            false => navigator.move_shape(shape, Pair(position.point), angle)?,
        }
    }
    fn set_shape_open(shape: ShapeId, open: bool) { navigator.set_shape_open(shape, open)? }
    fn remove_shape(shape: ShapeId) { navigator.remove_shape(shape)? }

    fn remove_tile(map: MapId, corners: [Point; 2]) { navigator.remove_tile(map, corners)? }
    fn next_changed_tile(map: MapId, radius: f32) { navigator.next_changed_tile(map, radius)? }

    fn build_index(map: MapId, options: IndexOptions) { navigator.build_index(map, &options)? }
    fn remove_index(map: MapId) { navigator.remove_index(map)? }
    fn refresh_regions(map: MapId) { navigator.refresh_regions(map)? }
}
