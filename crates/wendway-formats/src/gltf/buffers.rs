//! The bytes of buffers and buffer views.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use serde_json::Value;

use super::document::{Document, List, Object, invalid, whole_number, whole_number_or};
use super::extensions::{self, MESHOPT};
use crate::error::Result;
use crate::reading::Reading;

/// Only the buffers that hold geometry are ever loaded.
pub(super) struct Buffers<'a, 'r> {
    pub document: &'a Document<'a>,
    loaded: BTreeMap<usize, Cow<'a, [u8]>>,
    reading: &'a mut Reading<'r>,
}

pub(super) struct View<'a> {
    pub bytes: &'a [u8],
    /// The distance from one element to the next, or `None` if they are packed together.
    pub stride: Option<usize>,
}

impl<'a, 'r> Buffers<'a, 'r> {
    pub fn new(
        document: &'a Document<'a>,
        binary: Option<&'a [u8]>,
        reading: &'a mut Reading<'r>,
    ) -> Self {
        let own = binary.filter(|_| document.root["buffers"][0].get("uri").is_none());
        let loaded = own.map(|bytes| (0, Cow::Borrowed(bytes))).into_iter().collect();
        Self { document, loaded, reading }
    }

    /// The buffer view that `index` names. One that is compressed is read from its fallback.
    pub fn view(&mut self, index: &Value) -> Result<View<'_>> {
        let view = self.document.get(List::BufferViews, index)?;
        let buffer = self.document.get(List::Buffers, &view.json["buffer"])?;
        let compression = MESHOPT.into_iter().find(|&name| {
            [view, buffer].iter().any(|object| object.json["extensions"].get(name).is_some())
        });
        let has_data = self.loaded.contains_key(&buffer.number) || buffer.json["uri"].is_string();
        if let Some(name) = compression
            && (!has_data || overlaps_compressed(view.json, name))
        {
            return Err(extensions::no_fallback(view, name));
        }
        let bytes = self.load(buffer).map_err(|error| match compression {
            Some(name) => error.within(format_args!("the fallback of {view} for {name}")),
            None => error,
        })?;
        slice(view.json, bytes)
            .ok_or_else(|| invalid(format_args!("{view} does not fit in {buffer}")))
    }

    fn load(&mut self, buffer: Object<'_>) -> Result<&[u8]> {
        if !self.loaded.contains_key(&buffer.number) {
            let bytes = self.fetch(buffer)?;
            self.loaded.insert(buffer.number, Cow::Owned(bytes));
        }
        Ok(&self.loaded[&buffer.number])
    }

    fn fetch(&mut self, buffer: Object<'_>) -> Result<Vec<u8>> {
        let uri = buffer.json["uri"]
            .as_str()
            .ok_or_else(|| invalid(format_args!("{buffer} has no data")))?;
        match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            Some((_, data)) => BASE64_STANDARD_NO_PAD
                .decode(data.trim_end_matches('='))
                .map_err(|_| invalid(format_args!("the data of {buffer} is damaged"))),
            None => {
                let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                self.reading.fetch(&name, "the geometry")
            }
        }
    }
}

/// The part of its buffer that a view, or a view's compression extension, names.
fn range(json: &Value) -> Option<Range<usize>> {
    let start = whole_number_or(&json["byteOffset"], 0)?;
    Some(start..start.checked_add(whole_number(&json["byteLength"])?)?)
}

fn slice<'a>(view: &Value, buffer: &'a [u8]) -> Option<View<'a>> {
    let stride = match &view["byteStride"] {
        Value::Null => None,
        stride => Some(whole_number(stride)?),
    };
    Some(View { bytes: buffer.get(range(view)?)?, stride })
}

/// Whether a view's own range holds its compressed bytes, and so is not a real fallback.
fn overlaps_compressed(view: &Value, extension: &str) -> bool {
    let compressed = &view["extensions"][extension];
    let ranges = range(view).zip(range(compressed));
    compressed["buffer"] == view["buffer"]
        && ranges.is_some_and(|(own, other)| own.start < other.end && other.start < own.end)
}
