//! What passes between the connections and the thread that owns the world.

mod mailbox;

use std::net::IpAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::sync::oneshot;
use truename_world::internal::Prompt;
use truename_world::{Passage, Status};

pub use self::mailbox::{Mail, Mailbox};

/// Tells one connection from every other that the server has had.
pub type ConnectionId = u64;

/// An answer, or what to tell the player instead.
pub type Answer<T, E = String> = oneshot::Sender<Result<T, E>>;

/// A connection has at most one of these unanswered, so their queue is bounded and takes turns.
pub enum Input {
    LookUp {
        name: String,
        answer: Answer<Option<KnownAccount>>,
    },
    /// Asks whether a new character could have a name.
    CheckName {
        name: String,
        address: IpAddr,
        answer: Answer<(), Refusal>,
    },
    Enter {
        login: CheckedLogin,
        answer: Answer<(), Refusal>,
    },
    Line {
        id: ConnectionId,
        text: String,
        wants_status: bool,
    },
    Complete {
        id: ConnectionId,
        text: String,
    },
    SetPassword {
        id: ConnectionId,
        hash: String,
        answer: Answer<()>,
    },
    Leave {
        id: ConnectionId,
    },
    Stop,
}

/// Why someone was not let in, in words for them and as a cause for their client.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub cause: RefusalCause,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RefusalCause {
    /// A new character cannot have that name.
    Name,
    /// A new character cannot have that password.
    Password,
    /// The name and the password are not an account's.
    Mismatch,
    Banned,
    /// The character is being played from another client.
    Elsewhere,
    /// The same login may work later.
    Busy,
}

impl RefusalCause {
    pub fn because(self, reason: impl Into<String>) -> Refusal {
        Refusal { cause: self, reason: reason.into() }
    }
}

/// What has no other cause is the server's own trouble.
impl From<String> for Refusal {
    fn from(reason: String) -> Self {
        RefusalCause::Busy.because(reason)
    }
}

/// What a client that logs in again by itself says of itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Client {
    /// The same for all of its connections.
    pub tab: String,
    /// Whether it would rather be refused than throw another client out.
    pub polite: bool,
}

pub struct KnownAccount {
    /// Of its password.
    pub hash: String,
    pub last_address: Option<IpAddr>,
}

/// Someone whose password has been checked or, for a new character, hashed.
pub struct CheckedLogin {
    pub id: ConnectionId,
    pub name: String,
    pub address: IpAddr,
    pub hash: String,
    pub is_new: bool,
    pub client: Client,
    pub wants_status: bool,
    pub is_on_the_web: bool,
    pub mailbox: Mailbox,
}

#[derive(Clone)]
pub enum Output {
    /// How to log in, for a client that has no form for it.
    Banner(Vec<Passage>),
    /// The line that is being answered, now that it is known to hold no password.
    Typed(String),
    Text(Passage),
    /// A prompt other than the usual one.
    Ask {
        question: &'static str,
        is_secret: bool,
    },
    Refused(Refusal),
    Entered,
    /// For the session, not its client: the last line was `@password`.
    ChangePassword {
        arguments: String,
    },
    PasswordChanged,
    /// The last input has been dealt with. The next is read only after `rest`.
    Ready {
        /// Only for a client that has buttons.
        prompt: Option<Box<Prompt>>,
        rest: Duration,
    },
    Status {
        status: Box<Status>,
        /// Its inventory with like things counted, for a client that shows that.
        counted: Vec<String>,
    },
    /// The words that can follow `stem`, which is the line without the word being typed.
    Completion {
        stem: String,
        words: Vec<String>,
    },
    Close {
        /// It may be empty.
        reason: String,
        may_return: bool,
    },
}

impl Output {
    pub const READY: Self = Self::Ready { prompt: None, rest: Duration::ZERO };

    pub fn text(text: &str) -> Self {
        Self::Text(Passage::plain(text))
    }

    /// About how much memory it holds.
    fn size(&self) -> usize {
        let held = match self {
            Self::Text(passage) => passage.text.len(),
            Self::Status { status, counted } => {
                let names: usize = status.inventory.iter().chain(counted).map(String::len).sum();
                size_of::<Status>() + names
            }
            _ => 0,
        };
        size_of::<Self>() + held
    }
}
