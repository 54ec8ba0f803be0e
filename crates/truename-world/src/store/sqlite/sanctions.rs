//! Bans and mutes: whom each is on, until when, and why.

use std::fmt;
use std::net::IpAddr;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use ipnet::IpNet;
use truename::names::fold;

/// A longer time is taken to mean for good.
const CENTURY: i64 = 100 * 365 * 24 * 60 * 60;

/// The most words that are tried as a length of time, as in `1 hour 30 minutes`.
const LONGEST_TIME: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Penalty {
    Ban,
    Mute,
}

impl Penalty {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ban => "ban",
            Self::Mute => "mute",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Whom {
    /// By its folded name.
    Account(String),
    Addresses(IpNet),
}

impl Whom {
    /// Reads an address, a range such as `192.0.2.0/24`, or else a name.
    pub(crate) fn named(text: &str) -> Self {
        match (text.parse::<IpAddr>(), text.parse::<IpNet>()) {
            (Ok(address), _) => Self::at(address),
            (_, Ok(network)) => Self::Addresses(network.trunc()),
            _ => Self::Account(fold(text)),
        }
    }

    /// Whoever has one IPv6 address has all of its /64.
    pub(crate) fn at(address: IpAddr) -> Self {
        let address = address.to_canonical();
        Self::Addresses(IpNet::new_assert(address, if address.is_ipv4() { 32 } else { 64 }).trunc())
    }
}

impl fmt::Display for Whom {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Account(name) => name.fmt(formatter),
            Self::Addresses(IpNet::V4(one)) if one.prefix_len() == 32 => one.addr().fmt(formatter),
            Self::Addresses(network) => network.fmt(formatter),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Sanction {
    pub penalty: Penalty,
    pub whom: Whom,
    /// Seconds since 1970, unless it is for good.
    pub until: Option<i64>,
    /// The player is shown this. It may be empty.
    pub reason: String,
}

impl Sanction {
    /// `terms` are a time, a reason, both or neither: `7d`, `2 hours spamming`. `None` if they
    /// start with a number that is no length of time.
    pub(crate) fn new(penalty: Penalty, whom: Whom, terms: &str) -> Option<Self> {
        let words: Vec<&str> = terms.split_whitespace().collect();
        let is_a_number = |word: &str| word.starts_with(|first: char| first.is_ascii_digit());
        let timed = match words[..] {
            ["for", number, ..] if is_a_number(number) => &words[1..],
            [number, ..] if is_a_number(number) => &words[..],
            _ => return Some(Self { penalty, whom, until: None, reason: words.join(" ") }),
        };
        let (time, reason) = split_time(timed)?;
        let until = match i64::try_from(time.as_secs()) {
            Ok(seconds) if seconds < CENTURY => Some(now() + seconds),
            _ => None,
        };
        Some(Self { penalty, whom, until, reason })
    }

    pub(crate) fn is_in_force(&self) -> bool {
        self.until.is_none_or(|until| now() < until)
    }

    /// What follows "You are banned": ` until 2030-05-17 09:30 UTC (spamming)`.
    pub(crate) fn terms(&self) -> String {
        let until = match self.until {
            Some(until) => format!(" until {}", date(until)),
            None => " for good".to_owned(),
        };
        if self.reason.is_empty() { until } else { format!("{until} ({})", self.reason) }
    }
}

/// The length of time that the most of the first words make, and the rest of the words.
fn split_time(words: &[&str]) -> Option<(Duration, String)> {
    for length in (1..=words.len().min(LONGEST_TIME)).rev() {
        let (time, rest) = words.split_at(length);
        if let Ok(time) = humantime::parse_duration(time.join(" ").trim_end_matches([',', ':'])) {
            return Some((time, rest.join(" ")));
        }
    }
    None
}

/// Seconds since 1970.
pub(super) fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs().cast_signed()
}

pub(super) fn date(time: i64) -> String {
    // An operator can store any number, and only years of four digits can be written.
    let moment = UNIX_EPOCH + Duration::from_secs(time.clamp(0, 10 * CENTURY).cast_unsigned());
    let written = humantime::format_rfc3339_seconds(moment).to_string();
    format!("{} {} UTC", &written[..10], &written[11..16])
}
