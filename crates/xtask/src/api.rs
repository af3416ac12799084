//! `cargo xtask api`: that the public Rust API is the one listed in each crate's `api.txt`.

use anyhow::{Context, Result};

use crate::cargo::{Cargo, in_repository};
use crate::generated::Generated;

/// The crates whose Rust API is promised, and the features that show all of it.
const CRATES: [(&str, &str); 8] = [
    ("wendway-core", "--all-features"),
    ("wendway-crowd", "--all-features"),
    ("wendway-graph", "--all-features"),
    ("wendway-grid", "--all-features"),
    ("wendway-navmesh", "--all-features"),
    ("wendway-formats", "--all-features"),
    ("wendway", "--all-features"),
    ("wendway-lua", "--features=lua54"),
];

/// Lines with these say nothing that the line of their type or `impl` does not.
const NOISE: [&str; 15] = [
    "marker::Freeze",
    "marker::StructuralPartialEq",
    "marker::Unpin",
    "marker::UnsafeUnpin",
    "UnwindSafe",
    "::clone(",
    "::cmp(",
    "::default(",
    "::eq(",
    "::fmt(",
    "::from(",
    "::hash<",
    "::partial_cmp(",
    "::source(",
    "pub mod ",
];

pub fn check() -> Result<()> {
    listings()?.iter().try_for_each(Generated::check)?;
    println!("The API of {} crates is as listed", CRATES.len());
    Ok(())
}

/// Each crate's `api.txt`, as it should be.
pub fn listings() -> Result<Vec<Generated>> {
    CRATES.into_iter().map(|(package, features)| listing(package, features)).collect()
}

fn listing(package: &str, features: &str) -> Result<Generated> {
    // Rustdoc's JSON is unstable. Unlocking it makes Cargo rebuild, hence a folder of its own.
    let (folder, name) = (in_repository("target/api"), package.replace('-', "_"));
    Cargo::native("", "doc")
        .args(&format!("--no-deps --lib --package {package} {features}"))
        .env("CARGO_TARGET_DIR", &folder)
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Zunstable-options --output-format=json")
        .run()?;
    let api = public_api::Builder::from_rustdoc_json(folder.join(format!("doc/{name}.json")))
        .omit_blanket_impls(true)
        .build()
        .context(concat!("this needs the rustdoc of Rust ", env!("CARGO_PKG_RUST_VERSION")))?;
    let text = api
        .items()
        .map(|item| format!("{item}\n"))
        .filter(|line| !NOISE.iter().any(|noise| line.contains(noise)))
        .collect::<String>();
    Ok(Generated::new(format!("crates/{package}/api.txt"), text.replace(&format!("{name}::"), "")))
}
