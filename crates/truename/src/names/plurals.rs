//! Plurals of single English nouns.
//!
//! A listed noun has its listed plurals, and any other goes by its ending. Where the rule is not
//! the plain `s`, that is often accepted too, since players type it: `dwarf` gives `dwarves` and
//! `dwarfs`.

use super::english::{
    NOT_MEN, NOUNS_IN_E, OES_NOUNS, UNCHANGING_NOUNS, VOICED_ENDINGS, irregular_plurals,
};

/// Every plural that a player might type for a lower-case `noun`, the usual one first.
///
/// ```
/// assert_eq!(truename::names::plurals::of("staff"), ["staves", "staffs"]);
/// ```
pub fn of(noun: &str) -> Vec<String> {
    let irregular = irregular_plurals(noun);
    if !irregular.is_empty() {
        return irregular.iter().map(|&plural| plural.to_owned()).collect();
    }
    let regular = format!("{noun}s");
    if VOICED_ENDINGS.iter().any(|ending| noun.ends_with(ending)) {
        let stem = noun.trim_end_matches('e').trim_end_matches('f');
        return vec![format!("{stem}ves"), regular];
    }
    if let Some(stem) = noun.strip_suffix("man")
        && !NOT_MEN.contains(&noun)
    {
        return vec![format!("{stem}men")];
    }
    if ["s", "x", "z", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        return vec![format!("{noun}es")];
    }
    if let Some(stem) = noun.strip_suffix('y')
        && ends_in_consonant(stem)
    {
        return vec![format!("{stem}ies"), regular];
    }
    if OES_NOUNS.contains(&noun) {
        return vec![format!("{noun}es"), regular];
    }
    if noun.strip_suffix('o').is_some_and(ends_in_consonant) {
        return vec![regular, format!("{noun}es")];
    }
    vec![regular]
}

fn ends_in_consonant(stem: &str) -> bool {
    !stem.is_empty() && !stem.ends_with(['a', 'e', 'i', 'o', 'u'])
}

/// The noun whose plural a lower-case word seems to be.
///
/// ```
/// use truename::names::plurals::singular;
/// assert_eq!(singular("classes").as_deref(), Some("class"));
/// assert_eq!(singular("races").as_deref(), Some("race"));
/// assert_eq!(singular("class"), None);
/// ```
pub fn singular(word: &str) -> Option<String> {
    if ["ss", "us", "is"].iter().any(|ending| word.ends_with(ending)) {
        return None;
    }
    if UNCHANGING_NOUNS.contains(&word) {
        return Some(word.to_owned());
    }
    if let Some(noun) = word.strip_suffix('s')
        && NOUNS_IN_E.iter().any(|own| noun.ends_with(own))
    {
        return Some(noun.to_owned());
    }
    // Each guess is kept only if the word is one of its plurals.
    let endings = [
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
        ("sses", "ss"),
        ("uses", "us"),
        ("oes", "o"),
        ("xes", "x"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("s", ""),
    ];
    for (plural_ending, singular_ending) in endings {
        let Some(stem) = word.strip_suffix(plural_ending) else { continue };
        let noun = [stem, singular_ending].concat();
        // `gas` is not the plural of `ga`, nor `ties` of `ty`.
        if noun.len() > 2 && of(&noun).iter().any(|plural| plural == word) {
            return Some(noun);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_singular_is_a_word() {
        let plurals =
            "elves knives curves heroes shoes bonuses statuses houses species zombies cities";
        let nouns: Vec<String> = plurals.split(' ').filter_map(super::singular).collect();
        assert_eq!(
            nouns.join(" "),
            "elf knife curve hero shoe bonus status house species zombie city"
        );
        assert_eq!(["status", "basis", "class"].map(super::singular), [None, None, None]);
    }

    #[test]
    fn the_usual_plural_comes_first() {
        for (noun, plural) in [
            ("topaz", "topazes"),
            ("ruby", "rubies"),
            ("key", "keys"),
            ("penknife", "penknives"),
            ("thief", "thieves"),
            ("shelf", "shelves"),
            ("roof", "roofs"),
            ("talisman", "talismans"),
            ("watchman", "watchmen"),
            ("mouse", "mice"),
            ("potato", "potatoes"),
            ("piano", "pianos"),
            ("sheep", "sheep"),
        ] {
            assert_eq!(super::of(noun)[0], plural);
        }
    }
}
