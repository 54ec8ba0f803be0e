//! Finding a help topic. The topics are laid out as the things in a room, and the parser is asked which
//! is meant, so abbreviations, plurals and misspellings work as they do everywhere else.
//!
//! ```text
//! With the topics "House rules" and "Combat rules":
//! ho ru    House rules
//! rules    both
//! ```

use truename::command::{
    Command, CommandSet, Flags, Holder, Merger, Sentence, Session, Slot, Stack, Step, World,
};
use truename::names::{Name, fold};

use crate::engine::HelpTopic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum OnShelf {
    Topic(usize),
    Room,
    Reader,
}

struct Shelf<'t> {
    topics: &'t [HelpTopic],
    nameless: Name,
}

impl World for Shelf<'_> {
    type Id = OnShelf;

    fn name(&self, thing: OnShelf) -> &Name {
        match thing {
            OnShelf::Topic(index) => &self.topics[index].name,
            OnShelf::Room | OnShelf::Reader => &self.nameless,
        }
    }

    fn location(&self, thing: OnShelf) -> Option<OnShelf> {
        if thing == OnShelf::Room { None } else { Some(OnShelf::Room) }
    }

    fn contents(&self, holder: OnShelf) -> impl Iterator<Item = OnShelf> {
        let count = if holder == OnShelf::Room { self.topics.len() } else { 0 };
        (0..count).map(OnShelf::Topic)
    }

    fn flags(&self, _: OnShelf) -> Flags {
        Flags::empty()
    }
}

/// The topic whose title or file has just this folded name.
pub(super) fn named<'t>(topics: &'t [HelpTopic], words: &str) -> Option<&'t HelpTopic> {
    topics.iter().find(|topic| {
        let aliases = topic.name.aliases().iter().map(String::as_str);
        aliases.chain([topic.name.text()]).any(|name| fold(name) == words)
    })
}

/// The topics that the words could mean.
pub(super) fn matching<'t>(topics: &'t [HelpTopic], words: &str) -> Vec<&'t HelpTopic> {
    if topics.is_empty() {
        return Vec::new();
    }
    let shelf = Shelf { topics, nameless: Name::new("") };
    let sentence = Sentence::new().direct(Slot::nearby().whole_names_first());
    let command = Command::<()>::new("help").passive(true).syntax(sentence);
    let set = CommandSet::new("help").with(command).shared();
    let mut stack = Stack::new();
    stack.push(&set, Holder::Actor);
    let commands = Merger::new().merge(&stack, |_| true);

    let mut session = Session::new(OnShelf::Reader);
    session.start(&format!("help {words}"));
    let mut found = Vec::new();
    while let Some(step) = session.step(&shelf, &commands) {
        match step {
            Step::Call(call) => found.extend(call.direct_thing()),
            Step::Question(question) => {
                found.extend(question.choices().iter().filter_map(|one| one.thing))
            }
            // Reading the wrong topic does no harm.
            Step::Problem(problem) if problem.offer().is_some() => session.start("yes"),
            _ => {}
        }
    }
    let topic = |id| if let OnShelf::Topic(index) = id { topics.get(index) } else { None };
    found.into_iter().filter_map(topic).collect()
}
