//! Properties that hold for any line and any stack of sets.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use truename::command::{
    Command, CommandSet, Flags, Holder, Merge, Merger, Repairs, Stack, Staff, World, classic,
};

use crate::toy::{BOX, Id, Player, Toy, of_kind};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn visible() -> Toy {
    Toy::new()
        .all(
            "room",
            &[
                ("ring", "a ring"),
                ("light", "a light ring"),
                ("pair", "a lock and key"),
                ("jack", "Dr. Jack in the box"),
            ],
        )
        .with("gem", of_kind("a red gem", "gem"), "me")
        .with("box", "a ring box", "room")
        .that_is(BOX | Flags::FIXED)
        .with("safe", "a safe", "room")
        .that_is(Flags::CONTAINER | Flags::OPENABLE | Flags::LOCKED | Flags::FIXED)
        .with("ann", "Ann", "room")
        .that_is(Flags::PERSON | Flags::FIXED)
        .with("torch", "a torch", "room")
        .described("A black rubber tube.")
        .with("door", "a door", "room")
        .that_is(Flags::DOOR | Flags::OPENABLE)
        .way("north", "away", Some("door"))
}

/// The same, with things that the player cannot perceive.
fn with_secrets() -> Toy {
    visible()
        .with("hidden", of_kind("a red pearl ring", "gem"), "room")
        .that_is(Flags::HIDDEN)
        .with("shut", "an opal ring", "safe")
        .with("far", "a jade box", "away")
        .that_is(BOX)
        .with("dying", "a light ash key", "me")
        .that_is(Flags::VANISHING)
        .with("spy", "a spy", "room")
        .that_is(Flags::PERSON | Flags::HIDDEN)
        .described("A tall man.")
        .with("safe-key", "a small key", "safe")
        .described("A green lantern.")
}

const WORDS: &str = "take drop put x look give open ring light lock key box gem t treasure red jack dr ann ann's safe \
    pearl opal jade ash perl opla all both any two 2 2nd 2. -2 last the my one ones it them her me here in on from with to out of up off \
    and , . then but except not that is \" very quietly please again oops yes explain #8 $hidden rings e \
    rnig teh bxo gme takebox pear peal sp man tall lantern flashlight tube black green blue edge slice left rest other back \
    inside north door yard stairs hall hi well it's dark so because for I'm wearing mean head use what where am I ! ? * w n";

fn line() -> impl Strategy<Value = String> {
    let word = proptest::sample::select(WORDS.split(' ').collect::<Vec<_>>());
    let verb = proptest::sample::select(vec![
        "take",
        "drop",
        "put",
        "x",
        "give",
        "explain take",
        "",
        "",
        "tkae",
        "use",
        "go",
        "talk",
        "unlock",
        "I mean",
    ]);
    (verb, proptest::collection::vec(word, 0..7))
        .prop_map(|(verb, words)| format!("{verb} {}", words.join(" ")).replace(" -", "-"))
}

/// A command that is nearly right, as most that draw an offer are.
fn near_command() -> impl Strategy<Value = String> {
    let one_of =
        |words: &'static str| proptest::sample::select(words.split('|').collect::<Vec<_>>());
    (
        one_of("take|tkae|tale|maybe take|put|x|give|can I drop|It's dark, take"),
        one_of("|the|the blue|a slice of|teh"),
        one_of("gem|gum|jewel|torch|tube|box|bxo|rung|light|pear|opal|key"),
        one_of("|in box|on box|to ann|from the edge of the safe|by the door. n|in teh box, x it"),
    )
        .prop_map(|(verb, before, noun, after)| format!("{verb} {before} {noun} {after}"))
}

fn command_set(name: &'static str) -> impl Strategy<Value = CommandSet> {
    let merge = || {
        proptest::sample::select(vec![
            Merge::Union,
            Merge::Intersect,
            Merge::Replace,
            Merge::Remove,
        ])
    };
    let command =
        ("[a-e]|__s", "[a-h]").prop_map(|(key, alias)| Command::new(&key).aliases([alias]));
    (proptest::collection::vec(command, 0..4), -1..2, merge(), ("[p-s]", merge()), any::<bool>())
        .prop_map(move |(commands, priority, merge, (other, exception), duplicates)| {
            let set = CommandSet::new(name)
                .priority(priority)
                .merge(merge)
                .merge_with(other, exception)
                .duplicates(duplicates);
            commands.into_iter().fold(set, CommandSet::with)
        })
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn no_text_panics(lines in proptest::collection::vec("(take |put it |explain |oops )?(\\PC|[\u{0}-\u{9f}\u{300}]|['\".,-]){0,24}", 1..4)) {
        let mut player = Player::new(visible());
        for line in &lines {
            prop_assert!(!player.types(line).is_empty());
            prop_assert!(line.is_char_boundary(player.session.complete(&player.toy, &player.commands(), line).start));
            let candidates = || player.toy.contents("room");
            prop_assert!(classic::bmatch(&player.toy, line, "me", candidates(), Staff::outside_any_command()).is_some()
                || classic::pmatch(&player.toy, line, "me", candidates()).is_none());
            prop_assert!(line.contains(classic::split_on_prep(line).after));
        }
    }

    /// If two worlds differ only in what the player cannot perceive, no line tells them apart: not
    /// by what is bound, counted, repaired, inferred, offered, explained or completed.
    #[test]
    fn nothing_outside_the_scope_is_bound_or_named(lines in proptest::collection::vec(prop_oneof![line(), near_command()], 1..5)) {
        let (mut plain, mut secret) = (Player::new(visible()), Player::new(with_secrets()));
        for line in &lines {
            prop_assert_eq!(plain.completes(line), secret.completes(line));
            prop_assert_eq!(plain.types(line), secret.types(line));
        }
    }

    /// `yes` does just what typing the offer would, with no repair.
    #[test]
    fn accepting_an_offer_does_just_what_it_said(before in line(), line in near_command()) {
        let mut players = [(); 2].map(|()| Player::new(visible()));
        for player in &mut players {
            player.types(&before);
            player.types(&line);
        }
        let [mut agreeing, mut typing] = players;
        if let Some(offer) = agreeing.session.offer().map(str::to_owned) {
            let done = agreeing.types("yes");
            prop_assert!(agreeing.calls.first().is_none_or(|call| call.read_as().is_none()));
            prop_assert!(!agreeing.calls.is_empty() || agreeing.session.question().is_some());
            prop_assert_eq!(done, typing.types(&offer));
        }
    }

    /// Whatever a repair acts on unasked, the player is told of before it is done.
    #[test]
    fn a_repair_that_acts_says_so(line in near_command()) {
        let (mut repairing, mut literal) = (Player::new(visible()), Player::new(visible()));
        literal.session.set_repairs(Repairs::empty());
        repairing.types(&line);
        literal.types(&line);
        if literal.calls.is_empty() && let Some(call) = repairing.calls.first() {
            prop_assert!(call.read_as().is_some());
        }
    }

    #[test]
    fn removing_a_set_restores_the_merge(sets in (command_set("p"), command_set("q"), command_set("r"), command_set("s")), removed in 0..4_usize) {
        let sets = [sets.0, sets.1, sets.2, sets.3];
        let listing = |merger: &mut Merger, sets: &[std::sync::Arc<CommandSet>]| {
            let mut stack = Stack::<Id>::new();
            sets.iter().for_each(|set| stack.push(set, Holder::Actor));
            let commands = merger.merge(&stack, |_| true);
            let covering = |found| std::iter::successors(Some(found), |found: &truename::command::InForce<'_, Id>| found.covered());
            let names = |found| covering(found).map(|found| format!("{}:{}", found.command().key(), found.set().name())).collect::<Vec<_>>();
            commands.iter().map(names).collect::<Vec<_>>()
        };
        let mut untouched = sets.clone().map(CommandSet::shared).to_vec();
        untouched.remove(removed);

        let (mut merger, mut used) = (Merger::new(), sets.map(CommandSet::shared).to_vec());
        listing(&mut merger, &used);
        used.remove(removed);
        prop_assert_eq!(listing(&mut merger, &used), listing(&mut Merger::new(), &untouched));
    }
}
