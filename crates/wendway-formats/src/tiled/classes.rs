//! The default properties that a Tiled project gives to each class.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Element;
use crate::error::Result;
use crate::json::{Json, Object};
use crate::level::{Tag, shortened, some_of};
use crate::lines::{decode, quote};
use crate::reading::Reading;
use crate::{NameKind, ReadError};

#[derive(Default)]
pub(super) struct Classes {
    by_name: BTreeMap<String, Class>,
    /// Why the project is not known. That matters only to a map that uses a class.
    failure: Option<ReadError>,
}

struct Class {
    /// What may have it, such as "tile" or "object". If none are listed, anything may.
    uses: BTreeSet<String>,
    members: Vec<Member>,
}

struct Member {
    name: String,
    /// The class of a member that has members of its own.
    class: Option<String>,
    /// The member's value; or, if it has a class, the values that differ from that class's defaults.
    values: Vec<Tag>,
}

impl Classes {
    /// The classes of the project that the options name, or else of the one that was found near the map.
    pub fn of_project(reading: &mut Reading<'_>) -> Result<Self> {
        let options = reading.options;
        let found = match (options.project.as_deref(), options.nearby_projects.as_deref()) {
            (Some(name), _) if name.eq_ignore_ascii_case("none") => return Ok(Self::default()),
            (Some(name), _) => return Self::read(name, reading),
            (None, None | Some([])) => return Ok(Self::default()),
            (None, Some([name])) => Self::read(name, reading).map_err(|error| {
                let cure = options.spell("project", "none");
                ReadError::of_kind(
                    error.kind(),
                    format_args!("{error}; mend this project, or give {cure}"),
                )
            }),
            (None, Some(names)) => Err(ReadError::ambiguous(format_args!(
                "the map uses classes, and may belong to any of the projects {}; give {}",
                some_of(names.iter().map(String::as_str)),
                options.spell("project", "NAME")
            ))),
        };
        Ok(found.unwrap_or_else(|error| Self { failure: Some(error), ..Self::default() }))
    }

    fn read(name: &str, reading: &mut Reading<'_>) -> Result<Self> {
        reading.read_other(name, "the project's classes", |bytes, reading| {
            let (text, mut classes) = (decode(bytes), Self::default());
            for class in Json::parse(&text, reading.limits)?.object()?.objects("propertyTypes")? {
                let uses = class.get("useAs").items()?;
                let uses = uses.into_iter().filter_map(Json::text).map(String::from).collect();
                let members = class.objects("members")?;
                let members = members.iter().map(|member| Member::read(member, reading));
                let members = members.collect::<Result<_>>()?;
                classes
                    .by_name
                    .insert(shortened(&class.text("name")).into(), Class { uses, members });
            }
            Ok(classes)
        })?
    }

    /// An element's properties and class, and then the defaults that they leave in place. `role` is what
    /// the element is: "tile", "tileset", "layer" or "object".
    pub fn tags(
        &self,
        element: &Element<'_>,
        role: &str,
        reading: &mut Reading<'_>,
    ) -> Result<Vec<Tag>> {
        let mut tags = Vec::new();
        self.add_properties(element, "", &mut tags, reading)?;
        let class = element.get("class").or(element.get("type")).map(shortened);
        if let Some(name) = class.filter(|name| !name.is_empty()) {
            tags.push(Tag::new(NameKind::Class, name));
            let may_have = |class: &Class| class.uses.is_empty() || class.uses.contains(role);
            if self.by_name.get(name).is_none_or(may_have) {
                let own = tags.len();
                self.add_defaults(name, "", &mut tags, 1, reading)?;
                tags[own..].iter_mut().for_each(|tag| tag.is_default = true);
            }
        }
        Ok(tags)
    }

    /// The members of a property of a class are named after it: `physics.solid`.
    fn add_properties(
        &self,
        element: &Element<'_>,
        prefix: &str,
        tags: &mut Vec<Tag>,
        reading: &mut Reading<'_>,
    ) -> Result<()> {
        for property in element.all("properties").flat_map(|list| list.all("property")) {
            let name = format!("{prefix}{}", property.get("name").unwrap_or_default());
            let class =
                property.get("propertytype").filter(|_| property.get("type") == Some("class"));
            if property.children.is_empty() && class.is_none() {
                let is_text =
                    !matches!(property.get("type"), Some("int" | "float" | "bool" | "object"));
                tags.push(
                    Tag::property(&name, property.get("value").unwrap_or(&property.text))
                        .typed(is_text),
                );
            }
            let prefix = format!("{}.", shortened(&name));
            self.add_properties(property, &prefix, tags, reading)?;
            class.map_or(Ok(()), |class| self.add_defaults(class, &prefix, tags, 1, reading))?;
        }
        Ok(())
    }

    /// Adds the members of a class that `tags` do not have yet.
    fn add_defaults(
        &self,
        class: &str,
        prefix: &str,
        tags: &mut Vec<Tag>,
        depth: usize,
        reading: &mut Reading<'_>,
    ) -> Result<()> {
        self.failure.clone().map_or(Ok(()), Err)?;
        if depth > self.by_name.len() + 1 {
            return Err(ReadError::whole(format_args!(
                "the project's class {} is a member of itself",
                quote(class)
            )));
        }
        reading.limits.check_nesting(depth)?;
        for member in self.by_name.get(class).into_iter().flat_map(|class| &class.members) {
            reading.take_copy(size_of::<Tag>() + prefix.len())?;
            for value in &member.values {
                let name = format!("{prefix}{}", value.name);
                reading.take_copy(
                    size_of::<Tag>() + name.len() + tags.len() + value.whole_value().len(),
                )?;
                if tags
                    .iter()
                    .all(|tag| tag.kind != NameKind::Property || *tag.name != *shortened(&name))
                {
                    tags.push(Tag::property(&name, value.whole_value()).typed(value.is_text));
                }
            }
            if let Some(class) = &member.class {
                let prefix = format!("{}.", shortened(&format!("{prefix}{}", member.name)));
                self.add_defaults(class, &prefix, tags, depth + 1, reading)?;
            }
        }
        Ok(())
    }
}

impl Member {
    fn read(member: &Object<'_>, reading: &mut Reading<'_>) -> Result<Self> {
        let (name, mut values) = (String::from(shortened(&member.text("name"))), Vec::new());
        add_values(&name, member.get("value"), &mut values, reading)?;
        let class = (member.text("type") == "class").then(|| member.text("propertyType").into());
        Ok(Self { name, class, values })
    }
}

/// An empty text is Tiled's default where none has been given, and says nothing.
fn add_values(
    name: &str,
    value: Json<'_>,
    tags: &mut Vec<Tag>,
    reading: &mut Reading<'_>,
) -> Result<()> {
    reading.take_copy(size_of::<Tag>() + name.len())?;
    if !value.is_object() {
        tags.extend(
            value
                .text()
                .filter(|text| !text.is_empty())
                .map(|text| Tag::property(name, &text).typed(value.is_text())),
        );
        return Ok(());
    }
    let mut members = value.object()?.0.into_iter();
    members.try_for_each(|(key, value)| {
        add_values(shortened(&format!("{name}.{key}")), value, tags, reading)
    })
}
