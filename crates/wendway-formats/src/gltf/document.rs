//! The JSON of a glTF file: numbered lists of objects that refer to each other by index.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use core::fmt::{self, Display};

use serde_json::Value;

use super::extensions;
use crate::ReadError;
use crate::error::Result;
use crate::lines::quote;

/// The top-level lists that have a part in geometry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum List {
    Scenes,
    Nodes,
    Meshes,
    Skins,
    Materials,
    Accessors,
    BufferViews,
    Buffers,
}

impl List {
    const ALL: [Self; 8] = [
        Self::Scenes,
        Self::Nodes,
        Self::Meshes,
        Self::Skins,
        Self::Materials,
        Self::Accessors,
        Self::BufferViews,
        Self::Buffers,
    ];

    /// The list's key in the JSON, and what errors call one of its members.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Scenes => ("scenes", "scene"),
            Self::Nodes => ("nodes", "node"),
            Self::Meshes => ("meshes", "mesh"),
            Self::Skins => ("skins", "skin"),
            Self::Materials => ("materials", "material"),
            Self::Accessors => ("accessors", "accessor"),
            Self::BufferViews => ("bufferViews", "buffer view"),
            Self::Buffers => ("buffers", "buffer"),
        }
    }
}

/// A member of a top-level list. It is displayed as its place in the file, such as `node 3`.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    pub list: List,
    pub number: usize,
    pub json: &'a Value,
}

impl Display for Object<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.list.names().1, self.number)
    }
}

impl<'a> Object<'a> {
    /// The array under `key`, which is empty if the key is absent.
    pub fn array(self, key: &str) -> Result<&'a [Value]> {
        match &self.json[key] {
            Value::Null => Ok(&[]),
            Value::Array(values) => Ok(values),
            _ => Err(invalid(format_args!("{self} has a value for `{key}` that is not a list"))),
        }
    }
}

pub(super) struct Document<'a> {
    pub root: &'a Value,
    /// The name of an unsupported extension, for each object that has one. These are found once,
    /// since an object may be referred to any number of times.
    unsupported: BTreeMap<(List, usize), &'a str>,
}

impl<'a> Document<'a> {
    /// Checks the version, and the extensions that apply to the whole file.
    pub fn new(root: &'a Value) -> Result<Self> {
        check_version(&root["asset"])?;
        extensions::check_file(root)?;
        let mut unsupported = BTreeMap::new();
        for list in List::ALL {
            for (number, json) in items(&root[list.names().0]).iter().enumerate() {
                let name = extensions::unsupported(list, json);
                unsupported.extend(name.map(|name| ((list, number), name)));
            }
        }
        Ok(Self { root, unsupported })
    }

    /// The object that `index` names, unless it has an unsupported extension.
    pub fn get(&self, list: List, index: &Value) -> Result<Object<'a>> {
        let object = self.get_unchecked(list, index)?;
        match self.unsupported_extension(object) {
            Some(name) => Err(extensions::refusal(object, name)),
            None => Ok(object),
        }
    }

    /// The object that `index` names, whatever extensions it has.
    pub fn get_unchecked(&self, list: List, index: &Value) -> Result<Object<'a>> {
        let key = list.names().0;
        let members = items(&self.root[key]);
        let found = whole_number(index)
            .and_then(|number| Some(Object { list, number, json: members.get(number)? }));
        found.ok_or_else(|| {
            invalid(format_args!(
                "the file refers to number {} of its {key}, but has {}",
                quote(&format!("{index}")),
                members.len()
            ))
        })
    }

    pub fn unsupported_extension(&self, object: Object<'_>) -> Option<&'a str> {
        self.unsupported.get(&(object.list, object.number)).copied()
    }
}

fn check_version(asset: &Value) -> Result<()> {
    if !asset["version"].as_str().is_some_and(|version| version.starts_with('2')) {
        return Err(ReadError::whole(
            "this is JSON, but not from Tiled or LDtk, nor glTF of version 2",
        ));
    }
    match asset["minVersion"].as_str() {
        None | Some("2.0") => Ok(()),
        Some(version) => Err(ReadError::whole(format_args!(
            "the file needs version {} of glTF; export it again as glTF 2.0",
            quote(version)
        ))),
    }
}

/// The error for a file that breaks a rule of glTF.
pub(super) fn invalid(cause: impl Display) -> ReadError {
    ReadError::whole(format_args!("{cause}; export the file again"))
}

/// The members of an array. Any other value has none.
pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn whole_number(value: &Value) -> Option<usize> {
    usize::try_from(value.as_u64()?).ok()
}

/// A whole number that the file may leave out. `None` if the value is of another type.
pub(super) fn whole_number_or(value: &Value, default: usize) -> Option<usize> {
    if value.is_null() { Some(default) } else { whole_number(value) }
}
