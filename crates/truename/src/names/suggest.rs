//! Near misses in spelling.
//!
//! A slip is one letter added, dropped or changed, or two neighbours swapped. Counting slips takes
//! time, so a word is first ruled out by its length, and then by the letters that it lacks.
//!
//! ```text
//! swrod  among  sword, word, shield  ->  sword
//! ```

/// The `known` words that `typed` could be a slip for, nearest first, then in the order given.
///
/// Words under three letters get no suggestion, and only words of six or more may have two slips.
/// With more than that, too little of the word is left to know it by.
pub fn near_misses<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let length = typed.chars().count();
    let allowed = match length {
        0..=2 => return Vec::new(),
        3..=5 => 1,
        _ => 2,
    };
    let typed_letters = letter_set(typed);
    let mut near: Vec<(usize, &str)> = Vec::new();
    for word in known {
        // No word has more letters than bytes, and bytes need no counting.
        if word.len() + allowed < length || word.chars().count().abs_diff(length) > allowed {
            continue;
        }
        let lacking = (typed_letters & !letter_set(word)).count_ones() as usize;
        if lacking > allowed || near.iter().any(|&(_, found)| found == word) {
            continue;
        }
        let slips = slips_between(typed, word);
        if (1..=allowed).contains(&slips) {
            near.push((slips, word));
        }
    }
    near.sort_by_key(|(slips, _)| *slips);
    near.into_iter().map(|(_, word)| word).collect()
}

/// The fewest slips that turn one text into the other. It takes time for each pair of their
/// letters.
pub(crate) fn slips_between(typed: &str, meant: &str) -> usize {
    strsim::osa_distance(typed, meant)
}

/// One bit for each letter of a word. Letters that share a bit only let more words through.
fn letter_set(word: &str) -> u64 {
    let mut set = 0;
    for letter in word.chars() {
        set |= 1 << (u32::from(letter) % 64);
    }
    set
}

/// The first of the [`near_misses`].
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    near_misses(typed, known).first().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_word_may_have_more_slips() {
        assert_eq!(near_misses("swrod", ["sword", "word", "shield"]), ["sword"]);
        assert_eq!(near_misses("lantrn", ["lanterns", "lantern"]), ["lantern", "lanterns"]);
        assert_eq!(nearest("ax", ["axe"]), None);
    }
}
