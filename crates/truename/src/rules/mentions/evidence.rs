//! Whether some words are a name, and of what kind.

use super::conventions::Suggested;
use super::site::Site;
use super::{Evidence, Linker};
use crate::rules::tokens::Class;
use crate::rules::{KindId, Origin, Resolution};

pub(super) enum Judgement {
    Name(Resolution, Evidence),
    /// The words are spoken for, and no part of them is linked.
    LeftAlone,
    NoSign,
}

/// The trial of one site against each sort of evidence, strongest first.
struct Trial<'a> {
    linker: &'a Linker<'a>,
    site: &'a Site<'a>,
    from: Origin<'a>,
    /// The citing entry's kind, if the words are its name.
    own_kind: Option<KindId>,
    /// Stands unless weaker evidence finds one entry.
    ambiguity: Option<(Resolution, Evidence)>,
}

impl Linker<'_> {
    pub(super) fn judge(&self, site: &Site, label: Option<&Suggested>, from: Origin) -> Judgement {
        let key = &site.term.key;
        if let Some(&entry) = self.signs.force.get(key) {
            return Judgement::Name(Resolution::Found(entry), Evidence::Marked);
        }
        let is_own = |entry| {
            site.term.kinds.contains(&self.book.entry(entry).kind)
                && self.book.named(key).any(|candidate| candidate.entry == entry)
        };
        let own_kind =
            from.entry.filter(|&entry| is_own(entry)).map(|entry| self.book.entry(entry).kind);
        let mut trial = Trial { linker: self, site, from, own_kind, ambiguity: None };
        let judgement = trial.run(label).or_else(|| {
            trial.ambiguity.map(|(resolution, evidence)| Judgement::Name(resolution, evidence))
        });
        match judgement {
            Some(_) if self.is_forbidden(site) => Judgement::LeftAlone,
            None if own_kind.is_some() && !site.is_italic() => Judgement::LeftAlone,
            judgement => judgement.unwrap_or(Judgement::NoSign),
        }
    }

    pub(super) fn is_forbidden(&self, site: &Site) -> bool {
        let Site { tokens, start, end, term } = *site;
        if !self.signs.may_forbid(&term.key) {
            return false;
        }
        let is_listed = |from: usize, to: usize| {
            tokens.get(from..to).is_some_and(|words| words.iter().all(|word| !word.is_mark()))
                && self.signs.never.contains(&tokens.key(from..to))
        };
        self.signs.never.contains(&term.key)
            || is_listed(start, end + 1)
            || start.checked_sub(1).is_some_and(|from| is_listed(from, end))
    }
}

impl Trial<'_> {
    fn run(&mut self, label: Option<&Suggested>) -> Option<Judgement> {
        let (site, book) = (self.site, self.linker.book);
        let signs = &self.linker.signs;
        let is_everyday = signs.everyday.contains(&site.term.key);
        let stands_out = site.is_italic() || site.is_capitalised();
        // `fear spells` are a sort of spell, and not the spell Fear.
        let kind_after = site
            .kind_after(book.taxonomy())
            .filter(|&(_, is_singular)| {
                stands_out || site.is_phrase() || (is_singular && !is_everyday)
            })
            .filter(|_| !site.is_in_compound())
            .map(|(kind, _)| kind);
        let kind_before = stands_out.then(|| site.kind_before(book.taxonomy())).flatten();
        let named =
            kind_after.into_iter().chain(kind_before).filter(|&kind| book.has_entries_of(kind));
        let mut beside: Vec<KindId> = named.collect();
        if stands_out || !is_everyday {
            beside.extend(signs.cued(site));
        }
        self.try_kinds(&Suggested::InTurn(beside), Evidence::KindWord)
            .or_else(|| self.after_label(label?))
            .or_else(|| self.in_italics())
            .or_else(|| self.with_capitals())
            .or_else(|| self.alone())
            .or_else(|| if is_everyday { None } else { self.unadorned() })
            .or_else(|| self.try_kinds(&Suggested::InTurn(vec![kind_after?]), Evidence::KindWord))
    }

    fn after_label(&mut self, kinds: &Suggested) -> Option<Judgement> {
        let site = self.site;
        let is_item = site.ends_item()
            && (site.begins_item() || site.is_phrase() || site.follows_capital_or_number());
        is_item.then(|| self.try_kinds(kinds, Evidence::Label))?
    }

    fn in_italics(&mut self) -> Option<Judgement> {
        let (site, signs) = (self.site, &self.linker.signs);
        if !site.is_italic() || (site.is_italic_heading() && !site.is_phrase()) {
            return None;
        }
        if site.is_phrase() || (site.begins_italic_item() && site.ends_italic_item()) {
            return self.try_kinds(&signs.italics, Evidence::Italics);
        }
        // The last word of *wand of sleep* is a name. That of *+1 steel shield* is not.
        let has_number = site.short_italics()?.iter().any(|token| token.class == Class::Number);
        self.try_kinds(&signs.within_italics, Evidence::Italics).or_else(|| {
            let is_last =
                site.ends_italic_item() && !has_number && !signs.everyday.contains(&site.term.key);
            (is_last && !site.is_in_longer_title())
                .then(|| self.try_kinds(&signs.italics, Evidence::Italics))?
        })
    }

    fn with_capitals(&mut self) -> Option<Judgement> {
        let (site, signs) = (self.site, &self.linker.signs);
        let kinds = match &signs.capitals {
            _ if !site.is_capitalised() => return None,
            Suggested::Among(_) if site.is_phrase() => &signs.any,
            kinds if site.is_phrase() => kinds,
            _ if site.is_in_longer_title() || signs.ordinary.contains(&site.term.key) => {
                return None;
            }
            kinds => kinds,
        };
        self.try_kinds(kinds, Evidence::Capitals)
    }

    fn alone(&mut self) -> Option<Judgement> {
        let signs = &self.linker.signs;
        if !self.site.is_alone() || signs.ordinary.contains(&self.site.term.key) {
            return None;
        }
        let kinds = [signs.capitals.kinds(), signs.italics.kinds()].concat();
        self.try_kinds(&Suggested::Among(kinds), Evidence::Alone)
    }

    fn unadorned(&mut self) -> Option<Judgement> {
        let (site, signs, book) = (self.site, &self.linker.signs, self.linker.book);
        if self.own_kind.is_some() || site.is_in_compound() {
            return None;
        }
        let is_phrase = site.is_phrase() && book.taxonomy().find_key(&site.term.key).is_none();
        let phrase = is_phrase.then(|| self.try_kinds(&signs.phrases, Evidence::Phrase));
        // Some stranger's feature may be called Break Free, but those words are seldom its name.
        let is_strangers = |entry| {
            book.entry(entry).parent.is_some() && book.in_family(&[entry], self.from).is_empty()
        };
        let phrase = phrase.flatten().filter(|judgement| {
            !matches!(judgement, Judgement::Name(Resolution::Found(entry), _) if is_strangers(*entry))
        });
        phrase.or_else(|| {
            // Where a kind is written in lower case, `Goblin` with a capital is something else.
            let is_other = site.is_capitalised() && site.tokens[site.start].class != Class::Upper;
            (!is_other).then(|| self.try_kinds(&signs.always, Evidence::Always))?
        })
    }

    fn try_kinds(&mut self, kinds: &Suggested, evidence: Evidence) -> Option<Judgement> {
        let (book, key) = (self.linker.book, &self.site.term.key);
        if self.own_kind.is_some_and(|own| kinds.kinds().contains(&own)) {
            return Some(Judgement::LeftAlone);
        }
        let resolution = match kinds {
            Suggested::Among(kinds) => {
                book.resolve_among(key, |kind| kinds.contains(&kind), self.from).some()
            }
            Suggested::InTurn(kinds) => kinds
                .iter()
                .filter(|&&kind| self.site.may_be(kind))
                .find_map(|&kind| book.resolve(key, Some(kind), &[], self.from).some()),
        }?;
        if resolution.found().is_some() {
            return Some(Judgement::Name(resolution, evidence));
        }
        self.ambiguity.get_or_insert((resolution, evidence));
        None
    }
}
