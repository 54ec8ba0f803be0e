//! Answers conformance cases for the classic matcher, command sets, identification and MUX
//! arguments, through the public API alone. Each line of input is one case as JSON, and each line
//! of output is its answer.

use std::error::Error;
use std::io::{self, BufRead, Write};

use serde_json::{Value, json};
use truename::command::{
    Command, CommandSet, Follow, Holder, Merge, Mux, Reference, Stack, Staff, World, classic,
};
use truename::names::Name;

fn main() -> Result<(), Box<dyn Error>> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    for line in io::stdin().lock().lines() {
        let case: Value = serde_json::from_str(&line?)?;
        writeln!(output, "{}", answer(&case)?)?;
    }
    Ok(output.flush()?)
}

fn answer(case: &Value) -> Result<Value, String> {
    let input = text(&case["input"]);
    let database = Database::new(case);
    let all = database.objects.iter().map(|object| object.id);
    let passing = |test: &dyn Fn(&Name) -> bool| -> Value {
        all.clone().filter(|&id| test(database.name(id))).collect()
    };
    let candidates = items(&case["candidates"]).map(number);
    let (player, staff) = (database.player, Staff::outside_any_command());
    Ok(match text(&case["op"]) {
        "pmatch" => json!(classic::pmatch(&database, input, player, candidates)),
        "bmatch" => json!(classic::bmatch(&database, input, player, candidates, staff)),
        "omatch" => json!(classic::omatch(&database, input, player, staff)),
        "match" => json!(classic::r#match(&database, input, all, number(&case["ordinal"]))),
        "match_all" => json!(classic::match_all(&database, input, all)),
        "name_match" => passing(&|name| classic::name_match(name, input)),
        "adj_match" => {
            let adjectives: Vec<&str> = input.split_whitespace().collect();
            passing(&|name| classic::adj_match(&adjectives, name))
        }
        "parse_ordinal" => json!(classic::parse_ordinal(input)),
        "prep_match" => json!(classic::prep_match(input)),
        "strip_articles" => json!(classic::strip_articles(input)),
        "smatch" => json!(classic::smatch(text(&case["target"]), input, number(&case["minlen"]))),
        "split_on_prep" => {
            let split = classic::split_on_prep(input);
            json!({"before": split.before, "prep": split.prep, "after": split.after})
        }
        "merge" | "gather" => merge(&case["sets"]),
        "identify" => identify(&case["commands"], input),
        "mux" => mux(case, input),
        other => return Err(format!("unknown op {other:?}")),
    })
}

fn merge(sets: &Value) -> Value {
    let built: Vec<_> = items(sets).map(|set| command_set(set).shared()).collect();
    let mut stack = Stack::new();
    for (index, set) in built.iter().enumerate() {
        let holder = match text(&sets[index]["holder"]) {
            "nearby" => Holder::Lender(index),
            "exit" => Holder::Exit,
            _ => Holder::Actor,
        };
        stack.push(set, holder);
    }
    let commands = stack.merge(|_| true);
    let mut pairs: Vec<_> =
        commands.iter().map(|found| [found.command().key(), found.set().name()]).collect();
    pairs.sort_by_key(|[key, _]| *key);
    json!({"commands": pairs})
}

fn command_set(case: &Value) -> CommandSet {
    let merge = |name: &Value| match text(name) {
        "Intersect" => Merge::Intersect,
        "Replace" => Merge::Replace,
        "Remove" => Merge::Remove,
        _ => Merge::Union,
    };
    let priority = case["priority"].as_i64().and_then(|priority| priority.try_into().ok());
    let mut set = CommandSet::new(text(&case["name"]))
        .priority(priority.unwrap_or(0))
        .merge(merge(&case["mergetype"]));
    for (other, exception) in case["key_mergetypes"].as_object().into_iter().flatten() {
        set = set.merge_with(other, merge(exception));
    }
    if let Some(duplicates) = case["duplicates"].as_bool() {
        set = set.duplicates(duplicates);
    }
    if let Some(no_exits) = case["no_exits"].as_bool() {
        set = set.no_exits(no_exits);
    }
    if let Some(no_objs) = case["no_objs"].as_bool() {
        set = set.no_objs(no_objs);
    }
    items(&case["commands"]).map(command).fold(set, CommandSet::with)
}

fn command<A>(names: &Value) -> Command<A> {
    Command::new(text(&names[0])).aliases(items(names).map(text))
}

/// Each command gets a lent set of its own, so that those which share a name are all kept.
fn identify(commands: &Value, input: &str) -> Value {
    let set = |(index, case): (usize, &Value)| {
        let follow = match text(&case["follow"]) {
            "nothing" => Follow::Nothing,
            "anything" => Follow::Anything,
            _ => Follow::Break,
        };
        CommandSet::new("lent").with(command(&case["names"]).follow(follow).runs(index)).shared()
    };
    let sets: Vec<_> = items(commands).enumerate().map(set).collect();
    let mut stack = Stack::new();
    sets.iter().rev().for_each(|set| stack.push(set, Holder::Lender(())));
    stack.merge(|_| true).identify(input).map_or(Value::Null, |found| {
        let indexes: Vec<_> = found.commands.iter().map(|found| found.command().action()).collect();
        json!({"commands": indexes, "name": found.name, "args": input[found.rest..].trim_end()})
    })
}

fn mux(case: &Value, input: &str) -> Value {
    let syntax = Mux::new()
        .switches(items(&case["switch_options"]).map(text))
        .separators(items(&case["rhs_split"]).map(text));
    let parsed = syntax.parse(input);
    json!({
        "switches": parsed.switches,
        "args": parsed.args,
        "arglist": parsed.words(),
        "lhs": parsed.lhs,
        "rhs": parsed.rhs,
        "lhslist": parsed.lhs_list(),
        "rhslist": parsed.rhs_list(),
        "warned": !parsed.unknown_switches.is_empty(),
    })
}

struct Object {
    id: usize,
    name: Name,
    location: Option<usize>,
}

/// The objects of one case. The player and the room exist, but are not among them.
struct Database<'a> {
    objects: Vec<Object>,
    player: usize,
    here: usize,
    references: &'a Value,
    nameless: Name,
}

impl<'a> Database<'a> {
    fn new(case: &'a Value) -> Self {
        let object = |object: &Value| {
            let name = Name::builder(text(&object["name"]));
            let name = items(&object["aliases"])
                .chain([&object["noun"]])
                .map(text)
                .fold(name, |name, alias| name.alias(alias));
            let name = items(&object["adjectives"])
                .map(text)
                .fold(name, |name, word| name.adjective(word));
            let location = Some(&object["location"]).filter(|id| !id.is_null()).map(number);
            Object { id: number(&object["id"]), name: name.build(), location }
        };
        Self {
            objects: items(&case["objects"]).map(object).collect(),
            player: number(&case["player"]),
            here: number(&case["here"]),
            references: &case["refs"],
            nameless: Name::new(""),
        }
    }

    fn object(&self, id: usize) -> Option<&Object> {
        self.objects.iter().find(|object| object.id == id)
    }
}

impl World for Database<'_> {
    type Id = usize;

    fn name(&self, thing: usize) -> &Name {
        self.object(thing).map_or(&self.nameless, |object| &object.name)
    }

    fn location(&self, thing: usize) -> Option<usize> {
        if thing == self.player { Some(self.here) } else { self.object(thing)?.location }
    }

    fn contents(&self, holder: usize) -> impl Iterator<Item = usize> {
        self.objects
            .iter()
            .filter(move |object| object.location == Some(holder))
            .map(|object| object.id)
    }

    fn by_reference(&self, _: Staff, reference: Reference) -> Option<usize> {
        let id = match reference {
            Reference::Number(id) => id,
            Reference::Name(name) => self.references.get(name).map(number)?,
        };
        (id == self.player || id == self.here || self.object(id).is_some()).then_some(id)
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn number(value: &Value) -> usize {
    value.as_u64().and_then(|number| number.try_into().ok()).unwrap_or_default()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
