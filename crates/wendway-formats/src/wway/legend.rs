//! A map's legend in a `.wway` file: its weights, the names of its kinds, its places and its platform steps.

use alloc::string::String;
use alloc::vec::Vec;

use wendway_grid::{Movement, PlatformStep, Point, Weights};

use super::bytes::{Reader, Sections, Tag, Value, Writer, choices, invalid, written_as};
use crate::{Legend, Place, Property, ReadError};

const WEIGHTS: Tag = *b"WGHT";
const NAMES: Tag = *b"name";
const PLACES: Tag = *b"OBJS";
const STEPS: Tag = *b"STEP";

choices! {
    Movement: [Movement::Walk, Movement::Climb, Movement::Jump, Movement::Fall, Movement::Drop];
}

written_as! {
    Property: (String, String, bool),
        |it| (it.name.clone(), it.value.clone(), it.is_text),
        |(name, value, is_text)| Property { name, value, is_text };
    Place: ((String, String, String), [Point; 2], (Vec<Point>, Vec<Point>), Vec<Property>),
        |it| {
            let names = (it.name.clone(), it.class.clone(), it.id.clone());
            (names, [it.position, it.editor_position], (it.outline.clone(), it.line.clone()), it.properties.clone())
        },
        |((name, class, id), [position, editor_position], (outline, line), properties)| {
            Place { name, class, id, position, editor_position, outline, line, properties }
        };
    PlatformStep: (Movement, [Point; 3], [f32; 2], bool),
        |it| (it.movement, [it.from, it.to, it.velocity], [it.delay, it.seconds], it.ends_on_ladder),
        |(movement, points, times, ends_on_ladder)| PlatformStep::new(movement, points, times, ends_on_ladder);
}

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

/// Writes only the parts that the map has. Weights and names are left out unless it `has_kinds`.
pub(super) fn write(file: &mut Writer, legend: &Legend, has_kinds: bool) {
    if let Some(weights) = legend.weights.as_ref().filter(|_| has_kinds) {
        file.section(WEIGHTS, Weights::clone(weights));
    }
    if has_kinds && !legend.names.is_empty() {
        file.section(NAMES, legend.names.clone());
    }
    if !legend.places.is_empty() {
        file.section_with(PLACES, |file| legend.places.put(file));
    }
    if !legend.platform_steps.is_empty() {
        file.section_with(STEPS, |file| legend.platform_steps.put(file));
    }
}

pub(super) fn read(sections: &mut Sections<'_>, has_kinds: bool) -> Result<Legend, ReadError> {
    let mut legend = Legend {
        places: sections.optional(PLACES)?.unwrap_or_default(),
        platform_steps: sections.optional(STEPS)?.unwrap_or_default(),
        ..Legend::default()
    };
    if has_kinds {
        legend.names = sections.optional(NAMES)?.unwrap_or_default();
        legend.weights = sections.optional::<Weights>(WEIGHTS)?.map(Into::into);
    }
    let is_finite = |place: &mut Place| {
        place.editor_position.is_finite() && place.points_mut().all(|point| point.is_finite())
    };
    let is_sound = |(_, step): &(_, PlatformStep)| {
        [step.from, step.to, step.velocity, [step.delay, step.seconds].into()]
            .iter()
            .all(|part| part.is_finite())
    };
    if legend.names.len() >= u8::MAX.into() {
        Err(invalid("it names more kinds than there are"))
    } else if !legend.places.iter_mut().all(is_finite)
        || !legend.platform_steps.iter().all(is_sound)
    {
        Err(invalid("a place or a platform step has a number that is not finite"))
    } else if !legend.platform_steps.is_sorted_by(|a, b| a.0 < b.0) {
        Err(invalid("its platform steps are out of order"))
    } else {
        Ok(legend)
    }
}
