//! Who published each part of a file, and in which book.

use truename::internal::slug;

use crate::document::Attributes;
use crate::read::fields::Field;
use crate::read::file::File;
use crate::read::files::Folder;

/// A publisher and a source.
#[derive(Clone, Debug)]
pub struct Imprint {
    pub publisher: String,
    pub source: String,
    /// Whether the source is more than the default.
    pub is_source_stated: bool,
}

impl Imprint {
    /// What a heading's braces make of it, if they change it.
    pub fn under(&self, attributes: &Attributes) -> Option<Self> {
        let [publisher, source] = ["publisher", "source"].map(|key| attributes.last(key));
        publisher.as_ref().or(source.as_ref())?;
        Some(Self {
            is_source_stated: self.is_source_stated || source.is_some(),
            publisher: publisher.map_or_else(|| self.publisher.clone(), |code| slug(&code)),
            source: source.map_or_else(|| self.source.clone(), |code| slug(&code)),
        })
    }
}

pub fn file_imprint(file: &File, Folder { settings, .. }: &Folder) -> Imprint {
    let in_front = |name| file.values_of(Field::Key(name)).next();
    let publisher =
        in_front("publisher").or(file.rule.publisher.as_deref()).or(settings.publisher.as_deref());
    let source = in_front("source").or(file.rule.source.as_deref()).or(settings.source.as_deref());
    Imprint {
        publisher: slug(publisher.unwrap_or("local")),
        source: slug(source.or(settings.title.as_deref()).unwrap_or("book")),
        is_source_stated: source.is_some(),
    }
}
