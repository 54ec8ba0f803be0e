//! Kinds of fault that have been reported against other parsers, each with its right result.

use truename::command::{
    Command, CommandSet, Holder, Merge, Sentence, Slot, Stack, SystemCommand, When, World, classic,
};
use truename_world::{Effect, Game, LineOutcome, Message, Target, Turn};

use crate::support::{HALL, Play, hall_with, load};

fn saying(key: &str, text: &'static str) -> Command<Effect> {
    Command::new(key).runs(Effect::new(move |turn| turn.reply(Message::template(text))))
}

fn add(game: &mut Game, set: CommandSet<Effect>) {
    let player = game.player();
    game.state_mut().add_set(player, set.name());
    game.declare(set);
}

/// A stock command, with another effect.
fn covering(
    game: &mut Game,
    key: &str,
    effect: impl Fn(&mut Turn<'_>) -> truename::command::Outcome + 'static,
) -> Command<Effect> {
    game.commands(game.player()).get(key).unwrap().command().extend(key).runs(Effect::new(effect))
}

#[test]
fn lines_that_move_just_these_things() {
    for (things, lines, holder, expected) in [
        ("a: a cup; b: a cup @player; c: a cup @player", "drop 1st cup", "player", "c"),
        ("a: a yo-yo; b: a yo-yo", "get 2nd yo-yo", "player", "b"),
        ("a: a pebble; seven: 7", "get 7", "player", "seven"),
        ("a: a shell; b: a shell; c: a shell", "get shells", "player", "a b c"),
        ("a: a fig @player; b: a fig @player; c: a cup @player", "drop all.fig", "player", "c"),
        ("a: a fig @player; b: a fig @player; c: a cup @player", "drop all figs", "player", "c"),
        (
            "fig: a fig @player; bowl: a bowl @hall container open",
            "put fig in bwol|oops bowl",
            "bowl",
            "fig",
        ),
        ("fig: a fig", "get the fig", "player", "fig"),
        ("fig: a fig", "get fig", "player", "fig"),
        ("fig: a fig", "get   fig", "player", "fig"),
        ("fig: a fig; cup: a cup", "get all but the fig", "hall", "fig"),
        ("fig: a fig @player; cup: a cup @player", "drop fig and all", "hall", "fig cup"),
        ("gem: a gem @yard", "get #4", "yard", "gem"),
    ] {
        let mut game = hall_with(things);
        for line in lines.split('|') {
            game.types(line);
        }
        assert_eq!(game.inside(holder), expected, "{lines}");
    }
}

#[test]
fn lines_that_get_just_this_reply() {
    for (things, line, expected) in [
        ("a: a cup; b: a cup", "get 5th cup", "There are only two of those."),
        (
            "a: a tall guard @hall person; b: a short guard @hall person hidden",
            "examine guard",
            "You see nothing special about the tall guard.",
        ),
        (
            "a: a grey wolf; b: a grey owl; c: a white wolf",
            "examine grey wolf",
            "You see nothing special about the grey wolf.",
        ),
        ("a: a carpet; b: a car", "examine car", "You see nothing special about the car."),
        (
            "a: a nut @player; b: a nut @player; monk: a monk @hall person; c: a nut @monk",
            "get nuts",
            "You already have two nuts.",
        ),
        (
            "fig: a fig",
            "examine fig. again",
            "You see nothing special about the fig.\nYou see nothing special about the fig.",
        ),
        ("fig: a fig @player", "give fig to her", "\"her\" doesn't stand for anything yet."),
        ("a: a mortar and pestle", "get mortar and pestle", "You take the mortar and pestle."),
        ("", "say it isn't mine. go north", "You say, \"it isn't mine. go north\""),
    ] {
        assert_eq!(hall_with(things).types(line), expected);
    }
}

#[test]
fn every_offered_choice_selects_what_it_was_shown_for() {
    let things = "jar: a green jar; jug1: a green jug; jug2: a green jug";
    let mut game = hall_with(things);
    let choices = game.play(game.player(), "get green").choices;
    assert_eq!(choices, ["the green jar", "the green jug"]);
    for (answer, expected) in
        [(&*choices[0], "jar"), ("1", "jar"), (&choices[1], "jug1"), ("2", "jug1")]
    {
        let mut game = hall_with(things);
        game.types("get green");
        game.types(answer);
        assert_eq!(game.inside("player"), expected);
    }
}

#[test]
fn a_thing_that_matches_by_several_aliases_is_one_candidate() {
    let mut game = load(&format!(
        "{HALL}[things.lamp]\nname = 'a lamp'\nin = 'hall'\naliases = ['old lantern', 'tin lantern']"
    ));
    assert_eq!(game.types("get lantern"), "You take the lamp.");
}

#[test]
fn a_custom_verb_gets_counts_for_nothing() {
    let mut game = hall_with(
        "a: a fig @player; b: a fig @player; c: a fig @player; d: a fig @player; e: a fig @player",
    );
    let offer = saying("offer", "Accepted.").syntax(Sentence::new().direct(Slot::held()));
    add(&mut game, CommandSet::new("shrine").with(offer));
    assert_eq!(game.play(game.player(), "offer 3 figs").calls.len(), 3);
}

#[test]
fn hidden_elsewhere_and_nowhere_get_the_same_reply() {
    for line in ["get gem", "get gme", "drop all but gem", "explain get gem"] {
        let replies = ["gem: a gem @hall hidden", "gem: a gem @yard", ""]
            .map(|things| hall_with(things).types(line));
        assert!(replies[0] == replies[1] && replies[1] == replies[2], "{replies:?}");
    }
}

#[test]
fn an_overridden_verb_still_asks() {
    let mut game = hall_with("wall: a mossy wall; log: a mossy log");
    let look = covering(&mut game, "look", |turn| turn.reply(Message::verbatim("Mist.")));
    let lender = Target::Thing(game.id("hall"));
    game.declare_lent(CommandSet::new("mist").with(look), &[lender], When::Inside, None);
    assert_eq!(game.types("look"), "Mist.");
    assert_eq!(game.types("look at mossy"), "Which do you mean, the mossy wall or the mossy log?");
}

#[test]
fn two_things_that_lend_one_command_do_not_make_it_ambiguous() {
    let angler = |things| {
        let mut game = hall_with(things);
        let cast = Effect::new(|turn| {
            let rod = turn.call().in_force().lender().unwrap();
            turn.reply(Message::verbatim(turn.id(rod)))
        });
        for rod in ["a", "b"] {
            let lender = Target::Thing(game.id(rod));
            game.declare_lent(
                CommandSet::new("rod").with(Command::new("cast").runs(cast.clone())),
                &[lender],
                When::Held,
                None,
            );
        }
        game
    };
    assert_eq!(angler("a: a rod @player; b: a rod @player").types("cast"), "a");
    assert_eq!(angler("a: a fly rod @player; b: a sea rod @player").types("cast sea rod"), "b");
}

#[test]
fn a_per_set_exception_acts_on_that_set_alone() {
    let mut game = hall_with("");
    add(&mut game, CommandSet::new("a").with(saying("aye", "Aye.")));
    add(&mut game, CommandSet::new("b").with(saying("bee", "Bee.")));
    add(&mut game, CommandSet::new("top").merge(Merge::Replace).merge_with("a", Merge::Union));
    assert_eq!([game.types("aye"), game.types("bee")], ["Aye.", "You can't do that just now."]);
}

#[test]
fn a_neutral_set_does_not_reset_no_exits() {
    let mut game = hall_with("");
    add(&mut game, CommandSet::new("stuck").no_exits(true));
    add(&mut game, CommandSet::new("neutral").with(saying("hum", "Hm.")));
    assert_eq!(game.play(game.player(), "north").outcome, LineOutcome::Refused);
    assert_eq!(game.state().location(game.player()), Some(game.id("hall")));
}

#[test]
fn a_remove_set_does_not_pass_its_merge_on() {
    let mut game = hall_with("");
    add(&mut game, CommandSet::new("hoarse").merge(Merge::Remove).with(Command::new("shout")));
    assert_eq!(
        [game.types("shout"), game.types("look")],
        ["You can't do that just now.", "Hall\nExits: north."]
    );
}

#[test]
fn a_menu_within_a_menu_has_one_fallback() {
    let mut game = hall_with("");
    for name in ["Outer.", "Inner."] {
        let fallback = Command::system(SystemCommand::NoMatch)
            .runs(Effect::new(move |turn| turn.reply(Message::verbatim(name))));
        add(&mut game, CommandSet::menu(name).with(fallback));
    }
    assert_eq!(game.types("zzz"), "Inner.");
}

#[test]
fn duplicates_are_kept_when_asked_for() {
    let mut game = hall_with("");
    add(&mut game, CommandSet::new("bell").with(saying("pull", "Ding.")));
    add(&mut game, CommandSet::new("lever").duplicates(true).with(saying("pull", "Clunk.")));
    game.transcript(
        "> pull\nWhich do you mean, pull (lever) or pull (bell)?\n> bell\nDing.\n> pull-1\nClunk.",
    );
}

#[test]
fn abbreviations_are_offered_unless_one_is_declared_the_winner() {
    for (precedence, expected) in [(0, "Which do you mean, sing, sink or sit?"), (1, "Sat.")] {
        let mut game = hall_with("");
        add(
            &mut game,
            CommandSet::new("own")
                .with(saying("sing", "La."))
                .with(saying("sink", "Glug."))
                .with(saying("sit", "Sat.").precedence(precedence)),
        );
        assert_eq!(game.types("si"), expected);
    }
}

#[test]
fn a_trigger_fires_however_the_verb_was_typed() {
    let mut game = hall_with("map: a map");
    let examine = covering(&mut game, "examine", |turn| turn.reply(Message::verbatim("It glows.")));
    let lender = Target::Thing(game.id("map"));
    game.declare_lent(CommandSet::new("map").with(examine), &[lender], When::Nearby, None);
    assert_eq!(["x map", "look at map", "exa ma"].map(|line| game.types(line)), ["It glows."; 3]);
}

#[test]
fn an_ambiguous_result_carries_its_candidates() {
    let game = hall_with("a: a brass key; b: an iron key");
    let (state, keys) = (game.state(), [game.id("a"), game.id("b")]);
    assert_eq!(classic::match_all(state, "key", state.contents(game.id("hall"))), keys);

    let verbs = truename::command::stock::verbs::<()>().shared();
    let mut stack = Stack::new();
    stack.push(&verbs, Holder::Actor);
    let mut session = truename::command::Session::new(game.player());
    session.start("take key");
    session.step(state, &stack.merge(|_| false));
    let offered: Vec<_> =
        session.question().unwrap().choices().iter().filter_map(|choice| choice.thing).collect();
    assert_eq!(offered, keys);
}
