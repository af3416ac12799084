//! The add-on's folder: a library for each platform, the file that tells Godot of them, and the nodes' icons.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{CRATE, copy, write};
use crate::cargo::{Cargo, in_repository};

/// The add-on's place in a project.
pub const FOLDER: &str = "addons/wendway";

/// The editor's colours for 2D and 3D nodes.
const ICON_COLOURS: [(&str, &str); 2] = [("2D", "#8da5f3"), ("3D", "#fc7f7f")];

#[derive(Debug)]
pub struct Library {
    /// The system and the processor, as Godot's feature tags spell them.
    tags: String,
    file_name: &'static str,
    /// None for this computer.
    target: Option<String>,
}

impl Library {
    pub fn native() -> Result<Self> {
        Self::new(ARCH, OS, None)
            .with_context(|| format!("the add-on has no place for {ARCH} {OS}; give a --target"))
    }

    pub fn for_target(target: &str) -> Result<Self> {
        let systems = [
            ("android", "android"),
            ("linux", "linux"),
            ("windows", "windows"),
            ("darwin", "macos"),
        ];
        let system =
            systems.into_iter().find(|(word, _)| target.contains(word)).unwrap_or_default().1;
        Self::new(target.split('-').next().unwrap_or_default(), system, Some(target.into()))
            .with_context(|| {
                format!("the add-on has no place for {target}; docs/godot.md lists the platforms")
            })
    }

    fn new(architecture: &str, system: &str, target: Option<String>) -> Option<Self> {
        let processor = match architecture {
            "x86_64" => "x86_64",
            "aarch64" => "arm64",
            _ => return None,
        };
        let file_name = match system {
            "linux" | "android" => "libwendway_godot.so",
            "windows" => "wendway_godot.dll",
            "macos" => "libwendway_godot.dylib",
            _ => return None,
        };
        Some(Self { tags: format!("{system}.{processor}"), file_name, target })
    }

    /// Builds the library, and says where it is.
    pub fn build(&self, profile: &str) -> Result<PathBuf> {
        let cargo = match &self.target {
            Some(target) => Cargo::new("", "build", target),
            None => Cargo::native("", "build"),
        };
        cargo.args(&format!("--package wendway-godot --profile {profile}")).run()?;
        let folder = in_repository("target").join(self.target.as_deref().unwrap_or_default());
        Ok(folder.join(profile.replace("dev", "debug")).join(self.file_name))
    }
}

/// Writes the add-on into a project. `built` has the file of each library.
pub fn write_into(project: &Path, libraries: &[Library], built: &[PathBuf]) -> Result<()> {
    let (sources, addon) = (in_repository(CRATE).join("addon"), project.join(FOLDER));
    let mut manifest =
        fs::read_to_string(sources.join("wendway.gdextension"))? + "\n[libraries]\n\n";
    for (Library { tags, file_name, .. }, file) in libraries.iter().zip(built) {
        let path = format!("bin/{tags}/{file_name}");
        ensure!(!addon.join(&path).exists(), "two targets would both be {path}; give one of them");
        copy(file, &addon.join(&path))?;
        manifest += &format!("{tags} = \"res://{FOLDER}/{path}\"\n");
    }
    manifest += "\n[icons]\n\n";
    for node in ["Map", "Agent", "Obstacle", "Area", "Link"] {
        let icon = fs::read_to_string(sources.join(format!("icons/{}.svg", node.to_lowercase())))?;
        for (suffix, colour) in ICON_COLOURS {
            let class = format!("Wendway{node}{suffix}");
            write(&addon.join(format!("icons/{class}.svg")), icon.replace("currentColor", colour))?;
            manifest += &format!("{class} = \"res://{FOLDER}/icons/{class}.svg\"\n");
        }
    }
    write(&addon.join("wendway.gdextension"), manifest)?;
    copy(&sources.join("NOTICE.txt"), &addon.join("NOTICE.txt"))?;
    ["LICENSE-APACHE", "LICENSE-MIT"]
        .into_iter()
        .try_for_each(|name| copy(&in_repository(name), &addon.join(name)))
}
