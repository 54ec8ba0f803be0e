//! The one trait through which the library sees a game.

use std::fmt::Debug;
use std::hash::Hash;

use super::Flags;
use crate::names::{Name, fold, numbers};

/// How deep things may nest. Walks stop here, so a host whose things hold each other in a ring
/// cannot hang the parser.
const DEEPEST: usize = 256;

/// A game's things, as the library needs to see them. Rooms and actors are things too.
///
/// Three methods are enough to start with. The library never changes the world, and holds no
/// borrow of it between steps.
pub trait World {
    /// How the game refers to a thing.
    type Id: Copy + Eq + Hash + Debug;

    /// What the thing is called. Keep the [`Name`] with the thing; making one is the slow part.
    fn name(&self, thing: Self::Id) -> &Name;

    /// What the thing is directly in or on, or who holds it.
    fn location(&self, thing: Self::Id) -> Option<Self::Id>;

    /// What is directly in or on `holder`, in the order in which the game lists it.
    fn contents(&self, holder: Self::Id) -> impl Iterator<Item = Self::Id>;

    /// How the thing stands to its [`location`](Self::location). With this, `the handle of the pan`
    /// and `the coin under the bed` are understood.
    fn placement(&self, _thing: Self::Id) -> Placement {
        Placement::Within
    }

    /// What is true of the thing. Verbs use it to choose the likeliest thing.
    fn flags(&self, _thing: Self::Id) -> Flags {
        Flags::empty()
    }

    /// Everything that `actor` can name, in listing order. This is the boundary: nothing else is
    /// bound, counted, offered, completed or suggested. Darkness belongs here.
    fn perceived(&self, actor: Self::Id) -> Vec<Self::Id> {
        visible_within(self, horizon(self, actor), actor)
    }

    /// Whether `thing` is among those [`perceived`](Self::perceived). It is asked before each call
    /// of a plural, so a game with large rooms should answer it directly.
    fn perceives(&self, actor: Self::Id, thing: Self::Id) -> bool {
        self.perceived(actor).contains(&thing)
    }

    /// Whether `actor` can reach a thing that they perceive, and that is not in their room: a door
    /// that stands in the next, but not what is seen through a window.
    fn reaches(&self, _actor: Self::Id, _thing: Self::Id) -> bool {
        true
    }

    /// How likely `actor` is to mean `thing`, where 0 is usual. It chooses only among things that
    /// the words and the verb suit equally.
    fn likelihood(&self, _actor: Self::Id, _thing: Self::Id) -> i8 {
        0
    }

    /// Whether `thing` wants the calls of the command with this key even from outside a slot's
    /// scope, as a tame bear may want `drop`. It is bound only if the words name nothing in scope.
    /// Its call is then [beyond scope](super::Call::is_beyond_scope), and has no needed steps.
    fn heeds(&self, _thing: Self::Id, _key: &str) -> bool {
        false
    }

    /// The things in a list that a slot names with [`Slot::listed`](super::Slot::listed), such as
    /// the players who are connected. They need not be perceived.
    fn listed(&self, _actor: Self::Id, _list: &str) -> Vec<Self::Id> {
        Vec::new()
    }

    /// Whether `thing` passes the [`Test::Host`](super::Test::Host) with this number. `facts` are
    /// its flags, with those that the binder has worked out.
    fn passes(&self, _test: usize, _actor: Self::Id, _thing: Self::Id, _facts: Flags) -> bool {
        true
    }

    /// The ways out that `actor` knows of. With them, `go down the stairs`, `enter the kitchen` and
    /// `unlock east` are understood.
    fn ways_out(&self, _actor: Self::Id) -> Vec<WayOut<Self::Id>> {
        Vec::new()
    }

    /// Whether `actor` can see the room that they are in. If so, its name is a noun.
    fn sees_room(&self, _actor: Self::Id) -> bool {
        false
    }

    /// What `actor` would read about a thing that they perceive, or about a room that they see. A
    /// thing answers to the words with which these texts call it.
    fn descriptions(&self, _actor: Self::Id, _thing: Self::Id) -> impl Iterator<Item = &str> {
        std::iter::empty()
    }

    /// Whether `thing` is `the key of` or `the lid for` `whole`, though neither holds the other.
    /// Both are perceived.
    fn goes_with(&self, _thing: Self::Id, _whole: Self::Id) -> bool {
        false
    }

    /// The thing that `#12` or `$name` means, wherever it is.
    fn by_reference(&self, _staff: Staff, _reference: Reference) -> Option<Self::Id> {
        None
    }
}

/// How a thing stands to what holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Placement {
    /// In it, on it or carried by it. Only such a thing is shut in when its holder is shut.
    #[default]
    Within,
    /// A part of it.
    Part,
    /// Under it.
    Under,
    /// Behind it.
    Behind,
}

/// A way out of the actor's room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WayOut<Id> {
    /// A compass direction in full, or the key of an exit in force.
    pub direction: String,
    /// The room that it leads to, if the actor may call it by its name.
    pub to: Option<Id>,
    /// The door that stands in it.
    pub door: Option<Id>,
}

/// What holds `thing`, what holds that, and so on outwards.
pub fn holders<W: World + ?Sized>(world: &W, thing: W::Id) -> impl Iterator<Item = W::Id> {
    std::iter::successors(world.location(thing), |&holder| world.location(holder)).take(DEEPEST)
}

/// The outermost holder whose inside `actor` can see: the room, unless they are shut in something.
pub fn horizon<W: World + ?Sized>(world: &W, actor: W::Id) -> W::Id {
    let mut outermost = actor;
    for holder in holders(world, actor) {
        let inner = std::mem::replace(&mut outermost, holder);
        if world.flags(holder).is_opaque() && world.placement(inner) == Placement::Within {
            break;
        }
    }
    outermost
}

/// What `actor` would see inside `holder`, given light: all but themselves, hidden things and the
/// insides of opaque containers. Each thing's contents follow it.
pub fn visible_within<W: World + ?Sized>(world: &W, holder: W::Id, actor: W::Id) -> Vec<W::Id> {
    /// Enough for nearly any room, so that the list is allocated once.
    const USUAL_ROOM: usize = 128;
    let is_shut_in =
        world.flags(holder).is_opaque() && holders(world, actor).any(|own| own == holder);
    // From inside a shut wardrobe, what is under it or behind it cannot be seen.
    let unseen: &[Placement] =
        if is_shut_in { &[Placement::Under, Placement::Behind] } else { &[] };
    let mut walk =
        SightWalk { world, actor, outermost: holder, seen: Vec::with_capacity(USUAL_ROOM) };
    walk.add_contents(holder, unseen, 1);
    walk.seen
}

struct SightWalk<'w, W: World + ?Sized> {
    world: &'w W,
    actor: W::Id,
    /// Where the walk began. A thing has one location, so any ring of holders leads back here.
    outermost: W::Id,
    seen: Vec<W::Id>,
}

impl<W: World + ?Sized> SightWalk<'_, W> {
    /// Adds what `holder` has, but for the things with an `unseen` placement.
    fn add_contents(&mut self, holder: W::Id, unseen: &[Placement], depth: usize) {
        let (world, actor, outermost) = (self.world, self.actor, self.outermost);
        for thing in world.contents(holder) {
            let flags = world.flags(thing);
            if thing != actor {
                let is_out_of_sight =
                    !unseen.is_empty() && unseen.contains(&world.placement(thing));
                if flags.contains(Flags::HIDDEN) || thing == outermost || is_out_of_sight {
                    continue;
                }
                self.seen.push(thing);
            }
            if world.contents(thing).next().is_some() && depth < DEEPEST {
                let shut_in: &[Placement] =
                    if flags.is_opaque() { &[Placement::Within] } else { &[] };
                self.add_contents(thing, shut_in, depth + 1);
            }
        }
    }
}

/// Permission to name things by [`Reference`]. Only a staff command's [`Call`](super::Call) carries
/// it.
#[derive(Clone, Copy, Debug)]
pub struct Staff(());

impl Staff {
    /// Permission for code that no player's line can reach, such as an operator's console or a
    /// test. A command should use [`Call::staff`](super::Call::staff) instead.
    pub fn outside_any_command() -> Self {
        Self(())
    }

    pub(crate) fn granted() -> Self {
        Self(())
    }
}

/// A way to name a thing that is not in scope.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// `#12`
    Number(usize),
    /// `$name`, folded and without the sign.
    Name(String),
}

impl Reference {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let Some(number) = text.strip_prefix('#') {
            return numbers::digits(number).map(Self::Number);
        }
        match text.strip_prefix('$')? {
            "" => None,
            name => Some(Self::Name(fold(name))),
        }
    }
}
