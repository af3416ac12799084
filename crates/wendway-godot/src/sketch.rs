//! Debug drawings. They go straight to the rendering server, and so add no nodes to the user's scene.

use godot::classes::base_material_3d::{CullMode, Flags, ShadingMode, Transparency};
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{ArrayMesh, RenderingServer, StandardMaterial3D};
use godot::prelude::*;

use crate::space::{Spatial, Vector};

/// A 3D drawing is raised by this much, so that the floor does not hide it.
pub const CLEARANCE: f32 = 0.04;

/// Vertices in global coordinates, with a colour for each.
#[derive(Default, PartialEq)]
struct Vertices {
    positions: Vec<Vector3>,
    colours: Vec<Color>,
}

impl Vertices {
    fn add<const N: usize>(&mut self, positions: [Vector3; N], colour: Color) {
        self.positions.extend(positions);
        self.colours.extend([colour; N]);
    }

    fn flat(&self) -> PackedVector2Array {
        self.positions.iter().copied().map(Vector2::from_3d).collect()
    }
}

/// Coloured lines and triangles.
#[derive(Default, PartialEq)]
pub struct Drawing {
    lines: Vertices,
    triangles: Vertices,
}

impl Drawing {
    /// Adds lines from each point to the next.
    pub fn path(&mut self, points: &[Vector3], colour: Color) {
        points.array_windows().for_each(|&[a, b]| self.lines.add([a, b], colour));
    }

    /// Adds a closed outline.
    pub fn ring(&mut self, corners: &[Vector3], colour: Color) {
        self.path(corners, colour);
        if let [first, .., last] = *corners {
            self.lines.add([last, first], colour);
        }
    }

    /// Adds a filled convex polygon.
    pub fn fill(&mut self, corners: &[Vector3], colour: Color) {
        for &[a, b] in corners.array_windows().skip(1) {
            self.triangles.add([corners[0], a, b], colour);
        }
    }
}

/// A drawing on the screen, which goes when this is dropped.
#[derive(Default)]
pub struct Sketch {
    drawing: Drawing,
    canvas_item: Option<Rid>,
    instance: Option<(Rid, Gd<ArrayMesh>, Gd<StandardMaterial3D>)>,
}

impl Sketch {
    /// Shows a drawing in the world that `host` is in, in place of the last.
    pub fn show(&mut self, host: &Spatial, drawing: Drawing) {
        if drawing == self.drawing {
            return;
        }
        self.drawing = drawing;
        match host {
            Spatial::TwoD(host) => self.show_2d(host),
            Spatial::ThreeD(host) => self.show_3d(host),
        }
    }

    fn show_2d(&mut self, host: &Gd<Node2D>) {
        let (mut server, Drawing { lines, triangles }) =
            (RenderingServer::singleton(), &self.drawing);
        let item = *self.canvas_item.get_or_insert_with(|| server.canvas_item_create());
        server.canvas_item_set_parent(item, host.get_canvas());
        server.canvas_item_set_z_index(item, RenderingServer::CANVAS_ITEM_Z_MAX);
        server.canvas_item_clear(item);
        if !triangles.positions.is_empty() {
            let (in_order, colours) = (PackedInt32Array::new(), triangles.colours[..].into());
            server.canvas_item_add_triangle_array(item, &in_order, &triangles.flat(), &colours);
        }
        if !lines.positions.is_empty() {
            let colour_of_each_line = lines.colours.iter().step_by(2).copied().collect();
            server.canvas_item_add_multiline(item, &lines.flat(), &colour_of_each_line);
        }
    }

    fn show_3d(&mut self, host: &Gd<Node3D>) {
        let (mut server, Drawing { lines, triangles }) =
            (RenderingServer::singleton(), &self.drawing);
        let Some(world) = host.get_world_3d() else { return };
        let (_, mesh, material) = self.instance.get_or_insert_with(|| {
            let mesh = ArrayMesh::new_gd();
            let instance = server.instance_create2(mesh.get_rid(), world.get_scenario());
            server.instance_set_transform(
                instance,
                Transform3D::IDENTITY.translated(Vector3::UP * CLEARANCE),
            );
            server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::OFF);
            (instance, mesh, unlit_material())
        });
        mesh.clear_surfaces();
        let surfaces = [(PrimitiveType::TRIANGLES, triangles), (PrimitiveType::LINES, lines)];
        for (primitive, vertices) in surfaces.into_iter().filter(|it| !it.1.positions.is_empty()) {
            let mut arrays = VarArray::new();
            arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
            let positions = PackedVector3Array::from(&vertices.positions[..]).to_variant();
            arrays.set(ArrayType::VERTEX.ord() as usize, &positions);
            let colours = PackedColorArray::from(&vertices.colours[..]).to_variant();
            arrays.set(ArrayType::COLOR.ord() as usize, &colours);
            let surface = mesh.get_surface_count();
            mesh.add_surface_from_arrays(primitive, &arrays);
            mesh.surface_set_material(surface, &*material);
        }
    }
}

impl Drop for Sketch {
    fn drop(&mut self) {
        for rid in self.canvas_item.into_iter().chain(self.instance.as_ref().map(|it| it.0)) {
            RenderingServer::singleton().free_rid(rid);
        }
    }
}

fn unlit_material() -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_shading_mode(ShadingMode::UNSHADED);
    material.set_transparency(Transparency::ALPHA);
    material.set_cull_mode(CullMode::DISABLED);
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    material
}
