//! The scripts in the manual, as files for the tests to run.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cargo::in_repository;

const TESTS: &str = "tests/suites/manual.gd";
/// The most lines that the manual's first script may have.
const FIRST_SCRIPT_LINES: usize = 30;

/// Writes each GDScript block to the file that its first line names. It is an error if no test runs one.
pub fn extract(project: &Path) -> Result<()> {
    let manual = fs::read_to_string(in_repository("docs/godot.md"))?;
    let tests = fs::read_to_string(project.join(TESTS))?;
    for (index, (start, fence)) in manual.match_indices("```gdscript\n").enumerate() {
        let place = format!("docs/godot.md:{}", manual[..start].lines().count() + 1);
        let script = manual[start + fence.len()..].split("```").next().unwrap_or_default();
        let name = script
            .lines()
            .next()
            .and_then(|line| line.strip_prefix("# "))
            .filter(|it| it.ends_with(".gd"));
        let path = format!(
            "manual/{}",
            name.with_context(|| format!("{place}: start the script with `# NAME.gd`"))?
        );
        ensure!(tests.contains(&path), "{place}: nothing in {TESTS} runs {path}");
        let lines = script.lines().count();
        ensure!(
            index > 0 || lines <= FIRST_SCRIPT_LINES,
            "{place}: the first script has {lines} lines, and may have {FIRST_SCRIPT_LINES}"
        );
        super::write(&project.join(path), script)?;
    }
    Ok(())
}
