//! The glTF reader: accessors, instances, morphs, skins and extensions.
#![cfg(feature = "gltf")]

use serde_json::{Value, json};
use wendway_formats::{Limits, ReadError, ReadErrorKind, ReadOptions, read_faces};
use wendway_navmesh::Faces;

const I8: u32 = 5120;
const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const F32: u32 = 5126;
const INSTANCING: &str = "EXT_mesh_gpu_instancing";
const PRIMITIVE: &str = "/meshes/0/primitives/0";

type Triangle = [[f32; 3]; 3];

/// Faces up.
const TRIANGLE: Triangle = [[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [4.0, 0.0, 0.0]];

macro_rules! seed {
    ($name:literal) => {
        include_str!(concat!("../../../../fuzz/seeds/readers/", $name, ".gltf"))
    };
}

const TRIANGLE_SEEDS: [&str; 4] =
    [seed!("sparse"), seed!("quantised"), seed!("morphed"), seed!("skinned")];

/// A file under construction, and the bytes of its one buffer.
#[derive(Clone)]
struct File {
    json: Value,
    buffer: Vec<u8>,
}

impl File {
    /// One node, whose mesh is `TRIANGLE` in accessor 0.
    fn new() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "materials": [{}],
            "accessors": [],
            "bufferViews": [],
            "buffers": [{"uri": "level.bin"}],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.accessor(F32, &TRIANGLE);
        file
    }

    fn push(&mut self, list: &str, member: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(member);
        list.len() - 1
    }

    fn view(&mut self, component: u32, numbers: &[f32]) -> usize {
        let start = self.buffer.len();
        for &number in numbers {
            match component {
                I8 | U8 => self.buffer.push(number as i32 as u8),
                I16 | U16 => self.buffer.extend((number as i32 as u16).to_le_bytes()),
                _ => self.buffer.extend(number.to_le_bytes()),
            }
        }
        let length = self.buffer.len() - start;
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": start, "byteLength": length}))
    }

    fn zeros(&mut self, component: u32, width: usize, count: usize) -> usize {
        let shape = match width {
            1 => "SCALAR",
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        self.push("accessors", json!({"componentType": component, "type": shape, "count": count}))
    }

    fn accessor<const N: usize>(&mut self, component: u32, elements: &[[f32; N]]) -> usize {
        let accessor = self.zeros(component, N, elements.len());
        self.json["accessors"][accessor]["bufferView"] =
            self.view(component, elements.as_flattened()).into();
        accessor
    }

    fn make_sparse(&mut self, accessor: usize, indices: &[f32], values: &[f32]) {
        let component = self.json["accessors"][accessor]["componentType"].as_u64().unwrap() as u32;
        self.json["accessors"][accessor]["sparse"] = json!({
            "count": indices.len(),
            "indices": {"bufferView": self.view(U16, indices), "componentType": U16},
            "values": {"bufferView": self.view(component, values)},
        });
    }

    /// A copy in which the object at the JSON pointer `at` has `value` under `key`.
    fn with(&self, at: &str, key: &str, value: impl Into<Value>) -> Self {
        let mut file = self.clone();
        file.json.pointer_mut(at).unwrap()[key] = value.into();
        file
    }

    fn with_extension(&self, at: &str, name: &str) -> Self {
        self.with(at, "extensions", json!({name: {}}))
    }

    fn with_positions(&self, accessor: usize) -> Self {
        self.with(PRIMITIVE, "attributes", json!({"POSITION": accessor}))
    }

    fn with_indices(&self, mode: u32, indices: &[u8]) -> Self {
        let mut file = self.with(PRIMITIVE, "mode", mode);
        let indices: Vec<_> = indices.iter().map(|&index| [f32::from(index)]).collect();
        let accessor = file.accessor(U8, &indices);
        file.with(PRIMITIVE, "indices", accessor)
    }

    fn with_instances(&self, attributes: Value) -> Self {
        self.with("/nodes/0", "extensions", json!({INSTANCING: {"attributes": attributes}}))
    }

    fn read_within(&self, limits: Limits) -> Result<Faces, ReadError> {
        let mut options = ReadOptions::default();
        options.limits = limits;
        let fetch = |name: &str| (name == "level.bin").then(|| self.buffer.clone()).ok_or("absent");
        read_faces(self.json.to_string().as_bytes(), &options, fetch).map(|file| file.faces)
    }

    fn read(&self) -> Result<Faces, ReadError> {
        self.read_within(Limits::default())
    }

    /// The triangles, rounded to thousandths.
    #[track_caller]
    fn triangles(&self) -> Vec<Triangle> {
        let faces = self.read().unwrap();
        let corner = |vertex: u32| {
            <[f32; 3]>::from(faces.vertices()[vertex as usize]).map(|at| (at * 1e3).round() / 1e3)
        };
        faces.faces().map(|(ring, _)| [0, 1, 2].map(|at| corner(ring[at]))).collect()
    }

    #[track_caller]
    fn assert_refused(&self, words: &str) {
        let error = self.read().unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

fn parsed(text: &str) -> File {
    File { json: serde_json::from_str(text).unwrap(), buffer: Vec::new() }
}

fn moved([x, y, z]: [f32; 3]) -> Triangle {
    TRIANGLE.map(|at| [at[0] + x, at[1] + y, at[2] + z])
}

#[test]
fn an_instance_is_scaled_rotated_and_moved_before_its_node_places_it() {
    // A quarter turn about Y takes X to -Z, and Z to X. The second instance is mirrored.
    for (component, half, one) in
        [(F32, 0.5_f32.sqrt(), 1.0), (I16, 23170.0, 32767.0), (I8, 90.0, 127.0)]
    {
        let mut file = File::new().with("/nodes/0", "scale", [10, 10, 10]);
        let translation = file.accessor(F32, &[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        let rotation = file.accessor(component, &[[0.0, half, 0.0, half], [0.0, 0.0, 0.0, -one]]);
        let scale = file.accessor(F32, &[[2.0, 1.0, 1.0], [-1.0, 1.0, 1.0]]);
        file.json["accessors"][rotation]["normalized"] = (component != F32).into();
        let attributes = json!({"TRANSLATION": translation, "ROTATION": rotation, "SCALE": scale});
        assert_eq!(
            file.with_instances(attributes).triangles(),
            [
                [[10.0, 0.0, 0.0], [30.0, 0.0, 0.0], [10.0, 0.0, -80.0]],
                [[0.0, 10.0, 0.0], [-40.0, 10.0, 0.0], [0.0, 10.0, 20.0]],
            ]
        );
    }
}

#[test]
fn a_mirrored_instance_of_a_mirrored_node_keeps_its_winding() {
    let mut file = File::new().with("/nodes/0", "scale", [-1, 1, 1]);
    let scale = file.accessor(F32, &[[-1.0, 1.0, 1.0]]);
    assert_eq!(file.with_instances(json!({"SCALE": scale})).triangles(), [TRIANGLE]);
}

#[test]
fn custom_attributes_give_the_count_and_children_are_not_instanced() {
    let mut file = File::new().with("/nodes/0", "children", [1]);
    file.push("nodes", json!({"mesh": 0, "translation": [0, 5, 0]}));
    let ids = file.accessor(U8, &[[7.0], [8.0]]);
    let instanced = file.with_instances(json!({"_ID": ids}));
    for file in [instanced.with("", "extensionsRequired", [INSTANCING]), instanced] {
        assert_eq!(file.triangles(), [TRIANGLE, TRIANGLE, moved([0.0, 5.0, 0.0])]);
    }
    file.with_instances(json!({"_ID": ids, "SCALE": 0})).assert_refused(
        "the instances of node 0: accessor 1 has 2 elements, but goes with accessor 0",
    );
    file.with_instances(json!({})).assert_refused("has no attributes");
    file.with_instances(json!({"ROTATION": 0})).assert_refused("accessor 0 must be a VEC4");
}

#[test]
fn instances_and_morphs_count_towards_the_limit_before_any_buffer_is_loaded() {
    let kind = |file: &File, polygons| {
        let file = file.with("/buffers/0", "uri", "absent.bin");
        file.read_within(Limits::default().with_polygons(polygons)).unwrap_err().kind()
    };
    let instanced = File::new().with_instances(json!({"TRANSLATION": 0}));
    assert_eq!(kind(&instanced, 2), ReadErrorKind::OverLimit);
    assert_eq!(kind(&instanced, 3), ReadErrorKind::BadFile);
    let endless = instanced.with("/accessors/0", "count", usize::MAX);
    assert_eq!(kind(&endless, 1 << 40), ReadErrorKind::OverLimit);
    assert_eq!(
        kind(&File::new().with("/meshes/0", "weights", [1; 9]), 3),
        ReadErrorKind::OverLimit
    );
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut file = File::new();
    file.make_sparse(0, &[2.0], &[9.0, 0.0, 0.0]);
    assert_eq!(file.triangles(), [[TRIANGLE[0], TRIANGLE[1], [9.0, 0.0, 0.0]]]);

    let mut file = File::new();
    let (indices, translation) = (file.zeros(U8, 1, 3), file.zeros(F32, 3, 2));
    file.make_sparse(indices, &[1.0, 2.0], &[1.0, 2.0]);
    file.make_sparse(translation, &[1.0], &[0.0, 3.0, 0.0]);
    let file = file.with(PRIMITIVE, "indices", indices);
    assert_eq!(
        file.with_instances(json!({"TRANSLATION": translation})).triangles(),
        [TRIANGLE, moved([0.0, 3.0, 0.0])]
    );
}

#[test]
fn damaged_sparse_data_is_refused() {
    for (indices, values, words) in [
        (&[3.0][..], 3, "rising and below 3"),
        (&[1.0, 1.0], 6, "rising and below 3"),
        (&[0.0, 1.0], 5, "accessor 0 does not fit"),
        (&[0.0, 1.0, 2.0, 3.0], 12, "a sparse count of at most 3"),
    ] {
        let mut file = File::new();
        file.make_sparse(0, indices, &vec![0.0; values]);
        file.assert_refused(words);
    }
}

#[test]
fn an_accessor_with_no_data_is_zeros_but_not_millions_of_them() {
    let mut file = File::new();
    let [few, some, many] = [3, 3000, 9_000_000].map(|count| file.zeros(F32, 3, count));
    assert_eq!(file.with_positions(few).triangles(), [[[0.0; 3]; 3]]);
    for file in [
        file.with_positions(many),
        file.with_instances(json!({"TRANSLATION": many})),
        file.with_instances(json!({"_ID": many})),
        file.with_positions(some).with_instances(json!({"TRANSLATION": some})),
    ] {
        file.assert_refused("that no buffer holds data for");
    }
}

#[test]
fn quantised_positions_are_read_in_every_type_with_a_stride() {
    for (component, size, least, most) in [
        (I8, 1, -128.0, 127.0),
        (U8, 1, 0.0, 255.0),
        (I16, 2, -32768.0, 32767.0),
        (U16, 2, 0.0, 65535.0),
    ] {
        let mut file = File::new().with("", "extensionsRequired", ["KHR_mesh_quantization"]);
        let padded = [[least, 0.0, 0.0, 9.0], [0.0, 0.0, most, 9.0], [most, 0.0, 0.0, 9.0]];
        let positions = file.accessor(component, &padded);
        let file = file.with_positions(positions).with("/accessors/1", "type", "VEC3");
        let file = file.with("/bufferViews/1", "byteStride", 4 * size);
        assert_eq!(file.triangles(), [padded.map(|[x, y, z, _]| [x, y, z])]);

        let file = file.with("/accessors/1", "normalized", true).with("/nodes/0", "scale", [99; 3]);
        let left = if least < 0.0 { -99.0 } else { 0.0 };
        assert_eq!(file.triangles(), [[[left, 0.0, 0.0], [0.0, 0.0, 99.0], [99.0, 0.0, 0.0]]]);
    }
}

#[test]
fn a_material_may_be_a_wall_or_be_ignored() {
    let bytes = br#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "materials": [{"name": "water"}, {"name": "grass"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}, {"attributes": {"POSITION": 0}, "material": 0},
            {"attributes": {"POSITION": 0}, "material": 1}]}],
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}]}"#;
    let obj = b"v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\nusemtl water\nf 1 2 3\nusemtl grass\nf 1 2 3";
    for bytes in [&bytes[..], obj] {
        let kinds = |walls: &[&str], ignore: &[&str]| {
            let options = ReadOptions::default().with_walls(walls).with_ignore(ignore);
            let file = read_faces(bytes, &options, |_| Err("no files"))
                .map_err(|error| error.to_string())?;
            Ok::<_, String>(file.faces.faces().map(|face| face.1).collect::<Vec<_>>())
        };
        assert_eq!(kinds(&["water", "lava?"], &["grass"]), Ok(vec![0, 255]));
        assert!(kinds(&[], &["leaves"]).unwrap_err().contains("no face has the material"));
        assert!(kinds(&["lava"], &[]).unwrap_err().contains("no face has the material"));
        assert!(kinds(&["water"], &["water?"]).unwrap_err().contains("both ignored"));
    }
}

#[test]
fn morph_targets_are_blended_by_the_nodes_weights_or_else_the_meshs() {
    let mut file = File::new();
    let [up, along] = [[0.0, 4.0, 0.0], [8.0, 0.0, 0.0]].map(|by| file.accessor(F32, &[by; 3]));
    let short = file.accessor(F32, &[[0.0; 3]]);
    let targets = json!([{"POSITION": up}, {"POSITION": along}, {}, {"POSITION": short}]);
    let file = file.with(PRIMITIVE, "targets", targets);
    assert_eq!(file.triangles(), [TRIANGLE]);
    let file = file.with("/meshes/0", "weights", [0.5, -0.25, 1.0, 0.0]);
    assert_eq!(file.triangles(), [moved([-2.0, 2.0, 0.0])]);
    let with_weights = |weights: &[u8]| file.with("/nodes/0", "weights", weights);
    assert_eq!(with_weights(&[0, 1, 0, 0]).triangles(), [moved([8.0, 0.0, 0.0])]);
    with_weights(&[0, 0, 0, 1]).assert_refused("accessor 3 has 1 elements");
    with_weights(&[0, 0, 0, 0, 1]).assert_refused("has no morph target for weight 4");
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_and_not_by_its_node() {
    let mut file = File::new().with("/nodes/0", "translation", [99, 99, 99]);
    file.push("nodes", json!({"translation": [10, 0, 0], "children": [2]}));
    file.push("nodes", json!({"translation": [0, 6, 0], "scale": [2, 2, 2]}));
    let lowered = |by: f32| [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., -by, 0., 1.];
    let matrices = file.accessor(F32, &[lowered(0.0), lowered(1.0)]);
    let joints = file.accessor(U8, &[[0.0, 1.0, 7.0, 7.0]; 3]);
    let weights = file.accessor(F32, &[[1., 0., 0., 0.], [0., 1., 0., 0.], [0.5, 0.5, 0., 0.]]);
    let attributes = json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    let file = file
        .with("", "skins", json!([{"joints": [1, 2], "inverseBindMatrices": matrices}]))
        .with("/scenes/0", "nodes", [0, 1])
        .with("/nodes/0", "skin", 0)
        .with(PRIMITIVE, "attributes", attributes);
    assert_eq!(file.triangles(), [[[10.0, 0.0, 0.0], [10.0, 4.0, 4.0], [16.0, 2.0, 0.0]]]);

    file.with("/scenes/0", "nodes", [0])
        .assert_refused("skin 0 has a joint that is not in the scene");
    file.with("/skins/0", "joints", [1]).assert_refused("a joint that its skin lacks");
    file.with("/skins/0", "joints", [1, 2, 0]).assert_refused("no inverse bind matrix");
    file.with_positions(0).assert_refused("a vertex that is bound to no joint");
    file.with_extension("/nodes/1", "ACME_bend").assert_refused("node 1 uses ACME_bend");
    file.with_instances(json!({"SCALE": 0})).assert_refused("both a skin and");
}

#[test]
fn strips_and_fans_keep_their_winding_across_a_restart() {
    let mut file = File::new().with("", "extensionsRequired", ["KHR_mesh_primitive_restart"]);
    let positions = file.accessor(F32, &[[0.0; 3]; 8]);
    for (mode, expected) in
        [(5, [[0, 1, 2], [3, 4, 5], [4, 6, 5]]), (6, [[0, 1, 2], [3, 4, 5], [3, 5, 6]])]
    {
        let file = file.with_positions(positions).with_indices(mode, &[0, 1, 2, 255, 3, 4, 5, 6]);
        assert_eq!(file.read().unwrap().faces().map(|face| face.0).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_hidden_node_hides_its_children_and_only_the_finest_level_of_detail_is_read() {
    let visible = |visible: bool| json!({"KHR_node_visibility": {"visible": visible}});
    let mut file = File::new().with("/nodes/0", "extensions", json!({"MSFT_lod": {"ids": [3]}}));
    file.push("nodes", json!({"mesh": 0, "children": [2], "extensions": visible(false)}));
    file.push("nodes", json!({"mesh": 0, "translation": [0, 1, 0], "extensions": visible(true)}));
    file.push("nodes", json!({"mesh": 0}));
    assert_eq!(file.with("/scenes/0", "nodes", [0, 1]).triangles(), [TRIANGLE]);
    assert_eq!(file.with("/scenes/0", "nodes", [2]).triangles(), [moved([0.0, 1.0, 0.0])]);
}

#[test]
fn draco_is_read_from_its_fallback_or_refused_by_name() {
    let mut file = File::new().with_extension(PRIMITIVE, "KHR_draco_mesh_compression");
    assert_eq!(file.triangles(), [TRIANGLE]);
    let (positions, indices) = (file.zeros(F32, 3, 3), file.zeros(U8, 1, 3));
    for file in [file.with_positions(positions), file.with(PRIMITIVE, "indices", indices)] {
        file.assert_refused("primitive 0 of mesh 0 is compressed with KHR_draco_mesh_compression");
    }
}

#[test]
fn meshopt_is_read_from_its_fallback_or_refused_by_name() {
    for name in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        let compressed_in = |buffer: u32| {
            let extensions = json!({name: {"buffer": buffer, "byteLength": 20}});
            File::new().with("/bufferViews/0", "extensions", extensions)
        };
        let file =
            compressed_in(1).with("/buffers/0", "extensions", json!({name: {"fallback": true}}));
        assert_eq!(file.triangles(), [TRIANGLE]);
        let no_fallback = format!("buffer view 0 is compressed with {name}");
        file.with("/buffers/0", "uri", Value::Null).assert_refused(&no_fallback);
        compressed_in(0).assert_refused(&no_fallback);
        file.with("/buffers/0", "uri", "absent.bin")
            .assert_refused(&format!("{name}: cannot read"));
        file.with("", "extensionsRequired", [name])
            .assert_refused(&format!("the file needs {name}"));
    }
}

#[test]
fn an_unknown_extension_is_refused_wherever_geometry_depends_on_it() {
    let mut file = File::new().with("/scenes/0", "nodes", [1]);
    file.push("nodes", json!({"children": [0]}));
    for (at, place) in [
        ("/scenes/0", "scene 0"),
        ("/nodes/0", "node 0"),
        ("/nodes/1", "node 1"),
        ("/meshes/0", "mesh 0"),
        (PRIMITIVE, "mesh 0"),
        ("/accessors/0", "accessor 0"),
        ("/bufferViews/0", "buffer view 0"),
        ("/buffers/0", "buffer 0"),
    ] {
        file.with_extension(at, "ACME_bend").assert_refused(&format!("{place} uses ACME_bend"));
    }
    file.with("", "extensionsRequired", ["ACME_bend"]).assert_refused("the file needs ACME_bend");
    file.with_extension("", "CESIUM_RTC").assert_refused("the file uses CESIUM_RTC");
    file.with_extension("/materials/0", "KHR_materials_displacement")
        .assert_refused("material 0 uses KHR_materials_displacement");
}

#[test]
fn an_unknown_extension_is_ignored_where_no_geometry_depends_on_it() {
    let mut file = File::new().with("/nodes/0", "children", [1]);
    file.push("nodes", json!({}));
    file.zeros(F32, 3, 1);
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(json!({"mode": 0}));
    for at in ["", "/nodes/1", "/materials/0", "/accessors/1", "/meshes/0/primitives/1"] {
        assert_eq!(file.with_extension(at, "ACME_bend").triangles(), [TRIANGLE], "{at}");
    }
    file.with_extension("/nodes/1", "ACME_external_reference").assert_refused("node 1 uses ACME");
}

#[test]
fn extensions_that_cannot_change_geometry_may_be_required() {
    for name in [
        "KHR_materials_variants",
        "KHR_texture_basisu",
        "KHR_lights_punctual",
        "KHR_animation_pointer",
        "KHR_xmp_json_ld",
        "KHR_audio_emitter",
        "EXT_structural_metadata",
        "EXT_mesh_features",
        "MSFT_packing_normalRoughnessMetallic",
        "OMI_physics_body",
    ] {
        let file = File::new().with("", "extensionsRequired", [name]);
        let file = file.with_extension("/nodes/0", name).with_extension(PRIMITIVE, name);
        assert_eq!(file.triangles(), [TRIANGLE], "{name}");
    }
}

#[test]
fn a_file_that_breaks_the_core_rules_is_refused() {
    let file = File::new();
    let row_by_row = [1, 0, 0, 5, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    for (file, words) in [
        (file.with(PRIMITIVE, "mode", 7), "primitive 0 of mesh 0 must have a mode from 0 to 6"),
        (file.with(PRIMITIVE, "mode", "4"), "must have a mode"),
        (file.with_indices(4, &[0, 1, 2, 0]), "has 4 indices, which leaves a triangle unfinished"),
        (file.with_indices(5, &[0, 1]), "has 2 indices"),
        (file.with_indices(4, &[0, 1, 255]), "a triangle uses vertex 255"),
        (file.with("", "scenes", Value::Null), "the file has no scenes"),
        (
            file.with("/nodes/0", "children", 1),
            "node 0 has a value for `children` that is not a list",
        ),
        (file.with("/nodes/0", "matrix", row_by_row), "node 0 has a damaged transform"),
        (file.with("/asset", "minVersion", "2.1"), "export it again as glTF 2.0"),
        (file.with("/bufferViews/0", "byteLength", 99), "buffer view 0 does not fit in buffer 0"),
        (file.with("/bufferViews/0", "byteStride", 0), "accessor 0 does not fit"),
    ] {
        file.assert_refused(words);
    }
}

#[test]
fn the_same_triangle_reads_alike_however_it_is_stored() {
    for text in TRIANGLE_SEEDS {
        assert_eq!(parsed(text).triangles(), [TRIANGLE], "{text}");
    }
}

/// The JSON pointer of every value inside `value`, which is itself at `at`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let members: Vec<(String, &Value)> = match value {
        Value::Object(all) => all.iter().map(|(key, it)| (format!("{at}/{key}"), it)).collect(),
        Value::Array(all) => (0..).zip(all).map(|(key, it)| (format!("{at}/{key}"), it)).collect(),
        _ => Vec::new(),
    };
    members.into_iter().flat_map(|(at, it)| [pointers(it, &at), vec![at]].concat()).collect()
}

#[test]
fn any_one_wrong_value_gives_an_error_or_faces_whose_indices_are_in_range() {
    let wrong = json!([null, -1, 0, 1, 2, 0.5, 1e300, I8, U16, 9_000_000, u64::MAX, "", [], {}]);
    for file in TRIANGLE_SEEDS.into_iter().chain([seed!("instanced"), seed!("floor")]).map(parsed) {
        for at in pointers(&file.json, "") {
            for value in wrong.as_array().unwrap() {
                let mut file = file.clone();
                *file.json.pointer_mut(&at).unwrap() = value.clone();
                let Ok(faces) = file.read() else { continue };
                let largest = faces.faces().flat_map(|face| face.0).max().unwrap();
                assert!((*largest as usize) < faces.vertices().len(), "{at} = {value}");
            }
        }
    }
}
