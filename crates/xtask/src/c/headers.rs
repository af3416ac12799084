//! The two headers.

use std::process::Command;

use anyhow::{Result, ensure};

use super::WARNINGS;
use crate::cargo::{self, in_repository};
use crate::generated::Generated;

/// Checks that they are fresh, and that they compile together.
pub fn check() -> Result<()> {
    let headers = [Generated::header()?, Generated::core_header()?];
    headers.iter().try_for_each(Generated::check)?;
    for header in &headers {
        // Microsoft's compiler reads source in the computer's own code page.
        let is_ascii = std::fs::read(in_repository(&header.path))?.is_ascii();
        ensure!(is_ascii, "{} is not ASCII; reword the Rust comment", header.path);
    }
    for (compiler, language) in [("cc", "-xc -std=c99"), ("c++", "-xc++ -std=c++17")] {
        let mut command = Command::new(compiler);
        command.args(language.split(' ')).args(WARNINGS).args(["-Wundef", "-fsyntax-only"]);
        for header in &headers {
            command.arg("-include").arg(in_repository(&header.path));
        }
        cargo::run(command.arg("/dev/null"))?;
    }
    println!("The headers compile as C99 and C++17");
    Ok(())
}

/// The names of the functions that a header declares and its library defines.
pub fn functions(header: &str) -> Vec<&str> {
    header
        .lines()
        .filter(|line| !line.starts_with("//") && !line.starts_with("extern"))
        .filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next())
        .filter(|name| name.starts_with("wendway_"))
        .collect()
}
