//! The web player, which a server's client and a published game share. It is here for truename's other
//! crates: it has no API of its own, and may change in any release.
//!
//! The player shows `events` and sends lines. It reaches its game through a *link*, an object with
//! one method, `send`. A server's link is a WebSocket, and a published page's is the engine itself.
//!
//! ```text
//! data/player      the log, the command field, the status line and the menu
//! data/served      the link to a server, and the login form
//! data/published   the link to the engine, and saving in the browser
//! ```
//!
//! | Feature | Gives |
//! | --- | --- |
//! | `pages` | `served`, the files of a server's client. |
//! | `publishing` | `published`, a whole game as one page. |

#[cfg(feature = "publishing")]
mod base91;
#[doc(hidden)]
pub mod events;
#[cfg(feature = "pages")]
mod frame;
#[cfg(feature = "publishing")]
#[doc(hidden)]
pub mod published;
#[cfg(feature = "pages")]
#[doc(hidden)]
pub mod served;
