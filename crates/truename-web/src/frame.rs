//! The page that holds the player, whichever its link.

use maud::{DOCTYPE, Markup, html};
use truename::internal::MOST_LINE_BYTES;
use truename_world::internal::About;

pub const STYLE: &str = include_str!("../data/player/player.css");

pub const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("../data/player/elements.js"),
    include_str!("../data/player/scroller.js"),
    include_str!("../data/player/log.js"),
    include_str!("../data/player/field.js"),
    include_str!("../data/player/status.js"),
    include_str!("../data/player/menu.js"),
    include_str!("../data/player/player.js"),
);

/// What differs between a server's page and a published one.
pub struct Frame<'f> {
    pub title: &'f str,
    pub head: Markup,
    /// What is shown in place of the log until play begins.
    pub entrance: Markup,
    /// The first part of the menu.
    pub menu: Markup,
    /// The last part of the menu.
    pub credits: Markup,
    pub scripts: Markup,
}

impl Frame<'_> {
    pub fn page(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                    title { (self.title) }
                    link rel="icon" href="data:,";
                    (self.head)
                }
                body {
                    header {
                        h1 { (self.title) }
                        p #state { span #room {} " " span #score {} }
                        button #items type="button" hidden { "Items" }
                        button #open-menu type="button" aria-haspopup="dialog" { "Menu" }
                    }
                    main {
                        #notice role="status" {}
                        (self.entrance)
                        #story hidden {
                            #log role="log" aria-label="The story" tabindex="0" {}
                            button #more type="button" hidden { "More below" }
                        }
                        (controls())
                    }
                    aside #belongings aria-label="What you have" hidden {
                        h2 { "You have" }
                        ul #inventory {}
                    }
                    (self.menu())
                    (self.scripts)
                }
            }
        };
        page.into_string()
    }

    fn menu(&self) -> Markup {
        html! {
            dialog #menu aria-labelledby="menu-title" { div {
                .menu-top {
                    h2 #menu-title { (self.title) }
                    button #close-menu type="button" autofocus { "Close" }
                }
                (self.menu)
                h3 { "Reading" }
                .buttons {
                    label { "Theme " select #theme {
                        option value="" { "Automatic" }
                        option value="light" { "Light" }
                        option value="dark" { "Dark" }
                    } }
                    label { "Text " select #size {
                        option value="small" { "Small" }
                        option value="" selected { "Medium" }
                        option value="large" { "Large" }
                    } }
                    button #download-transcript type="button" { "Download the transcript" }
                }
                p.hint {
                    "Tap an underlined name to examine it, or to add it to a command that you have begun. "
                    "Tab finishes a word, and the arrow keys bring back earlier commands."
                }
                (self.credits)
            } }
        }
    }
}

/// No form holds the field, since a sandboxed frame would never submit one.
fn controls() -> Markup {
    html! {
        #controls hidden {
            #announcement .unseen aria-live="polite" {}
            #completions .strip role="group" aria-label="Completions" {}
            #exits .strip role="group" aria-label="Exits" {}
            #command {
                input #line aria-label="Command" placeholder="What now?" autocomplete="off"
                    autocapitalize="none" autocorrect="off" spellcheck="false" enterkeyhint="send"
                    data-most-bytes=(MOST_LINE_BYTES);
                button #complete type="button" aria-label="Tab: complete the word" { "Tab" }
                button #send .first type="button" { "Send" }
            }
        }
    }
}

/// The author, the version and the blurb.
pub fn introduction(about: &About) -> Markup {
    html! {
        @if !about.author.is_empty() { p.byline { "by " (about.author) } }
        @for paragraph in about.blurb.split("\n\n").filter(|text| !text.is_empty()) {
            p { (paragraph) }
        }
        @if !about.version.is_empty() { p.hint { "Version " (about.version) } }
    }
}
