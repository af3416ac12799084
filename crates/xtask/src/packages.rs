//! `cargo xtask packages`: that others can depend on the crates, and get no more than they ask for.

mod features;
mod outside;

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::cargo::{Cargo, in_repository};

/// A crate of the workspace.
#[derive(Debug)]
pub struct Package {
    pub name: String,
    pub is_published: bool,
    features: Vec<String>,
}

impl Package {
    pub fn all() -> Result<Vec<Self>> {
        let json = Cargo::native("", "metadata").args("--no-deps --format-version=1").output()?;
        let describe = |package: &Value| {
            Some(Self {
                name: package["name"].as_str()?.into(),
                is_published: package["publish"].is_null(),
                features: package["features"].as_object()?.keys().cloned().collect(),
            })
        };
        let metadata: Value = serde_json::from_str(&json)?;
        let packages = metadata["packages"].as_array();
        packages.and_then(|all| all.iter().map(describe).collect()).context("odd Cargo metadata")
    }

    /// What `cargo package` has made of it.
    fn archive(&self) -> PathBuf {
        in_repository("target/package").join(format!("{}.crate", self.full_name()))
    }

    fn full_name(&self) -> String {
        format!("{}-{}", self.name, env!("CARGO_PKG_VERSION"))
    }
}

pub fn check() -> Result<()> {
    let (published, private): (Vec<_>, Vec<_>) =
        Package::all()?.into_iter().partition(|package| package.is_published);
    features::check(&published)?;

    // Cargo would verify each against the copies of the others that it cached on an earlier run, since
    // their versions are the same. `outside` builds them from the new archives instead.
    let everything = Cargo::native("", "package").args("--workspace --allow-dirty --no-verify");
    private
        .iter()
        .fold(everything, |cargo, package| cargo.arg("--exclude").arg(&package.name))
        .run()?;
    println!("{} crates are packaged", published.len());
    outside::check(&published)
}
