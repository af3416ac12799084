//! Files that ask for too much, and a bake that is stopped. The shell sets the limits.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::path::Path;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::DeflateEncoder;

use crate::run_in;

/// The exit status, unless it was killed, and standard error.
fn run_under(limit: &str, folder: &Path, arguments: &str) -> (Option<i32>, String) {
    let script = format!("ulimit {limit} && exec \"$0\" {arguments}");
    let output = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_wendway")])
        .current_dir(folder)
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// The start of a zlib stream of 2 GiB of zeros. A block that ends in a flush can be repeated.
fn bomb() -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(&[0; 1 << 20]).and_then(|()| encoder.flush()).unwrap();
    [vec![0x78, 0x9C], encoder.get_ref().repeat(2048)].concat()
}

fn tiled(side: u32, layers: usize, compression: &str, data: &[u8]) -> Vec<u8> {
    let (size, data) = (format!("width='{side}' height='{side}'"), BASE64_STANDARD.encode(data));
    let layer = format!(
        "<layer name='Walls' {size}><data encoding='base64' compression='{compression}'>{data}</data></layer>"
    );
    format!("<map {size} tilewidth='8' tileheight='8'>{}</map>", layer.repeat(layers)).into()
}

fn png(side: u32, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, side, side)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, data)
        .unwrap();
    bytes
}

fn gltf(copies: usize, corners: u64) -> Vec<u8> {
    let nodes: Vec<_> = (0..copies).collect();
    serde_json::json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": nodes }],
        "nodes": vec![serde_json::json!({ "mesh": 0 }); copies],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "count": corners, "bufferView": 0 }],
    })
    .to_string()
    .into()
}

#[test]
fn huge_claims_and_bombs_are_refused_in_256_megabytes() {
    let (folder, bomb) = (tempfile::tempdir().unwrap(), bomb());
    // Blocks that each repeat a byte 128 Ki times, after a header that asks for this window.
    let zstd = |window: u8| {
        [vec![0x28, 0xB5, 0x2F, 0xFD, 0, window], [2, 0, 16, 0].repeat(20_000)].concat()
    };
    let chunks = "<chunk x='0' y='0' width='1' height='1'>1</chunk><chunk x='900000' y='900000' width='1' height='1'>1</chunk>";
    let ldtk = |side: u32| {
        format!(
            r#"{{"layerInstances":[{{"__type":"IntGrid","__cWid":{side},"__cHei":{side},"__gridSize":8,"intGridCsv":[0]}}]}}"#
        )
    };
    let shapes = "<object width='1e7' height='1e7'/>".repeat(1000);
    let ellipses = "<object width='1' height='1'><ellipse/></object>".repeat(800);
    let objects = |shapes: &str, objects: &str| {
        let set =
            format!("<tileset><tile id='0'><objectgroup>{shapes}</objectgroup></tile></tileset>");
        format!("<map width='9' height='9' tilewidth='1' tileheight='1'>{set}<objectgroup name='Walls'>{objects}</objectgroup></map>").into()
    };
    for (file, words) in [
        (tiled(1_000_000, 1, "", &[]), "over the limit of 67108864 cells"),
        (tiled(8_000, 1, "", &[0; 4]), "only 1 tiles"),
        (tiled(8_000, 0, "", &[]), "not enough memory"),
        (tiled(4, 1, "zlib", &bomb), "more than 16 tiles"),
        (tiled(20_000, 1, "zlib", &bomb), "over the limit"),
        (tiled(4, 1, "zstd", &zstd(0x58)), "more than 16 tiles"),
        (tiled(4, 1, "zstd", &zstd(0x88)), "damaged"),
        (format!("<map infinite='1' width='1' height='1' tilewidth='8' tileheight='8'><layer><data>{chunks}</data></layer></map>").into(), "over the limit"),
        (objects("", &shapes), "over the limit"),
        (objects("", "<object><polyline points='0,0 0,13000000'/></object>"), "over the limit"),
        (objects(&ellipses, &"<object gid='1'/>".repeat(800)), "over the limit"),
        ("<map>".repeat(100_000).into(), "64 levels of nesting"),
        (format!("{{\"layers\":{}", "[".repeat(100_000)).into(), "64 levels of nesting"),
        (ldtk(100_000).into(), "over the limit"),
        (ldtk(8_000).into(), "only 1 tiles"),
        (png(60_000, &bomb), "over the limit"),
        (png(8_000, &bomb[..99]), "cut short"),
        (png(4, &bomb), "more than its size"),
        (b"type octile\nheight 99999\nwidth 99999\nmap\n".into(), "over the limit"),
        (b"mesh 3 99999999 99999999".into(), "10000000 polygons"),
        (gltf(1000, 1 << 40), "10000000 polygons"),
        (gltf(1000, 9_000), "not enough memory"),
    ] {
        std::fs::write(folder.path().join("m"), &file).unwrap();
        let (status, error) = run_under("-v 262144", folder.path(), "info m");
        assert!(status == Some(2) && error.contains(words), "{}: {error}", file[..file.len().min(99)].escape_ascii());
    }
}

#[test]
fn each_limit_can_be_lowered() {
    let folder = tempfile::tempdir().unwrap();
    for (file, option, enough) in [
        ("0,1\n0,0", "cells", 4),
        ("...", "bytes", 3),
        ("v 0 0 0\nv 0 0 1\nv 1 0 0\nv 1 0 1\nf 1 2 3\nf 3 2 4", "polygons", 2),
        (
            "<map width='1' height='1' tilewidth='1' tileheight='1'><group><group/></group></map>",
            "nesting",
            3,
        ),
    ] {
        std::fs::write(folder.path().join("m"), file).unwrap();
        let [within, over] = [enough, enough - 1]
            .map(|limit| run_in(folder.path(), &format!("info m --max-{option} {limit}")));
        assert!(
            within.status == 0 && over.stderr.contains("over the limit"),
            "{option}: {}",
            within.stderr
        );
    }
}

#[test]
fn a_bake_that_fails_or_is_killed_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (write, output) = (
        |name, text: String| std::fs::write(folder.path().join(name), text).unwrap(),
        folder.path().join("out.wway"),
    );
    write("small", "..".into());
    write("bad", "..\n.".into());
    write("large", format!("{}\n", ".".repeat(300)).repeat(300));
    assert_eq!(run_in(folder.path(), "bake small -o out.wway").status, 0);
    let old = std::fs::read(&output).unwrap();
    // Writing past the size allowed kills it part of the way through, or if that is ignored, fails.
    for (limit, input, status) in [
        ("-f 4", "large", None),
        ("-f 4 && trap '' XFSZ", "large", Some(2)),
        ("-f 999", "bad", Some(2)),
    ] {
        assert_eq!(
            run_under(
                &format!("-c 0 && ulimit {limit}"),
                folder.path(),
                &format!("bake {input} -o out.wway")
            )
            .0,
            status
        );
        assert_eq!(std::fs::read(&output).unwrap(), old);
    }
}
