//! Who published each part of a file, and in which book.

use truename::internal::slug;

use crate::document::Attributes;
use crate::read::fields::Fact;
use crate::read::file::File;
use crate::read::settings::Settings;

/// A publisher and a source, each as a slug.
#[derive(Clone, Debug)]
pub struct Imprint {
    pub publisher: String,
    pub source: String,
    /// Whether the source is more than the default.
    pub is_source_stated: bool,
}

impl Imprint {
    /// A file's own, by its front matter, or else its pattern, or else its book's settings.
    pub fn of_file(file: &File, settings: &Settings) -> Self {
        let in_front = |name| file.values_of(Fact::Key(name)).next();
        let publisher = in_front("publisher")
            .or(file.rule.publisher.as_deref())
            .or(settings.publisher.as_deref());
        let source =
            in_front("source").or(file.rule.source.as_deref()).or(settings.source.as_deref());
        Self {
            publisher: slug(publisher.unwrap_or("local")),
            source: slug(source.or(settings.title.as_deref()).unwrap_or("book")),
            is_source_stated: source.is_some(),
        }
    }

    /// What a heading's braces make of it, if they change it.
    pub fn under(&self, attributes: &Attributes) -> Option<Self> {
        let (publisher, source) = (attributes.last("publisher"), attributes.last("source"));
        if publisher.is_none() && source.is_none() {
            return None;
        }
        let mut imprint = self.clone();
        if let Some(publisher) = publisher {
            imprint.publisher = slug(&publisher);
        }
        if let Some(source) = source {
            (imprint.source, imprint.is_source_stated) = (slug(&source), true);
        }
        Some(imprint)
    }
}
