//! Running Cargo for another target.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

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
        let output =
            self.0.stdout(stdout).stderr(Stdio::inherit()).output().context("cannot run cargo")?;
        ensure!(
            output.status.success(),
            "{:?} failed; docs/development.md lists the tools that it needs",
            self.0
        );
        Ok(String::from_utf8(output.stdout)?)
    }
}
