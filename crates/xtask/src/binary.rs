//! What a linked program holds.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result};
use object::{NameOrOrdinal, Object, ObjectSection, ObjectSegment, ObjectSymbol, SectionKind};

#[derive(Debug)]
pub struct Program {
    /// Code, constants and the first values of statics.
    pub flash_bytes: u64,
    /// Machine code alone.
    pub code_bytes: u64,
    /// Statics, but not the stack.
    pub ram_bytes: u64,
    symbols: Vec<String>,
}

impl Program {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = read(path)?;
        let file = object::File::parse(&*bytes)?;
        let bytes_in = |kinds: &[SectionKind]| {
            let sections = file.sections().filter(|section| kinds.contains(&section.kind()));
            sections.map(|section| section.size()).sum()
        };
        Ok(Self {
            flash_bytes: file.segments().map(|segment| segment.file_range().1).sum(),
            code_bytes: bytes_in(&[SectionKind::Text]),
            ram_bytes: bytes_in(&[SectionKind::Data, SectionKind::UninitializedData]),
            symbols: file
                .symbols()
                .map(|symbol| symbol.name().map(str::to_owned))
                .collect::<Result<_, _>>()?,
        })
    }

    /// The names of the symbols of one kind.
    pub fn symbols(&self, is_of_kind: fn(&str) -> bool) -> Vec<&str> {
        self.symbols.iter().map(String::as_str).filter(|name| is_of_kind(name)).collect()
    }
}

/// The symbols that a dynamic library offers.
pub fn exports(path: &Path) -> Result<BTreeSet<String>> {
    let bytes = read(path)?;
    object::File::parse(&*bytes)?.exports()?.map(|export| text(export?.name())).collect()
}

/// The symbols that a program takes from dynamic libraries.
pub fn imports(path: &Path) -> Result<BTreeSet<String>> {
    let bytes = read(path)?;
    object::File::parse(&*bytes)?.imports()?.map(|import| text(import?.name())).collect()
}

fn text(name: NameOrOrdinal<&[u8]>) -> Result<String> {
    Ok(str::from_utf8(name.name().context("a symbol has no name")?)?.into())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| path.display().to_string())
}

pub fn is_panic(name: &str) -> bool {
    name.contains("panic") || name.contains("unwind")
}

pub fn is_allocator(name: &str) -> bool {
    name.contains("alloc")
}

/// Arm's names are like `__aeabi_fadd` and `__aeabi_i2d`; the general ones like `__adddf3`.
pub fn is_soft_float(name: &str) -> bool {
    match name.strip_prefix("__aeabi_") {
        Some(rest) => rest.starts_with(['f', 'd']) || rest.ends_with("2f") || rest.ends_with("2d"),
        None => name.starts_with("__") && (name.contains("sf") || name.contains("df")),
    }
}
