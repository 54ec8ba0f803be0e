//! A world that is quick to describe, and a player who types at it.

use std::sync::Arc;

use truename::command::{
    Call, CommandSet, Commands, Flags, Holder, Object, Outcome, Reference, Session, Stack, Staff,
    Step, WayOut, When, Wording, World, stock,
};
use truename::names::{Kind, Kinds, Name, NameBuilder};

pub type Id = &'static str;

pub struct Thing {
    pub id: Id,
    pub name: Name,
    pub location: Option<Id>,
    pub flags: Flags,
    pub description: Option<&'static str>,
}

pub struct Toy {
    pub things: Vec<Thing>,
    pub ways: Vec<WayOut<Id>>,
}

impl Toy {
    pub fn new() -> Self {
        let toy = Self { things: Vec::new(), ways: Vec::new() }
            .with("room", "Hall", "")
            .with("away", "Yard", "");
        toy.with("me", "you", "room")
    }

    pub fn with(mut self, id: Id, name: impl Into<Name>, location: Id) -> Self {
        let location = Some(location).filter(|id| !id.is_empty());
        self.things.push(Thing {
            id,
            name: name.into(),
            location,
            flags: Flags::empty(),
            description: None,
        });
        self
    }

    /// Several things in one place.
    pub fn all(self, location: Id, things: &[(Id, &str)]) -> Self {
        things.iter().fold(self, |toy, &(id, name)| toy.with(id, name, location))
    }

    /// Flags the last thing added.
    pub fn that_is(mut self, flags: Flags) -> Self {
        self.things.last_mut().unwrap().flags |= flags;
        self
    }

    /// Describes the last thing added.
    pub fn described(mut self, text: &'static str) -> Self {
        self.things.last_mut().unwrap().description = Some(text);
        self
    }

    pub fn way(mut self, direction: &str, to: Id, door: Option<Id>) -> Self {
        self.ways.push(WayOut { direction: direction.to_owned(), to: Some(to), door });
        self
    }

    pub fn get(&self, id: Id) -> &Thing {
        self.things.iter().find(|thing| thing.id == id).unwrap()
    }

    pub fn get_mut(&mut self, id: Id) -> &mut Thing {
        self.things.iter_mut().find(|thing| thing.id == id).unwrap()
    }
}

impl World for Toy {
    type Id = Id;

    fn name(&self, thing: Id) -> &Name {
        &self.get(thing).name
    }

    fn location(&self, thing: Id) -> Option<Id> {
        self.get(thing).location
    }

    fn contents(&self, holder: Id) -> impl Iterator<Item = Id> {
        self.things.iter().filter(move |thing| thing.location == Some(holder)).map(|thing| thing.id)
    }

    fn flags(&self, thing: Id) -> Flags {
        self.get(thing).flags
    }

    fn listed(&self, _: Id, list: &str) -> Vec<Id> {
        self.things
            .iter()
            .filter(|thing| thing.location == Some(list))
            .map(|thing| thing.id)
            .collect()
    }

    fn ways_out(&self, _: Id) -> Vec<WayOut<Id>> {
        self.ways.clone()
    }

    fn sees_room(&self, _: Id) -> bool {
        true
    }

    fn descriptions(&self, _: Id, thing: Id) -> impl Iterator<Item = &str> {
        self.get(thing).description.into_iter()
    }

    fn goes_with(&self, thing: Id, whole: Id) -> bool {
        thing.strip_suffix("-key") == Some(whole)
    }

    fn by_reference(&self, _: Staff, reference: Reference) -> Option<Id> {
        match reference {
            Reference::Number(number) => self.things.get(number).map(|thing| thing.id),
            Reference::Name(name) => {
                self.things.iter().map(|thing| thing.id).find(|id| *id == name)
            }
        }
    }
}

pub const BOX: Flags = Flags::CONTAINER.union(Flags::OPEN);

pub fn of_kind(name: &str, kind: &str) -> Name {
    let kinds = Kinds::from_iter([
        Kind::new("treasure").plural("treasure"),
        Kind::new("gem").is("treasure"),
        Kind::new("weapon"),
    ]);
    kinds.lineage(kind).into_iter().fold(Name::builder(name), NameBuilder::kind).build()
}

pub struct Player {
    pub toy: Toy,
    pub session: Session<Id>,
    pub sets: Vec<(Arc<CommandSet>, Holder<Id>, When)>,
    pub is_staff: bool,
    /// The calls of the last line.
    pub calls: Vec<Call<Id>>,
}

impl Player {
    pub fn new(toy: Toy) -> Self {
        let player = Self {
            toy,
            session: Session::new("me"),
            sets: Vec::new(),
            is_staff: false,
            calls: Vec::new(),
        };
        player.with(stock::verbs()).gathering(stock::movement(), Holder::Exit, When::Nearby)
    }

    pub fn with(self, set: CommandSet) -> Self {
        self.gathering(set, Holder::Actor, When::Nearby)
    }

    pub fn gathering(mut self, set: CommandSet, holder: Holder<Id>, when: When) -> Self {
        self.sets.push((set.shared(), holder, when));
        self
    }

    pub fn commands(&self) -> Commands<Id> {
        let mut stack = Stack::new();
        for (set, holder, when) in &self.sets {
            if !matches!(holder, Holder::Lender(lender) if !when.applies(&self.toy, "me", lender)) {
                stack.push(set, *holder);
            }
        }
        stack.merge(|lock| lock == "staff" && self.is_staff)
    }

    /// What a line gives: its calls, as in `take(key) +open(box)`, and the text of anything else.
    pub fn types(&mut self, line: &str) -> String {
        self.session.start(line);
        self.finish()
    }

    pub fn finish(&mut self) -> String {
        let wording = Wording::english();
        let mut steps = Vec::new();
        self.calls.clear();
        while let Some(step) = self.session.step(&self.toy, &self.commands()) {
            steps.push(match step {
                Step::Call(call) => {
                    let outcome = self.run(&call);
                    self.session.report(outcome);
                    self.calls.push(call.clone());
                    let read_as = call.read_as().map(|command| wording.read_as(command) + " ");
                    read_as.unwrap_or_default() + &describe(&call)
                }
                Step::Question(question) => wording.question(&self.toy, &question),
                Step::Problem(problem) => wording.problem(&self.toy, &problem),
                Step::Explanation(explanation) => {
                    wording.explanation(&self.toy, "me", &explanation)
                }
            });
        }
        steps.join(" ")
    }

    /// Just enough of the stock effects for later commands to see a changed world.
    fn run(&mut self, call: &Call<Id>) -> Outcome {
        let Some(thing) = call.direct_thing() else { return Outcome::Done };
        let is_surface = call.indirect_thing().is_some_and(|holder| {
            holder == "room" || self.toy.flags(holder).contains(Flags::SUPPORTER)
        });
        let thing = self.toy.get_mut(thing);
        match call.key() {
            "take" if thing.flags.contains(Flags::FIXED) => return Outcome::Refused,
            "open" if thing.flags.contains(Flags::LOCKED) => return Outcome::Refused,
            "take" if thing.id != "me" && thing.id != "room" => thing.location = Some("me"),
            "drop" => thing.location = Some("room"),
            "put" if !is_surface => return Outcome::Refused,
            "insert" | "put" if call.indirect_thing() != Some(thing.id) => {
                thing.location = call.indirect_thing()
            }
            "open" => thing.flags |= Flags::OPEN,
            "remove" => thing.flags -= Flags::WORN,
            "break" => self.toy.things.retain(|other| Some(other.id) != call.indirect_thing()),
            _ => {}
        }
        Outcome::Done
    }

    pub fn completes(&self, line: &str) -> String {
        self.session.complete(&self.toy, &self.commands(), line).words.join(" ")
    }
}

fn describe(call: &Call<Id>) -> String {
    let objects = call.direct.iter().chain(&call.indirect).map(|object| match object {
        Object::Thing(thing) => (*thing).to_owned(),
        Object::Direction(direction) => direction.clone(),
        Object::Number(number) => number.to_string(),
        Object::Text(text) => format!("{text:?}"),
    });
    let mark = if call.is_implied() { "+" } else { "" };
    format!("{mark}{}({})", call.key(), objects.collect::<Vec<_>>().join(", "))
}

/// Checks rows of lines, separated by `|`, against what the last of them gives in a fresh world.
#[track_caller]
pub fn check(player: impl Fn() -> Player, rows: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (lines, expected) in rows {
        let mut player = player();
        let actual = lines.split('|').fold(String::new(), |_, line| player.types(line));
        if actual != *expected {
            wrong.push(format!("{lines}\n    expected: {expected}\n      actual: {actual}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}
