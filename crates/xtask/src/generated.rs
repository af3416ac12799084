//! Files that are generated from the Rust source, and committed.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::WalkDir;

use crate::cargo::in_repository;
use crate::{api, bindings};

/// A generated file.
#[derive(Debug)]
pub struct Generated {
    /// Its place in the repository.
    pub path: String,
    text: String,
}

impl Generated {
    pub fn new(path: String, text: String) -> Self {
        Self { path, text }
    }

    /// The full C library's header.
    pub fn header() -> Result<Self> {
        Self::header_of("wendway-ffi", "wendway.h")
    }

    /// The heap-free C library's header.
    pub fn core_header() -> Result<Self> {
        Self::header_of("wendway-ffi-core", "wendway_core.h")
    }

    /// Uses the settings in the crate's `cbindgen.toml`.
    fn header_of(package: &str, name: &str) -> Result<Self> {
        let mut text = Vec::new();
        cbindgen::Builder::new()
            .with_config(settings(package)?)
            .with_src(in_repository("crates").join(package).join("src/lib.rs"))
            .generate()?
            .write(&mut text);
        Ok(Self { path: format!("crates/{package}/include/{name}"), text: text.try_into()? })
    }

    /// The C# library's imports.
    pub fn imports() -> Result<Self> {
        let (sources, scratch) =
            (in_repository("crates/wendway-ffi/src"), in_repository("target/Imports.g.cs"));
        let mut files = Vec::new();
        for entry in WalkDir::new(sources).sort_by_file_name() {
            files.extend(Some(entry?.into_path()).filter(|path| path.is_file()));
        }
        let builder =
            files.iter().fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file);
        builder
            .csharp_namespace("Wendway.Native")
            .csharp_class_name("Imports")
            .csharp_dll_name("wendway_ffi")
            // Unity links the library into the game on these platforms.
            .csharp_dll_name_if(
                "(UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR",
                "__Internal",
            )
            .csharp_generate_const_filter(|name| name.starts_with("WENDWAY_"))
            .always_included_types(settings("wendway-ffi")?.export.include)
            .generate_csharp_file(&scratch)
            .map_err(|error| anyhow!("{error}"))?;
        let path = "crates/wendway-ffi/csharp/Wendway/Native/Imports.g.cs".into();
        Ok(Self { path, text: fs::read_to_string(scratch)? })
    }

    pub fn write(&self) -> Result<()> {
        fs::write(in_repository(&self.path), &self.text).with_context(|| self.path.clone())
    }

    /// Fails if the committed file differs from the generated text.
    pub fn check(&self) -> Result<()> {
        let committed = fs::read_to_string(in_repository(&self.path)).unwrap_or_default();
        let is_fresh = committed.lines().eq(self.text.lines());
        ensure!(is_fresh, "{} is stale; run `cargo xtask generate`", self.path);
        Ok(())
    }
}

fn settings(package: &str) -> Result<cbindgen::Config> {
    let path = in_repository("crates").join(package).join("cbindgen.toml");
    cbindgen::Config::from_file(path).map_err(|error| anyhow!(error))
}

/// Writes every generated file afresh.
pub fn write_all() -> Result<()> {
    // The header and the imports are made from the derived Rust files, so those come first.
    bindings::files()?.iter().try_for_each(Generated::write)?;
    Generated::header()?.write()?;
    Generated::core_header()?.write()?;
    Generated::imports()?.write()?;
    api::listings()?.iter().try_for_each(Generated::write)
}
