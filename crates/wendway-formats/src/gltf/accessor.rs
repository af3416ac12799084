//! Accessors: typed arrays that are stored densely, sparsely, or not at all.

use alloc::vec::Vec;

use serde_json::Value;

use super::buffers::{Buffers, View};
use super::document::{Document, List, Object, invalid, whole_number, whole_number_or};
use crate::ReadError;
use crate::error::Result;
use crate::reading::filled;

/// How one number is stored.
#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(json: &Value) -> Option<Self> {
        Some(match json["componentType"].as_u64()? {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return None,
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn is_unsigned(self) -> bool {
        matches!(self, Self::U8 | Self::U16 | Self::U32)
    }

    /// The stored value that stands for 1 in a normalised accessor.
    fn unit(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    /// The number at the start of `bytes`.
    fn decode(self, bytes: &[u8]) -> f64 {
        let bits = bytes[..self.size()].iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
        match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::U8 | Self::U16 | Self::U32 => bits.into(),
            Self::F32 => f32::from_bits(bits).into(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Accessor<'a> {
    pub object: Object<'a>,
    /// The number of elements.
    pub count: usize,
    /// The number of elements that the sparse part replaces.
    sparse_count: usize,
}

impl<'a> Accessor<'a> {
    pub fn new(document: &Document<'a>, index: &Value) -> Result<Self> {
        let object = document.get(List::Accessors, index)?;
        let count = whole_number(&object.json["count"])
            .ok_or_else(|| invalid(format_args!("{object} has no valid count")))?;
        let sparse_count = match object.json.get("sparse") {
            Some(sparse) => whole_number(&sparse["count"]).filter(|&sparse| sparse <= count),
            None => Some(0),
        };
        let sparse_count = sparse_count.ok_or_else(|| {
            invalid(format_args!("{object} must have a sparse count of at most {count}"))
        })?;
        Ok(Self { object, count, sparse_count })
    }

    pub fn has_view(&self) -> bool {
        self.object.json.get("bufferView").is_some()
    }

    /// How many of the elements take up bytes in a buffer. The rest are zeros.
    pub fn stored_count(&self) -> usize {
        if self.has_view() { self.count } else { self.sparse_count }
    }

    /// Checks that the accessor has as many elements as another that it is paired with.
    pub fn check_count(&self, other: &Accessor<'_>) -> Result<()> {
        if self.count == other.count {
            return Ok(());
        }
        Err(invalid(format_args!(
            "{} has {} elements, but goes with {}, which has {}",
            self.object, self.count, other.object, other.count
        )))
    }

    /// The elements of a `VEC3`, `VEC4` or `MAT4` accessor, as `N` is 3, 4 or 16.
    pub fn vectors<const N: usize>(&self, buffers: &mut Buffers<'_, '_>) -> Result<Vec<[f32; N]>> {
        let shape = match N {
            3 => "VEC3",
            4 => "VEC4",
            _ => "MAT4",
        };
        let component = self
            .component(shape)
            .filter(|&component| component != Component::U32)
            .ok_or_else(|| self.wrong_type(format_args!("{shape} of floats, bytes or shorts")))?;
        let is_normalised = self.object.json["normalized"] == true && component != Component::F32;
        // The most negative integer is one step beyond -1, and also stands for -1.
        let scaled =
            |value: f64| if is_normalised { (value / component.unit()).max(-1.0) } else { value };
        self.read(buffers, component, |element| element.map(|value| scaled(value) as f32))
    }

    /// The elements of an accessor of indices, and the largest index that its type can hold.
    pub fn indices(&self, buffers: &mut Buffers<'_, '_>) -> Result<(Vec<u32>, u32)> {
        let component = self
            .component("SCALAR")
            .filter(|component| component.is_unsigned())
            .ok_or_else(|| self.wrong_type(format_args!("SCALAR of unsigned whole numbers")))?;
        Ok((self.read(buffers, component, |[index]| index as u32)?, component.unit() as u32))
    }

    fn component(&self, shape: &str) -> Option<Component> {
        Component::of(self.object.json).filter(|_| self.object.json["type"] == shape)
    }

    fn wrong_type(&self, expected: core::fmt::Arguments<'_>) -> ReadError {
        invalid(format_args!("{} must be a {expected}", self.object))
    }

    /// Takes no memory until the buffers are known to hold what the accessor says they do.
    fn read<const N: usize, T: Clone>(
        &self,
        buffers: &mut Buffers<'_, '_>,
        component: Component,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>> {
        let json = self.object.json;
        let replaced = self.sparse_indices(buffers)?;
        let mut values = if self.has_view() {
            self.elements(buffers, json, component, self.count)?.map(&convert).collect()
        } else {
            filled(convert([0.0; N]), self.count)?
        };
        if !replaced.is_empty() {
            let sparse = &json["sparse"]["values"];
            let replacements = self.elements(buffers, sparse, component, replaced.len())?;
            replaced.iter().zip(replacements).for_each(|(&at, new)| values[at] = convert(new));
        }
        Ok(values)
    }

    /// Which elements the sparse part replaces.
    fn sparse_indices(&self, buffers: &mut Buffers<'_, '_>) -> Result<Vec<usize>> {
        if self.sparse_count == 0 {
            return Ok(Vec::new());
        }
        let broken = || {
            invalid(format_args!(
                "{} must have sparse indices that are unsigned, rising and below {}",
                self.object, self.count
            ))
        };
        let json = &self.object.json["sparse"]["indices"];
        let component = Component::of(json).filter(|it| it.is_unsigned()).ok_or_else(broken)?;
        let indices = self.elements(buffers, json, component, self.sparse_count)?;
        let indices: Vec<usize> = indices.map(|[index]| index as usize).collect();
        let is_valid = indices.is_sorted_by(|a, b| a < b) && indices.last() < Some(&self.count);
        if is_valid { Ok(indices) } else { Err(broken()) }
    }

    /// `count` elements, from the `bufferView` and `byteOffset` that `source` gives.
    fn elements<'b, const N: usize>(
        &self,
        buffers: &'b mut Buffers<'_, '_>,
        source: &Value,
        component: Component,
        count: usize,
    ) -> Result<impl Iterator<Item = [f64; N]> + use<'b, N>> {
        let View { bytes, stride } = buffers.view(&source["bufferView"])?;
        let size = N * component.size();
        let stride = stride.unwrap_or(size);
        let elements = whole_number_or(&source["byteOffset"], 0)
            .and_then(|offset| bytes.get(offset..))
            .filter(|_| stride >= size)
            .map(|bytes| bytes.windows(size).step_by(stride))
            .filter(|elements| elements.len() >= count)
            .ok_or_else(|| invalid(format_args!("{} does not fit in its buffer", self.object)))?;
        Ok(elements.take(count).map(move |bytes| {
            core::array::from_fn(|part| component.decode(&bytes[part * component.size()..]))
        }))
    }
}
