//! What a server keeps about its players, apart from their characters: bans, mutes, whom they
//! ignore, their channels, and what staff have done.
//!
//! Every change is an [`Edit`]. It is made in memory at once, and stored by the next commit.
//! Reading the tables gives edits too, so there is one way to change a [`Community`].

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::net::IpAddr;

use super::sanctions::{Penalty, Sanction, Whom, now};

/// How many of a channel's messages are kept, and how many lines of the staff log are in memory. It
/// is about a screenful.
pub(super) const MOST_RECENT: usize = 20;

/// One message on a channel, or one thing that a member of staff did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// Seconds since 1970.
    pub time: i64,
    /// The folded name of whoever said or did it.
    pub account: String,
    /// What was said or done.
    pub text: String,
}

impl Note {
    pub(crate) fn new(account: &str, text: &str) -> Self {
        Self { time: now(), account: account.to_owned(), text: text.to_owned() }
    }

    /// Its time, as `2030-05-17 09:30 UTC`.
    pub fn date(&self) -> String {
        super::sanctions::date(self.time)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Edit {
    Impose(Sanction),
    Lift(Penalty, Whom),
    Ignore {
        account: String,
        other: String,
        is_ignored: bool,
    },
    Listen {
        account: String,
        channel: String,
        is_listening: bool,
    },
    Post {
        channel: String,
        note: Note,
    },
    Log(Note),
    Seen {
        account: String,
        address: IpAddr,
    },
    /// Removes an account and all that is kept about it, but for the staff log and any ban.
    Delete {
        account: String,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Community {
    sanctions: BTreeMap<(Penalty, Whom), Sanction>,
    /// By the account that ignores them.
    ignored: BTreeMap<String, BTreeSet<String>>,
    /// By channel, the accounts that have turned it off.
    not_listening: BTreeMap<String, BTreeSet<String>>,
    histories: BTreeMap<String, VecDeque<Note>>,
    staff_log: VecDeque<Note>,
    /// Where each account last connected from.
    addresses: BTreeMap<String, IpAddr>,
    /// For the next commit to store.
    pub unsaved: Vec<Edit>,
}

impl Community {
    pub(crate) fn edit(&mut self, edit: Edit) {
        self.apply(edit.clone());
        self.unsaved.push(edit);
    }

    pub(super) fn apply(&mut self, edit: Edit) {
        match edit {
            Edit::Impose(sanction) => {
                self.sanctions.insert((sanction.penalty, sanction.whom.clone()), sanction);
            }
            Edit::Lift(penalty, whom) => {
                self.sanctions.remove(&(penalty, whom));
            }
            Edit::Ignore { account, other, is_ignored } => {
                include(self.ignored.entry(account).or_default(), other, is_ignored);
            }
            Edit::Listen { account, channel, is_listening } => {
                include(self.not_listening.entry(channel).or_default(), account, !is_listening);
            }
            Edit::Post { channel, note } => {
                append(self.histories.entry(channel).or_default(), note)
            }
            Edit::Log(note) => append(&mut self.staff_log, note),
            Edit::Seen { account, address } => {
                self.addresses.insert(account, address);
            }
            Edit::Delete { account } => self.forget(account),
        }
    }

    fn forget(&mut self, account: String) {
        self.ignored.remove(&account);
        self.addresses.remove(&account);
        for accounts in self.ignored.values_mut().chain(self.not_listening.values_mut()) {
            accounts.remove(&account);
        }
        for history in self.histories.values_mut() {
            history.retain(|note| note.account != account);
        }
        self.sanctions.remove(&(Penalty::Mute, Whom::Account(account)));
    }

    /// Those that have not run out.
    pub(crate) fn sanctions(&self) -> impl Iterator<Item = &Sanction> {
        self.sanctions.values().filter(|sanction| sanction.is_in_force())
    }

    pub(crate) fn sanction(&self, penalty: Penalty, whom: Whom) -> Option<&Sanction> {
        self.sanctions.get(&(penalty, whom)).filter(|sanction| sanction.is_in_force())
    }

    pub(crate) fn mute_of(&self, account: &str) -> Option<&Sanction> {
        self.sanction(Penalty::Mute, Whom::Account(account.to_owned()))
    }

    pub(crate) fn ban_of(&self, account: &str, address: IpAddr) -> Option<&Sanction> {
        let mut bans = self.sanctions().filter(|sanction| sanction.penalty == Penalty::Ban);
        bans.find(|ban| match &ban.whom {
            Whom::Account(own) => own == account,
            Whom::Addresses(network) => network.contains(&address),
        })
    }

    pub(crate) fn ignored_by(&self, account: &str) -> impl Iterator<Item = &str> {
        self.ignored.get(account).into_iter().flatten().map(String::as_str)
    }

    pub(crate) fn ignores(&self, account: &str, other: &str) -> bool {
        self.ignored.get(account).is_some_and(|others| others.contains(other))
    }

    pub(crate) fn is_listening(&self, account: &str, channel: &str) -> bool {
        self.not_listening.get(channel).is_none_or(|accounts| !accounts.contains(account))
    }

    pub(crate) fn history(&self, channel: &str) -> impl Iterator<Item = &Note> {
        self.histories.get(channel).into_iter().flatten()
    }

    pub(crate) fn staff_log(&self) -> impl Iterator<Item = &Note> {
        self.staff_log.iter()
    }

    pub(crate) fn last_address(&self, account: &str) -> Option<IpAddr> {
        self.addresses.get(account).copied()
    }
}

fn include(names: &mut BTreeSet<String>, name: String, is_included: bool) {
    if is_included {
        names.insert(name);
    } else {
        names.remove(&name);
    }
}

fn append(notes: &mut VecDeque<Note>, note: Note) {
    notes.push_back(note);
    if notes.len() > MOST_RECENT {
        notes.pop_front();
    }
}
