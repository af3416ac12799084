//! Weights in a `.wway` file: those that its queries have by default, and those of its index.

use alloc::string::String;
use alloc::vec::Vec;

use wendway_grid::Weights;

use super::bytes::{Reader, Sections, Tag, Value, Writer, invalid};
use crate::{ReadError, Terrain};

const WEIGHTS: Tag = *b"WGHT";
const NAMES: Tag = *b"name";

impl Value for Weights {
    fn put(&self, file: &mut Writer) {
        (0..=u8::MAX).for_each(|kind| file.put(self.get(kind)));
    }

    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
        (0..=u8::MAX)
            .try_fold(Self::new(), |weights, kind| weights.with(kind, file.get()?).map_err(invalid))
    }
}

impl Value for String {
    fn put(&self, file: &mut Writer) {
        file.put(self.as_bytes().to_vec());
    }

    fn get(file: &mut Reader<'_>) -> Result<Self, ReadError> {
        Self::from_utf8(file.get()?).map_err(invalid)
    }
}

/// A map with no weights has no such section, so a release that knows nothing of weights can open it.
pub(super) fn write(file: &mut Writer, terrain: &Terrain) {
    if let Some(weights) = &terrain.weights {
        file.section(WEIGHTS, Weights::clone(weights));
    }
    if !terrain.names.is_empty() {
        file.section(NAMES, terrain.names.clone());
    }
}

pub(super) fn read(sections: &mut Sections<'_>) -> Result<Terrain, ReadError> {
    let names: Vec<String> = sections.optional(NAMES)?.unwrap_or_default();
    if names.len() >= u8::MAX.into() {
        return Err(invalid("it names more kinds than there are"));
    }
    Ok(Terrain { names, weights: sections.optional::<Weights>(WEIGHTS)?.map(Into::into) })
}
