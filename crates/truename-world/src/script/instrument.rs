//! Keeping a script's state where the journal can see it.
//!
//! A function that assigns to a global or a top-level local is reported. Two other ways out cannot
//! be seen until the script runs, so small calls are written into its text, without moving a line:
//! every table constructor reports its table, to be frozen when loading ends; and a closure that
//! assigns to its maker's local checks that the maker did not run during loading.
//!
//! ```text
//! local seen = {}                 local seen =  __made{}
//! local function counter()        local function counter()
//!     local n = 0                      local __early1 = __loading(); local n = 0
//!     return function()               return function()
//!         n += 1                           if __early1 then __escaping("n") end; n += 1
//!     end                             end
//! end                             end
//! ```
//!
//! Those functions are in `data/prelude.luau`.

use std::collections::HashSet;
use std::ops::Range;

use full_moon::LuaVersion;
use full_moon::ast::{self, Expression, FunctionArgs, Parameter, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Lexer, LexerResult, TokenReference};
use full_moon::visitors::Visitor;
use truename::names::Diagnostic;

use super::lines::Lines;
use super::mentions::{self, Names, name, span};

/// Its syntax tree is many times its size, and `require` lets a larger one be split.
const LARGEST_SCRIPT: usize = 1 << 20;

/// A script that is ready to run.
pub(super) struct Prepared {
    pub text: String,
    pub names: Names,
}

pub(super) fn prepare(file: &str, text: &str) -> Result<Prepared, Vec<Diagnostic>> {
    let error = |message: &str| Diagnostic::error("script-syntax", file, message);
    if text.len() > LARGEST_SCRIPT {
        return Err(vec![error(&format!("a script may be at most {} MiB", LARGEST_SCRIPT >> 20))]);
    }
    // Luau would take such a script for one line, and drop the breaks from its long texts.
    if text.contains('\r') && !text.contains('\n') {
        let error = error("this script's lines end in a carriage return alone");
        return Err(vec![error.help("save it again with LF or CRLF line endings")]);
    }
    // Luau would stop reading there, and say nothing of the rest.
    if let Some(at) = text.find('\0') {
        let error = error("this script holds a NUL character").at(at..at + 1);
        return Err(vec![error.help("save it again as UTF-8; in a text, write it as \\0")]);
    }
    // Luau's own compiler goes first. Its messages are better, and it refuses what is nested too deeply.
    if let Err(failure) = mlua::chunk::Compiler::new().compile(text) {
        let (message, _) = super::host::describe(&failure);
        let (line, message) = message.split_once(": ").unwrap_or(("", &message));
        let line = line.trim_start_matches(':').parse().unwrap_or(1);
        return Err(vec![syntax_error(file, text, line, message).blame_pasting(text)]);
    }
    with_a_deep_stack(|| instrument(file, text))
}

fn syntax_error(file: &str, text: &str, line: usize, message: &str) -> Diagnostic {
    Diagnostic::error("script-syntax", file, message).at(Lines::new(text).span(line))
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

/// The parser can panic at a token that it cannot read, and Luau allows a few such, as a form feed.
fn check_tokens(file: &str, text: &str) -> Result<(), Vec<Diagnostic>> {
    let mut lexer = Lexer::new(text, LuaVersion::new());
    while let Some(token) = lexer.consume() {
        let (LexerResult::Fatal(errors) | LexerResult::Recovered(_, errors)) = token else {
            continue;
        };
        if let Some(error) = errors.first() {
            let message = error.error().to_string().escape_debug().to_string();
            return Err(vec![syntax_error(file, text, error.position().line(), &message)]);
        }
    }
    Ok(())
}

fn instrument(file: &str, text: &str) -> Result<Prepared, Vec<Diagnostic>> {
    check_tokens(file, text)?;
    let tree = full_moon::parse(text).map_err(|errors| {
        let at_its_line = |error: &full_moon::Error| {
            syntax_error(file, text, error.range().0.line(), &error.error_message())
        };
        // The rest follow from the first.
        Vec::from_iter(errors.first().map(at_its_line))
    })?;
    let mut instrumenter = Instrumenter { file, ..Instrumenter::default() };
    instrumenter.visit_ast(&tree);
    if !instrumenter.errors.is_empty() {
        return Err(instrumenter.errors);
    }
    let names = mentions::find(file, &tree, &instrumenter.locals);
    Ok(Prepared { text: instrumenter.rewrite(text, &tree), names })
}

/// One open block.
struct Scope {
    locals: Vec<String>,
    /// How many functions it is inside.
    depth: usize,
}

#[derive(Default)]
struct Instrumenter<'w> {
    file: &'w str,
    scopes: Vec<Scope>,
    /// Parameters and loop variables, by the block that they belong to.
    entering: Vec<(*const ast::Block, Vec<String>)>,
    /// For each open function, where its first statement starts, until a guard has been put there.
    functions: Vec<Option<usize>>,
    /// Each text to be put in, with its place. Those at one place go in this order.
    insertions: Vec<(usize, String)>,
    /// Where each table starts that is a call's whole argument, as in `command { … }`.
    table_arguments: Vec<usize>,
    /// Where each other table ends.
    table_ends: Vec<usize>,

    errors: Vec<Diagnostic>,
    /// Those of every scope that has closed.
    locals: HashSet<String>,
}

impl Instrumenter<'_> {
    fn declare(&mut self, names: impl Iterator<Item = String>) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.locals.extend(names);
        }
    }

    /// Notes an assignment to a variable. `statement` is where that starts.
    fn assign(&mut self, variable: &TokenReference, statement: usize) {
        let assigned = name(variable);
        let scope = self.scopes.iter().rev().find(|scope| scope.locals.contains(&assigned));
        let (home, sort) = match scope {
            Some(scope) => (scope.depth, "top-level local"),
            None => (0, "global"),
        };
        if home == self.functions.len() {
            return;
        }
        if home > 0 {
            return self.guard(&assigned, home, statement);
        }
        let message = format!(
            "a function assigns to the {sort} `{assigned}`, which `undo` and saves would not see"
        );
        let help = format!(
            "state belongs on things, as in `world.{assigned} = …`; for a passing value, write `local {assigned}` here"
        );
        let error = Diagnostic::error("state-in-script", self.file, message);
        self.errors.push(error.at(span(variable)).help(help));
    }

    /// Has an assignment fail in play if the function at the depth `home`, whose local it is, ran at load.
    fn guard(&mut self, variable: &str, home: usize, statement: usize) {
        if let Some(start) = self.functions[home - 1].take() {
            self.insertions.insert(0, (start, format!(" local __early{home} = __loading(); ")));
        }
        let check = format!(" if __early{home} then __escaping(\"{variable}\") end; ");
        self.insertions.push((statement, check));
    }

    fn rewrite(mut self, text: &str, tree: &ast::Ast) -> String {
        // Going forwards, this iterator copies all that is left of it at each step.
        let mut tokens: Vec<Range<usize>> = tree.nodes().tokens().rev().map(span).collect();
        tokens.sort_unstable_by_key(|token| token.start);
        let first_token_from = |at: usize| tokens.partition_point(|token| token.start < at);
        for start in self.table_arguments {
            // A bracket at the start of a line would not be read as a call, so it goes after the callee.
            if let Some(callee) = tokens[..first_token_from(start)].last() {
                self.insertions.push((callee.end, "(__made".to_owned()));
            }
        }
        for end in self.table_ends {
            // The table is now a call, so a statement that starts with a bracket would seem to go on with it.
            if tokens.get(first_token_from(end)).is_some_and(|next| &text[next.clone()] == "(") {
                self.insertions.push((end, ";".to_owned()));
            }
        }
        self.insertions.sort_by_key(|(at, _)| *at);
        let (mut rewritten, mut copied) = (String::new(), 0);
        for (at, insertion) in &self.insertions {
            rewritten.extend([&text[copied..*at], insertion]);
            copied = *at;
        }
        rewritten + &text[copied..]
    }
}

impl Visitor for Instrumenter<'_> {
    fn visit_block(&mut self, block: &ast::Block) {
        let locals = match self.entering.iter().position(|(owner, _)| std::ptr::eq(*owner, block)) {
            Some(index) => self.entering.remove(index).1,
            None => Vec::new(),
        };
        self.scopes.push(Scope { locals, depth: self.functions.len() });
    }

    fn visit_block_end(&mut self, _: &ast::Block) {
        if let Some(scope) = self.scopes.pop() {
            self.locals.extend(scope.locals);
        }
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
            let (open, close) = table.braces().tokens();
            self.insertions.push((span(open).start, " __made".to_owned()));
            self.table_ends.push(span(close).end);
        }
    }

    fn visit_function_args(&mut self, arguments: &FunctionArgs) {
        if let FunctionArgs::TableConstructor(table) = arguments {
            let (open, close) = table.braces().tokens();
            self.table_arguments.push(span(open).start);
            self.insertions.push((span(close).end, ")".to_owned()));
        }
    }
}
