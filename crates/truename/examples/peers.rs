//! truename's half of `benches/peers.py`. It reads one piece of work as JSON, then for each further
//! line does the work that many times, and prints the seconds taken and the answer.

use std::hint::black_box;
use std::io;
use std::time::Instant;

use serde_json::{Value, json};
use truename::command::{Command, CommandSet, Holder, Stack, World, classic};
use truename::names::Name;

struct Things(Vec<Name>);

impl World for Things {
    type Id = usize;

    fn name(&self, thing: usize) -> &Name {
        &self.0[thing]
    }

    fn location(&self, _: usize) -> Option<usize> {
        None
    }

    fn contents(&self, _: usize) -> impl Iterator<Item = usize> {
        std::iter::empty()
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn texts(list: &Value) -> impl Iterator<Item = &str> {
    items(list).filter_map(Value::as_str)
}

fn serve<T>(work: impl Fn() -> T, answer: impl Fn(T) -> Value) -> io::Result<()> {
    for line in io::stdin().lines() {
        let calls: u32 = line?.parse().map_err(io::Error::other)?;
        let start = Instant::now();
        (0..calls).for_each(|_| drop(black_box(work())));
        println!("{}", json!([start.elapsed().as_secs_f64(), answer(work())]));
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let work: Value = serde_json::from_str(&line)?;
    let typed = work["typed"].as_str();

    if let (Some(typed), Some(names)) = (typed, work.get("names")) {
        let things = Things(texts(names).chain(["you"]).map(Name::new).collect());
        let player = things.0.len() - 1;
        let pmatch = || classic::pmatch(black_box(&things), black_box(typed), player, 0..player);
        return serve(pmatch, |found| json!(found));
    }

    let set = |(keys, priority)| {
        let empty = CommandSet::<()>::new("set").priority(priority);
        texts(keys).map(Command::new).fold(empty, CommandSet::with).shared()
    };
    let sets: Vec<_> = items(&work["sets"]).zip(0..).map(set).collect();
    let mut stack = Stack::<usize>::new();
    sets.iter().for_each(|set| stack.push(set, Holder::Actor));
    let merge = || black_box(&stack).merge(|_| true);
    let Some(typed) = typed else { return serve(merge, |merged| json!(merged.iter().count())) };
    let commands = merge();
    serve(
        || commands.identify(black_box(typed)),
        |found| json!(found.map(|one| typed[one.rest..].trim())),
    )
}
