//! Near misses in spelling.

/// The `known` words that `typed` could be a slip for, nearest first, then in the order given.
///
/// A swap of two letters counts as one slip. Words under three letters get no suggestion, and only
/// words of six or more may have two slips.
pub fn near_misses<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let length = typed.chars().count();
    let allowed = match length {
        0..=2 => return Vec::new(),
        3..=5 => 1,
        _ => 2,
    };
    let mut near: Vec<(usize, &str)> = Vec::new();
    let letters =
        |word: &str| word.chars().fold(0_u64, |set, letter| set | 1 << (letter as u32 % 64));
    let typed_letters = letters(typed);
    for word in known {
        // Each letter that it lacks takes a slip, and counting those is far quicker.
        let lacking = || (typed_letters & !letters(word)).count_ones() as usize;
        if word.chars().count().abs_diff(length) > allowed || lacking() > allowed {
            continue;
        }
        let slips = strsim::osa_distance(typed, word);
        if (1..=allowed).contains(&slips) && !near.contains(&(slips, word)) {
            near.push((slips, word));
        }
    }
    near.sort_by_key(|(slips, _)| *slips);
    near.into_iter().map(|(_, word)| word).collect()
}

/// The first of the [`near_misses`].
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    near_misses(typed, known).first().copied()
}
