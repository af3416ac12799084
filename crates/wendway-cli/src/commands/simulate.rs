//! `wendway simulate`: a scene's agents, run on a map.

mod json;
mod options;
mod scene;
mod simulation;
mod trace;

use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;
use wendway::{Agent, AgentStatus};

use self::scene::Scene;
use self::simulation::Simulation;
use self::trace::Trace;
use super::Report;
use crate::arguments::SimulateArguments;
use crate::draw::{self, PictureFile, Trails};
use crate::files;

/// The text names at most this many of the agents that did not arrive.
const MOST_LISTED: usize = 10;

pub fn simulate(arguments: &SimulateArguments) -> Result<Report> {
    let SimulateArguments { map: map_file, scene: scene_file, search, .. } = arguments;
    let picture = arguments.picture.as_ref();
    let outputs = [arguments.trace.as_deref(), picture.map(PictureFile::path)];
    files::check_outputs(&[map_file, scene_file], outputs.into_iter().flatten())?;

    let name = |file: &Path| file.display().to_string();
    let reading = &search.reading;
    let map = files::read_map(map_file, &files::load(map_file, reading)?, reading)?;
    picture.map_or(Ok(()), |_| PictureFile::check(map_file, &map))?;
    let mut path = search.options(&map)?;
    // Agents use the map's own weights without a copy of them, and then have less to work out.
    path.weights = None;
    let scene = Scene::read(&files::load(scene_file, reading)?, &map, &path)
        .with_context(|| name(scene_file))?;
    let map = search.indexed(map, &path).with_context(|| name(map_file))?;
    let mut simulation = Simulation::new(map, &scene).with_context(|| name(scene_file))?;

    let mut trace = arguments.trace.as_deref().map(Trace::create).transpose()?;
    let mut trails = picture.map(|_| Trails::new(scene.agents.iter().map(|it| it.options.radius)));
    loop {
        if let Some(trace) = &mut trace {
            trace.record(simulation.ticks(), simulation.positions())?;
        }
        if let Some(trails) = &mut trails {
            trails.record(simulation.positions());
        }
        if simulation.is_over() {
            break;
        }
        simulation.step().with_context(|| name(scene_file))?;
    }

    let map = simulation.map()?;
    if let Some(file) = picture {
        let weights = &map.weights().cloned().unwrap_or_default();
        file.write(
            map_file,
            &draw::Scene { trails: trails.as_ref(), ..draw::Scene::of(map, weights) },
        )?;
    }
    trace.map_or(Ok(()), Trace::finish)?;
    Ok(report(&simulation)?.noting(map.notes()))
}

fn report(simulation: &Simulation<'_>) -> Result<Report> {
    let (agents, sent) = (simulation.positions().count(), simulation.sent().count());
    let late: Vec<_> =
        simulation.sent().filter(|(_, agent)| agent.status != AgentStatus::Arrived).collect();
    let (arrived, ticks) = (sent - late.len(), simulation.ticks());
    let simulated = simulation.seconds_at(ticks);
    let seconds =
        if late.is_empty() { simulation.seconds_at(simulation.last_arrival()) } else { simulated };
    let mean_update_us = simulation.mean_update_us();

    let mut text = String::new();
    for (number, agent) in late.iter().take(MOST_LISTED) {
        writeln!(text, "Agent {number} {} at {}", plight(agent), agent.position)?;
    }
    if late.len() > MOST_LISTED {
        writeln!(text, "{} more did not arrive", late.len() - MOST_LISTED)?;
    }
    let idle = if agents > sent { format!(", and {} idle", agents - sent) } else { String::new() };
    writeln!(text, "{arrived} of {sent} arrived in {seconds:.2} s{idle}")?;
    writeln!(
        text,
        "Simulated {simulated:.2} s in {ticks} ticks, {mean_update_us:.1} µs an update"
    )?;
    let json = json!({
        "agents": agents,
        "sent": sent,
        "arrived": arrived,
        "not_arrived": late.iter().map(|(number, _)| number).collect::<Vec<_>>(),
        "seconds": seconds,
        "ticks": ticks,
        "mean_update_us": mean_update_us,
    });
    Ok(Report { text, json, success: late.is_empty() })
}

fn plight(agent: &Agent) -> &'static str {
    match agent.status {
        AgentStatus::NoPath => "has no path, and is",
        _ if agent.is_stuck => "is stuck",
        _ if agent.is_planning => "is waiting for a path",
        _ => "is still on its way",
    }
}
