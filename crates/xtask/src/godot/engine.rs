//! Running Godot, and reading what it prints. Its exit status says nothing of errors, warnings or leaks.

use std::env;
use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

/// A script that meets an error while it waits never quits.
const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);
/// A test prints this, and a part of a message, for each error or warning that it causes on purpose.
const EXPECTED: &str = "EXPECT: ";
/// A script prints this, and a summary, when it has run to its end.
const PASSED: &str = "PASSED: ";
/// What a virtual screen's software renderer cannot do, and says so.
const OF_VIRTUAL_SCREEN: &str = "Could not set V-Sync mode";

#[derive(Clone, Debug)]
pub struct Engine {
    program: PathBuf,
    needs_screen: bool,
}

impl Engine {
    /// The program in an environment variable, or else the one called `name` on `PATH`.
    pub fn find(variable: &str, name: &str) -> Result<Self> {
        let wanted = env::var_os(variable)
            .map_or_else(|| format!("{name}{EXE_SUFFIX}").into(), PathBuf::from);
        let folders = env::var_os("PATH").unwrap_or_default();
        let on_path = env::split_paths(&folders).map(|folder| folder.join(&wanted));
        let program =
            on_path.chain([wanted.clone()]).find(|path| path.is_file()).with_context(|| {
                format!(
                    "cannot find {}; put Godot 4's `{name}` on PATH, or set {variable} to it",
                    wanted.display()
                )
            })?;
        Ok(Self { program: program.canonicalize()?, needs_screen: false })
    }

    pub fn on_virtual_screen(&self) -> Self {
        Self { needs_screen: true, ..self.clone() }
    }

    pub fn copy_to(&self, program: &Path) -> Result<Self> {
        fs::copy(&self.program, program)?;
        Ok(Self { program: program.into(), ..self.clone() })
    }

    /// Runs a test script, and returns its summary.
    pub fn run(&self, project: &Path, arguments: &str) -> Result<String> {
        summary(&self.run_tool(project, arguments)?)
    }

    /// Runs the engine in a project's folder, and returns all that it printed.
    pub fn run_tool(&self, project: &Path, arguments: &str) -> Result<String> {
        let mut command =
            Command::new(if self.needs_screen { Path::new("xvfb-run") } else { &self.program });
        if self.needs_screen {
            command.arg("-a").arg(&self.program);
        }
        // The engine's settings, caches and `user://` stay out of the developer's own.
        for variable in ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
            command.env(variable, project.join(".home"));
        }
        let log_path = project.join(".godot/output.log");
        let log = File::create(&log_path)?;
        command
            .current_dir(project)
            .args(arguments.split(' '))
            .stdout(log.try_clone()?)
            .stderr(log);
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let status = child.wait_timeout(TIME_LIMIT)?;
        if status.is_none() {
            child.kill()?;
        }
        let output = String::from_utf8_lossy(&fs::read(&log_path)?).into_owned();
        let mut faults = faults_in(&output);
        match status {
            None => faults.push(format!("it was still running after {TIME_LIMIT:?}")),
            Some(status) => {
                faults.extend((!status.success()).then(|| format!("it ended with {status}")))
            }
        }
        ensure!(faults.is_empty(), "{output}\n`godot {arguments}`:\n{}", faults.join("\n"));
        Ok(output)
    }
}

/// What a script said of itself when it ended.
pub fn summary(output: &str) -> Result<String> {
    let Some(summary) = output.lines().find_map(|line| line.strip_prefix(PASSED)) else {
        bail!("{output}\nthe script did not run to its end");
    };
    Ok(summary.into())
}

/// The errors, warnings and leaks that no test expected, and those that were expected and did not come.
fn faults_in(output: &str) -> Vec<String> {
    let (mut expected, mut faults) = (Vec::new(), Vec::new());
    for line in output.lines().filter(|line| !line.contains(OF_VIRTUAL_SCREEN)) {
        if let Some(part) = line.strip_prefix(EXPECTED) {
            expected.push(part);
        } else if ["ERROR", "WARNING", "leaked", "Leaked", "panic"]
            .iter()
            .any(|word| line.contains(word))
        {
            match expected.iter().position(|part| line.contains(part)) {
                Some(index) => _ = expected.remove(index),
                None => faults.push(format!("unexpected: {line}")),
            }
        }
    }
    faults.extend(expected.into_iter().map(|part| format!("expected, but not printed: {part}")));
    faults
}

#[cfg(test)]
mod tests {
    use super::faults_in;

    #[test]
    fn each_error_must_be_expected_once_and_beforehand() {
        for (output, faults) in [
            ("EXPECT: radius\nERROR: `radius` is -1\nPASSED: 1 test", 0),
            ("EXPECT: radius\nERROR: `radius` is -1\nERROR: `radius` is -1", 1),
            ("ERROR: `radius` is -1\nEXPECT: radius", 2),
            ("SCRIPT ERROR: Invalid call", 1),
            ("WARNING: ObjectDB instances leaked at exit", 1),
        ] {
            assert_eq!(faults_in(output).len(), faults, "{output}");
        }
    }
}
