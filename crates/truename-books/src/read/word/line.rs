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
pub struct Appearance {
    pub style: Style,
    /// The kind that it cites, which is empty for a reference to anything.
    pub reference: Option<Rc<str>>,
    pub link: Option<Rc<str>>,
    pub is_equation: bool,
    pub is_label: bool,
}

/// What a fragment of a line is.
pub enum Shown {
    Text,
    Break,
    Picture(Box<Picture>),
    NoteMark(String),
}

struct LineFragment {
    shown: Shown,
    /// Its bytes in the line's text.
    span: Range<usize>,
    appearance: Appearance,
    origin: RunOrigin,
}

/// How much a line held at some moment.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    text: usize,
    fragments: usize,
}

/// The text of one paragraph, in fragments that each come from one run.
#[derive(Default)]
pub struct TextLine {
    text: String,
    fragments: Vec<LineFragment>,
    pub bookmarks: Vec<String>,
    /// Whether a line across the page follows it.
    pub has_rule: bool,
}

impl TextLine {
    pub fn text(&mut self, text: &str, appearance: &Appearance, origin: RunOrigin) {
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
            let (span, appearance) = (start..self.text.len(), appearance.clone());
            self.fragments.push(LineFragment { shown: Shown::Text, span, appearance, origin });
        }
    }

    /// Adds something that is not text.
    pub fn add(&mut self, shown: Shown, appearance: &Appearance, origin: RunOrigin) {
        let start = self.text.len();
        if matches!(shown, Shown::Break) {
            self.text.push('\n');
        }
        let (span, appearance) = (start..self.text.len(), appearance.clone());
        self.fragments.push(LineFragment { shown, span, appearance, origin });
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { text: self.text.len(), fragments: self.fragments.len() }
    }

    /// The text that has been added since a checkpoint.
    pub fn since(&self, checkpoint: Checkpoint) -> &str {
        &self.text[checkpoint.text..]
    }

    /// Takes back what has been added since a checkpoint.
    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.text.truncate(checkpoint.text);
        self.fragments.truncate(checkpoint.fragments);
    }

    /// Whether it has any text but spaces.
    pub fn has_words(&self) -> bool {
        !self.text.trim_start().is_empty()
    }

    /// Whether it has no picture or note mark either.
    pub fn shows_nothing(&self) -> bool {
        let is_text =
            |fragment: &LineFragment| matches!(fragment.shown, Shown::Text | Shown::Break);
        !self.has_words() && self.fragments.iter().all(is_text)
    }

    /// Its text without superscripts, which in a heading cite a note or a source.
    pub fn without_superscripts(&self) -> String {
        let mut words = String::new();
        for fragment in &self.fragments {
            let text = &self.text[fragment.span.clone()];
            if !fragment.appearance.style.contains(Style::RAISED) {
                words.push_str(text);
            } else if text.contains(char::is_whitespace) {
                words.push(' ');
            }
        }
        words
    }

    /// Evens out the changes of style that would keep a name from being read as one.
    pub fn tidy(&mut self) {
        self.lower_ordinals();
        self.style_spaces();
    }

    fn lower_ordinals(&mut self) {
        let is_raised = |fragment: &LineFragment| fragment.appearance.style.contains(Style::RAISED);
        for stretch in self.fragments.chunk_by_mut(|one, next| is_raised(one) && is_raised(next)) {
            let (start, end) = (stretch[0].span.start, stretch[stretch.len() - 1].span.end);
            if is_raised(&stretch[0])
                && is_ordinal_suffix(&self.text[..start], &self.text[start..end])
            {
                for fragment in stretch {
                    fragment.appearance.style.remove(Style::RAISED);
                }
            }
        }
    }

    /// Two words of one name are often styled apart, with a plain space between them.
    fn style_spaces(&mut self) {
        for at in 2..self.fragments.len() {
            let [before, space, after] = &mut self.fragments[at - 2..=at] else { continue };
            let is_space = matches!(space.shown, Shown::Text)
                && self.text[space.span.clone()].trim_start().is_empty();
            if is_space && before.appearance == after.appearance {
                space.appearance = before.appearance.clone();
            }
        }
    }

    /// Makes a label of its first words, bold or not, if they are one of these keys. It says
    /// whether they were.
    pub fn mark_label(&mut self, labels: &[String]) -> bool {
        let is_bold = |fragment: &&LineFragment| fragment.appearance.style.contains(Style::BOLD);
        let after_bold = self.fragments.iter().take_while(is_bold).last().map(|last| last.span.end);
        let after_colon = self.text.find(':').map(|colon| colon + 1);
        let mut ends = [after_colon, after_bold, Some(self.text.len())].into_iter().flatten();
        let Some(end) = ends.find(|&end| labels.contains(&key(&self.text[..end]))) else {
            return false;
        };
        let count = self.cut_at(end);
        for fragment in &mut self.fragments[..count] {
            fragment.appearance.is_label = true;
        }
        true
    }

    /// Makes a fragment end at a byte, and gives the number of those before it.
    fn cut_at(&mut self, at: usize) -> usize {
        let count = self.fragments.partition_point(|fragment| fragment.span.start < at);
        if let Some(last) = self.fragments[..count].last_mut()
            && last.span.end > at
        {
            let (span, appearance) = (at..last.span.end, last.appearance.clone());
            let rest = LineFragment { shown: Shown::Text, span, appearance, origin: last.origin };
            last.span.end = at;
            self.fragments.insert(count, rest);
        }
        count
    }

    /// Adds it to the builder's paragraph, and leaves it empty. Breaks may become spaces.
    pub fn write(&mut self, builder: &mut Builder, keeps_breaks: bool) {
        for name in self.bookmarks.drain(..) {
            builder.bookmark(&name);
        }
        let (mut appearance, mut pen) = (Appearance::default(), Pen::default());
        for fragment in self.fragments.drain(..) {
            if fragment.appearance != appearance {
                if fragment.appearance.link != appearance.link {
                    pen.link = fragment.appearance.add_link(builder);
                }
                appearance = fragment.appearance;
                pen.style = appearance.style;
                pen.role = appearance.role();
            }
            match fragment.shown {
                Shown::Text => builder.text(&self.text[fragment.span], &pen, fragment.origin),
                Shown::Break if keeps_breaks => builder.line_break(fragment.origin),
                Shown::Break => builder.text(" ", &pen, fragment.origin),
                Shown::Picture(picture) => builder.picture(*picture, &pen, fragment.origin),
                Shown::NoteMark(label) => builder.note_mark(&label, fragment.origin),
            }
        }
        self.text.clear();
    }
}

impl Appearance {
    /// Adds the link that it is in, if any, to the document's.
    fn add_link(&self, builder: &mut Builder) -> Option<u32> {
        let address = self.link.as_deref()?.to_owned();
        Some(builder.link(Link { address, is_wiki: false }))
    }

    fn role(&self) -> Role {
        if self.is_equation {
            return Role::Opaque;
        }
        if self.is_label {
            return Role::Label;
        }
        match self.reference.as_deref() {
            None => Role::Prose,
            Some("") => Role::Marked(Box::default()),
            Some(kind) if is_exemption(kind) => Role::Opaque,
            Some(kind) => {
                let marking = Marking { kind: Some(kind.to_owned()), ..Marking::default() };
                Role::Marked(Box::new(marking))
            }
        }
    }
}
