//! The three files of a server's client: the page, `client.css` and `client.js`.

use maud::{Markup, html};
use truename_world::internal::About;

use crate::frame::{self, Frame, introduction};

/// The text of `client.css`.
pub const STYLE: &str = frame::STYLE;

/// The text of `client.js`.
pub fn script() -> String {
    let own = [include_str!("../data/served/login.js"), include_str!("../data/served/link.js")];
    frame::SCRIPT.to_owned() + &own.concat()
}

/// The page. The rules are sentences that tell a newcomer what a name and a password must be like.
pub fn page(title: &str, about: &About, name_rule: &str, password_rule: &str) -> String {
    let frame = Frame {
        title,
        head: html! {
            link rel="stylesheet" href="client.css";
            script src="client.js" defer {}
        },
        entrance: login(about, name_rule, password_rule),
        menu: introduction(about),
        credits: html! {},
        scripts: html! {},
    };
    frame.page()
}

fn login(about: &About, name_rule: &str, password_rule: &str) -> Markup {
    html! {
        #entrance {
            (introduction(about))
            p {
                "This world is shared with other players, and is played by typing. "
                "If you are new here, make up a name and a password, and create a character."
            }
            noscript { p { "This client needs JavaScript. Any MUD client can connect by telnet instead." } }
            form #login method="post" {
                label for="name" { "Name" }
                input #name name="name" autocomplete="username" autocapitalize="words" spellcheck="false"
                    aria-describedby="name-rule" required autofocus;
                p #name-rule .hint { (name_rule) }
                label for="password" { "Password" }
                .beside {
                    input #password name="password" type="password" autocomplete="current-password"
                        autocapitalize="none" spellcheck="false" aria-describedby="password-rule" required;
                    button #reveal type="button" aria-pressed="false" { "Show" }
                }
                p #password-rule .hint { (password_rule) }
                p #refusal role="alert" {}
                .buttons {
                    button #connect .first value="connect" { "Connect" }
                    button #create value="create" { "Create a character" }
                }
            }
        }
    }
}
