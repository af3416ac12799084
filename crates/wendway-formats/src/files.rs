//! Reading and writing by path.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::string::String;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::vec::Vec;

use crate::{Format, Limits, ReadOptions};

/// The bytes of a regular file, of which there may be up to [`Limits::bytes`].
pub fn load(path: impl AsRef<Path>, limits: &Limits) -> io::Result<Vec<u8>> {
    // Merely opening a pipe or a device can block, so the check comes first.
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.len() > limits.bytes {
        return Err(too_large(limits));
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(usize::try_from(metadata.len()).unwrap_or(usize::MAX))?;
    // The kernel's own files claim to be regular and empty, and some never end.
    File::open(path)?.take(metadata.len()).read_to_end(&mut bytes).map(|_| bytes)
}

fn too_large(limits: &Limits) -> io::Error {
    io::Error::new(
        io::ErrorKind::FileTooLarge,
        std::format!("it is over the limit of {} bytes", limits.bytes),
    )
}

/// The bytes of a regular file that the one at `path` refers to by a relative `name`. As on Windows,
/// the name may have either slash, and any letter case where only one file fits.
pub fn load_beside(path: impl AsRef<Path>, name: &str, limits: &Limits) -> io::Result<Vec<u8>> {
    if name.starts_with(['/', '\\']) || name.contains(':') {
        return Err(io::Error::other("it is not a relative name"));
    }
    let other =
        name.split(['/', '\\']).fold(folder_of(path.as_ref()), |folder, part| find(&folder, part));
    load(other, limits)
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path).with_file_name("")
}

impl ReadOptions {
    /// These options, for the file at `path` that has these bytes. A Tiled map does not name its project, so
    /// the nearest folder that has one is looked for, from the map's own upwards.
    #[must_use]
    pub fn for_file(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Self {
        let needs_project = self.project.is_none() && Format::of(bytes) == Format::Tiled;
        let nearby_projects =
            needs_project.then(|| nearby_projects(path.as_ref()).unwrap_or_default());
        Self { nearby_projects, ..self.clone() }
    }

    /// The Tiled projects among the `files` of a folder that is `steps` above a map's, named relative to the map, or `None`
    /// if there are none. A project that has the map's own name displaces the others.
    #[doc(hidden)]
    pub fn projects_among(files: Vec<PathBuf>, map: &Path, steps: usize) -> Option<Vec<String>> {
        let is_project = |path: &PathBuf| {
            path.extension().is_some_and(|end| end.eq_ignore_ascii_case("tiled-project"))
        };
        let mut projects: Vec<PathBuf> = files.into_iter().filter(is_project).collect();
        projects.sort_unstable();
        let namesake = projects.iter().position(|path| path.file_stem() == map.file_stem());
        let projects = namesake.map_or(&projects[..], |at| &projects[at..=at]);
        let names = projects
            .iter()
            .filter_map(|path| Some("../".repeat(steps) + path.file_name()?.to_str()?));
        Some(names.collect()).filter(|_| !projects.is_empty())
    }
}

/// The project files in the nearest folder that has any, named relative to the map.
fn nearby_projects(map: &Path) -> Option<Vec<String>> {
    let start = fs::canonicalize(folder_of(map)).ok()?;
    start.ancestors().enumerate().find_map(|(steps, folder)| {
        let files = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
        ReadOptions::projects_among(files.collect(), map, steps)
    })
}

fn find(folder: &Path, name: &str) -> PathBuf {
    let exact = folder.join(name);
    if exact.exists() {
        return exact;
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    alike.next().filter(|_| alike.next().is_none()).map_or(exact, |entry| entry.path())
}

/// [`read_faces`](crate::read_faces) for a path. Other files are looked for beside it.
#[cfg(feature = "meshes")]
pub fn load_faces(path: impl AsRef<Path>, options: &ReadOptions) -> io::Result<crate::MeshFile> {
    let limits = &options.limits;
    let file =
        crate::read_faces(&load(&path, limits)?, options, |name| load_beside(&path, name, limits));
    file.map_err(|error| {
        io::Error::new(io::ErrorKind::InvalidData, error.in_file(path.as_ref().display()))
    })
}

/// Writes a file whole or not at all: on an error, any old one is left as it was.
pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    // A link keeps pointing where it did, and a device is not replaced by a file.
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_path_buf());
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    // A process that was killed may have left a draft under this one's number.
    let (draft, mut file) = loop {
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let draft = path.with_file_name(std::format!(".wendway-{}-{number}", std::process::id()));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            file => break (draft, file?),
        }
    };
    // Not every file system has permissions.
    old.into_iter().for_each(|old| _ = file.set_permissions(old.permissions()));
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
