//! The costs to and from an index's landmarks, in a snapshot.
//!
//! Along a row of cells a cost tends to change by the same amount at each step. So the costs are kept
//! as runs of equal differences, in numbers of seven bits to a byte (LEB128).

use alloc::vec::Vec;

use wendway_graph::internal::Landmarks;

use super::bytes::{Reader, Sections, Tag, Writer, invalid};
use crate::ReadError;

const TAG: Tag = *b"MARK";

pub(super) fn write(file: &mut Writer, costs: &[u32]) {
    let mut last = 0;
    let steps =
        costs.iter().map(|&cost| cost.wrapping_sub(core::mem::replace(&mut last, cost)) as i32);
    let mut steps = steps.peekable();
    file.section_with(TAG, |file| {
        put_short(file, costs.len() as u32);
        while let Some(step) = steps.next() {
            let repeats = core::iter::from_fn(|| steps.next_if_eq(&step)).count();
            // The sign goes in the lowest bit, so that a small fall is a small number too.
            put_short(file, (step << 1 ^ step >> 31) as u32);
            put_short(file, repeats as u32);
        }
    });
}

/// Reads the costs for a map of at most `nodes` cells or waypoints. The index checks them.
pub(super) fn read(sections: &mut Sections<'_>, nodes: usize) -> Result<Vec<u32>, ReadError> {
    let mut file = Reader(sections.remove(TAG).ok_or_else(|| invalid("an index has no costs"))?);
    let too_many = || invalid("an index has too many costs");
    let (mut costs, mut last, length) = (Vec::new(), 0_u32, get_short(&mut file)? as usize);
    if length > nodes.saturating_mul(Landmarks::MOST_ROWS) {
        return Err(too_many());
    }
    costs.try_reserve_exact(length).map_err(|_| ReadError::no_memory())?;
    while costs.len() < length {
        let (code, repeats) = (get_short(&mut file)?, get_short(&mut file)?);
        if repeats as usize >= length - costs.len() {
            return Err(too_many());
        }
        let step = code >> 1 ^ (code & 1).wrapping_neg();
        costs.extend((0..=repeats).map(|_| {
            last = last.wrapping_add(step);
            last
        }));
    }
    if file.0.is_empty() { Ok(costs) } else { Err(too_many()) }
}

fn put_short(file: &mut Writer, mut number: u32) {
    while number >= 0x80 {
        file.put(number as u8 | 0x80);
        number >>= 7;
    }
    file.put(number as u8);
}

fn get_short(file: &mut Reader<'_>) -> Result<u32, ReadError> {
    let mut number = 0;
    for shift in (0..u32::BITS).step_by(7) {
        let byte: u8 = file.get()?;
        number |= u32::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(invalid("a number is too long"))
}
