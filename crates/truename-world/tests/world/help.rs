//! Help topics, from a world's `help` folder.

use std::fs;

use truename_world::{Game, Sources};

use crate::support::{HALL, load_sources};

const MAGIC: &str = "---\ntags: a\n---\n# Casting spells\n\nType `cast <spell>`, *slowly*.\nSee [the site](https://example.org).\n\n\
<!-- The word is xyzzy. -->\n\n## Schools\n\n1. Fire\n   - hot\n2. Ice\n\n| Spell | Cost |\n| --- | --- |\n| Zap | 2 |\n\n    cast zap\n";

fn game() -> Game {
    load_sources(&Sources::from_iter([
        ("world.toml", HALL),
        ("help/magic.md", MAGIC),
        ("help/house-rules.md", "Be kind."),
        ("help/more/combat_rules.md", "Duck."),
        ("help/take.md", "Ask first."),
        ("help/lights.md", "They go out."),
        ("notes.md", "Secret."),
    ]))
}

fn help(words: &str) -> String {
    let mut game = game();
    game.play(game.player(), &format!("help {words}")).text()
}

#[test]
fn markdown_is_shown_as_plain_text() {
    assert_eq!(
        help("magic"),
        "Casting spells\nType cast <spell>, slowly. See the site (https://example.org).\n\n\
        Schools\n  1. Fire\n    - hot\n  2. Ice\n\n  Spell  Cost\n  Zap  2\n\n    cast zap"
    );
}

#[test]
fn a_topic_is_found_as_a_thing_would_be() {
    for words in ["casting spells", "spells", "spell", "mag", "magci", "the magic", "Magic?"] {
        assert!(help(words).starts_with("Casting spells\n"), "{words}: {}", help(words));
    }
    assert_eq!(help("ho ru"), "House rules\nBe kind.");
    assert_eq!(help("rules"), "That could be any of these: House rules, Combat rules.");
    assert!(help("take").starts_with("Take\nAsk first.\ntake: "));
    assert!(help("light").ends_with("See also: Lights."));
    assert!(help("notes").starts_with("There is no command"));
    assert!(help("").contains("Topics: House rules, Lights, Casting spells, Combat rules, Take."));
}

#[test]
fn topics_are_read_from_the_folder_as_people_save_them() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("Help")).unwrap();
    fs::write(folder.path().join("world.toml"), HALL).unwrap();
    fs::write(
        folder.path().join("Help/Tides.MD"),
        "\u{feff}# The tides\r\n\r\nHigh\r\nand low.\r\n",
    )
    .unwrap();
    let mut game = load_sources(&Sources::read(folder.path()));
    assert_eq!(game.play(game.player(), "help tide").text(), "The tides\nHigh and low.");
}

#[test]
fn no_text_is_lost_but_what_a_browser_would_hide() {
    for (markdown, shown) in [
        ("One\n\n---\nTwo\n\n---\nThree", "One\n\nTwo\n\nThree"),
        ("---\rtags: a\r---\rOne\rtwo", "One two"),
        ("<direction>\nwalks <b>that</b> way", "<direction> walks that way"),
        ("<div align=center>\n  <p>Salt &amp; pepper</p><p>Oil</p>\n</div>", "Salt & pepper\nOil"),
        ("<!-- secret --> One <img src=a.png>", "One"),
        ("One\n\n<!-- secret", "One"),
        ("One <span hidden>a <span>b</span> secret</span>two", "One two"),
        ("<div title='a>b'\nhidden>secret</div>\n\nOne", "One"),
        ("<p style='visibility: hidden'>secret</p>\n\nOne", "One"),
        ("<div hidden>\n\n## secret\n\n- [a](http://secret)\n\n</div>\n\nOne", "One"),
        ("<p>A <img alt='a hidden door'>2*3*4</p>", "A 2*3*4"),
        ("Type <the hidden word> now", "Type <the hidden word> now"),
        ("One\n\n<div><p hidden>secret</p></div>\n\n<style>\nsecret\n</style>", "One"),
    ] {
        let mut game =
            load_sources(&Sources::from_iter([("world.toml", HALL), ("help/tips.md", markdown)]));
        assert_eq!(game.play(game.player(), "help tips").text(), format!("Tips\n{shown}"));
    }
}

#[test]
fn a_tower_of_lists_takes_room_in_proportion() {
    let markdown = "- ".repeat(5000) + "x";
    let mut game =
        load_sources(&Sources::from_iter([("world.toml", HALL), ("help/tips.md", &markdown)]));
    assert!(game.play(game.player(), "help tips").text().len() < 20 * markdown.len());
}
