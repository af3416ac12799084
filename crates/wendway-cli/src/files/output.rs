//! Writing files without harming those that exist.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tempfile::{Builder, NamedTempFile};

/// A file too large to hold in memory, written whole or not at all. Dropping it leaves any old file as it was.
pub struct Draft {
    pub writer: BufWriter<NamedTempFile>,
    target: PathBuf,
}

impl Draft {
    pub fn create(path: &Path) -> io::Result<Self> {
        // A link keeps pointing where it did, and a device is not replaced by a file.
        let target = resolved(path);
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let create = |draft: &Path| File::create_new(draft);
        let file = Builder::new().prefix(".wendway-").make_in(folder_of(&target), create)?;
        // Not every file system has permissions.
        old.into_iter().for_each(|old| _ = file.as_file().set_permissions(old.permissions()));
        Ok(Self { writer: BufWriter::new(file), target })
    }

    pub fn finish(self) -> io::Result<()> {
        let file = self.writer.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(self.target)?;
        Ok(())
    }
}

/// Refuses an output that would replace an input or another output.
pub fn check_outputs<'a>(inputs: &[&Path], outputs: impl Iterator<Item = &'a Path>) -> Result<()> {
    let mut taken: Vec<_> = inputs.iter().copied().map(resolved).collect();
    for output in outputs {
        let target = resolved(output);
        ensure!(
            !taken.contains(&target),
            "{}: the command already uses this file; give the output another name",
            output.display()
        );
        taken.push(target);
    }
    Ok(())
}

/// The path with its links followed, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(in_folder).unwrap_or_else(|| path.to_path_buf())
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path).with_file_name("")
}
