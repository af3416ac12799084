//! The eight directions, and their forms as bits and as edge labels.

/// A step on a square grid. East is towards higher x, and south towards higher y.
// The bit operations here and in `pruning` rely on this order: the straight steps clockwise, then
// for each of them the diagonal that is 45° clockwise from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    East,
    South,
    West,
    North,
    SouthEast,
    SouthWest,
    NorthWest,
    NorthEast,
}

impl Direction {
    /// The four straight directions, then the four diagonals.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::South,
        Self::West,
        Self::North,
        Self::SouthEast,
        Self::SouthWest,
        Self::NorthWest,
        Self::NorthEast,
    ];

    /// How the step changes x and y.
    #[inline]
    #[allow(clippy::indexing_slicing)] // There are eight directions.
    pub const fn offset(self) -> (i32, i32) {
        const OFFSETS: &[(i8, i8); 8] =
            &[(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
        let (x, y) = OFFSETS[self as usize];
        (x as i32, y as i32)
    }

    /// Whether the step changes both x and y.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }

    /// The step that undoes this one.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_index(self as u8 ^ 2)
    }

    /// The direction at this place in [`ALL`](Self::ALL), modulo 8.
    #[doc(hidden)]
    #[inline]
    pub const fn from_index(index: u8) -> Self {
        match index % 8 {
            0 => Self::East,
            1 => Self::South,
            2 => Self::West,
            3 => Self::North,
            4 => Self::SouthEast,
            5 => Self::SouthWest,
            6 => Self::NorthWest,
            _ => Self::NorthEast,
        }
    }

    /// This direction's bit in a set of neighbours or moves.
    #[doc(hidden)]
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// The label of an edge in this direction: 8 to 15, since 0 means none.
    #[doc(hidden)]
    #[inline]
    pub const fn label(self) -> u8 {
        self as u8 | 8
    }

    /// Undoes [`label`](Self::label).
    #[doc(hidden)]
    #[inline]
    pub const fn from_label(label: u8) -> Option<Self> {
        if label & 8 == 0 { None } else { Some(Self::from_index(label)) }
    }
}

/// The directions in a set, in the order of [`Direction::ALL`].
#[inline]
pub fn directions(set: u8) -> impl Iterator<Item = Direction> {
    let mut set = u32::from(set);
    core::iter::from_fn(move || {
        let index = core::num::NonZeroU32::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(Direction::from_index(index as u8))
    })
}
