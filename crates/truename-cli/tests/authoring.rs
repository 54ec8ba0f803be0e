//! `truename new`, `check` and `test`, and the example worlds.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples");

/// The exit code, and all that was printed. The user's data folder is inside `folder`.
fn run(folder: &Path, arguments: &[&str], input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_truename"));
    command.args(arguments).current_dir(folder).env("HOME", folder).env_remove("XDG_DATA_HOME");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn the_examples_are_clean_and_play_as_their_transcripts_say() {
    let examples = fs::read_dir(EXAMPLES).unwrap().map(|entry| entry.unwrap().path());
    for example in examples.filter(|example| example.join("world.toml").exists()) {
        for arguments in [&["check", "--strict", "."][..], &["test", "."]] {
            let (code, output) = run(&example, arguments, "");
            assert_eq!(code, 0, "{output}");
        }
    }
}

#[test]
fn the_built_in_game_is_the_example_and_can_be_won() {
    let (folder, example) = (tempfile::tempdir().unwrap(), format!("{EXAMPLES}/gannet-light"));
    let walkthrough = fs::read_to_string(format!("{example}/tests/walkthrough.txt")).unwrap();
    let typed: Vec<&str> = ["hint", "help all"]
        .into_iter()
        .chain(walkthrough.lines().filter_map(|line| line.strip_prefix("> ")))
        .collect();
    let built_in = run(folder.path(), &["play"], &typed.join("\n"));
    assert_eq!(built_in, run(folder.path(), &["play", &example], &typed.join("\n")));
    assert!(built_in.1.contains("The packet is home."));
}

#[test]
fn a_new_world_checks_tests_plays_and_saves() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str], input| run(folder.path(), arguments, input);
    assert_eq!(run(&["new", "world", "lost \"dog\""], "").0, 0);
    fs::rename(folder.path().join("lost \"dog\""), folder.path().join("dog")).unwrap();
    assert_eq!(run(&["check", "dog", "--strict"], ""), (0, "0 errors, 0 warnings\n".to_owned()));
    assert_eq!(run(&["test", "dog"], "").0, 0);
    assert_eq!(
        run(&["new", "world", "dog"], ""),
        (1, "error: dog is not empty, so nothing was written\n".to_owned())
    );

    let (_, output) = run(&["play", "dog"], "take key. save");
    assert!(output.starts_with("Lost Dog") && output.contains("lost-dog"), "{output}");
    assert!(run(&["play", "dog"], "restore\ni").1.ends_with("You are carrying a small key.\n"));
    assert!(
        run(&["play", "dog", "--staff"], "save here.save\n@find whistle").1.contains("$whistle")
    );
    assert!(folder.path().join("here.save").exists());
}

#[test]
fn test_shows_a_diff_and_update_accepts_it() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| run(folder.path(), arguments, "");
    run(&["new", "world", "."]);
    let world = folder.path().join("world.toml");
    fs::write(
        &world,
        fs::read_to_string(&world).unwrap().replace("creosote", "mice")
            + "[rooms.attic]\nname = 'Attic'",
    )
    .unwrap();
    let (code, output) = run(&["test", "."]);
    assert!(
        code == 1 && output.contains("-It smells of creosote.\n+It smells of mice.\n"),
        "{output}"
    );
    assert_eq!([run(&["test", ".", "--update"]).0, run(&["test", "."]).0], [0, 0]);
    assert_eq!([run(&["check", "."]).0, run(&["check", ".", "--strict"]).0], [0, 1]);
}

#[test]
fn each_new_world_has_an_ifid_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = ["one", "other"].map(|name| {
        run(folder.path(), &["new", "world", name], "");
        let sources = truename_world::Sources::read(&folder.path().join(name));
        truename_world::Game::load(&sources).unwrap().game.about().ifid.clone()
    });
    assert!(one.len() == 36 && one != other, "{one} {other}");
}

#[test]
fn publish_writes_a_page_or_says_how_to_build_the_runtime() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let (code, output) = run(folder.path(), &["publish", "--out", "game.html"], "");
        let expected = if cfg!(has_runtime) { (0, "Wrote") } else { (1, "scripts/build-runtime") };
        assert!(code == expected.0 && output.contains(expected.1), "{output}");
        assert_eq!(folder.path().join("game.html").exists(), cfg!(has_runtime));
    }
}

#[test]
fn publish_replaces_nothing_else_and_takes_only_a_picture_as_a_cover() {
    let folder = tempfile::tempdir().unwrap();
    let world = "world = { title = 'T', start = 'r', cover = 'index.html' }\nrooms.r.name = 'R'";
    fs::write(folder.path().join("world.toml"), world).unwrap();
    fs::write(folder.path().join("index.html"), "<p>My home page").unwrap();
    for (out, reason) in [
        ("world.toml", "should end in .html"),
        ("index.html", "is not a published game"),
        ("game.html", "must be a PNG or a JPEG"),
    ] {
        let (code, output) = run(folder.path(), &["publish", ".", "--out", out], "");
        assert!(code == 1 && output.contains(reason), "{output}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}
