//! A reading: what a command's words mean if they are divided one way, and how likely that is.

use std::ops::Range;

use smallvec::SmallVec;

use crate::command::bind::Tie;
use crate::command::grammar::Shape;
use crate::command::{Object, Question, Wants};

#[derive(Clone, Debug)]
pub(crate) struct Reading<Id> {
    pub meaning: Meaning<Id>,
    pub rank: ReadingRank,
    /// Whether an object was left out, even if the first question is about another.
    pub is_unfinished: bool,
    /// The byte at which this command ends.
    pub end: usize,
    /// The byte at which the next begins.
    pub next: usize,
}

/// Of two readings, the one with the lesser rank is meant. Earlier fields count for more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ReadingRank {
    pub tier: Tier,
    /// The verb cannot apply to something that was bound. Such a reading still runs if there is no
    /// better, so that the command can say why not.
    pub is_unfit: bool,
}

/// The shapes of reading, the likeliest first. This order settles what a preposition belongs to:
/// first a name, then the verb, and only then a place. So `put coin in box` has two objects, and is
/// not a command about the coin that is in the box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tier {
    /// One object with no place in it, so that a whole name comes before any split.
    #[default]
    Whole,
    /// The same, where the verb needs a second object as well. `put jack in the box` asks where,
    /// and does not put the jack in the box inside itself.
    WholeUnfinished,
    /// Two objects with a preposition between. The longest first object comes first, so that `put
    /// coin in box in bag` is about the coin that is in the box.
    Linked,
    /// No first object: `put in the box`.
    Empty,
    /// Two objects with nothing between: `put coin box`. Any words can be cut so, which makes it a
    /// late resort.
    Adjacent,
    /// One object whose words were likely to mean something else: `get all chest`, as every chest.
    /// Or a way out that is only described.
    Unlikely,
    /// One object, with places: `x coin in box`.
    Placed,
    /// The same, where the verb needs a second object as well.
    PlacedUnfinished,
}

impl Tier {
    pub(super) const ALL: [Self; 8] = [
        Self::Whole,
        Self::WholeUnfinished,
        Self::Linked,
        Self::Empty,
        Self::Adjacent,
        Self::Unlikely,
        Self::Placed,
        Self::PlacedUnfinished,
    ];

    /// Whether any division of a form with this shape can be of this tier.
    pub(super) fn suits(self, shape: &Shape) -> bool {
        match self {
            Self::Whole | Self::Empty => true,
            Self::Placed => *shape == Shape::One,
            // A reading is found to be unlikely only once it is bound.
            Self::Unlikely => false,
            _ => matches!(shape, Shape::Two { .. }),
        }
    }
}

/// A command that can run, or the first question that stands in its way.
#[derive(Clone, Debug)]
pub(crate) enum Meaning<Id> {
    Plan(Plan<Id>),
    Which(Tie<Id>),
    Missing(Gap<Id>),
}

/// A command, ready to be called once for each first object.
#[derive(Clone, Debug)]
pub(crate) struct Plan<Id> {
    pub entry: usize,
    pub direct: SmallVec<[Object<Id>; 1]>,
    pub indirect: Option<Object<Id>>,
    /// Whether the first object was a list, a plural or `all`.
    pub plural: bool,
    pub modifiers: Vec<String>,
    pub adverbs: Vec<String>,
    /// The bytes that were taken as free text.
    pub free_text: Option<Range<usize>>,
    /// The bytes of each object's words, the first object's first.
    pub objects: [Range<usize>; 2],
}

impl<Id: Copy + Eq> Plan<Id> {
    /// Whether a thing is any of its objects.
    pub(crate) fn acts_on(&self, thing: Id) -> bool {
        self.direct.iter().chain(&self.indirect).any(|object| object.thing() == Some(thing))
    }
}

impl<Id> Plan<Id> {
    /// A plan with no objects.
    pub(crate) fn bare(entry: usize) -> Self {
        Self {
            entry,
            direct: SmallVec::new(),
            indirect: None,
            plural: false,
            modifiers: Vec::new(),
            adverbs: Vec::new(),
            free_text: None,
            objects: [0..0, 0..0],
        }
    }
}

/// An object that the player left out.
#[derive(Clone, Debug)]
pub(crate) struct Gap<Id> {
    /// The byte at which the answer belongs.
    pub at: usize,
    /// The command, and whether it is its first object that is missing.
    pub entry: usize,
    pub is_direct: bool,
    /// The command's other object, or the last of them.
    pub other: Option<Id>,
    pub wants: Wants,
    pub particles: Vec<String>,
    /// The first objects, if it is the second that is missing.
    pub before: Vec<Object<Id>>,
    /// The prepositions that could introduce it.
    pub links: Vec<String>,
    /// Whether the sentence has its preposition already: `put the coin in`.
    pub link_typed: bool,
}

impl<Id: Copy> Gap<Id> {
    /// Whether it is for somewhere to put things, which could be in a thing or on one.
    pub(crate) fn is_place(&self) -> bool {
        let offers = |link: &str| self.links.iter().any(|known| known == link);
        self.wants == Wants::Thing && offers("in") && offers("on")
    }

    pub(crate) fn has_particle(&self, particle: &str) -> bool {
        self.particles.iter().any(|own| own == particle)
    }

    /// The question that asks for it.
    pub(crate) fn question(&self, verb: &str) -> Question<Id> {
        let mut words = vec![verb];
        words.extend(self.particles.iter().map(String::as_str));
        let (link, wants) = if self.is_place() {
            (None, Wants::Place)
        } else {
            (self.links.first().cloned(), self.wants)
        };
        Question::Missing { verb: words.join(" "), before: self.before.clone(), link, wants }
    }
}
