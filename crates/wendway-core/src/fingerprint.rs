//! Hashes of a map's contents that an edit can update.

/// A hash of a set of facts, such as "this edge has this cost", that does not depend on the order
/// in which they were added and removed (as in Zobrist hashing). Used as a map's revision, it lets
/// a search notice both that its map was edited and that it was given a different map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(pub u64);

impl Fingerprint {
    /// Adds a fact to the set, or removes the fact if the set already has it.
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
