//! Sentences: modifiers, whole names, chains and framing.

use truename::command::{Command, CommandSet, Flags, Rule, RuleError, Sentence, Slot};

use crate::toy::{BOX, Player, Toy, check};

fn player() -> Player {
    let toy = Toy::new()
        .all(
            "room",
            &[
                ("bell", "a bell"),
                ("pick", "a pick"),
                ("both", "a mortar and pestle"),
                ("neck", "a gold necklace"),
            ],
        )
        .all(
            "room",
            &[("hard", "a hard hat"), ("button", "an up button"), ("ship", "a ship in a bottle")],
        )
        .with("west", "Dr. West", "room")
        .that_is(Flags::PERSON)
        .with("box", "a box", "room")
        .that_is(BOX | Flags::OPENABLE)
        .with("chest", "a chest", "room")
        .that_is(Flags::CONTAINER | Flags::OPENABLE | Flags::FIXED)
        .with("coin", "a coin", "chest")
        .with("clock", "a clock", "room")
        .all("me", &[("jack", "a jack in the box"), ("ring", "a diamond ring"), ("key", "a key")])
        .with("cap", "a cap", "me")
        .that_is(Flags::WEARABLE);
    let set = CommandSet::new("game")
        .with(Command::new("sneak").syntax(Sentence::new().direct(Slot::direction())))
        .with(Command::new("crank up").syntax(Sentence::new().direct(Slot::nearby())))
        .with(
            Command::new("advance")
                .syntax(Sentence::new().direct(Slot::nearby()).indirect(["by"], Slot::number())),
        )
        .rule(Rule::new("go quietly _", "sneak").unwrap())
        .rule(Rule::new("arise now", "wait").unwrap())
        .adverb("widdershins");
    Player::new(toy).with(set)
}

#[test]
fn modifiers_rewrite_the_verb_wherever_they_stand() {
    check(
        player,
        &[
            ("drop key in box", "insert(key, box)"),
            ("arise now", "wait()"),
            ("drop key inside of the box", "insert(key, box)"),
            ("into the box, drop the key", "insert(key, box)"),
            ("put in the box the key", "insert(key, box)"),
            ("put key box", "insert(key, box)"),
            ("put the key down in the box", "insert(key, box)"),
            ("pick up pick", "take(pick)"),
            ("pick pick up", "take(pick)"),
            ("put on cap", "wear(cap)"),
            ("put cap on", "wear(cap)"),
            ("take it off", "\"it\" doesn't stand for anything yet."),
            ("with the diamond ring the bell", "ring(bell, ring)"),
            ("give west the key", "give(key, west)"),
            ("give key west", "give(key, west)"),
            ("look up dragons in the box", "consult(box, \"dragons\")"),
            ("crank  the clock up", "crank up(clock)"),
            ("crank  up clock", "crank up(clock)"),
            ("walk north quietly", "sneak(north)"),
            ("take inventory", "inventory()"),
        ],
    );
}

#[test]
fn other_adverbs_reach_the_command_as_data() {
    for (line, adverbs) in [
        ("very quietly drop the key", &["very quietly"][..]),
        ("drop the key slowly and carefully, please", &["slowly", "carefully"]),
        ("turn key widdershins", &["widdershins"]),
        ("hit bell hard", &["hard"]),
        ("hit hard hat", &[]),
    ] {
        let mut player = player();
        player.types(line);
        assert_eq!(player.calls[0].adverbs(), adverbs, "{line}");
    }
}

#[test]
fn a_whole_name_comes_before_any_split() {
    check(
        player,
        &[
            ("take mortar and pestle", "take(both)"),
            ("take mortar and pestle and bell", "take(both) take(bell)"),
            ("drop jack in the box", "drop(jack)"),
            ("drop jack-in-the-box", "drop(jack)"),
            ("put jack in the box in the box", "insert(jack, box)"),
            ("x dr. west. west", "examine(west) go(west)"),
            ("press up button", "push(button)"),
            ("x ship in bottle", "examine(ship)"),
            (
                "x bottle in ship",
                "You see no \"bottle\" in the ship in a bottle. Did you mean: x the ship in a bottle?",
            ),
        ],
    );
}

#[test]
fn slots_for_directions_numbers_and_text() {
    check(
        player,
        &[
            ("go to the north-east", "go(northeast)"),
            ("push box s", "push(box, south)"),
            ("go sideways", "\"sideways\" isn't a way you can go."),
            ("advance clock by twenty-five", "advance(clock, 25)"),
            ("advance clock by -3", "advance(clock, -3)"),
            ("advance clock by ear", "\"ear\" isn't a number."),
            (
                "write “Meet me in town. Hurry!” on box. n",
                "write(\"Meet me in town. Hurry!\", box) go(north)",
            ),
            ("ask west about Rock and Roll", "ask(west, \"Rock and Roll\")"),
            ("ask west about running quickly then s", "ask(west, \"running quickly\") go(south)"),
            ("west, drop it. go north", "go(west) \"it\" doesn't stand for anything yet."),
            ("tell west to drop it. go north", "order(west, \"drop it. go north\")"),
        ],
    );
}

#[test]
fn chains() {
    check(
        player,
        &[
            ("n.n;s!e?w", "go(north) go(north) go(south) go(east) go(west)"),
            ("take bell and then, n", "take(bell) go(north)"),
            ("open chest and take coin", "open(chest) take(coin)"),
            ("take bell and pick", "take(bell) take(pick)"),
            ("take bell and pick up pick", "take(bell) take(pick)"),
            ("take bell, n", "take(bell) go(north)"),
            ("take bell and go n", "take(bell) go(north)"),
            ("take bell and open box", "take(bell) open(box)"),
            ("take bell and with it ring clock", "take(bell) ring(clock, bell)"),
            ("drop all.n", "drop(jack) drop(ring) drop(key) drop(cap) go(north)"),
            ("take chest. n", "take(chest)"),
            ("take chest and bell. n", "take(chest) take(bell) go(north)"),
            ("n. xyzzy. s", "go(north) I don't know the verb \"xyzzy\"."),
            ("n and say hi. s", "go(north) say()"),
        ],
    );
}

#[test]
fn framing_is_understood_but_negations_and_questions_do_nothing() {
    let (negation, inquiry) = (
        "Very well, you don't.",
        "I follow commands, not questions. Try \"look\", \"examine\" something, or \"help\".",
    );
    check(
        player,
        &[
            ("could you please take the bell?", "take(bell)"),
            ("I’d like to take the bell, thanks", "take(bell)"),
            ("i take the bell", "take(bell)"),
            ("let's go north", "go(north)"),
            ("please ta bell", "take(bell)"),
            ("do not drop the key", negation),
            ("please don't drop the key and go north", negation),
            ("I don't want to drop the key", negation),
            ("should I drop the key?", inquiry),
            ("where is the key", inquiry),
        ],
    );
}

#[test]
fn no_word_is_ignored() {
    check(
        player,
        &[
            ("take bell and unicorn", "You see no \"unicorn\" here."),
            (
                "take bell and watch",
                "You see no \"watch\" here. Did you mean: take bell and clock?",
            ),
            ("take jelly bell", "You see no \"jelly bell\" here. Did you mean: take bell?"),
            ("take bell 🐙", "You see no \"bell 🐙\" here. Did you mean: take bell?"),
            ("x the \u{301}", "You see no \"\u{301}\" here."),
            (
                "take bell with tongs",
                "I understood the verb, but not \"with tongs\". Did you mean: take bell?",
            ),
            ("take bell and", "I understood the verb, but not \"and\"."),
            ("north wind", "I understood the verb, but not \"wind\"."),
            ("put unicorn in box", "You see no \"unicorn\" here."),
            ("put key in wardrobe", "You see no \"wardrobe\" here."),
            ("in the wardrobe put the key", "You see no \"wardrobe\" here."),
        ],
    );
}

#[test]
fn a_malformed_rule_is_an_error() {
    assert_eq!(Rule::new("_ up", "take"), Err(RuleError::NoVerb));
    assert_eq!(Rule::new("tie _ to _ with _", "tie"), Err(RuleError::TooManyObjects));
    assert_eq!(Rule::new("get right back up", "exit"), Err(RuleError::TooManyParticles));
}
