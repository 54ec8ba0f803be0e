//! The web client's one page.

use maud::{DOCTYPE, html};

pub fn page(title: &str) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content";
                title { (title) }
                link rel="icon" href="data:,";
                link rel="stylesheet" href="client.css";
                script src="client.js" defer {}
            }
            body {
                header {
                    h1 { (title) }
                    p #state role="status" {}
                }
                main {
                    noscript { p { "This client needs JavaScript. Any MUD client can connect by telnet instead." } }
                    #log role="log" aria-label="The story" tabindex="0" hidden {}
                    form #login method="post" {
                        label { "Name" input name="name" autocomplete="username" autocapitalize="words" spellcheck="false" required autofocus; }
                        label { "Password" input name="password" type="password" autocomplete="current-password" required; }
                        p #refusal role="alert" {}
                        .buttons {
                            button .first value="connect" { "Connect" }
                            button value="create" { "Create a character" }
                        }
                    }
                    #controls hidden {
                        #choices .buttons role="group" aria-label="Choices" {}
                        #exits .buttons role="group" aria-label="Exits" {}
                        form #command {
                            input #line aria-label="Command" placeholder="What now?" autocomplete="off"
                                autocapitalize="none" autocorrect="off" spellcheck="false" enterkeyhint="send" maxlength="2000";
                            button #complete type="button" aria-label="Complete the word" { "Tab" }
                            button .first { "Send" }
                        }
                    }
                }
                aside #belongings hidden {
                    h2 { "You have" }
                    ul #inventory {}
                }
            }
        }
    };
    page.into_string()
}
