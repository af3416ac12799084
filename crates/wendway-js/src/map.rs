//! A map of its own, or a view of one that a navigator holds; and what a map can say of itself.

use std::cell::RefCell;
use std::rc::Weak;

use wasm_bindgen::prelude::wasm_bindgen;
use wendway::{ErrorKind, Map, MapId, Navigator, Node, PathOptions, Point, Searcher, Sight, View};

use crate::calls::calls;
use crate::decode::Input;
use crate::error::{Error, Result};

/// A longer list would exhaust the memory of the module, or that of JavaScript.
const MOST_LISTED_NODES: usize = 1 << 24;

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawMap(pub(crate) Held);

#[derive(Debug)]
pub(crate) enum Held {
    Own(Box<Map>),
    /// The reference is weak, so that disposing of a navigator frees its memory at once.
    View(Weak<RefCell<Navigator>>, MapId),
}

impl From<Map> for RawMap {
    fn from(map: Map) -> Self {
        Self(Held::Own(Box::new(map)))
    }
}

impl RawMap {
    pub(crate) fn lend<T>(&self, read: &mut dyn FnMut(&Map) -> Result<T>) -> Result<T> {
        match &self.0 {
            Held::Own(map) => read(map),
            Held::View(navigator, id) => {
                let gone = || {
                    Error::new(ErrorKind::StaleHandle, "the map's navigator has been disposed of")
                };
                read(navigator.upgrade().ok_or_else(gone)?.borrow().map(*id)?)
            }
        }
    }

    pub(crate) fn input<'a>(map: &Map, numbers: &'a [f64]) -> Input<'a> {
        let mut input = Input::new(numbers);
        input.use_map(map);
        input
    }

    pub(crate) fn copy(&self) -> Result<Map> {
        self.lend(&mut |map| Ok(map.try_clone()?))
    }
}

#[wasm_bindgen]
impl RawMap {
    pub fn write(&self) -> Result<Vec<u8>> {
        self.lend(&mut |map| Ok(map.try_write()?))
    }

    pub fn open_nodes(&self) -> Result<Vec<u8>> {
        self.lend(&mut |map| map.nodes().map(|node| Ok(map.is_open(node)?.into())).collect())
    }

    pub fn kinds(&self) -> Result<Vec<u8>> {
        self.lend(&mut |map| map.nodes().map(|node| Ok(map.kind(node)?)).collect())
    }
}

calls! {
    impl RawMap for map;

    fn map_kind() { map.map_kind() }
    fn space() { map.space() }
    fn dimensions() { map.dimensions() }
    fn index_info() { map.index_info() }
    fn weights() { map.weights() }
    fn nodes() {
        if map.nodes().len() > MOST_LISTED_NODES {
            let message = "the map has too many nodes to list; use its dimensions, and openNodes or kinds";
            return Err(Error::new(ErrorKind::OutOfMemory, message));
        }
        map.nodes().collect::<Vec<_>>()
    }
    fn links() { map.links() }

    fn format() { map.format() }
    fn notes() { map.notes() }
    fn names() { map.names() }
    fn places() { map.places() }
    fn start() { map.start() }
    fn goal() { map.goal() }
    fn cell_of_tile(tile: [i32; 2]) { map.cell_of_tile(tile)? }
    fn tile_of_cell(cell: Node) { map.tile_of_cell(cell)? }

    fn node_at(position: Point) { map.node_at(position)? }
    fn position_of(node: Node) { map.position_of(node)? }
    fn is_open(node: Node) { map.is_open(node)? }
    fn kind(node: Node) { map.kind(node)? }
    fn danger(cell: Node) { map.danger(cell)? }
    fn ground_height(cell: Node) { map.ground_height(cell)? }
    fn outline(polygon: Node) { map.outline(polygon)? }
    fn passage(from: Node, to: Node) { map.passage(from, to)? }
    fn platform_steps(nodes: Vec<Node>) { map.platform_steps(&nodes)? }

    fn pieces(corners: [Point; 2], options: PathOptions) {
        map.pieces(corners, &options)?
    }
    fn nearest(position: Point, distance: f32, options: PathOptions) {
        map.nearest(position, distance, &options)?
    }
    fn nearest_wall(position: Point, distance: f32, options: PathOptions) {
        map.nearest_wall(position, distance, &options)?
    }
    fn raycast(from: Point, to: Point, sight: Sight) {
        map.raycast(from, to, &sight)?
    }
    fn slide(from: Point, towards: Point, options: PathOptions) {
        map.slide(from, towards, &options)?
    }
    fn field_of_view(from: Node, view: View, sight: Sight) {
        map.field_of_view(from, &view, &sight)?
    }
    fn explore(from: Node, to: Node, steps: u32, options: PathOptions) {
        Searcher::new().explore(map, from, to, steps, &options)?
    }
}
