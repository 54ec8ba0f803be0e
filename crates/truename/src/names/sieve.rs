//! A Bloom filter over the beginnings of words, which turns away most names unread.

use super::fold;

/// Longer beginnings would crowd the filter and turn away few more names.
const LONGEST_PREFIX: usize = 8;
const LANES: usize = 4;

/// One bit for each beginning of one word. They all lie in the lane that its first letter picks, so
/// testing a word takes one comparison. The default passes every sieve.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Probe {
    lane: u8,
    bits: u64,
}

impl Probe {
    /// The word need not be folded.
    pub(crate) fn of(word: &str) -> Self {
        if word.is_ascii() {
            Self::of_bytes(word.as_bytes())
        } else {
            Self::of_bytes(fold(word).as_bytes())
        }
    }

    fn of_bytes(word: &[u8]) -> Self {
        let mut probe = Self { lane: word.first().map_or(0, u8::to_ascii_lowercase), bits: 0 };
        let mut hash = 0_u64;
        for byte in word.iter().take(LONGEST_PREFIX) {
            hash = (hash.rotate_left(23) ^ u64::from(byte.to_ascii_lowercase()))
                .wrapping_mul(0x9e37_79b9_7f4a_7c15);
            probe.bits |= 1 << (hash >> 58);
        }
        probe
    }
}

/// The probes of all the words of a name.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sieve([u64; LANES]);

impl Sieve {
    pub(crate) fn add(&mut self, word: &str) {
        let probe = Probe::of(word);
        self.0[usize::from(probe.lane) % LANES] |= probe.bits;
    }

    /// False only if no word that was added begins with the probe's.
    #[inline]
    pub(crate) fn passes(&self, probe: Probe) -> bool {
        probe.bits & !self.0[usize::from(probe.lane) % LANES] == 0
    }
}

/// The first letters of some folded words. Other bytes share the letters' bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Initials(u32);

impl Initials {
    pub(crate) fn add(&mut self, word: &str) {
        self.0 |= 1 << (word.bytes().next().unwrap_or_default() % 32);
    }

    pub(crate) fn include(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}
