//! JSON that a person wrote: parsed strictly, and taken apart with errors that name the key.

use std::collections::HashSet;
use std::fmt;

use anyhow::{Context, Result, bail};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

pub type Object = serde_json::Map<String, Value>;

pub fn parse(bytes: &[u8]) -> Result<Value> {
    let text = str::from_utf8(bytes).context("the file is not UTF-8 text; save it as UTF-8")?;
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    let value = serde_json::from_str(text).context("this is not valid JSON")?;
    serde_json::from_str::<UniqueKeys>(text)?;
    Ok(value)
}

pub fn object(value: Value) -> Result<Object> {
    match value {
        Value::Object(object) => Ok(object),
        other => bail!("expected an object in braces, but found {}", describe(&other)),
    }
}

/// Takes `key` out of `object` and reads its value.
pub fn take<T>(
    object: &mut Object,
    key: &str,
    read: impl FnOnce(Value) -> Result<T>,
) -> Result<Option<T>> {
    object.remove(key).map(read).transpose().with_context(|| format!("{key:?}"))
}

pub fn number(value: Value) -> Result<f64> {
    value.as_f64().with_context(|| format!("expected a number, but found {}", describe(&value)))
}

pub fn check_keys(object: &Object, known: &[&str]) -> Result<()> {
    match object.keys().find(|key| !known.contains(&key.as_str())) {
        Some(key) => bail!("unknown key {key:?}; the keys are {}", known.join(", ")),
        None => Ok(()),
    }
}

pub fn describe(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("a list of {}", items.len()),
        Value::Object(_) => "an object".to_owned(),
        Value::String(text) => format!("the text {:?}", text.chars().take(40).collect::<String>()),
        other => other.to_string(),
    }
}

/// Any JSON in which no object has a key twice. A `Value` would silently keep the last.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($value:ty)?),)*) => {$(
        fn $method<E>(self $(, _: $value)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("JSON")
    }

    accept! { visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str), }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self, A::Error> {
        let mut keys = HashSet::new();
        while let Some((key, Self)) = entries.next_entry::<String, Self>()? {
            if let Some(key) = keys.replace(key) {
                return Err(A::Error::custom(format_args!("the key {key:?} is given twice")));
            }
        }
        Ok(self)
    }
}
