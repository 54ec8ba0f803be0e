//! The speed of matching, parsing and merging.
//!
//! Run with `cargo bench --profile dist -p truename`.

use divan::{Bencher, black_box};
use truename::command::{
    Command, CommandSet, Flags, Holder, Merger, Session, Stack, Step, World, classic, stock,
};
use truename::names::Name;

const SIZES: [usize; 3] = [100, 1_000, 10_000];
const ROOM: usize = 0;
const PLAYER: usize = 1;

struct Thing {
    name: Name,
    location: Option<usize>,
    contents: Vec<usize>,
    flags: Flags,
}

/// The things, and the description that they all have.
struct Room(Vec<Thing>, Option<&'static str>);

impl World for Room {
    type Id = usize;

    fn name(&self, thing: usize) -> &Name {
        &self.0[thing].name
    }

    fn location(&self, thing: usize) -> Option<usize> {
        self.0[thing].location
    }

    fn contents(&self, holder: usize) -> impl Iterator<Item = usize> {
        self.0[holder].contents.iter().copied()
    }

    fn descriptions(&self, _: usize, _: usize) -> impl Iterator<Item = &str> {
        self.1.into_iter()
    }

    fn flags(&self, thing: usize) -> Flags {
        self.0[thing].flags
    }
}

impl Room {
    fn empty() -> Self {
        let mut room = Self(
            Vec::new(),
            Some("It is worn smooth with handling, and shows the marks of its maker."),
        );
        room.add("Hall", None, Flags::empty());
        room.add("you", Some(ROOM), Flags::PERSON);
        room
    }

    /// `size` things that share ten adjectives and twenty nouns, the chest and the sword last.
    fn new(size: usize) -> Self {
        let adjectives =
            ["red", "blue", "oak", "iron", "old", "small", "silver", "heavy", "green", "black"];
        let nouns = "sword lamp coin key book chest ring rope bottle hat apple dagger shield cloak map bell cup stone torch scroll";
        let nouns: Vec<&str> = nouns.split(' ').collect();
        let names = (0..).map(|n| format!("a {} {}", adjectives[(n + n / 20) % 10], nouns[n % 20]));
        let mut room = Self::empty();
        for name in
            names.filter(|name| name != "a blue sword" && name != "a oak chest").take(size - 2)
        {
            room.add(&name, Some(ROOM), Flags::empty());
        }
        room.add("an oak chest", Some(ROOM), Flags::CONTAINER | Flags::OPEN);
        room.add("a blue sword", Some(PLAYER), Flags::empty());
        room
    }

    fn add(&mut self, name: &str, location: Option<usize>, flags: Flags) {
        let id = self.0.len();
        self.0.push(Thing { name: Name::new(name), location, contents: Vec::new(), flags });
        location.into_iter().for_each(|holder| self.0[holder].contents.push(id));
    }
}

fn pmatch(bencher: Bencher<'_, '_>, size: usize, input: &str, expected: Option<usize>) {
    let room = Room::new(size);
    let candidates: Vec<usize> = (2..size + 2).collect();
    let find =
        || classic::pmatch(black_box(&room), black_box(input), PLAYER, candidates.iter().copied());
    assert_eq!(find(), expected);
    bencher.bench_local(find);
}

#[divan::bench(args = SIZES, sample_size = 200)]
fn pmatch_last(bencher: Bencher<'_, '_>, size: usize) {
    pmatch(bencher, size, "the blue sword", Some(size + 1));
}

#[divan::bench(args = SIZES, sample_size = 200)]
fn pmatch_miss(bencher: Bencher<'_, '_>, size: usize) {
    pmatch(bencher, size, "the blue unicorn", None);
}

/// From text to calls, with the cached merge that a host does before each step.
fn play(bencher: Bencher<'_, '_>, room: &Room, line: &str, expected_calls: Option<usize>) {
    let (verbs, movement) = (stock::verbs::<()>().shared(), stock::movement().shared());
    let mut merger = Merger::new();
    let mut session = Session::new(PLAYER);
    let mut run = || {
        session.start(black_box(line));
        let mut calls = 0;
        loop {
            let mut stack = Stack::new();
            stack.push(&verbs, Holder::Actor);
            stack.push(&movement, Holder::Exit);
            match session.step(black_box(room), &merger.merge(&stack, |_| false)) {
                Some(step) => calls += usize::from(matches!(black_box(step), Step::Call(_))),
                None => return calls,
            }
        }
    };
    let calls = run();
    assert!(expected_calls.is_none_or(|expected| calls == expected));
    bencher.bench_local(run);
}

#[divan::bench(args = SIZES, sample_size = 200)]
fn sentence(bencher: Bencher<'_, '_>, size: usize) {
    play(bencher, &Room::new(size), "put the blue sword in the oak chest", Some(1));
}

/// Lines that are repaired, among 100 things. The last two draw offers.
#[divan::bench(args = REPAIRED, sample_size = 50)]
fn repaired(bencher: Bencher<'_, '_>, line: &str) {
    let is_offer = REPAIRED[REPAIRED.len() - 2..].contains(&line);
    play(bencher, &Room::new(100), line, Some(usize::from(!is_offer)));
}

const REPAIRED: [&str; 9] = [
    "put the blue swrod in the oak chest",
    "ptu the blue sword in the oak chest",
    "put the bluesword in the oak chest",
    "put the blue sword in the oak chest because it's heavy",
    "It's heavy, so put the blue sword in the oak chest",
    "take a look at the blue sword",
    "drop",
    "put the shiny blue sword in the oak chest",
    "put the blue sword in the oak chest by the door",
];

/// The most that repairs can be made to do: 200 words in which every command needs two.
#[divan::bench]
fn repaired_chain(bencher: Bencher<'_, '_>) {
    play(bencher, &Room::new(100), &vec!["exmaine the blue swrod"; 50].join(". "), Some(50));
}

/// The same, where every thing's long description has the word that is not understood.
#[divan::bench(args = [("", "x shiny blue sword. ", 49), ("take ", "shiny ", 44), ("x ", "sword of ribbon of ", 11), ("", "exmaine bleu swrod. ", 49)])]
fn among_descriptions(bencher: Bencher<'_, '_>, (opening, words, times): (&str, &str, usize)) {
    let mut room = Room::new(100);
    room.1 = Some("A shiny thing, with a ribbon that has seen better days. ".repeat(5).leak());
    play(bencher, &room, &format!("{opening}{}trinket", words.repeat(times)), None);
}

/// The longest command that repairs are tried on, with no end of drafts and none that will do.
#[divan::bench]
fn beyond_repair(bencher: Bencher<'_, '_>) {
    let line = format!("put the {}", ["odd rign in lamb of"; 9].join(" "));
    play(bencher, &Room::new(100), &line, Some(0));
}

/// 200 words, among 100 things for which each of those words is a verb, a noun and an adjective.
#[divan::bench(args = ["ring", "ring and", "ring in", "ring, light", "light ring in lock and", "ring on lock with light but"])]
fn ambiguous_words(bencher: Bencher<'_, '_>, pattern: &str) {
    let names = [
        "a ring",
        "a light ring",
        "a ring light",
        "a lock",
        "a ring lock",
        "a lock ring",
        "a light",
    ];
    let mut room = Room::empty();
    for (index, name) in names.iter().cycle().take(100).enumerate() {
        // Some are inside others, so that places bind.
        room.add(
            name,
            Some(if index % 3 == 0 { ROOM } else { index + 1 }),
            Flags::CONTAINER | Flags::OPEN,
        );
    }
    let words = std::iter::once("put").chain(pattern.split(' ').cycle().take(198)).chain(["ring"]);
    play(bencher, &room, &words.collect::<Vec<_>>().join(" "), None);
}

/// Sets of 100, 10, 10, 5 and 3 commands, with nothing remembered.
#[divan::bench]
fn merge_five_sets(bencher: Bencher<'_, '_>) {
    let set = |(size, priority): (i32, i32)| {
        let commands = (0..size).map(|n| Command::new(&format!("verb{}", n * (priority * 7 + 1))));
        commands.fold(CommandSet::<()>::new("set").priority(priority), CommandSet::with).shared()
    };
    let sets: Vec<_> = [100, 10, 10, 5, 3].into_iter().zip(0..).map(set).collect();
    let mut stack = Stack::<usize>::new();
    sets.iter().for_each(|set| stack.push(set, Holder::Actor));
    bencher.bench_local(|| black_box(&stack).merge(|_| true));
}

#[divan::bench]
fn identify_among_the_stock_verbs(bencher: Bencher<'_, '_>) {
    let commands = stock::commands::<usize>();
    bencher.bench_local(|| commands.identify(black_box("unlock the door")).map(|found| found.rest));
}

fn main() {
    divan::main();
}
