//! The other files that a map draws on: its project, its tilesets and its templates.
//!
//! Each call here has two errors. The inner one is for a file that cannot be fetched, which matters only if
//! the walls or the terrain depend on that file.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::rc::Rc;
use alloc::string::String;

use super::classes::Classes;
use super::{Element, Object, Tilesets};
use crate::ReadError;
use crate::error::Result;
use crate::lines::decode;
use crate::reading::Reading;

pub(super) struct Sources {
    pub classes: Classes,
    /// By name. One that cannot be fetched is asked for only once.
    templates: BTreeMap<String, Result<Rc<Object>>>,
}

impl Sources {
    pub fn new(reading: &mut Reading<'_>) -> Result<Self> {
        Ok(Self { classes: Classes::of_project(reading)?, templates: BTreeMap::new() })
    }

    /// The object that an element describes, on top of any template that it names. `folder` leads from
    /// the map to the file that the element is in.
    pub fn object(
        &mut self,
        element: &Element<'_>,
        folder: &str,
        tilesets: &Tilesets,
        reading: &mut Reading<'_>,
    ) -> Result<Result<Object>> {
        let template = match element.get("template") {
            Some(name) => self.template(&format!("{folder}{name}"), reading)?,
            None => Ok(Rc::default()),
        };
        let template = match template {
            Ok(template) => template,
            Err(missing) => return Ok(Err(missing)),
        };
        let tags = self.classes.tags(element, "object", reading)?;
        let object = template.changed_by(element, tags, tilesets)?;
        reading.take_copy(object.bytes()).map(|()| Ok(object))
    }

    fn template(&mut self, name: &str, reading: &mut Reading<'_>) -> Result<Result<Rc<Object>>> {
        if let Some(known) = self.templates.get(name) {
            return Ok(known.clone());
        }
        let template = read_other(name, "template", reading, |template, folder, reading| {
            let tilesets = Tilesets::of(template, folder, self, reading)?;
            let object = template
                .all("object")
                .next()
                .ok_or_else(|| ReadError::whole("it has no object"))?;
            let object = self.object(object, folder, &tilesets, reading)?;
            Ok(tilesets.missing.map_or(object.map(Rc::new), Err))
        })?;
        Ok(self.templates.entry(name.into()).or_insert(template).clone())
    }
}

/// Gives `read` the outermost element of a tileset's or a template's file, and that file's folder.
pub(super) fn read_other<T>(
    name: &str,
    root: &str,
    reading: &mut Reading<'_>,
    read: impl FnOnce(&Element<'_>, &str, &mut Reading<'_>) -> Result<Result<T>>,
) -> Result<Result<T>> {
    let folder = &name[..name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let value = reading.read_other(name, &format!("a {root}"), |bytes, reading| {
        read(&Element::parse(&decode(bytes), root, reading)?, folder, reading)
    });
    value.map(Result::flatten)
}
