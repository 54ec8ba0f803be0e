//! A Bloom filter over the beginnings of words, which turns away most names unread.

use super::fold;

/// Longer beginnings would crowd the filter and turn away few more names.
const LONGEST_PREFIX: usize = 8;

/// One bit for each beginning of each word. A name can answer to a typed word only if its sieve
/// [covers](Self::covers) the word's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sieve([u64; 4]);

impl Sieve {
    pub(crate) fn of(folded: &str) -> Self {
        let mut sieve = Self::default();
        sieve.add(folded);
        sieve
    }

    /// Adds a word, folded or not.
    pub(crate) fn add(&mut self, word: &str) {
        if word.is_ascii() {
            self.add_bytes(word.as_bytes());
        } else {
            self.add_bytes(fold(word).as_bytes());
        }
    }

    fn add_bytes(&mut self, word: &[u8]) {
        let mut hash = 0_u64;
        for byte in word.iter().take(LONGEST_PREFIX) {
            hash = (hash.rotate_left(23) ^ u64::from(byte.to_ascii_lowercase()))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let bit = (hash >> 56) as usize;
            self.0[bit / 64] |= 1 << (bit % 64);
        }
    }

    #[inline]
    pub(crate) fn covers(&self, typed: &Self) -> bool {
        let missing = self.0.iter().zip(&typed.0);
        missing.fold(0, |all, (held, wanted)| all | (wanted & !held)) == 0
    }
}
