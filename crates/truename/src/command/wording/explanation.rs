//! Laying out an [`Explanation`] as text.

use rustc_hash::FxHashMap;

use super::Wording;
use crate::command::trace::{TracedCall, Tried};
use crate::command::{Explanation, Fate, Object, ReadingVerdict, SetReport, Stages, World};

/// Longer lists of candidates or calls are cut short.
const MOST_LISTED: usize = 20;

/// The column of words is no wider than this, so that one long word does not push every row off the
/// screen.
const WIDEST_WORD: usize = 24;

impl Wording {
    /// An explanation as lines of text. Things that read the same are numbered in listing order.
    pub fn explanation<W: World>(
        &self,
        world: &W,
        actor: W::Id,
        explanation: &Explanation<W::Id>,
    ) -> String {
        let labels = Labels::new(world, actor);
        let mut lines = vec![format!("Line: {}", explanation.line)];
        let sets = explanation.sets.iter().map(|set| describe_set(set, &labels));
        add_section(&mut lines, "Sets, from the top:", sets.collect());
        for stages in &explanation.commands {
            self.add_stages(stages, &labels, &mut lines);
        }
        lines.join("\n")
    }

    fn add_stages<W: World>(
        &self,
        stages: &Stages<W::Id>,
        labels: &Labels<'_, W>,
        lines: &mut Vec<String>,
    ) {
        add_section(lines, "Tokens:", describe_tokens(&stages.tokens));
        if !stages.named.is_empty() {
            let named: Vec<String> = stages
                .named
                .iter()
                .map(|(key, set)| format!("{key}, from the set \"{set}\""))
                .collect();
            lines.push(format!("Verb: {}", named.join(", covering ")));
        }
        let mut readings = Vec::new();
        for (tried, number) in stages.readings.iter().zip(1..) {
            self.add_reading(tried, number, labels, &mut readings);
        }
        add_section(lines, "Readings:", readings);
        if let Some(command) = &stages.read_as {
            lines.push(format!("Repaired to: {command}"));
        }
        let calls = stages.calls.iter().map(|call| describe_call(call, labels));
        add_section(lines, "Calls:", shortened(calls));
        if let Some(question) = &stages.question {
            lines.push(format!("Asks: {}", self.question(labels.world, question)));
        }
        if let Some(problem) = &stages.problem {
            lines.push(format!("Stops: {}", self.problem(labels.world, problem)));
        }
    }

    fn add_reading<W: World>(
        &self,
        tried: &Tried<W::Id>,
        number: usize,
        labels: &Labels<'_, W>,
        lines: &mut Vec<String>,
    ) {
        let verdict = match &tried.verdict {
            ReadingVerdict::Bound => "binds".to_owned(),
            ReadingVerdict::Unfit => "binds, but the verb cannot apply".to_owned(),
            ReadingVerdict::Failed(problem) => {
                format!("fails: {}", self.problem(labels.world, problem))
            }
        };
        lines.push(format!("{number}. {} -> {verdict}", tried.reading));
        for (words, fates) in &tried.candidates {
            lines.push(format!("   \"{words}\" could be:"));
            let fates = fates
                .iter()
                .map(|&(thing, fate)| format!("{}: {}", labels.of(thing), reason(fate)));
            lines.extend(shortened(fates).iter().map(|line| format!("     {line}")));
        }
    }
}

/// Adds a heading and its rows, indented, unless there are none.
fn add_section(lines: &mut Vec<String>, heading: &str, rows: Vec<String>) {
    if !rows.is_empty() {
        lines.push(heading.to_owned());
        lines.extend(rows.iter().map(|row| format!("  {row}")));
    }
}

fn shortened(all: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let more = all.len().saturating_sub(MOST_LISTED);
    let mut lines: Vec<String> = all.take(MOST_LISTED).collect();
    if more > 0 {
        lines.push(format!("and {more} more"));
    }
    lines
}

fn describe_tokens(tokens: &[(String, Vec<&str>)]) -> Vec<String> {
    let longest = tokens.iter().map(|(word, _)| word.chars().count()).max().unwrap_or(0);
    let width = longest.min(WIDEST_WORD);
    let mut rows = Vec::new();
    for (word, parts) in tokens {
        let parts =
            if parts.is_empty() { "means nothing here".to_owned() } else { parts.join(", ") };
        rows.push(format!("{word:width$}  {parts}"));
    }
    rows
}

fn describe_call<W: World>(call: &TracedCall<W::Id>, labels: &Labels<'_, W>) -> String {
    let objects: Vec<String> = call.objects.iter().map(|object| labels.of_object(object)).collect();
    let note = if call.is_implied { ", as a needed step" } else { "" };
    format!("{}({}){note}", call.key, objects.join(", "))
}

fn describe_set<W: World>(set: &SetReport<W::Id>, labels: &Labels<'_, W>) -> String {
    let lender = match set.lender {
        Some(lender) => format!(", lent by {}", labels.of(lender)),
        None => String::new(),
    };
    let result =
        if set.dropped { "dropped".to_owned() } else { format!("{} in force", set.in_force) };
    format!("{}: {:?} at priority {}{lender}; {result}", set.name, set.merge, set.priority)
}

fn reason(fate: Fate) -> &'static str {
    match fate {
        Fate::Chosen => "chosen",
        Fate::Tied => "tied",
        Fate::Excepted => "left out by the exception",
        Fate::Prefix => "a whole word beats a prefix",
        Fate::PartOfName => "the words are only part of its name",
        Fate::Unfit => "the verb cannot apply to it",
        Fate::Modifier => "a head noun beats a modifier",
        Fate::Indirectly => "a name beats a kind or a state",
        Fate::Order => "its name has the words in another order",
        Fate::NotPreferred => "the verb prefers another",
        Fate::LaterPart => "the verb looks elsewhere first",
        Fate::Passed => "another comes first",
    }
}

/// How things are named here: `coin`, or `coin-2` as a player could type it.
struct Labels<'w, W: World> {
    world: &'w W,
    /// For each thing with a namesake, its place among them.
    places: FxHashMap<W::Id, usize>,
}

impl<'w, W: World> Labels<'w, W> {
    fn new(world: &'w W, actor: W::Id) -> Self {
        let mut namesakes: FxHashMap<&str, Vec<W::Id>> = FxHashMap::default();
        for thing in world.perceived(actor) {
            namesakes.entry(world.name(thing).bare()).or_default().push(thing);
        }
        let shared = namesakes.into_values().filter(|things| things.len() > 1);
        Self { world, places: shared.flat_map(|things| things.into_iter().zip(1..)).collect() }
    }

    fn of(&self, thing: W::Id) -> String {
        let name = self.world.name(thing).bare();
        match self.places.get(&thing) {
            Some(place) => format!("{name}-{place}"),
            None => name.to_owned(),
        }
    }

    fn of_object(&self, object: &Object<W::Id>) -> String {
        match object {
            Object::Thing(thing) => self.of(*thing),
            Object::Direction(direction) => direction.clone(),
            Object::Number(number) => number.to_string(),
            Object::Text(text) => format!("\"{text}\""),
        }
    }
}
