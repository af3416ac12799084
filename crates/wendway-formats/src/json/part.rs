//! JSON that stays text until it is asked for. A tree of a level's tiles would take 32 bytes for each.

use alloc::borrow::Cow;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use serde_json::value::RawValue;

use super::{damaged, measure};
use crate::error::Result;
use crate::lines::quote;
use crate::{Limits, ReadError};

/// One value, known to be well formed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Json<'a>(&'a str);

/// The members of an object.
#[derive(Debug, Default)]
pub(crate) struct Object<'a>(pub Vec<(String, Json<'a>)>);

impl<'a> Json<'a> {
    pub fn parse(text: &'a str, limits: &Limits) -> Result<Self> {
        measure(text, limits)?;
        serde_json::from_str(text).map(|raw: &RawValue| Self(raw.get())).map_err(damaged)
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_text(self) -> bool {
        self.0.starts_with('"')
    }

    /// The value as it is written, without the spaces and line ends outside its strings.
    pub fn compact(self) -> String {
        let (mut is_in_text, mut is_escaped) = (false, false);
        let is_kept = |&letter: &char| {
            is_in_text ^= letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            is_in_text || !letter.is_whitespace()
        };
        self.0.chars().filter(is_kept).collect()
    }

    /// What is between the brackets of an array.
    pub fn list(self) -> Option<&'a str> {
        self.0.strip_prefix('[')?.strip_suffix(']')
    }

    /// The contents of a string, or the text of a number or a flag.
    pub fn text(self) -> Option<Cow<'a, str>> {
        match self.0.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(text) if !text.contains('\\') => Some(text.into()),
            Some(_) => serde_json::from_str::<String>(self.0).ok().map(Cow::Owned),
            None => (!self.0.starts_with(['{', '[', 'n'])).then_some(self.0.into()),
        }
    }

    /// The members of an array. `null` has none.
    pub fn items(self) -> Result<Vec<Self>> {
        let items: Option<Vec<&RawValue>> =
            serde_json::from_str(self.0).map_err(|_| self.misplaced("a list"))?;
        Ok(items.into_iter().flatten().map(|raw| Self(raw.get())).collect())
    }

    pub fn object(self) -> Result<Object<'a>> {
        let members: Option<BTreeMap<String, &RawValue>> =
            serde_json::from_str(self.0).map_err(|_| self.misplaced("an object"))?;
        Ok(Object(members.into_iter().flatten().map(|(key, raw)| (key, Self(raw.get()))).collect()))
    }

    fn misplaced(self, what: &str) -> ReadError {
        damaged(format_args!("it has {} where {what} belongs", quote(self.0)))
    }
}

impl<'a> Object<'a> {
    /// A member, whatever the case of its key. One that is missing is `null`.
    pub fn get(&self, key: &str) -> Json<'a> {
        self.0
            .iter()
            .find(|member| member.0.eq_ignore_ascii_case(key))
            .map_or(Json("null"), |member| member.1)
    }

    pub fn text(&self, key: &str) -> Cow<'a, str> {
        self.get(key).text().unwrap_or_default()
    }

    pub fn objects(&self, key: &str) -> Result<Vec<Self>> {
        self.get(key).items()?.into_iter().map(Json::object).collect()
    }
}
