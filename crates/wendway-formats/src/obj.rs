//! Wavefront OBJ: only its vertices, faces and the names of materials matter here.

use alloc::vec::Vec;

use wendway_navmesh::Faces;

use crate::lines::{Line, lines, quote};
use crate::{Limits, ReadError};

/// `kind_of` gives a material's kind, or `None` if its faces are to be left out.
pub(crate) fn read(
    text: &str,
    kind_of: impl Fn(&str) -> Option<u8>,
    limits: &Limits,
) -> Result<Faces, ReadError> {
    let (mut faces, mut kind, mut ring, mut words) =
        (Faces::new(), Some(0), Vec::new(), Vec::new());
    // A face may name a vertex that comes later, so the highest is checked at the end.
    let mut highest: Option<(u32, Line<'_>)> = None;
    let mut lines = lines(text);
    while let Some(line) = lines.next() {
        words.clear();
        for text in core::iter::successors(Some(line.text), |text| {
            text.ends_with('\\').then(|| lines.next()).flatten().map(|line| line.text)
        }) {
            words.extend(
                text.trim_end_matches('\\')
                    .split_whitespace()
                    .take_while(|word| !word.starts_with('#')),
            );
        }
        match words[..] {
            ["v" | "V", x, y, z, ..] => {
                _ = faces.add_vertex(
                    [line.number("x", x)?, line.number("y", y)?, line.number("z", z)?]
                        .map(|at| at as f32),
                )
            }
            ["v" | "V", ..] => return Err(line.error("a vertex needs three numbers")),
            ["f" | "F", _, _, _, ..] => {
                for word in &words[1..] {
                    ring.push(index(line, word, faces.vertices().len())?);
                }
                highest = highest
                    .into_iter()
                    .chain(ring.iter().map(|&vertex| (vertex, line)))
                    .reduce(|a, b| if b.0 > a.0 { b } else { a });
                kind.into_iter().for_each(|kind| faces.add_face(ring.iter().copied(), kind));
                ring.clear();
            }
            ["f" | "F", ..] => return Err(line.error("a face needs at least three vertices")),
            [word, ..] if word.eq_ignore_ascii_case("usemtl") => {
                kind = kind_of(&words[1..].join(" "))
            }
            _ => {}
        }
        limits
            .check_polygons(faces.faces().len() as u64, faces.vertices().len() as u64)
            .map_err(|error| error.at(line.number))?;
    }
    match highest.filter(|&(vertex, _)| vertex as usize >= faces.vertices().len()) {
        Some((vertex, line)) => Err(line.error(format_args!(
            "the face uses vertex {}, but the file has only {}",
            vertex + 1,
            faces.vertices().len()
        ))),
        None => Ok(faces),
    }
}

/// A corner is a vertex's number, from 1 or back from the last so far, and then others that do not matter.
fn index(line: Line<'_>, corner: &str, so_far: usize) -> Result<u32, ReadError> {
    let index =
        corner.split('/').next().and_then(|word| word.parse::<i32>().ok()).and_then(|number| {
            match number {
                0 => None,
                1.. => Some(number as u32 - 1),
                _ => so_far.checked_add_signed(number as isize).map(|index| index as u32),
            }
        });
    index.ok_or_else(|| line.error(format_args!("{} is not the number of a vertex", quote(corner))))
}
