//! MUX arguments, as Evennia reads them: `/switch/switch lhs, lhs = rhs, rhs`.

use crate::names::fold;

/// The options of a MUX-syntax command.
///
/// ```
/// let parsed = truename::command::Mux::new().switches(["quiet"]).parse("/q box = a, b");
/// assert_eq!(parsed.switches, ["quiet"]);
/// assert_eq!((parsed.lhs.as_str(), parsed.rhs_list()), ("box", vec!["a", "b"]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Mux {
    switches: Vec<String>,
    separators: Vec<String>,
}

/// What [`Mux::parse`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MuxArguments {
    /// The switches, in the order typed and spelled out in full.
    pub switches: Vec<String>,
    /// Switches that fit no option, or several. A session refuses a command that has any.
    pub unknown_switches: Vec<String>,
    /// Everything after the switches, trimmed.
    pub args: String,
    /// What stands before the separator, or all of `args`.
    pub lhs: String,
    /// What stands after the separator, if there is one.
    pub rhs: Option<String>,
}

impl Default for Mux {
    fn default() -> Self {
        Self { switches: Vec::new(), separators: vec!["=".to_owned()] }
    }
}

impl Mux {
    /// Accepts any switch, and splits at `=`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Accepts only these switches, each of which may be cut to a prefix that no other shares.
    pub fn switches(self, switches: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { switches: switches.into_iter().map(Into::into).collect(), ..self }
    }

    /// Splits at the first of these separators that occurs at all.
    pub fn separators(self, separators: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { separators: separators.into_iter().map(Into::into).collect(), ..self }
    }

    /// Reads what follows a command's name. There are switches only if it starts with `/`.
    pub fn parse(&self, rest: &str) -> MuxArguments {
        let (typed, args) = match rest.strip_prefix('/') {
            Some(rest) => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
            None => ("", rest),
        };
        let (mut switches, mut unknown_switches) = (Vec::new(), Vec::new());
        for switch in typed.split('/').filter(|switch| !switch.is_empty()) {
            match self.option_for(switch) {
                Some(option) => switches.push(option.to_owned()),
                None => unknown_switches.push(switch.to_owned()),
            }
        }
        let args = args.trim();
        let sides = self.separators.iter().find_map(|separator| args.split_once(separator));
        let (lhs, rhs) = match sides {
            Some((lhs, rhs)) => (lhs.trim(), Some(rhs.trim().to_owned())),
            None => (args, None),
        };
        MuxArguments { switches, unknown_switches, args: args.to_owned(), lhs: lhs.to_owned(), rhs }
    }

    pub(crate) fn options(&self) -> &[String] {
        &self.switches
    }

    /// The only option that `typed` begins, or else the one that it is in full.
    fn option_for<'a>(&'a self, typed: &'a str) -> Option<&'a str> {
        if self.switches.is_empty() {
            return Some(typed);
        }
        let typed = fold(typed);
        let begun: Vec<&String> =
            self.switches.iter().filter(|option| fold(option).starts_with(&typed)).collect();
        match begun[..] {
            [only] => Some(only),
            _ => begun.into_iter().find(|option| fold(option) == typed).map(String::as_str),
        }
    }
}

impl MuxArguments {
    /// Whether a switch was given.
    pub fn has(&self, switch: &str) -> bool {
        self.switches.iter().any(|given| given == switch)
    }

    /// The words of `args`.
    pub fn words(&self) -> Vec<&str> {
        self.args.split_whitespace().collect()
    }

    /// `lhs` split at commas and trimmed, keeping empty items.
    pub fn lhs_list(&self) -> Vec<&str> {
        self.lhs.split(',').map(str::trim).collect()
    }

    /// `rhs` split at commas and trimmed, keeping empty items. Empty if there is no `rhs`.
    pub fn rhs_list(&self) -> Vec<&str> {
        self.rhs.iter().flat_map(|rhs| rhs.split(',')).map(str::trim).collect()
    }
}
