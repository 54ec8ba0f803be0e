//! Words and names as numbers, so that text is compared without being copied or hashed again.
//!
//! `Sea`, `sea` and `SEA` are all one [`WordCode`], which is the three bytes of `sea`. A [`Key`] is
//! a hash of some of those in order, so `Sea Legs` and `sea-legs` have one key. It is made a word
//! at a time, and so a search can lengthen a name without going over it again.

use smallvec::SmallVec;

/// The fraction of the golden ratio, in 64 bits: the usual multiplier for spreading a hash.
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// A 1 in each of eight bytes.
const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// A folded word or a mark. Up to eight bytes are kept whole, and more are hashed to 64 bits, at
/// which two words of one book will not collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WordCode(u64);

pub(super) type WordList = SmallVec<[WordCode; 4]>;

impl WordCode {
    /// What lies past either end of a passage.
    pub const NONE: Self = Self(0);

    /// The code of a word that is folded already.
    pub const fn of(folded: &str) -> Self {
        Self::of_bytes(folded.as_bytes())
    }

    const fn of_bytes(folded: &[u8]) -> Self {
        let (first, mut rest) = take_chunk(folded);
        let mut word = Self::short(first);
        while !rest.is_empty() {
            let (chunk, later) = take_chunk(rest);
            (word, rest) = (word.longer(chunk), later);
        }
        word
    }

    pub const fn of_mark(mark: char) -> Self {
        Self(mark as u64)
    }

    /// The same as [`Self::of`], for ASCII in either case.
    pub fn of_ascii(text: &[u8]) -> Self {
        let (first, mut rest) = take_chunk(text);
        let mut word = Self::short(in_lower_case(first));
        while !rest.is_empty() {
            let (chunk, later) = take_chunk(rest);
            (word, rest) = (word.longer(in_lower_case(chunk)), later);
        }
        word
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
        let words = key.as_bytes().split(|&byte| byte == b' ').filter(|word| !word.is_empty());
        Self::default().extended(words.map(WordCode::of_bytes))
    }

    pub fn of_words(words: &[WordCode]) -> Self {
        Self::default().extended(words.iter().copied())
    }

    #[inline]
    pub fn followed_by(self, word: WordCode) -> Self {
        Self(scramble(self.0.rotate_left(29)).wrapping_add(word.0))
    }

    /// One of so many buckets, over which keys are spread evenly.
    #[inline]
    pub fn bucket(self, buckets: usize) -> usize {
        let hash = self.0.wrapping_mul(GOLDEN_RATIO);
        ((u128::from(hash) * buckets as u128) >> 64) as usize
    }

    pub fn extended(self, words: impl IntoIterator<Item = WordCode>) -> Self {
        words.into_iter().fold(self, Self::followed_by)
    }
}

/// A Bloom filter of keys. It fits in the processor's cache, where a table of a book's names does
/// not, and it turns away nearly every word of a text.
#[derive(Debug)]
pub(super) struct KeyFilter(Box<[u64; Self::BLOCKS]>);

impl KeyFilter {
    /// That is 32 KiB, in which 20,000 keys set about one bit in seven.
    const BLOCKS: usize = 1 << 12;

    /// A key's block, and its two bits there. Having both in one block saves a load.
    #[inline]
    fn bits(key: Key) -> (usize, u64) {
        let hash = key.0.wrapping_mul(GOLDEN_RATIO);
        ((hash >> 52) as usize, 1 << (hash >> 46 & 63) | 1 << (hash >> 40 & 63))
    }

    pub fn insert(&mut self, key: Key) {
        let (block, bits) = Self::bits(key);
        self.0[block] |= bits;
    }

    #[inline]
    pub fn may_hold(&self, key: Key) -> bool {
        let (block, bits) = Self::bits(key);
        self.0[block] & bits == bits
    }
}

impl Default for KeyFilter {
    fn default() -> Self {
        Self(Box::new([0; Self::BLOCKS]))
    }
}

/// Up to eight bytes as a number, the first lowest, and the bytes after them.
#[inline]
const fn take_chunk(bytes: &[u8]) -> (u64, &[u8]) {
    if let Some((chunk, rest)) = bytes.split_first_chunk() {
        return (u64::from_le_bytes(*chunk), rest);
    }
    let (mut chunk, mut at) = (0, bytes.len());
    while at > 0 {
        at -= 1;
        chunk = chunk << 8 | bytes[at] as u64;
    }
    (chunk, &[])
}

/// The top bit of each of eight bytes that is an ASCII character from `first` to `last`.
#[inline]
fn bytes_within(chunk: u64, first: u8, last: u8) -> u64 {
    // Each sum sets a byte's top bit if the byte has reached that letter, and carries to no other.
    let low = chunk & (EACH_BYTE * 0x7f);
    let from_first = low + EACH_BYTE * u64::from(0x80 - first);
    let past_last = low + EACH_BYTE * u64::from(0x7f - last);
    from_first & !past_last & !chunk & (EACH_BYTE * 0x80)
}

#[inline]
fn in_lower_case(chunk: u64) -> u64 {
    // A small letter is its capital with 0x20 set, and that is the top bit moved down by two.
    chunk | bytes_within(chunk, b'A', b'Z') >> 2
}

/// The small ASCII letters that eight bytes begin with, and how many there are.
#[inline]
pub(super) fn leading_small_letters(chunk: u64) -> (u64, usize) {
    let others = !bytes_within(chunk, b'a', b'z') & (EACH_BYTE * 0x80);
    // This has each bit below the first other byte's top bit, and all of them if there is none.
    let below = others.wrapping_sub(1) & !others;
    let letters = if others == 0 { chunk } else { chunk & below >> 7 };
    (letters, others.trailing_zeros() as usize / 8)
}

/// A folded multiplication, by which every bit of the result depends on every bit of `value`.
const fn scramble(value: u64) -> u64 {
    let product = (value ^ 0x243f_6a88_85a3_08d3) as u128 * GOLDEN_RATIO as u128;
    product as u64 ^ (product >> 64) as u64
}
