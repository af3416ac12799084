//! Little-endian values, lists of them, and tagged sections.

use alloc::vec::Vec;
use core::fmt::Display;

use wendway_graph::GraphError;
use wendway_grid::{GridError, Point, Space};
use wendway_navmesh::MeshError;

use crate::{Limits, ReadError};

pub(super) type Tag = [u8; 4];

/// The checksum was right, so the file was written wrongly.
pub(super) fn invalid(cause: impl Display) -> ReadError {
    ReadError::whole(format_args!("the file is not valid: {cause}"))
}

/// What can be written and read back. Each takes at least a byte.
pub(super) trait Value: Sized {
    fn put(&self, file: &mut Writer);
    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError>;
}

/// Like [`invalid`], but a lack of memory is not the file's fault.
pub(super) fn grid_error(error: GridError) -> ReadError {
    if error == GridError::OutOfMemory { ReadError::no_memory() } else { invalid(error) }
}

/// Like [`grid_error`].
pub(super) fn graph_error(error: GraphError) -> ReadError {
    if error == GraphError::OutOfMemory { ReadError::no_memory() } else { invalid(error) }
}

/// Like [`grid_error`].
pub(super) fn mesh_error(error: MeshError) -> ReadError {
    if error == MeshError::OutOfMemory { ReadError::no_memory() } else { invalid(error) }
}

/// The bytes so far, or `None` once memory has run out.
pub(super) struct Writer(Option<Vec<u8>>);

impl Writer {
    /// Starts a file with its first bytes and its version.
    pub fn new(magic: &[u8; 8], version: u32) -> Self {
        let mut file = Self(Some(Vec::new()));
        file.put((*magic, version));
        file
    }

    /// Ends the file with its checksum. The result is `None` if memory ran out.
    pub fn finish(mut self) -> Option<Vec<u8>> {
        self.put(crc32fast::hash(self.0.as_ref()?));
        self.0
    }

    pub fn put(&mut self, value: impl Value) {
        value.put(self);
    }

    pub fn section<T: Value>(&mut self, tag: Tag, contents: T) {
        self.section_with(tag, |file| file.put(contents));
    }

    /// A section that holds whatever `write` writes.
    pub fn section_with(&mut self, tag: Tag, write: impl FnOnce(&mut Self)) {
        self.put((tag, 0_u64));
        let start = self.len();
        write(self);
        self.overwrite_before(start, &(self.len().saturating_sub(start) as u64).to_le_bytes());
    }

    /// Writes what a `Vec` of `values` would be written as, without collecting them.
    pub fn list(&mut self, values: impl Iterator<Item: Value>) {
        self.list_with(values, |file, value| file.put(value));
    }

    /// Like [`list`](Self::list), where `write` writes each value.
    pub fn list_with<T>(
        &mut self,
        values: impl Iterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        self.put(0_u32);
        let start = self.len();
        let count = values.fold(0_u32, |count, value| {
            write(self, value);
            count + 1
        });
        self.overwrite_before(start, &count.to_le_bytes());
    }

    fn len(&self) -> usize {
        self.0.as_ref().map_or(0, Vec::len)
    }

    #[inline]
    fn append(&mut self, more: &[u8]) {
        let Some(bytes) = &mut self.0 else { return };
        match bytes.try_reserve(more.len()) {
            Ok(()) => bytes.extend_from_slice(more),
            Err(_) => self.0 = None,
        }
    }

    fn overwrite_before(&mut self, end: usize, with: &[u8]) {
        if let Some(bytes) = &mut self.0 {
            bytes[end - with.len()..end].copy_from_slice(with);
        }
    }
}

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn get<T: Value>(&mut self) -> Result<T, ReadError> {
        T::get(self)
    }

    fn take(&mut self, length: u64) -> Result<&'a [u8], ReadError> {
        usize::try_from(length)
            .ok()
            .and_then(|length| self.0.split_off(..length))
            .ok_or_else(|| invalid("a part of it is cut short"))
    }
}

/// The sections that have yet to be read.
pub(super) struct Sections<'a> {
    unread: Vec<(Tag, &'a [u8])>,
    pub limits: Limits,
}

impl<'a> Sections<'a> {
    fn new(bytes: &'a [u8], limits: Limits) -> Result<Self, ReadError> {
        let (mut file, mut sections) = (Reader(bytes), Vec::new());
        while !file.0.is_empty() {
            let (tag, length): (Tag, u64) = file.get()?;
            let contents = file.take(length)?;
            sections.push((tag, contents));
        }
        Ok(Self { unread: sections, limits })
    }

    /// Checks a whole file's version and checksum, and finds its sections. The caller has checked the
    /// first eight bytes.
    pub fn of_file(bytes: &'a [u8], known_version: u32, limits: Limits) -> Result<Self, ReadError> {
        let mut file = Reader(bytes);
        let (_, version): ([u8; 8], u32) = file.get()?;
        if !(1..=known_version).contains(&version) {
            return Err(ReadError::whole(format_args!(
                "the file is of version {version}, but this release reads only up to {known_version}"
            )));
        }
        let is_whole = |&(_, &checksum): &(&[u8], &[u8; 4])| {
            crc32fast::hash(&bytes[..bytes.len() - 4]) == u32::from_le_bytes(checksum)
        };
        let (body, _) = file.0.split_last_chunk().filter(is_whole).ok_or_else(|| {
            ReadError::whole("the file is damaged or cut short: its checksum is wrong")
        })?;
        Self::new(body, limits)
    }

    /// The sections inside a section, if there is one with this tag.
    pub fn nested(&mut self, tag: Tag) -> Result<Option<Self>, ReadError> {
        self.remove(tag).map(|contents| Self::new(contents, self.limits)).transpose()
    }

    /// Takes out the bytes of the section with this tag.
    pub fn remove(&mut self, tag: Tag) -> Option<&'a [u8]> {
        let at = self.unread.iter().position(|section| section.0 == tag)?;
        Some(self.unread.remove(at).1)
    }

    /// The first that must be understood, as all must whose tags start with a capital.
    pub fn first_tag(&self) -> Option<Tag> {
        self.unread.iter().map(|section| section.0).find(|tag| !tag[0].is_ascii_lowercase())
    }

    pub fn optional<T: Value>(&mut self, tag: Tag) -> Result<Option<T>, ReadError> {
        let Some(mut file) = self.remove(tag).map(Reader) else { return Ok(None) };
        let value = file.get()?;
        if file.0.is_empty() {
            Ok(Some(value))
        } else {
            Err(invalid(format_args!("section {} is too long", tag.escape_ascii())))
        }
    }

    pub fn required<T: Value>(&mut self, tag: Tag) -> Result<T, ReadError> {
        self.optional(tag)?
            .ok_or_else(|| invalid(format_args!("it has no section {}", tag.escape_ascii())))
    }

    pub fn finish(self) -> Result<(), ReadError> {
        self.first_tag().map_or(Ok(()), |tag| {
            Err(ReadError::whole(format_args!(
                "the file has a section {} that this release cannot use",
                tag.escape_ascii()
            )))
        })
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn put(&self, file: &mut Writer) {
                file.append(&self.to_le_bytes());
            }

            fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
                Ok(Self::from_le_bytes(file.take(size_of::<Self>() as u64)?.try_into().map_err(invalid)?))
            }
        }
    )*};
}
numbers!(u8, u32, i32, u64, f32, f64);

macro_rules! tuples {
    ($(($($part:ident $place:tt),*))*) => {$(
        impl<$($part: Value),*> Value for ($($part,)*) {
            fn put(&self, file: &mut Writer) {
                $(self.$place.put(file);)*
            }

            fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
                Ok(($($part::get(file)?,)*))
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// Has a type stand for its place in a list of its values, as a byte.
macro_rules! choices {
    ($($type:ty: $values:expr;)*) => {$(
        impl Value for $type {
            fn put(&self, file: &mut Writer) {
                file.put($values.iter().position(|value| value == self).map_or(u8::MAX, |place| place as u8));
            }

            fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
                $values.get(usize::from(file.get::<u8>()?)).copied().ok_or_else(|| invalid("a choice is out of range"))
            }
        }
    )*};
}
pub(super) use choices;

choices! {
    bool: [false, true];
    Space: [Space::YUp, Space::ZUp, Space::Flat];
}

/// Has a type be written as another, given the two conversions.
macro_rules! written_as {
    ($($type:ty: $form:ty, $put:expr, $get:expr;)*) => {$(
        impl Value for $type {
            fn put(&self, file: &mut Writer) {
                let convert: fn(&Self) -> $form = $put;
                file.put(convert(self));
            }

            fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
                file.get::<$form>().map($get)
            }
        }
    )*};
}
pub(super) use written_as;

written_as! {
    Point: [f32; 3], |&point| point.into(), Point::from;
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn put(&self, file: &mut Writer) {
        self.iter().for_each(|value| value.put(file));
    }

    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
        (0..N)
            .map(|_| file.get())
            .collect::<Result<Vec<T>, _>>()?
            .try_into()
            .map_err(|_| invalid("an array is cut short"))
    }
}

impl<T: Value> Value for Option<T> {
    fn put(&self, file: &mut Writer) {
        file.put(self.is_some());
        self.iter().for_each(|value| value.put(file));
    }

    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
        file.get::<bool>()?.then(|| file.get()).transpose()
    }
}

impl<T: Value> Value for Vec<T> {
    fn put(&self, file: &mut Writer) {
        file.put(self.len() as u32);
        self.iter().for_each(|value| value.put(file));
    }

    /// It grows as values are really read, so a false count takes no memory.
    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
        let mut values = Self::new();
        for _ in 0..file.get::<u32>()? {
            values.try_reserve(1).map_err(|_| ReadError::no_memory())?;
            values.push(file.get()?);
        }
        Ok(values)
    }
}
