//! Lines typed one after another, so that later ones answer questions and use pronouns.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use truename::command::{Commands, Flags, Session, Step, Wording, World, classic, stock};
use truename::names::Name;

const PLAYER: usize = 1;
const HIDDEN: usize = 2;

struct Room(Vec<(Name, Option<usize>, Flags)>);

impl World for Room {
    type Id = usize;

    fn name(&self, thing: usize) -> &Name {
        &self.0[thing].0
    }

    fn location(&self, thing: usize) -> Option<usize> {
        self.0[thing].1
    }

    fn contents(&self, holder: usize) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&thing| self.0[thing].1 == Some(holder))
    }

    fn flags(&self, thing: usize) -> Flags {
        self.0[thing].2
    }
}

static ROOM: LazyLock<Room> = LazyLock::new(|| {
    let things = [
        ("Hall", None, Flags::empty()),
        ("you", Some(0), Flags::PERSON),
        ("a red trap", Some(0), Flags::HIDDEN),
        ("Ann", Some(0), Flags::PERSON),
        ("a box", Some(0), Flags::CONTAINER | Flags::OPEN | Flags::OPENABLE),
        ("a red key", Some(1), Flags::empty()),
        ("a blue key", Some(3), Flags::empty()),
        ("a coin", Some(4), Flags::empty()),
        ("a coin", Some(0), Flags::empty()),
        ("a mortar and pestle", Some(0), Flags::empty()),
        ("Dr. Zoë's jack-in-the-box", Some(0), Flags::CONTAINER),
    ];
    Room(things.into_iter().map(|(name, place, flags)| (name.into(), place, flags)).collect())
});

thread_local! {
    static GRAMMAR: (Commands<usize, ()>, Wording) = (stock::commands(), Wording::english());
}

fuzz_target!(|lines: &str| GRAMMAR.with(|(commands, wording)| {
    let (room, mut session) = (&*ROOM, Session::new(PLAYER));
    for line in lines.split('\n').take(4) {
        session.start(line);
        while let Some(step) = session.step(room, commands) {
            match step {
                Step::Call(call) => {
                    assert!(![call.direct_thing(), call.indirect_thing()].contains(&Some(HIDDEN)))
                }
                Step::Question(question) => drop(wording.question(room, &question)),
                Step::Problem(problem) => drop(wording.problem(room, &problem)),
                Step::Explanation(explanation) => {
                    drop(wording.explanation(room, PLAYER, &explanation))
                }
            }
        }
        classic::pmatch(room, line, PLAYER, 3..room.0.len());
        classic::split_on_prep(line);
        if line.ends_with('\t') {
            assert!(line.is_char_boundary(
                session.complete(room, commands, line.trim_end_matches('\t')).start
            ));
        }
    }
}));
