//! Hashes of a map's contents that an edit can update.

/// A hash of a set of facts, whatever the order in which they came and went. As a map's revision, it
/// tells a search of both an edit and another map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    /// Adds a fact, or takes it away again.
    #[inline]
    pub fn toggle(&mut self, fact: &[u64]) {
        self.0 ^= fact.iter().fold(0, |hash, &number| scramble(hash ^ number));
    }
}

/// Spreads a number's bits over the word, with the constants of SplitMix64.
#[inline]
fn scramble(number: u64) -> u64 {
    let mut bits = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    for (shift, factor) in [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB), (31, 1)] {
        bits = (bits ^ bits >> shift).wrapping_mul(factor);
    }
    bits
}
