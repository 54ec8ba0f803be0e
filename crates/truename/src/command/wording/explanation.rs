//! Laying out an [`Explanation`] as text.

use rustc_hash::FxHashMap;

use super::Wording;
use crate::command::{Explanation, Fate, Object, SetReport, Stages, Verdict, World};

/// Longer lists of candidates or calls are cut short.
const MOST_LISTED: usize = 20;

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
        lines.extend((!explanation.sets.is_empty()).then(|| "Sets, from the top:".to_owned()));
        lines.extend(explanation.sets.iter().map(|set| describe_set(set, &labels)));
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
        let width =
            stages.tokens.iter().map(|(word, _)| word.chars().count()).max().unwrap_or(0).min(24);
        lines.extend((!stages.tokens.is_empty()).then(|| "Tokens:".to_owned()));
        for (word, parts) in &stages.tokens {
            let parts =
                if parts.is_empty() { "means nothing here".to_owned() } else { parts.join(", ") };
            lines.push(format!("  {word:width$}  {parts}"));
        }
        let named: Vec<String> = stages
            .named
            .iter()
            .map(|(key, set)| format!("{key}, from the set \"{set}\""))
            .collect();
        lines.extend((!named.is_empty()).then(|| format!("Verb: {}", named.join(", covering "))));
        lines.extend((!stages.readings.is_empty()).then(|| "Readings:".to_owned()));
        for (tried, number) in stages.readings.iter().zip(1..) {
            let verdict = match &tried.verdict {
                Verdict::Bound => "binds".to_owned(),
                Verdict::Unfit => "binds, but the verb cannot apply".to_owned(),
                Verdict::Failed(problem) => {
                    format!("fails: {}", self.problem(labels.world, problem))
                }
            };
            lines.push(format!("  {number}. {} -> {verdict}", tried.reading));
            for (words, fates) in &tried.candidates {
                lines.push(format!("     \"{words}\" could be:"));
                let fates = fates
                    .iter()
                    .map(|&(thing, fate)| format!("{}: {}", labels.of(thing), reason(fate)));
                lines.extend(shortened(fates).map(|line| format!("       {line}")));
            }
        }
        lines.extend(stages.read_as.iter().map(|command| format!("Repaired to: {command}")));
        lines.extend((!stages.calls.is_empty()).then(|| "Calls:".to_owned()));
        let calls = stages.calls.iter().map(|(key, objects, implied)| {
            let objects: Vec<String> =
                objects.iter().map(|object| labels.of_object(object)).collect();
            format!(
                "{key}({}){}",
                objects.join(", "),
                if *implied { ", as a needed step" } else { "" }
            )
        });
        lines.extend(shortened(calls).map(|line| format!("  {line}")));
        lines.extend(
            stages
                .question
                .iter()
                .map(|question| format!("Asks: {}", self.question(labels.world, question))),
        );
        lines.extend(
            stages
                .problem
                .iter()
                .map(|problem| format!("Stops: {}", self.problem(labels.world, problem))),
        );
    }
}

fn shortened(lines: impl ExactSizeIterator<Item = String>) -> impl Iterator<Item = String> {
    let more = lines.len().checked_sub(MOST_LISTED).filter(|&more| more > 0);
    lines.take(MOST_LISTED).chain(more.map(|more| format!("and {more} more")))
}

fn describe_set<W: World>(set: &SetReport<W::Id>, labels: &Labels<'_, W>) -> String {
    let lender =
        set.lender.map(|lender| format!(", lent by {}", labels.of(lender))).unwrap_or_default();
    let result =
        if set.dropped { "dropped".to_owned() } else { format!("{} in force", set.in_force) };
    format!("  {}: {:?} at priority {}{lender}; {result}", set.name, set.merge, set.priority)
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
        self.places.get(&thing).map_or_else(|| name.to_owned(), |place| format!("{name}-{place}"))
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
