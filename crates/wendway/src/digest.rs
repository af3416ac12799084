//! A hash that is the same on every platform.

use wendway_core::Point;
use wendway_core::internal::Fingerprint;

#[derive(Debug, Default)]
pub(crate) struct Digest(pub u64);

impl Digest {
    pub fn words(&mut self, words: impl IntoIterator<Item: Into<u64>>) {
        for word in words {
            let mut next = Fingerprint(0);
            next.toggle(&[self.0, word.into()]);
            self.0 = next.0;
        }
    }

    pub fn floats(&mut self, floats: impl IntoIterator<Item = f32>) {
        self.words(floats.into_iter().map(f32::to_bits));
    }

    pub fn points(&mut self, points: impl IntoIterator<Item = Point>) {
        self.floats(points.into_iter().flat_map(<[f32; 3]>::from));
    }
}
