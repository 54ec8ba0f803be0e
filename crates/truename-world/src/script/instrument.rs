//! Keeping a script's state where the journal can see it.
//!
//! A function that assigns to a global or a top-level local is reported. Two other ways out cannot
//! be seen until the script runs, so small calls are written into its text, without moving a line:
//! every table constructor reports its table, to be frozen when loading ends; and a closure that
//! assigns to its maker's local checks that the maker did not run during loading.

use std::collections::HashSet;
use std::ops::Range;

use full_moon::ast::{self, Expression, FunctionArgs, Parameter, Var};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;
use truename::names::Diagnostic;

use super::mentions::{self, Names, name, span};

const LARGEST_SCRIPT: usize = 1 << 20;

/// A script that is ready to run.
pub(super) struct Prepared {
    pub text: String,
    pub names: Names,
}

pub(super) fn prepare(file: &str, text: &str) -> Result<Prepared, Vec<Diagnostic>> {
    let fault = |message: &str| Diagnostic::error("script-syntax", file, message);
    if text.len() > LARGEST_SCRIPT {
        return Err(vec![fault(&format!("a script may be at most {} MiB", LARGEST_SCRIPT >> 20))]);
    }
    if let Err(error) = mlua::chunk::Compiler::new().compile(text) {
        let message = super::host::describe(&error).0;
        let (line, message) = message.split_once(": ").unwrap_or(("", &message));
        let line = line.trim_start_matches(':').parse().unwrap_or(1);
        return Err(vec![fault(message).at(line_span(text, line))]);
    }
    with_a_deep_stack(|| instrument(file, text))
}

/// The parser recurses as deeply as Luau's own limit on nesting allows, which takes about a quarter
/// of this stack. The system gives it memory only as it is used.
#[cfg(not(target_family = "wasm"))]
fn with_a_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::grow(if cfg!(debug_assertions) { 512 << 20 } else { 112 << 20 }, work)
}

/// A browser would give all of that memory at once, and stops a program that overflows its stack.
#[cfg(target_family = "wasm")]
fn with_a_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// The bytes of a line, counted from 1, without its indentation.
pub(super) fn line_span(text: &str, line: usize) -> Range<usize> {
    let start: usize = text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    let own = text[start..].lines().next().unwrap_or_default();
    start + own.len() - own.trim_start().len()
        ..start + own.trim_end().len().max(own.len() - own.trim_start().len())
}

fn instrument(file: &str, text: &str) -> Result<Prepared, Vec<Diagnostic>> {
    let tree = full_moon::parse(text).map_err(|errors| {
        let at = |error: &full_moon::Error| line_span(text, error.range().0.line());
        errors
            .iter()
            .take(1)
            .map(|error| {
                Diagnostic::error("script-syntax", file, error.error_message()).at(at(error))
            })
            .collect::<Vec<_>>()
    })?;
    let mut token_ends: Vec<usize> = tree.nodes().tokens().map(|token| span(token).end).collect();
    token_ends.sort_unstable();
    let mut walk = Walk {
        file,
        token_ends,
        scopes: Vec::new(),
        entering: Vec::new(),
        functions: Vec::new(),
        insertions: Vec::new(),
        faults: Vec::new(),
        locals: HashSet::new(),
    };
    walk.visit_ast(&tree);
    if !walk.faults.is_empty() {
        return Err(walk.faults);
    }
    walk.insertions.sort_by_key(|(at, _)| *at);
    let (mut prepared, mut copied) = (String::new(), 0);
    for (at, addition) in &walk.insertions {
        prepared.extend([&text[copied..*at], addition]);
        copied = *at;
    }
    Ok(Prepared {
        text: prepared + &text[copied..],
        names: mentions::find(file, &tree, &walk.locals),
    })
}

struct Walk<'w> {
    file: &'w str,
    token_ends: Vec<usize>,
    /// The locals of each open block, with how many functions it is inside.
    scopes: Vec<(Vec<String>, usize)>,
    /// Parameters and loop variables, by the block that they belong to.
    entering: Vec<(*const ast::Block, Vec<String>)>,
    /// For each open function, where its first statement starts, until a guard has been put there.
    functions: Vec<Option<usize>>,
    insertions: Vec<(usize, String)>,
    faults: Vec<Diagnostic>,
    locals: HashSet<String>,
}

impl Walk<'_> {
    fn declare(&mut self, names: impl Iterator<Item = String>) {
        if let Some((locals, _)) = self.scopes.last_mut() {
            locals.extend(names);
        }
    }

    /// `statement` is where the assignment starts.
    fn assign(&mut self, variable: &TokenReference, statement: usize) {
        let (own, depth) = (name(variable), self.functions.len());
        let home = self
            .scopes
            .iter()
            .rev()
            .find(|(locals, _)| locals.contains(&own))
            .map(|(_, depth)| *depth);
        match home.unwrap_or(0) {
            home if home == depth => {}
            0 => {
                let sort = if home.is_some() { "top-level local" } else { "global" };
                let message = format!(
                    "a function assigns to the {sort} `{own}`, which `undo` and saves would not see"
                );
                let help = format!(
                    "state belongs on things, as in `world.{own} = …`; for a passing value, write `local {own}` here"
                );
                self.faults.push(
                    Diagnostic::error("state-in-script", self.file, message)
                        .at(span(variable))
                        .help(help),
                );
            }
            home => {
                if let Some(start) = self.functions[home - 1].take() {
                    self.insertions
                        .insert(0, (start, format!(" local __early{home} = __loading(); ")));
                }
                self.insertions.push((
                    statement,
                    format!(" if __early{home} then __escaping(\"{own}\") end; "),
                ));
            }
        }
    }
}

impl Visitor for Walk<'_> {
    fn visit_block(&mut self, block: &ast::Block) {
        let own = self.entering.iter().position(|(owner, _)| std::ptr::eq(*owner, block));
        let locals = own.map(|at| self.entering.remove(at).1).unwrap_or_default();
        self.scopes.push((locals, self.functions.len()));
    }

    fn visit_block_end(&mut self, _: &ast::Block) {
        self.locals.extend(self.scopes.pop().into_iter().flat_map(|(locals, _)| locals));
    }

    fn visit_const_assignment(&mut self, statement: &ast::luau::ConstAssignment) {
        self.declare(statement.names().iter().map(name));
    }

    fn visit_const_function(&mut self, statement: &ast::luau::ConstFunction) {
        self.declare(std::iter::once(name(statement.name())));
    }

    fn visit_function_body(&mut self, body: &ast::FunctionBody) {
        let parameters = body.parameters().iter().filter_map(|parameter| match parameter {
            Parameter::Name(token) => Some(name(token)),
            _ => None,
        });
        self.entering.push((body.block(), parameters.chain(["self".to_owned()]).collect()));
        self.functions.push(body.block().start_position().map(|start| start.bytes()));
    }

    fn visit_function_body_end(&mut self, _: &ast::FunctionBody) {
        self.functions.pop();
    }

    fn visit_numeric_for(&mut self, statement: &ast::NumericFor) {
        self.entering.push((statement.block(), vec![name(statement.index_variable())]));
    }

    fn visit_generic_for(&mut self, statement: &ast::GenericFor) {
        self.entering.push((statement.block(), statement.names().iter().map(name).collect()));
    }

    fn visit_local_assignment_end(&mut self, statement: &ast::LocalAssignment) {
        self.declare(statement.names().iter().map(name));
    }

    fn visit_local_function(&mut self, statement: &ast::LocalFunction) {
        self.declare(std::iter::once(name(statement.name())));
    }

    fn visit_function_declaration(&mut self, statement: &ast::FunctionDeclaration) {
        let names: Vec<_> = statement.name().names().iter().collect();
        if let ([only], None) = (&names[..], statement.name().method_name()) {
            self.assign(only, span(statement).start);
        }
    }

    fn visit_assignment(&mut self, statement: &ast::Assignment) {
        for variable in statement.variables() {
            if let Var::Name(token) = variable {
                self.assign(token, span(statement).start);
            }
        }
    }

    fn visit_compound_assignment(&mut self, statement: &ast::CompoundAssignment) {
        if let Var::Name(token) = statement.lhs() {
            self.assign(token, span(token).start);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        if let Expression::TableConstructor(table) = expression {
            self.insertions.push((span(table.braces().tokens().0).start, " __made".to_owned()));
        }
    }

    fn visit_function_args(&mut self, arguments: &FunctionArgs) {
        let FunctionArgs::TableConstructor(table) = arguments else { return };
        let (open, close) = table.braces().tokens();
        // A bracket at the start of a line would not be read as a call.
        let before = self.token_ends.partition_point(|&end| end <= span(open).start);
        let start = self.token_ends[..before].last().copied().unwrap_or(0);
        self.insertions.extend([(start, "(__made".to_owned()), (span(close).end, ")".to_owned())]);
    }
}
