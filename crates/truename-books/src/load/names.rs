//! The names that an entry answers to, where its author has not listed them.
//!
//! The heading `Level 1: Heavy Swing [General] *Feat 2*` is the entry `Heavy Swing`. Its id keeps
//! the whole heading, so that it does not move as these rules improve.

use rustc_hash::FxHashMap;
use truename::internal::{capitalise, collapse_spaces, key, slug};
use truename::names::numbers;

use super::plan::{Basis, EntryPlan, Outline};
use crate::document::{Attributes, Content, Document, Heading, Look, Style};
use crate::read::fields::Fact;
use crate::read::file::File;

/// Words that number a heading, or a step on the way to it: `Level 3`, `Chapter 2`.
const STEP_WORDS: [&str; 9] =
    ["level", "tier", "rank", "circle", "grade", "chapter", "part", "step", "appendix"];

/// The plan for a heading that is an entry.
pub fn heading_plan(document: &Document, heading: &Heading, kind: &str, basis: Basis) -> EntryPlan {
    let plain = plain_name(document, heading);
    let mut plan = EntryPlan {
        kind: kind.to_owned(),
        sort_of: None,
        basis,
        name: heading.name.clone(),
        id_name: None,
        rank: u8::from(basis.is_topic()),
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
    if is_name { Some(name.to_owned()) } else { None }
}

/// A heading without its ending in another style, or its icons: `Dodge *Feat 2*`.
fn without_decoration(document: &Document, heading: &Heading) -> Option<String> {
    let runs = document.paragraphs[heading.paragraph].runs.clone();
    let text = |run: usize| &document.text[document.runs[run].span.clone()];
    let first = runs.clone().find(|&run| text(run).contains(char::is_alphanumeric))?;
    let first_style = document.looks[first].style;
    let last = (first..runs.end)
        .rfind(|&run| !is_decoration(&document.looks[run], text(run), first_style))?;
    if last + 1 == runs.end {
        return None;
    }
    let span = document.runs[runs.start].span.start..document.runs[last].span.end;
    let name = collapse_spaces(&document.text[span]);
    // In `Wand of *Fireball*` the italics are part of the name. Two bytes or fewer are only an
    // icon.
    let ends_in_small_word =
        name.rsplit_once(' ').is_some_and(|(_, word)| word.starts_with(char::is_lowercase));
    let has_words_after = (last + 1..runs.end).any(|run| text(run).trim().len() > 2);
    if ends_in_small_word && has_words_after { None } else { Some(name) }
}

/// Whether a run of a heading is no part of a name that begins in `name_style`.
fn is_decoration(look: &Look, text: &str, name_style: Style) -> bool {
    let aside = Style::ITALIC | Style::SMALL | Style::RAISED | Style::CODE;
    let is_icon =
        look.link.is_some() && text.chars().filter(|one| one.is_alphanumeric()).count() <= 1;
    (look.style - name_style).intersects(aside)
        || look.content != Content::Text
        || is_icon
        || text.trim().is_empty()
}

/// A name without the emoji at either end.
fn without_emoji(name: &str) -> &str {
    name.trim_matches(|letter| {
        let is_symbol = matches!(letter, '\u{2190}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}');
        // The joiner and the variation selector are parts of some emoji.
        is_symbol || matches!(letter, ' ' | '\u{200d}' | '\u{fe0f}')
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

/// Whether a title only sorts the entries under it, as `3rd Level`, `A` and `A–M` do.
pub fn is_grouping(title: &str) -> bool {
    key(title).split(' ').all(|word| word.chars().count() == 1) || is_step(title)
}

/// The heading that titles a whole file: its first, if all the others are deeper.
pub fn title_heading(document: &Document) -> Option<&Heading> {
    let (first, others) = document.headings.split_first()?;
    if others.iter().all(|other| other.level > first.level) { Some(first) } else { None }
}

/// The plan for a whole file that is an entry, or a title.
pub fn file_plan(file: &File, kind: &str, basis: Basis) -> EntryPlan {
    let (stem, attributes) = (file.stem(), front_matter_attributes(file));
    let given = file.values_of(Fact::Name).next().map(collapse_spaces);
    let id_name = match (&given, file.document.headings.first()) {
        (Some(given), _) => given.clone(),
        (None, Some(first)) if key(&first.name) == key(&stem) => first.name.clone(),
        (None, _) => stem.clone(),
    };
    let title = naming_title(&file.document, &stem, basis);
    let name = given.or(title.clone()).unwrap_or_else(|| name_from_stem(&stem, &attributes));
    EntryPlan {
        kind: kind.to_owned(),
        sort_of: None,
        basis,
        name: collapse_spaces(&name),
        id_name: Some(id_name),
        rank: 0,
        aliases: Vec::from_iter(title.filter(|title| key(title) != key(&name))),
        attributes: Some(Box::new(attributes)),
    }
}

/// What a note's front matter says, as a heading's braces would say it.
fn front_matter_attributes(file: &File) -> Attributes {
    let mut attributes = Attributes::default();
    for (field, value) in &file.facts {
        match field {
            Fact::Key("publisher" | "source") => {}
            // Hugo's aliases are addresses.
            Fact::Key("aka") if value.starts_with('/') => {}
            Fact::Key(key) => attributes.pairs.push((key.to_string(), without_links(value))),
            _ => {}
        }
    }
    attributes
}

/// A file's title, if that may name it. A note goes by its file's name, unless that is a slug or
/// begins with the title.
fn naming_title(document: &Document, stem: &str, basis: Basis) -> Option<String> {
    let heading = title_heading(document)?;
    let title = plain_name(document, heading).unwrap_or_else(|| heading.name.clone());
    let is_name =
        basis == Basis::Title || (is_slug(stem) && heading.level == 1) || begins_stem(&title, stem);
    if is_name { Some(title) } else { None }
}

/// `Low Sweep`, for `low-sweep-apg.md` if that is among its aliases, and otherwise `Low sweep apg`.
fn name_from_stem(stem: &str, attributes: &Attributes) -> String {
    if !is_slug(stem) {
        return without_emoji(stem).to_owned();
    }
    let alias = attributes.all("aka").into_iter().find(|alias| begins_stem(alias, stem));
    alias.unwrap_or_else(|| capitalise(&stem.replace(['-', '_'], " ")))
}

fn is_slug(stem: &str) -> bool {
    !stem.contains(|letter: char| letter.is_uppercase() || letter == ' ')
}

fn begins_stem(name: &str, stem: &str) -> bool {
    slug(stem).starts_with(&slug(name))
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
    if name.ends_with(')')
        && let Some((bare, _)) = name.split_once(" (")
    {
        return bare;
    }
    name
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
        if is_alone || plan.basis.is_topic() {
            plan.aliases.push(bare.to_owned());
        }
    }
}
