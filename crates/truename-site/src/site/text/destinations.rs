//! Where the author's own links and pictures lead on the site, or why they lead nowhere.

use truename::names::Diagnostic;
use truename_books::document::{Look, Picture};
use truename_books::internal::{Chapter, Destination};

use crate::addresses::up_to;
use crate::site::Pages;

/// The only schemes that a link may have. Any other might run a script or open a file.
const WEB_SCHEMES: [&str; 4] = ["https://", "http://", "mailto:", "tel:"];

pub struct Destinations<'a> {
    pages: &'a Pages<'a>,
    chapter: &'a Chapter,
    /// The last link to be followed, and its address. It may have more runs, and gets one warning.
    last: Option<(u32, Option<String>)>,
    pub warnings: Vec<Diagnostic>,
}

/// The address of a place on the web, if this is one.
pub fn on_web(address: &str) -> Option<String> {
    if address.starts_with("//") {
        return Some(format!("https:{address}"));
    }
    for scheme in WEB_SCHEMES {
        if address.get(..scheme.len()).is_some_and(|start| start.eq_ignore_ascii_case(scheme)) {
            return Some(address.to_owned());
        }
    }
    None
}

impl<'a> Destinations<'a> {
    pub fn new(pages: &'a Pages<'a>, chapter: &'a Chapter) -> Self {
        Self { pages, chapter, last: None, warnings: Vec::new() }
    }

    /// The address of the link that a run is in.
    pub fn link(&mut self, look: &Look) -> Option<String> {
        let link = look.link?;
        if let Some((last, address)) = &self.last
            && *last == link
        {
            return address.clone();
        }
        let written = &self.chapter.document().links[link as usize].address;
        let (address, problem) = self.follow(link, written);
        if let Some(problem) = problem {
            let outcome =
                if address.is_some() { "leads to the file's top" } else { "is only words" };
            let written = written.escape_debug();
            let message = format!("on the site this link {outcome}: `{written}` {problem}");
            self.warnings.push(self.chapter.warning("dead-link", message, look.origin));
        }
        self.last = Some((link, address.clone()));
        address
    }

    /// A link's address on the site if it has one, and what is wrong with it if anything is.
    fn follow(&self, link: u32, written: &str) -> (Option<String>, Option<&'static str>) {
        let Pages { book, addresses, .. } = self.pages;
        if let Some(address) = on_web(written) {
            return (Some(address), None);
        }
        match self.chapter.destination(link) {
            Some(Destination::Section(chapter, _) | Destination::MissingHeading(chapter))
                if !book.chapters()[chapter].is_public() =>
            {
                (None, Some("is a draft or a template, which has no page"))
            }
            Some(Destination::Section(chapter, section)) => {
                (addresses.section_link(chapter, section), None)
            }
            Some(Destination::MissingHeading(chapter)) => {
                let problem = "names a heading that is not in that file";
                (addresses.section_link(chapter, 0), Some(problem))
            }
            Some(Destination::Entry(entry)) if !book.is_public(entry) => {
                (None, Some("is a draft, which has no page"))
            }
            Some(Destination::Entry(entry)) => (addresses.link(entry).map(str::to_owned), None),
            None => match self.handout(written) {
                Some(address) => (Some(address), None),
                None => (None, Some("is no chapter, picture or handout in the book's folder")),
            },
        }
    }

    fn handout(&self, address: &str) -> Option<String> {
        let (path, bytes) = self.chapter.attachment(address)?;
        let mut copy = up_to(&self.pages.attachments.add(&path, &bytes)?);
        if let Some((_, anchor)) = address.split_once('#') {
            copy.extend(["#", anchor]);
        }
        Some(copy)
    }

    /// The address of a picture's copy.
    pub fn picture(&mut self, picture: &Picture, look: &Look) -> Option<String> {
        if let Some((path, bytes)) = self.chapter.picture(picture)
            && let Some(copy) = self.pages.attachments.add(&path, &bytes)
        {
            return Some(up_to(&copy));
        }
        if on_web(&picture.address).is_none() {
            let message = "this picture is left out of the site".to_owned();
            let help = "it must be a PNG, JPEG, GIF, WebP, AVIF or SVG file in the book's folder";
            self.warnings.push(self.chapter.warning("no-picture", message, look.origin).help(help));
        }
        None
    }
}
