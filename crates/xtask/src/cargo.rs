//! Running Cargo for another target.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

/// A board that faults spins for ever.
const TIME_LIMIT: Duration = Duration::from_secs(15 * 60);

/// A place in the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

#[derive(Debug)]
pub struct Cargo(Command);

impl Cargo {
    /// `cargo SUBCOMMAND --target TARGET`, in a folder of the repository.
    pub fn new(folder: &str, subcommand: &str, target: &str) -> Self {
        let mut command = Command::new("cargo");
        command
            .current_dir(in_repository(folder))
            .args([subcommand, "--quiet", "--locked", "--target", target]);
        // These would override a board's linker flags, and move the files that are looked at.
        command.env_remove("RUSTFLAGS").env("CARGO_TARGET_DIR", in_repository("target"));
        Self(command)
    }

    /// Adds arguments, separated by spaces.
    pub fn args(mut self, arguments: &str) -> Self {
        self.0.args(arguments.split(' '));
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.0.env(name, value);
        self
    }

    pub fn run(self) -> Result<()> {
        self.finish(Stdio::inherit()).map(drop)
    }

    /// Runs the command and returns what it printed.
    pub fn output(self) -> Result<String> {
        self.finish(Stdio::piped())
    }

    fn finish(mut self, stdout: Stdio) -> Result<String> {
        let mut child =
            self.0.stdout(stdout).stderr(Stdio::inherit()).spawn().context("cannot run cargo")?;
        let reader =
            child.stdout.take().map(|stdout| thread::spawn(|| std::io::read_to_string(stdout)));
        let Some(status) = child.wait_timeout(TIME_LIMIT)? else {
            child.kill()?;
            bail!("{:?} was still running after {TIME_LIMIT:?}", self.0);
        };
        let output = reader.and_then(|reader| reader.join().ok()).transpose()?.unwrap_or_default();
        ensure!(
            status.success(),
            "{output}\n{:?} failed; docs/development.md lists the tools that it needs",
            self.0
        );
        Ok(output)
    }
}
