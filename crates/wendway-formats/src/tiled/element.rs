//! The tree that both of Tiled's forms are read into. It has the shape of the XML.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::RangeInclusive;

use crate::ReadError;
use crate::error::Result;
use crate::lines::{quote, whole};
use crate::reading::Reading;

/// Its name and its keys are in small letters.
#[derive(Debug, Default)]
pub(super) struct Element<'a> {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub text: Cow<'a, str>,
    pub children: Vec<Self>,
}

impl<'a> Element<'a> {
    /// The outermost element of a file, which must be a `root`.
    pub fn parse(text: &'a str, root: &str, reading: &mut Reading<'_>) -> Result<Self> {
        let element = match text.trim_start().starts_with('{') {
            true => super::json::parse(text, root, reading)?,
            false => super::xml::parse(text, reading)?,
        };
        if element.name != root {
            return Err(ReadError::whole(format_args!(
                "this file holds a {}, but a Tiled {root} is needed here",
                quote(&element.name)
            )));
        }
        Ok(element)
    }

    pub fn new(name: &str, reading: &mut Reading<'_>) -> Result<Self> {
        // Lists keep room to grow.
        reading.take_bytes(2 * size_of::<Self>() as u64)?;
        Ok(Self { name: name.to_ascii_lowercase(), ..Self::default() })
    }

    pub fn set(&mut self, key: &str, value: &str, reading: &mut Reading<'_>) -> Result<()> {
        reading.take_bytes(2 * size_of::<(String, String)>() as u64)?;
        self.attributes.push((key.to_ascii_lowercase(), value.into()));
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.attributes
            .iter()
            .find(|attribute| attribute.0 == key)
            .map(|attribute| attribute.1.trim())
    }

    pub fn all<'s>(&'s self, name: &'s str) -> impl Iterator<Item = &'s Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn whole(&self, key: &str, range: RangeInclusive<i64>) -> Result<i64> {
        whole(key, self.get(key).unwrap_or_default(), range)
    }

    pub fn whole_or(&self, default: i64, key: &str, range: RangeInclusive<i64>) -> Result<i64> {
        self.get(key).map_or(Ok(default), |text| whole(key, text, range))
    }

    /// A measure that is 0 unless it is given.
    pub fn number(&self, key: &str) -> Result<f64> {
        self.number_or(0.0, key)
    }

    pub fn number_or(&self, default: f64, key: &str) -> Result<f64> {
        self.get(key).map_or(Ok(default), |text| crate::lines::number(key, text))
    }
}
