//! A quick and generous guess at where a flight might end, so that few need to be tried.

use alloc::vec::Vec;

use wendway_core::math;

use super::level::{Level, Perch};
use crate::GridError;
use crate::memory::push;

/// The perches that a point could get to from `from`, by rising and then falling while it moves one way sideways. They need not
/// be real perches.
pub(super) fn landings(level: &Level<'_>, from: Perch) -> Result<Vec<Perch>, GridError> {
    let (character, [columns, rows]) = (level.character, level.size());
    let in_rows = |length: f32| (f64::from(length) / level.cell[1]).min(rows.into());
    let highest = (from.row - in_rows(character.jump_height) as i32 - 1).max(0);
    let lowest = (from.row + (in_rows(character.max_drop) + 1e-4) as i32).min(rows - 1);
    let rising = math::sqrt(2.0 * f64::from(character.jump_height) / level.gravity());
    // How many columns of cells a flight can cover on its way down to a row.
    let span = |row: i32| {
        let depth =
            f64::from(character.jump_height) + f64::from(row - from.row).max(0.0) * level.cell[1];
        let falling =
            math::sqrt(2.0 * depth / level.gravity()) + depth / f64::from(character.max_fall_speed);
        let run = (rising + falling) * f64::from(character.run_speed) + f64::from(character.width);
        (run / level.cell[0] + 2.0).min(columns.into()) as usize
    };
    let mut landings = Vec::new();
    for (way, first) in [(-1, (from.column - 1).div_euclid(2)), (1, from.column / 2)] {
        let column = |offset: usize| first + way * offset as i32;
        // For each column from the first, whether the point can be there in the row in hand.
        let mut reached = alloc::vec![true];
        let spread = |reached: &mut Vec<bool>, row: i32| {
            reached.resize(span(row).max(reached.len()), false);
            (0..reached.len()).fold(false, |is_beside, offset| {
                reached[offset] =
                    (is_beside || reached[offset]) && !level.blocks(column(offset), row);
                reached[offset]
            });
        };
        let mut risen = Vec::new();
        for row in (highest..=from.row).rev() {
            spread(&mut reached, row);
            push(&mut risen, reached.clone())?;
        }
        for row in highest..=lowest {
            for (offset, is_risen) in risen.pop().into_iter().flatten().enumerate() {
                reached[offset] |= is_risen;
            }
            spread(&mut reached, row);
            for (offset, is_reached) in reached.iter_mut().enumerate().filter(|cell| *cell.1) {
                let middle = Perch { row, column: 2 * column(offset) + 1 };
                if level.is_on_ladder(middle)
                    || (-1..=1).any(|beside| level.is_floor(column(offset) + beside, row + 1))
                {
                    [middle.beside(-way), middle, middle.beside(way)]
                        .into_iter()
                        .try_for_each(|to| push(&mut landings, to))?;
                }
                // A character may drop through the floor that it starts on.
                *is_reached =
                    !level.is_floor(column(offset), row + 1) || (row, offset) == (from.row, 0);
            }
            level.check_work()?;
            if row >= from.row && !reached.contains(&true) {
                break;
            }
        }
    }
    landings.sort_unstable();
    landings.dedup();
    Ok(landings)
}
