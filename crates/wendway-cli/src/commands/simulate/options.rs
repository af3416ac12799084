//! An agent's options, by their Lua names.
//!
//! Those names are the Rust fields', so the given values are laid over the serialized defaults, and an
//! option that the library gains needs no code here.

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wendway::{AgentOptions, Algorithm, PathOptions, Weights};

use super::json::{self, Object};

/// JSON has no infinity, but this number becomes one as an `f32`.
const INFINITY: f64 = f64::MAX;

const ALGORITHMS: [Algorithm; 8] = [
    Algorithm::Auto,
    Algorithm::AStar,
    Algorithm::JumpPoints,
    Algorithm::Shortest,
    Algorithm::Corridor,
    Algorithm::Indexed,
    Algorithm::Landmarks,
    Algorithm::Weighted,
];

/// Reads the options of a scene's agents.
pub struct OptionReader {
    agent: Object,
    path: Object,
}

impl OptionReader {
    /// `path` has the path options of an agent that gives none, and must have no weights.
    pub fn new(path: &PathOptions) -> Result<Self> {
        let path = fields(path, &["weights", "snap", "band", "sight"])?;
        let mut agent = fields(&AgentOptions::default(), &[])?;
        agent.insert("path".to_owned(), path.clone().into());
        Ok(Self { agent, path })
    }

    /// `other_keys` are those that the caller has already taken from `given`.
    pub fn read(&self, mut given: Object, other_keys: &[&str]) -> Result<AgentOptions> {
        let path = json::take(&mut given, "path", |path| self.read_path(json::object(path)?))?;
        let options: AgentOptions = overlay(&self.agent, given, other_keys)?;
        Ok(match path {
            Some(path) => options.with_path(path),
            None => options,
        })
    }

    fn read_path(&self, mut given: Object) -> Result<PathOptions> {
        for key in ["overrides", "band", "aim", "sight"] {
            json::take::<()>(&mut given, key, |_| {
                bail!("this is for one query, not for an agent")
            })?;
        }
        let algorithm = json::take(&mut given, "algorithm", algorithm)?;
        let weights = json::take(&mut given, "weights", weights)?;
        let mut options: PathOptions = overlay(&self.path, given, &[])?;
        options.algorithm = algorithm.unwrap_or(options.algorithm);
        options.weights = weights.map(Box::new);
        Ok(options)
    }
}

/// The fields of a struct. Infinity and `None` are both serialized as null, so the `optional` fields are named.
fn fields(defaults: &impl Serialize, optional: &[&str]) -> Result<Object> {
    let mut fields = json::object(serde_json::to_value(defaults)?)?;
    for (key, value) in &mut fields {
        if value.is_null() && !optional.contains(&key.as_str()) {
            *value = INFINITY.into();
        }
    }
    Ok(fields)
}

fn overlay<T: DeserializeOwned>(
    defaults: &Object,
    given: Object,
    other_keys: &[&str],
) -> Result<T> {
    let known = other_keys.iter().copied().chain(defaults.keys().map(String::as_str));
    json::check_keys(&given, &known.collect::<Vec<_>>())?;
    let mut fields = defaults.clone();
    // Checking after each key lets an error name it.
    for (key, value) in given {
        fields.insert(key.clone(), as_in_lua(value));
        T::deserialize(&fields).map_err(|error| {
            let cause = error.to_string().replace("expected f32", "expected a number");
            anyhow!(
                "{key:?}: {}",
                cause.replace("expected u32", "expected a whole number from 0 to 4294967295")
            )
        })?;
    }
    Ok(T::deserialize(&fields)?)
}

/// As in Lua, 2.0 is a whole number. `"inf"` stands for `math.huge`.
fn as_in_lua(value: Value) -> Value {
    match value.as_f64() {
        Some(number) if f64::from(number as u32) == number => (number as u32).into(),
        None if value == "inf" => INFINITY.into(),
        _ => value,
    }
}

fn algorithm(given: Value) -> Result<Algorithm> {
    let names = ALGORITHMS.map(|algorithm| algorithm.to_string());
    let place = names.iter().position(|name| given == **name).with_context(|| {
        format!("expected one of {}, but found {}", names.join(", "), json::describe(&given))
    })?;
    Ok(ALGORITHMS[place])
}

fn weights(given: Value) -> Result<Weights> {
    let mut given = json::object(given)?;
    let weight = |value| json::number(as_in_lua(value)).map(|weight| weight as f32);
    let uniform = json::take(&mut given, "default", |value| Ok(Weights::uniform(weight(value)?)?))?;
    let mut weights = uniform.unwrap_or_default();
    for (key, value) in given {
        let Ok(kind) = key.parse() else {
            bail!("unknown key {key:?}; the keys are kinds from 0 to 255, and default");
        };
        let set = weight(value).and_then(|weight| Ok(weights.set(kind, weight)?));
        set.with_context(|| format!("{key:?}"))?;
    }
    Ok(weights)
}
