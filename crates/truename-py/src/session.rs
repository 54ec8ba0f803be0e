//! A session, and its steps as plain values.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use truename::command::{self as engine, Object, Outcome, Repairs, Step};

use crate::boundary::{Text, characters_before, did_you_mean, guarded, one_of};
use crate::grammar::{Action, Commands};
use crate::world::{Hosted, Id};

type View<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "truename._native")]
pub struct Wording(engine::Wording);

#[pymethods]
impl Wording {
    #[new]
    fn new(changes: Vec<(String, String)>) -> PyResult<Self> {
        let mut wording = engine::Wording::english();
        for (id, template) in changes {
            if wording.get(&id).is_none() {
                let near = did_you_mean(&id, wording.iter().map(|(known, _)| known));
                return Err(PyValueError::new_err(format!("no reply has the id {id:?}{near}")));
            }
            wording.set(id, template);
        }
        Ok(Self(wording))
    }

    fn read_as(&self, command: &str) -> String {
        self.0.read_as(command)
    }

    fn templates(&self) -> Vec<(&str, &str)> {
        self.0.iter().collect()
    }
}

/// What fills a slot, as `(sort, value)`.
#[derive(IntoPyObject)]
enum ObjectTuple {
    Thing(&'static str, Id),
    Number(&'static str, i64),
    Words(&'static str, String),
}

fn object_tuple(object: Option<&Object<Id>>) -> Option<ObjectTuple> {
    Some(match object? {
        Object::Thing(thing) => ObjectTuple::Thing("thing", *thing),
        Object::Number(number) => ObjectTuple::Number("number", *number),
        Object::Direction(words) | Object::Text(words) => {
            ObjectTuple::Words("words", words.clone())
        }
    })
}

#[pyclass(frozen, module = "truename._native")]
pub struct Call(engine::Call<Id, Action>);

#[pymethods]
impl Call {
    #[getter]
    fn action(&self) -> Option<Action> {
        self.0.command().action().copied()
    }

    /// The attributes of a command that hold things: `direct`, `indirect` and `lender`.
    fn objects(&self) -> [(&'static str, Option<ObjectTuple>); 3] {
        let lender = self.0.in_force().lender().map(Object::Thing);
        [
            ("direct", object_tuple(self.0.direct.as_ref())),
            ("indirect", object_tuple(self.0.indirect.as_ref())),
            ("lender", object_tuple(lender.as_ref())),
        ]
    }

    /// The attributes that hold what was typed.
    fn typed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (call, typed) = (&self.0, PyDict::new(py));
        typed.set_item("cmdname", call.verb())?;
        typed.set_item("args", call.mux().map_or(call.text(), |mux| &mux.args))?;
        typed.set_item("modifiers", call.modifiers())?;
        typed.set_item("adverbs", call.adverbs())?;
        typed.set_item("implied", call.is_implied())?;
        typed.set_item("read_as", call.read_as())?;
        typed.set_item("plural", call.is_plural())?;
        if let Some(split) = call.split() {
            typed.set_item("dobj", &split.dobj)?;
            typed.set_item("prep", split.prep)?;
            typed.set_item("iobj", &split.iobj)?;
        }
        if let Some(mux) = call.mux() {
            typed.set_item("switches", &mux.switches)?;
            typed.set_item("lhs", &mux.lhs)?;
            typed.set_item("rhs", &mux.rhs)?;
            typed.set_item("lhslist", mux.lhs_list())?;
            typed.set_item("rhslist", mux.rhs_list())?;
        }
        Ok(typed)
    }

    fn covered(&self) -> Option<Self> {
        self.0.covered().filter(|call| !call.command().is_builtin()).map(Self)
    }
}

/// A step as a tuple that begins with its sort.
#[derive(IntoPyObject)]
enum StepTuple {
    Call(&'static str, Call),
    /// The text, then each choice's label and thing.
    Question(&'static str, String, Vec<(String, Option<Id>)>),
    /// The text, the kind and any offer.
    Problem(&'static str, String, &'static str, Option<String>),
    Explanation(&'static str, String),
}

#[pyclass(module = "truename._native")]
pub struct Session(engine::Session<Id, Action>);

#[pymethods]
impl Session {
    #[new]
    fn new(actor: Id) -> Self {
        Self(engine::Session::new(actor))
    }

    fn set_repairs(&mut self, names: Vec<String>) -> PyResult<()> {
        let options: Vec<_> = Repairs::NAMES.into_iter().zip(Repairs::all()).collect();
        let kinds = names.iter().map(|name| one_of("repair", name, &options));
        self.0.set_repairs(kinds.collect::<PyResult<_>>()?);
        Ok(())
    }

    #[staticmethod]
    fn every_repair() -> Vec<&'static str> {
        Repairs::NAMES.to_vec()
    }

    fn fork(&self) -> Self {
        Self(self.0.fork())
    }

    fn start(&mut self, line: Text) -> PyResult<()> {
        guarded(|| {
            self.0.start(&line.0);
            Ok(())
        })
    }

    fn remember(&mut self, line: Text) -> PyResult<()> {
        guarded(|| {
            self.0.remember(&line.0);
            Ok(())
        })
    }

    fn step(
        &mut self,
        view: &View<'_>,
        commands: &Commands,
        wording: &Wording,
    ) -> PyResult<Option<StepTuple>> {
        let (actor, wording) = (self.0.actor(), &wording.0);
        Hosted::enter(view, |world| {
            Some(match self.0.step(world, &commands.0)? {
                Step::Call(call) => StepTuple::Call("call", Call(call)),
                Step::Question(question) => {
                    let choices = question.choices().iter();
                    let choices = choices.map(|choice| (choice.label.clone(), choice.thing));
                    StepTuple::Question(
                        "question",
                        wording.question(world, &question),
                        choices.collect(),
                    )
                }
                Step::Problem(problem) => {
                    let text = wording.problem(world, &problem);
                    let offer = problem.offer().map(str::to_owned);
                    StepTuple::Problem("problem", text, problem.cause().kind(), offer)
                }
                Step::Explanation(explanation) => StepTuple::Explanation(
                    "explanation",
                    wording.explanation(world, actor, &explanation),
                ),
            })
        })
    }

    fn report(&mut self, outcome: &str) -> PyResult<()> {
        use Outcome::{AlreadySo, Done, Refused};
        let options = [("done", Done), ("already-so", AlreadySo), ("refused", Refused)];
        self.0.report(one_of("outcome", outcome, &options)?);
        Ok(())
    }

    fn mention(&mut self, view: &View<'_>, thing: Id) -> PyResult<()> {
        Hosted::enter(view, |world| self.0.mention(world, thing))
    }

    fn complete(
        &self,
        view: &View<'_>,
        commands: &Commands,
        line: Text,
    ) -> PyResult<(usize, Vec<String>)> {
        let found = Hosted::enter(view, |world| self.0.complete(world, &commands.0, &line.0))?;
        Ok((characters_before(&line.0, found.start), found.words))
    }

    fn explain(
        &self,
        view: &View<'_>,
        commands: &Commands,
        wording: &Wording,
        line: Text,
    ) -> PyResult<String> {
        Hosted::enter(view, |world| {
            let explanation = self.0.explain(world, &commands.0, &line.0);
            wording.0.explanation(world, self.0.actor(), &explanation)
        })
    }

    fn remembered(&self) -> Vec<Id> {
        self.0.remembered().collect()
    }

    fn referents(&self) -> Vec<Id> {
        self.0.referents().collect()
    }

    #[getter]
    fn offer(&self) -> Option<&str> {
        self.0.offer()
    }

    #[getter]
    fn has_more_commands(&self) -> bool {
        self.0.has_more_commands()
    }

    #[getter]
    fn last_command(&self) -> Option<&str> {
        self.0.last_command()
    }

    #[getter]
    fn is_asking(&self) -> bool {
        self.0.question().is_some()
    }

    #[getter]
    fn is_between_commands(&self) -> bool {
        self.0.is_between_commands()
    }
}
