//! PNG pictures, with a pixel for each cell.

use alloc::format;
use core::cell::Cell;
use std::io::{self, Read};

use png::{ColorType, Decoder, DecodingError, InterlaceInfo, Transformations};

use crate::error::Result;
use crate::level::{Level, Palette, Patch, Tag, Thing};
use crate::reading::{Reading, filled};
use crate::{Format, NameKind, ReadError};

/// These stand for the pixels that are less than half opaque: those that cannot be seen, and the rest.
const CLEAR: u64 = 1 << 24;
const FAINT: u64 = CLEAR + 1;
/// The most that deflate can shrink anything by.
const BEST_RATIO: u64 = 1032;

const MOST_TRAILING_BYTES: usize = 1 << 15;

/// Bytes, and how many more of them may be read.
struct Rationed<'a>(&'a [u8], &'a Cell<usize>);

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, left) = (self.0.read(buffer)?, self.1.get());
        self.1.set(
            left.checked_sub(count)
                .ok_or_else(|| io::Error::other("it holds more than its size"))?,
        );
        Ok(count)
    }
}

pub(crate) fn read(bytes: &[u8], reading: &mut Reading<'_>) -> Result<Level> {
    let allowance = Cell::new(usize::MAX);
    let mut decoder = Decoder::new(Rationed(bytes, &allowance));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = [header.width, header.height].map(u64::from);
    let (mut patch, mut palette) = (Patch::new([0, 0], size, reading)?, Palette::new());
    if size[0] * size[1] * header.bits_per_pixel() as u64 / 8 > bytes.len() as u64 * BEST_RATIO {
        return Err(ReadError::whole(
            "the picture is cut short: it is too small for the size that it gives",
        ));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let form = reader.output_color_type().0;
    let mut add = |row: &[u8]| {
        row.chunks_exact(form.samples())
            .try_for_each(|pixel| patch.push(colour(form, pixel), &mut palette))
    };
    if reader.info().interlaced {
        let mut pixels = filled(0, reader.output_buffer_size())?;
        let (stride, bits) = (reader.output_line_size(size[0] as u32), 8 * form.samples() as u8);
        let mut left = pixels.len();
        while left > 0 {
            let row = reader.next_interlaced_row().map_err(damaged)?;
            let Some((InterlaceInfo::Adam7(pass), row)) =
                row.as_ref().map(|row| (row.interlace(), row.data()))
            else {
                return Err(ReadError::whole("the picture is cut short"));
            };
            png::expand_interlaced_row(&mut pixels, stride, row, pass, bits);
            left = left.saturating_sub(row.len());
        }
        add(&pixels)?;
    } else {
        for _ in 0..size[1] {
            reader.next_row().map_err(damaged)?.map_or(Ok(()), |row| add(row.data()))?;
        }
    }
    patch.check_full()?;
    // Asking for one more row checks the checksum, but also unpacks whatever else there is.
    allowance.set(MOST_TRAILING_BYTES);
    reader.next_row().map_err(damaged)?;
    let things = palette.values.into_iter().map(|(colour, count)| thing(colour, count)).collect();
    let groups = ["dark", "light", "opaque"].map(|name| Tag::new(NameKind::Group, name));
    let declared = groups
        .into_iter()
        .chain(["transparent", "faint"].map(|name| Tag::new(NameKind::Value, name)))
        .collect();
    Ok(Level { declared, ..Level::plain(Format::Png, patch, things, reading.limits)? })
}

fn damaged(error: DecodingError) -> ReadError {
    ReadError::whole(format_args!("the picture is damaged: {error}"))
}

#[inline]
fn colour(form: ColorType, pixel: &[u8]) -> u64 {
    match (form, pixel) {
        (ColorType::GrayscaleAlpha | ColorType::Rgba, [.., 0..8]) => CLEAR,
        (ColorType::GrayscaleAlpha | ColorType::Rgba, [.., 8..128]) => FAINT,
        (_, &[red, green, blue, ..]) => u32::from_be_bytes([0, red, green, blue]).into(),
        _ => u64::from(pixel[0]) * 0x01_0101,
    }
}

/// The first tag is the colour itself.
fn thing(colour: u64, count: u64) -> Thing {
    let [.., red, green, blue] = colour.to_be_bytes().map(u32::from);
    let shade = if 299 * red + 587 * green + 114 * blue < 127_500 { "dark" } else { "light" };
    let tags = match colour {
        CLEAR => [Tag::new(NameKind::Value, "transparent")].into(),
        FAINT => ["faint", "transparent"].map(|name| Tag::new(NameKind::Value, name)).into(),
        _ => [
            Tag::new(NameKind::Value, &format!("#{colour:06x}")),
            Tag::new(NameKind::Group, shade),
            Tag::new(NameKind::Group, "opaque"),
        ]
        .into(),
    };
    Thing { count, tags, ..Thing::default() }
}
