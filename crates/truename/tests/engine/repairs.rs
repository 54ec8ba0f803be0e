//! Lines that are not understood as typed: which are acted on, which offered and which refused.

use truename::command::{Command, CommandSet, Flags, Repairs, Sentence, Slot, stock};
use truename::names::Name;

use crate::toy::{BOX, Player, Toy, check};

fn player() -> Player {
    let mut toy = Toy::new()
        .with("lamp", "a brass lamp", "room")
        .that_is(Flags::SWITCHABLE)
        .with("radio", "a radio", "room")
        .that_is(Flags::SWITCHABLE | Flags::ON)
        .with("torch", "a torch", "room")
        .described("A black rubber tube, with a strap. It is not a sword.")
        .with("pear1", "a pear", "room")
        .that_is(Flags::EDIBLE)
        .described("A bruised green pear lies here.")
        .with("pear2", "a pear", "room")
        .that_is(Flags::EDIBLE)
        .described("Yellow and ripe, with a leaf.")
        .all(
            "room",
            &[("long", "a long rope"), ("short", "a short rope"), ("brush", "a toothbrush")],
        )
        .all("room", &[("cat", "a cat"), ("bat", "a bat"), ("pie", "a plum pie")])
        .with("table", "a table", "room")
        .that_is(Flags::SUPPORTER | Flags::FIXED)
        .with("bag", "a rucksack", "room")
        .that_is(BOX)
        .with("map", "a map", "bag")
        .with("chest", "a chest", "room")
        .that_is(
            Flags::CONTAINER | Flags::OPENABLE | Flags::LOCKABLE | Flags::LOCKED | Flags::FIXED,
        )
        .with("butler", Name::builder("the butler").alias("murderer").build(), "room")
        .that_is(Flags::PERSON)
        .all("me", &[("key", "a bone key"), ("knife", "a knife")])
        .with("hat", "a top hat", "me")
        .that_is(Flags::WEARABLE)
        .way("north", "away", None);
    toy.get_mut("room").description =
        Some("Sand has blown in, and cobwebs hang over the mantelpiece. The yard is north.");
    Player::new(toy)
}

#[test]
fn a_word_that_is_not_english_is_mended_aloud() {
    check(
        player,
        &[
            ("take lapm", "(take lamp) take(lamp)"),
            ("Tkae teh lamp. n", "(take the lamp) take(lamp) go(north)"),
            ("turn onn lamp", "(turn on lamp) switch on(lamp)"),
            ("takelamp", "(take lamp) take(lamp)"),
            ("takeblamp", "(take lamp) take(lamp)"),
            ("take thelamp", "(take the lamp) take(lamp)"),
            ("take tooth brush", "(take toothbrush) take(brush)"),
            ("take the the lamp", "(take the lamp) take(lamp)"),
            ("take lamp\\", "(take lamp) take(lamp)"),
            ("go.up", "(go up) go(up)"),
            ("nroth", "(north) go(north)"),
            ("go to teh yrad", "(go to the yard) go(north)"),
            ("take lamp n torch", "(take lamp and torch) take(lamp) take(torch)"),
            ("drop key and dwon", "drop(key) (down) go(down)"),
            ("take lamp and dorp it", "take(lamp) (drop it) drop(lamp)"),
            ("take rope|lnog", "(long) take(long)"),
            ("take rope|shrt", "(short) take(short)"),
            ("tkae spoon", "You see no \"spoon\" here."),
        ],
    );
}

#[test]
fn a_real_word_or_a_slip_with_two_mendings_is_only_offered() {
    check(
        player,
        &[
            ("take lamb", "You see no \"lamb\" here. Did you mean: take lamp?"),
            ("take lamb. n|yes please", "take(lamp) go(north)"),
            ("take lamb|yes, then go north", "take(lamp) go(north)"),
            ("take lamb|ok, go north", "go(north)"),
            ("take lamb|no, the torch", "(take the torch) take(torch)"),
            ("take lamb|no", "Very well, you don't."),
            ("take lamb|look|yes", "yes()"),
            ("take lmap", "You see no \"lmap\" here. Did you mean: take lamp?"),
            (
                "turn of radio",
                "I understood the verb, but not \"of radio\". Did you mean: turn off radio?",
            ),
            ("plugh", "I don't know the verb \"plugh\"."),
            ("waer", "What do you want to wear?"),
            ("open adn in", "You see no \"adn\" here."),
            ("x murdered", "You see no \"murdered\" here."),
            ("qiut", "I don't know the verb \"qiut\". Did you mean: quit?"),
            ("sya hello", "I don't know the verb \"sya\". Did you mean: say hello?"),
            ("drop evrything", "You have no \"evrything\". Did you mean: drop everything?"),
        ],
    );
}

#[test]
fn numbers_exceptions_negations_and_speech_are_never_touched() {
    check(
        player,
        &[
            ("drop all but knfie", "You see no \"knfie\" here."),
            ("drop all excpet knife", "You have no \"excpet knife\"."),
            ("dorp all but knife", "(drop all but knife) drop(key) drop(hat)"),
            ("take all the old ropes", "You see no \"old ropes\" here."),
            ("take thre ropes", "You see no \"thre ropes\" here."),
            ("take lamp from the 2nd shelf", "You see no \"shelf\" here."),
            ("drop tow ropes", "You have no \"tow ropes\"."),
            ("take a few ropes", "You see no \"few ropes\" here."),
            ("take ropes, I need 1", "You see no \"I need 1\" here."),
            ("take lamb|\"yes", "say()"),
            ("take lamb. say who?", "You see no \"lamb\" here. Did you mean: take lamp. say who??"),
            ("dnot eat pear", "I don't know the verb \"dnot\"."),
            ("I'm not hungry, eat pear", "Very well, you don't."),
            ("take lamp, no wait", "I understood the verb, but not \"no wait\"."),
            ("take lamp unless it is hot", "You see no \"lamp unless\" here."),
            ("ask butler about teh lapm", "ask(butler, \"teh lapm\")"),
            ("butler, tkae lamp", "order(butler, \"tkae lamp\")"),
            ("write teh on tabel", "write(\"teh on tabel\")"),
        ],
    );
}

#[test]
fn a_line_can_correct_the_one_before() {
    check(
        player,
        &[
            ("take xqzv|*lamp", "(take lamp) take(lamp)"),
            ("x cat|bat*", "(x bat) examine(bat)"),
            ("put knife on rucksack|*in rucksack", "(put knife in rucksack) insert(knife, bag)"),
            ("eat paer|*pear", "That is how it was read."),
            ("x long rope|no, I mean the short one", "(x the short one) examine(short)"),
            ("take the xqzv|I meant the lamp", "(take the lamp) take(lamp)"),
            ("take rope|oh, I mean the short one", "take(short)"),
            ("x cat|*hugs the cat*", "I don't know the verb \"*hugs\"."),
        ],
    );
}

#[test]
fn talk_around_a_command_is_set_aside() {
    check(
        player,
        &[
            ("Hi! Can you pick up the lamp for me?", "take(lamp)"),
            ("hi", "greet()"),
            ("Cool, I'll take the lamp too", "take(lamp)"),
            ("I think we should go north instead", "go(north)"),
            ("take the lamp and after that let's go north", "take(lamp) go(north)"),
            ("dance with me", "dance(me)"),
            ("Take the lamp. Thanks! It's lovely.", "take(lamp)"),
            ("It's brass, so take the lamp", "(take the lamp) take(lamp)"),
            ("It's dark so I'll take the lamp", "(take the lamp) take(lamp)"),
            (
                "x cat|Someone left the radio on. Turn it off",
                "(turn the radio off) switch off(radio)",
            ),
            ("take the lamp because I can't see", "(take the lamp) take(lamp)"),
            ("wear the hat for protection", "(wear the hat) wear(hat)"),
            ("can I take the lamp please", "(take the lamp please) take(lamp)"),
            ("can I take the lamp?", "Did you mean: take the lamp?"),
            (
                "maybe take the lamp",
                "I don't know the verb \"maybe\". Did you mean: take the lamp?",
            ),
            ("Zed, take the lamp", "You see no \"Zed\" here."),
            ("no take lamp", "I understood the verb, but not \"take lamp\"."),
        ],
    );
}

#[test]
fn a_command_that_its_line_takes_back_or_questions_is_not_run() {
    let withdrawn = "Very well, you don't.";
    check(
        player,
        &[
            ("drop knife, no", withdrawn),
            ("drop the knife... no wait", withdrawn),
            ("drop the knife. Just kidding!", withdrawn),
            ("drop all. except the hat", withdrawn),
            ("drop the knife. I mean the key", "Did you mean: drop the key?"),
            ("go north, no, down", "Did you mean: go down?"),
            ("drop knife, no, take the lamp", "Did you mean: take the lamp?"),
            ("drop the knife?", "Did you mean: drop the knife?"),
            ("so I just drop the knife?|yes", "drop(knife)"),
            ("why don't we drop the knife?", "drop(knife)"),
            ("x knife?", "examine(knife)"),
            ("drop knife, wait, n", "drop(knife) wait() go(north)"),
            (
                "drop all since I need my knife",
                "You have no \"since I need\". Did you mean: drop all?",
            ),
        ],
    );
}

#[test]
fn a_near_word_that_means_something_else_is_not_acted_on() {
    let player = || {
        let toy = Toy::new()
            .all("room", &[("ring", "a cursed ring"), ("two", "volume II")])
            .all("room", &[("small", "a small key"), ("tiny", "a tiny key")])
            .with("sword", "a sword", "room")
            .described("A goblin dropped it here.")
            .with("bottle", "a bottle", "room")
            .described("It holds acid, and not water.");
        Player::new(toy)
    };
    for line in [
        "take the uncursed ring",
        "take volume iii",
        "take the smallest key",
        "take goblin",
        "take the bottle of water",
        "take the sword that is rusty",
        "take the bottle in case of emergency",
    ] {
        let mut player = player();
        player.types(line);
        assert!(player.calls.is_empty(), "{line}");
    }
}

#[test]
fn a_denial_counts_however_late_in_a_description_it_comes() {
    let text = format!("{}It comes without a ribbon.", "It is very old. ".repeat(20));
    let mut player = Player::new(Toy::new().with("hat", "a hat", "room").described(text.leak()));
    player.types("take the hat with the ribbon");
    assert_eq!((player.calls.len(), player.session.offer()), (0, Some("take the hat")));
}

#[test]
fn a_verb_may_be_spelled_like_an_article() {
    let attack = Command::new("a").syntax(Sentence::new().direct(Slot::nearby()));
    let mut player = player().with(CommandSet::new("game").with(attack));
    for line in ["a north", "a left hand"] {
        player.types(line);
        assert!(player.calls.is_empty(), "{line}");
    }
}

#[test]
fn other_ways_to_put_a_command() {
    check(
        player,
        &[
            ("take a look at the lamp", "(look at the lamp) examine(lamp)"),
            (
                "use the key to unlock the chest",
                "(unlock the chest with the key) unlock(chest, key)",
            ),
            ("x key|try it on the chest", "use(key, chest)"),
            ("turn the lamp on and the radio off", "switch on(lamp) switch off(radio)"),
            ("put hat on table and key in rucksack", "put(hat, table) insert(key, bag)"),
            ("drop the key of bone", "(drop the bone key) drop(key)"),
            ("take the pie with plums", "(take the plum pie) take(pie)"),
            ("put the hat on my head", "(put the hat on) wear(hat)"),
            ("put the knife to the rucksack", "(put the knife in the rucksack) insert(knife, bag)"),
            ("put knife on rucksack", "put(knife, bag) Did you mean: put knife in rucksack?"),
            ("where am I?", "(look) look()"),
            ("what am I carrying", "(inventory) inventory()"),
            ("what's in the rucksack", "(look in the rucksack) search(bag)"),
            ("What is the torch?", "(examine the torch) examine(torch)"),
            ("tell me about the torch", "(examine the torch) examine(torch)"),
            ("What does the map say?", "(read the map) read(map)"),
            (
                "give me the lamp",
                "I understood the verb, but not \"the lamp\". Did you mean: take the lamp?",
            ),
            ("cat", "(examine cat) examine(cat)"),
            ("the brass lamp", "(examine the brass lamp) examine(lamp)"),
        ],
    );
}

#[test]
fn a_thing_answers_to_the_words_that_the_game_has_used() {
    check(
        player,
        &[
            ("take the green pear", "(take the pear) take(pear1)"),
            ("take the yellow one", "(take the pear) take(pear2)"),
            ("take the pear with the leaf", "(take the pear) take(pear2)"),
            ("take rubber tube", "(take the torch) take(torch)"),
            ("take strap", "You see no \"strap\" here."),
            ("take sword", "You see no \"sword\" here."),
            ("take yellow", "You see no \"yellow\" here."),
            ("take flashlight", "(take torch) take(torch)"),
            ("take the longer rope", "(take the long rope) take(long)"),
            ("take lantern", "You see no \"lantern\" here. Did you mean: take lamp?"),
            ("take sand", "That isn't important."),
            ("x the old cobweb", "That isn't important."),
            ("put knife on mantelpiece", "That isn't important."),
        ],
    );
}

#[test]
fn words_that_mean_nothing_here_are_offered_away() {
    let offer = |line: &str| {
        let mut player = player();
        player.types(line);
        assert!(player.calls.is_empty(), "{line}");
        player.session.offer().map(str::to_owned)
    };
    for (line, expected) in [
        ("Put the knife on the table to the left of the sink.", Some("put the knife on the table")),
        ("Pick up the blue lamp from the edge of the table", Some("pick up the lamp")),
        ("take a slice of pie", Some("take a pie")),
        (
            "put the knife with the nick in the corner of the table",
            Some("put the knife on the table"),
        ),
        ("take the lamp if it is safe. n", Some("take the lamp. n")),
        ("take the cup with the knife in it", None),
        ("put the knife in front of the rucksack", None),
    ] {
        assert_eq!(offer(line).as_deref(), expected, "{line}");
    }
}

#[test]
fn an_object_is_inferred_if_only_one_makes_sense() {
    check(
        player,
        &[
            ("give knife", "(give knife to the butler) give(knife, butler)"),
            ("talk", "(talk to the butler) talk(butler)"),
            ("attack", "(attack the butler) attack(butler)"),
            ("unlock", "(unlock the chest with the bone key) unlock(chest, key)"),
            ("wear", "(wear the top hat) wear(hat)"),
            ("feed butler", "What do you want to feed the butler with?"),
            ("feed butler|knife", "give(knife, butler)"),
            ("hit on butler", "What do you want to hit?"),
            ("leave the knife on", "What do you want to leave the knife on?"),
            ("eat", "What do you want to eat?"),
            ("break", "What do you want to break?"),
            ("put knife", "Where do you want to put the knife?"),
            (
                "x rucksack and put the knife inside",
                "examine(bag) (put the knife inside the rucksack) insert(knife, bag)",
            ),
            (
                "take map|x lamp|put the map back",
                "(put the map back in the rucksack) insert(map, bag)",
            ),
            (
                "take map|put it back where it was",
                "(put it back in the rucksack where it was) insert(map, bag)",
            ),
            ("take lamp|put it back", "(put it back on the floor) put(lamp, room)"),
            ("put knife back", "Where do you want to put back the knife?"),
        ],
    );
}

#[test]
fn an_author_can_forbid_inference() {
    let unobvious = |thing| {
        let mut player = player();
        player.toy.get_mut(thing).flags |= Flags::UNOBVIOUS;
        player
    };
    let ask = "What do you want to unlock the chest with?";
    assert_eq!(unobvious("key").types("unlock chest"), ask);
    assert_eq!(unobvious("chest").types("unlock chest"), ask);
    assert_eq!(unobvious("butler").types("talk"), "Whom do you want to talk to?");

    let wear = stock::verbs::<()>().get("wear").unwrap().extend("wear").infers(false);
    let mut player = player().with(CommandSet::new("game").with(wear));
    assert_eq!(player.types("wear"), "What do you want to wear?");
}

#[test]
fn each_kind_can_be_turned_off() {
    for (kind, line) in [
        (Repairs::SLIPS, "take lapm"),
        (Repairs::TALK, "It's dark, take the lamp"),
        (Repairs::PHRASING, "where am I"),
        (Repairs::SYNONYMS, "take flashlight"),
        (Repairs::DESCRIPTIONS, "take tube"),
        (Repairs::INFERENCE, "talk"),
        (Repairs::TRIMMING, "take the blue lamp"),
    ] {
        let is_repaired = |repairs| {
            let mut player = player();
            player.session.set_repairs(repairs);
            player.types(line);
            !player.calls.is_empty() || player.session.offer().is_some()
        };
        assert!(
            is_repaired(kind | Repairs::UNASKED) && !is_repaired(Repairs::all() - kind),
            "{line}"
        );
    }
    let mut player = player();
    player.session.set_repairs(Repairs::all() - Repairs::UNASKED);
    assert_eq!(player.types("take lapm"), "You see no \"lapm\" here. Did you mean: take lamp?");
}

#[test]
fn a_staff_command_is_never_repaired_unasked() {
    let destroy = Command::new("@destroy").syntax(Sentence::new().direct(Slot::nearby())).staff();
    let mut player = player().with(CommandSet::new("staff").with(destroy));
    player.is_staff = true;
    assert_eq!(
        player.types("@destroy lapm"),
        "You see no \"lapm\" here. Did you mean: @destroy lamp?"
    );
    assert!(player.types("@destory lamp").ends_with("Did you mean: @destroy lamp?"));
    player.is_staff = false;
    assert!(!player.types("@destory lamp").contains("@destroy"));
}

#[test]
fn an_offer_runs_as_it_was_made_or_not_at_all() {
    let mut player = player();
    player.types("take lamb");
    player.toy.get_mut("lamp").location = Some("away");
    player.toy.get_mut("torch").description = Some("A small lamp.");
    assert_eq!(player.types("yes"), "You see no \"lamp\" here.");
}

#[test]
fn a_slip_for_someones_name_is_only_offered_if_anything_is_at_stake() {
    let player = || {
        Player::new(
            Toy::new()
                .with("key", "a key", "me")
                .with("john", "John", "room")
                .that_is(Flags::PERSON),
        )
    };
    check(
        player,
        &[
            ("give key to Jonn", "You see no \"Jonn\" here. Did you mean: give key to john?"),
            ("x jonn", "(x john) examine(john)"),
        ],
    );
}

#[test]
fn explain_shows_the_repair() {
    let explanation = player().types("explain take lapm");
    assert!(explanation.ends_with("Repaired to: take lamp\nCalls:\n  take(brass lamp)"));
}
