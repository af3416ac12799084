use std::fmt;

/// Red, green and blue. The named ones are chosen to stay apart for colour-blind eyes too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub u8, pub u8, pub u8);

#[allow(missing_docs)]
impl Colour {
    pub const OPEN: Self = Self(0xF7, 0xF5, 0xF0);
    pub const WALL: Self = Self(0x3A, 0x3F, 0x4B);
    /// What is not part of the map.
    pub const NOWHERE: Self = Self(0xB4, 0xB7, 0xBD);
    /// Ground that weighs less than 1.
    pub const CHEAP: Self = Self(0xD9, 0xB9, 0x8C);
    /// Ground that weighs more than 1.
    pub const DEAR: Self = Self(0x7F, 0xA8, 0x6B);
    pub const EXPANDED: Self = Self(0x8F, 0xC4, 0xEA);
    pub const WAITING: Self = Self(0xF5, 0xDF, 0x8C);
    pub const PATH: Self = Self(0xD5, 0x5E, 0x00);
    pub const START: Self = Self(0x00, 0x9E, 0x73);
    pub const GOAL: Self = Self(0x9B, 0x2F, 0xAE);

    /// A colour for one of many things, unlike those of the numbers next to it.
    pub fn numbered(number: usize) -> Self {
        const COLOURS: [Colour; 7] = [
            Colour::PATH,
            Colour(0x00, 0x72, 0xB2),
            Colour::START,
            Colour::GOAL,
            Colour(0xE6, 0x9F, 0x00),
            Colour(0x56, 0xB4, 0xE9),
            Colour(0xCC, 0x79, 0xA7),
        ];
        COLOURS[number % COLOURS.len()]
    }

    /// The colour this share of the way to `other`.
    #[must_use]
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |from: u8, to: u8| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * share).round() as u8
        };
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
