//! The scene file: how long to run, and each agent's start, destination and options.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use wendway::{AgentOptions, Map, PathOptions, Point, Space};

use super::json;
use super::options::OptionReader;

const DEFAULT_TICK: f64 = 1.0 / 30.0;
const DEFAULT_SECONDS: f64 = 120.0;
const SHORTEST_TICK: f64 = 1e-6;
const LONGEST_TICK: f64 = 60.0;
const MOST_TICKS: f64 = 1e6;
/// The most ticks of all agents together, which is also the most rows of a trace.
const MOST_STEPS: f64 = 1e9;

#[derive(Debug)]
pub struct Scene {
    /// The seconds of one update.
    pub tick: f64,
    /// How many updates the run may last.
    pub ticks: u32,
    pub agents: Vec<SceneAgent>,
}

#[derive(Debug)]
pub struct SceneAgent {
    pub at: Point,
    pub to: Option<Point>,
    pub options: AgentOptions,
}

impl Scene {
    /// `path` has the path options of an agent that gives none.
    pub fn read(bytes: &[u8], map: &Map, path: &PathOptions) -> Result<Self> {
        let mut scene = json::object(json::parse(bytes)?)?;
        json::check_keys(&scene, &["tick", "seconds", "agents"])?;
        let tick = json::take(&mut scene, "tick", json::number)?.unwrap_or(DEFAULT_TICK);
        let seconds = json::take(&mut scene, "seconds", json::number)?.unwrap_or(DEFAULT_SECONDS);
        let agents = json::take(&mut scene, "agents", |agents| match agents {
            Value::Array(agents) => Ok(agents),
            other => bail!("expected a list, but found {}", json::describe(&other)),
        })?;
        let agents = agents.context("\"agents\" is missing")?;
        let ticks = count_ticks(tick, seconds, agents.len())?;

        let (reader, is_flat) = (OptionReader::new(path)?, map.space() == Some(Space::Flat));
        let agents = agents.into_iter().enumerate().map(|(number, agent)| {
            read_agent(agent, &reader, is_flat).with_context(|| format!("agent {number}"))
        });
        Ok(Self { tick, ticks, agents: agents.collect::<Result<_>>()? })
    }
}

fn count_ticks(tick: f64, seconds: f64, agents: usize) -> Result<u32> {
    ensure!(
        (SHORTEST_TICK..=LONGEST_TICK).contains(&tick),
        "\"tick\" is {tick:?}, but must be from {SHORTEST_TICK} to {LONGEST_TICK} seconds"
    );
    ensure!(seconds >= 0.0, "\"seconds\" is {seconds:?}, but must not be negative");
    // A quotient that rounding has put just over a whole number must not add a tick.
    let ticks = (seconds / tick - 1e-6).ceil();
    let cure = "give fewer \"seconds\" or a longer \"tick\"";
    ensure!(
        ticks <= MOST_TICKS,
        "{seconds:?} seconds at a tick of {tick:?} are over the limit of {MOST_TICKS} ticks; {cure}"
    );
    ensure!(
        ticks * agents as f64 <= MOST_STEPS,
        "{agents} agents for {ticks} ticks are over the limit of {MOST_STEPS} steps; {cure}"
    );
    Ok(ticks as u32)
}

fn read_agent(agent: Value, reader: &OptionReader, is_flat: bool) -> Result<SceneAgent> {
    let mut agent = json::object(agent)?;
    let at = json::take(&mut agent, "at", |at| position(at, is_flat))?;
    agent.retain(|key, value| key != "to" || !value.is_null());
    let to = json::take(&mut agent, "to", |to| position(to, is_flat))?;
    let options = reader.read(agent, &["at", "to"])?;
    Ok(SceneAgent { at: at.context("\"at\" is missing")?, to, options })
}

fn position(given: Value, is_flat: bool) -> Result<Point> {
    let numbers = given.as_array().into_iter().flatten().cloned().map(json::number);
    match numbers.collect::<Result<Vec<_>>>()?[..] {
        [x, y] if is_flat => Ok([x as f32, y as f32].into()),
        [x, y, z] => Ok([x as f32, y as f32, z as f32].into()),
        _ => {
            let form = if is_flat { "[x, y]" } else { "[x, y, z]" };
            bail!("a position on this map is {form}, but found {}", json::describe(&given))
        }
    }
}
