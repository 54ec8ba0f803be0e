//! Where the author's own links and pictures lead on the site, or why they lead nowhere.

use truename::names::Diagnostic;
use truename_books::document::{Look, Picture};
use truename_books::internal::{Chapter, Destination};

use crate::addresses::up_to;
use crate::site::Pages;

pub struct Written<'a> {
    pages: &'a Pages<'a>,
    chapter: &'a Chapter,
    /// The last link to be followed, which may have more runs.
    last: Option<(u32, Option<String>)>,
    pub warnings: Vec<Diagnostic>,
}

/// The address of a place on the web, if this is one.
pub fn on_web(address: &str) -> Option<String> {
    let begins =
        |start: &str| address.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start));
    match address {
        _ if begins("//") => Some(format!("https:{address}")),
        _ => ["https://", "http://", "mailto:", "tel:"]
            .into_iter()
            .any(begins)
            .then(|| address.to_owned()),
    }
}

impl<'a> Written<'a> {
    pub fn new(pages: &'a Pages<'a>, chapter: &'a Chapter) -> Self {
        Self { pages, chapter, last: None, warnings: Vec::new() }
    }

    /// The address of the link that a run is in.
    pub fn link(&mut self, look: &Look) -> Option<String> {
        let link = look.link?;
        if self.last.as_ref().is_none_or(|(last, _)| *last != link) {
            self.last = Some((link, self.follow(link, look)));
        }
        self.last.as_ref()?.1.clone()
    }

    fn follow(&mut self, link: u32, look: &Look) -> Option<String> {
        let (addresses, written) =
            (&self.pages.addresses, &self.chapter.document().links[link as usize].address);
        if let Some(address) = on_web(written) {
            return Some(address);
        }
        let (address, fault) = match self.chapter.destination(link) {
            Some(Destination::Section(chapter, section)) => {
                let address = addresses.section_link(chapter, section);
                let is_draft = !self.pages.book.chapters()[chapter].is_public();
                (address, is_draft.then_some("is a draft or a template, which has no page"))
            }
            Some(Destination::MissingHeading(chapter)) => (
                addresses.section_link(chapter, 0),
                Some("names a heading that is not in that file"),
            ),
            Some(Destination::Entry(entry)) => {
                let is_draft = !self.pages.book.is_public(entry);
                (
                    addresses.link(entry).map(str::to_owned),
                    is_draft.then_some("is a draft, which has no page"),
                )
            }
            None => match self.handout(written) {
                Some(address) => (Some(address), None),
                None => (None, Some("is no chapter, picture or handout in the book's folder")),
            },
        };
        if let Some(fault) = fault {
            let outcome =
                if address.is_some() { "leads to the file's top" } else { "is only words" };
            let message =
                format!("on the site this link {outcome}: `{}` {fault}", written.escape_debug());
            self.warnings.push(self.chapter.warning("dead-link", message, look.origin));
        }
        address
    }

    fn handout(&self, address: &str) -> Option<String> {
        let (path, bytes) = self.chapter.attachment(address)?;
        let copy = up_to(&self.pages.copies.add(&path, &bytes)?);
        Some(copy + address.find('#').map_or("", |anchor| &address[anchor..]))
    }

    /// The address of a picture's copy.
    pub fn picture(&mut self, picture: &Picture, look: &Look) -> Option<String> {
        let found = self.chapter.picture(picture);
        let copy = found.and_then(|(path, bytes)| self.pages.copies.add(&path, &bytes));
        if copy.is_none() && on_web(&picture.address).is_none() {
            let message = "this picture is left out of the site".to_owned();
            let help = "it must be a PNG, JPEG, GIF, WebP, AVIF or SVG file in the book's folder";
            self.warnings.push(self.chapter.warning("no-picture", message, look.origin).help(help));
        }
        copy.as_deref().map(up_to)
    }
}
