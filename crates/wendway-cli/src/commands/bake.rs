//! `wendway bake`: a level to a navmesh, or any map to a `.wway` file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use wendway_formats::{Format, Map, save, write_wway};
use wendway_navmesh::{Bake, NavMesh};

use super::Report;
use super::info::describe;
use crate::arguments::{BakeArguments, MapArguments, PictureArgument};
use crate::files::{self, Loaded};

pub fn bake(
    input: &Path,
    output: &Path,
    agent: &BakeArguments,
    reading: &MapArguments,
    picture: &PictureArgument,
) -> Result<Report> {
    ensure!(
        output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wway")),
        "{}: the name of the output must end in .wway",
        output.display()
    );
    let (bytes, name) = (files::load(input)?, input.display().to_string());
    let mut loaded = if matches!(Format::of(&bytes), Format::Obj | Format::Gltf) && !agent.ready {
        let (level, bar) = (files::read_geometry(input, &bytes, reading)?, ProgressBar::new(100));
        let mesh =
            NavMesh::bake(&level.faces, agent.settings().with_space(level.import.space), |share| {
                bar.set_position((share * 100.0) as u64)
            });
        bar.finish_and_clear();
        Loaded::new(name.clone(), level.format, Map::Mesh(mesh.context(name)?), reading)?
    } else {
        ensure!(
            agent.settings() == Bake::default(),
            "{name}: an agent's measures are for baking an OBJ or glTF level"
        );
        files::read_map(input, &bytes, reading)?
    };
    let (mut report, bytes) = (describe(&mut loaded, picture)?, write_wway(&loaded.map));
    save(output, &bytes).with_context(|| format!("{}: cannot write the file", output.display()))?;
    report.text += &format!("\nWrote    {}, {} bytes", output.display(), bytes.len());
    for (name, kind) in
        reading.terrain()?.iter().zip(1..=u8::MAX).filter(|_| loaded.format != Format::Wway)
    {
        report.text +=
            &format!("\nIn it, {name:?} is kind {kind}; give its weight as --cost {kind}=W");
    }
    report.json["file_bytes"] = bytes.len().into();
    Ok(report)
}
