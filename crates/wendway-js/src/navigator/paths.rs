//! Paths, costs, requests and flow fields.

use wendway::{FieldId, MapId, Node, PathOptions, Point, RequestId};

use super::RawNavigator;
use crate::calls::calls;

calls! {
    impl RawNavigator for navigator;

    fn find_path(map: MapId, from: Point, to: Point, options: PathOptions) {
        navigator.find_path(map, from, to, &options)?
    }
    fn find_node_path(map: MapId, from: Node, to: Node, options: PathOptions) {
        navigator.find_node_path(map, from, to, &options)?
    }
    fn find_path_to_any(map: MapId, from: Point, to: Vec<Point>, options: PathOptions) {
        navigator.find_path_to_any(map, from, &to, &options)?
    }
    fn find_node_path_to_any(map: MapId, from: Node, to: Vec<Node>, options: PathOptions) {
        navigator.find_node_path_to_any(map, from, &to, &options)?
    }
    fn explored(map: MapId) { navigator.explored(map)? }

    fn movement_range(map: MapId, from: Node, options: PathOptions) {
        navigator.movement_range(map, from, &options)?
    }
    fn movement_area(map: MapId, from: Point, options: PathOptions) {
        navigator.movement_area(map, from, &options)?
    }
    fn path_cost(map: MapId, from: Point, to: Point, options: PathOptions) {
        navigator.path_cost(map, from, to, &options)?
    }
    fn path_costs(map: MapId, from: Point, to: Vec<Point>, options: PathOptions) {
        navigator.path_costs(map, from, &to, &options)?
    }
    fn is_connected(map: MapId, from: Point, to: Point, options: PathOptions) {
        navigator.is_connected(map, from, to, &options)?
    }
    // A number cannot hold 64 bits, so the seed comes in halves.
    fn random_position(map: MapId, from: Point, distance: f32, seed: [u64; 2], options: PathOptions) {
        navigator.random_position(map, from, distance, seed[0] << 32 | seed[1], &options)?
    }

    fn request_path(map: MapId, from: Point, to: Point, options: PathOptions) {
        navigator.request_path(map, from, to, &options)?
    }
    fn request_node_path(map: MapId, from: Node, to: Node, options: PathOptions) {
        navigator.request_node_path(map, from, to, &options)?
    }
    fn request_path_to_any(map: MapId, from: Point, to: Vec<Point>, options: PathOptions) {
        navigator.request_path_to_any(map, from, &to, &options)?
    }
    fn poll(request: RequestId) { navigator.poll(request)? }
    fn cancel(request: RequestId) { navigator.cancel(request)? }

    fn add_flow_field(map: MapId, goals: Vec<Node>, options: PathOptions) {
        navigator.add_flow_field(map, &goals, &options)?
    }
    fn add_flow_field_at(map: MapId, goals: Vec<(Point, f32)>, options: PathOptions) {
        navigator.add_flow_field_at(map, &goals, &options)?
    }
    fn remove_flow_field(field: FieldId) { navigator.remove_flow_field(field)? }
    fn flow_map(field: FieldId) { navigator.flow_map(field)? }
    fn flow_at(field: FieldId, position: Point) { navigator.flow_at(field, position)? }
    fn flow_cost(field: FieldId, node: Node) { navigator.flow_cost(field, node)? }
    fn flow_next(field: FieldId, node: Node) { navigator.flow_next(field, node)? }
    fn copy_flow_costs(field: FieldId) {
        let mut costs = vec![0.0; navigator.map(navigator.flow_map(field)?)?.nodes().len()];
        navigator.copy_flow_costs(field, &mut costs)?;
        costs
    }
}
