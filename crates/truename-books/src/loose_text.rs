//! Finding a book's names in Markdown that is no part of it, such as a post on a forum.
//!
//! The text is read as a chapter would be, and judged by the book's habits. Each mention is then
//! traced back to the Markdown: in `Cast *wish*`, the spell is bytes 6 to 10.

use std::ops::Range;

use rustc_hash::FxHashSet;
use truename::rules::{Mention, Origin};

use crate::book::Book;
use crate::document::{Document, RunOrigin, Syntax};
use crate::linked::{Placed, survey_paragraphs};
use crate::read::markdown;
use crate::write::edits;

impl Book {
    /// The mentions in Markdown that is no part of the book, judged as if it were. They are in
    /// order, and their spans are bytes of `markdown`.
    pub fn mentions(&self, markdown: &str, from: Origin) -> Vec<Mention> {
        let document = markdown::read(markdown, false);
        let mut found = Vec::new();
        for (_, mention) in self.judge_loose_text(&document, from) {
            let looks = &document.looks[document.runs_within(&mention.span)];
            if looks.iter().all(|look| look.syntax != Syntax::Fixed)
                && let Some(span) = source_bytes(&document, &mention.span)
            {
                found.push(Mention { span, ..mention });
            }
        }
        found
    }

    /// Those of the [`mentions`](Self::mentions) that mean one entry, are in no link yet, and can
    /// be made a Markdown link without changing what the marks beside them mean.
    #[doc(hidden)]
    pub fn linkable_mentions(&self, markdown: &str, from: Origin<'_>) -> Vec<Mention> {
        let document = markdown::read(markdown, false);
        let mut found = self.judge_loose_text(&document, from);
        found.retain(|(_, mention)| !mention.linked && mention.resolution.found().is_some());
        let mut safe = FxHashSet::default();
        for own in found.chunk_by(|one, next| one.0 == next.0) {
            let paragraph = &document.paragraphs[own[0].0];
            let spans = own.iter().map(|(_, mention)| mention.span.clone());
            safe.extend(edits::linkable(markdown, &document, paragraph, spans));
        }
        let mut linkable = Vec::new();
        for (_, mention) in found {
            if let Some(span) = source_bytes(&document, &mention.span)
                && safe.contains(&span)
            {
                linkable.push(Mention { span, ..mention });
            }
        }
        linkable
    }

    fn judge_loose_text(&self, document: &Document, from: Origin<'_>) -> Vec<Placed> {
        let linker = self.linker();
        let survey = survey_paragraphs(&linker, document, 0..document.paragraphs.len(), None);
        let mut mentions = linker.judge(&survey, |_| from);
        self.apply_preferences(&mut mentions, document);
        mentions
    }
}

/// Where some bytes of a document's text are in its Markdown.
fn source_bytes(document: &Document, span: &Range<usize>) -> Option<Range<usize>> {
    match document.origin_of(span)? {
        RunOrigin::Bytes { start, end } => Some(start as usize..end as usize),
        _ => None,
    }
}
