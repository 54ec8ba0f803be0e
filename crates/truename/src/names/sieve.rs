//! A Bloom filter over the beginnings of words, which turns away most names unread.
//!
//! Any word may be cut short, so a name's sieve has one bit for each beginning of each of its
//! words. A typed word's probe has a bit for each of its own beginnings. If the sieve lacks one of
//! those, no word of the name begins with it.
//!
//! ```text
//! sieve of "red sword"   r re red  s sw swo swor sword
//! probe of "swo"         s sw swo      passes
//! probe of "swan"        s sw swa swan is turned away, unless two hashes collide
//! ```

use super::fold;

/// Longer beginnings would crowd the filter and turn away few more names.
const LONGEST_PREFIX: usize = 8;
/// A name of a few words sets some tens of bits. Four lanes of 64 leave most of them clear, and a
/// [`Name`](super::Name) still fits in a cache line.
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
        /// 2⁶⁴ over the golden ratio, which mixes every bit of the input into the top ones.
        const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        let initial = word.first().copied().unwrap_or_default();
        let mut probe = Self { lane: initial.to_ascii_lowercase(), bits: 0 };
        let mut hash = 0_u64;
        for byte in word.iter().take(LONGEST_PREFIX) {
            hash = (hash.rotate_left(23) ^ u64::from(byte.to_ascii_lowercase()))
                .wrapping_mul(MULTIPLIER);
            // The top six bits pick one of the lane's 64.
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

    pub(crate) fn add_all(&mut self, other: &Self) {
        for (lane, bits) in self.0.iter_mut().zip(other.0) {
            *lane |= bits;
        }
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

    /// Whether each of the other's letters is among these.
    pub(crate) fn include(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }
}
