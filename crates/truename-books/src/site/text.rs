//! A chapter's Markdown as safe HTML with links, cut into the text of each entry.

use std::borrow::Cow;
use std::ops::Range;

use ammonia::UrlRelative;
use maud::html;
use pulldown_cmark::{CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use truename::names::collapse_spaces;
use truename::rules::{EntryId, key};

use super::addresses::{Addresses, encoded};
use super::images::Images;
use crate::book::Chapter;
use crate::linked::Link;
use crate::read::document::events;
use crate::{Book, Linked};

/// A preview is cut at about this many bytes.
const LONGEST_SUMMARY: usize = 260;

#[derive(Default)]
pub struct Body {
    pub html: String,
    /// Its first words, without its prerequisites.
    pub summary: String,
}

#[derive(Default)]
pub struct ChapterText {
    pub bodies: Vec<(EntryId, Body)>,
    /// Its text outside entries, with links to them in their places. It has none if that is all.
    pub html: Option<String>,
}

/// Whose text is being written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Owner {
    Chapter,
    Entry(EntryId),
    Note(String),
}

struct Renderer<'a> {
    book: &'a Book,
    chapter: &'a Chapter,
    addresses: &'a Addresses<'a>,
    /// The links that are not yet closed, last first.
    links: Vec<Link>,
    /// What closes each link and image that is open.
    closers: Vec<&'static str>,
    is_in_link: bool,
    owner: Owner,
    /// The level of the heading that the owner's own headings come under.
    level: usize,
    /// The end of a heading or of front matter that is not shown.
    skip_to: usize,
    events: indexmap::IndexMap<Owner, Vec<Event<'a>>>,
    notes: FxHashMap<Owner, Vec<String>>,
    has_own_text: bool,
    images: &'a Images,
}

pub fn render(
    linked: &Linked,
    addresses: &Addresses,
    images: &Images,
    first_only: bool,
) -> Vec<ChapterText> {
    let (book, sanitiser) = (linked.book, sanitiser());
    let chapters = book.chapters.par_iter().zip(linked.links_by_chapter(first_only));
    let texts = chapters.map(|(chapter, mut links)| {
        links.reverse();
        let renderer = Renderer {
            book,
            chapter,
            addresses,
            links,
            closers: Vec::new(),
            is_in_link: false,
            owner: Owner::Chapter,
            level: 1,
            skip_to: 0,
            events: indexmap::IndexMap::new(),
            notes: FxHashMap::default(),
            has_own_text: false,
            images,
        };
        if chapter.is_own { renderer.run(&sanitiser) } else { ChapterText::default() }
    });
    texts.collect()
}

/// Besides scripts and styles, it drops what would load from the network or lead nowhere.
fn sanitiser() -> ammonia::Builder<'static> {
    fn ours(address: &str) -> Option<Cow<'_, str>> {
        (address.starts_with("../entries/") || address.starts_with("../images/"))
            .then_some(address.into())
    }
    let mut builder = ammonia::Builder::new();
    builder.link_rel(None).url_relative(UrlRelative::Custom(Box::new(ours)));
    builder.add_allowed_classes("p", ["note", "contents"]).add_allowed_classes("div", ["table"]);
    builder.attribute_filter(|element, attribute, value| {
        let is_remote = (element, attribute) == ("img", "src") && !value.starts_with("../images/");
        (!is_remote).then_some(value.into())
    });
    builder
}

fn raw<'a>(html: impl Into<CowStr<'a>>) -> Event<'a> {
    Event::InlineHtml(html.into())
}

fn opening(address: &str) -> String {
    html! { a href=(address) {} }.into_string().replace("</a>", "")
}

impl<'a> Renderer<'a> {
    fn run(mut self, sanitiser: &ammonia::Builder) -> ChapterText {
        let headings = &self.chapter.document.headings;
        if headings.first().is_some_and(|heading| heading.level == 0) {
            self.enter(0);
        }
        let mut before_note = Vec::new();
        for (event, span) in events(self.chapter.file.readable()) {
            match event {
                _ if span.end <= self.skip_to => {}
                Event::Start(Tag::MetadataBlock(_)) => self.skip_to = span.end,
                Event::Start(Tag::Heading { .. }) => {
                    self.skip_to = span.end;
                    self.heading(
                        headings
                            .partition_point(|one| one.level == 0 || one.span.start < span.start),
                    );
                }
                Event::Start(Tag::FootnoteDefinition(label)) => {
                    before_note
                        .push(std::mem::replace(&mut self.owner, Owner::Note(label.to_string())));
                }
                Event::End(TagEnd::FootnoteDefinition) => {
                    self.owner = before_note.pop().unwrap_or(Owner::Chapter)
                }
                event => self.event(event, span),
            }
        }
        self.finish(sanitiser)
    }

    fn push(&mut self, event: Event<'a>) {
        self.has_own_text |=
            self.owner == Owner::Chapter && matches!(event, Event::Text(_) | Event::Html(_));
        self.events.entry(self.owner.clone()).or_default().push(event);
    }

    /// Moves to the text under a heading, and says whether the heading is an entry's own.
    fn enter(&mut self, heading: usize) -> bool {
        let entry = self.chapter.origin_under(Some(heading)).entry;
        let own = entry.map(|entry| self.book.places[entry.index()].1);
        self.owner = entry.map_or(Owner::Chapter, Owner::Entry);
        self.level = own.map_or(1, |own| self.chapter.document.headings[own].level.max(1));
        own == Some(heading)
    }

    fn heading(&mut self, at: usize) {
        let headings = &self.chapter.document.headings;
        let Some(heading) = headings.get(at) else { return };
        if self.enter(at) {
            let Owner::Entry(entry) = self.owner else { return };
            let line =
                html! { p .contents { a href=[self.addresses.link(entry)] { (heading.name) } } };
            let contents = self.events.entry(Owner::Chapter).or_default();
            let is_top = self.book.rules().entry(entry).parent.is_none();
            return contents.extend(is_top.then(|| raw(line.into_string())));
        }
        // The page has this for its title already.
        let is_title = match headings[0].level {
            0 => at == 1 && key(&heading.name) == key(&headings[0].name),
            level => at == 0 && level == 1,
        };
        if !is_title {
            let level = (heading.level + 1).saturating_sub(self.level).clamp(2, 6);
            let level = HeadingLevel::try_from(level).unwrap_or(HeadingLevel::H6);
            let name = html! { (heading.name) }.into_string();
            self.push(raw(format!("<{level}>{name}</{level}>")));
        }
    }

    fn event(&mut self, event: Event<'a>, span: Range<usize>) {
        match event {
            Event::Text(text) => self.text(text, span),
            Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                let found = self.links.iter().rev().take_while(|link| link.span.start < span.end);
                let found = found
                    .filter(|link| link.span.start >= span.start)
                    .map(|link| link.target)
                    .next();
                let entry =
                    self.chapter.links_within(span).first().map(|(_, entry)| *entry).or(found);
                let address = match link_type {
                    LinkType::Email => Some(format!("mailto:{dest_url}")),
                    _ if is_web(&dest_url) => Some(dest_url.to_string()),
                    _ => entry.and_then(|entry| self.addresses.link(entry)),
                };
                self.open(address.as_deref());
            }
            Event::Start(Tag::Image { dest_url, .. }) => self.image(&dest_url, span),
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let closer = self.closers.pop().unwrap_or_default();
                self.push(raw(closer));
            }
            Event::FootnoteReference(label) => {
                let notes = self.notes.entry(self.owner.clone()).or_default();
                let place = notes.iter().position(|own| **own == *label).unwrap_or(notes.len());
                notes.extend((place == notes.len()).then(|| label.to_string()));
                self.push(raw(format!("<sup>{}</sup>", place + 1)));
            }
            // A wide table scrolls by itself on a phone.
            Event::Start(Tag::Table(_)) => {
                [raw("<div class=\"table\">"), event].into_iter().for_each(|one| self.push(one))
            }
            Event::End(TagEnd::Table) => {
                [event, raw("</div>")].into_iter().for_each(|one| self.push(one))
            }
            event => self.push(event),
        }
    }

    fn open(&mut self, address: Option<&str>) {
        let address = address.filter(|_| !self.closers.contains(&"</a>"));
        self.push(raw(address.map(opening).unwrap_or_default()));
        self.closers.push(if address.is_some() { "</a>" } else { "" });
    }

    /// A picture of the book's is copied. Any other is a link, or only its words.
    fn image(&mut self, address: &str, span: Range<usize>) {
        let Some(image) = self.images.show(&self.chapter.file, address) else {
            let entry = self
                .chapter
                .links_within(span)
                .first()
                .and_then(|(_, entry)| self.addresses.link(*entry));
            return self.open(Some(address).filter(|address| is_web(address)).or(entry.as_deref()));
        };
        let source = &self.chapter.file.readable()[span.clone()];
        let words = source.trim_start_matches(['!', '[']).split([']', '|']).next();
        self.push(raw(html! { img src={ "../" (encoded(&image)) } alt=[words]; }.into_string()));
        self.skip_to = span.end;
    }

    /// Cuts text where links begin and end, and leaves out the brackets of marked spans.
    fn text(&mut self, text: CowStr<'a>, span: Range<usize>) {
        let (source, markup) = (self.chapter.file.readable(), &self.chapter.document.markup);
        let is_verbatim = source.get(span.clone()) == Some(&*text);
        let mut at = span.start;
        while at < span.end {
            while self
                .links
                .pop_if(|link| {
                    link.span.end <= at
                        || (link.is_written && self.closers.is_empty() && link.span.start <= at)
                })
                .is_some()
            {}
            let link = self
                .links
                .last()
                .filter(|link| !link.is_written)
                .map(|link| (link.span.clone(), link.target));
            let hidden = markup.get(markup.partition_point(|hidden| hidden.end <= at));
            let edges = link
                .iter()
                .map(|(span, _)| span)
                .chain(hidden)
                .flat_map(|span| [span.start, span.end]);
            let end = edges.filter(|&edge| edge > at && is_verbatim).fold(span.end, usize::min);
            if let Some((_, target)) =
                link.as_ref().filter(|(span, _)| span.start < end && !self.is_in_link)
                && let Some(address) =
                    self.addresses.link(*target).filter(|_| self.closers.is_empty())
            {
                self.push(raw(opening(&address)));
                self.is_in_link = true;
            }
            if !hidden.is_some_and(|hidden| hidden.contains(&at)) {
                self.push(Event::Text(if is_verbatim {
                    source[at..end].into()
                } else {
                    text.clone()
                }));
            }
            if link.is_none_or(|(span, _)| span.end <= end) && std::mem::take(&mut self.is_in_link)
            {
                self.push(raw("</a>"));
            }
            at = end;
        }
    }

    fn finish(self, sanitiser: &ammonia::Builder) -> ChapterText {
        let mut summaries = summaries(self.chapter);
        let html = |owner: &Owner| {
            let mut events = self.events.get(owner).cloned().unwrap_or_default();
            for (place, label) in self.notes.get(owner).into_iter().flatten().enumerate() {
                events.push(raw(format!("<p class=\"note\"><sup>{}</sup> ", place + 1)));
                let note = self.events.get(&Owner::Note(label.clone())).into_iter().flatten();
                let is_edge = |event: &&Event| {
                    matches!(event, Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
                };
                events.extend(
                    note.map(|event| if is_edge(&event) { raw(" ") } else { event.clone() }),
                );
                events.push(raw("</p>"));
            }
            let mut html = String::new();
            pulldown_cmark::html::push_html(&mut html, events.into_iter());
            sanitiser.clean(&html).to_string()
        };
        let bodies = self.events.keys().filter_map(|owner| {
            let Owner::Entry(entry) = owner else { return None };
            Some((
                *entry,
                Body { html: html(owner), summary: summaries.remove(entry).unwrap_or_default() },
            ))
        });
        let (bodies, html) = (bodies.collect(), self.has_own_text.then(|| html(&Owner::Chapter)));
        ChapterText { bodies, html }
    }
}

fn is_web(address: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| address.starts_with(scheme))
}

fn summaries(chapter: &Chapter) -> FxHashMap<EntryId, String> {
    let mut summaries: FxHashMap<EntryId, String> = FxHashMap::default();
    for block in chapter
        .document
        .blocks
        .iter()
        .filter(|block| block.prerequisite.is_none() && !block.in_table)
    {
        let Some(entry) = chapter.origin(block).entry else { continue };
        let summary = summaries.entry(entry).or_default();
        if !summary.ends_with('…') {
            *summary = collapse_spaces(&format!("{summary} {}", chapter.words(block)));
            if summary.len() > LONGEST_SUMMARY {
                let cut = summary.floor_char_boundary(LONGEST_SUMMARY);
                summary.truncate(summary[..cut].rfind(' ').unwrap_or(cut));
                summary.push('…');
            }
        }
    }
    summaries
}
