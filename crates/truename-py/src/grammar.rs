//! Commands and sets, built from the declarations in `truename.syntax` and `truename.commands`.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use truename::command::{
    self as engine, Filter, Flags, Follow, Holder, Merge, Merger, Mux, Rule, Sentence, Stack,
    Syntax, stock,
};
use truename::names::fold;

use crate::boundary::{Text, did_you_mean, guarded, one_of};
use crate::world::Id;

/// The number by which the Python half knows a command's class.
pub type Action = u64;

/// The verbs, and then movement.
static STOCK: LazyLock<[engine::CommandSet<Action>; 2]> =
    LazyLock::new(|| [stock::verbs(), stock::movement()]);

/// A `truename.Filter`.
#[derive(FromPyObject)]
struct DeclaredFilter {
    all_of: u64,
    none_of: u64,
}

impl DeclaredFilter {
    fn filter(&self) -> Filter {
        let flags = Flags::from_bits_retain;
        Filter::is(flags(self.all_of)).but_not(flags(self.none_of))
    }
}

/// A `truename.Slot`.
#[derive(FromPyObject)]
struct DeclaredSlot {
    takes: String,
    scope: Vec<DeclaredFilter>,
    list_name: Option<String>,
    fits: DeclaredFilter,
    prefer: Vec<DeclaredFilter>,
    first: Vec<(String, DeclaredFilter)>,
    all_leaves_out: u64,
    inside_other: bool,
    optional: bool,
    single: bool,
}

#[pyclass(frozen, module = "truename._native")]
pub struct Slot(engine::Slot);

#[pymethods]
impl Slot {
    #[new]
    fn new(declared: DeclaredSlot) -> PyResult<Self> {
        type Slot = engine::Slot;
        let things = || match &declared.list_name {
            Some(list) => Slot::listed(list),
            None => Slot::things(declared.scope.iter().map(DeclaredFilter::filter)),
        };
        let options: [(&str, &dyn Fn() -> Slot); 5] = [
            ("things", &things),
            ("direction", &Slot::direction),
            ("number", &Slot::number),
            ("text", &Slot::text),
            ("line", &Slot::rest_of_line),
        ];
        let mut slot = one_of("takes", &declared.takes, &options)?()
            .fits(declared.fits.filter())
            .all_leaves_out(Flags::from_bits_retain(declared.all_leaves_out));
        for preference in &declared.prefer {
            slot = slot.prefer(preference.filter());
        }
        for (command, when) in &declared.first {
            slot = slot.first(command, when.filter());
        }
        if declared.inside_other {
            slot = slot.inside_other();
        }
        if declared.optional {
            slot = slot.optional();
        }
        if declared.single {
            slot = slot.single();
        }
        Ok(Self(slot))
    }
}

/// Each method gives a changed copy.
#[pyclass(frozen, module = "truename._native")]
pub struct Command(engine::Command<Action>);

#[pymethods]
impl Command {
    #[new]
    fn new(key: &str) -> Self {
        Self(engine::Command::new(key).syntax(Syntax::Text))
    }

    #[staticmethod]
    fn exit(key: &str) -> Self {
        Self(engine::Command::exit(key))
    }

    /// The grammar of the stock verb called `verb`, under the name `key`.
    #[staticmethod]
    fn stock(verb: &str, key: &str) -> PyResult<Self> {
        let verb = fold(verb);
        let Some(found) = STOCK.iter().find_map(|set| set.get(&verb)) else {
            let keys = STOCK.iter().flat_map(|set| set.commands()).map(engine::Command::key);
            let suggestion = did_you_mean(&verb, keys);
            return Err(PyValueError::new_err(format!(
                "there is no stock verb {verb:?}{suggestion}"
            )));
        };
        // Each name of a built-in is declared alone, so that a game can take "g" and keep "again".
        Ok(Self(found.extend(key).without_aliases(|_| found.is_builtin())))
    }

    fn sentence(
        &self,
        direct: Option<&Slot>,
        indirect: Option<&Slot>,
        links: Vec<String>,
        particles: Vec<String>,
    ) -> Self {
        let mut sentence = Sentence::new().particles(particles);
        if let Some(slot) = direct {
            sentence = sentence.direct(slot.0.clone());
        }
        if let Some(slot) = indirect {
            sentence = sentence.indirect(links, slot.0.clone());
        }
        Self(self.0.clone().syntax(sentence))
    }

    fn mux(&self, switches: Vec<String>, separators: Vec<String>) -> Self {
        Self(self.0.clone().syntax(Mux::new().switches(switches).separators(separators)))
    }

    fn split(&self) -> Self {
        Self(self.0.clone().syntax(Syntax::Split))
    }

    fn text(&self) -> Self {
        Self(self.0.clone().syntax(Syntax::Text))
    }

    fn widened(&self) -> Self {
        Self(widened(self.0.clone()))
    }

    fn never_inferring(&self) -> Self {
        Self(self.0.clone().infers(false))
    }

    fn finish(
        &self,
        action: Action,
        aliases: Vec<String>,
        lock: Option<String>,
        exact: bool,
        staff: bool,
    ) -> Self {
        let mut command = self.0.clone().aliases(aliases).follow(Follow::Symbols);
        if let Some(lock) = lock {
            command = command.lock(lock);
        }
        if exact {
            command = command.exact();
        }
        if staff {
            command = command.staff();
        }
        if !command.is_builtin() {
            command = command.runs(action);
        }
        Self(command)
    }

    #[getter]
    fn help(&self) -> &str {
        self.0.help_text()
    }
}

/// The stock `look at rope` is `examine`, and `put rope in bag` is `insert`. A game that has no such
/// commands means those lines for its `look` and `put`, which then take them.
fn widened(command: engine::Command<Action>) -> engine::Command<Action> {
    let Syntax::Sentence(sentence) = command.reads() else { return command };
    let sentence = Sentence::clone(sentence);
    match (command.key(), sentence.slots()) {
        ("look", [None, None]) => {
            let thing = engine::Slot::nearby().optional().single();
            command.syntax(sentence.direct(thing).particles(["around", "about", "at"]))
        }
        ("put", [Some(_), Some(place)]) => {
            let place = place.clone().fits(Filter::is(Flags::empty()));
            let place =
                place.prefer(Filter::is(Flags::SUPPORTER)).prefer(Filter::is(Flags::CONTAINER));
            command.syntax(sentence.indirect(["on", "in"], place))
        }
        _ => command,
    }
}

/// A `truename.CommandSet`, without its commands.
#[derive(FromPyObject)]
struct DeclaredSet {
    name: String,
    priority: i32,
    merge: String,
    merge_with: Vec<(String, String)>,
    duplicates: Option<bool>,
    no_exits: Option<bool>,
    no_objs: Option<bool>,
    stock_rules: bool,
    rules: Vec<(String, String)>,
    adverbs: Vec<String>,
    states: Vec<(String, DeclaredFilter)>,
}

#[pyclass(frozen, module = "truename._native")]
pub struct CommandSet(Arc<engine::CommandSet<Action>>);

#[pymethods]
impl CommandSet {
    #[new]
    fn new(declared: DeclaredSet, commands: Vec<Bound<'_, Command>>) -> PyResult<Self> {
        type Set = engine::CommandSet<Action>;
        guarded(|| {
            let mut set = if declared.stock_rules {
                // The stock set's rules and states, without its commands.
                STOCK[0].clone().filter_map(|_| None)
            } else {
                Set::new(declared.name)
            };
            set = set.priority(declared.priority).merge(merge(&declared.merge)?);
            for (lower, how) in declared.merge_with {
                set = set.merge_with(lower, merge(&how)?);
            }
            for (pattern, command) in declared.rules {
                let fault = |error| PyValueError::new_err(format!("{pattern:?}: {error}"));
                set = set.rule(Rule::new(&pattern, &command).map_err(fault)?);
            }
            if let Some(duplicates) = declared.duplicates {
                set = set.duplicates(duplicates);
            }
            if let Some(no_exits) = declared.no_exits {
                set = set.no_exits(no_exits);
            }
            if let Some(no_objs) = declared.no_objs {
                set = set.no_objs(no_objs);
            }
            for adverb in &declared.adverbs {
                set = set.adverb(adverb);
            }
            for (adjective, test) in &declared.states {
                set = set.state(adjective, test.filter());
            }
            for command in &commands {
                set = set.with(command.get().0.clone());
            }
            Ok(Self(set.shared()))
        })
    }
}

fn merge(word: &str) -> PyResult<Merge> {
    use Merge::{Intersect, Remove, Replace, Union};
    let options =
        [("union", Union), ("intersect", Intersect), ("replace", Replace), ("remove", Remove)];
    one_of("merge", word, &options)
}

/// The commands in force.
#[pyclass(frozen, module = "truename._native")]
pub struct Commands(pub engine::Commands<Id, Action>);

#[pymethods]
impl Commands {
    /// Each set comes with its lender, and whether it holds exits.
    #[new]
    fn new(
        sets: Vec<(Bound<'_, CommandSet>, Option<Id>, bool)>,
        passed_locks: HashSet<String>,
    ) -> PyResult<Self> {
        static MERGER: LazyLock<Mutex<Merger<Action>>> = LazyLock::new(Mutex::default);
        let mut stack = Stack::new();
        for (set, lender, holds_exits) in &sets {
            let holder = lender.map_or(Holder::Actor, Holder::Lender);
            stack.push(&set.get().0, if *holds_exits { Holder::Exit } else { holder });
        }
        let mut merger = MERGER.lock().unwrap_or_else(PoisonError::into_inner);
        guarded(|| Ok(Self(merger.merge(&stack, |lock| passed_locks.contains(lock)))))
    }

    /// Those that can be typed and that the host runs, the upper sets' first.
    fn actions(&self) -> Vec<Action> {
        let typed = self.0.iter().map(|found| found.command()).filter(|one| !one.is_system());
        typed.filter_map(|command| command.action().copied()).collect()
    }

    fn usage(&self, name: Text) -> PyResult<Vec<String>> {
        let name = fold(&name.0);
        guarded(|| {
            let forms = self.0.get(&name).into_iter().flat_map(|found| found.usage(&name));
            Ok(forms.map(|(form, _)| form).collect())
        })
    }
}

/// The spellings of each point of the compass.
#[pyfunction]
pub fn compass() -> Vec<Vec<String>> {
    let exits = STOCK[1].commands().iter().filter(|command| command.is_exit());
    exits.map(|exit| exit.names().to_vec()).collect()
}

#[pyfunction]
pub fn flags() -> Vec<(&'static str, u64)> {
    Flags::all().iter_names().map(|(name, flag)| (name, flag.bits())).collect()
}

#[pyfunction]
pub fn custom_flag(index: i64) -> PyResult<u64> {
    match index {
        0..32 => Ok(Flags::custom(index as u32).bits()),
        _ => Err(PyValueError::new_err(format!(
            "a custom flag's index is from 0 to 31, not {index}"
        ))),
    }
}
