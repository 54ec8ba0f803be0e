//! Merging, lending, locks, ties and abbreviations.

use truename::command::{
    Call, Command, CommandSet, Flags, Holder, Identified, Merge, Merger, Sentence, Slot, Stack,
    SystemCommand, When,
};

use crate::toy::{Id, Player, Toy, check};

fn set(name: &str, keys: &[&str]) -> CommandSet {
    keys.iter().map(|key| Command::new(key)).fold(CommandSet::new(name), CommandSet::with)
}

/// The commands in force, as `key:set`.
fn merged(sets: impl IntoIterator<Item = CommandSet>) -> String {
    let sets: Vec<_> = sets.into_iter().map(CommandSet::shared).collect();
    let mut stack = Stack::<Id>::new();
    sets.iter().for_each(|set| stack.push(set, Holder::Actor));
    let commands = stack.merge(|_| false);
    let pairs =
        commands.iter().map(|found| format!("{}:{}", found.command().key(), found.set().name()));
    pairs.collect::<Vec<_>>().join(" ")
}

fn origins(call: &Call<Id>) -> Vec<String> {
    std::iter::successors(Some(call.clone()), Call::covered)
        .map(|call| call.in_force().set().name().to_owned())
        .collect()
}

#[test]
fn the_four_merges() {
    for (merge, expected) in [
        (Merge::Union, "b:top c:top a:base"),
        (Merge::Intersect, "b:top"),
        (Merge::Replace, "b:top c:top"),
        (Merge::Remove, "a:base"),
    ] {
        assert_eq!(
            merged([set("base", &["a", "b"]), set("top", &["b", "c"]).merge(merge)]),
            expected
        );
    }
}

#[test]
fn priority_comes_before_the_order_of_gathering() {
    assert_eq!(merged([set("high", &["a"]).priority(1), set("low", &["a"])]), "a:high");
}

#[test]
fn an_exception_acts_on_its_own_set_only() {
    let top = set("top", &["c"]).merge(Merge::Replace).merge_with("spared", Merge::Union);
    assert_eq!(merged([set("spared", &["a"]), set("other", &["b"]), top]), "c:top a:spared");
}

#[test]
fn a_replaced_command_takes_its_aliases_with_it() {
    let base = CommandSet::new("base").with(Command::new("get").aliases(["take"]));
    assert_eq!(merged([base, set("top", &["take"])]), "take:top");
}

#[test]
fn states_written_apart_combine_and_wear_off_in_either_order() {
    let mut player = Player::new(Toy::new())
        .with(set("dark", &["inventory"]))
        .with(set("dizzy", &["inventory"]));
    player.types("inventory");
    assert_eq!(origins(&player.calls[0]), ["dizzy", "dark", "stock"]);
    player.sets.retain(|(set, ..)| set.name() != "dark");
    player.types("inventory");
    assert_eq!(origins(&player.calls[0]), ["dizzy", "stock"]);
}

#[test]
fn every_way_of_walking_calls_whichever_go_is_in_force() {
    let player = Player::new(Toy::new());
    let go = player.commands().get("go").unwrap().command().extend("go");
    let exits = CommandSet::new("exits").with(Command::exit("trapdoor"));
    let mut player =
        player.with(CommandSet::new("dizzy").with(go)).gathering(exits, Holder::Exit, When::Nearby);
    for line in ["n", "walk north", "trapdoor", "go through the trapdoor", "climb up"] {
        player.types(line);
        assert_eq!(origins(&player.calls[0]), ["dizzy", "movement"], "{line}");
    }
}

#[test]
fn no_exits_stops_walking_whatever_neutral_sets_come_after() {
    let player = || {
        Player::new(Toy::new())
            .with(set("stuck", &[]).no_exits(true))
            .with(set("neutral", &["hum"]))
    };
    check(
        player,
        &[
            ("north", "You can't do that just now."),
            ("go north", "You can't do that just now."),
            ("look", "look()"),
        ],
    );
}

#[test]
fn a_remove_set_takes_away_only_what_it_holds() {
    let player = || {
        Player::new(Toy::new())
            .with(set("hoarse", &["shout"]).merge(Merge::Remove))
            .with(set("later", &["hum"]))
    };
    check(player, &[("shout", "You can't do that just now."), ("look. hum", "look() hum()")]);
}

#[test]
fn a_needed_step_that_is_not_in_force_stops_the_call() {
    let toy = Toy::new().with("hat", "a hat", "room").that_is(Flags::WEARABLE);
    let mut player = Player::new(toy).with(set("bound", &["take"]).merge(Merge::Remove));
    assert_eq!(
        player.types("wear hat"),
        "You would have to take it first, and you can't just now."
    );
    assert_eq!(player.types("pick up hat"), "I understood the verb, but not \"up hat\".");
}

#[test]
fn a_menu_replaces_everything_and_only_the_top_fallback_runs() {
    let menu = |name| {
        let fallbacks = [SystemCommand::NoMatch, SystemCommand::NoInput].map(Command::system);
        fallbacks
            .into_iter()
            .fold(CommandSet::menu(name), CommandSet::with)
            .with(Command::new("1").aliases([name]))
    };
    let lent = set("rod", &["cast"]).priority(5000);
    let toy = Toy::new().with("rod", "a rod", "me");
    let mut player = Player::new(toy)
        .gathering(lent, Holder::Lender("rod"), When::Held)
        .with(menu("outer"))
        .with(menu("inner"));
    for line in ["zzz", "north", "look", "cast", "outer", "__nomatch_command"] {
        assert_eq!(player.types(line), "__nomatch_command()", "{line}");
        assert_eq!(
            (player.calls[0].text(), player.calls[0].in_force().set().name()),
            (line, "inner")
        );
    }
    assert_eq!(player.types(""), "__noinput_command()");
    assert_eq!(player.types("1. inn"), "1() 1()");
}

fn angler(rods: &[(Id, &str, Id)]) -> Player {
    let toy = rods.iter().fold(Toy::new(), |toy, &(id, name, place)| toy.with(id, name, place));
    rods.iter().fold(Player::new(toy), |player, (id, ..)| {
        player.gathering(set("rod", &["reel"]), Holder::Lender(id), When::Held)
    })
}

#[test]
fn a_lent_command_is_chosen_by_its_lender() {
    let lender = |player: &Player| player.calls.last().unwrap().in_force().lender();
    let mut player = angler(&[
        ("sea", "a sea rod", "me"),
        ("fly", "a fly rod", "me"),
        ("old", "an old rod", "room"),
    ]);
    assert_eq!(player.types("reel sea rod"), "reel(sea)");
    assert_eq!(lender(&player), Some("sea"));
    assert_eq!(player.types("reel"), "Which do you mean, the fly rod or the sea rod?");
    assert_eq!(player.types("fly"), "reel()");
    assert_eq!(lender(&player), Some("fly"));
    assert_eq!(player.types("drop fly. reel"), "drop(fly) reel()");
    assert_eq!(lender(&player), Some("sea"));

    let mut player = angler(&[("a", "a rod", "me"), ("b", "a rod", "me")]);
    assert_eq!(player.types("reel"), "reel()");
}

#[test]
fn a_thing_lends_only_when_it_says_and_only_if_perceived() {
    let toy = Toy::new()
        .with("ring", "a ring", "me")
        .with("hat", "a hat", "me")
        .that_is(Flags::WORN)
        .with("clock", "a clock", "room")
        .with("charm", "a charm", "me")
        .that_is(Flags::HIDDEN);
    let lends = |when: When| {
        ["ring", "hat", "clock", "charm", "room", "away"]
            .map(|id| u8::from(when.applies(&toy, "me", id)))
    };
    assert_eq!(lends(When::Held), [1, 1, 0, 0, 0, 0]);
    assert_eq!(lends(When::Worn), [0, 1, 0, 0, 0, 0]);
    assert_eq!(lends(When::Nearby), [1, 1, 1, 0, 1, 0]);
    assert_eq!(lends(When::Inside), [0, 0, 0, 0, 1, 0]);
}

#[test]
fn duplicates_are_kept_and_each_can_be_chosen() {
    let mut player = Player::new(Toy::new())
        .with(set("left", &["heave"]))
        .with(set("right", &["heave"]).duplicates(true));
    assert_eq!(player.types("heave"), "Which do you mean, heave (right) or heave (left)?");
    for (lines, origin) in
        [(&["heave", "left"][..], "left"), (&["heave", "1"], "right"), (&["heave-2"], "left")]
    {
        lines.iter().for_each(|line| drop(player.types(line)));
        assert_eq!(origins(&player.calls[0]), [origin]);
    }
    let mut player = player.with(CommandSet::new("ties").with(Command::system(SystemCommand::Tie)));
    assert_eq!(player.types("heave"), "__multimatch_command()");
}

#[test]
fn an_abbreviation_runs_the_declared_winner_or_offers_the_choices() {
    let player = |winner: i32| {
        let mut player = Player::new(Toy::new());
        player.sets.clear();
        player.with(
            set("own", &["sing", "sink"])
                .with(Command::new("sit").precedence(winner))
                .with(Command::new("quit").exact()),
        )
    };
    check(
        || player(0),
        &[
            ("si", "Which do you mean, sing, sink or sit?"),
            ("si|sink", "sink()"),
            ("si. sit|1", "sing() sit()"),
            ("s", "I don't know the verb \"s\"."),
            ("qu", "I don't know the verb \"qu\"."),
        ],
    );
    check(|| player(1), &[("si", "sit()"), ("sin", "Which do you mean, sing or sink?")]);
}

#[test]
fn a_locked_command_does_not_exist_and_only_staff_commands_take_references() {
    let zap = || Command::new("@vaporise").staff().syntax(Sentence::new().direct(Slot::nearby()));
    let toy = || {
        Toy::new()
            .with("far-off", "a gem", "away")
            .with("ash", "a scroll", "room")
            .that_is(Flags::VANISHING)
    };
    let player = || {
        Player::new(toy())
            .with(CommandSet::new("builder").with(zap()).with(Command::new("look").lock("never")))
    };
    check(
        player,
        &[
            ("@vaporise me", "I don't know the verb \"@vaporise\"."),
            ("@vaporize me", "I don't know the verb \"@vaporize\"."),
            ("look around", "look()"),
        ],
    );
    assert_eq!(player().completes("@v"), "");
    assert!(!player().types("explain look").contains("builder"));

    check(
        || Player { is_staff: true, ..player() },
        &[
            ("@vaporise #3", "@vaporise(far-off)"),
            ("vaporise $far-off", "@vaporise(far-off)"),
            ("@vaporise scroll", "@vaporise(ash)"),
            ("@vap me", "I don't know the verb \"@vap\"."),
            ("take #3", "You see no \"#3\" here."),
            ("take scroll", "You see no \"scroll\" here."),
        ],
    );
    let mut staff = Player { is_staff: true, ..player() };
    staff.types("@vaporise me. x me");
    assert_eq!(
        staff.calls.iter().map(|call| call.staff().is_some()).collect::<Vec<_>>(),
        [true, false]
    );
}

#[test]
fn a_command_inherits_what_it_does_not_state() {
    let parent: Command = Command::new("look")
        .aliases(["l"])
        .help("Look.")
        .syntax(Sentence::new().direct(Slot::nearby()));
    assert_eq!(parent.extend("look").help("Peer.").names(), ["look", "l"]);
    let child = parent.extend("squint");
    assert_eq!((child.names(), child.help_text()), (&["squint".to_owned()][..], "Look."));
}

#[test]
fn a_merger_tells_a_new_set_from_an_old_one_with_the_same_names() {
    let mut merger = Merger::new();
    for (action, passes) in [(1, true), (2, true), (2, false)] {
        let set =
            CommandSet::new("same").with(Command::new("go").lock("key").runs(action)).shared();
        let mut stack = Stack::<Id, i32>::new();
        stack.push(&set, Holder::Actor);
        merger.merge(&stack, |_| true);
        let commands = merger.merge(&stack, |_| passes);
        assert_eq!(
            commands.get("go").and_then(|found| found.command().action()),
            passes.then_some(&action)
        );
    }
}

#[test]
fn the_identifier_can_be_replaced() {
    let mut player = Player::new(Toy::new().with("key", "a key", "room"));
    player.session = truename::command::Session::new("me").with_identifier(|line, commands| {
        let found = commands.identify(line.strip_prefix('>')?)?;
        Some(Identified { rest: found.rest + 1, ..found })
    });
    assert_eq!(player.types(">take key then >drop it"), "take(key) drop(key)");
    assert_eq!(player.types("drop key"), "I don't know the verb \"drop\".");
}
