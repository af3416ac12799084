//! GLB, the container that holds a glTF file's JSON and its first buffer.

use crate::ReadError;
use crate::error::Result;

/// A file's JSON, and its binary chunk if it has one. A file that is not a GLB is all JSON.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word =
        |at: usize| bytes.get(at..)?.first_chunk().map(|&word| u32::from_le_bytes(word) as usize);
    let chunk = |at: usize, tag: &[u8]| bytes.get(at + 4..)?.strip_prefix(tag)?.get(..word(at)?);
    if word(4) != Some(2) {
        return Err(ReadError::whole("only version 2 of GLB can be read"));
    }
    let json = chunk(12, b"JSON")
        .filter(|_| word(8).is_some_and(|length| length <= bytes.len()))
        .ok_or_else(|| ReadError::whole("the GLB file is cut short or damaged"))?;
    Ok((json, chunk(20 + json.len(), b"BIN\0")))
}
