//! Words and names as numbers, so that text is compared without being copied or hashed again.

use smallvec::SmallVec;

/// A folded word or a mark. Up to eight bytes are kept whole, and more are hashed to 64 bits, at
/// which two words of one book will not collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Word(u64);

pub(super) type WordList = SmallVec<[Word; 4]>;

impl Word {
    /// What lies past either end of a passage.
    pub const NONE: Self = Self(0);

    pub const fn of(folded: &str) -> Self {
        let bytes = folded.as_bytes();
        let (mut word, mut at) = (Self::NONE, 0);
        while at < bytes.len() {
            let (mut chunk, mut place) = (0, 0);
            if let Some(whole) = bytes.split_at(at).1.first_chunk() {
                (chunk, place) = (u64::from_le_bytes(*whole), 8);
            }
            while place < 8 && at + place < bytes.len() {
                chunk |= (bytes[at + place] as u64) << (8 * place);
                place += 1;
            }
            word = if at == 0 { Self::short(chunk) } else { word.longer(chunk) };
            at += 8;
        }
        word
    }

    /// The same as [`Self::of`], for ASCII in either case.
    pub fn of_ascii(text: &[u8]) -> Self {
        let number = |bytes: &[u8]| {
            bytes
                .iter()
                .rev()
                .fold(0, |chunk, byte| chunk << 8 | u64::from(byte.to_ascii_lowercase()))
        };
        let mut chunks = text.chunks(8).map(number);
        let first = Self::short(chunks.next().unwrap_or_default());
        chunks.fold(first, Self::longer)
    }

    /// A word of up to eight bytes, the first lowest.
    pub const fn short(chunk: u64) -> Self {
        Self(chunk)
    }

    /// This word with up to eight more bytes.
    pub const fn longer(self, chunk: u64) -> Self {
        Self(scramble(self.0) ^ chunk)
    }

    /// Several words, for a constant.
    pub const fn all<const COUNT: usize>(folded: [&str; COUNT]) -> [Self; COUNT] {
        let (mut words, mut at) = ([Self::NONE; COUNT], 0);
        while at < COUNT {
            words[at] = Self::of(folded[at]);
            at += 1;
        }
        words
    }
}

/// Some words in order: what [`key`](super::key) gives, as a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key(u64);

impl Key {
    /// The number of a key in its written form.
    pub fn of(key: &str) -> Self {
        Self::default().extended(key.split(' ').filter(|word| !word.is_empty()).map(Word::of))
    }

    #[inline]
    pub fn then(self, word: Word) -> Self {
        Self(scramble(self.0.rotate_left(29)).wrapping_add(word.0))
    }

    /// A number below 2 to the power of `bits`, which is spread evenly over all keys.
    #[inline]
    pub fn bucket(self, bits: u32) -> usize {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - bits)) as usize
    }

    pub fn extended(self, words: impl IntoIterator<Item = Word>) -> Self {
        words.into_iter().fold(self, Self::then)
    }
}

/// A folded multiplication, by which every bit of the result depends on every bit of `value`.
const fn scramble(value: u64) -> u64 {
    let product = (value ^ 0x243f_6a88_85a3_08d3) as u128 * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}
