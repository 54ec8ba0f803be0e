//! What one paragraph shows, gathered before it is known what the paragraph is.

use std::ops::Range;
use std::rc::Rc;

use truename::internal::key;
use truename::rules::{Marking, Role};

use crate::document::attributes::is_exemption;
use crate::document::{Builder, Link, Pen, Picture, RunOrigin, Style};
use crate::read::office::is_ordinal_suffix;

/// How some text is set, and what it is for.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Setting {
    pub style: Style,
    /// The kind that it cites, which is empty for a reference to anything.
    pub reference: Option<Rc<str>>,
    pub link: Option<Rc<str>>,
    pub is_equation: bool,
    pub is_label: bool,
}

pub enum Shown {
    Text,
    Break,
    Picture(Box<Picture>),
    NoteMark(String),
}

struct Piece {
    shown: Shown,
    /// Its bytes in the line's text.
    span: Range<usize>,
    setting: Setting,
    origin: RunOrigin,
}

/// How much a line held at some moment.
#[derive(Clone, Copy)]
pub struct Mark {
    text: usize,
    pieces: usize,
}

#[derive(Default)]
pub struct Line {
    text: String,
    pieces: Vec<Piece>,
    pub bookmarks: Vec<String>,
    /// Whether a line across the page follows it.
    pub has_rule: bool,
}

impl Line {
    pub fn text(&mut self, text: &str, setting: &Setting, origin: RunOrigin) {
        let start = self.text.len();
        if text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            self.text.push_str(text);
        } else {
            // A soft hyphen or a space of no width would cut a name in two.
            for letter in text.chars().filter(|letter| !matches!(letter, '\u{ad}' | '\u{200b}')) {
                self.text.push(if letter.is_control() { ' ' } else { letter });
            }
        }
        if self.text.len() > start {
            let (span, setting) = (start..self.text.len(), setting.clone());
            self.pieces.push(Piece { shown: Shown::Text, span, setting, origin });
        }
    }

    /// Adds something that is not text.
    pub fn add(&mut self, shown: Shown, setting: &Setting, origin: RunOrigin) {
        let start = self.text.len();
        if matches!(shown, Shown::Break) {
            self.text.push('\n');
        }
        let (span, setting) = (start..self.text.len(), setting.clone());
        self.pieces.push(Piece { shown, span, setting, origin });
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn mark(&self) -> Mark {
        Mark { text: self.text.len(), pieces: self.pieces.len() }
    }

    /// The text that has been added since a mark.
    pub fn since(&self, mark: Mark) -> &str {
        &self.text[mark.text..]
    }

    /// Takes back what has been added since a mark.
    pub fn rewind(&mut self, mark: Mark) {
        self.text.truncate(mark.text);
        self.pieces.truncate(mark.pieces);
    }

    pub fn has_words(&self) -> bool {
        !self.text.trim_start().is_empty()
    }

    pub fn shows_nothing(&self) -> bool {
        let is_text = |piece: &Piece| matches!(piece.shown, Shown::Text | Shown::Break);
        !self.has_words() && self.pieces.iter().all(is_text)
    }

    /// Its text without superscripts, which in a heading cite a note or a source.
    pub fn without_superscripts(&self) -> String {
        let mut words = String::new();
        for piece in &self.pieces {
            let text = &self.text[piece.span.clone()];
            if !piece.setting.style.contains(Style::RAISED) {
                words.push_str(text);
            } else if text.contains(char::is_whitespace) {
                words.push(' ');
            }
        }
        words
    }

    /// Evens out the changes of style that would keep a name from being read as one.
    pub fn tidy(&mut self) {
        let is_raised = |piece: &Piece| piece.setting.style.contains(Style::RAISED);
        for stretch in self.pieces.chunk_by_mut(|one, next| is_raised(one) && is_raised(next)) {
            let (start, end) = (stretch[0].span.start, stretch[stretch.len() - 1].span.end);
            if is_raised(&stretch[0])
                && is_ordinal_suffix(&self.text[..start], &self.text[start..end])
            {
                stretch.iter_mut().for_each(|piece| piece.setting.style.remove(Style::RAISED));
            }
        }
        // Two words of one name are often styled apart, with a plain space between them.
        for at in 2..self.pieces.len() {
            let [before, space, after] = &mut self.pieces[at - 2..=at] else { continue };
            let is_space = matches!(space.shown, Shown::Text)
                && self.text[space.span.clone()].trim_start().is_empty();
            if is_space && before.setting == after.setting {
                space.setting = before.setting.clone();
            }
        }
    }

    /// Makes a label of its first words, bold or not, if they are one of these keys.
    pub fn mark_label(&mut self, labels: &[String]) -> bool {
        let is_bold = |piece: &&Piece| piece.setting.style.contains(Style::BOLD);
        let after_bold = self.pieces.iter().take_while(is_bold).last().map(|piece| piece.span.end);
        let after_colon = self.text.find(':').map(|colon| colon + 1);
        let mut ends = [after_colon, after_bold, Some(self.text.len())].into_iter().flatten();
        let Some(end) = ends.find(|&end| labels.contains(&key(&self.text[..end]))) else {
            return false;
        };
        let count = self.pieces.partition_point(|piece| piece.span.start < end);
        if let Some(last) = self.pieces[..count].last_mut()
            && last.span.end > end
        {
            let (span, setting) = (end..last.span.end, last.setting.clone());
            let rest = Piece { shown: Shown::Text, span, setting, origin: last.origin };
            last.span.end = end;
            self.pieces.insert(count, rest);
        }
        self.pieces[..count].iter_mut().for_each(|piece| piece.setting.is_label = true);
        true
    }

    /// Adds it to the builder's paragraph, and leaves it empty. Breaks may become spaces.
    pub fn write(&mut self, builder: &mut Builder, keeps_breaks: bool) {
        for name in self.bookmarks.drain(..) {
            builder.bookmark(&name);
        }
        let (mut setting, mut pen) = (Setting::default(), Pen::default());
        for piece in self.pieces.drain(..) {
            if piece.setting != setting {
                if piece.setting.link != setting.link {
                    let link = |address: &str| Link { address: address.to_owned(), is_wiki: false };
                    pen.link = piece.setting.link.as_deref().map(|to| builder.link(link(to)));
                }
                setting = piece.setting;
                (pen.style, pen.role) = (setting.style, setting.role());
            }
            match piece.shown {
                Shown::Text => builder.text(&self.text[piece.span], &pen, piece.origin),
                Shown::Break if keeps_breaks => builder.line_break(piece.origin),
                Shown::Break => builder.text(" ", &pen, piece.origin),
                Shown::Picture(picture) => builder.picture(*picture, &pen, piece.origin),
                Shown::NoteMark(label) => builder.note_mark(&label, piece.origin),
            }
        }
        self.text.clear();
    }
}

impl Setting {
    fn role(&self) -> Role {
        match self.reference.as_deref() {
            _ if self.is_equation => Role::Opaque,
            _ if self.is_label => Role::Label,
            None => Role::Prose,
            Some(kind) if is_exemption(kind) => Role::Opaque,
            Some("") => Role::Marked(Box::default()),
            Some(kind) => Role::Marked(Box::new(Marking {
                kind: Some(kind.to_owned()),
                ..Marking::default()
            })),
        }
    }
}
