//! Joining vertices that are nearly one.

use alloc::vec::Vec;

use wendway_core::math;

use super::soup::Soup;
use super::{Map, Tolerance};
use crate::mesh::NONE;

/// Cells of the table are this many tolerances wide, so that most vertices need look in only one.
const CELL_WIDTH: f64 = 8.0;

/// Each vertex gives way to the first before it that is near enough and was kept, so nothing moves
/// further than the tolerance. Returns how many did.
pub(super) fn weld(soup: &mut Soup, tolerance: Tolerance) -> usize {
    let reach = [tolerance.level, tolerance.level, tolerance.height.into()];
    // The vertices kept in each cell, as linked lists.
    let (mut heads, mut next) =
        (Map::<[i64; 3], u32>::default(), alloc::vec![NONE; soup.vertices.len()]);
    let (mut kept_as, mut welded): (Vec<u32>, _) = (next.clone(), 0);
    for vertex in &mut soup.corners {
        if kept_as[*vertex as usize] == NONE {
            let spot = soup.vertices[*vertex as usize];
            let at = [spot.at.x.into(), spot.at.y.into(), f64::from(spot.height)];
            let cell = |shift: f64| {
                [0, 1, 2].map(|axis| {
                    math::rint(at[axis] / (reach[axis] * CELL_WIDTH).max(1e-6) + shift / CELL_WIDTH)
                        as i64
                })
            };
            let (low, high) = (cell(-1.0), cell(1.0));
            let cells = (low[0]..=high[0]).flat_map(|x| {
                (low[1]..=high[1]).flat_map(move |y| (low[2]..=high[2]).map(move |z| [x, y, z]))
            });
            let kept = cells.flat_map(|cell| {
                core::iter::successors(heads.get(&cell).copied(), |&other| {
                    Some(next[other as usize]).filter(|&next| next != NONE)
                })
            });
            let is_near = |&other: &u32| {
                let other = soup.vertices[other as usize];
                (other.at - spot.at).length() <= tolerance.level
                    && (other.height - spot.height).abs() <= tolerance.height
            };
            let twin = kept.filter(is_near).min();
            if twin.is_none() {
                next[*vertex as usize] = heads.insert(cell(0.0), *vertex).unwrap_or(NONE);
            }
            welded += usize::from(twin.is_some());
            kept_as[*vertex as usize] = twin.unwrap_or(*vertex);
        }
        *vertex = kept_as[*vertex as usize];
    }
    soup.walls
        .iter_mut()
        .for_each(|wall| *wall = (kept_as[wall.0 as usize], kept_as[wall.1 as usize]));
    soup.walls.retain(|wall| wall.0 != NONE && wall.1 != NONE);
    welded
}
