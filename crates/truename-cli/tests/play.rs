//! `truename play`, as another program would drive it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

const SHED: &str = r#"
world = { title = "Shed", start = "shed" }
rooms.shed = { name = "Shed", description = "It smells of \u001b[31mtar." }
things.red = { name = "a red key", in = "shed" }
things.blue = { name = "a blue key", in = "shed" }
things.tin = { name = "a tin", in = "shed", flags = ["container", "open"] }
"#;

fn truename(folder: &tempfile::TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_truename"));
    command
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn world(text: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("world.toml"), text).unwrap();
    folder
}

fn run(folder: &tempfile::TempDir, arguments: &[&str], input: &[u8]) -> Output {
    let mut child = truename(folder, arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    })
}

fn replies(output: &Output) -> Vec<Value> {
    output.stdout.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect()
}

#[test]
fn the_state_never_replaces_a_file_of_the_world() {
    let folder = world(SHED);
    let output = run(&folder, &["play", ".", "--state", "world.toml"], b"");
    assert!(String::from_utf8_lossy(&output.stderr).contains("should end in .json"));
    assert_eq!(std::fs::read_to_string(folder.path().join("world.toml")).unwrap(), SHED);
}

#[test]
fn json_has_one_object_for_the_opening_and_one_for_each_line() {
    let folder = world(SHED);
    let output = run(
        &folder,
        &["play", ".", "--json", "--state", "state.json"],
        b"put key in tin\r\nred\nplugh\n\neat tin",
    );
    let replies = replies(&output);
    let outcomes: Vec<_> = replies.iter().map(|reply| reply["outcome"].as_str().unwrap()).collect();
    assert_eq!(outcomes, ["opening", "asked", "done", "unknown_verb", "not_understood", "refused"]);
    assert_eq!(replies[1]["choices"], json!(["the red key", "the blue key"]));
    let calls = json!([{"command": "take", "direct": "red", "implied": true}, {"command": "insert", "direct": "red", "indirect": "tin"}]);
    assert_eq!(replies[2]["calls"], calls);

    let state: Value =
        serde_json::from_slice(&std::fs::read(folder.path().join("state.json")).unwrap()).unwrap();
    assert_eq!(state["player"], json!({"in": "shed"}));
    assert_eq!(state["things"]["red"], json!({"in": "tin", "flags": []}));
    assert_eq!(state["things"].as_object().unwrap().len(), 3);
}

#[test]
fn any_bytes_get_a_reply_and_change_nothing() {
    let mut input = b"take \xff\xfe tin\n\x00\x1b[A\x07\n".to_vec();
    input.extend(b"take tin ".iter().chain(&vec![b' '; 1 << 20]).chain(b"\ninventory\n"));
    let replies = replies(&run(&world(SHED), &["play", ".", "--json"], &input));
    assert_eq!(replies.len(), 5);
    assert_eq!(replies[3]["text"], "That line is too long: the limit is 8192 bytes.");
    assert_eq!(replies[4]["text"], "You are empty-handed.");
}

#[test]
fn a_pipe_gets_a_plain_transcript() {
    let output = run(&world(SHED), &["play", "world.toml"], b"take tim\x08n\nquit\nyes\nlook\n");
    let expected = "Shed\nIt smells of [31mtar.\nYou can see a red key, a blue key and a tin here.\n\n> take tin\nYou take the tin.\n\n> quit\nYou have not saved your progress. Quit anyway? (yes or no)\n\n> yes\nGoodbye.\n";
    assert_eq!(String::from_utf8_lossy(&output.stdout), expected);
}

#[test]
fn each_reply_comes_before_the_next_line_is_needed_and_a_closed_pipe_ends_quietly() {
    let folder = world(SHED);
    let mut child = truename(&folder, &["play", ".", "--json"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut stdin = child.stdin.take().unwrap();
    assert!(lines.next().unwrap().unwrap().contains("opening"));
    stdin.write_all(b"take tin\ndrop").unwrap();
    assert!(lines.next().unwrap().unwrap().contains("You take the tin."));
    drop(lines);
    drop(stdin);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn faults_go_to_standard_error_with_their_exit_codes() {
    let broken = world(&SHED.replace("start = \"shed\"", "start = \"shde\""));
    let output = run(&broken, &["play", "."], b"");
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    assert!(
        message.contains("world.toml:2:35")
            && message.contains("did you mean `shed`?")
            && !message.contains('\u{1b}'),
        "{message}"
    );
    assert_eq!(run(&broken, &["play", "--jsno"], b"").status.code(), Some(2));
}

#[test]
fn the_built_in_game_plays_from_any_folder() {
    let output = run(&tempfile::tempdir().unwrap(), &["play", "--json"], b"look\n");
    assert_eq!((&replies(&output)[1]["outcome"], &output.stderr), (&json!("done"), &Vec::new()));
}
