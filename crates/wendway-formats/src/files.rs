//! Reading and writing by path.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::vec::Vec;

/// Room for the largest grid in UTF-16, and an end to reading from a device that has none.
const MOST_BYTES: u64 = 1 << 30;

/// A file's bytes, of which there may be up to 1 GiB.
pub fn load(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        Err(io::Error::other("the file is larger than the limit of 1 GiB"))
    } else {
        Ok(bytes)
    }
}

/// The bytes of an ordinary file that the one at `path` refers to by a relative `name`.
pub fn load_beside(path: impl AsRef<Path>, name: &str) -> io::Result<Vec<u8>> {
    let other = path.as_ref().with_file_name(name);
    if Path::new(name).has_root() || name.contains(':') || !fs::metadata(&other)?.is_file() {
        return Err(io::Error::other("it is not the relative name of an ordinary file"));
    }
    load(other)
}

/// [`read_faces`](crate::read_faces) for a path. Other files are looked for beside it.
#[cfg(feature = "meshes")]
pub fn load_faces(path: impl AsRef<Path>, materials: &[&str]) -> io::Result<crate::MeshFile> {
    let file = crate::read_faces(&load(&path)?, materials, |name| load_beside(&path, name));
    file.map_err(|error| {
        io::Error::new(io::ErrorKind::InvalidData, error.in_file(path.as_ref().display()))
    })
}

/// Writes a file whole or not at all: on an error, any old one is left as it was.
pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    // A link keeps pointing where it did, and a device is not replaced by a file.
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_path_buf());
    if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let draft = path.with_file_name(std::format!(
        ".wendway-{}-{}",
        std::process::id(),
        COUNT.fetch_add(1, Ordering::Relaxed)
    ));
    let mut file = File::create_new(&draft)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
