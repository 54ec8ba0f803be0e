//! `truename publish`: a world as one web page.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::json;
use truename_web::published::{Cover, MARK, Publication, Runtime};
use truename_world::ThingId;

use crate::failure::{Failure, printable, warn};
use crate::new::new_ifid;
use crate::output::write_together;
use crate::worlds;

/// In bytes, as IFComp has it.
const LARGEST_COVER: u64 = 10_000_000;

/// The mark of a published page is in its head, which is far shorter than this.
const SEARCHED_FOR_MARK: u64 = 64 << 10;

const NO_RUNTIME: &str = "\
this truename was built without the web runtime, or after its engine had changed
A release archive has it. To build it instead, which needs micromamba and fetches 4 GB,
run these in truename's source folder:
  scripts/build-runtime
  cargo install --locked --path crates/truename-cli";

#[cfg(has_runtime)]
const RUNTIME: Option<Runtime<'static>> = Some(Runtime {
    module: include_bytes!("../runtime/module.wasm.xz"),
    loader: include_bytes!("../runtime/loader.js"),
    licences: include_bytes!("../runtime/licences.txt"),
});
#[cfg(not(has_runtime))]
const RUNTIME: Option<Runtime<'static>> = None;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  truename publish my-world --out my-world.html
  truename publish --out built-in-game.html")]
pub struct Options {
    /// The world's folder [default: the built-in game]
    world: Option<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Start every player's random numbers here, so that play repeats
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    check_destination(&options.out)?;
    let sources = worlds::sources(options.world.as_deref());
    let loaded = worlds::loaded(&sources)?;
    let about = loaded.game.about();
    let cover = if about.cover.is_empty() { None } else { sources.on_disk(&about.cover) };
    let publication = Publication {
        loaded: &loaded,
        cover: cover.as_deref().map(read_cover).transpose()?,
        seed: options.seed,
        runtime: RUNTIME.ok_or(Failure::Message(NO_RUNTIME.to_owned()))?,
    };
    let page = publication.page()?;
    let megabytes = page.len() as f64 / 1e6;
    write_together(&[(options.out.clone(), page.into_bytes())], std::iter::empty())?;
    if loaded.game.state().property(ThingId::WORLD, "id").is_none() {
        warn(&printable(&format!(
            "warning: this game has no `id`, so a change of title would lose its players their saves\nAdd this under [world], and never change it:\n  id = {}",
            json!(loaded.game.world_id())
        )));
    }
    if about.ifid.is_empty() {
        warn(&format!(
            "warning: this game has no IFID, so a site that hosts another with the same `id` would mix up their saves\nAdd this under [world], and never change it:\n  ifid = \"{}\"",
            new_ifid()
        ));
    }
    let out = options.out.display();
    Ok(writeln!(io::stdout(), "Wrote {out} ({megabytes:.1} MB). Open it in a browser to play.")?)
}

/// A slip of the Tab key must not put a game in place of `world.toml`, or of the author's home page.
fn check_destination(path: &Path) -> Result<(), Failure> {
    let refuse = |reason: &str| Err(Failure::Message(format!("{} {reason}", path.display())));
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ending != "html" && ending != "htm" {
        return refuse("should end in .html, since a published game is a web page");
    }
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    let read =
        fs::File::open(path).and_then(|file| file.take(SEARCHED_FOR_MARK).read_to_end(&mut start));
    read.map_err(|error| Failure::at(path, &error))?;
    if !start.is_empty() && !String::from_utf8_lossy(&start).contains(MARK) {
        return refuse("is not a published game, so it was not written over");
    }
    Ok(())
}

fn read_cover(path: &Path) -> Result<Cover, Failure> {
    let refuse =
        |reason: &str| Failure::Message(printable(&format!("{}: {reason}", path.display())));
    let mut bytes = Vec::new();
    let read =
        fs::File::open(path).and_then(|file| file.take(LARGEST_COVER + 1).read_to_end(&mut bytes));
    read.map_err(|error| refuse(&format!("cannot read the cover: {error}")))?;
    if bytes.len() as u64 > LARGEST_COVER {
        return Err(refuse(&format!("a cover may be at most {} MB", LARGEST_COVER / 1_000_000)));
    }
    let media_type = match bytes[..] {
        [0x89, b'P', b'N', b'G', ..] => "image/png",
        [0xff, 0xd8, 0xff, ..] => "image/jpeg",
        _ => return Err(refuse("a cover must be a PNG or a JPEG")),
    };
    Ok(Cover { media_type, bytes })
}
