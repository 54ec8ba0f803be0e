//! Plurals of single English nouns.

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
    if let Some(stem) = noun.strip_suffix("man").filter(|_| !NOT_MEN.contains(&noun)) {
        return vec![format!("{stem}men")];
    }
    if ["s", "x", "z", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) {
        return vec![format!("{noun}es")];
    }
    let after_consonant =
        |stem: &&str| !stem.is_empty() && !stem.ends_with(['a', 'e', 'i', 'o', 'u']);
    if let Some(stem) = noun.strip_suffix('y').filter(after_consonant) {
        return vec![format!("{stem}ies"), regular];
    }
    match noun.strip_suffix('o').filter(after_consonant) {
        Some(_) if OES_NOUNS.contains(&noun) => vec![format!("{noun}es"), regular],
        Some(_) => vec![regular, format!("{noun}es")],
        None => vec![regular],
    }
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
    let less_s = word.strip_suffix('s');
    if let Some(noun) = less_s.filter(|noun| NOUNS_IN_E.iter().any(|own| noun.ends_with(own))) {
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
    let nouns = endings
        .iter()
        .filter_map(|(plural, own)| Some(word.strip_suffix(plural)?.to_owned() + own));
    nouns.filter(|noun| noun.len() > 2).find(|noun| of(noun).iter().any(|plural| plural == word))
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
