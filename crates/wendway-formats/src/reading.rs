//! What one reading of a file may draw on.

use alloc::string::String;
use alloc::vec::Vec;

use crate::error::{Result, require};
use crate::limits::over;
use crate::lines::quote;
use crate::{Limits, ReadError, ReadErrorKind, ReadOptions};

pub(crate) type Fetch<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

/// How many times over a level's shapes and layers may cover the largest grid allowed.
const WORK_PER_CELL: u64 = 8;
const MOST_NAME_BYTES: usize = 1024;
/// Real files name each other three deep. A longer chain is a cycle that links hide.
const LONGEST_CHAIN: usize = 8;

/// The options, the way to other files, and what is left of the limits.
pub(crate) struct Reading<'a> {
    pub options: &'a ReadOptions,
    pub limits: &'a Limits,
    fetch: Fetch<'a>,
    bytes: u64,
    work: u64,
    /// How many other files have been asked for.
    files: u32,
    /// The files that are being read, each named by the one before it.
    chain: Vec<String>,
}

impl<'a> Reading<'a> {
    pub fn new(file: &[u8], options: &'a ReadOptions, fetch: Fetch<'a>) -> Result<Self> {
        let limits = &options.limits;
        require(limits.nesting <= Limits::MOST_NESTING, "the limit on nesting can be at most 127")?;
        // A few names on a small map are no great work.
        let work = limits.cells.saturating_mul(WORK_PER_CELL).saturating_add(1 << 20);
        let mut reading =
            Self { options, limits, fetch, bytes: limits.bytes, work, files: 0, chain: Vec::new() };
        reading.take_bytes(file.len() as u64).map(|()| reading)
    }

    /// Counts memory that is about to be used.
    pub fn take_bytes(&mut self, bytes: u64) -> Result<()> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(|| {
            over(format_args!("the file, with all that it unpacks to,"), self.limits.bytes, "bytes")
        })?;
        Ok(())
    }

    /// Counts memory for something that a few bytes of the file can ask for again and again. The allocator
    /// cannot refuse such small amounts, so they count as work too, which keeps them to about 128 MiB.
    pub fn take_copy(&mut self, bytes: usize) -> Result<()> {
        self.take_bytes(bytes as u64)?;
        self.take_work(4 * bytes as u64)
    }

    /// Counts steps that the size of the file does not bound.
    pub fn take_work(&mut self, steps: u64) -> Result<()> {
        self.work = self.work.checked_sub(steps).ok_or_else(|| {
            over(format_args!("what the layers and shapes cover"), self.limits.cells, "cells")
        })?;
        Ok(())
    }

    /// The bytes of another file, which holds `what`.
    pub fn fetch(&mut self, name: &str, what: &str) -> Result<Vec<u8>> {
        if self.files == self.limits.files {
            let what = format_args!("naming {}", quote(name));
            return Err(over(what, self.limits.files.into(), "other files"));
        }
        self.files += 1;
        let bytes = if name.len() > MOST_NAME_BYTES {
            Err("the name is too long".into())
        } else {
            (self.fetch)(name)
        };
        let bytes = bytes.map_err(|error| {
            ReadError::whole(format_args!(
                "cannot read {}, which holds {what}: {error}",
                quote(name)
            ))
        })?;
        self.take_bytes(bytes.len() as u64).map(|()| bytes)
    }

    /// Fetches a file that may name others in its turn, and has `read` read it. The inner error is for a
    /// file that cannot be fetched, which the caller may be able to do without.
    pub fn read_other<T>(
        &mut self,
        name: &str,
        what: &str,
        read: impl FnOnce(&[u8], &mut Self) -> Result<T>,
    ) -> Result<Result<T>> {
        let path = simplified(name);
        if self.chain.contains(&path) || self.chain.len() == LONGEST_CHAIN {
            let cause = format_args!(
                "naming {} makes a cycle of files, or a chain of over {LONGEST_CHAIN}; remove that reference",
                quote(name)
            );
            return Err(ReadError::whole(cause));
        }
        let bytes = match self.fetch(name, what) {
            Err(error) if error.kind() == ReadErrorKind::BadFile => return Ok(Err(error)),
            fetched => fetched?,
        };
        self.chain.push(path);
        let value = read(&bytes, self);
        self.chain.pop();
        value.map(Ok).map_err(|error| error.within(quote(name)))
    }
}

/// A relative name with one kind of slash, and without the steps that cancel out.
fn simplified(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// `count` copies of `value`, unless the allocator refuses.
pub(crate) fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(count).map_err(|_| ReadError::no_memory())?;
    values.resize(count, value);
    Ok(values)
}
