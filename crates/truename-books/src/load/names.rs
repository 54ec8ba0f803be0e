//! The names that an entry answers to, where its author has not listed them.
//!
//! The heading `Level 1: Heavy Swing [General] *Feat 2*` is the entry `Heavy Swing`. Its id keeps
//! the whole heading, so that it does not move as these rules improve.

use rustc_hash::FxHashMap;
use truename::internal::{capitalise, collapse_spaces, key, slug};
use truename::names::numbers;

use super::plan::{Basis, Outline, Plan};
use crate::document::{Attributes, Content, Document, Heading, Style};
use crate::read::fields::Field;
use crate::read::file::File;

/// Words that number a heading, or a step on the way to it: `Level 3`, `Chapter 2`.
const STEP_WORDS: [&str; 9] =
    ["level", "tier", "rank", "circle", "grade", "chapter", "part", "step", "appendix"];

/// The plan for a heading that is an entry.
pub fn heading_plan(document: &Document, heading: &Heading, kind: &str, basis: Basis) -> Plan {
    let plain = plain_name(document, heading);
    let mut plan = Plan {
        kind: kind.to_owned(),
        sort_of: None,
        basis,
        name: heading.name.clone(),
        id_name: None,
        rank: u8::from(matches!(basis, Basis::Topic | Basis::Title)),
        aliases: Vec::new(),
        attributes: None,
    };
    match plain {
        None => {}
        // An author who writes braces has chosen the name.
        Some(plain) if !heading.braces.is_empty() => plan.aliases.push(plain),
        Some(plain) => {
            let whole = std::mem::replace(&mut plan.name, plain);
            plan.aliases.push(whole.clone());
            plan.id_name = Some(whole);
        }
    }
    if basis == Basis::Stated && heading.written.is_some() {
        plan.id_name.clone_from(&heading.written);
    }
    plan
}

/// A heading without what stands round its name, if there is any such thing.
pub fn plain_name(document: &Document, heading: &Heading) -> Option<String> {
    let is_one_run = document.paragraphs[heading.paragraph].runs.len() == 1;
    if is_one_run && heading.name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ') {
        return None;
    }
    let undecorated = without_decoration(document, heading);
    let whole = undecorated.as_deref().unwrap_or(&heading.name);
    let name = without_number(without_tags(without_emoji(whole)));
    let is_name = name.len() < heading.name.len() && name.contains(char::is_alphabetic);
    is_name.then(|| name.to_owned())
}

/// A heading without its ending in another style, or its icons: `Dodge *Feat 2*`.
fn without_decoration(document: &Document, heading: &Heading) -> Option<String> {
    let runs = document.paragraphs[heading.paragraph].runs.clone();
    let text = |run: usize| &document.text[document.runs[run].span.clone()];
    let first = runs.clone().find(|&run| text(run).contains(char::is_alphanumeric))?;
    let aside = Style::ITALIC | Style::SMALL | Style::RAISED | Style::CODE;
    let is_decoration = |&run: &usize| {
        let look = &document.looks[run];
        let is_icon = look.link.is_some()
            && text(run).chars().filter(|one| one.is_alphanumeric()).count() <= 1;
        (look.style - document.looks[first].style).intersects(aside)
            || look.content != Content::Text
            || is_icon
            || text(run).trim().is_empty()
    };
    let last = (first..runs.end).rev().find(|run| !is_decoration(run))?;
    let span = document.runs[runs.start].span.start..document.runs[last].span.end;
    let name = collapse_spaces(&document.text[span]);
    // In `Wand of *Fireball*` the italics are part of the name.
    let ends_phrase =
        name.rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_lowercase));
    let has_words_after = (last + 1..runs.end).any(|run| text(run).trim().len() > 2);
    (last + 1 < runs.end && !(ends_phrase && name.contains(' ') && has_words_after)).then_some(name)
}

/// A name without the emoji at either end.
fn without_emoji(name: &str) -> &str {
    name.trim_matches(|letter| {
        matches!(letter, ' ' | '\u{200d}' | '\u{2190}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f000}'..='\u{1faff}')
    })
}

/// `Heavy Swing`, of `Heavy Swing [General]*`.
fn without_tags(mut name: &str) -> &str {
    loop {
        name = name.trim_end_matches(['*', '†', '‡', ':', ' ']);
        match name.strip_suffix(']').and_then(|rest| rest.rsplit_once(" [")) {
            Some((before, _)) => name = before,
            None => return name,
        }
    }
}

/// `Rage`, of `Level 1: Rage` or `2.3. Rage`.
fn without_number(name: &str) -> &str {
    if let Some((before, after)) = name.split_once(": ")
        && is_step(before)
    {
        return after;
    }
    match name.split_once(' ') {
        Some((number, after))
            if number.starts_with(|first: char| first.is_ascii_digit())
                && number.contains(['.', ')'])
                && number.bytes().all(|byte| byte.is_ascii_digit() || b".)".contains(&byte)) =>
        {
            after
        }
        _ => name,
    }
}

/// Whether some words only number a step, as `3rd Level` and `Chapter 2` do.
pub fn is_step(words: &str) -> bool {
    let is_number = |word: &str| {
        word.starts_with(|digit: char| digit.is_ascii_digit())
            || word.len() == 1
            || numbers::ordinal(word).or(numbers::cardinal(word)).is_some()
    };
    match key(words).split(' ').collect::<Vec<_>>()[..] {
        [one, other] => {
            (STEP_WORDS.contains(&one) && is_number(other))
                || (is_number(one) && STEP_WORDS.contains(&other))
        }
        _ => false,
    }
}

/// The heading that titles a whole file: its first, if all the others are deeper.
pub fn title_heading(document: &Document) -> Option<&Heading> {
    let (first, others) = document.headings.split_first()?;
    others.iter().all(|other| other.level > first.level).then_some(first)
}

/// The plan for a whole file that is an entry, or a title.
pub fn file_plan(file: &File, kind: &str, basis: Basis) -> Plan {
    let (document, stem) = (&file.document, file.stem());
    let mut attributes = Attributes::default();
    let mut given = None;
    for (field, value) in &file.facts {
        match field {
            Field::Name => given = given.or(Some(collapse_spaces(value))),
            Field::Key("publisher" | "source") => {}
            // Hugo's aliases are addresses.
            Field::Key("aka") if value.starts_with('/') => {}
            Field::Key(key) => attributes.pairs.push((key.to_string(), without_links(value))),
            _ => {}
        }
    }
    let first = document.headings.first();
    let same = first.map(|one| one.name.clone()).filter(|title| key(title) == key(&stem));
    let id_name = given.clone().or(same).unwrap_or_else(|| stem.clone());
    let title = title_heading(document)
        .map(|heading| plain_name(document, heading).unwrap_or_else(|| heading.name.clone()));
    // A file's name is the note's own, unless it is a slug or is one with its title.
    let is_slug = !stem.contains(|letter: char| letter.is_uppercase() || letter == ' ');
    let stem_slug = slug(&stem);
    let is_stem = |name: &String| stem_slug.starts_with(&slug(name));
    let is_top = first.is_some_and(|heading| heading.level == 1);
    let title =
        title.filter(|title| (is_slug && is_top) || basis == Basis::Title || is_stem(title));
    let alias = attributes.all("aka").into_iter().find(|alias| is_slug && is_stem(alias));
    let from_slug = || {
        if is_slug {
            capitalise(&stem.replace(['-', '_'], " "))
        } else {
            without_emoji(&stem).to_owned()
        }
    };
    let name = given.or(title.clone()).or(alias).unwrap_or_else(from_slug);
    let aliases = title.filter(|title| key(title) != key(&name)).into_iter().collect();
    let (kind, name) = (kind.to_owned(), collapse_spaces(&name));
    Plan {
        kind,
        sort_of: None,
        basis,
        name,
        id_name: Some(id_name),
        rank: 0,
        aliases,
        attributes: Some(attributes),
    }
}

/// A value with a name for each wiki link: `Rogue`, for `[[Classes/Rogue|the rogue]]`.
pub fn without_links(value: &str) -> String {
    let mut parts = value.split("[[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (link, after) = part.split_once("]]").unwrap_or(("", part));
        let target = link.split('|').next().unwrap_or(link);
        plain.extend([target.rsplit(['/', '#']).next().unwrap_or(target), after]);
    }
    plain
}

/// `Climb`, of `Climb (Str)`.
pub fn without_brackets(name: &str) -> &str {
    name.split_once(" (").filter(|_| name.ends_with(')')).map_or(name, |(bare, _)| bare)
}

/// Lets `Climb (Str)` answer to `Climb`, where no other entry of its kind could. Where the author
/// has marked the entry, no entry of any kind may.
pub fn add_bare_names(outlines: &mut [Outline]) {
    let plans = || outlines.iter().flat_map(|outline| outline.plans.iter().flatten());
    let wanting = plans().filter(|plan| without_brackets(&plan.name) != plan.name);
    let mut rivals: FxHashMap<String, Vec<String>> =
        wanting.map(|plan| (key(without_brackets(&plan.name)), Vec::new())).collect();
    if rivals.is_empty() {
        return;
    }
    for plan in plans() {
        if let Some(kinds) = rivals.get_mut(&key(without_brackets(&plan.name))) {
            kinds.push(plan.kind.clone());
        }
    }
    for plan in outlines.iter_mut().flat_map(|outline| outline.plans.iter_mut().flatten()) {
        let bare = without_brackets(&plan.name);
        if bare == plan.name {
            continue;
        }
        let is_rival = |kind: &&String| plan.basis == Basis::Stated || **kind == plan.kind;
        let is_alone = rivals[&key(bare)].iter().filter(is_rival).nth(1).is_none();
        // Topics are told apart by where they are.
        if is_alone || matches!(plan.basis, Basis::Topic | Basis::Title) {
            plan.aliases.push(bare.to_owned());
        }
    }
}
