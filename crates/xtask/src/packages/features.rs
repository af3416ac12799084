//! What each feature needs, and brings in.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use super::Package;
use crate::cargo::Cargo;

/// The crates whose features may be picked freely. Those of the bindings only pass these on.
const LIBRARIES: [&str; 7] = [
    "wendway-core",
    "wendway-crowd",
    "wendway-graph",
    "wendway-grid",
    "wendway-navmesh",
    "wendway-formats",
    "wendway",
];

/// For a crate with its default features, the only crates of other people's that it may name.
const DEPENDENCIES: [(&str, &str); 4] = [
    ("wendway-core", "libm"),
    ("wendway-crowd", "libm thiserror"),
    ("wendway-grid", "libm multiversion once_cell thiserror"),
    (
        "wendway",
        "branches crc32fast csv-core encoding_rs foldhash hashbrown libm multiversion once_cell postcard rstar serde smallvec thiserror",
    ),
];

pub(super) fn check(published: &[Package]) -> Result<()> {
    for (package, allowed) in DEPENDENCIES {
        let found = dependencies(package)?;
        ensure!(
            found.iter().eq(allowed.split(' ')),
            "{package} brings in {found:?}, not {allowed}"
        );
    }
    let mut count = 0;
    for Package { name, features, .. } in
        published.iter().filter(|it| LIBRARIES.contains(&&*it.name))
    {
        for feature in features.iter().map(String::as_str).chain([""]) {
            Cargo::native("", "clippy")
                .args(&format!("--package {name} --no-default-features --features={feature}"))
                .args("-- -D warnings")
                .run()?;
            count += 1;
        }
    }
    println!("{count} features build alone");
    Ok(())
}

/// Other people's crates that a package names, itself or through our other crates.
fn dependencies(package: &str) -> Result<BTreeSet<String>> {
    let tree = Cargo::native("", "tree")
        .args(&format!("--package {package} --edges=normal,build --prefix=depth --no-dedupe"))
        .output()?;
    let (mut found, mut ancestors) = (BTreeSet::new(), Vec::new());
    for entry in tree.lines().filter_map(|line| line.split(' ').next()) {
        let name = entry.trim_start_matches(|letter: char| letter.is_ascii_digit());
        ancestors.truncate(entry[..entry.len() - name.len()].parse()?);
        let is_ours = name.starts_with("wendway");
        if !is_ours && ancestors.last() == Some(&true) {
            found.insert(name.into());
        }
        ancestors.push(is_ours);
    }
    Ok(found)
}
