//! A whole game as one page, which asks for nothing else.
//!
//! The runtime and the world are compressed, and written as text in elements that are never shown.
//! The runtime is compressed with xz, which makes the page a quarter smaller than gzip would.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use maud::{Markup, PreEscaped, html};
use truename_world::Loaded;

use crate::base91;
use crate::frame::{self, Frame, introduction};

/// What the start of every published page holds.
pub const MARK: &str = r#"<meta name="generator" content="truename">"#;

/// The browser enforces that the page makes no request.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

const SCRIPT: &str = concat!(
    include_str!("../data/published/engine.js"),
    include_str!("../data/published/storage.js"),
    include_str!("../data/published/saves.js"),
    include_str!("../data/published/link.js"),
);

/// The engine, as `scripts/build-runtime` builds it.
#[derive(Clone, Copy, Debug)]
pub struct Runtime<'r> {
    /// The WebAssembly, compressed with xz.
    pub module: &'r [u8],
    /// The JavaScript that unpacks and loads it.
    pub loader: &'r [u8],
    /// The licences of all that is in them, which every copy must carry.
    pub licences: &'r [u8],
}

/// A picture for the page.
#[derive(Clone, Debug)]
pub struct Cover {
    /// Such as `image/png`.
    pub media_type: &'static str,
    /// The file.
    pub bytes: Vec<u8>,
}

/// All that goes into a page.
#[derive(Debug)]
pub struct Publication<'p> {
    /// The game, with its files.
    pub loaded: &'p Loaded,
    /// What is shown before a new game begins.
    pub cover: Option<Cover>,
    /// Where the random numbers start, if that is to be the same for every player.
    pub seed: Option<u64>,
    /// The engine.
    pub runtime: Runtime<'p>,
}

impl Publication<'_> {
    /// The page.
    ///
    /// # Errors
    /// If the files cannot be compressed.
    pub fn page(&self) -> io::Result<String> {
        let (game, Runtime { module, loader, licences }) = (&self.loaded.game, self.runtime);
        let about = game.about();
        let frame = Frame {
            title: game.title(),
            head: self.head(),
            entrance: html! {
                #entrance {
                    noscript { p { "This game needs JavaScript." } }
                    p #loading { "Loading…" }
                }
            },
            menu: saves(),
            credits: html! {
                h3 { "About" }
                #about {
                    @if let Some(Cover { media_type, bytes }) = &self.cover {
                        img.cover alt="The cover" src={ "data:" (media_type) ";base64," (BASE64_STANDARD.encode(bytes)) };
                    }
                    (introduction(about))
                }
                @if !about.ifid.is_empty() { p.hint { "IFID " (about.ifid) } }
                details #credits { summary { "Made with truename: licences" } pre #licences tabindex="0" {} }
            },
            scripts: html! {
                (data("module", module))
                (data("loader", &gzipped(loader)?))
                (data("licence-texts", &gzipped(licences)?))
                (data("world", &gzipped(&self.loaded.pack())?))
                #game hidden data-id=(game.world_id()) data-ifid=(about.ifid) data-seed=[self.seed] {}
                script { (PreEscaped(frame::SCRIPT)) (PreEscaped(SCRIPT)) }
                #end hidden {}
            },
        };
        Ok(frame.page())
    }

    fn head(&self) -> Markup {
        let about = self.loaded.game.about();
        html! {
            (PreEscaped(MARK))
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            script { (PreEscaped(include_str!("../data/published/whole.js"))) }
            @if !about.author.is_empty() { meta name="author" content=(about.author); }
            @if !about.blurb.is_empty() { meta name="description" content=(about.blurb); }
            @if !about.ifid.is_empty() {
                meta prefix="ifiction: http://babel.ifarchive.org/protocol/iFiction/"
                    property="ifiction:ifid" content=(about.ifid);
            }
            style { (PreEscaped(frame::STYLE)) }
        }
    }
}

fn saves() -> Markup {
    html! {
        .buttons {
            button type="button" data-line="undo" { "Undo" }
            button type="button" data-line="restart" { "Restart" }
            button type="button" data-line="help" { "Help" }
        }
        h3 { "Saves" }
        p #keeping .hint {}
        ul #saves {}
        .beside {
            input #save-name aria-label="Name of the save" placeholder="A name, if you like" autocomplete="off";
            button #save type="button" { "Save" }
        }
        .buttons {
            button #download-save type="button" { "Download a save file" }
            button #load-save type="button" { "Load a save file" }
            input #save-file type="file" hidden;
        }
        details #as-text hidden {
            summary { "If nothing downloads" }
            p.hint { "This text is your game. Copy it somewhere safe, and to go on paste it here again." }
            textarea #save-text aria-label="The save as text" rows="3" spellcheck="false" {}
            button #load-text type="button" { "Load this text" }
        }
    }
}

fn gzipped(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn data(id: &str, bytes: &[u8]) -> Markup {
    html! { script id=(id) type="text/plain" data-length=(bytes.len()) { (PreEscaped(base91::encode(bytes))) } }
}
