//! `wendway bake`: a level to a navmesh, any map to a `.wway` file, or a square grid to Rust or C constants.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use wendway::{BakeOptions, Format, Map};
use wendway_formats::load_beside;

use super::Report;
use super::info::describe;
use crate::arguments::{BakeArguments, MapArguments, PictureArgument};
use crate::constants::{Language, Level};
use crate::files;

pub fn bake(
    input: &Path,
    output: &Path,
    agent: &BakeArguments,
    reading: &MapArguments,
    picture: &PictureArgument,
) -> Result<Report> {
    let language = Language::of(output);
    ensure!(
        language.is_some()
            || output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wway")),
        "{}: the name of the output must end in .wway, or for constants in .rs or .h",
        output.display()
    );
    let (bytes, name) = (files::load(input, reading)?, input.display());
    let format = Format::of(&bytes);
    let (map, level) = if matches!(format, Format::Obj | Format::Gltf) && !agent.ready {
        let (options, bar) = (reading.options(format)?, ProgressBar::new(100));
        let read =
            Map::read_faces(&bytes, &options, |other| load_beside(input, other, &options.limits));
        let (mut level, import) = read.map_err(|error| files::explain(input, error))?;
        ensure!(
            agent.seed.is_empty() || agent.tile.is_none(),
            "--seed needs the whole level, so it cannot be given with --tile"
        );
        agent.seed.iter().for_each(|&seed| level.add_seed(seed));
        let settings = agent.settings().with_space(import.space);
        let progress = |share: f32| bar.set_position((share * 100.0) as u64);
        let mesh = match agent.tile {
            Some(corners) => Map::bake_tile(&level, settings, corners, progress),
            None => Map::bake(&level, settings, progress),
        };
        bar.finish_and_clear();
        let mesh = mesh.map_err(|error| files::explain(input, error))?;
        (reading.weighted(mesh.with_terrain_names(options.terrain))?, Some(level))
    } else {
        ensure!(
            agent.settings() == BakeOptions::default() && agent.seed.is_empty(),
            "{name}: an agent's measures and seeds are for baking an OBJ or glTF level"
        );
        let whole = files::read_map(input, &bytes, reading)?;
        let tile = agent.tile.map(|corners| whole.tile(corners)).transpose();
        (tile.map_err(|error| files::explain(input, error))?.unwrap_or(whole), None)
    };
    let map = agent.indexed(map, reading).with_context(|| input.display().to_string())?;
    let constants = language.map(|language| Level::of(&map).map(|level| (language, level)));
    let constants = constants.transpose().with_context(|| input.display().to_string())?;
    let mut report = describe(input, format, &map, level.as_ref(), picture)?;
    if let Some((language, level)) = constants {
        write_text(output, &language.write(&level, output))
            .with_context(|| format!("{}: cannot write the file", output.display()))?;
        report.text += &format!(
            "\nNo heap  {} bytes for the cells, and {} for a search's marks of them",
            level.cell_bytes(),
            wendway_core::search_bytes(level.width, level.height)
        );
        if level.scale > 1 {
            report.text += &format!("\nWeights  multiplied by {}, to make them whole", level.scale);
        }
        report.json["weight_scale"] = level.scale.into();
    } else {
        map.save(output)?;
    }
    let file_bytes = std::fs::metadata(output)?.len();
    report.text += &format!("\nWrote    {}, {file_bytes} bytes", output.display());
    report.json["file_bytes"] = file_bytes.into();
    Ok(report.noting(map.notes()))
}

fn write_text(path: &Path, text: &str) -> io::Result<()> {
    let mut draft = files::Draft::create(path)?;
    draft.writer.write_all(text.as_bytes()).and_then(|()| draft.finish())
}
