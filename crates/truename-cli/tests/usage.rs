//! The commands that the README, the tutorials and `--help` show all work.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn truename(folder: &Path, line: &str) -> Command {
    let parts = line.split('"').enumerate();
    let arguments = parts.flat_map(|(place, part)| match place % 2 {
        1 => vec![part],
        _ => part.split_whitespace().collect(),
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_truename"));
    command.args(arguments).current_dir(folder).stdin(Stdio::null());
    command
}

#[track_caller]
fn succeeds(folder: &Path, line: &str) -> String {
    let output = truename(folder, line).output().unwrap();
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// On spare ports and a database of its own.
fn serves(folder: &Path, line: &str) {
    let data = tempfile::tempdir().unwrap();
    let mut command = truename(folder, &format!("{line} --telnet 0 --web 0 --log off"));
    command.arg("--db").arg(data.path().join("world.db"));
    let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(server.stdout.take().unwrap()).lines().next();
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(first.unwrap().unwrap().starts_with("Serving"));
}

/// Those in blocks and those in running text, in order. `.ci/release` tries the `cargo` ones.
#[test]
fn every_command_in_the_readme_and_the_tutorial_works() {
    for (page, least) in [("README.md", 6), ("docs/tutorial.md", 6)] {
        let text = fs::read_to_string(format!("{ROOT}/{page}")).unwrap();
        let quoted = text.split('`').skip(1).step_by(2).flat_map(str::lines);
        let commands = quoted.filter_map(|line| {
            let line = line.split(" #").next()?;
            line.strip_prefix("truename ").or(line.strip_prefix("cargo run -- "))
        });
        let (commands, folder) = (commands.collect::<Vec<_>>(), tempfile::tempdir().unwrap());
        assert!(commands.len() >= least, "{commands:?}");
        for line in commands {
            match line.split(' ').next() {
                Some("serve") => serves(folder.path(), line),
                // `.ci/run` builds the runtime, and so runs these too.
                Some("publish") if !cfg!(has_runtime) => {}
                _ => drop(succeeds(folder.path(), line)),
            }
        }
    }
}

#[test]
fn every_command_has_examples_that_it_understands() {
    let (folder, nested) = (tempfile::tempdir().unwrap(), ["link", "find", "prereq", "graph"]);
    let commands = ["", "play", "publish", "serve", "admin", "new", "check", "test", "completions"];
    let nested = nested.map(|name| format!("rules {name}"));
    for command in commands.into_iter().chain(nested.iter().map(String::as_str)) {
        let help = succeeds(folder.path(), &format!("{command} --help"));
        let examples = help.split_once("Examples:").unwrap().1.lines();
        let examples: Vec<_> =
            examples.filter_map(|line| line.strip_prefix("  truename ")).collect();
        assert!(!examples.is_empty(), "{help}");
        for example in examples {
            let line = example.split("  ").next().unwrap().split(" >").next().unwrap();
            succeeds(folder.path(), &format!("{line} --help"));
        }
    }
}

#[test]
fn completions_know_the_commands_and_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = succeeds(ROOT.as_ref(), &format!("completions {shell}"));
        assert!(script.contains("prereq") && script.contains("first-only"), "{shell}");
    }
}
