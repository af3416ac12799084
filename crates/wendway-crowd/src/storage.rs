//! Where a crowd keeps its bodies, and the memory that a step works in.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use crate::bins::Disc;
use crate::body::Body;
use crate::contacts::Move;
use crate::neighbours::Member;

/// A crowd's memory: [`Fixed`], or with the `alloc` feature `Growing`. No other type can implement this.
#[allow(private_bounds)]
pub trait Storage: Lists {}

pub(crate) trait Lists {
    /// Makes room for this many bodies in all, and returns whether that was possible.
    fn reserve(&mut self, count: usize) -> bool;

    fn bodies(&self) -> &[Body];

    /// The memory for the first `count` bodies, which must have been reserved.
    fn parts(&mut self, count: usize) -> Parts<'_>;
}

/// Each list has an entry for each body, except that `ends` has two.
pub(crate) struct Parts<'a> {
    pub bodies: &'a mut [Body],
    pub ends: &'a mut [u32],
    pub discs: &'a mut [Disc],
    pub members: &'a mut [Member],
    pub moves: &'a mut [Move],
    pub touching: &'a mut [u32],
}

/// What fills the places that hold no body.
const VACANT: Body = Body::new([0.0; 3], 1.0, 0.0);

/// Memory for up to `N` bodies, with no allocator.
#[derive(Clone, Debug)]
pub struct Fixed<const N: usize> {
    bodies: [Body; N],
    ends: [[u32; 2]; N],
    discs: [Disc; N],
    members: [Member; N],
    moves: [Move; N],
    touching: [u32; N],
}

/// Memory that grows with the number of bodies, and is kept when they are removed.
#[cfg(feature = "alloc")]
#[derive(Clone, Debug, Default)]
pub struct Growing {
    bodies: Vec<Body>,
    ends: Vec<[u32; 2]>,
    discs: Vec<Disc>,
    members: Vec<Member>,
    moves: Vec<Move>,
    touching: Vec<u32>,
}

impl<const N: usize> Default for Fixed<N> {
    fn default() -> Self {
        Self {
            bodies: [VACANT; N],
            ends: [[0; 2]; N],
            discs: [Disc::default(); N],
            members: [Member::default(); N],
            moves: [Move::default(); N],
            touching: [0; N],
        }
    }
}

/// The methods that read alike for arrays and vectors.
macro_rules! slices {
    () => {
        #[inline]
        fn bodies(&self) -> &[Body] {
            &self.bodies
        }

        #[inline]
        fn parts(&mut self, count: usize) -> Parts<'_> {
            Parts {
                bodies: &mut self.bodies[..count],
                ends: self.ends[..count].as_flattened_mut(),
                discs: &mut self.discs[..count],
                members: &mut self.members[..count],
                moves: &mut self.moves[..count],
                touching: &mut self.touching[..count],
            }
        }
    };
}

impl<const N: usize> Storage for Fixed<N> {}

impl<const N: usize> Lists for Fixed<N> {
    fn reserve(&mut self, count: usize) -> bool {
        count <= N
    }

    slices!();
}

#[cfg(feature = "alloc")]
impl Storage for Growing {}

#[cfg(feature = "alloc")]
impl Lists for Growing {
    #[inline]
    fn reserve(&mut self, count: usize) -> bool {
        /// Places are numbered in 32 bits, and there are two bins for each.
        const MOST_BODIES: usize = (u32::MAX >> 2) as usize;

        fn grow<T: Copy>(list: &mut Vec<T>, count: usize, value: T) -> bool {
            let more = count.saturating_sub(list.len());
            list.try_reserve(more).map(|()| list.resize(list.len() + more, value)).is_ok()
        }
        // `bodies` grows last, so the other lists are never shorter.
        count <= self.bodies.len()
            || count <= MOST_BODIES
                && grow(&mut self.ends, count, [0; 2])
                && grow(&mut self.discs, count, Disc::default())
                && grow(&mut self.members, count, Member::default())
                && grow(&mut self.moves, count, Move::default())
                && grow(&mut self.touching, count, 0)
                && grow(&mut self.bodies, count, VACANT)
    }

    slices!();
}
