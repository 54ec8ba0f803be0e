//! Questions, pronouns, `again`, `oops`, `explain` and completion.

use truename::command::{Flags, Object, Step};
use truename::names::{Name, Pronoun};

use crate::toy::{BOX, Player, Toy, check};

fn player() -> Player {
    let drape = |adjective| Name::builder("a drape").adjective("long").adjective(adjective).build();
    let toy = Toy::new()
        .all(
            "room",
            &[
                ("claw", "a claw hammer"),
                ("rubber", "a rubber hammer"),
                ("sledge", "a sledge hammer"),
            ],
        )
        .all(
            "room",
            &[
                ("g1", "a gold coin"),
                ("g2", "a gold coin"),
                ("c1", "a copper coin"),
                ("rum", "a bottle of rum"),
            ],
        )
        .with("red", drape("red"), "room")
        .with("blue", drape("blue"), "room")
        .with("plain", "a drape", "room")
        .with("bowl", "a bowl", "room")
        .that_is(BOX)
        .with("shelf", "a shelf", "room")
        .that_is(Flags::SUPPORTER | Flags::FIXED)
        .with("g3", "a gold coin", "shelf")
        .with("cat", Name::builder("a cat").pronoun(Pronoun::She).build(), "room")
        .with("bob", Name::builder("Bob").pronoun(Pronoun::He).build(), "room")
        .that_is(Flags::PERSON)
        .with("fig", "a fig", "me")
        .with("secret", "a silver hammer", "room")
        .that_is(Flags::HIDDEN);
    Player::new(toy)
}

const WHICH_HAMMER: &str =
    "Which do you mean, the claw hammer, the rubber hammer or the sledge hammer?";

#[test]
fn a_question_is_answered_by_words_numbers_or_all() {
    check(
        player,
        &[
            ("take hammer", WHICH_HAMMER),
            ("take hammer|rubb", "take(rubber)"),
            ("take hammer|the sledge one", "take(sledge)"),
            ("take hammer|2", "take(rubber)"),
            ("take hammer|the last one", "take(sledge)"),
            ("take hammer|claw and sledge", "take(claw) take(sledge)"),
            ("take hammer|all but the claw", "take(rubber) take(sledge)"),
            ("take hammer|hammer", WHICH_HAMMER),
            ("take hammer|", WHICH_HAMMER),
            ("take coin|both", "take(g1) take(c1)"),
            ("take coin|all", "take(g1) take(g2) take(c1) take(g3)"),
            ("take coin|two gold", "take(g1) take(g2)"),
            ("take coin|the gold one on the shelf", "take(g3)"),
            ("take coin|second", "take(c1)"),
            ("take hammer and coin|claw|copper", "take(claw) take(c1)"),
            ("take hammer. n|claw. s", "take(claw) go(north) go(south)"),
        ],
    );
}

#[test]
fn a_new_command_abandons_a_question_but_a_slip_does_not() {
    check(
        player,
        &[
            ("take hammer. n|s", "go(south)"),
            ("take hammer|drop fig|claw", "I don't know the verb \"claw\"."),
            (
                "take hammer|9",
                "\"9\" doesn't pick one of those. Choose again, or do something else.",
            ),
            (
                "take hammer|silver",
                "\"silver\" doesn't pick one of those. Choose again, or do something else.",
            ),
            ("take hammer|silver|claw", "take(claw)"),
            ("take hammer|silver|oops claw", "take(claw)"),
            ("take hammer. n|silver|oops claw. s", "take(claw) go(north) go(south)"),
            ("take hammer|explain look|claw", "take(claw)"),
        ],
    );
}

#[test]
fn things_that_read_the_same_are_labelled_with_what_tells_them_apart() {
    check(
        player,
        &[
            ("x drape", "Which do you mean, the red drape, the blue drape or the drape?"),
            ("x drape|the blue drape", "examine(blue)"),
            ("x drape|the drape", "examine(plain)"),
        ],
    );
}

#[test]
fn an_answer_is_bound_in_the_world_as_it_then_is() {
    let mut player = player();
    player.types("take hammer");
    player.toy.things.retain(|thing| thing.id != "claw");
    assert_eq!(player.types("second"), "take(rubber)");

    player.types("take coin");
    player.toy.get_mut("c1").location = Some("away");
    assert_eq!(player.types("2"), "You see no \"coin\" here.");
}

#[test]
fn a_missing_object_is_asked_for() {
    check(
        player,
        &[
            ("t", "What do you want to take?"),
            ("pick up|bowl", "take(bowl)"),
            ("take|hammer|claw", "take(claw)"),
            ("take|s", "go(south)"),
            ("take|unicorn|oops bowl", "take(bowl)"),
            ("put fig", "Where do you want to put the fig?"),
            ("put fig|bowl", "insert(fig, bowl)"),
            ("put fig|shelf", "put(fig, shelf)"),
            ("put fig|in the bowl", "insert(fig, bowl)"),
            ("put in bowl. n|fig", "insert(fig, bowl) go(north)"),
            ("give", "What do you want to give?"),
            ("ask bob", "What do you want to ask Bob about?"),
            ("ask bob|the weather", "ask(bob, \"the weather\")"),
            ("go", "Which way do you want to go?"),
            ("go|n", "go(north)"),
            ("drop bowl", "You have no \"bowl\"."),
        ],
    );
}

#[test]
fn pronouns() {
    check(
        player,
        &[
            ("put fig in bowl. x it", "insert(fig, bowl) examine(fig)"),
            ("x fig|x bob|give it to him", "give(fig, bob)"),
            ("give fig to bob|x him", "examine(bob)"),
            ("take cat|x it|x her", "examine(cat)"),
            ("take hammers|drop two of them", "drop(claw) drop(rubber)"),
            ("take claw and bowl|drop them all", "drop(claw) drop(bowl)"),
            ("x bowl|drop it", "You aren't carrying that."),
            ("x her", "(x the cat) examine(cat)"),
            ("give fig to them", "\"them\" doesn't stand for anything yet."),
        ],
    );
    let mut player = player();
    player.types("x bowl");
    player.toy.things.retain(|thing| thing.id != "bowl");
    assert_eq!(player.types("take it"), "That isn't there now.");
}

#[test]
fn again_binds_the_same_words_afresh() {
    check(
        player,
        &[
            ("take gold coin|g. again", "take(g2) take(g3)"),
            ("take coin|gold|g", "take(g2)"),
            ("n. x fig|g", "examine(fig)"),
            ("x fig|explain n|g", "examine(fig)"),
            ("drop fig|xyzzy|g", "I don't know the verb \"xyzzy\"."),
            ("g", "There is nothing to repeat yet."),
        ],
    );
}

#[test]
fn oops_replaces_the_word_at_fault() {
    let nothing = "After a mistyped word, \"oops\" and the right word will mend it.";
    check(
        player,
        &[
            ("put fig in xqzv. n", "You see no \"xqzv\" here."),
            ("put fig in xqzv. n|oops bowl", "insert(fig, bowl) go(north)"),
            ("put fig in xqzv. n|oops bowl. s", "insert(fig, bowl) go(north) go(south)"),
            ("n. put fig on ham and take rum|oops shelf", "put(fig, shelf) take(rum)"),
            ("zzzz bowl|o take", "take(bowl)"),
            ("drop bwol", "You have no \"bwol\"."),
            ("take silvre", "You see no \"silvre\" here."),
            ("take xqzv|look|oops bowl", nothing),
            ("take the purple bowl|oops", nothing),
            ("oops bowl", nothing),
        ],
    );
}

#[test]
fn explain_shows_every_stage_and_changes_nothing() {
    let mut player = player();
    player.types("x fig");
    let expected = "\
Line: put claw in bowl
Sets, from the top:
  movement: Union at priority -100; 13 in force
  stock: Union at priority -100; 148 in force
Tokens:
  put   verb
  claw  adjective
  in    verb, preposition
  bowl  noun
Verb: put, from the set \"stock\"
Readings:
  1. put: (claw in bowl) on () -> fails: I understood the verb, but not \"in bowl\".
  2. insert: (claw in bowl) in () -> fails: I understood the verb, but not \"in bowl\".
  3. insert: (claw) in (bowl) -> binds
     \"bowl\" could be:
       bowl: chosen
     \"claw\" could be:
       claw hammer: chosen
Calls:
  take(claw hammer), as a needed step
  insert(claw hammer, bowl)";
    assert_eq!(player.types("explain put claw in bowl"), expected);
    assert_eq!(player.types("drop it"), "drop(fig)");
    assert!(
        player
            .types("explain take hammer")
            .ends_with(&format!("sledge hammer: tied\nAsks: {WHICH_HAMMER}"))
    );
    assert!(!player.types("explain explain explain take all").contains("Calls"));
}

#[test]
fn completion_offers_what_can_come_next() {
    let mut player = player();
    for (line, words) in [
        ("unlo", "unlock"),
        ("n. please inv", "inv inventory"),
        ("take fig and dro", "drop"),
        ("take s", "shelf sledge"),
        ("take sledge h", "hammer hammers"),
        ("take bottle o", "of off on out"),
        ("drop f", "fig"),
        ("drop b", "behind"),
        ("put fig in bo", "bob bottle bowl"),
        ("take coins exc", "except"),
        ("go nor", "north northeast northwest"),
        ("explain take cl", "claw"),
        ("say b", ""),
        ("ask bob about b", ""),
    ] {
        assert_eq!(player.completes(line), words, "{line}");
    }
    player.types("take hammer");
    assert_eq!(player.completes(""), "claw hammer hammers rubber sledge");
}

#[test]
fn a_submitted_command_keeps_to_scope_and_takes_its_steps() {
    let thing = |id| Some(Object::Thing(id));
    for (key, direct, indirect, expected) in [
        ("insert", thing("claw"), thing("bowl"), "+take(claw) insert(claw, bowl)"),
        ("n", None, None, "go(north)"),
        ("go", Some(Object::Direction("N".into())), None, "go(north)"),
        ("take", thing("secret"), None, "That isn't there now."),
        ("take", thing("no such id"), None, "That isn't there now."),
        ("drop", thing("bowl"), None, "That isn't there now."),
        ("take", Some(Object::Number(1)), None, "That isn't there now."),
        ("insert", thing("fig"), None, "That isn't there now."),
        ("again", None, None, "I don't know the verb \"again\"."),
    ] {
        let mut player = player();
        player.session.submit(key, direct, indirect);
        assert_eq!(player.finish(), expected, "{key}");
    }
}

#[test]
fn a_running_command_may_start_a_session_of_its_own() {
    let mut player = player();
    let commands = player.commands();
    player.session.start("bob, take the bowl");
    let Some(Step::Call(order)) = player.session.step(&player.toy, &commands) else {
        panic!("no order")
    };
    let mut bobs = truename::command::Session::new(order.direct_thing().unwrap());
    bobs.start(order.indirect.as_ref().and_then(Object::text).unwrap());
    let Some(Step::Call(call)) = bobs.step(&player.toy, &commands) else { panic!("no call") };
    assert_eq!((call.actor, call.key(), call.direct_thing()), ("bob", "take", Some("bowl")));
}

#[test]
fn a_fork_remembers_the_same_and_changes_nothing() {
    let mut player = player();
    player.types("take rum. take hammer");
    let mut fork = player.session.fork();
    fork.start("claw");
    let step = fork.step(&player.toy, &player.commands());
    assert!(matches!(step, Some(Step::Call(call)) if call.direct_thing() == Some("claw")));
    assert!(player.session.question().is_some());
    assert!(player.session.referents().all(|thing| thing == "rum"));
    assert_eq!(player.session.last_command(), Some("take hammer"));
}

#[test]
fn a_remembered_command_abandons_the_question_and_is_repeated() {
    let mut player = player();
    player.types("take hammer");
    player.session.remember("take rum");
    assert!(player.session.question().is_none());
    assert_eq!(player.types("again"), "take(rum)");
}

#[test]
fn a_plural_is_known_even_when_it_comes_to_one() {
    let mut player = player();
    for (line, plural) in [("examine rum", false), ("examine all copper coins", true)] {
        player.types(line);
        assert_eq!(player.calls.iter().map(|call| call.is_plural()).collect::<Vec<_>>(), [plural]);
    }
}
