//! Geometry to import or bake.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;
use wendway::{ErrorKind, Faces, Point, Space};

use crate::calls::calls;
use crate::decode::Input;
use crate::error::{Error, Result};

#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct RawFaces(pub(crate) RefCell<Faces>);

#[wasm_bindgen]
impl RawFaces {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// `positions` has x, y and z of each vertex, and `indices` three of those vertices for each triangle.
    pub fn add_triangles(&self, positions: &[f32], indices: &[u32], kind: u8) -> Result<()> {
        self.lend(&mut |faces| {
            let (vertices, first) = (positions.as_chunks::<3>().0, faces.vertices().len() as u32);
            check_indices(indices, vertices.len())?;
            for &vertex in vertices {
                faces.add_vertex(vertex);
            }
            for triangle in indices.as_chunks::<3>().0 {
                faces.add_face(triangle.map(|index| first + index), kind);
            }
            Ok(())
        })
    }
}

impl RawFaces {
    fn lend<T>(&self, work: &mut dyn FnMut(&mut Faces) -> Result<T>) -> Result<T> {
        let in_use = |_| Error::new(ErrorKind::BadValue, "the faces are being baked");
        work(&mut *self.0.try_borrow_mut().map_err(in_use)?)
    }

    fn input<'a>(_: &Faces, numbers: &'a [f64]) -> Input<'a> {
        Input::new(numbers)
    }
}

calls! {
    impl RawFaces for faces;

    fn add_vertex(position: Point) {
        faces.add_vertex(position)
    }
    fn add_face(vertices: Vec<u32>, kind: u8) {
        check_indices(&vertices, faces.vertices().len())?;
        faces.add_face(vertices, kind)
    }
    fn add_polygon(corners: Vec<Point>, kind: u8) {
        faces.add_polygon(corners, kind)
    }
    fn add_height_map(heights: Vec<f32>, columns: usize, origin: Point, spacing: [f32; 2], space: Space) {
        faces.add_height_map(&heights, columns, origin, spacing, space).map_err(wendway::Error::from)?
    }
    fn add_wall(ends: [u32; 2]) {
        check_indices(&ends, faces.vertices().len())?;
        faces.add_wall(ends[0], ends[1])
    }
    fn add_seed(position: Point) {
        faces.add_seed(position)
    }
    fn vertices() {
        faces.vertices()
    }
    fn faces() {
        faces.faces().collect::<Vec<_>>()
    }
}

fn check_indices(indices: &[u32], vertex_count: usize) -> Result<()> {
    indices.iter().find(|&&index| index as usize >= vertex_count).map_or(Ok(()), |index| {
        let message = format!("there is no vertex {index}, since there are only {vertex_count}");
        Err(Error::new(ErrorKind::BadValue, &message))
    })
}
